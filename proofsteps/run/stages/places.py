"""A place is no part of a key, so a remembered judgement takes its places from the text as it is now."""

from collections.abc import Sequence
from dataclasses import replace

from proofsteps.language.context import Context
from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.messages.verdicts import Reason, Unreadable
from proofsteps.language.verdicts import Judgement


def can_move(judgement: Judgement) -> bool:
    return judgement.place is None or _opaque_part(judgement) is not None


def placed_in(contexts: Sequence[Context], judgement: Judgement) -> Judgement:
    """Of equal guesses, the first of these contexts has the one that is meant."""
    part = _opaque_part(judgement) if judgement.place else None
    if not (part or judgement.guesses):
        return judgement
    now = {guess.reason: guess for context in reversed(contexts) for guess in reversed(context.guesses)}
    guesses = tuple(now.get(each.reason, each) for each in judgement.guesses)
    return replace(judgement, guesses=guesses, place=now[part].span if part and part in now else judgement.place)


def _opaque_part(judgement: Judgement) -> Message[Guessed] | None:
    why = judgement.reason.part("why") if judgement.reason.kind is Reason.NOT_READ else None
    return why.part("part") if isinstance(why, Message) and why.kind is Unreadable.OPAQUE else None
