"""Factorials and binomial coefficients."""

from collections.abc import Iterator
from math import factorial

from proofsteps.language.build import ZERO, conjunction, div, mul, num, op, sub
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import instance
from proofsteps.lemmas.subjects import counting
from proofsteps.prove.algebra.polynomials import Atom
from proofsteps.prove.conditions.sets import limits
from proofsteps.prove.engine.registry import rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, is_number

FACTORIAL = rule_of(counting.FACTORIAL)
BINOMIAL = rule_of(counting.BINOMIAL)

_MOST_FACTORS = 12
_MOST_EVALUATED = 500


@FACTORIAL.rewrites("factorial")
def _shifted_factorial(atom: Op, scope: Scope) -> Term | None:
    """Every factorial of n plus a number is written with the one nearest to n! that is shown to exist."""
    value = scope.normal(atom.args[0])
    if not scope.is_integer(value.term) or not scope.holds(value, ">="):
        return None
    if value.constant is not None:
        return num(factorial(int(value.constant))) if value.constant <= _MOST_EVALUATED else None
    shift, bare = int(value.offset), value - value.offset
    base = next((k for k in range(_MOST_FACTORS) if scope.holds(bare + k, ">=")), shift)
    if base == shift or abs(shift - base) > _MOST_FACTORS:
        return None
    factors = mul(*((bare + k + 1).term for k in range(min(base, shift), max(base, shift))))
    return (mul if shift > base else div)(op("factorial", (bare + base).term), factors)


@FACTORIAL.bounds("factorial")
def _at_least_one(atom: Op, scope: Scope) -> Iterator[Term]:
    if scope.is_integer(atom.args[0]) and scope.shows(op(">=", atom.args[0], 0)):
        yield conjunction(op(">=", atom, 1), op(">=", atom, atom.args[0]))
        yield implies(op("<=", atom.args[0], 1), op("=", atom, 1))


@FACTORIAL.rewrites("product")
def _consecutive(atom: Binder, scope: Scope) -> Term | None:
    if (ends := limits(atom.domain, scope)) is None or not is_number(atom):
        return None
    inner, body = scope.inside(atom)
    linear = inner.normal(body).linear_in(Atom(inner.variable))
    if not linear or linear[0].constant not in (1, -1) or linear[1].mentions(inner.variable):
        return None
    low, high = (scope.normal(instance(atom, end.term)) for end in ends[:: int(linear[0].offset)])
    if scope.is_integer(low.term) and scope.holds(low - 1, ">=") and scope.holds(high - low + 1, ">="):
        return div(op("factorial", high.term), op("factorial", (low - 1).term))
    return None


@BINOMIAL.rewrites("binomial")
def _by_factorials(atom: Op, scope: Scope) -> Term | None:
    top, chosen = atom.args
    if not scope.is_integer(chosen):
        return None
    if scope.shows(op("<", chosen, 0)):
        return ZERO
    if (count := scope.normal(chosen).constant) is not None and count <= _MOST_FACTORS:
        return div(mul(*(sub(top, k) for k in range(int(count)))), factorial(int(count)))
    if not scope.is_integer(top) or not scope.shows(conjunction(op(">=", top, 0), op(">=", chosen, 0))):
        return None
    if scope.shows(op(">", chosen, top)):
        return ZERO
    rest = op("factorial", sub(top, chosen))
    return div(op("factorial", top), mul(op("factorial", chosen), rest)) if scope.shows(op("<=", chosen, top)) else None


@BINOMIAL.bounds("binomial")
def _not_negative(atom: Op, scope: Scope) -> Iterator[Term]:
    if all(map(scope.is_integer, atom.args)) and scope.shows(op(">=", atom.args[0], 0)):
        yield op(">=", atom, 0)
