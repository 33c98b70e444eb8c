"""Operators on vectors and matrices. Where a dimension is the literal 1, their argument is a number."""

from collections.abc import Callable
from functools import reduce

from proofsteps.language.shapes import element_sort
from proofsteps.language.terms import Op
from proofsteps.refute.evaluate import arrays
from proofsteps.refute.evaluate.operators.shaping import applied, compiled_alike, compiled_as, is_array, size_of
from proofsteps.refute.evaluate.values import ARRAYS, Value
from proofsteps.refute.evaluate.world import Compiled, World, compiled, compiles
from proofsteps.refute.numbers.functions import absolute, power, sqrt
from proofsteps.refute.numbers.reals import (
    INFINITY,
    ONE,
    ZERO,
    Number,
    UndefinedError,
    decide,
    maximum,
    reciprocal,
    whole,
)

_OF_ONE_ARRAY: dict[str, Callable[[Value], Value]] = {
    "transpose": lambda matrix: matrix.transpose(),
    "inverse": arrays.inverse,
    "trace": arrays.trace,
    "det": lambda matrix: matrix.det(),
    "diag": lambda vector: arrays.diagonal(vector.entries()),
}


@compiles(Op, *_OF_ONE_ARRAY)
def _of_one_array(term: Op) -> Compiled:
    if is_array(term.args[0]):
        return applied(_OF_ONE_ARRAY[term.kind], *term.args)
    return applied(reciprocal, *term.args) if term.kind == "inverse" else compiled(term.args[0])


@compiles(Op, "inner")
def _inner(term: Op) -> Compiled:
    left, right = compiled_alike(term.args)
    return lambda world: arrays.dot(left(world), right(world))


@compiles(Op, "norm", "frobenius")
def _norm(term: Op) -> Compiled:
    if not is_array(term.args[0]):
        return applied(absolute, *term.args)
    inner = compiled(term.args[0])
    if term.kind == "frobenius":
        return lambda world: sqrt(arrays.squared_length(inner(world)), exactly=world.exactly)
    return lambda world: sqrt(arrays.squared_operator_norm(inner(world), exactly=world.exactly), exactly=world.exactly)


@compiles(Op, "pnorm")
def _pnorm(term: Op) -> Compiled:
    vector, order = map(compiled, term.args)

    def run(world: World) -> Number:
        sizes, p = [absolute(entry) for entry in arrays.entries_of(vector(world))], order(world)
        if not decide(">=", p, ONE):
            raise UndefinedError("a p-norm with p below 1")
        if p == INFINITY or len(sizes) == 1:
            return reduce(maximum, sizes)
        return power(sum((power(size, p) for size in sizes), ZERO), reciprocal(p), exactly=world.exactly)

    return run


@compiles(Op, "eigenvalue_min", "eigenvalue_max")
def _eigenvalue(term: Op) -> Compiled:
    inner = compiled(term.args[0])
    direction = ONE if term.kind == "eigenvalue_max" else -ONE

    def run(world: World) -> Number:
        if not arrays.is_symmetric(matrix := inner(world)):
            raise UndefinedError("an extreme eigenvalue of a matrix that is not symmetric")
        return direction * arrays.eigenvalue(matrix * direction, exactly=world.exactly)

    return run if is_array(term.args[0]) else inner


@compiles(Op, "eigenvalue")
def _eigenvalue_at(term: Op) -> Compiled:
    inner, index = map(compiled, term.args)

    def run(world: World) -> Number:
        value, place = inner(world), whole(index(world))
        matrix = value if isinstance(value, ARRAYS) else arrays.column([value])
        if not 1 <= place <= matrix.nrows() or not arrays.is_symmetric(matrix):
            raise UndefinedError("an eigenvalue beyond the last, or of a matrix that is not symmetric")
        world.spend(matrix.nrows() ** 2)
        return arrays.eigenvalue(matrix, place, exactly=world.exactly)

    return run


@compiles(Op, "rank")
def _rank(term: Op) -> Compiled:
    return applied(
        lambda value: arrays.rank(value if isinstance(value, ARRAYS) else arrays.column([value])), *term.args
    )


@compiles(Op, "kronecker")
def _kronecker(term: Op) -> Compiled:
    left, right = map(compiled, term.args)

    def run(world: World) -> Value:
        world.spend(len(arrays.entries_of(found := arrays.kronecker(left(world), right(world)))))
        return found

    return run


@compiles(Op, "hadamard")
def _hadamard(term: Op) -> Compiled:
    left, right = compiled_alike(term.args)
    return lambda world: arrays.hadamard(left(world), right(world))


@compiles(Op, "restricted")
def _restricted(term: Op) -> Compiled:
    vector, places = map(compiled, term.args)

    def run(world: World) -> Value:
        entries, kept = arrays.entries_of(vector(world)), places(world)
        found = [each if kept.contains(ONE * place) else ZERO for place, each in enumerate(entries, 1)]
        return arrays.column(found) if is_array(term) else found[0]

    return run


@compiles(Op, "identity", "ones")
def _constant_array(term: Op) -> Compiled:
    make = arrays.diagonal if term.kind == "identity" else arrays.column

    def run(world: World) -> Value:
        arrays.require_small(side := size_of(term.args[0], world), 1)
        return make([ONE] * side)

    return run if is_array(term) else lambda _: ONE


@compiles(Op, "matrix")
def _matrix(term: Op) -> Compiled:
    if not is_array(term):
        return compiled(term.args[2])
    return applied(lambda rows, columns, *entries: arrays.array(whole(rows), whole(columns), entries), *term.args)


@compiles(Op, "entry")
def _entry(term: Op) -> Compiled:
    return applied(_entry_of, *term.args)


def _entry_of(value: Value, *indices: Number) -> Number:
    rows, columns = (value.nrows(), value.ncols()) if isinstance(value, ARRAYS) else (1, 1)
    i, j = whole(indices[0]), whole(indices[1]) if len(indices) > 1 else 1
    if len(indices) == 1 and rows == 1:
        i, j = j, i
    if not (1 <= i <= rows and 1 <= j <= columns):
        raise UndefinedError("an entry beyond the ends of a vector or matrix")
    return value[i - 1, j - 1] if isinstance(value, ARRAYS) else value


@compiles(Op, "project")
def _project(term: Op) -> Compiled:
    region, point = compiled(term.args[0]), compiled_as(term.args[1], element_sort(term.args[0]))
    return lambda world: region(world).project(point(world))
