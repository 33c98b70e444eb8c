r"""`\approx` before a numeral: the value is that numeral, when rounded or cut off at its last digit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from proofsteps.context.modes.restating import Row
from proofsteps.language.build import div, mul, num, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.problem import relevant
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import free_variables, rewrite, subterms
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.syntax.scope import known_sort

_SIGNS = (r"\approx", r"\simeq", r"\approxeq", r"\thickapprox")
_NUMERAL = re.compile(
    r"(?P<sign>-?)(?P<whole>\d{0,30})(?:\.(?P<places>\d{1,30}))?(?P<per_cent>\\%)?"
    r"(?:\\(?:times|cdot)(?:10|\{10\})\^(?:\{(?P<power>-?\d{1,2})\}|(?P<digit>\d)))?"
)
_THOUSANDS = re.compile(r"(?<=\d)\{,\}(?=\d{3}(?!\d))")
_INVERSES = frozenset(OPERATORS[kind].inverse for kind in kinds_with(Is.OF_AN_ANGLE))
_OWN_TOLERANCE = (Alternative.ROUNDED, Alternative.FLOATING_POINT, Alternative.BINARY)
# Shares of the value: what rounded inputs explain, and what an estimate does.
_ROUNDINGS, _ESTIMATED, _ONE_DIGIT = Fraction(1, 200), Fraction(1, 5), Fraction(1, 2)
_UNITS = (60, 100, 10**3, 10**6, 10**9)  # minutes, per cent, kilo, mega and giga
_MOST_DIGITS = 8


@dataclass(frozen=True)
class _Numeral:
    """`unit` is that of its last digit, or of the last that is no 0 in a whole number."""

    value: Fraction
    unit: Fraction
    is_padded: bool
    is_scaled: bool

    def digits(self) -> tuple[Fraction, Fraction]:
        """Below and above: 1900 is not 1000 cut off."""
        inwards, outwards = self.unit / 2, self.unit / 2 if self.is_padded else self.unit
        return (inwards, outwards) if self.value > 0 else (outwards, inwards)

    @property
    def leeway(self) -> Fraction:
        size = abs(self.value)
        return max(2 * self.unit, (_ONE_DIGIT if size < 10 * self.unit else _ESTIMATED) * size)

    def miscopied(self) -> list[Fraction]:
        """What it would be with one digit before the last changed, or two swapped. Estimates seldom err so."""
        size = abs(self.value)
        digits = str(size / self.unit)
        places = range(len(digits) - 1) if 2 < len(digits) <= _MOST_DIGITS else range(0)
        others = [digits[:at] + new + digits[at + 1 :] for at in places for new in "0123456789"]
        others += [digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in places]
        sizes = (int(each) * self.unit for each in dict.fromkeys(others))
        least = max(2 * self.unit, _ROUNDINGS * size)
        return [each * self.value / size for each in sizes if least < abs(each - size) <= self.leeway]


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    first, second, *others = row.chain.sides
    is_lone = not others and row.chain.links[0].relation in _SIGNS
    if is_lone and "." in texts(first.tokens) and _numeral(first.tokens) and not _numeral(second.tokens):
        row = replace(row, chain=replace(row.chain, sides=(second, first)))
    pairs = zip(row.chain.links, row.chain.sides[1:], strict=True)
    numerals = [_numeral(side.tokens) if link.relation in _SIGNS else None for link, side in pairs]
    for place, plain in row.equations(_SIGNS) if any(numerals) else ():
        if (numeral := numerals[place]) and plain.sides and _has_one_value(plain.sides[0], plain.context):
            link = row.chain.links[place]
            is_rough = row.around.speaks_of_estimates or bool(link.remark)
            estimate = [Meaning(None, plain.context, Alternative.ESTIMATE())] * is_rough
            meaning = _within(plain.sides[0], numeral, *numeral.digits(), plain.context)
            yield place, Mode(meaning, (*estimate, *_looser(plain, plain.sides[0], numeral)))


def within_its_digits(plain: Step, tokens: Tokens) -> Op | None:
    """That the left side is the numeral of these tokens, as one comparison."""
    if not ((numeral := _numeral(tokens)) and plain.sides and _has_one_value(plain.sides[0], plain.context)):
        return None
    below, above = numeral.digits()
    return op("<", _distance(plain.sides[0], [numeral.value + (above - below) / 2]), num((above + below) / 2))


def _numeral(tokens: Tokens) -> _Numeral | None:
    found = _NUMERAL.fullmatch(_THOUSANDS.sub("", "".join(texts(tokens)).rstrip(".,")))
    if not found or not (digits := found["whole"] + (found["places"] or "")).strip("0"):
        return None
    zeros = 0 if found["places"] else len(digits) - len(digits.rstrip("0"))
    power = int(found["power"] or found["digit"] or 0) - len(found["places"] or "") - 2 * bool(found["per_cent"])
    last = Fraction(10) ** power
    return _Numeral(
        int(found["sign"] + digits) * last, last * 10**zeros, zeros > 0, any(found.group("per_cent", "power", "digit"))
    )


def _has_one_value(side: Term, context: Context) -> bool:
    """Of anything else, the sign says what happens in some limit."""
    needed = relevant(replace(context, hypotheses=()), (side,)) if free_variables(side) else Context()
    is_given = (
        needed.definitions_of(each.var) or (each.randomness and isinstance(each.randomness.law, Op))
        for each in needed.declarations
    )
    return isinstance(known_sort(side), Scalar) and all(is_given) and not context.is_random(side)


def _within(left: Term, numeral: _Numeral, below: Fraction, above: Fraction, context: Context) -> Meaning:
    """What is cut off is less than a unit."""
    low = op(">" if below == numeral.unit else ">=", left, num(numeral.value - below))
    high = op("<" if above == numeral.unit else "<=", left, num(numeral.value + above))
    return Meaning((Part(Restated.DIGITS(), low), Part(Restated.DIGITS(), high)), context)


def _looser(plain: Step, left: Term, numeral: _Numeral) -> Iterator[Meaning]:
    leeway, context = numeral.leeway, plain.context
    near = op("<=", _distance(left, [numeral.value]), num(leeway))
    unexplained = [op(">", _distance(left, others), num(numeral.unit / 2))] if (others := numeral.miscopied()) else []
    yield Meaning(tuple(Part(Restated.DIGITS(), each) for each in (near, *unexplained)), context, Alternative.NEARLY())
    if not numeral.is_scaled:
        scales = [Fraction(each) ** way for each in _UNITS for way in (1, -1)]
        rescaled = op("min", *(_distance(mul(each, left), [numeral.value]) for each in scales))
        yield Meaning((Part(Restated.DIGITS(), op("<=", rescaled, num(leeway))),), context, Alternative.ESTIMATE())
    if (in_degrees := rewrite(left, _in_degrees)) != left and op("pi") not in subterms(left):
        yield replace(_within(in_degrees, numeral, leeway, leeway, context), note=Alternative.DEGREES())
    for rival in plain.rivals:
        other = rival.context_from(context)
        if rival.claim is None:
            yield Meaning(None, other, rival.note)
        elif rival.note.kind in _OWN_TOLERANCE:
            yield Meaning((Part(Restated.DIGITS(), rival.claim),), other, rival.note)
        else:
            yield replace(_within(rival.claim.args[0], numeral, leeway, leeway, other), note=rival.note)


def _distance(left: Term, values: list[Fraction]) -> Term:
    gaps = [op("abs", sub(left, each)) for each in values]
    return op("min", *gaps) if gaps[1:] else gaps[0]


def _in_degrees(term: Term) -> Term:
    if isinstance(term, Op) and term.kind in kinds_with(Is.OF_AN_ANGLE):
        return op(term.kind, div(mul(*term.args, op("pi")), 180))
    return div(mul(180, term), op("pi")) if isinstance(term, Op) and term.kind in _INVERSES else term
