"""From plans to verdicts: every task is run, then each file is concluded."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from proofsteps.judge.conclusion import conclude
from proofsteps.judge.settling import pending
from proofsteps.judge.tasks import Task
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.verdicts import Judgement
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call, Outcome
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep
from proofsteps.run.stages.places import can_move, placed_in
from proofsteps.run.stages.planned import Planned


def judge_all(runner: Runner, files: Sequence[Planned]) -> list[CheckedFile]:
    open_files = files
    while wanted := [(file, task) for file in open_files for task in pending(file.plan, file.judgements)]:
        keyed = [(runner.key("judge", task), _call(runner, task)) for _, task in wanted]
        outcomes = runner.recall_or_run("Checking", keyed, lambda outcome: can_move(outcome.value))
        for (file, task), outcome in zip(wanted, outcomes, strict=True):
            file.judgements[task] = placed_in(task.contexts(), _judgement(outcome))
            file.is_repeatable &= outcome.failure is None
        open_files = list({id(file): file for file, _ in wanted}.values())
    return [_concluded(file) for file in files]


def _call(runner: Runner, task: Task) -> Call:
    keywords = (("seed", runner.options.seed),)
    return Call("proofsteps.judge.step:judge", (task,), runner.options.timeout, keywords, reports_progress=True)


def _judgement(outcome: Outcome) -> Judgement:
    best: Judgement | None = outcome.value
    if best is not None and outcome.failure is None:
        return best
    if outcome.timed_out:
        reason = Reason.OUT_OF_TIME(cause=outcome.failure)
        if best is None:
            return Judgement("unchecked", reason, obstacle="out of time")
        return replace(best, reason=Reason.INTERRUPTED(so_far=best.reason, why=reason), obstacle="out of time")
    if best is None:
        return Judgement("unchecked", Reason.CRASHED(cause=outcome.failure), obstacle="beyond reach")
    reason = Reason.CRASHED_LATE(cause=outcome.failure, so_far=best.reason)
    return replace(best, verdict="unchecked", reason=reason, obstacle="beyond reach")


def _concluded(file: Planned) -> CheckedFile:
    conclusion, entries = conclude(file.plan, file.judgements), file.plan.entries
    positions = {entry: position for position, entry in enumerate(entries)}
    steps = {
        entry: CheckedStep(
            entry.step,
            entry.chain.name,
            judgement,
            None if entry.step.mode else entry.statement,
            tuple(positions[source] for source in sources if source in positions),
            standing=conclusion.standings.get(entry),
        )
        for entry, judgement, sources in zip(entries, conclusion.judgements, conclusion.supports, strict=True)
    }
    chains = []
    for _, run in groupby(entries, key=lambda entry: id(entry.chain)):
        first, *rest = run
        checked = tuple(steps[entry] for entry in (first, *rest))
        chains.append(CheckedChain(first.chain, checked, first.claim.name if first.claim else None, first.states_claim))
    notes = file.notes
    return CheckedFile(notes.file, tuple(chains), notes.errors, conclusion.unused, file.states, stepless=notes.stepless)
