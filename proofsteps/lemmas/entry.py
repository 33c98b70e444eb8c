"""What an entry holds.

    TANGENT = SUBJECT.lemma("tangent-line", "the tangent bound", "exp lies above its tangents", tight="at x = 0")
    TANGENT.states("exp(x) >= 1 + x", on="exp(x)")

Formulas are parsed when they are first needed.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from proofsteps.language.applications import Quality, Requirement
from proofsteps.language.build import Operand, term_of
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import free_variables_of
from proofsteps.lemmas.notation import Letters, letters


@dataclass(frozen=True, eq=False)
class Subject:
    title: str
    lemmas: list[Lemma] = field(default_factory=list)

    def lemma(
        self,
        name: str,
        title: str,
        sentence: str,
        *,
        cited: tuple[str, ...] = (),
        let: str = "",
        tight: str,
        is_routine: bool = False,
    ) -> Lemma:
        self.lemmas.append(Lemma(name, title, sentence, cited, let, tight, is_routine))
        return self.lemmas[-1]

    def law(self, name: str, sentence: str, let: str = "") -> Lemma:
        return self.lemma(name, name.replace("-", " "), sentence, let=let, tight="", is_routine=True)


@dataclass(frozen=True, eq=False)
class Lemma:
    """One idea, in all the forms in which it is used.

    `title` is what a lecturer calls it, and `sentence` says it plainly. `cited` are the words by which authors name
    it. `let` gives the sorts of its letters. `tight` says when nothing is lost. One that `is_routine` goes unsaid
    beside another.
    """

    name: str
    title: str
    sentence: str
    cited: tuple[str, ...]
    let: str
    tight: str
    is_routine: bool
    forms: list[Form] = field(default_factory=list)

    def states(self, says: str, *given: str, on: str = "", unrefuted: Mapping[str, str] | None = None) -> Form:
        self.forms.append(Form(self, len(self.forms), says, given, on, unrefuted or {}))
        return self.forms[-1]

    @property
    def statement(self) -> str:
        return f"{self.title}: {self.sentence}"

    @cached_property
    def letters(self) -> Letters:
        return letters(self.let)


@dataclass(frozen=True, eq=False)
class Form:
    """Wherever all that is `given` holds, what it `says` is defined and true.

    A form is tried wherever a step has terms like those that it is `on`, which are parted by semicolons. Without
    them, code in `prove/picking/` has to choose its instances. Each hypothesis is needed, and the refuter shows it;
    `unrefuted` says, of any other, why it does not.
    """

    lemma: Lemma
    number: int
    says: str
    given: tuple[str, ...]
    on: str
    unrefuted: Mapping[str, str]

    @cached_property
    def claims(self) -> tuple[Term, ...]:
        return _conjuncts(self.lemma.letters.term(self.says))

    @cached_property
    def hypotheses(self) -> tuple[Requirement, ...]:
        return tuple(map(self.lemma.letters.requirement, self.given))

    @cached_property
    def patterns(self) -> tuple[Term, ...]:
        return tuple(self.lemma.letters.term(each.strip()) for each in self.on.split(";") if each)

    @cached_property
    def variables(self) -> tuple[Var, ...]:
        parts = (part for each in self.hypotheses for part in (each.args if isinstance(each, Quality) else (each,)))
        return free_variables_of((*self.claims, *parts))

    def at(self, **values: Operand) -> Instance:
        """A family or a function is a lambda. `listed` makes the values for a family that is written out."""
        return Instance(self, tuple((name, term_of(value)) for name, value in values.items()))


def _conjuncts(claim: Term) -> tuple[Term, ...]:
    if isinstance(claim, Op) and claim.kind == "and":
        return tuple(each for part in claim.args for each in _conjuncts(part))
    return (claim,)


@dataclass(frozen=True, slots=True)
class Instance:
    """A proposal to use a form. Nothing in it is believed."""

    form: Form
    values: tuple[tuple[str, Term], ...]
    effort: Literal["plain", "hard", "guarded"] = "plain"
    average: Term | None = None

    @property
    def hard(self) -> Instance:
        """Its hypotheses are worth a question to the solver."""
        return replace(self, effort="hard")

    @property
    def guarded(self) -> Instance:
        """The hypotheses that are not plain may stay in its statement, for the solver to take by cases."""
        return replace(self, effort="guarded")

    def averaged_as(self, mean: Term) -> Instance:
        """With the kind of mean that this term is, such as a conditional one, for E."""
        return self if isinstance(mean, Op) and mean.kind == "expectation" else replace(self, average=mean)
