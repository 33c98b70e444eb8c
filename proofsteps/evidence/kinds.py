"""Which edits of a side tell of a slip, and which might only stand in for something that the reader missed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from proofsteps.judge.form import count_unused_binders, is_well_formed
from proofsteps.language.build import ONE, ZERO, op
from proofsteps.language.context import Context
from proofsteps.language.messages.repairs import Slip
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.sorts import INTEGER, Matrix, Scalar, Truth
from proofsteps.language.terms import Binder, Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.mend.edits import SmallEdit
from proofsteps.mend.tidy import everywhere, size, sort_if_any, value_of
from proofsteps.read.formula.syntax.decoration import is_bold

_OF_POWERS = (Slip.WRONG_EXPONENT, Slip.EXTRA_EXPONENT, Slip.LOST_SQUARE)
# No hypothesis that authors leave unsaid has the effect of one of these.
_ARITHMETIC = (
    *(Slip.WRONG_SIGN, Slip.LOST_PLUS, Slip.LOST_MINUS, Slip.REVERSED_DIFFERENCE),
    *(Slip.WRONG_CONSTANT, Slip.INVERTED_FACTOR, Slip.INVERTED_RATIO),
    *(Slip.LOST_BRACKET, Slip.EXTRA_BRACKET, Slip.MISPLACED_BRACKET),
    *_OF_POWERS,
)
_ARITHMETIC_OPERATORS = kinds_with(Is.PLAINLY_MISSED)
_LEAST_MANY = 30
_SIMPLE_FACTOR = 1.6
_LONGEST_NAME = 8  # a longer one is an opaque quantity
_LIGHT = kinds_with(Is.RATIONAL) | {"pow", "sqrt", "pi"}
_OF_NAMING = (
    *(Slip.WRONG_SYMBOL, Slip.WRONG_INDEX, Slip.LOST_INDEX),
    *(Slip.OFF_BY_ONE, Slip.COUNT_OFF_BY_ONE, Slip.SHIFTED_COUNTER),
)
_CONFUSED = kinds_with(Is.PLAINLY_MISTAKEN)
_OF_AMOUNT = (Slip.WRONG_FACTOR, Slip.EXTRA_FACTOR, Slip.LOST_TERM, Slip.EXTRA_TERM, Slip.LOST_COMPLEMENT)


@dataclass(frozen=True)
class Suspects:
    """The edits of `side` that should make it match `target`, and `beyond` too if that is a failing equation's."""

    side: Term
    target: Term
    beyond: Term | None
    context: Context
    is_equation: bool

    def _names(self, term: Term) -> set[Var]:
        """With those in the definitions that it uses, and without those that are defined or have a fixed law."""
        found = list(free_variables(term))
        for var in found:
            found += [new for each in self.context.definitions_of(var) for new in each.mentions() if new not in found]
        return {var for var in found if not self._is_known(var) and var.sort != INTEGER}

    def _is_known(self, var: Var) -> bool:
        declaration = self.context.declared.get(var)
        law = declaration and declaration.randomness and declaration.randomness.law
        return bool(self.context.definitions_of(var)) or (isinstance(law, Op) and not free_variables(law))

    def _uncancelled(self, term: Term, other: Term) -> set[Var]:
        """Names that one side has just once, and the other not at all."""
        counts = Counter(part for part in subterms(term) if isinstance(part, Var))
        return {var for var in self._names(term) - self._names(other) if counts[var] == 1}

    @cached_property
    def _needed(self) -> set[Var]:
        return self._uncancelled(self.target, self.side) if self.is_equation else set()

    @cached_property
    def _strangers(self) -> set[Var]:
        return self._uncancelled(self.side, self.target) if self.is_equation else set()

    @property
    def are_possible(self) -> bool:
        """A step that brings in an unknown name, or does away with several, rests on a definition."""
        may_be_index = all(isinstance(var.sort, Scalar) for var in self._strangers) and bool(self._counters)
        is_number = all(isinstance(var.sort, Scalar) and not is_bold(var.name) for var in self._needed)
        return (
            is_number
            and len(self._needed) <= 1
            and (not self._strangers or (may_be_index and len(self._strangers) == 1) or self.beyond is not None)
        )

    @cached_property
    def _counters(self) -> set[Var]:
        return {part.var for part in subterms(self.side) if isinstance(part, Binder) and part.var.sort == INTEGER}

    def counters_for_letters(self) -> Iterator[SmallEdit]:
        """A letter that only this side has, replaced within a sum by that sum's counter."""
        for var in free_variables(self.side):
            if isinstance(var.sort, Scalar) and var not in free_variables(self.target):
                yield from (
                    SmallEdit(edited, var, counter, Slip.WRONG_SYMBOL(), 1.0)
                    for counter in sorted(self._counters, key=lambda each: each.name)
                    if counter
                    not in free_variables(edited := everywhere(self.side, dict[Term, Term]({var: counter}).get))
                )

    def other_case(self) -> Iterator[SmallEdit]:
        """N for n: a letter that only this side has, replaced by its capital or small form that only the other has."""
        own, across = free_variables(self.side), free_variables(self.target)
        for var in own if self.is_equation else ():
            twins = (each for each in across if each.name == var.name.swapcase() and each not in own)
            for twin in twins if var not in across and isinstance(var.sort, Scalar) else ():
                edited = everywhere(self.side, dict[Term, Term]({var: twin}).get)
                if not any(map(self.context.is_random, (var, twin))) and in_order(edited) != in_order(self.target):
                    yield SmallEdit(edited, var, twin, Slip.WRONG_CASE(), 1.0)

    def is_plain(self, edit: SmallEdit) -> bool:
        if edit.kind is Slip.WRONG_CASE:
            return True
        if not self._is_formed:
            return "transpose" in edit.operators
        before, after = set(free_variables(self.side)), set(free_variables(edit.side))
        if not after <= {*before, *free_variables(self.target)}:
            return False
        if before - after or self._strangers:
            # No definition makes a free letter stand for the counter of a sum.
            return (
                edit.kind is Slip.WRONG_SYMBOL
                and len(before - after) == 1
                and after <= before
                and _uses(edit.side, self._counters) > _uses(self.side, self._counters)
            )
        if sort_if_any(edit.old) == INTEGER and isinstance(edit.new, Num) and before & set(free_variables(edit.old)):
            return False  # that empties a sum, or undoes a recurrence that keeps an invariant
        if isinstance(sort_if_any(edit.old), Truth):
            return edit.kind in (Slip.LOST_COMPLEMENT, Slip.EXTRA_COMPLEMENT)
        if edit.slip == Slip.LOST_OPERATOR(operator="transpose"):
            # A step that transposes a matrix elsewhere does not take it for symmetric.
            written = (self.side, self.target, *(each.body for each in self.context.definitions))
            return isinstance(edit.old, Var) and any(edit.new in subterms(each) for each in written)
        if edit.kind in _OF_POWERS and _doubtful_powers(self.side) != _doubtful_powers(edit.side):
            return False
        if edit.kind is Slip.WRONG_FACTOR and edit.cost > _SIMPLE_FACTOR and _sums(edit.new) != _sums(edit.old):
            return False  # a ratio such as (x + 1)/x² is 1 by an equation that x solves
        if edit.kind in _OF_AMOUNT:
            # A factor such as the sum of the p_i may be known to be 1, and a term such as the gradient to be 0.
            return _weight(edit.old, self.context) == _weight(edit.new, self.context)
        if edit.kind is Slip.WRONG_OPERATOR:
            return self.is_equation and isinstance(edit.old, Op | Binder) and edit.old.kind in _CONFUSED
        if edit.kind in _OF_NAMING:
            # Random variables may be alike, and a sequence constant, so that one is as good as another.
            is_random = any(map(self.context.is_random, before))
            is_idle = count_unused_binders(edit.side) > count_unused_binders(self.side)
            if edit.kind is Slip.WRONG_SYMBOL and after != before:
                return False
            if isinstance(edit.old, Num) and not _is_limit(edit.old, self.side):
                return size(self.side) + size(self.target) >= _LEAST_MANY  # a_1 and a_2 are two names
            return self.is_equation and (_is_limit(edit.old, self.side) or not (is_random or is_idle))
        is_arithmetic = edit.kind in _ARITHMETIC or not edit.operators.isdisjoint(_ARITHMETIC_OPERATORS)
        return is_arithmetic and (self.is_equation or edit.cost <= 1)

    def is_one_letter_in_many(self, edit: SmallEdit) -> bool:
        """A long step seldom both does its algebra and puts one letter for another that equals it."""
        numbers = (isinstance(each, Var) and _is_light(each, self.context) for each in (edit.old, edit.new))
        is_letter = edit.kind is Slip.WRONG_SYMBOL and all(numbers)
        return is_letter and size(self.side) + size(self.target) >= _LEAST_MANY

    @cached_property
    def _is_formed(self) -> bool:
        return is_well_formed(op("=", self.side, self.target), self.context)

    def may_mend_both(self, edit: SmallEdit) -> bool:
        """Any edit may, unless the side has a name of its own, which may be defined as just what the edit puts in."""
        if self.beyond is None or not self.is_equation or not self._needed <= set(free_variables(edit.side)):
            return False
        around = free_variables_of((self.target, self.beyond))
        return all(var in around or var.sort == INTEGER for var in free_variables(self.side))


def is_made_to_fit(edit: SmallEdit) -> bool:
    """Any side becomes any other by the right factor or term, if that may have several names in it."""
    before, after = (sum(isinstance(part, Var) for part in subterms(each)) for each in (edit.old, edit.new))
    return edit.kind in (Slip.WRONG_FACTOR, Slip.LOST_TERM) and not edit.path and after > before + 1


def _uses(term: Term, variables: set[Var]) -> int:
    return sum(part in variables for part in subterms(term) if isinstance(part, Var))


def _sums(term: Term) -> int:
    return sum(isinstance(part, Op) and part.kind == "add" for part in subterms(term))


def _doubtful_powers(term: Term) -> set[Term]:
    """A matrix may be its own square, and a superscript 0 or 1 is mostly a label."""
    powers = (part for part in subterms(term) if isinstance(part, Op) and part.kind == "pow")
    positive = (part for part in powers if (value_of(part.args[1]) or 0) >= 0)
    return {part for part in positive if isinstance(sort_if_any(part), Matrix) or part.args[1] in (ZERO, ONE)}


def _weight(term: Term, context: Context) -> int:
    """How many of its parts are more than numbers, fixed letters and arithmetic."""
    return sum(not _is_light(part, context) for part in subterms(term))


def _is_light(part: Term, context: Context) -> bool:
    if isinstance(part, Var):
        return isinstance(part.sort, Scalar) and not context.is_random(part) and len(text(part)) <= _LONGEST_NAME
    return isinstance(part, Num) or (isinstance(part, Op) and part.kind in _LIGHT)


def _is_limit(part: Term, side: Term) -> bool:
    return any(
        part is end for each in subterms(side) if isinstance(each, Op) and each.kind == "range" for end in each.args
    )


@lru_cache(maxsize=1 << 14)
def in_order(term: Term) -> str:
    """A text that is the same for terms that differ only in the order of their terms and factors."""
    if isinstance(term, Binder):
        return f"{term.kind}({in_order(term.domain)};{in_order(term.body)})"
    if isinstance(term, Num | Var):
        return str(term.value) if isinstance(term, Num) else term.name
    parts = list(map(in_order, term.args))
    return f"{term.kind}({','.join(sorted(parts) if term.kind in ('add', 'mul', 'inner') else parts)})"
