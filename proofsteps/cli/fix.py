"""`proofsteps fix` and `proofsteps init`: the commands that change documents."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofsteps.cli.common import paths_argument, python_options, run_options, running, settled
from proofsteps.cli.output import complain, show, tell, wants_colour
from proofsteps.language.source import InputError

if TYPE_CHECKING:
    from proofsteps.run.commands.fixing import Revision

_write_option = click.option("--write", is_flag=True, help="Change the files, instead of printing a diff.")
_FIX_EPILOG = """\b
Examples:
  proofsteps fix notes.tex
  proofsteps fix lectures/ --write
  proofsteps fix notes.tex --unsafe

Exit status: as for `check` without --strict or a baseline, of the files as the command leaves them.
"""
_INIT_EPILOG = """\b
Examples:
  proofsteps init notes.tex
  proofsteps init their-notes.tex --beside --write
"""


@click.command(epilog=_FIX_EPILOG, short_help="Show or apply checked repairs.")
@paths_argument
@_write_option
@click.option("--unsafe", is_flag=True, help="Also take the repairs that may not be what the author meant.")
@run_options
@python_options
def fix(paths: tuple[Path, ...], write: bool, unsafe: bool, **given: Any) -> int:
    """Show the safe repair of each finding that has one as a diff, in the author's notation.

    It changes formulas in documents only: it never adds an assumption, and leaves steps marked `expect` alone.
    """
    from proofsteps.report.content import wording
    from proofsteps.run.checking import found
    from proofsteps.run.commands.fixing import repair

    with running(settled(given) | {"suggest": True}) as runner:
        chosen = found(paths, runner.options)
        revisions, files = repair(runner, chosen.files, unsafe=unsafe)
    refusals = _deliver(revisions, paths, write)
    errors = [*(error for file in files for error in file.errors), *refusals.values()]
    repairs = [pair for revision in revisions if revision.path not in refusals for pair in revision.repairs]
    left = [checked for file in files for checked in file.steps() if checked.is_finding and checked.fails()]
    for span, suggestion in repairs:
        tell(f"{span}: {wording.advice(suggestion)}")
    for checked in left:
        hint = "".join(f"; {wording.advice(suggestion)}" for suggestion in checked.suggestions[:1])
        tell(f"{checked.step.span}: still {checked.verdict}{hint}")
    for error in errors:
        complain(str(error))
    made = f"{wording.counted(len(repairs), 'repair')} {'made' if write else 'found'}"
    if risky := sum(not suggestion.safe for _, suggestion in repairs):
        made += f", {risky} unsafe"
    unmended = len(left) + sum(len(revision.repairs) for revision in revisions if revision.path in refusals)
    words = [f"{made}; {wording.counted(unmended, 'finding')} left."]
    words += [f"{wording.counted(len(chosen.excluded), 'file')} excluded."] * bool(chosen.excluded)
    words += ["--write applies them."] * bool(repairs and not write)
    if not unsafe and (
        withheld := sum(any(each.edits and not each.safe for each in step.suggestions) for step in left)
    ):
        words.append(f"--unsafe adds a repair for {withheld} of those left.")
    tell(" ".join(words))
    fails = any(checked.fails() for file in files for checked in file.steps())
    return 2 if errors else int(fails or (bool(repairs) and not write))


@click.command(epilog=_INIT_EPILOG, short_help="Draft the directives for each chain.")
@paths_argument
@_write_option
@click.option("--beside", is_flag=True, help="Put them in a file beside the notes, which stay as they are.")
@run_options
def init(paths: tuple[Path, ...], write: bool, beside: bool, **given: Any) -> int:
    """Draft directives from the context that was guessed, for the author to confirm."""
    from proofsteps.run.commands.drafts import draft_all

    with running(settled(given) | {"suggest": False}) as runner:
        revisions, errors = draft_all(runner, paths, beside=beside)
    errors += _deliver(revisions, paths, write).values()
    for error in errors:
        complain(str(error))
    if revisions:
        advice = "" if write else " --write adds them."
        tell(f"These directives are guesses, and a check takes them as true: read them first.{advice}")
        tell("Where a display does not pass, they are comments that no check obeys until you confirm them.")
    elif not errors:
        tell("Nothing to draft: no chain has a guessed context.")
    return 2 if errors else 0


def _deliver(revisions: list[Revision], paths: tuple[Path, ...], write: bool) -> dict[Path, InputError]:
    """Writes each, or shows it as a diff. Gives the errors of those that were refused."""
    from proofsteps.cli.saving import Target
    from proofsteps.read.document.project.tree import require_no_way_out
    from proofsteps.report.diff import unified

    errors = {}
    for revision in revisions:
        try:
            if write:
                refusal = "this file has changed since it was read, so it is left alone"
                Target(revision.path, revision.may_replace, refusal, paths).save(revision.content())
                continue
            require_no_way_out(revision.path, paths)
        except InputError as error:
            errors[revision.path] = error
            continue
        mark = (
            "\ufeff" if revision.original and revision.original.encoding == "utf-8-sig" else ""
        )  # part of the first line, to git
        show(unified(revision.path.as_posix(), mark + revision.old_text, mark + revision.text, colour=wants_colour()))
    return errors
