r"""Macros whose definitions were not found, where their place shows that they are names: `\loss(a, z)`, `a^{\FTL}`."""

from proofsteps.read.formula.syntax.decoration import decorated
from proofsteps.read.formula.syntax.mentions import is_argument_list
from proofsteps.read.formula.syntax.pieces import SCRIPTS, Piece, Pieces, covering
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, RELATION_SIGNS, is_unknown_command, words

_BOLD = words(r"\vc \vect \vv \bvec \vb \bs \bv \mb \mbf \mat \matr \mtx")
_USUAL_STYLES = dict.fromkeys(_BOLD, r"\mathbf") | dict.fromkeys(words(r"\mc \mcal"), r"\mathcal")
_USUAL_STYLES |= {r"\wh": r"\hat", r"\wt": r"\tilde", r"\ol": r"\bar"}
_SEPARATING = frozenset({"", "+", "-", ",", ";", "/", "|", r"\|", r"\mid", r"\cdot", *RELATION_SIGNS})


def with_undefined_names(row: Pieces) -> Pieces:
    """An unknown command that may take an argument, or stand between two operands, is left as it is."""
    pieces: list[Piece] = []
    row = _with_usual_styles(row)
    for place, piece in enumerate(row):
        if piece.inside:
            piece = piece._replace(inside=tuple(with_undefined_names(piece.inside)))
        elif is_unknown_command(piece.text) and piece.kind == "sign" and _is_name(row, place):
            piece = piece._replace(text=rf"\mathrm{{{piece.text[1:]}}}", kind="name")
        pieces.append(piece)
    return pieces


def _with_usual_styles(row: Pieces) -> Pieces:
    r"""Before one letter, the names that authors give to their fonts and accents are those: `\vect{x}` is a bold x."""
    pieces: list[Piece] = []
    for piece in row:
        inside = piece.inside if piece.is_bracket("{") else (piece,)
        is_letter = bool(inside) and inside[0].kind == "name" and all(each.text in ("_", "'") for each in inside[1:])
        if pieces and pieces[-1].text in _USUAL_STYLES and is_letter:
            command = pieces.pop()
            argument = Piece("{", piece.span, "", "bracket", inside, "}")
            span = covering(command.span, piece.span)
            pieces += decorated(Piece(_USUAL_STYLES[command.text], span, command.space, inside=(argument,)))
        else:
            pieces.append(piece)
    return pieces


def _is_name(row: Pieces, place: int) -> bool:
    end = place + 1
    while end < len(row) and row[end].text in (*SCRIPTS, "'"):
        end += 1
    if end == len(row) or (row[end].text in _SEPARATING and row[end].text not in ("|", r"\|")):
        return True
    before = next((piece.text for piece in reversed(row[max(place - 3, 0) : place]) if piece.text not in SCRIPTS), "")
    is_first = before in _SEPARATING or before in BIG_OPERATORS or before == r"\nabla"
    return row[end].is_bracket("(") and (is_first or is_argument_list(row[end]))
