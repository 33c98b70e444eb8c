"""A step with block matrices, which the reader keeps as unknown functions of their blocks, is worked out by blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from proofsteps.context.modes.restating import is_plain, mode_of, new_name
from proofsteps.language.build import ONE, ZERO, add, div, mul, neg, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.opaque import SLOT, is_opaque, names_under, pattern_of
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, shaped
from proofsteps.language.sorts import REAL, Matrix, Scalar, Sort
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import free_variables, rewrite
from proofsteps.read.formula.syntax.scope import known_sort

_TABLE = re.compile(r"\\begin\{([pb]?matrix)\}((?:#\d+;|&|\\\\)+?)(?:\\\\)?\\end\{\1\}")
# By rows. A block 0 has any shape, and a number stands for that multiple of an identity.
_Grid = list[list[Term]]


class _MisfitError(Exception):
    pass


def modes(steps: Sequence[Step]) -> Iterator[tuple[int, Mode | None]]:
    for place, step in enumerate(steps):
        if step.sides and any(map(_has_blocks, step.sides)) and is_plain(step):
            yield place, mode_of(step, _by_blocks)


def as_forms(claim: Op, context: Context) -> tuple[list[Op], Op, list[Var]] | None:
    """For two square block matrices: that their difference is symmetric, their forms, and the parts of the vector."""
    if not _has_blocks(claim):
        return None
    try:
        grids = {side: _grid(side, context) for side in claim.args if side != ZERO}
        size = max(map(len, grids.values()))
        left, right = (grids.get(side, [[ZERO] * size] * size) for side in claim.args)
        gap = _sum(right, _product([[neg(1)]], left))
    except _MisfitError:
        return None
    if set(map(len, gap)) != {size}:
        return None
    vectors = [new_name(f"v_{{{place + 1}}}", _column_for(row), context) for place, row in enumerate(gap)]
    mirrored = [op("=", *_alike(gap[i][j], _turned(gap[j][i]))) for i in range(size) for j in range(i + 1)]
    return mirrored, op("=", _form(left, vectors), _form(right, vectors)), vectors


def _column_for(row: Sequence[Term]) -> Sort:
    shapes = (shape_of(known_sort(cell) or REAL) for cell in row if not _is_number(cell))
    return next((shaped(shape[0], ONE) for shape in shapes if shape), REAL)


def _form(grid: _Grid, vectors: Sequence[Var]) -> Term:
    cells = ((vectors[i], cell, vectors[j]) for i, row in enumerate(grid) for j, cell in enumerate(row))
    return add(*(op("inner", u, _times(cell, v)) for u, cell, v in cells if cell != ZERO))


def _turned(cell: Term) -> Term:
    return cell if _is_number(cell) else op("transpose", cell)


def _layout(name: Var) -> list[list[int]] | None:
    found = _TABLE.fullmatch(pattern_of(name.name)) if is_opaque(name.name) and not names_under(name.name) else None
    return [[int(each) - 1 for each in SLOT.findall(row)] for row in found[2].split("\\\\")] if found else None


def _has_blocks(term: Term) -> bool:
    return any(map(_layout, free_variables(term)))


def _by_blocks(claim: Op, context: Context) -> Meaning:
    left, right = claim.args
    try:
        match left:
            case Op("pow", (base, Op("neg", (Num(1),)))) if _has_blocks(base) and _has_blocks(right):
                ours = _product(_grid(base, context), _grid(right, context))
                theirs: _Grid = [[ONE if i == j else ZERO for j in range(len(ours))] for i in range(len(ours))]
            case _:
                ours, theirs = _grid(left, context), _grid(right, context)
        pairs = _paired(ours, theirs)
    except _MisfitError:
        return Meaning(None, context)
    if len(pairs) == 1 and len(pairs[0]) == 1:
        return Meaning((Part(Restated.BY_BLOCKS(), op(claim.kind, *pairs[0][0])),), context)
    parts = (
        Part(Restated.BLOCK(row=row, column=column), op("=", *pair))
        for row, cells in enumerate(pairs, 1)
        for column, pair in enumerate(cells, 1)
    )
    return Meaning(tuple(parts) if claim.kind == "=" else None, context)


def _grid(term: Term, context: Context) -> _Grid:
    if not _has_blocks(term):
        return [[term]]
    match term:
        case Op("apply", (Var() as name, *cells)) if (rows := _layout(name)) and not any(map(_has_blocks, cells)):
            if len(set(map(len, rows))) == 1 and sum(map(len, rows)) == len(cells):
                return [[_without_identity(cells[each], context) for each in row] for row in rows]
        case Op("neg", (part,)):
            return _product([[neg(1)]], _grid(part, context))
        case Op("div", (top, bottom)) if not _has_blocks(bottom):
            return _product([[div(1, bottom)]], _grid(top, context))
        case Op("add", parts):
            return reduce(_sum, (_grid(each, context) for each in parts))
        case Op("mul", factors):
            return reduce(_product, (_grid(each, context) for each in factors))
        case Op("transpose", (part,)):
            columns = zip(*_grid(part, context), strict=True)
            return [list(map(_turned, column)) for column in columns]
        case Op("det", (part,)):
            return [[_determinant(_grid(part, context), context)]]
    raise _MisfitError


def _is_number(term: Term) -> bool:
    return isinstance(known_sort(term), Scalar)


def _without_identity(cell: Term, context: Context) -> Term:
    """The size of a lone I was guessed without its neighbours, or it was taken for a number."""

    def is_identity(part: Term) -> bool:
        if isinstance(part, Var) and part.name == "I" and part in context.declared:
            return bool(context.declared[part].guess) and not context.definitions_of(part)
        return isinstance(part, Op) and part.kind == "identity"

    number = rewrite(cell, lambda part: ONE if is_identity(part) else part)
    is_multiple = is_identity(cell) or (isinstance(cell, Op) and cell.kind in kinds_with(Is.SCALING))
    return number if is_multiple and _is_number(number) else cell


def _alike(*cells: Term) -> tuple[Term, ...]:
    square = next((sort for each in cells if isinstance(sort := known_sort(each), Matrix)), None)
    if square is None:
        return cells
    return tuple(
        mul(each, op("identity", square.rows)) if each != ZERO and _is_number(each) else each for each in cells
    )


def _total(*cells: Term) -> Term:
    return add(*_alike(*(each for each in cells if each != ZERO)))


def _times(one: Term, other: Term) -> Term:
    return ZERO if ZERO in (one, other) else other if one == ONE else one if other == ONE else mul(one, other)


def _paired(one: _Grid, other: _Grid) -> list[list[tuple[Term, ...]]]:
    if list(map(len, one)) != list(map(len, other)):
        raise _MisfitError
    return [list(map(_alike, ours, theirs)) for ours, theirs in zip(one, other, strict=True)]


def _sum(one: _Grid, other: _Grid) -> _Grid:
    return [[_total(*pair) for pair in row] for row in _paired(one, other)]


def _product(one: _Grid, other: _Grid) -> _Grid:
    for scale, rest in ((one, other), (other, one)):
        if list(map(len, scale)) == [1] and _is_number(scale[0][0]):
            return [[_times(scale[0][0], each) for each in row] for row in rest]
    if len(one[0]) != len(other):
        raise _MisfitError
    return [[_total(*map(_times, row, column)) for column in zip(*other, strict=True)] for row in one]


def _determinant(grid: _Grid, context: Context) -> Term:
    """Of a triangle, or by the Schur complement of a corner that is declared to have an inverse."""
    match grid:
        case [[a, b], [c, d]]:
            corner = context.declared.get(a) if isinstance(a, Var) else None
            if ZERO not in (b, c):
                if not (corner and (corner.has("invertible") or corner.has("positive_definite"))):
                    raise _MisfitError
                d = _total(d, neg(mul(c, op("inverse", a), b)))
            if all(each == ONE or not _is_number(each) for each in (a, d)):
                return mul(*(op("det", each) for each in (a, d) if each != ONE))
    raise _MisfitError
