"""Optima over distributions: vertices, and the minimax theorem."""

from collections.abc import Iterator

from proofsteps.language.build import add, integer_range, mul, neg, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import element_sort
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, instance, subterms
from proofsteps.language.verdicts import Weight
from proofsteps.prove.algebra.polynomials import Poly
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of

VERTEX = Rule("vertex", "what is linear in a distribution is best at a point mass", cited=("vertex", "linearity"))
MINIMAX = Rule(
    "minimax",
    "in a game on finite sets, with distributions for moves, it does not matter who moves first",
    cited=("minimax", "von Neumann", "duality"),
    weight=Weight.IDEA,
)
BELOW_SUP = Rule("mean-below-sup", "a mean is at most the largest value", cited=("E ≤ sup",), weight=Weight.IDEA)


def _points(distributions: Term) -> Term | None:
    """The set over which they are spread."""
    match distributions:
        case Op("laws", (points,)):
            return points
        case Op("simplex", (count,)):
            return integer_range(1, count)
    return None


def _at_vertex(poly: Poly, law: Var, point: Var, scope: Scope) -> Term | None:
    """The value at a point mass, if the polynomial is affine in the distribution."""
    parts = []
    for monomial, factor in poly.collected(lambda atom: atom.mentions(law)).items():
        if monomial and (len(monomial) > 1 or monomial[0][1] != 1):
            return None
        value = _atom_at_vertex(monomial[0][0].term, law, point, scope) if monomial else mul()
        if value is None:
            return None
        parts.append(mul(factor.term, value))
    return add(*parts)


def _atom_at_vertex(term: Term, law: Var, point: Var, scope: Scope) -> Term | None:
    match term:
        case Binder("mean", _, domain, body) if domain == law:
            return None if law in free_variables(body) else instance(term, point)
        case Op("inner", (left, right)) if law in (left, right):
            other = right if left == law else left
            return None if law in free_variables(other) else op("entry", other, point)
        case Binder("sum", index, Op("range"), body) if _is_weighted(term, law, scope):
            return instance(Binder("sum", index, term.domain, swapped(body, op("entry", law, index), mul())), point)
        case Binder("mean" | "sum" as kind, _, domain) if law not in free_variables(domain):
            inner, body = scope.inside(term)
            if kind == "mean" or scope.is_finite_set(domain):
                value = _at_vertex(inner.normal(body), law, point, inner)
                return value and Binder(kind, inner.variable, domain, value)
    return None


def _is_weighted(total: Binder, law: Var, scope: Scope) -> bool:
    """Whether this is a sum over all entries of the probability vector, each times something free of it."""
    weight = op("entry", law, total.var)
    rest = swapped(total.body, weight, mul())
    dimension = getattr(law.sort, "dimension", None)
    if (
        dimension is None
        or law in free_variables(rest)
        or not all(map(scope.equal, children(total.domain), (mul(), dimension)))
    ):
        return False
    inner, body = scope.inside(total)
    return inner.equal(body, instance(Binder("sum", total.var, total.domain, mul(weight, rest)), inner.variable))


@VERTEX.rewrites("sup")
def _vertex(best: Binder, scope: Scope) -> Term | None:
    if (points := _points(best.domain)) is None:
        return None
    if any(
        kind_of(part) in ("sup", "abs", "max", "min") and best.var in free_variables(part)
        for part in subterms(best.body)
    ):
        return None
    outer = scope.over(Var("i" if kind_of(points) == "range" else "y", element_sort(points)), points)
    inner, body = outer.inside(best)
    value = _at_vertex(inner.normal(body), inner.variable, outer.variable, inner)
    return value and Binder("sup", outer.variable, points, value)


@MINIMAX.facts("laws", "simplex")
def _minimax(scene: Scene) -> Iterator[Term]:
    """In normal form the second player has already moved to a vertex, so that player's distribution is put back."""
    scope = scene.scope
    optima = [atom.term for atom in scene.normal("sup") if isinstance(atom.term, Binder)]
    games = [best for best in optima if _points(best.domain)]
    for best in games[:2] if len(games) > 1 else ():
        points = _points(best.domain)
        if points is None or not scope.is_finite_set(points) or not scope.is_finite(best):
            continue
        first, body = scope.inside(best)
        poly = first.normal(body)
        for atom in poly.atoms:
            reply, line = atom.term, poly.linear_in(atom)
            if not isinstance(reply, Binder) or reply.kind != "sup" or line is None or (line[0].constant or 0) >= 0:
                continue
            if first.variable in free_variables(reply.domain) or not scope.is_finite_set(reply.domain):
                continue
            second, loss = first.inside(reply)
            payoff = add(mul(line[0].term, loss), line[1].term)
            vertex = second.over(Var("y", element_sort(points)), points)
            if _at_vertex(
                vertex.normal(payoff), first.variable, vertex.variable, vertex
            ) is None or not second.is_finite(payoff):
                continue
            mixes = op("laws", reply.domain) if kind_of(best.domain) == "laws" else _simplex_over(reply.domain)
            if mixes is None:
                continue
            mix = vertex.over(Var("p", element_sort(mixes)), mixes).variable
            answered = Binder("sup", first.variable, best.domain, _mixed(second.variable, reply.domain, mix, payoff))
            yield op("=", best, neg(Binder("sup", mix, mixes, neg(answered))))


def _simplex_over(points: Term) -> Term | None:
    return op("simplex", children(points)[1]) if kind_of(points) == "range" and children(points)[0] == mul() else None


def _mixed(point: Var, points: Term, mix: Var, body: Term) -> Term:
    if hasattr(mix.sort, "dimension"):
        return Binder("sum", point, points, mul(op("entry", mix, point), body))
    return Binder("mean", point, mix, body)


@BELOW_SUP.facts("mean")
def _below_sup(scene: Scene) -> Iterator[Term]:
    for mean in scene.binders("mean") if scene.normal("sup") else ():
        for best in scene.binders(*kinds_with(Is.OPTIMUM)):
            if best.var.sort == mean.var.sort and scene.scope.shows(op("in", mean.domain, op("laws", best.domain))):
                yield op("<=", mean, Binder("sup", mean.var, best.domain, mean.body))
                yield op(">=", mean, Binder("inf", mean.var, best.domain, mean.body))
