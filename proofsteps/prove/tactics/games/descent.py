"""Comparing two towers of optima and means, one layer at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from proofsteps.language.build import add, for_every, mul, op
from proofsteps.language.operators import BINDERS, Is
from proofsteps.language.terms import Binder, Term
from proofsteps.language.variables import free_variables, instance, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import probability
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import FIRST, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, kind_of
from proofsteps.prove.guessing.points import points_of
from proofsteps.prove.tactics.games.simplex import BELOW_SUP
from proofsteps.prove.tactics.optima import AT_A_POINT, OF_A_SUM

LAYERS = Rule(
    "layer-by-layer",
    "whatever is chosen or drawn on the smaller side, the larger side can choose or draw the same",
    cited=("Jensen", "Fubini", "sup E ≤ E sup", "E ≤ sup", "subadditivity"),
    weight=Weight.SIGN,
)

# Whether the binder makes its body as large as it can, as small, or neither.
_PULL = {kind: record.direction for kind, record in BINDERS.items() if record.has(Is.OPTIMUM)} | {"mean": 0}
_MOST_WAYS = 2
_LEAST_HEIGHT = 3


@LAYERS.tactic("mean", order=FIRST)
def _layer_by_layer(goal: Goal) -> Iterator[list[Term]]:
    if goal.relation != "<=" or goal.scope.is_random(goal.claim):
        return
    form = _unshared(goal.forms[0], goal.scope)
    if _height(form) >= _LEAST_HEIGHT:
        for claim, moves in islice(_descents(form, goal.scope, ()), _MOST_WAYS):
            for move in moves:
                goal.scope.note(move)
            yield [claim]


def _unshared(form: Term, scope: Scope) -> Term:
    """Without the towers that stand on both sides alike."""
    layers, others = _layers(form)
    scales: dict[str, list[Term]] = {}
    for scale, core in layers:
        scales.setdefault(key(core), []).append(scale)
    return add(*(mul(scale, core) for scale, core in layers if scope.normal(add(*scales[key(core)]))), *others)


def _layers(form: Term) -> tuple[list[tuple[Term, Binder]], list[Term]]:
    pairs, others = combination(form, lambda term: isinstance(term, Binder) and term.kind in _PULL)
    return [(scale, core) for scale, core in pairs if isinstance(core, Binder)], others


def _height(form: Term) -> int:
    return max((1 + _height(core.body) for _, core in _layers(form)[0]), default=0)


def _sign(scale: Term, scope: Scope) -> int:
    value = scope.normal(scale).constant or 0
    return (value > 0) - (value < 0)


def _descents(form: Term, scope: Scope, moves: tuple[Rule, ...]) -> Iterator[tuple[Term, tuple[Rule, ...]]]:
    """Statements that each imply that the form is at most 0, with the moves by which something is given away."""
    layers, others = _layers(form)
    pulls = [_sign(scale, scope) * (_PULL[core.kind] or 1) for scale, core in layers]
    rising = [place for place, pull in enumerate(pulls) if pull > 0]
    if not rising:
        yield op("<=", form, 0), moves
        return

    def opened(place: int, body: Term) -> Term:
        return add(*(mul(scale, body if at == place else core) for at, (scale, core) in enumerate(layers)), *others)

    place = min(rising, key=lambda each: layers[each][1].kind == "mean")
    layer = layers[place][1]
    is_met = any(pull < 0 and _same_range(core, layer) for pull, (_, core) in zip(pulls, layers, strict=True))
    for at, (_, core) in enumerate(layers) if layer.kind == "mean" and not is_met else ():
        # An optimum that hides the same draw has to be settled before the draw is made.
        if pulls[at] < 0 and core.kind != "mean" and _hides(core, layer):
            for point in points_of(core, (form,), scope):
                value = scope.instance(core, point)
                if value and scope.can_name(point) and scope.shows(op("in", point, core.domain), hard=True):
                    yield from _descents(opened(at, value), scope, (*moves, AT_A_POINT))
            return
    inner, body = scope.inside(layer)
    matching = _Matching(layer, inner)
    parts = (
        mul(scale, body) if at == place else matching.of(scale, core, 1) for at, (scale, core) in enumerate(layers)
    )
    rest = add(*parts, *others)
    for claim, made in _descents(rest, inner, (*moves, *matching.moves)):
        yield for_every(inner.variable, claim, layer.domain), made


def _hides(optimum: Binder, mean: Binder) -> bool:
    """Whether the optimum holds a mean like this one, and the mean holds no optimum like that one."""
    return any(kind_of(part) == "mean" and _same_range(part, mean) for part in subterms(optimum.body)) and not any(
        kind_of(part) in _PULL and _same_range(part, optimum) for part in subterms(mean.body)
    )


def _same_range(one: Term, other: Binder) -> bool:
    return isinstance(one, Binder) and key(one.domain) == key(other.domain)


class _Matching:
    """Gives the variable of a layer that has been opened to the first layer of each other term that can take it."""

    def __init__(self, opened: Binder, scope: Scope) -> None:
        self.opened = opened
        self.scope = scope
        self.value = scope.variable
        self.moves: list[Rule] = []
        self.is_taken = False
        inside = (part for part in subterms(opened.body) if isinstance(part, Binder) and _same_range(part, opened))
        self.later_names = {part.var.name for part in inside} - {opened.var.name}

    def of(self, scale: Term, layer: Binder, sign: int, passed: frozenset[str] = frozenset()) -> Term:
        sign *= _sign(scale, self.scope)
        if layer.kind == "mean":
            takes = self.opened.kind == "mean" and passed <= {"mean"} and _same_range(layer, self.opened)
        else:
            takes = sign * _PULL[layer.kind] < 0 and self.lies_in(layer)
        if takes and (layer.var.name not in self.later_names):
            self.note_move(layer, passed)
            return mul(scale, instance(layer, self.value))
        if not sign or key(layer.var) in map(key, (self.value, *free_variables(self.opened.domain))):
            return mul(scale, layer)
        layers, others = _layers(layer.body)
        body = add(*(self.of(own, core, sign, passed | {layer.kind}) for own, core in layers), *others)
        return mul(scale, Binder(layer.kind, layer.var, layer.domain, body))

    def note_move(self, taker: Binder, passed: frozenset[str]) -> None:
        if taker.kind != "mean" and self.opened.kind == "mean":
            self.moves.append(BELOW_SUP)
        elif taker.kind != "mean":
            self.moves += [rule_of(probability.EXCHANGE)] * ("mean" in passed) + [OF_A_SUM] * self.is_taken
        self.is_taken = True

    def lies_in(self, optimum: Binder) -> bool:
        if self.opened.kind != "mean":
            return _same_range(optimum, self.opened)
        law = self.scope.declared(self.opened.domain)
        return law is not None and law.domain == op("laws", optimum.domain) and self.opened.var.name == optimum.var.name
