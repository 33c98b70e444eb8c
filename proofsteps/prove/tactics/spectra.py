"""Eigenvalues and operator norms as optima over the unit sphere."""

from collections.abc import Iterator

from proofsteps.language.build import mul, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Matrix
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import instance
from proofsteps.lemmas.subjects import matrices
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import EARLY, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.normal.words import shape

EIGENVALUES = rule_of(matrices.EIGENVALUES)
OPERATOR_NORM = rule_of(matrices.OPERATOR_NORM)


def is_symmetric(matrix: Term, scope: Scope) -> bool:
    return is_matrix(matrix) and len(set(shape(matrix))) == 1 and scope.equal(matrix, op("transpose", matrix))


def _over_unit_vectors(scene: Scene, relations: tuple[str, ...]) -> Iterator[tuple[Binder, Scope, Term]]:
    """Each optimum over ‖u‖ = 1 or ‖u‖ ≤ 1, with its body in the scope of any u."""
    for best in scene.binders(*kinds_with(Is.OPTIMUM)):
        match best.domain:
            case Binder("filter", u, Op("space") as space, Op(relation, (Op("norm", (v,)), Num(1)))):
                if u == v and relation in relations:
                    inner = scene.scope.over(best.var, space)
                    yield best, inner, instance(best, inner.variable)


@EIGENVALUES.facts("eigenvalue_min", "eigenvalue_max", order=EARLY)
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
