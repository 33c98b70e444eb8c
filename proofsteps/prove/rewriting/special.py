"""The gamma function, the error function, and Euler's integrals."""

from collections.abc import Iterator
from fractions import Fraction

from proofsteps.language.build import INFINITY, ONE, ZERO, add, mul, neg, op, sub
from proofsteps.language.terms import Binder, Op
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import functions as laws
from proofsteps.lemmas.subjects import elementary
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.checker.entering import bounds_by, rewrites_by
from proofsteps.prove.engine.parts import NOTHING
from proofsteps.prove.engine.registry import Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number
from proofsteps.prove.tactics.calculus.integrals import Integrand, integrand

GAMMA = Rule("gamma", "Γ(s + 1) is s Γ(s), Γ(n + 1) is n!, and Γ(1/2) is √π", cited=("gamma function",))
EULER = Rule(
    "integral-of-euler", "the gamma and beta integrals", cited=("gamma function", "gamma integral", "beta function")
)
ERROR_FUNCTION = rule_of(elementary.ERROR_FUNCTION)

_LARGEST_SHIFT = 20


@rewrites_by(GAMMA, "gamma")
def _recurrence(term: Op, scope: Scope) -> Iterator[Instance]:
    s = scope.normal(term.args[0])
    if scope.is_integer(s.term):
        yield laws.GAMMA_OF_A_COUNT.at(n=s.term)
    elif s.constant == Fraction(1, 2):
        yield laws.GAMMA_OF_A_HALF.at()
    elif 1 <= s.offset <= _LARGEST_SHIFT:
        yield laws.GAMMA_DOWNWARDS.at(x=s.term)
    elif -_LARGEST_SHIFT <= s.offset < 0:
        yield laws.GAMMA_UPWARDS.at(x=s.term)


@bounds_by(GAMMA, "gamma")
def _positive(term: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.GAMMA_IS_POSITIVE.at(x=term.args[0])


@rewrites_by(EULER, "integral")
def _euler(term: Binder, scope: Scope) -> Iterator[Instance]:
    part = integrand(term, scope)
    if not is_number(term) or part.low != ZERO or part.high not in (ONE, INFINITY):
        return
    sign = next((each for each in (1, -1) if part.scope.shows(op(">", mul(each, part.body), 0))), None)
    if sign is None:
        return
    x, logarithm = part.var, part.scope.normal(op("log", mul(sign, part.body)))
    other = neg(x) if part.high == INFINITY else op("log", sub(1, x))
    first, second = (_share(logarithm, part.scope.normal(each), part) for each in (op("log", x), other))
    if logarithm == first * part.scope.normal(op("log", x)) + second * part.scope.normal(other):
        law, t = (laws.GAMMA_INTEGRAL, second) if part.high == INFINITY else (laws.BETA_INTEGRAL, second + 1)
        yield law.at(c=sign, s=add(first.term, 1), t=t.term).hard


def _share(poly: Poly, unit: Poly, part: Integrand) -> Poly:
    """The constant by which a monomial stands in a polynomial."""
    monomial, times = next(iter(unit))
    return poly.collected(lambda atom: atom.mentions(part.var)).get(monomial, NOTHING) * (1 / times)


@rewrites_by(ERROR_FUNCTION, "erf")
def _odd(term: Op, scope: Scope) -> Iterator[Instance]:
    if not (x := scope.normal(term.args[0])):
        yield laws.ERF_OF_ZERO.at()
    elif next(iter(x))[1] < 0:
        yield laws.ODD["erf"].at(x=(-x).term)


@bounds_by(ERROR_FUNCTION, "erf")
def _range(term: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.ERF_RANGE.at(x=term.args[0])
