"""Which random sources a term reads, and when two terms are independent.

The reads of a term may be too many, never too few: its value is a function of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from proofsteps.language.build import INFINITY, MINUS_INFINITY, integer_range, num, op, sub
from proofsteps.language.context import Declaration, Definition, Randomness
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import children, free_variables, substitute
from proofsteps.prove.engine.parts import slope
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import EXPECTATIONS, kind_of

Stretch = tuple[Term, Term]

# Ties may be broken by anything at all, so a random minimiser reads a source that is independent of nothing.
_TIES = Var("")


@dataclass(frozen=True, slots=True)
class Read:
    """The entries of `source` from a first to a last value of each index; without `stretches`, all of it."""

    source: Var
    stretches: tuple[Stretch, ...] = ()


def reads(scope: Scope, *terms: Term) -> tuple[Read, ...]:
    return tuple(dict.fromkeys(read for term in terms for read in _reads(term, scope, ())))


def as_read(term: Term, scope: Scope) -> Read | None:
    """What a name, an entry or a slice stands for, if its indices are not random."""
    match term:
        case Var():
            return Read(term)
        case Op("at", (Var() as var, *indices)) if not any(map(scope.is_random, indices)):
            return Read(var, tuple((index, index) for index in indices))
        case Op("slice", (Var() as var, first, last)) if not scope.is_random(first) and not scope.is_random(last):
            return Read(var, ((first, last),))
    return None


def _primary(var: Var, scope: Scope) -> Declaration | None:
    """The declaration of a source that is drawn by itself, with nothing random among its parameters."""
    declaration = scope.context.declared.get(var)
    if declaration is None or declaration.randomness is None or declaration.randomness.past_of:
        return None
    return None if scope.context.definitions_of(var) or any(map(scope.is_random, declaration.terms())) else declaration


def drawn(term: Term, scope: Scope) -> Randomness | None:
    """How the term is drawn, if it is one variable or entry that is a source by itself."""
    read = as_read(term, scope)
    if read is None or kind_of(term) == "slice" or _primary(read.source, scope) is None:
        return None
    if isinstance(term, Var) and hasattr(term.sort, "arity"):
        return None
    declaration = scope.declared(term)
    return declaration.randomness if declaration else None


def law_of(term: Term, scope: Scope) -> Term | None:
    return randomness.law if (randomness := drawn(term, scope)) else None


def draws_in(term: Term, scope: Scope) -> list[Term]:
    """The variables and entries that are sources, outside inner expectations and free of bound variables."""
    if kind_of(term) in EXPECTATIONS or not scope.is_random(term):
        return []
    if drawn(term, scope):
        return [term]
    found = dict.fromkeys(draw for child in children(term) for draw in draws_in(child, scope))
    return [draw for draw in found if not isinstance(term, Binder) or term.var not in free_variables(draw)]


def mutually_independent(found: Iterable[Read], scope: Scope) -> bool:
    """Whether all the entries of these sources are."""
    sources = dict.fromkeys(read.source for read in found)
    declarations = [_primary(source, scope) for source in sources]
    groups = (each.randomness.independent_group for each in declarations if each and each.randomness)
    return all(declarations) and any(set(sources) <= set(group) for group in groups)


def independent(first: tuple[Read, ...], second: tuple[Read, ...], scope: Scope) -> bool:
    if not first or not second:
        return True
    pairs = ((one, other) for one in first for other in second if one.source == other.source)
    return mutually_independent((*first, *second), scope) and all(_disjoint(*pair, scope) for pair in pairs)


def _at_most(left: Term, right: Term, scope: Scope) -> bool:
    if left == MINUS_INFINITY or right == INFINITY:
        return True
    return left != INFINITY and right != MINUS_INFINITY and scope.shows(op("<=", left, right))


def _before(left: Term, right: Term, scope: Scope) -> bool:
    return left != INFINITY and right != MINUS_INFINITY and scope.shows(op("<", left, right))


def _disjoint(one: Read, other: Read, scope: Scope) -> bool:
    return any(
        scope.shows(op("!=", low, first))
        if (low, first) == (high, last)
        else _before(high, first, scope) or _before(last, low, scope)
        for (low, high), (first, last) in zip(one.stretches, other.stretches, strict=False)
    )


def covered(found: Iterable[Read], listed: Iterable[Term], scope: Scope) -> bool:
    """Whether each read lies within one of the listed variables, entries and slices."""
    covers = [read for term in listed if (read := as_read(term, scope))]
    return all(any(_within(read, cover, scope) for cover in covers) for read in found)


def _within(read: Read, cover: Read, scope: Scope) -> bool:
    if read.source != cover.source or len(read.stretches) < len(cover.stretches):
        return False
    start = num(scope.context.declared[read.source].start)
    return all(
        (_at_most(first, low, scope) or _at_most(first, start, scope)) and _at_most(high, last, scope)
        for (low, high), (first, last) in zip(read.stretches, cover.stretches, strict=False)
    )


def _reads(term: Term, scope: Scope, open_names: tuple[Var, ...]) -> Iterator[Read]:
    """A name in `open_names` is being traced already, so it is reported as if it were a source."""
    if not scope.is_random(term):
        return
    if read := as_read(term, scope):
        yield from _traced(read, scope, open_names)
    elif isinstance(term, Binder):
        if term.kind.startswith("arg"):
            yield Read(_TIES)
        yield from _reads(term.domain, scope, open_names)
        yield from (_widened(read, term.var, term.domain, scope) for read in _reads(term.body, scope, open_names))
    else:
        parts = children(term)[1:] if kind_of(term) == "expectation_given" else children(term)
        yield from (read for part in parts for read in _reads(part, scope, open_names))


def _widened(read: Read, var: Var, domain: Term | None, scope: Scope) -> Read:
    """What is read as the variable runs through the domain."""
    ends = domain.args if isinstance(domain, Op) and domain.kind == "range" and not scope.is_random(domain) else None

    def extreme(end: Term, side: int) -> Term:
        if var not in free_variables(end):
            return end
        rate = (slope(end, var, scope) or scope.normal(num(0))).constant
        chosen = ends[side if rate > 0 else 1 - side] if ends and rate else INFINITY
        if chosen in (INFINITY, MINUS_INFINITY):
            return (MINUS_INFINITY, INFINITY)[side]
        return substitute(end, {var: chosen})

    return replace(read, stretches=tuple((extreme(low, 0), extreme(high, 1)) for low, high in read.stretches))


def _traced(read: Read, scope: Scope, open_names: tuple[Var, ...]) -> Iterator[Read]:
    var = read.source
    if var in open_names:
        yield read
        return
    declaration = scope.context.declared.get(var)
    randomness = declaration.randomness if declaration else None
    definitions = scope.context.definitions_of(var)
    if randomness and (definitions or not randomness.past_of):
        yield read
    elif randomness is None and not definitions:
        return
    place = Var("", INTEGER, len(open_names) + 1)
    names = (*open_names, var)
    found = [each for definition in definitions for each in _defined_from(definition, place, scope, names)]
    for sequence in randomness.past_of if randomness else ():
        before = Read(sequence, ((MINUS_INFINITY, sub(place, 1)),) if getattr(sequence.sort, "arity", 0) == 1 else ())
        found += _traced(before, scope, names) if scope.is_random(sequence) else ()
    earlier = [each for each in found if each.source == var]
    domain = None
    if len(read.stretches) == 1 and all(_ends_by(each, place, scope) for each in earlier):
        domain = integer_range(MINUS_INFINITY if earlier else read.stretches[0][0], read.stretches[0][1])
    yield from (_widened(each, place, domain, scope) for each in found if each.source != var)


def _ends_by(read: Read, place: Var, scope: Scope) -> bool:
    return len(read.stretches) == 1 and _at_most(read.stretches[0][1], place, scope)


def _defined_from(definition: Definition, place: Var, scope: Scope, names: tuple[Var, ...]) -> Iterator[Read]:
    """What the entry at `place` reads by this definition."""
    body, loose = definition.body, (*definition.variables, *definition.parameters)
    if len(definition.indices) == 1:
        _, body = definition.instance((place,), definition.parameters)
    for read in _reads(body, scope, names):
        for var in loose:
            read = _widened(read, var, None, scope)
        yield read
