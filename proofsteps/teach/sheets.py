"""The sheets and their answer key, in LaTeX and in HTML."""

from collections.abc import Iterator
from typing import Any

import jinja2

from proofsteps.language.names import legible
from proofsteps.language.printing import latex
from proofsteps.report.content.givens import Formula
from proofsteps.report.content.wording import sentence
from proofsteps.report.html import html_environment
from proofsteps.report.sentences import say
from proofsteps.teach import tex
from proofsteps.teach.exercises import Exercises


class _Tex(str):
    """What is LaTeX already. Everything else that a template prints is escaped."""


def sheets(exercises: Exercises) -> Iterator[tuple[str, str]]:
    """The end of each file's name, and its text. An empty sheet comes too, lest an older one outlive its key."""
    loader = jinja2.PackageLoader("proofsteps.teach")
    page = html_environment()
    environments = {
        "tex": _tex_environment(loader),
        "html": page.overlay(loader=jinja2.ChoiceLoader([loader, *filter(None, [page.loader])])),
    }
    for name in ("wrong-step", "reasons", "answers"):
        for suffix, environment in environments.items():
            template = environment.get_template(f"{name}.{suffix}")
            yield (
                f"{name}.{suffix}",
                template.render(exercises=exercises, letter=_letter, sentence=sentence) + "\n",
            )


def _letter(*positions: int) -> str:
    return ", ".join(chr(ord("A") + position) for position in sorted(positions))


def _escaped(value: Any) -> str:
    return value if isinstance(value, _Tex) else tex.words(str(value))


def _part(part: Formula | str) -> str:
    return _Tex(f"${tex.formula(part.latex)}$") if isinstance(part, Formula) else part


def _tex_environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    environment = jinja2.Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        loader=loader,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_escaped,
    )
    environment.filters["math"] = lambda term: _Tex(tex.formula(latex(term)))
    environment.filters["part"] = _part
    environment.filters["prose"] = lambda words: _Tex(tex.prose(words))
    environment.filters["say"] = say
    environment.filters["legible"] = legible
    environment.filters["sign"] = lambda relation: _Tex(tex.relation_sign(relation))
    return environment
