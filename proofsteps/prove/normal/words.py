"""Words of matrices and vectors: transposing them, and cancelling within them."""

from collections.abc import Iterator

from proofsteps.language.build import ONE, div, mul, op, summation
from proofsteps.language.context import PropertyKind
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables_of, fresh
from proofsteps.prove.algebra.arrays import Array, Letter, Word, word_term
from proofsteps.prove.algebra.polynomials import Atom, Poly
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal.atoms import atom_for

_SYMMETRIC: tuple[PropertyKind, ...] = ("symmetric", "positive_definite", "positive_semidefinite", "diagonal")


def shape(term: Term) -> tuple[Term, Term]:
    found = shape_of(sort_of(term))
    assert found is not None
    return found


def letter_shape(letter: Letter) -> tuple[Term, Term]:
    rows, columns = shape(letter[0].term)
    return (columns, rows) if letter[1] else (rows, columns)


def is_square(letter: Letter) -> bool:
    rows, columns = letter_shape(letter)
    return rows == columns


def is_symmetric(atom: Atom, scope: Scope) -> bool:
    def compute() -> bool:
        match atom.term:
            case Op("diag"):
                return True
            case Op("inverse" | "expectation", (body,)):
                return scope.equal(body, op("transpose", body))
            case Binder("sum"):
                inner, body = scope.inside(atom.term)
                return inner.equal(body, op("transpose", body))
        return any(scope.has(atom.term, kind) for kind in _SYMMETRIC)

    return is_square((atom, False)) and scope.remembered(("symmetric", atom), compute)


def flipped(word: Word, scope: Scope) -> Word:
    return tuple((atom, not is_transposed and not is_symmetric(atom, scope)) for atom, is_transposed in word[::-1])


def transposed(array: Array, scope: Scope) -> Array:
    words = (reduced_word(flipped(word, scope), array.columns, array.rows, scope).scaled(each) for word, each in array)
    return Array.total(words)


def product(left: Array, right: Array, scope: Scope) -> Array:
    """A factor that is 1 by 1 only scales the other."""
    for number, other in ((left, right), (right, left)):
        if (number.rows, number.columns) == (ONE, ONE):
            return other.scaled(number.terms.get((), Poly.number(0)))
    scope.work.spend(len(left.terms) * len(right.terms) // 2)
    return Array.total(
        reduced_word(first + second, left.rows, right.columns, scope).scaled(a * b)
        for first, a in left
        for second, b in right
    )


def reduced_word(word: Word, rows: Term, columns: Term, scope: Scope) -> Array:
    """With every cancellation made, and each stretch from a row to a column taken out as a number."""
    return scope.remembered(("word", word, rows), lambda: _reduced(word, rows, columns, scope))


def _reduced(word: Word, rows: Term, columns: Term, scope: Scope) -> Array:
    for start, stop, value in _replacements(word, scope):
        return Array.total(
            reduced_word(word[:start] + middle + word[stop:], rows, columns, scope).scaled(each)
            for middle, each in value
        )
    for start, letter in enumerate(word):
        if letter_shape(letter)[0] == ONE:
            stop = next((k + 1 for k in range(start, len(word)) if letter_shape(word[k])[1] == ONE), 0)
            if stop:
                number = _closed(word[start:stop], scope)
                return reduced_word(word[:start] + word[stop:], rows, columns, scope).scaled(number)
    return Array.of(word, rows, columns)


def _replacements(word: Word, scope: Scope) -> Iterator[tuple[int, int, Array]]:
    """Stretches of the word that equal something simpler."""
    for position, (atom, is_transposed) in enumerate(word):
        side = letter_shape(word[position])[0]
        following = word[position + 1 : position + 2]
        if (
            following == ((atom, not is_transposed),)
            and is_square(word[position])
            and scope.has(atom.term, "orthogonal")
        ):
            yield position, position + 2, Array.of((), side, side)
        if following and following[0][0] < atom and all(_is_diagonal(each, scope) for each in (atom, following[0][0])):
            yield position, position + 2, Array.of((following[0], word[position]), side, side)
        if atom.kind == "inverse" and len(word) > 1:
            yield from _cancellations(word, position, scope)
        if atom.kind == "kronecker" and (joined := _by_factors(word[position : position + 2])):
            yield position, position + joined[0], scope.array(op("kronecker", *joined[1]))
        is_power = atom.kind == "pow" and not is_transposed
        if (
            is_power
            and following
            and scope.equations
            and (image := _at_eigenvector(atom, following, scope)) is not None
        ):
            yield position, position + 2, image
    for equation in scope.equations:
        for old, is_flipped in ((equation.word, False), (flipped(equation.word, scope), True)) if equation.word else ():
            for start in range(len(word) - len(old) + 1):
                if word[start : start + len(old)] == old and (not is_flipped or old != equation.word):
                    scope.work.trail += equation.notes
                    value = scope.array(equation.new)
                    yield start, start + len(old), transposed(value, scope) if is_flipped else value


def _by_factors(word: Word) -> tuple[int, list[Term]] | None:
    """A Kronecker product is transposed, or multiplied by the next, factor by factor: how many letters that takes."""
    (atom, is_transposed), *following = word
    if is_transposed:
        return 1, [op("transpose", each) for each in atom.args]
    if not following or following[0][0].kind != "kronecker" or following[0][1]:
        return None
    pairs = list(zip(atom.args, following[0][0].args, strict=True))
    return (2, [mul(*pair) for pair in pairs]) if all(shape(a)[1] == shape(b)[0] for a, b in pairs) else None


def _at_eigenvector(matrix_power: Atom, vector: Word, scope: Scope) -> Array | None:
    """Aᵏv is λᵏv, where an equation makes Av into λv."""
    base, exponent = matrix_power.args
    if not scope.is_integer(exponent) or not scope.shows(op(">=", exponent, 0)):
        return None
    image = scope.array(mul(base, word_term(vector)))
    if list(image.terms) != [vector]:
        return None
    return Array({vector: scope.normal(op("pow", image.terms[vector].term, exponent))}, image.rows, image.columns)


def _is_diagonal(atom: Atom, scope: Scope) -> bool:
    return atom.kind == "diag" or bool(scope.has(atom.term, "diagonal"))


def _cancellations(word: Word, position: int, scope: Scope) -> Iterator[tuple[int, int, Array]]:
    """If M = cW + R, where W is its longest word, then W times the inverse of M is (I - R times that inverse)/c."""
    letter = word[position]
    body = letter[0].args[0]
    matrix = scope.array(op("transpose", body) if letter[1] else body)
    if not matrix or not (longest := max(matrix.terms, key=lambda each: (len(each), each))):
        return
    for start, stop in ((position - len(longest), position + 1), (position, position + 1 + len(longest))):
        is_before = start < position
        if start >= 0 and word[start:stop] == ((*longest, letter) if is_before else (letter, *longest)):
            scale = matrix.terms[longest]
            if scope.holds(scale, "!=") and is_invertible(body, scope):
                rest = {
                    (*each, letter) if is_before else (letter, *each): -coefficient
                    for each, coefficient in matrix
                    if each != longest
                }
                value = Array({**rest, (): Poly.number(1)}, matrix.rows, matrix.rows)
                yield start, stop, value.scaled(scope.normal(div(1, scale.term)))


def is_invertible(matrix: Term, scope: Scope) -> bool:
    return scope.shows(op("!=", op("det", matrix), 0))


def _closed(word: Word, scope: Scope) -> Poly:
    """The number that a word from a row to a column is. It equals its transpose, so one of the two is chosen."""
    word = min(word, flipped(word, scope))
    first = word_term(flipped(word[:1], scope))
    if (pushed := with_sum_outside(word, scope)) is not None:
        return scope.normal(pushed)
    rest = word_term(word[1:])
    if any(atom.kind == "matrix" for atom, _ in word):
        return scope.normal(by_coordinates(first, rest))
    return atom_for(op("inner", first, rest), scope)


def with_sum_outside(word: Word, scope: Scope, around: str | None = None) -> Term | None:
    """If a letter is a finite sum: the sum of the word with its summand in that place, inside `around`."""
    for position, (atom, is_transposed) in enumerate(word):
        if isinstance(atom.term, Binder) and atom.kind == "sum" and scope.is_finite_set(atom.term.domain):
            inner, body = scope.inside(atom.term)
            whole = word_term((*word[:position], (Atom(body), is_transposed), *word[position + 1 :]))
            return Binder("sum", inner.variable, atom.term.domain, op(around, whole) if around else whole)
    return None


def by_coordinates(left: Term, right: Term) -> Term:
    """The inner product of two columns."""
    index = fresh(Var("k", INTEGER), free_variables_of((left, right)))
    return summation(index, 1, shape(left)[0], mul(op("entry", left, index), op("entry", right, index)))
