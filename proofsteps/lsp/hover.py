"""What a hover says of a step: how it was read, its verdict and its reason."""

from proofsteps.language.names import legible
from proofsteps.language.printing import text
from proofsteps.lsp.marks import Hovered
from proofsteps.report.content import reasons, wording
from proofsteps.report.content.residuals import residual_of
from proofsteps.report.layout import markup
from proofsteps.report.sentences import say
from proofsteps.run.results import CheckedStep

_MOST_GUESSES = 8


def hover_text(hovered: Hovered, *, as_markdown: bool) -> str:
    checked = hovered.checked
    verdict, reason = wording.headline(checked), say(checked.judgement.reason)
    reading, notes = wording.step_text(checked.step), _notes(checked)
    if hovered.is_outdated:
        verdict += " before the last edit"
    if not as_markdown:
        return "\n".join(map(wording.printable, (f"{verdict}: {reason}", f"read as: {reading}", *notes)))
    listed = "\n".join(f"- {markup.plain(each)}" for each in notes)
    parts = (f"**{verdict}**: {markup.plain(reason)}", "Read as:", markup.block([reading], "text"), listed)
    return "\n\n".join(filter(None, parts))


def _notes(checked: CheckedStep) -> list[str]:
    judgement, notes = checked.judgement, []
    if judgement.proof and checked.verdict in ("proved", "follows"):
        ideas = reasons.leading(judgement.proof)
        notes += [f"why: {each.sentence} {'; '.join(each.instances)}".rstrip() for each in ideas]
    if world := judgement.counterexample and judgement.counterexample.by_hand():
        values = ", ".join(f"{legible(name)} = {value}" for name, value in (*world.values, *world.derived))
        notes += [f"at: {values}"] * (values not in say(judgement.reason))
        notes += [f"with {table.title}: " + "; ".join(" | ".join(row) for row in table.rows) for table in world.tables]
    if checked.same_slip_as:
        notes.append(f"the slip is that of line {checked.same_slip_as.line}")
    if rest := residual_of(checked):
        notes.append(f"it comes down to: {text(rest)}")
    notes += [f"help: {wording.advice(each)}" for each in checked.suggestions]
    notes += [f"warning: {each}" for each in wording.warnings(checked)]
    guesses = wording.guesses(checked)
    notes += [f"guessed: {each}" for each in guesses[:_MOST_GUESSES]]
    return notes + [f"and {len(guesses) - _MOST_GUESSES} more guesses"] * (len(guesses) > _MOST_GUESSES)
