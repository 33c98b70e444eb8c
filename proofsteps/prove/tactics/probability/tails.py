"""The sum of the tails of a count."""

from collections.abc import Iterator

from proofsteps.language.build import (
    INFINITY,
    ONE,
    ZERO,
    integer_range,
    op,
)
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import free_variables
from proofsteps.language.verdicts import Weight
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.tactics.probability.averages import expected
from proofsteps.prove.tactics.probability.events import as_tail

TAIL_SUM = Rule(
    "tail-sum",
    "the mean of a count N is the sum of Pr(N ≥ k) over k ≥ 1",
    cited=("tail sum", "layer cake"),
    weight=Weight.IDEA,
)
_FIRST_LEVEL = {">=": ONE, ">": ZERO}


@TAIL_SUM.facts("indicator")
def _of_a_count(scene: Scene) -> Iterator[Term]:
    scope = scene.scope.sure
    for total in scene.binders("sum"):
        inner, body = scope.inside(total)
        match total.domain, body:
            case Op("range", (first, end)), Op("expectation", (Op("indicator", (event,)),)) if end == INFINITY:
                count, level, relation = as_tail(event, inner) or (ZERO, ZERO, "")
                if level != inner.variable or level in free_variables(count) or _FIRST_LEVEL.get(relation) != first:
                    continue
                if scope.shows(op("in", count, integer_range(0))):
                    yield op("=", total, expected(count))
