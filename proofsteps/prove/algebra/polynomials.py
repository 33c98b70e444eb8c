"""Sums of monomials in opaque atoms, with rational coefficients and rational exponents.

The laws of exponents are applied without asking. So whoever gives an atom a negative exponent must know that it is
not 0, and whoever gives it a fractional one that it is not negative.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property

from proofsteps.language.build import (
    add,
    div,
    mul,
    neg,
    num,
    op,
    power,
)
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import (
    free_variables,
)
from proofsteps.prove.algebra.keys import key

_MOST_PRODUCTS = 6_000
_MOST_BITS = 50_000
_NOTHING, _UNIT = Fraction(0), Fraction(1)


class TooLargeError(Exception):
    """The expansion would not fit in any budget."""


class Atom(str):
    """A term that the algebra does not look into. It is its own key, so atoms hash and sort at the speed of text.

    With a `value`, the atom to the power `period` is that polynomial, as ‖x‖² is ⟨x, x⟩. A period of 1 makes the
    atom a mere name for a polynomial, which survives only under a negative or fractional exponent.
    """

    term: Term
    kind: str
    period: int
    value: Poly | None
    alone: Poly | None = None

    def __new__(cls, term: Term, period: int = 0, value: Poly | None = None) -> Atom:
        atom = super().__new__(cls, key(term))
        atom.term, atom.period, atom.value = term, period, value
        atom.kind = getattr(term, "kind", "")
        return atom

    @property
    def args(self) -> tuple[Term, ...]:
        return self.term.args if isinstance(self.term, Op) else ()

    def mentions(self, var: Var) -> bool:
        return var in free_variables(self.term)


Exponent = int | Fraction
Monomial = tuple[tuple[Atom, Exponent], ...]


def monomial_of(factors: Iterable[tuple[Atom, Exponent]]) -> Monomial:
    exponents: dict[Atom, Exponent] = {}
    for atom, exponent in factors:
        exponents[atom] = exponents.get(atom, 0) + exponent
    return tuple(sorted((atom, int(e) if e.denominator == 1 else e) for atom, e in exponents.items() if e))


def raised(monomial: Monomial, exponent: Exponent) -> Monomial:
    return monomial_of((atom, each * exponent) for atom, each in monomial)


class Poly:
    """Immutable. `terms` gives each monomial its coefficient, which is never 0."""

    def __init__(self, terms: dict[Monomial, Fraction]) -> None:
        self.terms = terms
        # Its value if it is a number, and room for its factors.
        self.constant = (terms.get(()) if len(terms) == 1 else None) if terms else _NOTHING
        self.factors: tuple[Fraction, Monomial] | None = None
        self._hash: int | None = None
        self._atoms: tuple[Atom, ...] | None = None
        self._negative: Poly | None = None

    @staticmethod
    def number(value: Exponent) -> Poly:
        return _ONE if value == 1 else Poly({(): Fraction(value) if isinstance(value, int) else value} if value else {})

    @staticmethod
    def of(atom: Atom, exponent: Exponent = 1) -> Poly:
        if exponent != 1:
            return Poly.product(monomial_of([(atom, exponent)]), _UNIT)
        if atom.alone is None:
            atom.alone = Poly.product(((atom, 1),), _UNIT)
        return atom.alone

    @staticmethod
    def product(monomial: Monomial, coefficient: Exponent = 1) -> Poly:
        """With each full period of an atom replaced by its value."""
        for atom, exponent in monomial:
            if atom.value is None:
                continue
            if exponent >= atom.period or (exponent < 0 and atom.value.constant):
                periods = exponent // atom.period
                rest = Poly.product(monomial_of((*monomial, (atom, -periods * atom.period))), coefficient)
                return rest * atom.value**periods
        return Poly(
            {monomial: Fraction(coefficient) if isinstance(coefficient, int) else coefficient} if coefficient else {}
        )

    @staticmethod
    def total(parts: Iterable[Poly]) -> Poly:
        present = [part for part in parts if part.terms]
        if len(present) == 1:
            return present[0]
        terms: dict[Monomial, Fraction] = {}
        for part in present:
            for monomial, coefficient in part.terms.items():
                if monomial not in terms:
                    terms[monomial] = coefficient
                elif total := terms.pop(monomial) + coefficient:
                    terms[monomial] = total
        return Poly(terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        if self._hash is None:
            # The numerators tell p from -p, and are far cheaper to hash than fractions.
            self._hash = hash(frozenset([(monomial, each.numerator) for monomial, each in self.terms.items()]))
        return self._hash

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __iter__(self) -> Iterator[tuple[Monomial, Fraction]]:
        return iter(sorted(self.terms.items()) if len(self.terms) > 1 else self.terms.items())

    def __add__(self, other: Poly | Exponent) -> Poly:
        return Poly.total((self, other if isinstance(other, Poly) else Poly.number(other)))

    def __neg__(self) -> Poly:
        if self._negative is None:
            self._negative = Poly({monomial: -coefficient for monomial, coefficient in self.terms.items()})
        return self._negative

    def __sub__(self, other: Poly | Exponent) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Exponent) -> Poly:
        if self is _ONE and isinstance(other, Poly):
            return other
        if not isinstance(other, Poly):
            if other == 1:
                return self
            return Poly({monomial: each * other for monomial, each in self.terms.items()} if other else {})
        for factor, rest in ((other, self), (self, other)):
            if factor.constant is not None:
                return rest * factor.constant
        if len(self.terms) * len(other.terms) > _MOST_PRODUCTS:
            raise TooLargeError
        return Poly.total(self.times(monomial, coefficient) for monomial, coefficient in other.terms.items())

    def times(self, factor: Monomial, scale: Exponent = 1) -> Poly:
        """Exponents are added before any period is expanded, so a name times its reciprocal is 1."""
        scaled = self * scale
        if not factor:
            return scaled
        products = {monomial_of(own + factor): each for own, each in scaled.terms.items()}
        if all(atom.value is None for monomial in products for atom, _ in monomial):
            return Poly(products)
        return Poly.total(Poly.product(monomial, each) for monomial, each in products.items())

    def __pow__(self, exponent: int) -> Poly:
        """Only a number may have a negative exponent."""
        sizes = (each.numerator.bit_length() + each.denominator.bit_length() - 2 for each in self.terms.values())
        if max(sizes, default=0) * abs(exponent) > _MOST_BITS:
            raise TooLargeError
        if self.constant is not None:
            return Poly.number(self.constant**exponent)
        if exponent <= 1:
            return {0: Poly.number(1), 1: self}[exponent]
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    @property
    def offset(self) -> Fraction:
        """The constant term."""
        return self.terms.get((), _NOTHING)

    @property
    def atom(self) -> Atom | None:
        """The atom, if this is nothing more."""
        match list(self.terms.items()):
            case [(((atom, 1),), 1)]:
                return atom
        return None

    @property
    def atoms(self) -> tuple[Atom, ...]:
        if self._atoms is None:
            self._atoms = tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))
        return self._atoms

    def mentions(self, var: Var) -> bool:
        return any(atom.mentions(var) for atom in self.atoms)

    def collected(self, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
        """Each monomial in the chosen atoms, with its coefficient in the others."""
        wanted = {atom for atom in self.atoms if chosen(atom)}
        groups: dict[Monomial, dict[Monomial, Fraction]] = {}
        for monomial, coefficient in self.terms.items():
            inside = tuple(factor for factor in monomial if factor[0] in wanted)
            outside = tuple(factor for factor in monomial if factor[0] not in wanted)
            groups.setdefault(inside, {})[outside] = coefficient
        return {monomial: Poly(groups[monomial]) for monomial in sorted(groups)}

    def linear_in(self, atom: Atom, degree: Exponent = 1) -> tuple[Poly, Poly] | None:
        """(a, b) if this is a times that power of the atom plus b. Other atoms may hold it in their arguments."""
        slope, rest = {}, {}
        for monomial, coefficient in self.terms.items():
            for place, (each, exponent) in enumerate(monomial):
                if each == atom:
                    if exponent != degree:
                        return None
                    slope[monomial[:place] + monomial[place + 1 :]] = coefficient
                    break
            else:
                rest[monomial] = coefficient
        return Poly(slope), Poly(rest)

    def sides(self) -> tuple[Poly, Poly]:
        """(p, q) with positive coefficients, such that this is p - q."""
        positive = Poly({monomial: each for monomial, each in self.terms.items() if each > 0})
        return positive, positive - self

    @cached_property
    def term(self) -> Term:
        ordered = sorted(self.terms.items(), key=lambda item: (item[1] < 0, not item[0], item[0]))
        parts = [(monomial_term(monomial, abs(each)), each < 0) for monomial, each in ordered]
        return add(*(neg(part) if is_negative else part for part, is_negative in parts))


_ONE = Poly({(): _UNIT})


def monomial_term(monomial: Monomial, coefficient: Fraction = Fraction(1)) -> Term:
    above: list[Term] = [num(coefficient.numerator)] if coefficient.numerator != 1 else []
    below: list[Term] = [num(coefficient.denominator)] if coefficient.denominator != 1 else []
    for atom, exponent in sorted(monomial, key=lambda factor: not isinstance(factor[0].term, Var)):
        (above if exponent > 0 else below).append(_power_term(atom.term, max(exponent, -exponent)))
    return div(mul(*above), mul(*below)) if below else mul(*above)


def _power_term(base: Term, exponent: Exponent) -> Term:
    if exponent == 1:
        return base
    return op("sqrt", base) if exponent * 2 == 1 else power(base, exponent)


@cache
def partitions(items: int, blocks: int) -> int:
    """The Stirling number of the second kind."""
    if not items or not blocks:
        return int(items == blocks)
    return blocks * partitions(items - 1, blocks) + partitions(items - 1, blocks - 1)
