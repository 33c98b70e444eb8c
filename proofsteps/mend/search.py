"""The search for repairs: small edits under which a failing step, and its neighbours, pass on the stored worlds."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import cast

from proofsteps.judge.form import count_unused_binders, is_well_formed
from proofsteps.language.build import ZERO
from proofsteps.language.chains import FLIPPED, RELATIONS, Relation, composed
from proofsteps.language.context import Context
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.operators import OPERATORS, Is
from proofsteps.language.terms import Op, Term, Var
from proofsteps.language.variables import subterms
from proofsteps.mend import tidy
from proofsteps.mend.edits import SmallEdit, small_edits, symbols_of_another_sort
from proofsteps.mend.fitting import fitted_edits, fitted_numbers
from proofsteps.mend.likelihood import by_likelihood, cancels, likeliest, unordered
from proofsteps.mend.sites import Surroundings
from proofsteps.mend.trial import TOUCHING, Trial

_Source = Callable[[int, Term], Iterable[SmallEdit]]
_WORK = 60_000  # edits tried on one side, times its size
_MOST_EDITS = 1500
_MOST_PAIRS = 1500
_BEFORE_FITTING = 1.25  # edits up to this cost are tried before any is fitted
_PAIRED_COST = 1.06
_MOST_COPIES = 5
_UNLIKE_COPIES = 80  # past these, a later line is only edited in the way that the one before was
_MOST_FOLLOWED = 4
_MARGIN = 0.4  # how far past the best repair the search goes on
_LEAVES_A_FINDING = 1.6
_WEAKENING = 2.9  # an inequality for an equality says less than the author meant to
_STILL_RANDOM = 1.25  # a random side against a sure one most often lacks its expectation
_AGAINST_THE_FLOW = 0.4  # a line is more likely to be wrong than the one that it was derived from
_COPIED_FROM_ABOVE = 0.8  # a slip in an earlier line would have had to vanish again by itself
_AN_IDENTITY = 0.25  # for which the author would rather have written =
_FROM_ZERO = 0.5  # a gap from 0 has no scale
_MENDS_ANOTHER = 0.3
_PADDING = 0.2  # any bound holds once it is given a term of the other side
_VERBATIM = 0.16  # for each line into which the slip was copied as it stands
_BRINGS_EXP = (Slip.LOST_OPERATOR, Slip.WRONG_OPERATOR)
_WEAKER: dict[Relation, Relation] = {
    each: cast("Relation", OPERATORS[FLIPPED[each]].negation) for each in RELATIONS if OPERATORS[each].has(Is.STRICT)
}


@dataclass(frozen=True, slots=True)
class Lines:
    """A chain for the search. Step i links sides i and i + 1; its relation is None if it was not judged.

    `failing` are the findings. A side that is None, or `frozen`, cannot be edited.
    """

    sides: tuple[Term | None, ...]
    relations: tuple[Relation | None, ...]
    failing: frozenset[int]
    context: Context
    frozen: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Repair:
    """Edits by the position of their side, or else one step's new relation. It mends the steps in `mends`."""

    cost: float
    mends: frozenset[int]
    edits: tuple[tuple[int, SmallEdit], ...] = ()
    relation: tuple[int, Relation] | None = None

    def agrees_with(self, other: "Repair", trial: Trial) -> bool:
        """Whether they only spell the same values in two ways."""
        ours, theirs = dict(self.edits), dict(other.edits)
        is_alike = bool(ours) and ours.keys() == theirs.keys()
        return is_alike and all(trial.passes(ours[at].side, "=", theirs[at].side) for at in ours)


def _adds_names(edit: SmallEdit) -> bool:
    before, after = (sum(isinstance(part, Var) for part in subterms(each)) for each in (edit.old, edit.new))
    return edit.kind is Slip.LOST_TERM and after > before


class Search:
    def __init__(self, lines: Lines, trial: Trial) -> None:
        self.lines, self.trial = lines, trial
        self._ranked: dict[int, list[SmallEdit]] = {}

    def repairs(self, step: int) -> list[Repair]:
        """The likeliest first."""
        found = list(self._new_relations(step))
        formed = [p for p in (step + 1, step) if (side := self.lines.sides[p]) and self._is_formed(side)]
        positions = formed if len(formed) == 2 else [p for p in (step + 1, step) if p not in formed]
        positions = [position for position in positions if self._is_editable(position)]
        for source in (self._single_edits, self._paired_edits):
            if not any(repair.edits and repair.cost < _LEAVES_A_FINDING + 0.8 for repair in found):
                for position in positions:
                    against = self._against_the_flow(position) if position == step and len(formed) == 2 else 0.0
                    found += self._edits_of(position, step, source, found, against)
        return sorted(found, key=lambda repair: repair.cost)

    def _against_the_flow(self, position: int) -> float:
        """The first side is what the chain sets out from, so it is the least likely; more so if the chain is long.

        A line that an inequality leads to may be wrong although that step holds.
        """
        if position and self.lines.relations[position - 1] not in ("=", None):
            return _AGAINST_THE_FLOW / 2
        return _AGAINST_THE_FLOW * (1 if position else 1.5 if len(self.lines.sides) == 2 else 2)

    def _is_formed(self, side: Term) -> bool:
        return is_well_formed(side, self.lines.context)

    def _is_editable(self, position: int) -> bool:
        return self.lines.sides[position] is not None and position not in self.lines.frozen

    def _new_relations(self, step: int) -> Iterator[Repair]:
        lines = self.lines
        old, left, right = lines.relations[step], lines.sides[step], lines.sides[step + 1]
        if not (old and left and right and self._is_formed(left) and self._is_formed(right)):
            return
        others = [each for position, each in enumerate(lines.relations) if each and position != step]
        direction = composed(*others)
        # Under a guessed context an equation is a finding for the edit that mends it, and that should come first.
        weakening = _WEAKENING * (2 if lines.context.guesses else 1)
        options: list[tuple[Relation, float]] = [("<=", weakening), (">=", weakening)]
        if old != "=":
            # A sign that ran against the rest of its chain is the plainest of slips.
            runs_against = direction not in ("=", None) and not composed(old, *others)
            looseness = _FROM_ZERO if ZERO in (left, right) else self._looseness(step, left, right)
            flip = 0.6 if runs_against else 1.0 + looseness
            options = [(_WEAKER.get(old, old), 0.7), (FLIPPED[old], flip), (FLIPPED[_WEAKER.get(old, old)], flip + 0.4)]
        for new, cost in options:
            if new != old and self.trial.passes(left, new, right):
                turns = direction is not None and composed(new, *others) is None
                leaves = any(neighbour in lines.failing for neighbour in (step - 1, step + 1))
                yield Repair(
                    cost + (1.6 if old == "=" else 0.9) * turns + 0.6 * leaves, frozenset([step]), relation=(step, new)
                )
                return

    def _around(self, position: int) -> Surroundings:
        sides = self.lines.sides
        nearest = sorted((p for p in range(len(sides)) if p != position), key=lambda p: abs(p - position))
        side = sides[position]
        assert side
        return Surroundings(side, self.lines.context, tuple(each for p in nearest if (each := sides[p])))

    def _single_edits(self, position: int, target: Term) -> Iterator[SmallEdit]:
        around = self._around(position)
        if position not in self._ranked:
            most = min(_MOST_EDITS, _WORK // tidy.size(around.side))
            edits = small_edits(around.side, around.context, around.others)
            edits += [] if self._is_formed(around.side) else symbols_of_another_sort(around)
            self._ranked[position] = likeliest(by_likelihood(edits, around), most)
        ranked = self._ranked[position]
        first = bisect(ranked, _BEFORE_FITTING, key=lambda edit: edit.cost)
        yield from ranked[:first]
        numbers = fitted_numbers(around.side, target, self.trial)
        fitted = by_likelihood([*numbers, *fitted_edits(around, target, self.trial)], around)
        yield from sorted(ranked[first:] + fitted, key=lambda edit: edit.cost)

    def _paired_edits(self, position: int, _target: Term) -> list[SmallEdit]:
        """Two likely edits at once, those that lie close together first."""
        side = self._around(position).side
        likely = [edit for edit in small_edits(side, self.lines.context) if edit.cost < _PAIRED_COST]
        pairs = [
            (
                one.cost + other.cost - 0.15 * min(shared, 3) - 0.4 * (one.kind == other.kind == Slip.WRONG_SIGN),
                one,
                other,
            )
            for one, other in combinations(sorted(likely[:150], key=lambda edit: edit.path), 2)
            if (shared := tidy.shared_length(one.path, other.path)) < len(one.path)
        ]
        pairs.sort(key=lambda pair: pair[0])
        edits = []
        for cost, one, other in pairs[: min(_MOST_PAIRS, _WORK // tidy.size(side))]:
            both = tidy.replaced(other.side, one.path, one.new)
            slip = one.slip if one.slip == other.slip else Slip.SEVERAL(slips=(one.slip, other.slip))
            edits.append(SmallEdit(both, side, both, slip, cost + 0.3, is_pair=True))
        return [edit for edit in edits if not cancels(edit)]

    def _edits_of(self, position: int, step: int, source: _Source, known: list[Repair], extra: float) -> list[Repair]:
        side, target = self.lines.sides[position], self.lines.sides[2 * step + 1 - position]
        assert side and target
        best = min((repair.cost for repair in known), default=float("inf"))
        direction = 1 if position > step else -1
        idle = count_unused_binders(side)
        is_lopsided = self.lines.context.is_random(side) != self.lines.context.is_random(target)
        margin = _MARGIN + _MENDS_ANOTHER * (step + direction in self.lines.failing)
        found: list[Repair] = []
        unfinished: list[Repair] = []
        for edit in source(position, target):
            if edit.cost + extra > min([best, *(each.cost + _LEAVES_A_FINDING for each in unfinished)]) + margin:
                break
            if self._mends(step, position, edit.side, target) and count_unused_binders(edit.side) <= idle:
                is_pinned = self._mends_equality(step + direction, position, edit.side)
                if not is_pinned and self.lines.relations[step] != "=" and self._says_nothing(edit, side, target):
                    continue
                cost = edit.cost + extra + (0.0 if is_pinned else self._looseness(step, edit.side, target))
                cost += _STILL_RANDOM * (is_lopsided and not self._evens_out(edit, target))
                cost += _PADDING * (not is_pinned and self.lines.relations[step] != "=" and _adds_names(edit))
                repair = Repair(cost, frozenset([step]), ((position, edit),))
                if finished := self._carried_on(repair, direction, may_follow=False):
                    found.append(finished)
                    best = min(best, finished.cost)
                if not finished or finished.cost >= cost + _LEAVES_A_FINDING:
                    unfinished.append(repair)
        for repair in sorted(unfinished, key=lambda each: each.cost)[:_MOST_FOLLOWED]:
            finished = self._carried_on(repair, direction, may_follow=True) if repair.cost < best else None
            if finished and finished not in found:
                found.append(finished)
                best = min(best, finished.cost)
        return found

    def _mends(self, step: int, position: int, side: Term, target: Term) -> bool:
        """Whether the step passes, and still says something, with `side` at this position and `target` across."""
        relation, before = self.lines.relations[step], self.lines.sides[step : step + 2]
        left, right = (target, side) if position > step else (side, target)
        like = (before[0], before[1]) if before[0] and before[1] else None
        if relation and step not in self.lines.failing:
            relation = _WEAKER.get(relation, relation)  # floating point cannot tell 1 - exp(-100) from 1
        if relation is None or not self.trial.passes(left, relation, right, like=like):
            return False
        # Only repeating the other side, or an earlier line, says nothing.
        earlier = (each for each in self.lines.sides[: min(position, step)] if each)
        # But where a line fails on both hands, the next one may well put its terms in another order.
        may_reorder = position == step and {step - 1, step} <= self.lines.failing
        repeats = left == right if may_reorder else unordered(left) == unordered(right)
        return not repeats and unordered(side) not in map(unordered, earlier)

    def _evens_out(self, edit: SmallEdit, target: Term) -> bool:
        is_random = self.lines.context.is_random
        return is_random(edit.side) == is_random(target) and ("expectation" in edit.operators or not is_random(target))

    def _says_nothing(self, edit: SmallEdit, side: Term, target: Term) -> bool:
        """A negative number is below a positive one, and nearly anything is below an exponential."""
        gains_exp = isinstance(edit.new, Op) and edit.new.kind == "exp" and edit.kind in _BRINGS_EXP
        differ = self.trial.differ_in_sign
        return gains_exp or (differ(edit.side, target) and not (self._is_formed(side) and differ(side, target)))

    def _mends_equality(self, step: int, position: int, side: Term) -> bool:
        """Then the side is what the author meant, however loose the inequality on its other hand."""
        if step not in self.lines.failing or self.lines.relations[step] != "=":
            return False
        target = self.lines.sides[2 * step + 1 - position]
        return target is not None and self._mends(step, position, side, target)

    def _looseness(self, step: int, side: Term, target: Term) -> float:
        """Of all the edits that make an inequality true, the author meant one that gives little away."""
        gaps = self.trial.gaps(side, target) if self.lines.relations[step] != "=" else []
        if gaps and max(gaps) < TOUCHING:
            return _AN_IDENTITY
        return 0.15 + 0.7 * fmean(gaps) + 0.3 * max(gaps) + 0.25 * (min(gaps) > TOUCHING) if gaps else 0.0

    def _carried_on(self, repair: Repair, direction: int, *, may_follow: bool) -> Repair | None:
        """The repair, once the step on the far side of its last edit passes too: a slip may have been copied on."""
        position, edit = repair.edits[-1]
        step, beyond = min(position, position + direction), position + direction
        if not 0 <= step < len(self.lines.relations) or self.lines.relations[step] is None:
            return repair
        target, was_failing = self.lines.sides[beyond], step in self.lines.failing
        assert target
        mends = repair.mends | ({step} if was_failing else set())
        may_follow = may_follow and len(repair.edits) < _MOST_COPIES and self._is_editable(beyond)
        verbatim = self._verbatim_copy(position, beyond, step, edit) if may_follow else None
        # A slip that was copied once is taken out of a later bound too, though that would hold with it.
        if not (verbatim and len(repair.edits) > 1) and self._mends(step, position, edit.side, target):
            cost = 0.5 * self._loosening(step, edit.side, target) - _MENDS_ANOTHER * was_failing
            return replace(repair, cost=repair.cost + cost, mends=mends)
        if may_follow:
            for cost, copy in [(_VERBATIM, verbatim)] if verbatim else self._copies(beyond, step, edit):
                cost += _COPIED_FROM_ABOVE * (direction < 0) + self._loosening(step, copy.side, edit.side)
                longer = Repair(repair.cost + cost, mends, (*repair.edits, (beyond, copy)))
                if finished := self._carried_on(longer, direction, may_follow=True):
                    return finished
        return replace(repair, cost=repair.cost + _LEAVES_A_FINDING) if was_failing else None

    def _loosening(self, step: int, side: Term, target: Term) -> float:
        """An inequality that held before is charged only for what it now gives away besides."""
        left, right = self.lines.sides[step : step + 2]
        before = self._looseness(step, left, right) if left and right and step not in self.lines.failing else 0.0
        return self._looseness(step, side, target) - before

    def _verbatim_copy(self, origin: int, position: int, step: int, edit: SmallEdit) -> SmallEdit | None:
        """The same edit, wherever the next side has the part that it changed. The largest such part is tried first."""
        written, side = self.lines.sides[origin], self.lines.sides[position]
        assert written and side
        around = [edit.path[:depth] for depth in range(len(edit.path))]
        changes = [(tidy.part_at(written, path), tidy.part_at(edit.side, path)) for path in around]
        for old, new in (*changes, (edit.old, edit.new)):
            copy = tidy.substituted(side, old, new)
            if copy != side and self._mends(step, position, copy, edit.side):
                return replace(edit, side=copy, old=old, new=new, path=())
        return None

    def _copies(self, position: int, step: int, edit: SmallEdit) -> list[tuple[float, SmallEdit]]:
        """The edit of the next side that best follows this edit."""
        found: list[tuple[float, SmallEdit]] = []
        if (side := self.lines.sides[position]) and self._is_formed(side) and self.trial.passes(side, "=", edit.side):
            return found  # it does not have the slip
        for tried, copy in enumerate(self._single_edits(position, edit.side)):
            if found and copy.cost > found[0][1].cost + _MARGIN:
                break
            if tried > _UNLIKE_COPIES and copy.slip != edit.slip:
                continue
            if self._mends(step, position, copy.side, edit.side):
                unlikeness = (
                    0.3 * (copy.slip != edit.slip) + 0.1 * ((copy.old, copy.new) != (edit.old, edit.new)) - 0.05
                )
                scales_both = edit.kind is copy.kind is Slip.WRONG_FACTOR and not (edit.path or copy.path)
                found.append((_VERBATIM if scales_both else 0.35 * copy.cost + unlikeness, copy))
        return sorted(found, key=lambda each: each[0] + self._looseness(step, each[1].side, edit.side))[:1]
