"""A line for each step, each theorem and each warning."""

from proofsteps.language.printing import text
from proofsteps.language.verdicts import PASSES
from proofsteps.report.content import wording
from proofsteps.report.content.residuals import residual_of
from proofsteps.report.content.theorems import fates
from proofsteps.report.layout.terminal import STYLES, Screen, padded
from proofsteps.report.sentences import say
from proofsteps.run.project.discovery import is_program
from proofsteps.run.results import CheckedChain, CheckedFile, CheckedStep, Results, checked_steps

_STATEMENT_WIDTH = 80
_REMARK_WIDTH = 100


def whole(screen: Screen, report: Results) -> None:
    for file in report.files:
        _steps(screen, file)
    _theorems(screen, report)
    _warnings(screen, report)


def _steps(screen: Screen, file: CheckedFile) -> None:
    place_width = max((len(str(checked.step.span)) for checked in file.steps()), default=0)
    heading = None
    screen.gap()
    for chain in file.chains:
        if (title := chain.group or (chain.name if is_program(file.file) else None)) not in (None, heading):
            screen.gap()
            screen.line((title or "", "bold"))
        heading = title
        for position, checked in enumerate(chain.steps):
            step_line(screen, checked, place_width, _statement(chain, position))
    if file.remark:
        screen.line(f"{file.file}: ", ("note", "help"), f": {file.remark}")
    for unused in file.unused:
        screen.line(f"{unused.span}: ", ("note", "help"), f": no step needs the hypothesis {say(unused.label)}")


def _statement(chain: CheckedChain, position: int) -> str:
    step = chain.steps[position].step
    left = wording.shortened(wording.side_text(step.left), _STATEMENT_WIDTH // 2) if position == 0 else "…"
    claim = f"claim {chain.claim}: " if chain.is_statement else ""
    return f"{claim}{left} {wording.sign_text(step)} {wording.side_text(step.right)}"


def step_line(screen: Screen, checked: CheckedStep, place_width: int, statement: str) -> None:
    remark = wording.shortened(_remark(checked), _REMARK_WIDTH)
    screen.line(
        (padded(str(checked.step.span), place_width), "faint"),
        "  ",
        (f"{checked.verdict:<9}", STYLES[checked.verdict]),
        "  ",
        wording.shortened(statement, _STATEMENT_WIDTH),
        (f"  [{remark}]" if remark else "", "faint"),
    )


def _remark(checked: CheckedStep) -> str:
    is_guessed = checked.judgement.guessed and checked.verdict in PASSES
    parts = (
        wording.standing(checked),
        "guessed context" * is_guessed,
        f"it comes down to {text(rest)}" if (rest := residual_of(checked)) else "",
        f"the slip of line {checked.same_slip_as.line}" if checked.same_slip_as else "",
        say(checked.judgement.reason) * (not checked.is_finding),
    )
    return "; ".join(filter(None, parts))


def _theorems(screen: Screen, report: Results) -> None:
    screen.gap()
    for fate in (each for file in report.files for each in fates(file)):
        step = fate.statement.step
        screen.line(
            f"{step.span}: ", (step.theorem or "", "bold"), f": {wording.shortened(fate.words, 2 * _REMARK_WIDTH)}"
        )


def _warnings(screen: Screen, report: Results) -> None:
    screen.gap()
    for checked in checked_steps(report):
        if not checked.is_reported:
            for warning in wording.warnings(checked):
                screen.line(f"{checked.step.span}: ", ("warning", "caution"), f": {warning}")
