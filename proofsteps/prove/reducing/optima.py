"""Bounding suprema, infima, maxima and minima. In normal form each of them is a supremum."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from proofsteps.language.build import ZERO, add, for_every, mul, op, sub
from proofsteps.language.operators import BINDERS
from proofsteps.language.operators.record import Is
from proofsteps.language.terms import Binder, Term, Var
from proofsteps.language.variables import instance
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.lemmas.subjects import probability
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, LATE, Rule, rule_of
from proofsteps.prove.engine.syntax import combination, implies, kind_of, open_subterms
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.guessing.points import points_of
from proofsteps.prove.reducing.moves import around, family
from proofsteps.prove.tactics.optima import AT_A_POINT, LEAST_BOUND, OF_A_SUM
from proofsteps.prove.tactics.probability.averages import expected

ONE_OF_MANY = Rule(
    "one-of-many",
    "a maximum is one of the candidates, and the sum has a term for each",
    cited=("union bound", "max is at most the sum"),
    weight=Weight.IDEA,
)
ATTAINED = Rule("attained", "over a finite set, the optimum is the value at some point")
BOTH_WAYS = Rule("both-ways", "numbers are equal if neither exceeds the other", weight=Weight.ROUTINE)
_UPPER = {kind: record.direction for kind, record in BINDERS.items() if record.has(Is.OPTIMUM)}


_Optima = list[tuple[Term, Binder, int]]


def _optima(form: Term, goal: Goal) -> tuple[_Optima, list[Term]]:
    """(scale, optimum, effect): the effect is 1 if the optimum makes the form as large as it can, -1 if as small."""
    scope = goal.scope
    pairs, others = combination(form, lambda term: isinstance(term, Binder) and term.kind in _UPPER)
    found = []
    for scale, optimum in pairs:
        assert isinstance(optimum, Binder)
        is_cancelled = all(atom not in goal.gap.atoms for atom in scope.normal(optimum).atoms if atom.kind == "sup")
        weak = "=" if has_member(optimum.domain, scope) else ""
        sign = next((each for each in (1, -1) if scope.shows(op(">" + weak, mul(each, scale), 0))), 0)
        found.append((scale, optimum, 0 if is_cancelled else sign * _UPPER[optimum.kind]))
    return found, others


def _at(optima: _Optima, others: list[Term], values: dict[Binder, Term]) -> Term:
    return add(*(mul(scale, values.get(each, each)) for scale, each, _ in optima), *others)


def head_of(optimum: Binder) -> str:
    return "sup" if BINDERS[optimum.kind].direction > 0 else "inf"


def at_a_point(optimum: Binder, point: Term) -> Instance:
    return order_laws.AT_A_POINT[head_of(optimum)].at(I=optimum.domain, a=family(optimum), k=point)


def _at_points(goal: Goal, optima: _Optima, others: list[Term], points: dict[Binder, Term]) -> Way:
    claim = goal.about(_at(optima, others, {each: instance(each, point) for each, point in points.items()}))
    moved = [
        (mul(-_UPPER[each.kind], scale), at_a_point(each, points[each])) for scale, each, _ in optima if each in points
    ]
    return Way([claim], Adding((1, *(factor for factor, _ in moved))), (claim, *(law for _, law in moved)))


def _everywhere(goal: Goal, optima: _Optima, others: list[Term], optimum: Binder, why: str) -> Way:
    inner, body = goal.scope.inside(optimum)
    scale, rest = add(*(own for own, each, _ in optima if each == optimum)), _at(optima, others, {optimum: ZERO})
    law = order_laws.EVERYWHERE[head_of(optimum), goal.relation, why].at(
        I=optimum.domain, a=family(optimum), c=scale, t=rest
    )
    return Way([for_every(inner.variable, goal.about(_at(optima, others, {optimum: body})), optimum.domain)], law)


def _first_form(goal: Goal, effect: int) -> tuple[_Optima, list[Term], list[Binder]]:
    for form in goal.forms if goal.relation != "=" else ():
        optima, others = _optima(form, goal)
        # An optimum that occurs with both signs must be left alone.
        chosen = [each for _, each, _ in optima if all(own == effect for _, other, own in optima if other == each)]
        if chosen:
            return optima, others, list(dict.fromkeys(chosen))
    return [], [], []


@LEAST_BOUND.reduces(*_UPPER, order=EARLY)
def _for_every_point(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    optima, others, chosen = _first_form(goal, 1)
    for optimum in chosen[:1]:
        if goal.relation == "<=" or (scope.is_finite_set(optimum.domain) and has_member(optimum.domain, scope)):
            why = "few" if goal.relation == "<" else "member" if has_member(optimum.domain, scope) else "sign"
            yield _everywhere(goal, optima, others, optimum, why)


@AT_A_POINT.reduces(*_UPPER, order=EARLY + 1)
def _at_the_same_point(goal: Goal) -> Iterator[Way]:
    """After "for every x", the optima that remain are most often wanted at that x."""
    scope = goal.scope
    optima, others, chosen = _first_form(goal, -1)
    points: dict[Binder, Term] = {}
    for optimum in chosen:
        local = (each.var for each in reversed(scope.local) if each.domain and scope.equal(each.domain, optimum.domain))
        if (point := next(local, None)) and scope.instance(optimum, point):
            points[optimum] = point
    if len(set(points.values())) < len(points):
        scope.note(OF_A_SUM)
    if points:
        yield _at_points(goal, optima, others, points)


@AT_A_POINT.reduces(*_UPPER, order=LATE - 7)
def _at_some_point(goal: Goal) -> Iterator[Way]:
    optima, others, chosen = _first_form(goal, -1)
    for optimum in chosen[:2]:
        for point in points_of(optimum, goal.forms, goal.scope):
            if goal.scope.instance(optimum, point) is not None:
                yield _at_points(goal, optima, others, {optimum: point})
        if isinstance(optimum.domain, Var) and has_member(optimum.domain, goal.scope):
            yield _everywhere(goal, optima, others, optimum, "member")


@AT_A_POINT.suggests(*_UPPER)
def _values(scene: Scene) -> Iterator[Deduction]:
    for atom in scene.normal("sup")[:3]:
        if isinstance(optimum := atom.term, Binder):
            for point in points_of(optimum, scene.sources, scene.scope):
                if (value := scene.scope.instance(optimum, point)) is not None:
                    yield Deduction(op(">=", optimum, value), at_a_point(optimum, point))


@BOTH_WAYS.reduces(*_UPPER, order=EARLY + 3)
def _antisymmetry(goal: Goal) -> Iterator[Way]:
    if goal.relation == "=" and goal.is_scalar and any(atom.kind == "sup" for atom in goal.gap.atoms):
        law = order_laws.BOTH_WAYS.at(x=goal.left, y=goal.right)
        yield Way([op("<=", goal.left, goal.right), op("<=", goal.right, goal.left)], law)


@ATTAINED.reduces(*_UPPER, order=LATE - 4)
def _at_the_best_point(goal: Goal) -> Iterator[Way]:
    scope = goal.scope
    for optimum in dict.fromkeys(open_subterms(goal.difference)):
        if not isinstance(optimum, Binder) or optimum.kind != "sup":
            continue
        if scope.is_finite_set(optimum.domain) and has_member(optimum.domain, scope):
            inner, best = scope.inside(optimum)
            rival = inner.over(optimum.var, optimum.domain).variable
            is_best = for_every(rival, op("<=", instance(optimum, rival), best), optimum.domain)
            rest = goal.about(instance(whole := around(optimum, goal.difference), best))
            law = order_laws.ATTAINED[goal.relation].at(I=optimum.domain, a=family(optimum), g=whole)
            yield Way([for_every(inner.variable, implies(is_best, rest), optimum.domain)], law)
            return


@rule_of(probability.UNION_BOUND).reduces("max", "min", order=EARLY - 3)
def _one_event_of_many(goal: Goal) -> Iterable[Way]:
    return _attained_by_one(goal) if kind_of(goal.left) == "indicator" else ()


@ONE_OF_MANY.reduces("max", "min", order=EARLY - 3)
def _one_term_of_many(goal: Goal) -> Iterable[Way]:
    return () if kind_of(goal.left) == "indicator" else _attained_by_one(goal)


def _attained_by_one(goal: Goal) -> Iterator[Way]:
    total, scope = goal.right, goal.scope
    if goal.relation != "<=" or not isinstance(total, Binder) or total.kind != "sum":
        return
    for best in open_subterms(goal.left):
        if isinstance(best, Binder) and best.kind in ("max", "min") and key(best.domain) == key(total.domain):
            inner, term = scope.inside(total)
            if scope.is_finite_set(total.domain) and has_member(total.domain, scope) and inner.shows(op(">=", term, 0)):
                there = instance(whole := around(best, goal.left), instance(best, inner.variable))
                law = order_laws.ONE_OF_MANY[head_of(best)].at(I=total.domain, a=family(best), b=family(total), g=whole)
                yield Way([for_every(inner.variable, op("<=", there, term), total.domain)], law)


@ONE_OF_MANY.suggests("sup")
def _mean_of_the_best(scene: Scene) -> Iterator[Deduction]:
    scope = scene.scope.sure
    for mean in scene.normal("expectation"):
        body = mean.args[0]
        for best in dict.fromkeys(open_subterms(body)):
            if isinstance(best, Binder) and best.kind == "sup" and not scope.is_random(best.domain):
                inner, candidate = scope.inside(best)
                term = swapped(body, best, candidate)
                if (
                    scope.is_finite_set(best.domain)
                    and has_member(best.domain, scope)
                    and inner.shows(op(">=", term, 0))
                ):
                    total = Binder("sum", inner.variable, best.domain, term)
                    law = order_laws.ONE_OF_MANY["sup"].at(
                        I=best.domain, a=family(best), b=family(total), g=around(best, body)
                    )
                    claim = op("<=", mean.term, replace(total, body=expected(term)))
                    yield Deduction(claim, order_laws.ON_AVERAGE["<="].at(X=sub(body, total)), (law,))
