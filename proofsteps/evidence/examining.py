"""The search for evidence against a step that did not hold under a guessed context. This runs in a worker."""

from dataclasses import replace

from proofsteps.evidence.arguments import against_the_argument, by_an_edit
from proofsteps.evidence.customs import customary
from proofsteps.evidence.doubts import doubted, doubts_about, doubts_about_its_claim, excuse_for, is_hopeless, is_short
from proofsteps.evidence.readings import fails_every_reading, holds_if_positive, runs_against_its_chain, seems_to_hold
from proofsteps.evidence.slips import constant_gap, mending_slip
from proofsteps.evidence.weights import is_strong
from proofsteps.judge.tasks import Standing
from proofsteps.language.chains import Chain, Step
from proofsteps.language.evidence import Evidence, Examined, Feature, present
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Supposed
from proofsteps.language.messages.verdicts import Missing, Sign
from proofsteps.language.printing import text
from proofsteps.language.problem import relevant
from proofsteps.language.sorts import INTEGER
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.language.verdicts import Judgement, needs_context, not_understood, opaque_parts

_MOST_NAMES = 5
_MOST_REASONS = 2


def examine(
    chain: Chain, position: int, judgements: tuple[Judgement, ...], standing: Standing | None = None, *, seed: int = 0
) -> Examined:
    """`judgements` are the whole chain's."""
    step, judgement = chain.steps[position], judgements[position]
    if step.mode and step.mode.rivals_cover_guesses and judgement.verdict == "refuted" and judgement.in_corollary:
        return _in_every_range(step, judgement)
    if judgement.verdict != "refuted" and (parts := opaque_parts(relevant(step.context, step.sides or ()))):
        argued = by_an_edit(step, standing, seed) if standing and standing.in_proof else None
        found = [doubted(argued, doubts_about_its_claim(step, is_derived=True))] if argued else []
        return Examined(not_understood(next(iter(parts.values()))), tuple(found))
    doubts, found = doubts_about(step), []
    if is_hopeless(doubts):
        return Examined(_without_evidence(step, judgement, seed))
    if standing and judgement.verdict != "malformed" and (argued := _argued(step, judgement, standing, seed)):
        found.append(doubted(argued, doubts))
    if not any(map(is_strong, found)) and judgement.verdict in ("refuted", "malformed"):
        if judgement.verdict == "refuted" and (customs := _customs_that_suffice(chain, step, seed)):
            return Examined(needs_context(Missing.CUSTOMS(customs=customs)))
        found += [doubted(each, doubts) for each in _from_failing(chain, position, judgements, seed)]
    elif judgement.verdict == "refuted" and Feature.ALL_IS_SAID in found[0].features:
        # An edit that mends two steps says where the slip is, and that it is one.
        slips = (doubted(each, doubts) for each in _from_failing(chain, position, judgements, seed))
        found = [each for each in slips if Feature.MENDS_BOTH in each.features and is_strong(each)] or found
    return Examined(_without_evidence(step, judgement, seed), tuple(found))


def _in_every_range(step: Step, failure: Judgement) -> Examined:
    evidence = Evidence(Sign.IN_EVERY_RANGE(), (Feature.ALL_IS_SAID, *present(denied=step.framing.is_mistake)))
    reasons = tuple(guess.reason for guess in failure.guesses[-_MOST_REASONS:])
    return Examined(needs_context(Missing.CONFIRMATION(guesses=reasons)), (evidence,))


def _argued(step: Step, judgement: Judgement, standing: Standing, seed: int) -> Evidence | None:
    found = against_the_argument(step, judgement, standing, seed)
    is_stated = bool(step.theorem) or judgement.verdict == "tested"  # of tested steps, only a named claim comes here
    is_announced = is_stated or (standing.in_proof and standing.is_derived and judgement.verdict == "refuted")
    is_announced = is_announced or bool(
        found and found.sign.kind is Sign.WRONG_FACTOR and not step.circumstances.is_lone
    )
    return found and found.under(
        present(few_terms=is_short(step) and not is_announced, outside_proof=not standing.in_proof)
    )


def _from_failing(chain: Chain, position: int, judgements: tuple[Judgement, ...], seed: int) -> list[Evidence]:
    failing = frozenset(place for place, each in enumerate(judgements) if each.verdict in ("refuted", "malformed"))
    found = [mending_slip(chain, position, failing, seed)]
    if judgements[position].verdict == "refuted" and not (found[0] and is_strong(found[0])):
        found.append(
            runs_against_its_chain(chain, position)
            or constant_gap(chain.steps[position], seed)
            or fails_every_reading(chain.steps[position], seed)
            or _slip_under_customs(chain, position, failing, seed)
        )
    return list(filter(None, found))


def _without_evidence(step: Step, judgement: Judgement, seed: int) -> Judgement:
    """What is said of the step if no slip is shown."""
    if judgement.verdict in ("unchecked", "tested"):
        return replace(judgement, place=None)
    if excuse := excuse_for(step):
        return needs_context(Missing.EXCUSED(excuse=excuse))
    if judgement.verdict == "malformed":
        return needs_context(Missing.SORTS(fault=judgement.reason))
    if positive := holds_if_positive(step, seed):
        return needs_context(Missing.SIGNS(names=tuple(positive)))
    if names := _unknown_names(step):
        return needs_context(Missing.FACTS(names=names))
    reasons = tuple(guess.reason for guess in step.context.guesses[-_MOST_REASONS:])
    return needs_context(Missing.CONFIRMATION(guesses=reasons))


def _customs_that_suffice(chain: Chain, step: Step, seed: int) -> tuple[Message[Supposed], ...]:
    """Not for a step with random variables: its search has too few worlds to say so."""
    if any(each.randomness for each in step.context.declarations):
        return ()
    custom = customary(chain, step)
    return custom.added if custom.added and seems_to_hold(custom.step, seed, deep=True) else ()


def _slip_under_customs(chain: Chain, position: int, failing: frozenset[int], seed: int) -> Evidence | None:
    """A line may hold a slip and also use what goes without saying, such as that probabilities sum to 1."""
    near = {place: customary(chain, chain.steps[place]) for place in failing if abs(place - position) <= 1}
    if not (added := near[position].added):
        return None
    steps = tuple(near[place].step if place in near else step for place, step in enumerate(chain.steps))
    slip = mending_slip(replace(chain, steps=steps), position, failing, seed)
    return slip and Evidence(
        Sign.DESPITE_CUSTOMS(customs=added, sign=slip.sign), (*slip.features, Feature.UNDER_CUSTOMS)
    )


def _unknown_names(step: Step) -> tuple[str, ...]:
    """Those that stand on one side only are the likeliest to have a definition that was missed."""
    sides, context = step.sides or (), step.context
    guessed = [
        var
        for var in free_variables_of(sides)
        if var in context.declared and context.declared[var].guess and not context.definitions_of(var)
    ]
    lopsided = [var for var in guessed if not all(var in free_variables(side) for side in sides)]
    names = (
        [var for var in lopsided if var.sort != INTEGER] or [var for var in guessed if var.sort != INTEGER] or guessed
    )
    return tuple(dict.fromkeys(map(text, names[:_MOST_NAMES])))
