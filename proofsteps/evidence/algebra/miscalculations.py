"""An equation whose algebra works out only after one change, by itself or from the equations around it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, islice

from proofsteps.evidence.algebra.changes import (
    Change,
    changes,
    negated,
    of_arithmetic,
    of_index,
    of_names,
    shortened,
    without_a_term,
)
from proofsteps.evidence.algebra.facts import Fact, Skimmed
from proofsteps.evidence.algebra.parts import ARITHMETIC, INFINITY, Equation, Part, keys_of, unsigned
from proofsteps.evidence.algebra.shapes import inverted_grams, is_similarity
from proofsteps.evidence.algebra.stand_ins import IMAGINARY, roles_in
from proofsteps.evidence.algebra.suppositions import Supposing
from proofsteps.evidence.weights import score
from proofsteps.evidence.written.names import names_in
from proofsteps.evidence.written.page import Row
from proofsteps.language.evidence import Evidence, present
from proofsteps.language.messages.verdicts import Sign
from proofsteps.read.formula.syntax.pieces import spelt

_MOST_FACTS = 3
_MOST_TOUCHING = 4
_MOST_SETS = 40
_MOST_SUPPOSITIONS = 8
_MOST_CHANGES = 400
_FEW_MARKS = 24
_MOST_REMEMBERED = 1 << 16
# Steps that showed no sign, by their spelling and that of their facts: an editor has them read again after each key.
_faultless: set[int] = set()


def miscalculated(skimmed: Skimmed, row: Row, link: int) -> Iterator[Evidence]:
    readings = skimmed.readings(row)
    if not _is_equation(row, readings[0], link):
        return
    facts = skimmed.facts_for(row, link)
    spelling = hash((*(each.key for each in readings[0]), link, *((keys_of(f.equation), f.is_near) for f in facts)))
    if spelling in _faultless:
        return
    searches = [_Search(row, link, sides, facts) for sides in readings]
    if searches[0].may_be_complex:
        if any(each.text == "|" for side in searches[0].sides for each in side.within):
            return  # a stand-in for a function does not turn with its argument, as a conjugate does
        searches.insert(0, _Search(row, link, readings[0], facts, is_complex=True))
    found = None if searches[0].holds_alone() else next(filter(None, map(_Search.best_mend, searches)), None)
    if found and not any(each.holds() for each in searches):
        yield found
        return
    if len(_faultless) > _MOST_REMEMBERED:
        _faultless.clear()
    _faultless.add(spelling)


def _is_equation(row: Row, sides: Sequence[Part], link: int) -> bool:
    if not (0 <= link < len(row.links) and row.links[link].relation == "=" and not row.links[link].defines):
        return False
    pair = sides[link : link + 2]
    return all(each.pieces or each.kind == "number" for each in pair) and any(
        each.heads and each.parts for each in pair
    )


class _Search:
    def __init__(self, row: Row, link: int, parts: list[Part], facts: list[Fact], *, is_complex: bool = False) -> None:
        self.row, self.link, self.parts, self.facts, self.is_complex = row, link, parts, facts, is_complex
        self.sides: Equation = (parts[link], parts[link + 1])
        self.roles = roles_in(self.sides)
        self.heads = Counter((*self.sides[0].heads, *self.sides[1].heads))
        self.derives = any(each.kind == "derivative" or each.primes for side in self.sides for each in side.within)
        self.alone = self._supposing(())

    @property
    def may_be_complex(self) -> bool:
        return not IMAGINARY.isdisjoint(self.heads.keys() - self.roles.indices)

    @cached_property
    def _is_long(self) -> bool:
        return sum(len(each.marks) for each in self.row.sides[self.link : self.link + 2]) >= _FEW_MARKS

    @cached_property
    def _goes_on(self) -> bool:
        """A short step of a long calculation is no equation to be solved."""
        return sum(len(each.marks) for each in self.row.sides) >= 2 * _FEW_MARKS and len(self.row.links) > 2

    def _supposing(self, facts: Sequence[Fact]) -> Supposing:
        return Supposing(self.sides, [each.equation for each in facts], is_complex=self.is_complex)

    def _lone(self, facts: Sequence[Fact]) -> list[str]:
        """The unknowns that stand just once, and so cannot cancel. A derivative may do away with some."""
        counts = Counter(self.heads)
        counts.update(head for each in facts for head in each.heads)
        spared = {*self.roles.sizes, *self.roles.indices, INFINITY, *"ijkt"}
        if self.derives:
            bodies = (each.parts[0] for side in self.sides for each in side.within if each.kind == "derivative")
            spared.update(*(each.heads for each in bodies if each.kind not in ("name", "call")))
            spared.update(*(each.equation[1].heads for each in facts if each.equation[0].parts))
        for fact in facts:  # the parameters of a definition
            spared.update(*(each.heads for each in fact.equation[0].parts if fact.equation[0].is_call))
        return [head for head, count in counts.items() if count == 1 and head not in spared]

    @cached_property
    def suppositions(self) -> list[tuple[tuple[Fact, ...], list[str], Supposing]]:
        """The smallest sets of facts with which at most one unknown, that of a wrong letter, stands alone."""
        pending: list[tuple[int, ...]] = [()]
        found = []
        for places in islice(pending, _MOST_SETS):
            facts = tuple(self.facts[place] for place in places)
            lone = self._lone(facts)
            if not lone or (self._is_long and len(lone) == 1 and lone[0] in self.heads):
                found.append((facts, lone, self._supposing(facts) if facts else self.alone))
            others = (each for each in self._further(lone, len(places)) if self._is_new(each, facts))
            for place in islice(others, 2 if lone else _MOST_TOUCHING) if len(places) < _MOST_FACTS else ():
                if (more := tuple(sorted((*places, place)))) not in pending:
                    pending.append(more)
        return found[:_MOST_SUPPOSITIONS]

    def _is_new(self, place: int, facts: Sequence[Fact]) -> bool:
        """Two formulas for one thing may belong to two cases."""
        return all(each.equation[0].key != self.facts[place].equation[0].key for each in facts)

    def _further(self, lone: list[str], count: int) -> Iterator[int]:
        for place, fact in enumerate(self.facts):
            head = fact.equation[0]
            defines = head.kind not in ARITHMETIC and (head.heads or ("",))[0] in (lone or self.heads)
            if lone:
                is_apt = defines or (fact.is_near and lone[0] in fact.heads)
            else:
                is_apt = count < 2 and (defines or (fact.is_near and len(self.heads.keys() & fact.heads) > 1))
            if is_apt:
                yield place

    def holds_alone(self) -> bool:
        return not self._lone(()) and self.alone.always(*self.sides, agrees=True)

    def holds(self) -> bool:
        return any(each.always(*self.sides, agrees=True) for *_, each in self.suppositions)

    @cached_property
    def _names(self) -> list[Part]:
        named = (
            each for side in self.sides for each in side.within if (each.kind == "name" or each.is_call) and each.pieces
        )
        counting = self.roles.indices | self._letters
        return list({each.text: each for each in named if each.text not in counting}.values())

    @cached_property
    def _letters(self) -> frozenset[str]:
        counters = (each.letters[0] for side in self.sides for each in side.within if each.kind in ("total", "ranging"))
        return frozenset(each for each in (*self.roles.sizes, *self.roles.indices, *counters) if "_" not in each)

    @cached_property
    def _all_changes(self) -> list[tuple[int, Change]]:
        of_values = partial(of_arithmetic, sizes=sorted(each for each in self.roles.sizes if "_" not in each))
        of_indices = partial(of_index, letters=sorted(self._letters))
        found = (
            (place, change)
            for place in (1, 0)
            for change in chain(negated(self.sides[place]), changes(self.sides[place], of_values, of_indices))
        )
        return list(islice(chain(found, self._renamings(())), _MOST_CHANGES))

    def _renamings(self, lone: Sequence[str], facts: Sequence[Fact] = ()) -> Iterator[tuple[int, Change]]:
        """A constant for a random variable is how taking a mean looks, and a derivative hides what depends on what."""
        constants = self.roles.constants
        means = (each for side in self.sides for each in side.within if each.kind == "mean" and each.text[0] == "E")
        laws = {name for each in means for name in names_in(each.pieces[1:2]) if each.text.startswith("E_")}

        def renamed(part: Part) -> Iterator[Change]:
            names = [each for each in self._names if part.text in constants or each.text not in constants]
            return of_names(part, names if part.text not in laws else (), lone)

        for place in (1, 0) if facts or not self.derives else ():
            yield from ((place, each) for each in changes(self.sides[place], renamed))

    def best_mend(self) -> Evidence | None:
        """A fact counts only if the mended step needs it."""
        found: list[Evidence] = []
        for facts, lone, supposing in self.suppositions:
            if not supposing.has_values(*self.sides):
                continue
            if not lone and supposing.always(*self.sides, agrees=True):
                return None
            mending = [
                (place, change)
                for place, change in (self._renamings(lone, facts) if lone else self._all_changes)
                if supposing.always(change.new, self.sides[1 - place], agrees=True)
                if not supposing.voids(self.sides[place], change.new)
                if not (facts and self.alone.always(change.new, self.sides[1 - place], agrees=True))
            ]
            is_telling = mending and supposing.mostly_differ(*self.sides)
            if is_telling and (not facts or (supposing.varies(*self.sides) and not supposing.collapses())):
                is_copy = any(_is_copy((each.new, self.sides[1 - place]), facts) for place, each in mending)
                mending.sort(key=lambda each: self._likelihood(*each), reverse=True)
                found += (self._evidence(facts, supposing, *each, is_copy=is_copy) for each in mending)
                break
        return max(found or self._lost_terms(), key=lambda each: score(each.features), default=None)

    def _likelihood(self, place: int, change: Change) -> tuple[bool, int, bool]:
        """Best is a change that restores a part of another side, then one in the later side, then one of a token."""
        own = self.sides[place]
        others = {each.key for side in self.parts if side is not own for each in side.within}
        restored = {each.key for each in change.new.within if each.parts} - {each.key for each in own.within}
        return bool(place and restored & others), place, change.start < change.end

    def _lost_terms(self) -> Iterator[Evidence]:
        """A derivative that is right for all the terms of a function but one."""
        left, right = self.sides
        is_general = left.primes and left.parts[-1].kind == "name"  # at a given point, a term may be known to vanish
        is_derivative = (left.kind == "derivative" or is_general) and right.heads
        for facts, lone, supposing in self.suppositions if is_derivative else ():
            if lone or len(facts) > 1 or not all(map(_defines_a_function, facts)):
                continue
            for body, term in without_a_term(facts[0].equation[1] if facts else left.parts[0] if left.parts else left):
                shorter = Supposing(self.sides, [(facts[0].equation[0], body)]) if facts else supposing
                derivative = left if facts else left.having((body, *left.parts[1:]))
                if shorter.always(derivative, right, agrees=True) and supposing.mostly_differ(left, right):
                    features = present(works_out=True, by_earlier_line=facts, of_a_term=True)
                    yield Evidence(Sign.LOST_DERIVATIVE(term=spelt(term.pieces)), features)

    def _holds_without_terms(self, supposing: Supposing) -> bool:
        """Two terms that one change would cancel may both be known to vanish."""
        left, right = self.sides
        return any(supposing.always(each, right, agrees=True) for each in shortened(left))

    def _evidence(
        self, facts: Sequence[Fact], supposing: Supposing, place: int, change: Change, *, is_copy: bool
    ) -> Evidence:
        beyond = self.link + (1 if place else -1)
        far = self.parts[beyond + place] if _is_equation(self.row, self.parts, beyond) else None
        mends_both = far is not None and supposing.always(change.new, far, agrees=True)
        parts = [part for each in (self.sides, *supposing.equations) for side in each for part in side.within]
        is_twin = bool(facts) and change.text.lower() == spelt(change.pieces).lower()  # as an estimate U is of u
        opens_anew = not (self.link or all(map(_defines_a_function, facts)))
        features = present(
            works_out=True,
            by_earlier_line=facts,
            by_later_line=any(each.is_later for each in facts),
            may_be_parallel=change.slip in ("name", "counter", "index") and (is_twin or opens_anew),
            by_several_lines=len(facts) > 1,
            mends_both=mends_both and far and not (is_copy and _is_copy((change.new, far), facts)),
            only_a_copy=is_copy or (not mends_both and unsigned(self.sides[0]) == unsigned(self.sides[1])),
            of_a_name=change.slip in ("name", "counter"),
            drops_terms=not mends_both and self._holds_without_terms(supposing),
            among_matrices=(change.slip in ("factor", "number") and any(map(inverted_grams, parts)))
            or (change.slip == "name" and any(map(is_similarity, parts))),
            among_means=facts and any(each.kind == "mean" and each.text.startswith("E") for each in parts),
            of_an_index=change.slip == "index",
            few_parts=not (self._is_long or change.slip == "operator" or (not facts and self._goes_on)),
            same_start=any(each.equation[0].key == self.sides[0].key for each in facts),
        )
        likely = change.rewording(self.row.sides[self.link + place].pieces)
        if facts:
            sign = Sign.WORKS_OUT_FROM(facts=tuple(each.text for each in facts), old=likely.old, new=likely.new)
        else:
            sign = Sign.WORKS_OUT(old=likely.old, new=likely.new)
        return Evidence(sign, features, likely)


def _is_copy(mended: Equation, facts: Sequence[Fact]) -> bool:
    """If the mended step only repeats itself or an earlier line, the change may be the very thing that it says."""
    return len(keys := keys_of(mended)) == 1 or any(keys == keys_of(each.equation) for each in facts)


def _defines_a_function(fact: Fact) -> bool:
    """From any other equation, a line with other names or indices may be the same thing said of something else."""
    head = fact.equation[0]
    return head.is_call and len(head.parts) > head.indices == 0
