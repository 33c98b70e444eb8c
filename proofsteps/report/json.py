"""The report for scripts."""

import json
from dataclasses import fields
from typing import Any

from proofsteps.language.chains import Stepless
from proofsteps.language.printing import latex
from proofsteps.language.source import Span
from proofsteps.report.content.theorems import Fate, fates
from proofsteps.report.entries import StepResult, step_results
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedChain, Results

VERSION = 1


def dumped(data: object) -> str:
    """ASCII only; `##[` is spelt with an escape, since a CI log would take it for a command."""
    return json.dumps(data, indent=1).replace("##[", r"#\u0023[") + "\n"


def render(report: Results) -> str:
    keys = [field.name for field in fields(StepResult)]
    return dumped(
        {
            "version": VERSION,
            "summary": report.summary,
            "steps": [{key: getattr(step, key) for key in keys} for step in step_results(report)],
            "conclusions": [entry for file in report.files for chain in file.chains for entry in _ends(chain)],
            "theorems": [_theorem(each) for file in report.files for each in fates(file)],
            "unused": [_at(each.span, hypothesis=say(each.label)) for file in report.files for each in file.unused],
            "excluded": report.excluded,
            "displays": [_stepless(each) for file in report.files for each in file.stepless],
            "errors": [_at(error.span, message=error.cause) for error in report.errors],
        }
    )


def _ends(chain: CheckedChain) -> list[dict[str, Any]]:
    if chain.ends is None:
        return []
    judgement = chain.ends.judgement
    return [
        {
            "file": chain.steps[0].step.span.file,
            "derivation": chain.name,
            "latex": latex(chain.ends.statement),
            "verdict": judgement.verdict,
            "reason": say(judgement.reason),
        }
    ]


def _theorem(fate: Fate) -> dict[str, Any]:
    step = fate.statement.step
    but_for = [_at(each.step.span) for each in fate.but_for]
    return _at(step.span, name=step.theorem or "", status=fate.status, reason=fate.words) | {"but_for": but_for}


def _stepless(display: Stepless) -> dict[str, Any]:
    return _at(display.span, status="not read" if display.cause else "no relation", reason=display.cause)


def _at(span: Span | None, **entries: str) -> dict[str, Any]:
    return {key: getattr(span, key, None) for key in ("file", "line", "column", "cell")} | entries
