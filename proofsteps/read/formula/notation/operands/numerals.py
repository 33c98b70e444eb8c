"""Numbers as everyday texts write them: with commas, in degrees, in a row, or as a count of choices."""

from fractions import Fraction

from proofsteps.language.build import ONE, num, op
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.terms import Num, Op, Term
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, Piece, Pieces, covering, shown, spelt, split
from proofsteps.read.formula.syntax.scope import Scope

CHOICE_SIGNS = ("C", r"\mathrm{C}")
_FEWEST_TO_CHOOSE_FROM = 4  # C_2^2 is as likely a constant squared


def read_numeral(parser: Parser, cursor: Cursor) -> Term:
    piece = cursor.take()
    if piece.text == "0":
        cursor.script("_")
    if "." in piece.text or cursor.peek().text == r"\%":
        parser.scope.remarks.decimals[piece.span] = Fraction(1, 10 ** len(piece.text.partition(".")[2]))
    value = Num(Fraction(piece.text), piece.span)
    if spelt([cursor.peek()]) != r"^{\circ}" or cursor.peek(1).kind == "name":
        return value
    span = covering(piece.span, cursor.take().span)
    parser.scope.doubt(Guessed.DEGREES(), span)
    return Op("div", (op("mul", value, op("pi")), num(180)), span)


def without_commas(scope: Scope, row: Pieces) -> Pieces:
    """Where no list can stand, a comma close between digits groups thousands, or else is a decimal sign."""
    pieces: list[Piece] = []
    for piece in row:
        match pieces[-2:]:
            case [Piece(kind="number") as first, Piece(text=",", space="")] if _goes_on(first, piece):
                is_grouped = len(piece.text.partition(".")[0]) == 3 and first.text != "0"
                span = covering(first.span, piece.span)
                digits = first.text + "." * (not is_grouped) + piece.text
                scope.doubt(Guessed.COMMA(source=f"{first.text},{piece.text}", value=digits), span)
                pieces[-2:] = [first._replace(text=digits, span=span)]
            case _:
                pieces.append(piece)
    return pieces


def _goes_on(first: Piece, piece: Piece) -> bool:
    """`1,2` may be a list of two."""
    if piece.kind != "number" or piece.space or "." in first.text:
        return False
    if first.text == "0":
        return "." not in piece.text and len(piece.text) > 1
    return len(piece.text.partition(".")[0]) == 3


def spaced_row(bracket: Piece) -> Term | None:
    """`[2 -1 3]`, if two of the numbers have nothing but a space between them."""
    entries: list[Term] = []
    cursor, has_gap = Cursor(bracket.inside, bracket.span), False
    while not cursor.done:
        is_apart = not entries or bool(cursor.peek().space)
        sign = cursor.accept("-")
        if not is_apart or cursor.peek().kind != "number" or (sign and cursor.peek().space):
            return None
        has_gap |= bool(entries) and not sign
        value = Num(Fraction(cursor.peek().text), cursor.take().span)
        entries.append(op("neg", value) if sign else value)
    return Op("matrix", (ONE, num(len(entries)), *entries), bracket.span) if has_gap else None


def read_choices(parser: Parser, cursor: Cursor) -> Term | None:
    """`{}_nC_k`; and beside a factorial, or of numerals, `C_n^k` and `C(n, k)`."""
    start, scope = cursor.place, parser.scope
    first, second, third = map(cursor.peek, range(3))
    if first.text in ("_", "^"):
        is_one = second.text in CHOICE_SIGNS and third.text == "_"
        counts = [first.argument(), third.argument()] if is_one else []
    elif {second.text, third.text} == {"_", "^"}:
        counts = [each.argument() for each in sorted((second, third), key=lambda each: each.text != "_")]
    else:
        counts = split(second.inside, (",",)) if second.is_bracket("(") else []
    if len(counts) != 2 or any(map(scope.knows, CHOICE_SIGNS)):
        return None
    whole, part = map(spelt, counts)
    are_numerals = whole.isdigit() and part.isdigit()
    if are_numerals:
        is_meant = int(whole) >= max(int(part), _FEWEST_TO_CHOOSE_FROM) and second.kind != "bracket"
    else:
        is_meant = "!" in scope.survey.signs and not scope.survey.stands_alone("C") and part != "2"
    if not (is_meant or first.kind == "sign"):
        return None
    cursor.place += 2 if second.kind == "bracket" else 3
    span = cursor.since(start)
    scope.doubt(Guessed.CHOICES(source=shown(cursor.pieces[start : cursor.place])), span)
    return Op("binomial", tuple(parser.term(each, span) for each in counts), span)
