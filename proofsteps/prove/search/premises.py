"""The outermost scope of a problem: what its declarations, definitions and hypotheses say."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from proofsteps.language import sorts
from proofsteps.language.build import ONE, TRUE, apply, at, conjunction, for_every, integer_range, op
from proofsteps.language.context import Declaration, Definition, Hypothesis
from proofsteps.language.problem import Problem
from proofsteps.language.shapes import sort_of
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables_of, rewrite
from proofsteps.prove.checker.ledger import is_proved
from proofsteps.prove.conditions.domains import consequences, optimality
from proofsteps.prove.conditions.finiteness import stays_infinite
from proofsteps.prove.engine.core import OPTIMISER
from proofsteps.prove.engine.definitions import defining_terms, is_optimiser
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.indices import instance_within, readings
from proofsteps.prove.engine.membership import support
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.statements import RELATIONS
from proofsteps.prove.engine.syntax import implies, kind_of, size
from proofsteps.prove.engine.unfolding import maps_of
from proofsteps.prove.engine.work import Note, Work
from proofsteps.prove.search.loading import procedures


def outermost(
    problem: Problem,
    work: Work,
    prover: Callable[[Term, Scope], bool],
    *,
    defined: tuple[Term, ...] = (),
    lemmas: tuple[Hypothesis, ...] = (),
) -> Scope:
    """The terms in `defined` are taken to be so."""
    context = problem.context
    sides = (problem.left, problem.right, *problem.reach)
    reach = list(dict.fromkeys(reading for side in sides for reading in readings(side, context)))
    scope = Scope(
        context, work, procedures(), lambda claim, where: prover(claim, where) and is_proved(claim, where), reach
    )
    declared = [part for each in context.declarations for fact in _declared(each, scope) for part in fact.parts()]
    scope = replace(scope, facts=_in_order(declared))
    stated = [_optimal(each, scope) for each in context.definitions if is_optimiser(each)]
    implied = [Fact(claim) for term in defined for claim in consequences(term, scope)]
    for hypothesis in (*context.hypotheses, *lemmas):
        claim, notes = with_explicit_indices(hypothesis.claim, scope), (Note(None, hypothesis.label),)
        stated.append(Fact(claim, notes))
        implied += [Fact(each, notes) for each in _defined_parts(claim, scope)]
    usable = [part for fact in stated for part in fact.parts() if _can_cancel(part, scope)]
    facts = (
        _in_order(declared)
        + _in_order(usable)
        + _in_order([part for fact in implied for part in fact.parts() if _can_cancel(part, scope)])
    )
    return replace(scope, facts=facts)


def _in_order(facts: list[Fact]) -> tuple[Fact, ...]:
    distinct: dict[tuple[Term, Term], Fact] = {}
    for fact in facts:
        distinct.setdefault((fact.claim, fact.guard), fact)
    return tuple(sorted(distinct.values(), key=lambda fact: size(fact.claim)))


def _defined_parts(claim: Term, scope: Scope) -> list[Term]:
    """A hypothesis is defined in every allowed world."""
    match claim:
        case Binder("forall", var, domain, Op("or", (Op("not", (condition,)), body))):
            return [for_every(var, implies(condition, each), domain) for each in _defined_parts(body, scope)]
    return consequences(claim, scope)


def with_explicit_indices(claim: Term, scope: Scope) -> Term:
    """With each "for every index" as a range, and the condition that the chain reaches that instance."""

    def explicit(term: Term) -> Term:
        match term:
            case Binder("forall", var, Op("indices", start), body):
                reached = instance_within(var, body, scope.reach, scope.context)
                return for_every(var, implies(reached, body), integer_range(start[0] if start else ONE))
        return term

    return rewrite(claim, explicit)


def _can_cancel(fact: Fact, scope: Scope) -> bool:
    """From a + x ≤ a + y nothing follows if a is infinite, so one side of a relation must be known to be finite."""
    if not isinstance(fact.claim, Op) or fact.claim.kind not in RELATIONS:
        return kind_of(fact.claim) != "or" or scope.is_finite(fact.claim)
    return any(map(scope.is_finite, fact.claim.args)) and all(stays_infinite(side, scope) for side in fact.claim.args)


def _optimal(definition: Definition, scope: Scope) -> Fact:
    assert isinstance(definition.body, Binder)
    head = definition.head
    applies = next(when for each, when, _ in defining_terms(head, scope.context) if each == definition)
    whole = [op("in", var, op("integers")) for var in definition.variables]
    guard = conjunction(*whole, applies, *map(scope.reaches, definition.indices)) if definition.indices else TRUE
    notes = (Note(OPTIMISER.name, definition.label),)
    return Fact(optimality(head, definition.body, scope), notes, definition.variables, guard)


def _declared(declaration: Declaration, scope: Scope) -> Iterator[Fact]:
    """Where a sequence or function is undefined, its value is taken from its declared set too."""
    var, is_defined = declaration.var, bool(scope.context.definitions_of(declaration.var))
    indices, guard = declaration.indices, TRUE
    if isinstance(var.sort, sorts.Sequence):
        depends = any(each in indices for each in free_variables_of(declaration.terms()))
        indices = indices or tuple(Var(f"#{k}", sorts.INTEGER) for k in range(var.sort.arity))
        if is_defined or depends:
            first = integer_range(declaration.start)
            guard = op("and", *(claim for each in indices for claim in (op("in", each, first), scope.reaches(each))))
    subject = at(var, *indices) if indices else var
    law = declaration.randomness.law if declaration.randomness else None
    for domain in (declaration.domain, law and support(law)):
        if domain is not None and kind_of(domain) not in ("maps", "subsets"):
            yield Fact(op("in", subject, domain), (), indices, guard)
    if not is_defined and (values := values_of(subject, scope)):
        yield Fact(values.claim, (), indices + values.variables, guard)


def values_of(function: Term, scope: Scope) -> Fact | None:
    """That a function's values lie in its codomain."""
    sort = sort_of(function)
    if not isinstance(sort, sorts.Function) or (maps := maps_of(function, scope)) is None:
        return None
    arguments = tuple(Var(f"#x{k}", each) for k, each in enumerate(sort.arguments))
    return Fact(op("in", apply(function, *arguments), maps.args[-1]), (), arguments)
