"""The walk through a document that finds each chain's place in its argument."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from proofsteps.context.outline import induction, naming
from proofsteps.context.outline.leaning import lines_before, rest_on_the_proof, share_hypotheses
from proofsteps.context.outline.lines import Line, Theorem
from proofsteps.context.outline.scopes import Scopes
from proofsteps.context.outline.structure import with_informal_scopes
from proofsteps.context.prose import turns
from proofsteps.context.prose.disowning import disowns, finite_ring_in
from proofsteps.context.prose.inline import inline_claims
from proofsteps.context.prose.quantifying import names_of, renewed_in
from proofsteps.context.prose.roles import (
    claims_existence,
    is_branch_in_words,
    is_equality_case,
    is_what_exists,
    may_be_a_fact,
    only_attaches,
    role_of_display,
)
from proofsteps.context.prose.sayings import Place, Role, Saying, has_relation
from proofsteps.context.prose.sentences import Sentence, sentences
from proofsteps.context.prose.utterances import (
    formula_saying,
    is_said_in_words,
    leading_quantifiers,
    link_tokens,
    names_for_sides,
    sayings_of,
    sayings_of_chain,
    speaks_of_one,
)
from proofsteps.read.document.model import Close, Display, Event, Formula, Open, Prose, TokenChain
from proofsteps.read.document.tex.events import has_proof, is_lasting
from proofsteps.read.document.tokens import Tokens, spell, texts

_LARGEST_BLOCK = 10  # in lines, outside a proof
_LATEST_RESULTS = 3
_SOLVES_A_LINE = re.compile(r"(?i)\b(?:solv|equat)(?:e|ing)\b")
_BASES = {"two": "2", "ten": "10"}


@dataclass(frozen=True)
class Outline:
    """`within` has the claims that stand in each paragraph, as displays."""

    lines: dict[TokenChain, Line]
    within: dict[Prose, list[Display]]

    def line(self, chain: TokenChain, display: Display) -> Line:
        if chain not in self.lines:
            self.lines[chain] = alone = Line(chain, display, "claim", Place(), (), [])
            alone.block.append(alone)
        return self.lines[chain]


def outline_of(events: Sequence[Event]) -> Outline:
    walk = _Walk()
    scoped = list(with_informal_scopes(events))
    for event, following in zip(scoped, [*scoped[1:], None], strict=False):
        with suppress(Exception):  # a fault costs what one paragraph says, and never the file
            walk.take(event, following)
    return Outline(walk.lines, walk.within)


class _Walk:
    def __init__(self) -> None:
        self.lines: dict[TokenChain, Line] = {}
        self.within: dict[Prose, list[Display]] = {}
        self._scopes = Scopes()
        self._block: list[Line] = []
        self._open: list[tuple[Theorem | None, Theorem | None, list[Line]]] = []
        self._stating: Theorem | None = None
        self._proving: Theorem | None = None
        self._theorems: dict[Event, Theorem] = {}
        self._results: list[Theorem] = []
        self._labelled: dict[str, list[Line]] = {}
        self._lead: list[Sentence] = []
        self._references: tuple[str, ...] = ()
        self._last: list[Line] = []  # those of the display that a paragraph follows
        self._explained: list[Line] = []  # those of the display before that paragraph
        self._pauses = 0

    def take(self, event: Event, following: Event | None) -> None:
        if self._stating and isinstance(event, Prose | Display):
            self._theorems[event] = self._stating
        if isinstance(event, Prose):
            self._prose(event, following if isinstance(following, Display) else None)
        elif isinstance(event, Display):
            self._display(event)
        elif isinstance(event, Open) and event.kind != "display":
            self._enter(event)
        elif isinstance(event, Close) and event.opened.kind != "display":
            self._leave(event)

    def _enter(self, opened: Open) -> None:
        self._lead, self._last, self._pauses = [], [], 0
        if opened.kind == "section":
            self._scopes.enter_section()
            if self._open and turns.CASE.match(opened.title):
                self._scopes.start_case()
            self._block = self._block if self._open else []
            return
        self._open.append((self._stating, self._proving, self._block))
        self._stating = self._proving = None
        self._block = []
        if opened.kind == "theorem":
            is_result = has_proof(opened.name) and not opened.name.lower().startswith(("prob", "conj"))
            self._scopes.enter(
                opened.name, kind="lasting" if is_lasting(opened) else "statement" if is_result else "aside"
            )
            if is_result:
                self._stating = Theorem(f"{opened.name} {opened.title}".strip(), opened.span, self._block)
                self._stating.preceding = [
                    each for each in self._open[-1][2] if each.role == "claim" and not each.disowned
                ][-_LATEST_RESULTS:]
            return
        theorem = next((self._theorems[each] for each in opened.statement if each in self._theorems), None)
        self._scopes.enter(opened.name, theorem.own if theorem else (), kind="proof")
        self._proving = theorem or Theorem("", opened.span, [])
        self._proving.has_proof = True
        self._block = self._proving.block

    def _leave(self, closed: Close) -> None:
        if closed.opened.kind == "section":
            self._scopes.leave_section()
            return
        own = self._scopes.leave()
        if theorem := self._stating:
            share_hypotheses(theorem, own)
            self._labelled.setdefault(closed.label, []).extend(theorem.claims)
            self._results.append(theorem)
        elif self._proving:
            self._conclude(self._proving)
        self._stating, self._proving, outer = self._open.pop()
        self._block = outer if self._open else []
        self._lead, self._last = [], []

    def _conclude(self, theorem: Theorem) -> None:
        rest_on_the_proof(theorem)
        cited = [each for line in theorem.proof for each in line.cited] + self._cited(self._references, self._lead)
        for line in theorem.claims:
            line.cited = [each for each in dict.fromkeys(cited) if each.states is not theorem]
        # A proof that says anew for which k its lines hold does not take that from the statement.
        said = {each for line in theorem.proof for each in line.said if each.role == "bound" and each.place.in_proof}
        anew = {each.tokens[0].text for each in said if len(each.tokens) > 1}
        stale = [each for each in theorem.own if each.role == "bound" and each.tokens[0].text in anew]
        for line in theorem.proof:
            line.said = tuple(each for each in line.said if each not in stale)

    def _prose(self, prose: Prose, following: Display | None) -> None:
        found = sentences(prose)
        if self._lead:
            self._pauses += 1
            self._scopes.end_paragraph()
        if (self._pauses > 1 or turns.TITLE.fullmatch(prose.text)) and not self._open:
            self._block = []
            self._scopes.end_passage()
        self._references = (*self._references, *prose.references) if self._lead and self._open else prose.references
        for line in self._last:
            after = [each for each in found[:2] if each.looks_back or not self._proving]
            line.disowned = line.disowned or self._disowning(" ".join(each.text for each in after))
            line.cited += self._cited(prose.references, []) if found[0].looks_back else []
        for number, sentence in enumerate(found):
            self._lead = found[: number + 1]
            if self._stating and (turns.ITEM.match(sentence.text) or (not number and self._pauses)):
                self._scopes.end_part(self._stating.sentences)
            self._turn(sentence, following)
            claims = list(inline_claims(sentence, in_statement=bool(self._stating), in_proof=bool(self._proving)))
            named = self._named(sentence, [formula for formula, _ in claims])
            claims = [each for each in claims if each[0] not in named]
            said = self._scopes.placed(self._sayings(sentence, [formula for formula, _ in claims], named))
            for line in self._last if number < 2 and sentence.looks_back else ():
                line.said += tuple(each for each in said if each.role != "claim" and not _starts_anew(sentence))
            self._scopes.add(said)
            self._note_unused(sentence, [*(each.tokens for each in said), *(each.tokens for each, _ in claims)])
            self._take_inline(prose, claims, following)
        self._last, self._explained = [], self._last

    def _named(self, sentence: Sentence, claimed: Sequence[Formula]) -> list[Formula]:
        """The equations that give a name its value, though no word says so."""
        said = self._scopes.said
        if self._stating:
            cases = (each for at, each in sentence.formula_at.items() if is_equality_case(sentence, at))
            equations = (*claimed, *cases)
            return [each for each in equations if naming.is_named_in_a_statement(each, sentence, said, self._block)]
        chosen = (each for each in claimed if self._proving and naming.is_chosen(each, sentence, self._block))
        return [*chosen, *(each for each in claimed if naming.is_plugged_in(each, sentence, said))]

    def _note_unused(self, sentence: Sentence, used: Sequence[Tokens]) -> None:
        quantifiers = [each for saying in self._scopes.said[-len(used) :] for each in saying.quantifiers]
        formulas = (each.tokens for at, each in sentence.formula_at.items() if may_be_a_fact(sentence, at))
        unused = [each for each in formulas if each not in (*used, *quantifiers)]
        unused = [each for each in unused if has_relation(each) and not is_said_in_words(each, sentence)]
        self._scopes.add(self._scopes.placed(formula_saying(each, "goal", sentence) for each in unused))

    def _sayings(self, sentence: Sentence, claimed: Sequence[Formula], named: Sequence[Formula]) -> Iterator[Saying]:
        for saying in sayings_of(sentence):
            if self._proving and naming.is_passing_value(saying, sentence, claimed):
                continue
            if self._stating and is_what_exists(sentence, saying.tokens):
                continue
            if self._stating and naming.is_special_value(saying, self._scopes.said):
                continue
            is_aside = saying.role == "reason" and not self._proving
            is_named = (is_aside or naming.is_abbreviation(saying, sentence)) and self._brings_in(saying.tokens)
            if is_named or any(saying.tokens is each.tokens for each in named):
                yield replace(saying, role="given", manner="chosen")
            elif all(saying.tokens is not each.tokens for each in claimed):
                yield saying
            elif not self._proving or naming.is_unclaimed(saying.tokens, self._block):
                yield replace(saying, role="claim", is_step=True)
        for place, formula in sentence.formula_at.items():
            if formula in named and is_equality_case(sentence, place):
                yield replace(formula_saying(formula.tokens, "given", sentence), manner="chosen")
        for line in self._last[-1:] or (self._proving.claims[:1] if self._proving else ()):
            yield from names_for_sides(sentence, line.chain)

    def _brings_in(self, tokens: Tokens) -> bool:
        return naming.is_first_of_its_name(tokens, self._scopes.said, self._block)

    def _turn(self, sentence: Sentence, following: Display | None) -> None:
        """Take in what a sentence does to the shape of the argument."""
        text, theorem = sentence.text, self._proving
        if turns.CASE.match(text):
            self._scopes.start_case()
        elif turns.AFTER_CASES.match(text):
            self._scopes.end_case()
        elif (
            turns.BRANCH.match(text) and not turns.BESIDES.search(text) and (not self._stating or self._stating.claims)
        ):
            self._scopes.end_branch()
        letters, names_a_sort = renewed_in(sentence)
        if letters and (not self._stating or self._stating.claims):
            self._scopes.renew(letters, wholly=names_a_sort)
        if self._stating and (turns.EQUIVALENT.search(text) or claims_existence(sentence)):
            self._stating.lists_conditions = True
        if turns.FOR_CONTRADICTION.search(text):
            self._scopes.suppose_the_contrary()
        elif turns.CONTRADICTION.search(text):
            self._give_up(self._scopes.reach_contradiction())
        if base := turns.BASE.search(text):
            formula = sentence.formula_at.get(base.start("base"))
            word = spell(formula.tokens) if formula else base["base"] or base["first"]
            self._scopes.base = _BASES.get(word.lower(), word)
        if theorem and (on := turns.INDUCTION_ON.search(text)):
            theorem.counter = spell(sentence.formula_at[on.start("name")].tokens)
        if theorem and (hypothesis := turns.INDUCTION_HYPOTHESIS.search(text)) and not self._scopes.has_induction:
            ahead = following.chains if following else ()
            tokens: Tokens = tuple(token for chain in ahead for side in chain.sides for token in side.tokens)
            self._scopes.start_induction(induction.hypotheses(theorem, sentence, hypothesis, tokens))
        if theorem and (turns.INDUCTION.search(text) or self._scopes.has_induction):
            theorem.by_induction = True

    def _give_up(self, supposed: Sequence[Saying]) -> None:
        """Whatever was derived from the supposition that is now given up may be false."""
        lines = [line for line in self._block if not line.states]
        under = [line for line in lines if any(each in supposed for each in line.said)]
        for line in under or (lines if self._open else lines[-3:]):
            line.disowned = "contradiction"

    def _take_inline(self, prose: Prose, claims: Iterable[tuple[Formula, Display]], following: Display | None) -> None:
        for formula, display in claims:
            if not (following and following.inline and following.span == formula.span):
                self.within.setdefault(prose, []).append(display)
                self._add(display.chains[0], display, "claim").is_in_sentence = True

    def _display(self, display: Display) -> None:
        lead = self._lead[-1] if self._lead else None
        role: Role = self._last[-1].role if self._last else "claim"
        if lead and self._explained and _goes_on(lead, self._explained[-1], display):
            role = self._explained[-1].role
        elif lead and not display.inline:
            role = role_of_display(lead)
            if role == "given" and display.chains and only_attaches(lead, link_tokens(display.chains[0], 0, 1)):
                role = "claim"
        if ((self._stating or self._proving) and lead and role == "given" and claims_existence(lead)) or (
            self._stating and role == "goal"
        ):
            role = "claim"
        elif role == "claim" and self._scopes.is_assumption:
            role = "given"
        lines = [self._add(chain, display, role) for chain in display.chains]
        quantifiers = leading_quantifiers(lead) if lead else ()
        said = [
            formula_saying(each, "given" if role == "given" else "claim", display) for each in display.asides if each
        ]
        placed = self._scopes.placed(said)
        rows: tuple[Saying, ...] = ()
        for line in lines:
            line.said += rows
            line.disowned = line.disowned or (self._last[-1].disowned if self._last else "")
            if not display.inline and role != "goal" and not line.states and (role == "given" or not line.disowned):
                own = self._scopes.placed(sayings_of_chain(line.chain, role, quantifiers))
                own = tuple(replace(each, is_particular=True) for each in own) if self._is_of_one(line) else own
                line.own = tuple(each for each in own if each.role != "claim" or line.may_define or not line.proves)
                placed += line.own
                rows += line.own if line.may_define else ()
            for label in (*(label for link in line.chain.links for label in link.labels), *display.labels):
                self._labelled.setdefault(label, []).append(line)
        for line in self._explained if lead and role == "given" and lead.text.startswith("where") else ():
            line.said += placed
        if not self._proving and (role == "given" or any(each.own and each.may_define for each in lines)):
            placed += self._keep_parameters(lead, lines)
        self._scopes.add(placed)
        self._scopes.end_sentence()
        self._lead, self._references, self._last, self._pauses = [], (), lines, 0

    def _keep_parameters(self, lead: Sentence | None, defining: Sequence[Line]) -> tuple[Saying, ...]:
        """The ranges that come with a definition last as long as it does. Gives those that stand beside it."""
        roles = ("bound", "supposed") if lead and lead.text.startswith("With ") else ("bound",)
        leading = [each for each in self._scopes.said if lead and each.breath is lead and each.role in roles]
        self._scopes.keep(each for each in leading if naming.is_parameter(each.tokens, defining))
        beside = (each for line in defining for each in line.chain.conditions if naming.is_parameter(each, defining))
        return self._scopes.placed(formula_saying(each, "given", defining[0].display) for each in dict.fromkeys(beside))

    def _add(self, chain: TokenChain, display: Display, role: Role) -> Line:
        if len(self._block) >= _LARGEST_BLOCK and not self._open:
            self._block = []
        words = " ".join(each.text for each in self._lead[-2:])
        remarks = " ".join(link.remark for link in chain.links)
        line = Line(chain, display, role, self._scopes.place, self._scopes.said, self._block, base=self._scopes.base)
        line.disowned = self._disowning(
            self._lead[-1].text if self._proving and self._lead else words
        ) or finite_ring_in(self._lead[-2:])
        line.is_derived = bool(turns.MOVE.search(f"{words} {remarks}") or chain.joined_by.startswith("\\"))
        line.is_rearranged = bool(self._lead and turns.REARRANGING.search(self._lead[-1].text))
        line.branch = self._lead[-1] if self._lead and is_branch_in_words(self._lead[-1]) else None
        line.is_choice = bool(self._lead and claims_existence(self._lead[-1]))
        line.sums_up = bool(turns.SUMS_UP.search(words))
        line.is_condition = bool(self._lead and turns.CONDITION.search(self._lead[-1].text))
        labels = (*self._references, *(label for link in chain.links for label in link.citations))
        line.cited = self._cited(labels, self._lead[-2:])
        line.earlier = lines_before(line, in_proof=bool(self._proving))
        if theorem := self._proving or self._stating:
            line.earlier[:0] = theorem.preceding
            line.earlier[:0] = self._latest_lemma(theorem) if self._proving else ()
        line.is_derived |= naming.solves_the_row_above(line)
        before = self._block if self._proving else line.earlier * line.is_derived
        line.may_define = not (self._stating or self._is_of_one(line)) and naming.is_unclaimed(
            chain.sides[0].tokens, before
        )
        if self._stating and role == "claim":
            line.states = self._stating
            line.is_choice |= self._stating.lists_conditions
            self._stating.claims.append(line)
            self._stating.sentences += self._lead[-1:]
        elif self._proving:
            line.proves = self._proving
            self._proving.proof.append(line)
        self._block.append(line)
        self.lines[chain] = line
        return line

    def _latest_lemma(self, theorem: Theorem) -> list[Line]:
        """A proof takes up a lemma just before its theorem without naming it."""
        before = list(takewhile(lambda each: each is not theorem, self._results))
        lemmas = (each for each in before[-1:] if each.name.lower().startswith(("lem", "claim", "fact")))
        return [line for each in lemmas for line in each.claims if not line.is_choice]

    def _is_of_one(self, line: Line) -> bool:
        """Whether it is about one particular point or index, and so defines nothing."""
        near = (each for each in line.said if each.is_restricted and each.place.passage == line.place.passage)
        return speaks_of_one(
            link_tokens(line.chain, 0, 1), frozenset().union(*(names_of(each.tokens) for each in near))
        )

    def _disowning(self, text: str) -> str:
        """In a proof, to solve a line for a name is a move like any other."""
        return disowns(_SOLVES_A_LINE.sub("", text) if self._proving else text)

    def _cited(self, labels: Iterable[str], lead: Sequence[Sentence]) -> list[Line]:
        """By label, by a tag such as (*), or as "the lemma". A proof never cites its own theorem."""
        tags = ("".join(texts(each.tokens)).strip("()") for sentence in lead for each in sentence.formulas)
        numbers = (found for sentence in lead for found in turns.NUMBER.findall(sentence.text))
        lines = [line for label in (*labels, *tags, *numbers) if label for line in self._labelled.get(label, ())]
        if not any(line.states for line in lines) and any(turns.CITES_RESULT.search(each.text) for each in lead):
            lines += [line for theorem in self._results[-_LATEST_RESULTS:] for line in theorem.claims]
        return [
            line
            for line in dict.fromkeys(lines)
            if line.states is None or (line.states is not self._proving and not line.is_choice)
        ]


def _starts_anew(sentence: Sentence) -> bool:
    """As "and now let y = 2" does not explain the display before it."""
    return bool(turns.BRANCH.match(sentence.text) and not sentence.text[:1].islower())


def _goes_on(lead: Sentence, before: Line, display: Display) -> bool:
    """In a proof, a bare "or" before other sides restates a line. Before the same left side it gives an alternative."""
    word = lead.text.strip(" ,")
    if word != "or" or before.proves is None or not display.chains:
        return word == "and"
    return texts(display.chains[0].sides[0].tokens) != texts(before.chain.sides[0].tokens)
