"""What a rule has to tell the solver about a scene, with the notes that a proof needs to keep of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from proofsteps.language.build import mul, op
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import children
from proofsteps.lemmas.entry import Instance
from proofsteps.prove.checker.admitting import applications
from proofsteps.prove.conditions.sets import is_finite_sum
from proofsteps.prove.engine.facts import Fact
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import REGISTRY, KnownOfTerms, OnAverage, Picker, Use
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of
from proofsteps.prove.engine.work import Note, Notes
from proofsteps.prove.tactics.probability.expectation import MONOTONE
from proofsteps.prove.tactics.sums import TERMWISE, summed_hypotheses

_T = TypeVar("_T")
_MOST_FROM_A_RULE = 40
_Asking = Callable[[Use[Any], Scene], list[Fact]]


def theorems(scene: Scene, kinds: frozenset[str], only: frozenset[str] | None) -> Iterator[Fact]:
    """From the rules that are asked where these `kinds` occur: those named in `only`, or all."""

    def is_asked(use: Use[Any]) -> bool:
        return (not use.kinds or not use.kinds.isdisjoint(kinds)) and (only is None or use.rule.name in only)

    offers: list[tuple[Use[Any], _Asking]] = [(use, _stated) for use in REGISTRY.facts if is_asked(use)]
    offers += [(use, _picked) for use in REGISTRY.pickers if is_asked(use)]
    for use, ask in sorted(offers, key=lambda offer: (offer[0].order, offer[0].rule.name)):
        yield from ask(use, scene)


def _stated(use: Use[Any], scene: Scene) -> list[Fact]:
    """A claim may rest on anything that its rule had needed by then."""
    facts: list[Fact] = []
    for claim, notes in _with_notes(islice(use.run(scene), _MOST_FROM_A_RULE), scene.scope):
        step = claim if use.is_checked else None
        facts += _noted(step.claim if step else claim, Note(use.rule.name, step=step), notes, scene.scope)
    return facts


def _picked(use: Use[Picker], scene: Scene) -> list[Fact]:
    """From lemmas, at the instances that untrusted code proposes. What that code needed does not count."""
    scope, found = scene.scope, list[list[Fact]]()
    for request in scope.work.recorded(lambda: list(islice(use.run(scene), 2 * _MOST_FROM_A_RULE)))[0]:
        if isinstance(request, KnownOfTerms):
            sums = _with_notes(_summed(request, scope), scope)
            facts = [fact for claim, notes in sums for fact in _noted(claim, Note(TERMWISE.name), notes, scope)]
        elif isinstance(request, OnAverage):
            facts = list(_averaged(request, scope.sure))
        else:
            facts = list(_applied(request, scope))
        found += [facts] if facts else []
        if len(found) >= _MOST_FROM_A_RULE:
            break
    return [fact for facts in found for fact in facts]


def _with_notes(claims: Iterator[_T], scope: Scope) -> list[tuple[_T, Notes]]:
    trail, mark = scope.work.trail, len(scope.work.trail)
    try:
        return [(claim, tuple(dict.fromkeys(trail[mark:]))) for claim in claims]
    finally:
        del trail[mark:]


def _noted(claim: Term, source: Note, notes: Notes, scope: Scope) -> Iterator[Fact]:
    for fact in Fact(claim).parts():
        is_met, _ = scope.work.recorded(partial(scope.shows, fact.guard))
        yield replace(fact, notes=(source._replace(statement=fact.claim if is_met else fact.statement), *notes))


def _applied(instance: Instance, scope: Scope) -> Iterator[Fact]:
    for use, notes in applications(instance, scope):
        yield from _noted(use.statement, Note(use.lemma, application=use._replace(place=scope.place)), notes, scope)


def _averaged(request: OnAverage, sure: Scope) -> Iterator[Fact]:
    """What holds in every outcome holds on average."""
    for fact in _applied(request.instance, sure):
        is_bound = kind_of(fact.claim) in ("<=", ">=") and fact.statement == fact.claim and not fact.variables
        for mean in request.means if is_bound and sure.is_random(fact.claim) else ():
            if mean.kind in EXPECTATIONS - {"expectation_over"}:
                claim = op(kind_of(fact.claim), *(op(mean.kind, side, *mean.args[1:]) for side in children(fact.claim)))
                yield from _noted(claim, Note(MONOTONE.name), fact.notes, sure)


def _summed(request: KnownOfTerms, scope: Scope) -> Iterator[Term]:
    for known in summed_hypotheses(request.total, scope) if is_finite_sum(request.total, scope) else ():
        yield known
        if request.weight and isinstance(known, Op) and scope.shows(op(">=", request.weight, 0)):
            yield op(known.kind, mul(request.weight, known.args[0]), 0)
