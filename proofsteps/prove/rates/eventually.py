"""Comparisons as one name tends to a limit, and all others are held fixed."""

from contextlib import suppress
from math import floor

from proofsteps.language.build import INFINITY, MINUS_INFINITY, ONE, ZERO, add, div, interval, mul, op, power, sub
from proofsteps.language.modes import Limit
from proofsteps.language.operators import OPERATORS, Defined, Is
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, substitute, subterms, with_children
from proofsteps.prove.algebra.polynomials import Atom, Poly, monomial_term
from proofsteps.prove.engine.definitions import variables_behind
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.rates.estimates import pieces, stirling
from proofsteps.prove.rates.taylor import Expander, NoSeriesError
from proofsteps.prove.tactics.calculus.asymptotics import approached

_LARGE = 10


class Approach:
    """From one side."""

    def __init__(self, limit: Limit, side: int, scope: Scope) -> None:
        self.var: Var = limit.var
        self.point, self.side = limit.point, side
        self.scope = scope.assuming(op(">=", limit.var, _LARGE)) if limit.point == INFINITY else scope

    def limit(self, term: Term) -> Term | None:
        if any(
            self.var in variables_behind(each, self.scope.context) for each in free_variables(term) if each != self.var
        ):
            return None  # a name that moves through its definition
        return approached(term, self.var, self.point, self.side, self.scope)

    def finite_limit(self, term: Term) -> Term | None:
        found = self.limit(term)
        return None if found in (INFINITY, MINUS_INFINITY) else found

    def tends_to(self, term: Term, value: Term) -> bool:
        found = self.finite_limit(term)
        return found is not None and self.scope.equal(found, value)

    def ceiling(self, small: Term, large: Term) -> Term | None:
        """A bound on the upper limit of |small| / large, where `large` is positive in the end."""
        large = self.equivalent(large)
        if not (self.tends_to(div(large, op("abs", large)), ONE) or self.scope.shows(op(">", large, 0), hard=True)):
            return None
        with suppress(NoSeriesError):
            if (by_series := self._by_series(unsigned(small), large)) is not None:
                return by_series
        if (whole := self.finite_limit(div(self.equivalent(small), large))) is not None:
            return op("abs", whole)
        found = [self._of_piece(each, large) for each in pieces(self.scope.normal(unsigned(small)), self.scope)]
        return None if None in found else add(*filter(None, found))

    def _by_series(self, small: Term, large: Term) -> Term | None:
        inner = self.scope.over(Var("t"), interval(0, 1, low_closed=False))
        t, is_far = inner.variable, self.point in (INFINITY, MINUS_INFINITY)
        side = -1 if self.point == MINUS_INFINITY else self.side
        place = div(side, t) if is_far else add(self.point, mul(side, t))
        back = div(side, self.var) if is_far else mul(side, sub(self.var, self.point))
        is_plain = all(not isinstance(part, Binder) and not self.scope.unfolded(part) for part in subterms(small))
        moved = substitute(small if is_plain else self.scope.simplified(small), {self.var: place})
        if self.var in variables_behind(moved, self.scope.context):
            return None
        series = Expander(t, inner).of(moved)
        order = floor(series.order)
        ratio = div(power(back, order), large)
        if not series.terms:
            is_less = self.tends_to(ratio, ZERO) if order == series.order else self.finite_limit(ratio) is not None
            return ZERO if is_less else None
        limit = self.finite_limit(ratio)
        return limit and op("abs", mul(series.terms[order].term, limit))

    def _of_piece(self, piece: Poly, large: Term) -> Term | None:
        parts = piece.collected(_is_within_one)
        limits = [
            self.finite_limit(
                div(self.equivalent(mul(monomial_term(tuple(each for each in wave if each[1] < 0)), rest.term)), large)
            )
            for wave, rest in parts.items()
        ]
        return None if None in limits else add(*(op("abs", each) for each in limits if each))

    def equivalent(self, term: Term) -> Term:
        """A plainer term, whose ratio to this one tends to 1."""
        if (value := self.scope.unfolded(term, recurrences=False)) is not None:
            return self.equivalent(value)
        if self.var not in free_variables(self.scope.simplified(term)):
            return self.scope.simplified(term)
        match term:
            case Op("mul" | "div" | "neg" | "abs" | "sqrt", parts):
                return with_children(term, map(self.equivalent, parts))
            case Op("pow", (base, exponent)) if self.var not in free_variables(self.scope.simplified(exponent)):
                return op("pow", self.equivalent(base), self.scope.simplified(exponent))
            case Op("factorial", (count,)) if self._grows(count):
                return stirling(self.scope.simplified(count))
            case Op("binomial", (top, bottom)) if all(map(self._grows, (bottom, sub(top, bottom)))):
                whole, first, second = (
                    stirling(self.scope.simplified(each)) for each in (top, bottom, sub(top, bottom))
                )
                return div(whole, mul(first, second))
        main, *errors = pieces(self.scope.normal(term), self.scope)
        is_close = all(self.tends_to(div(each.term, main.term), ZERO) for each in errors)
        return main.term if is_close else self.scope.simplified(term)

    def _grows(self, count: Term) -> bool:
        return self.limit(self.scope.simplified(count)) == INFINITY


def approaches(limit: Limit, scope: Scope) -> list[Approach]:
    if limit.side or limit.point in (INFINITY, MINUS_INFINITY):
        return [Approach(limit, 1 if limit.point in (INFINITY, MINUS_INFINITY) else limit.side, scope)]
    sides = [side for side, order in ((1, "<="), (-1, ">=")) if not scope.shows(op(order, limit.var, limit.point))]
    return [Approach(limit, side, scope) for side in sides]


def unsigned(term: Term) -> Term:
    return term.args[0] if isinstance(term, Op) and term.kind == "abs" else term


def _is_within_one(atom: Atom) -> bool:
    record = OPERATORS.get(atom.kind) if isinstance(atom.term, Op) else None
    return bool(record and record.has(Is.OF_AN_ANGLE) and record.domain is Defined.EVERYWHERE and record.is_bounded)
