"""A step with an opaque part may be proved. But a world gives that part any value, so a world shows nothing."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.judge.tasks import Statement
from proofsteps.language.build import sub
from proofsteps.language.context import Context, Guess
from proofsteps.language.problem import pose, relevant
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.terms import Term, Var
from proofsteps.language.variables import free_variables_of, substitute
from proofsteps.language.verdicts import Proof, opaque_parts
from proofsteps.prove.search.driver import prove
from proofsteps.refute.search.sampler import plainly_fails

_BUDGET = 300


def decisive_part(statement: Statement) -> Guess | None:
    """An opaque part on whose value the step's truth may depend."""
    context = relevant(statement.context, (statement.left, statement.right))
    parts = opaque_parts(context)
    return next(iter(parts.values())) if parts and not _cancel(statement, context, list(parts)) else None


def _cancel(statement: Statement, context: Context, parts: list[Var]) -> bool:
    """Whether the sides differ by the same amount whatever the parts are, and nothing else speaks of them."""
    if not set(parts).isdisjoint(free_variables_of(_said(context))) or shape_of(sort_of(statement.left)) is None:
        return False
    others = {var: replace(var, tag=var.tag + 1) for var in parts}
    gap = sub(statement.left, statement.right)
    both = context.declaring(*(replace(context.declared[var], var=other) for var, other in others.items()))
    problem = pose(gap, "=", substitute(gap, dict(others)), both)
    return not plainly_fails(problem) and isinstance(prove(problem, budget=_BUDGET), Proof)


def _said(context: Context) -> Iterator[Term]:
    yield from (each.claim for each in context.hypotheses)
    yield from (each.body for each in context.definitions)
    yield from (term for each in context.declarations for term in each.terms())
