"""Closed forms for sums, factorials and roundings, each with a bound on its error."""

from dataclasses import replace
from fractions import Fraction

from proofsteps.language.build import ONE, add, div, mul, op, power, sub
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.engine.scope import Scope

_MOST_PIECES = 24


def pieces(poly: Poly, scope: Scope) -> list[Poly]:
    """Polynomials whose sizes add up to at least the size of this one. The first is its main part."""
    done: list[Poly] = []
    waiting = [poly]
    while waiting and len(done) + len(waiting) < _MOST_PIECES:
        current = waiting.pop(0)
        for atom in current.atoms:
            if (line := current.linear_in(atom)) and (found := _estimate(atom, scope)):
                (slope, rest), (main, *errors) = line, map(scope.normal, found)
                waiting = [slope * main + rest, *waiting, *(slope * each for each in errors)]
                break
        else:
            done.append(current)
    return done + waiting


def _estimate(atom: Atom, scope: Scope) -> tuple[Term, ...] | None:
    """A main term, and terms whose sizes add up to at least its error."""
    match atom.term:
        case Op("floor" | "ceil", (part,)):
            return part, ONE
        case Op("log", (Op("factorial", (count,)),)) if scope.is_integer(count) and scope.shows(op(">=", count, 1)):
            # Stirling: what is left lies between log √(2π) and 1.
            return sub(mul(add(count, Fraction(1, 2)), op("log", count)), count), ONE
        case Binder("sum", _, Op("range", (Num(first) as low, high))) as total if first.denominator == 1:
            if scope.is_finite(high) and scope.is_integer(high) and scope.shows(op(">=", high, low)):
                return _by_integral(total, low, high, scope)
    return None


def _by_integral(total: Binder, low: Num, high: Term, scope: Scope) -> tuple[Term, ...] | None:
    """The sum of a monotone function differs from its integral by at most its size at one of the ends."""
    inner, body = scope.inside(total)
    match list(inner.normal(body)):
        case [(((atom, exponent),), 1)] if shift := _shift(atom, inner):
            moved = replace(total, body=power(total.var, exponent))
            return _by_integral(moved, Num(low.value + shift), add(high, shift), scope)
        case [(((atom, exponent),), 1)] if atom.term == inner.variable and low.value >= (exponent < 0):
            if exponent == -1:
                return sub(op("log", high), op("log", low)), ONE
            area = div(sub(power(high, exponent + 1), power(low, exponent + 1)), exponent + 1)
            return area, power(high if exponent > 0 else low, exponent)
        case [(((atom, 1),), 1)] if atom.term == op("log", inner.variable) and low.value >= 1:
            above, below = (sub(mul(end, op("log", end)), end) for end in (high, low))
            return sub(above, below), op("log", high)
    return None


def _shift(atom: Atom, inner: Scope) -> Fraction | None:
    """The whole number c of an atom that stands for the index plus c."""
    found = (atom.value - inner.normal(inner.variable)).constant if atom.value and atom.period == 1 else None
    return Fraction(found) if found and found.denominator == 1 else None


def stirling(count: Term) -> Term:
    """Its ratio to the factorial tends to 1 as the count grows."""
    return mul(op("sqrt", mul(2, op("pi"), count)), op("exp", sub(mul(count, op("log", count)), count)))
