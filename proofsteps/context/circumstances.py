"""Whether a step is a claim at all, and what speaks for or against taking its failure as a slip."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofsteps.context.facts.definitions import head_of, is_definable
from proofsteps.context.facts.reading import Fact, name_of
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.disowning import speaks_of_solving
from proofsteps.language.build import TRUE
from proofsteps.language.chains import Circumstances, Step, Unread
from proofsteps.language.context import Context, Guess, Hypothesis
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Excuse, Guessed
from proofsteps.language.messages.verdicts import Reason, Unreadable
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Op, Term
from proofsteps.language.variables import alike, free_variables, free_variables_of
from proofsteps.language.verdicts import Judgement, not_read
from proofsteps.read.document.tokens import texts

_OTHERS = re.compile(r"(?:^|forall |, )[ijkst] \\neq? ([ijkst])\b")
_INFINITE = frozenset(((r"\infty",), ("+", r"\infty"), ("-", r"\infty")))
_NEAREST = 8


def preset_of(step: Step, place: int, line: Line, facts: Sequence[Fact]) -> Judgement | None:
    """A definition or a hypothesis is no claim to check."""
    if not step.sides:
        return None
    chain, (left, right) = line.chain, step.sides
    is_opening = place == 0 and chain.continues is None
    head = head_of(left)
    is_bound = len(chain.links) == 1 or all(link.relation != "=" for link in chain.links)
    is_given = line.role == "given" and not _is_determined(left, step.context)
    if is_given and chain.continues is None and (is_bound or (is_opening and head)):
        return Judgement("assumed", Reason.GIVEN())
    if head and is_opening and step.relation == "=" and line.role == "claim" and not line.states:
        declaration = step.context.declared.get(head.var)
        guess = declaration.guess if declaration else None
        is_new = guess is not None and guess.reason.kind is not Guessed.SOME_FUNCTION
        definitions = [
            each
            for each in step.context.definitions_of(head.var)
            if each.indices == head.indices
            or (len(each.variables) >= len(head.variables) and bool(each.variables or not each.indices))
        ]
        is_repeated = any(alike(each.head, left) and alike(each.body, right) for each in definitions)
        is_circular = head.var in free_variables(right) and not is_definable(head, right)
        # Of "your expected payoff U", a proof does not define the formula: it argues for it.
        is_argued = bool(line.proves or line.is_derived) and any(
            each.saying.is_described and name_of(head.var) in each.subjects for each in facts
        )
        if is_new and not is_circular and (is_repeated or (line.may_define and not definitions and not is_argued)):
            return Judgement("assumed", Reason.TAKEN_AS_DEFINITION(head=left))
    names = {name_of(var): var for var in free_variables_of(step.sides)}
    complex_names = (name for each in facts if each.trait and each.trait.word == "complex" for name in each.subjects)
    if name := next((each for each in complex_names if each in names), None):
        return not_read(Unreadable.COMPLEX(name=names[name]))
    return None


def _is_determined(side: Term, context: Context) -> bool:
    """The derivative of a function that has a formula cannot be defined anew."""
    is_derivative = isinstance(side, Op) and side.kind in kinds_with(Is.DERIVATIVE)
    return is_derivative and isinstance(side, Op) and any(each.var == side.args[0] for each in context.definitions)


def circumstances_of(step: Step, place: int, line: Line) -> Circumstances:
    chain = line.chain
    left, right = (None if isinstance(side, Unread) else side for side in (step.left, step.right))
    is_lone = len(chain.links) == 1 and chain.continues is None
    is_implied = any(each.joined_by.startswith("\\") for each in line.display.chains)
    excuse = _no_claim(line) or chain.no_claim
    is_opening = place == 0 and chain.continues is None and not (line.proves or line.states or line.is_rearranged)
    if not _no_claim(line) and is_opening and left and head_of(left) and step.relation == "=":
        excuse = Excuse.REDEFINITION(head=left)
    elif not _no_claim(line) and is_lone and (chain.joined_by or is_implied):
        excuse = Excuse.IMPLIED()
    return Circumstances(excuse or _exception_in([side for side in (left, right) if side], line), is_lone)


def _exception_in(sides: Sequence[Term], line: Line) -> Message[Excuse] | None:
    """What holds "for all j ≠ i" is not picked up, and may be why a sum has only its term at i left."""
    free = {var.name for var in free_variables_of(sides) if var.sort == INTEGER}
    near = (each for each in line.said[-_NEAREST:] if each.place.passage == line.place.passage)
    found = (name for each in near for name in _OTHERS.findall(" ".join(texts(each.tokens))))
    return next((Excuse.OTHER_INDICES(name=name) for name in found if name in free), None)


def excused(step: Step, line: Line) -> Step:
    """A step with nothing to guess may still be disowned, be a condition, or be no more than mentioned."""
    if not step.sides or step.context.guesses:
        return step
    excuse: Message[Excuse] | None = None
    if not free_variables_of(step.sides):
        ends = (tuple(texts(side.tokens)) for side in (line.chain.sides[0], line.chain.sides[-1]))
        has_pole = step.relation == "=" and any(map(_INFINITE.__contains__, ends))
        excuse = _no_claim(line) or (Excuse.POLE() if has_pole else None)
    elif line.is_condition and len(line.chain.links) == 1:
        excuse = Excuse.CONDITION()
    if line.is_in_sentence and not line.states:
        excuse = excuse or Excuse.IN_SENTENCE()
    if not excuse:
        return step
    doubt = Hypothesis(TRUE, guess=Guess(Guessed.EXCUSED(excuse=excuse), step.span), span=step.span)
    return replace(step, context=step.context.assuming(doubt), circumstances=Circumstances(excuse))


def _no_claim(line: Line) -> Message[Excuse] | None:
    if line.disowned:
        return (Excuse.SOLVED if speaks_of_solving(line.disowned) else Excuse.DISOWNED)(words=line.disowned)
    if line.is_choice or (line.is_condition and len(line.chain.links) == 1):
        return Excuse.CONDITION()
    return Excuse.CONGRUENCE() if any(link.relation == r"\equiv" for link in line.chain.links) else None
