"""Linear algebra on FLINT's matrices: exact while every entry is rational, and on balls otherwise."""

from collections.abc import Sequence

from flint import arb, arb_mat, fmpq, fmpq_mat

from proofsteps.refute.evaluate.values import ARRAYS, Member, Value, key_of
from proofsteps.refute.numbers.functions import integer_power, sqrt
from proofsteps.refute.numbers.reals import (
    MOST_BITS,
    ONE,
    ZERO,
    Number,
    OutOfReachError,
    UndefinedError,
    UnsureError,
    ball,
    checked,
    decide,
    holds,
    maximum,
    minimum,
    sign,
)

MOST_ENTRIES = 2_500


def array(rows: int, columns: int, entries: Sequence[Number]) -> Value:
    try:
        return fmpq_mat(rows, columns, entries)
    except TypeError:
        return arb_mat(rows, columns, [ball(entry) for entry in entries])


def column(entries: Sequence[Number]) -> Value:
    return array(len(entries), 1, entries)


def require_small(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise UndefinedError("a dimension is not positive")
    if rows * columns > MOST_ENTRIES:
        raise OutOfReachError("a matrix is too large")


def zeros(rows: int, columns: int) -> Value:
    require_small(rows, columns)
    return fmpq_mat(rows, columns)


def diagonal(entries: Sequence[Number]) -> Value:
    side = len(entries)
    require_small(side, side)
    return array(side, side, [entries[i] if i == j else ZERO for i in range(side) for j in range(side)])


def entries_of(value: Value) -> list[Number]:
    """By rows; a number is its own one entry."""
    return list(value.entries()) if isinstance(value, ARRAYS) else [value]


def like(model: Value, entries: Sequence[Number]) -> Value:
    """A number or an array of the model's shape."""
    return array(model.nrows(), model.ncols(), entries) if isinstance(model, ARRAYS) else entries[0]


def scaled(factor: Number, value: Value) -> Value:
    if type(factor) is fmpq or not isinstance(value, ARRAYS):
        return value * factor
    return arb_mat(value) * ball(factor)


def dot(left: Value, right: Value) -> Number:
    if not isinstance(left, ARRAYS):
        return left * right
    if left.ncols() == 1:
        return (left.transpose() * right)[0, 0]
    return trace(left.transpose() * right)


def squared_length(value: Value) -> Number:
    if type(value) is fmpq_mat and value.ncols() == 1:
        return (value.transpose() * value)[0, 0]
    total = sum((integer_power(entry, 2) for entry in entries_of(value)), ZERO)
    return total.nonnegative_part() if type(total) is arb else total


def trace(matrix: Value) -> Number:
    return sum((matrix[i, i] for i in range(matrix.nrows())), ZERO)


def inverse(matrix: Value) -> Value:
    try:
        return matrix.inv()
    except ZeroDivisionError:
        if type(matrix) is fmpq_mat:
            raise UndefinedError("the inverse of a singular matrix") from None
        raise UnsureError from None


def rank(matrix: Value) -> Number:
    if type(matrix) is not fmpq_mat:
        raise UnsureError
    return fmpq(matrix.rank())


def matrix_power(matrix: Value, exponent: int) -> Value:
    if exponent < 0:
        matrix, exponent = inverse(matrix), -exponent
    if exponent > MOST_BITS:
        raise OutOfReachError("a power is too large")
    if type(matrix) is fmpq_mat and (_bits(matrix) + matrix.nrows()) * exponent > MOST_BITS:
        matrix = arb_mat(matrix)
    return matrix**exponent


def _bits(matrix: Value) -> int:
    return int(max(entry.height_bits() for entry in matrix.entries()))


def trimmed_array(matrix: Value) -> Value:
    return arb_mat(matrix) if type(matrix) is fmpq_mat and _bits(matrix) > MOST_BITS else matrix


def equal(left: Value, right: Value) -> bool:
    """Of any two values of one sort; raises UnsureError where enclosures overlap."""
    if type(left) is type(right) and isinstance(left, fmpq | fmpq_mat | Member | bool):
        return bool(left == right)
    if isinstance(left, tuple):
        return len(left) == len(right) and all(map(equal, left, right))
    if hasattr(left, "key"):
        return left is right or key_of(left) == key_of(right)
    answers = [holds("=", *pair) for pair in zip(entries_of(left), entries_of(right), strict=True)]
    if None in answers and False not in answers:
        raise UnsureError
    return all(answers)


def is_symmetric(matrix: Value) -> bool:
    side = matrix.nrows()
    return all(decide("=", matrix[i, j], matrix[j, i]) for i in range(side) for j in range(i))


def is_positive(matrix: Value, *, strictly: bool) -> bool:
    """Whether a matrix is symmetric and positive (semi)definite: then its characteristic polynomial alternates."""
    if not isinstance(matrix, ARRAYS):
        return decide(">" if strictly else ">=", matrix, ZERO)
    if any(holds("<", matrix[i, i], ZERO) for i in range(matrix.nrows())) or not is_symmetric(matrix):
        return False
    coefficients = (-matrix).charpoly().coeffs()
    return all(decide(">" if strictly else ">=", each, ZERO) for each in coefficients)


def eigenvalue(matrix: Value, place: int = 1, *, exactly: bool = False) -> Number:
    """Of a symmetric matrix, with the largest first."""
    if matrix.nrows() == 1:
        return matrix[0, 0]
    if matrix.nrows() == 2:
        gap = sqrt(squared_length(column([(matrix[0, 0] - matrix[1, 1]) / 2, matrix[0, 1]])), exactly=exactly)
        return trace(matrix) / 2 + (gap if place == 1 else -gap)
    if type(matrix) is arb_mat:
        # By Weyl's inequality the error is at most the norm of the distance to a symmetric rational matrix.
        side = matrix.nrows()
        near = fmpq_mat(side, side, [checked(entry).mid().fmpq() for entry in matrix.entries()])
        near = (near + near.transpose()) / 2
        error = sqrt(squared_length(matrix - near))
        return ball(eigenvalue(near, place)) + arb(0, ball(error).upper())
    largest: list[Number] = []
    for factor, times in matrix.charpoly().factor()[1]:
        roots = [-factor[0] / factor[1]] if factor.degree() == 1 else [root.real for root, _ in factor.complex_roots()]
        for root in roots * times:
            largest = _inserted(root, largest)[:place]
    return largest[-1]


def _inserted(number: Number, falling: Sequence[Number]) -> list[Number]:
    """By maxima and minima, which need no two enclosures to be apart."""
    found = []
    for each in falling:
        found.append(maximum(each, number))
        number = minimum(each, number)
    return [*found, number]


def kronecker(left: Value, right: Value) -> Value:
    if not isinstance(left, ARRAYS) or not isinstance(right, ARRAYS):
        return scaled(right, left) if isinstance(left, ARRAYS) else scaled(left, right)
    require_small(rows := left.nrows() * right.nrows(), columns := left.ncols() * right.ncols())
    return array(
        rows, columns, [a * b for one in left.tolist() for other in right.tolist() for a in one for b in other]
    )


def hadamard(left: Value, right: Value) -> Value:
    return like(left, [a * b for a, b in zip(entries_of(left), entries_of(right), strict=True)])


def squared_operator_norm(value: Value, *, exactly: bool = False) -> Number:
    if not isinstance(value, ARRAYS) or 1 in (value.nrows(), value.ncols()):
        return squared_length(value)
    return maximum(eigenvalue(value.transpose() * value, exactly=exactly), ZERO)


def unit_vector(parameters: Sequence[Number]) -> list[Number]:
    """A rational point of the sphere, by stereographic projection; the first axis if all parameters are 0."""
    size = sum((each * each for each in parameters), ZERO)
    return [(ONE - size) / (ONE + size), *(2 * each / (ONE + size) for each in parameters)]


def rotation(side: int, tangents: Sequence[Number]) -> Value:
    """A rational rotation, with one half-angle tangent for each pair of axes."""
    result = diagonal([ONE] * side)
    pairs = ((i, j) for i in range(side) for j in range(i))
    for (i, j), tangent in zip(pairs, tangents, strict=True):
        if sign(tangent):
            cosine, sine = unit_vector([tangent])
            turn = diagonal([ONE] * side).entries()
            turn[i * side + i] = turn[j * side + j] = cosine
            turn[i * side + j], turn[j * side + i] = sine, -sine
            result = result * array(side, side, turn)
    return result
