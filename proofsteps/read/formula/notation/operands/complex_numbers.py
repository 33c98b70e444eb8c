"""Conjugates, adjoints, and real and imaginary parts, of what has a name that is declared complex."""

import re

from proofsteps.language.terms import Op, Term
from proofsteps.read.formula.notation.operands.functions import function_argument
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, Pieces, spelt, walk

PARTS = {r"\Re": "real_part", r"\mathrm{Re}": "real_part", r"\Im": "imaginary_part", r"\mathrm{Im}": "imaginary_part"}
_ADJOINTS = ("*", "H", r"\mathrm{H}", r"\mathsf{H}", r"\dagger")
_BARRED = re.compile(r"\\bar\{(.+)\}")


def _has_only_the_unit(parser: Parser, pieces: Pieces) -> bool:
    """Whether i is the one undeclared name, and no index."""
    parts = list(walk(pieces))
    unknown = {each.text for each in parts if each.kind == "name" and not parser.scope.lookup(each.text)}
    return unknown - {"e", r"\pi"} == {"i"} and all(each.text != "_" for each in parts)


def read_complex(parser: Parser, cursor: Cursor) -> Term | None:
    names, piece, start = parser.scope.context.complex_names, cursor.peek(), cursor.place

    def has_complex(pieces: Pieces) -> bool:
        return any(_BARRED.sub(r"\1", each.text) in names for each in walk(pieces))

    is_part = piece.text in PARTS and not parser.scope.knows(piece.text)
    if is_part and (_has_only_the_unit(parser, cursor.rest[1:2]) or has_complex(cursor.rest[1:2])):
        argument = function_argument(parser, cursor, cursor.take())
        return Op(PARTS[piece.text], (argument,), cursor.since(start))
    if not names:
        return None
    if piece.text == r"\bar" and has_complex(piece.argument()):
        return Op("conjugate", (parser.argument(cursor.take()),), piece.span)
    if not has_complex([piece]) or piece.kind == "sign":
        return None
    end = 1 + (cursor.peek(1).text == "_")
    own, mark = cursor.rest[:end], cursor.peek(end)
    if piece.kind == "name" and (barred := _BARRED.fullmatch(piece.text)) and not parser.scope.knows(piece.text):
        cursor.place += end
        return Op(
            "conjugate", (parser.term([piece._replace(text=barred[1]), *own[1:]], piece.span),), cursor.since(start)
        )
    is_marked = mark.text == "^" and spelt(mark.argument()) in _ADJOINTS
    if not is_marked or parser.scope.knows(spelt([piece, mark])) or parser.scope.knows(spelt(mark.argument())):
        return None
    cursor.place += end + 1
    conjugate = Op("conjugate", (parser.term(own, piece.span),), cursor.since(start))
    return Op("transpose", (conjugate,), conjugate.span)
