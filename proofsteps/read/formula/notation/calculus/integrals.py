"""Integrals, limits, and brackets that are evaluated between two ends."""

from proofsteps.language.build import INFINITY, MINUS_INFINITY, REALS, TRUE, ZERO, integer_range, interval, op, power
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.sorts import INTEGER, REAL, Scalar
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, fresh, rewrite, substitute
from proofsteps.read.formula.notation.binding.binders import Body, ahead
from proofsteps.read.formula.notation.binding.unwritten_ranges import member_sort
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.mentions import mentions_in
from proofsteps.read.formula.syntax.opaque import refuse_opaque
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    rows_of,
    shown,
    spelt,
    split_keeping,
    texts_of,
    walk,
)
from proofsteps.read.formula.syntax.range_clauses import is_subscript_in, is_variable
from proofsteps.read.formula.syntax.scope import Bound, is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS, words
from proofsteps.read.formula.syntax.survey import names_in
from proofsteps.read.formula.syntax.written_names import written_name

_MEASURES = ("P", "Q", "F", "S", r"\mu", r"\nu", r"\lambda", r"\pi", r"\rho", r"\sigma")
_INTEGRANDS = words(r"f g h \varphi \phi \psi")
_CONSTANTS = words(r"a b c C M N i j k m n p q \alpha \beta \epsilon \varepsilon")
_ENDS = ("+", "-", r"\int")
_APPROACHES = {r"\to": "limit", r"\downarrow": "limit_above", r"\uparrow": "limit_below"}
_SIDES = {"^{+}": "limit_above", "+": "limit_above", "_{+}": "limit_above", "^{-}": "limit_below", "-": "limit_below"}
_USUAL_VARIABLES = ("x", "t", "u", "s", "y", "z", "r", r"\theta")


def read_integral(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    sign = cursor.take()
    below, above = cursor.limits()
    written = cursor.pieces[start : cursor.place]
    domain = _range_of_integral(parser, below, above, sign.span)
    is_region = domain is not None and not (isinstance(domain, Op) and domain.kind == "interval")
    found = _with_point(parser, cursor, _integrand(cursor), is_definite=bool(above))
    if found is None:
        var = Var(next(name for name in (*_USUAL_VARIABLES, "x'") if name not in parser.scope.survey.signs), REAL)
        with parser.scope.at_point(var):
            body = parser.signed(cursor, lambda at: at.peek().text == r"\int" or at.peek(1).text == r"\int")
        if var not in free_variables(body) or domain is None or is_region:
            raise UnknownNotationError("cannot find the differential of this integral", sign.span)
        return Binder("integral", var, domain, body, cursor.since(start))
    pieces, name = found
    var = Var(written_name(Cursor(name, sign.span)).labelled, REAL, span=name[0].span)
    if is_variance(name) and not is_region:
        return _by_variance(parser, var, domain or _POSITIVE, pieces, cursor.since(start))
    outer = parser.scope.lookup(var.name)
    is_vector = is_bold(var.name) or bool(outer and not isinstance(outer.sort, Scalar))
    if is_region or is_vector or name[-1].kind == "bracket":
        return _by_measure(parser, written, domain, pieces, name, cursor.since(start))
    if var.name in _MEASURES and not above and var.name not in names_in(pieces):
        raise UnknownNotationError("cannot tell what is integrated against this measure", sign.span)
    if domain is None:
        if var.name in parser.scope.findings.free:
            raise UnknownNotationError("cannot read an indefinite integral", sign.span)
        parser.scope.remarks.reached.add(var.name)
        parser.scope.doubt(Guessed.ALL_REALS(), sign.span)
    with parser.scope.binding(Bound(var.name, var, domain or REALS)):
        body = parser.term(pieces or (Piece("1", sign.span, kind="number"),), sign.span)
    return Binder("integral", var, domain or WHOLE_LINE, body, cursor.since(start))


def _with_point(
    parser: Parser, cursor: Cursor, found: tuple[Pieces, Pieces] | None, *, is_definite: bool
) -> tuple[Pieces, Pieces] | None:
    r"""The integrand f(x) and the variable μ(x) for `\int f \, d\mu`, if each name is a function or a constant."""
    if found is None and is_definite:
        return None
    length = 1 + next((at for at, each in enumerate(cursor.rest[1:]) if each.text in _ENDS), len(cursor.rest) - 1)
    body, name = found or (cursor.rest[:length], ())
    scope, mentions = parser.scope, [each for row in rows_of(body) for each in mentions_in(row)]
    functions = [each for each in mentions if each.name in _INTEGRANDS]
    is_plain = all(each.name in _INTEGRANDS or each.name in _CONSTANTS for each in mentions)
    if not (functions and is_plain and scope.allows_opaque) or name[1:] or texts_of(name) in (("f",), ("g",), ("h",)):
        return found
    is_applied = any(each.after in ("(", "[") or scope.knows(each.name) for each in functions)
    if is_applied or not all(map(_is_pointwise, walk(body))):
        return found
    span, is_measure = body[0].span, not name or name[0].text in _MEASURES
    point = Piece("x", span, kind="name") if is_measure else name[0]
    argument = Piece("(", span, "", "bracket", (point,), ")")

    def applied(row: Pieces) -> Pieces:
        named = (each for each in mentions_in(row) if each.name in _INTEGRANDS)
        ends = {each.end - (texts_of(each.marks[-1:]) == ("^",)) for each in named}
        marked = (piece._replace(inside=tuple(applied(piece.inside))) if piece.text != "_" else piece for piece in row)
        return [each for end, piece in enumerate(marked, 1) for each in (piece, *[argument] * (end in ends))]

    cursor.place += 0 if found else length
    return applied(body), (*(name or [Piece(r"\mu", span, kind="name")]), argument) if is_measure else name


def _is_pointwise(piece: Piece) -> bool:
    if piece.text == "^":
        return piece.argument()[0].kind in ("number", "name")
    return piece.kind != "sign" or piece.text in ("+", "-", "_", "|", r"\cdot", r"\frac", r"\sum", "=", r"\infty")


def is_variance(pieces: Pieces) -> bool:
    """Whether they are σ², which may be a variable in its own right."""
    marks = [spelt([piece]) for piece in pieces[1:] if piece.text != "_"]
    return bool(pieces) and bare_letter(pieces[0].text) in (r"\sigma", r"\tau") and marks == ["^{2}"]


def _by_variance(parser: Parser, root: Var, domain: Term, body: Pieces, span: Span) -> Term:
    with parser.scope.binding(Bound(root.name, root, _POSITIVE)):
        value = parser.term(body, span)
    refuse_opaque(value, f"how this depends on {root.name}", span)
    square = fresh(Var("v", REAL), free_variables(value))
    value = rewrite(value, lambda part: square if part == power(root, 2) else part)
    return Binder("integral", square, domain, substitute(value, {root: op("sqrt", square)}), span)


def _by_measure(parser: Parser, sign: Pieces, region: Term | None, body: Pieces, name: Pieces, span: Span) -> Term:
    """An integral over a region, or against a measure, is an unknown volume times the mean under an unknown law.

    That keeps what all integrals have, such as linearity, and nothing else. `sign` is the integral's, with its limits.
    """
    scope = parser.scope
    measure, point = (name[:-1], name[-1].inside) if name[-1].kind == "bracket" else ((), name)
    is_plain = is_variable(point) and point[0].kind == "name" and point[0].text in names_in(body)
    is_positive = not measure or bare_letter(measure[0].text) in _MEASURES
    if not (scope.allows_opaque and is_plain and is_positive) or find(sign, ("^",)) is not None:
        raise UnknownNotationError("cannot read the region or the measure of this integral", span)
    label = written_name(Cursor(point, span)).labelled
    outer = scope.lookup(label)
    sort = (region and member_sort(region)) or (outer and known_sort(outer))
    var = Var(label, sort, span=point[0].span) if sort else scope.guess(label, point[0].span, shape=("bound", False))
    # Without a region or a measure, only the variable tells over what space it is.
    which = [Piece("d", span, kind="name"), *(measure or point)] if measure or not region else []
    law = parser.opaque([*sign, *which], kind="thing")
    volume = parser.opaque([*sign, Piece("1", span, kind="number"), *which], kind="thing")
    with scope.binding(Bound(label, var, law)):
        value = parser.term(body, span)
    if region and is_draft(var):
        value = op("linked", op("in", var, region), TRUE, value)
    return Op("mul", (op("abs", volume), Binder("mean", var, law, value, span)), span)


WHOLE_LINE = interval(MINUS_INFINITY, INFINITY, low_closed=False, high_closed=False)
_POSITIVE = interval(ZERO, INFINITY, low_closed=False, high_closed=False)


def _range_of_integral(parser: Parser, below: Pieces | None, above: Pieces | None, span: Span) -> Term | None:
    if below and above:
        low, high = parser.term(_after_equals(below), span), parser.term(_after_equals(above), span)
        return interval(low, high, low_closed=low != MINUS_INFINITY, high_closed=high != INFINITY)
    if above:
        raise UnknownNotationError("this integral has no lower limit", span)
    member = find(below or (), (r"\in",))
    domain = below and parser.set(below[0 if member is None else member + 1 :], span)
    return WHOLE_LINE if domain == REALS else domain or None


def _after_equals(pieces: Pieces) -> Pieces:
    place = find(pieces, ("=",))
    return pieces if place is None else pieces[place + 1 :]


def _differential_end(pieces: Pieces, place: int) -> int | None:
    """The end of the `dx` at this place, if one stands there."""
    if pieces[place].text not in DIFFERENTIALS or place + 1 >= len(pieces) or pieces[place + 1].kind != "name":
        return None
    end = place + 2
    while end < len(pieces) and pieces[end].text in ("_", "'"):
        end += 1
    if end < len(pieces) and pieces[end].is_bracket("(") and not pieces[end].space and place:
        return end + 1  # against a measure
    if is_variance(pieces[place + 1 : end + 1]) and place:
        return end + 1
    if end < len(pieces) and pieces[end].text == "^" and (pieces[place].text != "d" or pieces[place].space):
        raise UnknownNotationError("cannot read the differential of a power", pieces[place].span)
    is_last = end == len(pieces) or pieces[end].kind != "name" or pieces[end].text in DIFFERENTIALS
    return end if pieces[place].text != "d" or is_last or place == 0 or pieces[place].space else None


def _integrand(cursor: Cursor) -> tuple[Pieces, Pieces] | None:
    """Takes the integrand and the differential, and gives the former and the variable."""
    pieces, inner = ahead(cursor), 0
    for place, piece in enumerate(pieces):
        if piece.text == r"\int":
            inner += 1
        elif found := _in_numerator(piece) if not inner else None:
            cursor.place += place + 1
            return [*pieces[:place], found[0]], found[1]
        elif (end := _differential_end(pieces, place)) and inner:
            inner -= 1
        elif end and place == 0 and end < len(pieces) and pieces[end].text not in ("+", "-", *DIFFERENTIALS):
            last = end + (find(pieces[end:], ("+", "-")) or len(pieces) - end)
            cursor.place += last
            return pieces[end:last], pieces[1:end]
        elif end:
            cursor.place += end
            return pieces[: place - (place > 0 and pieces[place - 1].text == r"\cdot")], pieces[place + 1 : end]
    return None


def _in_numerator(piece: Piece) -> tuple[Piece, Pieces] | None:
    r"""For `\frac{x\,dx}{y}`: the fraction without its differential, and the variable."""
    if piece.text != r"\frac" or any(each.text in DIFFERENTIALS for each in piece.argument(1)[:1]):
        return None
    top = piece.argument()
    place = next((at for at in range(len(top)) if _differential_end(top, at) == len(top)), None)
    if place is None:
        return None
    rest = tuple(top[:place]) or (Piece("1", top[0].span, kind="number"),)
    return piece._replace(inside=(piece.inside[0]._replace(inside=rest), piece.inside[1])), top[place + 1 :]


def read_limit(parser: Parser, cursor: Cursor) -> Term:
    start = cursor.place
    sign = cursor.take()
    parts, arrows = split_keeping(_approach(parser, cursor, sign), _APPROACHES)
    if len(parts) != 2 or not is_variable(parts[0]) or not parts[1] or parts[0][0].kind != "name":
        raise UnknownNotationError("cannot tell what this limit approaches", sign.span)
    kind, target = _APPROACHES[arrows[0].text], parts[1]
    if len(target) > 1 and spelt(target[-1:]) in _SIDES:
        kind, target = _SIDES[spelt(target[-1:])], target[:-1]
    point = parser.term(target, sign.span)
    if not isinstance(known_sort(point) or REAL, Scalar):
        raise UnknownNotationError("cannot read a limit of vectors", sign.span)
    name = written_name(Cursor(parts[0], sign.span)).labelled
    outer = parser.scope.lookup(name)
    is_counter = outer.sort == INTEGER if outer and not is_draft(outer) else name in tuple("nmkjiNK")
    counts = point == INFINITY and (
        is_counter or is_subscript_in(name, ahead(cursor)) or _ends_sum(name, ahead(cursor))
    )
    var = Var(name, INTEGER if counts else REAL, span=parts[0][0].span)
    body = Body(parser, cursor, sign.text)
    with parser.scope.binding(Bound(name, var, integer_range(1) if counts else REALS)):
        term = Binder(
            "limit" if point in (INFINITY, MINUS_INFINITY) else kind, var, point, body.read((var,)), sign.span
        )
    return body.around(term if sign.text == r"\lim" else _of_tails(term, sign, counts=counts), start)


def _approach(parser: Parser, cursor: Cursor, sign: Piece) -> Pieces:
    r"""What stands below a limit. In `\lim_n a_n` and `\lim a_n`, the one counter goes to infinity."""
    below = cursor.script("_") or ()
    if len(below) > 1:
        return below
    letters = [piece.text for piece in below] or [name for name in "nkm" if is_subscript_in(name, ahead(cursor))]
    if letters not in (["n"], ["k"], ["m"]) or parser.scope.binder_of(letters[0]):
        return below
    parser.scope.doubt(Guessed.TO_INFINITY(name=letters[0]), sign.span)
    return Piece(letters[0], sign.span, kind="name"), Piece(r"\to", sign.span), Piece(r"\infty", sign.span)


def _of_tails(limit: Binder, sign: Piece, *, counts: bool) -> Term:
    """The lim sup of a sequence is the least of the suprema of its tails."""
    if not counts:
        raise UnknownNotationError(f"cannot read a `{sign.text}` that is not along a sequence", sign.span)
    start = fresh(Var("N", INTEGER), (limit.var, *free_variables(limit)))
    outer, inner = ("inf", "sup") if sign.text == r"\limsup" else ("sup", "inf")
    return Binder(outer, start, integer_range(1), Binder(inner, limit.var, integer_range(start), limit.body), sign.span)


def _ends_sum(name: str, pieces: Pieces) -> bool:
    return any(
        piece.text in (r"\sum", r"\prod")
        and any(spelt(each.argument()) == name for each in pieces[place + 1 : place + 3] if each.text == "^")
        for place, piece in enumerate(pieces)
    )


def evaluated(parser: Parser, cursor: Cursor, parts: list[Term]) -> list[Term]:
    """The terms of a sum, with the evaluation bar that follows them applied to those that have its variable."""
    bar = cursor.take()
    below, above = cursor.limits()
    if below is None:
        raise UnknownNotationError("this evaluation bar has no lower end", bar.span)
    var = _evaluation_variable(parser, parts[-1], below, bar.span)
    first = next(place for place, part in enumerate(parts) if var in free_variables(part) or place == len(parts) - 1)
    other, taken = Alternative.SHORT_BAR(), Guessed.LONG_BAR()
    if first < len(parts) - 1 and parser.scope.choose("bar", bar.span, other, taken=taken):
        first = len(parts) - 1
    span = covering(parts[first].span or bar.span, cursor.peek(-1).span)
    value = between_ends(parser, parser.joined("add", parts[first:], span), var, below, above, span)
    if cursor.peek().text not in ("", "+", "-"):
        value = Op("mul", (value, parser.product(cursor)), covering(span, cursor.peek(-1).span))
    return [*parts[:first], value]


def evaluated_bracket(parser: Parser, cursor: Cursor) -> Term:
    """`[F(x)]_a^b`."""
    start = cursor.place
    bracket = cursor.take()
    below, above = cursor.limits()
    inside = parser.term(bracket.inside, bracket.span)
    var = _evaluation_variable(parser, inside, below or (), bracket.span)
    return between_ends(parser, inside, var, below or (), above, cursor.since(start))


def is_evaluated_bracket(cursor: Cursor) -> bool:
    scripts = {piece.text: piece.argument() for piece in (cursor.peek(1), cursor.peek(2)) if piece.text in ("^", "_")}
    if not cursor.peek().is_bracket("[", "(") or cursor.peek(1).text not in scripts or "_" not in scripts:
        return False
    if find(scripts["_"], ("=",)) is not None:
        return cursor.peek().text == "[" and find(scripts["_"], (",",)) is None
    is_entry = len(scripts) < 2 or spelt(scripts["_"]) in ("+", "i", "j", "k", "ij", "ii", "i,j", "jj")
    has_ends = cursor.peek().text == "[" or (
        len(scripts) == 2 and spelt(scripts["_"]) == "0" and spelt(scripts["^"]) != "2"
    )
    return has_ends and not is_entry


def _evaluation_variable(parser: Parser, term: Term, below: Pieces, span: Span) -> Var:
    """The variable that the lower end names; else the only one that is new here, or the usual letter."""
    variables = [var for var in free_variables(term) if isinstance(var.sort, Scalar) or is_draft(var)]
    if (place := find(below, ("=",))) is not None:
        named = parser.term(below[:place], span)
        if not isinstance(named, Var):
            raise UnknownNotationError(f"cannot evaluate at `{shown(below)}`", span)
        return named
    integrated = [var for var in variables if var.name in parser.scope.survey.differentials]
    new = [var for var in variables if not parser.scope.lookup(var.name) and var.name in _USUAL_VARIABLES]
    for candidates in (integrated, new, variables):
        if len(candidates) == 1:
            return candidates[0]
    raise UnknownNotationError("cannot tell the variable of this evaluation", span)


def between_ends(parser: Parser, term: Term, var: Var, below: Pieces, above: Pieces | None, span: Span) -> Term:
    """The difference of the values at two ends, or the value at one."""

    def value_at(pieces: Pieces) -> Term:
        end = parser.term(_after_equals(pieces), span)
        if end in (INFINITY, MINUS_INFINITY):
            return Binder("limit", var, end, term, span)
        return op("linked", var, end, term) if is_draft(var) else substitute(term, {var: end})

    refuse_opaque(term, f"how this depends on {var.name}", span)
    if any(
        parser.scope.context.definitions_of(each) and var in _mentioned(parser, each) for each in free_variables(term)
    ):
        raise UnknownNotationError(f"cannot evaluate a name that is defined by {var.name}", span)
    return Op("add", (value_at(above), Op("neg", (value_at(below),), span)), span) if above else value_at(below)


def _mentioned(parser: Parser, var: Var) -> tuple[Var, ...]:
    return free_variables_of(
        each for definition in parser.scope.context.definitions_of(var) for each in definition.mentions()
    )
