"""Factorials, binomial coefficients, and rounding."""

from collections.abc import Iterator
from math import ceil, floor

from proofsteps.language.build import div
from proofsteps.language.terms import Binder, Op
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import functions as laws
from proofsteps.lemmas.subjects import counting, elementary
from proofsteps.prove.algebra.formulas import has_integer_monomials
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.checker.entering import bounds_by, rewrites_by
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.registry import rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number

FACTORIAL = rule_of(counting.FACTORIAL)
BINOMIAL = rule_of(counting.BINOMIAL)
ROUNDING = rule_of(elementary.ROUNDING)

_MOST_FACTORS = 12


@rewrites_by(FACTORIAL, "factorial")
def _shifted_factorial(atom: Op, scope: Scope) -> Iterator[Instance]:
    """Every factorial of n plus a number is written with the one nearest to n! that is shown to exist."""
    value = scope.normal(atom.args[0])
    if value.constant is not None or not scope.is_integer(value.term) or not scope.holds(value, ">="):
        return
    shift, bare = int(value.offset), value - value.offset
    base = next((k for k in range(_MOST_FACTORS) if scope.holds(bare + k, ">=")), shift)
    if 0 < shift - base <= _MOST_FACTORS:
        yield laws.FROM_A_SMALLER.at(n=value.term, k=(bare + base).term)
    elif 0 < base - shift <= _MOST_FACTORS:
        yield laws.FROM_A_LARGER.at(k=value.term, n=(bare + base).term)


@bounds_by(FACTORIAL, "factorial")
def _at_least_one(atom: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.AT_LEAST_ONE.at(n=atom.args[0])


@rewrites_by(FACTORIAL, "product")
def _consecutive(atom: Binder, scope: Scope) -> Iterator[Instance]:
    if (ends := limits(atom.domain, scope)) and is_number(atom):
        inner, body = scope.inside(atom)
        linear = inner.normal(body).linear_in(Atom(inner.variable))
        if linear and linear[0].constant in (1, -1) and not linear[1].mentions(inner.variable):
            yield laws.CONSECUTIVE[int(linear[0].offset)].at(m=ends[0].term, n=ends[1].term, k=linear[1].term)


@rewrites_by(BINOMIAL, "binomial")
def _by_factorials(atom: Op, scope: Scope) -> Iterator[Instance]:
    top, chosen = atom.args
    yield laws.NONE_BELOW_ZERO.at(x=top, k=chosen)
    if (count := scope.normal(chosen).constant) is not None and count <= _MOST_FACTORS:
        yield laws.FALLING.at(x=top, k=chosen)
    yield from (law.at(n=top, k=chosen) for law in (laws.NONE_ABOVE, laws.BY_FACTORIALS))


@bounds_by(BINOMIAL, "binomial")
def _not_negative(atom: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.BINOMIAL_SIGN.at(n=atom.args[0], k=atom.args[1])


@rewrites_by(ROUNDING, "floor", "ceil")
def _whole_part_out(atom: Op, scope: Scope) -> Iterator[Instance]:
    value = scope.normal(atom.args[0])
    whole = Poly.total(
        Poly.product(monomial, each // 1)
        for monomial, each in value
        if has_integer_monomials(Poly.product(monomial)) and (each.denominator == 1 or not monomial)
    )
    if (rest := value - whole).constant is not None:
        rounded = (floor if atom.kind == "floor" else ceil)(rest.offset)
        yield laws.ROUNDED[atom.kind].at(x=value.term, n=(whole + rounded).term)
    elif whole:
        yield laws.WHOLE_PART_OUT[atom.kind].at(n=whole.term, x=rest.term)


@rewrites_by(ROUNDING, "floor", "ceil")
def _rounded_once(atom: Op, scope: Scope) -> Iterator[Instance]:
    value = scope.normal(atom.args[0])
    for inner in value.atoms:
        if inner.kind == atom.kind and (linear := value.linear_in(inner)) and not linear[1]:
            yield laws.ROUNDED_ONCE[atom.kind].at(x=inner.args[0], n=div(1, linear[0].term))


@bounds_by(ROUNDING, "floor", "ceil")
def _next_to(atom: Op, scope: Scope) -> Iterator[Instance]:
    yield laws.NEXT_TO[atom.kind].at(x=atom.args[0])
    yield from (laws.AT_LEAST[atom.kind].at(x=atom.args[0], n=least) for least in (1, 0))
