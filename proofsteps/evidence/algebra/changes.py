"""The slips of the pen that one change of a skimmed side undoes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal, NamedTuple

from proofsteps.evidence.algebra.parts import Part, number, quantities_of
from proofsteps.language.evidence import Rewording
from proofsteps.language.source import Edit
from proofsteps.read.formula.syntax.decoration import is_capital
from proofsteps.read.formula.syntax.pieces import Pieces, span_over, spelt, walk
from proofsteps.read.formula.syntax.spelling import words

# These take in any sign or factor.
_ELASTIC = words(r"O o \mathcal{O} \dots \infty C \mathrm{const} \mathrm{Const} \mathrm{constant}")
_MISTAKEN = {r"\sin": r"\cos", r"\cos": r"\sin", r"\sinh": r"\cosh", r"\cosh": r"\sinh"}
_HALF = r"\frac{1}{2}"
_MOST_TERMS = 10
Slip = Literal["sign", "power", "number", "factor", "size", "ratio", "operator", "name", "index", "counter"]


class Change(NamedTuple):
    """It gives the `new` part or side, by putting `text` for the `pieces` from `start` to `end`."""

    new: Part
    slip: Slip
    pieces: Pieces
    start: int
    end: int
    text: str

    def rewording(self, side: Pieces) -> Rewording:
        new = spelt(self.pieces[: self.start]) + self.text + spelt(self.pieces[self.end :])
        return Rewording(spelt(self.pieces), new, span_over(self.pieces), self._edits(side, new))

    def _edits(self, side: Pieces, new: str) -> tuple[Edit, ...]:
        """None where a macro has put something else in the same stretch of the source."""
        span, own = span_over(self.pieces), {id(each.span) for each in walk(self.pieces)}
        inside = [each for each in walk(side) if span.start <= each.span.start and each.span.end <= span.end]
        strangers = [each for each in inside if not each.is_bracket("{") and id(each.span) not in own]
        spans = [(each.span.start, each.span.end) for each in inside if not each.is_bracket("{")]
        if strangers or len(set(spans)) < len(spans):
            return ()
        if any(each.is_bracket("{") and each.inside == tuple(self.pieces) for each in inside) and len(new) > 1:
            return (Edit(span, f"{{{new}}}"),)  # an argument without braces
        if self.start < self.end:
            is_command = self.text[:1] == "\\" and self.text[-1].isalpha()
            return (Edit(span_over(self.pieces[self.start : self.end]), self.text + " " * is_command),)
        if not self.start:
            return (Edit(replace(span, end=span.start), self.text),)
        last = self.pieces[self.start - 1].span
        return (Edit(replace(last, start=last.end, column=last.column + last.end - last.start), self.text),)


Changing = Callable[[Part], Iterable[Change]]


def _whole(new: Part, slip: Slip, pieces: Pieces, text: str) -> Change:
    return Change(new, slip, pieces, 0, len(pieces), text)


def _before(new: Part, slip: Slip, pieces: Pieces, text: str) -> Change:
    return Change(new, slip, pieces, 0, 0, text)


def _after(new: Part, slip: Slip, pieces: Pieces, text: str) -> Change:
    return Change(new, slip, pieces, len(pieces), len(pieces), text)


def _none(_: Part) -> Iterable[Change]:
    return ()


def changes(side: Part, of_values: Changing, of_indices: Changing = _none) -> Iterator[Change]:
    if side.pieces:
        yield from of_values(side)
    if side.kind == "mean" and side.text.startswith(("E", r"\Cov")):  # one of a sample is as good as the next
        of_indices = _none
    for place, part in enumerate(side.parts):
        is_index = place < side.indices or (side.kind == "total" and place > 0)
        if is_index:
            found = (each for inner in (part,) if inner.pieces for each in of_indices(inner))
        elif _has_own_value(side, place):
            found = changes(part, of_values, of_indices)  # type: ignore[assignment]
        else:
            continue
        for each in found:
            if side.text.startswith(r"\arg") and each.slip == "power" and each.pieces == part.pieces:
                continue  # a square has its optimum at the same place
            if side.kind == "power" and not place and each.new.text == "1":
                continue  # any power of 1 is 1
            if side.kind == "mean" and each.slip == "name" and each.text.lower() == spelt(each.pieces).lower():
                continue  # a random variable may be given its value
            is_place = side.kind == "call" and each.slip == "number" and part.kind == "number"
            yield each._replace(
                slip="index" if is_place else each.slip,
                new=side.having((*side.parts[:place], each.new, *side.parts[place + 1 :])),
            )


def shortened(side: Part) -> Iterator[Part]:
    """Without one or two terms of one of its sums."""
    count = len(side.parts) if side.kind == "sum" and len(side.parts) <= _MOST_TERMS else 0
    for gone in (*combinations(range(count), 1), *combinations(range(count), 2)) if count > 1 else ():
        yield side.having(tuple(each for place, each in enumerate(side.parts) if place not in gone))
    for place, part in enumerate(side.parts[side.indices :], side.indices):
        yield from (side.having((*side.parts[:place], each, *side.parts[place + 1 :])) for each in shortened(part))


def without_a_term(part: Part) -> Iterator[tuple[Part, Part]]:
    """What is left of a sum, and the term."""
    terms = part.bare.parts if part.bare.kind == "sum" else ()
    for place, term in enumerate(terms):
        if term.pieces and _ELASTIC.isdisjoint(term.heads):
            yield part.bare.having((*terms[:place], *terms[place + 1 :])), term


def _has_own_value(whole: Part, place: int) -> bool:
    if whole.kind == "power":
        return not (place and _may_be_idempotent(whole.parts[0]))
    if whole.kind == "joint" or (whole.kind == "derivative" and place):
        return False
    return _ELASTIC.isdisjoint(each.text for each in (whole, *(whole.parts if whole.kind == "product" else ())))


def _may_be_idempotent(part: Part) -> bool:
    """As a projection or an indicator is, or a product of matrices, or I minus that."""
    if part.kind in ("function", "mean"):
        return False
    letters = [each.text for each in quantities_of(part) if each.text not in "ijk"]
    is_sum = any(each.kind == "sum" and len(each.parts) > 1 for each in part.within)
    has_identity = any(each.kind == "number" and not each.pieces for each in part.within)
    is_upper = all(is_capital(each) or "{1}" in each for each in letters)
    return bool(letters) and is_upper and (has_identity or not is_sum)


def of_arithmetic(part: Part, sizes: Sequence[str] = ()) -> Iterator[Change]:
    """Another sign, a near number, a ratio the other way up, or a square or a factor of 2 more or less."""
    if not _ELASTIC.isdisjoint(part.heads):
        return
    yield from of_signs(part)
    yield from of_squares(part)
    yield from of_exponents(part, sizes)
    pieces = part.pieces
    match part:
        case Part("number", text=text) if text.isdecimal() and (value := int(text)):
            for other in dict.fromkeys((2 * value, value + 1, value - 1 if value % 2 else value // 2, value - 1)):
                yield from [_whole(number(str(other)), "number", pieces, str(other))] if other else ()
        case Part("product", (first, _, *_), (Part("number", text="2"), *factors)) if first.text == "2":
            yield Change(part.having(tuple(factors)), "factor", pieces, 0, 1, "")
        case Part("ratio", (fraction,), (above, below)):
            text = rf"\frac{{{spelt(fraction.argument(1))}}}{{{spelt(fraction.argument(0))}}}"
            yield _whole(part.having((below, above)), "ratio", pieces, text)
        case Part("power", _, (base, exponent)) if exponent.heads and exponent.pieces:
            yield from (each._replace(new=part.having((base, each.new))) for each in of_index(exponent, ()))
        case Part("function", (first, *_), text=text) if text in _MISTAKEN:
            yield Change(
                Part("function", pieces, part.parts, _MISTAKEN[text]), "operator", pieces, 0, 1, _MISTAKEN[text]
            )
        case Part("transpose", (*_, last), (matrix,)) if last.text == "^" and _is_never_orthogonal(matrix.bare):
            inverse = Part("ratio", pieces, (number("1"), matrix))
            yield Change(inverse, "operator", pieces, len(pieces) - 1, len(pieces), "^{-1}")
    if spelt(pieces[:1]) == _HALF:
        if part.kind == "product":
            yield Change(part.having(part.parts[1:]), "factor", pieces, 0, 1, "")
    elif part.kind not in ("number", "sum", "minus") and pieces[0].kind != "number":
        yield _before(Part("product", pieces, (number("2"), part)), "factor", pieces, "2")
        yield _before(Part("ratio", pieces, (part, number("2"))), "factor", pieces, _HALF)


def of_exponents(part: Part, letters: Iterable[str]) -> Iterator[Change]:
    """A bracket that has lost its power n."""
    for letter in letters if part.kind == "sum" and len(part.pieces) == 1 and part.pieces[0].is_bracket("(") else ():
        yield _after(Part("power", part.pieces, (part, Part("name", text=letter))), "size", part.pieces, f"^{letter}")


def of_signs(part: Part) -> Iterator[Change]:
    first = part.pieces[0]
    if first.text in ("+", "-") and len(part.parts) == 1 and part.kind in ("sum", "minus"):
        is_minus = part.kind == "minus"
        yield _whole(Part("sum" if is_minus else "minus", part.pieces, part.parts), "sign", (first,), "-+"[is_minus])
    # A term that has no sign opens the inside of a sum or a function.
    is_open = (part.kind == "sum" and len(part.parts) > 1) or (part.kind, part.text) == ("function", r"\exp")
    if is_open and _can_take_a_sign(lead := part.parts[0]):
        yield _before(part.having((Part("minus", (), (lead,)), *part.parts[1:])), "sign", lead.pieces, "-")


def _can_take_a_sign(part: Part) -> bool:
    return bool(part.pieces) and part.pieces[0].text not in "+-" and (part.kind != "sum" or len(part.parts) == 1)


def negated(side: Part) -> Iterator[Change]:
    """Of a side that is one term. To minimise -f is loosely said to equal maximising f."""
    if _can_take_a_sign(side) and not side.text.startswith((r"\max", r"\min")) and _ELASTIC.isdisjoint(side.heads):
        yield _before(Part("minus", (), (side,)), "sign", side.pieces, "-")


def of_squares(part: Part) -> Iterator[Change]:
    pieces = part.pieces
    match part:
        case Part("power", _, (base, Part("number", text="2"))) if not _may_be_idempotent(base):
            place = next((at for at, each in reversed(list(enumerate(pieces))) if spelt([each]) == "^{2}"), None)
            yield from [Change(base, "power", pieces, place, place + 1, "")] if place else ()
    is_closed = pieces[-1].kind == "bracket" and (len(pieces) == 1 or part.text[:1] == "E")
    is_raised = any(each.text in ("^", "'") for each in pieces)
    if (part.kind in ("name", "call") or is_closed or part.text == "|") and not (is_raised or _may_be_idempotent(part)):
        yield _after(Part("power", pieces, (part, number("2"))), "power", pieces, "^2")


def _is_never_orthogonal(matrix: Part) -> bool:
    """A sum, or a product such as AᵀA."""
    if matrix.kind == "product":
        first, last = matrix.parts[0], matrix.parts[-1]
        return first.kind == "transpose" and first.parts[0].key == last.key and is_capital(last.text)
    return matrix.kind == "sum" and any(_is_never_orthogonal(each.bare) for each in matrix.parts)


def of_index(index: Part, letters: Iterable[str]) -> Iterator[Change]:
    """An index or a limit that is off by one, or has another of the step's `letters`."""
    match index:
        case Part("number", text=text) if text in "012":
            for other in {abs(int(text) - 1), int(text) + 1} - {3}:
                yield _whole(number(str(other)), "index", index.pieces, str(other))
        case Part("name", text=text):
            for sign, term in (("+", number("1")), ("-", Part("minus", (), (number("1"),)))):
                yield _after(Part("sum", (), (index, term)), "index", index.pieces, sign + "1")
            for letter in letters:
                yield from (
                    [_whole(Part("name", text=letter), "counter", index.pieces, letter)] if letter != text else ()
                )
        case Part("sum", pieces, (name, Part("sum" | "minus", (_, _), (Part("number", text="1"),)) as added)):
            yield Change(name, "index", pieces, len(pieces) - 2, len(pieces), "")
            for each in of_signs(added):
                yield each._replace(new=index.having((name, each.new)), slip="index")


def unadorned(name: str) -> str:
    """A font is often forgotten, and that is no slip."""
    return re.sub(r"\\math[a-z]+|\\vec|[{}]", "", name)


def of_names(part: Part, names: Sequence[Part], only: Sequence[str] = ()) -> Iterator[Change]:
    """Another of the step's `names`, of the same form. If `only` some can be at fault, one of those goes or comes."""
    for other in names if part.kind == "name" or part.is_call else ():
        is_like = (other.indices, len(other.parts)) == (part.indices, len(part.parts))
        is_like = is_like and other.text[len(other.pieces[0].text) :] == part.text[len(part.pieces[0].text) :]
        is_like = is_like and unadorned(other.text) != unadorned(part.text)
        if is_like and (not only or part.text in only or other.text in only):
            new = Part(other.kind, part.pieces, part.parts, other.text, (), part.indices, part.primes)
            at = int(part.pieces[0].text == r"\nabla")
            yield _whole(new, "name", part.pieces[at : at + 1], other.pieces[other.pieces[0].text == r"\nabla"].text)
