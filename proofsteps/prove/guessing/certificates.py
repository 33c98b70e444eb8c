"""Certificates that a polynomial is not negative under constraints, and their exact check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from flint import fmpq

Polynomial = Any  # FLINT's, with rational coefficients


@dataclass(frozen=True)
class System:
    """Is `target` at least 0 wherever all of `signs` are, and all of `equations` are 0?"""

    target: Polynomial
    signs: Sequence[Polynomial]
    equations: Sequence[Polynomial]

    def reduced(self, poly: Polynomial) -> Polynomial:
        """It has the same value wherever the equations hold."""
        return self.divided(poly)[1]

    def divided(self, poly: Polynomial) -> tuple[list[Polynomial], Polynomial]:
        """The multiple of each equation that the polynomial holds, and the rest."""
        quotients = [poly * 0 for _ in self.equations]
        while True:
            before = poly
            for place, each in enumerate(self.equations):
                quotient, poly = divmod(poly, each)
                quotients[place] += quotient
            if poly == before:
                return quotients, poly

    def product(self, factors: Sequence[int]) -> Polynomial:
        return prod((self.signs[each] for each in factors), start=self.target.context().constant(1))


@dataclass(frozen=True)
class Square:
    """`weight` times the square of `root`, times the system's signs at the positions `factors`."""

    weight: fmpq
    factors: tuple[int, ...]
    root: Polynomial


def excess(squares: Sequence[Square], system: System) -> Polynomial:
    return system.target - sum(each.weight * system.product(each.factors) * each.root**2 for each in squares)


def certifies(squares: Sequence[Square], system: System) -> bool:
    """The search that proposes the squares works in floating point."""
    return all(each.weight >= 0 for each in squares) and system.reduced(excess(squares, system)) == 0
