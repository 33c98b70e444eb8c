r"""The pattern behind an ellipsis, as in `a_1 + \cdots + a_n`.

Candidates for the general term come from the terms beside the dots. One is accepted only if it gives every
neighbour of its own shape; anything less is refused.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from proofsteps.language.build import INDICES, INFINITY, ONE, add, integer_range, mul, neg, num, op, power, sub
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, fresh, subterms, with_children
from proofsteps.read.formula.syntax.fingerprints import Fingerprints
from proofsteps.read.formula.syntax.grammar import TIMES, Parser, is_dots
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, UnknownNotationError, find
from proofsteps.read.formula.syntax.scope import is_draft, known_sort

_Path = tuple[int, ...]
_MOST_OCCURRENCES = 4
_MOST_NEIGHBOURS = 12


@dataclass(frozen=True)
class Pattern:
    """`body` for `var` from `first` to `last` gives the items from `start` to just before `end`.

    `needs` is how many items before the dots it must give to be believed.
    """

    var: Var
    body: Term
    first: Term
    last: Term
    needs: int = 1
    start: int = 0
    end: int = 0

    def binder(self, kind: str, span: Span) -> Binder:
        return Binder(kind, self.var, integer_range(self.first, self.last), self.body, span)


def filled(parser: Parser, kind: str, items: list[Term], span: Span) -> list[Term]:
    """The terms of a sum, or the factors of a product, with a binder for each run with dots in it."""
    while any(map(is_dots, items)):
        found = _in_either_order(items, span) if kind == "add" else pattern_in(items, span)
        if kind == "add" and isinstance(found.body, Op) and found.body.kind == "neg":
            whole: Term = Op("neg", (replace(found, body=found.body.args[0]).binder("sum", span),), span)
        else:
            whole = found.binder("sum" if kind == "add" else "product", span)
        items = [*items[: found.start], whole, *items[found.end :]]
    return items


def with_signs_at_dots(row: Pieces) -> Pieces:
    r"""`a_1 + \dots a_n` and `a_1 + a_2 \dots + a_n` leave out a sign."""
    pieces: list[Piece] = []
    for place, piece in enumerate(row):
        around = (*row[max(place - 1, 0) : place], *row[place + 1 : place + 2])
        signs = [each for each in around if each.text in ("+", "-")]
        if piece.text != r"\dots" or len(around) < 2 or len(signs) != 1 or find(around, (",", *TIMES)) is not None:
            pieces.append(piece)
        elif signs[0] is around[0]:
            pieces += [piece, signs[0]._replace(span=piece.span)]
        else:
            is_summed = find(row[1:place], ("+", "-")) is not None
            pieces += [*[signs[0]._replace(span=piece.span)] * is_summed, piece]
    return pieces


def _in_either_order(items: list[Term], span: Span) -> Pattern:
    """A sum that counts down is read from its end."""
    place = next(place for place, item in enumerate(items) if is_dots(item))
    ends = [free_variables(item) for item in items[max(place - 1, 0) : place + 2 : 2]]
    is_alone = sum(map(is_dots, items)) == 1
    if (
        len(ends) < 2
        or not is_alone
        or not (set(ends[1]) < set(ends[0]) and any(map(_may_count, set(ends[0]) - set(ends[1]))))
    ):
        return pattern_in(items, span)
    try:
        found = pattern_in(items[::-1], span)
    except UnknownNotationError:
        return pattern_in(items, span)
    return replace(found, start=len(items) - found.end, end=len(items) - found.start)


def listed(parser: Parser, parts: list[Pieces], span: Span) -> list[Term]:
    r"""The terms of a list, in which a run such as `x_1, \dots, x_n` is one history."""
    items = [parser.term(part, span) for part in parts]
    while any(map(is_dots, items)):
        found = pattern_in(items, span)
        sequence: Term = Binder("sequence", found.var, INDICES, found.body, span)
        match found.body:
            case Op("at", (Var() as whole, index)) if index == found.var:
                sequence = whole
        items[found.start : found.end] = [Op("slice", (sequence, found.first, found.last), span)]
    return items


def pattern_in(items: list[Term], span: Span) -> Pattern:
    """The pattern around the first dots."""
    place, *others = (place for place, item in enumerate(items) if is_dots(item))
    if len(others) > _MOST_NEIGHBOURS:
        raise UnknownNotationError("there are too many `\\dots` here", span)
    before = items[max(place - _MOST_NEIGHBOURS, 0) : place]
    after = items[place + 1 : place + 1 + _MOST_NEIGHBOURS]
    after = after[: next((count for count, item in enumerate(after) if is_dots(item)), None)]
    var = fresh(
        Var("k" if "k" not in (each.name for each in free_variables_of(items)) else "j", INTEGER),
        free_variables_of(items),
    )
    values = Fingerprints()
    candidates = _candidates(var, before, after, values) if before else ()
    fitting = [found for each in candidates if (found := _extended(each, before, after, values))]
    if not fitting:
        raise UnknownNotationError("cannot tell the pattern that `\\dots` stands for", span)
    best = max(fitting, key=_merit)
    rivals = (each for each in fitting if each.start + each.end == best.start + best.end)
    if not all(values.agree(sub(each.last, each.first), sub(best.last, best.first)) for each in rivals if after):
        raise UnknownNotationError("`\\dots` may stand for several patterns; write one more term", span)
    return replace(best, start=place - best.start, end=place + 1 + best.end)


def _merit(pattern: Pattern) -> tuple[int, int]:
    """The most items first, then the plainest general term and ends."""
    size = 2 * len(list(subterms(pattern.body))) + len([*subterms(pattern.first), *subterms(pattern.last)])
    return pattern.start + pattern.end, -size


def _candidates(var: Var, before: list[Term], after: list[Term], values: Fingerprints) -> Iterator[Pattern]:
    """Patterns whose `first` gives the item just before the dots, and whose `last` the one just after."""
    if after:
        yield from _from_last(var, before[-1], after[0], len(before), values)
        yield from _from_difference(var, before, after[0], values)
        yield from _from_exponents(var, before[-1], after[0], values)
    elif len(before) > 1:
        yield from _endless(var, before, values)


def _from_last(var: Var, first: Term, last: Term, count: int, values: Fingerprints) -> Iterator[Pattern]:
    """The last item is the general one, with the counter in the place of some of the occurrences of a variable."""
    for end in (each for each in free_variables(last) if _may_count(each) and each.sort in (INTEGER, REAL)):
        places = list(_paths(last, end))[:_MOST_OCCURRENCES]
        # The occurrences that the first item has too are likely to be constants, and those it lacks cannot all be.
        fewest = max(len(places) - len(list(_paths(first, end))), 1)
        for chosen in combinations(places, fewest):
            body = _with_parts(last, dict.fromkeys(chosen, var))
            for start in range(count + 3):
                if values.agree(body, first, {var: num(start)}):
                    yield Pattern(var, body, num(start), end)
                    break


def _from_difference(var: Var, before: list[Term], last: Term, values: Fingerprints) -> Iterator[Pattern]:
    """The whole numbers in which the two ends differ go in equal steps."""
    first = before[-1]
    holes = _differences(first, last)
    if not holes or not all(_may_count(each) for path in holes for each in (_at(first, path), _at(last, path))):
        return
    ends = [(_at(first, path), _at(last, path)) for path in holes]
    options: list[list[Fraction]] = [[values.direction(*pair) for pair in ends]]
    options += [[Fraction(1)] * len(holes)] * (len(before) > 1 and len(set(options[0])) > 1)
    if len(before) > 1 and all(_has_path(before[-2], path) for path in holes):
        options.append([values.constant(sub(_at(first, path), _at(before[-2], path))) or Fraction(0) for path in holes])
    for steps in (each for each in options if all(each)):
        counts = [op("div", sub(end, start), step) for (start, end), step in zip(ends, steps, strict=True)]
        if not values.is_whole(counts[0]) or not all(values.agree(counts[0], count) for count in counts):
            continue
        is_numeric = not free_variables(last) or abs(steps[0]) != 1
        needs = 2 if is_numeric and not _is_index(first, holes[0]) and abs(steps[0]) != 1 else 1
        if steps[0] == 1:
            low, high = ends[0]
        else:
            low, high = num(0), values.simplest(sub(*ends[0]) if steps[0] == -1 else counts[0])
        parts = {
            path: _stepping(var, start, step, low, values)
            for path, (start, _), step in zip(holes, ends, steps, strict=True)
        }
        yield Pattern(var, _with_parts(first, parts), low, high, needs)


def _from_exponents(var: Var, first: Term, last: Term, values: Fingerprints) -> Iterator[Pattern]:
    r"""As in `a^n + a^{n-1} b + \dots + b^n`: all the numbers in a product of powers go up by one."""
    if not isinstance(first, Op) or first.kind != "mul":
        return
    first = mul(*(power(factor, 1) if isinstance(factor, Var) else factor for factor in first.args))
    numbers = {path: values.constant(_at(first, path)) or 0 for path in _number_paths(first)}
    body = _with_parts(first, {path: values.shifted(var, number - 1) for path, number in numbers.items()})
    for end in (
        values.shifted(each, offset) for each in free_variables(last) if _may_count(each) for offset in (0, -1)
    ):
        if values.agree(body, last, {var: end}):
            yield Pattern(var, body, ONE, end, needs=2)


def _endless(var: Var, before: list[Term], values: Fingerprints) -> Iterator[Pattern]:
    """The general term of a series, from its last two: whole numbers in equal steps or ratios, signs that alternate."""
    (sign, last), (other_sign, earlier) = _unsigned(before[-1]), _unsigned(before[-2])
    holes = _differences(earlier, last)
    if (
        not all(isinstance(_at(last, path), Num) for path in holes)
        or not holes
        or holes == [()] != [()] * isinstance(earlier, Num)
    ):
        entries = (part for part in subterms(earlier) if isinstance(part, Op) and part.kind == "at")
        fixed = [path for part in entries for path in _paths(last, part)]  # as the x_0 of (x - x_0)^2
        holes = [path for path in _number_paths(last) if _at(last, path) != ONE and path[:-1] not in fixed]
        pairs = [
            (Fraction(values.constant(_at(last, path)) or 0) - 1, values.constant(_at(last, path))) for path in holes
        ]
    else:
        pairs = [(values.constant(_at(earlier, path)), values.constant(_at(last, path))) for path in holes]  # type: ignore[misc]
    numbers = [(Fraction(one), Fraction(other)) for one, other in pairs if one is not None and other is not None]
    if not holes or len(numbers) < len(holes):
        return
    low = num(numbers[0][1]) if numbers[0][1] - numbers[0][0] == 1 else num(len(before))
    stepped = [_stepping(var, num(other), other - one, low, values) for one, other in numbers]
    scaled = [_scaling(var, Fraction(other), Fraction(other / one), low, values) for one, other in numbers if one]
    is_indexed = all(_is_index(last, path) for path in holes)
    for parts in (stepped, scaled):
        if len(parts) == len(holes):
            body = _with_parts(last, dict(zip(holes, parts, strict=True)))
            if sign != other_sign:
                body = mul(power(neg(1), values.shifted(var, (low.value + (sign < 0)) % 2)), body)
            elif sign < 0:
                body = neg(body)
            yield Pattern(var, body, low, INFINITY, 2 if is_indexed and parts is stepped else 3)


def _extended(pattern: Pattern, before: list[Term], after: list[Term], values: Fingerprints) -> Pattern | None:
    """The pattern over all the neighbours that it gives, whose numbers are then its `start` and `end`."""

    def run(items: list[Term], origin: Term, direction: int) -> int | None:
        for count, item in enumerate(items):
            if not values.agree(pattern.body, item, {pattern.var: add(origin, direction * count)}):
                return None if count == 0 or _is_alike(item, items[count - 1]) else count
        return len(items)

    start, end = run(before[::-1], pattern.first, -1), run(after, pattern.last, 1)
    if start is None or end is None or start < pattern.needs:
        return None
    last = values.shifted(pattern.last, end - 1) if after else pattern.last
    return replace(pattern, first=values.shifted(pattern.first, 1 - start), last=last, start=start, end=end)


def _stepping(var: Var, start: Term, step: Fraction | int, low: Term, values: Fingerprints) -> Term:
    """What is `start` where the counter is `low`, and moves by `step`."""
    moving = var if abs(step) == 1 else mul(abs(Fraction(step)), var)
    offset = values.simplest(start if low == num(0) else sub(start, mul(step, low)))
    if step < 0:
        return sub(offset, moving)
    return values.shifted(moving, offset.value) if isinstance(offset, Num) else add(offset, moving)


def _scaling(var: Var, start: Fraction, ratio: Fraction, low: Num, values: Fingerprints) -> Term:
    """What is `start` where the counter is `low`, and is multiplied by `ratio` at each step."""
    exponent = next((each for each in range(_MOST_NEIGHBOURS) if ratio**each == start), None)
    if exponent is None:
        return mul(start, power(ratio, values.shifted(var, -low.value)))
    return power(ratio, values.shifted(var, exponent - low.value))


def _unsigned(term: Term) -> tuple[int, Term]:
    return (-1, term.args[0]) if isinstance(term, Op) and term.kind == "neg" else (1, term)


def _is_alike(one: Term, other: Term) -> bool:
    """Whether two terms differ only in whole numbers within them, or are both plain numbers."""
    one, other = _unsigned(one)[1], _unsigned(other)[1]
    if not free_variables_of((one, other)):
        return True
    return all(
        path and _may_count(_at(one, path)) and _may_count(_at(other, path)) for path in _differences(one, other)
    )


def _may_count(term: Term) -> bool:
    return known_sort(term) == INTEGER or (
        is_draft(term)
        and all(not isinstance(part, Op) or part.kind in kinds_with(Is.POLYNOMIAL) for part in subterms(term))
    )


def _is_index(term: Term, path: _Path) -> bool:
    """Whether the place is a subscript or an exponent."""
    parents = (_at(term, path[:depth]) for depth in range(len(path)))
    return any(
        isinstance(parent, Op) and (parent.kind == "pow" or parent.kind in kinds_with(Is.ELEMENT)) and step
        for parent, step in zip(parents, path, strict=True)
    )


def _differences(one: Term, other: Term, path: _Path = ()) -> list[_Path]:
    if one == other:
        return []
    if isinstance(one, Op) and isinstance(other, Op) and (one.kind, len(one.args)) == (other.kind, len(other.args)):
        pairs = enumerate(zip(one.args, other.args, strict=True))
        inner = [each for step, pair in pairs for each in _differences(*pair, (*path, step))]
        if one.kind != "add" or len(inner) == 1 or not (_may_count(one) and _may_count(other)):
            return inner
    return [path]


def _paths(term: Term, wanted: Term, path: _Path = ()) -> Iterator[_Path]:
    if term == wanted:
        yield path
    elif not (isinstance(term, Binder) and term.var == wanted):
        for step, child in enumerate(children(term)):
            yield from _paths(child, wanted, (*path, step))


def _number_paths(term: Term) -> list[_Path]:
    numbers = dict.fromkeys(part for part in subterms(term) if isinstance(part, Num))
    return [path for number in numbers for path in _paths(term, number)]


def _has_path(term: Term, path: _Path) -> bool:
    return not path or (path[0] < len(children(term)) and _has_path(children(term)[path[0]], path[1:]))


def _at(term: Term, path: _Path) -> Term:
    for step in path:
        term = children(term)[step]
    return term


def _with_parts(term: Term, parts: dict[_Path, Term]) -> Term:
    if () in parts or not parts:
        return parts.get((), term)
    inner = (
        _with_parts(child, {path[1:]: part for path, part in parts.items() if path[0] == step})
        for step, child in enumerate(children(term))
    )
    return with_children(term, inner)
