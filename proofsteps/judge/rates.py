"""The verdict on a rate. Samples show nothing here: it takes a constant to prove one, and a path to refute it."""

from dataclasses import replace

from proofsteps.judge.adequacy import has_values
from proofsteps.judge.tasks import Statement
from proofsteps.judge.wording import proved
from proofsteps.language.build import INFINITY, op
from proofsteps.language.context import Context
from proofsteps.language.derived import spelt_out
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.modes import Comparison, Limit, Rate
from proofsteps.language.problem import pose, relevant
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.language.verdicts import Counterexample, Judgement, Proof
from proofsteps.prove.engine.definitions import variables_behind
from proofsteps.prove.rates.comparing import prove_comparison
from proofsteps.prove.search.undefined import show_undefined
from proofsteps.refute.search.paths import failing_path
from proofsteps.refute.search.sampler import sample

_OF_LIMITS = ("vanishing", "equivalent")


def judge_rate(statement: Statement, rate: Rate, seed: int) -> Judgement:
    context = statement.context
    for each in rate.comparisons:
        if found := path_against(each, rate, context, seed):
            ratio = op("div", each.small, each.large)
            reason = Reason.FAILS_ALONG(ratio=ratio, world=found, manner=each.manner)
            return Judgement("refuted", reason, counterexample=found)
    proofs = []
    for each in rate.comparisons:
        if not (proof := proof_of(each, rate, context, seed)):
            return _never_defined(each, context) or Judgement("unchecked", Reason.NO_RATE(), obstacle="beyond reach")
        proofs.append(proof)
    whole = replace(proofs[0], premises=(*proofs[0].premises, *proofs[1:]))
    how = Reason.SEVERAL(reasons=tuple(each.sentence for each in proofs))
    return replace(proved(whole), reason=how)


def _never_defined(comparison: Comparison, context: Context) -> Judgement | None:
    problem = pose(comparison.small, "<=", comparison.large, context)
    shown = show_undefined(problem.right, problem)
    return Judgement("malformed", Reason.NO_ORDER(order=comparison.large, cause=shown[0])) if shown else None


def path_against(comparison: Comparison, rate: Rate, context: Context, seed: int) -> Counterexample | None:
    """Where a limit is named, a constant that depends on the other names is one of the conventions."""
    moving = [each.var for each in rate.limits] or _names(rate.scales, context)
    return failing_path(comparison, context, moving, rate.limits, seed=seed)


def proof_of(comparison: Comparison, rate: Rate, context: Context, seed: int) -> Proof | None:
    limited = [each.var for each in rate.limits]
    named = limited if limited and comparison.manner in _OF_LIMITS else [*limited, *_names(rate.scales, context)]
    return _proof(comparison, rate, _moving(comparison, named, context), context, seed)


def _proof(comparison: Comparison, rate: Rate, moving: list[Var], context: Context, seed: int) -> Proof | None:
    present = _names((comparison.small, comparison.large, *rate.scales), context)
    if absent := set(moving) - {*present, *(each.var for each in rate.limits)}:
        # What holds without the hypotheses on those names holds with them, and may have just one name that moves.
        kept = (each for each in context.hypotheses if absent.isdisjoint(variables_behind(each.claim, context)))
        fewer = relevant(replace(context, hypotheses=tuple(kept)), (*rate.sides, *rate.scales))
        own = [var for var in moving if var not in absent]
        if absent.isdisjoint(fewer.declared) and rate.limits and (found := _proof(comparison, rate, own, fewer, seed)):
            return found
    limits = rate.limits
    if not limits and rate.allows_exceptions and len(moving) == 1 and _is_endless_count(moving[0], context):
        limits = (Limit(moving[0], INFINITY),)
    limits = tuple(replace(each, point=spelt_out(each.point)) for each in limits)
    problem = pose(comparison.small, "<=", comparison.large, context)
    proof = prove_comparison(problem, comparison.manner, moving, limits)
    # As an equation of a side with itself it cannot fail, so the sample goes on until it has seen values.
    both = op("add", comparison.small, comparison.large)
    trivial = pose(both, "=", both, context)
    return proof if proof and has_values(trivial, sample(trivial, seed=seed, effort="quick")) else None


def _is_endless_count(var: Var, context: Context) -> bool:
    domain = context.declared[var].domain
    is_bounded = any(
        var in free_variables(each.claim) and not _is_lower_bound(each.claim, var) for each in context.hypotheses
    )
    is_endless = isinstance(domain, Op) and domain.kind == "range" and domain.args[1] == INFINITY
    return var.sort == INTEGER and is_endless and not is_bounded


def _is_lower_bound(claim: Term, var: Var) -> bool:
    match claim:
        case Op(">=" | ">", (larger, other)) | Op("<=" | "<", (other, larger)):
            return larger == var and not free_variables(other)
    return False


def _names(terms: tuple[Term, ...], context: Context) -> list[Var]:
    """Those that are free to vary: a defined name stands for the names behind it."""
    behind = variables_behind(op("tuple", *terms), context)
    return [var for var in context.declared if var in behind and not context.definitions_of(var)]


def _moving(comparison: Comparison, named: list[Var], context: Context) -> list[Var]:
    """The names that a constant may not depend on.

    A name that is only guessed may stand for a function of the others, and one that is tied to them is not fixed.
    """
    present = _names((comparison.small, comparison.large), context)
    moving = {*named, *(var for var in present if context.declared[var].guess)} or set(present)
    ties = [variables_behind(each.claim, context) for each in context.hypotheses]
    for each in (each for each in context.declarations if not context.definitions_of(each.var) or each.domain):
        ties.append(variables_behind(op("tuple", each.var, *each.terms(), *dimensions_in(each.var.sort)), context))
    while more := {var for tie in ties if not moving.isdisjoint(tie) for var in tie} - moving:
        moving |= more
    return [var for var in context.declared if var in moving and not context.definitions_of(var)]
