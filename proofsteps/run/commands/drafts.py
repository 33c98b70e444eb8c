"""The directives that `init` proposes, as revisions of the documents or of the files beside them."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from proofsteps.language.source import Edit, InputError, Span
from proofsteps.language.verdicts import PASSES, Verdict
from proofsteps.read.document.project import files
from proofsteps.read.document.project.sidecar import path_beside
from proofsteps.read.document.project.tree import require_own_file
from proofsteps.run.checking import Source, audit
from proofsteps.run.commands.fixing import Revision
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.project.discovery import file_error, find_files
from proofsteps.run.stages.planned import Planned, planned

_MOST_TRIALS = 3


def draft_all(runner: Runner, paths: Iterable[Path], *, beside: bool) -> tuple[list[Revision], list[InputError]]:
    options = replace(runner.options, documents_only=True)
    named = tuple(paths)
    found = list(find_files(named, options))
    errors = [each for each in found if isinstance(each, InputError)]
    documents = [each for each in found if isinstance(each, Path)]
    revisions = []
    for path in documents:
        try:
            if edits := _harmless_draft(runner, path, beside, named):
                revisions.append(_revised(*edits))
        except InputError as error:
            errors.append(error)
    return revisions, errors


class Drafted(NamedTuple):
    """`digest` is of the file that the `edits` are for. `trial` is the document as it would read with them."""

    edits: tuple[Edit, ...]
    digest: str
    trial: Planned
    confirmed: tuple[Span, ...]


def _harmless_draft(
    runner: Runner, path: Path, beside: bool, folders: tuple[Path, ...]
) -> tuple[tuple[Edit, ...], str] | None:
    """Only guesses under which a display passes become directives, and only if no verdict is then the worse."""
    before = _verdicts(runner, Source(path, folders=tuple(each for each in folders if each in path.parents)))
    doubted = {span for span, verdict in before.items() if verdict not in (*PASSES, "assumed")}
    for is_last in (*(False,) * _MOST_TRIALS, True):
        arguments = (path, runner.options.macros, beside, folders, set(before) if is_last else doubted)
        call = Call(f"{__name__}:drafted", arguments, runner.options.file_timeout(path), folder=os.getcwd())
        (outcome,) = runner.run("Drafting", [call])
        if outcome.failure is not None:
            raise file_error(path, f"this file could not be read: {outcome.failure}")
        if (found := outcome.value) is None:
            return None
        after = _verdicts(runner, found.trial) if found.confirmed else before
        harmed = [span for span, verdict in before.items() if _is_harmed(verdict, after.get(span))]
        if not harmed:
            return found.edits, found.digest
        for sign in harmed:  # the last directives before a step are the likeliest cause
            earlier = [each for each in found.confirmed if (each.cell or 0, each.start) <= (sign.cell or 0, sign.start)]
            doubted |= {span for span in before for each in earlier[-1:] if _holds(each, span)}
    return None


def _verdicts(runner: Runner, file: Source | Planned) -> dict[Span, Verdict]:
    (checked,) = audit(runner, [file])
    return {each.step.span: each.verdict for each in checked.steps()}


def _is_harmed(before: Verdict, after: Verdict | None) -> bool:
    """What did not pass must stay as it was: a guess that makes it pass, or fail, is no fact."""
    if before in PASSES:
        return after not in PASSES[: PASSES.index(before) + 1]
    return after != before and (before, after) != ("assumed", "proved")


def _holds(display: Span, sign: Span) -> bool:
    return display.cell == sign.cell and display.start <= sign.start < display.end


def drafted(
    path: Path, macros: tuple[str, ...], beside: bool, folders: tuple[Path, ...], doubted: set[Span]
) -> Drafted | None:
    """Runs in a worker, which has no room for copies of a large notebook."""
    from proofsteps.context.drafting import draft

    require_own_file(path_beside(path), folders)
    before = {each: _digest(each) for each in (path, path_beside(path))}
    found = draft(path, macros=[Path(each) for each in macros], beside=beside, doubted=doubted)
    if not found.edits or found.notes is None:
        return None
    return Drafted(found.edits, before[Path(found.edits[0].span.file)], planned(found.notes), found.confirmed)


def _revised(edits: tuple[Edit, ...], digest: str) -> Revision:
    target = Path(edits[0].span.file)
    revision = Revision.of(target) if target.exists() else Revision(target, None, "")
    if _digest(target) != digest:
        raise file_error(target, "this file has changed since it was read, so it is left alone")
    revision.apply(edits)
    return revision


def _digest(path: Path) -> str:
    found = files.content(path)
    return hashlib.sha256(found).hexdigest() if isinstance(found, bytes) else ""
