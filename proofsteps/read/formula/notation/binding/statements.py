"""Statements and events: relations, connectives, quantifiers, and unions and intersections of events."""

import re

from proofsteps.language.build import FALSE, TRUE, ZERO, conjunction, integer_range, op, sub
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import is_zero
from proofsteps.language.sorts import INTEGER, TRUTH, Scalar, SetOf, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables_of, fresh
from proofsteps.read.formula.notation.binding.ranges import bound_over
from proofsteps.read.formula.notation.operands.dots import pattern_in, with_signs_at_dots
from proofsteps.read.formula.notation.operands.numerals import without_commas
from proofsteps.read.formula.syntax.bars import are_paired, paired
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.grammar import TIMES, Parser
from proofsteps.read.formula.syntax.pieces import (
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
from proofsteps.read.formula.syntax.range_clauses import is_variable
from proofsteps.read.formula.syntax.scope import is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, RELATION_SIGNS, RELATIONS
from proofsteps.read.formula.syntax.written_names import is_word

FOR_ALL = (r"\forall", r"\text{for all}", r"\text{for every}", r"\text{for}")
OUTCOMES = ("+", "-")  # of a test
_DENIAL = re.compile(r"[Nn]ot? ([A-Za-z]{2,})")
_FOR_SOME = (r"\exists", r"\text{for some}")
_SUCH_THAT = (":", r"\text{s.t.}", r"\text{such that}", r"\text{with}")
_CONNECTIVES = (("or", (r"\text{or}", r"\vee", r"\cup")), ("and", (r"\text{and}", r"\wedge", r"\cap", ",")))
_LOGICAL = frozenset({*RELATION_SIGNS, *FOR_ALL, *_FOR_SOME, r"\text{or}", r"\text{and}", r"\neg"})
_JOINING = frozenset({r"\cup", r"\cap", r"\vee", r"\wedge", r"\setminus"})
_OF_SETS = frozenset({r"\cup", r"\cap", r"\setminus"})
_PARITIES = {"even": False, "iseven": False, "odd": True, "isodd": True}
_REVERSED = {r"\succeq": "preceq", r"\succ": "prec"}


def read_row(parser: Parser, pieces: Pieces, around: Span) -> Term:
    """Any row of pieces: most are sums."""
    if find(pieces, _LOGICAL) is not None:
        return parser.event(pieces, around)
    if len(pieces) == 1 and pieces[0].text in (r"\text", *OUTCOMES) and parser.scope.expects_event:
        return parser.event(pieces, around)
    if len(pieces) == 1 and pieces[0].text == r"\text" and parser.scope.allows_opaque:
        return parser.opaque(pieces)  # words that name a quantity
    if find(pieces, (",", r"\dots")) is not None:
        pieces = with_signs_at_dots(without_commas(parser.scope, pieces))
    if len(parts := split(pieces, (r"\bmod",))) == 2 and all(parts) and find(pieces, _JOINING) is None:
        return _remainder(parser, parts[0], parts[1], span_over(pieces))
    if len(parts := split(pieces, (r"\times",))) > 1 and all(_is_of_sets(parser, part) for part in parts):
        return parser.set(pieces, around)
    if find(pieces, _JOINING) is None:
        return parser.whole(Parser.sum, pieces, around)
    if are_paired(pieces) and find(paired(pieces), _JOINING) is None:
        return parser.whole(Parser.sum, pieces, around)
    parts, signs = split_keeping(pieces, _JOINING)
    if all(_is_of_sets(parser, part) for part in parts) and {sign.text for sign in signs} <= _OF_SETS:
        return parser.set(pieces, around)
    if not parser.scope.expects_event and {sign.text for sign in signs} in ({r"\vee"}, {r"\wedge"}):
        values = tuple(parser.term(part, around) for part in parts)
        if TRUTH not in map(known_sort, values):
            if any(find(part[1:], ("+", "-")) is not None for part in parts):
                raise UnknownNotationError(f"cannot tell how far `{signs[0].text}` reaches", signs[0].span)
            return Op("max" if signs[0].text == r"\vee" else "min", values, span_over(pieces))
    if not parser.scope.expects_event and not all(known_sort(parser.term(part, around)) == TRUTH for part in parts):
        raise UnknownNotationError(f"cannot read `{signs[0].text}` here", signs[0].span)
    return parser.event(pieces, around)


def _is_of_sets(parser: Parser, pieces: Pieces) -> bool:
    """Whether it is a declared set, or a bracket that joins some."""
    if len(pieces) == 1 and pieces[0].is_bracket("("):
        return all(_is_of_sets(parser, part) for part in split(pieces[0].inside, _OF_SETS))
    var = parser.scope.lookup(spelt(pieces))
    return var is not None and isinstance(var.sort, SetOf)


def _remainder(parser: Parser, before: Pieces, after: Pieces, span: Span) -> Term:
    r"""In `a + b \bmod m`, the remainder may be of the sum or of its last term."""
    dividend, modulus = parser.term(before, span), parser.term(after, span)
    if find(after, ("+", "-", "/", *TIMES)) is not None or find(before, BIG_OPERATORS) is not None:
        raise UnknownNotationError(r"cannot tell how far `\bmod` reaches", span)
    if not all(isinstance(known_sort(each) or INTEGER, Scalar) for each in (dividend, modulus)):
        raise UnknownNotationError(r"cannot read `\bmod` of anything but numbers", span)
    if isinstance(dividend, Op) and dividend.kind == "add" and len(before) > 1:
        other = Alternative.TAKES_ONLY(sign=r"\bmod", source=shown(split(before, ("+", "-"))[-1]))
        if parser.scope.choose("remainder", span, other):
            *others, last = dividend.args
            is_taken_off = isinstance(last, Op) and last.kind == "neg"
            remainder = Op("mod", (*(children(last) if is_taken_off else (last,)), modulus), span)
            return Op("add", (*others, op("neg", remainder) if is_taken_off else remainder), span)
    return Op("mod", (dividend, modulus), span)


def read_event(parser: Parser, pieces: Pieces, around: Span) -> Term:
    """A statement, or an expression where one is due."""
    if not pieces:
        raise UnreadableError("a statement is missing", around)
    span = span_over(pieces)
    if len(pieces) == 1 and (denied := _denied(parser, pieces[0])):
        return Op("not", (parser.event((denied,), span),), span)
    if len(pieces) == 1 and pieces[0].text in OUTCOMES:
        raise UnknownNotationError(f"cannot tell what event `{pieces[0].text}` is", span)
    has_prose = find(pieces, (r"\text",)) is not None and _last_words(pieces) not in _PARITIES
    if has_prose and pieces[0].text not in (*FOR_ALL, *_FOR_SOME) and find(pieces, (r"\cup", r"\cap")) is None:
        # In "neither A nor B or C" the words may govern the connectives.
        raise UnknownNotationError(f"cannot read the words `{shown(pieces)}`", span)
    if (place := find(pieces, (*FOR_ALL, *_FOR_SOME))) is not None:
        return _quantified(parser, pieces, place, span)
    for kind, signs in _CONNECTIVES:
        if len(parts := _connected(pieces, signs)) > 1:
            return _joined(parser, kind, parts, span)
    if len(pieces) > 2 and pieces[0].kind == "number" and pieces[1].text in (r"\mid", r"\nmid"):
        divides = _congruence(parser, [pieces[2:], [pieces[0]._replace(text="0")]], pieces[:1], span)
        return divides if pieces[1].text == r"\mid" else Op("not", (divides,), span)
    if pieces[-1].text == r"\pmod" and len(parts := split(pieces[:-1], (r"\equiv", "="))) == 2:
        return _congruence(parser, parts, pieces[-1].argument(), span)
    if find(pieces, RELATION_SIGNS) is not None:
        return _relations(parser, pieces, span)
    if pieces[0].text == r"\neg":
        return Op("not", (parser.event(pieces[1:], span),), span)
    if len(parts := split(pieces, (r"\setminus",))) > 1:
        kept, *dropped = (parser.event(part, span) for part in parts)
        return Op("and", (kept, *(Op("not", (part,), part.span) for part in dropped)), span)
    return _named_event(parser, pieces, span)


def _congruence(parser: Parser, sides: list[Pieces], modulus: Pieces, span: Span) -> Term:
    with parser.scope.expecting_event(False):
        left, right, divisor = (parser.term(each, span) for each in (*sides, modulus))
    if not all(map(_is_whole, (left, right, divisor))):
        raise UnknownNotationError("cannot read a congruence of anything but whole numbers", span)
    return Op("=", (op("mod", sub(left, right), divisor), ZERO), span)


def _is_whole(term: Term) -> bool:
    """A quotient or a power -1 would be an inverse."""
    if isinstance(term, Op) and term.kind == "pow":
        return isinstance(term.args[1], Num | Var) and all(map(_is_whole, term.args))
    if isinstance(term, Op) and term.kind in kinds_with(Is.POLYNOMIAL):
        return all(map(_is_whole, term.args))
    return known_sort(term) == INTEGER


def _denied(parser: Parser, piece: Piece) -> Piece | None:
    r"""The event of `\text{no rain}`, and that of an undeclared `\bar A` where the chain has an A."""
    if piece.text == r"\text":
        found = _DENIAL.fullmatch("".join(" " * bool(each.space) + each.text for each in piece.argument()).strip())
        return found and Piece(rf"\mathrm{{{found[1]}}}", piece.span, kind="name")
    name, scope = piece.text.removeprefix(r"\bar{")[:-1], parser.scope
    if not piece.text.startswith(r"\bar{") or scope.knows(piece.text) or scope.knows(name):
        return None
    if name not in scope.survey.signs:
        return None
    scope.doubt(Guessed.COMPLEMENT(name=piece.text), piece.span)
    return piece._replace(text=name)


def read_condition(parser: Parser, pieces: Pieces, around: Span) -> Term:
    r"""What ends a row, such as `t \ge 1` or `i = 1, \dots, n`. Names alone, as in "for all x, y", say nothing."""
    if pieces and all(map(is_variable, split(pieces, (",",)))):
        return TRUE
    sides = split(pieces, ("=",))
    if len(sides) == 2 and find(sides[1], (",",)) is not None and find(sides[1], RELATION_SIGNS) is None:
        members = parser.set([Piece(r"\{", around, "", "bracket", tuple(sides[1]), r"\}")], around)
        return conjunction(
            *(Op("in", (parser.term(each, around), members), around) for each in split(sides[0], (",",)))
        )
    return parser.event(pieces, around)


def _named_event(parser: Parser, pieces: Pieces, span: Span) -> Term:
    if len(pieces) == 1 and pieces[0].text in (r"\emptyset", r"\Omega") and not parser.scope.knows(pieces[0].text):
        return FALSE if pieces[0].text == r"\emptyset" else TRUE
    if len(pieces) == 1 and pieces[0].is_bracket("(", "[", r"\{"):
        return parser.event(pieces[0].inside, span)
    if parity := _parity(parser, pieces, span):
        return parity
    if any(piece.text.startswith(r"\text") for piece in pieces) or _has_words(parser, pieces):
        raise UnknownNotationError(f"cannot read the words `{shown(pieces)}`", span)
    with parser.scope.expecting_event(True):
        term = parser.whole(Parser.sum, pieces, span)
    if (
        isinstance(term, Op)
        and term.kind == "mul"
        and all(is_draft(part) or known_sort(part) == TRUTH for part in term.args)
    ):
        return Op("and", term.args, span)
    match term:
        case Op("add", (kept, Op("neg", (dropped,)))) if known_sort(kept) == known_sort(dropped) == TRUTH:
            return Op("and", (kept, Op("not", (dropped,), dropped.span)), span)
        case Op("add", parts) if all(known_sort(part) == TRUTH for part in parts):
            return Op("or", parts, span)
    return term


def _has_words(parser: Parser, pieces: Pieces) -> bool:
    r"""As in `\text{round } t \text{ fails}`. One word alone, with or without an index or argument, is a name."""
    operands = [piece for piece in pieces if piece.kind in ("name", "number")]
    return len(operands) > 1 and any(is_word([piece]) and not parser.scope.knows(piece.text) for piece in operands)


def _last_words(pieces: Pieces) -> str:
    last = pieces[-1]
    return spelt(last.argument()).strip(".,;") if last.text == r"\text" else bare_letter(last.text)


def _parity(parser: Parser, pieces: Pieces, span: Span) -> Term | None:
    if len(pieces) < 2 or (is_odd := _PARITIES.get(_last_words(pieces))) is None:
        return None
    with parser.scope.expecting_event(False):
        number = parser.term(pieces[:-1], span)
    number = Op("some_integer", (number,)) if is_draft(number) else number
    twice_half = op("mul", 2, op("floor", op("div", number, 2)))
    return Op("=", (number, op("add", twice_half, 1) if is_odd else twice_half), span)


def _connected(pieces: Pieces, signs: tuple[str, ...]) -> list[Pieces]:
    r"""The statements that the signs join. In `x \in A \cup B` or `x, y > 0` they join none."""
    parts, found = split_keeping(pieces, signs)
    with_relation = [find(part, RELATION_SIGNS) is not None for part in parts]
    if all(with_relation) or not any(with_relation):
        return parts
    is_listed = all(sign.text == "," for sign in found) and with_relation[-1] and not any(with_relation[:-1])
    if is_listed and find(pieces, (r"\dots",)) is None:
        shared = parts[-1][find(parts[-1], RELATION_SIGNS) :]
        return [*([*part, *shared] for part in parts[:-1]), parts[-1]]
    words = [sign for sign in signs if sign.startswith(r"\text") or sign == ","]
    return split(pieces, words)


def _joined(parser: Parser, kind: str, parts: list[Pieces], span: Span) -> Term:
    if any(part and part[0].text == r"\dots" for part in parts):
        with parser.scope.expecting_event(True):
            items = [parser.term(part, span) for part in parts]
        found = pattern_in(items, span)
        items[found.start : found.end] = [found.binder("exists" if kind == "or" else "forall", span)]
        return items[0] if len(items) == 1 else Op(kind, tuple(items), span)
    return Op(kind, tuple(parser.event(part, span) for part in parts), span)


def _quantified(parser: Parser, pieces: Pieces, place: int, span: Span) -> Term:
    kind = "forall" if pieces[place].text in FOR_ALL else "exists"
    script, body = pieces[place + 1 :], pieces[:place]
    inner = find(script, (*FOR_ALL, *_FOR_SOME))
    if place == 0 and inner and find(script[:inner], _SUCH_THAT) is None:
        script, body = script[: inner - (script[inner - 1].text == ",")], script[inner:]
    elif place == 0:
        cut = find(script, _SUCH_THAT) or next(
            (at for at in range(len(script) - 1, 0, -1) if script[at].text == ","), None
        )
        if cut is None:
            raise UnknownNotationError(f"cannot tell where the range of `{pieces[0].text}` ends", pieces[0].span)
        script, body = script[:cut], script[cut + 1 :]
    elif body[-1].text == ",":
        body = body[:-1]
    return bound_over(parser, kind, script, None, body, lambda _: parser.event(body, span), span)


def _relations(parser: Parser, pieces: Pieces, span: Span) -> Term:
    parts, signs = split_keeping(pieces, RELATION_SIGNS)
    with parser.scope.expecting_event(False):
        sides = [parser.term(parts[0], signs[0].span)]
        for sign, part in zip(signs, parts[1:], strict=True):
            is_set = sign.text in (r"\in", r"\notin")
            sides.append(parser.set(part, sign.span) if is_set else parser.term(part, sign.span))
    links = [relation(sign, left, right, span) for sign, left, right in zip(signs, sides, sides[1:], strict=False)]
    return links[0] if len(links) == 1 else Op("and", tuple(links), span)


def _entrywise(kind: str, left: Term, right: Term, span: Span) -> Term | None:
    """Vectors are ordered entry by entry."""
    sort = known_sort(right if is_zero(left) else left)
    if not isinstance(sort, Vector) or not (is_zero(right) or known_sort(right) == sort):
        return None
    index = fresh(Var("i", INTEGER), free_variables_of((left, right)))
    sides = (side if is_zero(side) else op("entry", side, index) for side in (left, right))
    return Binder("forall", index, integer_range(1, sort.dimension), op(kind, *sides), span)


def relation(sign: Piece, left: Term, right: Term, span: Span) -> Term:
    text = sign.text
    if text in ("<", r"\le", ">", r"\ge") and (entrywise := _entrywise(RELATIONS[text], left, right, span)):
        return entrywise
    if text == r"\perp":
        return Op("=", (Op("inner", (left, right), span), ZERO), span)
    if text in RELATIONS:
        return Op(RELATIONS[text], (left, right), span)
    if text in _REVERSED:
        return Op(_REVERSED[text], (right, left), span)
    if text == r"\notin":
        return Op("not", (Op("in", (left, right), span),), span)
    if text == r"\subseteq" and known_sort(left) == TRUTH:
        return Op("or", (Op("not", (left,), left.span), right), span)
    if text == r"\subseteq":
        return Op("in", (left, Op("subsets", (right,), right.span)), span)
    if text == r"\sim":
        raise UnknownNotationError(r"cannot read `\sim` here", sign.span)
    return Op(text[1:], (left, right), span)
