"""The signs of exponentials, logarithms and quotients, and the factorials of numerals."""

from collections.abc import Iterator
from math import factorial

from proofsteps.language.build import mul, num, op, sub
from proofsteps.language.terms import Op, Term
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import counting
from proofsteps.prove.engine.registry import Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies

_MOST_EVALUATED = 500

EXP_SIGN = Rule(
    "exp-positive",
    "the exponential is positive, and is above 1 just where its argument is positive",
    weight=Weight.ROUTINE,
)
LOG_SIGN = Rule("log-sign", "the logarithm is positive just above 1", weight=Weight.ROUTINE)
POWER_SIGN = Rule("power-bounds", "a power lies on the same side of 0 and of 1 as its base", weight=Weight.ROUTINE)


def _side_of_zero(value: Term, scope: Scope) -> str | None:
    return next((relation for relation in (">", "<", ">=", "<=") if scope.shows(op(relation, value, 0))), None)


@EXP_SIGN.bounds("exp")
def _exp_sign(atom: Op, scope: Scope) -> Iterator[Term]:
    yield op(">", atom, 0)


@EXP_SIGN.bounds("exp")
def _exp_beside_one(atom: Op, scope: Scope) -> Iterator[Term]:
    if relation := _side_of_zero(atom.args[0], scope):
        yield op(relation, atom, 1)


@LOG_SIGN.bounds("log")
def _log_sign(atom: Op, scope: Scope) -> Iterator[Term]:
    if scope.shows(op(">", atom.args[0], 0)) and (relation := _side_of_zero(sub(atom.args[0], 1), scope)):
        yield op(relation, atom, 0)


@POWER_SIGN.bounds("div")
def _reciprocal(atom: Op, scope: Scope) -> Iterator[Term]:
    top, bottom = atom.args
    yield implies(op("!=", bottom, 0), op("=", mul(atom, bottom), top))


@rule_of(counting.FACTORIAL).rewrites("factorial")
def _of_a_numeral(atom: Op, scope: Scope) -> Term | None:
    value = scope.normal(atom.args[0]).constant
    return num(factorial(int(value))) if value is not None and value % 1 == 0 <= value <= _MOST_EVALUATED else None
