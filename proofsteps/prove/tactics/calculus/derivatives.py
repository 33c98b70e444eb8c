"""Derivatives, gradients and Hessians of formulas."""

from collections.abc import Iterator

from proofsteps.language.build import ONE, REALS, ZERO, add, apply, conjunction, integer_range, interval, mul, op
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Function, Scalar, Vector
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import apart, children, free_variables, fresh, instance, rewrite, subterms
from proofsteps.prove.algebra.differentiation import Derived, derivative, worked_out
from proofsteps.prove.engine.goals import Goal
from proofsteps.prove.engine.parts import swapped
from proofsteps.prove.engine.registry import EARLY, Rule
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import kind_of, kinds_in, open_subterms
from proofsteps.prove.normal.words import shape

DIFFERENTIATE = Rule(
    "differentiate",
    "the rules of differentiation, at a point where they apply",
    cited=("chain rule", "product rule", "quotient rule", "derivative", "differentiating", "gradient"),
)
FUNDAMENTAL = Rule(
    "derivative-of-integral",
    "the derivative of an integral in its upper end is the integrand, if that is continuous",
    cited=("fundamental theorem",),
)

SLOPES = kinds_with(Is.DERIVATIVE)


def holds(found: Derived, scope: Scope) -> bool:
    """Whether the formula is right in this scope."""
    return all(_exists(slope, scope) for slope in found.smooth) and all(
        scope.shows(condition, hard=True) for condition in found.conditions
    )


def _exists(slope: Term, scope: Scope) -> bool:
    """A derivative of a function that is declared to have it on the whole space."""
    function, is_second = children(slope)[0], kind_of(slope) == "hessian"
    match function:
        case Binder("lambda", var, Op("reals"), Op("derivative", (name, point))) if point == var and not is_second:
            function, is_second = name, True
    declaration = scope.declared(function)
    if declaration is None or declaration.domain is None:
        return False
    if kind_of(declaration.domain) != "maps" or kind_of(children(declaration.domain)[0]) not in ("reals", "space"):
        return False
    if is_second:
        return bool(scope.has(function, "twice_differentiable"))
    return bool(scope.has(function, "differentiable") or scope.has(function, "smooth"))


def slope_of(term: Term, var: Var, scope: Scope) -> Term | None:
    """The derivative in `var`, if it exists wherever the scope allows."""
    found = derivative(term, var)
    return found.value if found and holds(found, scope) else None


def _as_lambda(function: Term, scope: Scope) -> Binder | None:
    """A function with its formula in the open."""
    if isinstance(function, Binder):
        return function
    sort = sort_of(function)
    declaration = scope.declared(function)
    if not isinstance(sort, Function) or len(sort.arguments) != 1 or declaration is None:
        return None
    if not scope.context.definitions_of(declaration.var):
        return None
    argument = sort.arguments[0]
    whole = (
        REALS
        if isinstance(argument, Scalar)
        else op("space", argument.dimension)
        if isinstance(argument, Vector)
        else None
    )
    if whole is None:
        return None
    domain = children(declaration.domain)[0] if declaration.domain and kind_of(declaration.domain) == "maps" else whole
    var = fresh(Var("x", argument), (*scope.context.declared, *free_variables(function)))
    return Binder("lambda", var, domain, apply(function, var))


def _with_formulas(function: Binder, scope: Scope) -> Binder:
    """With the defined functions in its body unfolded."""

    def unfolded(term: Term) -> Term:
        if kind_of(term) in SLOPES and (inner := _as_lambda(children(term)[0], scope)):
            return op(kind_of(term), _with_formulas(inner, scope), children(term)[1])
        if kind_of(term) == "apply" and isinstance(name := children(term)[0], Var):
            plain = [each for each in scope.context.definitions_of(name) if name not in each.mentions()]
            if len(plain) == 1 and (value := scope.unfolded(term)) is not None:
                return rewrite(value, unfolded)
        return term

    return Binder("lambda", function.var, function.domain, rewrite(function.body, unfolded))


def _formula(term: Op, scope: Scope) -> Derived | None:
    function = _as_lambda(term.args[0], scope)
    return None if function is None else worked_out(op(term.kind, _with_formulas(function, scope), term.args[1]))


@DIFFERENTIATE.rewrites(*SLOPES)
def _worked_out(term: Op, scope: Scope) -> Term | None:
    match term.args[0]:
        case Binder("lambda", var, Op("reals" | "space"), Op("apply", (name, point))) if point == var:
            if var not in free_variables(name):
                return op(term.kind, name, term.args[1])
    found = _formula(term, scope) or _formula(_near_the_point(term, scope), scope)
    return found.value if found and holds(found, scope) else None


@DIFFERENTIATE.rewrites("entry")
def _partial_derivative(term: Op, scope: Scope) -> Term | None:
    """Of a formula in the entries of an array: one entry moves, and the conditions are asked of them all."""
    slope, *place = term.args
    if kind_of(slope) != "gradient" or (function := _as_lambda(children(slope)[0], scope)) is None:
        return None
    point = children(slope)[1]
    sides = [side for side in shape(point) if side != ONE]
    if kind_of(function.domain) not in ("space", "matrices") or len(sides) != len(place) or scope.is_random(term):
        return None
    if not all(scope.shows(op("in", index, integer_range(1, side))) for index, side in zip(place, sides, strict=True)):
        return None
    taken = (*free_variables(term), *(each.var for each in subterms(function) if isinstance(each, Binder)))
    array, step = fresh(function.var, taken), fresh(Var("step"), taken)

    def moved(part: Term) -> Term:
        match part:
            case Op("entry", (whole, *indices)) if whole == array and len(indices) == len(place):
                is_there = conjunction(*(op("=", *pair) for pair in zip(indices, place, strict=True)))
                return add(op("entry", point, *indices), mul(step, op("indicator", is_there)))
        return part

    body = rewrite(apart(instance(_with_formulas(function, scope), array), free_variables(term)), moved)
    if array in free_variables(body):
        return None
    found = worked_out(op("derivative", Binder("lambda", step, REALS, body), ZERO))
    return found.value if found and holds(found, scope) else None


@DIFFERENTIATE.tactic(*SLOPES, order=EARLY)
def _as_written(goal: Goal) -> Iterator[list[Term]]:
    """A formula may be plainly differentiable where its normal form is not."""
    difference = goal.forms[0]
    for term in open_subterms(difference) if kinds_in(goal.difference) & SLOPES else ():
        if isinstance(term, Op) and term.kind in SLOPES and (found := _formula(term, goal.scope)):
            difference = swapped(difference, term, found.value) if holds(found, goal.scope) else difference
    if difference != goal.forms[0] and "lambda" in kinds_in(goal.difference):
        yield [goal.about(difference)]


def _near_the_point(term: Op, scope: Scope) -> Op:
    """Only the values around the point matter, and a series may have a closed form just there."""
    function, point = term.args
    domain = (declaration := scope.declared(point)) and declaration.domain
    if not isinstance(function, Binder) or function.domain != REALS or not domain or kind_of(domain) != "interval":
        return term
    inner = scope.over(function.var, interval(*children(domain)[:2], low_closed=False, high_closed=False))
    body = inner.simplified(instance(function, inner.variable))
    return op(term.kind, Binder("lambda", inner.variable, inner.local[-1].domain or REALS, body), point)


@FUNDAMENTAL.rewrites("derivative")
def _of_an_integral(term: Op, scope: Scope) -> Term | None:
    match term.args[0]:
        case Binder("lambda", var, Op("reals"), Binder("integral", _, Op("interval", (low, high, _, _)), body) as area):
            if high == var and var not in free_variables(op("add", low, Binder("lambda", area.var, REALS, body))):
                inner = scope.over(area.var, REALS)
                is_named = (
                    kind_of(body) == "apply"
                    and children(body)[1:] == (area.var,)
                    and inner.is_defined(instance(area, inner.variable))
                )
                if (is_named and scope.has(children(body)[0], "continuous")) or slope_of(
                    instance(area, inner.variable), inner.variable, inner
                ):
                    return scope.instance(area, term.args[1])
    return None


@DIFFERENTIATE.defined(*SLOPES)
def _defined(term: Op, scope: Scope) -> bool:
    if not scope.is_defined(term.args[1]):
        return False
    if (function := _as_lambda(term.args[0], scope)) and (found := _formula(term, scope)):
        value = scope.instance(function, term.args[1])
        return holds(found, scope) and value is not None and scope.is_defined(value) and scope.is_defined(found.value)
    return _exists(term, scope) and scope.is_defined(term.args[0])
