"""A block read as a whole, so that a name is the same symbol in all its lines and in the facts about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from proofsteps.context.facts.reading import Fact, FactReader, name_of
from proofsteps.context.steps import ChainReading, read_chain
from proofsteps.language.build import op
from proofsteps.language.chains import RELATIONS
from proofsteps.language.context import Context
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Law, Matrix
from proofsteps.language.source import MalformedError
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.read.directives.blocks import Setting
from proofsteps.read.document.model import TokenChain
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.notation.binding.laws import read_law
from proofsteps.read.formula.notation.binding.statements import read_condition
from proofsteps.read.formula.reading import Reading, Readings, read_together
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.habits import Habits


@dataclass(frozen=True, slots=True)
class Known:
    """A fact with its tokens as they read in a block. `ranges` are those of its quantifiers that were read."""

    fact: Fact
    term: Term | None
    ranges: tuple[Term, ...] = ()


class Symbols:
    def __init__(
        self, chains: Sequence[TokenChain], facts: Sequence[Fact], setting: Setting, reader: FactReader, habits: Habits
    ) -> None:
        self._setting, self._reader, self._habits = setting, reader, habits
        rows: list[Tokens] = []
        links: dict[tuple[int, int], str] = {}
        starts = []
        for chain in chains:
            starts.append(len(rows))
            links |= {(len(rows) + at, len(rows) + at + 1): link.relation for at, link in enumerate(chain.links)}
            rows += [() if side.problem else side.tokens for side in chain.sides]
        written = [fact for fact in facts if fact.tokens and fact.kind != "law"]
        conditions = list(dict.fromkeys(each for chain in chains for each in chain.statements_beside))
        rows += [fact.tokens for fact in written]
        found = read_together(rows, setting.context, links=links, conditions=conditions, habits=habits)
        beside = dict(zip(conditions, found.readings[len(rows) :], strict=True))
        self._joint = {
            chain: replace(
                found,
                readings=(
                    *found.readings[at : at + len(chain.sides)],
                    *map(beside.__getitem__, chain.statements_beside),
                ),
            )
            for chain, at in zip(chains, starts, strict=True)
        }
        self._stated = dict(zip(written, found.readings[len(rows) - len(written) :], strict=False))
        self._states_sorts = any(r"\mathbb" in texts(fact.tokens) and "^" in texts(fact.tokens) for fact in written)
        self._known: dict[Fact, Known | None] = {}
        self.guesses = {each.var: each for each in found.guesses}
        pairs = ((found.readings[at].term, sign, found.readings[to].term) for (at, to), sign in links.items())
        claims = (op(sign, left, right) for left, sign, right in pairs if left and right and sign in RELATIONS)
        self.claims = list(filter(has_sort, claims))

    def reading(self, alone: ChainReading) -> ChainReading:
        """If the block and the chain disagree, the chain's own reading stands."""
        together = self._best(alone)
        terms = [each.term for each in (*together.sides, *together.conditions) if each.term is not None]
        own = set(free_variables_of(terms))
        names = set(map(name_of, own))
        others = {var: each for var, each in self.guesses.items() if var in own or name_of(var) not in names}
        together.guesses = others | {
            var: each for var, each in together.guesses.items() if var in own or var not in self.guesses
        }
        # What is random in this chain is so whatever else the block does with it.
        for var, each in alone.guesses.items():
            if each.randomness and var in together.guesses and not together.guesses[var].randomness:
                together.guesses[var] = each
        return together

    def _best(self, alone: ChainReading) -> ChainReading:
        # Where the text states the sorts, one step that clashes with all the others may be the slip.
        least = _soundness(alone) - (_soundness(alone) > 2 and self._states_sorts)
        fitting = []
        for found in self._readings(alone):
            together = ChainReading(alone.chain, self._setting, found)
            if not together.stray and _soundness(together) >= least and _reach(together) == _reach(alone):
                fitting.append(together)
                if _soundness(together) == len(alone.chain.links):
                    break
        return max(fitting, key=_soundness) if fitting else ChainReading(alone.chain, self._setting, alone.found)

    def _readings(self, alone: ChainReading) -> Iterator[Readings]:
        joint = self._joint.get(alone.chain)
        if joint and not self._misses_a_name(alone.chain, joint):
            yield joint
        table = self._table([each.term for each in alone.sides if each.term is not None])
        found = read_chain(alone.chain, replace(self._setting, context=table), self._habits)
        yield replace(found, guesses=(*(each for each in table.declarations if each.guess), *found.guesses))

    def _misses_a_name(self, chain: TokenChain, found: Readings) -> bool:
        """As where the P of P(x - y) is taken for a probability, though the block has a matrix P."""
        matrices = {var.name for var in self.guesses if isinstance(var.sort, Matrix)}
        return any(
            not matrices & {*texts(side.tokens)} <= {var.name for var in free_variables(each.term)}
            for side, each in zip(chain.sides, found.readings, strict=False)
            if each.term is not None
        )

    def _table(self, terms: Sequence[Term]) -> Context:
        """Without the names that the terms bind: the t of a recurrence must not end the reach of a sum over t."""
        bound = {part.var.name for term in terms for part in subterms(term) if isinstance(part, Binder)}
        return self._setting.context.declaring(*(each for var, each in self.guesses.items() if var.name not in bound))

    def known(self, fact: Fact) -> Known | None:
        if fact not in self._known:
            term = self._term(fact) if fact.tokens else None
            ranges = tuple(found for each in fact.saying.quantifiers if (found := self._range(each)))
            self._known[fact] = Known(fact, term, ranges) if term is not None or not fact.tokens else None
        return self._known[fact]

    def _term(self, fact: Fact) -> Term | None:
        reader = read_law if fact.kind == "law" else Parser.term
        alone, reading = self._reader.read_alone(fact.tokens, reader).readings[0], self._stated.get(fact)
        if reading is None or reading.remarks.reached != alone.remarks.reached:
            found = self._reader.read_under(self._table([alone.term] if alone.term else []), fact.tokens, reader)
            reading = self._adopted(found)
        return reading.term if reading.term is not None and _is_fact(reading.term) else None

    def _range(self, tokens: Tokens) -> Term | None:
        term = self._adopted(self._reader.read_under(self._table([]), tokens, read_condition)).term
        return term if term is not None and free_variables(term) and has_sort(term) else None

    def _adopted(self, found: Readings) -> Reading:
        self.guesses = {each.var: each for each in found.guesses} | self.guesses
        return found.readings[0]


def _is_fact(term: Term) -> bool:
    """That a sample lies "in" a distribution says how it is drawn."""
    is_drawn = isinstance(term, Op) and term.kind == "in" and has_sort(term) and isinstance(sort_of(term.args[1]), Law)
    return has_sort(term) and not is_drawn


def has_sort(term: Term) -> bool:
    try:
        sort_of(term)
    except MalformedError:
        return False
    return True


def _soundness(reading: ChainReading) -> int:
    pairs = zip(reading.sides, reading.sides[1:], strict=False)
    return sum(bool(left.term and right.term and has_sort(op("=", left.term, right.term))) for left, right in pairs)


def _reach(reading: ChainReading) -> list[set[str]]:
    return [each.remarks.reached for each in reading.sides]
