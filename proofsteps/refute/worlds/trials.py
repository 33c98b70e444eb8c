"""One step in one world. Only here does a step fail."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from flint import ctx, fmpq

from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.refute.evaluate.arrays import entries_of, equal
from proofsteps.refute.evaluate.choices import Limits
from proofsteps.refute.evaluate.enumeration import each_outcome
from proofsteps.refute.evaluate.families import EVERY_INDEX
from proofsteps.refute.evaluate.operators.shaping import compiled_alike
from proofsteps.refute.evaluate.outcomes import Outcome
from proofsteps.refute.evaluate.values import Key, NotAllowedError, Value
from proofsteps.refute.evaluate.world import Compiled, World, compiled
from proofsteps.refute.numbers.reals import (
    INFINITY,
    ONE,
    Infinite,
    Number,
    OutOfReachError,
    UndefinedError,
    UnsureError,
    ball,
    holds,
    is_finite,
)
from proofsteps.refute.worlds.factory import NO_VALUE, Draw, Given, WorldFactory
from proofsteps.refute.worlds.independent import draw_by_draw
from proofsteps.refute.worlds.repair import allowed_world

# "close": the enclosures are tight and overlap. "wide": they overlap, and are not tight. "unknown": the world is
# allowed, but a side is out of reach. "barred": the world is not known to meet the context.
Status = Literal["holds", "close", "wide", "fails", "undefined", "unknown", "barred"]
_WORST_LAST: tuple[Status, ...] = ("holds", "close", "wide", "fails")
PRECISION, FINE_PRECISION = 128, 512
_TIGHT, _VERY_TIGHT = 2.0**-20, 2.0**-70
_CHEAP = 400


@dataclass(slots=True, eq=False)
class Trial:
    """`outcome` is the one in which a random step does worst; `cause` says why there are no values.

    Where a `side` is undefined, `is_lopsided` says that the other has a value.
    """

    status: Status
    world: World | None = None
    left: Value = None
    right: Value = None
    outcome: Outcome | None = None
    cause: str = ""
    side: str = ""
    is_unsure: bool = False
    is_lopsided: bool = False

    @property
    def made(self) -> dict[Key, Number]:
        assert self.world is not None
        return self.world.choices.made

    @property
    def limits(self) -> dict[Key, Limits]:
        assert self.world is not None
        return self.world.choices.limits


class Harness:
    def __init__(self, factory: WorldFactory) -> None:
        problem = factory.problem
        self.factory, self.relation = factory, problem.relation
        sides = problem.left, problem.right
        self.left, self.right = compiled_alike(tuple(draw_by_draw(each, problem.context) for each in sides))
        self.is_random = factory.blueprint.context.is_random(problem.claim)
        self.is_arithmetic = shape_of(sort_of(problem.left)) is not None
        self.is_strict = self.relation in kinds_with(Is.STRICT)

    def trial(
        self, given: Given, draw: Draw, *, exactly: bool = False, keep: Collection[Key] = (), rounds: int = 24
    ) -> Trial:
        """In an allowed world with choices near those given; more finely, if balls leave a doubt."""
        found = self._once(given, draw, exactly, keep, rounds)
        if found.is_unsure and found.world is not None and (found.world.work < _CHEAP or found.status == "close"):
            with ctx.workprec(FINE_PRECISION):
                finer = self._once(found.made, draw, True, keep, 0)
            return found if finer.status in ("barred", "unknown") else finer
        return found

    def _once(self, given: Given, draw: Draw, exactly: bool, keep: Collection[Key], rounds: int) -> Trial:
        horizon = ONE
        for _ in range(3):
            try:
                world = allowed_world(
                    self.factory, given, draw, exactly=exactly, keep=keep, rounds=rounds, least_horizon=horizon
                )
            except (NotAllowedError, UndefinedError):
                break
            except (OutOfReachError, RecursionError) as error:
                return Trial("barred", cause=_cause(error))
            world.reached = 0
            found = self.judged(world)
            if isinstance(world.horizon, Infinite):
                return found
            reached = world.reached
            if found.status == "fails" or (found.status == "close" and self.is_strict):
                reached = max(reached, self._reach_in(world, draw))
            if reached <= world.horizon:
                return found
            # The sides read further than was foreseen, so the hypotheses must hold that far.
            given, horizon = world.choices.made, INFINITY if reached >= EVERY_INDEX else fmpq(reached)
        return Trial("barred")

    def _reach_in(self, world: World, draw: Draw) -> int:
        """Seen in a copy of the world, since a value that a hypothesis has made hides the entries behind it."""
        copy = self.factory.world(world.choices.made, draw, exactly=world.exactly)
        copy.horizon = world.horizon
        self.judged(copy)
        for side in self.factory.problem.reach if self.factory.survey.recursive else ():
            with suppress(*NO_VALUE):
                list(each_outcome(copy, compiled(side), is_sampled=True))
        return copy.reached

    def judged(self, world: World) -> Trial:
        try:
            if not self.is_random:
                return self._compared(world)
            found: list[Trial] = [
                replace(trial, outcome=outcome)
                for trial, outcome in each_outcome(world, self._compared, is_sampled=True)
            ]
        except NotAllowedError:
            return Trial("barred")
        except (OutOfReachError, RecursionError) as error:
            return Trial("unknown", world, cause=_cause(error), is_unsure=isinstance(error, UnsureError))
        if undefined := [trial for trial in found if trial.status == "undefined"]:
            return max(undefined, key=lambda trial: trial.is_lopsided)
        return max(found, key=lambda trial: _WORST_LAST.index(trial.status))

    def _compared(self, world: World) -> Trial:
        side = "left"
        try:
            left = self.left(world)
            side = "right"
            right = self.right(world)
        except UndefinedError as error:
            is_lopsided = side == "right" or _has_value(self.right, world)
            return Trial("undefined", world, cause=str(error), side=side, is_lopsided=is_lopsided)
        if not self.is_arithmetic:
            return Trial("holds" if equal(left, right) else "fails", world, left, right)
        status, width = compared(self.relation, left, right)
        is_unsure = status in ("close", "wide") and (self.is_strict or width > _VERY_TIGHT)
        return Trial(status, world, left, right, is_unsure=is_unsure)


def _has_value(side: Compiled, world: World) -> bool:
    try:
        side(world)
    except (UndefinedError, OutOfReachError):
        return False
    return True


def compared(relation: str, left: Value, right: Value) -> tuple[Status, float]:
    """For numbers or arrays; with the width of the enclosures that overlap."""
    if type(left) is fmpq and type(right) is fmpq:
        return "holds" if holds(relation, left, right) else "fails", 0.0
    pairs = list(zip(entries_of(left), entries_of(right), strict=True))
    answers = [holds(relation, *pair) for pair in pairs]
    if False in answers or None not in answers:
        return "holds" if all(answers) else "fails", 0.0
    width = max(_width(*pair) for pair, answer in zip(pairs, answers, strict=True) if answer is None)
    return "close" if width < _TIGHT else "wide", width


def _width(left: Number, right: Number) -> float:
    """Of the two enclosures, relative to their size if that is above 1."""
    if not (is_finite(left) and is_finite(right)):
        return 1.0
    try:
        left, right = ball(left), ball(right)
    except OutOfReachError:
        return 1.0
    return float((left.rad() + right.rad()) / left.abs_lower().max(right.abs_lower()).max(1))


def _cause(error: Exception) -> str:
    return "a definition refers to itself too deeply" if isinstance(error, RecursionError) else str(error)
