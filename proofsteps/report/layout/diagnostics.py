"""One finding, warning or error at length, as a compiler would show it."""

from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.names import legible
from proofsteps.language.printing import text
from proofsteps.language.source import InputError, Span
from proofsteps.language.verdicts import Counterexample, Suggestion, Table
from proofsteps.report.content import gist, wording
from proofsteps.report.layout.excerpts import SourceLine, Sources
from proofsteps.report.layout.terminal import STYLES, Screen, padded, width
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedFile, CheckedStep, Ends

_LABEL_WIDTH = len("read as")
_MOST_GUESSES = 8
_MOST_GUESSES_IN_BRIEF = 4
_MOST_SUGGESTIONS = 3
_LONGEST_LINE = 100
_GUTTER = len("99999 | ")


class Diagnostics(Screen):
    """If it `is_brief`, a finding has only the values and guesses that matter to it."""

    def __init__(
        self, *, colour: bool, files: tuple[CheckedFile, ...] = (), columns: int | None = None, is_brief: bool = False
    ) -> None:
        super().__init__(colour=colour, columns=columns)
        self.sources = Sources(files, columns and columns - _GUTTER)
        self.is_brief = is_brief
        self.margin = ""

    def step(self, checked: CheckedStep, ends: Ends | None = None) -> None:
        judgement, style = checked.judgement, STYLES[checked.verdict]
        self.gap()
        reason = say(gist.reason(checked) if self.is_brief else judgement.reason)
        shown = wording.shortened(reason, _LONGEST_LINE) if checked.verdict == "refuted" else reason
        self.line((wording.headline(checked), style), ": ", (shown, "bold"))
        self.excerpt(checked.step.span, self.sources.of_step(checked), style)
        self.reading(checked)
        if world := gist.world(checked) if self.is_brief else judgement.counterexample:
            is_told = len(reason) <= _LONGEST_LINE
            if self.is_brief and judgement.reason.kind is Reason.SUSPECT_AND_FAILS:
                self.note("tried", f"as guessed, it {say(judgement.reason.part('failure'))}")
                is_told = True
            elif self.is_brief:
                is_told &= judgement.verdict == "refuted"
            self.counterexample(world, is_told=is_told)
            if not (judgement.in_corollary or (is_told and self.is_brief)):  # a corollary has other sides
                self.note("left", world.left)
                self.note("right", world.right)
        for each in wording.also_broken(checked):
            self.note("breaks", each)
        self.guesses(checked)
        for warning in gist.warnings(checked) if self.is_brief else wording.warnings(checked):
            self.note("warning", warning)
        if ends is not None:
            self.note("result", wording.survival(ends))
            self.note("", text(ends.statement))
        for position, suggestion in enumerate(checked.suggestions[:_MOST_SUGGESTIONS]):
            self.line(("help", "help"), ": ", wording.advice(suggestion), indent=len("help: "))
            if position == 0 or not self.is_brief:
                self.mended(suggestion)

    def error(self, error: InputError) -> None:
        self.gap()
        first, *rest = error.cause.split("\n")
        self.line(("error", "alarm"), ": ", (first, "bold"))
        if span := error.span:
            is_whole_file = (span.line, span.column, span.end) == (1, 1, 0)
            self.excerpt(span, [] if is_whole_file else self.sources.marked(span), "alarm")
        for line in rest:
            self.note("", line)

    def excerpt(self, span: Span, lines: list[SourceLine], style: str) -> None:
        self.margin = " " * len(str(max((span.line, *(line.number for line in lines)))))
        self.line((f"{self.margin}--> ", "blue"), str(span))
        if not lines:
            return
        self.line((f"{self.margin} |", "blue"))
        for line in lines:
            self.line((f"{line.number:>{len(self.margin)}} | ", "blue"), line.text)
            marks = "".join(mark * width(sign) for mark, sign in zip(line.marks, line.text, strict=False))
            self.line((f"{self.margin} | ", "blue"), (marks, style))

    def note(self, label: str, words: str) -> None:
        lead = f"= {label + ':':<{_LABEL_WIDTH + 1}} " if label else " " * (_LABEL_WIDTH + 4)
        self.line(f"{self.margin} ", (lead, "blue"), words, indent=len(self.margin) + len(lead) + 3)

    def reading(self, checked: CheckedStep) -> None:
        step = checked.step
        if len(whole := wording.step_text(step)) <= _LONGEST_LINE:
            self.note("read as", whole)
        else:
            self.note("read as", "  " + wording.side_text(step.left))
            self.note("", f"{wording.sign_text(step)} {wording.side_text(step.right)}")

    def counterexample(self, world: Counterexample, *, is_told: bool) -> None:
        """The values are not repeated if the headline has told them at a glance."""
        self.listed("at", () if is_told else world.values)
        for table in world.tables:
            self.table(table)
        self.listed("so", world.derived)

    def listed(self, label: str, values: tuple[tuple[str, str], ...]) -> None:
        lines: list[str] = []
        for entry in (f"{legible(name)} = {value}" for name, value in values):
            if lines and len(lines[-1]) + len(entry) < _LONGEST_LINE:
                lines[-1] += ", " + entry
            else:
                lines.append(entry)
        for position, line in enumerate(lines):
            self.note("" if position else label, line)

    def table(self, table: Table) -> None:
        self.note("with", table.title)
        columns = range(max(map(len, table.rows), default=0))
        widths = [max(width(row[column]) for row in table.rows if column < len(row)) for column in columns]
        for position, row in enumerate(table.rows):
            self.note("", "  " + " │ ".join(map(padded, row, widths)))
            if position == 0:
                self.note("", "  " + "─┼─".join("─" * each for each in widths))

    def guesses(self, checked: CheckedStep) -> None:
        guesses = gist.guesses(checked) if self.is_brief else wording.guesses(checked)
        most = _MOST_GUESSES_IN_BRIEF if self.is_brief else _MOST_GUESSES
        for position, guess in enumerate(guesses[:most]):
            self.note("" if position else "guessed", guess)
        if (more := len(guesses) - most) > 0:
            self.note("", f"and {more} more")

    def mended(self, suggestion: Suggestion) -> None:
        for before, after in self.sources.changes(suggestion.edits):
            for lines, sign, style in ((before, "-", "red"), (after, "+", "green")):
                for line in lines:
                    self.line((f"{line.number:>{len(self.margin)}} ", "blue"), (f"{sign} {line.text}", style))
        if suggestion.mended is not None and not suggestion.edits:
            self.line(f"{self.margin} ", (f"+ {text(suggestion.mended)}", "green"))
