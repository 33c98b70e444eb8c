"""What a step must show before it passes: that it speaks of what its context allows, and that testing was fair."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from proofsteps.language.build import INFINITY, ONE, add, conjunction, integer_range, interval, op
from proofsteps.language.context import Hypothesis
from proofsteps.language.messages import Message
from proofsteps.language.messages.verdicts import Missing, Reason, Warned
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.problem import Problem
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, rewrite, subterms
from proofsteps.language.verdicts import Judgement, Proof, needs_context
from proofsteps.prove.engine.syntax import kind_of, negated
from proofsteps.prove.search.definedness import open_conditions, prove_defined
from proofsteps.prove.search.driver import prove_statement
from proofsteps.refute.search.sampler import sample, sample_where
from proofsteps.refute.search.sampling import Sampling

_FEWEST_WORLDS = 6
_MOST_CONDITIONS = 4
_MOST_NAMES = 4
_GIVEN_AN_EVENT = kinds_with(Is.GIVEN_AN_EVENT)


def has_values(problem: Problem, sampling: Sampling) -> bool:
    """Contradictory hypotheses prove anything, and so do sides that are never defined, or only at an edge."""
    if not sampling.allowed:
        return False
    if not sampling.defined and (finite := _cut_off(problem)) != problem:
        return has_values(finite, sample(finite, seed=0, effort="middling"))
    if sampling.defined or sampling.undefined:
        return bool(sampling.defined) and (not sampling.is_edge or _is_given_a_value(problem.claim))
    return all(prove_defined(side, problem) for side in (problem.left, problem.right))


def _is_given_a_value(claim: Term) -> bool:
    """The condition S = s is lost by the least move of either, and yet is meant to have a chance."""
    conditions = (part.args[1] for part in subterms(claim) if isinstance(part, Op) and part.kind in _GIVEN_AN_EVENT)
    return any(isinstance(part, Op) and part.kind == "=" for each in conditions for part in subterms(each))


def _cut_off(problem: Problem) -> Problem:
    """With short ranges for the infinite sums and integrals of undeclared functions, which may vanish outside them.

    Worlds seldom draw such a function, but that is no sign that there is none.
    """
    context = problem.context
    tied = set(free_variables_of(each.claim for each in context.hypotheses if _has_infinity(each.claim)))
    free = {
        each.var
        for each in context.declarations
        if each.guess and not each.properties and not context.definitions_of(each.var) and each.var not in tied
    }

    def shortened(term: Term) -> Term:
        match term:
            case Binder("integral" | "sum", var, Op("interval" | "range" as kind, (low, high, *_)), body):
                if _has_infinity(term.domain) and _may_vanish(body, var, free):
                    low = ONE if _has_infinity(low) else low
                    end = add(low, 1) if _has_infinity(high) else high
                    short = interval(low, end) if kind == "interval" else integer_range(low, end)
                    return replace(term, domain=short)
        return term

    return replace(problem, left=rewrite(problem.left, shortened), right=rewrite(problem.right, shortened))


def _has_infinity(term: Term) -> bool:
    return INFINITY in subterms(term)


def _may_vanish(term: Term, var: Var, free: set[Var]) -> bool:
    """Whether each summand has, as a factor, the value at `var` of one of the free functions or sequences."""
    match term:
        case Op(kind, (head, *arguments)) if kind in kinds_with(Is.LOOKUP):
            return head in free and var in free_variables_of(arguments)
        case Op("mul", factors):
            return any(_may_vanish(each, var, free) for each in factors)
        case Op(kind, parts) if kind == "abs" or kind in kinds_with(Is.ADDITIVE):
            return all(_may_vanish(each, var, free) for each in parts)
        case Op("div", (top, _)) | Binder("integral" | "sum", _, _, top):
            return _may_vanish(top, var, free)
        case Op("pow", (base, Num(value))):
            return value > 0 and _may_vanish(base, var, free)
    return False


class Gap(NamedTuple):
    """A step's verdict while it lacks a hypothesis, and that hypothesis, if it was found."""

    verdict: Judgement
    hypothesis: Term | None


def missing_hypothesis(problem: Problem, sampling: Sampling, seed: int) -> Gap | None:
    """If one side has a value and the other none on a whole region of what the context allows."""
    if not (gap := _gap(problem, sampling, seed)):
        return None
    enough = next((each for each in _candidates(problem) if _closes_the_gap(each, problem, seed)), None)
    return Gap(needs_context(Missing.DOMAIN(condition=enough, gap=gap)), enough)


def _one_sided_conditions(problem: Problem) -> list[Term]:
    left, right = problem.left, problem.right
    return [*open_conditions(left, problem, given=right), *open_conditions(right, problem, given=left)]


def _gap(problem: Problem, sampling: Sampling, seed: int) -> Message[Warned] | None:
    """The search may not have come by a small or distant region. Where something is 0 there is seldom one."""
    if sampling.gap:
        return sampling.gap
    outside = [negated(each) for each in _one_sided_conditions(problem) if kind_of(each) != "!="]
    return sample_where(problem, outside[:_MOST_CONDITIONS], seed=seed).gap if outside else None


def _candidates(problem: Problem) -> Iterator[Term]:
    """An optimum or a limit states no condition of its own, and most often needs a sign or a small number."""
    conditions = _one_sided_conditions(problem)
    yield from conditions[:_MOST_CONDITIONS]
    if len(conditions) > 1:
        yield conjunction(*conditions)
    free = (var for var in free_variables(problem.claim) if not problem.context.definitions_of(var))
    for var in [var for var in free if var.sort == REAL][:_MOST_NAMES]:
        yield from (op("<", op("abs", var), 1), op(">", var, 0), op("<", var, 0), op(">", var, 1))


def _closes_the_gap(condition: Term, problem: Problem, seed: int) -> bool:
    narrower = replace(problem, context=problem.context.assuming(Hypothesis(condition)))
    found = sample(narrower, seed=seed, effort="quick")
    return bool(found.decided) and not (found.is_edge or found.counterexample or _gap(narrower, found, seed))


def weakness(problem: Problem, sampling: Sampling) -> Message[Reason] | None:
    """Why the worlds in which the step held are no fair test of it."""
    if sampling.tame:
        return Reason.ONLY_TAME(names=sampling.tame)
    if light := tuple(each.var for each in problem.context.declarations if each.has("sub_gaussian")):
        return Reason.ONLY_BOUNDED(names=light)
    if sampling.is_complete:
        return None
    if sampling.decided < _FEWEST_WORLDS:
        return Reason.FEW_WORLDS(worlds=sampling.decided)
    for equation in sampling.stuck:
        if not isinstance(prove_statement(equation, problem), Proof):
            return Reason.STUCK(equation=equation)
    return None
