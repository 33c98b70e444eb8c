"""The prover's entry points."""

from dataclasses import replace

from proofsteps.language.context import Hypothesis, Property
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Stopped
from proofsteps.language.problem import Problem
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables
from proofsteps.language.verdicts import OpenGoal, Proof
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.checker.ledger import vouched
from proofsteps.prove.conditions.finiteness import is_continuous_at_infinity
from proofsteps.prove.conditions.properties import has_property
from proofsteps.prove.engine.core import HYPOTHESIS
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of
from proofsteps.prove.engine.work import GIVING_UP, Note, Work
from proofsteps.prove.search.premises import outermost, with_explicit_indices
from proofsteps.prove.search.presenting import legible, presented
from proofsteps.prove.search.reasons import rules_for
from proofsteps.prove.search.strategy import Search, node
from proofsteps.prove.search.telling import bounds_in

BUDGET = 24_000
_GLANCE = 800


def prove(problem: Problem, *, hint: str | None = None, budget: int = BUDGET) -> Proof | OpenGoal:
    """A proof that the step holds wherever both its sides are defined. The rules that `hint` names are tried first."""
    preferred = rules_for(hint) if hint else frozenset()
    return _with_lemmas_if_needed(problem.claim, problem, preferred, (problem.left, problem.right), budget)


def prove_statement(claim: Term, problem: Problem) -> Proof | OpenGoal:
    """A proof that a statement is defined and true in every world of the problem's context."""
    return _with_lemmas_if_needed(claim, problem, frozenset(), (), BUDGET)


def prove_property(subject: Term, wanted: Property, domain: Term | None, problem: Problem) -> Proof | OpenGoal:
    """A proof that a function (on `domain`), a set or a matrix has a property."""
    scope = scope_for(problem)
    try:
        found, notes = scope.work.recorded(lambda: has_property(subject, wanted, domain, scope))
    except GIVING_UP:
        found = False
    if not found:
        return OpenGoal(subject, Stopped.PROPERTY(quality=wanted.kind))
    return replace(node(HYPOTHESIS, subject, notes), conclusion=None)


def scope_for(problem: Problem, defined: tuple[Term, ...] = ()) -> Scope:
    """For questions about the problem's context, with the terms in `defined` taken to be so."""
    return outermost(problem, Work(BUDGET), Search().side_condition, defined=defined)


def _with_lemmas_if_needed(
    claim: Term, problem: Problem, preferred: frozenset[str], defined: tuple[Term, ...], budget: int
) -> Proof | OpenGoal:
    result = _searched(claim, problem, preferred, defined, (), min(budget, _GLANCE) if problem.lemmas else budget)
    if isinstance(result, OpenGoal) and problem.lemmas:
        if stated := next((lemma for lemma in problem.lemmas if key(lemma.claim) == key(claim)), None):
            return node(HYPOTHESIS, claim, (Note(None, stated.label),))
        result = _searched(claim, problem, preferred, defined, problem.lemmas, budget)
    return result


def _searched(
    claim: Term,
    problem: Problem,
    preferred: frozenset[str],
    defined: tuple[Term, ...],
    lemmas: tuple[Hypothesis, ...],
    budget: int,
) -> Proof | OpenGoal:
    search, work = Search(preferred), Work(budget)
    try:
        scope = outermost(problem, work, search.side_condition, defined=defined, lemmas=lemmas)
        claim = with_explicit_indices(claim, scope)
        obstacle, notes = work.recorded(lambda: _obstacle(claim, scope, is_defined=bool(defined)))
        if obstacle:
            return OpenGoal(claim, obstacle)
        if proof := _with_and_without_definitions(claim, scope, search, bool(lemmas)):
            labels = (note.label for note in notes if note.label)
            if kind_of(claim) != "=":
                bounds = bounds_in(proof, (*problem.context.hypotheses, *lemmas))
                proof = replace(proof, premises=(*proof.premises, *bounds))
            return presented(replace(proof, uses=tuple(dict.fromkeys((*proof.uses, *labels)))), cited=preferred)
    except GIVING_UP:
        pass
    if work.faults:
        return OpenGoal(claim, Stopped.FAULTY_USE(lemma=work.faults[0]))
    if search.open_goal is not None:
        return OpenGoal(legible(search.open_goal))
    return OpenGoal(claim, Stopped.NO_RULE())


def _obstacle(claim: Term, scope: Scope, *, is_defined: bool) -> Message[Stopped] | None:
    if not is_defined and not scope.is_defined(claim):
        return Stopped.UNDEFINED()
    # Reasoning with real numbers carries over to infinite values as a limit, and limits do not keep strictness.
    return None if _has_finite_sides(claim, scope) and is_continuous_at_infinity(claim, scope) else Stopped.INFINITE()


def _has_finite_sides(claim: Term, scope: Scope) -> bool:
    match claim:
        case Binder("forall"):
            inner, body = scope.inside(claim)
            return _has_finite_sides(body, inner)
        case Op("and", parts):
            return all(_has_finite_sides(part, scope) for part in parts)
        case Op("or", (Op("not", (condition,)), conclusion)):
            return scope.is_finite(condition) and _has_finite_sides(conclusion, scope)
        case Op("=" | "<=" | ">="):
            return True
    return scope.is_finite(claim)


def _with_and_without_definitions(claim: Term, scope: Scope, search: Search, has_lemmas: bool) -> Proof | None:
    """A proof that leaves the defined names alone is shorter, and needs less. Some proofs are found only that way."""
    if not _defined_names(claim, scope):
        return vouched(search.statement(claim, scope), claim, scope)
    folded, aside = replace(scope, unfolds=False), replace(scope, unfolds=False)
    sides = [_defined_names(side, scope) for side in children(claim)]
    proof = vouched(search.glance(claim, folded), claim, folded)
    if not proof and (has_lemmas or (len(sides) == 2 and sides[0] == sides[1])):
        with scope.work.at_most(2 * _GLANCE if has_lemmas else _GLANCE // 2):
            proof = vouched(Search(search.preferred).attempt(claim, aside, 1), claim, aside)
    proof = proof or vouched(search.attempt(claim, scope, 0.8), claim, scope)
    return proof or vouched(search.statement(claim, folded), claim, folded)


def _defined_names(term: Term, scope: Scope) -> set[Var]:
    return set(filter(scope.context.definitions_of, free_variables(term)))
