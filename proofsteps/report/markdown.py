"""The report as a list of errata for the author: place, what it says, what it should say, and why."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from proofsteps.language.names import legible
from proofsteps.language.printing import latex, text
from proofsteps.language.source import Edit, Span
from proofsteps.language.verdicts import Counterexample, Suggestion
from proofsteps.read.document.project.files import apply_edits
from proofsteps.report.content import gist, wording
from proofsteps.report.layout.excerpts import Sources
from proofsteps.report.layout.markup import block, code, plain
from proofsteps.report.layout.terminal import padded, width
from proofsteps.report.sentences import say
from proofsteps.run.project.discovery import is_program
from proofsteps.run.results import CheckedStep, Ends, Results

_KINDS = {"refuted": "a false step", "malformed": "a malformed step", "suspect": "a likely slip"}
_BETWEEN_DISPLAYS = re.compile(r"\$\$\s*\$\$|\\\]\s*\\\[")


def render(report: Results) -> str:
    sources, paragraphs = Sources(report.files), ["# Errata"]
    errata = list(_errata(report))
    places = Counter(_place(checked.step.span) for checked, _ in errata)
    for number, (checked, ends) in enumerate(errata, 1):
        place = _place(span := checked.step.span)
        column = f", column {span.column}" if places[place] > 1 else ""
        paragraphs.append(f"## {number}. {place}{column}: {_KINDS[checked.verdict]}")
        paragraphs += _wordings(checked, sources)
        paragraphs += _reasons(checked, ends)
    if not errata:
        paragraphs.append("None was found in the steps that could be checked.")
    if report.errors:
        lines = (f"- {_place(each.span) if each.span else 'Error'}: {plain(each.cause)}" for each in report.errors)
        paragraphs += ["## Errors while checking", "\n".join(lines)]
    paragraphs += ["## Checked with proofsteps", wording.totals(report)]
    return "\n\n".join(paragraphs) + "\n"


def _errata(report: Results) -> Iterator[tuple[CheckedStep, Ends | None]]:
    """In the order of the notes. A chain's ends go with its last one."""
    for chain in (chain for file in report.files for chain in file.chains):
        slips = [each for each in chain.steps if each.is_finding and each.fails() and not each.same_slip_as]
        yield from ((checked, chain.ends if checked is slips[-1] else None) for checked in slips)


def _place(span: Span) -> str:
    return code(span.file) + (f", cell {span.cell}" if span.cell else "") + f", line {span.line}"


def _wordings(checked: CheckedStep, sources: Sources) -> Iterator[str]:
    repair = next((each for each in checked.suggestions[:1] if each.kind == "repair"), None)
    says, should_say = _as_typed(checked, repair.edits if repair else (), sources)
    yield from ("It says:", block(says))
    if repair and not should_say and repair.mended is not None:
        should_say = [(text if is_program(checked.step.span.file) else latex)(repair.mended)]
    if repair and should_say:
        yield from ("It should say:" if repair.safe else "It should probably say:", block(should_say))


def _as_typed(checked: CheckedStep, edits: tuple[Edit, ...], sources: Sources) -> tuple[list[str], list[str]]:
    """The lines of the step and of all that its repair touches, before and after. Without edits there is no after."""
    step = checked.step
    spans = [step.span, step.left.span, step.right.span, *(edit.span for edit in edits)]
    here = [each for each in spans if each and (each.file, each.cell) == (step.span.file, step.span.cell)]
    source = sources.text(step.span)
    if is_program(step.span.file) or len(here) < len(spans) or not source:
        return [wording.step_text(step)], []
    low, high = min(each.start for each in here), max(each.end for each in here)
    in_text = [Edit(replace(edit.span, cell=None), edit.text) for edit in edits]
    mended = apply_edits(source, in_text)
    return _lines(source[low:high]), _lines(mended[low : high + len(mended) - len(source)]) if edits else []


def _lines(source: str) -> list[str]:
    """Each row on a line, and without the marks that end one display and begin the next."""
    rows = _BETWEEN_DISPLAYS.sub("\n", source).replace("\\\\ &", "\\\\\n&")
    return [line.strip() for line in re.split(r"[\r\n]", rows) if line.strip()]


def _reasons(checked: CheckedStep, ends: Ends | None) -> Iterator[str]:
    judgement = checked.judgement
    points = [f"Why: {plain(say(gist.reason(checked)))}"]
    if world := gist.world(checked):
        points += _values(world, points[0], of_sides=not judgement.in_corollary)
    points += [f"It breaks {each}" for each in wording.also_broken(checked)]
    if guesses := gist.guesses(checked):
        points.append(f"Guessed from the text: {plain('; '.join(guesses))}")
    points += map(_advice, checked.suggestions[:1])
    points += [_advice(each, "Or") for each in checked.suggestions[1:] if each.kind == "hypothesis"]
    if ends is not None:
        points.append(f"Effect: {plain(wording.survival(ends))}")
    yield "\n".join(f"- {each.removesuffix('.')}." for each in points)
    for table in world.tables if world else ():
        yield from (f"In the counterexample, {plain(table.title)}:", block(_aligned(table.rows)))


def _values(world: Counterexample, told: str, *, of_sides: bool) -> Iterator[str]:
    """Those that the reason has not given."""
    values = [f"{legible(name)} = {value}" for name, value in (*world.values, *world.derived)]
    if not all(plain(each) in told for each in values):
        yield f"Counterexample: {plain(', '.join(values))}"
    if of_sides and not all(plain(side) in told for side in (world.left, world.right)):
        yield f"There the left side is {plain(world.left)}, and the right side {plain(world.right)}"


def _advice(suggestion: Suggestion, label: str = "Mend") -> str:
    caution = f"; but {plain(say(suggestion.caution))}" if suggestion.caution else ""
    return f"{label}: {plain(say(suggestion.message))}{caution}"


def _aligned(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    columns = range(max(map(len, rows), default=0))
    widths = [max(width(row[column]) for row in rows if column < len(row)) for column in columns]
    return [" | ".join(map(padded, row, widths)) for row in rows]
