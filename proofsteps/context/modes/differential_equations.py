"""A function that is assumed to meet u' = a u + b on all its domain is the general solution of that equation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from proofsteps.context.modes.restating import is_plain, mode_of, new_name, written_out
from proofsteps.language.build import INFINITY, ONE, REALS, ZERO, add, apply, div, interval, mul, neg, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Definition, Hypothesis
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import OPERATORS, Defined, Is
from proofsteps.language.sorts import INTEGER, REAL, Function
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, fresh, substitute, subterms
from proofsteps.read.formula.syntax.scope import known_sort

_DOMAINS = (REALS, interval(0, INFINITY, high_closed=False))
_REGULAR = Is.POLYNOMIAL | Is.SMOOTH


class _NotLinearError(Exception):
    pass


class _Linear(NamedTuple):
    """The factors of u' and of u, and the rest."""

    slope: Term = ZERO
    value: Term = ZERO
    rest: Term = ZERO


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
                    if found.slope == ONE and is_plainly_said and not context.is_random(each.claim):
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
    exponent = _integral(found.value, var)
    forced = () if found.rest == ZERO else (neg(_integral(mul(op("exp", exponent), found.rest), var)),)
    solution = Definition(function, mul(op("exp", neg(exponent)), add(start, *forced)), parameters=(var,))
    context = context.declaring(Declaration(start, REALS), replace(context.declared[function], properties=()))
    others = tuple(each for each in context.hypotheses if each is not equation)
    solved = Context(context.declarations, (*context.definitions, solution), others)
    return Meaning((Part(Restated.SOLVED(function=function), claim),), solved)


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
        case Op("add", parts):
            return _Linear(*(add(*(x for x in each if x != ZERO)) for each in zip(*map(of, parts), strict=True)))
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
