"""What authors do to a line to get the next: sum it, unroll it, or put both sides through a monotone function.

Each move gives a statement that follows from the line under some conditions. The goal's shape proposes it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsteps.judge.inference.carrying import Carried
from proofsteps.judge.inference.matching import plus, shifted, tidied
from proofsteps.language.build import (
    ONE,
    ZERO,
    add,
    conjunction,
    for_every,
    integer_range,
    mul,
    op,
    power,
    sub,
    summation,
)
from proofsteps.language.chains import composed
from proofsteps.language.context import Context
from proofsteps.language.messages.proofs import Argued
from proofsteps.language.shapes import is_zero, sort_of
from proofsteps.language.sorts import INTEGER, REAL, Scalar
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import alike, apart, exchanged, free_variables, fresh, substitute, subterms
from proofsteps.prove.engine.syntax import closed_subterms

_MOST_RANGES = 3


class Move(NamedTuple):
    how: Argued
    claim: Term
    conditions: tuple[Term, ...] = ()


def oriented(claim: Op) -> tuple[Term, str, Term]:
    """With ≤ or =, which is all that a move keeps."""
    left, right = claim.args
    return (right, "<=", left) if claim.kind[0] == ">" else (left, "=" if claim.kind == "=" else "<=", right)


def mapped(claim: Op, kinds: frozenset[str], context: Context) -> Iterator[Move]:
    """`kinds` are the operators that the goal has."""
    low, relation, high = oriented(claim)
    if not isinstance(sort_of(low), Scalar):
        for norm in ("norm",) if relation == "=" and "norm" in kinds else ():
            yield Move(Argued.MAPPED, op("=", op(norm, low), op(norm, high)))
        return
    own = {part.kind for part in subterms(claim) if isinstance(part, Op)}
    if "log" in kinds and not own.isdisjoint(("exp", "pow")):
        yield Move(Argued.MAPPED, op(relation, op("log", low), op("log", high)), (op(">", low, 0),))
    if "log" in own and not kinds.isdisjoint(("exp", "pow")):
        yield Move(Argued.MAPPED, op(relation, op("exp", low), op("exp", high)))
    if "sqrt" in kinds and "pow" in own:
        yield Move(Argued.MAPPED, op(relation, op("sqrt", low), op("sqrt", high)), (op(">=", low, 0),))
    if "sqrt" in own and "pow" in kinds:
        yield Move(Argued.MAPPED, op(relation, power(low, 2), power(high, 2)), (op(">=", low, 0),))
    if "abs" in kinds and relation == "=" and "abs" not in own:
        yield Move(Argued.MAPPED, op("=", op("abs", low), op("abs", high)))
    if "expectation" in kinds and context.is_random(claim):
        yield Move(Argued.MAPPED, op(relation, op("expectation", low), op("expectation", high)))


def conditioned(claim: Op, present: Sequence[Term]) -> Iterator[Move]:
    """Where the goal has the conditional mean of one of its sides."""
    low, relation, high = oriented(claim)
    for part in present:
        if isinstance(part, Op) and part.kind == "expectation_given" and part.args[0] in (low, high):
            yield Move(Argued.MAPPED, op(relation, *(op(part.kind, side, *part.args[1:]) for side in (low, high))))


def opened(claim: Op) -> Iterator[Op]:
    """What a bound on a length or an absolute value says of what is inside."""
    low, relation, high = oriented(claim)
    if relation == "<=" and isinstance(low, Op) and low.kind == "abs":
        yield from (op(claim.kind.replace(">", "<"), each, high) for each in (low.args[0], op("neg", low.args[0])))
    if relation == "<=" and isinstance(low, Op) and low.kind in ("abs", "norm"):
        yield op("<=", power(low, 2), power(high, 2))


def between(lower: Op, upper: Op) -> Op | None:
    """From a ≤ b and b ≤ c."""
    (low, first, middle), (same, second, high) = oriented(lower), oriented(upper)
    relation = composed(first, second)
    return op(relation, low, high) if relation and middle == same and free_variables(middle) and low != high else None


def _counters(line: Carried) -> list[Var]:
    return [var for var in line.general if var.sort == INTEGER]


def throughout(line: Carried, counter: Var, index: Var, domain: Term) -> tuple[Term, ...]:
    conditions = [substitute(each, {counter: index}) for each in line.conditions]
    own = [each for each in conditions if index in free_variables(each)]
    return (
        *(each for each in conditions if each not in own),
        *([for_every(index, conjunction(*own), domain)] if own else []),
    )


def summed(line: Carried, present: Sequence[Term], context: Context) -> Iterator[Move]:
    """Over the ranges of the goal's sums, or else up to an index that the goal reads, where the sum has telescoped."""
    low, relation, high = oriented(line.claim)
    for counter in _counters(line):
        sums = (part.domain for part in present if isinstance(part, Binder) and part.kind == "sum")
        ranges = [each for each in sums if isinstance(each, Op) and each.kind == "range"]
        spans = _spans(line, counter, present) if not ranges and counter not in present else ()
        ranges += [integer_range(start, plus(end, -1)) for start, end in spans]
        ranges = [each for each in dict.fromkeys(ranges) if op("infinity") not in each.args]
        for domain in ranges[:_MOST_RANGES] if isinstance(sort_of(low), Scalar) else ():
            index = fresh(Var(counter.name, INTEGER, 1), (*context.declared, *free_variables(domain)))
            left, right = (Binder("sum", index, domain, substitute(side, {counter: index})) for side in (low, high))
            yield Move(Argued.SUMMED, op(relation, left, right), throughout(line, counter, index, domain))


def multiplied(line: Carried, present: Sequence[Term]) -> Iterator[Move]:
    """Over the ranges of the goal's products."""
    low, relation, high = oriented(line.claim)
    products = [part for part in present if isinstance(part, Binder) and part.kind == "product"]
    for counter in _counters(line) if isinstance(sort_of(low), Scalar) else ():
        for domain in list(dict.fromkeys(each.domain for each in products))[:_MOST_RANGES]:
            index = fresh(
                Var(counter.name, INTEGER, 1), free_variables(op("tuple", domain, line.claim, *line.conditions))
            )
            left, right = (Binder("product", index, domain, substitute(side, {counter: index})) for side in (low, high))
            signs = [for_every(index, op(">=", left.body, 0), domain)] * (relation != "=")
            if isinstance(domain, Op) and domain.kind == "range" and op("infinity") not in domain.args:
                yield Move(
                    Argued.MULTIPLIED, op(relation, left, right), (*throughout(line, counter, index, domain), *signs)
                )


def substituted(claim: Op, goal: Op) -> Iterator[Move]:
    """An equation of vectors or matrices cannot be added to one of numbers, but it can be put into it."""
    if claim.kind == "=" and not isinstance(sort_of(claim.args[0]), Scalar):
        names = free_variables(claim)
        for old, new in (claim.args, claim.args[::-1]):
            changed = {side: exchanged(apart(side, names), old, new) for side in goal.args if free_variables(old)}
            yield from (Move(Argued.SUBSTITUTED, op("=", *each)) for each in changed.items() if not alike(*each))


def put_into(equation: Op, line: Op) -> Iterator[Move]:
    """A vector that is known to vanish, in another line."""
    old, new = equation.args
    is_vanishing = equation.kind == "=" and is_zero(new) and not isinstance(sort_of(old), Scalar)
    if is_vanishing and line != equation and old in closed_subterms(line):
        yield Move(Argued.SUBSTITUTED, exchanged(line, old, mul(ZERO, old)))


def _indices(terms: Sequence[Term], sequences: set[Term]) -> list[Term]:
    reads = (part for part in terms if isinstance(part, Op) and part.kind == "at" and part.args[0] in sequences)
    return list(dict.fromkeys(part.args[1] for part in reads))


def _spans(line: Carried, counter: Var, present: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """For a line that relates neighbouring entries: from which round to which the goal goes, as values of t."""
    parts = list(subterms(line.claim))
    sequences = {
        part.args[0] for part in parts if isinstance(part, Op) and part.kind == "at" and counter in free_variables(part)
    }
    offsets = {
        0 if each == counter else shift[1]
        for each in _indices(parts, sequences)
        if (shift := shifted(each) or (counter, 0))
    }
    if len(offsets) == 2:
        read = _indices(present, sequences)
        starts = [each for each in read if isinstance(each, Num)] or [ZERO, ONE]
        for start in starts[:2]:
            for end in [each for each in read if not isinstance(each, Num)][:2]:
                yield plus(start, -min(offsets)), plus(end, -min(offsets))


def relates_rounds(line: Carried, goal: Term) -> bool:
    """Whether the line is a recurrence for a sequence of the goal, with the later round on one side."""
    for counter in _counters(line):
        later = [side for side in line.claim.args if len(_offsets(side, counter)) == 1]
        if later and len(_offsets(goal, counter)) < 2 and any(_spans(line, counter, list(subterms(goal)))):
            return True
    return False


def _offsets(term: Term, counter: Var) -> set[Term]:
    reads = (part for part in subterms(term) if isinstance(part, Op) and part.kind == "at")
    return {part.args[1] for part in reads if counter in free_variables(part.args[1])}


def at_round(term: Term, counter: Var, value: Term) -> Term:
    return tidied(substitute(term, {counter: value}))


def unrolled(line: Carried, present: Sequence[Term], context: Context) -> Iterator[Move]:
    """From a(t + 1) ≤ q a(t) + b, with q ≥ 0 and b the same in each round."""
    later, bound = line.claim.args
    relation = line.claim.kind if line.claim.kind == "=" else line.claim.kind[0] + "="
    for counter in _counters(line):
        earlier, unknown = at_round(later, counter, plus(counter, -1)), Var("#a", REAL)
        shape = exchanged(bound, earlier, unknown)
        if (
            counter in free_variables(shape)
            or unknown not in free_variables(shape)
            or not isinstance(sort_of(later), Scalar)
        ):
            continue
        rest, ratio = _affine(shape, unknown)
        for start, end in _spans(line, counter, present):
            index = fresh(Var("j", INTEGER, 1), context.declared)
            rounds = plus(end, -int(start.value)) if isinstance(start, Num) else sub(end, start)
            total = mul(power(ratio, rounds), at_round(earlier, counter, start))
            if rest != ZERO:
                total = add(total, mul(rest, summation(index, 0, plus(rounds, -1), power(ratio, index))))
            conditions = (
                op("=", bound, add(mul(ratio, earlier), rest)),
                op(">=", end, start),
                *([op(">=", ratio, 0)] if relation != "=" else []),
                *throughout(line, counter, index, integer_range(start, plus(end, -1))),
            )
            yield Move(Argued.UNROLLED, op(relation, at_round(earlier, counter, end), total), conditions)


def _affine(term: Term, var: Var) -> tuple[Term, Term]:
    """(b, q) for q x + b. The prover confirms it."""
    parts = term.args if isinstance(term, Op) and term.kind == "add" else (term,)
    rest = add(*(each for each in parts if var not in free_variables(each)))

    def coefficient(part: Term) -> Term:
        if isinstance(part, Op) and part.kind == "mul" and var in part.args:
            return mul(*(each for each in part.args if each != var))
        return substitute(part, {var: ONE})

    return rest, add(*(coefficient(each) for each in parts if var in free_variables(each)))
