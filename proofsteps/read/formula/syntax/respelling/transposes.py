"""Marks that transpose, in a document that has that habit: those of `X'X`, `A^T A` and `Q^* Q`."""

from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.extents import after_scripts
from proofsteps.read.formula.syntax.mentions import USUALLY_FUNCTIONS, mentions_in
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, texts_of


def with_transposes(row: Pieces) -> Pieces:
    """A prime transposes a bold capital, and another name only in a product: a lone `x'` may be a point."""
    pieces = [piece._replace(inside=tuple(with_transposes(piece.inside))) if piece.inside else piece for piece in row]
    places = [
        place for place, piece in enumerate(row) if piece.text == "'" and place and row[place - 1].is_bracket("(", "[")
    ]
    for each in mentions_in(row):
        primes = [place for place in range(each.place, each.end) if row[place].text == "'"]
        is_factor = each.has_operand_after or (each.place > 0 and _ends_operand(row[each.place - 1]))
        is_factor |= is_bold(each.name) and is_capital(each.name)
        is_function = each.use == "called" or (each.after == "(" and bare_letter(each.name) in USUALLY_FUNCTIONS)
        places += primes if len(primes) == 1 and is_factor and not is_function else []
    for place in places:
        pieces[place] = _top(row[place])
    return pieces


def with_marks_transposing(row: Pieces, mark: str) -> Pieces:
    """A raised T transposes unless it stands on a number or a rate. A star does on a bracket, or before a factor."""
    pieces = [
        piece._replace(inside=tuple(with_marks_transposing(piece.inside, mark))) if piece.inside else piece
        for piece in row
    ]
    for place, piece in enumerate(row):
        if place and piece.text == "^" and texts_of(piece.argument()) == (mark,):
            base = row[place - 2] if row[place - 1].text == "_" and place > 1 else row[place - 1]
            after = row[after_scripts(row, place) :][:1]
            is_matrix = base.kind == "bracket" or (base.kind == "name" and is_capital(base.text))
            is_factor = bool(after) and (after[0].kind == "name" or after[0].is_bracket("(")) and base.kind == "name"
            is_function = bare_letter(base.text) in USUALLY_FUNCTIONS and not is_capital(base.text)
            is_latin = base.kind == "name" and len(bare_letter(base.text)) == 1
            if is_matrix or (is_latin and (mark == "T" or (is_factor and not is_function))):
                pieces[place] = _top(piece)._replace(closer=mark)
    return pieces


def _top(mark: Piece) -> Piece:
    return Piece("^", mark.span, inside=(Piece("{", mark.span, "", "bracket", (Piece(r"\top", mark.span),), "}"),))


def _ends_operand(piece: Piece) -> bool:
    return piece.kind in ("name", "bracket") or piece.text in ("_", "^")
