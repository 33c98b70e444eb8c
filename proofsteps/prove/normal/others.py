"""Normal forms of terms that have no arithmetic of their own, and the last word on every atom."""

from functools import partial

from proofsteps.language.build import FALSE, INFINITY, MINUS_INFINITY, TRUE, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import Scalar, Truth
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.prove.algebra.factors import factored, reduced
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.conditions.signs import sign_of
from proofsteps.prove.engine.registry import REGISTRY
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import comparison
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of, negated, shaped_like
from proofsteps.prove.engine.unfolding import called


def simplified(term: Term, scope: Scope) -> Term:
    if kind_of(term) in ("infinity", "neg") and term in (INFINITY, MINUS_INFINITY):
        return term
    sort = sort_of(term)
    if isinstance(sort, Scalar):
        return reduced(scope.normal(term)).term
    if shape_of(sort):
        return scope.array(term).term
    if isinstance(sort, Truth) and (plainer := _statement(term, scope)) is not None:
        return plainer
    term = with_normal_parts(term, scope)
    return term if (value := resolved(term, scope)) is None else scope.simplified(value)


def with_normal_parts(term: Term, scope: Scope) -> Term:
    match term:
        case Binder("argmin" | "argmax"):
            # Which of several minimisers is meant goes with the way it is written.
            return term
        case Binder(kind, _, domain):
            inner, body = scope.inside(term)
            return Binder(kind, inner.variable, scope.simplified(domain), inner.simplified(body))
        case Op(kind, (body, *given)) if kind in EXPECTATIONS:
            return op(kind, _shaped(body, scope.sure), *given)
        case Op("matrix", (rows, columns, *entries)):
            return op("matrix", rows, columns, *map(scope.simplified, entries))
        case Op(kind) if kind in kinds_with(Is.SIZED):
            # Dimensions match only as written.
            return term
        case Op("part", (whole, position)):
            return op("part", scope.simplified(whole), position)
        case Op(kind, args):
            return op(kind, *(_shaped(arg, scope) if kind == "tuple" else scope.simplified(arg) for arg in args))
    return term


def _shaped(term: Term, scope: Scope) -> Term:
    return shaped_like(scope.simplified(term), term)


def resolved(atom: Term, scope: Scope) -> Term | None:
    """Another term for an atom whose parts are normal: by an equation in force, a definition or a rule."""
    kind = kind_of(atom)
    scope = scope.sure if kind in EXPECTATIONS else scope
    for equation in scope.equations:
        if kind_of(equation.old) == kind and key(equation.old) == key(atom):
            scope.work.trail += equation.notes
            return equation.new
    if (value := _unpacked(atom, scope)) is not None:
        return value
    for use in REGISTRY.rewrites_of(kind):
        value = scope.work.attempt(partial(use.run, atom, scope))
        if value is not None and key(value) != key(atom):
            scope.note(use.rule)
            return value
    return None


def _unpacked(atom: Term, scope: Scope) -> Term | None:
    match atom:
        case Op("apply", (function, *arguments)):
            return called(function, tuple(arguments), scope)
        case Op("at", (Binder("sequence") as sequence, index)):
            return scope.instance(sequence, index)
        case Op("part", (Op("tuple", parts), Num(position))):
            return parts[int(position) - 1]
    return scope.unfolded(atom, recurrences=False) if scope.unfolds else None


def _statement(claim: Term, scope: Scope) -> Term | None:
    if scope.shows(claim):
        return TRUE
    if scope.shows(negated(claim)):
        return FALSE
    if compared := comparison(claim, scope):
        return _relation(*compared, scope)
    match claim:
        case Op("not", (part,)) if negated(part) != claim and not isinstance(part, Binder):
            return scope.simplified(negated(part))
        case Op("and" | "or", parts):
            neutral = TRUE if claim.kind == "and" else FALSE
            kept = {key(each): each for each in map(scope.simplified, parts) if each != neutral}
            return op(claim.kind, *kept.values()) if len(kept) > 1 else next(iter(kept.values()), neutral)
    return None


def _relation(poly: Poly, relation: str, scope: Scope) -> Term:
    """Without the factors whose sign is known, so that y/t ≥ 1 and y ≥ t are one statement."""
    number, factors = factored(poly)
    sign, kept = 1 if number > 0 else -1, []
    for factor in factors:
        if known := scope.work.attempt(partial(sign_of, (factor,), scope, strict=True)):
            sign *= known
        else:
            kept.append(factor)
    larger, smaller = Poly.product(tuple(kept), sign if ">" in relation else 1).sides()
    return op(relation.replace(">", "<"), smaller.term, larger.term)
