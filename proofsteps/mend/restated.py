"""Repairs of a step that has a mode: small edits of a side, screened on what the step amounts to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.rates import path_against, proof_of
from proofsteps.judge.tasks import Statement
from proofsteps.language.chains import Step, composed
from proofsteps.language.context import Context
from proofsteps.language.modes import Comparison, Meaning, Part, Rate
from proofsteps.language.problem import relevant
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import free_variables, subterms
from proofsteps.mend import tidy
from proofsteps.mend.edits import SmallEdit, small_edits
from proofsteps.mend.likelihood import by_likelihood, likeliest
from proofsteps.mend.sites import Surroundings
from proofsteps.mend.trial import Trial

_MOST_EDITS = 300
_MOST_RATES = 60
_Change = Callable[[Term], Term]


def likely_edits(step: Step, side: Term, other: Term, seed: int) -> Iterator[SmallEdit]:
    """None where the side does not stand in the meaning as it is written, as a complex one does not."""
    assert step.mode
    meaning = step.mode.joint.meaning if step.mode.joint else step.mode.meaning
    around = Surroundings(side, meaning.context, (other,))
    edits = likeliest(by_likelihood(small_edits(side, meaning.context, (other,)), around), _MOST_EDITS)
    written = {part for term in _terms_of(meaning) for part in subterms(term)}
    telling = (each for each in edits if _says_something(each, side, other, is_bound=step.relation != "="))
    changes = ((edit, change) for edit in telling if (change := _change(side, edit, written)))
    if isinstance(rate := meaning.claim, Rate):
        context = relevant(meaning.context, rate.sides)
        return (edit for edit, change in islice(changes, _MOST_RATES) if _may_hold(rate, change, context, seed))
    trials = [(claim, _trial(claim, context, around, seed)) for claim, context in _claims_of(meaning)]
    return (edit for edit, change in changes if all(_passes(claim, change, trial) for claim, trial in trials))


def _says_something(edit: SmallEdit, side: Term, other: Term, *, is_bound: bool) -> bool:
    """Most bounds hold with the other side in them, or with the other sign; and among numbers, edits hold by chance."""
    is_copied = other in subterms(edit.side) and other not in subterms(side)
    is_turned = is_bound and edit.side == tidy.negated(side)
    return bool(free_variables(side)) and not is_copied and not is_turned


def _claims_of(meaning: Meaning) -> list[tuple[Op, Context]]:
    if isinstance(meaning.claim, Op):
        return [(meaning.claim, meaning.context)]
    parts: tuple[Part, ...] = meaning.claim if isinstance(meaning.claim, tuple) else ()
    return [(each.claim, each.context or meaning.context) for each in parts]


def _terms_of(meaning: Meaning) -> list[Term]:
    return list(meaning.claim.sides) if isinstance(meaning.claim, Rate) else [each for each, _ in _claims_of(meaning)]


def _change(side: Term, edit: SmallEdit, written: set[Term]) -> _Change | None:
    """The edit, on the largest part around it that the meaning has."""
    paths = (edit.path[:depth] for depth in range(len(edit.path)))
    pairs = [*((tidy.part_at(side, path), tidy.part_at(edit.side, path)) for path in paths), (edit.old, edit.new)]
    return next((partial(_put, old, new) for old, new in pairs if old in written), None)


def _put(old: Term, new: Term, term: Term) -> Term:
    return tidy.substituted(term, old, new)


def _trial(claim: Op, context: Context, around: Surroundings, seed: int) -> Trial:
    failing = Statement(claim.args[0], composed(claim.kind) or "=", claim.args[1], context)
    return Trial(context, claim.args, around.names, failing=failing, seed=seed)


def _passes(claim: Op, change: _Change, trial: Trial) -> bool:
    return trial.passes(change(claim.args[0]), composed(claim.kind) or "=", change(claim.args[1]))


def _may_hold(rate: Rate, change: _Change, context: Context, seed: int) -> bool:
    """Any larger order is a bound, so a new one has to be the right one."""
    edited = [Comparison(change(each.small), each.manner, change(each.large)) for each in rate.comparisons]
    is_rescaled = any(new.large != old.large for new, old in zip(edited, rate.comparisons, strict=True))
    converse = [Comparison(each.large, "bounded", each.small) for each in edited if is_rescaled]
    new = replace(rate, comparisons=tuple(edited), scales=tuple(map(change, rate.scales)))
    if not all(is_well_formed(each, context) and tidy.is_number(each) for each in new.sides):
        return False
    is_refuted = any(path_against(each, new, context, seed) for each in (*edited, *converse))
    return not is_refuted and all(proof_of(each, new, context, seed) for each in converse)
