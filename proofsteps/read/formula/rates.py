"""The comparisons that a relation with O(·) or its kin makes."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from proofsteps.language.build import ONE, ZERO, add, div, mul, neg, op, sub
from proofsteps.language.modes import Comparison, Manner, Rate
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import rewrite, subterms

_Bounds = Literal["above", "below", "both"]
_SYMBOLS: dict[str, tuple[_Bounds, Manner]] = {
    **dict.fromkeys(("O", r"\mathcal{O}", r"\mathrm{O}"), ("above", "bounded")),
    **dict.fromkeys((r"\tilde{O}", r"\tilde{\mathcal{O}}"), ("above", "up to logarithms")),
    "o": ("above", "vanishing"),
    r"\Omega": ("below", "bounded"),
    r"\Theta": ("both", "bounded"),
}
# With the plain sign under which the sides are read.
SIGNS = {r"\lesssim": "<=", r"\gtrsim": ">=", r"\asymp": "=", r"\sim": "="}
_HIGHEST_POWER = 3
LETTERS = frozenset(("O", "o", r"\Omega", r"\Theta"))


class _NotLinearError(Exception):
    pass


@dataclass(frozen=True)
class _Remainder:
    """`factor` times a symbol such as O, of `argument`."""

    symbol: str
    argument: Term
    factor: Term = ONE

    @property
    def size(self) -> Term:
        return self.argument if self.factor in (ONE, neg(ONE)) else mul(self.factor, self.argument)


def is_symbol(var: Term) -> bool:
    return isinstance(var, Var) and var.name in _SYMBOLS


def has_symbol(term: Term) -> bool:
    return any(isinstance(part, Op) and part.kind == "apply" and is_symbol(part.args[0]) for part in subterms(term))


def rate_of(left: Term, sign: str, right: Term) -> Rate | None:
    """None where the meaning is not clear, as for O(·) in an exponent."""
    if sign in SIGNS:
        return None if has_symbol(left) or has_symbol(right) else _of_sign(left, sign, right)
    try:
        (first, given), (second, claimed) = _split(_without_powers(left)), _split(right)
    except _NotLinearError:
        return None
    kinds = {_SYMBOLS[each.symbol] for each in claimed}
    if len(kinds) != 1:
        return None
    ((bounds, manner),) = kinds
    gap = first if second == ZERO else sub(first, second)
    scales = tuple(each.size for each in claimed)
    if bounds != "above":
        is_bare = second == ZERO and claimed[0].factor == ONE
        if given or len(claimed) > 1 or not (sign == "=" or (sign == ">=" and bounds == "below" and is_bare)):
            return None
        exact, size = gap if claimed[0].factor == ONE else div(gap, claimed[0].factor), op("abs", claimed[0].argument)
        above = (Comparison(op("abs", exact), manner, size),) if bounds == "both" else ()
        return Rate((*above, Comparison(size, manner, exact)), scales)
    if any(not _is_within(each, manner) for each in given) or sign in kinds_with(Is.STRICT):
        return None
    if sign != "=" and any(neg(ONE) in subterms(each.factor) for each in given):
        return None  # what is taken off may be meant to be positive
    if sign == ">=" and (given or second == ZERO):
        return None  # Ω may be meant
    excess = {"=": op("abs", gap), "<=": gap, ">=": neg(gap)}[sign]
    large = add(*(op("abs", each) for each in scales))
    # What is o(g) is o(h) as soon as g is O(h).
    lesser = [each for each in given if manner == _SYMBOLS[each.symbol][1] == "vanishing"]
    smalls = [excess] * (gap != ZERO) + [op("abs", each.size) for each in given if each not in lesser]
    comparisons = [Comparison(add(*smalls), manner, large)] if smalls or not lesser else []
    return Rate((*comparisons, *(Comparison(op("abs", each.size), "bounded", large) for each in lesser)), scales)


def _is_within(given: _Remainder, claimed: Manner) -> bool:
    """Whether a term on the left is as small as is claimed just if its argument is."""
    bounds, manner = _SYMBOLS[given.symbol]
    return bounds != "below" and (manner != "up to logarithms" or claimed == manner)


def _without_powers(term: Term) -> Term:
    def spelt(part: Term) -> Term:
        match part:
            case Op("pow", (base, Num(count))) if has_symbol(base) and count in range(2, _HIGHEST_POWER + 1):
                return op("mul", *[base] * int(count))
        return part

    return rewrite(term, spelt)


def _of_sign(left: Term, sign: str, right: Term) -> Rate:
    if sign == r"\sim":
        return Rate((Comparison(left, "equivalent", right),), (right,), allows_exceptions=False)
    above, below = Comparison(left, "bounded", right), Comparison(right, "bounded", left)
    comparisons = {"<=": (above,), ">=": (below,), "=": (above, below)}[SIGNS[sign]]
    return Rate(comparisons, (right,), allows_exceptions=False)


def _split(term: Term) -> tuple[Term, list[_Remainder]]:
    """What is exact, and what is added to that."""
    if not has_symbol(term):
        return term, []
    match term:
        case Op("apply", (Var(name) as symbol, argument)) if is_symbol(symbol) and not has_symbol(argument):
            return ZERO, [_Remainder(name, argument)]
        case Op("add", parts):
            found = list(map(_split, parts))
            return add(*(each for each, _ in found if each != ZERO)), [each for _, rest in found for each in rest]
        case Op("neg", (part,)):
            return _scaled(part, neg(ONE))
        case Op("div", (top, bottom)) if not has_symbol(bottom):
            return _scaled(top, div(1, bottom))
        case Op("mul", parts) if sum(map(has_symbol, parts)) == 1:
            return _scaled(next(filter(has_symbol, parts)), mul(*(each for each in parts if not has_symbol(each))))
        case Op("mul", (first, *others)):
            return _product(first, mul(*others))
        case Binder("sum", _, domain, body) if not has_symbol(domain):
            exact, rest = _split(body)
            if all(_is_plain(each) for each in rest):  # with one constant for all the terms, as is the custom
                total = replace(term, body=add(*(op("abs", each.size) for each in rest)))
                return exact if exact == ZERO else replace(term, body=exact), [_Remainder("O", total)]
    raise _NotLinearError


def _is_plain(remainder: _Remainder) -> bool:
    return _SYMBOLS[remainder.symbol] == ("above", "bounded")


def _product(left: Term, right: Term) -> tuple[Term, list[_Remainder]]:
    (first, ones), (second, others) = _split(left), _split(right)
    if not all(map(_is_plain, (*ones, *others))):
        raise _NotLinearError
    sizes = product((first, *(each.size for each in ones)), (second, *(each.size for each in others)))
    exact, *rest = (ZERO if ZERO in pair else mul(*pair) for pair in sizes)
    return exact, [_Remainder("O", each) for each in rest if each != ZERO]


def _scaled(term: Term, factor: Term) -> tuple[Term, list[_Remainder]]:
    exact, rest = _split(term)
    scaled = [replace(each, factor=factor if each.factor == ONE else mul(factor, each.factor)) for each in rest]
    return exact if exact == ZERO else mul(factor, exact), scaled
