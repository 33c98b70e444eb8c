"""The signs of exponentials, logarithms and powers."""

from collections.abc import Iterator

from proofsteps.language.build import INTEGERS, conjunction, mul, op, power, sub
from proofsteps.language.terms import Num, Op, Term
from proofsteps.language.verdicts import Weight
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies

_MOST_EXPONENT = 8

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


@POWER_SIGN.bounds("pow")
def _power_bounds(atom: Op, scope: Scope) -> Iterator[Term]:
    base, exponent = atom.args
    natural, whole = op(">=", exponent, 0), op("in", exponent, INTEGERS)
    yield implies(conjunction(op(">=", base, 0), natural), op(">=", atom, 0))
    yield implies(op(">", base, 0), op(">", atom, 0))
    yield implies(conjunction(op("!=", base, 0), whole), op("!=", atom, 0))
    yield implies(conjunction(op(">=", base, 1), natural), op(">=", atom, 1))
    small = conjunction(op("<=", base, 1), op(">=", base, -1), natural, op("or", whole, op(">=", base, 0)))
    yield implies(small, op("<=", atom, 1), op(">=", atom, -1))
    yield implies(op("=", exponent, 0), op("=", atom, 1))
    yield implies(conjunction(op("=", base, 0), op(">", exponent, 0)), op("=", atom, 0))
    value = scope.normal(exponent).constant
    if value and 0 < value.numerator <= _MOST_EXPONENT and 1 < value.denominator <= _MOST_EXPONENT:
        yield implies(op(">=", base, 0), op("=", power(atom, value.denominator), power(base, value.numerator)))
    elif value and value.denominator == 1 and value % 2 == 0 and value > 0:
        yield op(">=", atom, 0)


@POWER_SIGN.bounds("root")
def _odd_root(atom: Op, scope: Scope) -> Iterator[Term]:
    value, degree = atom.args
    if isinstance(degree, Num) and degree.value in (3, 5, 7):
        yield op("=", power(atom, degree), value)
