"""Lengths and angles. Vectors reach the solver as inner products, so what is proved holds in every dimension."""

from collections.abc import Iterator, Sequence

from proofsteps.language.build import (
    REALS,
    add,
    for_every,
    integer_range,
    mul,
    num,
    op,
    power,
)
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, REAL, Vector
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import substitute
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import norms
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal.matrices import MOST_EXPLICIT

NORM_SIGN = rule_of(norms.NORM_SIGN)
ONE_DIMENSION = Rule(
    "quadratic-form",
    "a quadratic form in vectors has the sign that it has for numbers, coordinate by coordinate",
    ("Young", "AM-GM", "Peter-Paul", "complete the square", "square"),
)
COORDINATES = Rule(
    "coordinates",
    "vectors and matrices are written out entry by entry",
    ("entrywise", "componentwise"),
    weight=Weight.STRUCTURE,
)

_MOST_VECTORS = 5
_NORMS = kinds_with(Is.NORM) - kinds_with(Is.OF_NUMBERS)


def is_column(term: Term) -> bool:
    return isinstance(sort_of(term), Vector)


@NORM_SIGN.bounds(*_NORMS, "inner", "trace")
def _not_negative(atom: Op, scope: Scope) -> Iterator[Term]:
    if atom.kind in _NORMS:
        yield op(">=", atom, 0)
        if atom.kind == "norm" and is_column(atom.args[0]):
            yield op(">=", power(atom, 2), 0)
    elif atom.kind == "inner" and atom.args[0] == atom.args[1]:
        yield op(">=", atom, 0)


@ONE_DIMENSION.tactic("inner", order=LATE - 10)
def _as_numbers(goal: Goal) -> Iterator[Sequence[Term]]:
    """The form is the sum of its values at the coordinates, so it is at most 0 if it is so for any numbers."""
    if goal.relation == "=":
        return
    groups = goal.gap.collected(lambda atom: atom.kind == "inner")
    rest = groups.pop((), Poly.number(0))
    if not groups or any(len(monomial) > 1 or monomial[0][1] != 1 for monomial in groups):
        return
    inner, numbers = goal.scope, {}
    for vector in dict.fromkeys(arg for monomial in groups for arg in monomial[0][0].args):
        inner = inner.over(Var("y", REAL), REALS)
        numbers[vector] = inner.variable
    claim: Term = op(
        "<=",
        add(*(mul(each.term, *map(numbers.__getitem__, monomial[0][0].args)) for monomial, each in groups.items())),
        0,
    )
    for var in reversed(numbers.values()):
        claim = for_every(var, claim, REALS)
    if len(numbers) <= _MOST_VECTORS + 1 and goal.scope.shows(goal.about(rest.term), hard=True):
        yield [claim]


@COORDINATES.tactic("matrix", "ones", "diag", "restricted", "hadamard", "entry", order=LATE)
def _entry_by_entry(goal: Goal) -> Iterator[Sequence[Term]]:
    if goal.is_scalar or not goal.array_gap:
        return
    gap, scope = goal.array_gap, goal.scope
    indices = []
    for side in (gap.rows, gap.columns):
        scope = scope.over(Var("i", INTEGER), integer_range(1, side))
        indices.append((scope.variable, side))
    claims: list[Term] = [op("=", op("entry", gap.term, *(var for var, _ in indices)), 0)]
    for var, side in reversed(indices):
        if isinstance(side, Num) and side.value <= MOST_EXPLICIT:
            claims = [substitute(claim, {var: num(k + 1)}) for k in range(int(side.value)) for claim in claims]
        else:
            claims = [for_every(var, claim, integer_range(1, side)) for claim in claims]
    yield claims
