"""`proofsteps lemmas`."""

import click

from proofsteps.cli.output import show
from proofsteps.language.source import InputError

_EPILOG = """\b
Examples:
  proofsteps lemmas
  proofsteps lemmas Cauchy-Schwarz
  proofsteps lemmas "[first-order]"
"""


@click.command(epilog=_EPILOG, short_help="Look up the lemmas that proofs use.")
@click.argument("words", nargs=-1)
def lemmas(words: tuple[str, ...]) -> None:
    """Print the lemmas that go by these words, or else the rules. Without words, list all the lemmas."""
    from proofsteps.report.content.lemmas import catalogue, entry_text, looked_up, rules_text
    from proofsteps.report.content.wording import printable

    if not words:
        show(catalogue())
    elif found := [*map(entry_text, looked_up(" ".join(words)))] or rules_text(" ".join(words)):
        show("\n".join(found))
    else:
        raise InputError(f'no lemma goes by "{printable(" ".join(words))}"; `proofsteps lemmas` lists them')
