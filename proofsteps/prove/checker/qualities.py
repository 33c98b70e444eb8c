"""Whether a hypothesis of a lemma is met."""

from collections.abc import Callable

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import INFINITY, mul, op
from proofsteps.language.context import Property, PropertyKind
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import free_variables_of
from proofsteps.lemmas.filling import by_name
from proofsteps.prove.conditions import properties
from proofsteps.prove.conditions.domains import has_value
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of
from proofsteps.prove.engine.unfolding import argument_domains
from proofsteps.prove.normal.words import shape
from proofsteps.prove.tactics.probability.subgaussian import variance_proxy


def is_met(condition: Requirement, scope: Scope, *, hard: bool) -> bool:
    match condition:
        case Quality(name, args):
            return scope.remembered(condition, lambda: TESTS[name](scope, *args))
        case Op("=", (left, right)) if shape_of(sort_of(left)) and scope.equal(left, right):
            return True
        case Op("and", parts):
            return all(is_met(part, scope, hard=hard) for part in parts)
    return scope.shows(condition, hard=hard)


def _named(function: Binder, scope: Scope) -> tuple[Term, int] | None:
    """(g, k), if the function is g in its argument k, on all of its domain there, and with the others in theirs."""
    match function.body:
        case Op("apply", (name, *arguments)) if function.var in arguments:
            place = arguments.index(function.var)
            domains = argument_domains(name, scope) or [whole_space(sort_of(each)) for each in arguments]
            others = [pair for k, pair in enumerate(zip(arguments, domains, strict=True)) if k != place]
            if function.var in free_variables_of((name, *(each for each, _ in others))):
                return None
            is_inside = all(not domain or scope.shows(op("in", each, domain), hard=True) for each, domain in others)
            return (name, place) if is_inside and domains[place] == function.domain else None
    return None


def _declared(kind: PropertyKind) -> Callable[..., bool]:
    def test(scope: Scope, function: Binder, size: Term | None = None) -> bool:
        named = _named(function, scope)
        found = named and scope.has(named[0], kind, named[1])
        if not found or (kind == "strongly_convex" and not properties.is_convex_set(function.domain, scope)):
            return False
        return size is None or (found.parameter is not None and scope.equal(found.parameter, size))

    return test


def _bends(direction: int) -> Callable[[Scope, Binder], bool]:
    def test(scope: Scope, function: Binder) -> bool:
        if (named := _named(function, scope)) and properties.declared_to_bend(named[0], direction, named[1], scope):
            return properties.is_convex_set(function.domain, scope)
        return (properties.is_convex if direction == 1 else properties.is_concave)(function, scope)

    return test


def _is_smooth(scope: Scope, function: Binder, size: Term) -> bool:
    if _declared("smooth")(scope, function, size):
        return True
    stated = properties.stated_smoothness(name, scope) if (name := by_name(function)) is not function else None
    return stated is not None and scope.equal(stated, size)


def _is_differentiable(scope: Scope, function: Binder, point: Term) -> bool:
    """By declaration, or since a side or a hypothesis would otherwise be undefined."""
    if (name := by_name(function)) is function:
        return False
    slope = op("derivative" if is_number(point) else "gradient", name, point)
    return bool(scope.has(name, "differentiable") or scope.has(name, "smooth")) or scope.shows(has_value(slope))


def _is_norm(scope: Scope, function: Binder) -> bool:
    match function.body:
        case Op("pnorm", (body, order)) if function.var not in free_variables_of((order,)):
            return body == function.var and (order == INFINITY or scope.shows(op(">=", order, 1)))
        case Op(kind, (body,)):
            return body == function.var and kind in kinds_with(Is.NORM)
    return False


def _is_subgaussian(scope: Scope, value: Term, proxy: Term) -> bool:
    own = variance_proxy(value, scope)
    return own is not None and (own == proxy or scope.equal(own, proxy))


def _are_subgaussian(scope: Scope, family: Binder, proxy: Term) -> bool:
    inner, body = scope.inside(family)
    return _is_subgaussian(inner, body, proxy)


TESTS: dict[str, Callable[..., bool]] = {
    "finite": lambda scope, domain: scope.is_finite_set(domain),
    "countable": lambda scope, domain: kind_of(domain) == "range" or scope.is_finite_set(domain),
    "inhabited": lambda scope, domain: has_member(domain, scope),
    "convex_set": lambda scope, domain: properties.is_convex_set(domain, scope),
    "closed_convex": lambda scope, domain: properties.has_property(domain, Property("convex"), None, scope),
    "real": lambda scope, value: scope.is_finite(value),
    "symmetric": lambda scope, matrix: scope.equal(matrix, op("transpose", matrix)),
    "invertible": lambda scope, matrix: scope.shows(op("!=", op("det", matrix), 0)),
    "orthogonal": lambda scope, matrix: scope.equal(
        mul(op("transpose", matrix), matrix), op("identity", shape(matrix)[0])
    ),
    "is_norm": _is_norm,
    "convex": _bends(1),
    "concave": _bends(-1),
    "increasing": _declared("increasing"),
    "decreasing": _declared("decreasing"),
    "everywhere": lambda scope, function: kind_of(function.domain) in kinds_with(Is.WHOLE_SPACE),
    "differentiable": _is_differentiable,
    "strongly_convex": _declared("strongly_convex"),
    "smooth": _is_smooth,
    "lipschitz": _declared("lipschitz"),
    "subgaussian": _is_subgaussian,
    "all_subgaussian": _are_subgaussian,
}
