"""What a step comes to when a quantity that only one side has is replaced by what the text equates it with.

The equations are chosen by what the step takes away, and never by whether they make it true.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from proofsteps.context.facts.reading import FactReader
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.sayings import Saying
from proofsteps.context.rewriting.conventions import by_conventions
from proofsteps.context.rewriting.equations import Equation, equations_at
from proofsteps.context.rewriting.patterns import Pattern, is_quantity, rewritten
from proofsteps.context.steps import guesses_for
from proofsteps.context.symbols import has_sort
from proofsteps.language.build import TRUE, op
from proofsteps.language.chains import Step
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis, Randomness
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Confirmation
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, SetOf
from proofsteps.language.source import Span
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import alike, free_variables, free_variables_of, subterms

_MOST_EQUATIONS = 10
_MOST_CONFIRMATIONS = 3
_ROUNDS = 2
_SIDES = ((True, False), (False, True), (True, True))


class _Rewritten(NamedTuple):
    left: Term
    right: Term
    used: tuple[Equation, ...] = ()

    @property
    def strangers(self) -> int:
        """How many names only one side has."""
        return len(set(free_variables(self.left)) ^ set(free_variables(self.right)))

    @property
    def distance(self) -> int:
        """How many quantities only one side has."""
        left, right = ({part for part in subterms(side) if is_quantity(part)} for side in (self.left, self.right))
        return len(left ^ right)


class Substitutions:
    """For the steps of one chain, whose names the `table` declares."""

    def __init__(
        self, reader: FactReader, said: Sequence[Saying], line: Line, table: Context, sides: Sequence[Term]
    ) -> None:
        self._line, self._table = line, table
        directed = {each.var.name for each in table.declarations if not each.guess}  # only directives speak of these
        found = equations_at(reader, said, line, sides)
        self._equations = [
            each for each in found if any(var.name not in directed for var in free_variables(each.pattern.old))
        ]
        self._instances = cache(Pattern.instances)
        self._read = cache(lambda equation: equation.read_under(reader, table))

    def confirmations(self, step: Step) -> tuple[Confirmation, ...]:
        if not step.sides or not step.claim or step.preset or step.corollaries or not has_sort(step.claim):
            return ()
        start = _Rewritten(*step.sides)
        found = {each[:2]: each for each in reversed(list(self._rewritings(step, start)))}
        likely = sorted((each for each in reversed(found.values()) if each.used), key=lambda each: each.distance)
        likely = [each for each in likely if each.strangers <= start.strangers][:_MOST_CONFIRMATIONS]
        return tuple(filter(None, (self._confirmation(step, each) for each in (start, *likely))))

    def _rewritings(self, step: Step, start: _Rewritten) -> Iterator[_Rewritten]:
        """Each equation by itself; then all of them, on one side and on both, with the plainest or the newest first."""
        equations = self._bearing_on(step, start)
        for each in equations:
            yield self._once(start, [each], left=True, right=True)
        for (left, right), order in product(_SIDES, (_plainest_first, _as_said)) if equations else ():
            found = start
            for _ in range(_ROUNDS):
                yield (found := self._once(found, order(self._bearing_on(step, found)), left=left, right=right))

    def _bearing_on(self, step: Step, sides: _Rewritten) -> list[Equation]:
        """An equation is turned round only where its own left side is of no use."""
        found: list[Equation] = []
        speakers: dict[Term, Saying] = {}
        for each in self._equations:
            parts = self._instances(each.pattern, sides.left) ^ self._instances(each.pattern, sides.right)
            newest = [
                speakers.setdefault(part, each.saying).breath is each.saying.breath
                for part in parts
                if not each.is_reversed or part in speakers
            ]
            is_newest = any(newest) or (each.is_reversed and len(newest) < len(parts))
            is_used = any(other.tokens == each.tokens and other is not each for other in (*found, *sides.used))
            if is_newest and each.in_force and not is_used and not self._repeats(step, each):
                found.append(each)
        return found[:_MOST_EQUATIONS]

    def _repeats(self, step: Step, equation: Equation) -> bool:
        """No step is its own premise, and a lone formula is none the truer for having been said before."""
        if _covers(equation.saying.guess.span, step.span):
            return True
        read = self._read(equation) if len(self._line.chain.links) == 1 or equation.saying.role == "reason" else None
        ends = (read[0].old, read[0].new) if read else ()
        is_same = bool(ends) and all(any(alike(end, side) for side in step.sides or ()) for end in ends)
        return is_same and equation.saying.role in ("claim", "reason")

    def _once(self, sides: _Rewritten, equations: Sequence[Equation], *, left: bool, right: bool) -> _Rewritten:
        patterns: list[tuple[Equation, Pattern]] = [(each, read[0]) for each in equations if (read := self._read(each))]
        used = dict.fromkeys(sides.used)

        def changed(side: Term, other: Term) -> Term:
            shared = {part for _, pattern in patterns for part in self._instances(pattern, other)}

            def change(term: Term, bound: Sequence[str]) -> Term | None:
                for equation, pattern in patterns if term not in shared else ():
                    if (new := pattern.at(term, bound)) is not None:
                        used[equation] = None
                        return new
                return None

            return rewritten(side, change)

        one, other, _ = sides
        return _Rewritten(changed(one, other) if left else one, changed(other, one) if right else other, tuple(used))

    def _confirmation(self, step: Step, sides: _Rewritten) -> Confirmation | None:
        claim = op(step.relation, sides.left, sides.right)
        readings = [read for each in sides.used if (read := self._read(each))]
        guesses = {each.var: each for _, found in readings for each in found.guesses} | self._table.declared
        new = (each for each in guesses_for([claim], guesses) if each.var not in step.context.declared)
        context = step.context.declaring(*(map(_as_random, new) if _has_a_mean(claim) else new))
        if not has_sort(claim) or any(_loses_randomness(pattern, context) for pattern, _ in readings):
            return None
        claim, conventions = by_conventions(claim, context)
        if not (sides.used or conventions):
            return None
        doubts = (doubt for _, found in readings for doubt in found.readings[0].remarks.doubts)
        stated = [each.saying.guess for each in sides.used]
        lines = tuple(
            each.saying.guess.span for each in sides.used if each.saying.role == "claim" and each.saying.guess.span
        )
        way = Restated.SUBSTITUTED() if sides.used else Restated.BY_CONVENTION()
        return Confirmation(way, claim, _guessing(context, (*stated, *doubts, *conventions)), lines)


def _plainest_first(equations: list[Equation]) -> list[Equation]:
    return sorted(equations, key=lambda each: len(list(subterms(each.pattern.new))))


def _as_said(equations: list[Equation]) -> list[Equation]:
    return equations


def _covers(outer: Span | None, inner: Span) -> bool:
    return bool(outer and outer.cell == inner.cell and outer.start <= inner.start <= inner.end <= outer.end)


def _guessing(context: Context, guesses: Sequence[Guess]) -> Context:
    return context.assuming(*(Hypothesis(TRUE, guess=each, span=each.span) for each in dict.fromkeys(guesses)))


def _has_a_mean(claim: Term) -> bool:
    return any(isinstance(part, Op) and part.kind in kinds_with(Is.AVERAGE) for part in subterms(claim))


def _may_vary(var: Var) -> bool:
    return var.sort != INTEGER and not isinstance(var.sort, SetOf)


def _as_random(declaration: Declaration) -> Declaration:
    """A name that an equation brings under an expectation must not be taken out of it."""
    is_open = declaration.guess and _may_vary(declaration.var) and not declaration.randomness
    return replace(declaration, randomness=Randomness()) if is_open else declaration


def _loses_randomness(pattern: Pattern, context: Context) -> bool:
    is_known = all(var in context.declared for var in free_variables_of((pattern.new,)) if var not in pattern.general)
    is_lost = is_known and context.is_random(pattern.old) and not context.is_random(pattern.new)
    return is_lost and any(map(_may_vary, free_variables(pattern.new)))
