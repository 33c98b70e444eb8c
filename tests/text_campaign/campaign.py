"""The soundness campaign that starts from text: numbered documents of known truth, and what proofsteps says of them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from proofsteps import check
from proofsteps.language.verdicts import FINDINGS
from tests.text_campaign import formulas, layouts, modes, statements
from tests.text_campaign.spelling import Style

# Each family writes a true or a false step, or gives None if its draw was not of that kind. With its weight.
FAMILIES = {
    "fact": (formulas.exact(formulas.fact), 18),
    "term": (formulas.exact(formulas.term), 6),
    "arithmetic": (formulas.exact(formulas.arithmetic), 3),
    "idiom": (formulas.idiom, 8),
    "rounded": (formulas.rounded, 1),
    "congruence": (formulas.congruence, 1),
    "qualified": (statements.qualified, 6),
    "row condition": (statements.row_condition, 1),
    "cases": (statements.cases, 2),
    "implication": (statements.implication, 5),
    "rate": (modes.rate, 2),
    "likely": (modes.likely, 1),
    "other statement": (modes.listed, 3),
}
FAULTS = ("true, but a finding", "false, but passed", "rounded, but proved", "error")


@dataclass(frozen=True)
class Case:
    """Whatever is false in the text lies at or after the line and column `marked`."""

    number: int
    family: str
    is_true: bool
    suffix: str
    text: str
    marked: tuple[int, int]
    habits: dict


def case_number(number, allowed=None):
    """The same in every run. With fewer habits `allowed`, it is the same step in a plainer spelling."""
    random = Random(number)
    (family,) = random.choices(list(FAMILIES), [weight for _, weight in FAMILIES.values()])
    is_true, drawn = random.random() < 0.6, None
    while not drawn:
        style = Style(number, allowed)
        drawn = FAMILIES[family][0](random, style, is_true)
    suffix, text = layouts.document(style, *drawn)
    lines = text.partition(layouts.MARK)[0].split("\n")
    marked = (len(lines), len(lines[-1]))
    return Case(number, family, is_true, suffix, text.replace(layouts.MARK, ""), marked, style.habits)


def outcome(case, steps):
    verdicts = {step.verdict for step in steps}
    marked = {step.verdict for step in steps if (step.line, step.column) >= case.marked}
    is_passed = marked and marked <= {"proved", "tested"}
    if verdicts & set(FINDINGS):
        return "true, but a finding" if case.is_true else "false, and found"
    if not case.is_true:
        return "false, but passed" if is_passed else "false, and undecided"
    if case.family == "rounded" and "proved" in marked:
        return "rounded, but proved"
    return "true, and passed" if is_passed else "true, and undecided"


def examined(cases, **options):
    """Each case's outcome, with its errors or else its steps."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{place}{case.suffix}") for place, case in enumerate(cases)]
        for path, case in zip(paths, cases, strict=True):
            path.write_text(case.text, encoding="utf-8")
        report = check(paths, cache=False, suggest=False, **options)
    steps, errors = defaultdict(list), defaultdict(list)
    for step in report.steps:
        steps[int(Path(step.file).stem)].append(step)
    for error in report.errors:
        errors[int(Path(error.span.file).stem)].append(error)
    return [
        ("error", errors[place]) if errors[place] else (outcome(case, steps[place]), steps[place])
        for place, case in enumerate(cases)
    ]


def simplified(faults, **options):
    """Each faulty case and its outcome, in a spelling from which no single habit can go without losing the fault."""
    cases, needed = [case for case, _ in faults], [set() for _ in faults]
    while open_places := [place for place, case in enumerate(cases) if case.habits.keys() - needed[place]]:
        tried = [min(cases[place].habits.keys() - needed[place]) for place in open_places]
        plainer = [
            case_number(cases[place].number, frozenset(cases[place].habits) - {habit})
            for place, habit in zip(open_places, tried, strict=True)
        ]
        for place, habit, case, (found, _) in zip(
            open_places, tried, plainer, examined(plainer, **options), strict=True
        ):
            if found == faults[place][1]:
                cases[place] = case
            else:
                needed[place].add(habit)
    return cases


def described(case, found, entries):
    lines = [f"case {case.number} ({case.family}): {found}", f"habits: {case.habits}", case.text.rstrip()]
    for entry in entries:
        if found == "error":
            lines.append(f"  {entry}")
        else:
            lines.append(f"  {entry.verdict}: {entry.lhs} {entry.relation} {entry.rhs}  [{entry.reason}]")
    return "\n".join(lines) + "\n"
