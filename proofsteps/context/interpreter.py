"""The steps of a chain, under what the document says around it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofsteps.context.assembly import assembled
from proofsteps.context.circumstances import circumstances_of, excused, preset_of
from proofsteps.context.facts.reading import Fact, FactReader, Name, name_of
from proofsteps.context.facts.store import facts_in_force
from proofsteps.context.grounds import grounds_of, under_stated_facts
from proofsteps.context.outline.lines import Line
from proofsteps.context.outline.walk import outline_of
from proofsteps.context.prose.quantifying import names_of
from proofsteps.context.prose.sayings import Saying, in_base
from proofsteps.context.prose.utterances import formula_saying, link_saying, link_tokens
from proofsteps.context.rewriting.substituting import Substitutions
from proofsteps.context.steps import ChainReading, guesses_for, read_chain
from proofsteps.context.symbols import Known, Symbols, has_sort
from proofsteps.language.build import REALS, op
from proofsteps.language.chains import Step, composed
from proofsteps.language.context import Declaration
from proofsteps.language.messages.readings import Excuse
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Var
from proofsteps.language.variables import free_variables_of, subterms
from proofsteps.read.directives.blocks import Setting
from proofsteps.read.document.anchors import Anchors
from proofsteps.read.document.model import Display, Document, Event, Prose, TokenChain
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.syntax.habits import Habits

_CONSTANTS = (r"\pi", "e")


class Interpreter:
    """Knows one document, or its habits and the events that it opens with. All that it works out is kept by block."""

    def __init__(self, document: Document, opening: Sequence[Event] | None = None) -> None:
        self._document = document
        self.anchors = Anchors(document.events)
        self.habits = Habits(lambda: _formulas(document), self.anchors.number)
        self._reader = FactReader(self.habits)
        self.outline = outline_of(document.events if opening is None else opening)
        self._alone: dict[tuple[TokenChain, Setting], ChainReading] = {}
        self._facts: dict[tuple[Line, Setting], list[Fact]] = {}
        self._names: dict[tuple[int, Setting], frozenset[Name]] = {}
        self._symbols: dict[tuple[int, Setting], Symbols] = {}

    def steps(self, chain: TokenChain, setting: Setting, line: Line) -> list[Step]:
        facts = self._facts_at(line, setting)
        constants = {each.var: each for each in _constants_as_names(facts) if each.var not in setting.context.declared}
        setting = replace(setting, context=setting.context.declaring(*constants.values())) if constants else setting
        if bound := _just_bound(facts, line):
            setting = replace(setting, introduced=setting.introduced | bound)
        chain = _in_base(chain, line.base)
        asserted = (each for each in line.earlier if not (each.chain.no_claim or each.chain.inference.premises))
        has_source = any(asserted) or bool(setting.context.hypotheses)
        if line.is_rearranged and has_source and chain.no_claim and chain.no_claim.kind is Excuse.PREMISE:
            chain = replace(chain, no_claim=None)
        if line.is_derived and setting.context.hypotheses and _is_first_alternative(chain):
            chain = replace(chain, no_claim=None)
        alone = self._read_alone(chain, setting)
        is_declared = bool(alone.stray or not alone.guesses) and not constants
        if is_declared and not (facts or line.earlier or line.cited or line.states or line.proves):
            return [excused(step, line) for step in alone.steps()]
        symbols = self._symbols_of(line, setting)
        reading = symbols.reading(alone)
        steps = (alone if is_declared else reading).steps()
        known = [each for fact in facts if (each := symbols.known(fact))]
        guesses = {
            **{var: each for var, each in symbols.guesses.items() if _fits(var, reading)},
            **reading.guesses,
            **constants,
        }
        declared = {*guesses, *setting.context.declared}
        known = [
            each for each in known if declared.issuperset(free_variables_of(filter(None, (each.term, *each.ranges))))
        ]
        block = [claim for claim in symbols.claims if declared.issuperset(free_variables_of([claim]))]
        found = []
        for place, step in enumerate(steps):
            usable = [each for each in known if not _is_own(each, step, line)]
            if is_declared:  # what is only mentioned, or given as a reason, may be the very mistake
                usable = [each for each in usable if each.fact.saying.is_outright]
            if step.sides and composed(step.relation) and has_sort(claim := op(step.relation, *step.sides)):
                wide = assembled([claim, *block], usable, step.context, guesses, block=block, is_focused=False)
                step = replace(step, grounds=grounds_of(line, wide, facts, usable))
                if not is_declared and step.context.guesses:
                    own = assembled([claim], usable, step.context, guesses, block=block, is_focused=True)
                    step = replace(step, context=own)
                else:
                    step = under_stated_facts(step, wide)
            if step.context.guesses and not is_declared:
                preset = step.preset or preset_of(step, place, line, facts)
                circumstances = circumstances_of(step, place, line)
                step = replace(step, preset=preset, circumstances=circumstances)
            found.append(excused(replace(step, theorem=line.states.name if line.states else None), line))
        if is_declared or line.states:
            return found
        sides = [each.term for each in reading.sides if each.term is not None]
        table = setting.context.declaring(*guesses_for(sides, guesses))
        substitutions = Substitutions(self._reader, (*line.said, *_remarks(line)), line, table, sides)
        return [replace(step, confirmations=substitutions.confirmations(step)) for step in found]

    def _read_alone(self, chain: TokenChain, setting: Setting) -> ChainReading:
        if (chain, setting) not in self._alone:
            self._alone[chain, setting] = ChainReading(chain, setting, read_chain(chain, setting, self.habits))
        return self._alone[chain, setting]

    def _names_in(self, lines: Sequence[Line], setting: Setting) -> frozenset[Name]:
        readings = [self._read_alone(line.chain, setting) for line in lines if self._is_readable(line.chain, setting)]
        parts = (part for each in readings for side in each.sides if side.term for part in subterms(side.term))
        written = {text for line in lines for side in line.chain.sides for text in texts(side.tokens)}
        named = {name_of(part) for part in parts if isinstance(part, Var)}
        return frozenset(named | {(each, False) for each in _CONSTANTS if each in written})

    def _is_readable(self, chain: TokenChain, setting: Setting) -> bool:
        """A fault of the reader in one line must not cost the others."""
        try:
            self._read_alone(chain, setting)
        except Exception:
            return False
        return True

    def _facts_at(self, line: Line, setting: Setting) -> list[Fact]:
        if (line, setting) not in self._facts:
            if (id(line.block), setting) not in self._names:
                self._names[id(line.block), setting] = self._names_in(_company(line), setting)
            names = self._names[id(line.block), setting]
            said = (*_opening(line), *line.said, *_remarks(line))
            self._facts[line, setting] = facts_in_force(self._reader, said, line, names)
        return self._facts[line, setting]

    def _symbols_of(self, line: Line, setting: Setting) -> Symbols:
        key = id(line.block), setting
        if key not in self._symbols:
            facts = dict.fromkeys(fact for each in line.block for fact in self._facts_at(each, setting))
            chains = [each.chain for each in _company(line) if self._is_readable(each.chain, setting)]
            self._symbols[key] = Symbols(chains, list(facts), setting, self._reader, self.habits)
        return self._symbols[key]


def _is_first_alternative(chain: TokenChain) -> bool:
    """It carries the finding on "hence x = 2 or x = -2"."""
    is_alternative = chain.no_claim is not None and chain.no_claim.kind is Excuse.ALTERNATIVE
    return is_alternative and bool(chain.inference.alternatives) and not chain.joined_by


def _just_bound(facts: Sequence[Fact], line: Line) -> frozenset[str]:
    """The names after "for all" in the last sentence with a formula. They need no directive."""
    last = (each for each in facts if each.saying.role == "bound" and line.said)
    own = (each for each in last if each.saying.breath is line.said[-1].breath and each.saying.place == line.place)
    return frozenset(name for each in own for name in names_of(each.saying.tokens))


def _company(line: Line) -> list[Line]:
    """Its block, and the lines that the block cites, but for the lemmas, whose names are their own."""
    cited = (each for member in line.block for each in (*member.cited, *member.earlier) if not each.states)
    return list(dict.fromkeys((*line.block, *cited)))


def _formulas(document: Document) -> Iterator[Tokens]:
    for event in document.events:
        if isinstance(event, Prose):
            yield from (formula.tokens for formula in event.formulas)
        elif isinstance(event, Display) and not event.inline:
            yield from event.asides
            for chain in event.chains:
                if chain.continues is None:
                    yield link_tokens(chain, 0, 1)
                yield from (side.tokens for side in chain.sides[1 + (chain.continues is None) :])


def _remarks(line: Line) -> Iterator[Saying]:
    """What the chain's own remarks say, what it defines, and the hypotheses that it cites."""
    chain = line.chain
    said = [formula_saying(tokens, "reason", link) for link in chain.links for tokens in link.reasons if tokens]
    said += [link_saying(chain, at, at + 1, "given") for at, link in enumerate(chain.links) if link.defines == "left"]
    said += [each for cited in line.cited for each in cited.own if each.role == "given" and each not in line.said]
    return (replace(each, place=line.place) for each in said)


def _opening(line: Line) -> Iterator[Saying]:
    """The first equation of a chain counts for its later steps, if nothing else defines that name."""
    chain = line.chain
    if len(chain.links) > 1 and chain.continues is None and chain.links[0].relation == "=" and not line.proves:
        yield replace(link_saying(chain, 0, 1, "claim"), place=line.place)


def _is_own(known: Known, step: Step, line: Line) -> bool:
    """No step is its own premise, and neither is what the text merely asserts of it beside it."""
    saying = known.fact.saying
    if _covers(saying.guess.span, step.span):
        return True
    is_asserted = saying.role in ("claim", "reason") and isinstance(known.term, Op) and step.sides is not None
    return (
        is_asserted
        and isinstance(known.term, Op)
        and set(known.term.args) == set(step.sides or ())
        and not known.fact.head
    )


def _covers(outer: Span | None, inner: Span) -> bool:
    return bool(outer and outer.cell == inner.cell and outer.start <= inner.start <= inner.end <= outer.end)


def _fits(var: Var, reading: ChainReading) -> bool:
    return var in reading.guesses or all(name_of(each) != name_of(var) for each in reading.guesses)


def _constants_as_names(facts: Sequence[Fact]) -> Iterator[Declaration]:
    r"""After "let \pi \in [0, 1]", π is no longer the number, and neither is e after "e = x - y"."""
    for fact in facts:
        sign = fact.tokens[1].text if fact.kind == "hypothesis" and fact.term else ""
        is_placed = (sign == r"\in" and fact.saying.role != "claim") or (sign == "=" and bool(fact.names))
        if is_placed and fact.tokens[0].text in _CONSTANTS:
            yield Declaration(Var(fact.tokens[0].text), REALS, guess=fact.saying.guess)


def _in_base(chain: TokenChain, base: str) -> TokenChain:
    if base in ("", "e") or not any(r"\log" in texts(side.tokens) for side in chain.sides):
        return chain
    sides = (replace(side, tokens=in_base(side.tokens, base)) for side in chain.sides)
    return replace(chain, sides=tuple(sides))
