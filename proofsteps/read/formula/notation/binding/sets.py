r"""Sets, which are read only where one is due: after `\in`, and in a declaration."""

from proofsteps.language import sorts
from proofsteps.language.build import (
    INFINITY,
    INTEGERS,
    MINUS_INFINITY,
    ONE,
    REALS,
    ZERO,
    integer_range,
    interval,
    neg,
    num,
    op,
)
from proofsteps.language.sorts import INTEGER, Element, Function, History, Law, Matrix, Scalar, SetOf, Sort, Vector
from proofsteps.language.source import Span
from proofsteps.language.spaces import outermost_set
from proofsteps.language.terms import Binder, Op, Term, Var, located
from proofsteps.language.variables import free_variables_of, fresh
from proofsteps.read.formula.notation.operands.dots import pattern_in
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.grammar import Parser, is_dots
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    UnreadableError,
    find,
    shown,
    span_over,
    spelt,
    split,
    split_keeping,
)
from proofsteps.read.formula.syntax.scope import known_sort

_POSITIVE = interval(ZERO, INFINITY, low_closed=False, high_closed=False)
_NON_NEGATIVE = interval(ZERO, INFINITY, high_closed=False)
_NUMBER_SETS: dict[str, dict[str, Term]] = {
    r"\mathbb{R}": {"": REALS, "+": _NON_NEGATIVE, r"\ge0": _NON_NEGATIVE, "++": _POSITIVE, ">0": _POSITIVE},
    r"\mathbb{N}": {
        "": integer_range(1),
        "0": integer_range(0),
        "+": integer_range(1),
        ">0": integer_range(1),
        r"\ge1": integer_range(1),
        r"\ge0": integer_range(0),
    },
    r"\mathbb{Z}": {
        "": INTEGERS,
        r"\ge0": integer_range(0),
        ">0": integer_range(1),
        "+": integer_range(1),
        r"\ge1": integer_range(1),
    },
}
_NUMBER_SETS |= {name.replace("mathbb", "mathbf"): sets for name, sets in _NUMBER_SETS.items()}


def whole_set(sort: Sort) -> Term | None:
    """All things of a sort, where the language has a term for that."""
    match sort:
        case Scalar(integer):
            return INTEGERS if integer else REALS
        case Vector(dimension):
            return op("space", dimension)
        case Matrix(rows, columns):
            return op("matrices", rows, columns)
        case Element(name):
            return Var(name, SetOf(sort))
        case Function(arguments, result):
            return _built("maps", *arguments, result)
        case sorts.Tuple(parts):
            return _built("cartesian", *parts)
        case SetOf(inner):
            return _built("subsets", inner)
        case Law(inner):
            return _built("laws", inner)
        case History(inner):
            return _built("histories", inner)
    return None


def _built(kind: str, *parts: Sort) -> Term | None:
    sets = [each for part in parts if (each := whole_set(part))]
    return op(kind, *sets) if len(sets) == len(parts) else None


def read_set(parser: Parser, pieces: Pieces, around: Span) -> Term:
    if not pieces:
        raise UnreadableError("a set is missing", around)
    span = span_over(pieces)
    parts, signs = split_keeping(pieces, (r"\cup", r"\cap", r"\setminus"))
    if signs:
        return _combined(parser, [parser.set(part, span) for part in parts], signs, pieces)
    if len(parts := split(pieces, (r"\times",))) > 1:
        return Op("cartesian", tuple(parser.set(part, span) for part in parts), span)
    cursor = Cursor(pieces, span)
    found = _standard_set(parser, cursor)
    if found is None and len(pieces) == 2 and pieces[1].text == "^" and _is_known_set(parser, pieces[0]):
        found = parser.set(pieces[:1], cursor.take().span)
    if found is None and parser.scope.allows_opaque and find(pieces, ("+", "-", r"\circ")) is not None:
        return parser.opaque(pieces, kind="thing")  # a set that is built from others, as -F is
    if found is None:
        return parser.term(pieces, span)
    if exponent := cursor.script("^"):
        found = _power(parser, found, exponent, span)
    if not cursor.done:
        raise UnknownNotationError(f"cannot read the set `{shown(pieces)}`", span)
    return located(found, span)


def _is_known_set(parser: Parser, name: Piece) -> bool:
    var = parser.scope.lookup(name.text)
    return var is not None and isinstance(var.sort, SetOf)


def _standard_set(parser: Parser, cursor: Cursor) -> Term | None:
    first = cursor.peek()
    if first.is_bracket("(", "["):
        return _interval(parser, cursor.take())
    if first.is_bracket(r"\{"):
        return _braced(parser, cursor.take())
    if parser.scope.lookup(first.text) and first.text != r"\Delta":
        return None
    if first.text in _NUMBER_SETS:
        return _number_set(parser, cursor)
    if first.text == r"\Delta" and len(cursor.pieces) == 2:
        cursor.take()
        return _distributions(parser, cursor.take())
    if first.text == r"\mathrm{Trees}" and len(parts := split(cursor.peek(1).inside, (",",))) == 2:
        cursor.place += 2
        return op("trees", parser.set(parts[0], first.span), parser.term(parts[1], first.span))
    return None


def _number_set(parser: Parser, cursor: Cursor) -> Term:
    name = cursor.take()
    below, above = cursor.limits()
    if above and below is None and spelt(above) in ("+", "++", ">0", r"\ge0"):
        below, above = above, None
    found = _NUMBER_SETS[name.text].get(spelt(below or ()))
    if found is None:
        raise UnknownNotationError(f"cannot read the set `{shown(cursor.pieces)}`", name.span)
    return _power(parser, found, above, name.span) if above else found


def _size(parser: Parser, size: Pieces, span: Span) -> Term:
    """Here an I is a number, and no identity."""
    is_new_i = spelt(size) == "I" and parser.scope.lookup("I") is None
    return parser.scope.guess("I", span) if is_new_i else parser.term(size, span)


def _power(parser: Parser, base: Term, exponent: Pieces, span: Span) -> Term:
    """Vectors or matrices with their entries in a set, or the lists over it."""
    if spelt(exponent) == "*":
        return op("histories", base)
    sizes = [located(_size(parser, part, span), None) for part in split(exponent, (r"\times",))]
    if len(sizes) > 2:
        raise UnknownNotationError("cannot read an array with more than two sides", span)
    arrays = op("space" if len(sizes) == 1 else "matrices", *sizes)
    if base == REALS:
        return arrays
    taken = free_variables_of((base, arrays))
    array = _member_of(parser, arrays, span)
    indices = [fresh(Var(name, INTEGER), taken) for name in "ij"[: len(sizes)]]
    claim: Term = op("in", op("entry", array, *indices), base)
    for index, size in reversed(list(zip(indices, sizes, strict=True))):
        claim = Binder("forall", index, integer_range(1, size), claim)
    return Binder("filter", array, arrays, claim)


def _member_of(parser: Parser, domain: Term, span: Span) -> Var:
    sort = known_sort(domain)
    if isinstance(sort, SetOf):
        return fresh(Var("v", sort.element, 1), free_variables_of((domain,)))
    return parser.scope.guess("v", span, shape=("member", span.start))


def _distributions(parser: Parser, script: Piece) -> Term:
    span = script.span
    if script.kind == "bracket":
        over = (
            parser.set(script.inside, span)
            if not _is_size(parser, script.inside)
            else integer_range(1, parser.term(script.inside, span))
        )
        match over:
            case Op("range", (low, high)) if low == ONE:
                return op("simplex", high)
        return op("laws", over)
    size = script.argument() if script.text in ("_", "^") else ()
    if len(size) == 1 and size[0].text.startswith(r"\mathcal"):
        return op("laws", parser.set(size, span))
    if script.text == "^" and spelt(size[-2:]) == "-1":
        size = size[:-2]
    return op("simplex", located(parser.term(size, span), None))


def _is_size(parser: Parser, pieces: Pieces) -> bool:
    var = parser.scope.lookup(spelt(pieces))
    return var.sort == INTEGER if var else spelt(pieces) in ("n", "d", "m", "k", "K", "N")


def _interval(parser: Parser, bracket: Piece) -> Term:
    parts = split(bracket.inside, (",",))
    if len(parts) == 1 and bracket.text == "(":
        return parser.set(bracket.inside, bracket.span)
    if len(parts) == 1:
        ends = [parser.term(part, bracket.span) for part in split(bracket.inside, (":", r"\dots"))]
        return integer_range(*(ONE, *ends)[-2:])
    if len(parts) > 2:
        return _listed(parser, parts, bracket.span)
    low, high = (parser.term(part, bracket.span) for part in parts)
    is_low_in, is_high_in = bracket.text == "[" and low != MINUS_INFINITY, bracket.closer == "]" and high != INFINITY
    return interval(low, high, low_closed=is_low_in, high_closed=is_high_in)


def builder_parts(inside: Pieces) -> tuple[Pieces, Pieces] | None:
    """What stands before and after the colon or bar of a set."""
    colon = find(inside, (":",))
    return (inside[:colon], inside[colon + 1 :]) if colon else split_at_bar(inside)


def _braced(parser: Parser, bracket: Piece) -> Term:
    if parts := builder_parts(bracket.inside):
        return parser.notation.built_set(parser, *parts, bracket.span)
    return _listed(parser, split(bracket.inside, (",",)), bracket.span)


def _listed(parser: Parser, parts: list[Pieces], span: Span) -> Term:
    members: list[Term] = []
    for part in parts:
        is_signed = bool(part) and part[0].text == r"\pm"
        member = parser.term(part[is_signed:], span)
        members += [neg(member), member] if is_signed else [member]
    return counted_range(members, span) if any(map(is_dots, members)) else op("finite_set", *members)


def counted_range(members: list[Term], span: Span) -> Term:
    r"""The integers of `1, \dots, n` or `0, 1, \dots`."""
    if is_dots(members[-1]) and len(members) == 2:
        return integer_range(members[0])
    if len(members) == 3 and is_dots(members[1]):
        return integer_range(members[0], members[2])
    if is_dots(members[-1]) and members[:-1] in ([ZERO, ONE], [ONE, num(2)]):
        return integer_range(members[0])
    found = pattern_in(members, span)
    if found.body != found.var or (found.start, found.end) != (0, len(members)):
        raise UnknownNotationError("cannot read this list as a range of integers", span)
    return integer_range(found.first, found.last)


def _is_abstract(sort: SetOf) -> bool:
    return isinstance(sort.element, Element)


def _combined(parser: Parser, sets: list[Term], signs: list[Piece], pieces: Pieces) -> Term:
    span = span_over(pieces)
    member = _member_of(parser, sets[0], span)
    if len({sort for each in sets if isinstance(sort := known_sort(each), SetOf) and _is_abstract(sort)}) > 1:
        raise UnknownNotationError(f"cannot read `{shown(pieces)}`: declare its sets as subsets of one set", span)
    claims = [op("in", member, each) for each in sets]
    kinds = {sign.text for sign in signs}
    if r"\setminus" in kinds and any(
        sign.text == r"\cap" for sign in signs[[each.text for each in signs].index(r"\setminus") :]
    ):
        raise UnknownNotationError(f"cannot tell how far `\\setminus` reaches in `{shown(pieces)}`", span)
    if r"\cup" not in kinds:
        rest = [
            op("not", claim) if sign.text == r"\setminus" else claim
            for sign, claim in zip(signs, claims[1:], strict=True)
        ]
        return Binder("filter", member, sets[0], rest[0] if len(rest) == 1 else op("and", *rest), span)
    around = {outermost_set(each, parser.scope.context) for each in sets}
    whole = around.pop() if len(around) == 1 else whole_set(member.sort)
    if len(kinds) > 1 or whole is None or member.tag < 0:
        raise UnknownNotationError(f"cannot read the set `{shown(pieces)}`", span)
    return Binder("filter", member, whole, op("or", *claims), span)
