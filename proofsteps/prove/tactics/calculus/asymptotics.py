"""The leading term of a formula as its variable grows without bound, and the limits that follow from it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from proofsteps.language.build import INFINITY, MINUS_INFINITY, ONE, ZERO, add, div, interval, mul, neg, op, power, sub
from proofsteps.language.operators import OPERATORS, Defined, Is
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import children, free_variables, substitute
from proofsteps.prove.algebra.differentiation import derivative
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Poly, monomial_term
from proofsteps.prove.engine.parts import NOTHING, slope
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, size

# The logarithm of a scale: multiples of u^p (log u)^q, each under (p, q), and of log log u.
Order = tuple[Fraction, Fraction]
Scale = dict[Order, Poly]
_LINEAR: Order = (Fraction(1), Fraction(0))
_LOG: Order = (Fraction(0), Fraction(1))
_LOG_LOG: Order = (Fraction(0), Fraction(0))

_MOST_REFINEMENTS = 8
_LARGEST = 1500


class _UnknownError(Exception):
    pass


@dataclass(frozen=True)
class LeadingTerm:
    """The term over the scale tends to the coefficient. If that is 0, this is only a bound."""

    coefficient: Term
    scale: Scale


def when_large(scope: Scope) -> Scope:
    """With a new variable that is real: a limit over the reals is also one over the integers."""
    return scope.over(Var("u"), interval(2, INFINITY, high_closed=False))


def approached(term: Term, var: Var, point: Term, side: int, scope: Scope) -> Term | None:
    """The limit, which may be infinite, as `var` tends to the point from above (side 1) or below (-1)."""
    inner = when_large(scope)
    u = inner.variable
    place = u if point == INFINITY else neg(u) if point == MINUS_INFINITY else add(point, div(side, u))
    return Asymptotics(u, inner).limit(substitute(term, {var: place}))


def sign_of(term: Term, scope: Scope) -> int | None:
    if (constant := scope.normal(term).constant) is not None:
        return (constant > 0) - (constant < 0)
    return next((sign for sign, order in ((1, ">"), (-1, "<")) if scope.shows(op(order, term, 0), hard=True)), None)


def _combined(first: Scale, times: Poly, second: Scale) -> Scale:
    total = {order: first.get(order, NOTHING) + times * second.get(order, NOTHING) for order in first | second}
    return {order: rate for order, rate in total.items() if rate}


class Asymptotics:
    """The scope may assume of the variable whatever holds for all large values."""

    def __init__(self, var: Var, scope: Scope) -> None:
        self.var = var
        self.scope = scope
        self.refinements = _MOST_REFINEMENTS

    def limit(self, term: Term) -> Term | None:
        with suppress(_UnknownError):
            return self.value(self.lead(term)) if is_number(term) else None
        with suppress(_UnknownError):
            # Logarithms that cancel are a quotient under the exponential.
            lead = self.lead(self.scope.simplified(op("exp", term)))
            return self.value(self.of_logarithm(lead))
        return None

    def is_summable(self, term: Term) -> bool:
        """Whether the term falls faster than some power of the variable below -1."""
        try:
            scale = _combined(self.lead(term).scale, Poly.number(1), {_LOG: Poly.number(1)})
            return self.trend(scale) < 0 and max(scale) >= _LOG
        except _UnknownError:
            return False

    def sign(self, term: Term) -> int:
        if (sign := sign_of(term, self.scope)) is None:
            raise _UnknownError
        return sign

    def require(self, claim: Term) -> None:
        if not self.scope.shows(claim, hard=True):
            raise _UnknownError

    def trend(self, scale: Scale) -> int:
        """1 for a scale that grows without bound, -1 for one that tends to 0, and 0 for 1 itself."""
        return self.sign(scale[max(scale)].term) if scale else 0

    def value(self, lead: LeadingTerm) -> Term:
        trend = self.trend(lead.scale)
        if trend <= 0:
            return ZERO if trend else lead.coefficient
        if not (sign := self.sign(lead.coefficient)):
            raise _UnknownError
        return INFINITY if sign > 0 else MINUS_INFINITY

    def moves(self, term: Term) -> bool:
        return self.var in free_variables(term)

    def lead(self, term: Term) -> LeadingTerm:
        if not self.moves(term):
            if not self.scope.is_finite(term):
                raise _UnknownError
            return LeadingTerm(term, {})
        found = self.rough(term)
        found = LeadingTerm(self.scope.simplified(found.coefficient), found.scale)
        is_lost = found.coefficient == ZERO and kind_of(term) not in ("neg", "mul", "div", "pow")
        return (is_lost and self.refined(term, found.scale)) or found

    def rough(self, term: Term) -> LeadingTerm:
        match term:
            case Var():
                return LeadingTerm(ONE, {_LOG: Poly.number(1)})
            case Op("neg", (part,)):
                return self.rough(mul(-1, part))
            case Op("add", parts):
                return self.of_sum([self.lead(part) for part in parts])
            case Op("mul", parts) if all(map(is_number, parts)):
                leads = [self.lead(part) for part in parts]
                scale: Scale = reduce(lambda total, each: _combined(total, Poly.number(1), each.scale), leads, {})
                return LeadingTerm(mul(*(each.coefficient for each in leads)), scale)
            case Op("div", (top, bottom)):
                return self.rough(mul(top, power(bottom, -1)))
            case Op("sqrt", (base,)):
                return self.of_power(base, div(1, 2))
            case Op("pow", (base, exponent)):
                return self.of_power(base, exponent)
            case Op("exp", (exponent,)):
                return self.of_exponential(exponent)
            case Op("log", (part,)):
                return self.of_logarithm(self.lead(part))
            case Op("abs", (part,)):
                lead = self.lead(part)
                return LeadingTerm(op("abs", lead.coefficient), lead.scale)
            case Op("tan", (angle,)):
                return self.rough(div(op("sin", angle), op("cos", angle)))
            case Op(kind, parts):
                return self.of_function(kind, [self.value(self.lead(part)) for part in parts])
        raise _UnknownError

    def of_sum(self, leads: list[LeadingTerm]) -> LeadingTerm:
        if any(not each.scale for each in leads):
            # Those that tend to 0 need no order among themselves.
            leads = [each for each in leads if self.trend(each.scale) >= 0]
        return reduce(self.larger, leads)

    def larger(self, first: LeadingTerm, second: LeadingTerm) -> LeadingTerm:
        trend = self.trend(_combined(first.scale, Poly.number(-1), second.scale))
        if trend:
            return first if trend > 0 else second
        return LeadingTerm(add(first.coefficient, second.coefficient), first.scale)

    def of_power(self, base: Term, exponent: Term) -> LeadingTerm:
        if self.moves(exponent):
            if self.moves(base) or sign_of(base, self.scope) == 1:
                return self.of_exponential(mul(exponent, op("log", base)))
            return self.of_geometric(base, exponent)
        lead, times = self.lead(base), self.scope.normal(exponent)
        if not self.scope.is_integer(exponent):
            self.require(
                op("or", op(">", lead.coefficient, 0), op("and", op(">=", lead.coefficient, 0), op(">", exponent, 0)))
            )
        else:
            self.require(op("or", op("!=", lead.coefficient, 0), op(">", exponent, 0)))
        return LeadingTerm(power(lead.coefficient, exponent), _combined({}, times, lead.scale))

    def of_geometric(self, base: Term, exponent: Term) -> LeadingTerm:
        """A base that may be 0 or negative: its powers are small beside those of anything larger in size."""
        rate = slope(exponent, self.var, self.scope)
        if rate is None or self.sign(rate.term) <= 0:
            raise _UnknownError
        if self.scope.equal(base, neg(1)):
            return LeadingTerm(ZERO, {_LOG_LOG: Poly.number(1)})
        self.require(op("<", op("abs", base), 1))
        return LeadingTerm(ZERO, {_LINEAR: rate * self.scope.normal(op("log", div(add(1, op("abs", base)), 2)))})

    def of_exponential(self, exponent: Term) -> LeadingTerm:
        scale: Scale = {}
        for _ in range(4):
            lead = self.lead(exponent)
            if self.trend(lead.scale) <= 0:
                return LeadingTerm(op("exp", self.value(lead)), scale)
            powers, logs = (lead.scale.get(order, NOTHING).constant for order in (_LOG, _LOG_LOG))
            if powers is None or logs is None or lead.coefficient == ZERO or max(lead.scale) > _LOG:
                return self.of_steep(lead)
            scale = _combined(scale, self.scope.normal(lead.coefficient), {(powers, logs): Poly.number(1)})
            exponent = self.scope.simplified(sub(exponent, mul(lead.coefficient, self.term_of(lead.scale))))
        raise _UnknownError

    def of_steep(self, exponent: LeadingTerm) -> LeadingTerm:
        """The exponential of something that falls faster than every multiple of the variable."""
        if (
            self.sign(exponent.coefficient) >= 0
            or self.trend(_combined(exponent.scale, Poly.number(-1), {_LOG: Poly.number(1)})) <= 0
        ):
            raise _UnknownError
        return LeadingTerm(ZERO, {_LINEAR: Poly.number(-1)})

    def of_logarithm(self, lead: LeadingTerm) -> LeadingTerm:
        self.require(op(">", lead.coefficient, 0))
        if not lead.scale:
            return LeadingTerm(op("log", lead.coefficient), {})
        if (order := max(lead.scale)) == _LOG_LOG:
            raise _UnknownError
        scale = {kind: Poly.number(times) for kind, times in zip((_LOG, _LOG_LOG), order, strict=True) if times}
        return LeadingTerm(lead.scale[order].term, scale)

    def of_function(self, kind: str, values: list[Term]) -> LeadingTerm:
        record = OPERATORS[kind]
        if INFINITY in values or MINUS_INFINITY in values:
            if (limit := record.limits[INFINITY in values]) and limit not in (INFINITY, MINUS_INFINITY):
                return LeadingTerm(limit, {})
            if record.is_bounded and record.domain is Defined.EVERYWHERE and record.has(Is.OF_NUMBERS):
                return LeadingTerm(ZERO, {_LOG_LOG: Poly.number(1)})
        elif record.has(Is.CONTINUOUS):
            if callable(record.domain):
                self.require(record.domain(*values))
            return LeadingTerm(op(kind, *values), {})
        raise _UnknownError

    def term_of(self, scale: Scale) -> Term:
        log = op("log", self.var)
        parts = (
            mul(
                rate.term, op("log", log) if order == _LOG_LOG else mul(power(self.var, order[0]), power(log, order[1]))
            )
            for order, rate in scale.items()
        )
        return op("exp", add(*parts))

    def refined(self, term: Term, scale: Scale) -> LeadingTerm | None:
        """The term over the scale tends to 0, so by l'Hôpital's rule its derivative tells how fast."""
        if self.refinements <= 0 or size(term) > _LARGEST or (_LOG_LOG in scale and kind_of(term) != "add"):
            return None
        self.refinements -= 1
        found = derivative(div(term, self.term_of(scale)) if scale else term, self.var)
        try:
            if found is None or found.smooth or not all(map(self.holds_eventually, found.conditions)):
                return None
            number, factors = factored(self.scope.normal(found.value))
            lead = self.lead(monomial_term(factors, number))
            if lead.scale and max(lead.scale) == _LINEAR and self.trend(lead.scale) < 0:
                return LeadingTerm(
                    div(lead.coefficient, lead.scale[_LINEAR].term), _combined(scale, Poly.number(1), lead.scale)
                )
            higher = _combined(lead.scale, Poly.number(1), {_LOG: Poly.number(1)})
            if higher and max(higher) == _LOG and self.trend(higher) < 0:
                return LeadingTerm(
                    self.scope.simplified(div(lead.coefficient, higher[_LOG].term)),
                    _combined(scale, Poly.number(1), higher),
                )
        except _UnknownError:
            pass
        return None

    def holds_eventually(self, condition: Term) -> bool:
        if self.scope.shows(condition):
            return True
        if kind_of(condition) not in (">", "!="):
            return False
        coefficient = self.lead(sub(*children(condition))).coefficient
        return self.scope.shows(op(kind_of(condition), coefficient, 0), hard=True)
