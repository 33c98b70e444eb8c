"""The report as annotations in a GitHub Actions log."""

from proofsteps.language.source import Span
from proofsteps.report.content import wording
from proofsteps.report.layout.places import Places
from proofsteps.report.layout.terminal import inert
from proofsteps.run.results import Results, checked_steps


def render(report: Results) -> str:
    lines, places = [], Places()
    for checked in checked_steps(report):
        if checked.fails(strict=report.strict) and not checked.same_slip_as:
            lines.append(_command(places, "error", checked.step.span, checked.verdict, wording.annotation(checked)))
        lines += [_command(places, "warning", checked.step.span, "warning", each) for each in wording.warnings(checked)]
    lines += [_command(places, "error", error.span, "error", error.cause) for error in report.errors]
    return "".join(line + "\n" for line in (*lines, inert(wording.totals(report))))


def _command(places: Places, level: str, span: Span | None, title: str, message: str) -> str:
    properties = {"title": f"proofsteps ({title})"}
    if span is not None:
        line, column = places.line_and_column(span)
        properties |= {"file": places.path(span).as_posix(), "line": str(line), "col": str(column)}
        message = f"{wording.printable(str(span))}: {message}"
    listed = ",".join(f"{key}={_property(value)}" for key, value in properties.items())
    return f"::{level} {listed}::{_data(message)}"


def _data(words: str) -> str:
    return "%0A".join(map(inert, words.replace("%", "%25").split("\n")))


def _property(words: str) -> str:
    return _data(words).replace(":", "%3A").replace(",", "%2C")
