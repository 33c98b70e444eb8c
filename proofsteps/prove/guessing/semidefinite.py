"""The search for squares: a semidefinite programme, rounded to rationals. Nothing here is trusted.

Where an inequality is tight, every Gram matrix is singular, and rounding would leave the cone. So the kernel of a
solution is rounded first, and the programme is solved again without it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import prod, sqrt
from typing import Any

import clarabel
import numpy as np
from flint import fmpq, fmpq_mat
from scipy import sparse

from proofsteps.prove.guessing.certificates import Polynomial, Square, System

_MOST_UNKNOWNS = 1_500
_MOST_ROWS = 330
_MOST_FACTORS = 3
_MOST_REDUCTIONS = 6
_COARSE_GRIDS, _FINE_GRIDS = (1, 2, 4, 12, 60), (720, 10**5, 10**9)
_NEGLIGIBLE = 2e-6
_CLOSE = 4e-3
_CALL_COST, _ENTRIES_PER_WORK = 40, 4
Array = Any


@dataclass(frozen=True)
class _Block:
    """The squares of combinations of `basis`, times some of the signs."""

    factors: tuple[int, ...]
    basis: list[Polynomial]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The upper triangle by columns, as the solver has it."""
        return [(i, j) for j in range(len(self.basis)) for i in range(j + 1)]


def squares_for(system: System, degree: int, spend: Callable[[int], None]) -> list[Square] | None:
    """Squares whose terms have at most this degree. `spend` is told of the work before it is done."""
    blocks = list(_blocks(system, degree))
    for _ in range(_MOST_REDUCTIONS):
        unknowns = sum(len(each.pairs) for each in blocks)
        if not 0 < unknowns <= _MOST_UNKNOWNS:
            return None
        spend(_CALL_COST + unknowns // _ENTRIES_PER_WORK)
        rows = _equations(system, blocks)
        if rows is None or (solution := _solved(rows, blocks)) is None:
            return None
        grams = list(_grams(blocks, list(solution)))
        floor = _NEGLIGIBLE * max(np.abs(solution).max(), 1e-3)
        smaller = [_without_kernel(block, np.array(gram), floor) for block, gram in zip(blocks, grams, strict=True)]
        if smaller == blocks:
            return next(filter(None, (_as_squares(blocks, each) for each in _rounded(rows, solution))), None)
        blocks = [each for each in smaller if each.basis]
    return None


def is_homogeneous(system: System) -> bool:
    return all(len(set(map(sum, each.monoms()))) == 1 for each in (system.target, *system.signs, *system.equations))


def _blocks(system: System, degree: int) -> Iterator[_Block]:
    ring, is_exact = system.target.context(), is_homogeneous(system)
    for count in range(_MOST_FACTORS + 1):
        for factors in combinations(range(len(system.signs)), count):
            room = degree - int(system.product(factors).total_degree())
            if room >= 0 and not (is_exact and room % 2):
                sizes = range(room // 2 if is_exact else 0, room // 2 + 1)
                chosen = (each for size in sizes for each in combinations_with_replacement(ring.gens(), size))
                monomials = (prod(each, start=ring.constant(1)) for each in chosen)
                if basis := [each for each in monomials if system.reduced(each) == each]:
                    yield _Block(factors, basis)


def _equations(system: System, blocks: list[_Block]) -> fmpq_mat | None:
    """Independent rows that compare coefficients, with their right sides in the last column."""
    columns = []
    for block in blocks:
        factor = system.product(block.factors)
        columns += [factor * block.basis[i] * block.basis[j] * (1 if i == j else 2) for i, j in block.pairs]
    tables = [system.reduced(each).to_dict() for each in (*columns, system.target)]
    places = {monomial: row for row, monomial in enumerate(sorted({key for table in tables for key in table}))}
    if len(places) > _MOST_ROWS:
        return None
    matrix = fmpq_mat(len(places), len(tables))
    for column, table in enumerate(tables):
        for monomial, value in table.items():
            matrix[places[monomial], column] = value
    echelon, rank = matrix.transpose().rref()
    pivots = [next(at for at, value in enumerate(row) if value) for row in echelon.tolist()[:rank]]
    return fmpq_mat([[matrix[row, column] for column in range(len(tables))] for row in pivots]) if rank else None


def _solved(rows: fmpq_mat, blocks: list[_Block]) -> Array | None:
    """With nothing to minimise, an interior-point method ends at a solution of the greatest rank."""
    table = np.array([[float(each) if each else 0.0 for each in row] for row in rows.tolist()])
    scales = [1.0 if i == j else sqrt(2) for block in blocks for i, j in block.pairs]
    count, size = len(scales), max(np.abs(table[:, -1]).max(), 1e-9)
    matrix = sparse.vstack([sparse.csc_matrix(table[:, :-1]), -sparse.diags(scales)], format="csc")
    cones = [clarabel.ZeroConeT(len(table)), *(clarabel.PSDTriangleConeT(len(each.basis)) for each in blocks)]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, 50, 1
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    sides = np.concatenate([table[:, -1] / size, np.zeros(count)])
    try:
        found = clarabel.DefaultSolver(
            sparse.csc_matrix((count, count)), np.zeros(count), matrix, sides, cones, settings
        ).solve()
    except BaseException as error:  # a panic in Rust is no Exception
        if type(error).__name__ != "PanicException":
            raise
        return None
    values = np.array(found.x)
    is_near = np.isfinite(values).all() and np.abs(table[:, :-1] @ values - sides[: len(table)]).max() < 1e-5
    return values * size if is_near and "Infeasible" not in str(found.status) else None


def _grams(blocks: list[_Block], values: list[Any]) -> Iterator[list[list[Any]]]:
    rest = iter(values)
    for block in blocks:
        entries, indices = dict(zip(block.pairs, rest, strict=False)), range(len(block.basis))
        yield [[entries[min(i, j), max(i, j)] for j in indices] for i in indices]


def _without_kernel(block: _Block, gram: Array, floor: float) -> _Block:
    values, vectors = np.linalg.eigh(gram)
    if values[0] > floor:
        return block
    span = vectors[:, values > floor].T
    for row in range(len(span)):  # in echelon form, a rational space has rational entries
        pivot = int(np.argmax(np.abs(span[row:]).max(axis=0) > 0.3 * np.abs(span[row:]).max()))
        best = row + int(np.argmax(np.abs(span[row:, pivot])))
        span[[row, best]] = span[[best, row]]
        span[row] /= span[row, pivot]
        span -= np.outer(span[:, pivot] * (np.arange(len(span)) != row), span[row])
    basis = [sum(_simplest(value) * each for value, each in zip(row, block.basis, strict=True)) for row in span]
    return _Block(block.factors, basis)


def _simplest(value: float) -> fmpq:
    options = (Fraction(value).limit_denominator(most) for most in (1, 4, 12, 36, 250))
    found = next(each for each in options if abs(each - value) < _CLOSE)
    return fmpq(found.numerator, found.denominator)


def _rounded(rows: fmpq_mat, solution: Array) -> Iterator[list[fmpq]]:
    """Exact solutions of the equations near this one: first those with small denominators, which read best."""
    echelon = [[(at, each) for at, each in enumerate(row) if each] for row in rows.rref()[0].tolist()]
    if any(row[0][0] == len(solution) for row in echelon):
        return
    for grid in _COARSE_GRIDS:
        values = [*(fmpq(round(float(each) * grid), grid) for each in solution), fmpq(-1)]
        for (pivot, _), *rest in echelon:
            values[pivot] = -sum((each * values[at] for at, each in rest), fmpq(0))
        yield values[:-1]
    table = rows.tolist()
    matrix, sides = fmpq_mat([row[:-1] for row in table]), fmpq_mat([row[-1:] for row in table])
    for grid in _FINE_GRIDS:
        point = fmpq_mat([[fmpq(round(float(each) * grid), grid)] for each in solution])
        yield (point + matrix.transpose() * (matrix * matrix.transpose()).solve(sides - matrix * point)).entries()


def _as_squares(blocks: list[_Block], values: list[fmpq]) -> list[Square] | None:
    """None if a Gram matrix has left the cone."""
    squares = []
    for block, gram in zip(blocks, _grams(blocks, values), strict=True):
        rest = gram
        for place in range(len(gram)):
            row = rest[place]
            if (pivot := row[place]) < 0 or (not pivot and any(row)):
                return None
            if pivot:
                root = sum(value / pivot * each for value, each in zip(row, block.basis, strict=True))
                squares.append(Square(pivot, block.factors, root))
                rest = [
                    [value - own[place] * other / pivot for value, other in zip(own, row, strict=True)] for own in rest
                ]
    return squares
