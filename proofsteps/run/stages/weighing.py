"""Where the context was guessed, failing is not evidence: such a step is at worst `suspect`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from proofsteps.evidence.weighing import strongest, suspected
from proofsteps.evidence.weights import HINT, confidence_of, is_strong
from proofsteps.language.evidence import Examined
from proofsteps.language.messages.verdicts import Missing, Reason, Sign, Warned
from proofsteps.language.verdicts import FINDINGS, Judgement, Obstacle
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call, Outcome
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep
from proofsteps.run.stages.places import can_move, placed_in
from proofsteps.run.stages.planned import Planned

_AGAINST_OTHER_LINES = (Sign.NOT_WHAT_IS_SHOWN, Sign.NOT_FROM_THE_PROOF, Sign.FOLLOWS_IF_EDITED, Sign.NOT_FROM)
_NEAREST = 2


def weigh_guessed(runner: Runner, plans: Sequence[Planned], files: Sequence[CheckedFile]) -> list[CheckedFile]:
    doubtful = [
        (plan, _keyed_call(runner, chain, position))
        for plan, file in zip(plans, files, strict=True)
        for chain in file.chains
        for position, checked in enumerate(chain.steps)
        if _is_doubtful(checked)
    ]
    keyed = [call for _, call in doubtful]
    outcomes = runner.recall_or_run("Weighing", keyed, lambda outcome: can_move(outcome.value.otherwise))
    for (plan, _), outcome in zip(doubtful, outcomes, strict=True):
        plan.is_repeatable &= outcome.failure is None
    in_order = iter(outcomes)
    examined = {
        id(checked): _examined(checked, next(in_order))
        for file in files
        for checked in file.steps()
        if _is_doubtful(checked)
    }
    return [_weighed_file(file, examined, runner.options.hints) for file in files]


def _weighed_file(file: CheckedFile, examined: Mapping[int, Examined], hints: bool) -> CheckedFile:
    """A line is not blamed for differing from one that has a slip, nor a theorem from such a proof."""
    weighed = replace(file, chains=tuple(_weighed(each, examined, hints) for each in file.chains))
    slips = {each.step.span for each in weighed.steps() if each.verdict in FINDINGS}
    spared = {
        id(before): Examined(examined[id(before)].otherwise)
        for before, after in zip(file.steps(), weighed.steps(), strict=True)
        if after.evidence and after.evidence.sign.kind in _AGAINST_OTHER_LINES and (grounds := after.step.grounds)
        if any(
            not slips.isdisjoint(source.signs) for source in grounds.sources[: None if after.step.theorem else _NEAREST]
        )
    }
    return _weighed_file(file, {**examined, **spared}, hints) if spared else weighed


def _is_doubtful(checked: CheckedStep) -> bool:
    if checked.verdict == "tested":
        return checked.standing is not None
    if checked.verdict == "unchecked":  # an earlier line is evidence even where no world can be built
        is_argued = checked.standing is not None and checked.standing.in_proof
        return is_argued and checked.judgement.obstacle not in ("skipped", "ambiguous")
    return checked.judgement.guessed and checked.verdict in ("refuted", "malformed")


def _keyed_call(runner: Runner, chain: CheckedChain, position: int) -> tuple[str, Call]:
    standing = chain.steps[position].standing
    judgements = tuple(checked.judgement for checked in chain.steps)
    verdicts = [each.verdict for each in judgements], judgements[position].reason  # other reasons may have line numbers
    arguments, keywords = (chain.chain, position, judgements, standing), (("seed", runner.options.seed),)
    sources = [step.source for step in chain.chain.steps]
    key = runner.key("weigh", chain.chain.steps, sources, position, verdicts, standing)
    return key, Call("proofsteps.evidence.examining:examine", arguments, runner.options.timeout, keywords)


def _weighed(chain: CheckedChain, found: Mapping[int, Examined], hints: bool) -> CheckedChain:
    steps = []
    for position, checked in enumerate(chain.steps):
        examined = found.get(id(checked))
        is_open = examined or (checked.step.clues and checked.verdict not in FINDINGS)
        judgements = [each.judgement for each in chain.steps[position : position + 2]]
        steps.append(_decided(checked, judgements, examined, hints) if is_open else checked)
    return replace(chain, steps=tuple(steps))


def _examined(checked: CheckedStep, outcome: Outcome) -> Examined:
    if outcome.failure is None:
        found: Examined = outcome.value
        contexts = (*(checked.standing.task.contexts() if checked.standing else ()), checked.step.context)
        evidence = (
            replace(each, verdict=each.verdict and placed_in(contexts, each.verdict)) for each in found.evidence
        )
        return Examined(placed_in(contexts[::-1], found.otherwise), tuple(evidence))
    if checked.verdict in ("unchecked", "tested"):
        return Examined(checked.judgement)
    reason = Reason.NEEDS_CONTEXT(why=Missing.EVIDENCE(cause=outcome.failure))
    obstacle: Obstacle = "out of time" if outcome.timed_out else "needs context"
    return Examined(Judgement("unchecked", reason, obstacle=obstacle))


def _decided(checked: CheckedStep, judgements: list[Judgement], examined: Examined | None, hints: bool) -> CheckedStep:
    before, evidence = checked.judgement, strongest(checked.step, judgements, examined)
    judgement, warnings = examined.otherwise if examined else before, before.warnings
    confidence = confidence_of(evidence.features) if evidence else 0.0
    if evidence and is_strong(evidence):
        judgement = suspected(checked.step, before, evidence)
    elif evidence and hints and confidence >= HINT:
        warnings += (Warned.WEAK_SIGN(sign=evidence.sign, confidence=confidence),)
    judgement = replace(
        judgement,
        guessed=before.guessed or bool(judgement.guesses),
        guesses=judgement.guesses or before.guesses,
        uses=before.uses,
        warnings=warnings,
    )
    return replace(checked, judgement=judgement, standing=None, confidence=confidence, evidence=evidence)
