r"""A `\delta` that is typed for `\partial`."""

from collections.abc import Sequence

from proofsteps.read.formula.syntax.pieces import Piece, Pieces, texts_of, walk

_DELTA = r"\delta"


def is_delta_partial(rows: Sequence[Pieces]) -> bool:
    r"""Whether it stands only in quotients like `\frac{\delta v}{\delta x}`; an increment δx would also stand alone."""
    pieces = [piece for row in rows for piece in walk(row)]
    quotients = sum(map(_is_quotient, pieces))
    return 0 < 2 * quotients == texts_of(pieces).count(_DELTA)


def with_partials(row: Pieces) -> Pieces:
    return tuple(
        piece._replace(text=r"\partial", kind="sign")
        if piece.text == _DELTA
        else piece._replace(inside=tuple(with_partials(piece.inside)))
        for piece in row
    )


def _is_quotient(piece: Piece) -> bool:
    top, bottom = (piece.argument(), piece.argument(1)) if piece.text == r"\frac" else ((), ())
    is_paired = texts_of(top[:1]) == texts_of(bottom[:1]) == (_DELTA,) and texts_of(top[1:2]) not in (("_",), ("^",))
    return is_paired and len(bottom) > 1 and bottom[1].kind == "name" and {"+", "-"}.isdisjoint(texts_of(bottom))
