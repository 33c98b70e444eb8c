"""The verdict on a step that has a mode. No other line rests on it: the graph knows only its plain meaning."""

from dataclasses import replace

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.restated import judgeable, restated
from proofsteps.judge.tasks import Statement, Task
from proofsteps.judge.variants import Ask
from proofsteps.language.build import add
from proofsteps.language.chains import Step
from proofsteps.language.context import Guess
from proofsteps.language.messages.verdicts import Missing, Reason, Unreadable
from proofsteps.language.modes import Joint, Meaning, Rate
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Op
from proofsteps.language.verdicts import Judgement, ambiguous, needs_context, not_read

_MOST_REASONS = 3


def in_its_mode(step: Step, plainly: Judgement, ask: Ask) -> Judgement | None:
    """None where the plain verdict stands: what holds surely is also likely."""
    if (
        not (mode := step.mode)
        or plainly.verdict in ("proved", "follows", "malformed")
        or plainly.obstacle == "skipped"
    ):
        return None
    if isinstance(mode.meaning.claim, tuple):
        found = restated(mode, ask)
        if found and mode.is_partial and found.verdict != "refuted":
            return None
        says_more = plainly.verdict == "tested" or plainly.obstacle in ("ambiguous", "no world")
        return None if found and found.verdict == "unchecked" and says_more else found
    is_rate = isinstance(mode.meaning.claim, Rate)
    if not (task := _task(mode.meaning)):
        return None if is_rate or plainly.verdict != "refuted" else not_read(Unreadable.ONLY_LIKELY())
    if not (found := ask(task) if is_rate else _of_chance(task, ask)):
        return None
    guesses: tuple[Guess, ...] = task.statement.context.guesses
    if mode.joint and found.verdict == "proved":
        return _jointly(mode.joint, ask)
    if found.verdict == "proved" and mode.is_partial:
        found = ambiguous(Reason.LIKELY_ALONE())
    elif found.verdict == "malformed" and (guesses or mode.rivals or not is_rate):
        found = replace(found, verdict="unchecked", obstacle="no world")
    elif found.verdict == "refuted" and guesses and not mode.rivals_cover_guesses:
        found = needs_context(Missing.CONFIRMATION(guesses=tuple(each.reason for each in guesses[-_MOST_REASONS:])))
    elif found.verdict == "refuted":
        others = [(each, (other := _task(each)) and ask(other)) for each in mode.rivals]
        standing = next((each for each, said in others if not said or said.verdict != "refuted"), None)
        found = (
            ambiguous(Reason.RIVAL_MAY_HOLD(variant=standing.note)) if standing else replace(found, in_corollary=True)
        )
    return replace(found, guessed=bool(guesses), guesses=guesses)


def _of_chance(task: Task | None, ask: Ask) -> Judgement | None:
    if not task or not (found := ask(task)):
        return None
    if found.verdict == "tested":  # the laws that break such a bound are too rare among those that are sampled
        found = Judgement("unchecked", Reason.NO_PROOF(), obstacle="beyond reach")
    return replace(found, reason=Reason.AS_MEANT(claim=task.statement.claim, outcome=found.reason))


def _jointly(joint: Joint, ask: Ask) -> Judgement:
    """Of several bounds, the finding is on the first that the probability does not cover."""
    found = _of_chance(_task(joint.meaning), ask)
    if found and found.verdict == "refuted" and joint.is_sure:
        before = joint.before and _of_chance(_task(joint.before), ask)
        if not joint.before or (before and before.verdict == "proved"):
            return replace(found, in_corollary=True)
    return found if found and found.verdict == "proved" else ambiguous(Reason.LIKELY_ALONE())


def _task(meaning: Meaning) -> Task | None:
    claim = meaning.claim
    if not isinstance(claim, Rate | Op):
        return None
    sides = (*claim.sides, *(each.point for each in claim.limits)) if isinstance(claim, Rate) else claim.args
    if not all(is_well_formed(each, meaning.context) and isinstance(sort_of(each), Scalar) for each in sides):
        return None
    if (context := judgeable(meaning.context, sides)) is None:
        return None
    if not isinstance(claim, Rate):
        return Task(Statement(sides[0], "<" if claim.kind == "<" else "<=", sides[1], context))
    if any(map(context.is_random, sides)):
        return None  # it may be meant surely, in probability or in the mean
    return Task(Statement(add(*claim.sides[::2]), "<=", add(*claim.sides[1::2]), context), "rate", rate=claim)
