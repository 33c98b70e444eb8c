"""Whether a term can be infinite."""

from functools import partial

from proofsteps.language.build import op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.definitions import defining_terms, is_recurrence, variables_behind
from proofsteps.prove.engine.registry import REGISTRY
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, kinds_in

_UNBOUNDED = kinds_with(Is.POSSIBLY_INFINITE)
_UNBOUNDING = kinds_with(Is.INFINITE_WITH_A_PART)
_DOUBTFUL = _UNBOUNDED | kinds_with(Is.ACCUMULATION) | {"cardinality"}


def is_finite(term: Term, scope: Scope) -> bool:
    context = scope.context
    behind = variables_behind(term, context) if context.definitions else ()
    bodies = [each.body for each in context.definitions if each.var in behind]
    if all(_DOUBTFUL.isdisjoint(kinds_in(each)) for each in (term, *bodies)):
        return True
    kind = kind_of(term)
    for use in REGISTRY.finite:
        if kind in use.kinds and scope.work.attempt(partial(use.run, term, scope)):
            return True
    for definition, _, value in defining_terms(term, context):
        if is_recurrence(definition, context):
            if any(kinds_in(each) & _UNBOUNDED for each in bodies):
                return False
        elif not scope.is_finite(value):
            return False
    if isinstance(term, Binder):
        return _is_finite_binder(term, scope)
    if isinstance(term, Var) or not isinstance(term, Op) or kind in ("range", "interval"):
        return True
    if kind == "cardinality":
        return scope.is_finite_set(term.args[0])
    parts = term.args[:1] if kind == "pnorm" else term.args
    return kind not in _DOUBTFUL and all(map(scope.is_finite, parts))


def _is_finite_binder(binder: Binder, scope: Scope) -> bool:
    if binder.kind in kinds_with(Is.OPTIMISER | Is.OF_A_STATEMENT):
        return True
    if binder.kind in (*kinds_with(Is.ACCUMULATION), "sup", "inf"):
        if not scope.is_finite_set(binder.domain):
            return False
        if binder.kind in ("sup", "inf") and not has_member(binder.domain, scope):
            return False
    elif binder.kind in _UNBOUNDED:
        return False
    inner, body = scope.inside(binder)
    return inner.is_finite(body)


def _inner_terms(term: Term, scope: Scope) -> list[tuple[Term, Scope]]:
    """The parts of the term and the values of its definitions, each with its scope."""
    if isinstance(term, Binder):
        inner, body = scope.inside(term)
        return [(body, inner), *([(term.domain, scope)] if kind_of(term.domain) == "filter" else [])]
    values = [value for each, _, value in defining_terms(term, scope.context) if not is_recurrence(each, scope.context)]
    return [(part, scope) for part in (*values, *children(term))]


def is_continuous_at_infinity(term: Term, scope: Scope) -> bool:
    """Whether its value is the limit of its values as the infinite parts grow. Only then do real numbers tell it."""
    if "filter" not in kinds_in(term) and scope.is_finite(term):
        return True
    jumping: tuple[Term, ...]
    match term:
        case Op(kind) if kind in kinds_with(Is.STEPPED):
            jumping = term.args
        case Op("cases", parts):
            jumping = parts[::2]
        case Op("pow", (base, exponent)) if not isinstance(exponent, Num):
            # With an infinite part in each, a positive base may still end at 0^0 or ∞^0.
            is_smooth = any(map(scope.is_finite, term.args)) and scope.shows(op(">", base, 0))
            jumping = () if is_smooth else term.args
        case Op("apply", (_, *arguments)) if not scope.unfolded(term, recurrences=False):
            jumping = tuple(arguments)
        case _:
            jumping = ()
    parts_inside = _inner_terms(term, scope)
    if kind_of(term) == "filter":
        return all(inner.is_finite(part) for part, inner in parts_inside)
    return all(map(scope.is_finite, jumping)) and all(is_continuous_at_infinity(*each) for each in parts_inside)


def stays_infinite(term: Term, scope: Scope) -> bool:
    """Whether an infinite part makes the whole infinite. From exp(-s) ≤ x, real numbers would wrongly give x > 0."""
    if kind_of(term) == "infinity" or scope.is_finite(term):
        return True
    match term:
        case Op("div", (top, bottom)):
            return scope.is_finite(bottom) and stays_infinite(top, scope)
        case Op("pow", (base, Num(exponent))):
            return exponent > 0 and stays_infinite(base, scope)
        case Op(kind) if kind not in _UNBOUNDING and not any(defining_terms(term, scope.context)):
            return False
    return all(stays_infinite(*each) for each in _inner_terms(term, scope))
