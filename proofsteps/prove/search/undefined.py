"""Why a term is defined in no world."""

from collections.abc import Iterator

from proofsteps.language.build import op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.problem import Problem
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.prove.conditions.domains import evaluated_parts, requirement
from proofsteps.prove.conditions.sets import has_member
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kinds_in, negated
from proofsteps.prove.engine.work import GIVING_UP
from proofsteps.prove.search.driver import scope_for

_EVERY_MEMBER = kinds_with(Is.ACCUMULATION | Is.OPTIMUM)
_CAUSES = {
    "node": "the tree has no such node",
    "div": "division by zero",
    "inverse": "the matrix is singular",
    "log": "the logarithm of a number that is not positive",
    "sqrt": "the square root of a negative number",
    "at": "the sequence has no such entry",
    "entry": "there is no such entry",
}


def show_undefined(term: Term, problem: Problem) -> tuple[str, Span | None] | None:
    """Why the term has a value in no world, and the place of the cause."""
    try:
        return next(_failures(term, scope_for(problem)), None)
    except GIVING_UP:
        return None


def _failures(term: Term, scope: Scope) -> Iterator[tuple[str, Span | None]]:
    if (value := scope.unfolded(term, recurrences=False)) is not None:
        yield from ((f"in the value of {text(term)}, {cause}", term.span) for cause, _ in _failures(value, scope))
    if isinstance(term, Binder):
        yield from _at_the_ends(term, scope)
        yield from _at_every_member(term, scope)
    elif isinstance(term, Op):
        for condition, part in evaluated_parts(term, scope):
            if scope.shows(condition):
                yield from _failures(part, scope)
        # A quotient by an infinite number is defined, whatever real number the prover takes that for.
        if scope.shows(negated(requirement(term, scope))) and scope.is_finite(term):
            yield f"{text(term)} is undefined: {_CAUSES.get(term.kind, 'an argument is out of range')}", term.span


def _at_the_ends(binder: Binder, scope: Scope) -> Iterator[tuple[str, Span | None]]:
    domain = binder.domain
    if binder.kind in _EVERY_MEMBER and isinstance(domain, Op):
        for end in domain.args if domain.kind in ("range", "finite_set") else ():
            if "infinity" not in kinds_in(end) and scope.shows(op("in", end, domain)):
                body = scope.instance(binder, end)
                for cause, span in _failures(body, scope) if body else ():
                    yield f"at {text(binder.var)} = {text(end)}, {cause}", span or binder.span


def _at_every_member(binder: Binder, scope: Scope) -> Iterator[tuple[str, Span | None]]:
    if binder.kind == "mean" or (binder.kind in _EVERY_MEMBER and has_member(binder.domain, scope)):
        inner, body = scope.inside(binder)
        yield from _failures(body, inner)
