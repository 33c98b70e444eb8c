"""Points at which an optimum is worth bounding, or with which another is worth comparing."""

from collections.abc import Iterator, Sequence
from itertools import islice

from proofsteps.language.build import ZERO, add, div, mul, neg, op
from proofsteps.language.operators import BINDERS, kinds_with
from proofsteps.language.operators.record import Is
from proofsteps.language.shapes import fits, shape_of, sort_of
from proofsteps.language.sorts import Vector
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.prove.algebra.keys import key
from proofsteps.prove.engine.goals import Scene
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import closed_subterms, kind_of, kinds_in, shaped_like
from proofsteps.prove.guessing.arguments import places_in

_MOST_POINTS = 5
_MOST_RIVALS = 8


def points_of(optimum: Binder, terms: Sequence[Term], scope: Scope) -> Iterator[Term]:
    """Members of the domain at which the optimum is worth bounding."""
    sort = optimum.var.sort
    present = [part for term in terms for part in closed_subterms(term) if fits(part, sort) and part != ZERO]
    arguments = [arg for term in terms for _, arg in places_in(term) if fits(arg, sort)]
    named = [each.var for each in scope.context.declarations if each.var.sort == sort and each.domain == optimum.domain]
    local = [var for var in reversed(scope.variables) if fits(var, sort)]
    plain = [
        part
        for part in present
        if isinstance(part, Var) or kind_of(part) in ("at", "project", *kinds_with(Is.OPTIMISER))
    ]
    is_number = shape_of(sort) is not None and not isinstance(sort, Vector)
    guesses = (*local, *arguments, *([] if is_number else plain), *_natural_points(optimum, scope), *named, *plain)
    guesses += tuple(neg(var) for var in local if shape_of(sort))
    distinct = {key(scope.simplified(guess)): guess for guess in reversed(guesses)}
    members = (
        each
        for each in reversed(distinct.values())
        if scope.shows(op("in", each, optimum.domain), hard=isinstance(optimum.domain, Binder))
    )
    return islice(members, _MOST_POINTS)


def _natural_points(optimum: Binder, scope: Scope) -> Iterator[Term]:
    """The ends of an interval; for vectors, where the gradient of a quadratic vanishes or a linear form is largest."""
    domain, var = optimum.domain, optimum.var
    if isinstance(domain, Op) and domain.kind in ("range", "interval", "finite_set"):
        ends = domain.args if domain.kind == "finite_set" else domain.args[:2]
        yield from (end for end in ends if "infinity" not in kinds_in(end))
    if isinstance(var.sort, Vector):
        yield from _quadratic_points(optimum, scope)
    if shape_of(var.sort):
        yield shaped_like(ZERO, var)


def _quadratic_points(optimum: Binder, scope: Scope) -> Iterator[Term]:
    inner, body = scope.inside(optimum)
    var, curvature, slopes = inner.variable, [], []
    for monomial, scale in inner.normal(body).collected(lambda atom: atom.mentions(var)).items():
        match monomial:
            case ((atom, 1),) if atom.kind == "inner" and var in atom.args:
                other = atom.args[atom.args[0] == var]
                if other == var:
                    curvature.append(scale.term)
                elif var not in free_variables(other):
                    slopes.append(mul(scale.term, other))
    if slopes and curvature:
        yield scope.simplified(div(neg(add(*slopes)), mul(2, *curvature)))
    elif slopes and isinstance(optimum.domain, Binder) and isinstance(bound := optimum.domain.body, Op):
        radius = bound.args[-1] if kind_of(bound.args[0]) != "pow" else op("sqrt", bound.args[-1])
        if bound.kind in ("<=", "=") and optimum.domain.var not in free_variables(radius):
            slope = scope.simplified(add(*slopes))
            yield mul(div(mul(BINDERS[optimum.kind].direction, radius), op("norm", slope)), slope)


def points_like(point: Term, scene: Scene) -> list[Term]:
    sort = sort_of(point)
    named = (part for part in scene.subterms if isinstance(part, Var) or kind_of(part) in ("at", "project"))
    found = {key(scene.scope.simplified(part)): part for part in named if fits(part, sort)}
    return list(found.values())[:_MOST_RIVALS]
