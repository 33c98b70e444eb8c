"""What a worker needs to know to advise on one chain. Making these is cheap, and imports nothing heavy."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from proofsteps.judge.entries import Entry
from proofsteps.judge.plan import Plan
from proofsteps.judge.tasks import Statement
from proofsteps.language.chains import Chain, Step
from proofsteps.language.evidence import Mend
from proofsteps.language.source import Span
from proofsteps.language.terms import Term
from proofsteps.language.variables import children
from proofsteps.language.verdicts import FINDINGS, Judgement, Suggestion, Verdict


@dataclass(frozen=True, slots=True)
class Document:
    """How to read a chain's file again. `text` stands in for what the file holds."""

    path: Path
    macros: tuple[Path, ...] = ()
    text: str | None = None
    folders: tuple[Path, ...] = ()


@dataclass(frozen=True, slots=True)
class Request:
    """A chain with a finding. `positions` are those of its steps among the plan's entries.

    `restated` are the positions of its sides that another chain has too, as a theorem has the end of its proof.
    `mends` are those that the evidence against some of its steps came with, by their positions in the chain.
    `rank` counts the earlier chains that start at the same place, as those of one macro's body do.
    The steps `in_modes` are refuted in what their modes say, which is no finding among the `verdicts`.
    """

    positions: tuple[int, ...]
    steps: tuple[Step, ...]
    statements: tuple[Statement | None, ...]
    verdicts: tuple[Verdict, ...]
    document: Document | None = None
    restated: frozenset[int] = frozenset()
    mends: tuple[tuple[int, Mend], ...] = ()
    rank: int = 0
    in_modes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Advice:
    """Each step's suggestions, the best first, and the verdict on the chain's two ends, which say `ends_claim`."""

    suggestions: tuple[tuple[Suggestion, ...], ...]
    ends: Judgement | None = None
    ends_claim: Term | None = None


def requests(
    plan: Plan,
    verdicts: Sequence[Verdict],
    document: Document | None = None,
    mends: Sequence[Mend | None] = (),
    in_modes: Container[int] = (),
) -> list[Request]:
    found = []
    for _, group in groupby(range(len(plan.entries)), key=lambda position: id(plan.entries[position].chain)):
        positions = tuple(group)
        own = tuple(verdicts[position] for position in positions)
        known = tuple((place, mend) for place, each in enumerate(positions) if mends and (mend := mends[each]))
        moded = tuple(place for place, each in enumerate(positions) if each in in_modes and document)
        if known or moded or any(verdict in FINDINGS for verdict in own):
            entries = [plan.entries[position] for position in positions]
            steps, statements = tuple(each.step for each in entries), tuple(each.statement for each in entries)
            restated, rank = _restated(entries[0].chain, plan), chains_at(plan, steps[0].span).index(entries)
            found.append(Request(positions, steps, statements, own, document, restated, known, rank, moded))
    return found


def chains_at(plan: Plan, sign: Span) -> list[list[Entry]]:
    """Those whose first sign starts there."""
    chains = (list(group) for _, group in groupby(plan.entries, key=lambda entry: id(entry.chain)))
    return [each for each in chains if (each[0].step.span.cell, each[0].step.span.start) == (sign.cell, sign.start)]


def _restated(chain: Chain, plan: Plan) -> frozenset[int]:
    others = (entry for entry in plan.entries if entry.chain is not chain)
    elsewhere = {side for entry in others for side in entry.step.sides or () if entry.states_claim or children(side)}
    sides = (chain.steps[0].left, *(step.right for step in chain.steps))
    return frozenset(position for position, side in enumerate(sides) if side in elsewhere)
