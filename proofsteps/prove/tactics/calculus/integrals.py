"""Integrals: their values, linearity, and comparison."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from proofsteps.language.build import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    REALS,
    ZERO,
    add,
    div,
    for_every,
    interval,
    mul,
    neg,
    num,
    op,
    power,
    sub,
)
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.parts import coefficients, swapped
from proofsteps.prove.engine.registry import LAST, LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, is_number, kind_of, kinds_in, negated, open_subterms, replaced
from proofsteps.prove.guessing.antiderivatives import antiderivative
from proofsteps.prove.guessing.borrowed import borrowed
from proofsteps.prove.tactics.calculus.asymptotics import approached
from proofsteps.prove.tactics.calculus.derivatives import slope_of
from proofsteps.prove.tactics.linear import Linear, mentioning, spread

ANTIDERIVATIVE = Rule(
    "integral-by-antiderivative",
    "an integral is the change in a function whose derivative is the integrand",
    cited=("fundamental theorem", "antiderivative", "integration by parts", "Gaussian integral", "integrating"),
)
LINEARITY = Rule("integral-linear", "integration is linear", cited=("linearity",), weight=Weight.REWRITING)
PIECES = Rule("integral-in-pieces", "an integral is the sum of those over the pieces of its range", ("splitting",))
MONOTONE = Rule("integral-monotone", "a larger integrand has a larger integral", cited=("monotonicity",))
CAUCHY_SCHWARZ = Rule(
    "cauchy-schwarz-integral", "(∫fg)² is at most ∫f² ∫g²", cited=("Cauchy-Schwarz",), weight=Weight.IDEA
)
DIRICHLET = Rule(
    "integral-of-dirichlet", "the integral of sin(ax)/x from 0 to ∞ is π/2 for a > 0", cited=("Dirichlet",)
)
TONELLI = Rule(
    "tonelli", "an integral and an expectation of what is not negative change places", cited=("Tonelli", "Fubini")
)

ENDLESS = (INFINITY, MINUS_INFINITY)
_MOST_PIECES = 16


def integral(var: Var, low: Term, high: Term, body: Term) -> Binder:
    return Binder("integral", var, interval(low, high), body)


def ends_of(term: Term) -> tuple[Term, Term]:
    low, high = children(children(term)[0])[:2]
    return low, high


def in_order(low: Term, high: Term, scope: Scope, relation: str = "<=") -> bool:
    if low in ENDLESS or high in ENDLESS:
        return low != INFINITY and high != MINUS_INFINITY
    return scope.shows(op(relation, low, high), hard=True)


@dataclass(frozen=True)
class Integrand:
    """The body at `var`, which runs strictly between the ends, or through all reals if their order is not known."""

    var: Var
    body: Term
    low: Term
    high: Term
    domain: Term
    scope: Scope
    outer: Scope

    def over(self, body: Term) -> Binder:
        return integral(self.var, self.low, self.high, body)

    def change_in(self, primitive: Term) -> Term | None:
        """From the lower end to the upper, for a formula that is differentiable between them."""
        values = [self.at_end(primitive, *pair) for pair in ((self.high, -1), (self.low, 1))]
        return None if values[0] is None or values[1] is None else sub(values[0], values[1])

    def at_end(self, primitive: Term, end: Term, side: int) -> Term | None:
        if end not in ENDLESS:
            there = self.outer.over(self.var, interval(end, end))
            if self.domain == REALS or slope_of(
                substitute(primitive, {self.var: there.variable}), there.variable, there
            ):
                return substitute(primitive, {self.var: end})
        if not in_order(self.low, self.high, self.outer, "<"):
            return None
        value = approached(primitive, self.var, end, side, self.outer)
        return None if value in ENDLESS else value


def integrand(term: Binder, scope: Scope) -> Integrand:
    low, high = ends_of(term)
    domain = interval(low, high, low_closed=False, high_closed=False) if in_order(low, high, scope) else REALS
    inner = scope.over(term.var, domain)
    return Integrand(inner.variable, instance(term, inner.variable), low, high, domain, inner, scope)


def certified(part: Integrand, primitive: Term | None) -> Term | None:
    """The value of the integral, if the guess differentiates back to the integrand all the way."""
    if primitive is None:
        return None
    primitive = part.scope.simplified(primitive)
    back = slope_of(primitive, part.var, part.scope)
    if back is None or not (part.scope.equal(back, part.body) or part.scope.shows(op("=", back, part.body), hard=True)):
        return None
    return part.change_in(primitive)


@ANTIDERIVATIVE.rewrites("integral")
def _value(term: Binder, scope: Scope) -> Term | None:
    if not is_number(term):
        return None
    part = integrand(term, scope)
    return certified(part, antiderivative(part.scope.normal(part.body), part.var, part.scope))


@ANTIDERIVATIVE.tactic("integral", order=LAST)
def _by_a_guess(goal: Goal) -> Iterator[list[Term]]:
    difference = goal.difference
    for term in (atom.term for atom in goal.gap.atoms) if goal.is_scalar else ():
        if isinstance(term, Binder) and term.kind == "integral":
            part = integrand(term, goal.scope)
            if (value := certified(part, borrowed(part.body, part.var, part.scope))) is not None:
                difference = swapped(difference, term, value)
    if difference != goal.difference:
        yield [goal.about(difference)]


@DIRICHLET.rewrites("integral")
def _dirichlet(term: Binder, scope: Scope) -> Term | None:
    if not is_number(term) or ends_of(term) != (ZERO, INFINITY) or "sin" not in kinds_in(term.body):
        return None
    part = integrand(term, scope)
    for wave in (each for each in open_subterms(part.body) if isinstance(each, Op) and each.kind == "sin"):
        rate = part.scope.simplified(div(wave.args[0], part.var))
        if part.var not in free_variables(rate) and part.scope.equal(mul(part.body, part.var), wave):
            return div(mul(op("sign", rate), op("pi")), 2)
    return None


@LINEARITY.rewrites("integral")
def _linear(term: Binder, scope: Scope) -> Term | None:
    low, high = ends_of(term)
    if key(low) == key(high):
        return ZERO
    if not in_order(low, high, scope) and in_order(high, low, scope):
        return neg(integral(term.var, high, low, term.body))
    part = integrand(term, scope)
    split = spread(Linear(part.scope, part.body, part.over, mentioning(part.var), averages=False))
    plain = part.over(part.scope.simplified(part.body))
    return plain if split is None and key(plain.domain) != key(term.domain) else split


@PIECES.rewrites("integral")
def _at_a_break(term: Binder, scope: Scope) -> Term | None:
    if not kinds_in(term.body) & kinds_with(Is.PIECEWISE):
        return None
    part = integrand(term, scope)
    for point in _breaks(part) if part.domain != REALS else ():
        is_end = any(end not in ENDLESS and scope.equal(point, end) for end in (part.low, part.high))
        is_usable = not is_end and (scope.is_random(term) or not scope.is_random(point))
        if is_usable and in_order(part.low, point, scope) and in_order(point, part.high, scope):
            return add(integral(part.var, part.low, point, part.body), integral(part.var, point, part.high, part.body))
    # Between its breaks an event is settled, though it may take the solver to see that.
    for each in open_subterms(part.body):
        if kind_of(each) == "indicator" and part.var in free_variables(each) and not scope.is_random(each):
            for event, value in ((children(each)[0], ONE), (negated(children(each)[0]), ZERO)):
                if part.scope.shows(event, hard=True):
                    return part.over(replaced(part.body, each, value))
    return None


def _breaks(part: Integrand) -> Iterator[Term]:
    """Points at which the integrand may change its formula."""
    for each in subterms(part.body):
        if not isinstance(each, Op) or part.var not in free_variables(each):
            continue
        if each.kind in ("abs", "sign"):
            yield from _zeros(part.scope.normal(each.args[0]), part)
        elif each.kind in ("min", "max", "=", *kinds_with(Is.ORDER)) and len(each.args) == 2:
            yield from _zeros(part.scope.normal(sub(*each.args)), part)


def _zeros(poly: Poly, part: Integrand) -> Iterator[Term]:
    if not set(free_variables(poly.term)) <= {*free_variables(part.body)}:
        return
    if (line := coefficients(poly, part.var, 1)) and line[1] and part.outer.shows(op("!=", line[1].term, 0)):
        yield div(neg(line[0].term), line[1].term)
    elif any(atom.kind in ("sin", "cos") for atom in poly.atoms) and part.low not in ENDLESS:
        start = part.outer.normal(div(mul(2, part.low), op("pi"))).constant
        if start is not None and abs(start) < _MOST_PIECES and part.high not in ENDLESS:
            yield div(mul(start // 1 + 1, op("pi")), 2)


@PIECES.facts("integral")
def _adjacent(scene: Scene) -> Iterator[Term]:
    """For the ends of the integrals of one integrand, where the third integral is among them too."""
    terms = [atom.term for atom in scene.normal("integral") if isinstance(atom.term, Binder)]
    for first, second in permutations(terms, 2):
        x = scene.scope.over(first.var, REALS).variable
        if key(instance(first, x)) != key(instance(second, x)):
            continue
        (a, b), (c, d) = ends_of(first), ends_of(second)
        if key(b) == key(c) and b not in ENDLESS:
            yield op("=", add(first, second), integral(first.var, a, d, first.body))
        elif key(a) == key(c) and _is_finite(second, scene.scope):
            yield op("=", sub(first, second), integral(first.var, d, b, first.body))
        elif key(b) == key(d) and (_is_finite(second, scene.scope) or _is_positive_tail(second, first, scene.scope)):
            yield op("=", sub(first, second), integral(first.var, a, c, first.body))


def _is_positive_tail(tail: Binder, whole: Binder, scope: Scope) -> bool:
    """Then the whole is the tail plus the rest, even if it is infinite."""
    part, start = integrand(whole, scope), ends_of(tail)[0]
    is_inside = start not in ENDLESS and in_order(part.low, start, scope) and in_order(start, part.high, scope)
    return is_inside and is_number(whole) and part.domain != REALS and part.scope.shows(op(">=", part.body, 0))


@MONOTONE.bounds("integral")
def _sign(term: Binder, scope: Scope) -> Iterator[Term]:
    part = integrand(term, scope)
    if part.domain != REALS and is_number(term):
        yield from (op(order, term, 0) for order in (">=", "<=") if part.scope.shows(op(order, part.body, 0)))
        if not {part.low, part.high} & set(ENDLESS) and part.scope.shows(op("<=", part.body, 1)):
            yield op("<=", term, sub(part.high, part.low))


@MONOTONE.facts("integral")
def _triangle(scene: Scene) -> Iterator[Term]:
    for size in scene.ops("abs", "norm"):
        if (
            isinstance(term := size.args[0], Binder)
            and term.kind == "integral"
            and in_order(*ends_of(term), scene.scope)
        ):
            yield op("<=", size, Binder("integral", term.var, term.domain, op(size.kind, term.body)))


def integrals_in(form: Term) -> tuple[list[tuple[Term, Binder]], list[Term]]:
    pairs, others = combination(form, lambda term: kind_of(term) == "integral")
    return [(number, core) for number, core in pairs if isinstance(core, Binder)], others


@MONOTONE.tactic("integral", order=LATE - 5)
def _pointwise(goal: Goal) -> Iterator[list[Term]]:
    for form in goal.forms:
        pairs, others = integrals_in(form)
        if not pairs or len({tuple(map(key, ends_of(core))) for _, core in pairs}) > 1:
            continue
        part = integrand(pairs[0][1], goal.scope)
        if goal.relation != "=" and (
            part.domain == REALS or not in_order(part.low, part.high, goal.scope, goal.relation)
        ):
            continue
        body = add(*(mul(number, instance(core, part.var)) for number, core in pairs))
        weak = op("=" if goal.relation == "=" else "<=", add(*others), ZERO)
        yield [for_every(part.var, goal.about(body), part.domain), *([weak] if others else [])]
        if others and part.low not in ENDLESS and part.high not in ENDLESS:
            evenly = add(body, div(add(*others), sub(part.high, part.low)))
            yield [op("<", part.low, part.high), for_every(part.var, goal.about(evenly), part.domain)]


@ANTIDERIVATIVE.finite("integral")
def _is_finite(term: Binder, scope: Scope) -> bool:
    if _is_proper(term, scope):
        return True
    return _value(term, scope) is not None


@ANTIDERIVATIVE.defined("integral")
def _is_defined(term: Binder, scope: Scope) -> bool:
    part = integrand(term, scope)
    ends = all(end in ENDLESS or scope.is_defined(end) for end in (part.low, part.high))
    return ends and part.scope.is_defined(part.body) and _is_finite(term, scope)


def _is_proper(term: Binder, scope: Scope) -> bool:
    """A differentiable integrand on a closed and bounded range."""
    low, high = ends_of(term)
    if "infinity" in kinds_in(term.domain) or not all(map(scope.is_finite, (low, high))):
        return False
    inner = scope.over(term.var, interval(low, high) if in_order(low, high, scope) else REALS)
    return slope_of(instance(term, inner.variable), inner.variable, inner) is not None


def written_integrals(goal: Goal) -> list[Binder]:
    found = (part for part in open_subterms(goal.forms[0]) if isinstance(part, Binder) and part.kind == "integral")
    return list(dict.fromkeys(found))


@CAUCHY_SCHWARZ.facts("integral")
def _cauchy_schwarz(scene: Scene) -> Iterator[Term]:
    squares = list(
        {
            key(each): each for each in scene.binders("integral") if kind_of(each.body) == "pow" and is_number(each)
        }.values()
    )
    for term in squares[:3]:
        part = integrand(term, scene.scope)
        if children(term.body)[1] != num(2) or part.domain == REALS:
            continue
        others = [each for each in squares[:3] if each is not term and ends_of(each) == ends_of(term)]
        roots = [children(instance(each, part.var))[0] for each in others if children(each.body)[1] == num(2)]
        for root in (*roots, ONE):
            product = part.over(mul(children(part.body)[0], root))
            yield op("<=", power(product, 2), mul(term, part.over(power(root, 2))))


@TONELLI.facts("integral")
def _inside_the_expectation(scene: Scene) -> Iterator[Term]:
    scope = scene.scope.sure
    for term in scene.binders("integral"):
        part = integrand(term, scope)
        pairs, others = combination(part.body, lambda each: kind_of(each) == "expectation")
        if len(pairs) == 1 and not others and part.domain != REALS and not scope.is_random(term) and is_number(term):
            body = mul(pairs[0][0], children(pairs[0][1])[0])
            if part.scope.shows(op(">=", body, 0)):
                yield op("=", term, op("expectation", part.over(body)))
