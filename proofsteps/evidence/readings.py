"""Trying a failed step under the other readings that its author may have meant."""

from proofsteps.evidence.slips import fails_widely
from proofsteps.language.chains import FLIPPED, Chain, Relation, Step, composed
from proofsteps.language.context import Context
from proofsteps.language.evidence import Evidence, Feature
from proofsteps.language.messages.verdicts import Sign
from proofsteps.language.problem import pose
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.mend.signs import likely_positive, with_likely_signs
from proofsteps.refute.search.sampler import sample
from proofsteps.refute.search.sampling import Sampling

_ENOUGH_WORLDS = 12


def _never_fails(left: Term, relation: Relation, right: Term, context: Context, seed: int, *, deep: bool) -> bool:
    problem = pose(left, relation, right, context)
    found: Sampling = sample(problem, seed=seed, effort="quick")
    if deep and not found.counterexample:
        found = sample(problem, seed=seed, effort="deep")
    return not found.counterexample and found.decided >= (_ENOUGH_WORLDS if deep else 1)


def holds_if_positive(step: Step, seed: int) -> list[Var]:
    """The parameters whose sign seems to be all that is missing."""
    names = likely_positive(step)
    return names if names and step.relation != "=" and seems_to_hold(step, seed, deep=False) else []


def seems_to_hold(step: Step, seed: int, *, deep: bool) -> bool:
    """With the likely signs."""
    relation, sides = composed(step.relation), step.sides
    return bool(
        relation and sides and _never_fails(sides[0], relation, sides[1], with_likely_signs(step), seed, deep=deep)
    )


def fails_every_reading(step: Step, seed: int) -> Evidence | None:
    """No hypothesis can rescue a step that goes the wrong way for all values; a name on one side only might."""
    relation, sides = composed(step.relation), step.sides
    if relation is None or sides is None:
        return None
    left, right = sides
    names = set(free_variables(left))
    if names != set(free_variables(right)) or not names or any(map(step.context.definitions_of, names)):
        return None
    context = with_likely_signs(step)
    if relation == "=":
        is_counted = len(names) == 1 and all(var.sort == INTEGER for var in names)
        signs: tuple[Relation, ...] = ("<=", ">=") if is_counted and fails_widely(step, seed) else ()
        if any(_never_fails(left, sign, right, context, seed, deep=True) for sign in signs):
            return Evidence(Sign.ONE_SIDED(), (Feature.NEVER_EXCEEDS,))
        return None
    opposite = FLIPPED["<=" if relation.startswith("<") else ">="]
    if _never_fails(left, opposite, right, context, seed, deep=True) and not _never_fails(
        left, "=", right, context, seed, deep=False
    ):
        return Evidence(Sign.OPPOSITE_HOLDS(), (Feature.OPPOSITE_HOLDS,))
    return None


def runs_against_its_chain(chain: Chain, position: int) -> Evidence | None:
    """One ≥ among several ≤ makes the whole chain say nothing. Between mere names, it may describe a zigzag."""
    if all(
        isinstance(side, Var) or (isinstance(side, Op) and side.kind == "at")
        for side in chain.steps[position].sides or ()
    ):
        return None
    own = chain.steps[position].relation
    others = [step.relation for place, step in enumerate(chain.steps) if place != position and step.relation != "="]
    if len(others) > 1 and composed(own) and composed(*others) and not composed(own, *others):
        return Evidence(Sign.AGAINST_CHAIN(), (Feature.AGAINST_CHAIN,))
    return None
