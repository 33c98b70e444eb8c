"""A function that is assumed to meet a linear differential equation everywhere is its general solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from proofsteps.context.modes.restating import is_plain, mode_of, new_name, written_out
from proofsteps.language.build import INFINITY, ONE, REALS, ZERO, add, apply, div, interval, mul, neg, num, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Definition, Hypothesis
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import OPERATORS, Defined, Is
from proofsteps.language.sorts import INTEGER, REAL, Function
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import (
    children,
    free_variables,
    free_variables_of,
    fresh,
    rewrite,
    substitute,
    subterms,
)
from proofsteps.read.formula.syntax.scope import known_sort

_DOMAINS = (REALS, interval(0, INFINITY, high_closed=False))
_REGULAR = Is.POLYNOMIAL | Is.SMOOTH


class _NotLinearError(Exception):
    pass


class _Linear(NamedTuple):
    """The factors of u' and of u, the rest, and the factor of u''."""

    slope: Term = ZERO
    value: Term = ZERO
    rest: Term = ZERO
    curvature: Term = ZERO


def modes(steps: Sequence[Step]) -> Iterator[tuple[int, Mode | None]]:
    for place, step in enumerate(steps):
        if is_plain(step) and step.claim and any(_equations(step.claim, step.context)):
            yield place, mode_of(step, _solved)


def _equations(claim: Op, context: Context) -> Iterator[tuple[Hypothesis, Var, Var, _Linear]]:
    """Each with its function, and the variable that the function is taken at."""
    for each in context.hypotheses:
        match each.claim:
            case Binder("forall", var, domain, Op("=", sides)) if domain in _DOMAINS and not each.guess:
                for function in (name for name in free_variables(claim) if _is_unknown(name, domain, context)):
                    try:
                        found = _linear(written_out(sub(*sides), context), function, var)
                    except _NotLinearError:
                        continue
                    is_plainly_said = not any(map(context.definitions_of, free_variables_of(found)))
                    is_solved = (found.curvature, found.slope) == (ZERO, ONE) or _swing(found, var, context)
                    if is_solved and is_plainly_said and not context.is_random(each.claim):
                        yield each, function, var, found


def _is_unknown(name: Var, domain: Term, context: Context) -> bool:
    found = context.declared.get(name)
    if name.sort != Function((REAL,), REAL) or not found or context.definitions_of(name):
        return False
    return found.domain == op("maps", domain, REALS) and all("differentiable" in each.kind for each in found.properties)


def _solved(claim: Op, context: Context) -> Meaning:
    if not (first := next(_equations(claim, context), None)):
        return Meaning(None, context)
    equation, function, var, found = first
    start = new_name(f"{function.name}(0)", REAL, context)
    speed = new_name(f"{function.name}'(0)", REAL, context)
    if swing := _swing(found, var, context):
        context, damping = context.declaring(Declaration(speed, REALS)), div(found.slope, 2)
        exponent = mul(damping, var)
        undamped = add(mul(start, swing[0]), mul(add(speed, mul(damping, start)), swing[1]))
    else:
        exponent = _integral(found.value, var)
        forced = () if found.rest == ZERO else (neg(_integral(mul(op("exp", exponent), found.rest), var)),)
        undamped = add(start, *forced)
    solution = Definition(function, mul(op("exp", neg(exponent)), undamped), parameters=(var,))
    context = context.declaring(Declaration(start, REALS), replace(context.declared[function], properties=()))

    def by_name(term: Term) -> Term:
        match term:
            case Op("derivative", (inner, Num(0))) if swing and _is_itself(inner, function):
                return speed
        return start if term == apply(function, ZERO) else term

    stated = (each for each in context.hypotheses if each is not equation)
    others = tuple(replace(each, claim=rewrite(each.claim, by_name), name=each.label) for each in stated)
    solved = Context(context.declarations, (*context.definitions, solution), others)
    return Meaning((Part(Restated.SOLVED(function=function), claim),), solved)


def _swing(linear: _Linear, var: Var, context: Context) -> tuple[Term, Term] | None:
    """For u'' + a u' + b u = 0: the solutions of v'' = (a²/4 - b) v that start with value 1, and with slope 1."""
    if linear.curvature != ONE or _number(linear.rest) != 0:
        return None
    a, b = _number(linear.slope), _number(linear.value)
    if a is not None and b is not None:
        growth, rate = a * a / 4 - b, op("sqrt", num(abs(a * a / 4 - b)))
    elif a == 0 and var not in free_variables(linear.value) and _is_positive(linear.value, context):
        growth, rate = Fraction(-1), op("sqrt", linear.value)
    else:
        return None
    even, odd = ("cosh", "sinh") if growth > 0 else ("cos", "sin")
    return (op(even, mul(rate, var)), div(op(odd, mul(rate, var)), rate)) if growth else (ONE, var)


def _number(term: Term) -> Fraction | None:
    parts = [value for each in children(term) if (value := _number(each)) is not None]
    match term:
        case Num(value):
            return Fraction(value)
        case Op("add" | "mul" | "neg" as kind, args) if len(parts) == len(args):
            return Fraction(prod(parts) if kind == "mul" else sum(parts) if kind == "add" else -parts[0])
    return None


def _is_positive(term: Term, context: Context) -> bool:
    match term:
        case Num(value):
            return value > 0
        case Var() if term in context.declared:
            return context.declared[term].domain == interval(0, INFINITY, low_closed=False, high_closed=False)
        case Op("mul" | "div" | "pow", parts):
            return all(_is_positive(each, context) for each in parts)
    return False


def _integral(body: Term, var: Var) -> Term:
    """From 0 to the variable."""
    if var not in free_variables(body):
        return mul(body, var)
    inner = fresh(Var("r"), (var, *free_variables(body)))
    return Binder("integral", inner, interval(0, var), substitute(body, {var: inner}))


def _linear(term: Term, function: Var, var: Var) -> _Linear:
    def of(part: Term) -> _Linear:
        return _linear(part, function, var)

    if function not in free_variables(term):
        if not _is_smooth(term, var):
            raise _NotLinearError
        return _Linear(rest=term)
    match term:
        case _ if term == apply(function, var):
            return _Linear(value=ONE)
        case Op("derivative", (inner, point)) if point == var and _is_itself(inner, function):
            return _Linear(slope=ONE)
        case Op("derivative", (Binder("lambda", bound, _, body), point)) if point == var:
            if _linear(body, function, bound) == _Linear(slope=ONE):
                return _Linear(curvature=ONE)
        case Op("add", parts):
            return _Linear(*(add(*(x for x in each if x != ZERO)) for each in zip(*map(of, parts), strict=True)))
        case Op("neg", (Op("neg", (part,)),)):
            return of(part)
        case Op("neg", (Op("mul", (Op("neg", (first,)), *others)),)):
            return of(mul(first, *others))
        case Op("neg", (part,)):
            return _scaled(of(part), neg(1))
        case Op("div", (top, bottom)) if {function, var}.isdisjoint(free_variables(bottom)):
            return _scaled(of(top), div(1, bottom))
        case Op("mul", factors):
            own, *others = sorted(factors, key=lambda each: function not in free_variables(each))
            if function not in free_variables_of(others):
                return _scaled(of(own), of(mul(*others)).rest)
    raise _NotLinearError


def _is_itself(term: Term, function: Var) -> bool:
    return term == function or (isinstance(term, Binder) and term.body == apply(function, term.var))


def _scaled(linear: _Linear, factor: Term) -> _Linear:
    return _Linear(*(each if each == ZERO else mul(factor, each) for each in linear))


def _is_smooth(term: Term, var: Var) -> bool:
    """On the whole line, so that there is just one solution for each first value."""
    for part in (each for each in subterms(term) if var in free_variables(each) and each != var):
        match part:
            case Op("div", (_, bottom)) if var not in free_variables(bottom):
                pass
            case Op("pow", (Op("e"), _)):
                pass
            case Op("pow", (_, Num() as count)) if known_sort(count) == INTEGER and count.value > 0:
                pass
            case Op(kind) if OPERATORS[kind].domain is Defined.EVERYWHERE and OPERATORS[kind].has(_REGULAR):
                pass
            case _:
                return False
    return True
