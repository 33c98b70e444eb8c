"""What stands in brackets: a group, a tuple, an absolute value, a norm, an inner product, a matrix, cases."""

from proofsteps.language.build import INFINITY, ONE, TRUE, num, op, summation
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.sorts import INTEGER, Matrix, Scalar, SetOf, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Num, Op, Term, Var, located
from proofsteps.language.variables import free_variables, fresh
from proofsteps.read.formula.notation.operands.calls import applied
from proofsteps.read.formula.notation.operands.dots import listed
from proofsteps.read.formula.notation.operands.matrices import (
    MATRICES,
    read_matrix,
    row_by_column,
    stacked_binomial,
    table_rows,
)
from proofsteps.read.formula.notation.operands.numerals import spaced_row
from proofsteps.read.formula.notation.operands.scripts import is_transposing
from proofsteps.read.formula.notation.operands.spectra import matrix_norm
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import bare_letter, is_capital
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.mentions import USUALLY_FUNCTIONS, is_argument_list, mentions_in
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    UnreadableError,
    covering,
    find,
    shown,
    spelt,
    split,
)
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import RELATION_SIGNS
from proofsteps.read.formula.syntax.survey import names_in
from proofsteps.read.formula.syntax.written_names import is_label

_CASE_WORDS = (r"\text{if}", r"\text{for}", r"\text{when}", ",", ":", ".", ";")
_OTHERWISE = (r"\text{otherwise}", r"\text{else}", r"\mathrm{Otherwise}", r"\mathrm{elsewhere}")
_OF_SETS = (r"\cup", r"\cap", r"\setminus")
SOME_NORM = r"\mathrm{norm}"
_WEIGHTS = ("A", "M", "Q", r"\Sigma")  # other capitals more often name the space
_NORM_NAMES = {"F": "frobenius", "Fro": "frobenius", "fro": "frobenius", "op": "norm", "2": "norm"}


def read_bracket(parser: Parser, cursor: Cursor) -> Term:
    bracket = cursor.take()
    span, inside = bracket.span, bracket.inside
    if binomial := stacked_binomial(parser, bracket):
        return binomial
    match bracket.text:
        case "|":
            return _absolute(parser, bracket)
        case r"\|":
            return _norm(parser, bracket, cursor)
        case r"\langle":
            return _inner(parser, bracket, cursor)
        case r"\lfloor" | r"\lceil":
            return Op(bracket.text[2:], (parser.term(inside, span),), span)
        case r"\llbracket":
            return Op("indicator", (parser.event(inside, span),), span)
        case r"\{" if bracket.closer == ".":
            return _cases(parser, table_rows(inside[0]), span)
        case r"\begin{cases}":
            return _cases(parser, table_rows(bracket), span)
        case r"\begin{vmatrix}":
            return Op("det", (read_matrix(parser, bracket),), span)
        case "(" | "[" | r"\{":
            return _plain(parser, bracket, cursor)
    if bracket.text in MATRICES or bracket.text == r"\begin{array}":
        return row_by_column(parser, bracket, cursor) or read_matrix(parser, bracket)
    raise UnknownNotationError(f"cannot read `{bracket.text}`", span)


def _plain(parser: Parser, bracket: Piece, cursor: Cursor) -> Term:
    span, inside = bracket.span, bracket.inside
    if bracket.text + bracket.closer in ("(]", "[)"):
        kind = UnreadableError if find(inside, (",",)) is None else UnknownNotationError
        raise kind(f"`{bracket.text}` is closed by `{bracket.closer}`", span)
    has_words = parser.scope.expects_event and find(inside, (r"\text",)) is not None
    if has_words or find(inside, RELATION_SIGNS) is not None:
        if bracket.text == r"\{" and (find(inside, (":",)) is not None or split_at_bar(inside)):
            raise UnknownNotationError("cannot read a set here", span)
        statement = located(parser.event(inside, span), span)
        is_iverson = bracket.text == "[" and not parser.scope.expects_event
        return Op("indicator", (statement,), span) if is_iverson else statement
    is_lone = bracket.text == r"\{" and len(inside) == 1
    if is_lone and r"\lfloor" in parser.scope.survey.signs:
        raise UnknownNotationError("cannot read a fractional part", span)
    if is_lone and (cursor.place == 1 or cursor.peek(-2).text in ("+", "-")):
        parser.scope.doubt(Guessed.BRACES(), span)
    if _is_entry_of(parser, bracket, cursor.peek()):
        raise UnknownNotationError(f"cannot read an entry of `{shown([bracket])}`", span)
    if _is_operator_applied(parser, bracket, cursor.peek()):
        function = parser.opaque((bracket,), kind="thing")
        return (
            applied(parser, function, cursor.take())
            if isinstance(function, Var)
            else parser.opaque((bracket, cursor.take()))
        )
    if bracket.text == "[" and (row := spaced_row(bracket)):
        return row
    if find(inside, (",",)) is None:
        return located(parser.term(inside, span), span)
    items = listed(parser, split(inside, (",",)), span)
    is_row = is_transposing(cursor.peek()) and all(isinstance(known_sort(item) or Scalar(), Scalar) for item in items)
    if is_row and len(items) > 1 and bracket.text != r"\{":
        return Op("matrix", (ONE, num(len(items)), *items), span)
    if bracket.text != "(" or len(items) == 1:
        raise UnknownNotationError(f"cannot read the list `{shown([bracket])}` here", span)
    return Op("tuple", tuple(items), span)


def _is_entry_of(parser: Parser, bracket: Piece, following: Piece) -> bool:
    """As in (x * y)[0], where the chain has x[m]."""
    is_index = following.is_bracket("[") and is_argument_list(following) and bracket.text == "("
    return is_index and any(map(parser.scope.survey.is_called_anywhere, names_in(bracket.inside)))


def _is_operator_applied(parser: Parser, bracket: Piece, following: Piece) -> bool:
    """Whether two brackets are a function and its argument, as in (TV)(s), though nothing is known of the function."""
    inside, scope = bracket.inside, parser.scope
    if not (scope.allows_opaque and following.is_bracket("(") and is_argument_list(following) and len(inside) > 1):
        return False
    names = names_in(inside)
    is_apart = bool(others := names_in(following.inside)) and set(names).isdisjoint(others)
    is_operator = is_capital(inside[0].text) or any(bare_letter(name) in USUALLY_FUNCTIONS for name in names)
    is_plain = all(piece.kind != "number" and piece.kind != "bracket" for piece in inside)
    return is_apart and is_operator and is_plain and not any(map(scope.knows, names))


def _absolute(parser: Parser, bracket: Piece) -> Term:
    inside = bracket.inside
    if inside and (
        inside[0].text.startswith(r"\mathcal")
        or (find(inside, _OF_SETS) is not None and all(map(is_capital, names_in(inside[:1]))))
        or (len(inside) == 1 and inside[0].is_bracket(r"\{") and find(inside[0].inside, (":", ",", "|", r"\mid")))
    ):
        return Op("cardinality", (parser.set(inside, bracket.span),), bracket.span)
    value = parser.term(inside, bracket.span)
    kinds = {SetOf: "cardinality", Vector: "norm", Matrix: "det"}
    sort = known_sort(value)
    if isinstance(sort, Matrix):
        parser.scope.doubt(Guessed.DETERMINANT(), bracket.span)
    kind = "bars" if is_draft(value) else next((name for each, name in kinds.items() if isinstance(sort, each)), "abs")
    return Op(kind, (value,), bracket.span)


def _norm(parser: Parser, bracket: Piece, cursor: Cursor) -> Term:
    value = parser.term(bracket.inside, bracket.span)
    above = cursor.script("^") if cursor.peek(1).text == "_" else None
    below = cursor.script("_")
    span = covering(bracket.span, cursor.peek(-1).span)
    term: Term = Op("norm", (value,), span)
    if below:
        is_of_functions = _has_bare_function(parser, bracket.inside) and below[0].kind != "number"
        term = (_some_norm if is_of_functions or below[0].kind == "bracket" else _named_norm)(
            parser, value, below, span
        )
    above = above or (cursor.script("^") if below else None)
    span = covering(bracket.span, cursor.peek(-1).span)
    if above and spelt(above) == "2" and isinstance(term, Op) and term.kind == "sqrt":
        return located(term.args[0], span)
    return Op("pow", (term, parser.term(above, span)), span) if above else term


def _has_bare_function(parser: Parser, row: Pieces) -> bool:
    """As the f of ‖f - g‖ is, where the chain has f(x)."""
    scope, bare = parser.scope, (each.name for each in mentions_in(row) if each.after not in ("(", "["))
    return scope.allows_opaque and any(scope.survey.is_called_anywhere(name) and not scope.knows(name) for name in bare)


def _named_norm(parser: Parser, value: Term, name: Pieces, span: Span) -> Term:
    if len(name) == 2 and name[0].text == r"\ell" and name[1].text in ("_", "^"):
        name = name[1].argument()
    word = bare_letter(name[0].text) if len(name) == 1 else spelt(name)
    if word in _NORM_NAMES and not (word == "F" and isinstance(known_sort(value), Vector)):
        return Op(_NORM_NAMES[word], (value,), span)
    if _is_hilbert_space(parser, name):
        return Op("norm", (value,), span)
    if of_matrix := matrix_norm(parser, value, word, span):
        return of_matrix
    is_infinite = word == r"\infty"
    if not is_infinite and (
        is_label(name) or find(name, (",", r"\to")) is not None or name[0].text.startswith(r"\mathcal")
    ):
        return _some_norm(parser, value, name, span)
    index = INFINITY if is_infinite else parser.term(name, span)
    is_weight = is_draft(index) and (is_capital(name[0].text) or name[0].text == r"\nabla")
    if isinstance(known_sort(index), Matrix) or is_weight:
        weight = index.args[0] if isinstance(index, Op) and index.kind == "pow" else index
        weight = weight.args[0] if isinstance(weight, Op) and weight.kind == "at" else weight
        parser.scope.weights.add(weight)
        return Op("sqrt", (Op("mul", (Op("transpose", (value,), value.span), index, value), span),), span)
    is_order = isinstance(index, Num) or is_infinite or known_sort(index) is not None or word in ("p", "q", "r")
    if index == num(0) and isinstance(sort := known_sort(value), Vector):
        place = fresh(Var("i", INTEGER), free_variables(value))
        return located(
            summation(place, 1, sort.dimension, op("indicator", op("!=", op("entry", value, place), 0))), span
        )
    if isinstance(known_sort(value), Matrix) or not is_order or index == num(0) or word in ("t", "k", "i", "n"):
        return _some_norm(parser, value, name, span)
    return Op("pnorm", (value, index), span)


def _is_hilbert_space(parser: Parser, script: Pieces) -> bool:
    if spelt(script) != r"\mathcal{H}":
        return False
    parser.scope.doubt(Guessed.EUCLIDEAN(), script[0].span)
    return True


def _some_norm(parser: Parser, value: Term, name: Pieces, span: Span) -> Term:
    """A dual, local or other norm that the language lacks is some function with no negative values."""
    scope = parser.scope
    if not scope.allows_opaque:
        raise UnknownNotationError(f"cannot read the norm `{shown(name)}`", span)
    bound = [each.var for each in map(scope.binder_of, names_in(name)) if each]
    reason = Guessed.SOME_NORM(source=shown(name))
    norm = scope.guess(f"{SOME_NORM}_{{{spelt(name)}}}", span, shape=len(bound), reason=reason)
    return Op("apply", (norm, *bound, value), span)


def _inner(parser: Parser, bracket: Piece, cursor: Cursor) -> Term:
    span = bracket.span
    parts = split_at_bar(bracket.inside) or split(bracket.inside, (",",))
    if len(parts) == 1 and len(slots := split(bracket.inside, ("|",))) == 3 and all(slots):
        raise UnknownNotationError("cannot read an operator between a bra and a ket", span)
    if len(parts) == 1 and bracket.inside:
        cursor.script("_")
        parser.scope.doubt(Guessed.ANGLE_EXPECTATION(), span)
        return Op("expectation", (parser.term(bracket.inside, span),), covering(span, cursor.peek(-1).span))
    if len(parts) != 2:
        raise UnknownNotationError("an inner product needs two parts", span)
    left, right = (parser.term(part, span) for part in parts)
    weight = cursor.script("_")
    if weight is None or bare_letter(weight[0].text) in ("F", "2") or _is_hilbert_space(parser, weight):
        return Op("inner", (left, right), span)
    matrix = parser.term(weight, span)
    is_weight = isinstance(matrix, Var) and is_draft(matrix) and bare_letter(matrix.name) in _WEIGHTS
    if not (is_weight or isinstance(known_sort(matrix), Matrix)):
        raise UnknownNotationError(f"cannot read the inner product `{shown(weight)}`", span)
    parser.scope.weights.add(matrix)
    return Op("inner", (left, op("mul", matrix, right)), covering(span, cursor.peek(-1).span))


def _cases(parser: Parser, rows: list[list[Pieces]], span: Span) -> Term:
    parts: list[Term] = []
    for value, *rest in rows:
        condition = _trimmed([piece for cell in rest for piece in cell])
        if not rest and (word := find(value, (*_CASE_WORDS[:4], *_OTHERWISE))):
            value, condition = value[:word], _trimmed(value[word:])
        is_rest = len(condition) == 1 and (
            condition[0].text in _OTHERWISE
            or "".join(spelt(condition[0].inside).split(".")).strip("{},;") in ("otherwise", "else", "ow")
        )
        if not condition:
            raise UnknownNotationError("a case has no condition", span)
        parts += [TRUE if is_rest else parser.event(condition, span), parser.term(_trimmed(value), span)]
    if not parts:
        raise UnreadableError("there are no cases", span)
    return Op("cases", tuple(parts), span)


def _trimmed(pieces: Pieces) -> Pieces:
    while pieces and pieces[0].text in _CASE_WORDS:
        pieces = pieces[1:]
    while pieces and pieces[-1].text in _CASE_WORDS:
        pieces = pieces[:-1]
    return pieces
