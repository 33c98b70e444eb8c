"""Whether a set is finite or has a member, and whether a number is whole."""

from fractions import Fraction

from proofsteps.language.build import (
    ZERO,
    op,
)
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.prove.algebra.formulas import has_integer_monomials
from proofsteps.prove.algebra.polynomials import Monomial, Poly
from proofsteps.prove.engine.membership import inhabited
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kinds_in, name_and_indices


def has_member(domain: Term, scope: Scope) -> bool:
    domain = scope.simplified(domain)
    # A set that is only declared is not empty, but one that is defined may be.
    named = name_and_indices(domain)
    return not (named and scope.context.definitions_of(named[0])) and scope.shows(inhabited(domain))


def is_finite_set(domain: Term, scope: Scope) -> bool:
    match domain:
        case Op("range", ends):
            return not any("infinity" in kinds_in(end) for end in ends) and all(map(scope.is_finite, ends))
        case Op("finite_set"):
            return True
        case Op("cartesian" | "maps" | "subsets", parts):
            return all(scope.is_finite_set(part) for part in parts)
        case Op("trees", (nodes, _)) | Binder("filter", _, nodes, _):
            return scope.is_finite_set(nodes)
    if (value := scope.unfolded(domain)) is not None:
        return scope.is_finite_set(value)
    declaration = scope.declared(domain)
    if declaration and isinstance(declaration.domain, Op) and declaration.domain.kind == "subsets":
        return bool(scope.has(domain, "finite")) or scope.is_finite_set(declaration.domain.args[0])
    return bool(scope.has(domain, "finite"))


def limits(domain: Term, scope: Scope) -> tuple[Poly, Poly] | None:
    """The ends of a finite range, if they are integers."""
    if isinstance(domain, Op) and domain.kind == "range" and scope.is_finite_set(domain):
        low, high = domain.args
        if scope.is_integer(low) and scope.is_integer(high):
            return scope.normal(low), scope.normal(high)
    return None


def member_count(domain: Term, scope: Scope) -> Poly:
    """Of a finite set."""
    if (ends := limits(domain, scope)) is None:
        return scope.normal(op("cardinality", domain))
    count = ends[1] - ends[0] + 1
    return count if scope.holds(count, ">=") else scope.normal(op("max", count.term, ZERO))


def is_whole(number: Term, scope: Scope) -> bool:
    return all(_is_whole_product(*each, scope) for each in scope.normal(number))


def _is_whole_product(monomial: Monomial, coefficient: Fraction, scope: Scope) -> bool:
    """Of integers and whole powers. The normal form of 2ᵏ⁻¹ is exp(k log 2)/2."""
    denominator = coefficient.denominator
    for atom, times in monomial:
        if atom.kind != "exp":
            if not has_integer_monomials(Poly.product(((atom, times),))):
                return False
            continue
        match list(scope.normal(atom.args[0]).collected(lambda each: each.kind == "log").items()):
            case [(((logarithm, 1),), count)] if isinstance(logarithm.args[0], Num):
                base, exponent = logarithm.args[0].value, count * times
            case _:
                return False
        if base.denominator != 1 or base < 2:
            return False
        while denominator % base == 0:
            denominator, exponent = denominator // base, exponent - 1
        if not scope.is_integer(exponent.term) or not scope.holds(exponent, ">="):
            return False
    return denominator == 1


def is_finite_sum(term: Term, scope: Scope) -> bool:
    return isinstance(term, Binder) and term.kind == "sum" and scope.is_finite_set(term.domain)
