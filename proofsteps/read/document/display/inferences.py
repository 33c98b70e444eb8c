"""Which of the statements of a display are premises, conclusions or alternatives of which others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofsteps.language.messages import Message
from proofsteps.language.messages.readings import Excuse
from proofsteps.read.document.display import words
from proofsteps.read.document.model import Inference, Junction
from proofsteps.read.document.tokens import Tokens

_MOST_PREMISES = 4


class Stated(NamedTuple):
    """A statement, with the words or the arrow before it. One that `is_condition` may qualify the one before."""

    tokens: Tokens
    joined_by: str
    opens_row: bool
    is_condition: bool
    conditions: tuple[Tokens, ...]
    subject: tuple[str, ...]  # the name, if it only gives a name a value


class Standing(NamedTuple):
    """`no_claim` says why the display may not assert the statement."""

    inference: Inference = Inference()
    no_claim: Message[Excuse] | None = None


@dataclass(slots=True)
class _Group:
    """The places of statements that "and", "or" or commas tie together, and the arrow before them."""

    arrow: words.Arrow | None
    places: list[int]


def standings(statements: Sequence[Stated]) -> list[Standing]:
    return _Argument(statements).standings()


class _Argument:
    def __init__(self, statements: Sequence[Stated]) -> None:
        self._statements = statements
        self._found = [Standing() for _ in statements]
        self._groups: list[_Group] = []
        for place, each in enumerate(statements):
            arrow = words.arrow(each.joined_by)
            is_tied = words.ties(each.joined_by) or not (each.joined_by or each.opens_row)
            if self._groups and is_tied:
                self._groups[-1].places.append(place)
            else:
                self._groups.append(_Group(arrow, [place]))

    def standings(self) -> list[Standing]:
        inherited = Inference()
        for number, group in enumerate(self._groups):
            following = self._groups[number + 1] if number + 1 < len(self._groups) else None
            inherited = self._inference(number, inherited)
            if following and following.arrow == "if":
                premises = (*inherited.premises, *self._conditions(following.places), self._junction(following.places))
                self._conclude(group, Inference(premises))
            else:
                self._conclude(group, inherited)
            leads_on = following is not None and following.arrow in ("so", "iff")
            if group.arrow == "if" or (leads_on and group.arrow is None):
                self._disown(group.places, Excuse.PREMISE)
            elif number == 0 and group.arrow:
                self._disown(group.places, Excuse.FROM_OUTSIDE)
            elif leads_on and not self._junction(group.places).is_disjunction:
                self._disown(group.places[1:], Excuse.PREMISE)  # as the C of "A ⟹ B, C ⟹ D" is
        return self._found

    def _inference(self, number: int, before: Inference) -> Inference:
        """What a group may suppose. `kept` are the premises that no equivalence has to give back."""
        group = self._groups[number]
        if group.arrow not in ("so", "iff"):
            return Inference()
        conclusion = self._conclusion(group)
        if number == 0:
            return Inference(converse=(conclusion, Junction(())) if group.arrow == "iff" else None)
        source = self._groups[number - 1]
        places = source.places
        if source.arrow and len(places) > 1 and not self._statements[places[-1]].joined_by:
            places, before = places[-1:], Inference()
        elif self._statements[group.places[0]].opens_row and not any(each.arrow for each in self._groups[:number]):
            # Under a column of statements, an arrow may draw on them all.
            above = tuple(self._junction(each.places) for each in self._groups[: number - 1][-_MOST_PREMISES:])
            before = Inference(above, kept=above)
        premise = self._junction(places)
        if conditions := self._conditions(places):
            before = Inference((*before.premises, *conditions), kept=(*before.kept, *conditions))
        premises = (*before.premises[-_MOST_PREMISES:], premise)
        if group.arrow == "so":
            return Inference(premises, kept=premises)
        return Inference(premises, converse=(conclusion, premise), kept=before.kept)

    def _conclude(self, group: _Group, inference: Inference) -> None:
        claims = self._claims(group)
        for place in group.places:
            self._found[place] = Standing(replace(inference, converse=None))
        if self._conclusion(group).is_disjunction:
            # Each says the same where the others fail. Only the first can be a finding.
            for own in claims:
                others = tuple(self._statements[place].tokens for place in claims if place != own)
                # Under premises from further back, a root that they rule out would be left without a world.
                nearest = inference.converse and own != claims[0]
                given = replace(inference, premises=inference.premises[-1:], kept=()) if nearest else inference
                self._found[own] = Standing(replace(given, alternatives=others))
            self._disown(claims[bool(inference.premises) :], Excuse.ALTERNATIVE)
        else:
            self._found[claims[-1]] = Standing(inference)

    def _conclusion(self, group: _Group) -> Junction:
        """Several values of one name are a list of roots."""
        claims = self._claims(group)
        subjects = {self._statements[place].subject for place in claims}
        is_list = bool(group.arrow) and len(claims) > 1 and len(subjects) == 1 and all(subjects)
        junction = self._junction(claims)
        return replace(junction, is_disjunction=junction.is_disjunction or is_list)

    def _claims(self, group: _Group) -> list[int]:
        return [place for place in group.places if place == group.places[0] or not self._statements[place].is_condition]

    def _junction(self, places: Sequence[int]) -> Junction:
        joins = {self._statements[place].joined_by.lower() for place in places[1:]}
        if "or" in joins and "and" in joins:
            return Junction(())  # how they bind is not known
        return Junction(tuple(self._statements[place].tokens for place in places), "or" in joins)

    def _conditions(self, places: Sequence[int]) -> tuple[Junction, ...]:
        """The side conditions of premises hold on both sides of their arrow."""
        found = tuple(tokens for place in places for tokens in self._statements[place].conditions)
        return (Junction(found),) if found else ()

    def _disown(self, places: Sequence[int], why: Excuse) -> None:
        for place in places:
            self._found[place] = self._found[place]._replace(no_claim=why())
