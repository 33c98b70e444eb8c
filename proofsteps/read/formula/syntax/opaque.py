r"""Notation that is not understood, as an opaque operator applied to what is.

Notation such as `a \otimes b` depends only on the values of its parts, so these are its arguments. Any other is
*sealed*: it may bind, average or differentiate what it holds, so equal values inside do not make it equal. Its
arguments are its counters and plain names, and all its names but the counters are part of the operator.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from proofsteps.language.messages.readings import Guessed
from proofsteps.language.opaque import opaque_in, opaque_name, slot
from proofsteps.language.shapes import element_sort_of, shape_of
from proofsteps.language.sorts import INTEGER, Matrix, Scalar, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term, Var
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.extents import INTEGRALS, PRODUCT_SIGNS, after_scripts, own_variables
from proofsteps.read.formula.syntax.mentions import USUALLY_FUNCTIONS
from proofsteps.read.formula.syntax.pieces import (
    OPERATOR,
    SCRIPTS,
    Piece,
    Pieces,
    UnknownNotationError,
    UnreadableError,
    find,
    rows_of,
    span_over,
    spelt,
    walk,
)
from proofsteps.read.formula.syntax.scope import Scope, is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS, EXPECTATION_SIGNS, OPTIMA, is_unknown_command, words
from proofsteps.read.formula.syntax.survey import COUNTING_LETTERS, letter_run

Read = Callable[[Pieces], Term]
Kind = Literal["value", "thing"]  # a thing is a set, a law or an event, or says which value of a function is meant

_ALWAYS_COUNTERS = words("i j k n")
_NO_VARIABLES = words(r"e \pi I P \mathrm{e}") | EXPECTATION_SIGNS | {*DIFFERENTIALS}
_SET_FONTS = (r"\mathcal", r"\mathbb", r"\mathscr", r"\mathfrak")
_ASYMPTOTIC = words(r"O o \mathcal{O} \tilde{O} \tilde{\mathcal{O}} \Theta \Omega \mathrm{O}")
_OF_NUMBERS = (OPTIMA - words(r"\argmin \argmax")) | words(r"""
    \Pr \mathbb{P} \det \tr \dim \deg \gcd \binom \| | \langle \lfloor \lceil
""")
_OF_ARRAYS = PRODUCT_SIGNS | words(r"\nabla \partial \oplus \bigoplus \bigotimes \circ \diag \Cov \dagger \top \vdots")
_LONGEST_SOURCE = 40


def opened(scope: Scope, pieces: Pieces, parts: Sequence[tuple[Pieces, Term]], error: UnreadableError) -> Term:
    """`parts` are stretches of the pieces, or of a bracket among them, each with its term."""
    numbers = {id(piece): number for number, (part, _) in enumerate(parts, 1) for piece in part}

    def with_slots(row: Pieces) -> Iterator[Piece]:
        for place, piece in enumerate(row):
            if (number := numbers.get(id(piece))) is None:
                yield piece._replace(inside=tuple(with_slots(piece.inside)))
            elif not place or numbers.get(id(row[place - 1])) != number:
                yield Piece(slot(number), piece.span)

    name = opaque_name(_pattern(list(with_slots(pieces))))
    # One sign may join numbers here and matrices there.
    term = _applied(scope, name, [term for _, term in parts], pieces, error, shape=spelt(pieces))
    return _with_likely_shape(scope, term, pieces)


def by_pattern(scope: Scope, pattern: str, arguments: list[Term], pieces: Pieces) -> Term:
    """For the pieces, which are known to depend on the values of the arguments alone."""
    return _applied(scope, opaque_name(pattern), arguments, pieces, None, shape=len(arguments))


def sealed(scope: Scope, pieces: Pieces, read: Read, error: UnreadableError | None, kind: Kind = "value") -> Term:
    """It is also a function of each variable bound around it that it may depend on."""
    while len(pieces) == 1 and _only_groups(pieces[0]):
        pieces = pieces[0].inside
    sealing = _Sealing(scope, pieces, read, takes_names=kind == "value")
    pattern = _pattern(list(sealing.with_slots(pieces)))
    is_mute = any(piece.text == r"\text" or is_unknown_command(piece.text) for piece in _signs(pieces))
    around = [each.var for each in scope.bound if is_mute or _may_mention(sealing.names, each.name)]
    around += [scope.point] if scope.point else []
    arguments = [*sealing.arguments.values()]
    arguments += [var for var in dict.fromkeys(around) if var not in arguments]
    occurrence = scope.survey.habits.occurrence(span_over(pieces)) if _has_many_values(scope, pieces) else None
    name = opaque_name(pattern, [*sealing.names], occurrence)
    if kind == "value":
        return _with_likely_shape(scope, _applied(scope, name, arguments, pieces, error, shape=len(arguments)), pieces)
    if arguments and all(known_sort(each) == INTEGER for each in arguments[len(sealing.arguments) :]):
        family = _operator(scope, name, pieces, error, indices=len(arguments))  # the judges know such sets and events
        return Op("at", (family, *arguments), family.span)
    return _applied(scope, name, arguments, pieces, error, shape=len(arguments))


def _applied(
    scope: Scope, name: str, arguments: list[Term], pieces: Pieces, error: UnreadableError | None, *, shape: object
) -> Term:
    var = _operator(scope, name, pieces, error, shape=shape)
    return Op("apply", (var, *arguments), var.span) if arguments else var


def _operator(
    scope: Scope, name: str, pieces: Pieces, error: UnreadableError | None, *, indices: int = 0, shape: object = None
) -> Var:
    source = _pattern(pieces)
    source = source if len(source) <= _LONGEST_SOURCE else source[:_LONGEST_SOURCE] + "…"
    reason = Guessed.OPAQUE(source=source, cause=error and error.cause)
    scope.remarks.opaque.add(name)
    return scope.guess(name, span_over(pieces), indices=indices, shape=shape, reason=reason)


class _Sealing:
    """Finds the `arguments` of sealed notation, by their spelling, and the `names` that belong to the operator."""

    def __init__(self, scope: Scope, pieces: Pieces, read: Read, *, takes_names: bool) -> None:
        self.scope, self.read, self.takes_names = scope, read, takes_names
        self.own = set(own_variables(pieces))
        indices = {each.text for piece in walk(pieces) if (index := _index_in(piece)) for each in index}
        self.counters = (indices & COUNTING_LETTERS | _ALWAYS_COUNTERS) - self.own
        self.arguments: dict[str, Term] = {}
        self.names: dict[str, None] = {}

    def with_slots(self, row: Pieces) -> Iterator[Piece]:
        word_end = 0
        for place, piece in enumerate(row):
            if place >= word_end and (run := letter_run(row, place)) in self.scope.survey.words:
                word_end = place + len(run)
            if piece.text == r"\text" or piece.closer == OPERATOR or place < word_end:
                self.names |= {each.text: None for each in walk([piece]) if each.kind == "name"}
                yield piece
            elif piece.kind == "name":
                yield self._name(piece, row[place + 1 : after_scripts(row, place + 1) + 1])
            elif (index := _index_in(piece)) and self._counts(index) and place and row[place - 1].kind == "name":
                yield _with_index(piece, self._slot(index, whole=True))
            else:
                yield piece._replace(inside=tuple(self.with_slots(piece.inside)))

    def _counts(self, index: Pieces) -> bool:
        is_sum = all(piece.text in (*self.counters, "+", "-") or piece.text.isdigit() for piece in index)
        is_run = any(one.kind == other.kind == "name" for one, other in pairwise(index))
        return is_sum and not is_run and index[-1].kind != "sign" and all(self._is_number(each.text) for each in index)

    def _is_number(self, name: str) -> bool:
        var = self.scope.lookup(name)
        return var is None or is_draft(var) or var.sort == INTEGER

    def _name(self, name: Piece, after: Pieces) -> Piece:
        is_plain = not any(
            piece.text in ("_", "'") or piece.is_bracket("(", "[") or (piece.text == "^" and not is_plain_power(piece))
            for piece in after
        )
        if is_plain and name.text in self.counters and self._is_number(name.text):
            return self._slot((name,))
        self.names[name.text] = None
        return self._slot((name,)) if is_plain and self.takes_names and self._is_value(name.text) else name

    def _is_value(self, name: str) -> bool:
        if name in self.own:
            return False
        if var := self.scope.lookup(name):
            return shape_of(var.sort) is not None
        return not (name in _NO_VARIABLES or name.startswith(_SET_FONTS) or bare_letter(name) in USUALLY_FUNCTIONS)

    def _slot(self, pieces: Pieces, *, whole: bool = False) -> Piece:
        if (key := spelt(pieces)) not in self.arguments:
            term = self.read(pieces)
            self.arguments[key] = Op("some_integer", (term,)) if whole and is_draft(term) else term
        return Piece(slot([*self.arguments].index(key) + 1), span_over(pieces))


def _index_in(script: Piece) -> Pieces:
    """The t of `x_t` and of `x^{(t)}`."""
    inside = script.argument() if script.text in SCRIPTS else ()
    if script.text == "^":
        return inside[0].inside if len(inside) == 1 and inside[0].is_bracket("(") else ()
    return inside


def _with_index(script: Piece, index: Piece) -> Piece:
    inside = (index,) if script.text == "_" else (script.argument()[0]._replace(inside=(index,)),)
    return script._replace(inside=(script.inside[0]._replace(inside=inside),))


def is_plain_power(script: Piece) -> bool:
    return script.argument()[0].kind == "number" or spelt(script.argument()) in ("-1", r"\top", "T", r"\mathrm{T}")


def _only_groups(piece: Piece) -> bool:
    is_round = piece.is_bracket("(") and piece.closer == ")" and bool(piece.inside)
    return is_round and find(piece.inside, (",", ";", r"\begin{array}")) is None and not split_at_bar(piece.inside)


def _pattern(pieces: Pieces) -> str:
    """Words keep their spaces, which formulas do without."""

    def spaced(piece: Piece, *, is_prose: bool) -> Piece:
        inside = tuple(spaced(each, is_prose=is_prose or piece.text == r"\text") for each in piece.inside)
        return piece._replace(text=" " * (is_prose and bool(piece.space)) + piece.text, inside=inside)

    return spelt([spaced(piece, is_prose=False) for piece in pieces])


def _signs(pieces: Pieces) -> Iterator[Piece]:
    return (piece for piece in walk(pieces) if piece.kind == "sign" and piece.text not in PRODUCT_SIGNS)


def _may_mention(names: dict[str, None], variable: str) -> bool:
    """A bound name may have marks, as x' does, that are pieces of their own; and x_i may be an entry of a bold x."""
    return any(bare_letter(variable.partition("_")[0]) == bare_letter(name) or variable[0] == "(" for name in names)


def _has_many_values(scope: Scope, pieces: Pieces) -> bool:
    """Whether the same notation may mean something else the next time: a ± b, O(h), an antiderivative, x + ⋯."""
    for row in rows_of(pieces):
        for place, piece in enumerate(row):
            following = row[after_scripts(row, place + 1) :][:1]
            is_called = bool(following) and following[0].is_bracket("(", "[")
            if piece.text in _ASYMPTOTIC and is_called and not scope.lookup(piece.text):
                return True
            if piece.text in (r"\pm", r"\mp", "?") or (piece.text == r"\dots" and not following):
                return True
            if (
                piece.text in INTEGRALS
                and after_scripts(row, place + 1) == place + 1
                and _is_antiderivative(scope, row)
            ):
                return True
    return False


def _is_antiderivative(scope: Scope, row: Pieces) -> bool:
    variables = [(name, scope.lookup(name)) for name in own_variables(row) if not is_bold(name)]
    return any(isinstance(var.sort, Scalar) if var else name in scope.findings.free for name, var in variables)


def _with_likely_shape(scope: Scope, term: Term, pieces: Pieces) -> Term:
    """What may be a matrix must not be guessed to be a number, which would commute."""
    if not is_draft(term):
        return term
    first = pieces[0]
    if first.is_bracket(r"\{") and len(pieces) == 1 and first.closer != "." and len(first.inside) > 1:
        return Op("some_set", (term,))
    is_closed = after_scripts(pieces, after_scripts(pieces, 1) + (first.kind != "bracket")) >= len(pieces)
    if first.text in _OF_NUMBERS and (is_closed or first.text in OPTIMA):
        return term
    return Op("some_array", (term,)) if any(_shows_array(scope, pieces)) else term


def _shows_array(scope: Scope, row: Pieces) -> Iterator[bool]:
    for piece in row:
        if piece.kind == "name":
            var = scope.lookup(piece.text) or scope.declared(piece.text, indexed=True)
            is_letter = piece.text not in _NO_VARIABLES and not piece.text.startswith(_SET_FONTS)
            if var and not is_draft(var):
                result = getattr(element_sort_of(var), "result", element_sort_of(var))
                yield isinstance(result, Vector | Matrix)
            else:
                yield is_bold(piece.text) or (is_letter and is_capital(piece.text))
        yield piece.text in _OF_ARRAYS or is_unknown_command(piece.text) or "matrix" in piece.text
        yield piece.text == r"\begin{array}" or (piece.text == "^" and spelt(piece.argument()) in ("*", "T", "H"))
        if piece.text != "_" and piece.text not in _OF_NUMBERS and piece.text != r"\text":
            yield from _shows_array(scope, piece.inside)


def refuse_opaque(term: Term, question: str, span: Span) -> None:
    """For an operator that must see all of the term, as a derivative must. That operator is then opaque too."""
    if opaque_in((term,)):
        raise UnknownNotationError(f"cannot tell {question}", span)
