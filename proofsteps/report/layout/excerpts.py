"""Lines of the user's source, with the stretches to point at."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofsteps.language.source import Edit, InputError, Span
from proofsteps.read.document.project.files import text_at, text_in
from proofsteps.report.layout.terminal import width
from proofsteps.report.layout.tokens import changed_by
from proofsteps.run.results import CheckedFile, CheckedStep

_LINE_END = re.compile(r"\r\n|\r|\n")
_MOST_LINES = 8
_WIDTH = 110


@dataclass(frozen=True, slots=True)
class SourceLine:
    """`marks` has a character for each of `text`, and no spaces at its end."""

    number: int
    text: str
    marks: str = ""


class Sources:
    """The texts that spans point into, each read once. Lines are cut down to `columns`, if that is given."""

    def __init__(self, files: Iterable[CheckedFile] = (), columns: int | None = None) -> None:
        self.columns = columns
        self.unsaved = {file.file: file.text for file in files if file.text is not None}
        self.texts: dict[tuple[str, int | None], str] = {}

    def text(self, span: Span) -> str:
        if (key := (span.file, span.cell)) not in self.texts:
            try:
                unsaved = self.unsaved.get(span.file)
                self.texts[key] = text_at(span) if unsaved is None else text_in(unsaved, span.cell)
            except InputError:
                self.texts[key] = ""
        return self.texts[key]

    def of_step(self, checked: CheckedStep) -> list[SourceLine]:
        """Carets under the part at fault, or else the sign; dashes under the rest of the step."""
        step = checked.step
        sides = [side.span for side in (step.left, step.right) if side.span is not None]
        return self.marked(self.wrong_token(checked) or checked.judgement.place or step.span, [*sides, step.span])

    def wrong_token(self, checked: CheckedStep) -> Span | None:
        """What the best repair changes first."""
        edits = [edit for each in checked.suggestions[:1] for edit in each.edits]
        first = min(edits, key=lambda edit: edit.span.start, default=None)
        if first is None or not (text := self.text(first.span)):
            return None
        start, end = changed_by(first, checked.step, text)
        line, column = len(_LINE_END.split(text[:start])), start - _line_start(text, start) + 1
        return replace(first.span, line=line, column=column, start=start, end=end)

    def end_of(self, checked: CheckedStep) -> tuple[int, int]:
        """The line and column just after the step's right side."""
        sign, right = checked.step.span, checked.step.right.span
        is_after = right is not None and (right.file, right.cell) == (sign.file, sign.cell) and right.end > sign.end
        *before, last = _LINE_END.split(self.text(sign)[sign.start : right.end if right and is_after else sign.end])
        return sign.line + len(before), (1 if before else sign.column) + len(last)

    def marked(self, main: Span, others: Iterable[Span] = ()) -> list[SourceLine]:
        text = self.text(main)
        stretches = [(span, "-") for span in others if (span.file, span.cell) == (main.file, main.cell)]
        lines: dict[int, tuple[str, list[str]]] = {}
        for span, mark in (*stretches, (main, "^")):
            for number, line, low, high in _lines_of(text, span):
                marks = lines.setdefault(number, (line, [" "] * len(line)))[1]
                marks[low:high] = mark * (high - low)
        nearest = sorted(sorted(lines, key=lambda number: abs(number - main.line))[:_MOST_LINES])
        return [self.cropped(SourceLine(number, lines[number][0], "".join(lines[number][1]))) for number in nearest]

    def changes(self, edits: Iterable[Edit]) -> list[tuple[list[SourceLine], list[SourceLine]]]:
        """For each stretch of lines that the edits touch, those lines before and after."""
        stretches: dict[tuple[str, int | None, int], list[Edit]] = {}
        for edit in sorted(edits, key=lambda edit: edit.span.start):
            stretches.setdefault((edit.span.file, edit.span.cell, edit.span.line), []).append(edit)
        return [self.change(together) for together in stretches.values()]

    def change(self, edits: list[Edit]) -> tuple[list[SourceLine], list[SourceLine]]:
        first = edits[0].span
        text = self.text(first)
        low, high = _line_start(text, first.start), _line_end(text, edits[-1].span.end)
        after = before = text[low:high]
        for edit in reversed(edits):
            after = after[: edit.span.start - low] + edit.text + after[edit.span.end - low :]
        changed = max(len(after), len(before)) - (high - edits[-1].span.end) - (first.start - low)
        pointer = " " * (first.start - low) + "^" * max(changed, 1)
        old, new = (
            [
                self.cropped(SourceLine(number, line, pointer if number == first.line else ""))
                for number, line in enumerate(_LINE_END.split(version), first.line)
            ]
            for version in (before, after)
        )
        return old, new

    def cropped(self, line: SourceLine) -> SourceLine:
        """A paragraph on one line is cut down to the part around its carets."""
        if width(line.text) <= (self.columns or 2 * _WIDTH):
            return SourceLine(line.number, line.text, line.marks.rstrip())
        room = (self.columns or _WIDTH) - len("……")
        found = re.search(r"\^+", line.marks) or re.search("-+", line.marks)
        start, end = found.span() if found else (0, 0)
        low = high = min(start, len(line.text))
        while (low > 0 or high < len(line.text)) and width(line.text[low:high]) < room - 1:
            if high < len(line.text) and (low == 0 or high - end <= start - low):
                high += 1
            else:
                low -= 1
        opening, closing = "…" * (low > 0), "…" * (high < len(line.text))
        return SourceLine(
            line.number, opening + line.text[low:high] + closing, (" " * len(opening) + line.marks[low:high]).rstrip()
        )


def _line_start(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1)


def _line_end(text: str, offset: int) -> int:
    return found.start() if (found := _LINE_END.search(text, offset)) else len(text)


def _lines_of(text: str, span: Span) -> list[tuple[int, str, int, int]]:
    """The number and text of each line of a span, and its part of it. A span without offsets takes the line's rest."""
    if span.end <= span.start:
        lines = _LINE_END.split(text, span.line)[span.line - 1 : span.line]
        parts = [(line, span.column - 1, len(line)) for line in lines]
    else:
        start = _line_start(text, span.start)
        lines = _LINE_END.split(text[start : _line_end(text, span.end)])
        parts = [(line, 0, len(line)) for line in lines]
        parts[-1] = (lines[-1], 0, span.end - _line_start(text, span.end))
        parts[0] = (lines[0], span.start - start, parts[0][2])
    return [
        (number, line, max(low, len(line) - len(line.lstrip())), min(high, len(line.rstrip())))
        for number, (line, low, high) in enumerate(parts, span.line)
        if line[low:high].strip()
    ]
