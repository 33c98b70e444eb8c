"""The `proofsteps` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

import contextlib
import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from proofsteps.cli.check import check
from proofsteps.cli.exercise import exercise
from proofsteps.cli.explain import explain
from proofsteps.cli.fix import fix, init
from proofsteps.cli.lemmas import lemmas
from proofsteps.cli.lsp import lsp
from proofsteps.cli.output import complain
from proofsteps.language.source import ProofstepsError

_EXAMPLES = """\b
Examples:
  proofsteps check notes.tex             give each step its verdict
  proofsteps fix notes.tex               show checked repairs as a diff
  proofsteps explain notes.tex:42        say why a step holds
  proofsteps init notes.tex              draft the directives for each chain
  proofsteps exercise notes.tex          make "find the wrong step" sheets
  proofsteps lemmas Jensen               look up a lemma
  proofsteps lsp                         check as you type, in an editor
"""


@click.group(epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(None, "-V", "--version", package_name="proofsteps", message="proofsteps %(version)s")
def command() -> None:
    """Check the derivations in lecture notes, step by step."""


for _subcommand in (check, fix, explain, init, exercise, lemmas, lsp):
    command.add_command(_subcommand)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(200_000)  # a report is very many small objects, and none of them is garbage
    sys.setrecursionlimit(4000)  # what a worker could read must also print
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # a closed pipe; Python would complain of it on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    gc.freeze()  # or else Python searches them all once more on its way out
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """The exit status."""
    try:
        return int(command.main(arguments, "proofsteps", standalone_mode=False) or 0)
    except click.ClickException as error:
        with contextlib.suppress(OSError):
            error.show()
    except ProofstepsError as error:
        complain(str(error))
    except (click.Abort, KeyboardInterrupt):
        return 128 + signal.SIGINT
    except Exception as error:  # left to Python, it would end with the status of a finding
        from proofsteps.language.faults import described

        complain(f"the run stopped: {described(error)}")
    return 2
