"""Eigenvalues and operator norms."""

from collections.abc import Iterator

from proofsteps.language.build import ONE, add, div, integer_range, mul, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Matrix
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import instance
from proofsteps.lemmas.subjects import matrices
from proofsteps.prove.algebra.arrays import Array, word_term
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import EARLY, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal.words import is_square, shape

EIGENVALUES = rule_of(matrices.EIGENVALUES)
OPERATOR_NORM = rule_of(matrices.OPERATOR_NORM)


_OTHER_END = {"eigenvalue_min": "eigenvalue_max", "eigenvalue_max": "eigenvalue_min"}


def is_symmetric(matrix: Term, scope: Scope) -> bool:
    return is_matrix(matrix) and len(set(shape(matrix))) == 1 and scope.equal(matrix, op("transpose", matrix))


@EIGENVALUES.rewrites(*_OTHER_END)
def _shifted_and_scaled(atom: Op, scope: Scope) -> Term | None:
    (matrix,) = atom.args
    if not is_symmetric(matrix, scope):
        return None
    array = scope.array(matrix)
    if shift := array.terms.get(()):
        rest = Array({word: each for word, each in array if word}, array.rows, array.columns)
        return add(shift.term, op(atom.kind, rest.term)) if rest else shift.term
    match list(array):
        case [(word, scale)] if scale.constant != 1 and is_symmetric(word_term(word), scope):
            for kind, sign in ((atom.kind, 1), (_OTHER_END[atom.kind], -1)):
                if scope.holds(scale * sign, ">="):
                    return mul(scale.term, op(kind, word_term(word)))
    if isinstance(matrix, Op) and matrix.kind == "inverse" and scope.shows(op("prec", 0, matrix.args[0])):
        return div(1, op(_OTHER_END[atom.kind], matrix.args[0]))
    return None


@EIGENVALUES.bounds("eigenvalue_min", "eigenvalue_max")
def _eigenvalue_signs(atom: Op, scope: Scope) -> Iterator[Term]:
    (matrix,) = atom.args
    if scope.equal(matrix, op("transpose", matrix)):
        yield op("<=", op("eigenvalue_min", matrix), op("eigenvalue_max", matrix))
    for order, relation in (("prec", ">"), ("preceq", ">=")):
        if scope.shows(op(order, 0, matrix)):
            yield op(relation, atom, 0)
            return


@EIGENVALUES.bounds("eigenvalue")
def _sign_at_a_place(atom: Op, scope: Scope) -> Iterator[Term]:
    matrix, place = atom.args
    if scope.shows(op("in", place, integer_range(1, shape(matrix)[0]))) and scope.shows(op("preceq", 0, matrix)):
        yield op(">" if scope.shows(op("prec", 0, matrix)) else ">=", atom, 0)


def _over_unit_vectors(scene: Scene, relations: tuple[str, ...]) -> Iterator[tuple[Binder, Scope, Term]]:
    """Each optimum over ‖u‖ = 1 or ‖u‖ ≤ 1, with its body in the scope of any u."""
    for best in scene.binders(*kinds_with(Is.OPTIMUM)):
        match best.domain:
            case Binder("filter", u, Op("space") as space, Op(relation, (Op("norm", (v,)), Num(1)))):
                if u == v and relation in relations:
                    inner = scene.scope.over(best.var, space)
                    yield best, inner, instance(best, inner.variable)


@EIGENVALUES.facts(*_OTHER_END, order=EARLY)
def _attained_on_the_sphere(scene: Scene) -> Iterator[Term]:
    for best, inner, body in _over_unit_vectors(scene, ("=",)):
        for end in scene.ops("eigenvalue_max" if best.kind in ("sup", "max") else "eigenvalue_min"):
            matrix, u = end.args[0], inner.variable
            is_fit = is_symmetric(matrix, scene.scope) and shape(matrix)[1] == shape(u)[0]
            if is_fit and inner.equal(body, op("inner", u, mul(matrix, u))):
                yield op("=", best, end)


@OPERATOR_NORM.facts("sup", "max", order=EARLY)
def _largest_stretch(scene: Scene) -> Iterator[Term]:
    for best, inner, body in _over_unit_vectors(scene, ("=", "<=")):
        for size in scene.ops("norm") if best.kind in ("sup", "max") else ():
            matrix, u = size.args[0], inner.variable
            if is_matrix(matrix) and shape(matrix)[1] == shape(u)[0] and inner.equal(body, op("norm", mul(matrix, u))):
                yield op("=", best, size)


def is_matrix(term: Term) -> bool:
    return isinstance(sort_of(term), Matrix)


@OPERATOR_NORM.rewrites("norm")
def _without_rotations(atom: Op, scope: Scope) -> Term | None:
    match list(scope.array(atom.args[0])) if is_matrix(atom.args[0]) else []:
        case [(word, scale)] if scale.constant == 1:
            if not word:
                return ONE
            for end, rest in ((word[0], word[1:]), (word[-1], word[:-1])):
                if is_square(end) and scope.has(end[0].term, "orthogonal"):
                    return op("norm", word_term(rest)) if rest else ONE
    return None
