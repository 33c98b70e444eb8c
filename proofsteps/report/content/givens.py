"""What a chain may take for granted, in words that are also its directives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from proofsteps.judge.tasks import Statement
from proofsteps.language.build import INFINITY, MINUS_INFINITY, TRUE, at, integer_range, op
from proofsteps.language.context import Context, Declaration, Property
from proofsteps.language.printing import describe_sort, latex
from proofsteps.language.problem import relevant
from proofsteps.language.shapes import element_sort_of
from proofsteps.language.sorts import TRUTH, Element, SetOf
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import subterms
from proofsteps.report.sentences import say


@dataclass(frozen=True, slots=True)
class Formula:
    latex: str


_Parts = tuple[Formula | str, ...]


@dataclass(frozen=True, slots=True)
class Given:
    """The `parts` are formulas and the words between them."""

    keyword: Literal["let", "define", "assume"]
    parts: _Parts
    name: str | None = None


def givens(steps: Sequence[Statement]) -> Iterator[Given]:
    context = relevant(steps[0].context, tuple(step.claim for step in steps))
    yield from _lets(context)
    for definition in context.definitions:
        yield Given("define", (_formula(op("=", definition.head, definition.body)),), definition.name)
    for hypothesis in context.hypotheses:
        if hypothesis.claim != TRUE:
            yield Given("assume", (_formula(hypothesis.claim),), say(hypothesis.name) if hypothesis.name else None)


def _formula(term: Term) -> Formula:
    return Formula(latex(term))


def _lets(context: Context) -> Iterator[Given]:
    """Neighbours of one kind share a `let`."""
    stated = [each for each in context.declarations if each.domain is not None or not context.definitions_of(each.var)]
    earlier: list[Declaration] = []
    for _, run in groupby(stated, key=lambda each: (_membership(each), _properties(each), each.randomness)):
        alike = list(run)
        head = Formula(f"{_names(alike)} {_membership(alike[0])}".rstrip())
        qualities = (*_kind(alike), *_properties(alike[0]), *_drawing(alike, earlier))
        words = (part for place, quality in enumerate(qualities) for part in (", " if place else " ", *quality))
        yield Given("let", (head, *words))
        earlier += alike


def _names(declarations: Iterable[Declaration]) -> str:
    return ", ".join(latex(at(each.var, *each.indices) if each.indices else each.var) for each in declarations)


def _membership(declaration: Declaration) -> str:
    if declaration.randomness and declaration.randomness.law:
        return rf"\sim {latex(declaration.randomness.law)}"
    match declaration.domain:
        case None:
            return ""
        case Op("interval", (low, high, closed, _)) if high == INFINITY and low != MINUS_INFINITY:
            return (r"\ge " if closed == TRUE else "> ") + latex(low)
        case Binder("filter", var, Op("reals"), Op("!=", (one, other))) if one == var and var not in subterms(other):
            return rf"\ne {latex(other)}"
        case Op("subsets", (whole,)):
            return rf"\subseteq {latex(whole)}"
        case Op("maps") as maps:
            return f": {latex(maps)}"
        case domain:
            return r"\in \mathbb{N}_0" if domain == integer_range(0) else rf"\in {latex(domain)}"


def _kind(alike: Sequence[Declaration]) -> Iterator[_Parts]:
    sort, plural = element_sort_of(alike[0].var), "s" * (len(alike) > 1 or bool(alike[0].indices))
    if sort == TRUTH:
        yield ("event" + plural,)
    elif not _membership(alike[0]):
        is_abstract = isinstance(sort, SetOf) and isinstance(sort.element, Element)
        yield ("set" + plural if is_abstract else describe_sort(sort),)


def _properties(declaration: Declaration) -> tuple[_Parts, ...]:
    domain = declaration.domain
    has_several_arguments = isinstance(domain, Op) and domain.kind == "maps" and len(domain.args) > 2
    return tuple(_property(each, has_several_arguments) for each in declaration.properties)


def _property(quality: Property, has_several_arguments: bool) -> _Parts:
    words = quality.kind.replace("_", " ").replace("lipschitz", "Lipschitz").replace("sub g", "sub-G")
    words += f" in argument {quality.argument + 1}" if has_several_arguments else ""
    if quality.parameter is None:
        return (words,)
    return _formula(quality.parameter), "-" + words


def _drawing(alike: Sequence[Declaration], earlier: Sequence[Declaration]) -> Iterator[_Parts]:
    first = alike[0]
    if (randomness := first.randomness) is None:
        return
    if not randomness.law and element_sort_of(first.var) != TRUTH:
        yield ("random",)
    if randomness.independent_group and (len(alike) > 1 or first.indices):
        yield ("iid" if randomness.identical else "independent",)
    if others := [each for each in earlier if each.var in randomness.independent_group]:
        yield "independent of ", Formula(_names(others))
    if randomness.past_of:
        last = latex(first.indices[0]) if first.indices else "t"
        yield "depending on ", Formula(", ".join(f"{latex(var)}_{{1:{last}-1}}" for var in randomness.past_of))
