"""The record of what is proved. Only these functions write to it, each after it has checked one inference.

The search chooses what to try, and tells the story. A statement counts once it stands here, with its labels.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from proofsteps.language.build import op
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import children
from proofsteps.language.verdicts import Proof
from proofsteps.lemmas.filling import MisfitError
from proofsteps.prove.checker import solving
from proofsteps.prove.checker.deductions import RefusedError, confirm
from proofsteps.prove.checker.equations import rewritten
from proofsteps.prove.checker.uses import is_instance
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.membership import membership
from proofsteps.prove.engine.registry import Use
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, negated
from proofsteps.prove.engine.ways import Deduction, Way
from proofsteps.prove.engine.work import GIVING_UP, Note, Notes

_ALLOWANCE = 6_000


def _place(claim: Term, scope: Scope) -> tuple[Scope, Term]:
    if isinstance(claim, Op) and claim.kind in (">=", ">"):
        return scope, op(claim.kind.replace(">", "<"), *claim.args[::-1])
    return scope, claim


def is_proved(claim: Term, scope: Scope) -> bool:
    """If so, its labels go on the trail."""
    labels = scope.work.proved.get(_place(claim, scope))
    scope.work.trail += [Note(None, label) for label in labels or ()]
    return labels is not None


def vouched(proof: Proof | None, claim: Term, scope: Scope) -> Proof | None:
    """The search's account, if the claim is proved, with any label that it left out."""
    labels = scope.work.proved.get(_place(claim, scope))
    if proof is None or labels is None:
        return None
    told = proof.facts
    return replace(proof, uses=(*proof.uses, *(each for each in labels if each not in told)))


def _entered(claim: Term, scope: Scope, check: Callable[[], bool]) -> Notes | None:
    """What the check needed, if it passed."""
    is_right, notes = scope.work.recorded(check)
    if not is_right or not scope.can_name(claim):
        return None
    labels = tuple(dict.fromkeys(note.label for note in notes if note.label))
    scope.work.proved.setdefault(_place(claim, scope), labels)
    return notes


def _apart(scope: Scope, check: Callable[[], object]) -> bool:
    """Outside the search's budget."""
    try:
        with scope.work.apart(_ALLOWANCE):
            return check() is not False
    except (RefusedError, MisfitError, *GIVING_UP):
        return False


def by_signs(claim: Term, scope: Scope) -> Notes | None:
    return _entered(claim, scope, partial(scope.shows, claim))


def by_normal_form(claim: Term, scope: Scope) -> Notes | None:
    return _entered(claim, scope, lambda: kind_of(claim) in ("=", "<=", ">=") and scope.equal(*children(claim)))


def splittings(claim: Term, scope: Scope) -> Iterator[list[tuple[Term, Scope]]]:
    """Lists of smaller statements, each with its scope, that imply this one."""
    match claim:
        case Op("and", parts):
            yield [(part, scope) for part in parts]
        case Binder("forall"):
            inner, body = scope.inside(claim)
            # Where the domain may be empty, that it is not tells something of the other variables too.
            yield [(body, inner if has_member(claim.domain, scope) else inner.assuming())]
        case Op("or", (Op("not", (condition,)), conclusion)):
            yield [] if scope.shows(negated(condition)) else [(conclusion, scope.assuming(condition))]
        case Op("or", parts):
            yield from ([(part, scope)] for part in parts)
        case Op("in", (member, domain)) if (plain := membership(member, scope.simplified(domain))) is not None:
            yield [(plain, scope)]
        case Op("not", (part,)) if kind_of(negated(part)) != "not":
            yield [(negated(part), scope)]
        case Op("!=", sides) if all(map(is_number, sides)):
            yield [(op(">", *sides), scope)]
            yield [(op("<", *sides), scope)]


def by_logic(claim: Term, scope: Scope) -> Notes | None:
    def check() -> bool:
        return any(scope.work.attempt(partial(_are_proved, parts)) for parts in splittings(claim, scope))

    return _entered(claim, scope, partial(_apart, scope, check))


def _are_proved(parts: Iterable[tuple[Term, Scope]]) -> bool:
    return all(is_proved(*each) for each in parts)


def by_solver(claim: Term, scope: Scope, rules: frozenset[str] | None) -> Notes | None:
    """Each theorem in z3's core is checked. The first that fails is a fault."""

    def check() -> bool:
        is_solved, notes = scope.work.recorded(partial(solving.decide, claim, scope, rules))
        scope.work.trail += notes
        return is_solved and all(_is_sound(note, scope) for note in notes if note.application or note.step)

    return _entered(claim, scope, check)


def _is_sound(note: Note, scope: Scope) -> bool:
    if note.application:
        is_sound = _apart(scope, partial(is_instance, note.application, scope.root))
    else:
        is_sound = _apart(scope, partial(_confirm_quietly, note.step, scope))
    scope.work.faults += [] if is_sound else [note.rule or ""]
    return is_sound


def _confirm_quietly(step: Deduction | None, scope: Scope) -> None:
    """The rules that a check needs are no part of the story."""
    assert step is not None
    notes = scope.work.recorded(partial(confirm, step, (), scope))[1]
    scope.work.trail += [Note(None, note.label) for note in notes if note.label]


def rewritten_scope(goal: Goal, *, boldly: bool) -> Scope | None:
    return goal.scope.remembered(("rewritten", goal.claim, boldly), lambda: rewritten(goal, boldly=boldly))


def by_rewriting(goal: Goal, *, boldly: bool) -> Notes | None:
    def check() -> bool:
        inner = rewritten_scope(goal, boldly=boldly)
        return inner is not None and is_proved(goal.claim, inner)

    return _entered(goal.claim, goal.scope, partial(_apart, goal.scope, check))


def reductions(use: Use[Any], goal: Goal) -> Iterator[tuple[Sequence[Term], Callable[[], bool]]]:
    """What each way of a tactic needs, and the function that enters the goal once that is proved."""
    scope = goal.scope.sure if use.averages else goal.scope
    own, mark = goal if scope is goal.scope else replace(goal, scope=scope), len(scope.work.trail)

    def close(way: Way | Sequence[Term], notes: Notes) -> bool:
        def check() -> bool:
            needs = tuple(way.needs if isinstance(way, Way) else way)
            if not all(is_proved(each, scope) for each in needs):
                return False
            if isinstance(way, Way):
                confirm(Deduction(goal.claim, way.by, way.given), needs, scope)
                return True
            scope.work.trail += notes
            # A goal keeps its forms, but not what they needed.
            return not use.is_checked and bool(replace(own).forms)

        is_right = _entered(goal.claim, goal.scope, partial(_apart, scope, check)) is not None
        scope.work.faults += [] if is_right else [use.rule.name]
        return is_right

    for way in use.run(own) if goal.relation in ("=", "<=", "<") else ():
        yield way.needs if isinstance(way, Way) else way, partial(close, way, tuple(scope.work.trail[mark:]))
