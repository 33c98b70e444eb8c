"""What an editor shows of a checked file: the underlined stretches, their fixes, and the steps to hover over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from lsprotocol.types import DiagnosticSeverity

from proofsteps.language.printing import text as printed
from proofsteps.language.source import Edit, InputError, Span
from proofsteps.lsp.comments import Comment
from proofsteps.lsp.positions import Change, Lines, Stretch
from proofsteps.report.content import wording
from proofsteps.report.layout.tokens import changed_by
from proofsteps.report.sentences import say
from proofsteps.run.checking import Source
from proofsteps.run.results import CheckedFile, CheckedStep


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    edits: tuple[tuple[Stretch, str], ...]
    is_preferred: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """`token` is underlined. The mark is about all of `extent`, which has the token and what its repairs change."""

    token: Stretch
    extent: Stretch
    severity: DiagnosticSeverity
    code: str
    message: str
    fixes: tuple[Fix, ...] = ()
    sign: Span | None = None

    def after(self, change: Change) -> Self | None:
        token, extent = change.moved(self.token), change.moved(self.extent)
        if token is None or extent is None:
            return None
        fixes = []
        for fix in self.fixes:
            edits = tuple((moved, new) for stretch, new in fix.edits if (moved := change.moved(stretch)))
            fixes += [replace(fix, edits=edits)] * (len(edits) == len(fix.edits))
        return replace(self, token=token, extent=extent, fixes=tuple(fixes))


@dataclass(frozen=True, slots=True)
class Hovered:
    """`own` is the sign and the right side: a side between two signs belongs to the step that arrives at it."""

    extent: Stretch
    own: Stretch
    checked: CheckedStep
    is_outdated: bool = False

    def after(self, change: Change) -> Self | None:
        extent, own = change.moved(self.extent), change.moved(self.own)
        return replace(self, extent=extent, own=own, is_outdated=True) if extent and own else None


@dataclass(frozen=True, slots=True)
class Marks:
    """While it `is_partial`, a step without a mark may still get one."""

    marks: tuple[Mark, ...] = ()
    steps: tuple[Hovered, ...] = ()
    is_partial: bool = False

    def after(self, change: Change) -> "Marks":
        """What the change has not touched, in its new place."""
        marks, steps = (each.after(change) for each in self.marks), (each.after(change) for each in self.steps)
        return Marks(tuple(filter(None, marks)), tuple(filter(None, steps)))

    def updated(self, newer: "Marks") -> "Marks":
        if not newer.is_partial:
            return newer
        added = (
            new
            for new in newer.marks
            if not any(new.code == old.code and old.extent.meets(new.token) for old in self.marks)
        )
        return replace(self, marks=(*self.marks, *added))

    def with_comments(self, comments: Sequence[Comment]) -> Self:
        def fixes(mark: Mark) -> tuple[Fix, ...]:
            own = sorted(
                (each for each in comments if each.sign == mark.sign), key=lambda each: each.hypothesis is None
            )
            return (*mark.fixes, *(Fix(_title(each), (_as_stretch(each.edit),)) for each in own))

        return replace(self, marks=tuple(replace(mark, fixes=fixes(mark)) for mark in self.marks))

    def step_at(self, offset: int) -> Hovered | None:
        there = [each for each in self.steps if each.extent.start <= offset < each.extent.end]
        return min(there, key=lambda each: (offset < each.own.start, each.own.end - each.own.start), default=None)


def marks_of(file: CheckedFile, source: Source) -> Marks:
    page = _Page(str(source.path), Lines(source.text or ""))
    steps = [each for each in file.steps() if each.step.span.file == page.name]
    marks = [*map(page.of_error, file.errors), *(mark for each in steps for mark in page.of_step(each))]
    for display in file.stepless:
        if display.is_missed and display.span.file == page.name:
            marks.append(page.of_opening(display.span, f"this display is not read: {display.cause}"))
    return Marks(tuple(marks), tuple(map(page.hovered, steps)))


@dataclass(frozen=True, slots=True)
class _Page:
    name: str
    lines: Lines

    def covering(self, *spans: Span | None) -> Stretch:
        here = [self.lines.stretch(each) for each in spans if each and each.file == self.name]
        return Stretch(min(each.start for each in here), max(each.end for each in here))

    def hovered(self, checked: CheckedStep) -> Hovered:
        step = checked.step
        own = self.covering(step.span, step.right.span)
        return Hovered(self.covering(step.left.span, step.span, step.right.span), own, checked)

    def of_error(self, error: InputError) -> Mark:
        """One that lies in another file, such as the settings, is shown on the first line."""
        is_here = error.span is not None and error.span.file == self.name
        place = self.covering(error.span if is_here else Span(self.name, 1, 1))
        return Mark(place, place, DiagnosticSeverity.Error, "error", error.cause if is_here else str(error))

    def of_opening(self, display: Span, message: str) -> Mark:
        opening = self.covering(replace(display, start=0, end=0))
        return Mark(opening, self.covering(display), DiagnosticSeverity.Hint, "unread", message)

    def of_step(self, checked: CheckedStep) -> Iterator[Mark]:
        step, sign = checked.step, self.covering(checked.step.span)
        if checked.fails() and not checked.same_slip_as:
            fixes = tuple(
                Fix(_repair_title(wording.advice(each)), tuple(map(_as_stretch, each.edits)), each.safe and not rank)
                for rank, each in enumerate(checked.suggestions)
                if each.edits and all(edit.span.file == self.name for edit in each.edits)
            )
            token = self.wrong_token(checked)
            extent = self.hovered(checked).extent
            extent = Stretch(min(extent.start, token.start), max(extent.end, token.end))
            severity = DiagnosticSeverity.Warning if checked.verdict == "suspect" else DiagnosticSeverity.Error
            yield Mark(token, extent, severity, checked.verdict, _message(checked), fixes, step.span)
        for warning in wording.warnings(checked):
            yield Mark(sign, self.hovered(checked).extent, DiagnosticSeverity.Information, "warning", warning)

    def wrong_token(self, checked: CheckedStep) -> Stretch:
        """What the best repair changes, or else the part that the evidence or the reader blames, or else the sign."""
        for suggestion in checked.suggestions[:1]:
            if edits := [each for each in suggestion.edits if each.span.file == self.name]:
                return Stretch(*changed_by(min(edits, key=lambda edit: edit.span.start), checked.step, self.lines.text))
        likely = checked.evidence.likely if checked.evidence and checked.verdict == "suspect" else None
        places = (likely and likely.span, checked.judgement.place, checked.step.span)
        return self.covering(next(each for each in places if each and each.file == self.name))


def _message(checked: CheckedStep) -> str:
    lines = [f"{wording.headline(checked)}: {say(checked.judgement.reason)}"]
    lines += [f"help: {wording.advice(each)}" for each in checked.suggestions[:1]]
    lines += [f"breaks: {each}" for each in wording.also_broken(checked)]
    return "\n".join(map(wording.printable, lines))


def _repair_title(advice: str) -> str:
    return wording.printable(f"Repair: {advice}")


def _title(comment: Comment) -> str:
    if comment.hypothesis is None:
        return "Dismiss the findings of this display"
    return f"Assume {printed(comment.hypothesis)} from here on" + ", and declare what was guessed" * comment.declares


def _as_stretch(edit: Edit) -> tuple[Stretch, str]:
    return Stretch(edit.span.start, edit.span.end), edit.text
