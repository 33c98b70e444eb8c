"""A block of directives applied to a context: its `let`s and `define`s in the order that they need, then the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from proofsteps.language import sorts
from proofsteps.language.context import Context, Declaration, Definition, Guess
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.printing import latex
from proofsteps.language.shapes import dimensions_in
from proofsteps.language.source import InputError, Span
from proofsteps.language.spaces import abstract_sets_in
from proofsteps.language.terms import Var
from proofsteps.language.variables import free_variables, free_variables_of
from proofsteps.read.directives.assume import assumed
from proofsteps.read.directives.define import Define, define_of, defined
from proofsteps.read.directives.heads import Head, Key, is_labelled_by_name, key_of, variable_of
from proofsteps.read.directives.let import Declarer, Let, let_of
from proofsteps.read.directives.mathematics import UndeclaredError, stated, undeclared_cause
from proofsteps.read.directives.syntax import Command, command_from
from proofsteps.read.document.tokens import Token
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import UnreadableError, spelt
from proofsteps.read.formula.syntax.survey import names_in

CONTEXT_KEYWORDS = ("let", "define", "assume")


@dataclass(frozen=True)
class Setting:
    """The context at a place. `doubt` is set where a directive was bad: a step may then lack what it needs."""

    context: Context = field(default_factory=Context)
    doubt: Guess | None = None
    introduced: frozenset[str] = frozenset()  # names that a `:=` gave a value, whether or not that could be read

    def doubting(self, span: Span | None) -> "Setting":
        reason = Guessed.UNREAD_DIRECTIVE(line=span.line if span else None)
        return replace(self, doubt=self.doubt or Guess(reason, span))


def apply_directive(keyword: str, tokens: Sequence[Token], context: Context) -> Context:
    """The context with one `let`, `define` or `assume`, whose `tokens` follow the keyword. Raises InputError."""
    context, errors = apply_block([command_from(keyword, tokens)], context)
    if errors:
        raise errors[0]
    return context


def apply_block(commands: Iterable[Command], context: Context) -> tuple[Context, list[InputError]]:
    """A bad directive is left out, and gives an error."""
    block = _Block(context)
    block.apply(list(commands))
    return block.context, sorted(block.errors, key=lambda error: error.span.start if error.span else 0)


class _Block:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.errors: list[InputError] = []
        self.broken: set[str] = set()  # names in directives that were left out

    def apply(self, commands: list[Command]) -> None:
        items = [item for command in commands if command.keyword != "assume" and (item := self._parsed(command))]
        lets, entries = self._lets([item for item in items if isinstance(item, Let)], items)
        defines = self._defines([item for item in items if isinstance(item, Define)])
        before = self.context
        self.context = _without(before, [head.key for let in lets for head in let.heads], defines)
        self._in_order([*lets, *entries, *sorted(defines, key=lambda define: not define.counters)], entries)
        self.context = _without_orphans(self.context)
        for command in commands:
            if command.keyword == "assume":
                self._attempt(command, partial(assumed, command, self.context), is_final=True)

    def _parsed(self, command: Command) -> Let | Define | None:
        try:
            return let_of(command) if command.keyword == "let" else define_of(command)
        except UnreadableError as error:
            self._fail(command, command.error(error.cause))
        except InputError as error:
            self._fail(command, error)
        return None

    def _fail(self, command: Command, error: InputError) -> None:
        self.errors.append(error)
        self.broken.update(token.text for token in command.tokens)

    def _lets(self, lets: list[Let], items: list[Let | Define]) -> tuple[list[Let], list[Let]]:
        r"""The `let`s that declare, and those such as `let x_1 \in K` that speak of one entry of a sequence."""
        heads = [head for item in items for head in (item.heads if isinstance(item, Let) else (item.head,))]
        self.sequences = {head.name for head in heads if head.indices and not head.is_numbered}
        self.sequences |= {var.name for var in self.context.declared if isinstance(var.sort, sorts.Sequence)}
        spellings = Counter(
            name
            for name, _ in {
                (head.name, head.labelled) for let in lets for head in let.heads if _has_capital_index(head)
            }
        )
        declaring, entries, seen = [], [], set()
        for let in lets:
            own = [
                head.as_one_name() if spellings[head.name] > 1 and head.indices else self._settled(head)
                for head in let.heads
            ]
            entries += [replace(let, heads=(head,)) for head in own if head.is_numbered]
            keys = [head.key for head in own if not head.is_numbered]
            if twice := next((key for place, key in enumerate(keys) if key in seen or key in keys[:place]), None):
                self._fail(
                    let.command,
                    InputError(
                        f"{twice[0]} is declared twice in one block; keep one `let`, and add an `assume`",
                        let.command.span,
                    ),
                )
            elif keys:
                declaring.append(replace(let, heads=tuple(head for head in own if not head.is_numbered)))
            seen.update(keys)
        return declaring, entries

    def _settled(self, head: Head) -> Head:
        return head.as_one_name() if head.is_numbered and head.name not in self.sequences else head

    def _defines(self, defines: list[Define]) -> list[Define]:
        """A declared letter is a fixed index where the name also has a general definition."""
        general = {each.head.key for each in defines if any(not self._is_declared(name) for name in each.counters)}
        general |= {key_of(each.var) for each in self.context.definitions if each.variables}
        settled = []
        for define in defines:
            counters = define.counters
            if define.head.key in general:
                counters = tuple(name for name in counters if not (name.isupper() and self._is_declared(name)))
            starts = (
                spelt(each.head.indices[0])
                for each in defines
                if each.head.key == define.head.key and each.head.is_numbered
            )
            fixed = tuple(int(start) for start in starts if start.isdigit())
            is_piece = sum(each.head.key == define.head.key and bool(each.limit) for each in defines) > 1
            head = self._settled(define.head)
            settled.append(replace(define, head=head, counters=counters, fixed=fixed, is_piece=is_piece))
        return settled

    def _is_declared(self, name: str) -> bool:
        return name.isupper() or variable_of((name, False), self.context) is not None

    def _in_order(self, pending: list[Let | Define], entries: list[Let]) -> None:
        """Each round applies those whose names are ready; when none is, the first is applied as it stands."""
        while pending:
            waiting: list[Let | Define] = []
            for place, item in enumerate(pending):
                others = [*waiting, *pending[place + 1 :]]
                if _needs(item, others, entries) or not self._apply(item, others, entries, is_final=False):
                    waiting.append(item)
            if len(waiting) == len(pending):
                self._apply(waiting.pop(0), [], entries, is_final=True)
            pending = waiting

    def _apply(self, item: Let | Define, others: list[Let | Define], entries: list[Let], *, is_final: bool) -> bool:
        def applied() -> Context:
            if isinstance(item, Define):
                is_one_name = is_labelled_by_name(item.head, self.context)
                return defined(
                    replace(item, head=item.head.as_one_name(), counters=()) if is_one_name else item, self.context
                )
            awaited = {head.name for other in others for head in _heads(other) if not head.indices}
            if item in entries:
                return _with_entry(item, self.context, awaited)
            heads = tuple(
                head.as_one_name() if is_labelled_by_name(head, self.context) else head for head in item.heads
            )
            return Declarer(replace(item, heads=heads), self.context, awaited).declared()

        return self._attempt(item.command, applied, is_final=is_final)

    def _attempt(self, command: Command, applied: Callable[[], Context], *, is_final: bool) -> bool:
        try:
            self.context = applied()
        except UndeclaredError as error:
            if not is_final:
                return False
            if error.var.name not in self.broken or not self.errors:
                self._fail(command, InputError(f"{undeclared_cause(error.var)}; declare it with a `let`", command.span))
        except UnreadableError as error:
            self._fail(command, command.error(error.cause))
        except InputError as error:
            self._fail(command, error)
        return True


def _has_capital_index(head: Head) -> bool:
    return len(head.indices) == 1 and head.indices[0][0].text.isupper()


def _heads(item: Let | Define) -> tuple[Head, ...]:
    return item.heads if isinstance(item, Let) else (item.head,)


def _needs(item: Let | Define, others: list[Let | Define], entries: list[Let]) -> bool:
    """Whether another directive has still to declare a name that this one uses."""
    own = {head.key for head in _heads(item)}
    if isinstance(item, Let):
        used = {*names_in(item.source), *(name for each in item.qualities for name in names_in(each.parameter))}
        used |= {name for head in item.heads for index in head.indices for name in names_in(index) if name.isupper()}
    else:
        used = set(names_in([*item.body, *(piece for index in item.head.indices for piece in index)]))
        used -= {name for part in item.head.parameters for name in names_in(part)}
    for other in others:
        for head in _heads(other):
            is_first = head.key in own and isinstance(other, Let) and (other not in entries or isinstance(item, Define))
            if is_first or (head.key not in own and head.pieces[0].text in used and isinstance(other, Let)):
                return True
    return False


def _with_entry(let: Let, context: Context, awaited: set[str]) -> Context:
    (head,) = let.heads
    declarer = Declarer(let, context, awaited)
    sort = declarer.sort()
    if variable_of(head.key, context) is None:
        var = Var(head.name, sorts.Sequence(sort, len(head.indices)))
        declarer.context = declarer.context.declaring(Declaration(var, whole_set(sort), span=let.command.span))
    hypothesis = declarer.member_hypothesis(stated(let.command, head.pieces, declarer.context, Parser.term).term)
    is_idle = hypothesis.claim.args[1] == whole_set(sort)  # type: ignore[union-attr]
    return declarer.context if is_idle else declarer.context.assuming(hypothesis)


def _without(context: Context, keys: list[Key], defines: list[Define]) -> Context:
    """Without the names that are declared or defined again, and the hypotheses and definitions that use them.

    A definition follows a name to its new value, unless that value is in terms of it.
    """
    again = {each.head.key for each in defines if each.counters or not each.head.indices}
    was_defined = {
        each.var for each in context.definitions if key_of(each.var) in again and (each.variables or not each.indices)
    }
    declared_again = {var for var in context.declared if key_of(var) in keys}
    gone = declared_again | was_defined
    used = {name for each in defines for name in names_in(each.body)}
    fixed = {(each.head.key, each.head.labelled) for each in defines}
    kept = [
        each
        for each in context.declarations
        if key_of(each.var) not in keys and not (each.var in was_defined and each.domain is None)
    ]
    return Context(
        tuple(_without_partners(each, gone) for each in kept),
        tuple(
            each
            for each in context.definitions
            if each.var not in gone
            and (gone if each.var.name in used else declared_again).isdisjoint(each.mentions())
            and not _is_replaced(each, fixed)
        ),
        tuple(each for each in context.hypotheses if gone.isdisjoint(free_variables(each.claim))),
    )


def _is_replaced(definition: Definition, heads: set[tuple[Key, str]]) -> bool:
    indices = ",".join(map(latex, definition.indices))
    return (key_of(definition.var), f"{definition.var.name}_{{{indices}}}") in heads


def _without_partners(declaration: Declaration, gone: set[Var]) -> Declaration:
    if declaration.randomness is None:
        return declaration
    group = tuple(var for var in declaration.randomness.independent_group if var not in gone)
    return replace(declaration, randomness=replace(declaration.randomness, independent_group=group))


def _without_orphans(context: Context) -> Context:
    """Without what was declared in terms of a name that has since become another kind of thing."""
    while orphans := [
        key_of(each.var) for each in context.declarations if not set(_parents(each)) <= set(context.declared)
    ]:
        context = _without(context, orphans, [])
    whole = (each for each in context.definitions if set(each.mentions()) <= set(context.declared))
    return replace(context, definitions=tuple(whole))


def _parents(declaration: Declaration) -> list[Var]:
    sort = declaration.var.sort
    past = declaration.randomness.past_of if declaration.randomness else ()
    terms = (*declaration.terms(), *dimensions_in(sort), *abstract_sets_in(sort), *past)
    return [var for var in free_variables_of(terms) if var not in declaration.indices]
