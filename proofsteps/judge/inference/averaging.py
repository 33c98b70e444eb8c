"""The tower rule: a line about the next round, given the past, is one about the means of both rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofsteps.judge.inference.carrying import Carried
from proofsteps.judge.tasks import Statement
from proofsteps.language.build import ONE, ZERO, add, op
from proofsteps.language.context import Context
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import rewrite, subterms
from proofsteps.prove.engine.syntax import closed_subterms, kinds_in


def averaged(line: Carried, goal: Statement) -> Carried | None:
    """For a goal about plain means. That these are finite is taken on trust."""
    kinds = kinds_in(goal.claim)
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


def at_the_start(goal: Statement) -> Iterator[Op]:
    """A guessed recurrence with noise starts at a fixed point, so what depends on that alone is its own mean."""
    context, parts = goal.context, closed_subterms(goal.claim)
    if not any(isinstance(part, Op) and part.kind == "expectation" for part in parts):
        return
    starts = [part for part in parts if _is_a_start(part, parts, context)]
    for part in parts if starts else ():
        rest = rewrite(part, lambda each: ZERO if each in starts else each)
        is_fixed = context.is_random(part) and not context.is_random(rest)
        if is_fixed and isinstance(sort_of(part), Scalar) and _mean(part, context) == op("expectation", part):
            yield op("=", op("expectation", part), part)


def _is_a_start(part: Term, parts: Sequence[Term], context: Context) -> bool:
    match part:
        case Op("at", (Var() as var, first)) if first in (ZERO, ONE) and var in context.declared:
            declaration, rules = context.declared[var], context.definitions_of(var)
            is_fixed = declaration.guess is not None and declaration.randomness is None
            around = (*subterms(op("tuple", *parts)), *(each.domain for each in context.declarations))
            is_first = first == ZERO or not any(map(_has_a_zero, around))
            return is_fixed and is_first and len(rules) == 1 and rules[0].indices == (add(*rules[0].variables, ONE),)
    return False


def _has_a_zero(term: Term | None) -> bool:
    return isinstance(term, Op) and term.kind in ("range", "at") and ZERO in term.args
