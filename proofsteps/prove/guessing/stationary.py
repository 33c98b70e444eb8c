"""Guesses at where a formula is flat, or has a kink."""

from collections.abc import Iterator
from fractions import Fraction

from proofsteps.language.build import ZERO, add, div, mul, neg, op, power, sub
from proofsteps.language.sorts import REAL, Vector
from proofsteps.language.terms import Term, Var
from proofsteps.language.variables import children, free_variables, substitute
from proofsteps.prove.algebra.arrays import word_term
from proofsteps.prove.algebra.differentiation import gradient
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.engine.parts import NOTHING, swapped
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, open_subterms


def flat_or_kinked(body: Term, x: Var, scope: Scope) -> Iterator[Term]:
    kink = next((part for part in open_subterms(body) if kind_of(part) == "abs" and x in free_variables(part)), None)
    if kink is not None and x.sort == REAL:
        (inside,) = children(kink)
        for branch in (inside, neg(inside)):
            if found := gradient(swapped(body, kink, branch), x):
                yield from stationary_points(found.value, x, scope)
        yield from stationary_points(inside, x, scope)
    elif (found := gradient(body, x) or gradient(scope.simplified(body), x)) is not None:
        yield from stationary_points(found.value, x, scope)


def stationary_points(slope: Term, x: Var, scope: Scope) -> Iterator[Term]:
    """Guesses at where the slope is 0."""
    if isinstance(x.sort, Vector):
        yield from _of_linear_system(slope, x, scope)
    elif x.sort == REAL:
        for atom, times in factored(scope.normal(slope))[1]:
            if times > 0 and atom.mentions(x) and atom.kind != "exp":
                yield from _solutions(Poly.of(atom), x, scope)


def _of_linear_system(slope: Term, x: Var, scope: Scope) -> Iterator[Term]:
    array = scope.array(slope)
    moving = [(word[:-1], times.term) for word, times in array if word and word[-1] == (Atom(x), False)]
    matrix = add(*(mul(times, word_term(word, array.rows)) for word, times in moving))
    if moving and x not in free_variables(matrix):
        rest = neg(substitute(array.term, {x: mul(0, x)}))
        yield mul(op("inverse", matrix), rest) if any(word for word, _ in moving) else div(rest, moving[0][1])


def _solutions(poly: Poly, x: Var, scope: Scope) -> Iterator[Term]:
    logs = poly.collected(lambda atom: atom.kind == "log" and atom.mentions(x))
    if len(logs) > 1 and all(len(each) <= 1 and all(times == 1 for _, times in each) for each in logs):
        rest = logs.pop((), NOTHING)
        if len(logs) == 2 and not rest.mentions(x) and not Poly.total(logs.values()):
            (first, size), (second, _) = ((each[0][0].args[0], scale) for each, scale in logs.items())
            yield from _solutions(scope.normal(sub(mul(first, op("exp", div(rest.term, size.term))), second)), x, scope)
            return
    for monomial, _ in poly:
        for atom, times in monomial:
            if atom.mentions(x) and atom.value is not None and atom.period == 1 and times < 0 == times % 1:
                yield from _solutions(poly.times(((atom, -times),)), x, scope)
                return
    groups = poly.collected(lambda atom: atom.mentions(x))
    atoms = list(dict.fromkeys(atom for monomial in groups for atom, _ in monomial))
    if len(atoms) != 1:
        return
    terms = sorted((Fraction(monomial[0][1] if monomial else 0), times.term) for monomial, times in groups.items())
    if len(terms) == 1:
        yield from _undone(atoms[0].term, ZERO, x, scope)
    elif len(terms) == 2:
        (low, first), (high, second) = terms
        root = power(neg(div(first, second)), 1 / (high - low))
        for value in (root, neg(root))[: 2 if (high - low) % 2 == 0 else 1]:
            yield from _undone(atoms[0].term, value, x, scope)


def _undone(term: Term, value: Term, x: Var, scope: Scope) -> Iterator[Term]:
    """Values of x at which the term has this value."""
    if term == x:
        yield value
    elif kind_of(term) in ("exp", "log"):
        inverse = op("log" if kind_of(term) == "exp" else "exp", value)
        yield from _solutions(scope.normal(add(children(term)[0], neg(inverse))), x, scope)
    elif kind_of(term) == "add":
        yield from _solutions(scope.normal(add(term, neg(value))), x, scope)
