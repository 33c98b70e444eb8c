"""When a supremum is finite."""

from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables
from proofsteps.language.verdicts import Weight
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import (
    kind_of,
)
from proofsteps.prove.engine.unfolding import maps_of

LEAST_BOUND = Rule(
    "bound-everywhere",
    "a bound that holds at every point holds for the supremum, and likewise for the infimum",
    ("supremum", "infimum", "sup", "inf", "subadditivity", "maximum", "minimum"),
)
AT_A_POINT = Rule(
    "value-at-a-point",
    "the value at any one point lies between the infimum and the supremum",
    ("supremum", "infimum", "sup", "inf", "maximum", "minimum", "optimality", "choose", "choosing"),
)
OF_A_SUM = Rule(
    "optimum-of-sum",
    "the supremum of a sum is at most the sum of the suprema, since each term may then choose its own point",
    ("subadditivity",),
    weight=Weight.IDEA,
)


@LEAST_BOUND.finite("sup", "inf")
def _has_bounded_body(optimum: Binder, scope: Scope) -> bool:
    inner, body = scope.inside(optimum)
    return has_member(optimum.domain, scope) and _is_bounded(body, inner.variable, inner)


def _is_bounded(term: Term, var: Var, scope: Scope) -> bool:
    """As the variable runs through its domain."""
    if var not in free_variables(term):
        return scope.is_finite(term)
    if (value := scope.unfolded(term, recurrences=False)) is not None:
        return _is_bounded(value, var, scope)
    match term:
        case Var():
            return _is_bounded_set(scope.local[scope.variables.index(var)].domain, scope)
        case Op("apply", (function, *_)):
            maps = maps_of(function, scope)
            return maps is not None and var not in free_variables(maps) and _is_bounded_set(maps.args[-1], scope)
        case Op(kind) if OPERATORS[kind].is_bounded:
            return True
        case Op("pow", (base, Num(exponent))):
            return exponent >= 0 and _is_bounded(base, var, scope)
        case Op("div", (top, bottom)):
            return var not in free_variables(bottom) and scope.is_finite(bottom) and _is_bounded(top, var, scope)
        case Op(kind, parts) if kind in kinds_with(Is.LOCALLY_BOUNDED):
            return all(_is_bounded(part, var, scope) for part in parts)
        case Binder("sum", _, domain) if var not in free_variables(domain) and scope.is_finite_set(domain):
            inner, body = scope.inside(term)
            return _is_bounded(body, var, inner)
    return False


def _is_bounded_set(domain: Term | None, scope: Scope) -> bool:
    if domain is None:
        return False
    is_interval = kind_of(domain) == "interval" and all(scope.is_finite(end) for end in children(domain)[:2])
    return is_interval or kind_of(domain) == "simplex" or scope.is_finite_set(domain)
