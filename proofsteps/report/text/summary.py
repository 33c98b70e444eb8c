"""What a reader in a hurry needs besides the findings: warnings, the theorems, and what would get more checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from proofsteps.language.messages.verdicts import Warned
from proofsteps.language.source import Span
from proofsteps.report.content import wording
from proofsteps.report.content.theorems import Fate, theorems_of
from proofsteps.report.content.wants import most_wanted
from proofsteps.report.layout.terminal import Screen
from proofsteps.report.sentences import say
from proofsteps.run.results import Results, checked_steps

_MOST_WARNINGS = 8
_MOST_PLACES = 6
_LONGEST_WARNING = 160
# These were asked for, or tell of a fault in the checker.
_NEVER_LEFT_OUT = (Warned.WEAK_SIGN, Warned.FAULTY_PROOF)


def overview(screen: Screen, report: Results) -> None:
    for file in (each for each in report.files if each.remark):
        screen.line(f"{file.file}: ", ("note", "help"), f": {file.remark}")
    wants = (
        f"{wording.counted(len(each.steps), 'step')}: {each.words} ({_places(one.step.span for one in each.steps)})"
        for each in most_wanted(report)
    )
    parts = {"Warnings": _warnings(report), "Theorems": _theorems(report), "To get more checked": wants}
    for title, entries in parts.items():
        if lines := list(entries):
            screen.line((title, "bold"))
        for line in lines:
            screen.line("  ", line, indent=4)
    screen.gap()


def _warnings(report: Results) -> Iterator[str]:
    """Each once, with all its places. Those of a finding stand beside it."""
    places: dict[str, list[Span]] = defaultdict(list)
    urgent = set()
    for checked in (each for each in checked_steps(report) if not each.is_reported):
        for warning in checked.judgement.warnings:
            places[words := say(warning)].append(checked.step.span)
            urgent |= {words} if warning.kind in _NEVER_LEFT_OUT else set()
    for display in (each for file in report.files for each in file.stepless if each.is_missed and not report.strict):
        places[f"a display is not read: {display.cause}"].append(display.span)
    shown = [words for position, words in enumerate(places) if position < _MOST_WARNINGS or words in urgent]
    for words in shown:
        yield f"{_places(places[words])}: {words if words in urgent else wording.shortened(words, _LONGEST_WARNING)}"
    if more := len(places) - len(shown):
        yield f"and {more} more, which --verbose lists"


def _theorems(report: Results) -> Iterator[str]:
    """Those of one file that fared alike share a line."""
    for file in report.files:
        alike: dict[str, list[Fate]] = defaultdict(list)
        for fate in theorems_of(file):
            alike[fate.status if fate.status == "not established" else fate.words].append(fate)
        for words, fates in alike.items():
            names = (f"{each.statement.step.theorem} (line {each.statement.step.span.line})" for each in fates)
            yield f"{file.file}: {', '.join(names)}: {words}"


def _places(spans: Iterable[Span]) -> str:
    lines = list(dict.fromkeys((span.file + (f":cell {span.cell}" if span.cell else ""), span.line) for span in spans))
    runs = groupby(lines[:_MOST_PLACES], key=lambda pair: pair[0])
    listed = "; ".join(f"{file}:{', '.join(str(line) for _, line in run)}" for file, run in runs)
    return listed + ", …" * (len(lines) > _MOST_PLACES)
