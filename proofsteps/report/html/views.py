"""Steps as the page shows them: numbered rows, in blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from proofsteps.language.messages.proofs import Label
from proofsteps.language.names import legible
from proofsteps.language.printing import text
from proofsteps.language.terms import Op, Term
from proofsteps.language.verdicts import Counterexample, Suggestion, Verdict
from proofsteps.report.content.givens import Given, givens
from proofsteps.report.content.reasons import Reason, assumed, leading
from proofsteps.report.html.changes import changed_parts
from proofsteps.report.html.mathml import as_written, typeset
from proofsteps.report.html.plots import Drawing, drawing
from proofsteps.report.html.worked import worked
from proofsteps.report.layout.excerpts import SourceLine, Sources
from proofsteps.run.passages import Written
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep

SYMBOLS: dict[Verdict, str] = {
    "proved": "✓",
    "follows": "⊢",
    "tested": "≈",
    "refuted": "✗",
    "malformed": "!",
    "suspect": "?",
    "assumed": "≔",
    "unchecked": "–",
}
_LONGEST_BESIDE = 18  # characters in a first side that shares its row


@dataclass(eq=False)
class Row:
    """A step, with its `number` within the file. It is shown as it was `written`, where that is known."""

    checked: CheckedStep
    chain: CheckedChain
    number: int
    anchor: str
    sources: Sources
    rests_on: tuple["Row", ...] = ()
    written: Written | None = None

    @property
    def left(self) -> Markup:
        return (self.written and as_written(self.written.left)) or typeset(self.checked.step.left)

    @property
    def relation(self) -> str:
        return (self.written or self.checked.step).relation

    @property
    def right(self) -> Markup:
        return (self.written and as_written(self.written.right)) or typeset(self.checked.step.right)

    @property
    def is_statement(self) -> bool:
        return self.chain.is_statement or self.checked.step.theorem is not None

    @property
    def name(self) -> str:
        step = self.checked.step
        if self.is_statement:
            return step.theorem or self.chain.name
        return f"step {self.number}, line {step.span.line}"

    @cached_property
    def change(self) -> tuple[Markup, Markup] | None:
        sides = self.checked.step.sides
        if sides is None or changed_parts(*sides) == ([sides[0]], [sides[1]]):
            return None  # to mark everything would say nothing
        return _compared(*sides)

    @property
    def reasons(self) -> list[Reason]:
        proof = self.checked.judgement.proof if self.checked.verdict == "proved" else None
        return leading(proof) if proof else []

    @property
    def facts(self) -> tuple[Label, ...]:
        proof = self.checked.judgement.proof
        return assumed(proof) if proof and self.checked.verdict == "proved" else ()

    @property
    def hypotheses(self) -> list[Label]:
        return [fact for fact in self.facts if fact not in self.checked.judgement.leans_on]

    @property
    def fixed(self) -> list[tuple[str, str]]:
        """What its plot does not vary."""
        world, plot = self.checked.judgement.counterexample, self.checked.plot
        values = world.by_hand().values if world else ()
        return [(legible(name), value) for name, value in values if plot and legible(name) != plot.name]

    @property
    def plot(self) -> Drawing | None:
        return drawing(self.checked.plot, self.checked.step.relation) if self.checked.plot else None

    @property
    def excerpt(self) -> list[SourceLine]:
        return self.sources.of_step(self.checked)

    def working(self, world: Counterexample) -> Iterator[tuple[str, Term | None, str]]:
        """For each side: its name, itself with the numbers put in, and its value."""
        sides = None if self.checked.judgement.in_corollary else self.checked.step.sides
        for position, (name, value) in enumerate((("left", world.left), ("right", world.right))):
            if value:
                yield name, worked(sides[position], world) if sides else None, value

    def mended(self, suggestion: Suggestion) -> tuple[Markup, str, Markup] | None:
        """The repaired step, with what is new in it marked."""
        new, sides = suggestion.mended, self.checked.step.sides
        if suggestion.kind != "repair" or not isinstance(new, Op) or len(new.args) != 2 or not sides:
            return None
        left, right = (_compared(old, side)[1] for old, side in zip(sides, new.args, strict=True))
        return left, new.kind, right


def _compared(before: Term, after: Term) -> tuple[Markup, Markup]:
    lost, gained = changed_parts(before, after)
    return typeset(before, lost), typeset(after, gained)


@dataclass(frozen=True)
class Block:
    """The steps of one chain that no prose comes between."""

    rows: list[Row]

    @property
    def chain(self) -> CheckedChain:
        return self.rows[0].chain

    @property
    def is_first(self) -> bool:
        return self.rows[0].checked is self.chain.steps[0]

    @property
    def is_last(self) -> bool:
        return self.rows[-1].checked is self.chain.steps[-1]

    @property
    def starts_beside(self) -> bool:
        """Whether the first side stands to the left of the first sign, and not on a line of its own."""
        sides = self.rows[0].checked.step.sides
        return self.is_first and len(self.rows) == 1 and sides is not None and len(text(sides[0])) <= _LONGEST_BESIDE

    @property
    def givens(self) -> list[Given]:
        statements = [checked.statement for checked in self.chain.steps if checked.statement]
        return list(givens(statements)) if statements else []

    @property
    def slack(self) -> list[Row]:
        """The whole gap of a lone inequality is its own, which is worth no picture among prose."""
        rows = [row for row in self.rows if row.checked.slack and row.checked.slack.worlds > 1]
        return [] if len(rows) == 1 and rows[0].checked.judgement.guessed else rows


def rows_of(file: CheckedFile, prefix: str, sources: Sources) -> list[Row]:
    steps = ((checked, chain) for chain in file.chains for checked in chain.steps)
    rows = [Row(*pair, number, f"{prefix}-{number}", sources) for number, pair in enumerate(steps, 1)]
    for row in rows:
        row.rests_on = tuple(rows[position] for position in row.checked.rests_on)
    return rows
