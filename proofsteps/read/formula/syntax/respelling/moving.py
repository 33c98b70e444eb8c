r"""Names that move with a variable though it is not written: the u and v of `(uv)' = u'v + uv'`, or those with dots."""

import re
from collections.abc import Iterator, Sequence

from proofsteps.read.formula.syntax.decoration import is_bold
from proofsteps.read.formula.syntax.mentions import mentions_in
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, rows_of, texts_of, walk
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS

_DOTTED = re.compile(r"\\(d?)dot\{(\\?[A-Za-z]+)\}")
_NOT_PLAIN = frozenset((r"\int", r"\partial", r"\nabla", r"\top", r"\sum", r"\|", r"\langle"))


class Moving:
    """Only where a whole expression is differentiated: elsewhere u′ may as well be a name of its own."""

    def __init__(self, expressions: Sequence[Pieces]) -> None:
        self._names: set[str] = set()
        pieces = [piece for each in expressions for piece in walk(each)]
        quotients = [piece for piece in pieces if _variable_of(piece)]
        rows = [row for each in expressions for row in rows_of(each)]
        has_operator = any(len(each.argument()) == 1 for each in quotients)
        if not (has_operator or any(map(_primed_brackets, rows))) or any(each.text in _NOT_PLAIN for each in pieces):
            return
        mentions = [each for row in rows for each in mentions_in(row)]
        primed = {each.name for each in mentions if "'" in texts_of(each.marks)}
        dotted = {found[2] for each in mentions if (found := _DOTTED.fullmatch(each.name))}
        named = {each.name for each in mentions}
        usual = "t" if dotted or "x" in primed or ("t" in named and "x" not in named) else "x"
        self._variable, *others = {_variable_of(each) for each in quotients} or {usual}
        names = primed | dotted if self._variable == "t" else primed
        is_applied = any(each.name in names and each.use == "called" for each in mentions)
        is_only_named = sum(each.name in names for each in mentions) == 1 and not dotted  # y' = d/dx x^2
        if not (others or is_applied or is_only_named or self._variable in names or any(map(is_bold, named))):
            self._names = names

    def with_arguments(self, row: Pieces) -> Pieces:
        return tuple(self._written_out(row)) if self._names else row

    def _written_out(self, row: Pieces) -> Iterator[Piece]:
        primed, place = _primed_brackets(row), 0
        while place < len(row):
            piece, place = row[place], place + 1
            span, dotted = piece.span, _DOTTED.fullmatch(piece.text)
            if piece.inside and piece.text != "_":
                piece = piece._replace(inside=tuple(self._written_out(piece.inside)))
            variable = Piece(self._variable, span, kind="name")
            if place - 1 in primed:
                while texts_of(row[place : place + 1]) == ("'",):
                    sign = Piece("d", span, kind="name")
                    parts = tuple(Piece("{", span, "", "bracket", each, "}") for each in ((sign,), (sign, variable)))
                    piece = Piece("(", span, piece.space, "bracket", (Piece(r"\frac", span, inside=parts), piece), ")")
                    place += 1
            if (dotted[2] if dotted else piece.text) not in self._names:
                yield piece
                continue
            yield piece._replace(text=dotted[2]) if dotted else piece
            while texts_of(row[place : place + 1]) in (("_",), ("'",)):
                yield row[place]
                place += 1
            yield from [Piece("'", span)] * (1 + len(dotted[1]) if dotted else 0)
            yield Piece("(", span, "", "bracket", (variable,), ")")


def _variable_of(piece: Piece) -> str:
    """The t of d/dt."""
    top, bottom = (piece.argument(), piece.argument(1)) if piece.text == r"\frac" else ((), ())
    is_quotient = len(bottom) > 1 and bool(top) and top[0].text == bottom[0].text and top[0].text in DIFFERENTIALS
    return bottom[1].text if is_quotient else ""


def _primed_brackets(row: Pieces) -> list[int]:
    return [place for place in range(len(row) - 1) if row[place].is_bracket("(", "[") and row[place + 1].text == "'"]
