"""Lengths and angles. Vectors reach the solver as inner products, so what is proved holds in every dimension."""

from collections.abc import Iterator, Sequence

from proofsteps.language.build import (
    INFINITY,
    REALS,
    ZERO,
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
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import substitute
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import norms
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.registry import EARLY, LAST, LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, open_subterms, replaced
from proofsteps.prove.normal.forms import diagonal_sum
from proofsteps.prove.normal.matrices import MOST_EXPLICIT
from proofsteps.prove.normal.words import by_coordinates, shape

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


def _in_coordinates(atom: Term, scope: Scope) -> Term | None:
    match atom:
        case Op("inner", (left, right)) if is_column(left) and is_column(right):
            return by_coordinates(left, right)
        case Op("trace", (matrix,)):
            return diagonal_sum(matrix)
        case Op("norm", (body,)) if is_column(body):
            return op("sqrt", by_coordinates(body, body))
        case Op("pnorm", (body, order)):
            domain = integer_range(1, shape(body)[0])
            index = scope.over(Var("i", INTEGER), domain).variable
            entry = op("abs", op("entry", body, index))
            if order == INFINITY:
                return Binder("max", index, domain, entry)
            return power(Binder("sum", index, domain, power(entry, order)), op("div", 1, order))
    return None


def _write_out(goal: Goal) -> Iterator[Sequence[Term]]:
    changed = goal.difference
    for part in dict.fromkeys(open_subterms(goal.difference)):
        if (spelt := _in_coordinates(part, goal.scope)) is not None:
            changed = replaced(changed, part, spelt)
    if changed != goal.difference:
        yield [goal.about(changed)]


@COORDINATES.tactic("entry", order=EARLY - 5)
def _beside_entries(goal: Goal) -> Iterator[Sequence[Term]]:
    return _write_out(goal)


@COORDINATES.tactic("pnorm", "ones", "diag", "restricted", "hadamard", "inner", order=LAST)
def _when_nothing_else_helps(goal: Goal) -> Iterator[Sequence[Term]]:
    is_simplex = any(kind_of(each.domain or ZERO) == "simplex" for each in goal.scope.context.declarations)
    if is_simplex or goal.kinds & {"pnorm", "ones", "diag", "restricted", "hadamard"}:
        yield from _write_out(goal)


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


@NORM_SIGN.tactic(order=LAST + 1)
def _no_length(goal: Goal) -> Iterator[Sequence[Term]]:
    if (
        not goal.is_scalar
        and is_column(goal.difference)
        and any(kind_of(fact.claim) != "in" for fact in goal.scope.facts if fact.notes)
    ):
        yield [op("<=", op("inner", goal.difference, goal.difference), 0)]
