"""A saying, parsed by itself: is it a definition, a hypothesis or a property, and of which names?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Literal

from proofsteps.context.facts.definitions import Head, generalised, head_of, is_definable
from proofsteps.context.prose.sayings import Saying, Trait, general_entry, in_base, members_of, spelt_at, split_at
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context
from proofsteps.language.opaque import is_wholly_opaque
from proofsteps.language.sorts import Sequence as SequenceSort
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.read.document import signs
from proofsteps.read.document.tokens import Token, Tokens, spell, texts
from proofsteps.read.formula.notation.binding.laws import read_law
from proofsteps.read.formula.reading import Reader, Readings, pieces_or_error, read_rows
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.habits import Habits

# A name as the text knows it, whatever its sort: its spelling, and whether it has indices.
Name = tuple[str, bool]

_LONGEST = 400
_LONGEST_HEAD = 40
_NO_HEAD = re.compile(
    r"[\d(|\[]|\\(?:sum|prod|int|lim|sup|inf|m[ai][xn]|\w*frac|sqrt|left|[bB]ig|l[vV]ert|langle|[|{])"
)
_MATRIX_WORDS = ("matrix", "positive_definite", "positive_semidefinite", "orthogonal", "diagonal")
_ASSIGNING = frozenset((*signs.DEFINES_LEFT, r"\equiv", r"\leftarrow", r"\gets"))
_CHOOSES = re.compile(r"(?:\\[a-z]+\{)*\\?[aA]rg\}*\\?m(?:in|ax)")
_COLONS = frozenset((":", r"\colon"))
_SPLITS = (signs.RELATIONS - {r"\to", r"\rightarrow"}) | _COLONS
_COMPARING = frozenset((*signs.STEPS, r"\in", r"\ne", r"\neq", r"\preceq", r"\succeq", r"\succ"))
_ORDERS = {r"\le": {r"\le", r"\leq", "<"}, r"\ge": {r"\ge", r"\geq", ">"}}
# A comparison with no argument or norm in it.
_ONLY_ORDERED = re.compile(r"(?!.*(?:[(\[:]|\bz\b|\\\||Vert|\\nabla)).*(?:[<>]|\\[lg]e(?:q|qslant)?\b).*")
_LISTED = re.compile(r"([^,_]+)_1,.*dots,?\1_(?P<last>[A-Za-z])")
_VALUES = re.compile(r"\d(?:,\d)+")
_SMOOTH = re.compile(r"(?:C|\\mathcal\{C\})(?:\^\{?(?P<order>[1-9]|\\infty)\}?(?:$|[(\[])|\(?\[)")
_COMPLEX = re.compile(r"\\mathbb\{?C|\\C\b")


@dataclass(frozen=True, eq=False)
class Fact:
    """`tokens` are what is to be read along with a block. `subjects` are the names that the fact is about.

    A definition has one subject and a `head`. The tokens of a law are the distribution, and those of a trait its
    parameter, if it has one. Those of a `sort` only show what kind of thing a name is, and those of a `length`
    are where a list ends. A `mention` brings a name in, and says no more.
    It `is_listed` if it speaks of every entry of a list.
    """

    kind: Literal["definition", "hypothesis", "law", "trait", "sort", "length", "mention", "unread"]
    saying: Saying
    tokens: Tokens = ()
    subjects: tuple[Name, ...] = ()
    names: frozenset[Name] = frozenset()
    term: Term | None = None
    head: Head | None = None
    trait: Trait | None = None
    is_listed: bool = False


def name_of(var: Var) -> Name:
    return var.name, isinstance(var.sort, SequenceSort)


def names_of(*terms: Term) -> frozenset[Name]:
    return frozenset(map(name_of, free_variables_of(terms)))


class FactReader:
    """Reads the sayings of one document. A text repeats itself, so each formula is parsed once."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._readings: dict[tuple[Reader, tuple[tuple[str, bool], ...]], Readings] = {}
        self.facts_of = cache(lambda saying: tuple(self._facts(saying)))

    def _facts(self, saying: Saying) -> Iterator[Fact]:
        if saying.role == "goal":
            yield Fact("unread", saying)
            return
        saying = replace(saying, tokens=in_base(saying.tokens, saying.base)) if saying.base else saying
        if saying.tokens[0].text == r"\forall":
            yield from self._hypothesis(saying, saying.tokens)
            return
        parts, between = _sides(saying.tokens)
        items = members_of(parts[0])
        if not between or saying.is_described or saying.has_epithet or saying.is_restricted:
            is_in_the_middle = len(parts) > 2 and "=" not in texts(between) and not _ordered_list(parts, between)
            subjects = self._subjects(members_of(parts[is_in_the_middle]))
            yield from [Fact("mention", saying, subjects=subjects)] * bool(subjects)
        yield from self._traits(saying, items, saying.traits)
        if length := _length_of(parts[0]):
            yield from self._traits(saying, [length], [Trait("integer"), Trait("positive")])
            yield Fact("length", saying, length, self._subjects(items), frozenset(self._subjects([length])))
        found = list(self._relations(saying, parts, between)) if between else []
        yield from (each for each in found if each.kind != "hypothesis" or saying.role != "claim" or not saying.is_step)
        if between and not found and (saying.role != "claim" or not saying.is_step):
            yield Fact("unread", saying)

    def _relations(self, saying: Saying, parts: Sequence[Tokens], between: Sequence[Token]) -> Iterator[Fact]:
        relations, items = texts(between), members_of(parts[0])
        is_listed = any(token.text in signs.DOTS for token in parts[0])
        if relations == (r"\sim",):
            subjects, law = self._subjects(items), self._parsed(parts[1], read_law)
            if subjects and isinstance(law, Op):
                yield from self._traits(saying, items, [Trait("random")])
                if law.kind == "binomial_law" and isinstance(trials := law.args[0], Var):
                    yield from self._traits(saying, [spelt_at(between[0], trials.name)], [Trait("integer")])
                yield Fact("law", saying, parts[1], subjects, names_of(law))
        elif relations[0] == r"\in" and _COMPLEX.match(spell(parts[1]).strip()):
            yield from self._traits(saying, items, [Trait("complex")])
        elif relations == (r"\in",) and (smooth := _SMOOTH.match("".join(texts(parts[1])))):
            yield from self._traits(saying, items, [Trait("differentiable" if smooth["order"] else "continuous")])
        elif relations[0] in (r"\subset", r"\subseteq") and len(parts) == 2:
            for item in items:
                yield from self._sort(saying, item, rf"\forall z \in {spell(item)}: z \in {spell(parts[1])}")
                if self._head(parts[1]) and r"\mathbb" not in texts(parts[1]):
                    yield from self._hypothesis(saying, (*item, *between, *parts[1]))
        elif relations[0] in _COLONS and len(parts) == 2:
            yield from (fact for item in items for fact in self._mapping(saying, item, parts[1]))
        elif relations == ("=",) and len(items) == 1 and _VALUES.fullmatch("".join(texts(parts[1]))):
            listed = spelt_at(between[0], rf"\in \{{{spell(parts[1])}\}}")
            yield from self._hypothesis(saying, (*parts[0], *listed))
        elif set(relations) == {"="} and len(items) == 1:
            yield from self._equation(saying, parts, between[0])
        elif ordered := _ordered_list(parts, between):
            for tokens in ordered:
                yield from self._hypothesis(saying, tokens, is_listed=True)
        elif set(relations) <= _COMPARING and not any(part and part[0].text in signs.DOTS for part in parts):
            if relations[0] == "=" and len(items) == 1:
                yield from self._equation(saying, parts[:2], between[0])
                parts, between = [parts[0], *parts[2:]], between[1:]
            for item in items:
                for (left, right), sign in zip(pairwise([item, *parts[1:]]), between, strict=True):
                    for each in members_of(right) if sign is between[0] and len(parts) > 2 else [right]:
                        yield from self._hypothesis(saying, (*left, sign, *each), is_listed=is_listed)

    def read_alone(self, tokens: Tokens, reader: Reader = Parser.term) -> Readings:
        """The spans in the answer may be those of a like formula."""
        key = reader, tuple((token.text, bool(token.space)) for token in tokens)
        if key not in self._readings:
            self._readings[key] = self.read_under(Context(), tokens, reader)
        return self._readings[key]

    def read_under(self, context: Context, tokens: Tokens, reader: Reader) -> Readings:
        rows = [(pieces_or_error(tokens), reader)]
        return read_rows(rows, context, links={}, allows_opaque=True, habits=self._habits)

    def _parsed(self, tokens: Tokens, reader: Reader = Parser.term) -> Term | None:
        reading = self.read_alone(tokens, reader).readings[0] if tokens else None
        term = None if reading is None or reading.remarks.asymptotic else reading.term
        return None if term is None or is_wholly_opaque(term) else term

    def _head(self, tokens: Tokens) -> Head | None:
        is_short = (
            0 < len(tokens) <= _LONGEST_HEAD
            and not _NO_HEAD.match(tokens[0].text)
            and not split_at(_without_raised_signs(tokens), signs.OPERATORS - {"*"})[1]
        )
        if is_short and texts(tokens) in ((r"\pi",), ("e",)):
            return Head(Var(tokens[0].text))
        term = self._parsed(tokens) if is_short else None
        return None if term is None else head_of(generalised(Op("=", (term, term))).args[0])

    def _subjects(self, items: Sequence[Tokens]) -> tuple[Name, ...]:
        return tuple(name_of(head.var) for head in map(self._head, items) if head is not None)

    def _traits(self, saying: Saying, items: Sequence[Tokens], traits: Sequence[Trait]) -> Iterator[Fact]:
        if len(items) == 1 and texts(items[0][:1]) == (r"\nabla",):
            items = [items[0][1:]]
            traits = [each._replace(word="smooth") for each in traits if each.word == "lipschitz"]
        subjects = self._subjects(items) if traits else ()
        for trait in traits if subjects else ():
            parameter = self._parsed(trait.parameter)
            if parameter is not None or not trait.parameter:
                names = names_of(parameter) if parameter else frozenset()
                yield Fact("trait", saying, trait.parameter, subjects, names, trait=trait)
            for item in items if not trait.is_denied else ():
                if trait.word in _MATRIX_WORDS:
                    showing = r"\|%s\|_F" if trait.word == "matrix" else r"\det(%s)"
                    yield from self._sort(saying, item, showing % spell(item))
                elif trait.word == "integer":
                    yield from self._sort(saying, item, rf"{spell(item)} \in \mathbb{{Z}}")

    def _sort(self, saying: Saying, subject: Tokens, latex: str) -> Iterator[Fact]:
        tokens = spelt_at(subject[0], latex) if subject else ()
        if term := self._parsed(tokens):
            yield Fact("sort", saying, tokens, self._subjects([subject]), names_of(term))

    def _mapping(self, saying: Saying, name: Tokens, sets: Tokens) -> Iterator[Fact]:
        r"""Of `f: A \to B`, for a function of one argument."""
        parts, _ = split_at(sets, {r"\to", r"\rightarrow", r"\mapsto"})
        if len(parts) == 2 and name and not split_at(parts[0], {r"\times"})[1]:
            source, target = map(spell, parts)
            yield from self._sort(saying, name, rf"\forall z \in {source}: {spell(name)}(z) \in {target}")

    def _equation(self, saying: Saying, parts: Sequence[Tokens], sign: Token) -> Iterator[Fact]:
        if any(split_at(part, {","})[1] for part in parts):
            return
        if len(parts) == 2 and texts(parts[0][1:]) == ("^", "2") and saying.role == "given" and _has_sum(parts[1]):
            parts = parts[0][:1], spelt_at(sign, rf"\sqrt{{{spell(parts[1])}}}")
        definitions = list(self._definitions(saying, parts, sign)) if not saying.is_particular else []
        yield from definitions
        if not definitions:
            # Supposing that a = b = 1, one means each of them; of a derivation only the ends are of use.
            for left in parts[:-1] if len(parts[-1]) == 1 else parts[:1]:
                is_listed = any(token.text in signs.DOTS for token in saying.tokens[: len(left) + 3])
                yield from self._hypothesis(saying, (*left, sign, *parts[-1]), is_listed=is_listed)

    def _definitions(self, saying: Saying, parts: Sequence[Tokens], sign: Token) -> Iterator[Fact]:
        """The first side may be defined as the second or the last, and another as its neighbour."""
        last = len(parts) - 1
        heads = [self._head(part) for part in parts]
        for left, right in dict.fromkeys(((0, 1), (0, last), *pairwise(range(1, last + 1)), (last, last - 1))):
            if heads[left] and not (left == last == 1 and heads[0]):
                tokens = (*parts[left], sign, *parts[right])
                term = self._parsed(tokens)
                term = generalised(term) if isinstance(term, Op) else None
                if term and (head := head_of(term.args[0])) and is_definable(head, term.args[1]):
                    own = {name_of(var) for var in (*head.variables, *head.parameters)}
                    yield Fact("definition", saying, tokens, (name_of(head.var),), names_of(term) - own, term, head)

    def _pointwise(self, tokens: Tokens) -> Tokens:
        """A bound on a function or its derivative, as `|f''| < K` is, holds at every point."""
        spelled = texts(tokens)
        if not _ONLY_ORDERED.fullmatch(" ".join(spelled)):
            return tokens
        found: list[Token] = []
        name = ""
        for token, following in zip(tokens, (*spelled[1:], ""), strict=True):
            name = name if token.text == "'" else token.text
            is_plain = name in ("f", "g") and (token.text == "'" or following == "|")
            is_function = is_plain or (name.isalpha() and self._habits.is_function(name, indexed=False))
            is_bare = is_function and following not in ("'", "_", "^")
            found += (token, *spelt_at(token, "(z)")) if is_bare else (token,)
        return tokens if len(found) == len(tokens) else (*spelt_at(tokens[0], r"\forall z:"), *found)

    def _hypothesis(self, saying: Saying, tokens: Tokens, *, is_listed: bool = False) -> Iterator[Fact]:
        if texts(tokens[-2:]) == ("<", r"\infty"):
            yield Fact("mention", saying)
            return
        tokens = self._pointwise(tokens)
        term = self._parsed(tokens)
        constant = tuple((each, False) for each in texts(tokens[:1]) if each in (r"\pi", "e") and len(tokens) > 2)
        if term is not None and (free_variables(term) or constant):
            sides = term.args if isinstance(term, Op) else ()
            heads = [head for side in sides if (head := head_of(side)) and (not head.parameters or is_range(term))]
            subjects = tuple(name_of(head.var) for head in heads[:1])
            if constant and tokens[1].text == r"\in":
                subjects = constant
            names = names_of(term) | set(subjects)
            yield Fact("hypothesis", saying, tokens, subjects, names, term, is_listed=is_listed)


def is_range(statement: Term) -> bool:
    """Whether it bounds one thing by plain numbers."""
    is_bound = isinstance(statement, Op) and statement.kind in ("in", *RELATIONS[1:]) and len(statement.args) == 2
    return is_bound and isinstance(statement, Op) and sum(bool(free_variables(side)) for side in statement.args) == 1


def _without_raised_signs(tokens: Tokens) -> Tokens:
    """The plus of `x^+` is part of a name."""
    pairs = zip(("", *texts(tokens)), tokens, strict=False)
    return tuple(each for before, each in pairs if before not in ("^", "_") or each.text not in "+-")


def _length_of(listed: Tokens) -> Tokens:
    r"""The n of `x_1, \dots, x_n`."""
    found = _LISTED.fullmatch("".join(each for each in texts(listed) if each not in "{}"))
    return tuple(each for each in listed if each.text == found["last"])[-1:] if found else ()


def _ordered_list(parts: Sequence[Tokens], between: Sequence[Token]) -> list[Tokens]:
    r"""What `a_1 \ge \dots \ge a_n > 0` says of every entry: it lies between the ends, and within their bounds."""
    dots = [place for place, part in enumerate(parts) if part and part[0].text in signs.DOTS]
    weak = next((each for each, family in _ORDERS.items() if set(texts(between)) <= family), None)
    if weak is None or len(dots) != 1 or not 0 < dots[0] < len(parts) - 1:
        return []
    entry = general_entry(parts[dots[0] + 1])
    own = [place for place, part in enumerate(parts) if entry and texts(general_entry(part)) == texts(entry)]
    if len(own) < 2 or own[0] > dots[0] or "1" not in texts(parts[own[0]]):
        return []
    first, last, sign = own[0], own[-1], between[0].respelled(weak)
    found = [(*parts[first], sign, *entry), (*entry, sign, *parts[last])]
    found += [(*parts[first - 1], between[first - 1], *entry)] if first else []
    return found + ([(*entry, between[last], *parts[last + 1])] if last < len(between) else [])


def _has_sum(tokens: Tokens) -> bool:
    """An equation for h² with such a side defines h, and is not one to be solved."""
    return not {r"\sum", r"\int"}.isdisjoint(texts(tokens))


def _sides(tokens: Tokens) -> tuple[list[Tokens], list[Token]]:
    r"""`c_1 = \dots = c_n = 1` has the sides `c_i` and 1."""
    if len(tokens) > _LONGEST:
        return [()], []
    parts, between = split_at(_with_plain_signs(tokens), _SPLITS)
    is_listed = texts(between) == ("=",) * 3 and not signs.DOTS.isdisjoint(texts(parts[1][:1]))
    if is_listed and (general := general_entry(parts[0])):
        return [general, parts[-1]], between[:1]
    return parts, between


def _with_plain_signs(tokens: Tokens) -> Tokens:
    r"""`:=`, its kin and the `\in` before an argmin as `=`."""
    spelled = texts(tokens)
    if r"\in" in spelled and _CHOOSES.match("".join(spelled[(at := spelled.index(r"\in")) + 1 : at + 16])):
        tokens = (*tokens[:at], tokens[at].respelled("="), *tokens[at + 1 :])
    return tuple(
        token.respelled("=") if token.text in _ASSIGNING else token
        for place, token in enumerate(tokens)
        if not (token.text == ":" and "=" in (spelled[place - 1], *spelled[place + 1 : place + 2]))
    )


def equated_in(tokens: Tokens) -> list[Tokens]:
    """The equations between the first side of a statement and its second and last, also in a list of statements.

    The range of an argument may follow, but no other condition.
    """
    items = [_sides(each) for each in split_at(tokens, {","})[0]]
    if (
        len(items) == 2
        and texts(items[1][1]) == (r"\in",)
        and f"({spell(items[1][0][0]).strip()})" in "".join(texts(items[0][0][0]))
    ):
        del items[1]
    if not all(set(texts(between)) == {"="} and all(parts) for parts, between in items):
        return []
    return [
        (*parts[0], between[0], *parts[place]) for parts, between in items for place in dict.fromkeys((len(between), 1))
    ]
