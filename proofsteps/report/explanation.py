"""Why a step holds, by its idea or as an indented argument; and what breaks without a hypothesis."""

from collections.abc import Sequence

from proofsteps.language.printing import text
from proofsteps.language.verdicts import Proof
from proofsteps.report.content import reasons, wording
from proofsteps.report.content.lemmas import condition_text
from proofsteps.report.content.residuals import residual_of, settling_directives
from proofsteps.report.layout.diagnostics import Diagnostics
from proofsteps.report.layout.terminal import STYLES, Screen
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedFile, CheckedStep

_STRENGTH = {"proved": 3, "follows": 2, "tested": 1}


def explain(file: CheckedFile, chosen: Sequence[CheckedStep], *, colour: bool, in_full: bool = False) -> str:
    screen, steps = Diagnostics(colour=colour), list(file.steps())
    for checked in chosen:
        if checked.is_finding:
            screen.step(checked)
            continue
        screen.gap()
        screen.line(f"{checked.step.span}: ", (wording.step_text(checked.step), "bold"))
        _argument(screen, checked, in_full)
        for source in (steps[position] for position in checked.rests_on):
            screen.line(f"  It rests on line {source.step.span.line}, which is {source.verdict}.")
        for guess in wording.guesses(checked):
            screen.line(f"  Guessed: {guess}")
        for warning in wording.warnings(checked):
            screen.line("  ", ("warning", "caution"), f": {warning}")
    return str(screen)


def _argument(screen: Screen, checked: CheckedStep, in_full: bool) -> None:
    judgement, verdict = checked.judgement, (checked.verdict, STYLES[checked.verdict])
    if checked.verdict in ("proved", "follows") and judgement.proof:
        screen.line(verdict, ":")
        _idea(screen, judgement.proof, found := reasons.leading(judgement.proof), 1)
        facts = list(map(say, reasons.assumed(judgement.proof)))
        if not set(facts) <= {instance for each in found for instance in each.instances}:
            screen.line(f"  Using: {'; '.join(facts)}")
        if in_full:
            screen.line("  In full:")
            _proof(screen, judgement.proof, 2, set(), is_whole=True)
        return
    screen.line(verdict, f": {say(judgement.reason)}")
    if rest := residual_of(checked):
        screen.line(f"  It comes down to: {text(rest)}")
    if directives := settling_directives(checked):
        screen.line("  If that is so, these directives settle it:")
    for directive in directives:
        screen.line(f"    % proofsteps: {directive}")
    if goal := judgement.open_goal:
        screen.line(f"  The proof stopped at: {text(goal.goal)}")
        if goal.note:
            screen.line(f"  {say(goal.note)}")


def _idea(screen: Screen, proof: Proof, found: Sequence[reasons.Reason], depth: int) -> None:
    indent = "  " * depth
    for reason in found:
        screen.line(indent + reason.sentence, (f"  [{reason.rule}]", "faint"))
        for instance in reason.instances:
            screen.line(f"{indent}  {instance}")
    for heading, part in zip(("Base", "Step"), proof.premises if reasons.is_induction(proof) else (), strict=False):
        screen.line(f"{indent}{heading}:")
        _idea(screen, part, reasons.ideas(part), depth + 1)


def _proof(screen: Screen, proof: Proof, depth: int, shown: set[Proof], *, is_whole: bool = False) -> None:
    if proof in shown:
        return
    shown.add(proof)
    if proof.conclusion is not None and not is_whole:
        screen.line("  " * depth + "- ", (text(proof.conclusion), "bold"))
        depth += 1
    screen.line("  " * depth + wording.sentence(say(proof.sentence)), (f"  [{proof.rule}]", "faint"))
    if use := proof.application:
        screen.line("  " * depth + reasons.instance_text(use))
        if shown_here := [condition_text(each.claim) for each in use.conditions if each.is_shown]:
            screen.line("  " * depth + f"Checked: {'; '.join(shown_here)}")
    if proof.uses:
        screen.line("  " * depth + f"Using: {'; '.join(map(say, proof.uses))}")
    for premise in proof.premises:
        _proof(screen, premise, depth + (premise.conclusion is None), shown)


def broken_steps(before: CheckedFile, after: CheckedFile) -> list[tuple[CheckedStep, CheckedStep]]:
    return [
        (old, new)
        for old, new in zip(before.steps(), after.steps(), strict=True)
        if _STRENGTH.get(new.verdict, 0) < _STRENGTH.get(old.verdict, 0)
    ]


def explain_loss(dropped: Sequence[str], before: CheckedFile, after: CheckedFile, *, colour: bool) -> str:
    screen, broken = Diagnostics(colour=colour), broken_steps(before, after)
    for _, new in broken:
        if new.is_finding:
            screen.step(new)
    screen.gap()
    for old, new in broken:
        if not new.is_finding:
            change = f"was {old.verdict}, and is now {new.verdict}"
            screen.line(f"{new.step.span}: {change}: {say(new.judgement.reason)}")
    failing = sum(new.is_finding for _, new in broken)
    effects = [f"{wording.counted(failing, 'step')} would fail"] * bool(failing)
    effects += [f"{wording.counted(len(broken) - failing, 'step')} would be less sure"] * (len(broken) > failing)
    screen.gap()
    screen.line((f"Without {' and '.join(dropped)}: {', and '.join(effects) or 'no step loses its verdict'}.", "bold"))
    return str(screen)
