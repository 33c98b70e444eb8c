"""A step that has not passed may still hold by a plainer comparison, or without what the text says of its names."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.restated import real_and_well_formed
from proofsteps.judge.tasks import Statement, Task
from proofsteps.judge.variants import Ask
from proofsteps.language.chains import Step, composed
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Restated
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.modes import Confirmation
from proofsteps.language.problem import without_facts
from proofsteps.language.verdicts import PASSES, Judgement


def confirmed(step: Step, so_far: Judgement, ask: Ask) -> tuple[Confirmation, Judgement] | None:
    """The first that holds. One that fails says nothing of the step."""
    if so_far.verdict in (*PASSES, "assumed", "malformed") or so_far.obstacle == "skipped":
        return None
    for each in _confirmations(step, so_far):
        for context in dict.fromkeys((each.context, without_facts(each.context))):
            if not (task := _task(each, context)):
                continue
            if (found := ask(task)) is None:
                return None
            if found.verdict == "proved" or (found.verdict == "tested" and not each.needs_proof):
                guesses = task.statement.context.guesses
                reason = Reason.RESTATED(way=each.way, outcome=found.reason)
                return replace(each, context=context), replace(
                    found, reason=reason, guessed=bool(guesses), guesses=guesses
                )
            if found.verdict == "refuted":
                break
    return None


def _confirmations(step: Step, so_far: Judgement) -> Iterator[Confirmation]:
    """A fact that is stale, or only half understood, may leave no world, or none that says anything."""
    is_hindered = so_far.verdict == "unchecked" and so_far.obstacle != "ambiguous"
    if is_hindered and step.claim and not (step.preset or step.corollaries or step.mode):
        bare = without_facts(step.context)
        yield from [Confirmation(Restated.WITHOUT_FACTS(), step.claim, bare)] * (bare != step.context)
    yield from step.confirmations


def _task(confirmation: Confirmation, context: Context) -> Task | None:
    claim = confirmation.claim
    if not (relation := composed(claim.kind)) or not is_well_formed(claim, context):
        return None
    own = real_and_well_formed(context, claim.args)
    return None if own is None else Task(Statement(claim.args[0], relation, claim.args[1], own), "aside")
