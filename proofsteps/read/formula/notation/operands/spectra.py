"""Eigenvalues, singular values, the rank, and the norms of a matrix that have no operator of their own."""

from proofsteps.language.build import ONE, add, integer_range, mul, op, sub
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Alternative
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, Matrix, Scalar, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, fresh
from proofsteps.read.formula.notation.operands.calls import is_call_bracket
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, spelt
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.subscripts import is_index

_SYMMETRIC = ("symmetric", "positive_definite", "positive_semidefinite", "diagonal")
_NUCLEAR = ("*", r"\ast", r"\star", "nuc")
_EXTREMES = {r"\min": "eigenvalue_min", "min": "eigenvalue_min", r"\max": "eigenvalue_max", "max": "eigenvalue_max"}


def read_spectral(parser: Parser, cursor: Cursor) -> Term | None:
    scope, sign, start = parser.scope, cursor.peek(), cursor.place
    if cursor.peek(1).text != "_" or not is_call_bracket(cursor.peek(2)):
        return None
    below, is_singular = cursor.peek(1).argument(), sign.text == r"\sigma"
    end = _EXTREMES.get(spelt(below))
    is_plain_end = end and not is_singular
    if not is_plain_end and (scope.declared(sign.text, indexed=True) or scope.knows(f"{sign.text}_{{{spelt(below)}}}")):
        return None
    if not is_plain_end and not any(isinstance(var.sort, Matrix) for var in scope.context.declared):
        return None
    matrix = parser.term(cursor.peek(2).inside, sign.span)
    found = None
    if not isinstance(sort := known_sort(matrix), Matrix):
        found = op(end, matrix) if end and is_plain_end and is_draft(matrix) else None
    elif end:
        found = _singular_end(end, matrix, sort) if is_singular else op(end, matrix)
    elif is_index(scope, below) and (is_singular or _is_symmetric(matrix, scope.context)) and scope.ventures():
        place = parser.term(below, sign.span)
        if not is_singular and scope.choose("order of eigenvalues", sign.span, Alternative.LEAST_FIRST()):
            place = sub(add(sort.rows, 1), place)
        found = op("singular_value" if is_singular else "eigenvalue", matrix, place)
    if found is None:
        return None
    cursor.place += 3
    return Op(found.kind, found.args, cursor.since(start))


def read_rank(parser: Parser, cursor: Cursor) -> Term | None:
    if parser.scope.knows(cursor.peek().text) or not cursor.peek(1).is_bracket("("):
        return None
    if not any(isinstance(var.sort, Matrix | Vector) for var in parser.scope.context.declared):
        return None
    if not isinstance(known_sort(matrix := parser.term(cursor.peek(1).inside, cursor.peek().span)), Matrix):
        return None
    cursor.place += 2
    return Op("rank", (matrix,), cursor.since(cursor.place - 2))


def matrix_norm(parser: Parser, matrix: Term, name: str, span: Span) -> Term | None:
    """The nuclear norm; or for 1 and ∞ the induced one, with the norms of the entries and of the spectrum as rivals."""
    if not isinstance(sort := known_sort(matrix), Matrix) or sort.rows == ONE:
        return None
    i, j = (
        fresh(Var(letter, INTEGER), free_variables(op("tuple", matrix, sort.rows, sort.columns))) for letter in "ij"
    )
    rows, columns = (i, integer_range(1, sort.rows)), (j, integer_range(1, sort.columns))
    if name in _NUCLEAR:
        return Binder("sum", *columns, op("singular_value", matrix, j), span)
    if name not in ("1", r"\infty"):
        return None
    way = parser.scope.choose("norm of a matrix", span, Alternative.BY_ENTRIES(), Alternative.BY_SINGULAR_VALUES())
    if way == 2:
        return matrix_norm(parser, matrix, "*", span) if name == "1" else Op("norm", (matrix,), span)
    kinds = ("max", "sum") if not way else ("sum",) * 2 if name == "1" else ("max",) * 2
    outer, inner = (columns, rows) if name == "1" else (rows, columns)
    return Binder(kinds[0], *outer, Binder(kinds[1], *inner, op("abs", op("entry", matrix, i, j))), span)


def _singular_end(end: str, matrix: Term, sort: Matrix) -> Op | None:
    """Authors differ on the least singular value of a matrix that is not square."""
    if end == "eigenvalue_max":
        return op("norm", matrix)
    return op("sqrt", op(end, mul(op("transpose", matrix), matrix))) if sort.rows == sort.columns else None


def _is_symmetric(matrix: Term, context: Context) -> bool:
    """By its shape alone. The eigenvalues of other matrices may be complex, and have no order."""
    match matrix:
        case Var() if definitions := context.definitions_of(matrix):
            return _is_symmetric(definitions[0].body, context)
        case Var() if declared := context.declared.get(matrix):
            return any(each.kind in _SYMMETRIC for each in declared.properties)
        case Op("mul", factors):
            arrays = [each for each in factors if not isinstance(known_sort(each), Scalar)]
            if len(arrays) < 2:
                return all(_is_symmetric(each, context) for each in arrays)
            first, *middle, last = arrays
            is_mirrored = first == op("transpose", last) or last == op("transpose", first)
            return is_mirrored and _is_symmetric(op("mul", *middle), context)
        case Op(kind, parts) if kind in kinds_with(Is.ADDITIVE | Is.SELF_INVERSE):
            return all(_is_symmetric(each, context) for each in parts)
        case Op("pow", (base, _)) | Op("div", (base, _)):
            return _is_symmetric(base, context)
        case Op("identity") | Op("diag"):
            return True
    return False
