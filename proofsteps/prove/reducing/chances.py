"""That an event is unlikely: its probability is shared out among its parts, and each tail bound is inverted."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.language.build import ONE, div, for_every, mul, op, power, sub
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import children
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import probability
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import EARLY, LATE, rule_of
from proofsteps.prove.engine.syntax import kind_of, kinds_in, negated
from proofsteps.prove.engine.ways import Adding, Way
from proofsteps.prove.reducing.moves import family
from proofsteps.prove.tactics.probability.averages import expected
from proofsteps.prove.tactics.probability.events import as_tail, as_union
from proofsteps.prove.tactics.probability.subgaussian import variance_proxy

HOEFFDING = rule_of(probability.HOEFFDING)
UNION_BOUND = rule_of(probability.UNION_BOUND)


def _chance(event: Term) -> Term:
    return expected(op("indicator", event))


def _event_of(chance: Term, bound: Term, goal: Goal) -> Term | None:
    """Where the other side is a plain number."""
    match chance:
        case Op("expectation", (Op("indicator", (event,)),)) if goal.relation == "<=":
            return None if "expectation" in kinds_in(bound) or goal.scope.is_random(bound) else event
    return None


@UNION_BOUND.reduces("indicator", order=EARLY - 9, averages=True)
def _by_its_failure(goal: Goal) -> Iterator[Way]:
    event = _event_of(goal.right, goal.left, goal)
    if event and "log" in kinds_in(event) | kinds_in(goal.difference):
        unlikely = op("<=", _chance(negated(event)), goal.scope.simplified(sub(1, goal.left)))
        yield Way([unlikely], Adding(), (unlikely,))


@UNION_BOUND.reduces("indicator", order=EARLY - 9, averages=True)
def _in_equal_shares(goal: Goal) -> Iterator[Way]:
    scope, p = goal.scope, goal.right
    if not (event := _event_of(goal.left, p, goal)):
        return
    if kind_of(event) == "or":
        possible = [each for each in children(event) if not scope.shows(negated(each), hard=True)]
        needs = [op("<=", _chance(each), div(p, len(possible)) if each in possible else 0) for each in children(event)]
        yield Way(needs, Adding(), (probability.CHANCE_OF_UNION.at(**listed(A=children(event))), *needs))
    elif (found := as_union(event, scope)) and not found[1]:
        union = found[0]
        share = div(p, scope.simplified(replace(union, kind="sum", body=ONE)))
        need = for_every(union.var, op("<=", _chance(union.body), share), union.domain)
        yield Way([need], probability.EQUAL_SHARES.at(p=p, I=union.domain, A=family(union)), (need,))


@UNION_BOUND.reduces("indicator", order=LATE - 6, averages=True)
def _one_term_is_large(goal: Goal) -> Iterator[Way]:
    scope, p = goal.scope, goal.right
    match (event := _event_of(goal.left, p, goal)) and as_tail(event, scope):
        case Op("add", parts), level, ">" if all(map(scope.is_random, parts)):
            needs = [op("<=", _chance(op(">", each, div(level, len(parts)))), div(p, len(parts))) for each in parts]
            yield Way(needs, probability.ONE_LARGE_TERM.at(p=p, t=level, **listed(X=parts)), needs)


@HOEFFDING.reduces("indicator", order=EARLY - 9, averages=True)
def _inverted(goal: Goal) -> Iterator[Way]:
    scope, p = goal.scope, goal.right
    if not (event := _event_of(goal.left, p, goal)) or "exp" in kinds_in(p) or not (tail := as_tail(event, scope)):
        return
    size, t, relation = tail
    value = children(size)[0] if kind_of(size) == "abs" else size
    if not (proxy := variance_proxy(value, scope)):
        return
    v, mean, beyond = scope.simplified(proxy), expected(value), ">=" if relation == ">" else ">"
    gap: Term
    if value is size:
        form, gap, odds, needs = probability.LEVEL_OF_TAIL, sub(t, mean), div(1, p), [op(beyond, t, mean)]
    else:
        form, gap, odds, needs = probability.LEVEL_OF_TAILS, t, div(2, p), [op("=", mean, 0), op(beyond, t, 0)]
    needs += [op(">", p, 0), op(">=", power(gap, 2), mul(2, v, op("log", odds)))]
    yield Way(needs, form[relation].at(X=value, t=t, v=v, p=p), needs)
