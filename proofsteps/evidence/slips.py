"""A small edit as evidence: it counts for less where a missing hypothesis or definition would look the same."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isclose, isfinite

from proofsteps.evidence.kinds import Suspects, in_order, is_made_to_fit
from proofsteps.evidence.weights import score
from proofsteps.judge.form import is_well_formed
from proofsteps.judge.tasks import Statement
from proofsteps.language.build import ZERO, op
from proofsteps.language.chains import Chain, Step, composed
from proofsteps.language.context import Context
from proofsteps.language.evidence import Evidence, Feature, present
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.messages.verdicts import Sign
from proofsteps.language.sorts import INTEGER
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.mend.edits import SmallEdit, small_edits
from proofsteps.mend.fitting import fitted_edits
from proofsteps.mend.likelihood import cancels
from proofsteps.mend.signs import with_likely_signs
from proofsteps.mend.sites import Surroundings
from proofsteps.mend.tidy import size
from proofsteps.mend.trial import Trial

_WORK = 15_000  # edits tried on one side, times its size
_COST_OF_RANDOM = 5
_MOST_COST = 1.6
_MOST_FITTED_COST = 1.9
_LEAST_WORLDS = 6
_LEAST_FAILURES = 3
_MOST = 0.65
_LIKELY_COST = 1.2
_LEAST_SIDE_SIZE = 8


class _Link:
    """A failing step, with worlds in which to try one of its sides edited."""

    def __init__(self, step: Step, sides: tuple[Term, Term], seed: int) -> None:
        self.step, self.sides, self.seed = step, sides, seed
        self.relation = composed(step.relation) or "="
        self.is_equation = self.relation == "="
        self.is_formed = is_well_formed(op("=", *sides), step.context)

    @cached_property
    def context(self) -> Context:
        return with_likely_signs(self.step)

    @cached_property
    def trial(self) -> Trial:
        failing = Statement(self.sides[0], self.relation, self.sides[1], self.context) if self.is_formed else None
        return Trial(self.context, self.sides, failing=failing, seed=self.seed)

    @cached_property
    def outcomes(self) -> list[bool | None]:
        worlds = range(len(self.trial.worlds))
        return [
            self.is_formed and self.trial.holds(self.sides[0], self.relation, self.sides[1], each) for each in worlds
        ]

    @cached_property
    def fails_widely(self) -> bool:
        """An equation that fails only here and there lacks a hypothesis, such as that a sum is not empty."""
        failures = self.outcomes.count(False)
        if not self.is_equation:
            return failures > 0
        # That both sides vanish, as an empty sum does, speaks for nothing.
        telling = sum(self.trial.value(self.sides[0], world) != 0 for world, held in enumerate(self.outcomes) if held)
        return failures >= max(telling / 2, _LEAST_FAILURES)

    def is_mended_by(self, side: Term, *, on_right: bool) -> bool:
        left, right = (self.sides[0], side) if on_right else (side, self.sides[1])
        # An identity may have a pole that the slip had not, as the sum of a geometric series does at 1.
        like = None if self.is_equation else self.sides
        if not self.fails_widely or not self.trial.passes(left, self.relation, right, like=like):
            return False
        worlds = range(len(self.trial.worlds))
        held = [world for world in worlds if self.trial.holds(left, self.relation, right, world)]
        if not self.is_equation:
            return len(held) >= _LEAST_WORLDS
        held = [world for world in held if isfinite(self.trial.value(left, world) or 0)]
        mended = sum(self.outcomes[world] is False for world in held)
        return (
            mended >= max(_LEAST_FAILURES, _MOST * self.outcomes.count(False))
            and len(held) >= min(_LEAST_WORLDS, _MOST * len(worlds))
            and self._sizes_vary(held)
            and (ZERO in self.sides or any(self.trial.value(left, world) != 0 for world in held))
        )

    def is_voided_by(self, edit: SmallEdit) -> bool:
        """Whether the edit makes a factor or a term 0, as a for the 1 of (1 - a) y does. So would a hypothesis."""
        factors = (
            each
            for part in subterms(edit.side)
            if isinstance(part, Op) and part.kind in ("mul", "add")
            for each in part.args
        )
        new = set(factors).difference(*map(subterms, self.sides))
        return any(map(self.vanishes, new))

    def vanishes(self, term: Term) -> bool:
        return all(self.trial.value(term, world) == 0 for world in range(len(self.trial.worlds)))

    def _sizes_vary(self, worlds: list[int]) -> bool:
        """Where only sums of one term have a value, many an edit passes."""
        sizes = (var for var in free_variables_of(self.sides) if var.sort == INTEGER and var in self.context.declared)
        free = (var for var in sizes if not self.context.definitions_of(var) and not self.context.is_random(var))
        return all(len({self.trial.value(var, world) for world in worlds}) > 1 for var in free)


def mending_slip(chain: Chain, position: int, failing: frozenset[int], seed: int) -> Evidence | None:
    """The most telling edit of one side that makes an identity of this step, or mends the steps on both sides of it."""
    links = {
        place: _Link(step, step.sides, seed)
        for place, step in enumerate(chain.steps)
        if abs(place - position) <= 1 and place in failing and step.sides
    }
    found: list[Evidence] = []
    for on_right, far in ((True, position + 1), (False, position - 1)) if position in links else ():
        found += _slips(chain, links[position], links.get(far), on_right=on_right)
        if any(Feature.LIKE_A_HYPOTHESIS not in each.features for each in found) and position - 1 not in links:
            break
    return max(found, key=lambda each: score(each.features), default=None)


def constant_gap(step: Step, seed: int) -> Evidence | None:
    """No hypothesis can make x + 1 equal to x, and no value of x solves it."""
    if step.relation != "=" or not step.sides or not free_variables_of(step.sides):
        return None
    if not all(map(_is_polynomial, step.sides)):
        return None  # a norm or a function may be constant only by the way that it was guessed
    trial = _Link(step, step.sides, seed).trial
    pairs = [[trial.value(side, world) for side in step.sides] for world in range(len(trial.worlds))]
    gaps = [left - right for left, right in pairs if left is not None and right is not None and isfinite(left - right)]
    if (
        len(gaps) < 2 * _LEAST_WORLDS
        or not all(isclose(gap, gaps[0], rel_tol=1e-12, abs_tol=1e-9) for gap in gaps)
        or not gaps[0]
    ):
        return None
    return Evidence(Sign.CONSTANT_GAP(gap=f"{abs(gaps[0]):.4g}"), (Feature.CONSTANT_GAP,))


def _is_polynomial(term: Term) -> bool:
    match term:
        case Op("add" | "neg" | "mul", parts):
            return all(map(_is_polynomial, parts))
        case Op("pow", (base, Num())):
            return _is_polynomial(base)
    return isinstance(term, Num | Var)


def fails_widely(step: Step, seed: int) -> bool:
    return step.sides is not None and _Link(step, step.sides, seed).fails_widely


def _slips(chain: Chain, link: _Link, far: _Link | None, *, on_right: bool) -> Iterator[Evidence]:
    if not link.is_equation and far is None:
        return
    # The edit is sought on an equation, if there is one, since few edits pass there by chance.
    lead, other, from_right = (
        (link, far, on_right) if link.is_equation or not (far and far.is_equation) else (far, link, not on_right)
    )
    side, target = lead.sides[from_right], lead.sides[not from_right]
    beyond = other.sides[from_right] if other else None
    suspects = Suspects(
        side, target, beyond if other and other.is_equation else None, lead.step.context, lead.is_equation
    )
    if not lead.is_equation and (lead.step.context.hypotheses or min(size(side), size(target)) < _LEAST_SIDE_SIZE):
        return  # between two inequalities, a short side or a hypothesis lets many edits pass
    twins = list(suspects.other_case())
    if not (twins or suspects.are_possible) or not lead.fails_widely:
        return
    others = (target, *(each for each in chain.sides if each not in (side, target)))
    likely = [edit for edit in small_edits(side, lead.context, others) if edit.cost <= _MOST_COST]
    copies = [_is_near_copy(side, each, likely) for each in (target, beyond) if each is not None]
    # Between two failing equations, the one that does real algebra vouches for the edit.
    is_vouched = suspects.beyond is not None and lead.is_equation and not all(copies)
    tried = _edits(lead, side, others, likely) if is_vouched or not any(copies) else ()
    of_letters = [*twins, *suspects.counters_for_letters()]
    for edit in itertools.chain(of_letters, tried):
        if not lead.is_mended_by(edit.side, on_right=from_right):
            continue
        is_plain = suspects.is_plain(edit) and not lead.is_voided_by(edit)
        features = present(edit_mends=True, of_random=any(map(link.step.context.is_random, link.sides)))
        if other is not None and other.is_mended_by(edit.side, on_right=not from_right):
            is_plain = is_plain or suspects.may_mend_both(edit)
            features += present(mends_both=True, by_inequality=not other.is_equation, like_a_hypothesis=not is_plain)
            yield Evidence(Sign.MENDS_BOTH(edit=edit.said), features)
            if is_plain:
                return
        elif link.is_equation and (edit in of_letters or not any(copies)):
            features += present(
                like_a_hypothesis=not is_plain,
                unlikely_edit=edit.cost > _LIKELY_COST,
                made_to_fit=is_made_to_fit(edit)
                or (edit.kind is Slip.LOST_TERM and lead.vanishes(side))
                or _brings_in(target, side, edit),
                one_letter_in_many=not is_plain and suspects.is_one_letter_in_many(edit),
                constant_side=not (free_variables(side) and free_variables(target)),
            )
            yield Evidence(Sign.MAKES_IDENTITY(edit=edit.said, side="right" if on_right else "left"), features)
            if is_plain and other is None:
                return


def _brings_in(name: Term, side: Term, edit: SmallEdit) -> bool:
    """Any formula for a name becomes an identity once the name is built into it."""
    return name in set(free_variables(edit.side)) - set(free_variables(side)) and size(edit.side) != size(side)


def _is_near_copy(side: Term, neighbour: Term, likely: Sequence[SmallEdit]) -> bool:
    """A neighbour with one thing replaced: that is how the use of a hypothesis looks."""
    return abs(size(neighbour) - size(side)) < 5 and any(in_order(edit.side) == in_order(neighbour) for edit in likely)


def _edits(link: _Link, side: Term, others: tuple[Term, ...], likely: Sequence[SmallEdit]) -> Iterator[SmallEdit]:
    """The first of the `others` is the side that this one should match."""
    target, is_random = others[0], any(each.randomness for each in link.context.declarations)
    most = _WORK // size(side) // (_COST_OF_RANDOM if is_random else 1)
    yield from itertools.islice(itertools.filterfalse(cancels, likely), most)
    if link.is_equation and not is_random:
        fitted = fitted_edits(Surroundings(side, link.context, others), target, link.trial)
        yield from (
            edit for edit in fitted if edit.cost <= _MOST_FITTED_COST and in_order(edit.side) != in_order(target)
        )
