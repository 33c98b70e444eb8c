"""Weighted means of finitely many points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from proofsteps.language.build import (
    ONE,
    add,
    conjunction,
    div,
    for_every,
    mul,
    op,
)
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, is_number, kind_of

_MOST_MIXTURES = 6


@dataclass(frozen=True)
class Mixture:
    """Weights and points. With `over`, there is one of each, and they vary with that sum's variable."""

    parts: tuple[tuple[Term, Term], ...]
    over: Binder | None = None

    def mean(self, values: Sequence[Term]) -> Term:
        total = add(*(mul(weight, value) for (weight, _), value in zip(self.parts, values, strict=True)))
        return replace(self.over, body=total) if self.over else total

    def for_all(self, claims: list[Term]) -> Term:
        claim = conjunction(*claims)
        return for_every(self.over.var, claim, self.over.domain) if self.over else claim

    def is_mean(self, scope: Scope) -> bool:
        signs = self.for_all([op(">=", weight, 0) for weight, _ in self.parts])
        total = self.mean([ONE] * len(self.parts))
        return scope.shows(op("=", total, 1), hard=_is_rescaled(total, scope)) and scope.shows(signs)

    def lies_in(self, domain: Term, scope: Scope) -> bool:
        return scope.shows(self.for_all([op("in", point, domain) for _, point in self.parts]))


def _is_rescaled(total: Term, scope: Scope) -> bool:
    """Whether these are some of a set of weights, over what is left of 1. It takes the solver to see that."""
    poly = scope.normal(total)
    has_quotient = len(poly.terms) == 1 and any(atom.period == 1 for atom in poly.atoms)
    return has_quotient and any(atom.kind == "sum" and scope.shows(op("<=", atom.term, 1)) for atom in poly.atoms)


def _factors(term: Term) -> list[Term]:
    match term:
        case Op("mul", parts):
            return [each for part in parts for each in _factors(part)]
        case Op("div", (top, bottom)):
            return [*_factors(top), div(1, bottom)]
    return [term]


def _weighings(term: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to read a product as a weight times a point: the first few factors are the weight, or all the numbers."""
    factors = _factors(term)
    for count in range(len(factors)):
        if all(map(is_number, factors[:count])):
            yield mul(*factors[:count]), mul(*factors[count:])
    for position, factor in enumerate(factors if len(factors) > 1 else ()):
        others = factors[:position] + factors[position + 1 :]
        if all(map(is_number, others)):
            yield mul(*others), factor
        if is_number(factor):
            yield factor, mul(*others)


def mixtures(term: Term, scope: Scope) -> Iterator[Mixture]:
    """Ways in which the term, as written, is a weighted mean."""
    term = scope.unfolded(term, recurrences=False) or term
    pairs, others = combination(term, lambda part: kind_of(part) == "sum" and scope.is_finite_set(children(part)[0]))
    candidates: Iterator[Mixture] = iter(())
    if len(pairs) == 1 and not others and isinstance(total := pairs[0][1], Binder):
        inner, body = scope.inside(total)
        over = Binder("sum", inner.variable, total.domain, body)
        candidates = (Mixture(((mul(pairs[0][0], weight), point),), over) for weight, point in _weighings(body))
    elif not pairs:
        candidates = _finite_mixtures(term)
    return (each for each in islice(candidates, _MOST_MIXTURES * 4) if each.is_mean(scope))


def _finite_mixtures(term: Term) -> Iterator[Mixture]:
    pairs, _ = combination(term, lambda part: kind_of(part) == "add")
    if len(pairs) == 1 and isinstance(whole := pairs[0][1], Op) and len(whole.args) <= 4:
        for chosen in product(*(list(dict.fromkeys(_weighings(part))) for part in whole.args)):
            yield Mixture(tuple((mul(pairs[0][0], weight), point) for weight, point in chosen))
