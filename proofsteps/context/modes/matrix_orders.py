r"""`A \preceq B` and its kin: B - A is symmetric, and the quadratic form of A is below that of B."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from proofsteps.context.modes.blocks import as_forms
from proofsteps.context.modes.restating import Row, new_name, other_readings
from proofsteps.language.build import ZERO, add, mul, op, sub
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Hypothesis
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.shapes import is_zero
from proofsteps.language.sorts import REAL, Matrix, Vector
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.syntax.scope import known_sort

_MOST_ENTRIES = 3  # so short a vector is written out
_SIGNS = {
    r"\preceq": "<=",
    r"\preccurlyeq": "<=",
    r"\prec": "<",
    r"\succeq": ">=",
    r"\succcurlyeq": ">=",
    r"\succ": ">",
}


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    for place, plain in row.equations(_SIGNS):
        assert plain.claim
        of_forms = partial(_of_forms, _SIGNS[row.chain.links[place].relation])
        if found := as_forms(plain.claim, plain.context):
            yield place, _of_blocks(_SIGNS[row.chain.links[place].relation], *found, plain)
        elif isinstance((forms := of_forms(plain.claim, plain.context)).claim, tuple):
            gap = sub(*plain.claim.args)
            symmetry = Part(Restated.SYMMETRY(), op("=", op("transpose", gap), gap))
            rivals = (replace(forms, note=Alternative.FORM_ALONE()), *other_readings(plain, of_forms))
            yield place, Mode(replace(forms, claim=(symmetry, *forms.claim)), rivals)


def _of_blocks(relation: str, mirrored: list[Op], forms: Op, vectors: list[Var], plain: Step) -> Mode:
    context = plain.context.declaring(*(Declaration(each, whole_set(each.sort)) for each in vectors))
    if relation in kinds_with(Is.STRICT):
        context = context.assuming(Hypothesis(op(">", add(*(op("inner", each, each) for each in vectors)), 0)))
    form = Part(Restated.FORM(vector=op("tuple", *vectors)), op(relation, *forms.args))
    rivals = [Meaning((form,), context, Alternative.FORM_ALONE())]
    rivals += [Meaning(None, context, each.note) for each in plain.rivals]
    return Mode(Meaning((*(Part(Restated.SYMMETRY(), each) for each in mirrored), form), context), tuple(rivals))


def _of_forms(relation: str, claim: Op, context: Context) -> Meaning:
    sort = known_sort(sub(*claim.args))
    if claim.kind != "=" or not isinstance(sort, Matrix) or sort.rows != sort.columns:
        return Meaning(None, context)
    if isinstance(sort.rows, Num) and sort.rows.value <= _MOST_ENTRIES:
        names = [new_name(f"v_{{{place + 1}}}", REAL, context) for place in range(int(sort.rows.value))]
        vector: Term = op("matrix", sort.rows, 1, *names)
    else:
        vector = (names := [new_name("v", Vector(sort.rows), context)])[0]
    context = context.declaring(*(Declaration(each, whole_set(each.sort)) for each in names))
    if relation in kinds_with(Is.STRICT):
        context = context.assuming(Hypothesis(op(">", op("inner", vector, vector), 0)))
    forms = (ZERO if is_zero(side) else op("inner", vector, mul(side, vector)) for side in claim.args)
    return Meaning((Part(Restated.FORM(vector=vector), op(relation, *forms)),), context)
