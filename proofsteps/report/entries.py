"""A step as scripts see it, in the JSON report and in `Report.steps`."""

from dataclasses import dataclass
from typing import Any

from proofsteps.language.printing import latex
from proofsteps.language.verdicts import Counterexample, Suggestion, Verdict
from proofsteps.report.content import wording
from proofsteps.report.content.residuals import residual_of, settling_directives
from proofsteps.report.layout.excerpts import Sources
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedStep, Results, side_latex

_PLACE = ("file", "line", "column", "cell")


@dataclass(frozen=True, slots=True)
class StepResult:
    """One step's entry in the JSON report."""

    file: str
    line: int
    column: int
    cell: int | None
    derivation: str
    lhs: str
    relation: str
    rhs: str
    read: bool
    verdict: Verdict
    expected: Verdict | None
    guessed: bool
    reason: str
    counterexample: dict[str, str] | None
    values: dict[str, str] | None
    uses: list[str]
    warnings: list[str]
    suggestions: list[dict[str, Any]]
    baseline: bool
    end_line: int
    end_column: int
    rests_on: list[dict[str, Any]]
    residual: str | None
    settled_by: list[str]
    confidence: float | None
    dismissed: bool
    same_slip_as: dict[str, int] | None


def step_results(results: Results) -> list[StepResult]:
    sources = Sources(results.files)
    return [
        _result_of(each, steps, sources) for file in results.files if (steps := list(file.steps())) for each in steps
    ]


def _result_of(checked: CheckedStep, steps: list[CheckedStep], sources: Sources) -> StepResult:
    step, judgement = checked.step, checked.judgement
    world, end = judgement.counterexample, sources.end_of(checked)
    return StepResult(
        file=step.span.file,
        line=step.span.line,
        column=step.span.column,
        cell=step.span.cell,
        derivation=checked.derivation,
        lhs=side_latex(step.left),
        relation=step.relation,
        rhs=side_latex(step.right),
        read=step.sides is not None,
        verdict=judgement.verdict,
        expected=step.expected,
        guessed=judgement.guessed,
        reason=say(judgement.reason),
        counterexample=_named_values(world) if world else None,
        values={"lhs": world.left, "rhs": world.right} if world else None,
        uses=[*map(say, judgement.uses), *(f"guessed: {each}" for each in wording.guesses(checked))],
        warnings=wording.warnings(checked),
        suggestions=[_suggested(each) for each in checked.suggestions],
        baseline=checked.is_known,
        end_line=end[0],
        end_column=end[1],
        rests_on=[{key: getattr(steps[each].step.span, key) for key in _PLACE} for each in checked.rests_on],
        residual=latex(rest) if (rest := residual_of(checked)) else None,
        settled_by=settling_directives(checked),
        confidence=checked.confidence if judgement.verdict == "suspect" else None,
        dismissed=checked.is_dismissed,
        same_slip_as={"line": first.line, "column": first.column} if (first := checked.same_slip_as) else None,
    )


def _named_values(world: Counterexample) -> dict[str, str]:
    tables = {table.title: "; ".join(" | ".join(row) for row in table.rows) for table in world.tables}
    return dict(world.values) | tables


def _suggested(suggestion: Suggestion) -> dict[str, Any]:
    return {
        "kind": suggestion.kind,
        "message": say(suggestion.message),
        "verdict": suggestion.verdict,
        "latex": suggestion.mended and latex(suggestion.mended),
        "safe": suggestion.safe and bool(suggestion.edits),
        "caution": suggestion.caution and say(suggestion.caution),
    }
