"""Whether an equation brings in the name that it starts with, or says something of a name that is known."""

import re
from collections.abc import Sequence

from proofsteps.context.outline.lines import Line
from proofsteps.context.prose import turns
from proofsteps.context.prose.qualities import follows_its_noun
from proofsteps.context.prose.quantifying import names_of
from proofsteps.context.prose.roles import introduces, is_attached_at, is_equality_case
from proofsteps.context.prose.sayings import Saying, split_at
from proofsteps.context.prose.sentences import Sentence
from proofsteps.read.document import signs
from proofsteps.read.document.display.clauses import is_lone_name
from proofsteps.read.document.model import Formula
from proofsteps.read.document.tokens import Tokens, texts

# With a star or a first subscript, a letter is another name.
_NAME = re.compile(r"[^_(=^:]*(?:[_^] (?:\*|\\star|\\ast) |_ (?=0))?")


def is_unclaimed(tokens: Tokens, before: Sequence[Line]) -> bool:
    """Whether no claim has had the name that a formula starts with, which it may then bring in."""
    name = _NAME.match(_spaced(tokens[:20]))
    sides = (side for line in before if line.role == "claim" for side in line.chain.sides)
    return not any(name and name[0] in _spaced(side.tokens) for side in sides)


def _spaced(tokens: Tokens) -> str:
    return "".join(f" {each}" for each in texts(tokens) if each not in ("{", "}")) + " "


def is_first_of_its_name(tokens: Tokens, said: Sequence[Saying], before: Sequence[Line]) -> bool:
    """In "we rescale by Z = a + b" the equation is no reason: it brings Z in."""
    parts, between = split_at(tokens, signs.RELATIONS)
    if texts(between) != ("=",) or not is_lone_name(split_at(parts[0], {"^"})[0][0]):
        return False
    name = "".join(texts(parts[0])).partition("_")[0]
    earlier = (*(each.tokens for each in said), *(each.chain.sides[0].tokens for each in before))
    return not any("".join(texts(each[:8])).startswith(name) for each in earlier)


def is_abbreviation(saying: Saying, sentence: Sentence) -> bool:
    """As in "with z = h x it reads", if z is new. "With z = 0" tries a value."""
    place = next((at for at, each in sentence.formula_at.items() if each.tokens is saying.tokens), None)
    return place is not None and len(saying.letters) > 2 and is_attached_at(sentence, place)


def is_chosen(formula: Formula, sentence: Sentence, before: Sequence[Line]) -> bool:
    """The s of "optimising gives s = 2 h", which the earlier lines have but are not about."""
    parts, between = split_at(formula.tokens, signs.RELATIONS)
    if not turns.CHOOSES.match(sentence.text) or texts(between) != ("=",) or not is_lone_name(parts[0]):
        return False
    is_the_subject = any(_spaced(side.tokens) == _spaced(parts[0]) for line in before for side in line.chain.sides)
    return not is_the_subject and not is_unclaimed(parts[0], before)


def is_plugged_in(formula: Formula, sentence: Sentence, said: Sequence[Saying]) -> bool:
    """The s of "plugging in s = 2 h", after lines that hold for every s."""
    parts, between = split_at(formula.tokens, signs.RELATIONS)
    if not turns.PLUGS_IN.search(sentence.text) or texts(between) != ("=",) or len(parts[0]) != 1:
        return False
    return any(each.role == "bound" and parts[0][0].text in names_of(each.tokens) for each in said)


def is_named_in_a_statement(
    formula: Formula, sentence: Sentence, said: Sequence[Saying], claims: Sequence[Line]
) -> bool:
    """As in "the gain K = a / b attains it" or "with equality at K = a / b", if nothing has had a K so far."""
    place = next(at for at, each in sentence.formula_at.items() if each is formula)
    if is_equality_case(sentence, place):
        before = (each.tokens for at, each in sentence.formula_at.items() if at < place)
        is_claimed = any(_spaced(split_at(formula.tokens, {"="})[0][0]) in _spaced(each) for each in before)
        return not is_claimed and is_unclaimed(formula.tokens, claims) and _is_new(formula.tokens, said)
    is_noun = turns.VERB_FOLLOWS.match(sentence.text, place + 1) or follows_its_noun(sentence, place)
    return bool(is_noun) and _is_new(formula.tokens, said)


def is_special_value(saying: Saying, said: Sequence[Saying]) -> bool:
    """The s of a theorem's "it is largest at s = a" is not what its proof has."""
    is_equation = texts(split_at(saying.tokens, signs.RELATIONS)[1]) == ("=",)
    return saying.is_attained and saying.role == "given" and is_equation and not _is_new(saying.tokens, said)


def _is_new(equation: Tokens, said: Sequence[Saying]) -> bool:
    name = split_at(equation, signs.RELATIONS)[0][0]
    is_known = any(_spaced(name) in _spaced(each.tokens) for each in said)
    return not is_known and is_first_of_its_name(equation, said, ())


def solves_the_row_above(line: Line) -> bool:
    """For one of that row's names, so that it is no definition."""
    above = [each for each in line.earlier[-1:] if each.display is line.display]
    is_equation = bool(above) and not is_lone_name(above[0].chain.sides[0].tokens)
    return is_equation and not is_unclaimed(line.chain.sides[0].tokens, above)


def is_passing_value(saying: Saying, sentence: Sentence, claimed: Sequence[Formula]) -> bool:
    """As the n = 1 of "both sides vanish at n = 1" is, which ends with its sentence."""
    is_value = re.fullmatch(r"\\?\w+=\d+", "".join(texts(saying.tokens))) is not None
    is_lasting_value = turns.CASE.match(sentence.text) or turns.SETS_VALUE.search(sentence.text)
    return is_value and not (claimed or sentence.runs_on or is_lasting_value)


def is_parameter(bound: Tokens, defined: Sequence[Line]) -> bool:
    """The h of "for h > 0 set D = (f(h) - f(0)) / h", unless it is an argument of what is defined."""
    if not introduces(bound):
        return False
    letters = names_of(bound)
    heads = [texts(line.chain.sides[0].tokens) for line in defined]
    bodies = {text for line in defined for text in texts(line.chain.sides[-1].tokens)}
    return bool(letters) and letters <= bodies and not any(_has_argument(each, letters) for each in heads)


def _has_argument(head: tuple[str, ...], letters: frozenset[str]) -> bool:
    return any(each in letters and ("(" in head or each in "ijknt") for each in head)
