"""A report with what its page shows: the notes, a plot for each counterexample, and the slack of each inequality."""

import os
from collections.abc import Sequence
from dataclasses import replace

from proofsteps.language.source import Span
from proofsteps.mend.requests import Document
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedStep, Plot, Results, Slack

_PASSAGES = "proofsteps.run.passages:passages_of"
_MOST_SECONDS = 20.0  # a picture is not worth a long wait


def illustrated(runner: Runner, report: Results) -> Results:
    chains = [chain for file in report.files for chain in file.chains]
    failing = [each for chain in chains for each in chain.steps if _has_plot(each)]
    runs = [run for chain in chains if not chain.is_statement and (run := list(filter(_has_slack, chain.steps)))]
    keyed = [_keyed_call(runner, "plot", each.statement, each.judgement.counterexample) for each in failing]
    keyed += [_keyed_call(runner, "slack", tuple(each.statement for each in run)) for run in runs]
    drawn = iter(outcome.value or () for outcome in runner.recall_or_run("Drawing", keyed))
    plots: dict[tuple[str, Span], Plot] = {_place(each): plot for each in failing for plot in next(drawn)}
    slacks: dict[tuple[str, Span], Slack] = {
        _place(each): slack for run in runs for each, slack in zip(run, next(drawn), strict=False)
    }

    def with_pictures(checked: CheckedStep) -> CheckedStep:
        return replace(checked, plot=plots.get(_place(checked)), slack=slacks.get(_place(checked)))

    return replace(report, files=tuple(file.revised(with_pictures) for file in report.files))


def with_passages(runner: Runner, report: Results, documents: Sequence[Document]) -> Results:
    """A document that cannot be read again is shown as its chains alone."""
    calls = [Call(_PASSAGES, (each,), runner.options.file_timeout(each.path), folder=os.getcwd()) for each in documents]
    read = {str(each.path): done.value for each, done in zip(documents, runner.run("Reading", calls), strict=True)}
    return replace(report, files=tuple(replace(file, passages=read.get(file.file) or ()) for file in report.files))


def _place(checked: CheckedStep) -> tuple[str, Span]:
    """A loop in a program makes many steps at one span."""
    return repr((checked.derivation, checked.step.left, checked.step.right)), checked.step.span


def _has_plot(checked: CheckedStep) -> bool:
    return bool(checked.statement and checked.judgement.counterexample) and not checked.judgement.in_corollary


def _has_slack(checked: CheckedStep) -> bool:
    return (
        checked.step.relation != "=" and checked.verdict in ("proved", "tested", "refuted") and bool(checked.statement)
    )


def _keyed_call(runner: Runner, function: str, *subject: object) -> tuple[str, Call]:
    timeout = min(runner.options.timeout, _MOST_SECONDS)
    call = Call(f"proofsteps.run.pictures.measuring:{function}", (*subject, runner.options.seed), timeout)
    return runner.key(function, subject), call
