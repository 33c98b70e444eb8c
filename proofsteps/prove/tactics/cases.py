"""Terms that go by cases: absolute values, maxima, indicators and signs."""

from collections.abc import Iterator
from itertools import permutations

from proofsteps.language.build import FALSE, ONE, TRUE, ZERO, conjunction, neg, num, op
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import substitute
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.subjects import elementary
from proofsteps.prove.engine.registry import Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import negated

ABSOLUTE = rule_of(elementary.ABSOLUTE)
EXTREMES = Rule(
    "larger-smaller",
    "a maximum is one of its arguments and no smaller than any, and so for a minimum",
    weight=Weight.MINOR,
)
PIECEWISE = Rule(
    "piecewise", "a term that is given by cases has the value of the case that holds", weight=Weight.STRUCTURE
)


@ABSOLUTE.bounds("abs")
def _absolute(atom: Op, scope: Scope) -> Iterator[Term]:
    (value,) = atom.args
    yield from (op(">=", atom, each) for each in (ZERO, value, neg(value)))
    yield op("or", op("=", atom, value), op("=", atom, neg(value)))
    if scope.shows(op("!=", value, 0)):
        yield op(">", atom, 0)


@EXTREMES.rewrites("max", "min")
def _without_dominated(atom: Op, scope: Scope) -> Term | None:
    parts = [
        each for arg in atom.args for each in (arg.args if isinstance(arg, Op) and arg.kind == atom.kind else (arg,))
    ]
    relation = "<=" if atom.kind == "max" else ">="
    kept: list[Term] = []
    for position, part in enumerate(parts):
        if not any(scope.shows(op(relation, part, other)) for other in (*kept, *parts[position + 1 :])):
            kept.append(part)
    return kept[0] if len(kept) == 1 else op(atom.kind, *kept)


@EXTREMES.bounds("max", "min")
def _extreme(atom: Op, scope: Scope) -> Iterator[Term]:
    yield from (op(">=" if atom.kind == "max" else "<=", atom, each) for each in atom.args)
    yield op("or", *(op("=", atom, each) for each in atom.args))
    for relation in (">", ">=") if atom.kind == "min" else ("<", "<="):
        if all(scope.shows(op(relation, each, 0)) for each in atom.args):
            yield op(relation, atom, 0)


@PIECEWISE.rewrites("indicator", "cases", "sign")
def _decided(atom: Op, scope: Scope) -> Term | None:
    if atom.kind == "indicator":
        return ONE if atom.args[0] == TRUE else (ZERO if atom.args[0] == FALSE else None)
    if atom.kind == "sign":
        signs = ((">", 1), ("<", -1), ("=", 0))
        return next((num(sign) for relation, sign in signs if scope.shows(op(relation, atom.args[0], 0))), None)
    rows = [row for row in zip(atom.args[::2], atom.args[1::2], strict=True) if row[0] != FALSE]
    if not rows:
        return None
    if rows[0][0] == TRUE:
        return rows[0][1]
    match rows:
        case [(Op("=", sides) as condition, value), (Op("true"), otherwise)] if not scope.is_random(condition):
            for var, other in permutations(sides):
                there = {each: other for each in scope.variables if each == var}
                if there and scope.equal(substitute(value, there), substitute(otherwise, there)):
                    return otherwise
    return op("cases", *(part for row in rows for part in row))


@PIECEWISE.bounds("indicator", "cases", "sign")
def _each_case(atom: Op, scope: Scope) -> Iterator[Term]:
    first = atom.args[0]
    if atom.kind == "cases":
        rows = list(zip(atom.args[::2], atom.args[1::2], strict=True))
    elif atom.kind == "indicator":
        rows = [(first, ONE), (TRUE, ZERO)]
    else:
        rows = [(op(">", first, 0), ONE), (op("<", first, 0), num(-1)), (TRUE, ZERO)]
    if atom.kind != "cases":
        yield conjunction(op("<=", atom, 1), op(">=", atom, 0 if atom.kind == "indicator" else -1))
    for position, (condition, value) in enumerate(rows):
        yield op("or", *(earlier for earlier, _ in rows[:position]), negated(condition), op("=", atom, value))
