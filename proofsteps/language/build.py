"""Short ways to write terms. None of them simplifies, beyond leaving out a sum or product of one part."""

from fractions import Fraction

from proofsteps.language.terms import Binder, Num, Op, Term, Var

Operand = Term | int | Fraction


_TERMS = (Op, Var, Num, Binder)
_SMALL = {value: Num(Fraction(value)) for value in range(-16, 17)}


def num(value: int | Fraction) -> Num:
    return (value.denominator == 1 and _SMALL.get(value.numerator)) or Num(Fraction(value))


def term_of(value: Operand) -> Term:
    return value if isinstance(value, _TERMS) else num(value)


def op(kind: str, *args: Operand) -> Op:
    return Op(kind, tuple([each if isinstance(each, _TERMS) else num(each) for each in args]))


ZERO = num(0)
ONE = num(1)
TRUE = op("true")
FALSE = op("false")
INFINITY = op("infinity")
MINUS_INFINITY = op("neg", INFINITY)
REALS = op("reals")
INTEGERS = op("integers")
INDICES = op("indices")


def _joined(kind: str, parts: tuple[Operand, ...], empty: Term) -> Term:
    if len(parts) == 1:
        return term_of(parts[0])
    return op(kind, *parts) if parts else empty


def add(*parts: Operand) -> Term:
    return _joined("add", parts, ZERO)


def mul(*factors: Operand) -> Term:
    return _joined("mul", factors, ONE)


def conjunction(*claims: Term) -> Term:
    return _joined("and", claims, TRUE)


def neg(value: Operand) -> Op:
    return op("neg", value)


def sub(left: Operand, right: Operand) -> Op:
    return op("add", left, neg(right))


def div(top: Operand, bottom: Operand) -> Op:
    return op("div", top, bottom)


def power(base: Operand, exponent: Operand) -> Op:
    return op("pow", base, exponent)


def at(sequence: Term, *indices: Operand) -> Op:
    return op("at", sequence, *indices)


def apply(function: Term, *arguments: Operand) -> Op:
    return op("apply", function, *arguments)


def integer_range(low: Operand, high: Operand = INFINITY) -> Op:
    return op("range", low, high)


def interval(low: Operand, high: Operand, *, low_closed: bool = True, high_closed: bool = True) -> Op:
    return op("interval", low, high, TRUE if low_closed else FALSE, TRUE if high_closed else FALSE)


def summation(index: Var, low: Operand, high: Operand, body: Operand) -> Binder:
    return Binder("sum", index, integer_range(low, high), term_of(body))


def for_every(index: Var, claim: Term, domain: Term = INDICES) -> Binder:
    return Binder("forall", index, domain, claim)
