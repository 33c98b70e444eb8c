"""An inclusion or an equation of sets says the same of their indicators, at any one point."""

from collections.abc import Iterator
from functools import partial

from proofsteps.context.modes.restating import Row, mode_of, new_name
from proofsteps.language.build import REALS, integer_range, op
from proofsteps.language.context import Context, Declaration
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.sorts import INTEGER, REAL, SetOf
from proofsteps.language.source import Span
from proofsteps.language.spaces import outermost_set
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import instance
from proofsteps.read.document.display.clauses import is_built
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.reading import pieces_or_error, read_rows
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Pieces, spelt
from proofsteps.read.formula.syntax.scope import known_sort

_SIGNS = {r"\subseteq": "<=", r"\supseteq": ">=", "=": "="}
_OF_NUMBERS = {SetOf(REAL), SetOf(INTEGER)}
_EMPTY = (r"\emptyset", r"\varnothing")
_OPERATIONS = frozenset((r"\cup", r"\cap", r"\setminus"))


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    if any(_OPERATIONS.intersection(texts(side.tokens)) for side in row.chain.sides):
        for place, plain in row.equations(_SIGNS):
            yield place, mode_of(plain, partial(_of_members, _SIGNS[row.chain.links[place].relation]))
    yield from _of_numbers(row)


def _of_numbers(row: Row) -> Iterator[tuple[int, Mode | None]]:
    """Intervals and solution sets, which look like pairs and events unless a set is known to be due."""
    chain = row.chain
    for place, link in enumerate(chain.links):
        sides = [side.tokens for side in chain.sides[place : place + 2]]
        if link.relation not in _SIGNS or link.defines or chain.no_claim or not any(map(_is_plainly_a_set, sides)):
            continue
        step = row.read(chain)[place]
        if step.corollaries or (step.preset and step.preset.verdict == "assumed"):
            continue
        rows = [(pieces_or_error(each), _read_set) for each in sides]
        found = read_rows(rows, step.context, links={}, allows_opaque=False)
        terms = [each.term for each in found.readings if each.term and not (each.remarks.forks or each.remarks.doubts)]
        if len(terms) == 2 and not found.guesses and {known_sort(each) for each in terms} <= _OF_NUMBERS:
            member = new_name("x", REAL, step.context)
            indicators = (op("indicator", _holds(member, each)) for each in terms)
            part = Part(Restated.MEMBERS(member=member), op(_SIGNS[link.relation], *indicators))
            context = step.context.declaring(Declaration(member, REALS))
            rivals = (Meaning(None, context, each.note) for each in step.rivals)
            yield place, Mode(Meaning((part,), context), tuple(rivals))


def _is_plainly_a_set(tokens: Tokens) -> bool:
    spelled = texts(tokens)
    return is_built(tokens) or ("," in spelled and not _OPERATIONS.isdisjoint(spelled))


def _read_set(parser: Parser, pieces: Pieces, around: Span) -> Term:
    return integer_range(1, 0) if spelt(pieces) in _EMPTY else parser.set(pieces, around)


def _holds(member: Var, members: Term) -> Term:
    if isinstance(members, Binder) and members.kind == "filter" and members.var.sort == REAL:
        return op("and", _holds(member, members.domain), instance(members, member))
    return op("in", member, members)


def _of_members(relation: str, claim: Op, context: Context) -> Meaning:
    sort = known_sort(claim.args[0])
    if claim.kind != "=" or not isinstance(sort, SetOf) or known_sort(claim.args[1]) != sort:
        return Meaning(None, context)
    around = {outermost_set(side, context) for side in claim.args}
    member = new_name("x", sort.element, context)
    whole = around.pop() if len(around) == 1 and _has_a_member(*around) else whole_set(sort.element)
    sides = (op("indicator", op("in", member, side)) for side in claim.args)
    part = Part(Restated.MEMBERS(member=member), op(relation, *sides))
    return Meaning((part,), context.declaring(Declaration(member, whole)))


def _has_a_member(whole: Term) -> bool:
    return isinstance(whole, Var) or (isinstance(whole, Op) and whole.kind == "range")
