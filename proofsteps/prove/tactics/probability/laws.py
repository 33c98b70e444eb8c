"""The named laws: their moments, generating functions and densities."""

from collections.abc import Iterator
from math import comb, factorial, prod

from proofsteps.language.build import (
    INFINITY,
    INTEGERS,
    MINUS_INFINITY,
    ONE,
    REALS,
    ZERO,
    add,
    div,
    integer_range,
    interval,
    mul,
    neg,
    num,
    op,
    power,
    sub,
    summation,
)
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute, subterms
from proofsteps.prove.algebra.differentiation import gradient, hessian
from proofsteps.prove.algebra.polynomials import partitions
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import coefficients, swapped, without_exponentials, without_power
from proofsteps.prove.engine.registry import LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, kinds_in, open_subterms
from proofsteps.prove.tactics.linear import Linear, of_binder
from proofsteps.prove.tactics.probability.independence import over_its_law
from proofsteps.prove.tactics.probability.sources import draws_in

TWO_POINTS = Rule(
    "two-point-law",
    "a mean over a sign, a coin or a uniform index is the weighted sum of its cases",
    cited=("symmetry", "Rademacher", "Bernoulli"),
)
MOMENTS = Rule(
    "moments", "the moments and the generating function of a named law", cited=("moment generating function", "mgf")
)
DENSITY = Rule("density", "a mean is the integral against the density, or the sum against the weights", ("density",))

_HIGHEST_MOMENT = 12


@TWO_POINTS.rewrites("mean")
def _two_points(mean: Binder, scope: Scope) -> Term | None:
    match mean.domain:
        case Op("rademacher"):
            return div(add(instance(mean, ONE), instance(mean, num(-1))), 2)
        case Op("bernoulli", (chance,)):
            return add(mul(chance, instance(mean, ONE)), mul(sub(1, chance), instance(mean, ZERO)))
        case Op("uniform_index", (count,)):
            return div(Binder("sum", mean.var, integer_range(1, count), mean.body), count)
    return None


@MOMENTS.rewrites("mean")
def _moment(mean: Binder, scope: Scope) -> Term | None:
    if not isinstance(mean.domain, Op):
        return None
    linear = of_binder(mean, scope)
    if not is_number(mean.var):
        return _of_normal_vector(linear, *mean.domain.args) if mean.domain.kind == "normal" else None
    degree, others = without_power(linear.monomial or (), linear.scope.variable)
    logarithm, others = without_exponentials(others, linear.scope)
    line = coefficients(logarithm, linear.scope.variable, 1)
    if not linear.monomial or others or line is None or line[0] or degree > _HIGHEST_MOMENT:
        return None
    return _tilted_moment(mean.domain, degree, line[1].term, scope)


def _tilted_moment(law: Op, degree: int, tilt: Term, scope: Scope) -> Term | None:
    """E[X^degree exp(tilt X)]."""
    growth = op("exp", tilt)
    counts = [(blocks, partitions(degree, blocks)) for blocks in range(degree + 1)]
    match law:
        case Op("normal", (mean, variance)):
            centre = add(mean, mul(variance, tilt))
            parts = (
                mul(
                    comb(degree, 2 * half) * prod(range(1, 2 * half, 2)),
                    power(variance, half),
                    power(centre, degree - 2 * half),
                )
                for half in range(degree // 2 + 1)
            )
            return mul(op("exp", add(mul(mean, tilt), div(mul(variance, tilt, tilt), 2))), add(*parts))
        case Op("poisson", (rate,)):
            parts = (mul(count, power(mul(rate, growth), blocks)) for blocks, count in counts)
            return mul(op("exp", mul(rate, sub(growth, 1))), add(*parts))
        case Op("exponential", (rate,)) if scope.shows(op("<", tilt, rate), hard=True):
            return div(mul(factorial(degree), rate), power(sub(rate, tilt), degree + 1))
        case Op("gamma_law", (shape, rate)) if scope.shows(op("<", tilt, rate), hard=True):
            tilted = _raised(div(rate, sub(rate, tilt)), shape, tilt)
            return mul(tilted, *(div(add(shape, k), sub(rate, tilt)) for k in range(degree)))
        case Op("beta_law", (a, b)) if tilt == ZERO:
            return mul(*(div(add(a, k), add(a, b, k)) for k in range(degree)))
        case Op("geometric", (chance,)):
            ratio = mul(sub(1, chance), growth)
            if tilt == ZERO or scope.shows(op("<", ratio, 1), hard=True):
                # The sum of k(k - 1)…(k - j + 1) r^(k - 1) over k ≥ 1 is j! r^(j - 1)/(1 - r)^(j + 1), for j ≥ 1.
                parts = (
                    div(mul(count, factorial(j), power(ratio, max(j - 1, 0))), power(sub(1, ratio), j + 1))
                    for j, count in counts
                )
                return mul(chance, growth, add(*parts))
        case Op("binomial_law", (trials, chance)):
            success = mul(chance, growth)
            whole = add(sub(1, chance), success)
            parts = (
                mul(
                    count,
                    *(mul(sub(trials, used), success) for used in range(blocks)),
                    _raised(whole, sub(trials, blocks), tilt),
                )
                for blocks, count in counts
            )
            return add(*parts)
    return None


def _raised(whole: Term, exponent: Term, tilt: Term) -> Term:
    return ONE if tilt == ZERO else power(whole, exponent)


def _of_normal_vector(linear: Linear, mean: Term, covariance: Term) -> Term | None:
    """Of a quadratic, and of the exponential of a linear form."""
    scope, draw = linear.scope, linear.scope.variable
    if linear.body == draw:
        return mean
    if not is_number(linear.body):
        is_outer = scope.equal(linear.body, mul(draw, op("transpose", draw))) if _is_square(linear, draw) else False
        return add(covariance, mul(mean, op("transpose", mean))) if is_outer else None
    logarithm, others = without_exponentials(linear.monomial or (), scope)
    if logarithm and not others:
        if (slope := gradient(logarithm.term, draw)) is None or slope.conditions or slope.smooth:
            return None
        tilt = scope.simplified(slope.value)
        spread = div(op("inner", tilt, mul(covariance, tilt)), 2)
        return None if linear.moves(tilt) else op("exp", add(substitute(logarithm.term, {draw: mean}), spread))
    if (second := hessian(linear.body, draw)) is None or second.conditions or second.smooth:
        return None
    curvature = scope.simplified(second.value)
    excess = ZERO if curvature == ZERO else div(op("trace", mul(curvature, covariance)), 2)
    return None if linear.moves(curvature) else add(substitute(linear.body, {draw: mean}), excess)


def _is_square(linear: Linear, draw: Var) -> bool:
    body, column = linear.scope.array(linear.body), linear.scope.array(draw)
    return body.rows == body.columns == column.rows


def spelt(mean: Binder, scope: Scope) -> Term | None:
    """The mean over a named law as an integral or a sum."""
    x, k = scope.over(Var("x"), REALS).variable, scope.over(Var("k"), INTEGERS).variable

    def integral(low: Term, high: Term, density: Term) -> Term:
        return Binder("integral", x, interval(low, high), mul(instance(mean, x), density))

    def series(high: Term, *weight: Term) -> Term:
        return Binder("sum", k, integer_range(0, high), mul(instance(mean, k), *weight))

    match mean.domain:
        case Op("uniform", (low, high)) if scope.shows(op("<", low, high)):
            return integral(low, high, div(1, sub(high, low)))
        case Op("exponential", (rate,)):
            return integral(ZERO, INFINITY, mul(rate, op("exp", neg(mul(rate, x)))))
        case Op("normal", (centre, variance)) if is_number(centre) and scope.shows(op(">", variance, 0)):
            bell = op("exp", neg(div(power(sub(x, centre), 2), mul(2, variance))))
            return integral(MINUS_INFINITY, INFINITY, div(bell, op("sqrt", mul(2, op("pi"), variance))))
        case Op("gamma_law", (shape, rate)):
            weight = mul(power(rate, shape), power(x, sub(shape, 1)), op("exp", neg(mul(rate, x))))
            return integral(ZERO, INFINITY, div(weight, op("gamma", shape)))
        case Op("beta_law", (a, b)):
            weight = mul(op("gamma", add(a, b)), power(x, sub(a, 1)), power(sub(1, x), sub(b, 1)))
            return integral(ZERO, ONE, div(weight, mul(op("gamma", a), op("gamma", b))))
        case Op("geometric", (chance,)):
            return Binder("sum", k, integer_range(1), mul(instance(mean, k), chance, power(sub(1, chance), sub(k, 1))))
        case Op("poisson", (rate,)):
            return series(INFINITY, op("exp", neg(rate)), div(power(rate, k), op("factorial", k)))
        case Op("binomial_law", (trials, chance)):
            return series(trials, op("binomial", trials, k), power(chance, k), power(sub(1, chance), sub(trials, k)))
    return None


@DENSITY.rewrites("mean")
def _closed_by_density(mean: Binder, scope: Scope) -> Term | None:
    if kind_of(mean.domain) not in (*kinds_with(Is.WITH_INFINITE_SUPPORT), "binomial_law"):
        return None
    linear = of_binder(mean, scope)
    if not linear.monomial or kinds_in(mean.body) & {"apply", "sum"} or _moment(mean, scope) is not None:
        return None
    if (written := spelt(mean, scope)) is None:
        return None
    if isinstance(written, Binder) and kind_of(mean.domain) == "normal":
        # Around its centre, the density has a far simpler antiderivative.
        centred = instance(written, add(written.var, children(mean.domain)[0]))
        written = Binder("integral", written.var, written.domain, centred)
    value = scope.simplified(_within_event(written, scope))
    left = [part for part in subterms(value) if isinstance(part, Binder)]
    is_short = kind_of(mean.domain) == "geometric" and all(scope.is_finite_set(each.domain) for each in left)
    return value if is_short or not left else None


def _without_ties(event: Term, index: Var, scope: Scope) -> Term:
    """Among whole numbers, k < n is k + 1 ≤ n."""
    match event:
        case Op("<", (low, high)) if high == index and scope.is_integer(low):
            return op("<=", add(low, 1), high)
        case Op("<", (low, high)) if low == index and scope.is_integer(high):
            return op("<=", low, sub(high, 1))
    return event


def _within_event(total: Term, scope: Scope) -> Term:
    """A sum of weights times the indicator of one count, or of the counts on one side of it."""
    if not isinstance(total, Binder) or total.kind != "sum":
        return total
    index, first = total.var, children(total.domain)[0]
    for indicator in (part for part in open_subterms(total.body) if kind_of(part) == "indicator"):
        event = children(indicator)[0]
        event = _without_ties(event, index, scope)
        count = next((side for side in children(event) if index not in free_variables(side)), None)
        if kind_of(event) not in ("=", "<=") or index not in children(event) or count is None:
            continue
        if scope.is_random(count) or not scope.shows(op("in", count, total.domain)):
            continue
        inside, outside = (swapped(total.body, indicator, value) for value in (ONE, ZERO))
        gain = sub(inside, outside)
        if kind_of(event) == "=":
            return add(Binder("sum", index, total.domain, outside), substitute(gain, {index: count}))
        if children(event)[0] == index:
            return add(Binder("sum", index, total.domain, outside), summation(index, first, count, gain))
        return sub(Binder("sum", index, total.domain, inside), summation(index, first, sub(count, 1), gain))
    return total


@DENSITY.tactic("expectation", "mean", order=LATE + 5, averages=True)
def _by_density(goal: Goal) -> Iterator[list[Term]]:
    def opened(term: Term) -> Term:
        if isinstance(term, Op) and term.kind == "expectation":
            for draw in draws_in(term.args[0], goal.scope):
                if (found := over_its_law(term, draw, goal.scope)) and not goal.scope.is_random(found[1]):
                    return opened(found[1])
        if isinstance(term, Binder) and term.kind == "mean":
            return spelt(term, goal.scope) or term
        return term

    difference = written = goal.forms[0]
    for part in open_subterms(written):
        if (change := opened(part)) is not part:
            difference = swapped(difference, part, change)
    if difference != written:
        yield [goal.about(difference)]
