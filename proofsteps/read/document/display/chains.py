"""Joining the rows of a display into chains."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from proofsteps.language.messages.readings import Excuse
from proofsteps.language.source import Span
from proofsteps.read.document import signs
from proofsteps.read.document.display import words
from proofsteps.read.document.display.both_signs import with_roots_listed
from proofsteps.read.document.display.clauses import Clause, Row, is_built, is_lone_name
from proofsteps.read.document.display.inferences import Standing, Stated, standings
from proofsteps.read.document.display.layout import Note, plain, tidy, without_layout
from proofsteps.read.document.display.links import across_dots, link_at, with_remark
from proofsteps.read.document.display.pieces import Piece, mended_brackets, rows
from proofsteps.read.document.model import Directive, Link, Side, TokenChain
from proofsteps.read.document.tokens import Token, Tokens, refusal_in, span_of, texts

_FOR_ALL = ("for all", "for every", "for each", "for any")
_GROWTH = re.compile(r"(?:O|o|\\Theta|\\Omega|\\mathcal\{O\})(?:\\left)?\(")
_NO_STEP_AT_AN_END = signs.commands("in notin leftarrow gets mapsto")


@dataclass(slots=True)
class Split:
    """A display's chains. One whose first side has no tokens carries an earlier display on."""

    chains: list[TokenChain] = field(default_factory=list)
    asides: list[Tokens] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    lone: Side | None = None
    left_over: list[Directive] = field(default_factory=list)


@dataclass(slots=True)
class _Draft:
    joined_by: str
    start: int
    opens_row: bool
    end: int = 0
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    links: list[Link] = field(default_factory=list)
    ended: bool = False
    led_by_sign: bool = False
    may_be_condition: bool = False


def split(tokens: Sequence[Token], directive: Callable[[Token], Directive]) -> Split:
    """The chains of an expanded formula. `directive` reads a comment that stands between its rows."""
    one_expression = any(token.text.startswith(r"\begin{multline") for token in tokens[:3])
    return _Splitter(*_mended(tokens), directive, one_expression).run()


def _mended(tokens: Sequence[Token]) -> tuple[Tokens, list[Note]]:
    tidied = tidy(tokens)
    changes = mended_brackets(tidied.tokens)
    if not changes:
        return tidied.tokens, list(tidied.notes)
    dropped = sorted(place for place, text in changes.items() if text is None)
    kept = (
        token.respelled(text) if place in changes else token
        for place, token in enumerate(tidied.tokens)
        if (text := changes.get(place, token.text)) is not None
    )
    return tuple(kept), [replace(note, place=note.place - bisect_left(dropped, note.place)) for note in tidied.notes]


class _Splitter:
    def __init__(
        self, tokens: Tokens, notes: list[Note], directive: Callable[[Token], Directive], one_expression: bool
    ) -> None:
        self._tokens = tokens
        self._one_expression = one_expression
        self._over = {note.place: note.tokens for note in notes if note.kind == "over"}
        self._directives = [(n.place, directive(n.tokens[0])) for n in reversed(notes) if n.kind == "directive"]
        self._row_notes = [note for note in reversed(notes) if note.kind in ("label", "tag")]
        self._between = [note for note in reversed(notes) if note.kind == "between"]
        self._drafts: list[_Draft] = []
        self._current: _Draft | None = None
        self._by_column: dict[int, _Draft] = {}
        self._waiting_conditions: list[Tokens] = []
        self._universal: set[Tokens] = set()  # the conditions that stand after "for all"
        self._waiting_join = ""
        self._elided = False
        self._row = 0
        self._result = Split()

    def run(self) -> Split:
        found = list(filter(None, rows(self._tokens)))
        texts_said = (self._tokens[each.start : each.end] for row in found for each in row if each.kind == "words")
        among_reasons = any(words.is_reason(words.content(each)) for each in texts_said)
        for pieces in found:
            self._row += 1
            while self._between and self._between[-1].place <= pieces[0].start:
                self._heed(self._between.pop().tokens)
            follows_chain = bool(self._current and self._current.links)
            self._add_row(Row(self._tokens, pieces, follows_chain=follows_chain, among_reasons=among_reasons))
        self._add_notes(len(self._tokens), None)
        for before, draft, after in zip(self._drafts, self._drafts[1:], self._drafts[2:], strict=False):
            if words.arrow(before.joined_by) and words.arrow(after.joined_by):
                draft.may_be_condition = False  # it is the premise of the next inference
        for before, draft in pairwise(self._drafts):
            draft.may_be_condition |= before.may_be_condition and draft.joined_by.lower() == "or"
        stated = [
            Stated(
                self._as_statement(each),
                each.joined_by,
                each.opens_row,
                each.may_be_condition,
                tuple(tokens for tokens in _conditions(each) if not self._binds_within_one(tokens)),
                _subject(each),
            )
            for each in self._drafts
        ]
        for place, (draft, following) in enumerate(zip(self._drafts, stated[1:], strict=False)):
            if following.is_condition and draft.links and following.joined_by.lower() != "or":
                others = list(takewhile(lambda each: each.joined_by.lower() == "or", self._drafts[place + 2 :]))
                listed = without_layout(self._tokens[self._drafts[place + 1].start : others[-1].end]) if others else ()
                if listed or following.joined_by or _bounds_a_part(self._drafts[place + 1], draft):
                    draft.links[0] = _with_conditions(draft.links[0], (listed or following.tokens,))
                else:
                    draft.links[0] = replace(draft.links[0], neighbours=(following.tokens,))
        for draft, standing in zip(self._drafts, standings(stated), strict=True):
            self._finish(draft, standing)
        self._result.asides += self._waiting_conditions
        self._result.left_over = [directive for _, directive in reversed(self._directives)]
        return self._result

    def _heed(self, text: Tokens) -> None:
        """Words between two rows may limit those below."""
        if words.may_limit(words.content(text)):
            self._waiting_conditions.append(
                (text[0].respelled(r"\text"), text[0].respelled("{"), *text, text[-1].respelled("}"))
            )

    def _add_row(self, row: Row) -> None:
        columns = [piece.start for piece in row.pieces if piece.kind == "column"]
        if self._current and [texts(row.of([p])) for p in row.pieces if p.kind not in ("gap", "column")] == [
            (r"\vdots",)
        ]:
            self._elided = True
            return
        statements = [clause for clause in row.clauses if clause.role == "statement" and clause.pieces]
        in_row: list[_Draft] = []
        for clause in row.clauses:
            if clause.role != "statement":
                start = clause.pieces[0].start if clause.pieces else len(self._tokens)
                before = in_row or ([] if statements or not self._current else [self._current])
                is_ahead = words.arrow(self._waiting_join) and statements and statements[-1].pieces[0].start > start
                self._annotate(row, clause, [] if is_ahead and clause.role != "remark" else before)
                continue
            self._waiting_join = row.said(clause) or self._waiting_join
            if clause.pieces:
                draft = self._draft_for(row, clause, columns, opens_row=clause is statements[0])
                self._extend(draft, row, clause, columns)
                if in_row and draft is not in_row[-1] and not (draft.led_by_sign or draft.joined_by):
                    draft.may_be_condition = _reads_as_condition(draft, in_row[-1])
                in_row.append(draft)
        self._add_notes(row.pieces[-1].end, self._current)

    def _draft_for(self, row: Row, clause: Clause, columns: Sequence[int], *, opens_row: bool) -> _Draft:
        first, current = clause.pieces[0], self._current
        joined_by, self._waiting_join = self._waiting_join, ""
        if current is not None and first.kind == "sign":
            current = self._by_column.get(bisect_left(columns, first.start), current) if clause.wide else current
        elif current is None or joined_by or not opens_row or not self._carries_on(current, row, clause):
            is_constraint = words.starts_constraints(joined_by) or (
                current and current.joined_by == "s.t." and not joined_by
            )
            current = _Draft("s.t." if is_constraint else joined_by, first.start, opens_row)
            self._drafts.append(current)
            if opens_row:
                self._by_column.clear()
        self._current = current
        return current

    def _carries_on(self, draft: _Draft, row: Row, clause: Clause) -> bool:
        """Whether a row that starts with a term goes on with the last expression, rather than starting a chain."""
        last, first = draft.sides[-1], self._tokens[clause.pieces[0].start].text
        if not last or last[-1].text in signs.OPERATORS or first in signs.CLOSERS:
            return True
        if first in signs.OPERATORS and first != "-":
            return True
        if draft.ended or self._elided:
            return False
        blanks = [piece.kind for piece in row.pieces if piece.end <= clause.pieces[0].start]
        indented = "gap" in blanks or blanks.count("column") > 1
        if first == "-":
            under_signs = bool(blanks) and draft.led_by_sign
            return not clause.signs or not draft.links or indented or under_signs or self._one_expression
        if clause.signs:
            return not draft.links and (self._one_expression or indented)
        return self._one_expression or indented or (bool(blanks) and draft.led_by_sign)

    def _extend(self, draft: _Draft, row: Row, clause: Clause, columns: Sequence[int]) -> None:
        start = clause.pieces[0].start
        for sign in clause.signs:
            self._add_terms(draft, self._tokens[start : sign.start])
            _drop_full_stop(draft.sides[-1])
            self._add_link(draft, sign, repeated=start == sign.start and sign is clause.pieces[0])
            if "&" in texts(self._tokens[max(sign.start - 1, 0) : sign.end + 1]):
                self._by_column[bisect_left(columns, sign.start)] = draft
                draft.led_by_sign = True
            start = sign.end
        draft.end = clause.pieces[-1].end
        self._add_terms(draft, self._tokens[start : draft.end])
        draft.ended = _drop_full_stop(draft.sides[-1]) or any(p.kind == "comma" for p in row.pieces[-2:])

    def _add_terms(self, draft: _Draft, tokens: Tokens) -> None:
        side, more = draft.sides[-1], without_layout(tokens)
        if side and more:
            # An operator may be written both at the end of a row and at the start of the next.
            repeated = side[-1].text == more[0].text and more[0].text in signs.OPERATORS
            more = more[1:] if repeated else (more[0]._replace(space=r"\,"), *more[1:])
        side += more

    def _add_link(self, draft: _Draft, sign: Piece, *, repeated: bool) -> None:
        link = link_at(self._tokens[sign.start : sign.end], self._over.get(sign.start, ()))
        link = replace(link, row=self._row)
        if self._elided and draft.links and draft.sides[-1]:
            link = replace(link, elided=True)
        self._elided = False
        directives: list[Directive] = []
        if repeated and draft.links and not draft.sides[-1] and draft.links[-1].relation == link.relation:
            directives += draft.links.pop().directives
            draft.sides.pop()
        while self._directives and self._directives[-1][0] <= sign.start:
            directives.append(self._directives.pop()[1])
        if directives or self._waiting_conditions:
            link = replace(link, directives=tuple(directives), conditions=tuple(self._waiting_conditions))
            self._waiting_conditions = []
        draft.links.append(link)
        draft.sides.append([])

    def _annotate(self, row: Row, clause: Clause, drafts: Sequence[_Draft]) -> None:
        """A condition at the end of a row holds for each of its statements; a remark is about the last."""
        lead = row.of([clause.lead]) if clause.lead else ()
        body = list(
            plain(row.inside_brackets(clause.pieces) if not lead else ()) or without_layout(row.of(clause.pieces))
        )
        _drop_full_stop(body)
        drafts = [draft for draft in drafts if draft.links]
        if clause.role == "remark":
            for draft in drafts[-1:]:
                link = with_remark(draft.links[-1], lead, is_text=True)
                draft.links[-1] = with_remark(link, body, is_text=False)
            return
        conditions = (
            [*map(plain, words.formulas(lead)), tuple(body)] if clause.role == "condition" else [(*lead, *body)]
        )
        conditions = [condition for condition in conditions if condition]
        if row.said(clause).lower() in _FOR_ALL:
            self._universal.update(conditions)
        if not drafts:
            self._waiting_conditions += conditions
        is_modulus = any(each[0].text == r"\pmod" for each in conditions)
        for draft in (each for each in drafts[-20:] if not (is_modulus and _moduli(each))):
            # On a row of its own, it is about the whole chain.
            first = next((place for place, link in enumerate(draft.links) if link.row == self._row), None)
            if first is None:
                first = len(draft.links) - 1 if any(each.role == "statement" for each in row.clauses) else 0
            draft.links[first] = _with_conditions(draft.links[first], conditions)

    def _add_notes(self, end: int, draft: _Draft | None) -> None:
        while self._row_notes and self._row_notes[-1].place <= end:
            note = self._row_notes.pop()
            said = words.content(note.tokens).replace(r"\qedhere", "").strip()
            if not said:
                continue
            is_label = note.kind == "label" or not any(map(str.isalpha, said)) or len(said) < 3
            if is_label:
                self._result.labels.append(said)
            if draft is not None and draft.links:
                link = draft.links[-1]
                labelled = replace(link, labels=(*link.labels, said))
                draft.links[-1] = labelled if is_label else with_remark(link, note.tokens, is_text=True)

    def _binds_within_one(self, condition: Tokens) -> bool:
        r"""The t of `a \le b \iff a < b + t \quad \forall t > 0` is bound in its own statement, and not in both."""
        is_range = condition in self._universal and not signs.RELATIONS.isdisjoint(texts(condition[1:2]))
        if not is_range or not any(words.arrow(each.joined_by) for each in self._drafts):
            return False
        return sum(_mentions(each, condition[0]) for each in self._drafts) == 1

    def _as_statement(self, draft: _Draft) -> Tokens:
        """Its sides and signs, without the remarks between its rows."""
        tokens = []
        for each in filter(self._binds_within_one, _conditions(draft)):
            if _mentions(draft, each[0]):
                tokens += [each[0].respelled(r"\forall"), *each, each[-1].respelled(":")]
        tokens += draft.sides[0]
        for link, side in zip(draft.links, draft.sides[1:], strict=True):
            tokens += [Token(signs.SPELLED.get(link.relation, link.relation), link.span, " "), *side]
        return (*tokens, *(token for each in _moduli(draft) for token in each))

    def _finish(self, draft: _Draft, standing: Standing) -> None:
        if not draft.links and standing.inference.premises and (joined := _in_a_bracket(draft.sides[0])):
            left, sign, right = joined
            both = _side(left, sign.span), _side(right, sign.span)
            chain = TokenChain(
                both, (link_at((sign,), ()),), draft.joined_by, no_claim=standing.no_claim, inference=standing.inference
            )
            self._result.chains.append(chain)
            return
        if not draft.links and len(self._drafts) == 1 and not self._waiting_conditions:
            self._result.chains += filter(None, [_as_divisibility(draft)])
        if not draft.links:
            if draft.sides[0]:
                self._result.lone = _side(draft.sides[0], draft.sides[0][0].span)
                self._result.asides.append(self._result.lone.tokens)
            return
        self._result.lone = None
        if all(link.relation in signs.ASIDES for link in draft.links):
            self._result.asides.append(without_layout(self._tokens[draft.start : draft.end]))
            is_member = [link.relation for link in draft.links] == [r"\in"]
            is_solution = is_member and (standing.inference.premises or _is_range_of_a_formula(draft))
            if is_member and _is_in_a_class_of_growth(draft):
                draft.links[0] = replace(draft.links[0], relation="=")
            elif not (is_solution or _is_law_of_sets(draft)):
                return
        places = [draft.links[0].span, *(link.span for link in draft.links)]
        sides, links = _without_dots([_side(*pair) for pair in zip(draft.sides, places, strict=True)], draft.links)
        while len(links) > 1 and links[-1].relation in _NO_STEP_AT_AN_END:
            sides.pop()
            links[-2:] = [replace(links[-2], conditions=links[-2].conditions + links[-1].conditions)]
        inference, no_claim = standing
        if draft.may_be_condition:
            no_claim = no_claim or Excuse.CONDITION()
        chain = TokenChain(tuple(sides), tuple(links), draft.joined_by, no_claim=no_claim, inference=inference)
        universal = tuple(each for each in _conditions(draft) if each in self._universal)
        self._result.chains.append(with_roots_listed(replace(chain, universal=universal)))


def _is_range_of_a_formula(draft: _Draft) -> bool:
    r"""`x^2/(1 + x^2) \in [0, 1)` is a claim. `x \in [0, 1)` only says what x is."""
    left, right = map(texts, draft.sides)
    is_formula = not {"+", "-", "/", r"\frac"}.isdisjoint(takewhile(lambda each: each != "_", left))
    is_interval = any(each in "([" for each in right[:2]) and right.count(",") == 1
    return is_formula and is_interval and "," not in left and draft.opens_row


def _is_in_a_class_of_growth(draft: _Draft) -> bool:
    r"""`3n + 1 \in O(n)`. In `Q \in O(n)` it is a group."""
    left, right = ("".join(texts(side)) for side in draft.sides)
    return bool(_GROWTH.match(right)) and not signs.OPERATORS.isdisjoint(texts(draft.sides[0])) and left.islower()


def _is_law_of_sets(draft: _Draft) -> bool:
    r"""An inclusion of what is made of sets is a claim. `K \subseteq \mathbb{R}^d` only says what K is."""
    written = {text for side in draft.sides for text in texts(side)}
    is_inclusion = all(link.relation in (r"\subseteq", r"\supseteq") for link in draft.links)
    is_made = not written.isdisjoint((r"\cup", r"\cap", r"\setminus")) or is_built(draft.sides[0])
    return is_inclusion and all(draft.sides) and is_made


def _in_a_bracket(tokens: Sequence[Token]) -> tuple[Tokens, Token, Tokens] | None:
    r"""The two statements and the connective of `(x > 0 \land y > 0)`."""
    inside = tuple(token for token in tokens if not token.text.lower().startswith((r"\big", r"\left", r"\right")))
    place = next((place for place, token in enumerate(inside) if token.text in words.LOGICAL), 0)
    if not place or texts((inside[0], inside[-1])) != ("(", ")"):
        return None
    left, right = inside[1:place], inside[place + 1 : -1]
    is_stated = all(not signs.RELATIONS.isdisjoint(texts(each)) for each in (left, right))
    return (left, inside[place], right) if is_stated and texts(left).count("(") == texts(left).count(")") else None


def _with_conditions(link: Link, conditions: Sequence[Tokens]) -> Link:
    return replace(link, conditions=(*link.conditions, *conditions))


def _bounds_a_part(draft: _Draft, before: _Draft) -> bool:
    """Whether it is about a name, or about an expression that the statement before has."""
    written = " ".join(text for side in before.sides for text in texts(side))
    parts = (side for side in draft.sides if not all(text.isdigit() for text in texts(side)))
    return any(is_lone_name(side) or " ".join(texts(side)) in written for side in parts)


def _reads_as_condition(draft: _Draft, before: _Draft) -> bool:
    r"""As `xy \ge 0` does after a statement, or `c = x + 1` after one that has c."""
    if len(draft.links) != 1 or not before.links or not all(draft.sides):
        return False
    if draft.links[0].relation != "=":
        return any(token.text.isdigit() for side in draft.sides if len(side) < 3 for token in side)
    name = draft.sides[0]
    others = before.sides[texts(before.sides[0]) == texts(name) :]
    return is_lone_name(name) and any(set(texts(name)) <= set(texts(side)) for side in others)


def _subject(draft: _Draft) -> tuple[str, ...]:
    is_value = [link.relation for link in draft.links] == ["="] and is_lone_name(draft.sides[0])
    return texts(draft.sides[0]) if is_value else ()


def _conditions(draft: _Draft) -> tuple[Tokens, ...]:
    return tuple(each for link in draft.links for each in link.conditions if each not in _moduli(draft))


def _mentions(draft: _Draft, letter: Token) -> bool:
    return any(letter.text in texts(side) for side in draft.sides)


def _moduli(draft: _Draft) -> list[Tokens]:
    r"""The `\pmod{m}` of a lone congruence is part of what it states."""
    conditions = draft.links[0].conditions if len(draft.links) == 1 else ()
    return [each for each in conditions if each[0].text == r"\pmod"]


def _as_divisibility(draft: _Draft) -> TokenChain | None:
    r"""`6 \mid n^3 - n`. After a letter or before one, the bar is a hypothesis or a condition."""
    tokens = draft.sides[0]
    spelled = texts(tokens)
    if spelled.count(r"\mid") != 1 or not "".join(spelled[: (place := spelled.index(r"\mid"))]).isdigit():
        return None
    if is_lone_name(tokens[place + 1 :]):
        return None
    sides = (_side(each, tokens[place].span) for each in (tokens[:place], tokens[place + 1 :]))
    return TokenChain(tuple(sides), (Link(r"\mid", tokens[place].span),), draft.joined_by)


def _drop_full_stop(tokens: list[Token]) -> bool:
    spelled = texts(tokens[-2:])
    if spelled[-1:] != (".",) or (len(spelled) == 2 and spelled[0].lower().startswith((".", r"\right", r"\big"))):
        return False
    tokens.pop()
    return True


def _side(tokens: Sequence[Token], sign: Span) -> Side:
    if not tokens:
        return Side((), sign, "nothing stands on one side of the sign")
    return Side(tuple(tokens), span_of(tokens), refusal_in(tokens))


def _without_dots(sides: Sequence[Side], links: Sequence[Link]) -> tuple[list[Side], list[Link]]:
    kept_sides, kept_links = [sides[0]], list[Link]()
    for link, side in zip(links, sides[1:], strict=True):
        last = texts(kept_sides[-1].tokens)
        is_dots = bool(kept_links and last) and all(text in signs.DOTS or text == "." for text in last)
        if is_dots and (merged := across_dots(kept_links[-1], link)):
            kept_sides[-1], kept_links[-1] = side, merged
        else:
            kept_sides.append(side)
            kept_links.append(link)
    return kept_sides, kept_links
