"""Which lines each step may lean on, as the task that asks whether it follows from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from proofsteps.judge.entries import Entry
from proofsteps.judge.form import is_well_formed
from proofsteps.judge.tasks import Inference, Premise, Statement, Task
from proofsteps.language.build import TRUE
from proofsteps.language.chains import Chain, Grounds, Source, composed
from proofsteps.language.context import Context
from proofsteps.language.messages.proofs import Called, Label
from proofsteps.language.messages.verdicts import Missing, Reason
from proofsteps.language.printing import text
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder
from proofsteps.language.variables import alike, free_variables
from proofsteps.language.verdicts import Judgement

_MOST_PREMISES = 20
_ADJACENT = 2
# Where the sides have no values, a proof would say nothing.
_IDLE = (Reason.ONLY_AT_EDGE, Reason.NO_VALUES, Reason.CONTRADICTORY, Reason.CONFLICT)


class Leaning(NamedTuple):
    """`lines` gives, for the label of each premise, the steps that it sums up."""

    task: Task
    lines: dict[Label, tuple[Entry, ...]]


class Graph:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._positions = {entry.step.span: place for place, entry in enumerate(entries) if not _is_summary(entry)}
        self._leanings: dict[Entry, Leaning | None] = {}

    def at(self, entry: Entry, alone: Judgement) -> Leaning | None:
        """For a step that is not settled by itself."""
        if entry.statement is None or not _is_open(entry, self.grounds_of(entry), alone):
            return None
        if entry not in self._leanings:
            self._leanings[entry] = self._leaning(entry, entry.statement)
        return self._leanings[entry]

    def grounds_of(self, entry: Entry) -> Grounds:
        """A claim that a directive names rests on the chain that a directive gives as its proof."""
        grounds = entry.step.grounds or Grounds(entry.step.context)
        if entry.states_claim and entry.claim and isinstance(proof := entry.claim.proof, Chain):
            source = Source(tuple(step.span for step in proof.steps), is_cited=True)
            return replace(grounds, sources=(source, *grounds.sources), in_proof=True, is_derived=True)
        return grounds

    def stating(self, context: Context, used: Sequence[Label]) -> Iterator[Entry]:
        """The claims whose equations were used as definitions."""
        for definition in context.definitions:
            place = self._positions.get(definition.span) if definition.guess and definition.span else None
            if place is not None and definition.label in used and self._entries[place].statement:
                yield self._entries[place]

    def leading_to(self, signs: Sequence[Span]) -> Iterator[Entry]:
        """The steps of each chain up to its sign at one of these places."""
        for place in (self._positions[each] for each in signs if each in self._positions):
            chain = self._entries[place].chain
            yield from (
                each for each in self._entries[max(place - len(chain.steps), 0) : place + 1] if each.chain is chain
            )

    def _leaning(self, entry: Entry, own: Statement) -> Leaning | None:
        grounds = self.grounds_of(entry)
        lines: dict[Label, tuple[Entry, ...]] = {}
        premises: list[Premise] = []
        near = 0
        for number, source in enumerate(grounds.sources):
            for run in self._runs(source):
                premise = _premise(run)
                if not premise or entry in run or premise.label in lines or len(premises) == _MOST_PREMISES:
                    continue
                if not _reaches(premise, grounds):
                    continue
                # To say a thing twice is no argument for it, except in a proof, which may pick a line up again.
                if grounds.in_proof or grounds.is_derived or not alike(premise.statement.claim, own.claim):
                    lines[premise.label] = run
                    premises.append(_placeless(premise))
            if source.is_cited or sum(not each.is_cited for each in grounds.sources[: number + 1]) <= _ADJACENT:
                near = len(premises)
        has_more = premises or grounds.in_proof or _adds_facts(entry) or _has_recurrence(own)
        if not has_more or not is_well_formed(own.claim, grounds.context):
            return None
        reach = tuple(side for side in own.reach if is_well_formed(side, grounds.context))
        statement = replace(own, context=grounds.context, reach=reach)
        is_conclusion = grounds.is_conclusion or entry.states_claim
        is_derived = is_conclusion or not own.is_guessed or (grounds.is_derived and entry.step is entry.chain.steps[0])
        inference = Inference(tuple(premises), near, grounds.by_induction, is_conclusion, is_derived)
        return Leaning(Task(statement, "inference", by=entry.step.by, inference=inference), lines)

    def _runs(self, source: Source) -> Iterator[tuple[Entry, ...]]:
        """What a chain says: from its first side to its last, to the end of its equations, and to each labelled row."""
        places = [self._positions[sign] for sign in source.signs if sign in self._positions]
        if not places:
            return
        first, chain = places[0], self._entries[places[0]].chain
        while first and self._entries[first - 1].chain is chain:
            first -= 1
        steps = list(self._entries[first : places[-1] + 1])
        while steps and not (steps[-1].step.claim and steps[-1].statement):
            steps.pop()
        if steps and steps[0].settled and steps[0].settled.verdict == "assumed" and len(steps) > 1:
            yield tuple(steps[1:])
        equations = next((at for at, each in enumerate(steps) if each.step.relation != "="), len(steps))
        labelled = (at for at, each in enumerate(steps, 1) if each.step.label)
        for length in dict.fromkeys((len(steps), *labelled, equations)):
            if length:
                yield tuple(steps[:length])
        if len(steps) > 1 and not composed(*(each.step.relation for each in steps)):
            yield from ((each,) for each in steps)


def _reaches(premise: Premise, grounds: Grounds) -> bool:
    """What holds for some i, or for even n, says nothing where that name is another one, or is any."""
    names = free_variables(premise.statement.claim)
    return all(each in grounds.trust.restricted for each in premise.trust.restricted if each[0] in names)


def _placeless(premise: Premise) -> Premise:
    """So that an edit above leaves its task equal."""
    restricted = tuple((var, None) for var, _ in premise.trust.restricted)
    return replace(premise, trust=replace(premise.trust, restricted=restricted))


def _is_summary(entry: Entry) -> bool:
    return entry.states_claim and entry.claim is not None and entry.step.grounds is None


def _is_open(entry: Entry, grounds: Grounds, alone: Judgement) -> bool:
    """A declared step that is refuted stands so, unless the text derives it from a line that may be to blame."""
    reason = alone.reason
    if alone.verdict == "refuted" and not entry.step.context.guesses:
        return (
            entry.step.expected != "refuted"
            and not (entry.states_claim or entry.step.theorem)
            and (grounds.is_derived or _adds_facts(entry))
        )
    lacks_domain = reason.kind is Reason.NEEDS_CONTEXT and reason.part("why").kind is Missing.DOMAIN
    is_idle = (reason.kind in _IDLE or lacks_domain) and not grounds.in_proof
    return alone.verdict in ("tested", "refuted", "unchecked") and not is_idle


def _has_recurrence(statement: Statement) -> bool:
    """What it keeps from round to round may be all that the step needs."""
    definitions = statement.trimmed().context.definitions
    return statement.relation != "=" and any(each.var in each.mentions() for each in definitions)


def _adds_facts(entry: Entry) -> bool:
    """Whether the text says more of declared names than the directives do."""
    grounds, own = entry.step.grounds, entry.step.context
    return bool(grounds and not own.guesses and len(grounds.context.hypotheses) > len(own.hypotheses))


def _premise(run: Sequence[Entry]) -> Premise | None:
    first, last = run[0].step, run[-1].step
    relation = composed(*(each.step.relation for each in run))
    grounds = last.grounds or Grounds(last.context)
    if not (relation and first.sides and last.sides):
        return None
    # Whatever a step was judged under is a condition on its use, unless it is an instance of a hypothesis.
    stated = grounds.context.hypotheses
    general = {(each.guess, each.span) for each in stated if each.guess and isinstance(each.claim, Binder)}
    supposed = (
        each
        for entry in run
        for each in entry.step.context.hypotheses
        if each not in stated and not ((each.guess, each.span) in general and not isinstance(each.claim, Binder))
    )
    own = [
        each for each in dict.fromkeys(supposed) if each.claim != TRUE and is_well_formed(each.claim, grounds.context)
    ]
    statement = Statement(first.sides[0], relation, last.sides[1], grounds.context.assuming(*own))
    if not is_well_formed(statement.claim, statement.context):
        return None
    # A step may have taken an asserted fact in another form, such as for every index.
    asserted = [(each.guess, each.span) for each in grounds.context.hypotheses if each.claim in grounds.trust.granted]
    granted = (*grounds.trust.granted, *(each.claim for each in own if (each.guess, each.span) in asserted))
    trust = replace(grounds.trust, granted=granted)
    return Premise(Called.STEP(claim=text(statement.claim)), statement, trust, bool(last.theorem))
