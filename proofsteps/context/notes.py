"""From a document to its `Notes`: directives take effect in their scopes, and each chain is read under them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from proofsteps.context.claims import Claims, OpenClaim
from proofsteps.context.interpreter import Interpreter
from proofsteps.context.modes.meanings import with_modes
from proofsteps.context.modes.wording import Wording, wordings_of
from proofsteps.context.outline.cases import Cases, turning_points
from proofsteps.context.outline.lines import Line
from proofsteps.context.prose.disowning import is_finite_ring
from proofsteps.context.prose.framing import framings_of
from proofsteps.language.chains import Chain, Claim, Framing, Notes, Step, Stepless, Unread
from proofsteps.language.faults import described
from proofsteps.language.messages.verdicts import Reason
from proofsteps.language.source import InputError, Span
from proofsteps.language.verdicts import VERDICTS, Judgement, not_read
from proofsteps.read.directives.blocks import CONTEXT_KEYWORDS, Setting, apply_block
from proofsteps.read.directives.inline import with_definitions_of
from proofsteps.read.directives.syntax import Command, command_of, nearest
from proofsteps.read.document.model import Block, Close, Directive, Display, Document, Event, Open, Prose, TokenChain
from proofsteps.read.document.scan import scan
from proofsteps.read.document.tex.events import is_lasting
from proofsteps.read.document.tokens import spell

_MOST_SUSPECTED_SIDES = 30
_IN_A_SENTENCE = Framing(is_asserted=False)


def read_document(
    path: Path, *, macros: Sequence[Path] = (), text: str | None = None, folders: Sequence[Path] = ()
) -> Notes:
    """With `text`, that is read in place of the file's own. Raises InputError for a file that cannot be opened."""
    return notes_of(scan(path, macros, text=text, folders=folders))


def notes_of(document: Document, interpreter: Interpreter | None = None, around: Sequence[Span] = ()) -> Notes:
    """With `around`, plain chains are left out unless their proof or passage has a sign that starts at such a place."""
    interpreter = interpreter or Interpreter(document)
    assembly = _Assembly(interpreter, framings_of(document.events), wordings_of(document.events))
    places = {(each.cell, each.start) for each in around}
    assembly.wanted = {
        id(line.block)
        for chain, line in interpreter.outline.lines.items()
        if any((link.span.cell, link.span.start) in places for link in chain.links)
    }
    turns = turning_points(document.events)
    for place, event in enumerate(document.events):
        if place in turns:
            assembly.setting = assembly.cases[-1].turned(assembly.setting, starts=turns[place])
        assembly.take(event)
    return assembly.notes(document)


class _Assembly:
    def __init__(
        self, interpreter: Interpreter, framings: dict[Display, Framing], wordings: dict[Span, Wording]
    ) -> None:
        self.interpreter, self.framings, self.wordings = interpreter, framings, wordings
        self.setting = Setting()
        self.outer: list[tuple[Open, Setting]] = []
        self.cases = [Cases()]
        self.marks: list[Command] = []  # directives that wait for the next display, chain or step
        self.errors: list[InputError] = []
        self.stepless: list[Stepless] = []
        self.claims = Claims()
        self.items: list[Chain | OpenClaim] = []
        self.names: dict[TokenChain, str] = {}
        self.in_proofs: set[TokenChain] = set()
        self.taken: set[str] = set()
        self.last_proof: tuple[OpenClaim, str] | None = None
        self.wanted: set[int] = set()  # the only blocks to read, if any

    def take(self, event: Event) -> None:
        match event:
            case Open():
                self.outer.append((event, self.setting))
                self.cases.append(Cases())
                self._enter(event.statement)
            case Close():
                opened, outer = self.outer.pop()
                self.cases.pop()
                self.setting = self.setting if is_lasting(opened) else outer
            case Block(directives):
                self._direct(directives)
            case Prose():
                for display in self.interpreter.outline.within.get(event, ()):
                    self._add(display.chains[0], display, is_skipped=False)
            case Display():
                is_skipped = not event.inline and bool(self._used("skip"))
                for chain in event.chains:
                    self._add(chain, event, is_skipped=is_skipped)
                if not event.chains:
                    self.stepless.append(Stepless(event.span, event.unread, is_skipped))

    def notes(self, document: Document) -> Notes:
        self.errors += [
            InputError(f"nothing follows that this `{mark.keyword}` could apply to", mark.span)
            for mark in self.marks
            if mark.keyword != "skip"
        ]
        items: list[Chain | Claim] = []
        for item in self.items:
            items.append(item.claim() if isinstance(item, OpenClaim) else item)
            if isinstance(item, OpenClaim) and item.half_induction and item.last_part:
                self.errors.append(item.last_part.error("an induction needs both a `prove base` and a `prove step`"))
                items.append(item.half_induction)
        stepless = sorted((*self.stepless, *document.passed_over), key=lambda each: (each.span.cell, each.span.start))
        return Notes(document.path, tuple(items), (*document.problems, *self.errors), document.files, tuple(stepless))

    def _enter(self, statement: Iterable[Event]) -> None:
        """The blocks of a theorem apply again in its proof; their errors have been reported, and their marks used."""
        errors, marks = list(self.errors), list(self.marks)
        for event in statement:
            if isinstance(event, Block):
                self._direct(event.directives)
            elif isinstance(event, Display):
                for chain in event.chains:
                    self._take_definitions(chain)
        self.errors, self.marks = errors, marks

    def _take_definitions(self, chain: TokenChain) -> None:
        try:
            self.setting = with_definitions_of(chain, self.setting)
        except Exception:
            if any(link.defines for link in chain.links):
                self.setting = self.setting.doubting(chain.links[0].span)

    def _direct(self, directives: Iterable[Directive]) -> None:
        commands = [command for directive in directives if (command := self._command(directive))]
        for is_reset, run in groupby(commands, lambda command: command.keyword == "reset"):
            if is_reset:
                self.setting = Setting()
                continue
            block = list(run)
            self.marks += [command for command in block if command.keyword not in CONTEXT_KEYWORDS]
            if changes := [command for command in block if command.keyword in CONTEXT_KEYWORDS]:
                try:
                    context, errors = apply_block(changes, self.setting.context)
                except Exception as fault:
                    context, errors = self.setting.context, [InputError(described(fault), changes[0].span)]
                self.setting = replace(self.setting, context=context)
                for error in errors:
                    self._fail(error)

    def _command(self, directive: Directive) -> Command | None:
        try:
            command = command_of(directive)
        except InputError as error:
            self._fail(error)
            return None
        if command.keyword == "expect" and command.words not in VERDICTS:
            verdict = nearest(command.words, VERDICTS)
            cause = f"`{command.words}` is no verdict; the nearest valid form is `expect {verdict}`"
            self.errors.append(InputError(cause, command.span))
        elif command.keyword in ("skip", "reset") and command.words:
            self.errors.append(command.error(f"`{command.keyword}` stands alone"))
        elif command.keyword != "dismiss":  # that changes no verdict
            return command
        return None

    def _fail(self, error: InputError) -> None:
        self.errors.append(error)
        self.setting = self.setting.doubting(error.span)

    def _used(self, *keywords: str) -> list[Command]:
        found = [mark for mark in self.marks if mark.keyword in keywords]
        self.marks = [mark for mark in self.marks if mark.keyword not in keywords]
        return found

    def _add(self, tokens: TokenChain, display: Display, *, is_skipped: bool) -> None:
        line = self.interpreter.outline.line(tokens, display)
        is_directed = self.marks or tokens.continues in self.names or any(link.directives for link in tokens.links)
        if self.wanted and id(line.block) not in self.wanted and not (is_directed or is_skipped):
            self._take_definitions(tokens)
            return
        is_stated = line.states and any(each.keyword == "claim" for each in self.marks)
        roles = [] if display.inline and not is_stated else self._used("claim", "prove")
        steps = self._steps(tokens, display, is_skipped=is_skipped)
        if len(display.chains) == len(steps) == 1 and display.labels:
            steps = [replace(steps[0], label=steps[0].label or display.labels[0])]
        if not roles and self._carries_on(tokens, steps):
            return
        name = self.names[tokens] = self._unique(next(iter(display.labels), None), steps[0].span)
        # The parts of a proof start alike, but hold under different conditions.
        self.in_proofs.update([tokens] if roles else [])
        is_restated = tokens.restates is not None and self.in_proofs.isdisjoint((tokens, tokens.restates))
        restated = self.names.get(tokens.restates) if tokens.restates and is_restated else None
        title = next(
            (opened.title for opened, _ in reversed(self.outer) if opened.kind == "section" and opened.title), None
        )
        self._place(Chain(name, tuple(steps), restated, title), roles)

    def _place(self, chain: Chain, roles: list[Command]) -> None:
        self.last_proof = None
        self.errors += [
            InputError("the next chain has a `claim` or a `prove` already", each.span) for each in roles[1:]
        ]
        try:
            if roles and roles[0].keyword == "claim":
                self.items.append(self.claims.state(roles[0], chain))
            elif roles:
                self.last_proof = self.claims.prove(roles[0], chain)
            else:
                self.items.append(chain)
        except InputError as error:
            self.errors.append(error)
            self.items.append(chain)

    def _carries_on(self, tokens: TokenChain, steps: list[Step]) -> bool:
        """Adds the steps to the chain just before, if they start where it ended."""
        last = getattr(*self.last_proof) if self.last_proof else self.items[-1] if self.items else None
        if not isinstance(last, Chain) or not tokens.continues or self.names.get(tokens.continues) != last.name:
            return False
        if last.steps[-1].right != steps[0].left:
            return False
        self.names[tokens] = last.name
        longer = replace(last, steps=(*last.steps, *steps))
        if self.last_proof:
            setattr(*self.last_proof, longer)
        else:
            self.items[-1] = longer
        return True

    def _steps(self, chain: TokenChain, display: Display, *, is_skipped: bool) -> list[Step]:
        """A directive between rows may change the context, so the chain is read anew after one that does."""
        steps: list[Step] = []
        read: list[Step] = []
        line = self.interpreter.outline.line(chain, display)
        for place, link in enumerate(chain.links):
            before = self.setting
            self._direct(link.directives)
            if not read or self.setting != before:
                if not is_skipped:
                    self._take_definitions(chain)
                around = self.wordings.get(display.span, Wording())
                read = with_modes(self._read(chain, line), chain, around, partial(self._read, line=line))
            step = replace(read[place], framing=self.framings.get(display, _IN_A_SENTENCE))
            if step.relation in (r"\ne", r"\neq") and is_finite_ring(line.disowned):
                step = replace(step, mode=None)  # numbers that differ may be equal there
            step = step if line.is_in_sentence and not line.states else self._marked(step)
            if is_skipped or (link.directives and self._used("skip")):
                step = replace(step, preset=Judgement("unchecked", Reason.SKIPPED_BY_DIRECTIVE(), obstacle="skipped"))
            steps.append(step)
        return steps

    def _read(self, chain: TokenChain, line: Line) -> list[Step]:
        """If the reader fails, it does without the side that makes it fail; and if none does, without this chain."""
        try:
            return self.interpreter.steps(chain, self.setting, line)
        except Exception as error:
            cause = described(error)
        for suspect in chain.sides[:_MOST_SUSPECTED_SIDES]:
            sides = tuple(replace(side, problem=cause) if side is suspect else side for side in chain.sides)
            with suppress(Exception):
                return self.interpreter.steps(replace(chain, sides=sides), self.setting, line)
        unread = [Unread(spell(side.tokens), cause, side.span) for side in chain.sides]
        return [
            Step(left, link.relation, right, self.setting.context, link.span, source=(left.source, right.source))
            for left, link, right in zip(unread, chain.links, unread[1:], strict=False)
        ]

    def _marked(self, step: Step) -> Step:
        for mark in self._used("expect", "use"):
            if mark.keyword == "expect":
                step = replace(step, expected=next(verdict for verdict in VERDICTS if verdict == mark.words))
                continue
            try:
                step = replace(step, cites=(*step.cites, self.claims.citation(mark, step.context)))
            except InputError as error:
                self.errors.append(error)
            except Exception as fault:
                return replace(step, preset=not_read(described(fault)))
        return step

    def _unique(self, label: str | None, span: Span) -> str:
        place = f"line {span.line}" if span.cell is None else f"cell {span.cell}, line {span.line}"
        name, count = label or place, 1
        while name in self.taken:
            count += 1
            name = f"{label or place} ({count})"
        self.taken.add(name)
        return name
