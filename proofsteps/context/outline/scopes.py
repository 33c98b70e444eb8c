"""Which sayings are in force, as theorems, proofs, cases and suppositions start and end."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from proofsteps.context.prose.sayings import Place, Saying, split_at
from proofsteps.read.document import signs
from proofsteps.read.document.tokens import texts

_MOST_SAYINGS = 300
_SHORT = 8  # tokens: so short a value is a choice, and no definition
Environment = Literal["statement", "proof", "lasting", "aside"]  # the last two: a definition, and an example


@dataclass(frozen=True, slots=True)
class _Frame:
    """`before` is what was in force outside it."""

    kind: Environment | Literal["assumption", "induction", "case", "contrary"]
    before: tuple[Saying, ...]


class Scopes:
    def __init__(self) -> None:
        self.said: tuple[Saying, ...] = ()
        self.place = Place()
        self.base = ""
        self._frames: list[_Frame] = []
        self._numbers = count(1)

    def placed(self, sayings: Iterable[Saying]) -> tuple[Saying, ...]:
        sayings = tuple(sayings)
        if any(each.role == "supposed" for each in (*self.said, *sayings)):
            sayings = tuple(replace(each, is_conditional=True) if each.role == "claim" else each for each in sayings)
        is_lasting = self._is_in("lasting", "assumption", "statement")
        return tuple(replace(each, place=self.place, base=self.base, is_lasting=is_lasting) for each in sayings)

    def add(self, sayings: tuple[Saying, ...]) -> None:
        """What a statement claims is not in force anywhere: its proof may not use it, and later lines lean on it."""
        kept = (each for each in sayings if each.role != "claim" or not self._is_in("statement"))
        self.said = (*self.said, *kept)[-_MOST_SAYINGS:]

    def keep(self, sayings: Iterable[Saying]) -> None:
        """These now last as what is given does."""
        kept = set(sayings)
        self.said = tuple(replace(each, role="given") if each in kept else each for each in self.said)

    def enter_section(self) -> None:
        if not self._is_in("statement", "proof"):
            self.end_case()
            self._end(
                lambda each: each.role != "given" and each.role != "claim" and not (each.is_step and each.is_lasting)
            )
        self.place = Place((*self.place.sections, next(self._numbers)), next(self._numbers), self.place.in_proof)

    def leave_section(self) -> None:
        self.place = self.place._replace(sections=self.place.sections[:-1])

    def enter(self, name: str, given: tuple[Saying, ...] = (), *, kind: Environment) -> None:
        """A proof starts with what its theorem has `given`."""
        self.end_paragraph()
        is_assumption = kind == "lasting" and name.lower().startswith("assum")
        self._frames.append(_Frame("assumption" if is_assumption else kind, self.said))
        self.said += given
        self.place = self.place._replace(in_proof=kind == "proof")

    def leave(self) -> tuple[Saying, ...]:
        """Ends a theorem, a proof or their like, and gives what was said in it."""
        while (frame := self._frames.pop()).kind in ("induction", "case", "contrary"):
            pass
        before = set(frame.before)
        own = tuple(each for each in self.said if each not in before)
        is_lasting = frame.kind in ("lasting", "assumption")
        laws = (each for each in own if frame.kind == "statement" and _outlives_its_theorem(each))
        kept = (
            each
            for each in own
            if is_lasting and (each.role in ("given", "claim") or (each.role == "goal" and each.is_step))
        )
        self.said = (*frame.before, *kept, *(replace(each, is_lasting=False) for each in laws))
        self.place = self.place._replace(in_proof=self._is_in("proof"))
        return own

    @property
    def is_assumption(self) -> bool:
        return self._is_in("assumption")

    @property
    def has_induction(self) -> bool:
        return self._is_in("induction")

    def start_case(self) -> None:
        self.end_case()
        self._frames.append(_Frame("case", self.said))

    def end_case(self) -> None:
        if self._frames and self._frames[-1].kind == "case":
            self.said = self._frames.pop().before
        self.end_branch()

    def start_induction(self, hypotheses: list[Saying]) -> None:
        """What was supposed for the base case is over."""
        self.end_case()
        self._end(lambda each: each.role == "bound" and "=" in (token.text for token in each.tokens))
        if hypotheses:
            self._frames.append(_Frame("induction", self.said))
            self.add(self.placed(hypotheses))

    def suppose_the_contrary(self) -> None:
        self._frames.append(_Frame("contrary", self.said))

    def reach_contradiction(self) -> tuple[Saying, ...]:
        """Gives up what was supposed. Where that was not announced, it is the last thing that a proof has supposed."""
        before = self.said
        if self._frames and self._frames[-1].kind == "contrary":
            self.said = self._frames.pop().before
        elif own := [each for each in before if each.place.in_proof and each.role in ("given", "supposed")]:
            self.said = before[: min(before.index(each) for each in own if each.breath is own[-1].breath)]
        return tuple(each for each in before if each not in self.said)

    def end_sentence(self) -> None:
        """A reason is for the line that it is given for. Only in a proof is it known to be true of later ones."""
        self._end(lambda each: each.role == "reason" and not each.place.in_proof)

    def end_branch(self) -> None:
        self._end(lambda each: each.role == "supposed")

    def renew(self, letters: frozenset[str], *, wholly: bool) -> None:
        """After "for every x" nothing is supposed of x alone. After "for every real x" nothing is known of it."""
        self._end(
            lambda each: (
                bool(each.letters)
                and each.letters <= letters
                and (
                    wholly or each.role in ("supposed", "bound") or (each.place.in_proof and each.manner == "supposed")
                )
            )
        )

    def end_part(self, sentences: Container[object]) -> None:
        """The conditions in these sentences of a theorem are over."""
        self._end(lambda each: each.breath in sentences and each.role in ("supposed", "bound"))

    def end_paragraph(self) -> None:
        if not self._is_in("statement"):
            self._end(lambda each: each.role in ("bound", "reason") and not each.place.in_proof)
            if not (self._frames and self._frames[-1].kind == "case"):
                self.end_branch()

    def end_passage(self) -> None:
        self.end_case()
        self.place = self.place._replace(passage=next(self._numbers))

    def _end(self, is_over: Callable[[Saying], bool]) -> None:
        """Of what the innermost scope has said. A proof keeps the hypotheses of its theorem."""
        outer = set(self._frames[-1].before if self._frames else ())
        self.said = tuple(
            each
            for each in self.said
            if each in outer or each.place.in_proof != self.place.in_proof or not is_over(each)
        )

    def _is_in(self, *kinds: str) -> bool:
        return any(frame.kind in kinds for frame in self._frames)


def _outlives_its_theorem(saying: Saying) -> bool:
    """Later text goes on with a theorem's random variables, and a name that is no mere letter."""
    parts, between = split_at(saying.tokens, signs.RELATIONS)
    is_definition = saying.role == "given" and texts(between) == ("=",) and len(parts[0]) > 1 and len(parts[1]) > _SHORT
    return r"\sim" in texts(saying.tokens) or is_definition
