"""A part of a formula that is a sign or a square away from a formula that everybody knows."""

from cmath import isclose
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from proofsteps.evidence.algebra.changes import Change, changes, of_signs, of_squares
from proofsteps.evidence.algebra.parts import ARITHMETIC, Part, quantities_of
from proofsteps.evidence.algebra.skimming import Habits, Skimmer
from proofsteps.evidence.algebra.stand_ins import Choice, StandIns
from proofsteps.language.evidence import Evidence, Feature
from proofsteps.language.messages.verdicts import Sign
from proofsteps.read.document.scan import formula
from proofsteps.read.formula.syntax.grouping import grouped
from proofsteps.read.formula.syntax.pieces import spelt, split

_CENTRED = ("x", "x - m", "x + m")
_VARIANCES = ("s^2", "s", "(1/s)", "(1/s^2)")
# Each in all its usual forms, since one form is an edit away from another.
FORMULAS = {
    "the normal density": tuple(
        rf"\frac{{\exp(-\frac{{({centred})^2}}{{2 {variance}}})}}{{\sqrt{{2 \pi {variance}}}}}"
        for centred in _CENTRED
        for variance in (*_VARIANCES, r"\cdot 1")
    ),
    "the logarithm of the normal density": tuple(
        rf"{sign}(\frac{{({centred})^2}}{{2 {variance}}} + \frac12 \log(2 \pi {variance}))"
        for sign in "+-"
        for centred in _CENTRED
        for variance in _VARIANCES
    ),
    "the Poisson probability": (r"\frac{e^{-r} r^k}{k!}", r"\frac{e^{-r t} (r t)^k}{k!}"),
    "the binomial probability": (r"\binom{n}{k} p^k (1 - p)^{n - k}",),
    "the gamma density": (r"\frac{b^a x^{a - 1} e^{-b x}}{\Gamma(a)}", r"\frac{x^{a - 1} e^{-x/b}}{\Gamma(a) b^a}"),
    "the beta density": (r"\frac{\Gamma(a + b)}{\Gamma(a) \Gamma(b)} x^{a - 1} (1 - x)^{b - 1}",),
    "the cross-entropy of a label": (r"y \log p + (1 - y) \log(1 - p)", r"-y \log p - (1 - y) \log(1 - p)"),
}
_PI = r"\pi"
_TELLING = frozenset((_PI, "!", r"\binom", r"\Gamma", r"\log"))
_VALUES = (0.3271, 0.5813, 0.7459, 0.9127)
_Outline = tuple[frozenset[str], int]


def nearly_standard(side: Part) -> Iterator[Evidence]:
    """A standard formula may well be negated or squared as a whole, or multiplied by one of its own names."""
    below = {id(part) for each in side.within if each.kind == "ratio" for part in each.parts}
    for part in side.within if any(each.text in _TELLING for each in side.within) else ():
        is_whole = part.kind in ("sum", "product", "ratio") and len(part.parts) > 1 and id(part) not in below
        if not is_whole or _outline(part) not in _table() or _name_of(part):
            continue
        for change in changes(part, _of_signs_and_squares):
            if (name := _name_of(change.new)) and not _is_multiple(part, change.new):
                likely = change.rewording(side.pieces)
                sign = Sign.NEARLY_STANDARD(name=name, old=likely.old, new=likely.new)
                yield Evidence(sign, (Feature.NEARLY_STANDARD,), likely)
                return


def _of_signs_and_squares(part: Part) -> Iterator[Change]:
    """A power of 2π is a dimension, and a mean may be that of a square."""
    yield from of_signs(part)
    yield from of_squares(part) if part.kind != "mean" and set(part.heads) - {_PI} else ()


def _is_multiple(written: Part, standard: Part) -> bool:
    """As the x of the integrand of a mean is. Only what stands under a root or in an exponent is beyond doubt."""
    chosen = _standing_in(_quantities(written))
    one, other = chosen.value(written), chosen.value(standard)
    powers = (value**exponent for value in _VALUES for exponent in (-2, -1, 0, 1, 2))
    return bool(one and other and any(isclose(abs(one / other), each) for each in powers))


def _quantities(part: Part) -> list[str]:
    return sorted({each.key for each in quantities_of(part) if each.text != _PI})


def _marks(part: Part) -> Iterator[str]:
    yield part.text
    yield from (text for each in part.parts if part.kind in ARITHMETIC for text in _marks(each))


def _outline(part: Part) -> _Outline:
    return _TELLING.intersection(_marks(part)), len(_quantities(part))


def _standing_in(quantities: Sequence[str]) -> StandIns:
    return StandIns(Choice(0, given=dict(zip(quantities, _VALUES, strict=False))))


def _name_of(part: Part) -> str:
    value = _standing_in(_quantities(part)).value(part)
    known = _table().get(_outline(part), ()) if value else ()
    return next((name for name, each in known if value and isclose(value, each)), "")


@cache
def _table() -> dict[_Outline, list[tuple[str, complex]]]:
    """The value of each formula for every way of giving its letters the same few numbers."""
    table: dict[_Outline, list[tuple[str, complex]]] = {}
    skimmer = Skimmer(Habits(factors=frozenset((*"abkmnprstxy", _PI))))
    for name, forms in FORMULAS.items():
        for part in (skimmer.row(grouped(formula(each))) for each in forms):
            values = (_standing_in(each).value(part) for each in permutations(_quantities(part)))
            table.setdefault(_outline(part), []).extend((name, each) for each in values if each)
    return table


def unsquared_threshold(chance: Part, bound: Part) -> Iterator[Evidence]:
    """Chebyshev's inequality divides a variance by the square of the distance whose probability it bounds."""
    event = chance.parts[0].pieces if chance.kind == "joint" and len(chance.parts) == 1 else ()
    *deviation, threshold = split(event, (r"\ge", ">"))
    if len(deviation) != 1 or not deviation[0] or deviation[0][-1].text != "|" or len(threshold) != 1:
        return
    match bound.bare:
        case Part("ratio", _, (top, bottom)) if top.text == r"\Cov" or spelt(top.pieces) == r"\sigma^{2}":
            for factor in bottom.parts if bottom.kind == "product" else (bottom,):
                if factor.kind == "name" and factor.text == threshold[0].text and bound.heads.count(factor.text) == 1:
                    for likely in (each.rewording(bound.pieces) for each in of_squares(factor)):
                        sign = Sign.NEARLY_STANDARD(name="Chebyshev's bound", old=likely.old, new=likely.new)
                        yield Evidence(sign, (Feature.NEARLY_STANDARD,), likely)
