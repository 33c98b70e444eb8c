"""A strategy that is defined as a minimiser attains the value of its game."""

from collections.abc import Iterator

from proofsteps.language.build import conjunction, sub
from proofsteps.language.terms import Binder, Term
from proofsteps.language.variables import children
from proofsteps.prove.engine.definitions import defining_terms, is_optimiser
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import FIRST, Rule
from proofsteps.prove.engine.syntax import closed_subterms

ATTAINS = Rule("strategy-attains", "the optimum is the value at a minimiser or maximiser", ("argmin", "argmax"))


@ATTAINS.tactic("laws", "simplex", order=FIRST)
def _at_the_strategy(goal: Goal) -> Iterator[list[Term]]:
    scope = goal.scope
    for point in dict.fromkeys(closed_subterms(goal.difference)) if goal.is_scalar else ():
        for definition, applies, choice in defining_terms(point, scope.context):
            if is_optimiser(definition) and isinstance(choice, Binder):
                reached = map(scope.reaches, children(point)[1:])
                if scope.shows(conjunction(applies, *reached)) and (rest := _without_optimum(goal, choice, point)):
                    scope.note(None, (definition.label,))
                    yield [goal.about(rest)]


def _without_optimum(goal: Goal, choice: Binder, point: Term) -> Term | None:
    """The difference of the sides, with the value at the point for the optimum."""
    optimum = Binder("inf" if choice.kind == "argmin" else "sup", choice.var, choice.domain, choice.body)
    if (value := goal.scope.instance(optimum, point)) is None:
        return None
    zero = goal.scope.normal(sub(optimum, value))
    for atom in goal.scope.normal(optimum).atoms:
        line = zero.linear_in(atom)
        if atom.kind == "sup" and atom in goal.gap.atoms and line and line[0].constant:
            return swapped(goal.difference, atom.term, (line[1] * (-1 / line[0].constant)).term)
    return None
