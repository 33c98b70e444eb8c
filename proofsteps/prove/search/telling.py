"""Naming the idea behind an inequality that the solver has settled. The proof does not need it; a reader does."""

from collections.abc import Iterable
from dataclasses import replace

from proofsteps.language.build import ZERO, add, mul, op, power, sub
from proofsteps.language.context import Hypothesis
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, substitute
from proofsteps.language.verdicts import Proof, Weight
from proofsteps.lemmas.subjects import norms, probability
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Atom, Monomial, Poly
from proofsteps.prove.engine.core import ARITHMETIC, HYPOTHESIS
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import (
    combination,
    is_number,
    kind_of,
    open_subterms,
    replaced,
    size,
)
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.reducing.structure import SQUARES
from proofsteps.prove.tactics.optima import AT_A_POINT, LEAST_BOUND
from proofsteps.prove.tactics.probability.expectation import MONOTONE

_MOST_TERMS = 16
_ALLOWANCE = 200


def with_its_idea(proof: Proof, goal: Goal) -> Proof:
    """Where one idea is the whole difference of the sides, the lemmas that the solver happened to use give way."""
    if goal.relation != "<=":
        return proof
    try:
        with goal.scope.work.apart(_ALLOWANCE):
            idea = goal.scope.work.recorded(
                lambda: _exchange(proof) or _of_events(proof, goal) or _of_numbers(proof, goal)
            )[0]
    except GIVING_UP:
        return proof
    if idea is None:
        return proof
    others = (replace(each, weight=min(each.weight, Weight.MINOR)) for each in proof.premises)
    return replace(proof, premises=(idea, *others))


def _exchange(proof: Proof) -> Proof | None:
    """A point is chosen before the draw on one side, and serves for an optimum after the draw on the other."""
    means = (each for each in proof.premises if proof.rule == LEAST_BOUND.name and each.rule == MONOTONE.name)
    inside = {part.rule for mean in means for part in mean.walk()}
    if AT_A_POINT.name not in inside or LEAST_BOUND.name in inside:
        return None
    return Proof(probability.EXCHANGE.name, probability.EXCHANGE.statement, weight=Weight.IDEA)


def _of_events(proof: Proof, goal: Goal) -> Proof | None:
    """One indicator is below a sum of others just if its event lies in their union."""
    if kind_of(goal.left) != "indicator" or any(each.weight == Weight.IDEA for each in proof.walk()):
        return None
    events = goal.right.args if isinstance(goal.right, Op) and goal.right.kind == "add" else (goal.right,)
    if not goal.scope.is_random(goal.left) or any(kind_of(each) != "indicator" for each in events):
        return None
    if len(events) == 1:
        return Proof("implied-event", Argued.IMPLIED_EVENT(), weight=Weight.METHOD)
    return Proof(probability.UNION_BOUND.name, probability.UNION_BOUND.statement, weight=Weight.IDEA)


def _of_numbers(proof: Proof, goal: Goal) -> Proof | None:
    if proof.rule != ARITHMETIC.name or len(goal.gap.terms) > _MOST_TERMS:
        return None
    is_plain = all(each.weight < Weight.METHOD for each in proof.premises)
    match dropped := _dropped(goal):
        case Op("pow", (_, Num(2))):
            return Proof(SQUARES.name, SQUARES.sentence, op(">=", dropped, 0), weight=Weight.IDEA)
        case Op() | Binder() | Var() if is_plain:
            return Proof("dropped-term", Argued.DROPPED(), op(">=", dropped, 0), weight=Weight.MINOR)
    if (is_plain or norms.CAUCHY_SCHWARZ.name in proof.rules) and (square := _completed(goal)):
        return Proof(SQUARES.name, Argued.COMPLETED(), op(">=", square, 0), weight=Weight.IDEA)
    if is_plain and (change := _one_change(goal.left, goal.right, goal.scope)):
        return Proof("one-change", Argued.ONE_CHANGE(), change, weight=Weight.MINOR)
    return None


def _one_change(left: Term, right: Term, scope: Scope, *, is_inside: bool = False) -> Term | None:
    """How the only parts in which two terms differ compare, if they stand in a function or below a bar."""
    if isinstance(left, Op) and isinstance(right, Op) and left.kind == right.kind and len(left.args) == len(right.args):
        match [pair for pair in zip(left.args, right.args, strict=True) if pair[0] != pair[1]]:
            case [(own, other)] if is_number(own) and is_number(other) and left.kind not in kinds_with(Is.INDEXING):
                is_linear = left.kind in ("add", "neg", "mul") or (left.kind == "div" and own == left.args[0])
                return _one_change(own, other, scope, is_inside=is_inside or not is_linear)
    orders = (op("<=", left, right), op("<=", right, left)) if is_inside else ()
    return next(filter(scope.shows, orders), None)


def _dropped(goal: Goal) -> Term | None:
    """A term that is written beside others on one side, and is all that changes."""
    scope = goal.scope
    pairs, _ = combination(
        sub(goal.left, goal.right), lambda part: kind_of(part) not in kinds_with(Is.RATIONAL) and is_number(part)
    )
    is_alone = ZERO in (goal.left, goal.right)
    pairs = [
        (scale, part) for scale, part in pairs if free_variables(part) and (not is_alone or kind_of(part) == "pow")
    ]
    whole = ((scale, part) for scale, part in pairs if scope.normal(mul(scale, part)) == goal.gap)
    return next((part for scale, part in whole if scope.shows(op("<", scale, 0))), None)


def _completed(goal: Goal) -> Term | None:
    """The square that is a factor of the gap, once a number stands in for each vector."""
    gap: Term = sub(goal.left, goal.right)
    stand_ins, has_angle = dict[Term, Var](), False
    for part in dict.fromkeys(open_subterms(gap)):
        if kind_of(part) in ("norm", "inner"):
            numbers = (stand_ins.setdefault(each, Var(f"#{len(stand_ins)}")) for each in children(part))
            gap, has_angle = replaced(gap, part, mul(*numbers)), has_angle or kind_of(part) == "inner"
    scope = replace(goal.scope, unfolds=False) if stand_ins else goal.scope
    number, factors = factored(scope.normal(gap))
    sums = [(Poly.of(atom), times) for atom, times in factors if atom.period == 1 and times > 0]
    if number >= 0 or [times for _, times in sums] != [2]:
        return None
    base = sums[0][0]
    if not has_angle:
        return power(substitute(base.term, {var: op("norm", each) for each, var in stand_ins.items()}), 2)
    vectors: dict[Monomial, Term] = {((Atom(var), 1),): each for each, var in stand_ins.items()}
    groups = base.collected(lambda atom: atom.term in stand_ins.values())
    if not groups.keys() <= vectors.keys():
        return None
    sides = [
        add(*(mul(scale.sides()[k].term, vectors[each]) for each, scale in groups.items() if scale.sides()[k]))
        for k in (0, 1)
    ]
    return power(op("norm", sub(*sides) if ZERO not in sides else max(sides, key=size)), 2)


def bounds_in(proof: Proof, stated: Iterable[Hypothesis]) -> list[Proof]:
    """A leaf for each hypothesis that the proof needs and that is a bound worth naming, the largest first."""
    needed = proof.facts
    bounds = sorted((each for each in stated if each.label in needed and _is_a_bound(each.claim)), key=_smallness)
    return [
        Proof(HYPOTHESIS.name, Argued.HYPOTHESIS(), each.claim, uses=(each.label,), weight=HYPOTHESIS.weight)
        for each in bounds
    ]


def _smallness(hypothesis: Hypothesis) -> int:
    return -size(hypothesis.claim)


def _is_a_bound(claim: Term) -> bool:
    """That a name lies beyond some number, as in T ≥ 2, or that an entry has a sign, mostly meets a side condition."""
    match claim:
        case Binder("forall", _, _, body) | Op("or", (Op("not"), body)):
            return _is_a_bound(body)
        case Op("and", parts):
            return any(map(_is_a_bound, parts))
        case Op(kind, sides) if kind in kinds_with(Is.ORDER):
            moving = list(filter(free_variables, sides))
            plain = ("", "at", "entry") if ZERO in sides else ("",)
            return len(moving) > 1 or any(kind_of(each) not in plain for each in moving)
    return False
