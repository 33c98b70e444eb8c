"""The verdict on a step that amounts to some plain comparisons: the worst of theirs."""

from dataclasses import replace

from proofsteps.judge.form import is_well_formed, require_context
from proofsteps.judge.tasks import Statement, Task
from proofsteps.judge.variants import Ask
from proofsteps.language.chains import composed
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.messages.verdicts import Missing, Reason
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.problem import relevant
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Term
from proofsteps.language.verdicts import FINDINGS, Judgement, ambiguous, needs_context, opaque_parts

_MOST_REASONS = 3
_TOLD_BY_VALUES = (Restated.DIGITS, Restated.FOR_ALL, Restated.REAL_PARTS, Restated.IMAGINARY_PARTS)
# By the last of several parts: the words for all of them.
_WHOLES = {
    Restated.BLOCK: Restated.BY_BLOCKS(),
    Restated.REAL_PARTS: Restated.BOTH_PARTS(),
    Restated.LOWER_SIGNS: Restated.BOTH_VALUES(),
    Restated.CONVERSE: Restated.BOTH_WAYS(),
}
_WORST_FIRST = ("refuted", "malformed", "unchecked", "tested", "proved")


def restated(mode: Mode, ask: Ask) -> Judgement | None:
    """None if some part cannot be put to the judges, or has not been yet."""
    if not (judged := _judged(mode.meaning, ask)):
        return None
    part, found = min(judged, key=lambda each: _WORST_FIRST.index(each[1].verdict))
    contexts = (relevant(each.context or mode.meaning.context, (each.claim,)) for each, _ in judged)
    guesses = tuple(dict.fromkeys(guess for each in contexts for guess in each.guesses))
    if found.verdict == "proved":
        found = _together(judged)
    elif found.verdict == "refuted" and guesses and not mode.rivals_cover_guesses:
        reasons = tuple(each.reason for each in guesses[-_MOST_REASONS:])
        found = needs_context(Missing.CONFIRMATION(guesses=reasons))
    elif found.verdict == "refuted":
        found = _against_rivals(mode, part, found, ask)
    elif found.verdict == "malformed":
        found = replace(found, verdict="unchecked", obstacle="no world")
    else:
        found = replace(found, reason=Reason.RESTATED(way=part.way, outcome=found.reason))
    return replace(found, guessed=bool(guesses), guesses=guesses)


def _together(judged: list[tuple[Part, Judgement]]) -> Judgement:
    *others, (part, last) = judged
    proofs = tuple(each.proof for _, each in others if each.proof)
    proof = last.proof and replace(last.proof, premises=(*last.proof.premises, *proofs))
    how = Reason.PROVED(rules=proof.rules, facts=proof.facts) if proof else last.reason
    return replace(
        last,
        reason=Reason.RESTATED(way=_WHOLES.get(part.way.kind, part.way) if others else part.way, outcome=how),
        proof=proof,
        uses=tuple(dict.fromkeys(label for _, each in judged for label in each.uses)),
        warnings=tuple(dict.fromkeys(warning for _, each in judged for warning in each.warnings)),
    )


def _against_rivals(mode: Mode, part: Part, failure: Judgement, ask: Ask) -> Judgement:
    """A range in which the sides have no values, or an integral diverges, is not the one that is meant."""
    verdicts = [[each for _, each in _judged(rival, ask)] for rival in mode.rivals]
    for rival, found in zip(mode.rivals, verdicts, strict=True):
        is_range = rival.note is not None and rival.note.kind in (Alternative.IN_RANGE, Alternative.WHOLE_LINE)
        if not any(each.verdict in FINDINGS or (is_range and each.obstacle == "no world") for each in found):
            holds = {each.verdict for each in found} == {"proved"}
            return ambiguous((Reason.RIVAL_HOLDS if holds else Reason.RIVAL_MAY_HOLD)(variant=rival.note))
    reason = Reason.PART_FAILS(way=part.way, claim=part.claim, failure=failure.reason)
    if part.way.kind in _TOLD_BY_VALUES:
        reason = Reason.RESTATED(way=part.way, outcome=failure.reason)
    return replace(failure, reason=reason, in_corollary=True)


def _judged(meaning: Meaning, ask: Ask) -> list[tuple[Part, Judgement]]:
    """All of its parts, or none."""
    parts = meaning.claim if isinstance(meaning.claim, tuple) else ()
    tasks = [task for each in parts if (task := _task(each, meaning))]
    found = [each for task in tasks if (each := ask(task))] if len(tasks) == len(parts) else []
    return list(zip(parts, found, strict=True)) if len(found) == len(parts) else []


def _task(part: Part, meaning: Meaning) -> Task | None:
    claim, relation = part.claim, composed(part.claim.kind)
    if relation is None or not is_well_formed(claim, context := part.context or meaning.context):
        return None
    own = judgeable(context, claim.args)
    return Task(Statement(claim.args[0], relation, claim.args[1], own)) if own else None


def judgeable(context: Context, sides: tuple[Term, ...]) -> Context | None:
    """What bears on the sides, unless some of it is malformed, opaque or complex."""
    own = real_and_well_formed(context, sides)
    return None if own is None or opaque_parts(own) else own


def real_and_well_formed(context: Context, sides: tuple[Term, ...]) -> Context | None:
    """What bears on the sides, if it is."""
    context = relevant(context, sides)
    try:
        require_context(context)
    except MalformedError:
        return None
    return None if any(each.is_complex for each in context.declarations) else context
