"""The real and the imaginary part of a term, as real terms."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import islice
from typing import NamedTuple

from proofsteps.language.build import ONE, ZERO, add, div, mul, neg, op, power
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, Matrix, Scalar
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, subterms

_HIGHEST_POWER = 8
_HIGHEST_OF_A_NUMBER = 2_500
_LARGEST = 2_000
_LINEAR_BINDERS = kinds_with(Is.AGGREGATE | Is.LIMIT) - {"product"}


class NoPartsError(Exception):
    pass


class Parts(NamedTuple):
    """A part that is plainly 0 is that literal, whatever its shape."""

    real: Term
    imaginary: Term = ZERO

    def mapped(self, linear: Callable[[Term], Term]) -> Parts:
        return Parts(*(ZERO if each == ZERO else linear(each) for each in self))

    @property
    def conjugate(self) -> Parts:
        return Parts(self.real, _minus(self.imaginary))


def _minus(term: Term) -> Term:
    return ZERO if term == ZERO else neg(term)


def _total(*terms: Term) -> Term:
    return add(*(each for each in terms if each != ZERO))


def _times(one: Parts, other: Parts, kind: str = "mul") -> Parts:
    def product(a: Term, b: Term) -> Term:
        return ZERO if ZERO in (a, b) else b if a == ONE else a if b == ONE else op(kind, a, b)

    real = _total(product(one.real, other.real), _minus(product(one.imaginary, other.imaginary)))
    if any(islice(subterms(real), _LARGEST, None)):
        raise NoPartsError
    return Parts(real, _total(product(one.real, other.imaginary), product(one.imaginary, other.real)))


def _squared_size(value: Parts, kind: str = "abs") -> Term:
    return _total(*value.mapped(lambda each: power(each if kind == "abs" else op(kind, each), 2)))


def _quotient(top: Parts, bottom: Parts) -> Parts:
    if bottom.imaginary == ZERO:
        return top.mapped(lambda each: div(each, bottom.real))
    return _times(top, bottom.conjugate).mapped(lambda each: div(each, _squared_size(bottom)))


def _exponential(exponent: Parts) -> Parts:
    size = ONE if exponent.real == ZERO else op("exp", exponent.real)
    turn = (
        Parts(ONE)
        if exponent.imaginary == ZERO
        else Parts(op("cos", exponent.imaginary), op("sin", exponent.imaginary))
    )
    return _times(Parts(size), turn)


@dataclass(frozen=True)
class Splitter:
    """`names` has the parts of all that is not real. An inner product is `linear_in` its argument 1 or 2."""

    names: Mapping[Var, Parts]
    linear_in: int = 1

    def is_real(self, term: Term) -> bool:
        return self.names.keys().isdisjoint(free_variables(term))

    def real(self, term: Term) -> Term:
        if (found := self.of(term)).imaginary != ZERO:
            raise NoPartsError
        return found.real

    def of(self, term: Term) -> Parts:
        if self.is_real(term):
            return Parts(term)
        match term:
            case Var():
                return self.names[term]
            case Binder(kind, var, domain, body) if kind in _LINEAR_BINDERS and var not in self.names:
                return self.of(body).mapped(lambda each: Binder(kind, var, self.real(domain), each))
            case Op("derivative", (Binder("lambda", var, domain, body), point)) if var not in self.names:
                slopes = self.of(body).mapped(lambda each: Binder("lambda", var, domain, each))
                return slopes.mapped(lambda each: op("derivative", each, self.real(point)))
            case Op(kind, (first, *others)) if kind in kinds_with(Is.ELEMENT | Is.EXPECTATION):
                return self.of(first).mapped(lambda each: op(kind, each, *map(self.real, others)))
            case Op("pow", (base, exponent)):
                return self._power(base, exponent)
            case Op(kind, parts):
                return self._operation(kind, list(map(self.of, parts)))
        raise NoPartsError

    def _power(self, base: Term, exponent: Term) -> Parts:
        match base, exponent:
            case Op("e"), _:
                return _exponential(self.of(exponent))
            case ((Op("exp", (inner,)) | Op("pow", (Op("e"), inner))), _) if sort_of(exponent) == INTEGER:
                return _exponential(self.of(mul(exponent, inner)))
            case Op(kind, (inner,)), Num(2) if kind in kinds_with(Is.NORM) and self._has_length(kind, inner):
                return Parts(_squared_size(self.of(inner), kind))
        value = self.of(base)
        if value.imaginary == ZERO and self.is_real(exponent) and (sort_of(exponent) == INTEGER or _is_size(base)):
            return Parts(power(value.real, exponent))
        match value, exponent:
            case (Op("cos", (angle,)), Op("sin", (other,))), _ if angle == other and sort_of(exponent) == INTEGER:
                return _exponential(Parts(ZERO, mul(self.real(exponent), angle)))
        x, y = map(_literal, value)
        match exponent:
            case Num(count) if x and y and count.denominator == 1 and _HIGHEST_POWER < count <= _HIGHEST_OF_A_NUMBER:
                return _power_of_number(x, y, int(count))
            case Num(count) if count.denominator == 1 and 0 < count <= _HIGHEST_POWER:
                return reduce(_times, [value] * int(count))
            case Op("neg", (Num() as count,)) if isinstance(sort_of(base), Scalar):
                return _quotient(Parts(ONE), self._power(base, count))
        raise NoPartsError

    @staticmethod
    def _has_length(kind: str, inner: Term) -> bool:
        """The operator norm of a matrix is none."""
        return kind != "norm" or not isinstance(sort_of(inner), Matrix)

    def _operation(self, kind: str, values: list[Parts]) -> Parts:
        match kind, values:
            case "add", _:
                return Parts(*(_total(*each) for each in zip(*values, strict=True)))
            case "mul", _:
                return reduce(_times, values)
            case "div", [top, bottom]:
                return _quotient(top, bottom)
            case "conjugate", [value]:
                return value.conjugate
            case "real_part", [value]:
                return Parts(value.real)
            case "imaginary_part", [value]:
                return Parts(value.imaginary)
            case "inner", [left, right]:
                return _times(*((left, right.conjugate) if self.linear_in == 1 else (left.conjugate, right)), kind)
            case _, [value] if kind in kinds_with(Is.LINEAR) and kind != "tuple":
                return value.mapped(lambda each: op(kind, each))
            case _ if all(each.imaginary == ZERO for each in values):
                return Parts(op(kind, *(each.real for each in values)))
            case _, [value] if kind in kinds_with(Is.NORM) and all(self._has_length(kind, each) for each in value):
                return Parts(op("sqrt", _squared_size(value, kind)))
            case "exp", [value]:
                return _exponential(value)
            case "sin", [(x, y)]:
                return Parts(mul(op("sin", x), op("cosh", y)), mul(op("cos", x), op("sinh", y)))
            case "cos", [(x, y)]:
                return Parts(mul(op("cos", x), op("cosh", y)), neg(mul(op("sin", x), op("sinh", y))))
        raise NoPartsError


def _is_size(term: Term) -> bool:
    return isinstance(term, Op) and term.kind in kinds_with(Is.NORM)


def _literal(term: Term) -> Fraction | None:
    match term:
        case Num(value):
            return value
        case Op("neg", (part,)) if (found := _literal(part)) is not None:
            return -found
    return None


def _power_of_number(x: Fraction, y: Fraction, count: int) -> Parts:
    real, imaginary = Fraction(1), Fraction(0)
    for _ in range(count):
        real, imaginary = real * x - imaginary * y, real * y + imaginary * x
    return Parts(Num(real), Num(imaginary))
