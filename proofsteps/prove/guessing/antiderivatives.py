"""Guesses at antiderivatives. Nothing here is trusted: `integrals.py` differentiates each guess back."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from proofsteps.language.build import ZERO, add, apply, div, mul, neg, op, power, sub
from proofsteps.language.terms import Term, Var
from proofsteps.language.variables import children, free_variables, subterms
from proofsteps.prove.algebra.differentiation import derivative
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly, monomial_term
from proofsteps.prove.engine.parts import NOTHING, coefficients, slope, without_exponentials, without_power
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of

_MOST_STEPS = 40
_MOST_WAVES = 6


def antiderivative(body: Poly, var: Var, scope: Scope) -> Term | None:
    return _Search(var, scope).of(body)


class _Search:
    def __init__(self, var: Var, scope: Scope) -> None:
        self.var = var
        self.scope = scope
        self.steps = _MOST_STEPS

    def split(self, poly: Poly) -> dict[Monomial, Poly]:
        return poly.collected(lambda atom: atom.mentions(self.var))

    def slope(self, term: Term) -> Poly | None:
        found = derivative(term, self.var)
        return None if found is None else self.scope.normal(found.value)

    def of(self, body: Poly) -> Term | None:
        self.steps -= 1
        groups = self.split(body)
        if self.steps < 0:
            return None
        if len(groups) > 1 and (whole := self.by_chain_rule(body)) is not None:
            return whole
        parts = []
        for monomial, factor in groups.items():
            if (part := self.of_monomial(monomial)) is None:
                return None
            parts.append(mul(factor.term, part))
        return add(*parts)

    def of_monomial(self, monomial: Monomial) -> Term | None:
        if not monomial:
            return self.var
        if (direct := self.by_chain_rule(Poly.product(monomial))) is not None:
            return direct
        for guess in self.first_parts(monomial):
            if (change := self.slope(guess)) is not None:
                left = Poly.product(monomial) - change
                if not left or self.scope.equal(left.term, ZERO):
                    return guess
                if (rest := self.of(left)) is not None:
                    return add(guess, rest)
        return None

    def by_chain_rule(self, body: Poly) -> Term | None:
        """A function of one inner part whose derivative is a constant multiple of the body."""
        groups = self.split(body)
        for guess in dict.fromkeys(each for monomial in groups for each in self.outer_functions(monomial)):
            own = self.split(self.slope(guess) or NOTHING)
            if own and own.keys() == groups.keys():
                first = next(iter(own))
                if all(groups[each] * own[first] == own[each] * groups[first] for each in own):
                    return mul(div(groups[first].term, own[first].term), guess)
        return None

    def outer_functions(self, monomial: Monomial) -> Iterator[Term]:
        logarithm, _ = without_exponentials(monomial, self.scope)
        if logarithm:
            yield op("exp", logarithm.term)
        for atom, times in monomial:
            if atom.kind in ("derivative", "gradient") and isinstance(atom.args[0], Var):
                yield apply(*atom.args)
            if atom.kind == "inner":
                yield from (apply(*children(each)) for each in atom.args if kind_of(each) == "gradient")
            if atom.kind == "pow":
                yield power(atom.args[0], add(atom.args[1], 1))
            if atom.kind == "div":
                yield op("log", op("abs", atom.args[1]))
            if atom.kind in ("sin", "cos"):
                yield op("cos" if atom.kind == "sin" else "sin", *atom.args)
            yield op("log", op("abs", atom.term)) if times == -1 else monomial_term(((atom, times + 1),))
        # A power with an exponent that is no number is an exponential of a logarithm.
        for log in (
            part for part in subterms(logarithm.term) if kind_of(part) == "log" and self.var in free_variables(part)
        ):
            yield mul(children(log)[0], monomial_term(monomial))

    def first_parts(self, monomial: Monomial) -> Iterator[Term]:
        """Terms whose derivative leaves something simpler to integrate."""
        x, term = self.var, monomial_term(monomial)
        degree, others = without_power(monomial, x)
        logarithm, rest = without_exponentials(others, self.scope)
        exponent = coefficients(logarithm, x, 2)
        if exponent and exponent[2] and not rest:
            lowered = mul(power(x, max(degree - 1, 0)), monomial_term(others))
            yield div(lowered, mul(2, exponent[2].term)) if degree else self.bell(*(each.term for each in exponent))
        elif rest and all(atom.kind == "log" and times > 0 for atom, times in rest if atom.term != x) and not logarithm:
            own = Fraction(dict(monomial).get(Atom(x), 0))
            if own != -1:
                yield div(mul(x, term), own + 1)
        elif degree:
            if (inner := self.of_monomial(others)) is not None:
                yield mul(power(x, degree), inner)
        elif exponent and not exponent[2]:
            yield from self.waves(logarithm.term, exponent[1].term, rest)
        match monomial:
            case ((atom, -1),) if (square := coefficients(self.scope.normal(atom.term), x, 2)) and square[2]:
                constant, linear, leading = (each.term for each in square)
                width = op("sqrt", sub(mul(4, leading, constant), power(linear, 2)))
                yield div(mul(2, op("arctan", div(add(mul(2, leading, x), linear), width))), width)

    def bell(self, constant: Term, linear: Term, leading: Term) -> Term:
        steepness = op("sqrt", neg(leading))
        height = op("exp", sub(constant, div(power(linear, 2), mul(4, leading))))
        centred = add(self.var, div(linear, mul(2, leading)))
        return div(mul(height, op("sqrt", op("pi")), op("erf", mul(steepness, centred))), mul(2, steepness))

    def waves(self, logarithm: Term, rate: Term, factors: Monomial) -> Iterator[Term]:
        """For an exponential times sines and cosines: products of waves are sums of waves."""
        if any(atom.kind not in ("sin", "cos") or times < 0 or times % 1 for atom, times in factors):
            return
        quarter = div(op("pi"), 2)
        angles = [
            sub(atom.args[0], quarter) if atom.kind == "sin" else atom.args[0]
            for atom, times in factors
            for _ in range(int(times))
        ]
        if not 0 < len(angles) <= _MOST_WAVES:
            return
        phases = angles[:1]
        for angle in angles[1:]:
            phases = [each for phase in phases for each in (add(phase, angle), sub(phase, angle))]
        parts = []
        for phase in phases:
            if (speed := slope(phase, self.var, self.scope)) is None:
                return
            wave = add(mul(rate, op("cos", phase)), mul(speed.term, op("sin", phase)))
            is_flat = not speed and rate == ZERO
            parts.append(
                mul(self.var, op("cos", phase)) if is_flat else div(wave, add(power(rate, 2), power(speed.term, 2)))
            )
        yield div(mul(op("exp", logarithm), add(*parts)), len(phases))
