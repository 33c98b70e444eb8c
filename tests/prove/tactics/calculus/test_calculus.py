"""The closed forms and enclosures of the calculus rules, against mpmath on random formulas."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofsteps.language.build import INFINITY, ZERO, add, div, interval, mul, num, op, power, summation
from proofsteps.language.context import Context
from proofsteps.language.problem import pose
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Var
from proofsteps.language.variables import subterms
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.search.driver import scope_for
from proofsteps.prove.tactics.calculus.asymptotics import approached
from proofsteps.prove.tactics.calculus.intervals import Interval, enclose

X, K = Var("x"), Var("k", INTEGER)
MEANINGS = {
    "add": lambda *parts: mpmath.fsum(parts),
    "mul": lambda *parts: mpmath.fprod(parts),
    "neg": lambda x: -x,
    "div": lambda x, y: x / y,
    "pow": lambda x, y: x**y,
    "abs": abs,
    "arctan": mpmath.atan,
    "pi": lambda: +mpmath.pi,
    "max": max,
}
small = st.builds(Fraction, st.integers(-4, 4), st.integers(1, 3))
nonzero = small.filter(bool)
lines = st.builds(lambda a, b: add(mul(a, X), b), nonzero, small)
factors = st.one_of(
    st.builds(power, st.just(X), st.integers(0, 3)),
    st.builds(op, st.sampled_from(["exp", "sin", "cos", "cosh", "abs"]), lines),
    st.builds(lambda line: div(1, add(1, power(line, 2))), lines),
    st.builds(lambda line: op("exp", mul(-1, power(line, 2))), lines),
)
formulas = st.recursive(
    st.one_of(st.just(X), st.builds(num, nonzero)),
    lambda parts: st.one_of(
        st.builds(op, st.sampled_from(["add", "mul", "div"]), parts, parts),
        st.builds(op, st.sampled_from(["neg", "exp", "log", "sqrt", "sin", "cos", "arctan", "abs", "tanh"]), parts),
    ),
    max_leaves=5,
)


def value(term, **values):
    if isinstance(term, Num):
        return mpmath.mpf(term.value.numerator) / term.value.denominator
    if isinstance(term, Var):
        return values[term.name]
    result = MEANINGS.get(term.kind, getattr(mpmath, term.kind, None))(*(value(each, **values) for each in term.args))
    if isinstance(result, mpmath.mpc) or not mpmath.isfinite(result):
        raise ZeroDivisionError
    return result


def empty_scope():
    return scope_for(pose(ZERO, "=", ZERO, Context()))


def closed_form(term):
    try:
        found = empty_scope().simplified(term)
    except GIVING_UP:
        return None
    return None if any(isinstance(part, Binder) for part in subterms(found)) else found


@given(formulas, small, small, st.fractions(0, 1, max_denominator=7))
def test_an_enclosure_holds_every_value(formula, start, width, share):
    if bounds := enclose(formula, {X: Interval(start, start + abs(width))}):
        inside = float(value(formula, x=value(num(start + share * abs(width)))))
        assert bounds.low - 1e-9 * (1 + abs(inside)) <= inside <= bounds.high + 1e-9 * (1 + abs(inside))


@pytest.mark.parametrize("formula", [op("log", X), div(1, X), op("sqrt", add(X, -1)), op("tan", mul(2, X))])
def test_there_is_no_enclosure_where_a_formula_may_be_undefined(formula):
    assert enclose(formula, {X: Interval(Fraction(0), Fraction(1))}) is None


@given(factors, factors, small, small)
def test_the_value_of_an_integral_agrees_with_quadrature(first, second, low, high):
    body = mul(first, second)
    if (found := closed_form(Binder("integral", X, interval(low, high), body))) is not None:
        cuts = mpmath.linspace(value(num(low)), value(num(high)), 60)
        area = mpmath.quad(lambda x: value(body, x=x), cuts, method="gauss-legendre", maxdegree=1)
        with mpmath.workdps(60):
            assert float(value(found)) == pytest.approx(float(area), rel=2e-2, abs=2e-2)


@given(st.integers(0, 3), st.integers(0, 3), nonzero, st.sampled_from([None, (1, 0), (1, 1), (2, 0), (2, 1)]))
def test_the_value_of_a_series_agrees_with_its_partial_sums(start, degree, ratio, factorial):
    weight = op("factorial", add(mul(factorial[0], K), factorial[1])) if factorial else num(1)
    body = div(mul(power(K, degree), power(ratio, K)), weight)
    if (found := closed_form(summation(K, start, INFINITY, body))) is not None:
        total = mpmath.fsum(value(body, k=mpmath.mpf(k)) for k in range(start, 150))
        assert float(value(found)) == pytest.approx(float(total), abs=1e-9)


@given(formulas, formulas)
def test_a_limit_agrees_with_the_values_near_the_point(top, bottom):
    formula = div(top, bottom)
    try:
        found = approached(formula, X, ZERO, 1, empty_scope())
        with mpmath.workdps(200):
            near = value(formula, x=mpmath.mpf(10) ** -40)
    except (*GIVING_UP, ZeroDivisionError, OverflowError):
        return
    if found is not None and INFINITY in subterms(found):
        assert (near > 0) == (found == INFINITY)
    elif found is not None:
        assert float(value(found)) == pytest.approx(float(near), abs=0.2)
