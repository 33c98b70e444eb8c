"""Matrices that are written out: in full, with blanks for zeros, or as one row or column with dots."""

import re
from dataclasses import replace

from proofsteps.language.build import ONE, ZERO, num, op
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.sorts import INTEGER, Scalar
from proofsteps.language.terms import Op, Term, located
from proofsteps.language.variables import free_variables_of, fresh, substitute
from proofsteps.read.formula.notation.operands.dots import Pattern, pattern_in
from proofsteps.read.formula.notation.operands.scripts import is_transposing
from proofsteps.read.formula.syntax.decoration import bare_letter, is_capital
from proofsteps.read.formula.syntax.grammar import DOTS, Parser
from proofsteps.read.formula.syntax.opaque import by_pattern
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    spelt,
    split,
    walk,
)
from proofsteps.read.formula.syntax.scope import is_draft, known_sort

MATRICES = {
    rf"\begin{{{kind}matrix{star}}}" for kind in ("", "p", "b", "B", "small", "psmall", "bsmall") for star in ("", "*")
}
_COUNT = re.compile(r"[{ ]*[\dijklmnrdNMK][-+\dijklmnrdNMK{} ]*")
_DOTS = (r"\dots", r"\vdots", r"\ddots")
_UNIT_VECTOR = r"e_{#1;\in[#2;,#3;]}"


def table_rows(table: Piece) -> list[list[Pieces]]:
    inside = table.inside
    rows = [
        row[1:]
        if row
        and row[0].is_bracket("[")
        and row[0].inside[-1:]
        and spelt(row[0].inside)[-2:] in ("pt", "em", "ex", "mm")
        else row
        for row in split(inside, (r"\\",))
    ]
    return [split(row, ("&",)) for row in rows if row]


def read_matrix(parser: Parser, table: Piece) -> Term:
    rows = table_rows(table)
    if any(find(cell, _DOTS) is not None for row in rows for cell in row):
        return _with_dots(parser, table)
    rows = _with_blanks(parser, table, rows)
    cells = [cell for row in rows for cell in row]
    entries = [parser.term(cell, table.span) if cell else ZERO for cell in cells]
    if any(not isinstance(known_sort(entry) or Scalar(), Scalar) for entry in entries) or any(map(_is_block, cells)):
        raise UnknownNotationError("cannot read a matrix of blocks", table.span)
    if len(entries) == 1:
        return located(entries[0], table.span)
    return Op("matrix", (num(len(rows)), num(len(rows[0])) if rows[0][1:] else ONE, *entries), table.span)


def _with_blanks(parser: Parser, table: Piece, rows: list[list[Pieces]]) -> list[list[Pieces]]:
    """A square matrix with a full diagonal may leave out its zeros."""
    if len({len(row) for row in rows}) == 1 and all(map(all, rows)):
        return rows
    if not rows or not all(place < len(row) <= len(rows) and row[place] for place, row in enumerate(rows)):
        raise UnknownNotationError("cannot read a matrix with gaps in it", table.span)
    parser.scope.doubt(Guessed.BLANKS(), table.span)
    return [[*row, *[()] * (len(rows) - len(row))] for row in rows]


def _with_dots(parser: Parser, table: Piece) -> Term:
    """A sum of the entries times unit vectors, of which nothing is known. So it is linear, and no more."""
    found = _general_entry(parser, table)
    unit = by_pattern(parser.scope, _UNIT_VECTOR, [found.var, found.first, found.last], (table,))
    unit = op("some_vector", unit) if is_draft(unit) else unit
    factors = (found.body, op("transpose", unit)) if _is_row(table) else (unit, found.body)
    return replace(found, body=op("mul", *factors)).binder("sum", table.span)


def _is_row(table: Piece) -> bool:
    return len(table_rows(table)) == 1


def _has_dots(table: Piece) -> bool:
    return table.text in MATRICES and find(table.inside, _DOTS) is not None


def _general_entry(parser: Parser, table: Piece) -> Pattern:
    rows = table_rows(table)
    cells = [cell for row in rows for cell in row]
    gaps = [cell for cell in cells if find(cell, _DOTS) is not None]
    is_line = len(rows) in (1, len(cells)) and all(cells) and [len(gap) for gap in gaps] == [1]
    if is_line and parser.scope.allows_opaque:
        items = [DOTS if cell is gaps[0] else parser.term(cell, table.span) for cell in cells]
        found = pattern_in(items, table.span)
        if (found.start, found.end) == (0, len(items)):
            return found
    raise UnknownNotationError("cannot read a matrix with dots in it", table.span)


def row_by_column(parser: Parser, table: Piece, cursor: Cursor) -> Term | None:
    """The sum that a row with dots makes with the column after it."""
    column = cursor.peek()
    if not (_has_dots(table) and _has_dots(column) and _is_row(table)) or _is_row(column):
        return None
    if cursor.peek(1).text in ("^", "_", "'"):
        return None
    left, right = _general_entry(parser, table), _general_entry(parser, column)
    if (left.first, left.last) != (right.first, right.last):
        return None
    var = fresh(left.var, free_variables_of((left.binder("sum", table.span), right.binder("sum", table.span))))
    entries = (substitute(each.body, {each.var: var}) for each in (left, right))
    return replace(left, var=var, body=op("mul", *entries)).binder("sum", covering(table.span, cursor.take().span))


def stacked_binomial(parser: Parser, bracket: Piece) -> Term | None:
    """Two counts, one above the other in round brackets. They are a column unless a counter is among them."""
    is_wrapped = bracket.is_bracket("(") and len(bracket.inside) == 1
    table = bracket.inside[0] if is_wrapped else bracket
    if table.text not in ((r"\begin{array}", r"\begin{matrix}") if is_wrapped else (r"\begin{pmatrix}",)):
        return None
    rows = table_rows(table)
    if list(map(len, rows)) != [1, 1] or not all(_COUNT.fullmatch(spelt(row[0])) for row in rows):
        return None
    cells = [row[0] for row in rows]
    texts = list(map(spelt, cells))
    names = [piece.text for cell in cells for piece in walk(cell) if piece.kind == "name"]
    if all(map(str.isdecimal, texts)) and not int(texts[0]) > int(texts[1]) > 1:
        return None
    is_counted = any((bound := parser.scope.binder_of(name)) and bound.var.sort == INTEGER for name in names)
    other = (Alternative.COLUMN if is_counted else Alternative.BINOMIAL)()
    if is_counted == bool(parser.scope.choose("stack", bracket.span, other)):
        return None
    return Op("binomial", tuple(parser.term(cell, bracket.span) for cell in cells), bracket.span)


def _is_block(cell: Pieces) -> bool:
    """A product with a transpose is no number if it ends in that, or in a capital. On a Greek letter, T is a power."""
    names = [bare_letter(piece.text) for piece in cell if piece.kind == "name"]
    if not names or not any(map(is_transposing, cell)):
        return False
    return is_capital(names[-1]) or (is_transposing(cell[-1]) and len(names[-1]) == 1)
