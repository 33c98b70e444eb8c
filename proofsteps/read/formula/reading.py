"""Reading several expressions together, so that an undeclared name means the same in all of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from proofsteps.language import sorts
from proofsteps.language.build import ZERO
from proofsteps.language.chains import RELATIONS, Side, Unread
from proofsteps.language.context import Context, Declaration
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.sorts import Matrix, Scalar, Sort, Vector
from proofsteps.language.source import MalformedError, Span
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, scoped_subterms, subterms
from proofsteps.read.document.tokens import Token, span_of, spell
from proofsteps.read.formula.notation.binding.statements import read_condition
from proofsteps.read.formula.notation.factors import NOTATION
from proofsteps.read.formula.sorts.declarations import guessed_declarations
from proofsteps.read.formula.sorts.inference import inferred
from proofsteps.read.formula.sorts.plain import Numbers
from proofsteps.read.formula.sorts.twins import length_of, tied, twins_among
from proofsteps.read.formula.syntax.grammar import Parser, is_dots
from proofsteps.read.formula.syntax.grouping import grouped
from proofsteps.read.formula.syntax.habits import Habits
from proofsteps.read.formula.syntax.pieces import Pieces, UnknownNotationError, UnreadableError, span_over
from proofsteps.read.formula.syntax.respelling.deltas import is_delta_partial, with_partials
from proofsteps.read.formula.syntax.respelling.moving import Moving
from proofsteps.read.formula.syntax.respelling.pointwise import with_points_put_in, with_primes_for_quotients
from proofsteps.read.formula.syntax.respelling.transposes import with_marks_transposing, with_transposes
from proofsteps.read.formula.syntax.respelling.undefined import with_undefined_names
from proofsteps.read.formula.syntax.scope import Choices, Findings, Remarks, Scope, Use, is_draft, known_sort, use_of
from proofsteps.read.formula.syntax.survey import Survey

Reader = Callable[[Parser, Pieces, Span], Term]
DEEPEST_TERM = 100
FAULT = "the reader failed on this expression"
_LOOSE_DOTS = r"cannot tell what `\dots` stands for"
_MOST_TOKENS = 5_000
_MOST_PASSES = 6
_NOWHERE = Span("", 1, 1)


@dataclass(frozen=True)
class Reading:
    """An expression as it was read, and what there is to say of that. `reread` takes other ways at its forks."""

    side: Side
    remarks: Remarks = field(default_factory=Remarks)
    reread: "Callable[[Choices], Readings] | None" = field(default=None, compare=False, repr=False)

    @property
    def term(self) -> Term | None:
        return None if isinstance(self.side, Unread) else self.side


@dataclass(frozen=True)
class Readings:
    """`guesses` declare the names that the context lacked; `context` is the one given, with them added."""

    readings: tuple[Reading, ...]
    guesses: tuple[Declaration, ...]
    context: Context


def read_together(
    expressions: Sequence[Sequence[Token]],
    context: Context,
    *,
    links: Mapping[tuple[int, int], str] | None = None,
    conditions: Sequence[Sequence[Token]] = (),
    allows_opaque: bool = True,
    habits: Habits | None = None,
) -> Readings:
    r"""Each expression is a term or a statement. `links` are the relations in which some pairs of them stand.

    The readings of the `conditions`, such as `t = 1, \dots, T`, come after those of the expressions.
    """
    links = links or {}
    sets = {right for (_, right), relation in links.items() if relation in (r"\in", r"\notin")}
    rows: list[tuple[Pieces | UnreadableError, Reader]] = []
    for place, tokens in enumerate(expressions):
        rows.append((pieces_or_error(tokens), Parser.set if place in sets else Parser.quantity))
    rows += [(pieces_or_error(tokens), read_condition) for tokens in conditions]
    found = read_rows(rows, context, links=links, allows_opaque=allows_opaque, habits=habits)
    readings = (
        replace(
            each,
            side=replace(each.side, source=spell(tokens), span=each.side.span or (span_of(tokens) if tokens else None)),
        )
        if isinstance(each.side, Unread)
        else each
        for each, tokens in zip(found.readings, (*expressions, *conditions), strict=True)
    )
    return replace(found, readings=tuple(readings))


def pieces_or_error(tokens: Sequence[Token]) -> Pieces | UnreadableError:
    if len(tokens) > _MOST_TOKENS:
        return UnreadableError(f"the expression has more than {_MOST_TOKENS} tokens", tokens[0].span)
    try:
        return grouped(tokens)
    except UnreadableError as error:
        return error


def read_rows(
    rows: Sequence[tuple[Pieces | UnreadableError, Reader]],
    context: Context,
    *,
    links: Mapping[tuple[int, int], str],
    allows_opaque: bool,
    shares_sizes: bool = False,
    habits: Habits | None = None,
) -> Readings:
    """Parses again until no draft is left, and no binder has taken a name that proves to be free elsewhere.

    With `shares_sizes`, a dimension that nothing determines is that of the context's vectors, and not a new one.
    """
    habits = habits or Habits()
    if all(each.guess for each in context.declarations):
        mends: list[Callable[[Pieces], Pieces]] = [with_undefined_names] * allows_opaque
        mends += [with_transposes] * habits.transposes_with_prime
        mends += [partial(with_marks_transposing, mark=mark) for mark in habits.transposing_marks]
        readable = [row for row, _ in rows if not isinstance(row, UnreadableError)]
        written = Survey(readable, habits)
        mends += [with_partials] * is_delta_partial(readable)
        mends += [partial(with_points_put_in, is_function=written.is_function)]
        mends += [partial(with_primes_for_quotients, is_called=written.is_of_its_variable)]
        if not habits.transposes_with_prime:
            mends += [Moving(readable).with_arguments]
        for mend in mends:
            rows = [(row if isinstance(row, UnreadableError) else mend(row), reader) for row, reader in rows]
    survey = Survey((row for row, _ in rows if not isinstance(row, UnreadableError)), habits)
    findings = Findings()
    sizes = (size for var in reversed(context.declared) for size in dimensions_in(var.sort) if shares_sizes)
    usual_size = next(sizes, None)
    for _ in range(_MOST_PASSES):
        scope = Scope(context, survey, findings, allows_opaque=allows_opaque)
        ranged = set(findings.ranges)
        readings = [_read(Parser(scope, NOTATION), row, reader) for row, reader in rows]
        terms = [each.term for each in readings if each.term is not None]
        if any(map(is_draft, terms)) and set(links.values()) <= {*RELATIONS, r"\approx", r"\ne"}:
            readings = _as_numbers(scope, readings)
            terms = [each.term for each in readings if each.term is not None]
        if any(map(is_draft, terms)):
            found = _sorts_in(scope, [*terms, *_comparisons(readings, links)], usual_size)
            _learn_sorts(findings, found, _read_at_zero(terms))
        elif findings.has_ventured and not findings.is_wary and _are_at_odds(readings, links):
            findings.is_wary = True
        elif not _learn_scopes(findings, readings, terms, ranged, context):
            break
    readings = _with_twins_tied(scope, [_settled(each) for each in readings])
    guesses = tuple(guessed_declarations(scope, [each.term for each in readings if each.term is not None]))
    readings = [
        replace(each, reread=partial(_reread, scope, *row)) if each.remarks.forks else each
        for each, row in zip(readings, rows, strict=True)
    ]
    return Readings(tuple(readings), guesses, context.declaring(*guesses) if guesses else context)


def _reread(first: Scope, row: Pieces | UnreadableError, reader: Reader, choices: Choices) -> Readings:
    """Names keep the sorts that the first reading gave them."""
    scope = Scope(first.context, first.survey, first.findings, allows_opaque=first.allows_opaque)
    scope.choices = choices
    reading = _settled(_read(Parser(scope, NOTATION), row, reader))
    guesses = tuple(guessed_declarations(scope, [reading.term] if reading.term else []))
    return Readings((reading,), guesses, scope.context)


def _read(parser: Parser, row: Pieces | UnreadableError, reader: Reader) -> Reading:
    scope = parser.scope
    scope.remarks = Remarks()
    try:
        if isinstance(row, UnreadableError):
            raise row
        term = reader(parser, row, span_over(row) if row else _NOWHERE)
        if parser.scope.allows_opaque and not is_dots(term) and any(map(is_dots, subterms(term))):
            term = parser.opaque(row, UnknownNotationError(_LOOSE_DOTS, term.span))
        _refuse_leftovers(term)
        undeclared = (var for var in free_variables(term) if not (own := scope.context.declared.get(var)) or own.guess)
        scope.remarks.may_commute = not scope.survey.non_commuting.isdisjoint(var.name for var in undeclared)
    except UnreadableError as error:
        return Reading(Unread("", error.cause, error.span if error.span != _NOWHERE else None))
    except (LookupError, ValueError, RecursionError, MalformedError):
        # No fault of the parser's may cost the rest of a document.
        return Reading(Unread("", FAULT))
    return Reading(term, scope.remarks)


def _refuse_leftovers(term: Term) -> None:
    level = [term]
    for _ in range(DEEPEST_TERM):
        if dots := next(filter(is_dots, level), None):
            raise UnreadableError(_LOOSE_DOTS, dots.span)
        if not (level := [child for part in level for child in children(part)]):
            return
    raise UnreadableError("the expression is nested too deeply", term.span)


def _as_numbers(scope: Scope, readings: list[Reading]) -> list[Reading]:
    """The readings with their sorts put in, if they are about numbers alone."""
    survey = scope.survey
    if (
        any(each.remarks.unranged or each.remarks.opaque for each in readings)
        or survey.usual_vectors
        or survey.non_commuting
    ):
        return readings
    numbers = Numbers()
    terms = numbers.settled([each.term for each in readings if each.term is not None])
    if terms is None:
        return readings
    scope.findings.sorts |= {use_of(draft): var.sort for draft, var in numbers.known.items()}
    scope.guessed = {numbers.known.get(var, var): guess for var, guess in scope.guessed.items()}
    return [each if each.term is None else Reading(terms.pop(0), each.remarks) for each in readings]


def _comparisons(readings: Sequence[Reading], links: Mapping[tuple[int, int], str]) -> list[Term]:
    kinds: dict[str, str] = {relation: relation for relation in RELATIONS}
    kinds |= {r"\in": "in", r"\preceq": "preceq", r"\succeq": "preceq"}
    pairs = ((readings[left].term, readings[right].term, relation) for (left, right), relation in links.items())
    return [
        Op(kinds[relation], (left, right)) for left, right, relation in pairs if left and right and relation in kinds
    ]


def _are_at_odds(readings: Sequence[Reading], links: Mapping[tuple[int, int], str]) -> bool:
    return not all(map(known_sort, (*(each.term for each in readings if each.term), *_comparisons(readings, links))))


def _sorts_in(scope: Scope, drafts: Sequence[Term], usual_size: Term | None) -> dict[Use, Sort]:
    taken = {*scope.survey.signs, *(var.name for var in scope.context.declared)}
    found = inferred(drafts, taken, usual_size, scope.survey)
    twins = twins_among({use.draft(_NOWHERE): sort for use, sort in found.items()}, drafts)
    length = length_of(twins, drafts) if twins and usual_size is None else None
    return found if length is None else inferred(drafts, taken, length, scope.survey)


def _with_twins_tied(scope: Scope, readings: list[Reading]) -> list[Reading]:
    terms = [each.term for each in readings if each.term is not None]
    twins = twins_among({var: var.sort for var in free_variables_of(terms) if scope.is_unknown(var)}, terms)
    if not twins:
        return readings
    terms = tied(twins, terms)
    return [each if each.term is None else Reading(terms.pop(0), each.remarks) for each in readings]


def _read_at_zero(terms: Sequence[Term]) -> set[str]:
    """The sequences whose entries are counted from 0, as those of a vector are not."""
    found = set()
    for part, around in (each for term in terms for each in scoped_subterms(term)):
        if isinstance(part, Op) and part.kind == "at" and isinstance(whole := part.args[0], Var):
            ranges = (each for each in around if isinstance(each.domain, Op) and each.domain.kind == "range")
            starts = {ZERO, *(each.var for each in ranges if children(each.domain)[0] == ZERO)}
            found |= {whole.name} if starts.intersection(part.args[1:]) else set()
    return found


def _learn_sorts(findings: Findings, found: dict[Use, Sort], from_zero: set[str]) -> None:
    """Where x proves to be a vector and x_i a number, the latter is an entry of the former, and all is read anew."""
    numbered = {
        use.name: use.indices
        for use, sort in found.items()
        if isinstance(sort, sorts.Sequence) and isinstance(sort.element, Scalar) and use.name not in from_zero
    }
    for use, sort in found.items():
        plain = use.name.removeprefix(r"\mathbf{").removeprefix(r"\boldsymbol{").removesuffix("}")
        wanted = {Vector: 1, Matrix: 2}.get(type(sort))
        is_new = use.variant == 0 and use.name not in findings.vectors
        if wanted and is_new and wanted in (numbered.get(use.name), numbered.get(plain)):
            findings.vectors.add(use.name)
            findings.sorts.clear()
            return
    findings.sorts.update(found)


def _learn_scopes(
    findings: Findings, readings: Sequence[Reading], terms: Sequence[Term], ranged: set[str], context: Context
) -> bool:
    """Whether this parse has shown that one of its choices was wrong."""
    if not any(each.remarks.reached or each.remarks.unranged for each in readings):
        return False
    free = {
        var.name
        for var in free_variables_of(terms)
        if var not in context.declared and not isinstance(var.sort, sorts.Sequence)
    }
    taken = {name for each in readings for name in each.remarks.reached} & free - findings.free
    unranged = {name for each in readings for name in each.remarks.unranged} & set(findings.ranges) - ranged
    findings.free |= taken
    if taken:
        findings.sorts.clear()
    return bool(taken or unranged)


def _settled(reading: Reading) -> Reading:
    if reading.term is None or not is_draft(reading.term):
        return reading
    return Reading(Unread("", "cannot tell what kind of thing each name is", reading.term.span))
