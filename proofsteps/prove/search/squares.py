"""Naming the square behind an inequality that the solver has settled. The proof does not need it; a reader does."""

from dataclasses import replace

from proofsteps.language.build import mul, op, power, sub
from proofsteps.language.terms import Num, Op, Term
from proofsteps.language.verdicts import Proof, Weight
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Poly, TooLargeError
from proofsteps.prove.engine.core import ARITHMETIC
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.syntax import combination
from proofsteps.prove.engine.work import OutOfBudgetError
from proofsteps.prove.reducing.structure import SQUARES

_MOST_TERMS = 10
_ALLOWANCE = 200


def with_its_square(proof: Proof, goal: Goal) -> Proof:
    """If the sides differ by a multiple of a square."""
    if proof.rule != ARITHMETIC.name or goal.relation != "<=" or len(goal.gap.terms) > _MOST_TERMS:
        return proof
    is_plain = all(each.weight < Weight.METHOD for each in proof.premises)
    try:
        with goal.scope.work.apart(_ALLOWANCE):
            square = goal.scope.work.recorded(lambda: _dropped(goal) or (_hidden(goal) if is_plain else None))[0]
    except (OutOfBudgetError, TooLargeError):
        return proof
    if square is None:
        return proof
    leaf = Proof(SQUARES.name, SQUARES.sentence, op(">=", square, 0), weight=Weight.IDEA)
    return replace(proof, premises=(leaf, *proof.premises))


def _is_square(term: Term) -> bool:
    match term:
        case Op("pow", (_, Num(2))):
            return True
    return False


def _dropped(goal: Goal) -> Term | None:
    """A square that is written on one side, and is all that changes."""
    pairs, _ = combination(sub(goal.left, goal.right), _is_square)
    scope = goal.scope
    whole = ((scale, square) for scale, square in pairs if scope.normal(mul(scale, square)) == goal.gap)
    return next((square for scale, square in whole if scope.shows(op("<", scale, 0))), None)


def _hidden(goal: Goal) -> Term | None:
    number, factors = factored(goal.gap)
    sums = [(atom, times) for atom, times in factors if atom.period == 1 and times > 0]
    return power(Poly.of(sums[0][0]).term, 2) if number < 0 and [times for _, times in sums] == [2] else None
