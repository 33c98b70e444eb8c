r"""`\propto`, where the first side or the sentence names a variable: the ratio of the sides does not depend on that."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from proofsteps.context.modes.restating import Row, mode_of, new_name, written_out
from proofsteps.language.build import mul, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context
from proofsteps.language.messages.readings import Alternative, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.sorts import Scalar
from proofsteps.language.terms import Op
from proofsteps.language.variables import free_variables, free_variables_of, substitute
from proofsteps.read.document.tokens import spell
from proofsteps.read.formula.syntax.scope import known_sort

_HEAD = re.compile(
    r"(?:[a-zA-Z]|\\pi)(?:\\left)?\((?P<name>\\?[a-zA-Z]+)(?P<given> ?(?:\||\\mid|;)[^()]*)?(?:\\right)?\)"
)
_FUNCTION_OF = re.compile(
    r"\b(?:as (?:a function|functions) of|not depend on|free of) \$(?P<name>\\?[a-zA-Z]+)\$(?! (?:and|or)\b|, ?\$)",
    re.IGNORECASE,
)
_GREEK = re.compile(r"\\[a-zA-Z]+")


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    chain = row.chain
    if not any(link.relation == r"\propto" for link in chain.links):
        return
    if said := _FUNCTION_OF.search(row.around.own):
        for place, plain in row.equations((r"\propto",)):
            yield place, mode_of(plain, partial(_crosswise, said["name"]))
    elif head := _HEAD.fullmatch(spell(chain.sides[0].tokens)):
        for place, plain in row.equations((r"\propto",)):
            yield place, mode_of(plain, partial(_crosswise, head["name"]), *_as_likelihood(head, plain))


def _as_likelihood(head: re.Match[str], plain: Step) -> Iterator[Meaning]:
    """The chance of data x given a parameter θ is as often taken for a function of θ."""
    assert plain.claim
    given = _GREEK.findall(head["given"] or "") if not _GREEK.match(head["name"]) else []
    for name in dict.fromkeys(var.name for var in free_variables(plain.claim) if var.name in given):
        yield replace(_crosswise(name, plain.claim, plain.context), note=Alternative.LIKELIHOOD(name=name))


def _crosswise(name: str, claim: Op, context: Context) -> Meaning:
    left, right = (written_out(side, context) for side in claim.args)
    shared = [var for var in free_variables(left) if var.name == name and var in free_variables(right)]
    are_numbers = all(isinstance(known_sort(side), Scalar) for side in (left, right))
    if claim.kind != "=" or len(shared) != 1 or shared[0] not in context.declared or not are_numbers:
        return Meaning(None, context)
    (var,) = shared
    others = [term for each in context.declarations for term in each.terms()]
    families = (each.mentions() for each in context.definitions if each.indices or each.parameters)
    if context.is_random(claim) or var in free_variables_of(others) or any(var in each for each in families):
        return Meaning(None, context)
    twin = new_name(var.name, var.sort, context)
    stated = ((each, written_out(each.claim, context)) for each in context.hypotheses)
    also = [replace(each, claim=substitute(said, {var: twin})) for each, said in stated if var in free_variables(said)]
    crosswise = op("=", mul(left, substitute(right, {var: twin})), mul(substitute(left, {var: twin}), right))
    context = context.declaring(replace(context.declared[var], var=twin)).assuming(*also)
    return Meaning((Part(Restated.RATIOS(variable=var, other=twin), crosswise),), context)
