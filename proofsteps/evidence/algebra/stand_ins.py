"""Numbers that stand in for the parts of a formula, so that its algebra can be tried whatever they mean.

A vector or a matrix is one number, and an unknown function is an arbitrary one. A sum between limits is added up. Any
other sum, an integral or a mean is a weighted sum of a few terms. Nothing is proved or refuted with stand-ins.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from proofsteps.evidence.algebra.parts import INFINITY, NAMED, OPTIMA, Part, quantities_of

_WEIGHTS = (0.22, 0.33, 0.45)
_STEP = 1e-3
_STENCIL = ((-2, 1 / 12), (-1, -2 / 3), (1, 2 / 3), (2, -1 / 12))
_MOST_TERMS = 14
_MOST_SCOPES = 600
_LAST_OF_A_SERIES, _LAST_ENTRY = 9, 5
_FIRST_ROUND = -2
IMAGINARY = frozenset(("i", "j", r"\mathrm{i}", r"\mathrm{j}", r"\imath", r"\jmath"))
_COUNTING = frozenset("ijklmnstNT")
Values = tuple[complex, ...]


class Definition(NamedTuple):
    """Each of the `parameters` is a name, and what the head adds to it, as x_{t+1} adds 1."""

    parameters: tuple[tuple[str, float], ...]
    body: Part
    is_recursive: bool = False


@dataclass(frozen=True)
class Roles:
    """`sizes` stand in upper limits, and `indices` are the other whole numbers. `constants` are so within every mean.

    In a step that `has_series`, each sequence ends after a few entries. In one that `is_complex`, i² = -1.
    """

    sizes: frozenset[str] = frozenset()
    indices: frozenset[str] = frozenset()
    constants: frozenset[str] = frozenset()
    has_series: bool = False
    is_complex: bool = False


def roles_in(own: Sequence[Part], others: Sequence[Part] = (), *, is_complex: bool = False) -> Roles:
    """For the sides of a step, and those of the `others` that it may come from."""
    parts = [part for side in (*own, *others) for part in side.within]
    totals = [each for each in parts if each.kind == "total"]
    sizes = {part.text for each in totals for part in quantities_of(each.parts[2]) if part.kind in ("name", "call")}
    lows = {part.text for each in totals for part in each.parts[1].within if part.kind == "name"}
    indices = {head for each in parts for index in each.parts[: each.indices] for head in index.heads} & _COUNTING
    averaging = (side for side in others if any(each.kind == "mean" for each in side.within))
    constants = {text for side in (*own, *averaging) for text in _outside(side)}
    constants |= {each.parts[1].text for each in parts if each.kind == "derivative"}
    has_series = any(each.parts[2].text == INFINITY for each in totals)
    return Roles(frozenset(sizes), frozenset(indices | lows), frozenset(constants), has_series, is_complex)


def _outside(part: Part) -> Iterator[str]:
    if part.kind in NAMED:
        yield part.text
    if part.kind != "mean":
        yield from (text for each in part.parts for text in _outside(each))


@dataclass
class Choice:
    """Its `seed` makes the unknowns small, large, of either size or of either sign: no sign may come from that alone.

    A name or a function may be `defined`, a part may be `given` by its key, and an unknown `pinned` at some arguments.
    """

    seed: int
    roles: Roles = field(default_factory=Roles)
    defined: Mapping[str, Definition] = field(default_factory=dict)
    given: Mapping[str, Part | complex] = field(default_factory=dict)
    pinned: Mapping[tuple[str, Values], complex] = field(default_factory=dict)


class StandIns:
    """The values under one choice, where some names are `bound`, and at one `outcome` of the means around."""

    def __init__(
        self,
        choice: Choice,
        bound: Mapping[str, complex] | None = None,
        outcome: str = "",
        scopes: dict[object, StandIns] | None = None,
    ) -> None:
        self.choice, self._bound, self._outcome = choice, bound or {}, outcome
        self._scopes = {} if scopes is None else scopes
        self._values: dict[Part, complex] = {}

    def value(self, part: Part) -> complex | None:
        try:
            found = self._of(part)
        except (ArithmeticError, ValueError, RecursionError):
            return None
        return found if cmath.isfinite(found) else None

    def place_of(self, unknown: Part) -> tuple[str, Values] | None:
        """What it is pinned by."""
        values = [self.value(each) for each in unknown.parts]
        return None if None in values else (unknown.text, tuple(each for each in values if each is not None))

    def _of(self, part: Part) -> complex:
        if (found := self._values.get(part)) is None:
            found = self._values[part] = self._computed(part)
        return found

    def _computed(self, part: Part) -> complex:
        if operation := _ARITHMETIC.get(part.kind):
            return operation(part.text, [self._of(each) for each in part.parts])
        if part.kind == "name" and part.text in self._bound:
            return self._bound[part.text]
        if self.choice.given and (given := self.choice.given.get(part.key)) is not None:
            return self._of(given) if isinstance(given, Part) else given
        match part.kind:
            case "name" | "call":
                return self._applied(part.text, tuple(map(self._of, part.parts)), part.indices, part.primes)
            case "atom":
                return self._unknown(
                    part.text, tuple(self._bound[each] for each in part.letters if each in self._bound)
                )
            case "joint" if len(part.parts) == 1 and part.text in self.choice.defined:
                return self._applied(part.text, (self._of(part.parts[0]),), 0, 0)
            case "joint":
                return abs(self._unknown(part.text, (sum(cmath.sin(7 * self._of(each)) for each in part.parts),)))
            case "total":
                return self._total(part)
            case "ranging":
                return self._ranging(part)
            case "mean":
                return self._mean(part)
        return self._derivative(part)

    def _applied(self, name: str, values: Values, indices: int, primes: int) -> complex:
        if primes:
            return _slope(lambda by: self._applied(name, (*values[:-1], values[-1] + by), indices, primes - 1))
        if (found := self.choice.pinned.get((name, values))) is not None:
            return found
        if definition := self.choice.defined.get(name):
            parameters, body, is_recursive = definition
            if not values and not is_recursive:  # a bare f is f(x)
                return self._of(body)
            if len(values) == len(parameters) and not (is_recursive and min(v.real for v in values) <= _FIRST_ROUND):
                bound = {each: value - added for (each, added), value in zip(parameters, values, strict=True)}
                return self._scope(bound, self._outcome)._of(body)
        if indices and self.choice.roles.has_series and values[0].real > _LAST_ENTRY:
            return 0.0
        return self._unknown(name, values) if values and name not in self.choice.roles.sizes else self._name(name)

    def _name(self, name: str) -> complex:
        roles = self.choice.roles
        if name in roles.sizes or name in roles.indices:
            return float(int(3 * _drawn(name, self.choice.seed)[0]) + (3 if name in roles.sizes else 1))
        return 1j if roles.is_complex and name in IMAGINARY else self._unknown(name, ())

    def _unknown(self, name: str, values: Values) -> float:
        """Smooth in its arguments, so that rounding in them does no harm."""
        seed = self.choice.seed
        kind, phase, *slopes = _drawn(name, seed)
        if self._outcome and name not in self.choice.roles.constants:
            phase = _drawn(name + self._outcome, seed)[1]
        angle = math.tau * phase
        for place, value in enumerate(values):
            angle += (value.real + value.imag / 3) * (0.5 + slopes[place % len(slopes)])
        small = 0.5 + 0.4 * math.sin(angle)
        return (small, 1 + small, small + (kind < 0.5), -small if kind < 0.4 else small)[seed % 4]

    def _scope(self, bound: Mapping[str, complex], outcome: str) -> StandIns:
        bound = {**self._bound, **bound}
        if (key := (outcome, *bound.items())) not in self._scopes:
            if len(self._scopes) > _MOST_SCOPES:
                raise ValueError
            self._scopes[key] = StandIns(self.choice, bound, outcome, self._scopes)
        return self._scopes[key]

    def _at(self, part: Part, point: float) -> complex:
        return self._scope({part.letters[0]: point}, self._outcome)._of(part.parts[0])

    def _total(self, part: Part) -> complex:
        _, low, high = part.parts
        first, last = _whole(self._of(low)), _LAST_OF_A_SERIES if high.text == INFINITY else _whole(self._of(high))
        if not -1 <= last - first < _MOST_TERMS:
            raise ValueError
        terms = [self._at(part, float(each)) for each in range(first, last + 1)]
        return sum(terms) if part.text == r"\sum" else math.prod(terms)

    def _ranging(self, part: Part) -> complex:
        scale, *points = _drawn(part.text.replace(r"\prod", r"\sum").replace("min", "max"), self.choice.seed)
        terms = [self._at(part, 0.1 + each) for each in points[: len(_WEIGHTS)]]
        if part.text.startswith(r"\sum"):
            return (1 + scale) * sum(terms)
        if part.text.startswith(r"\prod"):
            return math.pow(_positive(math.prod(terms)), 1 + scale)
        return _optimum(part.text, terms)

    def _mean(self, part: Part) -> complex:
        outcomes = [(weight, self._scope({}, str(weight))) for weight in _WEIGHTS]
        if part.text.startswith(OPTIMA):
            scale = 1 + _drawn(part.text.replace("min", "max"), self.choice.seed)[0]
            return scale * _optimum(part.text, [each._of(part.parts[0]) for _, each in outcomes])
        mean = sum(weight * each._of(part.parts[0]) for weight, each in outcomes)
        if part.text == r"\Cov":
            return sum(
                weight * (each._of(part.parts[0]) - mean) * each._of(part.parts[-1]) for weight, each in outcomes
            )
        return mean if part.text.startswith("E") else mean * (1 + _drawn(part.text, self.choice.seed)[0])

    def _derivative(self, part: Part) -> complex:
        """What does not show how it depends on the variable has a derivative that is one more unknown."""
        body, variable = part.parts
        at, place = self._of(variable), (variable.text, tuple(map(self._of, variable.parts)))

        def moved(by: float) -> complex:
            if variable.kind == "name":
                return self._scope({variable.text: at + by}, self._outcome)._of(body)
            if (key := (place, at + by, self._outcome, *self._bound.items())) not in self._scopes:
                own = self.choice
                choice = Choice(own.seed, own.roles, own.defined, own.given, {**own.pinned, place: at + by})
                self._scopes[key] = StandIns(choice, self._bound, self._outcome)
            return self._scopes[key]._of(body)

        is_blind = moved(_STEP) == moved(-_STEP)
        return self._unknown("by " + variable.text, (moved(_STEP), *place[1])) if is_blind else _slope(moved)


@lru_cache(maxsize=1 << 14)
def _drawn(name: str, seed: int) -> tuple[float, ...]:
    """A few numbers between 0 and 1."""
    start = crc32(f"{name} {seed}".encode(errors="replace"))
    return tuple(math.sin(start + 1009 * place * place) * 1e4 % 1 for place in range(6))


def _optimum(operator: str, terms: Sequence[complex]) -> complex:
    if operator.startswith(r"\arg"):  # the same for any positive multiple, and with any constant added
        return (terms[0] - terms[1]) / abs(terms[0] - terms[2]) * (1 if operator.startswith(r"\argmax") else -1)
    return (max if operator.startswith((r"\max", r"\sup")) else min)(each.real for each in terms)


def _slope(moved: Callable[[float], complex]) -> complex:
    return sum(weight * moved(steps * _STEP) for steps, weight in _STENCIL) / _STEP


def _whole(value: complex) -> int:
    if value != int(value.real):
        raise ValueError
    return int(value.real)


def _positive(value: complex) -> float:
    if value.imag or value.real <= 0:
        raise ValueError
    return value.real


def _power(base: complex, exponent: complex) -> complex:
    is_whole = not exponent.imag and float(exponent.real).is_integer()
    return (base if is_whole else _positive(base)) ** exponent


def _function(name: str, values: list[complex]) -> complex:
    value = values[0]
    match name:
        case "|":
            return abs(value)
        case r"\tr" | r"\det":
            return value
        case "!" | r"\Gamma":
            return math.gamma(value.real + (name == "!"))
        case r"\binom":
            top, bottom = value.real, values[1].real
            if min(bottom, top - bottom) < 0 <= top and top.is_integer() and bottom.is_integer():
                return 0.0
            return math.gamma(top + 1) / math.gamma(bottom + 1) / math.gamma(top - bottom + 1)
    value = _positive(value) if name in (r"\log", r"\sqrt") else value
    found: complex = getattr(cmath if isinstance(value, complex) else math, name[1:])(value)
    return found


_ARITHMETIC: dict[str, Callable[[str, list[complex]], complex]] = {
    "number": lambda text, _: float(text),
    "sum": lambda _, terms: sum(terms),
    "minus": lambda _, values: -values[0],
    "product": lambda _, factors: math.prod(factors),
    "ratio": lambda _, values: values[0] / values[1],
    "power": lambda _, values: _power(*values),
    "transpose": lambda _, values: values[0],
    "function": _function,
}
