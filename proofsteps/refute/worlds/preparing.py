"""Hypotheses that are better built than checked become definitions, domains and bounds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeGuard

from proofsteps.language import build, sorts
from proofsteps.language.chains import FLIPPED, RELATIONS
from proofsteps.language.context import Context, Declaration, Definition, Hypothesis, Property, PropertyKind
from proofsteps.language.operators import BINDERS, Is, kinds_with
from proofsteps.language.shapes import dimensions_in, element_sort_of, sort_of
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import (
    alike,
    free_variables,
    free_variables_of,
    instance,
    substitute,
    subterms,
)
from proofsteps.refute.evaluate.families import index_variables
from proofsteps.refute.worlds.densities import with_density
from proofsteps.refute.worlds.domains import Bound, everything_of
from proofsteps.refute.worlds.survey import needs


def conjuncts(claim: Term) -> Iterator[Term]:
    match claim:
        case Op("and", parts):
            for part in parts:
                yield from conjuncts(part)
        case Binder("forall", var, domain, body):
            yield from (Binder("forall", var, domain, part) for part in conjuncts(body))
        case _:
            yield claim


def prepared(context: Context) -> tuple[Context, frozenset[Var]]:
    """A context whose worlds all meet the given one, and the names that hypotheses now define or confine."""
    context = _with_light_tails(context)
    claims = [part for each in context.hypotheses for part in conjuncts(each.claim)]
    context = replace(context, hypotheses=())
    kept, settled = [], set()
    for claim in claims:
        if definition := _as_definition(claim, context):
            context = replace(context, definitions=(*context.definitions, definition))
            settled.add(definition.var)
        elif declaration := _as_domain(claim, context):
            context = context.declaring(declaration)
            settled.add(declaration.var)
        elif slackened := _with_slack(claim, context) or with_density(claim, context):
            context = slackened
            settled.add(context.definitions[-1].var)
        else:
            kept.append(claim)
            if declaration := _as_orthogonal(claim, context):
                context = context.declaring(declaration)
    # Equations go first, since meeting one would undo what was done for an inequality.
    kept.sort(key=lambda claim: not any(isinstance(part, Op) and part.kind == "=" for part in subterms(claim)))
    return context.assuming(*map(Hypothesis, kept)), frozenset(settled)


def _with_light_tails(context: Context) -> Context:
    """What is centred and stays within σ of 0 is σ-sub-Gaussian, also where that word includes the mean 0."""
    for declaration in context.declarations:
        for size in (
            each.parameter for each in declaration.properties if each.kind == "sub_gaussian" and each.parameter
        ):
            var, indices = declaration.var, declaration.indices
            centred: Term = build.op("=", build.op("expectation", build.at(var, *indices) if indices else var), 0)
            for index in indices:
                centred = build.for_every(index, centred, build.op("indices", declaration.start))
            bounded = replace(declaration, domain=build.interval(build.neg(size), size), properties=())
            is_said = any(alike(centred, each.claim) for each in context.hypotheses)
            context = context.declaring(bounded).assuming(*[Hypothesis(centred)] * (not is_said))
    return context


def _is_free(term: Term, context: Context) -> bool:
    """Whether the term is a name that may be given any value of its domain."""
    if not isinstance(term, Var) or term not in context.declared or context.definitions_of(term):
        return False
    declaration = context.declared[term]
    # The properties of a matrix can be checked afterwards; those of a function or a set cannot.
    return not declaration.randomness and (not declaration.properties or isinstance(term.sort, sorts.Matrix))


def _can_be(name: Term, value: Term, context: Context) -> bool:
    return _is_free(name, context) and name not in needs(value, context) and not context.is_random(value)


def _as_definition(claim: Term, context: Context) -> Definition | None:
    match claim:
        case Op("=", (left, right)):
            for name, value in ((left, right), (right, left)):
                if _may_define(name, value, context):
                    return Definition(name, value)
                if isinstance(value, Binder) and value.kind in kinds_with(Is.OPTIMUM):
                    kind = "argmin" if BINDERS[value.kind].direction < 0 else "argmax"
                    return _as_optimiser(name, replace(value, kind=kind), context)
            solved = (*_solutions(right, left), *_solutions(left, right))
            return next((Definition(name, value) for name, value in solved if _may_define(name, value, context)), None)
        case Binder("forall", _, _, Op("<=" | ">=" as relation, (left, right))):
            at_most = "argmin", "argmax"
            for (best, other), kind in zip(
                ((left, right), (right, left)), at_most[:: 1 if relation == "<=" else -1], strict=True
            ):
                if found := _as_optimiser(best, Binder(kind, claim.var, claim.domain, other), context):
                    return found
        case Binder("forall", index, Op("indices" | "range", (Num(first), *_)), Op("=", (left, right))):
            return _as_recurrence(index, int(first), left, right, context) or _as_recurrence(
                index, int(first), right, left, context
            )
    return None


def _may_define(name: Term, value: Term, context: Context) -> TypeGuard[Var]:
    """An integer is left free unless the value is one too, since it would seldom be."""
    if not isinstance(name, Var) or (name.sort == sorts.INTEGER and sort_of(value) != sorts.INTEGER):
        return False
    is_shape = any(name in free_variables_of(dimensions_in(var.sort)) for var in context.declared)
    return not is_shape and _can_be(name, value, context)


def _solutions(side: Term, value: Term) -> Iterator[tuple[Term, Term]]:
    """Parts of one side of an equation, each with what it must equal; the last part first."""
    match side:
        case Op("add", parts):
            for place in reversed(range(len(parts))):
                others = map(build.neg, (*parts[:place], *parts[place + 1 :]))
                yield from _solutions(parts[place], build.add(value, *others))
        case Op("neg", (part,)):
            yield from _solutions(part, build.neg(value))
        case Op("mul", (Num(factor), part)) if factor:
            yield from _solutions(part, build.div(value, factor))
        case _:
            yield side, value


def _with_slack(claim: Term, context: Context) -> Context | None:
    """A ⪯ B, for a free B, is met by B = A + S with S positive. No draw would come near the boundary."""
    if not isinstance(claim, Op) or claim.kind not in kinds_with(Is.MATRIX_ORDER):
        return None
    small, large = claim.args
    for name, other, direction in ((large, small, 1), (small, large, -1)):
        if isinstance(name, Var) and _can_be(name, other, context):
            slack = Var(name.name, name.sort, -600)
            kind: PropertyKind = "positive_semidefinite" if claim.kind == "preceq" else "positive_definite"
            definition = Definition(name, build.add(other, build.mul(direction, slack)))
            context = context.declaring(Declaration(slack, properties=(Property(kind),)))
            return replace(context, definitions=(*context.definitions, definition))
    return None


def _as_orthogonal(claim: Term, context: Context) -> Declaration | None:
    """QᵀQ = I is met by a part of a rotation. It must still be checked, since Q may be drawn too wide."""
    for product, unit in (claim.args, claim.args[::-1]) if isinstance(claim, Op) and claim.kind == "=" else ():
        match product, unit:
            case Op("mul", (Op("transpose", (name,)), other) | (other, Op("transpose", (name,)))), Op("identity"):
                if not isinstance(name, Var) or name != other or not isinstance(name.sort, sorts.Matrix):
                    continue
                if _is_free(name, context) and not context.declared[name].properties:
                    return replace(context.declared[name], properties=(Property("orthogonal"),))
    return None


def _as_optimiser(best: Term, optimiser: Binder, context: Context) -> Definition | None:
    """`best` is the objective at some free name, which is therefore an optimiser, if it is taken from the domain."""
    if optimiser.var.sort == sorts.INTEGER and isinstance(optimiser.domain, Op) and optimiser.domain.kind == "indices":
        return None
    for name in free_variables(best):
        fits = name.sort == optimiser.var.sort and _can_be(name, optimiser, context)
        if fits and context.declared[name].domain == optimiser.domain and alike(instance(optimiser, name), best):
            return Definition(name, optimiser)
    return None


def _as_recurrence(index: Var, first: int, head: Term, value: Term, context: Context) -> Definition | None:
    if not (isinstance(head, Op) and head.kind == "at" and len(head.args) == 2 and isinstance(head.args[0], Var)):
        return None
    name = head.args[0]
    definition = Definition(name, value, head.args[1:], (index,), lowest=(first,))
    shift = definition.shift(head.args[1])
    if shift is None or not _is_free(name, context) or context.is_random(value):
        return None
    # The value may read only earlier entries of the name.
    earlier = [
        part
        for part in subterms(value)
        if isinstance(part, Op) and part.kind == "at" and part.args[0] == name
        if (own := definition.shift(part.args[1])) and own[1] < shift[1]
    ]
    if len(earlier) != sum(part == name for part in subterms(value)):
        return None
    others = (var for var in free_variables(value) if var not in (name, index))
    return None if any(name in needs(var, context) for var in others) else definition


def _as_domain(claim: Term, context: Context) -> Declaration | None:
    indices: tuple[Var, ...] = ()
    match claim:
        case Op("in", (Var() as name, region)) if _can_be(name, region, context):
            pass
        case Binder("forall", index, Op("indices"), Op("in", (Op("at", (Var() as name, only)), region))) if (
            only == index and _is_free(name, context) and not context.is_random(region)
        ):
            indices = (index,)
        case _:
            return None
    declaration = context.declared[name]
    if not is_unconfined(declaration) or declaration.properties or element_sort_of(name) == sorts.INTEGER:
        return None
    return replace(declaration, domain=region, indices=indices)


def is_unconfined(declaration: Declaration) -> bool:
    return declaration.domain in (None, everything_of(element_sort_of(declaration.var)))


def bounds_in(context: Context) -> dict[Var, list[Bound]]:
    """For each free number, or sequence of numbers, the hypotheses that bound it by what does not depend on it."""
    bounds: dict[Var, list[Bound]] = {}
    for hypothesis in context.hypotheses:
        for name, bound in _readings(hypothesis.claim):
            is_drawn = name in context.declared and not context.definitions_of(name)
            if is_drawn and not context.is_random(bound.term) and not _leads_to(name, bound.term, context, bounds):
                bounds.setdefault(name, []).append(bound)
                break
    return bounds


def _readings(claim: Term) -> Iterator[tuple[Var, Bound]]:
    indices: list[Var] = []
    while isinstance(claim, Binder) and claim.kind == "forall" and isinstance(claim.domain, Op):
        # A bound holds of every entry drawn, so a hypothesis that stops at some index is left to be solved for.
        if claim.domain.kind != "indices" and claim.domain.args != (build.ONE, build.INFINITY):
            return
        indices.append(claim.var)
        claim = claim.body
    if not isinstance(claim, Op) or claim.kind not in RELATIONS or claim.kind == "=":
        return
    left, right = claim.args
    for name, relation, other in ((left, claim.kind, right), (right, FLIPPED[claim.kind], left)):
        match name:
            case Var() if not indices:
                yield name, Bound(relation, other)
            case Op("at", (Var() as sequence, *own)) if len(own) == len(indices) and set(own) == set(indices):
                private = dict(zip(own, index_variables(len(own)), strict=True))
                yield sequence, Bound(relation, substitute(other, {var: private[var] for var in indices}))


def _leads_to(name: Var, term: Term, context: Context, bounds: dict[Var, list[Bound]]) -> bool:
    needed = needs(term, context)
    further = (bound.term for var in needed for bound in bounds.get(var, ()))
    return name in needed or any(_leads_to(name, each, context, bounds) for each in further)
