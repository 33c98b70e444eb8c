"""Rewrites and signs that come from entries. The code that picks their instances is not trusted."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Op, Term
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import MisfitError
from proofsteps.prove.checker.deductions import RefusedError, derived, has_equal_parts
from proofsteps.prove.engine.registry import REGISTRY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.ways import Deduction

_Picks = Callable[[Any, Scope], Iterable[Instance | Deduction]]


def _statements(pick: _Picks, atom: Term, scope: Scope) -> Iterator[Term]:
    for use in pick(atom, scope):
        with suppress(RefusedError, MisfitError, MalformedError):
            yield scope.work.attempt(partial(derived, use, (), scope))


def bounds_by(rule: Rule, *kinds: str) -> Callable[[_Picks], None]:
    """The instances whose hypotheses are shown are told of the atom."""
    return lambda pick: REGISTRY.add(REGISTRY.bounds, rule, partial(_statements, pick), kinds, is_checked=True)


def rewrites_by(rule: Rule, *kinds: str) -> Callable[[_Picks], None]:
    """The first instance whose hypotheses are shown, and whose left side is the atom, gives its value."""

    def value(pick: _Picks, atom: Term, scope: Scope) -> Term | None:
        for claim in _statements(pick, atom, scope):
            if isinstance(claim, Op) and claim.kind == "=" and has_equal_parts(atom, claim.args[0], (), scope):
                return claim.args[1]
        return None

    return lambda pick: REGISTRY.add(REGISTRY.rewrites, rule, partial(value, pick), kinds, is_checked=True)
