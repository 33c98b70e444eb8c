"""The arithmetic of the naive evaluator: fractions, long floats, and matrices as tuples of rows.

Numbers within 10^-100 of each other count as equal.
"""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import permutations, product

from mpmath import MPContext

mp = MPContext()
mp.dps = 250
TOLERANCE = mp.mpf(10) ** -100
LONGEST = 20_000


class NoValueError(Exception):
    pass


class Rows(tuple):
    """A vector or a matrix, as a tuple of rows."""

    def flat(self):
        return [entry for row in self for entry in row]


def real(value):
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction | int) else value


def mixed(operation):
    return lambda a, b: (
        operation(a, b) if isinstance(a, Fraction) and isinstance(b, Fraction) else operation(real(a), real(b))
    )


plus, times = mixed(operator.add), mixed(operator.mul)


def order(a, b=Fraction(0)):
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return (a > b) - (a < b)
    a, b = real(a), real(b)
    if a == b or (mp.isfinite(a - b) and abs(a - b) <= TOLERANCE * max(1, abs(a))):
        return 0
    return 1 if a > b else -1


def require(condition):
    if not condition:
        raise NoValueError


def integer(value):
    nearest = round(value) if isinstance(value, Fraction) else int(mp.nint(value))
    require(order(value, Fraction(nearest)) == 0)
    return nearest


def floor(value):
    nearest = Fraction(round(value) if isinstance(value, Fraction) else int(mp.nint(value)))
    return nearest - (order(value, nearest) < 0)


def add(a, b):
    return Rows(tuple(map(plus, p, q)) for p, q in zip(a, b, strict=True)) if isinstance(a, Rows) else plus(a, b)


def total(values):
    return reduce(add, values) if values else Fraction(0)


def multiply(a, b):
    if isinstance(a, Rows) and isinstance(b, Rows):
        return Rows(tuple(total(list(map(times, row, column))) for column in zip(*b, strict=True)) for row in a)
    if isinstance(a, Rows):
        return multiply(b, a)
    return Rows(tuple(times(a, entry) for entry in row) for row in b) if isinstance(b, Rows) else times(a, b)


def negated(value):
    return multiply(Fraction(-1), value)


def flat(value):
    return value.flat() if isinstance(value, Rows) else [value]


def same(a, b):
    if isinstance(a, Rows | Fraction | mp.mpf):
        return all(order(x, y) == 0 for x, y in zip(flat(a), flat(b), strict=True))
    return len(a) == len(b) and all(map(same, a, b)) if isinstance(a, tuple) else a == b


def told_from_zero(positive):
    """A number that would count as 0 is out of reach: dividing by it, or its logarithm, would seem undefined."""
    if positive and order(positive) == 0:
        raise NotImplementedError
    return positive


def power(base, exponent):
    if isinstance(exponent, Fraction) and max(abs(exponent.numerator), exponent.denominator) > LONGEST:
        exponent = real(exponent)
    if order(base) == 0:
        require(order(exponent) >= 0)
        return Fraction(order(exponent) == 0)
    if isinstance(base, Fraction) and abs(exponent) * (base.numerator * base.denominator).bit_length() > 10 * LONGEST:
        base = real(base)
    if order(base) < 0 or (isinstance(exponent, Fraction) and exponent.denominator == 1):
        return (base if isinstance(exponent, Fraction) else real(base)) ** integer(exponent)
    return told_from_zero(real(base) ** real(exponent))


def determinant(rows):
    def parity(places):
        return Fraction((-1) ** sum(a > b for i, a in enumerate(places) for b in places[i + 1 :]))

    if len(rows) > 6:
        raise NotImplementedError
    terms = (reduce(times, map(operator.getitem, rows, p), parity(p)) for p in permutations(range(len(rows))))
    return total(list(terms))


def inverse(rows):
    def minor(i, j):
        return determinant([row[:j] + row[j + 1 :] for k, row in enumerate(rows) if k != i])

    scale, side = power(determinant(rows), Fraction(-1)), range(len(rows))
    return Rows(tuple(times(scale, minor(j, i)) * (-1) ** (i + j) for j in side) for i in side)


def transposed(rows):
    return Rows(zip(*rows, strict=True))


def diagonal(entries):
    return Rows(tuple(x if i == j else Fraction(0) for j in range(len(entries))) for i, x in enumerate(entries))


def eigenvalues(rows):
    require(same(rows, transposed(rows)))
    return sorted(mp.eigsy(mp.matrix([list(map(real, row)) for row in rows]), eigvals_only=True))


def sqrt(value):
    require(order(value) >= 0)
    return mp.sqrt(real(value)) if order(value) else Fraction(0)


def log(value):
    require(order(value) > 0)
    return mp.log(real(value))


def arc(function):
    def run(value):
        require(order(abs(value), Fraction(1)) <= 0)
        return function(real(value) if order(abs(value), Fraction(1)) else order(value))

    return run


def root(value, degree):
    require(order(value) >= 0 or integer(degree) % 2)
    return power(abs(value), power(degree, Fraction(-1))) * (-1 if order(value) < 0 else 1)


def factorial(value):
    require(integer(value) >= 0)
    return Fraction(math.factorial(integer(value))) if value < LONGEST else mp.factorial(real(value))


def binomial(top, bottom):
    if (count := integer(bottom)) > LONGEST:
        raise NotImplementedError
    factors = (times(plus(top, Fraction(-step)), Fraction(1, step + 1)) for step in range(count))
    return reduce(times, factors, Fraction(count >= 0))


def least(values):
    require(values)
    return reduce(lambda a, b: a if order(a, b) <= 0 else b, values)


def greatest(values):
    return negated(least(list(map(negated, values))))


def pnorm(vector, p):
    sizes = [abs(entry) for entry in flat(vector)]
    require(order(p, Fraction(1)) >= 0)
    return greatest(sizes) if p == mp.inf else root(total([power(size, p) for size in sizes]), p)


def entry(rows, i, j=Fraction(1)):
    i, j = (j, i) if len(rows) == 1 and j == 1 else (i, j)
    require(1 <= integer(i) <= len(rows) and 1 <= integer(j) <= len(rows[0]))
    return rows[integer(i) - 1][integer(j) - 1]


def is_positive(rows, strictly):
    return same(rows, transposed(rows)) and order(eigenvalues(rows)[0]) >= strictly


@dataclass(frozen=True)
class Listed:
    members: tuple

    def __contains__(self, value):
        return any(same(value, member) for member in self.members)


@dataclass(frozen=True)
class Tested:
    """A set that is known by a test alone."""

    test: object

    def __contains__(self, value):
        return self.test(value)

    @property
    def members(self):
        raise NotImplementedError


def interval(low, high, low_closed=True, high_closed=True):
    return Tested(lambda x: order(x, low) >= (not low_closed) and order(high, x) >= (not high_closed))


def integer_range(low, high):
    if not (mp.isfinite(real(low)) and mp.isfinite(real(high))) or real(high) - real(low) > LONGEST:
        return Tested(lambda x: order(x, floor(x)) == 0 and x in interval(low, high))
    return Listed(tuple(map(Fraction, range(int(-floor(-low)), int(floor(high)) + 1))))


def distinct(*values):
    return Listed(tuple(x for i, x in enumerate(values) if not any(same(x, y) for y in values[:i])))


def as_rows(value):
    return value if isinstance(value, Rows) else Rows(((value,),))


ON_NUMBERS = {
    "pi": lambda: +mp.pi,
    "e": lambda: +mp.e,
    "infinity": lambda: mp.inf,
    "true": lambda: True,
    "false": lambda: False,
    "neg": negated,
    "div": lambda top, bottom: multiply(power(bottom, Fraction(-1)), top),
    "sqrt": sqrt,
    "root": root,
    "log": log,
    "exp": lambda x: told_from_zero(mp.exp(real(x))),
    **{
        name: lambda x, name=name: getattr(mp, name)(real(x))
        for name in ["sin", "cos", "tan", "sinh", "cosh", "tanh", "erf"]
    },
    "arctan": lambda x: mp.atan(real(x)),
    "arcsin": arc(mp.asin),
    "arccos": arc(mp.acos),
    "abs": abs,
    "sign": lambda x: Fraction(order(x)),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "factorial": factorial,
    "binomial": binomial,
    "min": lambda *values: least(values),
    "max": lambda *values: greatest(values),
    "indicator": Fraction,
    "not": operator.not_,
    "<": lambda a, b: order(a, b) < 0,
    "<=": lambda a, b: order(a, b) <= 0,
    ">": lambda a, b: order(a, b) > 0,
    ">=": lambda a, b: order(a, b) >= 0,
    "in": lambda value, region: value in region,
    "pnorm": pnorm,
    "identity": lambda side: diagonal([Fraction(1)] * integer(side)),
    "ones": lambda side: Rows(((Fraction(1),),) * integer(side)),
    "matrix": lambda _, width, *x: Rows(x[i : i + int(width)] for i in range(0, len(x), int(width))),
    "tuple": lambda *parts: parts,
    "apply": lambda function, *arguments: function(*arguments),
    "at": lambda sequence, *indices: sequence(*map(integer, indices)),
    "slice": lambda sequence, first, last: tuple(map(sequence, range(integer(first), integer(last) + 1))),
    "reals": lambda: interval(-mp.inf, mp.inf),
    "integers": lambda: integer_range(-mp.inf, mp.inf),
    "interval": interval,
    "range": integer_range,
    "finite_set": distinct,
    "cardinality": lambda region: Fraction(len(region.members)),
    "cartesian": lambda *sets: Listed(tuple(product(*(each.members for each in sets)))),
    "space": lambda _: Tested(lambda _: True),
    "matrices": lambda *_: Tested(lambda _: True),
    "simplex": lambda _: Tested(lambda p: order(least(flat(p))) >= 0 and same(total(flat(p)), Fraction(1))),
}
ON_ARRAYS = {
    "transpose": transposed,
    "inverse": inverse,
    "det": determinant,
    "trace": lambda rows: total([row[i] for i, row in enumerate(rows)]),
    "diag": lambda rows: diagonal(rows.flat()),
    "frobenius": lambda rows: sqrt(total([x * x for x in rows.flat()])),
    "norm": lambda rows: sqrt(eigenvalues(multiply(transposed(rows), rows))[-1]),
    "eigenvalue_min": lambda rows: eigenvalues(rows)[0],
    "eigenvalue_max": lambda rows: eigenvalues(rows)[-1],
    "entry": entry,
    "rank": lambda rows: Fraction(sum(order(each) > 0 for each in eigenvalues(multiply(transposed(rows), rows)))),
    "eigenvalue": lambda rows, place: eigenvalues(rows)[-integer(place)],
    "kronecker": lambda a, b: Rows(tuple(times(x, y) for x in one for y in other) for one in a for other in as_rows(b)),
    "hadamard": lambda a, b: Rows(tuple(map(times, one, other)) for one, other in zip(a, as_rows(b), strict=True)),
    "restricted": lambda a, places: Rows((x * (Fraction(i) in places),) for i, x in enumerate(a.flat(), 1)),
}
ON_PAIRS = {
    "=": same,
    "!=": lambda a, b: not same(a, b),
    "inner": lambda a, b: total(list(map(times, flat(a), flat(b)))),
    "preceq": lambda a, b: is_positive(as_rows(add(b, negated(a))), False),
    "prec": lambda a, b: is_positive(as_rows(add(b, negated(a))), True),
}
