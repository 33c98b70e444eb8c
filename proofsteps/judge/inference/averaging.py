"""The tower rule: a line about the next round, given the past, is one about the means of both rounds."""

from dataclasses import replace

from proofsteps.judge.inference.carrying import Carried
from proofsteps.judge.tasks import Statement
from proofsteps.language.build import op
from proofsteps.language.context import Context
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import subterms


def averaged(line: Carried, goal: Statement) -> Carried | None:
    """For a goal about plain means. That these are finite is taken on trust."""
    kinds = {part.kind for part in subterms(goal.claim) if isinstance(part, Op)}
    is_conditional = any(isinstance(side, Op) and side.kind == "expectation_given" for side in line.claim.args)
    if not is_conditional or "expectation" not in kinds or "expectation_given" in kinds:
        return None
    if any(map(goal.context.is_random, line.conditions)):
        return None
    relation = line.claim.kind if line.claim.kind == "=" else line.claim.kind[0] + "="
    means = (_mean(side, goal.context) for side in line.claim.args)
    return replace(line, claim=op(relation, *means), is_trusting=True)


def _mean(term: Term, context: Context) -> Term:
    """Taken inwards as far as linearity goes, so that a recurrence shows."""
    match term:
        case Op("expectation_given", (inside, *_)):
            return _mean(inside, context)
        case _ if not context.is_random(term):
            return term
        case Op("add" | "neg" as kind, parts):
            return op(kind, *(_mean(each, context) for each in parts))
        case Op("mul", factors) if sum(map(context.is_random, factors)) == 1:
            return op("mul", *(_mean(each, context) for each in factors))
        case Op("div", (top, bottom)) if not context.is_random(bottom):
            return op("div", _mean(top, context), bottom)
    return op("expectation", term)
