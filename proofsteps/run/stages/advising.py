"""Repairs, missing hypotheses and the fate of the ends, for each chain with a finding."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from proofsteps.language.evidence import Mend, Rewording
from proofsteps.language.messages.repairs import Advised, Caution
from proofsteps.language.source import Edit, Span
from proofsteps.language.verdicts import Suggestion, Verdict
from proofsteps.mend.requests import Advice, Request, requests
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep, Ends
from proofsteps.run.stages.planned import Planned

# Advice, with the place that its chain had when it was worked out.
_Placed = tuple[Span, Advice]


def advise_all(runner: Runner, plans: Sequence[Planned], files: Sequence[CheckedFile]) -> list[CheckedFile]:
    asked = [
        (number, request)
        for number, (plan, file) in enumerate(zip(plans, files, strict=True))
        for request in requests(
            plan.plan, list(map(_to_mend, file.steps())), plan.document, list(map(_mend, file.steps())), _in_modes(file)
        )
    ]
    outcomes = runner.recall_or_run("Mending", [_keyed_call(runner, each) for _, each in asked])
    advice: list[dict[int, _Placed]] = [{} for _ in files]
    for (number, request), outcome in zip(asked, outcomes, strict=True):
        plans[number].is_repeatable &= outcome.failure is None
        if outcome.value is not None:
            advice[number][request.positions[0]] = outcome.value
    return [_advised(file, each).revised(_with_likely_text) for file, each in zip(files, advice, strict=True)]


def _to_mend(checked: CheckedStep) -> Verdict:
    """The search for repairs knows only a step's own relation, and is not needed where the evidence shows the slip."""
    return "unchecked" if checked.judgement.in_corollary or _rewording(checked) or _mend(checked) else checked.verdict


def _in_modes(file: CheckedFile) -> set[int]:
    refuted = ((place, each) for place, each in enumerate(file.steps()) if each.verdict == "refuted")
    return {place for place, each in refuted if each.step.mode and each.judgement.in_corollary}


def _mend(checked: CheckedStep) -> Mend | None:
    return checked.evidence.mend if checked.evidence and checked.verdict == "suspect" else None


def _rewording(checked: CheckedStep) -> Rewording | None:
    likely = checked.evidence.likely if checked.evidence and checked.verdict == "suspect" else None
    return likely if likely and likely.old and likely.new else None


def _with_likely_text(checked: CheckedStep) -> CheckedStep:
    """Only a text of the same shape is sure to fit in the place of another, whatever stands around it."""
    if not (likely := _rewording(checked)):
        return checked
    is_plain = len(likely.old) == likely.span.end - likely.span.start and _shape(likely.old) == _shape(likely.new)
    edits = likely.edits or ((Edit(likely.span, likely.new),) if is_plain else ())
    message = Advised.LIKELY_TEXT(old=likely.old, new=likely.new)
    return replace(
        checked, suggestions=(Suggestion("repair", message, "unchecked", None, edits, caution=Caution.NOT_CHECKED()),)
    )


def _shape(latex: str) -> str:
    return re.sub(r"[^\\{}_^]", "x", re.sub(r"\\[A-Za-z]+", r"\\", latex))


def placed_advice(request: Request, seed: int, progress: Callable[[_Placed], None]) -> _Placed:
    """Runs in a worker."""
    from proofsteps.mend.advice import advise

    origin = request.steps[0].span
    return origin, advise(request, seed=seed, progress=lambda so_far: progress((origin, so_far)))


def _keyed_call(runner: Runner, request: Request) -> tuple[str, Call]:
    """The key has the chain's spelling and layout but not its place, so an edit above it costs nothing."""
    origin = request.steps[0].span
    spans = [span for step in request.steps for span in (step.left.span, step.span, step.right.span) if span]
    layout = [
        (span.start - origin.start, span.end - span.start, span.line - origin.line, span.column) for span in spans
    ]
    spelling = [step.source for step in request.steps], request.document and (origin.file, request.document.macros)
    restated = sorted(request.restated)
    key = runner.key(
        "advise",
        request.steps,
        request.statements,
        request.verdicts,
        request.mends,
        request.in_modes,
        restated,
        spelling,
        layout,
    )
    timeout = runner.options.timeout * len(request.steps)
    folder = os.getcwd() if request.document else None
    arguments = (request, runner.options.seed)
    return key, Call(f"{__name__}:placed_advice", arguments, timeout, folder=folder, reports_progress=True)


def _advised(file: CheckedFile, advice: dict[int, _Placed]) -> CheckedFile:
    chains, position = [], 0
    for chain in file.chains:
        chains.append(_with_advice(chain, *advice[position]) if position in advice else chain)
        position += len(chain.steps)
    return replace(file, chains=tuple(chains))


def _with_advice(chain: CheckedChain, origin: Span, advice: Advice) -> CheckedChain:
    now = chain.steps[0].step.span
    steps = tuple(
        replace(checked, suggestions=tuple(_moved(each, origin, now) for each in suggestions))
        for checked, suggestions in zip(chain.steps, advice.suggestions, strict=True)
    )
    ends = Ends(advice.ends_claim, advice.ends) if advice.ends and advice.ends_claim else None
    return replace(chain, steps=steps, ends=ends)


def _moved(suggestion: Suggestion, origin: Span, now: Span) -> Suggestion:
    offset, lines = now.start - origin.start, now.line - origin.line

    def moved(span: Span) -> Span:
        return Span(span.file, span.line + lines, span.column, span.start + offset, span.end + offset, now.cell)

    return replace(suggestion, edits=tuple(Edit(moved(edit.span), edit.text) for edit in suggestion.edits))
