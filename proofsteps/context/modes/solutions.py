r"""A statement that is no comparison: `x \in (a, b)`, a set of roots, `x \ne 0`, or two in a bracket with "and"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from proofsteps.context.modes.congruences import has_modulus
from proofsteps.context.modes.restating import Row
from proofsteps.context.readings.corollaries import comparisons_in, declarations_in
from proofsteps.language.context import Hypothesis
from proofsteps.language.messages.readings import Alternative, Excuse, Restated
from proofsteps.language.modes import Meaning, Mode, Part
from proofsteps.language.terms import Op
from proofsteps.read.document.display.words import LOGICAL
from proofsteps.read.document.signs import RELATIONS
from proofsteps.read.document.tokens import Token, span_of

_UNEQUAL = (r"\ne", r"\neq")
_SIGNS = (r"\in", *_UNEQUAL, *LOGICAL)


def modes(row: Row) -> Iterator[tuple[int, Mode | None]]:
    """The conclusion is read among the conditions of the equation x = x, which gets what the text says of x."""
    chain, link = row.chain, row.chain.links[0]
    if len(chain.links) > 1 or link.relation not in _SIGNS or has_modulus(chain):
        return
    if chain.no_claim and chain.no_claim.kind is not Excuse.ALTERNATIVE:
        return
    sign = Token(link.relation, link.span, " ")
    written = (*chain.sides[0].tokens, sign, *chain.sides[1].tokens)
    inference = replace(chain.inference, alternatives=(*chain.inference.alternatives, written))
    first = replace(chain.sides[0], tokens=tuple(takewhile(lambda each: each.text not in RELATIONS, written)))
    (plain,) = row.read(replace(chain, sides=(first, first), links=(replace(link, relation="="),), inference=inference))
    own = [each for each in plain.context.hypotheses if each.span == span_of(written) and not each.guess]
    if plain.preset or len(own) != 1 or not isinstance(denied := own[0].claim, Op):
        return
    context = replace(plain.context, hypotheses=tuple(each for each in plain.context.hypotheses if each is not own[0]))
    found = [
        (
            Restated.CONCLUSION() if chain.inference.premises else Restated.SPELT_OUT(),
            claim,
            context.declaring(*declarations_in(supposed)).assuming(*map(Hypothesis, supposed)),
        )
        for claim, supposed in comparisons_in(denied.args[0], ())
    ]
    found += [
        (Restated.CONVERSE(), each.variant.claim, each.variant.context_from(context)) for each in plain.corollaries
    ]
    parts = tuple(Part(way, claim, given) for way, claim, given in found if claim)
    if len(parts) == len(found):
        notes = [each.note for each in plain.rivals]
        if not chain.inference.premises:
            notes += [Alternative.NOT_ALWAYS()] * (link.relation in _UNEQUAL)
            notes += [Alternative.A_CONDITION()] * row.around.sets_a_condition
        yield 0, Mode(Meaning(parts, context), tuple(Meaning(None, context, each) for each in notes))
