"""Where to try the declared properties of functions: at the points that a step mentions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from proofsteps.language.build import ZERO, add, apply, conjunction, mul, op, sub
from proofsteps.language.context import PropertyKind
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.sorts import Function
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children
from proofsteps.lemmas.entry import Form, Instance
from proofsteps.lemmas.subjects import convexity
from proofsteps.prove.algebra.factors import factored
from proofsteps.prove.algebra.polynomials import Poly, monomial_of, monomial_term, raised
from proofsteps.prove.conditions.instances import instances
from proofsteps.prove.conditions.properties import declared_to_bend, stated_smoothness
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.registry import OnAverage, picks
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, open_subterms, shaped_like
from proofsteps.prove.engine.unfolding import argument_domains

_MOST_POINTS = 4
_SLOPES = ("gradient", "derivative")


@dataclass(frozen=True)
class _Function:
    """A named function of its argument at `position`, and the points at which the scene uses it."""

    name: Term
    position: int
    whole: Binder
    points: tuple[Term, ...]
    sloped: tuple[Term, ...]
    scope: Scope

    def meets(self, form: Form, **values: Term) -> Instance:
        return form.at(f=self.whole, **values).hard

    def parameter(self, kind: PropertyKind) -> Term | None:
        found = self.scope.has(self.name, kind, self.position)
        return found.parameter if found else stated_smoothness(self.name, self.scope) if kind == "smooth" else None

    def bends(self, direction: int) -> bool:
        return declared_to_bend(self.name, direction, self.position, self.scope)

    @property
    def is_everywhere(self) -> bool:
        return kind_of(self.whole.domain) in kinds_with(Is.WHOLE_SPACE)

    def tangents(self) -> Iterator[tuple[Term, Term]]:
        """(x, y) for a tangent at x that the scene mentions, and another point y."""
        return ((x, y) for x in self.sloped for y in self.points if y != x)


_Use = tuple[Term, tuple[Term, ...], tuple[Term, ...]]


def _uses(scene: Scene) -> dict[_Use, dict[Term, bool]]:
    """For each function with properties and each choice of its other arguments: the points, and which have slopes."""
    scope = scene.scope
    uses: dict[_Use, dict[Term, bool]] = {}
    for part in scene.ops("apply", "subdifferential", *_SLOPES):
        declaration, sort = scope.declared(part.args[0]), sort_of(part.args[0])
        if declaration is None or not declaration.properties or not isinstance(sort, Function):
            continue
        name = part.args[0] if scope.context.definitions_of(declaration.var) else scope.simplified(part.args[0])
        arguments = tuple(map(scope.simplified, part.args[1:]))
        for position in sorted({each.argument for each in declaration.properties if each.argument < len(arguments)}):
            point = shaped_like(arguments[position], Var("", sort.arguments[position]))
            points = uses.setdefault((name, arguments[:position], arguments[position + 1 :]), {})
            points[point] = points.get(point, False) or part.kind in _SLOPES
    return uses


def _as_lambda(use: _Use, point: Term, scope: Scope) -> Binder:
    name, before, after = use
    sort, domains = sort_of(name), argument_domains(name, scope)
    var = Var("x", sort.arguments[len(before)] if isinstance(sort, Function) else sort_of(point), -1)
    domain = domains[len(before)] if domains else whole_space(var.sort)
    return Binder("lambda", var, domain or ZERO, apply(name, *before, var, *after))


def _functions(scene: Scene) -> Iterator[_Function]:
    scope = scene.scope
    for use, points in _uses(scene).items():
        whole, inside = _as_lambda(use, next(iter(points)), scope), list[Term]()
        for point in points if shape_of(whole.var.sort) else ():
            if len(inside) < _MOST_POINTS and scope.shows(op("in", point, whole.domain), hard=True):
                inside.append(point)
        yield _Function(use[0], len(use[1]), whole, tuple(inside), tuple(filter(points.get, inside)), scope)


def _weight_between(z: Term, x: Term, y: Term, scope: Scope) -> Term | None:
    """A number t for which z is t x + (1 - t) y."""
    step, part = scope.array(sub(x, y)), scope.array(sub(z, y))
    for word, size in step:
        top = part.terms.get(word, Poly.number(0))
        number, factors = factored(size)
        scale, own = factored(top)
        # Cancelling a factor that may be 0 only suggests a weight: the equation is checked below.
        ratio = monomial_term(monomial_of(own + raised(factors, -1)), scale / number) if number else ZERO
        if scope.equal(z, add(y, mul(ratio, sub(x, y)))):
            return scope.simplified(ratio)
        break
    return None


@picks(convexity.CHORD, "apply")
def _below_chords(scene: Scene) -> Iterator[Instance]:
    scope = scene.scope
    ways = ((1, convexity.BELOW_CHORD, convexity.BELOW_AN_END), (-1, convexity.ABOVE_CHORD, convexity.ABOVE_AN_END))
    for f in _functions(scene):
        for direction, chord, end in (each for each in ways if len(f.points) > 2 and f.bends(each[0])):
            mu = f.parameter("strongly_convex") if direction == 1 else None
            for z in f.points:
                for x, y in combinations([each for each in f.points if each != z], 2):
                    if (t := _weight_between(z, x, y, scope)) is None:
                        continue
                    if mu:
                        yield f.meets(convexity.WELL_BELOW_CHORD, x=x, y=y, z=z, t=t, mu=mu).guarded
                    yield f.meets(chord, x=x, y=y, z=z, t=t).guarded
                    if scope.shows(conjunction(op(">=", t, 0), op("<=", t, 1)), hard=True):
                        yield f.meets(end, x=x, y=y, z=z, t=t)


@picks(convexity.FIRST_ORDER, "subdifferential", *_SLOPES)
def _above_tangents(scene: Scene) -> Iterator[Instance]:
    for f in _functions(scene):
        mu = f.parameter("strongly_convex")
        for x, y in f.tangents():
            if mu:
                yield f.meets(convexity.ABOVE_PARABOLA, x=x, y=y, mu=mu)
            elif f.bends(1):
                yield f.meets(convexity.ABOVE_TANGENT, x=x, y=y)
            if f.bends(-1):
                yield f.meets(convexity.BELOW_TANGENT, x=x, y=y)
        for x, y in f.tangents():
            if mu:
                yield f.meets(convexity.GAP_BY_GRADIENT, x=x, y=y, mu=mu)
            if mu and y in f.sloped:
                yield f.meets(convexity.GRADIENTS_SPREAD, x=x, y=y, mu=mu)


@picks(convexity.FIRST_ORDER, "apply")
def _subgradients(scene: Scene) -> Iterator[Instance]:
    scope, terms = scene.scope, [*scene.sources, *(atom.term for atom in scene.atoms)]
    for fact in scope.facts:
        if isinstance(fact.claim, Op) and fact.claim.kind == "in" and kind_of(fact.claim.args[1]) == "subdifferential":
            for each in instances(fact, terms, (), scope) if fact.variables else (fact,):
                slope, (name, x) = children(each.claim)[0], children(children(each.claim)[1])
                yield from _supported(name, x, slope, scene) if scope.shows(each.guard) else ()


def _supported(name: Term, x: Term, slope: Term, scene: Scene) -> Iterator[Instance]:
    f, strong = _as_lambda((name, (), ()), x, scene.scope), scene.scope.has(name, "strongly_convex")
    for call in scene.ops("apply"):
        if len(call.args) == 2 and scene.scope.equal(call.args[0], name):
            points = {
                letter: shaped_like(each, f.var) for letter, each in (("x", x), ("y", call.args[1]), ("g", slope))
            }
            if strong and strong.parameter:
                yield convexity.WELL_ABOVE_SUPPORT.at(f=f, mu=strong.parameter, **points).guarded
            else:
                yield convexity.ABOVE_SUPPORT.at(f=f, **points).guarded


@picks(convexity.SMOOTH, "apply", *_SLOPES)
def _within_parabolas(scene: Scene) -> Iterator[Instance]:
    for f in _functions(scene):
        if not (beta := f.parameter("smooth")):
            continue
        yield from (f.meets(convexity.WITHIN_PARABOLAS, x=x, y=y, beta=beta) for x, y in f.tangents())
        for x, y in combinations(f.sloped, 2):
            if is_number(x) or scene.normal("norm"):
                yield f.meets(convexity.GRADIENT_CHANGES, x=x, y=y, beta=beta)
            yield f.meets(convexity.GRADIENT_CHANGES_SQUARED, x=x, y=y, beta=beta)
        for x, y in f.tangents() if _has_stated_minimum(f) else ():
            yield convexity.GRADIENT_BY_GAP.at(f=f.whole, x=x, y=y, beta=beta)


@picks(convexity.CO_COERCIVE, *_SLOPES)
def _co_coercive(scene: Scene) -> Iterator[Instance]:
    for f in _functions(scene):
        if len(f.sloped) > 1 and (beta := f.parameter("smooth")) and f.bends(1):
            for x, y in permutations(f.sloped, 2):
                yield f.meets(convexity.ABOVE_BY_GRADIENTS, x=x, y=y, beta=beta)
                if mu := f.parameter("strongly_convex"):
                    yield f.meets(convexity.STRONGLY_CO_COERCIVE, x=x, y=y, beta=beta, mu=mu)


@picks(convexity.LIPSCHITZ, "apply", *_SLOPES)
def _lipschitz(scene: Scene) -> Iterator[Instance]:
    for f in _functions(scene):
        if rate := f.parameter("lipschitz"):
            yield from (f.meets(convexity.CHANGES_SLOWLY, x=x, y=y, G=rate) for x, y in combinations(f.points, 2))
            yield from (f.meets(convexity.SHORT_GRADIENT, x=x, G=rate) for x in f.sloped)


@picks(convexity.ORDER, "apply")
def _keeps_order(scene: Scene) -> Iterator[Instance]:
    for f in _functions(scene):
        for form in (convexity.KEEPS_ORDER, convexity.REVERSES_ORDER):
            yield from (f.meets(form, x=x, y=y).guarded for x, y in permutations(f.points, 2))


def _has_stated_minimum(f: _Function) -> bool:
    stated = (fact for fact in f.scope.facts if fact.variables and fact.notes and kind_of(fact.claim) in ("<=", ">="))
    sides = (side for fact in stated for side in children(fact.claim))
    return f.is_everywhere and any(children(side)[:1] == (f.name,) for side in sides)


@picks(convexity.STATIONARY, *_SLOPES)
def _stated_minimum(scene: Scene) -> Iterator[Instance]:
    for f in filter(_has_stated_minimum, _functions(scene)):
        for y in f.points:
            slopes = [op("derivative" if is_number(each) else "gradient", f.name, each) for each in (y, *f.sloped)]
            yield from (convexity.FLAT_AT_MINIMUM.at(f=f.whole, y=y, z=z) for z in dict.fromkeys((*slopes, *f.points)))


def _calls_in(mean: Op) -> list[Term]:
    return [part for part in open_subterms(mean.args[0]) if kind_of(part) in ("apply", *_SLOPES)]


@picks(convexity.FIRST_ORDER, "apply", *_SLOPES)
def _at_a_random_point(scene: Scene) -> Iterator[OnAverage]:
    """The tangents and parabolas of a function hold in every outcome, and so on average."""
    means = [mean for mean in scene.ops("expectation", "expectation_given") if _calls_in(mean)]
    calls = dict.fromkeys(call for mean in means for call in _calls_in(mean))
    inside = replace(scene, scope=scene.scope.sure, sources=(*calls, *scene.sources))
    distinct = tuple({(mean.kind, mean.args[1:]): mean for mean in means}.values())
    for picker in (_above_tangents, _subgradients, _within_parabolas) if means else ():
        yield from (OnAverage(instance, distinct) for instance in picker(inside))
