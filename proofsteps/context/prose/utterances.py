"""The sayings of one sentence, and of one display."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from proofsteps.context.prose import qualities, turns
from proofsteps.context.prose.in_words import formulas_in_words
from proofsteps.context.prose.quantifying import names_of, restricted_in
from proofsteps.context.prose.roles import (
    introduces,
    is_asserted_at,
    is_attached_at,
    is_cued_at,
    is_denied_at,
    manner_at,
    role_at,
    role_of_display,
)
from proofsteps.context.prose.sayings import Role, Saying, Trait, has_relation, split_at
from proofsteps.context.prose.sentences import Sentence
from proofsteps.language.context import Guess
from proofsteps.language.messages.readings import Guessed
from proofsteps.read.document import signs
from proofsteps.read.document.model import FORMULA_MARK, Formula, TokenChain
from proofsteps.read.document.tokens import Token, Tokens, span_of, spell, texts

_EXAMPLE = re.compile(r"For (?:instance|example)\b")  # what it defines ends with its paragraph
_QUANTIFIES = re.compile(r",? ?\(?(?:for (?:\w+ ){0,3}|and (?:all |every )?|with |such that |)")


def sayings_of(sentence: Sentence) -> Iterator[Saying]:
    """In their order. What is denied or still to be shown says nothing, but a denied word takes back an earlier one."""
    traits, described = qualities.traits_in(sentence), qualities.described_in(sentence)
    roles = {place: role_at(sentence, place) for place in sentence.formula_at}
    trailing = _trailing_quantifiers(sentence, roles)
    attached = {place for owner, places in trailing.items() for place in places if roles[owner] != "claim"}
    leading, restricted = leading_quantifiers(sentence), restricted_in(sentence)
    some = frozenset().union(*(names_of(sentence.formula_at[each].tokens) for each in restricted if each in roles))
    in_words = list(formulas_in_words(sentence))
    for place, formula in sentence.formula_at.items():
        words, role = traits.get(place, ()), roles[place]
        role = "given" if role == "bound" and _is_parameter(place, sentence, roles) else role
        is_an_example = role in ("given", "claim") and _EXAMPLE.match(sentence.text) and "=" in texts(formula.tokens)
        role = "supposed" if is_an_example and not sentence.runs_on and not is_asserted_at(sentence, place) else role
        is_read = any(_shares_name(formula.tokens, tokens) and at <= place for at, tokens in in_words)
        has_epithet = qualities.has_epithet(sentence, place) and not is_read
        if role == "goal":
            denied = tuple(each._replace(is_denied=True) for each in words if is_denied_at(sentence, place))
            yield from [Saying(formula.tokens, "given", _found(formula, denied), denied, sentence)] * bool(denied)
        elif is_said_in_words(formula.tokens, sentence):
            continue
        elif place in restricted and not _relates(formula) and (place in attached or role == "bound"):
            yield Saying(formula.tokens, role, _found(formula, ()), breath=sentence, is_restricted=True)
        elif place not in attached and (
            place in (*restricted, *described) or words or has_epithet or role == "bound" or _relates(formula)
        ):
            own = tuple(sentence.formula_at[each].tokens for each in trailing.get(place, ()))
            yield Saying(
                formula.tokens,
                "given" if role == "claim" and not _relates(formula) else role,
                _found(formula, words),
                words,
                sentence,
                (*own, *leading) if role != "bound" else (),
                manner_at(sentence, place),
                is_described=place in described and not is_read,
                is_restricted=place in restricted,
                is_particular=speaks_of_one(formula.tokens, some),
                is_event=sentence.text[:place].endswith(("event that ", "event ")) and _relates(formula),
                is_attained=sentence.text[:place].endswith(" at ") and is_attached_at(sentence, place),
                is_mention=not is_cued_at(sentence, place),
                has_epithet=has_epithet,
            )
    for place, tokens in in_words:
        if (role := roles[place]) != "goal":
            guess = Guess(Guessed.IN_WORDS(source=spell(tokens)), sentence.formula_at[place].span)
            yield Saying(
                tokens, "given" if role == "claim" else role, guess, breath=sentence, manner=manner_at(sentence, place)
            )


def _is_parameter(place: int, sentence: Sentence, roles: dict[int, Role]) -> bool:
    """The a of "for a > 0, we iterate x_{k+1} = x_k (2 - a x_k)" stays as long as the definition does."""
    tokens = sentence.formula_at[place].tokens
    if not (sentence.text[:place].lower().endswith("for ") and (introduces(tokens) or _is_a_form(tokens))):
        return False
    name = split_at(tokens, signs.RELATIONS)[0][0][0].text
    others = (each.tokens for at, each in sentence.formula_at.items() if roles[at] == "given")
    equations = (parts for each in others if len(parts := split_at(each, {"="})[0]) == 2)
    return name.lstrip("\\").isalpha() and any(
        name in texts(right) and (name not in texts(left) or _is_a_form(tokens)) for left, right in equations
    )


def _is_a_form(tokens: Tokens) -> bool:
    """As `n = 2^k`, which is neither one value nor a list of them."""
    parts, between = split_at(tokens, signs.RELATIONS)
    is_equation = texts(between) == ("=",) and len(parts[0]) == 1
    return is_equation and "," not in texts(tokens) and any(each.isalpha() for each in texts(parts[1]))


def speaks_of_one(tokens: Tokens, letters: frozenset[str]) -> bool:
    """Whether one of the letters is an index or an argument on its left side, as the c of f(c) = 0."""
    parts, between = split_at(tokens, signs.RELATIONS)
    return bool(between) and any(
        before in ("(", "_", "{") and each in letters for before, each in pairwise(texts(parts[0]))
    )


def is_said_in_words(formula: Tokens, sentence: Sentence) -> bool:
    r"""As `P = (p_1, \dots, p_k)` is, before "be a probability vector"."""
    is_list = not signs.DOTS.isdisjoint(texts(formula)) and "=" in texts(formula)
    return is_list and any(_shares_name(formula, tokens) for _, tokens in formulas_in_words(sentence))


def _shares_name(formula: Tokens, in_words: Tokens) -> bool:
    """Whether a phrase that was read is about the name that the formula starts with, or about its entries."""
    return formula[0].text.lower() in (text.lower() for text in texts(in_words))


def _relates(formula: Formula) -> bool:
    return has_relation(formula.tokens) or bool(split_at(formula.tokens, {r"\colon"})[1])


def _trailing_quantifiers(sentence: Sentence, roles: dict[int, Role]) -> dict[int, list[int]]:
    """For a hypothesis, the places of the "for all x" that comes straight after it."""
    found: dict[int, list[int]] = {}
    owner, last = None, 0
    for place, role in roles.items():
        between = sentence.text[last + 1 : place]
        is_trailing = role == "bound" and _QUANTIFIES.fullmatch(between) and "some" not in between
        if owner is not None and is_trailing and (owner in found or not between.startswith(" and")):
            found.setdefault(owner, []).append(place)
        else:
            owner = place if role != "bound" and _relates(sentence.formula_at[place]) else None
        last = place
    return found


def leading_quantifiers(sentence: Sentence) -> tuple[Tokens, ...]:
    """The "for all x" of a sentence that goes on to define or to suppose something."""
    if sentence.runs_on and role_of_display(sentence) != "given":
        return ()
    if any(is_asserted_at(sentence, place) for place in sentence.formula_at):
        return ()
    found = re.finditer(rf"\b[Ff]or (?:all|every|each|any) (?:\w+ ){{0,2}}({FORMULA_MARK})", sentence.text)
    return tuple(sentence.formula_at[each.start(1)].tokens for each in found if each.start(1) in sentence.formula_at)


def _found(formula: Formula, traits: tuple[Trait, ...]) -> Guess:
    source, spelt = spell(formula.tokens), tuple((spell(each.parameter), each.word) for each in traits)
    reason = Guessed.DESCRIBED(source=source, traits=spelt) if traits else Guessed.IN_TEXT(source=source)
    return Guess(reason, formula.span)


def link_tokens(chain: TokenChain, left: int, right: int) -> Tokens:
    """The statement that two sides of a chain stand in the relation of the link before the later one."""
    link = chain.links[max(left, right) - 1]
    sign = Token(signs.SPELLED.get(link.relation, link.relation), link.span, " ")
    return (*chain.sides[left].tokens, sign, *chain.sides[right].tokens)


def link_saying(chain: TokenChain, left: int, right: int, role: Role) -> Saying:
    tokens, span = link_tokens(chain, left, right), chain.links[max(left, right) - 1].span
    guess, is_conditional = (
        Guess(Guessed.IN_DISPLAY(source=spell(tokens)), span),
        bool(chain.conditions or chain.no_claim),
    )
    return Saying(tokens, role, guess, breath=chain, is_step=True, is_conditional=is_conditional)


def formula_saying(tokens: Tokens, role: Role, breath: object) -> Saying:
    return Saying(tokens, role, Guess(Guessed.IN_TEXT(source=spell(tokens)), span_of(tokens)), breath=breath)


def names_for_sides(sentence: Sentence, claim: TokenChain) -> Iterator[Saying]:
    """Of "write S_n for the left side", after that claim or at the start of its proof."""
    for found in turns.NAMES_SIDE.finditer(sentence.text):
        name, side = (
            sentence.formula_at[found.start(found.lastgroup or 0)],
            claim.sides[0 if "left" in found[0] else -1],
        )
        tokens = (*name.tokens, name.tokens[0].respelled("="), *side.tokens)
        yield Saying(tokens, "given", Guess(Guessed.IN_WORDS(source=spell(tokens)), name.span), breath=sentence)


def sayings_of_chain(chain: TokenChain, role: Role, quantifiers: Sequence[Tokens] = ()) -> Iterator[Saying]:
    """What it defines or supposes. Of a claim, only an opening equation is kept: it may give a name its value."""
    if chain.joined_by.lower() in ("or", "s.t.") or not all(side.tokens for side in chain.sides):
        return
    run = next((place for place, link in enumerate(chain.links) if link.relation != "="), len(chain.links))
    if run > 1 and chain.continues is None:
        yield link_saying(chain, 0, run, "claim")
    for place, link in reversed(list(enumerate(chain.links))):
        if link.defines == "right":
            yield link_saying(chain, place + 1, place, "given")
        elif link.elided or (place == 0 and chain.continues is not None):
            continue
        elif link.defines or (role == "given" and (place == 0 or link.relation != "=")):
            yield replace(link_saying(chain, place, place + 1, "given"), quantifiers=(*chain.conditions, *quantifiers))
        elif place == 0 and link.relation == "=":
            yield link_saying(chain, 0, 1, "claim")
        elif role == "given" and place > run:  # the x_n = b of a = x_0 < … < x_n = b is about one n: it stays unread
            yield link_saying(chain, place, place + 1, "goal")
