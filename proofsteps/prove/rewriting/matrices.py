"""Entries, determinants, eigenvalues and operator norms."""

from collections.abc import Iterator

from proofsteps.language.build import op
from proofsteps.language.terms import Op
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import arrays as laws
from proofsteps.prove.algebra.arrays import Array, word_term
from proofsteps.prove.checker.entering import bounds_by, rewrites_by
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal.words import is_square, shape
from proofsteps.prove.tactics.matrices import DEFINITE, INVERTIBLE
from proofsteps.prove.tactics.spectra import EIGENVALUES, OPERATOR_NORM, is_matrix, is_symmetric

_ENDS = ("eigenvalue_min", "eigenvalue_max")


@bounds_by(DEFINITE, "entry")
def _diagonal_entry(atom: Op, scope: Scope) -> Iterator[Instance]:
    matrix, *place = atom.args
    if len(place) == 2 and len(set(shape(matrix))) == 1 and scope.shows(op("preceq", 0, matrix)):
        if scope.equal(*place):
            yield from (law.at(A=matrix, i=place[0]) for law in laws.DIAGONAL)
        else:
            yield laws.OFF_THE_DIAGONAL.at(A=matrix, i=place[0], j=place[1])


@bounds_by(INVERTIBLE, "det")
def _determinant(atom: Op, scope: Scope) -> Iterator[Instance]:
    return (law.at(A=atom.args[0]) for law in laws.DETERMINANT_SIGNS)


@rewrites_by(EIGENVALUES, *_ENDS)
def _shifted_and_scaled(atom: Op, scope: Scope) -> Iterator[Instance]:
    (matrix,), kind = atom.args, atom.kind
    if not is_symmetric(matrix, scope):
        return
    array = scope.array(matrix)
    if shift := array.terms.get(()):
        rest = Array({word: each for word, each in array if word}, array.rows, array.columns)
        yield (laws.SHIFTED if rest else laws.OF_THE_IDENTITY)[kind].at(A=rest.term if rest else matrix, c=shift.term)
    match list(array):
        case [(word, scale)] if word and scale.constant != 1:
            yield from (law.at(A=word_term(word), c=scale.term) for law in laws.SCALED[kind])
    if isinstance(matrix, Op) and matrix.kind == "inverse":
        yield laws.INVERTED[kind].at(A=matrix.args[0])


@bounds_by(EIGENVALUES, *_ENDS)
def _eigenvalue_signs(atom: Op, scope: Scope) -> Iterator[Instance]:
    return (law.at(A=atom.args[0]) for law in (laws.ENDS_IN_ORDER, *laws.END_SIGNS[atom.kind]))


@rewrites_by(OPERATOR_NORM, "norm")
def _without_rotations(atom: Op, scope: Scope) -> Iterator[Instance]:
    match list(scope.array(atom.args[0])) if is_matrix(atom.args[0]) else []:
        case [(word, scale)] if scale.constant == 1:
            turns = [is_square(letter) and scope.has(letter[0].term, "orthogonal") for letter in word]
            if len(word) < 2 and all(turns):
                yield laws.ROTATION.at(A=atom.args[0])
            elif turns[0]:
                yield laws.ROTATED_AFTER.at(A=word_term(word[:1]), X=word_term(word[1:]))
            elif turns[-1]:
                yield laws.ROTATED_BEFORE.at(A=word_term(word[-1:]), Y=word_term(word[:-1]))
