"""From a user's program to the plan for judging it. This runs in a process that serves this one program."""

import os
from pathlib import Path

from proofsteps.language.source import NoChainError
from proofsteps.read.sympy.load import load_python
from proofsteps.run.project.discovery import RUNNING
from proofsteps.run.results import CheckedFile
from proofsteps.run.stages.planned import Planned, planned


def plan_program(file: str, environment: dict[str, str], is_named: bool) -> Planned | CheckedFile:
    """A file without a chain is an error only if it was named: in a folder, it may be a shared module."""
    os.environ.update(environment)
    os.environ[RUNNING] = os.pathsep.join((environment.get(RUNNING, ""), os.path.realpath(file)))
    notes = load_python(Path(file))
    if not is_named and list(map(type, notes.errors)) == [NoChainError]:
        return CheckedFile(file, inputs=notes.inputs, remark=notes.errors[0].cause)
    return planned(notes)
