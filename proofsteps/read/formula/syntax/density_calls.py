r"""Where one letter stands for many densities, which only their arguments tell apart: `p(x)`, `p_\theta(x | z)`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, find, split, texts_of
from proofsteps.read.formula.syntax.spelling import EXPECTATION_SIGNS, words

_LETTERS = ("p", "q", "P", "f")
_PARAMETERS = words(r"\theta \phi \varphi \psi \eta \lambda")


class DensityCall(NamedTuple):
    """`parameter` is the θ of `p_θ`. There is no `bracket` where the density is only named."""

    name: Piece
    parameter: Pieces
    bracket: Piece | None

    @property
    def arguments(self) -> tuple[list[Pieces], list[Pieces]]:
        """What it is a density of, and what is given, with the parameters last."""
        inside = self.bracket.inside if self.bracket else ()
        cut = find(inside, (";",))
        before, after = split_at_bar(inside) or ((inside, ()) if cut is None else (inside[:cut], inside[cut + 1 :]))
        given = [*(split(after, (",", ";")) if after else ()), *([self.parameter] if self.parameter else ())]
        return split(before, (",", ";")), given


def is_parameter(subscript: Pieces) -> bool:
    is_one = all(piece.text in ("_", "^", "'") for piece in subscript[1:])
    return is_one and bare_letter(subscript[0].text) in _PARAMETERS


def density_call(pieces: Pieces) -> DensityCall | None:
    """If the pieces are nothing else."""
    if not pieces or pieces[0].text not in _LETTERS:
        return None
    name, *rest = pieces
    parameter = rest.pop(0).argument() if rest and rest[0].text == "_" else ()
    bracket = rest.pop(0) if rest and rest[0].is_bracket("(") and rest[0].inside else None
    return None if rest or (parameter and not is_parameter(parameter)) else DensityCall(name, parameter, bracket)


def calls_in(rows: Sequence[Pieces]) -> Iterator[DensityCall]:
    for row in rows:
        for place, piece in enumerate(row):
            if piece.text in _LETTERS:
                call = density_call(row[place : place + 2 + (texts_of(row[place + 1 : place + 2]) == ("_",))])
                yield from [call] if call and call.bracket else ()


def compared(bracket: Piece) -> tuple[DensityCall, DensityCall] | None:
    """The two densities of a divergence."""
    match [density_call(part) for part in split_at_bar(bracket.inside) or split(bracket.inside, (",",))]:
        case [DensityCall() as first, DensityCall() as second] if first.bracket and second.bracket:
            return first, second
    return None


def densities_among(rows: Sequence[Pieces], calls: Sequence[DensityCall]) -> frozenset[str]:
    """The letters that have a condition, give a law, or are called in several ways. With p goes q."""
    brackets = [(call.name.text, bool(call.parameter), call.bracket.inside) for call in calls if call.bracket]
    plain = {name for name, _, inside in brackets if not split_at_bar(inside)}
    sure = {name for name, _, inside in brackets if split_at_bar(inside) or find(inside, ("=",)) is not None}
    sure -= {"f"} - (plain & {name for name, _, inside in brackets if split_at_bar(inside)})
    sure |= {call.name.text for call in _laws(rows)} & plain - {"f"} if calls else set()
    ways = {(name, len(split(inside, (",",))), inside[0].text.isupper()) for name, has, inside in brackets if not has}
    varied = {name for name, *_ in ways if name != "f" and sum(name == other for other, *_ in ways) > 1}
    return frozenset(sure | varied | ({"p", "q"} if sure & {"p", "q"} else set()))


def _laws(rows: Sequence[Pieces]) -> Iterator[DensityCall]:
    """Those under an expectation sign, and those of a divergence."""
    for row in rows:
        for sign, following in pairwise(row):
            if sign.text in EXPECTATION_SIGNS and following.text == "_":
                yield from filter(None, [density_call(split(following.argument(), (r"\sim",))[-1])])
            elif following.is_bracket("(", "[") and "KL" in "".join(map(_letters, (sign, *sign.inside[:1]))):
                yield from compared(following) or ()


def _letters(piece: Piece) -> str:
    return "".join(each.text for each in piece.inside) if piece.kind == "bracket" else piece.text
