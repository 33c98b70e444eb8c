"""Named rules, and the ways in which a rule can help the driver.

Rules reason about *total* terms: outside its domain an operator has some unknown value. That the sides are defined
is a hypothesis like any other, so a rule proves each of its side conditions, by `scope.shows`, by making it a subgoal,
or by stating its fact as an implication. The driver records which rules and hypotheses a proof needed.

    COSH = Rule("cosh-range", "cosh x is at least 1", cited=("hyperbolic cosine",))

    @COSH.bounds("cosh")
    def _at_least_one(atom: Op, scope: Scope) -> Iterator[Term]:
        yield op(">=", atom, 1)

Such code is trusted. A fact that can be stated belongs in `lemmas/`: the code that `picks` its instances is not.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from proofsteps.language.operators import BINDERS, OPERATORS
from proofsteps.language.terms import Binder, Op, Term
from proofsteps.language.verdicts import Weight
from proofsteps.lemmas.entry import Instance, Lemma
from proofsteps.prove.engine.goals import Goal, Scene
from proofsteps.prove.engine.scope import Scope
from proofsteps.prove.engine.ways import Deduction, Way


@dataclass(frozen=True, slots=True)
class KnownOfTerms:
    """Asks for the hypotheses on the terms of this sum, added up; and times `weight`, if that is not negative."""

    total: Binder
    weight: Term | None = None


@dataclass(frozen=True, slots=True)
class OnAverage:
    """Asks for an instance that holds in every outcome, under each of these kinds of expectation."""

    instance: Instance
    means: tuple[Op, ...]


Request = Instance | KnownOfTerms | OnAverage
Picker = Callable[[Scene], Iterable[Request]]
# The first argument of these is an Op or a Binder, of one of the kinds that the rule asked for.
Rewrite = Callable[[Any, Scope], Term | None]
Bounds = Callable[[Any, Scope], Iterable[Term]]
Check = Callable[[Any, Scope], bool]
Facts = Callable[[Scene], Iterable[Term]]
Tactic = Callable[[Goal], Iterable[Sequence[Term]]]
Reduction = Callable[[Goal], Iterable[Way]]
Suggestion = Callable[[Scene], Iterable[Deduction]]
_F = TypeVar("_F")
_P = TypeVar("_P", bound=Picker)

# Tactics run in this order. The solver has its turn between EARLY and LATE.
FIRST, EARLY, SOLVER, LATE, LAST = 10, 30, 50, 70, 90


@dataclass(frozen=True, eq=False)
class Use(Generic[_F]):
    """One function of a rule. It is asked only where one of `kinds` occurs; with none, everywhere.

    What one that `is_checked` says is not believed, and goes to the checker.
    """

    rule: Rule
    run: _F
    kinds: frozenset[str]
    order: int = 0
    averages: bool = False
    is_checked: bool = False


class Registry:
    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        self.rewrites: list[Use[Rewrite]] = []
        self.rewrites_by_kind: dict[str, tuple[Use[Rewrite], ...]] = {}
        self.bounds: list[Use[Bounds]] = []
        self.bounds_by_kind: dict[str, tuple[Use[Bounds], ...]] = {}
        self.facts: list[Use[Any]] = []
        self.pickers: list[Use[Picker]] = []
        self.tactics: list[Use[Any]] = []
        self.conditions: list[Use[Check]] = []
        self.finite: list[Use[Check]] = []
        self.defined: list[Use[Check]] = []

    def rewrites_of(self, kind: str) -> tuple[Use[Rewrite], ...]:
        """The normaliser asks this of every atom."""
        if (found := self.rewrites_by_kind.get(kind)) is None:
            found = self.rewrites_by_kind[kind] = tuple(
                each for each in self.rewrites if not each.kinds or kind in each.kinds
            )
        return found

    def bounds_of(self, kind: str) -> tuple[Use[Bounds], ...]:
        if (found := self.bounds_by_kind.get(kind)) is None:
            found = self.bounds_by_kind[kind] = tuple(each for each in self.bounds if kind in each.kinds)
        return found

    def add(self, uses: list[Use[Any]], rule: Rule, run: Any, kinds: tuple[str, ...], **how: Any) -> None:
        if unknown := [kind for kind in kinds if kind not in OPERATORS and kind not in BINDERS]:
            raise ValueError(f"the rule {rule.name} asks for {unknown[0]}, which is no operator or binder")
        uses.append(Use(rule, run, frozenset(kinds), **how))
        # The order of imports must not matter. In one rule the checked functions go first, then the source's order.
        uses.sort(key=lambda use: (use.order, use.rule.name, not use.is_checked))
        self.rewrites_by_kind.clear()
        self.bounds_by_kind.clear()

    def has_code(self, name: str) -> bool:
        """Whether trusted code goes by this name."""
        kinds = (self.rewrites, self.bounds, self.facts, self.tactics, self.conditions, self.finite, self.defined)
        return any(use.rule.name == name and not use.is_checked for uses in kinds for use in uses)


# Each rule enters itself here when its module is imported.
REGISTRY = Registry()


@dataclass(frozen=True)
class Rule:
    """`sentence` is for learners: lower case, no full stop. `cited` are the words by which authors name the rule."""

    name: str
    sentence: str
    cited: tuple[str, ...] = ()
    weight: Weight = Weight.METHOD

    def __post_init__(self) -> None:
        if REGISTRY.rules.setdefault(self.name, self) is not self:
            raise ValueError(f"two rules are named {self.name}")

    def rewrites(self, *kinds: str) -> Callable[[Rewrite], Rewrite]:
        """For the normaliser: an equal term for an atom whose parts are already normal, or None.

        The answer is normalised in its turn, so rewrites must not go round in circles.
        """
        return self._adding(REGISTRY.rewrites, kinds)

    def bounds(self, *kinds: str) -> Callable[[Bounds], Bounds]:
        """Cheap true relations about one atom, such as its sign. Side conditions and the solver both get them."""
        return self._adding(REGISTRY.bounds, kinds)

    def facts(self, *kinds: str, order: int = SOLVER) -> Callable[[Facts], Facts]:
        """True statements about the terms of a scene, for the solver alone.

        EARLY ones are about whole sums or optima, and are tried before a tactic takes those apart.
        """
        return self._adding(REGISTRY.facts, kinds, order=order)

    def tactic(self, *kinds: str, order: int = LATE, averages: bool = False) -> Callable[[Tactic], Tactic]:
        """Ways to prove a goal. Each is a list of statements that together imply it; an empty list proves it.

        A tactic that passes from every outcome to an expectation must say `averages`: it and its subgoals then do
        without the case assumptions that hold only for some outcomes.
        """
        return self._adding(REGISTRY.tactics, kinds, order=order, averages=averages)

    def reduces(self, *kinds: str, order: int = LATE, averages: bool = False) -> Callable[[Reduction], Reduction]:
        """A tactic that is not trusted: each way says by which inference it gives the goal."""
        return self._adding(REGISTRY.tactics, kinds, order=order, averages=averages, is_checked=True)

    def suggests(self, *kinds: str, order: int = SOLVER) -> Callable[[Suggestion], Suggestion]:
        """Facts that are not trusted: a step is checked if the solver's answer rests on it."""
        return self._adding(REGISTRY.facts, kinds, order=order, is_checked=True)

    def condition(self, *kinds: str) -> Callable[[Check], Check]:
        """Whether a side condition that does not compare numbers, such as a membership, holds."""
        return self._adding(REGISTRY.conditions, kinds)

    def finite(self, *kinds: str) -> Callable[[Check], Check]:
        """Whether a sup, series, integral, limit or expectation, as written, is finite wherever it is defined."""
        return self._adding(REGISTRY.finite, kinds)

    def defined(self, *kinds: str) -> Callable[[Check], Check]:
        """Whether a term as written, with all its parts, is defined in every world."""
        return self._adding(REGISTRY.defined, kinds)

    def _adding(self, uses: list[Use[_F]], kinds: tuple[str, ...], **how: Any) -> Callable[[_F], _F]:
        def add(run: _F) -> _F:
            REGISTRY.add(uses, self, run, kinds, **how)
            return run

        return add


def rule_of(lemma: Lemma) -> Rule:
    weight = Weight.MINOR if lemma.is_routine else Weight.IDEA
    return REGISTRY.rules.get(lemma.name) or Rule(lemma.name, lemma.statement, lemma.cited, weight)


def picks(lemma: Lemma, *kinds: str) -> Callable[[_P], _P]:
    """Proposes instances for the solver, where one of `kinds` occurs."""

    def add(run: _P) -> _P:
        rule_of(lemma)._adding(REGISTRY.pickers, kinds, order=SOLVER, is_checked=True)(run)
        return run

    return add
