"""Where to try the inequalities for norms, inner products and projections."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from proofsteps.language.build import INFINITY, ZERO, add, mul, op, power, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import norms
from proofsteps.prove.algebra.arrays import Array, word_term
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.conditions.sets import is_finite_sum, member_count
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import KnownOfTerms, Request, picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, is_number, kind_of, shaped_like
from proofsteps.prove.guessing.points import points_like
from proofsteps.prove.normal.matrices import primitive
from proofsteps.prove.normal.words import shape
from proofsteps.prove.reducing.moves import family
from proofsteps.prove.tactics.vectors import is_column

_MOST_VECTORS = 5
_NORMS = kinds_with(Is.NORM) - kinds_with(Is.OF_NUMBERS)
_PAIRING = ("norm", "frobenius", "inner", "transpose")


def _length(term: Term) -> Op:
    """The norm that goes with the inner product."""
    return op("norm" if is_column(term) else "frobenius", term)


def _paired(part: Term) -> list[Term]:
    """The vectors or matrices of which this is a length or an inner product."""
    match part:
        case Op("norm", (body,)) if is_column(body):
            return [body]
        case Op("frobenius" | "inner", bodies):
            return [body for body in bodies if not is_number(body)]
        case Op("mul", factors) if is_number(part):
            arrays = [factor for factor in factors if not is_number(factor)]
            if len(arrays) > 1 and not any(map(is_column, arrays[:-1])):
                return [op("transpose", arrays[0]), mul(*arrays[1:])]
    return []


def directions(scene: Scene) -> list[Term]:
    """The vectors of the scene, one of each direction. Those whose length is mentioned come first."""
    parts = [*scene.ops("norm", "frobenius"), *scene.ops("inner", "mul")]
    bodies = tuple(body for part in parts for body in _paired(part))
    return scene.scope.remembered(("directions", bodies), lambda: distinct_directions(bodies, scene.scope))


def distinct_directions(vectors: Sequence[Term], scope: Scope) -> list[Term]:
    found: dict[Array, Term] = {}
    for vector in dict.fromkeys(vectors):
        if len(found) < _MOST_VECTORS and scope.array(vector):
            found.setdefault(primitive(scope.array(vector))[1], vector)
    return list(found.values())


def _pairs(scene: Scene) -> Iterator[tuple[Term, Term]]:
    """Those whose inner product says something about what the scene has."""
    for u, v in combinations(directions(scene), 2):
        if shape(u) == shape(v):
            atoms = [
                atom for atom in scene.scope.normal(op("inner", u, v)).atoms if atom.kind in ("inner", "trace", "sum")
            ]
            if all(atom in scene.atoms for atom in atoms):
                yield u, v


@picks(norms.NORM_SIGN, *_PAIRING)
def _squared_lengths(scene: Scene) -> Iterator[Instance]:
    return (norms.SQUARED_LENGTH.at(u=u) for u in directions(scene))


@picks(norms.CAUCHY_SCHWARZ, *_PAIRING)
def _cauchy_schwarz(scene: Scene) -> Iterator[Instance]:
    for u, v in _pairs(scene):
        if scene.normal("norm", "frobenius"):
            yield norms.INNER_BY_LENGTHS.at(u=u, v=v)
        yield norms.INNER_BY_SQUARES.at(u=u, v=v)


@picks(norms.YOUNG, *_PAIRING)
def _young(scene: Scene) -> Iterator[Instance]:
    return (norms.INNER_BY_SUM.at(u=u, v=v) for u, v in _pairs(scene))


def _written_norms(scene: Scene) -> list[Op]:
    found = {scene.scope.normal(part): part for part in scene.ops(*_NORMS) if not is_number(part.args[0])}
    return [part for value, part in found.items() if value][:6]


def _like(norm: Op, body: Term) -> Op:
    return op(norm.kind, body, *norm.args[1:])


def _as_function(norm: Op) -> Binder:
    var = Var("u", sort_of(norm.args[0]), -1)
    return Binder("lambda", var, whole_space(var.sort) or ZERO, _like(norm, var))


@picks(norms.TRIANGLE, *_NORMS)
def _triangle(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    if not scene.normal(*_NORMS):
        return
    written = _written_norms(scene)
    for norm in written:
        body = norm.args[0]
        if kind_of(body) == "add":
            yield norms.NORM_OF_SUM.at(N=_as_function(norm), **listed(x=[shaped_like(x, body) for x in children(body)]))
        array = scope.array(body)
        if 1 < len(array.terms) <= _MOST_VECTORS:
            parts = [mul(each.term, word_term(word, array.rows)) for word, each in array]
            yield norms.NORM_OF_SUM.at(N=_as_function(norm), **listed(x=parts))
    paired = {scope.normal(_length(each)) for each in directions(scene)}
    for first, second in combinations(written, 2):
        u, v = first.args[0], second.args[0]
        if _like(first, ZERO) == _like(second, ZERO) and shape(u) == shape(v):
            for form, side in ((norms.SIDES_WITH_SUM, add(u, v)), (norms.SIDES_WITH_DIFFERENCE, sub(u, v))):
                third = scope.normal(_like(first, side))
                if third in paired or all(atom in scene.atoms for atom in third.atoms):
                    yield form.at(N=_as_function(first), u=u, v=v)


def _sums_within(norm: Op, scope: Scope) -> Iterator[Binder]:
    """The finite sums of which the vector is a linear combination, as written and in normal form."""
    for form in (norm.args[0], scope.simplified(norm.args[0])):
        for _, total in combination(form, lambda term: is_finite_sum(term, scope) and not is_number(term))[0]:
            if isinstance(total, Binder):
                yield total


@picks(norms.TRIANGLE, "sum")
def _long_triangle(scene: Scene) -> Iterator[Request]:
    for norm in _written_norms(scene) if scene.normal(*_NORMS) else ():
        for total in dict.fromkeys(_sums_within(norm, scene.scope)):
            yield norms.NORM_OF_SUM.at(N=_as_function(norm), I=total.domain, x=family(total))
            yield KnownOfTerms(replace(total, body=_like(norm, total.body)))


@picks(norms.MEAN_IN_BALL, "sum")
def _mean_in_ball(scene: Scene) -> Iterator[Request]:
    scope = scene.scope
    for body in (each.args[0] for each in _written_norms(scene) if each == _length(each.args[0])):
        pairs, _ = combination(scope.simplified(body), lambda term: is_finite_sum(term, scope) and not is_number(term))
        for scale, total in pairs:
            assert isinstance(total, Binder)
            yield norms.SQUARE_OF_SUM.at(c=scale, I=total.domain, x=family(total))
            yield norms.SQUARED_LENGTH.at(u=sub(mul(2, scale, total), body))
            weight = mul(power(scale, 2), member_count(total.domain, scope).term)
            yield KnownOfTerms(replace(total, body=op("inner", total.body, total.body)), weight)


@picks(norms.HOELDER, "pnorm")
def _hoelder(scene: Scene) -> Iterator[Instance]:
    finite = [norm.args for norm in scene.ops("pnorm") if is_column(norm.args[0]) and norm.args[1] != INFINITY]
    return (norms.CONJUGATE_NORMS.at(u=u, p=p, v=v, q=q) for (u, p), (v, q) in combinations(finite[:_MOST_VECTORS], 2))


@picks(norms.NORM_ORDER, "pnorm")
def _norm_order(scene: Scene) -> Iterator[Instance]:
    bodies = dict.fromkeys(norm.args[0] for norm in scene.ops("pnorm") if is_column(norm.args[0]))
    return (norms.NORMS_IN_ORDER.at(u=u) for u in bodies)


@picks(norms.PROJECTION, "project")
def _obtuse_angle(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    images = list({key(scope.simplified(part)): part for part in scene.ops("project")}.values())
    for image in images:
        domain, x = image.args[0], shaped_like(image.args[1], image)
        for u in (each for each in points_like(image, scene) if scope.shows(op("in", each, domain))):
            yield norms.OBTUSE_ANGLE.at(K=domain, x=x, u=u)
            yield norms.SQUARED_LENGTH.at(u=sub(x, image))
            if scene.normal("norm", "abs"):
                yield norms.BRINGS_CLOSER.at(K=domain, x=x, u=u)
    for first, second in combinations(images, 2):
        if scope.equal(first.args[0], second.args[0]):
            x, y = (shaped_like(each.args[1], each) for each in (first, second))
            if is_number(first) or scene.normal("norm"):
                yield norms.SHORTENS.at(K=first.args[0], x=x, y=y)
            yield norms.SHORTENS_SQUARE.at(K=first.args[0], x=x, y=y)


@picks(norms.SPARSE, "indicator")
def _by_support(scene: Scene) -> Iterator[Instance]:
    for count in scene.binders("sum"):
        match count.body:
            case Op("indicator", (Op("!=", (Op("entry", (vector, _)), _)),)):
                yield norms.BY_SUPPORT.at(u=vector)
