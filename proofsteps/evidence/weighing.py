"""One weighing for all the evidence against a step. Only strong evidence makes it `suspect`."""

from collections.abc import Sequence
from dataclasses import replace

from proofsteps.evidence.doubts import doubts_about_its_claim
from proofsteps.evidence.weights import is_strong, score
from proofsteps.language.chains import Step
from proofsteps.language.evidence import Evidence, Examined, Feature, present
from proofsteps.language.messages.verdicts import Reason, Sign
from proofsteps.language.verdicts import PASSES, Judgement

_IN_ANY_READING = frozenset((Feature.CROSSED, Feature.TWIN_IS_ALONE))


def strongest(step: Step, judgements: Sequence[Judgement], examined: Examined | None) -> Evidence | None:
    """`judgements` are the step's, and that of the next step of its chain."""
    judged = _best(examined.evidence if examined else ())
    written = _best(_clues(step, judgements, examined))
    if written and judged and Feature.WORKS_OUT in written.features:
        # The two searches do the same algebra. The judges know more of the step, but less of how it is written.
        is_copy = Feature.ONLY_A_COPY in written.features and Feature.BY_EARLIER_LINE not in written.features
        if is_copy and Feature.LONE in judged.features and Feature.EDIT_MENDS in judged.features:
            return written
        return judged if is_strong(judged) else _best((judged, written))
    if written and judged:
        first = _best((written, judged)) or judged
        both = replace(first, sign=Sign.BOTH(written=written.sign, judged=judged.sign), verdict=None)
        # A weak sign beside a strong one adds nothing to what is said.
        is_telling = min(score(written.features), score(judged.features)) > -score((Feature.BOTH_KINDS,))
        return both.under((Feature.BOTH_KINDS,)) if is_telling else first
    return written or judged


def _best(evidence: Sequence[Evidence]) -> Evidence | None:
    return max(evidence, key=lambda each: score(each.features), default=None)


def _clues(step: Step, judgements: Sequence[Judgement], examined: Examined | None) -> list[Evidence]:
    """Odd writing is no slip in a step that holds, and a token that is changed back would break the next one too."""
    own, *following = judgements
    if own.verdict in PASSES or own.obstacle == "skipped" or step.expected is not None:
        return []
    goes_on = any(each.verdict in PASSES for each in following)
    features = present(fails=own.verdict == "refuted" and not step.circumstances.excuse, denied=step.framing.is_mistake)
    found = []
    for clue in step.clues:
        if Feature.WORKS_OUT in clue.features:
            if not (examined and examined.holds_by_custom):
                found.append(
                    clue.under(doubts_about_its_claim(step, is_derived=Feature.BY_EARLIER_LINE in clue.features))
                )
        elif own.obstacle == "ambiguous" and _IN_ANY_READING.isdisjoint(clue.features):
            continue
        elif not (goes_on and Feature.CHANGED_BACK in clue.features):
            found.append(clue.under(features))
    return found


def suspected(step: Step, judgement: Judgement, evidence: Evidence) -> Judgement:
    part = evidence.mend.part_of(step.sides) if evidence.mend and step.sides else None
    place = evidence.likely.span if evidence.likely else part.span if part else None
    if evidence.verdict:
        return replace(evidence.verdict, place=place)
    reason = Reason.SUSPECT(sign=evidence.sign)
    if judgement.verdict == "refuted" and not evidence.mend:
        reason = Reason.SUSPECT_AND_FAILS(sign=evidence.sign, failure=judgement.reason)
    elif evidence.mend:  # the sign rests on more, or less, than the counterexample does
        judgement = Judgement("suspect", reason, guesses=judgement.guesses)
    return replace(
        judgement, verdict="suspect", reason=reason, obstacle=None, open_goal=None, place=place or judgement.place
    )
