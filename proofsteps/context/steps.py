"""The steps of one chain of a document, each with the context that it needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from proofsteps.context.conditions import Conditions, Suppositions
from proofsteps.context.readings import rivals
from proofsteps.context.readings.corollaries import of_cases
from proofsteps.context.readings.numerals import in_binary
from proofsteps.context.readings.rounding import rounded
from proofsteps.language import sorts
from proofsteps.language.build import TRUE, op
from proofsteps.language.chains import RELATIONS, Circumstances, Step, Unread, Variant
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.messages.verdicts import Missing, Reason, Unreadable, Warned
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import dimensions_in, is_zero
from proofsteps.language.sorts import Function, Matrix, Vector
from proofsteps.language.spaces import abstract_sets_in
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, subterms
from proofsteps.language.verdicts import Judgement, needs_context, not_read
from proofsteps.read.directives.blocks import Setting
from proofsteps.read.document.model import Link, TokenChain
from proofsteps.read.document.tokens import Tokens, spell
from proofsteps.read.formula.reading import Reading, Readings, read_together
from proofsteps.read.formula.syntax.habits import Habits
from proofsteps.read.formula.syntax.scope import known_sort

_NO_CLAIMS = {"s.t.": Missing.CONSTRAINT(), "or": Missing.ALTERNATIVE()}
# An inverse, an adjoint or a transpose; a differential; a normal density; a word.
_NOTATION = re.compile(r"(?:\^\{-1\}|\^\{\\dagger\}|\^[+*]|')$|^(?:d|D|\\mathrm\{d\}|\\mathcal\{N\})$|\{[A-Za-z]{3,}\}")


def read_chain(chain: TokenChain, setting: Setting, habits: Habits, beside: Sequence[Tokens] = ()) -> Readings:
    """The readings of the sides, then of the statements `beside` them, then of the conditions."""
    links = {(place, place + 1): link.relation for place, link in enumerate(chain.links)}
    sides = [() if side.problem else side.tokens for side in chain.sides]
    return read_together(
        [*sides, *beside], setting.context, links=links, conditions=chain.statements_beside, habits=habits
    )


@dataclass
class ChainReading:
    """`found` has a reading for each side of the chain, and then for each of its statements beside."""

    chain: TokenChain
    setting: Setting
    found: Readings

    def __post_init__(self) -> None:
        count = len(self.chain.sides)
        self.sides = [
            Reading(Unread(_source(side.tokens), side.problem, side.span)) if side.problem else reading
            for side, reading in zip(self.chain.sides, self.found.readings, strict=False)
        ]
        self.conditions = self.found.readings[count:]
        self.guesses = {each.var: each for each in self.found.guesses}
        if stray := self._stray_name():
            del self.guesses[stray]
        self.stray = stray
        beside = dict(zip(self.chain.statements_beside, self.conditions, strict=True))
        self._supposed = Conditions(self.chain, beside, self.found.context)

    def steps(self) -> list[Step]:
        return [self._step(place, link) for place, link in enumerate(self.chain.links)]

    def _step(self, place: int, link: Link) -> Step:
        readings = self.sides[place : place + 2]
        sources = tuple(_source(side.tokens) for side in self.chain.sides[place : place + 2])
        left, right = (each.side for each in readings)
        terms = [side for side in (left, right) if not isinstance(side, Unread)]
        supposed = self._supposed.at(place)
        claim = op(link.relation, *terms) if len(terms) == 2 and link.relation in RELATIONS else None
        corollaries = [*(self._supposed.converse() if link is self.chain.links[-1] else ()), *of_cases(claim or TRUE)]
        notes = [warning for each in readings for warning in each.remarks.warnings]
        notes += [Warned.CLOSE_CALL(guess=call.reason) for each in readings for call in each.remarks.close_calls]
        return Step(
            left,
            link.relation,
            right,
            self._context(terms, readings, supposed),
            link.span,
            by=link.remark or None,
            cited_labels=link.citations,
            label=next(iter(link.labels), None),
            preset=self._preset(link, readings),
            warnings=tuple(dict.fromkeys(notes)),
            source=(sources[0], sources[1]),
            circumstances=Circumstances(self.chain.no_claim),
            rivals=tuple(map(self._declared, self._rivals(place, claim, supposed) if claim else ())),
            corollaries=tuple(replace(each, variant=self._declared(each.variant)) for each in corollaries),
        )

    def _rivals(self, place: int, claim: Op, supposed: Suppositions) -> Iterator[Variant]:
        left, right = self.sides[place : place + 2]
        yield from (replace(each, claim=claim) if each.assuming else each for each in supposed.rivals)
        yield from rivals.at_forks(claim.kind, left, right)
        written = (token for side in self.chain.sides[place : place + 2] for token in side.tokens)
        yield from rivals.in_other_bases(claim, {token.span.start for token in written if token.text == r"\ln"})
        yield from rivals.of_other_arithmetic(claim, [side.tokens for side in self.chain.sides[place : place + 2]])
        yield from [Variant(Alternative.COMMUTING())] * (left.remarks.may_commute or right.remarks.may_commute)
        yield from rivals.in_degrees(claim)
        yield from rivals.on_other_branches(claim)
        yield from (Variant(Alternative.IMAGINARY(name=var.name)) for var in self._imaginary(claim))
        if claim.kind == "=":
            opens_chain = place == 0 and self.chain.continues is None
            units = left.remarks.decimals | right.remarks.decimals
            yield from rounded(claim.args[0], claim.args[1], units, opens_chain=opens_chain)
            yield from in_binary(claim, [side.tokens for side in self.chain.sides[place : place + 2]])

    def _imaginary(self, claim: Term) -> list[Var]:
        """An i that some binder of the chain has is a counter."""
        terms = [each.term for each in self.sides if each.term]
        bound = {part.var.name for term in terms for part in subterms(term) if isinstance(part, Binder)}
        return [var for var in self.guesses if var.name not in bound and rivals.may_be_imaginary(var, claim)]

    def _declared(self, variant: Variant) -> Variant:
        terms = [variant.claim or TRUE, *(each.claim for each in variant.assuming)]
        guesses = {each.var: each for each in variant.declaring if each.var != self.stray} | self.guesses
        return replace(variant, declaring=tuple(guesses_for(terms, guesses)))

    def _preset(self, link: Link, readings: Sequence[Reading]) -> Judgement | None:
        is_directed = bool(self.setting.context.declarations)
        named = readings if is_directed else [readings[link.defines == "right"]]
        if link.defines and any(self._is_new_name(each.term) for each in named):
            return Judgement("assumed", Reason.DEFINITION())
        if link.relation not in RELATIONS:
            return not_read(Unreadable.RELATION(relation=link.relation))
        if any(each.remarks.asymptotic for each in readings):
            return not_read(Unreadable.ASYMPTOTIC())
        kinds = {known_sort(each.term) for each in readings if each.term is not None and not is_zero(each.term)}
        if link.relation != "=" and len(kinds) == 1 and isinstance(kinds.pop(), Vector | Matrix):
            return not_read(Unreadable.ARRAY_ORDER())
        terms = [each.term for each in readings if each.term is not None]
        has_list = any(
            isinstance(part, Op) and part.kind in ("tuple", "slice") for term in terms for part in subterms(term)
        )
        if has_list and len(terms) == 2 and known_sort(Op(link.relation, tuple(terms))) is None:
            return not_read(Unreadable.LIST())
        claim = op(link.relation, *terms)
        if outcome := next(_outcomes(claim), None):
            return not_read(Unreadable.OUTCOME(number=outcome))
        if turning := [var.name for var in self._imaginary(claim) if rivals.takes_modulus(var, claim)]:
            return not_read(Unreadable.IMAGINARY(name=turning[0]))
        if self.chain.joined_by in _NO_CLAIMS and not self.chain.inference.alternatives:
            return needs_context(_NO_CLAIMS[self.chain.joined_by])
        return None

    def _is_new_name(self, side: Term | None) -> bool:
        while isinstance(side, Op) and side.kind in kinds_with(Is.LOOKUP):
            side = side.args[0]
        declaration = self.setting.context.declared.get(side) if isinstance(side, Var) else None
        is_new = declaration is None or declaration.guess is not None
        return isinstance(side, Var) and (is_new or side.name in self.setting.introduced)

    def _stray_name(self) -> Var | None:
        """The one undeclared name of a chain that is otherwise declared, if just one expression has it."""
        terms = [each.term for each in self.sides if each.term is not None]
        invented = {name for each in self.sides for name in each.remarks.invented}
        names = [var for var in free_variables_of(terms) if var.name not in invented]
        undeclared = [var for var in names if var in self.guesses]
        is_sure = (
            len(terms) == len(self.sides)
            and not self.setting.doubt
            and not any(each.remarks.opaque for each in self.sides)
        )
        declared = self.setting.context.declared
        if len(undeclared) != 1 or not is_sure or not any(var in declared and not declared[var].guess for var in names):
            return None
        (var,) = undeclared
        if self.guesses[var].span is None or var.name == "e" or var in self._imaginary(op("tuple", *terms)):
            return None  # the size of an identity, a vector of the standard basis, or the imaginary unit
        if _NOTATION.search(var.name) or (isinstance(var.sort, Function) and var.name[:1].isupper()):
            return None  # notation that is not known, such as C(n, k), which is no misspelt name
        if any(isinstance(each, Matrix) for each in _argument_sorts(var.sort)):
            return None  # such as the eigenvalues λ_i(A)
        users = [
            each for each in (*self.sides, *self.conditions) if each.term is None or var in free_variables(each.term)
        ]
        is_defined = var.name in self.setting.introduced or any(link.defines for link in self.chain.links)
        return var if len(users) == 1 and not is_defined and not users[0].remarks.asymptotic else None

    def _context(self, terms: list[Term], readings: Sequence[Reading], supposed: Suppositions) -> Context:
        hypotheses, doubts = list(supposed.hypotheses), list(supposed.doubts)
        doubts += [doubt for each in readings for doubt in each.remarks.doubts]
        if excuse := self.chain.no_claim:
            doubts.append(Guess(Guessed.EXCUSED(excuse=excuse), self.chain.links[0].span))
        doubts += [self.setting.doubt] if self.setting.doubt else []
        # A guess that is no part of the context rides on a hypothesis that says nothing.
        hypotheses += [Hypothesis(TRUE, guess=doubt, span=doubt.span) for doubt in dict.fromkeys(doubts)]
        needed = guesses_for([*terms, *(each.claim for each in hypotheses)], self.guesses)
        context = self.setting.context
        return context.declaring(*needed).assuming(*hypotheses) if needed or hypotheses else context


def guesses_for(terms: Sequence[Term], guesses: Mapping[Var, Declaration]) -> list[Declaration]:
    """Those of the guessed declarations that the terms need."""
    needed: dict[Var, Declaration] = {}
    pending = list(_names(terms))
    while pending:
        var = pending.pop(0)
        if var in guesses and var not in needed:
            needed[var] = guesses[var]
            pending += _names([*needed[var].terms(), var])
    return [_among(each, needed) for each in needed.values()]


def _argument_sorts(sort: sorts.Sort) -> tuple[sorts.Sort, ...]:
    entry = sort.element if isinstance(sort, sorts.Sequence) else None
    return entry.arguments if isinstance(entry, Function) else ()


def _source(tokens: Tokens) -> str:
    """A macro that could not be expanded has left a token that is no text."""
    return spell(token if token.text.isprintable() else token.respelled("?") for token in tokens)


def _among(declaration: Declaration, present: dict[Var, Declaration]) -> Declaration:
    if declaration.randomness is None:
        return declaration
    group = tuple(var for var in declaration.randomness.independent_group if var in present)
    return replace(declaration, randomness=replace(declaration.randomness, independent_group=group))


def _names(terms: Sequence[Term]) -> tuple[Var, ...]:
    """The free variables, and those in the sorts of all variables."""
    free = free_variables_of(terms)
    bound = [part.var for term in terms for part in subterms(term) if isinstance(part, Binder)]
    return (
        *free,
        *free_variables_of(
            each for var in (*free, *bound) for each in (*dimensions_in(var.sort), *abstract_sets_in(var.sort))
        ),
    )


def _outcomes(term: Term, *, is_event: bool = False) -> Iterator[Num]:
    """The numbers that stand for events, as in the P(6) of a die."""
    if isinstance(term, Num) and is_event:
        yield term
    kind = term.kind if isinstance(term, Op) else ""
    has_events = kind.startswith("probability") or (is_event and kind in ("and", "or", "not"))
    for part in children(term):
        yield from _outcomes(part, is_event=has_events)
