"""The report in SARIF 2.1.0, for code scanning."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from proofsteps.language.source import Span
from proofsteps.language.verdicts import Suggestion
from proofsteps.report.content import wording
from proofsteps.report.json import dumped
from proofsteps.report.layout.places import Places
from proofsteps.run.results import CheckedStep, Results, checked_steps

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_RULES = (*wording.MEANINGS.items(), ("warning", "Something to look at, which leaves the step's verdict alone."))
_Json = dict[str, Any]


def render(report: Results) -> str:
    places = Places()
    rules = [{"id": name, "shortDescription": {"text": meaning}} for name, meaning in _RULES]
    notifications = [{"level": "error", **_said(places, error.cause, error.span)} for error in report.errors]
    run = {
        "tool": {"driver": {"name": "proofsteps", "version": version("proofsteps"), "rules": rules}},
        "invocations": [{"executionSuccessful": not report.errors, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [result for checked in checked_steps(report) for result in _results(places, checked, report.strict)],
    }
    return dumped({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _results(places: Places, checked: CheckedStep, strict: bool) -> Iterator[_Json]:
    span = checked.step.span
    if checked.fails(strict=strict) and not checked.same_slip_as:
        level = "warning" if checked.verdict == "suspect" else "error"
        fixes = [_fix(places, each) for each in checked.suggestions if each.edits and span.cell is None]
        result = {"ruleId": checked.verdict, "level": level, **_said(places, wording.annotation(checked), span)}
        yield result | ({"fixes": fixes} if fixes else {})
    for warning in wording.warnings(checked):
        yield {"ruleId": "warning", "level": "note", **_said(places, warning, span)}


def _message(words: str) -> _Json:
    """In SARIF, `[text](address)` is a link, and a brace that is no placeholder is doubled."""
    return {"text": words.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _said(places: Places, words: str, span: Span | None) -> _Json:
    if span is None:
        return {"message": _message(words)}
    line, column = places.line_and_column(span)
    place = {"artifactLocation": _artifact(places.path(span)), "region": {"startLine": line, "startColumn": column}}
    if span.cell is not None:
        words = f"cell {span.cell}, line {span.line}: {words}"
    return {"message": _message(words), "locations": [{"physicalLocation": place}]}


def _artifact(path: Path) -> _Json:
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _fix(places: Places, suggestion: Suggestion) -> _Json:
    replacements = [
        {
            "deletedRegion": {"charOffset": edit.span.start, "charLength": edit.span.end - edit.span.start},
            "insertedContent": {"text": edit.text},
        }
        for edit in suggestion.edits
    ]
    change = {"artifactLocation": _artifact(places.path(suggestion.edits[0].span)), "replacements": replacements}
    description = _message(wording.advice(suggestion))
    return {"description": description, "artifactChanges": [change], "properties": {"safe": suggestion.safe}}
