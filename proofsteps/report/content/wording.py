"""The sentences that every format says in the same way."""

import re
from collections import Counter

from proofsteps.language.chains import Side, Step, Unread
from proofsteps.language.context import Guess
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.printing import text
from proofsteps.language.verdicts import Judgement, Suggestion, Verdict
from proofsteps.report.sentences import say
from proofsteps.report.sentences.filling import counted as counted
from proofsteps.run.results import CheckedStep, Ends, Results, checked_steps

MEANINGS: dict[Verdict, str] = {
    "proved": "The step holds for all allowed values, sizes and dimensions, wherever both sides are defined.",
    "follows": "The step is proved from earlier lines, which are not themselves proved.",
    "tested": "No proof was found, and no failure in the worlds that were tried.",
    "refuted": "The step fails in a world that meets every hypothesis.",
    "malformed": "The step says nothing: a name, an index or a shape is wrong, or a side is never defined.",
    "suspect": "The context had to be guessed, and there is evidence of a slip.",
    "assumed": "A definition or hypothesis, taken as given.",
    "unchecked": "The step could not be checked.",
}
_SIGNS = {"<=": "≤", ">=": "≥", r"\ne": "≠", r"\neq": "≠", r"\approx": "≈", r"\sim": "∼", r"\simeq": "≃"}
_SIGNS |= {r"\cong": "≅", r"\equiv": "≡", r"\propto": "∝", r"\asymp": "≍", r"\lesssim": "≲", r"\gtrsim": "≳"}
_SIGNS |= {r"\ll": "≪", r"\gg": "≫", r"\prec": "≺", r"\preceq": "⪯", r"\succ": "≻", r"\succeq": "⪰", r"\to": "→"}
_SIGNS |= {r"\in": "∈", r"\notin": "∉", r"\subset": "⊂", r"\subseteq": "⊆", r"\supset": "⊃", r"\supseteq": "⊇"}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COMMONEST = 3
_OTHERWISE = "for other reasons"
_HEADINGS = {
    Reason.NOT_READ: "not read",
    Reason.NEEDS_CONTEXT: "needs context",
    Reason.AMBIGUOUS: "ambiguous",
    Reason.SKIPPED: "skipped",
}


def printable(words: str) -> str:
    """On one line, and without a character that could steer a terminal. The length stays, so columns do too."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", words)


def sentence(words: str) -> str:
    """Only a word is given a capital: a formula's first letter means something."""
    starts_with_word = re.match(
        r"(a (\w-)?[a-z]{3}|(?!(log|exp|sinh?|cosh?|tanh?|min|max|sup|inf)\b)[a-z]{2,}\b)", words
    )
    return (words[0].upper() + words[1:] if starts_with_word else words).removesuffix(".") + "."


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"


def side_text(side: Side) -> str:
    return " ".join(side.source.split()) if isinstance(side, Unread) else text(side)


def sign_text(step: Step) -> str:
    return sign_of(step.relation)


def sign_of(relation: str) -> str:
    return _SIGNS.get(relation, relation)


def step_text(step: Step) -> str:
    return f"{side_text(step.left)} {sign_text(step)} {side_text(step.right)}"


def guess_text(guess: Guess) -> str:
    return say(guess.reason) + (f" (line {guess.span.line})" if guess.span else "")


def guesses(checked: CheckedStep) -> list[str]:
    return list(map(guess_text, checked.judgement.guesses))


def warnings(checked: CheckedStep) -> list[str]:
    """Two names may be spelt alike, so different warnings may read alike."""
    return list(dict.fromkeys(map(say, checked.judgement.warnings)))


def also_broken(checked: CheckedStep) -> list[str]:
    return [f"also the step at line {span.line}, column {span.column}" for span in checked.also_breaks]


def standing(checked: CheckedStep) -> str:
    """Why a verdict counts differently than it seems to, if it does."""
    if checked.is_known:
        return "in the baseline"
    if checked.is_dismissed:
        return "dismissed"
    if checked.step.expected is not None:
        return f"but expected {checked.step.expected}" if checked.is_surprise else "as expected"
    return ""


def headline(checked: CheckedStep) -> str:
    return f"{checked.verdict}, {note}" if (note := standing(checked)) else checked.verdict


def safety(suggestion: Suggestion) -> str:
    """Whether `fix` writes it without --unsafe. Empty for what `fix` never writes."""
    if not suggestion.edits:
        return ""
    return "safe" if suggestion.safe else "unsafe"


def advice(suggestion: Suggestion) -> str:
    if not (kind := safety(suggestion)):
        return say(suggestion.message)
    return f"{say(suggestion.message)} [{kind} fix]" + (f": {say(suggestion.caution)}" if suggestion.caution else "")


def annotation(checked: CheckedStep) -> str:
    """All that is known of a step, where there is no room for its source."""
    lines = [f"{headline(checked)}: {say(checked.judgement.reason)}", f"read as: {step_text(checked.step)}"]
    lines += [f"breaks: {each}" for each in also_broken(checked)]
    lines += [f"guessed: {guess}" for guess in guesses(checked)]
    lines += [f"help: {advice(suggestion)}" for suggestion in checked.suggestions]
    return "\n".join(map(printable, lines))


def survival(ends: Ends) -> str:
    fates = {
        "proved": "the chain's conclusion is proved anyway",
        "tested": "the chain's conclusion survives testing",
        "refuted": f"the chain's conclusion is refuted too: it {say(ends.judgement.reason)}",
    }
    return fates.get(ends.judgement.verdict, "the chain's conclusion could not be checked")


def totals(report: Results) -> str:
    """The verdicts and the outcome."""
    steps = list(checked_steps(report))
    files = sum(bool(file.inputs or file.chains or not file.errors) for file in report.files)  # those that were read
    if not steps:
        found = f"No steps in {counted(files, 'file')}" if files else "No files to check"
        return f"{found}. {_outcome(report, steps)}" if report.excluded or not report.ok else found + "."
    counts = ", ".join(f"{count} {verdict}" for verdict, count in report.summary.items() if count)
    total = counted(len(steps), "step") + (f" in {files} files" if files > 1 else "")
    return f"{total}: {counts}{'' if report.summary['unchecked'] else ', 0 unchecked'}. {_outcome(report, steps)}"


def stepless(report: Results) -> list[str]:
    causes = Counter(bool(each.cause) for file in report.files for each in file.stepless)
    kinds = {"with no relation to check": causes[False], "not read": causes[True]}
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
    return [f"{counted(causes.total(), 'display')} without a step: {counts}."] if causes else []


def coverage(report: Results, *, in_full: bool) -> list[str]:
    """How much was checked, and why the rest was not."""
    total, left = sum(report.summary.values()), [each for each in checked_steps(report) if each.verdict == "unchecked"]
    if not left:
        return []
    lines = [
        f"Checked {total - len(left)} of {counted(total, 'step')} ({100 * (total - len(left)) // total}%). The rest:"
    ]
    obstacles = Counter(step.judgement.obstacle for step in left).most_common()
    if not in_full:
        return [f"{lines[0]} {', '.join(f'{count} {obstacle or _OTHERWISE}' for obstacle, count in obstacles)}."]
    for obstacle, count in obstacles:
        reasons = Counter(_under_heading(step.judgement) for step in left if step.judgement.obstacle == obstacle)
        lines.append(f"  {count} {obstacle or _OTHERWISE}")
        lines += [f"    {times} × {shortened(why, 100)}" for why, times in reasons.most_common(_COMMONEST) if times > 1]
    return lines


def _under_heading(judgement: Judgement) -> str:
    """The reason, without repeating the obstacle that it is listed under."""
    reason = judgement.reason
    repeats = reason.kind in _HEADINGS and _HEADINGS[reason.kind] == judgement.obstacle
    return say(reason.part("why") if repeats else reason)


def _outcome(report: Results, steps: list[CheckedStep]) -> str:
    findings = [step for step in steps if step.is_finding]
    fresh = sum(step.fails() and not step.same_slip_as for step in findings)
    others = {
        "expected finding": sum(step.step.expected == step.verdict for step in findings),
        "known finding": sum(step.is_known for step in findings),
        "dismissed finding": sum(step.is_dismissed and not step.same_slip_as for step in findings),
        "unmet expectation": sum(step.fails() and not step.is_finding for step in steps),
        "warning": sum(len(warnings(step)) for step in steps),
        "error": len(report.errors),
    }
    parts = [counted(count, noun) for noun, count in {"finding": fresh, **others}.items() if count]
    if short := sum(step.fails(strict=report.strict) and not step.fails() for step in steps):
        parts.append(f"{counted(short, 'step')} short of --strict")
    if report.excluded:
        parts.append(f"{counted(len(report.excluded), 'file')} excluded")
    if report.strict and (missed := sum(each.is_missed for file in report.files for each in file.stepless)):
        parts.append(f"{counted(missed, 'display')} short of --strict")
    if steps and not findings:
        parts.insert(0, "No findings")
    return ", ".join(parts) + "."
