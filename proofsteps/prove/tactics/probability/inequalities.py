"""Jensen's inequality in one of two independent draws."""

from collections.abc import Iterator

from proofsteps.language.build import REALS, op
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Term, Var
from proofsteps.lemmas.subjects import probability
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.properties import is_convex
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import rule_of
from proofsteps.prove.engine.syntax import is_number, kinds_in
from proofsteps.prove.tactics.probability.averages import expected
from proofsteps.prove.tactics.probability.sources import draws_in, independent, reads

JENSEN = rule_of(probability.JENSEN)

_BENT = frozenset(("abs", "max", "exp", "apply"))


@JENSEN.facts("expectation")
def _one_draw_at_a_time(scene: Scene) -> Iterator[Term]:
    """A draw that is independent of the rest is averaged first."""
    scope = scene.scope.sure
    for mean in {key(each): each for each in scene.ops("expectation") if is_number(each)}.values():
        body = mean.args[0]
        draws = draws_in(body, scope) if kinds_in(body) & _BENT else []
        for draw in (each for each in draws if len(draws) == 2 and is_number(each)):
            var = Var("u", REAL, -1)
            rest = swapped(body, draw, var)
            is_apart = independent(reads(scope, draw), reads(scope, rest), scope)
            if is_apart and is_convex(Binder("lambda", var, REALS, rest), scope):
                yield op("<=", expected(swapped(rest, var, expected(draw))), mean)
