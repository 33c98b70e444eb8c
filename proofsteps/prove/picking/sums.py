"""Where to try Jensen's inequality and the classical inequalities for sums."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice

from proofsteps.language.build import INFINITY, ONE, add, interval, mul, neg, num, op
from proofsteps.language.shapes import fits, shape_of, sort_of
from proofsteps.language.sorts import REAL, Vector
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, substitute
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.filling import listed
from proofsteps.lemmas.subjects import sums
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.algebra.polynomials import Poly, monomial_term, raised
from proofsteps.prove.conditions.properties import is_concave, is_convex
from proofsteps.prove.conditions.sets import is_finite_sum
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import KnownOfTerms, Request, picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import combination, is_number, kind_of, kinds_in, name_and_indices
from proofsteps.prove.engine.unfolding import argument_domains
from proofsteps.prove.guessing.arguments import places_in
from proofsteps.prove.guessing.mixtures import Mixture, mixtures
from proofsteps.prove.picking.elementary import MOST_POWERS, are_conjugate, is_general_power
from proofsteps.prove.picking.matching import opened
from proofsteps.prove.reducing.moves import family
from proofsteps.prove.tactics.sums import finite_sums


def _as_function(part: Op, position: int, scope: Scope) -> Binder | None:
    """The operation as a function of that argument, on a domain where it may be convex or concave."""
    point = part.args[position]
    domain = whole_space(REAL if is_number(point) else sort_of(point))
    if part.kind == "apply":
        domains = argument_domains(part.args[0], scope)
        domain = domains[position - 1] if domains else domain
    elif part.kind in ("log", "div"):
        domain = interval(0, INFINITY, low_closed=False, high_closed=False)
    elif part.kind == "sqrt" or (part.kind == "pow" and part.args[1] not in (num(2), num(4))):
        domain = interval(
            0, INFINITY, low_closed=scope.shows(op(">", part.args[-1], 0)) or part.kind == "sqrt", high_closed=False
        )
    if domain is None:
        return None
    var = scope.over(Var("x", sort_of(point)), domain).variable
    return Binder("lambda", var, domain, op(part.kind, *part.args[:position], var, *part.args[position + 1 :]))


def _applications(scene: Scene) -> Iterator[tuple[Op, int]]:
    for part in scene.ops("apply", "exp", "log", "sqrt", "pow", "div"):
        positions = {"apply": range(1, len(part.args)), "div": (1,)}.get(part.kind, (0,))
        for position in positions:
            argument = part.args[position]
            is_likely = (
                part.kind in ("apply", "exp", "log") or "sum" in kinds_in(argument) or name_and_indices(argument)
            )
            if is_likely and is_number(part) and shape_of(sort_of(argument)) and not isinstance(argument, Num):
                yield part, position


def _weights_and_points(mixture: Mixture) -> dict[str, Term]:
    weights, points = zip(*mixture.parts, strict=True)
    if mixture.over is None:
        return listed(w=weights, x=points)
    return {"I": mixture.over.domain, "w": family(mixture.over, weights[0]), "x": family(mixture.over, points[0])}


@picks(sums.JENSEN, "apply", "exp", "log", "sum")
def _jensen(scene: Scene) -> Iterator[Request]:
    scope = scene.scope
    for part, position in islice(_applications(scene), 12):
        found = list(islice(mixtures(part.args[position], scope), 3))
        if not found or (f := _as_function(part, position, scope)) is None:
            continue
        form = sums.CONVEX_OF_MEAN if is_convex(f, scope) else sums.CONCAVE_OF_MEAN if is_concave(f, scope) else None
        for mixture in found:
            if form and mixture.lies_in(f.domain, scope):
                yield form.at(f=f, **_weights_and_points(mixture)).hard
                value = mixture.over and scope.instance(f, mixture.parts[0][1])
                if value and isinstance(bound := mixture.mean([value]), Binder):
                    yield KnownOfTerms(bound)


@picks(sums.JENSEN, "norm")
def _squared_length(scene: Scene) -> Iterator[Instance]:
    for (vector,) in map(children, scene.ops("norm") if scene.normal("sum") else ()):
        for mixture in islice(mixtures(vector, scene.scope), 2) if "sum" in kinds_in(vector) else ():
            yield sums.SQUARE_OF_MEAN.at(**_weights_and_points(mixture)).hard


@picks(sums.JENSEN, "log")
def _log_sum(scene: Scene) -> Iterator[Instance]:
    is_wanted = any(atom.kind == "log" and "sum" in kinds_in(atom.term) for atom in scene.atoms)
    for total in (each for each in scene.binders("sum") if is_wanted and is_finite_sum(each, scene.scope)):
        inner, over = opened(total, scene.scope)
        match over.body:
            case Op("mul", (*weight, Op("log", (Op("div", (a, b)),)))) if is_number(over.body):
                if inner.equal(mul(*weight), a) and inner.shows(op("and", op(">=", a, 0), op(">", b, 0))):
                    yield sums.LOG_SUM.at(I=over.domain, a=family(over, a), b=family(over, b)).guarded


@picks(sums.JENSEN, "log")
def _evidence_bound(scene: Scene) -> Iterator[Instance]:
    """The logarithm of a sum, against a weighted sum of logarithms."""
    totals = (atom.args[0] for atom in scene.normal("log"))
    for total in [each for each in totals if isinstance(each, Binder) and each.kind == "sum"][:1]:
        inner, over = opened(total, scene.scope)
        others = (each for atom in scene.normal("sum") if isinstance(each := atom.term, Binder))
        bodies = [instance(each, over.var) for each in others if key(each.domain) == key(over.domain)]
        parts = (inner.normal(body).collected(lambda atom: atom.kind == "log") for body in bodies)
        for weight in dict.fromkeys(weight.term for each in parts for logarithm, weight in each.items() if logarithm):
            yield sums.LOG_SUM.at(I=over.domain, a=family(over, weight), b=family(over)).guarded


@picks(sums.JENSEN, "product")
def _geometric_mean(scene: Scene) -> Iterator[Instance]:
    for whole in scene.binders("product") if scene.normal("sum") else ():
        yield sums.GEOMETRIC_MEAN.at(I=whole.domain, a=family(whole))


def _squares_as_written(scene: Scene) -> Iterator[tuple[Binder, Term]]:
    """Each sum of squares, with what is squared; a term that is not negative is the square of its root."""
    scope = scene.scope
    sums = [each for each in scene.binders("sum") if is_number(each) and is_finite_sum(each, scope)]
    for total in {scope.normal(each): each for each in reversed(sums)}.values():
        inner, body = scope.inside(total)
        over = Binder("sum", inner.variable, total.domain, body)
        match body:
            case Op("pow", (Op("norm", (base,)) | base, Num(2))) if shape_of(sort_of(base)):
                if is_number(base) or isinstance(sort_of(base), Vector):
                    yield over, base
                    if kind_of(body.args[0]) == "norm":
                        yield over, body.args[0]
            case _ if inner.shows(op(">=", body, 0)):
                yield from ((over, root) for root in _roots(body, inner))


def _roots(body: Term, scope: Scope) -> Iterator[Term]:
    """The positive root, and the one that keeps the signs of factors that are squared."""
    yield op("sqrt", body)
    number, factors = factored(scope.normal(body))
    even = tuple((atom, exponent) for atom, exponent in factors if exponent % 2 == 0)
    odd = tuple(factor for factor in factors if factor not in even)
    if even and scope.shows(op(">=", monomial_term(odd, number), 0)):
        yield mul(monomial_term(raised(even, Fraction(1, 2))), op("sqrt", monomial_term(odd, number)))


def _is_nonlinear_in_sums(poly: Poly) -> bool:
    groups = poly.collected(lambda atom: "sum" in kinds_in(atom.term))
    return any(len(monomial) > 1 or (monomial and monomial[0][1] != 1) for monomial in groups)


@picks(sums.CAUCHY_SCHWARZ, "sum")
def _cauchy_schwarz(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    has_total = "sum" in kinds_in(scene.sources[0]) and any(
        kind_of(fact.claim) == "=" and "sum" in kinds_in(fact.claim) for fact in scope.facts
    )
    if not has_total and not any(_is_nonlinear_in_sums(poly) for poly in scene.polynomials):
        return
    squares = list(islice(_squares_as_written(scene), 8))
    ones = [(replace(total, body=ONE), ONE) for total in {each.domain: each for each, _ in squares}.values()]
    has_roots = any(times.denominator > 1 for poly in scene.polynomials for each in poly.terms for _, times in each)
    for (first, a), (second, b) in combinations((*squares, *ones), 2):
        if not scope.equal(first.domain, second.domain) or shape_of(sort_of(a)) != shape_of(sort_of(b)):
            continue
        b = substitute(b, {second.var: first.var})
        mixed, shared = replace(first, body=op("inner", a, b)), {"I": first.domain, "a": family(first, a)}
        if not all(atom in scene.atoms for atom in scope.normal(mixed).atoms) or scope.equal(first, second):
            continue
        yield sums.SQUARE_OF_PRODUCTS.at(**shared, b=family(first, b))
        if has_roots:
            yield sums.SIZE_OF_PRODUCTS.at(**shared, b=family(first, b))
            for sign, other in ((2, b), (-2, neg(b))):
                if any(scope.equal(add(first, second, mul(sign, mixed)), each) for each, _ in squares):
                    yield sums.MINKOWSKI.at(**shared, b=family(first, other))


@picks(sums.CONJUGATES, "sum")
def _hoelder(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    powers = [each for each in scene.binders("sum") if is_general_power(each.body) and is_finite_sum(each, scope)]
    for first, second in combinations(powers[:MOST_POWERS], 2):
        _, over = opened(first, scope)
        (a, p), (b, q) = (children(instance(each, over.var)) for each in (first, second))
        is_fit = scope.equal(first.domain, second.domain) and over.var not in free_variables(add(p, q))
        if is_fit and are_conjugate(p, q, scope):
            yield sums.HOELDER.at(I=over.domain, a=family(over, a), b=family(over, b), p=p, q=q)


@picks(sums.TRIANGLE, "abs")
def _triangle(scene: Scene) -> Iterator[Request]:
    scope = scene.scope
    for (body,) in map(children, scene.ops("abs")):
        pairs, others = combination(body, lambda term: is_finite_sum(term, scope))
        if pairs and len(pairs) + len(others) > 1:
            yield sums.SIZE_OF_SUM.at(**listed(a=[*(mul(*pair) for pair in pairs), *others]))
        for scale, total in pairs:
            assert isinstance(total, Binder)
            yield sums.SIZE_OF_SUM.at(I=total.domain, a=family(total))
            if scope.normal(scale).constant is None:
                yield sums.SIZE_OF_SUM.at(I=total.domain, a=family(*_scaled(total, scale, scope)))
            yield KnownOfTerms(replace(total, body=op("abs", total.body)))


def _scaled(total: Binder, scale: Term, scope: Scope) -> tuple[Binder, Term]:
    _, over = opened(total, scope)
    return over, mul(scale, over.body)


@picks(sums.TRIANGLE, "sum")
def _sum_of_sizes(scene: Scene) -> Iterator[Instance]:
    """Seen from the larger side, since on the smaller one a constant may have left the sum."""
    for total in scene.binders("sum") if scene.normal("abs", "norm") else ():
        _, over = opened(total, scene.scope)
        match combination(over.body, lambda term: kind_of(term) in ("abs", "norm")):
            case [(weight, Op(_, (value,)))], []:
                yield sums.SIZE_OF_WEIGHTED_SUM.at(I=over.domain, w=family(over, weight), x=family(over, value))


@picks(sums.ONE_TERM, "sum")
def _at_least_one_term(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    present = [arg for source in scene.sources[:1] for _, arg in places_in(source)]
    for total in finite_sums(scene):
        inner, body = scope.inside(total)
        points = [each for each in dict.fromkeys((*scope.variables, *present)) if fits(each, total.var.sort)]
        if kind_of(total.domain) == "range" and not places_in(body):
            points += children(total.domain)
        for point in points[:4] if inner.shows(op(">=", body, 0)) else ():
            yield sums.AT_LEAST_ONE_TERM.at(I=total.domain, a=family(total), k=point)
