"""Reading a document again: a block that is as it was, and has the same said around it, keeps its steps."""

import io
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from proofsteps.context.fingerprints import Fingerprints
from proofsteps.context.interpreter import Interpreter
from proofsteps.context.outline.lines import Line
from proofsteps.language.chains import Recollection, Step
from proofsteps.language.pickling import DataOnly, RecordPickler
from proofsteps.language.source import Span
from proofsteps.read.directives.blocks import Setting
from proofsteps.read.document.anchors import Anchored, Anchors
from proofsteps.read.document.model import Document, Event, TokenChain

_MOST_QUESTIONS = 20_000  # those about names that have long been deleted are dropped only with all the others


class _Block:
    """Reading a chain teaches its block more names. So the `key` has all the chains so far, and those that were
    `recalled` are read after all before one that is not. Its steps share their parts, also when they are stored.
    """

    def __init__(self, loader: "_Loader", storer: "_Storer") -> None:
        self.key, self.loader, self.storer = b"", loader, storer
        self.recalled: list[tuple[bytes, TokenChain, Setting, Line]] = []
        self.is_changed = False


class RecallingInterpreter(Interpreter):
    """Gives what an Interpreter would."""

    def __init__(self, document: Document, earlier: Recollection, opening: Sequence[Event] | None = None) -> None:
        super().__init__(document, opening)
        holds = len(earlier.habits) < _MOST_QUESTIONS and self.habits.confirms(earlier.habits)
        self._earlier = earlier.steps if holds else {}
        self._kept: dict[bytes, bytes] = {}
        self._fingerprints = Fingerprints(self.anchors)
        self._located = cache(self.anchors.span)
        self._blocks: dict[int, _Block] = {}

    def recollection(self) -> Recollection:
        return Recollection(self.habits.answers(), self._kept)

    def steps(self, chain: TokenChain, setting: Setting, line: Line) -> list[Step]:
        if (block := self._blocks.get(id(line.block))) is None:
            block = self._blocks[id(line.block)] = _Block(_Loader(self._located), _Storer(self.anchors))
        key = block.key = self._key(block.key, chain, setting, line)
        if not block.is_changed:
            with suppress(Exception):  # it is new, or has a place in a formula that is gone
                steps = block.loader.loaded(self._earlier[key], setting)
                self._kept[key] = self._earlier[key]
                block.recalled.append((key, chain, setting, line))
                return steps
            block.is_changed = True
            for earlier in block.recalled:
                self._read(block, *earlier)
        return self._read(block, key, chain, setting, line)

    def _key(self, so_far: bytes, chain: TokenChain, setting: Setting, line: Line) -> bytes:
        try:
            start = so_far or self._fingerprints.of_block(line.block)
            return self._fingerprints.of(start, chain, setting, line.block.index(line))
        except (RecursionError, ValueError):  # too deep to tell from any other
            return uuid.uuid4().bytes

    def _read(self, block: _Block, key: bytes, chain: TokenChain, setting: Setting, line: Line) -> list[Step]:
        """After a chain that cannot be read or stored, nothing more of its block is ever recalled."""
        self._kept.pop(key, None)
        steps = super().steps(chain, setting, line)
        with suppress(RecursionError):
            self._kept[key] = block.storer.stored(steps, setting)
        return steps


def _parts(setting: Setting) -> tuple[object, ...]:
    """What all steps under the same directives share, which is not stored with each."""
    context = setting.context
    return context, *context.declarations, *context.definitions, *context.hypotheses


class _Storer(RecordPickler):
    def __init__(self, anchors: Anchors) -> None:
        self._file, self._anchors = io.BytesIO(), anchors
        self._shared: dict[int, int] = {}
        super().__init__(self._file)

    def stored(self, steps: list[Step], setting: Setting) -> bytes:
        self._shared = {id(part): place for place, part in enumerate(_parts(setting))}
        self._file.seek(0)
        self._file.truncate()
        self.dump(tuple(steps))
        return self._file.getvalue()

    def persistent_id(self, part: object) -> Anchored | int | None:
        return self._anchors.anchored(part) if isinstance(part, Span) else self._shared.get(id(part))


class _Loader(DataOnly):
    def __init__(self, located: Callable[[Anchored], Span]) -> None:
        self._file, self._located = io.BytesIO(), located
        self._shared: tuple[object, ...] = ()
        super().__init__(self._file)

    def loaded(self, stored: bytes, setting: Setting) -> list[Step]:
        self._shared = _parts(setting)
        self._file.seek(0)
        self._file.write(stored)
        self._file.truncate()
        self._file.seek(0)
        return list(self.load())

    def persistent_load(self, place: Anchored | int) -> object:
        return self._shared[place] if isinstance(place, int) else self._located(place)
