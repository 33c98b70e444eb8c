"""The few missing facts that the most unchecked steps wait for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from proofsteps.language.messages.verdicts import Missing, Reason, Unreadable
from proofsteps.language.printing import text
from proofsteps.report.content.residuals import settling_fact
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedStep, Results, checked_steps

_MOST_WANTS = 3
_LONGEST_FACT = 60


@dataclass(frozen=True, slots=True)
class Want:
    """The `words` ask for something that each of the `steps` lacks. They may lack more."""

    words: str
    steps: tuple[CheckedStep, ...]


def most_wanted(report: Results) -> list[Want]:
    """A step counts for one want only. A name means one thing within a file, and no further."""
    waiting: dict[tuple[str, str], list[CheckedStep]] = defaultdict(list)
    for checked in (each for each in checked_steps(report) if each.verdict == "unchecked"):
        for words in _wants(checked):
            waiting[checked.step.span.file, words].append(checked)
    chosen: list[Want] = []
    while any(waiting.values()) and len(chosen) < _MOST_WANTS:
        (_, words), steps = max(waiting.items(), key=lambda pair: len(pair[1]))
        chosen.append(Want(words, tuple(steps)))
        served = set(map(id, steps))
        waiting = {key: [each for each in others if id(each) not in served] for key, others in waiting.items()}
    return chosen


def _wants(checked: CheckedStep) -> Iterator[str]:
    """The more definite first."""
    reason = checked.judgement.reason
    why = reason.part("why") if reason.kind in (Reason.NEEDS_CONTEXT, Reason.NOT_READ) else None
    kind = getattr(why, "kind", None)
    if why and kind is Missing.SIGNS:
        yield from (f"say that {name} > 0" for name in why.part("names"))
    if why and kind is Missing.CUSTOMS:
        yield from (f"say that {say(custom)}" for custom in why.part("customs"))
    if why and kind is Missing.DOMAIN and why.part("condition"):
        yield f"say that {text(why.part('condition'))}"
    if (fact := settling_fact(checked)) and len(text(fact)) <= _LONGEST_FACT:
        yield f"say why {text(fact)}"
    if why and kind is Missing.FACTS:
        yield from (f"say what is known of {name}" for name in why.part("names"))
    if why and kind is Unreadable.OPAQUE and (source := dict(why.part("part").parts).get("source")):
        yield f"`{source}` is not understood; give it a name"
