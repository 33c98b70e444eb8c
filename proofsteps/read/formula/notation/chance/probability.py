"""Expectations and probabilities."""

from collections.abc import Callable
from itertools import pairwise

from proofsteps.language import sorts
from proofsteps.language.build import conjunction, op, sub
from proofsteps.language.context import Randomness
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.opaque import is_opaque, names_under, opaque_in, pattern_of
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, TRUTH
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var, located
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.read.formula.notation.binding.binders import Body, ahead
from proofsteps.read.formula.notation.binding.ranges import bound_over, is_only_indexed
from proofsteps.read.formula.notation.binding.statements import OUTCOMES
from proofsteps.read.formula.notation.operands.densities import as_a_draw
from proofsteps.read.formula.notation.operands.dots import listed
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.grammar import TIMES, Parser
from proofsteps.read.formula.syntax.mentions import mentions_in
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    find,
    rows_of,
    shown,
    span_over,
    spelt,
    split,
    texts_of,
    walk,
)
from proofsteps.read.formula.syntax.scope import Scope, is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import EXPECTATION_SIGNS, RELATION_SIGNS
from proofsteps.read.formula.syntax.survey import COUNTING_LETTERS, names_in

PROBABILITY_SIGNS = frozenset({"P", *(rf"\{font}{{P}}" for font in ("mathbb", "mathrm", "mathbf", "mathsf"))})
BRACKETS = ("(", "[", r"\{")
EVENT_SIGNS = frozenset(
    {*RELATION_SIGNS, r"\cup", r"\cap", r"\bigcup", r"\bigcap", r"\exists", r"\forall", r"\setminus", r"\neg"}
)
_RANDOM_SIGNS = frozenset((r"\sigma", r"\epsilon", r"\varepsilon"))
_Operand = tuple[Term, tuple[Term, ...]]  # with what it is conditioned on


def read_expectation(parser: Parser, cursor: Cursor) -> Term | None:
    sign = cursor.peek()
    following = cursor.peek(1 + (cursor.peek(1).text == "_"))
    is_plain_letter = sign.text in ("E", r"\mathbf{E}") and not following.is_bracket(*BRACKETS)
    if (
        parser.scope.knows(sign.text)
        or following.text in ("", "+", "/", *TIMES)
        or (following.text == "-" and following.braces is None)
        or (is_plain_letter and not _averages(parser, cursor, following))
    ):
        return None
    is_drawn = cursor.peek(1).text == "_" and find(as_a_draw(parser.scope, cursor.peek(1).argument()), (r"\sim",))
    if sign.text == "E" and following.is_bracket("(", "[") and not (is_drawn or holds_random(parser, following)):
        return None
    if len(following.inside) == 1 and _is_member_of_class(parser.scope, name := following.inside[0].text):
        raise UnknownNotationError(f"cannot tell at what the function {name} is averaged", sign.span)
    _doubt_plain_letter(parser, sign, following, Guessed.EXPECTATION)
    start = cursor.place
    cursor.take()
    below, above = cursor.limits()
    if above and spelt(above) != "2":
        raise UnknownNotationError(f"cannot read the superscript `{shown(above)}` on an expectation", sign.span)
    body = Body(parser, cursor, sign.text)
    term = under_measure(parser, cursor, below, sign, lambda variables: _operand(parser, cursor, body, variables))
    term = body.around(term, start) if isinstance(term, Binder) or body.beside else located(term, cursor.since(start))
    return Op("pow", (term, parser.term(above, sign.span)), term.span) if above else term


def _is_member_of_class(scope: Scope, name: str) -> bool:
    return name in scope.survey.bound_names and scope.survey.is_plainly_called(name)


def _doubt_plain_letter(parser: Parser, sign: Piece, operand: Piece, meaning: Guessed) -> None:
    if sign.text in ("E", "P") and not _holds_declared_random(parser, operand):
        parser.scope.doubt(meaning(sign=sign.text), sign.span)


def _holds_declared_random(parser: Parser, operand: Piece) -> bool:
    return any(_is_declared_random(parser, name) for name in names_in([operand]))


def holds_random(parser: Parser, bracket: Piece) -> bool:
    """Whether the bracket after a plain E is that of an expectation, and not of a function E(x) or E(S, T)."""
    if find((split_at_bar(bracket.inside) or (bracket.inside,))[0], (",",)) is not None:
        return False
    if bracket.text == "[" or split_at_bar(bracket.inside):
        return True
    scope = parser.scope
    return any(
        _is_declared_random(parser, name) or (_looks_random(name) and not scope.survey.is_plainly_called(name))
        for name in names_in(bracket.inside)
    )


def _looks_random(name: str) -> bool:
    return (is_capital(name) and name != "E") or name.startswith(
        (r"\hat", r"\bar", r"\epsilon", r"\varepsilon", r"\xi")
    )


def _averages(parser: Parser, cursor: Cursor, following: Piece) -> bool:
    """Whether a plain E without a bracket is an expectation: before a random variable or a norm, or with a law."""
    var = parser.scope.lookup(following.text) or parser.scope.declared(following.text, indexed=True)
    has_law = cursor.peek(1).text == "_" and find(cursor.peek(1).argument(), (r"\sim",)) is not None
    is_usual = following.text in ("X", "Y", "Z", "|", r"\|", r"\sum", r"\sup", r"\max")
    is_usual |= cursor.peek().text != "E" and len(following.text) == 1 and following.text.isupper()
    return has_law or (parser.scope.context.is_random(var) if var else is_usual)


def _operand(parser: Parser, cursor: Cursor, body: Body, variables: tuple[Var, ...]) -> _Operand:
    """What an expectation sign takes: a bracket, or else a product."""
    bracket, following = cursor.peek(), cursor.peek(1)
    if bracket.is_bracket(*BRACKETS) and not _takes_more(parser, bracket, following):
        return conditioned(parser, cursor.take(), parser.term)
    if variables:
        return body.read(variables), ()
    return parser.signed(cursor, lambda at: _at_measure(parser, at)), ()


def _takes_more(parser: Parser, bracket: Piece, following: Piece) -> bool:
    """Whether an expectation takes what follows its bracket too, where either may be meant."""
    if is_beyond := _reaches_beyond(bracket, following):
        taken: Message[Guessed] | None = Guessed.LONG_EXPECTATION()
    elif following.text == "^" and not split_at_bar(bracket.inside):
        if sum(piece.kind != "sign" for piece in bracket.inside) < 2:
            return False
        taken = Guessed.POWER_OF_EXPECTATION() if bracket.text == "(" else None
    else:
        is_joined = following.is_bracket(bracket.text) and not following.space
        is_averaged = any(piece.text in (*EXPECTATION_SIGNS, r"\Var") for piece in following.inside)
        if not is_joined or is_averaged or not _holds_declared_random(parser, following):
            return False
        taken = Guessed.FIRST_BRACKET()
    other = Alternative.SHORT_EXPECTATION() if is_beyond else Alternative.LONG_EXPECTATION()
    return is_beyond != bool(parser.scope.choose("expectation", bracket.span, other, taken=taken))


def _reaches_beyond(bracket: Piece, following: Piece) -> bool:
    """Whether the bracket is only the first factor of what is averaged, as in E(X - m)^2 and E[X - EX]^2."""
    inside = bracket.inside
    if split_at_bar(inside):
        return False
    if bracket.text != "(":
        is_centred = any(sign.text == "-" and after.text in EXPECTATION_SIGNS for sign, after in pairwise(inside))
        return is_centred and following.text == "^"
    is_sum = find(inside[1:], ("+", "-")) is not None or find(inside, (r"\sum", r"\frac")) is not None
    is_factor = following.is_bracket("(") or (following.kind == "name" and following.text not in EXPECTATION_SIGNS)
    return is_sum and (following.text == "^" or is_factor)


def _at_measure(parser: Parser, cursor: Cursor) -> bool:
    text = cursor.peek(cursor.peek().text in (*TIMES, "/")).text
    return (text in EXPECTATION_SIGNS | PROBABILITY_SIGNS and not parser.scope.knows(text)) or text in (r"\Pr", r"\Var")


def conditioned(parser: Parser, bracket: Piece, read: Callable[[Pieces, Span], Term]) -> _Operand:
    before, after = split_at_bar(bracket.inside) or (bracket.inside, None)
    with parser.scope.expecting_event(False):
        value = read(before, bracket.span)
    if after is None:
        return value, ()
    if find(after, EVENT_SIGNS) is not None and all(
        find(part, (*EVENT_SIGNS, r"\dots")) is not None for part in split(after, (",",))
    ):
        return value, (parser.event(after, bracket.span),)
    if (
        read == parser.event
        and len(after) == 1
        and _is_named_like_event(after[0].text)
        and not parser.scope.knows(after[0].text)
    ):
        return value, (parser.event(after, bracket.span),)
    with parser.scope.expecting_event(read == parser.event):
        return value, tuple(listed(parser, split(after, (",",)), bracket.span))


def is_event(term: Term) -> bool:
    kinds = kinds_with(Is.COMPARISON | Is.CONNECTIVE | Is.QUANTIFIER) | {"in"}
    return known_sort(term) == TRUTH or (isinstance(term, Op | Binder) and term.kind in kinds)


def mean_given(value: Term, given: tuple[Term, ...], span: Span) -> Term:
    events = [each for each in given if is_event(each)]
    if not given:
        return Op("expectation", (value,), span)
    if len(events) == len(given):
        return Op("expectation_if", (value, conjunction(*events)), span)
    if events:
        weight, rest = op("indicator", conjunction(*events)), [each for each in given if not is_event(each)]
        means = (op("expectation_given", each, *rest) for each in (op("mul", weight, value), weight))
        return Op("div", tuple(means), span)
    return Op("expectation_given", (value, *given), span)


def under_measure(
    parser: Parser,
    cursor: Cursor,
    script: Pieces | None,
    sign: Piece,
    read: Callable[[tuple[Var, ...]], _Operand],
    plain: Callable[[Term, tuple[Term, ...], Span], Term] = mean_given,
) -> Term:
    """The mean of what `read` gives, over what the subscript names. `plain` builds it where that is everything."""
    scope, span = parser.scope, sign.span
    if script is None:
        return plain(*read(()), span)
    if script[0].is_bracket(r"\{") and script[0].inside:
        script = [*script[0].inside, *script[1:]]
    if not split_at_bar(cursor.peek().inside):
        script = as_a_draw(scope, script)
    written = shown(script)

    def value_alone(variables: tuple[Var, ...]) -> Term:
        value, given = read(variables)
        if given:
            raise UnknownNotationError(f"cannot read a condition together with the subscript `{written}`", span)
        return value if plain is mean_given else op("indicator", value)

    law = find(script, (r"\sim", r"\in"))
    named = script[:law]
    is_declared = all(_is_declared_random(parser, name) for name in _heads(named)) and bool(_heads(named))
    if law is not None and find(named, ("_",)) is None:
        # Beside a sample z_t, the z of `z \sim D` is a fresh draw.
        is_declared &= all(scope.declared(name) or is_only_indexed(name, ahead(cursor)) for name in _heads(named))
    if law is not None and not is_declared and find(named, (r"\dots",)) is None:
        if len(set(map(bare_letter, _heads(named)))) > 1 and find(named, (",",)) is not None:
            script = [Piece("(", span_over(named), "", "bracket", tuple(named), ")"), *script[law:]]  # x, y is one pair
        return bound_over(parser, "mean", script, None, ahead(cursor), value_alone, span)
    inside = set(names_in(ahead(cursor)[:1] if cursor.peek().kind == "bracket" else ahead(cursor)))
    inside |= {bold % name for name in inside for bold in (r"\mathbf{%s}", r"\boldsymbol{%s}")}
    inside -= {name for name in inside if scope.survey.is_plainly_called(name)}
    if not is_declared and _is_parameter(scope, script) and len(scope.survey.measures - {""}) == 1:
        scope.doubt(Guessed.NAMES_LAW(source=shown(script)), span)
        return plain(*read(()), span)
    if find(script, ("|", r"\mid")) is None and (
        is_declared or (_heads(named) and inside.issuperset(_heads(named)) and not _is_time(parser, script))
    ):
        if cursor.peek().is_bracket(*BRACKETS) and split_at_bar(cursor.peek().inside):
            scope.doubt(Guessed.COVERS_ALL(source=written), span)  # all that the condition leaves random
            return plain(*read(()), span)
        sources = _sources(parser, named, span)
        value = value_alone(())
        return _mean_over(parser, list(dict.fromkeys(_widened(scope, each, value) for each in sources)), value, span)
    if _is_time(parser, script):
        value, given = read(())
        return plain(value, (*given, _past(parser, sign, parser.term(script, span))), span)
    is_one_of_several = len(scope.survey.measures - {""}) > 1 and not _names_whole_sample(script, ahead(cursor))
    if is_one_of_several or any(map(scope.binder_of, names_in(script))):
        raise UnknownNotationError(f"cannot tell what `{shown(script)}` averages over", span)
    scope.doubt(Guessed.COVERS_ALL(source=shown(script)), span)
    return plain(*read(()), span)


def _past(parser: Parser, sign: Piece, time: Term) -> Term:
    """What `E_t` is conditioned on. Authors differ on whether a declared filtration is then at t - 1 or at t."""
    scope = parser.scope
    past = scope.declared(r"\mathcal{F}", indexed=True)
    if past is None or scope.is_unknown(past):
        reason = Guessed.GIVEN_PAST(sign=sign.text)
        return op("at", scope.guess(r"\mathcal{F}", sign.span, indices=1, reason=reason), time)
    scope.doubt(Guessed.BEFORE_ROUND(sign=sign.text), sign.span)
    has_round = scope.choose("past", sign.span, Alternative.AFTER_ROUND(sign=sign.text))
    return op("at", past, time if has_round else sub(time, 1))


def _names_whole_sample(script: Pieces, body: Pieces) -> bool:
    r"""As in `\E_{\sigma, S, S'}`, if the body has no signs and no second sample that are left out."""
    named = {spelt(part) for part in split(script, (",",))}
    mentions = [each for row in rows_of(body[:1]) for each in mentions_in(row) if each.script("_")]
    primed, plain = ({each.name for each in mentions if ("'" in texts_of(each.marks)) == has} for has in (True, False))
    samples = named & {"S", "S'"}
    covers = len(samples) > bool(primed & plain) and plain & _RANDOM_SIGNS <= named
    return covers and named - samples <= _RANDOM_SIGNS and body[0].kind == "bracket"


def _is_parameter(scope: Scope, script: Pieces) -> bool:
    """A policy, a starting state, or a θ beside its estimate or its data: these are held fixed, not averaged over."""
    name = spelt(script)
    has_data = not scope.survey.signs.isdisjoint((r"\hat{\theta}", "X", "T", r"\delta"))
    return name in (r"\pi", r"\nu", "s_{0}", "x_{0}") or (name in (r"\theta", r"\eta") and has_data)


def _widened(scope: Scope, source: Term, value: Term) -> Term:
    r"""In `E_{\sigma_i} \sum_i \sigma_i` the σ_i stands for all of its like."""
    if not isinstance(source, Op) or source.kind != "at":
        return source
    counters = {part.var.name for part in subterms(value) if isinstance(part, Binder)}
    is_general = all(
        isinstance(index, Var) and index.name in counters and not scope.lookup(index.name) for index in source.args[1:]
    )
    return source.args[0] if is_general else source


def _mean_over(parser: Parser, sources: list[Term], value: Term, span: Span) -> Term:
    """Over all that is random this is the plain expectation. Over a part, the rest should be independent of it."""
    context = parser.scope.context
    random = context.random_variables(value)
    named = [var for var in free_variables_of(sources) if var in context.declared and context.is_random(var)]
    is_declared = all(var in context.declared or parser.scope.binder_of(var.name) for var in free_variables(value))
    drawn = {each for var in random for each in (context.declared[var].randomness or Randomness()).past_of or (var,)}
    if (
        is_declared
        and random
        and drawn
        <= {each for source in sources if isinstance(source, Var) for each in context.random_variables(source)}
    ):
        return Op("expectation", (value,), span)
    if any(_may_hide(parser, each.name, sources) for each in opaque_in((value,))):
        raise UnknownNotationError("cannot tell what this expectation holds fixed", span)
    groups = [(context.declared[var].randomness or Randomness()).independent_group for var in named]
    if any(not drawn <= set(group) for group in groups):
        parser.scope.doubt(Guessed.REST_INDEPENDENT(), span)
    return Op("expectation_over", (value, *sources), span)


def _may_hide(parser: Parser, operator: str, sources: list[Term]) -> bool:
    letters = {bare_letter(var.name) for var in free_variables_of(sources)}
    names = names_under(operator)
    is_named = any(bare_letter(name) in letters or _is_declared_random(parser, name) for name in names)
    return is_named or not names or r"\text" in pattern_of(operator)


def _heads(pieces: Pieces) -> list[str]:
    """The names in a list, without those in their subscripts."""
    rows = [piece.inside if piece.is_bracket("(") else (piece,) for piece in pieces]
    return [piece.text for row in rows for piece in row if piece.kind == "name"]


def _is_declared_random(parser: Parser, name: str) -> bool:
    scope = parser.scope
    variables = (scope.declared(name), scope.declared(name, indexed=True))
    return not scope.binder_of(name) and any(var and scope.context.is_random(var) for var in variables)


def _is_time(parser: Parser, script: Pieces) -> bool:
    names = names_in(script)
    var = parser.scope.lookup(names[0]) if len(names) == 1 else None
    return len(names) == 1 and (
        var.sort == INTEGER if var and not is_draft(var) else names[0] in COUNTING_LETTERS & set("tkn")
    )


def _sources(parser: Parser, pieces: Pieces, span: Span) -> list[Term]:
    r"""The variables that an expectation is over. The bare `\epsilon` of a sequence is all of it."""
    scope = parser.scope
    parts = [
        inner
        for part in split(pieces, (",",))
        for inner in (split(part[0].inside, (",",)) if len(part) == 1 and part[0].is_bracket("(") else (part,))
    ]
    if find(pieces, (r"\dots",)) is not None:
        return listed(parser, split(pieces, (",",)), span)
    sources: list[Term] = []
    for part in parts:
        name = spelt(part)
        if is_bold(name) and not scope.knows(name) and scope.survey.occurs(bare_letter(name), indexed=True):
            name = name if scope.survey.stands_alone(name) else bare_letter(name)
        whole = scope.declared(name, indexed=True)
        if (
            len(part) == 1
            and not scope.knows(name)
            and scope.survey.occurs(name, indexed=True)
            and not scope.survey.stands_alone(name)
        ):
            whole = scope.guess(name, part[0].span, indices=1)
        is_own = scope.declared(name) and _is_declared_random(parser, name) and not whole
        sources.append(located(whole, span) if whole and not is_own else parser.term(part, span))
    return sources


def read_probability(parser: Parser, cursor: Cursor) -> Term | None:
    sign = cursor.peek()
    bracket = cursor.peek(1 + (cursor.peek(1).text == "_"))
    if sign.text != r"\Pr" and (parser.scope.knows(sign.text) or not bracket.is_bracket(*BRACKETS)):
        return None
    if sign.text in ("P", r"\mathbf{P}") and not _holds_event(parser, bracket):
        return None
    _doubt_plain_letter(parser, sign, bracket, Guessed.PROBABILITY)
    start = cursor.place
    cursor.take()
    script = cursor.script("_")
    if not bracket.is_bracket(*BRACKETS):
        raise UnknownNotationError("a probability needs a bracket", sign.span)
    term = under_measure(
        parser, cursor, script, sign, lambda _: conditioned(parser, cursor.take(), parser.event), _chance
    )
    return located(term, cursor.since(start))


def _holds_event(parser: Parser, bracket: Piece) -> bool:
    if any(piece.text in EVENT_SIGNS or piece.text.startswith(r"\text") for piece in walk(bracket.inside)):
        return True
    if any(spelt(part) in OUTCOMES for part in split(bracket.inside, ("|", r"\mid", ","))):
        return True
    if any(piece.text in (r"\log", r"\exp", r"\frac") or piece.kind == "number" for piece in bracket.inside):
        return False
    variables = [
        (name, parser.scope.lookup(name) or parser.scope.declared(name, indexed=True))
        for name in _heads(bracket.inside)
    ]
    return bool(variables) and all(
        var.sort in (TRUTH, sorts.Sequence(TRUTH))
        if var
        else (is_capital(name) or _is_a_word(name)) and name not in ("X", "Y", "Z")
        for name, var in variables
    )


def _chance(event: Term, given: tuple[Term, ...], span: Span) -> Term:
    if not given:
        return Op("probability", (event,), span)
    are_events = all(
        is_event(each) or (is_draft(each) and _is_named_like_event(free_variables(each)[0].name)) for each in given
    )
    if are_events:
        return Op("probability_if", (event, conjunction(*given)), span)
    return mean_given(op("indicator", event), given, span)


def _is_named_like_event(name: str) -> bool:
    letter = name.removeprefix(r"\bar{").removesuffix("}")
    return letter in (*"ABCDEFGH", r"\mathcal{E") or is_opaque(name) or _is_a_word(name)


def _is_a_word(name: str) -> bool:
    return name.startswith(r"\mathrm{") and len(bare_letter(name)) > 1
