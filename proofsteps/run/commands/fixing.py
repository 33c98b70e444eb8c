"""The best repair of each finding, made in memory. A chain takes one at a time, and is then checked again."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofsteps.language.source import Edit, InputError, Span
from proofsteps.language.verdicts import Suggestion
from proofsteps.read.document.project import files
from proofsteps.read.document.project.encoding import Decoded, decode
from proofsteps.run.checking import Source, Stage, audit
from proofsteps.run.pool.runner import Runner
from proofsteps.run.project.discovery import file_error, is_program
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep

_MOST_ROUNDS = 50


@dataclass
class Revision:
    """A file as it was read, and its `text` after the edits. One that does not exist yet has no `original`."""

    path: Path
    original: Decoded | None
    text: str
    repairs: list[tuple[Span, Suggestion]] = field(default_factory=list)

    @classmethod
    def of(cls, path: Path) -> "Revision":
        original = files.read(path)
        return cls(path, original, original.text)

    @property
    def old_text(self) -> str:
        return self.original.text if self.original else ""

    def apply(self, edits: Iterable[Edit]) -> None:
        self.text = files.apply_edits(self.text, edits)

    def may_replace(self, content: bytes) -> bool:
        """It is as it was read, or it has these very edits already, as a second hard link to one file has."""
        return (self.original is not None and decode(content) == self.original) or content == self.content()

    def content(self) -> bytes:
        try:
            return (self.original or Decoded("")).encode(self.text)
        except InputError as error:
            raise file_error(self.path, error.cause) from None


def repair(runner: Runner, found: Iterable[Stage], *, unsafe: bool = False) -> tuple[list[Revision], list[CheckedFile]]:
    """The documents that change, and every file's verdicts after that. Programs are checked, and never rewritten."""
    revisions: list[Revision] = []
    sources: dict[Path, Source] = {}
    others: list[Stage] = []
    for stage in found:
        if isinstance(stage, Source) and not is_program(stage.path):
            try:
                revisions.append(Revision.of(stage.path))
                sources[stage.path] = stage
            except InputError as error:
                others.append(CheckedFile(str(stage.path), errors=(error,)))
        else:
            others.append(stage)
    checked: dict[Path, CheckedFile] = {}
    changing = revisions
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        edited = [replace(sources[each.path], text=each.text) for each in changing]
        checked |= zip((each.path for each in edited), audit(runner, edited), strict=True)
        changing = [each for each in changing if rounds_left and _improve(each, checked[each.path], unsafe)]
    return [each for each in revisions if each.text != each.old_text], [*checked.values(), *audit(runner, others)]


def _improve(revision: Revision, file: CheckedFile, unsafe: bool) -> bool:
    """Whether the text changed. Chains that share a side, or a display, wait for each other."""
    edits: list[Edit] = []
    for chain in file.chains:
        if (best := _first_repair(chain, unsafe)) and not any(_touches(edit, chain) for edit in edits):
            checked, suggestion = best
            is_free = not any(_overlap(new.span, old.span) for new in suggestion.edits for old in edits)
            if is_free and not any(_is_protected(edit, file) for edit in suggestion.edits):
                edits += suggestion.edits
                revision.repairs.append((checked.step.span, suggestion))
    before = revision.text
    revision.apply(edits)
    return revision.text != before


def _first_repair(chain: CheckedChain, unsafe: bool) -> tuple[CheckedStep, Suggestion] | None:
    """Safe ones go first, so that `unsafe` only ever adds to them."""
    repairs = (
        (checked, suggestion)
        for checked in chain.steps
        if checked.is_finding and checked.step.expected is None and not checked.is_dismissed
        for suggestion in checked.suggestions
        if suggestion.kind == "repair" and suggestion.edits and (suggestion.safe or unsafe)
    )
    return min(repairs, key=lambda repair: not repair[1].safe, default=None)


def _spans(checked: CheckedStep) -> list[Span]:
    return [span for span in (checked.step.left.span, checked.step.span, checked.step.right.span) if span]


def _overlap(one: Span, other: Span) -> bool:
    return (one.file, one.cell) == (other.file, other.cell) and one.start <= other.end and other.start <= one.end


def _touches(edit: Edit, chain: CheckedChain) -> bool:
    return any(_overlap(edit.span, span) for checked in chain.steps for span in _spans(checked))


def _is_protected(edit: Edit, file: CheckedFile) -> bool:
    """Other files are left alone, as are the steps that are meant to be wrong."""
    kept = (
        checked for checked in file.steps() if checked.is_finding and (checked.step.expected or checked.is_dismissed)
    )
    return edit.span.file != file.file or any(_overlap(edit.span, span) for checked in kept for span in _spans(checked))
