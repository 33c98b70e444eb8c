"""Numbers made from vectors and matrices: inner products, norms, traces, determinants and entries."""

from proofsteps.language.build import ONE, conjunction, div, integer_range, mul, num, op, power, summation
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables_of, fresh
from proofsteps.prove.algebra.arrays import Array, Letter, Word, word_term
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.core import DETERMINANT, MATRIX_ALGEBRA, TRACE
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal import words
from proofsteps.prove.normal.atoms import atom_for
from proofsteps.prove.normal.matrices import explicit_side, minor, multiplied, primitive

_ZERO = Poly.number(0)


def is_vector(term: Term) -> bool:
    return words.shape(term)[1] == ONE


def normal(term: Op, scope: Scope) -> Poly | None:
    match term.kind, term.args:
        case "mul", factors:
            return multiplied(factors, scope).terms.get((), _ZERO)
        case "inner", (left, right):
            return _inner(scope.array(left), scope.array(right), scope)
        case "norm" | "frobenius", (body,):
            return _norm(term.kind, scope.array(body), scope)
        case "pnorm", (body, order):
            order = scope.simplified(order)
            return (
                _norm("norm", scope.array(body), scope)
                if order == num(2)
                else _norm("pnorm", scope.array(body), scope, order)
            )
        case "trace", (body,):
            return trace(scope.array(body), scope)
        case "det", (body,):
            return _determinant(scope.array(body), scope)
        case "entry", (body, *indices):
            return _entry(scope.array(body), tuple(map(scope.simplified, indices)), scope)
    return None


def _inner(left: Array, right: Array, scope: Scope) -> Poly:
    if len(left.terms) > 1 or len(right.terms) > 1:
        scope.note(MATRIX_ALGEBRA)
    return trace(words.product(words.transposed(left, scope), right, scope), scope)


def _norm(kind: str, array: Array, scope: Scope, *order: Term) -> Poly:
    if not array:
        return _ZERO
    scale, array = primitive(array)
    if array.rows == ONE or (kind != "pnorm" and array.columns != ONE and _prefers_transpose(array, scope)):
        sign, array = primitive(words.transposed(array, scope))
        scale *= sign
    if array.columns == ONE and kind == "frobenius":
        kind = "norm"
    square = _inner(array, array, scope) if kind == "frobenius" or (kind == "norm" and array.columns == ONE) else None
    body = array.term
    if square is not None and square.atom and square.atom.kind == "inner" and len(set(square.atom.args)) == 1:
        kind, body = "norm", square.atom.args[0]
    return scope.normal(op("abs", scale.term)) * atom_for(op(kind, body, *order), scope, square)


def _prefers_transpose(array: Array, scope: Scope) -> bool:
    return sorted(words.transposed(array, scope).terms) < sorted(array.terms)


def trace(array: Array, scope: Scope) -> Poly:
    return Poly.total(each * _word_trace(word, array.rows, scope) for word, each in array)


def _word_trace(word: Word, side: Term, scope: Scope) -> Poly:
    if not word:
        return scope.normal(side)
    if len(word) > 1:
        scope.note(TRACE)
    turns = [each[k:] + each[:k] for each in (word, words.flipped(word, scope)) for k in range(len(word))]
    for turn in turns:
        rows = words.letter_shape(turn[0])[0]
        simpler = words.reduced_word(turn, rows, rows, scope)
        if not any(len(each) >= len(turn) for each in simpler.terms):
            return trace(simpler, scope)
    chosen = min(turns)
    if (pushed := words.with_sum_outside(chosen, scope, "trace")) is not None:
        return scope.normal(pushed)
    if any(atom.kind in ("matrix", "diag") for atom, _ in chosen):
        return scope.normal(diagonal_sum(word_term(chosen)))
    return atom_for(op("trace", word_term(chosen)), scope)


def diagonal_sum(matrix: Term) -> Term:
    index = fresh(Var("k", INTEGER), free_variables_of((matrix,)))
    return summation(index, 1, words.shape(matrix)[0], op("entry", matrix, index, index))


def _determinant(matrix: Array, scope: Scope) -> Poly:
    if not matrix:
        return _ZERO
    if side := explicit_side(matrix):
        every = list(range(1, side + 1))
        return scope.normal(minor(matrix.term, every, every))
    scale, matrix = primitive(matrix)
    if _prefers_transpose(matrix, scope):
        sign, matrix = primitive(words.transposed(matrix, scope))
        scale *= sign
    result = scope.normal(power(scale.term, matrix.rows))
    (word, _), *others = matrix
    if others or not all(map(words.is_square, word)):
        return result * atom_for(op("det", matrix.term), scope)
    if len(word) != 1 or word[0][0].kind == "inverse" or scale.constant != 1:
        scope.note(DETERMINANT)
    for atom, _ in word:
        if atom.kind == "inverse" and words.is_invertible(atom.args[0], scope):
            result *= scope.normal(div(1, op("det", atom.args[0])))
        else:
            is_unit = scope.has(atom.term, "orthogonal")
            result *= atom_for(op("det", atom.term), scope, Poly.number(1) if is_unit else None)
    return result


def _entry(array: Array, indices: tuple[Term, ...], scope: Scope) -> Poly:
    if len(indices) == 1:
        indices = (ONE, *indices) if array.rows == ONE else (*indices, ONE)
    row, column = indices
    return Poly.total(each * _word_entry(word, row, column, array.rows, scope) for word, each in array)


def _word_entry(word: Word, row: Term, column: Term, side: Term, scope: Scope) -> Poly:
    """Beyond the ends of an array its entries count as 0, which agrees with every sum and product of arrays."""
    if not word:
        return scope.normal(op("indicator", conjunction(op("=", row, column), op("in", row, integer_range(1, side)))))
    if len(word) == 1:
        return _letter_entry(word[0], row, column, scope)
    index = fresh(Var("k", INTEGER), free_variables_of((word_term(word), row, column)))
    factors = op("entry", word_term(word[:1]), row, index), op("entry", word_term(word[1:]), index, column)
    return scope.normal(summation(index, 1, words.letter_shape(word[0])[1], mul(*factors)))


def _letter_entry(letter: Letter, row: Term, column: Term, scope: Scope) -> Poly:
    atom, is_transposed = letter
    if is_transposed or (key(column) < key(row) and words.is_symmetric(atom, scope)):
        row, column = column, row
    rows, columns = words.shape(atom.term)
    indices = [index for index, length in ((row, rows), (column, columns)) if length != ONE]
    match atom.term, row, column:
        case Op("matrix", (Num(height), Num(width), *entries)), Num(i), Num(j):
            if i.denominator == j.denominator == 1 and 1 <= i <= height and 1 <= j <= width:
                return scope.normal(entries[int((i - 1) * width + j - 1)])
        case Op("ones"), _, _:
            return scope.normal(op("indicator", op("in", row, integer_range(1, rows))))
        case Op("diag", (vector,)), _, _:
            return scope.normal(mul(op("indicator", op("=", row, column)), op("entry", vector, row)))
        case Op("hadamard", factors), _, _:
            return scope.normal(mul(*(op("entry", each, *indices) for each in factors)))
        case Op("restricted", (vector, places)), _, _:
            return scope.normal(mul(op("indicator", op("in", row, places)), op("entry", vector, row)))
        case Binder("sum", _, domain) as total, _, _ if scope.is_finite_set(domain):
            inner, body = scope.inside(total)
            return scope.normal(Binder("sum", inner.variable, domain, op("entry", body, *indices)))
    if len(indices) == 2 and key(row) != key(column) and scope.has(atom.term, "diagonal"):
        return scope.normal(mul(op("indicator", op("=", row, column)), op("entry", atom.term, row, row)))
    return atom_for(op("entry", atom.term, *indices), scope)
