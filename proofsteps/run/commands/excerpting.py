"""One chain or theorem of a checked file. The whole file is judged, so its verdicts are those of a full check."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from proofsteps.language.source import InputError, Span
from proofsteps.read.document.project import files
from proofsteps.run.results import CheckedChain, CheckedFile

_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a user points: a line, perhaps with its column or its cell."""

    line: int
    column: int | None = None
    cell: int | None = None


def excerpt(file: CheckedFile, places: Iterable[Place]) -> CheckedFile:
    """With the chains that these rest on. A place that has no chain becomes an error."""
    if file.errors and not file.chains:
        return file
    chosen: set[int] = set()
    errors = []
    for place in places:
        if not (found := _chains_at(file, place)):
            errors.append(_nothing_at(file, place))
        chosen.update(each for number in found for each in _with_its_proof(file.chains, number))
    return replace(_only(file, chosen), errors=(*file.errors, *errors), unused=(), stepless=())


def _chains_at(file: CheckedFile, place: Place) -> list[int]:
    """Those on the line, or else the nearest one in its paragraph."""
    try:
        text = files.text_at(Span(file.file, place.line, 1, cell=place.cell))
    except InputError:
        return []
    lines = _LINE_END.split(text)
    distances = {}
    for number, chain in enumerate(file.chains):
        signs = [each.step.span for each in chain.steps]
        if any((sign.cell, sign.line, sign.column) == (place.cell, place.line, place.column) for sign in signs):
            return [number]
        if (signs[0].file, signs[0].cell) == (file.file, place.cell):
            first, last = _lines_of(chain, text)
            between = lines[place.line - 1 : first] if place.line < first else lines[last : place.line]
            # The words of a theorem may be a paragraph above its display.
            most_gaps = int(place.line < first and chain.steps[0].step.theorem is not None)
            gaps = sum(not line.strip() for line in between)
            if place.line in range(1, len(lines) + 1) and gaps <= most_gaps:
                # Words before a display are more likely to be about it than words after one.
                distances[number] = gaps, max(first - place.line, place.line - last + 0.5 * (place.line > last), 0)
    return [number for number, distance in distances.items() if distance == min(distances.values())]


def _lines_of(chain: CheckedChain, text: str) -> tuple[int, int]:
    first, last = chain.steps[0].step, chain.steps[-1].step
    end = last.right.span or last.span
    return (first.left.span or first.span).line, end.line + len(_LINE_END.findall(text, end.start, end.end))


def _nothing_at(file: CheckedFile, place: Place) -> InputError:
    cause = "there is no chain or theorem here"
    if signs := [each.step.span for each in file.steps()]:
        nearest = min(signs, key=lambda sign: (abs((sign.cell or 0) - (place.cell or 0)), abs(sign.line - place.line)))
        cause += f"; the nearest step is at {nearest}"
    return InputError(cause, Span(file.file, max(place.line, 1), 1, cell=place.cell))


def _with_its_proof(chains: Sequence[CheckedChain], number: int) -> list[int]:
    chain = chains[number]
    if chain.is_statement:
        return [each for each, other in enumerate(chains) if other.claim == chain.claim]
    if (theorem := chain.steps[0].step.theorem) is None:
        return [number]
    start = end = number
    while start and chains[start - 1].steps[0].step.theorem == theorem and not _is_in_proof(chains[start - 1]):
        start -= 1
    while end + 1 < len(chains) and chains[end + 1].steps[0].step.theorem == theorem:
        end += 1
    grounds = (each.step.grounds for stated in chains[start : end + 1] for each in stated.steps)
    offered = {sign for each in grounds if each for source in each.sources for sign in source.signs}
    later = [each for each in range(end + 1, len(chains)) if chains[each].steps[-1].step.span in offered]
    proof = list(later)
    while proof and proof[0] > end + 1 and _is_in_proof(chains[proof[0] - 1]):
        proof.insert(0, proof[0] - 1)
    return [*range(start, end + 1), *(range(proof[0], proof[-1] + 1) if proof else ())]


def _is_in_proof(chain: CheckedChain) -> bool:
    step = chain.steps[0].step
    return step.theorem is None and step.grounds is not None and step.grounds.in_proof


def _only(file: CheckedFile, chosen: set[int]) -> CheckedFile:
    owners = [number for number, chain in enumerate(file.chains) for _ in chain.steps]
    kept, waiting = set(chosen), list(chosen)
    while waiting:
        needed = {owners[each] for checked in file.chains[waiting.pop()].steps for each in checked.rests_on} - kept
        kept |= needed
        waiting += needed
    positions = {old: new for new, old in enumerate(at for at, owner in enumerate(owners) if owner in kept)}
    part = replace(file, chains=tuple(file.chains[number] for number in sorted(kept)))
    return part.revised(lambda checked: replace(checked, rests_on=tuple(positions[each] for each in checked.rests_on)))
