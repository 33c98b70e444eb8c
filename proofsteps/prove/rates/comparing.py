"""Proofs that one term grows no faster than another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from proofsteps.language.build import ONE, ZERO, add, div, mul, op
from proofsteps.language.messages import Message
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.modes import Limit, Manner
from proofsteps.language.problem import Problem
from proofsteps.language.terms import Term, Var
from proofsteps.language.verdicts import Proof
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.rates.eventually import approaches, unsigned
from proofsteps.prove.rates.uniformly import Uniformly, proves
from proofsteps.prove.search.driver import scope_for

_CONSTANTS = (1, 2, 4, 100)
_ALLOWANCE = 1_000
_Found = Message[Argued] | None


def prove_comparison(problem: Problem, manner: Manner, moving: Sequence[Var], limits: Sequence[Limit]) -> Proof | None:
    """Of the left side with the right, wherever both are defined. A constant depends on none of the `moving` names."""
    small, large = problem.left, problem.right
    ways: list[Callable[[Scope], _Found]] = []
    if manner in ("bounded", "up to logarithms"):
        ways += [partial(_term_by_term, small, large, moving, manner), partial(_as_a_whole, small, large)]
    if len(limits) == 1 and list(moving) == [limits[0].var]:
        ways.insert(0, partial(_in_the_limit, small, large, limits[0], manner))
    for way in ways:
        with suppress(*GIVING_UP):
            scope = scope_for(problem, (small, large))
            if scope.is_finite(small) and scope.is_finite(large) and (sentence := way(scope)):
                uses = [each.label for each in problem.context.hypotheses]
                uses += [each.label for each in problem.context.definitions]
                return Proof("growth", sentence, uses=tuple(dict.fromkeys(uses)))
    return None


def _in_the_limit(small: Term, large: Term, limit: Limit, manner: Manner, scope: Scope) -> _Found:
    if not (sides := approaches(limit, scope)):
        return None
    ratio = div(small, large)
    if manner == "equivalent":
        if all(each.tends_to(div(each.equivalent(small), each.equivalent(large)), ONE) for each in sides):
            return Argued.RATIO_TENDS(ratio=ratio, value=ONE, var=limit.var, point=limit.point)
        return None
    ceilings = [each.ceiling(small, large) for each in sides]
    if None in ceilings:
        return None
    ceiling = scope.simplified(add(*dict.fromkeys(scope.simplified(each) for each in ceilings if each)))
    if manner == "vanishing":
        return (
            Argued.RATIO_TENDS(ratio=ratio, value=ZERO, var=limit.var, point=limit.point) if ceiling == ZERO else None
        )
    bound = op("<=", small, mul(scope.simplified(add(ceiling, 1)), large))
    return Argued.IN_THE_END(bound=bound, var=limit.var, point=limit.point)


def _term_by_term(small: Term, large: Term, moving: Sequence[Var], manner: Manner, scope: Scope) -> _Found:
    search = Uniformly(scope, moving, hides_logarithms=manner == "up to logarithms")
    if (constant := search.constant(small, large)) is None:
        return None
    if search.is_explicit:
        return Argued.WITH_CONSTANT(bound=op("<=", small, mul(scope.simplified(constant), large)))
    return Argued.TERMS_BOUNDED(small=small, large=large, but_for_logarithms=search.hides_logarithms)


def _as_a_whole(small: Term, large: Term, scope: Scope) -> _Found:
    def plain(term: Term) -> Term:
        return unsigned(term) if scope.shows(op(">=", unsigned(term), 0)) else term

    bounds = (op("<=", plain(small), mul(each, plain(large))) for each in _CONSTANTS)
    if not scope.shows(op(">=", large, 0), hard=True):
        return None
    found = next((each for each in bounds if proves(each, scope, _ALLOWANCE)), None)
    return Argued.WITH_CONSTANT(bound=found) if found else None
