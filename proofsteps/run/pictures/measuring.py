"""Numbers for pictures: they run in a worker, are floats, and never bear on a verdict."""

import math
from dataclasses import replace

from proofsteps.judge.tasks import Statement
from proofsteps.language.context import Hypothesis
from proofsteps.language.variables import children
from proofsteps.language.verdicts import Counterexample
from proofsteps.refute.search.screen import approximate, curve, worlds_for
from proofsteps.run.results import Plot, Slack

_WORLDS = 60
_TOLERANCE = 1e-9


def plot(statement: Statement, world: Counterexample, seed: int) -> tuple[Plot, ...]:
    """One plot through that counterexample, or none."""
    curves = (curve(each.posed(), seed=seed) for each in dict.fromkeys((statement.trimmed(), statement)))
    found = next((each for each in curves if each and each.world == world), None)
    if found is None:
        return ()
    points = zip(found.xs, found.lefts, found.rights, strict=True)
    finite = tuple(point for point in points if all(each is not None and math.isfinite(each) for each in point))
    return (Plot(found.name, finite, found.at),) if len(finite) > 1 else ()


def slack(inequalities: tuple[Statement, ...], seed: int) -> tuple[Slack, ...]:
    """For each inequality of one chain, on the same worlds; nothing if no world gives them all a value."""
    sides = tuple(side for each in inequalities for side in (each.left, each.right))
    # As lemmas the statements are made ready with the problem, and its worlds ignore them.
    claims = (Hypothesis(each.claim) for each in inequalities)
    problem = replace(inequalities[-1], reach=(*inequalities[-1].reach, *sides)).posed(*claims)
    rows = []
    for world in worlds_for(problem, seed=seed, count=_WORLDS):
        gaps = [
            _gap(each.relation, *(approximate(world, side) for side in children(lemma.claim)))
            for each, lemma in zip(inequalities, problem.lemmas, strict=True)
        ]
        if len(known := [gap for gap in gaps if gap is not None]) == len(gaps):
            rows.append(known)
    totals = [sum(max(gap, 0) for gap in row) for row in rows]
    return tuple(_summed_up(column, totals) for column in zip(*rows, strict=True))


def _gap(relation: str, left: float | None = None, right: float | None = None) -> float | None:
    if left is None or right is None or not math.isfinite(right - left):
        return None
    if math.isclose(left, right, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE**2):
        return 0.0
    return right - left if relation.startswith("<") else left - right


def _summed_up(gaps: tuple[float, ...], totals: list[float]) -> Slack:
    shares = [max(gap, 0) / total for gap, total in zip(gaps, totals, strict=True) if total]
    return Slack(
        share=sum(shares) / len(shares) if shares else 0.0,
        median=sorted(gaps)[len(gaps) // 2],
        tight=gaps.count(0.0),
        failing=sum(gap < 0 for gap in gaps),
        worlds=len(gaps),
    )
