"""Optima in closed form: a stationary point, an end or a limit is guessed, and then shown to be best."""

from collections.abc import Iterator

from proofsteps.language.build import INFINITY, MINUS_INFINITY, for_every, mul, op, sub
from proofsteps.language.operators import BINDERS
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Term, Var
from proofsteps.language.variables import children, substitute
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, kind_of, kinds_in, open_subterms
from proofsteps.prove.guessing.stationary import flat_or_kinked
from proofsteps.prove.tactics.calculus.asymptotics import approached
from proofsteps.prove.tactics.calculus.integrals import ENDLESS, in_order

OPTIMUM = Rule(
    "closed-form-optimum",
    "the optimum is at a stationary point or an end, since no other value is better",
    cited=("optimising", "first-order condition", "setting the derivative to zero", "AM-GM"),
)

_SIGNS = {kind: record.direction for kind, record in BINDERS.items() if record.direction}


@OPTIMUM.tactic(*_SIGNS, order=EARLY - 2)
def _closed_form(goal: Goal) -> Iterator[list[Term]]:
    form = goal.forms[0] if kinds_in(goal.forms[0]) & set(_SIGNS) else goal.difference
    for best in open_subterms(form):
        if not isinstance(best, Binder) or best.kind not in _SIGNS:
            continue
        if kind_of(best.domain) not in ("interval", "reals", "space") or goal.scope.is_random(best):
            continue
        inner, body = goal.scope.inside(best)
        x, sign = inner.variable, _SIGNS[best.kind]
        for place, value in _candidates(best, x, body, inner, goal.scope):
            gain = mul(sign, sub(body, value))
            if not best.kind.startswith("arg"):
                bound: Term = op("<=", gain, 0)
                answer = value
            elif place is not None:
                bound, answer = implies(op("!=", x, place), op("<", gain, 0)), place
            else:
                continue
            inside = [] if place is None else [op("in", place, best.domain)]
            yield [*inside, for_every(x, bound, best.domain), goal.about(swapped(form, best, answer))]
        return


def _candidates(best: Binder, x: Var, body: Term, inner: Scope, scope: Scope) -> Iterator[tuple[Term | None, Term]]:
    """Points with their values, and limits of values, which have no point."""
    if kinds_in(body) & {"apply", *_SIGNS}:
        return
    for place in flat_or_kinked(body, x, inner):
        if not scope.is_random(place := scope.simplified(place)):
            yield place, substitute(body, {x: place})
    if x.sort == REAL:
        low, high = children(best.domain)[:2] or (MINUS_INFINITY, INFINITY)
        for end, side in ((low, 1), (high, -1)):
            if end not in ENDLESS and scope.shows(op("in", end, best.domain)):
                yield end, substitute(body, {x: end})
            elif in_order(low, high, scope, "<") and (value := approached(body, x, end, side, scope)) not in (
                None,
                *ENDLESS,
            ):
                assert value is not None
                yield None, value
