"""Where to try the inequalities for definite matrices, eigenvalues, operator norms and determinants."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations

from proofsteps.language.build import ONE, add, mul, op, power, sub
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import children, subterms
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import matrices, norms
from proofsteps.prove.algebra.arrays import word_term
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, shaped_like
from proofsteps.prove.normal.words import is_square, letter_shape, shape
from proofsteps.prove.picking.norms import directions, distinct_directions
from proofsteps.prove.tactics.matrices import word_of
from proofsteps.prove.tactics.spectra import is_matrix, is_symmetric
from proofsteps.prove.tactics.vectors import is_column

_MOST_MATRICES = 3
_ENDS = ("eigenvalue_min", "eigenvalue_max")


def _bilinear_forms(scene: Scene) -> list[tuple[Term, Term, Term]]:
    """(u, M, v) for each uᵀMv, as written or in normal form."""
    found: list[tuple[Term, Term, Term]] = []
    for part in scene.ops("mul", "inner"):
        factors = [each for each in part.args if not is_number(each)]
        if part.kind == "inner" and len(factors) == 2:
            left, right = ([*each.args] if isinstance(each, Op) and each.kind == "mul" else [each] for each in factors)
            factors = [*(op("transpose", each) for each in left[::-1]), *right]
            factors = [each for each in factors if not is_number(each)]
        if is_number(part) and len(factors) > 2 and all(ONE not in shape(each) for each in factors[1:-1]):
            found += [(op("transpose", factors[0]), mul(*factors[1:-1]), factors[-1])] if is_column(factors[-1]) else []
    return found


def _square_matrices(scene: Scene) -> list[Term]:
    squares = {
        scene.scope.array(matrix): matrix for _, matrix, _ in _bilinear_forms(scene) if len(set(shape(matrix))) == 1
    }
    return list(squares.values())[:_MOST_MATRICES]


def _vectors_of(scene: Scene) -> list[Term]:
    ends = [each for u, _, v in _bilinear_forms(scene) for each in (v, u)]
    return distinct_directions([*ends, *filter(is_column, directions(scene))], scene.scope)


def _fitting(matrix: Term, scene: Scene) -> list[Term]:
    return [u for u in _vectors_of(scene) if shape(u)[0] == shape(matrix)[1]]


def _stated_orders(scope: Scope) -> Iterator[tuple[Term, Term]]:
    for fact in scope.facts:
        match fact.claim:
            case Op("preceq" | "prec", (smaller, larger)) if not fact.variables and scope.shows(fact.guard):
                yield shaped_like(smaller, larger), shaped_like(larger, smaller)


@picks(matrices.DEFINITE, "transpose", "inner")
def _semidefinite_forms(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    for smaller, larger in _stated_orders(scope):
        yield from (matrices.FORM_KEEPS_ORDER.at(A=smaller, B=larger, u=u) for u in _fitting(larger, scene))
    for matrix in (each for each in _square_matrices(scene) if scope.shows(op("preceq", 0, each))):
        vectors = _fitting(matrix, scene)[:_MOST_MATRICES]
        pairs = list(combinations(vectors, 2))
        if kind_of(matrix) == "inverse" and scope.shows(op("prec", 0, matrix)):
            pairs += [(u, mul(op("inverse", matrix), v)) for u in vectors for v in vectors]
        yield from (matrices.FORM_IS_POSITIVE.at(A=matrix, u=u) for u in vectors)
        for u, v in pairs:
            yield from (matrices.FORM_IS_POSITIVE.at(A=matrix, u=w) for w in (add(u, v), sub(u, v)))
            yield matrices.FORM_CAUCHY_SCHWARZ.at(A=matrix, u=u, v=v)


@picks(matrices.DEFINITE, "trace")
def _traces(scene: Scene) -> Iterator[Instance]:
    yield from (matrices.TRACE_KEEPS_ORDER.at(A=small, B=large) for small, large in _stated_orders(scene.scope))
    traced = {scene.scope.array(each.args[0]) for each in scene.ops("trace") if is_matrix(each.args[0])}
    for matrix in (each for each in _square_matrices(scene) if scene.scope.array(each) in traced):
        yield from (matrices.FORM_BY_TRACE.at(A=matrix, u=u) for u in _fitting(matrix, scene))


@picks(norms.YOUNG, "transpose", "inner")
def _halves_of_a_form(scene: Scene) -> Iterator[Instance]:
    """uᵀMNv is the inner product of Mᵀu and Nv."""
    forms = (form for form in _bilinear_forms(scene) if kind_of(form[1]) == "mul" and len(children(form[1])) == 2)
    for u, matrix, v in islice(forms, 2 * _MOST_MATRICES):
        first, second = children(matrix)
        yield norms.INNER_BY_SUM.at(u=mul(op("transpose", first), u), v=mul(second, v))


@picks(matrices.DEFINITE, "inverse")
def _schur_complement(scene: Scene) -> Iterator[Instance]:
    """The square is completed in u, where uᵀAu stands beside uᵀMv."""
    for inverse in (each for each in scene.ops("inverse") if is_matrix(each)):
        forms = (form for form in _bilinear_forms(scene) if shape(form[0]) == (shape(inverse)[0], ONE))
        for u, matrix, v in islice(
            (each for each in forms if shape(each[0]) != shape(each[2]) or not scene.scope.equal(*each[::2])),
            _MOST_MATRICES,
        ):
            yield matrices.FORM_IS_POSITIVE.at(A=inverse.args[0], u=add(u, mul(inverse, matrix, v)))


@picks(matrices.DEFINITE, "inverse")
def _inverse_reverses_order(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    inverted = list({scope.array(part.args[0]): part.args[0] for part in scene.ops("inverse")}.values())
    stated = [children(fact.claim)[0] for fact in scope.facts if kind_of(fact.claim) == "preceq" and not fact.variables]
    for large in (each for each in inverted[:_MOST_MATRICES] if not is_number(each)):
        ridge = [mul(scale.term, op("identity", shape(large)[0])) for word, scale in scope.array(large) if not word]
        for small in (*inverted, *ridge, *stated):
            if shape(small) == shape(large) and not scope.equal(small, large):
                yield matrices.TRACE_OF_INVERSES.at(A=small, B=large)
                yield from (matrices.FORM_OF_INVERSES.at(A=small, B=large, u=u) for u in _fitting(large, scene))


@picks(matrices.DEFINITE, "inner")
def _roots_keep_order(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    for small, large in permutations(_square_matrices(scene), 2) if any(_stated_orders(scope)) else ():
        if shape(small) == shape(large):
            yield from (matrices.ROOTS_KEEP_ORDER.at(A=small, B=large, u=u) for u in _fitting(large, scene))


@picks(matrices.SPECTRUM, "eigenvalue")
def _all_eigenvalues(scene: Scene) -> Iterator[Instance]:
    inside = [part for total in scene.binders("sum", "product") for part in subterms(total.body)]
    exponents = dict.fromkeys(children(part)[1] for part in inside if kind_of(part) == "pow")
    for matrix in dict.fromkeys(children(part)[0] for part in inside if kind_of(part) == "eigenvalue"):
        yield matrices.OF_ALL_EIGENVALUES.at(A=matrix)
        yield matrices.OF_POSITIVE_EIGENVALUES.at(A=matrix)
        yield from (matrices.TRACE_OF_POWER.at(A=matrix, p=each) for each in exponents)


@picks(matrices.TRACE_BOUND, "trace")
def _trace_of_product(scene: Scene) -> Iterator[Instance]:
    for atom in scene.normal("trace")[: _MOST_MATRICES + 1]:
        assert isinstance(atom.term, Op)
        word = word_of(atom.term, scene.scope)
        if len(word) == 2 and all(map(is_square, word)):
            yield matrices.TRACE_BY_TRACES.at(A=word_term(word[:1]), B=word_term(word[1:]))
            yield matrices.SQUARE_OF_TRACE.at(A=word_term(word[1:]))
        for turn in (word[k:] + word[:k] for k in range(len(word))):
            for first, rest in ((word_term(turn[:stop]), word_term(turn[stop:])) for stop in range(1, len(word))):
                sizes = mul(op("frobenius", first), op("frobenius", rest))
                if all(each in scene.atoms for each in scene.scope.normal(power(sizes, 2)).atoms):
                    yield matrices.TRACE_BY_LENGTHS.at(U=first, V=rest)


@picks(matrices.EIGENVALUES, *_ENDS)
def _rayleigh(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    for matrix in dict.fromkeys(part.args[0] for part in scene.ops(*_ENDS) if is_symmetric(part.args[0], scope)):
        parts = [mul(scale.term, word_term(word, shape(matrix)[0])) for word, scale in scope.array(matrix)]
        if len(parts) > 1:
            yield matrices.WEYL.at(**listed(M=parts))
        yield matrices.TRACE_BY_EIGENVALUES.at(A=matrix)
        yield from (matrices.RAYLEIGH.at(A=matrix, u=u) for u in _fitting(matrix, scene))
        yield from (matrices.WEIGHTED_TRACE.at(A=matrix, B=trace.args[0]) for trace in scene.ops("trace"))
        yield matrices.LARGEST_IS_NORM.at(A=matrix)
        yield from (matrices.RAYLEIGH_OF_INVERSE.at(A=matrix, u=u) for u in _fitting(matrix, scene))


@picks(matrices.EIGENVALUES, "norm", *_ENDS)
def _spectral_radius(scene: Scene) -> Iterator[Instance]:
    """A symmetric matrix stretches by its largest eigenvalue in size, which a stated order may bound."""
    orders = list(_stated_orders(scene.scope))
    if not orders and not any(scene.ops(*_ENDS)):
        return
    yield from (matrices.LEAST_OF_GAP.at(A=smaller, B=larger) for smaller, larger in orders)
    for (body,) in map(children, scene.ops("norm")):
        factors = children(body) if kind_of(body) == "mul" and is_column(children(body)[-1]) else (body, None)
        matrix, vector = mul(*filter(None, factors[:-1])), factors[-1]
        if is_symmetric(matrix, scene.scope):
            yield matrices.SPECTRAL_RADIUS.at(A=matrix)
            if vector:
                yield matrices.STRETCH.at(A=matrix, B=vector)


@picks(matrices.OPERATOR_NORM, "norm")
def _submultiplicative(scene: Scene) -> Iterator[Instance]:
    bodies = dict.fromkeys(part.args[0] for part in scene.ops("norm") if is_matrix(part.args[0]))
    for matrix in bodies:
        yield matrices.BELOW_FROBENIUS.at(A=matrix)
        if scene.scope.normal(op("norm", mul(op("transpose", matrix), matrix))).atom in scene.atoms:
            yield matrices.NORM_OF_GRAM.at(A=matrix)
        yield from (matrices.STRETCH.at(A=matrix, B=u) for u in _fitting(matrix, scene))
    for u, matrix, v in _bilinear_forms(scene) if bodies else ():
        yield matrices.BILINEAR_FORM.at(u=u, A=matrix, v=v)


@picks(matrices.OPERATOR_NORM, "norm", "frobenius")
def _norm_of_product(scene: Scene) -> Iterator[Instance]:
    sizes = list(scene.ops("norm", "frobenius"))
    for size in sizes if any(is_matrix(each.args[0]) for each in sizes) else ():
        factors = children(size.args[0]) if kind_of(size.args[0]) == "mul" else ()
        if not factors or not all(map(is_matrix, factors[:-1])) or is_number(factors[-1]):
            continue
        for place in range(len(factors) - 1):
            form = matrices.STRETCH if size.kind == "norm" else matrices.FROBENIUS_OF_PRODUCT
            yield form.at(A=factors[place], B=mul(*factors[place + 1 :]))
        if size.kind == "norm":
            yield matrices.STRETCH_BY_FROBENIUS.at(A=factors[0], B=mul(*factors[1:]))


def _determinants(scene: Scene) -> list[Term]:
    """The matrices whose determinant is taken, as they are first written."""
    bodies = [part.args[0] for part in scene.ops("det") if not is_number(part.args[0])]
    return list({scene.scope.array(body): body for body in reversed(bodies)}.values())[::-1][: _MOST_MATRICES + 1]


@picks(matrices.RANK_ONE, "det")
def _updates(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    for matrix in _determinants(scene):
        for word, scale in scope.array(matrix):
            cut = next((place for place, letter in enumerate(word[:-1], 1) if letter_shape(letter)[1] == ONE), None)
            if cut:
                u, row = mul(scale.term, word_term(word[:cut])), word_term(word[cut:])
                yield matrices.DETERMINANT_LEMMA.at(
                    A=scope.simplified(sub(matrix, mul(u, row))), u=u, v=op("transpose", row)
                )
        match list(scope.array(matrix)):
            case [((), unit), (word, scale)] if unit.constant == 1:
                for cut in (place for place in range(1, len(word)) if letter_shape(word[place])[0] != ONE):
                    yield matrices.SYLVESTER.at(U=mul(scale.term, word_term(word[:cut])), V=word_term(word[cut:]))


@picks(matrices.DETERMINANT_BOUND, "det")
def _of_definite_matrices(scene: Scene) -> Iterator[Instance]:
    found = _determinants(scene)
    yield from (matrices.DETERMINANT_GROWS.at(A=small, B=large) for small, large in permutations(found, 2))
    for matrix in found:
        if set(scene.scope.normal(op("trace", matrix)).atoms).issubset(scene.atoms):
            yield matrices.DETERMINANT_BY_TRACE.at(A=matrix)
            yield matrices.LOG_DETERMINANT.at(A=matrix)
