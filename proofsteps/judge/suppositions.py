"""No world meets the suppositions of a proof by contradiction. Its steps may hold under less than all of them."""

from collections.abc import Iterator
from dataclasses import replace

from proofsteps.judge.form import is_well_formed
from proofsteps.judge.tasks import Statement
from proofsteps.language.build import INFINITY, REALS, interval, op
from proofsteps.language.context import Context, Declaration
from proofsteps.language.derived import spelt_out
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.problem import pose
from proofsteps.language.sorts import INTEGER, REAL, Scalar
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, free_variables_of, rewrite, substitute, subterms
from proofsteps.language.verdicts import Proof
from proofsteps.prove.search.driver import prove_statement

_MOST_HYPOTHESES = 4
_ARITHMETIC = kinds_with(Is.RATIONAL | Is.COMPARISON | Is.SQUARE_ROOT)


def more_general(statement: Statement) -> Iterator[Statement]:
    """Statements of which this one is an instance, and whose hypotheses some world may meet."""
    context, supposed = statement.context, statement.context.hypotheses
    yield replace(statement, context=replace(context, hypotheses=()))
    if len(supposed) > _MOST_HYPOTHESES or statement.is_guessed:
        return
    for left_out in supposed if len(supposed) > 1 else ():
        yield replace(statement, context=replace(context, hypotheses=tuple(h for h in supposed if h is not left_out)))
    parts = (part for each in (statement.claim, *(each.claim for each in supposed)) for part in subterms(each))
    are_numbers = all(isinstance(each.var.sort, Scalar) and not each.randomness for each in context.declarations)
    if are_numbers and not context.definitions and all(map(_is_arithmetic, parts)):
        for each in (_with_parts_named(statement), _over_the_reals(statement)):
            if each != statement and is_well_formed(each.claim, each.context):
                yield each


def _is_arithmetic(term: Term) -> bool:
    match term:
        case Op("pow", (_, exponent)):
            return isinstance(exponent, Num)
        case Op(kind):
            return kind in _ARITHMETIC
    return not children(term)


def is_met_at_its_root(statement: Statement) -> bool:
    """Whether the step gives its one name a value, at which the hypotheses are proved. Enclosures show no equation."""
    name, value, context = statement.left, statement.right, statement.context
    if statement.relation != "=" or free_variables(value) or context.definitions or not isinstance(name, Var):
        return False
    if not (declaration := context.declared.get(name)) or not declaration.domain or declaration.randomness:
        return False
    claims = (op("in", name, declaration.domain), *(each.claim for each in context.hypotheses))
    there = [spelt_out(substitute(each, {name: value})) for each in claims]
    nowhere = pose(value, "=", value, Context())
    return not free_variables_of(there) and all(isinstance(prove_statement(each, nowhere), Proof) for each in there)


def _with_parts_named(statement: Statement) -> Statement:
    """What the hypotheses compare becomes a number of its own, as a(1 - b) does after a(1 - b) > 1/4."""
    sides = (side for each in statement.context.hypotheses for side in children(each.claim))
    compound = dict.fromkeys(
        each for each in sides if isinstance(each, Op) and {var.sort for var in free_variables(each)} == {REAL}
    )
    names = {part: Var("u", REAL, tag) for tag, part in enumerate(compound, 1)}

    def named(term: Term) -> Term:
        for part, name in names.items():
            if isinstance(term, Op) and term.kind == part.kind and part.kind in kinds_with(Is.ASSOCIATIVE):
                size = len(part.args)
                if (
                    at := next((at for at in range(len(term.args)) if term.args[at : at + size] == part.args), -1)
                ) >= 0:
                    rest = (*term.args[:at], name, *term.args[at + size :])
                    term = op(term.kind, *rest) if len(rest) > 1 else name
        return names.get(term, term) if isinstance(term, Op) else term

    context = statement.context.declaring(*(Declaration(each, REALS) for each in names.values()))
    hypotheses = tuple(replace(each, claim=rewrite(each.claim, named), name=each.label) for each in context.hypotheses)
    left, right = (rewrite(side, named) for side in (statement.left, statement.right))
    return replace(statement, left=left, right=right, context=replace(context, hypotheses=hypotheses))


def _over_the_reals(statement: Statement) -> Statement:
    """No whole numbers have n² = 2m², but real ones do."""
    whole = [each for each in statement.context.declarations if each.var.sort == INTEGER]
    reals: dict[Var, Term] = {each.var: Var(each.var.name) for each in whole}
    relaxed = {each.var: Declaration(Var(each.var.name), _hull(each.domain)) for each in whole}
    context = statement.context.mapped(lambda term: substitute(term, reals))
    declarations = tuple(relaxed.get(each.var, each) for each in context.declarations)
    left, right = (substitute(side, reals) for side in (statement.left, statement.right))
    return replace(statement, left=left, right=right, context=Context(declarations, (), context.hypotheses))


def _hull(domain: Term | None) -> Term:
    match domain:
        case Op("range", (low, _)) if not free_variables(low):
            return interval(low, INFINITY, high_closed=False)
    return REALS
