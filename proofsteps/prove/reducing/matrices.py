"""Vectors and matrices: ordered forms, inverses, determinants, and writing out entries."""

from collections.abc import Iterator

from proofsteps.language.build import INFINITY, ONE, ZERO, add, mul, op, sub
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import Vector
from proofsteps.language.terms import Op, Term
from proofsteps.lemmas.entry import Instance
from proofsteps.lemmas.laws import arrays as laws
from proofsteps.lemmas.subjects import matrices
from proofsteps.prove.algebra.arrays import word_term
from proofsteps.prove.engine.core import DETERMINANT
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.registry import EARLY, LAST, LATE, Rule, rule_of
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.syntax import is_number, kind_of, open_subterms, shaped_like
from proofsteps.prove.engine.ways import Adding, Deduction, Way
from proofsteps.prove.normal.words import is_invertible, letter_shape, shape
from proofsteps.prove.reducing.moves import changed, put_in, right_side, stating
from proofsteps.prove.tactics.matrices import DEFINITE
from proofsteps.prove.tactics.vectors import COORDINATES, NORM_SIGN, is_column

MULTIPLY = Rule(
    "multiply-through",
    "an equation may be multiplied by an invertible matrix",
    ("multiply", "Woodbury", "Sherman-Morrison", "push-through"),
)


@DEFINITE.reduces("inner", order=EARLY)
def _ordered_forms(goal: Goal) -> Iterator[Way]:
    """Two forms in one vector are in the order of their matrices."""
    forms = [_form(side) for side in (goal.left, goal.right) if side != ZERO]
    if goal.relation == "=" or not all(forms) or len({each[0] for each in forms if each}) != 1:
        return
    smaller, larger = ((_form(side) or (ZERO, ZERO))[1] for side in (goal.left, goal.right))
    smaller, larger = shaped_like(smaller, larger), shaped_like(larger, smaller)
    is_strict, u = goal.relation == "<", next(each[0] for each in forms if each)
    if goal.scope.shows(op("prec" if is_strict else "preceq", smaller, larger)):
        law = laws.POSITIVE_FORMS if is_strict else matrices.FORM_KEEPS_ORDER
        yield Way([op("<", 0, op("inner", u, u))] if is_strict else [], law.at(A=smaller, B=larger, u=u))


def _form(term: Term) -> tuple[Term, Term] | None:
    match term:
        case Op("inner", (vector, Op("mul", (matrix, other)))) if vector == other and not is_number(matrix):
            return (vector, matrix) if isinstance(sort_of(vector), Vector) else None
    return None


@MULTIPLY.reduces("inverse", order=LATE)
def _clear_inverses(goal: Goal) -> Iterator[Way]:
    if goal.is_scalar:
        return
    gap, scope = goal.array_gap, goal.scope
    for end, law, letter in ((0, laws.CANCELLED_ON_THE_LEFT, "X"), (-1, laws.CANCELLED_ON_THE_RIGHT, "Y")):
        letters = (word[end] for word, _ in gap if word and word[end][0].kind == "inverse")
        for atom, is_transposed in dict.fromkeys(letters):
            if is_invertible(atom.args[0], scope):
                matrix = op("transpose", atom.args[0]) if is_transposed else atom.args[0]
                cleared = scope.array(mul(gap.term, matrix) if end else mul(matrix, gap.term))
                if not any(word and word[end][0] == atom for word in cleared.terms):
                    yield Way([op("=", shaped_like(cleared.term, gap.term), 0)], law.at(A=matrix, **{letter: gap.term}))


def _rank_one_updates(matrix: Term, scope: Scope) -> Iterator[Instance]:
    array = scope.array(matrix)
    for word, scale in array if array.rows != ONE else ():
        if cut := next((place for place, letter in enumerate(word[:-1], 1) if letter_shape(letter)[1] == ONE), None):
            u, row = mul(scale.term, word_term(word[:cut])), word_term(word[cut:])
            rest = scope.simplified(sub(matrix, mul(u, row)))
            factor = add(1, op("trace", mul(op("inverse", rest), u, row)))
            if is_invertible(rest, scope) and scope.shows(op("!=", factor, 0), hard=True):
                yield matrices.SHERMAN_MORRISON.at(A=rest, u=u, v=op("transpose", row)).hard


@rule_of(matrices.RANK_ONE).reduces("inverse", order=LATE + 1)
def _sherman_morrison(goal: Goal) -> Iterator[Way]:
    for part in dict.fromkeys(open_subterms(goal.difference)):
        if isinstance(part, Op) and part.kind == "inverse":
            for use in _rank_one_updates(part.args[0], goal.scope):
                yield changed(goal, put_in(goal.difference, [_from(part, use)]))


def _from(part: Term, use: Instance) -> Deduction:
    """The law's equation, with its left side as the goal has it."""
    return Deduction(op("=", part, right_side(stating(use))), use)


@DETERMINANT.suggests("det")
def _of_products(scene: Scene) -> Iterator[Deduction]:
    """Multiplying out hides the factors."""
    for part in scene.ops("det"):
        body = part.args[0]
        if isinstance(body, Op) and body.kind == "mul" and all(shape(each) == shape(body) for each in body.args):
            values, cuts = [op("det", each) for each in body.args], range(len(body.args) - 1)
            splits = [laws.DETERMINANTS.at(A=body.args[k], B=mul(*body.args[k + 1 :])) for k in cuts]
            yield Deduction(op("=", part, mul(*values)), Adding([mul(*values[:k]) for k in cuts]), splits)


def _by_entries(atom: Term) -> Instance | None:
    match atom:
        case Op("inner", (left, right)) if is_column(left) and is_column(right):
            return laws.BY_ENTRIES["inner"].at(u=left, v=right)
        case Op("trace", (matrix,)):
            return laws.BY_ENTRIES["trace"].at(A=matrix)
        case Op("norm", (body,)) if is_column(body):
            return laws.BY_ENTRIES["norm"].at(u=body)
        case Op("pnorm", (body, order)):
            return laws.LARGEST_ENTRY.at(u=body) if order == INFINITY else laws.BY_ENTRIES["pnorm"].at(u=body, p=order)
    return None


def _write_out(goal: Goal) -> Iterator[Way]:
    parts = dict.fromkeys(open_subterms(goal.difference))
    if equations := [_from(part, use) for part in parts if (use := _by_entries(part))]:
        yield changed(goal, put_in(goal.difference, equations))


@COORDINATES.reduces("entry", order=EARLY - 5)
def _beside_entries(goal: Goal) -> Iterator[Way]:
    return _write_out(goal)


@COORDINATES.reduces("pnorm", "ones", "diag", "inner", order=LAST)
def _when_nothing_else_helps(goal: Goal) -> Iterator[Way]:
    is_simplex = any(kind_of(each.domain or ZERO) == "simplex" for each in goal.scope.context.declarations)
    if is_simplex or goal.kinds & {"pnorm", "ones", "diag"}:
        yield from _write_out(goal)


@NORM_SIGN.reduces(order=LAST + 1)
def _no_length(goal: Goal) -> Iterator[Way]:
    is_stated = any(kind_of(fact.claim) != "in" for fact in goal.scope.facts if fact.notes)
    if not goal.is_scalar and is_column(gap := goal.difference) and is_stated:
        yield Way([op("<=", op("inner", gap, gap), 0)], laws.NO_LENGTH.at(u=gap))
