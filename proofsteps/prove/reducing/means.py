"""What holds for every outcome holds on average."""

from collections.abc import Iterator
from itertools import permutations

from proofsteps.language.build import ZERO, add, for_every, mul, op, sub
from proofsteps.language.operators import kinds_with
from proofsteps.language.operators.record import Is
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.terms import Binder, Term
from proofsteps.language.variables import children, free_variables, instance, subterms
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import order as order_laws
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LATE
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, kind_of, kinds_in
from proofsteps.prove.engine.ways import Deduction, Way
from proofsteps.prove.tactics.probability.averages import AVERAGES, average, expected, is_expectation
from proofsteps.prove.tactics.probability.expectation import MONOTONE

_MOST_COMPARED = 4


def on_average(relation: str, value: Term) -> Instance:
    return order_laws.ON_AVERAGE[relation].at(**{"Y" if relation == "=" else "X": value})


def _operator_key(term: Term) -> tuple[str, ...]:
    return (kind_of(term), *map(key, children(term)[:1] if isinstance(term, Binder) else children(term)[1:]))


@MONOTONE.reduces(*AVERAGES, order=EARLY - 8, averages=True)
def _side_against_side(goal: Goal) -> Iterator[Way]:
    """Where the sides are nothing but averages, there is little else to try first."""
    form = _sums_inside(goal.forms[0], goal.scope)
    if not combination(form, lambda term: kind_of(term) in AVERAGES)[1]:
        yield from _inside(goal, form)


@MONOTONE.reduces(*AVERAGES, order=LATE - 5, averages=True)
def _pointwise(goal: Goal) -> Iterator[Way]:
    for form in goal.forms:
        yield from _inside(goal, _sums_inside(form, goal.scope))
    # A truncated variable is bounded by its level, which may be a mean too.
    pairs, others = combination(goal.difference, lambda term: is_expectation(term) and "indicator" in kinds_in(term))
    if pairs and "expectation" in kinds_in(add(*others)) and not goal.scope.is_random(goal.difference):
        body = add(*(mul(number, children(mean)[0]) for number, mean in pairs), *others)
        yield Way([goal.about(body)], on_average(goal.relation, body))


def _inside(goal: Goal, form: Term) -> Iterator[Way]:
    """Gather all the averages of one kind into one, and compare inside it."""
    pairs, _ = combination(form, lambda term: kind_of(term) in AVERAGES)
    for wanted, first in {_operator_key(core): core for _, core in pairs}.items():
        if way := _gathered(goal, form, first, wanted):
            yield way


def _sums_inside(form: Term, scope: Scope) -> Term:
    """With each finite sum of averages as the average of a sum."""
    pairs, others = combination(form, lambda term: kind_of(term) == "sum")
    return add(*(mul(number, _sum_inside(total, scope)) for number, total in pairs), *others) if pairs else form


def _sum_inside(total: Term, scope: Scope) -> Term:
    assert isinstance(total, Binder)
    if scope.is_random(total.domain) or not scope.is_finite_set(total.domain):
        return total
    inner, body = scope.inside(total)
    match combination(_sums_inside(body, inner), lambda term: kind_of(term) in ("expectation", "mean")):
        case [(number, mean)], []:
            linear = average(mean, inner)
            if not linear.moves(number) and inner.variable not in free_variables(linear.wrap(ZERO)):
                return linear.wrap(Binder("sum", inner.variable, total.domain, mul(number, linear.body)))
    return total


def _gathered(goal: Goal, form: Term, first: Term, wanted: tuple[str, ...]) -> Way | None:
    pairs, others = combination(form, lambda term: _operator_key(term) == wanted)
    linear = average(first, goal.scope)
    if any(map(linear.moves, (*others, *(number for number, _ in pairs)))):
        return None
    if not isinstance(first, Binder):
        body = add(*(mul(number, children(core)[0]) for number, core in pairs), *others)
        return Way([goal.about(body)], on_average(goal.relation, body).averaged_as(first))
    draw = linear.scope.variable
    body = add(*(mul(number, instance(core, draw)) for number, core in pairs if isinstance(core, Binder)), *others)
    return Way([for_every(draw, goal.about(body), first.domain)], on_average(goal.relation, body).averaged_as(first))


@MONOTONE.suggests("expectation")
def _from_sure_hypotheses(scene: Scene) -> Iterator[Deduction]:
    """Average the hypotheses that hold almost surely, and compare a few expectations by their bodies."""
    scope = scene.scope.sure
    means = [atom.args[0] for atom in scene.normal("expectation")]
    draws = {part for body in means for part in subterms(body) if kind_of(part) == "at"}
    for hypothesis in scope.context.hypotheses:
        claim = hypothesis.claim
        indices = dict.fromkeys(children(draw)[1] for draw in sorted(draws, key=key))
        claims = (
            [instance(claim, index) for index in indices if not scope.is_random(index)]
            if isinstance(claim, Binder)
            else [claim]
        )
        for each in claims:
            is_relation = kind_of(each) in ("=", *kinds_with(Is.ORDER)) and shape_of(sort_of(children(each)[0]))
            if is_relation and scope.is_random(each) and scope.shows(each):
                relation = {"<": "<=", ">": ">="}.get(kind_of(each), kind_of(each))
                gap = sub(*children(each)[:: -1 if relation == ">=" else 1])
                yield Deduction(
                    op(relation, *map(expected, children(each))), on_average(relation.replace(">", "<"), gap), (each,)
                )
    for small, large in permutations(means, 2) if len(means) <= _MOST_COMPARED else ():
        if scope.shows(op("<=", small, large)):
            yield Deduction(op("<=", expected(small), expected(large)), on_average("<=", sub(small, large)))
