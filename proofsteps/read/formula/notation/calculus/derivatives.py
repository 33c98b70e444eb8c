"""Derivatives, gradients and Hessians in the notations of Leibniz and with nabla."""

from itertools import product

from proofsteps.language import sorts
from proofsteps.language.build import REALS, op
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.opaque import opaque_in
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL, Function, Scalar, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var, located
from proofsteps.language.variables import children, free_variables, free_variables_of, fresh, rewrite, subterms
from proofsteps.read.formula.notation.binding.entries import with_entry
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.notation.calculus.integrals import between_ends, is_evaluated_bracket, is_variance
from proofsteps.read.formula.notation.operands.calls import is_call_bracket
from proofsteps.read.formula.notation.operands.references import read_name
from proofsteps.read.formula.notation.operands.scripts import is_transposing
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.grammar import TIMES, Parser
from proofsteps.read.formula.syntax.opaque import refuse_opaque
from proofsteps.read.formula.syntax.pieces import Cursor, Piece, Pieces, UnknownNotationError, shown, spelt
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS
from proofsteps.read.formula.syntax.survey import names_in

_SIGNS = (*DIFFERENTIALS, r"\partial")
_HIGHEST_ORDER = 6
_COORDINATES = Var("x"), Var("y"), Var("z")
_PARAMETERS = ("w", r"\theta", r"\beta")


def is_leibniz(fraction: Piece) -> bool:
    """Whether a fraction is a derivative. Even where d is a number, nobody writes it both above and below."""
    top, bottom = fraction.argument(), fraction.argument(1)
    is_paired = bool(top) and len(bottom) > 1 and top[0].text in _SIGNS and bottom[0].text == top[0].text
    return is_paired and bottom[1].kind in ("name", "bracket")


def read_leibniz(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    fraction = cursor.take()
    span = fraction.span
    top, bottom = Cursor(fraction.argument(), span), fraction.argument(1)
    top.take()
    order = spelt(top.script("^") or ())
    is_by_variance = not order and is_variance(bottom[1:])
    variables = [parser.term(bottom[1:], span)] if is_by_variance else _variables_below(parser, bottom, span)
    if order != ("" if len(variables) == 1 else str(len(variables))):
        raise UnknownNotationError("cannot read the order of this derivative", span)
    if top.done and is_evaluated_bracket(cursor) and isinstance(var := variables[0], Var) and _fixes(cursor, var):
        body = parser.term(cursor.take().inside, span)
        below, above = cursor.limits()
        for variable in reversed(variables):
            body = derivative_by(parser, body, variable, span)
        return between_ends(parser, body, var, below or (), above, cursor.since(start))
    body = _operand(parser, cursor, fraction, variables) if top.done else parser.term(top.rest, span)
    if isinstance(known_sort(body), Function):
        point = parser.term(cursor.take().inside, span) if is_call_bracket(cursor.peek()) else None
        return _of_function(body, variables, point, cursor.since(start))
    if isinstance(body, Var) and parser.scope.is_unknown(body) and parser.scope.allows_opaque and body not in variables:
        return parser.opaque(cursor.pieces[start : cursor.place])  # as in dy/dx: a quantity of its own
    for variable in reversed(variables):
        body = derivative_by(parser, body, variable, cursor.since(start))
    is_gradient = isinstance(known_sort(body), Vector)
    if is_gradient and parser.scope.choose("layout", span, Alternative.ROW_DERIVATIVE()):
        return Op("transpose", (body,), body.span)
    return body


def _fixes(cursor: Cursor, var: Var) -> bool:
    """Whether the bracket ahead is evaluated at a value of the variable, as in `[x^3]_{x=1}`."""
    scripts = (piece.argument() for piece in (cursor.peek(1), cursor.peek(2)) if piece.text == "_")
    return any(spelt(script[:2]) == f"{var.name}=" for script in scripts)


def _of_function(function: Term, variables: list[Term], point: Term | None, span: Span) -> Term:
    """The derivative of a function that is named without its argument, at the point or else at the variable."""
    sort = known_sort(function)
    wanted = sort.arguments if isinstance(sort, Function) else ()
    entries = [each for each in variables if isinstance(each, Op) and each.kind == "entry"]
    if len(wanted) == 1 and isinstance(wanted[0], Scalar):
        var = Var("x", REAL, 1)
        for _ in variables[1:]:
            function = Binder("lambda", var, REALS, op("derivative", function, var))
        return Op("derivative", (function, point or variables[0]), span)
    if len(wanted) == len(variables) == 1 and not entries:
        return Op("gradient", (function, point or variables[0]), span)
    if len(wanted) != 1 or len(entries) != len(variables) or len(entries) > 2:
        raise UnknownNotationError("cannot tell which argument this derivative is by", span)
    whole = op("gradient" if len(entries) == 1 else "hessian", function, point or entries[0].args[0])
    return Op("entry", (whole, *(index for each in entries for index in each.args[1:])), span)


def _variables_below(parser: Parser, pieces: Pieces, span: Span) -> list[Term]:
    """x, x and y for the denominator dx^2 dy."""
    starts = [place for place, piece in enumerate(pieces) if piece.text == pieces[0].text and piece.kind != "bracket"]
    variables: list[Term] = []
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
        part, order = pieces[start + 1 : end], "1"
        if len(part) > 1 and part[-1].text == "^" and part[-1].argument()[0].kind == "number":
            part, order = part[:-1], spelt(part[-1].argument())
        if not order.isdigit() or not 0 < int(order) <= _HIGHEST_ORDER or len(starts) > _HIGHEST_ORDER:
            raise UnknownNotationError("cannot read the order of this derivative", span)
        variables += [parser.term(part, span)] * int(order)
    return variables


def _operand(parser: Parser, cursor: Cursor, sign: Piece, variables: list[Term]) -> Term:
    """A product, up to a product sign or the next derivative; other readings take less, or later terms too."""
    first, start = cursor.peek(), cursor.place
    is_closed = first.kind == "bracket"
    term = parser.run_of_factors(
        cursor,
        sign,
        lambda at: _at_derivative(at) or (is_closed and at.peek().text in TIMES),
        lambda at: is_closed or at.peek(-1).kind == "bracket" or at.peek().text in TIMES or at.peek().space == r"\,",
    )
    may_go_on = is_closed and cursor.peek().text in TIMES and not _at_derivative(cursor)
    if may_go_on and parser.scope.choose("longer", cursor.peek().span, Alternative.DERIVATIVE_OF_FACTORS()):
        cursor.place = start
        return parser.signed(cursor, _at_derivative)
    is_open = not is_closed and cursor.peek().text in ("+", "-")
    is_alone = not any(
        piece.text == r"\nabla" or (piece.text == r"\frac" and is_leibniz(piece)) for piece in cursor.rest
    )
    if is_open and is_alone:
        is_moving = any(var.name in names_in(cursor.rest) for var in free_variables_of(variables))
        is_close = is_moving and cursor.peek(-1).kind != "bracket"
        taken = Guessed.DERIVATIVE_ENDS(sign=cursor.peek().text) if is_close else None
        if parser.scope.choose("reach", cursor.peek().span, Alternative.DERIVATIVE_OF_TERMS(), taken=taken):
            cursor.place = start
            return parser.sum(cursor)
    return term


def _at_derivative(cursor: Cursor) -> bool:
    piece = cursor.peek(cursor.peek().text in TIMES)
    return piece.text == r"\nabla" or (piece.text == r"\frac" and is_leibniz(piece))


def derivative_by(parser: Parser, body: Term, variable: Term, span: Span, kind: str = "") -> Term:
    """The derivative by a variable or by an entry; by a vector it is the gradient."""
    match variable:
        case Op("pow", (root, Num(2))) if not kind and isinstance(known_sort(root) or REAL, Scalar):
            return Op("div", (derivative_by(parser, body, root, span), op("mul", 2, root)), span)
    whole = variable.args[0] if isinstance(variable, Op) and variable.kind in kinds_with(Is.ELEMENT) else variable
    if not isinstance(whole, Var):
        raise UnknownNotationError("cannot tell what this derivative is by", span)
    body = _with_definitions(parser, body, whole, span)
    refuse_opaque(body, f"how this depends on {whole.name}", span)
    scope = parser.scope
    is_hidden = any(scope.is_unknown(var) for var in free_variables(body))
    # In a draft, w_j is not yet known to be an entry of w.
    has_namesake = is_draft(whole) and bare_letter(whole.name) in (
        bare_letter(var.name) for var in free_variables(body)
    )
    if whole not in free_variables(body) and is_hidden and not has_namesake:
        raise UnknownNotationError(f"cannot tell how this depends on {whole.name}", span)
    for var in filter(scope.is_unknown, free_variables(body)):
        by = scope.survey.dependences.get(var.name.rstrip("'"), ())
        is_applied = any(
            isinstance(part, Op) and part.kind == "apply" and part.args[0] == var for part in subterms(body)
        )
        if not is_applied and any(each[0].text == whole.name for each in by):
            raise UnknownNotationError(f"cannot tell how {var.name} depends on {whole.name}", span)
    if is_draft(variable) or is_draft(body):
        return Op(f"{kind}_by" if kind else "slope", (body, variable), span)
    sort = known_sort(variable) or REAL
    if sort == INTEGER or (domain := whole_set(sort)) is None:
        raise UnknownNotationError(f"cannot differentiate by {whole.name}", span)
    if isinstance(variable, Op) and variable.kind == "entry" and len(variable.args) > 1 and not kind:
        inner = derivative_by(parser, body, whole, span) if isinstance(known_sort(body), Scalar) else None
        if inner is None:
            raise UnknownNotationError("cannot read the derivative of a vector by an entry", span)
        return Op("entry", (inner, *variable.args[1:]), span)
    var = located(whole, None)
    if isinstance(variable, Op):
        var = Var(whole.name, sort, 1)
        body = with_entry(body, variable, var, everywhere=True)
    if not isinstance(sort, Scalar) and not isinstance(known_sort(body) or REAL, Scalar):
        raise UnknownNotationError("cannot read a Jacobian", span)
    kind = kind or ("derivative" if isinstance(sort, Scalar) else "gradient")
    return Op(kind, (Binder("lambda", var, domain, body, body.span), variable), span)


def _with_definitions(parser: Parser, body: Term, var: Var, span: Span) -> Term:
    """The body with the names that are defined by the variable spelt out, since a binder would not reach into them."""
    context = parser.scope.context

    def depends(name: Var, seen: frozenset[Var]) -> bool:
        used = (each for definition in context.definitions_of(name) for each in definition.mentions())
        return any(each == var or (each not in seen and depends(each, seen | {each})) for each in used)

    def spelt_out(term: Term) -> Term:
        head, arguments = (term.args[0], term.args[1:]) if isinstance(term, Op) and term.kind == "apply" else (term, ())
        head, indices = (head.args[0], head.args[1:]) if isinstance(head, Op) and head.kind == "at" else (head, ())
        if not isinstance(head, Var) or head not in dependent:
            return term
        definition, *others = context.definitions_of(head)
        fits = (len(definition.indices), len(definition.parameters)) == (len(indices), len(arguments))
        return (
            definition.instance(indices, arguments)[1]
            if fits and not others and head not in definition.mentions()
            else term
        )

    if parser.scope.binder_of(var.name):
        return body
    for _ in range(_HIGHEST_ORDER):
        dependent = [each for each in free_variables(body) if each != var and depends(each, frozenset({each}))]
        if not dependent:
            return body
        body = rewrite(body, spelt_out)
    raise UnknownNotationError(f"cannot tell how {dependent[0].name} depends on {var.name}", span)


def read_nabla(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    sign = cursor.peek()
    if _names_a_gradient(parser, cursor):
        return read_name(parser, cursor)
    cursor.take()
    below, above = cursor.limits()
    if above and spelt(above) != "2":
        raise UnknownNotationError(f"cannot read `{sign.text}` with the superscript `{shown(above)}`", sign.span)
    kind = "hessian" if above else "gradient" if sign.text == r"\nabla" else "subdifferential"
    if below is None or (cursor.peek().kind == "name" and _is_lone_call(cursor) and not _is_raised_call(cursor)):
        value = _call(parser, cursor)
        if (
            isinstance(value, Op)
            and value.kind == "apply"
            and (found := _in_argument(value, below, kind, cursor.since(start)))
        ):
            return found
        if below is None and kind != "subdifferential" and _is_of_coordinates(parser, value):
            return _in_coordinates(parser, value, kind, cursor.since(start))
        if below is None and (first := _first_argument(parser, value, sign)):
            return _partial(value, 0, first.name, kind, cursor.since(start))
        if below is None:
            return derivative_by(parser, value, _only_variable(parser, value, sign.span), cursor.since(start), kind)
    else:
        value = _operand(parser, cursor, sign, [parser.term(below, sign.span)])
    kind = "" if kind == "subdifferential" else kind
    return derivative_by(parser, value, parser.term(below, sign.span), cursor.since(start), kind)


def _names_a_gradient(parser: Parser, cursor: Cursor) -> bool:
    r"""Whether `\nabla_t` is a name, as it is for the gradient in round t."""
    if cursor.peek().text != r"\nabla" or cursor.peek(1).text != "_":
        return False
    names = names_in(cursor.peek(1).argument())
    counter = parser.scope.lookup(names[0]) if names else None
    is_counter = not names or (counter.sort == INTEGER if counter else names[0] in ("t", "k", "T"))
    return (parser.scope.declared(r"\nabla", indexed=True) is not None and is_counter) or (
        is_counter and cursor.peek(2).text not in ("f", "F", r"\ell", "L")
    )


def _is_lone_call(cursor: Cursor) -> bool:
    place = 1
    while cursor.peek(place).text in ("_", "'", "^"):
        place += 1
    return is_call_bracket(cursor.peek(place))


def _is_raised_call(cursor: Cursor) -> bool:
    bracket = next(place for place in range(len(cursor.rest)) if is_call_bracket(cursor.peek(place)))
    return cursor.peek(bracket + 1).text == "^" and not is_transposing(cursor.peek(bracket + 1))


def _call(parser: Parser, cursor: Cursor) -> Term:
    """The value of a function, without what is raised after it: the transpose in ∇f(x)^T is the gradient's."""
    if cursor.peek().kind == "name" and _is_lone_call(cursor):
        return parser.notation.atom(parser, cursor)
    if cursor.peek().is_bracket("(", "[") and is_transposing(cursor.peek(1)):
        return parser.notation.atom(parser, cursor)
    return parser.factor(cursor)


def _in_argument(value: Op, below: Pieces | None, kind: str, span: Span) -> Term | None:
    """The gradient of a function in one of its arguments, unless the chain rule is asked for."""
    arguments = value.args[1:]
    if below is None:
        return Op(kind, value.args, span) if len(arguments) == 1 else None
    name = spelt(below)
    within = (
        var for var in free_variables_of(arguments) if var not in arguments and not isinstance(var.sort, sorts.Sequence)
    )
    if any(var.name == name for var in within):
        return None
    letters = [[bare_letter(var.name) for var in free_variables(each)[:1]] for each in arguments]
    places = [place for place, letter in enumerate(letters) if letter == [bare_letter(below[0].text)]]
    if len(places) != 1 or (len(below) > 1 and below[1].text == "_"):
        return None
    if len(arguments) == 1:
        return Op("gradient" if kind == "subdifferential" else kind, value.args, span)
    return _partial(value, places[0], name, kind, span)


def _is_of_coordinates(parser: Parser, value: Term) -> bool:
    """Whether it is a value of a function that is defined of x and y, or of x, y and z."""
    match value:
        case Op("apply", (Var() as function, *_)) if not is_draft(value):
            named = [each.parameters for each in parser.scope.context.definitions_of(function)]
            return named in ([_COORDINATES[:2]], [_COORDINATES])
    return False


def _in_coordinates(parser: Parser, value: Term, kind: str, span: Span) -> Term:
    function, *point = children(value)

    def slope(at: list[Term], places: tuple[int, ...]) -> Term:
        if not places:
            return op("apply", function, *at)
        var = fresh(_COORDINATES[places[0]], free_variables_of(at))
        moved = [var if place == places[0] else each for place, each in enumerate(at)]
        return op("derivative", Binder("lambda", var, REALS, slope(moved, places[1:])), at[places[0]])

    size, order = len(point), 1 + (kind == "hessian")
    shape = size, size ** (order - 1)
    is_row = kind == "gradient" and parser.scope.choose("layout", span, Alternative.ROW_DERIVATIVE())
    entries = (slope(point, places) for places in product(range(size), repeat=order))
    return located(op("matrix", *shape[:: -1 if is_row else 1], *entries), span)


def _first_argument(parser: Parser, value: Term, sign: Piece) -> Var | None:
    r"""The w of an undeclared `\nabla \ell(w_k, x_i, y_i)`: the parameters come first, and then the data."""
    is_call = isinstance(value, Op) and value.kind == "apply" and not opaque_in((value,))
    function, first, *_ = map(free_variables, children(value)) if is_call else ((), ())
    if not (first and bare_letter(first[0].name) in _PARAMETERS and parser.scope.is_unknown(function[0])):
        return None
    parser.scope.doubt(Guessed.FIRST_ARGUMENT(), sign.span)
    return first[0]


def _partial(value: Term, place: int, name: str, kind: str, span: Span) -> Term:
    function, *arguments = children(value)
    point = arguments[place]
    sort = known_sort(point)
    if is_draft(value) or sort is None:
        return Op(f"{kind}_by".replace("subdifferential_by", "slope"), (value, point), span)
    arguments[place] = var = Var(name, sort, 1)
    partial = Binder("lambda", var, whole_set(sort) or REALS, op("apply", function, *arguments))
    return Op("gradient" if kind == "subdifferential" else kind, (partial, point), span)


def _only_variable(parser: Parser, value: Term, span: Span) -> Term:
    vectors = [var for var in free_variables(value) if isinstance(var.sort, Vector)]
    if len(vectors) != 1:
        raise UnknownNotationError("cannot tell what this gradient is by", span)
    return vectors[0]
