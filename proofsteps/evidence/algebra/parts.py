"""A side as arithmetic on parts that are known only by their spelling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from proofsteps.read.formula.syntax.pieces import Pieces

_Operation = Literal["number", "sum", "minus", "product", "ratio", "power", "transpose", "function"]
Kind = Literal[_Operation, "name", "call", "joint", "atom", "total", "ranging", "mean", "derivative"]
ARITHMETIC: tuple[Kind, ...] = ("number", "sum", "minus", "product", "ratio", "power", "transpose", "function")
NAMED: tuple[Kind, ...] = ("name", "call", "joint", "atom")
INFINITY = r"\infty"
OPTIMA = (r"\max", r"\min", r"\sup", r"\inf", r"\argmax", r"\argmin")
_UNORDERED: tuple[Kind, ...] = ("sum", "product", "joint")


@dataclass(eq=False)
class Part:
    """It is made from the `pieces`: for a term of a sum, with its sign. Its `text` spells it, or its operator.

    A "call" is an unknown function of its parts, of which the first so many are `indices`, and it may have `primes`.
    A "joint" is the probability of all its parts. An "atom" is not taken apart, and has some `letters`.
    The `letters` of an operator are its counters: a "total" has a body and two limits, and a "ranging" only a body.
    A "derivative" has a body and a variable.
    """

    kind: Kind
    pieces: Pieces = ()
    parts: tuple[Part, ...] = ()
    text: str = ""
    letters: tuple[str, ...] = ()
    indices: int = 0
    primes: int = 0

    def having(self, parts: tuple[Part, ...]) -> Part:
        return Part(self.kind, self.pieces, parts, self.text, self.letters, self.indices, self.primes)

    @cached_property
    def key(self) -> str:
        """The same for parts that differ only in brackets, and in the order of their terms and factors."""
        inner = [each.key for each in self.parts]
        if self.kind in ("sum", "product") and len(inner) == 1:
            return inner[0]
        listed = ",".join(sorted(inner) if self.kind in _UNORDERED else inner)
        return f"{self.kind}{''.join(self.letters)}:{self.text}{self.primes or ''}({listed})"

    @cached_property
    def within(self) -> tuple[Part, ...]:
        """Itself, and its parts at every depth."""
        return (self, *(part for each in self.parts for part in each.within))

    @cached_property
    def heads(self) -> tuple[str, ...]:
        """The spelling of each unknown in it, as often as it stands there. A counter is none."""
        parts = (each for each in self.parts if self.kind != "total" or each.text != INFINITY)
        inner = (head for each in parts for head in each.heads if head not in self.letters)
        return (self.text, *inner) if self.kind in NAMED else tuple(inner)

    @property
    def is_call(self) -> bool:
        """A p(x) may be any function."""
        return self.kind == "call" or (self.kind == "joint" and len(self.parts) == 1)

    @property
    def bare(self) -> Part:
        """Without the brackets around it."""
        return self.parts[0].bare if self.kind == "sum" and len(self.parts) == 1 else self


Equation = tuple[Part, Part]


def number(text: str, pieces: Pieces = ()) -> Part:
    return Part("number", pieces, text=text)


def quantities_of(part: Part) -> Iterator[Part]:
    """The largest parts that are no arithmetic."""
    if part.kind in ARITHMETIC:
        yield from (quantity for each in part.parts for quantity in quantities_of(each))
    else:
        yield part


def unsigned(part: Part) -> str:
    """The same for parts that differ only in their signs."""
    inner = sorted(map(unsigned, part.parts))
    return inner[0] if part.kind in ("sum", "minus") and len(inner) == 1 else f"{part.text}({','.join(inner)})"


def keys_of(equation: Equation) -> frozenset[str]:
    return frozenset(side.key for side in equation)
