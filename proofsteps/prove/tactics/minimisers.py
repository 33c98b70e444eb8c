"""Minimisers over convex sets, projections onto them, and membership of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofsteps.language.build import ZERO, add, conjunction, div, for_every, mul, neg, op, sub
from proofsteps.language.context import Property
from proofsteps.language.shapes import shape_of, sort_of
from proofsteps.language.spaces import whole_space
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import convexity, norms
from proofsteps.prove.algebra.polynomials import monomial_term
from proofsteps.prove.conditions.properties import has_property, is_convex, is_convex_set
from proofsteps.prove.conditions.sets import has_member, is_finite_sum
from proofsteps.prove.engine.definitions import defining_terms, is_optimiser
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import implies, is_number, kind_of, name_and_indices, open_subterms, shaped_like
from proofsteps.prove.engine.unfolding import argument_domains
from proofsteps.prove.guessing.mixtures import mixtures
from proofsteps.prove.guessing.points import points_like

PROJECTION = rule_of(norms.PROJECTION)
STATIONARY = rule_of(convexity.STATIONARY)
CONVEX_SET = Rule(
    "convex-set", "a convex set holds every weighted mean of its points", ("convexity",), weight=Weight.ROUTINE
)
GROWTH = Rule(
    "quadratic-growth",
    "a μ-strongly convex function exceeds its minimum by μ/2 times the squared distance from the minimiser",
    ("strong convexity", "optimality"),
    weight=Weight.IDEA,
)


def _optimisers(parts: Iterable[Term], scope: Scope) -> Iterator[tuple[Term, Binder]]:
    """Each of the parts that is defined as an argmin or argmax on a convex set, with the function that it minimises."""
    for part in parts if scope.context.definitions else ():
        for definition, applies, value in defining_terms(part, scope.context):
            if not is_optimiser(definition) or not isinstance(value, Binder) or not shape_of(sort_of(part)):
                continue
            indices = (name_and_indices(part) or (part, ()))[1]
            is_there = scope.shows(conjunction(applies, *map(scope.reaches, indices)))
            if is_there and is_convex_set(value.domain, scope) and not scope.is_captured(part, value.body):
                scope.note(None, (definition.label,))
                body = value.body if value.kind == "argmin" else neg(value.body)
                yield part, Binder("lambda", value.var, value.domain, body)


def _slope(function: Binder, point: Term, scope: Scope) -> Term | None:
    # The set may be too thin to have a gradient of its own.
    everywhere = replace(function, domain=whole_space(function.var.sort) or function.domain)
    slope = op("derivative" if is_number(point) else "gradient", everywhere, point)
    return slope if scope.is_defined(slope) else None


def _rivals(point: Term, function: Binder, scene: Scene) -> list[Term]:
    points = points_like(point, scene)
    return [each for each in points if each != point and scene.scope.shows(op("in", each, function.domain))]


@STATIONARY.facts()
def _first_order_optimality(scene: Scene) -> Iterator[Term]:
    for point, function in _optimisers(scene.subterms, scene.scope):
        if (slope := _slope(function, point, scene.scope)) is not None:
            yield from (op(">=", op("inner", slope, sub(each, point)), 0) for each in _rivals(point, function, scene))


@STATIONARY.tactic(order=LATE + 11)
def _slope_vanishes(goal: Goal) -> Iterator[Sequence[Term]]:
    scope = goal.scope
    slopes = [
        _slope(function, point, scope)
        for point, function in _optimisers(dict.fromkeys(open_subterms(goal.forms[0])), scope)
        if kind_of(function.domain) in ("reals", "space")
    ]
    if equations := [op("=", slope, 0) for slope in slopes if slope is not None and not scope.shows(op("=", slope, 0))]:
        yield [implies(conjunction(*equations), goal.claim)]


@GROWTH.facts("norm", "inner", "pow", order=EARLY)
def _grows_quadratically(scene: Scene) -> Iterator[Term]:
    scope = scene.scope
    for point, function in _optimisers(scene.subterms, scope):
        inner, body = scope.inside(function)
        modulus = _modulus(body, inner.variable, function.domain, inner)
        if modulus is None or scope.equal(modulus, ZERO):
            continue
        for each in _rivals(point, function, scene):
            there, here = (scope.instance(function, where) for where in (each, point))
            if there and here:
                yield op(">=", sub(there, here), mul(div(modulus, 2), op("inner", sub(each, point), sub(each, point))))


def _modulus(body: Term, x: Var, domain: Term, scope: Scope) -> Term | None:
    """A μ for which the body less μ/2 ‖x‖² is convex in x: from its squared lengths and strongly convex functions."""
    moduli: list[Term] = []
    for monomial, scale in scope.normal(body).collected(lambda atom: atom.mentions(x)).items():
        part = monomial_term(monomial)
        if scope.equal(part, op("inner", x, x)):
            moduli.append(mul(2, scale.term))
        elif scope.holds(scale, ">=") and (own := _own_modulus(part, x, domain, scope)) is not None:
            moduli.append(mul(scale.term, own))
        elif not is_convex(Binder("lambda", x, domain, mul(scale.term, part)), scope):
            return None
    return add(*moduli)


def _own_modulus(part: Term, x: Var, domain: Term, scope: Scope) -> Term | None:
    match part:
        case Op("apply", (function, argument)) if argument == x and x not in free_variables(function):
            strong = scope.has(function, "strongly_convex")
            is_inside = all(scope.shows(op("in", x, each)) for each in argument_domains(function, scope))
            return strong.parameter if strong and is_inside else None
        case Binder("sum", _, over) if x not in free_variables(over) and scope.is_finite_set(over):
            inner, body = scope.inside(part)
            each = _modulus(body, x, domain, inner)
            return each and Binder("sum", inner.variable, over, each)
    return None


@PROJECTION.rewrites("project")
def _already_there(atom: Op, scope: Scope) -> Term | None:
    return atom.args[1] if scope.shows(op("in", atom.args[1], atom.args[0])) else None


@PROJECTION.bounds("project")
def _in_the_interval(atom: Op, scope: Scope) -> Iterator[Term]:
    if scope.is_defined(atom):
        yield op("in", atom, atom.args[0])


@PROJECTION.defined("project")
def _has_projection(term: Op, scope: Scope) -> bool:
    domain = term.args[0]
    is_fit = has_property(domain, Property("convex"), None, scope) and has_member(domain, scope)
    return is_fit and all(map(scope.is_defined, term.args))


@CONVEX_SET.condition("in")
def _member(claim: Op, scope: Scope) -> bool:
    member, domain = scope.simplified(claim.args[0]), claim.args[1]
    if isinstance(member, Op) and member.kind == "project" and scope.equal(member.args[0], domain):
        return _has_projection(op("project", domain, shaped_like(ZERO, member)), scope)
    if (value := scope.unfolded(member)) is not None and kind_of(value) == "project":
        return scope.shows(op("in", value, domain))
    if not shape_of(sort_of(member)) or not is_convex_set(domain, scope):
        return False
    guesses = (each for form in (claim.args[0], member) for each in mixtures(form, scope))
    return any(_is_mean_within(member, each.parts, each.over, domain, scope) for each in guesses)


def _is_mean_within(
    member: Term, parts: Sequence[tuple[Term, Term]], over: Binder | None, domain: Term, scope: Scope
) -> bool:
    """Of these weights and points. With `over`, they vary with that sum's variable."""
    each = conjunction(*(conjunction(op(">=", weight, 0), op("in", point, domain)) for weight, point in parts))
    total, mean = add(*(weight for weight, _ in parts)), add(*(mul(*part) for part in parts))
    if over:
        each, total, mean = for_every(over.var, each, over.domain), replace(over, body=total), replace(over, body=mean)
    is_mean = (not over or is_finite_sum(over, scope)) and scope.shows(each) and scope.equal(mean, member)
    return is_mean and scope.shows(op("=", total, 1), hard=True)
