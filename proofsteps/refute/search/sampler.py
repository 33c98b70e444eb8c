"""The search for a counterexample: small worlds first, then extreme numbers, large sizes, and a climb on the gap."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from typing import Literal

from flint import ctx, fmpq

from proofsteps.language.context import Hypothesis
from proofsteps.language.messages import Message
from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.names import text_name
from proofsteps.language.problem import Problem
from proofsteps.language.terms import Term, Var
from proofsteps.refute.display.counterexample import counterexample_of
from proofsteps.refute.display.printing import show
from proofsteps.refute.evaluate.world import MOST_WORK, slot
from proofsteps.refute.numbers.reals import ONE, Number, maximum, rational
from proofsteps.refute.search.climbing import Climb, score
from proofsteps.refute.search.nearby import are_all_on_an_edge, world_in_a_gap
from proofsteps.refute.search.proposals import proposals
from proofsteps.refute.search.sampling import Sampling, Tie
from proofsteps.refute.search.shrinking import shrunk
from proofsteps.refute.search.styles import LEVELS, Style
from proofsteps.refute.search.tails import bounds_a_chance, heavy_tails
from proofsteps.refute.search.ties import tie_of
from proofsteps.refute.search.variety import stuck_names, tame_sequences
from proofsteps.refute.worlds.factory import Given, WorldFactory
from proofsteps.refute.worlds.rationals import simplest
from proofsteps.refute.worlds.trials import FINE_PRECISION, PRECISION, Harness, Trial

Effort = Literal["quick", "middling", "deep"]
# Budgets, in the units of `World.spend`.
_QUICK_WORK, _QUICK_WORLDS, _FEWEST_WORLDS = 1_000, 24, 4
_GLANCE_WORK, _GLANCE_WORLDS = 1_500, 12
_DEEP_WORK, _DEEP_WORLDS = 25_000, 600
_LADDER_WORK, _CLIMB_WORK = 50_000, 2_500
_SMALL_WORLD = 12_000
_RUNGS = (*range(7, 13), 17, 24, 33, 50, 65, 101, 257, 1001, 2000, 5000, 15000)
_VAST = (10**6, 10**9 + 1, 10**12, 10**20, 10**30 + 1, 10**60, 10**200)
_CLIMBS = 6
_MOST_TIES = 3
_MOST_REPEATS = 40
_AIMED_WORLDS = 4
_PLENTY = 30


def sample(problem: Problem, *, seed: int, effort: Effort) -> Sampling:
    with ctx.workprec(PRECISION):
        search = Search(problem, f"{effort} {seed}")
        search.run(effort)
        return search.result()


def plainly_fails(problem: Problem) -> bool:
    """Whether a few small worlds show it false. None of them is made fit to be shown, which is the dearer part."""
    with ctx.workprec(PRECISION):
        search = Search(problem, "glance")
        search.factory.limit = search.factory.patience = _GLANCE_WORK
        for style in islice(search.small_styles(), _GLANCE_WORLDS):
            trial = search.harness.trial({}, style, exactly=style.exactly)
            if trial.status == "fails" or search.factory.spent > _GLANCE_WORK:
                return trial.status == "fails"
    return False


def sample_where(problem: Problem, conditions: Iterable[Term], *, seed: int) -> Sampling:
    """A few of the problem's worlds for each condition, which they meet too."""
    with ctx.workprec(PRECISION):
        search = Search(problem, f"aimed {seed}")
        search.factory.limit = _SMALL_WORLD
        for condition in conditions:
            narrower = replace(problem, context=problem.context.assuming(Hypothesis(condition)))
            for given in Search(narrower, f"aimed {seed}").some_choices():
                search.record(search.harness.trial(given, Style(search.rng)))
        search.factory.limit = MOST_WORK
        return search.result()


class Search:
    def __init__(self, problem: Problem, seed: str) -> None:
        self.problem, self.factory = problem, WorldFactory(problem, seed)
        self.harness, self.rng = Harness(self.factory), self.factory.rng
        self.counts: Counter[str] = Counter()
        self.obstacles: Counter[str] = Counter()
        self.seen: set[str] = set()
        self.repeats = 0
        self.failure: Trial | None = None
        self.undefined: Trial | None = None
        self.lopsided: list[Trial] = []
        self.is_only_world = False
        self.ties: list[Trial] = []
        self.held: list[Trial] = []
        self.largest: dict[Var, Number] = {}
        self.constants = [rational(value) for value in self.factory.survey.constants]

    def run(self, effort: Effort) -> None:
        self.factory.limit = _SMALL_WORLD
        if effort != "deep":
            self.factory.patience = _QUICK_WORK
            self.draw(self.small_styles(), _QUICK_WORLDS, _QUICK_WORK * (1 if effort == "quick" else 5))
        else:
            self.draw(self.varied_styles(), _DEEP_WORLDS, _DEEP_WORK)
            self.lean_on_tails()
            self.climb()
            self.ask_z3()
            self.factory.limit = MOST_WORK
            self.ladder()
            self.high_dimensions()
            if not self.seen:  # where all is 0, a hypothesis about every real number may be plain to see
                self.record(self.harness.trial({}, simplest, exactly=True))
            self.wander()
        self.factory.limit = MOST_WORK

    def some_choices(self) -> Iterator[Given]:
        self.factory.limit, self.factory.patience = _SMALL_WORLD, _QUICK_WORK
        for style in islice(self.generic_styles(), _AIMED_WORLDS):
            if self.factory.spent > _QUICK_WORK:
                return
            if (trial := self.harness.trial({}, style, rounds=6)).world is not None:
                yield trial.made

    def small_styles(self) -> Iterator[Style]:
        for number in range(_QUICK_WORLDS):
            spread = min((number + 1) // 2, 3)
            level = (1, 0, 1, 2, 0, 1, 3, 2)[number % 8]
            size = spread + 2 * self.repeats  # where small sizes are all there is to vary, go on to larger ones
            yield Style(self.rng, level, size, min(spread, 2), max(min(spread, 2), 1), exactly=number % 4 == 3)

    def generic_styles(self) -> Iterator[Style]:
        """For worlds in which different terms are unlikely to agree by chance."""
        for level in cycle((2, 2, 1, 3, 2, 0)):
            yield Style(self.rng, level)

    def varied_styles(self) -> Iterator[Style]:
        rng = self.rng
        for number in range(_DEEP_WORLDS):
            most = min(1 + number // 8, 5)
            size, dimension, count = (rng.randint(1, min(most, cap)) for cap in (5, 3, 3))
            style = Style(rng, number % LEVELS, size, dimension, count, exactly=number % 7 == 0)
            if number % 3 == 2:
                style.echo, style.favourites = 0.4, self.near_constants()
            yield style

    def near_constants(self) -> list[Number]:
        """A step tends to change its behaviour at the numbers written in it."""
        found = []
        for value in self.rng.sample(self.constants, min(len(self.constants), 2)):
            near = self.rng.choice((value, value, ONE / value, value * value, value / 2, value * 2))
            found += [direction * near + offset for direction in (1, -1) for offset in (0, self.rng.choice((1, -1)))]
        return found

    def draw(self, styles: Iterator[Style], worlds: int, work: int) -> None:
        deadline = self.factory.spent + work
        for number, style in zip(range(worlds), styles, strict=False):
            spent = self.factory.spent
            # More is allowed while nothing is known, since a proof needs one world in which the sides are defined.
            extra = (
                3 * work if self.counts["undefined"] == self.counts.total() else work if number < _FEWEST_WORLDS else 0
            )
            if spent > deadline + extra or self.repeats > _MOST_REPEATS:
                return
            trial = self.harness.trial({}, style, exactly=style.exactly)
            if self.record(trial):
                return
            if trial.world is not None and not trial.made:
                self.is_only_world = True
                self.examine_the_only_world(trial)
                return

    def examine_the_only_world(self, trial: Trial) -> None:
        if trial.status in ("close", "unknown") and trial.world is not None:
            self.factory.limit = MOST_WORK
            with ctx.workprec(FINE_PRECISION if trial.status == "close" and trial.world.work < 200 else PRECISION):
                finer = self.harness.trial({}, simplest, exactly=True)
            if finer.status in ("fails", "holds", "close"):
                self.seen.clear()
                self.counts.clear()
                self.record(finer)

    def ladder(self) -> None:
        if self.failure or not any(role == "size" for role in self.factory.survey.roles.values()):
            return
        near = [int(value.floor()) + step for value in self.constants if 6 < value < 10**30 for step in (0, 1, 2)]
        deadline, misses = self.factory.spent + _LADDER_WORK, 0
        for rung in sorted({*_RUNGS, *_VAST, *near[:12]}):
            before, statuses = self.factory.spent, []
            for level in (0, 1, 0, 2, 1, 3, 0, 1):
                trial = self.harness.trial({}, Style(self.rng, level, dimension=1, rung=rung, echo=0.6), rounds=6)
                if self.record(trial):
                    return
                statuses.append(trial.status)
                if self.factory.spent - before > _LADDER_WORK // 40:
                    break
            misses = misses + 1 if set(statuses) <= {"unknown", "barred", "wide"} else 0
            if misses > 1 or self.factory.spent > deadline:
                break

    def high_dimensions(self) -> None:
        if not self.failure and "dimension" in self.factory.survey.roles.values():
            self.factory.limit, self.repeats = _SMALL_WORLD, 0
            styles = (
                Style(self.rng, level, 1, most, echo=0.9 * (level == 0))
                for most in (5, 8, 12, 20)
                for level in (0, 1, 0)
            )
            self.draw(styles, 12, _QUICK_WORK)

    def wander(self) -> None:
        """Where worlds are hard to come by, those that were found lead to others, a choice or two at a time."""
        self.factory.limit, deadline = _SMALL_WORLD, self.factory.spent + _DEEP_WORK
        self.factory.patience = _QUICK_WORK
        for style in islice(self.generic_styles(), _DEEP_WORLDS):
            if self.failure or self.is_complete or not 0 < len(self.held) < _PLENTY or self.factory.spent > deadline:
                return
            start = self.rng.choice(self.held)
            # The names that stand for one number are few among the choices, and matter most.
            plain = [key for key in start.made if len(key) == 1]
            keys = plain if plain and self.rng.random() < 0.6 else list(start.made)
            dropped = self.rng.sample(keys, min(len(keys), self.rng.randint(1, 2)))
            given = {key: value for key, value in start.made.items() if key not in dropped}
            self.record(self.harness.trial(given, style, exactly=True, keep=dropped, rounds=3))

    @property
    def is_complete(self) -> bool:
        return self.is_only_world or self.repeats > _MOST_REPEATS

    def lean_on_tails(self) -> None:
        if self.failure or self.is_complete or not bounds_a_chance(self.problem):
            return
        deadline = self.factory.spent + _DEEP_WORK
        for trial in islice(heavy_tails(self.harness, self.rng), _DEEP_WORLDS // 2):
            if self.record(trial) or self.factory.spent > deadline:
                return

    def ask_z3(self) -> None:
        for given in () if self.failure else proposals(self.problem, needs_a_world=not self.seen):
            if self.record(self.harness.trial(given, Style(self.rng), exactly=True)):
                return

    def climb(self) -> None:
        if self.problem.relation == "=" or not self.harness.is_arithmetic:
            return
        scored: list[tuple[Number, Trial]] = [
            (score(self.harness, trial, relative=True), trial) for trial in self.held if trial.made
        ]
        # Where the sides are equal, the gap is usually at a flat top; the next best are the likelier to lead on.
        ranked = sorted((pair for pair in scored if pair[0]), key=lambda pair: -pair[0])
        starts = [trial for _, trial in ranked[: _CLIMBS // 2] + ranked[_CLIMBS // 2 :: len(ranked) // 4 + 1]]
        for number, start in enumerate(starts[:_CLIMBS]):
            if not self.failure:
                Climb(self.harness, start, self.record, relative=number % 2 == 0).run(_CLIMB_WORK)

    def record(self, trial: Trial) -> bool:
        """Whether the step has failed."""
        if trial.status in ("barred", "unknown", "wide") and (trial.cause or trial.status == "wide"):
            self.obstacles[trial.cause or "the enclosures of the two sides are too wide to compare"] += 1
        if trial.world is None:
            return False
        if (mark := str(list(trial.made.values()))) in self.seen and trial.status != "fails":
            self.repeats += 1
            return False
        self.seen.add(mark)
        self.repeats = 0
        is_tie = trial.status == "close" and self.harness.is_strict
        self.counts["tie" if is_tie else trial.status] += 1
        if trial.status == "fails":
            self.failure = trial
        elif trial.status == "undefined":
            self.undefined = self.undefined or trial
            self.lopsided += [trial] if trial.is_lopsided else []
        elif is_tie:
            self.ties.append(trial)
        elif trial.status in ("holds", "close"):
            self.note_sizes(trial)
        return trial.status == "fails"

    def note_sizes(self, trial: Trial) -> None:
        assert trial.world is not None
        if len(self.held) < _DEEP_WORLDS:
            self.held.append(trial)
        for var in self.factory.survey.roles:
            if type(trial.world.get(slot(var))) is fmpq:
                size = trial.world[slot(var)]
                self.largest[var] = maximum(size, self.largest.get(var, size))

    def result(self) -> Sampling:
        counts, context = self.counts, self.problem.context
        decided = counts["holds"] + counts["close"]
        sizes = (
            f"{text_name(var.name)} ≤ {show(self.largest[var])}" for var in context.declared if var in self.largest
        )
        defined = decided + counts["fails"] + counts["tie"] + counts["wide"]
        in_gap = None if self.failure else world_in_a_gap(self.harness, self.lopsided)
        failure = shrunk(self.harness, self.failure) if self.failure else None
        return Sampling(
            counterexample=counterexample_of(failure, context, self.problem.claim) if failure else None,
            allowed=counts.total(),
            decided=decided,
            sizes=", ".join(sizes),
            undefined=self.where_undefined(shrunk(self.harness, self.undefined, trials=8)) if self.undefined else None,
            defined=defined,
            obstacle=next((cause for cause, _ in self.obstacles.most_common(1) if not decided), None),
            ties=() if self.failure else tuple(self.plainest_ties()),
            gap=self.where_undefined(in_gap) if in_gap else None,
            is_edge=bool(self.undefined and not self.failure and are_all_on_an_edge(self.harness, self.held)),
            is_complete=self.is_complete and not counts["unknown"] + counts["wide"],
            stuck=() if self.failure else stuck_names(self.factory.problem, self.held),
            tame=() if self.failure else tame_sequences(self.factory, self.held),
        )

    def where_undefined(self, trial: Trial) -> Message[Warned]:
        side = {"left": self.problem.left, "right": self.problem.right}.get(trial.side, self.problem.claim)
        values = counterexample_of(trial, self.problem.context, side).by_hand().values
        return Warned.UNDEFINED(side=trial.side, values=values, cause=trial.cause)

    def plainest_ties(self) -> Iterator[Tie]:
        for trial in self.ties[:_MOST_TIES]:
            yield tie_of(shrunk(self.harness, trial, trials=8), self.problem.context)
