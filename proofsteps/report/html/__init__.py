"""The report as one page that needs no network and no script, and the same view for a notebook."""

import re
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from proofsteps.language.names import legible
from proofsteps.report.content import gist, wording
from proofsteps.report.entries import step_results
from proofsteps.report.html import words
from proofsteps.report.html.flow import Unjudged, view_of
from proofsteps.report.html.graph import Graph
from proofsteps.report.html.mathml import part, sign, typeset, written
from proofsteps.report.html.views import SYMBOLS, Block
from proofsteps.report.layout.excerpts import SourceLine, Sources
from proofsteps.report.sentences import say
from proofsteps.run.cache import digest
from proofsteps.run.options import Options
from proofsteps.run.passages import Closing, Heading, Opening, Paragraph
from proofsteps.run.pictures.illustrating import illustrated
from proofsteps.run.pool.runner import Runner
from proofsteps.run.results import Results


def render(report: Results) -> str:
    return _filled("page.html", **_contents(report, "step"))


def notebook_view(report: Results) -> str:
    with Runner(Options(seed=report.seed)) as runner:
        report = illustrated(runner, report)
    # A notebook shows many views in one document, and their anchors must differ.
    return _filled("view.html", **_contents(report, "step-" + digest(step_results(report))[:8]))


def _filled(template: str, **values: Any) -> str:
    return html_environment().get_template(template).render(**values)


def _contents(report: Results, prefix: str) -> dict[str, Any]:
    sources = Sources(report.files)
    files = [
        view_of(file, f"{prefix}-{number}", sources)
        for number, file in enumerate(report.files, 1)
        if file.chains or file.passages
    ]
    rows = [row for view in files for row in view.rows]
    findings = [
        row for row in rows if (row.checked.is_finding or row.checked.is_surprise) and not row.checked.same_slip_as
    ]
    findings.sort(key=lambda row: (not row.checked.fails(), -row.checked.confidence))
    warned = [row for row in rows if row.checked.judgement.warnings]
    return {"report": report, "files": files, "findings": findings, "warned": warned}


def _underlined(line: SourceLine) -> Markup:
    found = re.search(r"\^+", line.marks)
    start, end = found.span() if found else (0, 0)
    parts = map(wording.printable, (line.text[:start], line.text[start:end], line.text[end:]))
    return Markup("{}<mark>{}</mark>{}" if found else "{}{}{}").format(*parts)


def _harmless(value: object) -> str:
    return value if isinstance(value, Markup) else wording.printable(str(value))


@cache
def html_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_harmless,
    )
    environment.globals |= {"gist": gist, "wording": wording, "SYMBOLS": SYMBOLS}
    environment.globals |= {
        each.__name__: each for each in (Heading, Opening, Closing, Paragraph, Unjudged, Block, Graph)
    }
    environment.tests["a"] = isinstance
    environment.filters |= {
        "math": typeset,
        "legible": legible,
        "part": part,
        "prose": words.prose,
        "title_text": words.title,
        "typed": words.typed,
        "word_or_sign": words.word_or_sign,
        "written": written,
        "say": say,
        "sign": sign,
        "underlined": _underlined,
    }
    return environment
