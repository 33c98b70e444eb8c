"""Whether a term is defined in every world."""

from proofsteps.language.build import op
from proofsteps.language.messages.proofs import Label
from proofsteps.language.problem import Problem
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Num, Op, Term
from proofsteps.language.variables import free_variables
from proofsteps.prove.conditions.domains import consequences
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.search.driver import scope_for


def prove_defined(term: Term, problem: Problem, *, given: Term | None = None) -> bool:
    """Wherever the `given` term is."""
    return definedness_needs(term, problem, given=given) is not None


def definedness_needs(term: Term, problem: Problem, *, given: Term | None = None) -> tuple[Label, ...] | None:
    """The labels of the hypotheses by which the term is defined in every world; None if that is not shown."""
    try:
        scope = scope_for(problem, () if given is None else (given,))
        is_defined, notes = scope.work.recorded(lambda: scope.is_defined(term))
    except GIVING_UP:
        return None
    return tuple(dict.fromkeys(note.label for note in notes if note.label)) if is_defined else None


def open_conditions(term: Term, problem: Problem, *, given: Term) -> list[Term]:
    """What the term needs for a value, and is not seen to follow from the context and from `given` having one."""
    try:
        scope = scope_for(problem, (given,))
        needs = dict.fromkeys(_unguarded(each, scope) for each in consequences(term, scope))
        # Those that speak of something undeclared, as that a slope exists, are of no use outside a proof.
        stated = (each for each in needs if all(var in problem.context.declared for var in free_variables(each)))
        return [each for each in stated if not scope.shows(each)]
    except GIVING_UP:
        return []


def _unguarded(claim: Term, scope: Scope) -> Term:
    """As an author would assume it: without the conditions that always hold."""
    match claim:
        case Op("or", (Op("not", (condition,)), conclusion)) if scope.shows(condition):
            return _unguarded(conclusion, scope)
        case Op("in", (value, Op("range", (Num() as least, Op("infinity"))))) if sort_of(value) == INTEGER:
            return op(">=", value, least)
    return claim
