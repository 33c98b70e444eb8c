"""Indicators, entropies and divergences."""

from collections.abc import Sequence

from proofsteps.language import sorts
from proofsteps.language.build import op
from proofsteps.language.information import divergence, entropy
from proofsteps.language.sorts import TRUTH, SetOf, Vector
from proofsteps.language.terms import Op, Term, Var, located
from proofsteps.read.formula.notation.binding.laws import is_named_law, named_law
from proofsteps.read.formula.notation.binding.ranges import bound_over
from proofsteps.read.formula.notation.chance.probability import BRACKETS, EVENT_SIGNS
from proofsteps.read.formula.notation.operands.densities import as_a_draw, is_density
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.density_calls import compared
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    spelt,
    split,
)
from proofsteps.read.formula.syntax.scope import is_draft, known_sort

SURE_INDICATORS = (
    r"\mathbf{1}",
    r"\mathbb{I}",
    *(rf"\mathrm{{{word}}}" for word in ("Ind", "ind", "one", "indicator")),
)


def read_indicator(parser: Parser, cursor: Cursor) -> Term | None:
    r"""`\mathbf{1}\{X > t\}`, `\mathbb{I}[A]`, `1_{x < 0}` or `\chi_K(x)`."""
    sign, following = cursor.peek(), cursor.peek(1)
    is_sure = sign.text in SURE_INDICATORS
    if parser.scope.knows(sign.text) or not (following.text == "_" or following.is_bracket(*BRACKETS)):
        return None
    inside = following.argument() if following.text == "_" else following.inside
    while len(inside) == 1 and inside[0].is_bracket(*BRACKETS) and find(inside[0].inside, EVENT_SIGNS) is not None:
        inside = inside[0].inside
    start = cursor.place
    known = (
        parser.scope.lookup(inside[0].text) or parser.scope.declared(inside[0].text, indexed=True) if inside else None
    )
    is_set = (
        following.text == "_"
        and cursor.peek(2).is_bracket("(")
        and bool(inside)
        and (inside[0].kind == "bracket" or (isinstance(known.sort, SetOf) if known else is_sure))
    )
    is_named = (
        known.sort in (TRUTH, sorts.Sequence(TRUTH))
        if known
        else is_sure and bool(inside) and inside[0].text in (*"ABCEFG", r"\mathcal{E}")
    )
    if find(inside, EVENT_SIGNS) is None and is_set:
        cursor.place += 3
        member = parser.term(cursor.peek(-1).inside, sign.span)
        return Op("indicator", (op("in", member, parser.set(inside, sign.span)),), cursor.since(start))
    if find(inside, EVENT_SIGNS) is None and not is_named and not (is_sure and following.is_bracket(r"\{", "[")):
        return None
    cursor.place += 2
    return Op("indicator", (parser.event(inside, following.span),), cursor.since(start))


def read_divergence(parser: Parser, cursor: Cursor) -> Term | None:
    """KL(p || q) and H(p) of probability vectors and named laws, and KL of densities. Others are unknown."""
    sign, script = cursor.peek(), cursor.peek(1).argument() if cursor.peek(1).text == "_" else None
    bracket = cursor.peek(1 if script is None else 2)
    is_plain = sign.text == r"\KL" or (script is not None and spelt(script) in ("KL", r"\KL", r"\mathrm{kl}"))
    if not bracket.is_bracket("(", "[") or not (is_plain or (script is None and not parser.scope.knows(sign.text))):
        return None
    parts = split_at_bar(bracket.inside) or split(bracket.inside, (",", ";"))
    kind = "entropy" if sign.text in ("H", "h") else "kl"
    if len(parts) != (1 if kind == "entropy" else 2) or (
        sign.text == "D" and not is_plain and not split_at_bar(bracket.inside)
    ):
        return None
    if laws := _laws(parser, kind, parts):
        cursor.place += (taken := 2 if script is None else 3)
        return Op(kind, laws, cursor.since(cursor.place - taken))
    if sign.text == "h":
        return None
    if is_plain and (divergence := _of_densities(parser, bracket)):
        cursor.place += 2 if script is None else 3
        return located(divergence, covering(sign.span, bracket.span))
    variables = [
        parser.scope.lookup(part[0].text) or parser.scope.declared(part[0].text, indexed=True) if part else None
        for part in parts
    ]
    if not is_plain and not all(variables):
        return None
    start = cursor.place
    arguments = tuple(parser.term(part, bracket.span) for part in parts)
    are_vectors = all(isinstance(known_sort(each), Vector) for each in arguments)
    if not are_vectors and not is_plain:
        return None
    cursor.place += 2 if script is None else 3
    if are_vectors:
        return Op(kind, arguments, cursor.since(start))
    return Op(
        "apply", (parser.scope.guess(r"\mathrm{KL}", sign.span, shape="divergence"), *arguments), cursor.since(start)
    )


def _laws(parser: Parser, kind: str, parts: Sequence[Pieces]) -> tuple[Term, ...]:
    """Those that are written out, or the one that a directive gives to the X of H(X)."""
    scope = parser.scope
    declared = scope.context.declared.get(var) if (var := scope.lookup(spelt(parts[0]))) else None
    if kind == "entropy" and declared and declared.randomness and not declared.guess:
        found = [declared.randomness.law]
    elif all(len(part) > 1 and is_named_law(part) and not scope.knows(part[0].text) for part in parts):
        try:
            found = [named_law(parser, part) for part in parts]
        except UnknownNotationError:
            return ()
    else:
        return ()
    if kind == "kl" and all(found) and any(map(is_draft, drafts := tuple(filter(None, found)))):
        return drafts if len({each.kind for each in drafts if isinstance(each, Op)}) == 1 else ()
    laws = tuple(each for each in found if each and known_sort(each) and not scope.context.is_random(each))
    if len(laws) < len(parts) or not known_sort(Op(kind, laws)):
        return ()
    return laws if (entropy(*laws) if kind == "entropy" else divergence(*laws)) else ()


def _of_densities(parser: Parser, bracket: Piece) -> Term | None:
    """The mean, under the first, of the logarithm of their ratio."""
    calls = compared(bracket)
    if not (calls and all(is_density(parser.scope, each) for each in calls) and parser.scope.allows_opaque):
        return None
    parts = split_at_bar(bracket.inside) or split(bracket.inside, (",",))
    script = as_a_draw(parser.scope, parts[0])
    if find(script, (r"\sim",)) is None or len({tuple(map(spelt, each.arguments[0])) for each in calls}) > 1:
        return None

    def logarithm(_: tuple[Var, ...]) -> Term:
        return op("log", op("div", *(parser.term(part, bracket.span) for part in parts)))

    return bound_over(parser, "mean", script, None, bracket.inside, logarithm, bracket.span)
