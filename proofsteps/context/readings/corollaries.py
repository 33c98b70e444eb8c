"""What a step says besides its own relation: the converse of an equivalence, and each later row of its cases."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.language.build import INFINITY, MINUS_INFINITY, TRUE, op
from proofsteps.language.chains import RELATIONS, Corollary, Variant
from proofsteps.language.context import Declaration, Hypothesis
from proofsteps.language.messages.readings import Alternative
from proofsteps.language.operators import OPERATORS
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, rewrite, substitute, subterms

_MOST_ROWS = 8
_ANY = 70  # the tag of a quantified variable that has been set free


def converse(conclusion: Term | None, premise: Term | None, dropped: tuple[Term, ...]) -> Iterator[Corollary]:
    """The `premise` again, from the `conclusion` and without the hypotheses `dropped`. None is what was not read."""
    if conclusion is None or premise is None:
        yield Corollary(Variant(Alternative.CONVERSE(premise=None)))
        return
    for claim, supposed in comparisons_in(premise, (conclusion,)):
        assuming = tuple(map(Hypothesis, supposed))
        note = Alternative.CONVERSE(premise=premise)
        yield Corollary(Variant(note, claim, declarations_in(supposed), assuming, without=dropped))


def declarations_in(supposed: tuple[Term, ...]) -> tuple[Declaration, ...]:
    """Of the variables that `comparisons_in` has taken from their quantifiers."""
    members = (each.args for each in supposed if isinstance(each, Op) and each.kind == "in")
    return tuple(Declaration(var, domain) for var, domain in members if isinstance(var, Var) and var.tag == _ANY)


def comparisons_in(statement: Term, supposed: tuple[Term, ...]) -> Iterator[tuple[Op | None, tuple[Term, ...]]]:
    """Comparisons, each under what it may suppose, that together amount to the statement."""
    match statement:
        case Op("and", parts):
            for part in parts:
                yield from comparisons_in(part, supposed)
        case Op("or", (first, *others)):
            yield from comparisons_in(first, (*supposed, *(op("not", each) for each in others)))
        case Op("not", (Op("and" | "or" as kind, parts),)):
            yield from comparisons_in(
                op("or" if kind == "and" else "and", *(op("not", each) for each in parts)), supposed
            )
        case Binder("forall", var, domain, body) | Op("not", (Binder("exists", var, domain, body),)):
            anyone = replace(var, tag=_ANY)
            if any(anyone in free_variables(each) for each in (statement, *supposed)):
                yield None, supposed
            else:
                said = substitute(body if isinstance(statement, Binder) else op("not", body), {var: anyone})
                yield from comparisons_in(said, (*supposed, op("in", anyone, domain)))
        case Op("not", (Op("not", (part,)),)):
            yield from comparisons_in(part, supposed)
        case Op("not", (Op(kind, parts),)) if opposite := OPERATORS[kind].negation:
            yield from comparisons_in(op(opposite, *parts), supposed)
        case Op("in", (member, Op("interval", (low, high, has_low, has_high)))):
            if low != MINUS_INFINITY:
                yield op("<=" if has_low == TRUE else "<", low, member), supposed
            if high != INFINITY:
                yield op("<=" if has_high == TRUE else "<", member, high), supposed
        case Op("!=", (left, right)):
            yield op(">", op("abs", op("add", left, op("neg", right))), 0), supposed
        case Op(kind) if kind in RELATIONS:
            yield statement, supposed
        case Op("in", (_, Op("finite_set") | Binder("filter"))) | Op("not", (Op("in"),)):
            yield op("=", op("indicator", statement), 1), supposed
        case _:
            yield None, supposed


def of_cases(claim: Op) -> Iterator[Corollary]:
    """Each row holds wherever its condition does. Beside an "otherwise", the first row that applies may be meant."""
    tables = dict.fromkeys(part for part in subterms(claim) if isinstance(part, Op) and part.kind == "cases")
    for table in tables:
        rows = list(zip(table.args[::2], table.args[1::2], strict=True))
        is_ordered = rows[-1][0] == TRUE
        for place, row in enumerate(rows[:_MOST_ROWS]):
            if place and row[0] != TRUE and table.span:
                reordered = op("cases", *row, *(part for other in rows if other is not row for part in other))
                variant = Variant(Alternative.CASE(condition=row[0]), _replaced(claim, table, reordered))
                yield Corollary(variant, is_sure=not is_ordered)


def _replaced(claim: Op, old: Term, new: Term) -> Op:
    return op(claim.kind, *(rewrite(side, lambda term: new if term == old else term) for side in claim.args))
