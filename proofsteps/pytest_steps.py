"""The steps of notes as pytest's items. A file is read when it is collected, and judged when its first step runs."""

import glob
import os
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pytest

from proofsteps.language.source import InputError
from proofsteps.report.content.wording import counted
from proofsteps.report.layout.diagnostics import Diagnostics
from proofsteps.report.layout.terminal import inert
from proofsteps.report.sentences import say
from proofsteps.run.checking import Found, Source, audit, found, read_all
from proofsteps.run.pool.runner import Runner
from proofsteps.run.project.baseline import require_baseline, with_baseline
from proofsteps.run.project.discovery import is_document, is_program
from proofsteps.run.project.settings import find_settings, options_from
from proofsteps.run.results import CheckedFile, CheckedStep, Results, checked_steps
from proofsteps.run.stages.planned import Planned


class Steps:
    def __init__(self, config: pytest.Config) -> None:
        try:
            self.settings = find_settings(config.invocation_params.dir)
            if baseline := self.settings.get("baseline"):
                require_baseline(baseline)
        except InputError as error:
            raise pytest.UsageError(inert(str(error))) from None
        self.options = options_from(self.settings | {"run_python": True})  # pytest runs what it finds
        self.strict: bool = self.settings.get("strict", False)
        self.test_files: list[str] = [*config.getini("python_files"), "conftest.py"]
        self.arguments = config.args

    @cached_property
    def found(self) -> Found:
        """What `proofsteps check` would take for pytest's arguments. Of those, a file that is no notes is pytest's."""
        paths = (Path(os.path.relpath(argument.partition("::")[0] or ".")) for argument in self.arguments)
        return found((path for path in paths if path.is_dir() or is_program(path) or is_document(path)), self.options)

    @cached_property
    def sources(self) -> dict[Path, Source | CheckedFile]:
        paths = {_absolute(each.path if isinstance(each, Source) else each.file): each for each in self.found.files}
        return {path: each for path, each in paths.items() if not self.is_test(path)}

    def is_test(self, path: Path) -> bool:
        return any(fnmatch(path.name, pattern) for pattern in self.test_files)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self.found.excluded:
            terminalreporter.write_line(f"proofsteps: {counted(len(self.found.excluded), 'file')} excluded")

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Adds the notes in folders such as `build`, where pytest looks for no tests."""
        report = yield
        if not isinstance(collector, pytest.Directory) or not report.passed:
            return report
        folder, entered = collector.path.resolve(), {node.path.name for node in report.result}
        for path, source in self.sources.items():
            if folder in path.parents[1:] and (inner := path.relative_to(folder)).parts[0] not in entered:
                is_passed_over = any(fnmatch(inner.parts[0], each) for each in collector.config.getini("norecursedirs"))
                if is_passed_over and not _is_ignored(collector.path / inner, collector.config):
                    node = NotesFile.from_parent(collector, path=collector.path / inner, steps=self, source=source)
                    report.result.append(node)
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        if (source := self.sources.get(_absolute(file_path))) is None:
            return others
        # A derivation runs in a process of its own, so pytest must not also import it.
        kept = [collector for collector in others if not isinstance(collector, pytest.Module)]
        return [*kept, NotesFile.from_parent(parent, path=file_path, steps=self, source=source)]


def _absolute(path: str | Path) -> Path:
    """A link keeps its own name, so a file that is reached twice is collected once."""
    return Path(path).parent.resolve() / Path(path).name


def _is_ignored(path: Path, config: pytest.Config) -> bool:
    names = [*map(glob.escape, config.getoption("ignore") or ()), *(config.getoption("ignore_glob") or ())]
    return any(fnmatch(str(each), os.path.abspath(name)) for name in names for each in (path, *path.parents))


class NotesFile(pytest.File):
    def __init__(self, *, steps: Steps, source: Source | CheckedFile, **others: Any) -> None:
        super().__init__(**others)
        self.steps, self.source = steps, source

    @cached_property
    def read(self) -> Planned | CheckedFile:
        with Runner(self.steps.options) as runner:
            return read_all(runner, [self.source])[0]

    @cached_property
    def checked(self) -> list[CheckedStep]:
        with Runner(self.steps.options) as runner:
            report = Results(audit(runner, [self.read]), self.steps.strict)
        if baseline := self.steps.settings.get("baseline"):
            report = with_baseline(report, baseline)
        return list(checked_steps(report))

    def collect(self) -> Iterator[pytest.Item]:
        read = self.read
        for number, error in enumerate(read.notes.errors if isinstance(read, Planned) else read.errors, 1):
            yield ErrorItem.from_parent(self, name=f"error[{number}]", error=error)
        counts: Counter[str] = Counter()
        for position, entry in enumerate(read.plan.entries if isinstance(read, Planned) else ()):
            chain = inert(entry.chain.name.replace("::", ":"))
            counts[chain] += 1
            name = f"{chain}[{counts[chain]}]"
            yield StepItem.from_parent(self, name=name, file=self, position=position, line=entry.step.span.line)


class PlainItem(pytest.Item):
    """A test without fixtures. Some plugins break on an item that has no `funcargs` at all."""

    funcargs: Mapping[str, object] = MappingProxyType({})


class StepItem(PlainItem):
    def __init__(self, *, file: NotesFile, position: int, line: int, **others: Any) -> None:
        super().__init__(**others)
        self.file, self.position, self.line = file, position, line

    def runtest(self) -> None:
        checked = self.file.checked[self.position]
        if checked.fails(strict=self.file.steps.strict):
            screen = Diagnostics(colour=False)
            screen.step(checked)
            pytest.fail(str(screen), pytrace=False)
        if checked.is_finding:
            pytest.xfail(inert(f"{checked.verdict}: {say(checked.judgement.reason)}"))
        if checked.verdict == "unchecked":
            pytest.skip(inert(f"{checked.step.span}: {say(checked.judgement.reason)}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


class ErrorItem(PlainItem):
    def __init__(self, *, error: InputError, **others: Any) -> None:
        super().__init__(**others)
        self.error = error

    def runtest(self) -> None:
        screen = Diagnostics(colour=False)
        screen.error(self.error)
        pytest.fail(str(screen), pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name
