"""Stand-ins under which some earlier equations hold."""

from cmath import isclose
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from proofsteps.evidence.algebra.parts import ARITHMETIC, Equation, Part, quantities_of
from proofsteps.evidence.algebra.stand_ins import Choice, Definition, StandIns, roles_in

_CHOICES = 16
_ENOUGH = 6
_FEW = 3
_MOST_SOLVED = 4
_TOLERANCE = 1e-7


class Supposing:
    """The `equations` are made to hold: as definitions, or else by the choice of one of their unknowns."""

    def __init__(self, sides: Sequence[Part], equations: Sequence[Equation] = (), *, is_complex: bool = False) -> None:
        self.equations = equations
        self.roles = roles_in(sides, [side for each in equations for side in each], is_complex=is_complex)
        self._found: dict[int, StandIns | None] = {}

    def _choices(self) -> Iterator[StandIns]:
        """Made as they are needed, since the first one mostly tells. If the first few fail, so would the rest."""
        for seed in range(_CHOICES):
            if seed not in self._found:
                self._found[seed] = self._meeting(Choice(seed, self.roles))
            if chosen := self._found[seed]:
                yield chosen
            elif seed >= _FEW and not any(self._found.values()):
                return

    def _meeting(self, choice: Choice) -> StandIns | None:
        unmet = []
        for equation in self.equations:
            defining = _defining(choice, *equation) or _defining(choice, *equation[::-1])
            choice = defining or choice
            unmet += [] if defining else [equation]
        for equation in unmet:
            if not (solving := _solving(choice, equation)):
                return None
            choice = solving
        chosen = StandIns(choice)
        return chosen if all(agree(chosen, *each) for each in self.equations) else None

    def always(self, left: Part, right: Part, *, agrees: bool) -> bool:
        """Whether the sides often have values, and then always agree, or always differ."""
        count = 0
        for tried, each in enumerate(self._choices()):
            if (outcome := agree(each, left, right)) is not None and outcome != agrees:
                return False
            count += outcome is not None
            if count >= _ENOUGH and tried > _ENOUGH:
                break
            if tried >= _FEW and not count:
                return False
        return count >= _ENOUGH

    def has_values(self, left: Part, right: Part) -> bool:
        return any(agree(each, left, right) is not None for each in islice(self._choices(), _FEW))

    def mostly_differ(self, left: Part, right: Part) -> bool:
        """A slip in an index or an exponent may not show where a whole number is 1."""
        outcomes = []
        for each in self._choices():
            outcomes.append(agree(each, left, right))
            if outcomes.count(False) >= _FEW - 1 + 2 * outcomes.count(True) or len(outcomes) > _ENOUGH:
                break
        return outcomes.count(False) >= _FEW - 1 + outcomes.count(True)

    def collapses(self) -> bool:
        """Whether an equation leaves a quantity no choice but its sign, as that of a unit vector does to one number."""
        free = [StandIns(Choice(seed, self.roles)) for seed in range(_FEW)]
        sides = (side for equation in self.equations for side in equation if side.heads)
        return any({round(abs(each.value(side) or 0), 9) for each in free} == {1} for side in sides)

    def voids(self, old: Part, new: Part) -> bool:
        """Whether a change makes some part 0, as a for the 1 of (1 - a) y does. So would a hypothesis."""
        kept = set(old.within)
        changed = (each for each in new.within[1:] if each not in kept and each.kind in ("sum", "mean"))
        chosen = list(islice(self._choices(), _FEW))
        return any(all(abs(each.value(part) or 0) < _TOLERANCE / 100 for each in chosen) for part in changed)

    def varies(self, left: Part, right: Part) -> bool:
        """Between two small whole numbers, some edit mostly makes up the difference by chance."""
        pairs = ((each.value(left), each.value(right)) for each in self._choices())
        return len({round(abs(one - other), 6) for one, other in pairs if one is not None and other is not None}) > 1


def agree(chosen: StandIns, left: Part, right: Part) -> bool | None:
    one, other = chosen.value(left), chosen.value(right)
    if one is None or other is None or abs(one) + abs(other) > 1 / _TOLERANCE:
        return None
    if max(abs(one), abs(other)) < _TOLERANCE / 10:  # both may be merely small
        return "0" in (left.text, right.text) or None
    return isclose(one, other, rel_tol=_TOLERANCE)


def _defining(choice: Choice, head: Part, body: Part) -> Choice | None:
    if head.kind in ARITHMETIC or head.key in choice.given or any(each.key == head.key for each in body.within):
        return None
    if not (head.kind == "name" or head.is_call) or head.primes:
        return replace(choice, given={**choice.given, head.key: body})
    parameters = tuple(filter(None, map(_parameter, head.parts)))
    names = {name for name, _ in parameters}
    is_general = len(names) == len(head.parts) and names.issubset(body.heads)
    is_recursive = head.text in body.heads
    if head.text in choice.defined or not is_general or (is_recursive and not _runs_back(head, body, choice)):
        return None
    return replace(choice, defined={**choice.defined, head.text: Definition(parameters, body, is_recursive)})


def _parameter(argument: Part) -> tuple[str, float] | None:
    match argument:
        case Part("name", text=name):
            return name, 0
        case Part("sum", _, (Part("name", text=name), Part("sum" | "minus" as sign, _, (Part("number") as added,)))):
            return name, float(added.text) * (1 if sign == "sum" else -1)
    return None


def _runs_back(head: Part, body: Part, choice: Choice) -> bool:
    """Whether an entry of a sequence is given by earlier ones."""
    chosen = StandIns(Choice(0, choice.roles))
    own = chosen.value(head.parts[0]) if len(head.parts) == 1 == head.indices else None
    others = (chosen.value(each.parts[0]) if each.parts else None for each in body.within if each.text == head.text)
    return own is not None and all(each is not None and each.real + 0.5 < own.real for each in others)


def _solving(choice: Choice, equation: Equation) -> Choice | None:
    quantities = {each.key: each for side in equation for each in quantities_of(side)}
    whole = choice.roles.sizes | choice.roles.indices
    free = [each for key, each in quantities.items() if key not in choice.given and each.text not in whole]
    free = [each for each in free if each.text not in choice.defined]
    return next(filter(None, (_solved(choice, equation, each) for each in free[:_MOST_SOLVED])), None)


def _solved(choice: Choice, equation: Equation, unknown: Part) -> Choice | None:
    """Only for an unknown in which the equation is linear: another root may be a special one."""
    is_plain = unknown.kind in ("name", "call") and not unknown.primes
    place = StandIns(choice).place_of(unknown) if is_plain else None

    def fixing(value: complex) -> Choice:
        if place:
            return replace(choice, pinned={**choice.pinned, place: value})
        return replace(choice, given={**choice.given, unknown.key: value})

    def gap(value: complex) -> complex | None:
        left, right = map(StandIns(fixing(value)).value, equation)
        return None if left is None or right is None else left - right

    first, second = (None, None) if place in choice.pinned else (gap(0.4), gap(0.7))
    if first is None or second is None or abs(first - second) < _TOLERANCE:
        return None
    root = 0.4 + 0.3 * first / (first - second)
    rest = gap(root) if abs(root) > _TOLERANCE else None
    return fixing(root) if rest is not None and abs(rest) < _TOLERANCE / 100 else None
