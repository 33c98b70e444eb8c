"""Infinite series: closed forms, linearity, and comparison term by term."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb, factorial

from proofsteps.language.build import (
    INFINITY,
    ONE,
    TRUE,
    add,
    div,
    for_every,
    integer_range,
    mul,
    neg,
    num,
    op,
    power,
    sub,
    summation,
)
from proofsteps.language.terms import Binder, Term, Var
from proofsteps.language.variables import children, instance, substitute
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly, monomial_term, partitions
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.parts import slope, without_power
from proofsteps.prove.engine.registry import LATE, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, is_number, kind_of, kinds_in
from proofsteps.prove.tactics.calculus.asymptotics import Asymptotics, approached, when_large
from proofsteps.prove.tactics.linear import may_be_shifted, of_binder, spread

GEOMETRIC = Rule(
    "series-geometric",
    "the geometric series and its derivatives, for a ratio below 1 in size",
    ("geometric series",),
    weight=Weight.IDEA,
)
CLASSICAL = Rule(
    "series-classical",
    "the series of exp, log, sin and cos, and the sums of 1/k² and 1/k⁴",
    cited=("Taylor series", "exponential series", "power series", "Basel"),
)
TELESCOPING = Rule("series-collapses", "a series of differences is its first value less the limit", ("telescoping",))
LINEARITY = Rule("series-linear", "summation of a series is linear", cited=("linearity",), weight=Weight.REWRITING)
TERMWISE = Rule(
    "series-termwise",
    "series are compared term by term, after shifting or grouping",
    cited=("comparison", "shifting"),
    weight=Weight.STRUCTURE,
)

_MOST_HEAD = 8
_ZETA = {2: 6, 4: 90, 6: 945}


def start_of(term: Term, scope: Scope) -> Term | None:
    """The first index, if the term is a series."""
    if isinstance(term, Binder) and term.kind == "sum" and kind_of(term.domain) == "range":
        low, high = children(term.domain)
        return low if high == INFINITY and is_index(low, scope) else None
    return None


def is_index(end: Term, scope: Scope) -> bool:
    """Whether the end of a range can be put for its variable: it need not be whole, and may be random."""
    return "infinity" not in kinds_in(end) and scope.is_integer(end) and not scope.is_random(end)


def geometric_part(factors: Monomial, index: Var, scope: Scope) -> tuple[Term, Term, Monomial]:
    """The factors that grow by a constant ratio, that ratio, and the other factors."""
    chosen, ratios = [], []
    for atom, times in factors:
        rate = slope(atom.args[-1], index, scope) if atom.kind in ("exp", "pow") else None
        if rate and atom.kind == "exp":
            ratios.append(op("exp", (rate * times).term))
        elif rate and times > 0 == times % 1 and _is_stepped_power(atom, rate, index, scope):
            ratios.append(power(atom.args[0], (rate * times).term))
        else:
            continue
        chosen.append((atom, times))
    return monomial_term(tuple(chosen)), mul(*ratios), tuple(each for each in factors if each not in chosen)


def _is_stepped_power(atom: Atom, rate: Poly, index: Var, scope: Scope) -> bool:
    base, exponent = atom.args
    if scope.normal(base).mentions(index) or not (scope.is_integer(rate.term) and scope.is_integer(exponent)):
        return False
    return scope.shows(op("and", op(">", rate.term, 0), op("or", op(">=", exponent, 0), op("!=", base, 0))))


def _shape(series: Binder, scope: Scope) -> tuple[Var, Term, int, Term, Term, Monomial] | None:
    """Index, start, power of the index, geometric factor, its ratio, and the other factors."""
    if (start := start_of(series, scope)) is None:
        return None
    linear = of_binder(series, scope)
    if not (monomial := linear.monomial):
        return None
    index = linear.scope.variable
    degree, others = without_power(monomial, index)
    return index, start, degree, *geometric_part(others, index, linear.scope)


@GEOMETRIC.rewrites("sum")
def _geometric(series: Binder, scope: Scope) -> Term | None:
    if (shape := _shape(series, scope)) is None:
        return None
    index, start, degree, factor, ratio, others = shape
    if others or not _is_below_one(ratio, scope):
        return None
    moments: list[Term] = [div(1, sub(1, ratio))]
    for order in range(1, degree + 1):
        lower = add(*(mul(comb(order, each), moment) for each, moment in enumerate(moments)))
        moments.append(scope.simplified(div(mul(ratio, lower), sub(1, ratio))))
    shifted = (mul(comb(degree, each), power(start, degree - each), moment) for each, moment in enumerate(moments))
    return mul(substitute(factor, {index: start}), add(*shifted))


def _is_below_one(ratio: Term, scope: Scope) -> bool:
    return scope.shows(op("<", ratio, 1), hard=True) and scope.shows(op(">", ratio, -1), hard=True)


@CLASSICAL.rewrites("sum")
def _classical(series: Binder, scope: Scope) -> Term | None:
    if (shape := _shape(series, scope)) is None or not shape[-1]:
        return None
    index, start, degree, factor, ratio, others = shape
    low = scope.normal(start).constant
    if low is None:
        step = scope.over(series.var, integer_range(0)).variable
        shifted = Binder("sum", step, integer_range(0), instance(series, add(step, start)))
        value = scope.simplified(shifted) if "factorial" in kinds_in(series) else shifted
        return None if "sum" in kinds_in(value) else value
    if (tail := _tail(others, index, low, degree, ratio, of_binder(series, scope).scope)) is None:
        return None
    value, lag = tail
    closed = mul(div(substitute(factor, {index: start}), power(ratio, lag)), value)
    if not lag or scope.shows(op("!=", ratio, 0)):
        return closed
    return op("cases", op("=", ratio, 0), instance(series, start), TRUE, closed)


def _tail(
    factors: Monomial, index: Var, low: Fraction, degree: int, ratio: Term, scope: Scope
) -> tuple[Term, int] | None:
    """A known series with these factors in its terms, and the power of the ratio in its first term."""
    if any(atom.kind == "factorial" for atom, _ in factors):
        for step, shift in product((1, 2), range(-2, 3)):
            first = step * low + shift
            if first not in range(_MOST_HEAD) or (step == 2 and degree):
                continue
            if scope.normal(div(1, op("factorial", add(mul(step, index), shift)))) == Poly.product(factors):
                return (
                    _wave(ratio, int(first), scope)
                    if step == 2
                    else _exponential(ratio, degree, num(shift), int(first))
                )
    elif len(factors) == 1 and not degree:
        atom, times = factors[0]
        offset = scope.normal(sub(atom.term, index)).constant
        if offset is not None and low + offset in range(1, _MOST_HEAD):
            return _reciprocal(ratio, -times, int(low + offset), scope)
    return None


def _exponential(ratio: Term, degree: int, shift: Term, first: int) -> tuple[Term, int]:
    """The sum of (j - shift)^degree ratio^j / j! over j from `first`."""
    whole = add(
        *(
            mul(
                comb(degree, order) * partitions(order, blocks), power(neg(shift), degree - order), power(ratio, blocks)
            )
            for order in range(degree + 1)
            for blocks in range(order + 1)
        )
    )
    head = (div(mul(power(sub(j, shift), degree), power(ratio, j)), factorial(j)) for j in range(first))
    return sub(mul(op("exp", ratio), whole), add(*head)), first


def _wave(ratio: Term, first: int, scope: Scope) -> tuple[Term, int] | None:
    """The sum of ratio^j / (2j)!, or of ratio^j / (2j + 1)!, where the first factorial is that of `first`."""
    lag, is_odd = divmod(first, 2)
    for sign, even, odd in ((1, "cosh", "sinh"), (-1, "cos", "sin")):
        if scope.shows(op(">" if is_odd else ">=", mul(sign, ratio), 0)):
            root = op("sqrt", mul(sign, ratio))
            whole = div(op(odd, root), root) if is_odd else op(even, root)
            return sub(whole, add(*(div(power(ratio, j), factorial(2 * j + is_odd)) for j in range(lag)))), lag
    return None


def _reciprocal(ratio: Term, order: Fraction | int, first: int, scope: Scope) -> tuple[Term, int] | None:
    """The sum of ratio^j / j^order over j from `first`."""
    if order == 1 and scope.shows(op("and", op("<", ratio, 1), op(">=", ratio, -1)), hard=True):
        whole: Term = neg(op("log", sub(1, ratio)))
    elif order in _ZETA and scope.equal(ratio, ONE):
        whole = div(power(op("pi"), order), _ZETA[int(order)])
    else:
        return None
    return sub(whole, add(*(div(power(ratio, j), j ** int(order)) for j in range(1, first)))), first


@TELESCOPING.rewrites("sum")
def _collapsing(series: Binder, scope: Scope) -> Term | None:
    if (start := start_of(series, scope)) is None or not is_number(series):
        return None
    inner, body = scope.inside(series)
    index = inner.variable
    for guess in _tails(inner.normal(body), index):
        if inner.equal(sub(guess, substitute(guess, {index: add(index, 1)})), body):
            last = approached(guess, index, INFINITY, 1, scope)
            if last is not None and "infinity" not in kinds_in(last):
                return sub(substitute(guess, {index: start}), last)
    return None


def _tails(body: Poly, index: Var) -> Iterator[Term]:
    """Guesses at the sum from the index on."""
    factors = [(atom, times) for monomial, _ in body for atom, times in monomial if atom.mentions(index)]
    if any(atom.kind in ("factorial", "exp", "pow", "at") for atom, _ in factors):
        return
    if not any(times < 0 or atom.kind == "log" for atom, times in factors):
        return
    for side in body.sides() if len(body.terms) > 1 else ():
        later, earlier = (substitute(side.term, {index: add(index, step)}) for step in (1, -1))
        yield from (side.term, neg(earlier), add(side.term, later))
    if len(body.terms) == 1:
        for shift, times in ((1, 1), (0, 1), (2, 2), (Fraction(1, 2), 1)):
            yield div(mul(add(index, shift), body.term), times)


@LINEARITY.rewrites("sum")
def _linear(series: Binder, scope: Scope) -> Term | None:
    return None if start_of(series, scope) is None else spread(of_binder(series, scope))


@TERMWISE.tactic("infinity", order=LATE - 5)
def _termwise(goal: Goal) -> Iterator[list[Term]]:
    """Bring all the series to one range: by shifting, by taking off first terms, or by grouping in pairs."""
    pairs, others = combination(goal.forms[0], lambda term: start_of(term, goal.scope) is not None)
    series = [core for _, core in pairs if isinstance(core, Binder)]
    if not series or goal.relation == "<":
        return
    scope, domain = goal.scope, integer_range(0)
    step = scope.over(series[0].var, domain).variable
    starts = [children(each.domain)[0] for each in series]

    def compared(*layouts: tuple[int, int]) -> list[Term]:
        """Each series loses some first terms, and has the rest grouped by some size."""
        heads, terms = list(others), []
        for (number, _), each, start, (lost, group) in zip(pairs, series, starts, layouts, strict=True):
            heads += [mul(number, instance(each, add(start, place))) for place in range(lost)]
            terms += [mul(number, instance(each, add(start, lost + place, mul(group, step)))) for place in range(group)]
        return [for_every(step, goal.about(add(*terms)), domain), *([goal.about(add(*heads))] if heads else [])]

    if not may_be_shifted(series, scope):
        if all(scope.equal(start, starts[0]) for start in starts):
            yield compared(*((0, 1) for _ in series))
        return
    lags = [scope.normal(sub(start, starts[0])).constant for start in starts]
    known = [int(lag) for lag in lags if lag is not None]
    if len(known) == len(lags) and 0 < max(known) - min(known) <= _MOST_HEAD:
        yield compared(*((max(known) - lag, 1) for lag in known))
    yield compared(*((0, 1) for _ in series))
    for layout in ((1, 1), (0, 2), (2, 1)) if len(series) > 1 else ():
        for chosen in (0, len(series) - 1):
            yield compared(*(layout if place == chosen else (0, 1) for place in range(len(series))))


@TERMWISE.bounds("sum")
def _sign(series: Binder, scope: Scope) -> Iterator[Term]:
    if (start := start_of(series, scope)) is not None and is_number(series):
        inner, body = scope.inside(series)
        yield from (
            op(order, series, instance(series, start)) for order in (">=", "<=") if inner.shows(op(order, body, 0))
        )


@TERMWISE.facts("infinity")
def _beside_finite_sums(scene: Scene) -> Iterator[Term]:
    """A series is a finite sum in the scene and a tail, and a series with a later start is such a tail."""
    sums = [each for each in scene.binders("sum") if kind_of(each.domain) == "range" and is_number(each)][:4]
    for series in sums:
        if (start := start_of(series, scene.scope)) is None:
            continue
        for low, high in dict.fromkeys(children(each.domain) for each in sums if each is not series):
            cut = low if high == INFINITY else add(high, 1)
            if (
                is_index(cut, scene.scope)
                and not scene.scope.equal(cut, start)
                and scene.scope.shows(op("<=", start, cut))
            ):
                head, tail = (
                    summation(series.var, *ends, series.body) for ends in ((start, sub(cut, 1)), (cut, INFINITY))
                )
                yield op("=", series, add(head, tail))


@TERMWISE.facts("infinity")
def _bounded_factor(scene: Scene) -> Iterator[Term]:
    """Weights of known sum, times something that stays below a number that the scene names."""
    named = [each for each in scene.subterms if isinstance(each, Var) and is_number(each)]
    numbers: list[Term] = [ONE, *named[:5]]
    for series in (atom.term for atom in scene.normal("sum")):
        if not isinstance(series, Binder) or (shape := _shape(series, scene.scope)) is None or not shape[-1]:
            continue
        linear, rest = of_binder(series, scene.scope), monomial_term(shape[-1])
        weight = mul(power(shape[0], shape[2]), shape[3])
        whole = scene.scope.simplified(linear.wrap(weight))
        if "sum" not in kinds_in(whole) and linear.scope.shows(op(">=", weight, 0)):
            for order, bound in (
                (order, each) for size in numbers for order, each in (("<=", size), (">=", neg(size)))
            ):
                if linear.scope.shows(op(order, rest, bound)):
                    yield op(order, series, mul(bound, whole))


@TERMWISE.finite("sum")
def converges(series: Binder, scope: Scope) -> bool:
    if start_of(series, scope) is None or not is_number(series):
        return False
    large = when_large(scope)
    if Asymptotics(large.variable, large).is_summable(instance(series, large.variable)):
        return True
    inner, body = scope.inside(series)
    pieces = inner.normal(body).collected(lambda atom: atom.mentions(inner.variable))
    closed = (Binder("sum", inner.variable, series.domain, monomial_term(monomial)) for monomial in pieces)
    return all((_geometric(each, scope) or _classical(each, scope)) is not None for each in closed)


@TERMWISE.defined("sum")
def _defined(series: Binder, scope: Scope) -> bool:
    if (start := start_of(series, scope)) is None:
        return False
    inner, body = scope.inside(series)
    return scope.is_defined(start) and inner.is_defined(body) and converges(series, scope)
