"""Choosing the exercises for a file: chains with a planted slip, and chains whose reasons are to be named."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofsteps.language.messages import Message
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.terms import Term
from proofsteps.language.verdicts import Judgement
from proofsteps.report.content.reasons import fitting, leading
from proofsteps.run.pool.runner import Runner
from proofsteps.run.pool.workers import Call
from proofsteps.run.results import CheckedFile
from proofsteps.teach.passages import Passage, rechecked
from proofsteps.teach.supply import Proved, supply_of

_ROUNDS = 4
_SPARE = 2  # chains beyond those asked for, since not every chain makes an exercise
_DECOYS = 2


@dataclass(frozen=True, slots=True)
class Planted:
    """A chain with a slip in step `wrong`, from 0. `corrections` are the true right sides of the steps changed."""

    passage: Passage
    wrong: int
    kind: Message[Slip]
    corrections: tuple[tuple[int, Term], ...]


@dataclass(frozen=True, slots=True)
class WrongStep:
    """As it is printed, the planted step is refuted, by this `judgement`, and the others are proved."""

    planted: Planted
    judgement: Judgement


@dataclass(frozen=True, slots=True)
class Reasons:
    """A proved chain. A step's `answers` are the positions of the `choices` that its proof uses, the main one first."""

    passage: Passage
    choices: tuple[str, ...]
    answers: tuple[tuple[int, ...], ...]
    judgements: tuple[Judgement, ...]

    def instances(self, step: int) -> tuple[str, ...]:
        """At what the step's main reason is used."""
        proof = self.judgements[step].proof
        return leading(proof)[0].instances if proof else ()


@dataclass(frozen=True, slots=True)
class Exercises:
    title: str
    slips: tuple[WrongStep, ...]
    reasons: tuple[Reasons, ...]


def exercises_for(runner: Runner, file: CheckedFile, title: str, count: int, seed: int) -> Exercises:
    """At most `count` of each kind. A chain serves once, since a second copy would show the answer to the first."""
    chooser = random.Random(seed)
    supply = supply_of(runner, file, 2 * count + _SPARE, chooser)
    slips = _slips(runner, supply, min(count, (len(supply) + 1) // 2), chooser)
    mains = list(dict.fromkeys(main for chain in supply for each in chain.judgements for main in _sentences(each)[:1]))
    reasons = [each for chain in supply if chain not in slips for each in _reasons(chain, mains, chooser)]
    return Exercises(title, tuple(slips.values()), tuple(reasons[:count]))


def _slips(runner: Runner, supply: Sequence[Proved], count: int, chooser: random.Random) -> dict[Proved, WrongStep]:
    """Only in chains of several steps: in one step there is nothing to find."""
    found: dict[Proved, WrongStep] = {}
    waiting = [chain for chain in supply if len(chain.statements) > 1] * _ROUNDS
    while turn := list(dict.fromkeys(chain for chain in waiting if chain not in found))[: count - len(found)]:
        for chain in turn:
            waiting.remove(chain)
        outcomes = runner.recall_or_run("Planting", [_planting(runner, chain, supply, chooser) for chain in turn])
        tried = {chain: each for chain, outcome in zip(turn, outcomes, strict=True) for each in outcome.value or ()}
        checked = rechecked(runner, [each.passage for each in tried.values()])
        for (chain, planted), steps in zip(tried.items(), checked, strict=True):
            wanted = ["refuted" if place == planted.wrong else "proved" for place in range(len(steps))]
            if [each and each.verdict for each in steps] == wanted and (wrong := steps[planted.wrong]):
                found[chain] = WrongStep(planted, wrong.judgement)
    return found


def _planting(runner: Runner, chain: Proved, supply: Sequence[Proved], chooser: random.Random) -> tuple[str, Call]:
    """A line that is printed twice must stay as it is: the other copy would show what it should be."""
    printed = Counter(line for each in supply for line in each.passage.lines)
    fixed = tuple(place for place, line in enumerate(chain.passage.lines) if printed[line] > 1)
    arguments = (chain.passage, chain.statements, fixed, chooser.getrandbits(32), runner.options.seed)
    return runner.key("plant", arguments), Call("proofsteps.teach.slips:plant", arguments, runner.options.timeout)


def _sentences(judgement: Judgement) -> tuple[str, ...]:
    return tuple(fitting(judgement.proof)) if judgement.proof else ()


def _reasons(chain: Proved, mains: Sequence[str], chooser: random.Random) -> Iterator[Reasons]:
    """A step's main reason is the one that leads its explanation. Some that fit no step here are added.

    There is no exercise where each choice would do for every step.
    """
    right = [_sentences(each) for each in chain.judgements]
    if not all(right):
        return
    idle = [sentence for sentence in mains if not any(sentence in each for each in right)]
    choices = [*dict.fromkeys(each[0] for each in right), *chooser.sample(idle, min(len(idle), _DECOYS))]
    chooser.shuffle(choices)
    answers = tuple(tuple(choices.index(sentence) for sentence in each if sentence in choices) for each in right)
    if any(len(each) < len(choices) for each in answers):
        yield Reasons(chain.passage, tuple(choices), answers, chain.judgements)
