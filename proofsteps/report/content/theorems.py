"""What became of each theorem: whether its proof gives it, and which of the lines that it rests on are not proved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from proofsteps.language.messages.verdicts import Reason, Sign
from proofsteps.report.sentences import say
from proofsteps.report.sentences.filling import counted
from proofsteps.run.results import CheckedFile, CheckedStep

Status = Literal["established", "established but for", "not what the proof shows", "not established"]
_DIFFERENCES = (Sign.NOT_WHAT_IS_SHOWN, Sign.NOT_FROM_THE_PROOF)


@dataclass(frozen=True, slots=True)
class Fate:
    """Of one relation that a theorem states. `but_for` are the steps on which it rests that hold no proof."""

    statement: CheckedStep
    status: Status
    but_for: tuple[CheckedStep, ...] = ()

    @property
    def words(self) -> str:
        if self.status == "established but for":
            lines = dict.fromkeys(f"{each.step.span.line} ({each.verdict})" for each in self.but_for)
            return f"established but for {counted(len(lines), 'line').partition(' ')[2]} {', '.join(lines)}"
        if self.status == "not what the proof shows":
            return f"{self.status}: {say(self.statement.judgement.reason)}"
        return (
            self.status if self.status == "established" else f"{self.status}: its statement is {self.statement.verdict}"
        )


def fates(file: CheckedFile) -> Iterator[Fate]:
    steps = list(file.steps())
    for checked in (each for each in steps if each.step.theorem):
        if checked.verdict == "proved":
            yield Fate(checked, "established")
        elif checked.verdict == "follows":
            weak = sorted(_unproved_under(checked, steps, set()))
            yield Fate(checked, "established but for", tuple(steps[each] for each in weak or checked.rests_on))
        else:
            yield Fate(checked, "not what the proof shows" if _differs_from_proof(checked) else "not established")


def theorems_of(file: CheckedFile) -> Iterator[Fate]:
    """One fate for a theorem that states a chain of relations: the worst."""
    order = ("not what the proof shows", "not established", "established but for", "established")
    chain_of = {id(checked): chain for chain in file.chains for checked in chain.steps}
    for _, run in groupby(fates(file), key=lambda each: id(chain_of[id(each.statement)])):
        links = list(run)
        worst = min(links, key=lambda each: order.index(each.status))
        yield replace(worst, but_for=tuple(step for each in links for step in each.but_for))


def _unproved_under(checked: CheckedStep, steps: Sequence[CheckedStep], seen: set[int]) -> Iterator[int]:
    for position in checked.rests_on:
        if position not in seen:
            seen.add(position)
            if steps[position].verdict == "follows":
                yield from _unproved_under(steps[position], steps, seen)
            elif steps[position].verdict not in ("proved", "assumed"):
                yield position


def _differs_from_proof(checked: CheckedStep) -> bool:
    reason = checked.judgement.reason
    return reason.kind is Reason.SUSPECT and reason.part("sign").kind in _DIFFERENCES
