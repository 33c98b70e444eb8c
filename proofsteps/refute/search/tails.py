"""Worlds in which a tail is heavy. A probability is flat between its jumps, so climbing does not find them."""

from collections.abc import Iterator
from random import Random

from flint import fmpq

from proofsteps.language.problem import Problem
from proofsteps.language.terms import Op
from proofsteps.language.variables import subterms
from proofsteps.refute.evaluate.choices import Limits
from proofsteps.refute.evaluate.values import Key
from proofsteps.refute.evaluate.world import slot
from proofsteps.refute.numbers.reals import ONE, ZERO, Number, is_finite
from proofsteps.refute.search.styles import Style
from proofsteps.refute.worlds.factory import Given
from proofsteps.refute.worlds.rationals import rounded
from proofsteps.refute.worlds.trials import Harness, Trial

_FAR = 100
_MOST_SPIKES = 3
_HIDDEN = "hidden", False


def bounds_a_chance(problem: Problem) -> bool:
    means = (part for part in subterms(problem.claim) if isinstance(part, Op) and part.kind == "expectation")
    has_chance = any(isinstance(mean.args[0], Op) and mean.args[0].kind == "indicator" for mean in means)
    return problem.relation != "=" and has_chance and not problem.context.is_random(problem.claim)


def heavy_tails(harness: Harness, rng: Random) -> Iterator[Trial]:
    """A law of its own has two points, at the ends of its domain. Other variables are far out in turn."""
    declarations = harness.factory.problem.context.declarations
    places = [slot(each.var) for each in declarations if each.randomness]
    while True:
        spikes = rng.randint(2, _MOST_SPIKES)
        given: dict[Key, Number] = {(*_HIDDEN, "outcomes"): fmpq(spikes + 1), (*_HIDDEN, "uneven"): ONE}
        given |= {(place, option): ZERO for place in places for option in ("causes", "coarse")}
        given |= {(*law, "outcomes"): fmpq(2) for place in places for law in (("law", place), (place, ()))}
        style = Style(rng, rng.choice((1, 2, 2, 3)), rng.choice((0, 1, 2, 2, 5)), 0, 1)
        yield (first := harness.trial(given, style, rounds=6))
        if first.status == "holds":
            yield harness.trial(_sharpened(first, places, spikes, rng), style, rounds=6)


def _sharpened(trial: Trial, places: list[int], spikes: int, rng: Random) -> Given:
    given, turns = dict(trial.made), dict[Key, int]()
    for key, limits in trial.limits.items():
        match key:
            case (*_, "at", int(point)) if limits.role == "real":
                given[key] = _end(limits, is_high=bool(point), far=1)
            case (place, indices, (int(outcome),)) if place in places and limits.role == "real":
                turn = turns.setdefault((place, indices), len(turns) % spikes)
                given[key] = _end(limits, is_high=outcome == turn, far=_FAR * (outcome == turn))
    if is_finite(trial.left) and is_finite(trial.right):
        bound = max(rounded(trial.left, 8), rounded(trial.right, 8))
        given |= dict.fromkeys(((*_HIDDEN, outcome) for outcome in range(spikes)), bound / rng.randint(1, spikes))
    return given


def _end(limits: Limits, *, is_high: bool, far: int) -> Number:
    """Where there is none, a number that is `far` from the other end, or from 0."""
    end, other = (limits.high, limits.low) if is_high else (limits.low, limits.high)
    return end if end is not None else (other or ZERO) + (far if is_high else -far)
