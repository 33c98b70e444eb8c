"""The findings that old notes are allowed to keep. A step is known by what it says, so it may move about its file."""

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from proofsteps.language.chains import Side, Step, Unread
from proofsteps.language.derived import in_core_functions
from proofsteps.language.source import InputError, Span
from proofsteps.language.verdicts import FINDINGS
from proofsteps.run.project.discovery import file_error
from proofsteps.run.project.printings import is_much_alike, says_the_same
from proofsteps.run.results import CheckedFile, CheckedStep, Results, checked_steps, side_latex

_Agrees = Callable[[str, str, str], bool]
_VERSION = 1
_KEYS = ("file", "lhs", "relation", "rhs", "verdict")


def _stored(side: Side) -> str:
    """The format spells sec x as 1/cos x, and likewise each function that is defined by others."""
    return side_latex(side if isinstance(side, Unread) else in_core_functions(side))


def _identity(checked: CheckedStep, baseline: Path) -> tuple[str, ...]:
    step = checked.step
    file = Path(os.path.relpath(step.span.file, baseline.parent)).as_posix()
    return file, _stored(step.left), step.relation, _stored(step.right), checked.verdict


def _composed(entry: tuple[str, ...]) -> tuple[str, ...]:
    """macOS may spell the accents of a file's name apart from their letters."""
    return unicodedata.normalize("NFC", entry[0]), *entry[1:]


def _entries(baseline: Path) -> list[tuple[str, ...]]:
    try:
        stored = json.loads(baseline.read_bytes())
        if stored["version"] != _VERSION:
            raise file_error(baseline, f"this baseline has version {stored['version']!r}; only {_VERSION} is known")
        return [tuple(str(entry[key]) for key in _KEYS) for entry in stored["findings"]]
    except OSError as error:
        raise file_error(
            baseline, f"cannot open this baseline: {error.strerror}; --update-baseline makes one"
        ) from None
    except json.JSONDecodeError as error:
        place = Span(str(baseline), error.lineno, error.colno)
        raise InputError(f"this is not a baseline of proofsteps: it is not valid JSON ({error.msg})", place) from None
    except KeyError as error:
        raise file_error(baseline, f"this is not a baseline of proofsteps: the key {error} is missing") from None
    except (ValueError, TypeError, RecursionError):
        raise file_error(baseline, "this is not a baseline of proofsteps") from None


def is_baseline(content: bytes) -> bool:
    try:
        return {"version", "findings"} <= set(json.loads(content).keys())
    except (ValueError, AttributeError, RecursionError):
        return False


def require_baseline(baseline: Path) -> None:
    """Raises before a long run what would otherwise be raised after it."""
    _entries(baseline)


def with_baseline(report: Results, baseline: Path) -> Results:
    """Each entry excuses one step, so a second copy of a known slip is new."""
    left = Counter(map(_composed, _entries(baseline)))

    def marked(checked: CheckedStep, agrees: _Agrees | None) -> CheckedStep:
        if checked.is_known or not checked.fails(strict=report.strict):
            return checked
        identity = _composed(_identity(checked, baseline))
        entries = (each for each in left if _matches(each, identity, checked.step, agrees)) if agrees else [identity]
        if (entry := next((each for each in entries if left[each]), None)) is None:
            return checked
        left[entry] -= 1
        return replace(checked, is_known=True)

    # The closest matches come first, so that no step takes another's entry.
    for agrees in (None, says_the_same, is_much_alike):
        report = replace(report, files=tuple(file.revised(partial(marked, agrees=agrees)) for file in report.files))
    return replace(report, files=tuple(map(_with_new_steps_apart, report.files)))


def _with_new_steps_apart(file: CheckedFile) -> CheckedFile:
    """A step that a known slip has newly broken must be reported by itself."""
    known = {checked.step.span for checked in file.steps() if checked.is_known}
    return file.revised(
        lambda each: replace(each, same_slip_as=None) if each.same_slip_as in known and not each.is_known else each
    )


def _matches(entry: tuple[str, ...], identity: tuple[str, ...], step: Step, agrees: _Agrees) -> bool:
    """Another release may have read the same text otherwise. Only a finding needs its verdict, and a close match."""
    is_finding = identity[-1] in FINDINGS
    if entry[:3:2] != identity[:3:2] or (is_finding and (entry[-1] != identity[-1] or agrees is is_much_alike)):
        return False
    return all(map(agrees, entry[1::2], step.source or identity[1::2], identity[1::2]))


def updated_baseline(report: Results, baseline: Path) -> str:
    """What fails now, and the old entries of files that exist and were not checked."""
    seen = {os.path.realpath(file.file) for file in report.files if file.chains or not file.errors}
    kept = [
        entry
        for entry in (_entries(baseline) if baseline.exists() else [])
        if os.path.exists(file := baseline.parent / entry[0]) and os.path.realpath(file) not in seen
    ]
    failing = [_identity(checked, baseline) for checked in checked_steps(report) if checked.fails(strict=report.strict)]
    findings = [dict(zip(_KEYS, entry, strict=True)) for entry in sorted(kept + failing)]
    return json.dumps({"version": _VERSION, "findings": findings}, indent=1) + "\n"
