"""A function whose integral is assumed to be 1 is a density of a simple family. No draw would have that integral."""

from dataclasses import replace

from proofsteps.language.build import (
    INFINITY,
    MINUS_INFINITY,
    REALS,
    ZERO,
    add,
    div,
    interval,
    mul,
    neg,
    op,
    power,
    sub,
)
from proofsteps.language.context import Context, Declaration, Definition
from proofsteps.language.sorts import REAL
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children

_POSITIVE = interval(0, INFINITY, low_closed=False, high_closed=False)
_VALUES = (REALS, _POSITIVE, interval(0, INFINITY, high_closed=False))
PARAMETER_TAG = -601


def with_density(claim: Term, context: Context) -> Context | None:
    """Normal on the line, exponential on the half-line, and a parabola on an interval between numbers."""
    match claim:
        case Op("=", (Binder("integral", x, Op("interval") as ends, Op("apply", (Var() as name, at))), Num(1))):
            declaration, (low, high) = context.declared.get(name), ends.args[:2]
        case _:
            return None
    if at != x or not declaration or declaration.properties or declaration.randomness or context.definitions_of(name):
        return None
    if not declaration.domain or children(declaration.domain)[-1] not in _VALUES:
        return None
    centre, scale = (Var(rf"\mathrm{{{word}}}({name.name})", REAL, PARAMETER_TAG) for word in ("centre", "scale"))
    parameters = [Declaration(scale, interval(0, 8, low_closed=False))]
    if (low, high) != (ZERO, INFINITY):
        parameters.append(Declaration(centre, interval(-4, 4)))
    match low, high:
        case _ if (low, high) == (MINUS_INFINITY, INFINITY):
            bell = op("exp", neg(div(power(sub(x, centre), 2), mul(2, scale))))
            density = div(bell, op("sqrt", mul(2, op("pi"), scale)))
        case _ if (low, high) == (ZERO, INFINITY):
            density = div(op("exp", neg(div(x, scale))), scale)
        case Num(first), Num(last) if first < last:
            cubes = sub(power(sub(high, centre), 3), power(sub(low, centre), 3))
            density = div(add(power(sub(x, centre), 2), scale), add(div(cubes, 3), mul(scale, last - first)))
        case _:
            return None
    context = context.declaring(*parameters)
    return replace(context, definitions=(*context.definitions, Definition(name, density, parameters=(x,))))
