"""A normal form seen as a function of one variable."""

from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import (
    children,
    free_variables_of,
    with_children,
)
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of

NOTHING = Poly({})


def coefficients(poly: Poly, var: Var, degree: int) -> list[Poly] | None:
    """Those of the powers from 0 to `degree`, if this is such a polynomial in the variable."""
    groups = poly.collected(lambda atom: atom.mentions(var))
    found = [groups.pop(((Atom(var), power),) if power else (), NOTHING) for power in range(degree + 1)]
    return None if groups else found


def slope(term: Term, var: Var, scope: Scope) -> Poly | None:
    """The a of a term that is a times the variable plus a constant."""
    line = coefficients(scope.normal(term), var, 1)
    return None if line is None else line[1]


def without_power(monomial: Monomial, var: Var) -> tuple[int, Monomial]:
    """The whole positive power of the variable among the factors, or 0; and the other factors."""
    power = dict(monomial).get(Atom(var), 0)
    if power < 0 or power % 1:
        return 0, monomial
    return int(power), tuple(factor for factor in monomial if factor[0] != Atom(var))


def without_exponentials(monomial: Monomial, scope: Scope) -> tuple[Poly, Monomial]:
    """The logarithm of the exponential factors, and the other factors."""
    logarithm = Poly.total(scope.normal(atom.args[0]) * times for atom, times in monomial if atom.kind == "exp")
    return logarithm, tuple(factor for factor in monomial if factor[0].kind != "exp")


def swapped(term: Term, old: Term, new: Term) -> Term:
    """With `new` for `old`, also under binders that capture neither, but not inside an expectation."""
    if kind_of(term) == kind_of(old) and Atom(term) == Atom(old):
        return new
    # Local variables of one depth have one key, whatever their names.
    if isinstance(term, Binder) and key(term.var) in map(key, free_variables_of((old, new))):
        return term
    if isinstance(term, Op) and term.kind in EXPECTATIONS:
        return term
    return with_children(term, [swapped(child, old, new) for child in children(term)])
