"""The instances of the forms that say which terms they are on, and helpers for the code that picks the others."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.lemmas.entry import Form, Instance, Lemma
from proofsteps.lemmas.library import LEMMAS
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import picks, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of

_MOST_MATCHES = 12
_Values = dict[str, Term]


def opened(total: Binder, scope: Scope) -> tuple[Scope, Binder]:
    """The scope of the body, and the binder over that scope's variable."""
    inner, body = scope.inside(total)
    return inner, Binder(total.kind, inner.variable, total.domain, body)


def _matched(pattern: Term, term: Term, values: _Values) -> _Values | None:
    if isinstance(pattern, Var):
        return values | {pattern.name: term} if values.get(pattern.name, term) == term else None
    if not isinstance(pattern, Op) or not isinstance(term, Op):
        return values if pattern == term else None
    if pattern.kind != term.kind or len(pattern.args) != len(term.args):
        return None
    for part, own in zip(pattern.args, term.args, strict=True):
        if (found := _matched(part, own, values)) is None:
            return None
        values = found
    return values


def _matches(patterns: tuple[Term, ...], terms: list[Op], values: _Values) -> Iterator[_Values]:
    """Each pattern takes another of the terms."""
    if not patterns:
        yield values
    for term in terms if patterns else ():
        if (found := _matched(patterns[0], term, values)) is not None:
            yield from _matches(patterns[1:], [each for each in terms if each is not term], found)


def _on_its_terms(form: Form, scene: Scene) -> Iterator[Instance]:
    terms = list(scene.ops(*map(kind_of, form.patterns)))
    return (form.at(**values).guarded for values in islice(_matches(form.patterns, terms, {}), _MOST_MATCHES))


def enter(lemma: Lemma) -> None:
    rule_of(lemma)
    for form in (each for each in lemma.forms if each.on):
        picks(lemma, kind_of(form.patterns[0]))(partial(_on_its_terms, form))


for _lemma in LEMMAS.values():
    enter(_lemma)
