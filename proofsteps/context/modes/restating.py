"""What the modules that restate a step as plain comparisons have in common."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

from proofsteps.context.modes.wording import Wording
from proofsteps.language.chains import Step
from proofsteps.language.context import Context
from proofsteps.language.modes import Meaning, Mode
from proofsteps.language.sorts import Sort
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import substitute
from proofsteps.read.document.model import TokenChain
from proofsteps.read.document.tokens import Token
from proofsteps.read.formula.reading import read_together

Restate = Callable[[Op, Context], Meaning]


@dataclass(frozen=True)
class Row:
    """A chain with the words around it, and a way to `read` it again with other tokens."""

    chain: TokenChain
    around: Wording
    read: Callable[[TokenChain], list[Step]]

    def equations(self, signs: Container[str]) -> Iterator[tuple[int, Step]]:
        """The links with these signs, by their places, each as if it were an equation."""
        places = [place for place, link in enumerate(self.chain.links) if link.relation in signs]
        if places:
            links = (replace(link, relation="=") if link.relation in signs else link for link in self.chain.links)
            steps = self.read(replace(self.chain, links=tuple(links)))
            yield from ((place, steps[place]) for place in places if is_plain(steps[place]))


def is_plain(step: Step) -> bool:
    return step.claim is not None and not step.preset and not step.corollaries


def other_readings(plain: Step, restate: Restate) -> Iterator[Meaning]:
    for rival in plain.rivals:
        context = rival.context_from(plain.context)
        yield replace(restate(rival.claim, context) if rival.claim else Meaning(None, context), note=rival.note)


def mode_of(plain: Step, restate: Restate, *rivals: Meaning) -> Mode | None:
    assert plain.claim
    meaning = restate(plain.claim, plain.context)
    return Mode(meaning, (*rivals, *other_readings(plain, restate))) if meaning.claim else None


def new_name(wanted: str, sort: Sort, context: Context) -> Var:
    """One that a reader cannot take for a name of the author's."""
    taken = {var.name for var in context.declared}
    while wanted in taken:
        wanted += "'"
    return Var(wanted, sort)


def read_plainly(tokens: Sequence[Token], context: Context, *, as_statement: bool = False) -> Term | None:
    """None unless it has just one reading, for which nothing is guessed."""
    rows = [tokens] * (not as_statement)
    found = read_together(rows, context, conditions=[tokens] * as_statement, allows_opaque=False)
    (reading,) = found.readings
    return None if found.guesses or reading.remarks.forks or reading.remarks.doubts else reading.term


def written_out(term: Term, context: Context) -> Term:
    """With the value of each name that is defined without indices or arguments."""
    values = {each.var: each.body for each in context.definitions if not (each.indices or each.parameters)}
    for _ in values:
        term = substitute(term, values)
    return term
