"""The equations of the text that a line may put in: of each quantity, the newest that is still in force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from proofsteps.context.facts.definitions import head_of
from proofsteps.context.facts.reading import FactReader, equated_in
from proofsteps.context.facts.store import renews
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.sayings import Saying, letters_in, spelt_at
from proofsteps.context.rewriting.patterns import Pattern, pattern_of
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.opaque import is_opaque
from proofsteps.language.sorts import REAL, Function
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.read.document.tokens import Tokens
from proofsteps.read.formula.reading import Readings
from proofsteps.read.formula.syntax.grammar import Parser

_MOST_SAYINGS = 60
_VARIABLES = ("x", "t", "u", "v", "y", "z")


@dataclass(frozen=True, eq=False)
class Equation:
    """Its `pattern` is that of a reading by itself. One that is not `in_force` still hides the older ones."""

    saying: Saying
    tokens: Tokens
    pattern: Pattern
    is_reversed: bool
    may_be_general: bool
    in_force: bool

    def read_under(self, reader: FactReader, context: Context) -> tuple[Pattern, Readings] | None:
        """With the sorts that a chain gives to its names."""
        found = reader.read_under(context, self.tokens, Parser.term)
        pattern = _pattern(found, is_reversed=self.is_reversed, may_be_general=self.may_be_general)
        return (pattern, found) if pattern else None


def equations_at(reader: FactReader, said: Sequence[Saying], line: Line, sides: Sequence[Term]) -> list[Equation]:
    """Newest first: those whose one side has only names of these sides, none of them brought in anew since."""
    variables = free_variables_of(sides)
    names = {var.name for var in variables}
    letters, found = letters_in(names), []
    renewed: dict[str, object] = {}
    for saying in islice((each for each in reversed(said) if not letters.isdisjoint(each.letters)), _MOST_SAYINGS):
        for each in _equations(reader, saying, line, variables):
            own = {var.name for var in free_variables(each.pattern.old) if var not in each.pattern.general}
            said_of = own.union(var.name for var in free_variables(each.pattern.new) if each.is_reversed)
            if own <= names and all(renewed.get(name, saying.breath) is saying.breath for name in said_of):
                found.append(each)
        subjects = (name for fact in reader.facts_of(saying) if renews(fact) for name in fact.subjects)
        renewed = {name: saying.breath for name, is_indexed in subjects if not is_indexed} | renewed
    return found


def _equations(reader: FactReader, saying: Saying, line: Line, variables: Sequence[Var]) -> Iterator[Equation]:
    if saying.role == "goal" or saying.guess.reason.kind is Guessed.INDUCTION:
        return
    inducts = saying.place.in_proof and bool(line.proves and line.proves.by_induction)
    may_be_general = saying.role in ("given", "claim", "reason") and not (saying.is_particular or inducts)
    written = equated_in(saying.tokens)
    for tokens in (*written, *(each for one in written for each in _as_a_function(reader, one, variables))):
        found = reader.read_alone(tokens)
        for is_reversed in (False, True):
            if pattern := _pattern(found, is_reversed=is_reversed, may_be_general=may_be_general):
                yield Equation(saying, tokens, pattern, is_reversed, may_be_general, _holds(saying, pattern, line))


def _as_a_function(reader: FactReader, tokens: Tokens, variables: Sequence[Var]) -> Iterator[Tokens]:
    """What `y = x^2` says of the y(3), y' and y_x that a line has."""
    name, body = tokens[0].text, tokens[2:]
    wanted = [
        var for var in variables if var.name.startswith(name) and (var.name != name or isinstance(var.sort, Function))
    ]
    if not wanted or tokens[1].text != "=" or not isinstance(term := reader.read_alone(tokens).readings[0].term, Op):
        return
    free = free_variables(term.args[1])
    letters = [var.name for var in free if var.name in _VARIABLES and var.sort == REAL]
    if any(var.name.startswith(name) or is_opaque(var.name) for var in free):
        return
    for var in wanted:
        mark = var.name.removeprefix(name)
        by = [each for each in letters if mark == f"_{{{each}}}"] or letters * (
            len(letters) == 1 and letters[0] in "xt"
        )
        if by and not mark:
            yield (tokens[0], *spelt_at(tokens[0], f"({by[0]})"), *tokens[1:])
        elif by and var.sort == REAL and mark in ("'", "''", f"_{{{by[0]}}}"):
            slope = rf"\frac{{d^2}}{{d{by[0]}^2}}" if mark == "''" else rf"\frac{{d}}{{d{by[0]}}}"
            yield (*spelt_at(tokens[0], f"{var.name} = {slope} ["), *body, *spelt_at(tokens[-1], "]"))


def _pattern(found: Readings, *, is_reversed: bool, may_be_general: bool) -> Pattern | None:
    (reading,) = found.readings
    if not isinstance(term := reading.term, Op) or term.kind != "=" or reading.remarks.asymptotic:
        return None
    old, new = reversed(term.args) if is_reversed else term.args
    return pattern_of(old, new, may_be_general=may_be_general and not is_reversed)


def _holds(saying: Saying, pattern: Pattern, line: Line) -> bool:
    """A value of a letter, or one at some point, lasts for its passage, and a formula for a letter for its section."""
    is_partial = saying.is_conditional or saying.is_restricted or saying.is_event
    if is_partial or any(len(each) > 1 for each in saying.quantifiers):
        return False
    if saying.place.passage == line.place.passage or saying.is_lasting:
        return True
    old = pattern.old
    if isinstance(old, Var):
        in_section = saying.place.sections == line.place.sections[: len(saying.place.sections)]
        is_value = isinstance(pattern.new, Var) or not free_variables(pattern.new)
        return not is_value and (in_section or len(old.name) > 1)
    head = head_of(old)
    is_at_a_point = bool(head and (head.variables or head.parameters) and not pattern.general)
    return saying.role in ("given", "claim") and not is_at_a_point
