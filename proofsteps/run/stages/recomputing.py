"""The steps that nothing has settled have their bare algebra tried, with the equations that come before them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from proofsteps.evidence.weights import is_strong
from proofsteps.language.build import op
from proofsteps.language.chains import Step
from proofsteps.language.evidence import Company, Evidence, Examined
from proofsteps.language.messages.verdicts import Sign
from proofsteps.language.printing import text
from proofsteps.language.problem import relevant
from proofsteps.language.terms import Term
from proofsteps.language.verdicts import PASSES
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep
from proofsteps.run.stages.planned import Planned

_MOST_EARLIER = 8


def recomputed(
    runner: Runner, plans: Sequence[Planned], files: Sequence[CheckedFile], examined: Mapping[int, Examined]
) -> dict[int, Examined]:
    """What is now known against the steps that show a further sign. Steps go by their `id`."""
    asked = [
        (plan, checked, _keyed_call(runner, checked.step, company))
        for plan, file in zip(plans, files, strict=True)
        for checked, company in _open_steps(file, examined)
    ]
    found = {}
    outcomes = runner.recall_or_run("Weighing", [call for *_, call in asked])
    blamed: dict[int, set[str]] = defaultdict(set)
    for (plan, checked, _), outcome in zip(asked, outcomes, strict=True):
        plan.is_repeatable &= outcome.failure is None
        # A line that disagrees with a wrong one is no second slip.
        if evidence := [each for each in outcome.value or () if blamed[id(plan)].isdisjoint(_grounds(each))]:
            so_far = examined.get(id(checked), Examined(checked.judgement))
            found[id(checked)] = replace(so_far, evidence=(*so_far.evidence, *evidence))
            if checked.step.sides and any(map(is_strong, evidence)):
                blamed[id(plan)].add(text(op("=", *checked.step.sides)))
    return found


def _grounds(evidence: Evidence) -> list[str]:
    return list(map(text, evidence.sign.part("facts"))) if evidence.sign.kind is Sign.WORKS_OUT_FROM else []


def _open_steps(file: CheckedFile, examined: Mapping[int, Examined]) -> Iterator[tuple[CheckedStep, Company]]:
    earlier: list[tuple[Term, Term]] = []
    group = None
    for chain in file.chains:
        if chain.chain.group != group:
            earlier, group = [], chain.chain.group
        for place, checked in enumerate(chain.steps):
            if _is_open(checked, so_far := examined.get(id(checked))):
                before, after = _beside(chain, place - 1), _beside(chain, place + 1)
                is_tried = bool(so_far and so_far.evidence)
                yield checked, Company(tuple(earlier), before and before[0], after and after[1], is_tried)
        run = list(takewhile(bool, (_equation(each.step) for each in chain.steps)))
        if run and run[0] and run[-1]:
            earlier = [(run[0][0], run[-1][1]), *earlier[: _MOST_EARLIER - 1]]


def _equation(step: Step) -> tuple[Term, Term] | None:
    return step.sides if step.relation == "=" and not step.framing.is_mistake else None


def _beside(chain: CheckedChain, place: int) -> tuple[Term, Term] | None:
    is_open = 0 <= place < len(chain.steps) and chain.steps[place].verdict not in PASSES
    return _equation(chain.steps[place].step) if is_open else None


def _is_open(checked: CheckedStep, so_far: Examined | None) -> bool:
    step, judgement = checked.step, so_far.otherwise if so_far else checked.judgement
    if not (step.sides and step.context.guesses) or step.expected or (so_far and any(map(is_strong, so_far.evidence))):
        return False
    if so_far and so_far.holds_by_custom:
        return False
    return judgement.verdict in ("unchecked", "assumed") and judgement.obstacle not in ("skipped", "ambiguous")


def _keyed_call(runner: Runner, step: Step, company: Company) -> tuple[str, Call]:
    context = relevant(step.context, step.sides or ())
    bare = Step(step.left, step.relation, step.right, context, step.span)
    bare = replace(bare, preset=step.preset, circumstances=step.circumstances, framing=step.framing)
    call = Call("proofsteps.evidence.algebra.recomputing:recompute", (bare, company), runner.options.timeout)
    return runner.key("recompute", bare, company), call
