"""The `define` directive: a name, a sequence, a function or a recurrence."""

from dataclasses import dataclass, replace

from proofsteps.language import sorts
from proofsteps.language.build import REALS, op
from proofsteps.language.context import Context, Declaration, Definition
from proofsteps.language.derived import spelt_out
from proofsteps.language.shapes import sort_of
from proofsteps.language.sorts import INTEGER, REAL, Function, Sort
from proofsteps.language.source import InputError, Span
from proofsteps.language.terms import Binder, Op, Term, Var, located
from proofsteps.language.variables import free_variables, subterms
from proofsteps.read.directives.assume import assumed, quantified_pieces
from proofsteps.read.directives.heads import Head, head_of, variable_of
from proofsteps.read.directives.mathematics import Stated, require_well_formed, stated
from proofsteps.read.directives.syntax import Command
from proofsteps.read.formula.notation.binding.sets import builder_parts, whole_set
from proofsteps.read.formula.notation.binding.statements import FOR_ALL
from proofsteps.read.formula.notation.operands.calls import call_shape
from proofsteps.read.formula.notation.operands.dots import listed
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, Pieces, find, shown, spelt, split
from proofsteps.read.formula.syntax.range_clauses import is_variable
from proofsteps.read.formula.syntax.scope import Bound, is_draft
from proofsteps.read.formula.syntax.written_names import written_name


@dataclass(frozen=True)
class Define:
    """`limit` is the `for ...` at its end. `counters` are the letters that stand for every index."""

    command: Command
    head: Head
    body: Pieces
    limit: Pieces = ()
    counters: tuple[str, ...] = ()
    fixed: tuple[int, ...] = ()  # the indices at which its block defines the name apart
    is_piece: bool = False  # whether its block defines the name for another range too


def define_of(command: Command) -> Define:
    pieces = quantified_pieces(command)
    sign = find(pieces, ("=", r"\coloneqq", r"\triangleq", r"\equiv"))
    if sign is None or sign + 1 == len(pieces):
        raise command.error("a definition needs a name, `=`, and a value")
    head = head_of(command, pieces[: sign - (sign > 0 and pieces[sign - 1].text == ":")])
    body, limit = pieces[sign + 1 :], pieces[:0]
    if (cut := find(body, FOR_ALL)) is not None:
        body, limit = body[: cut - (body[cut - 1].text == ",")], body[cut + 1 :]
    if not all(is_variable(part) and part[0].kind == "name" for part in head.parameters):
        raise command.error("the arguments of a defined function must be names")
    counters = (piece.text for index in head.indices if _is_counter(index) for piece in index if piece.kind == "name")
    return Define(command, head, body, limit, tuple(dict.fromkeys(counters)))


def _is_counter(index: Pieces) -> bool:
    """Whether an index is a letter, or a letter plus or minus a number."""
    kinds = [piece.text if piece.kind == "sign" else piece.kind for piece in index]
    return kinds in (["name"], ["name", "+", "number"], ["name", "-", "number"], ["number", "+", "name"])


def defined(define: Define, context: Context) -> Context:
    command = define.command
    declared = variable_of(define.head.key, context)
    found = _read(define, context, declared)
    if unit := _imaginary_unit(found, context):
        return defined(define, context.declaring(Declaration(unit, is_complex=True, span=command.span)))
    counters, parameters, written, indices, body = _parts(define, found)
    is_recursive = written in free_variables(body)
    if is_recursive and not indices:
        raise command.error(f"`{shown(define.head.pieces)}` is defined by itself")
    var = (
        declared or located(written, None)
        if declared or is_recursive
        else _variable(written.name, body, indices, parameters)
    )
    definition = Definition(
        var, body, indices, counters, parameters, name=command.name, guess=found.doubt, span=command.span
    )
    require_well_formed(command, op("=", definition.head, body))
    context = context.declaring(*found.implied, *(() if declared else (Declaration(var, span=command.span),)))
    if define.limit and not _is_idle_limit(define):
        return _as_hypothesis(define, context)
    return replace(context, definitions=(*context.definitions, definition))


def _imaginary_unit(found: Stated, context: Context) -> Var | None:
    """An undeclared i, among complex names or in an exponent with π."""
    unit = Var("i", REAL)
    if all(each.var != unit for each in found.undeclared):
        return None
    powers = (part for part in subterms(spelt_out(found.term)) if isinstance(part, Op) and part.kind == "exp")
    return unit if context.complex_names or any({unit, op("pi")} <= set(subterms(each)) for each in powers) else None


def value_of(define: Define, context: Context) -> tuple[tuple[Var, ...], tuple[Var, ...], Term]:
    """The counters, the parameters and the body, for a name that is not the context's own."""
    define = replace(define, head=replace(define.head, name=define.head.name + "^{?}"))
    counters, parameters, _, _, body = _parts(define, _read(define, context, None))
    return counters, parameters, body


def _parts(define: Define, found: Stated) -> tuple[tuple[Var, ...], tuple[Var, ...], Var, tuple[Term, ...], Term]:
    """The counters, the parameters, the name, the indices and the body."""
    *bound, statement = _unwrapped(found.term)
    variables = tuple(each for each in bound if isinstance(each, Var))
    assert isinstance(statement, Op)
    written, *indices, body = statement.args
    assert isinstance(written, Var)
    found.require_declared(written)
    require_well_formed(define.command, body)
    return variables[: len(define.counters)], variables[len(define.counters) :], written, tuple(indices), body


def _is_idle_limit(define: Define) -> bool:
    r"""Whether the `for ...` goes without saying, as `for t \ge 1` and the range of an argument do."""
    limit = spelt(define.limit)
    lowest = ("0", "1", *(str(index + 1) for index in define.fixed))
    is_first = any(limit == name or limit in (rf"{name}\ge{low}" for low in lowest) for name in define.counters)
    return not define.is_piece and (is_first or (not define.counters and bool(define.head.parameters)))


def _as_hypothesis(define: Define, context: Context) -> Context:
    """A definition that holds only for some indices is an equation for those, and leaves the rest arbitrary."""
    tokens = [
        token for token in define.command.tokens if token.text != ":" or token.span.start > define.body[0].span.start
    ]
    return assumed(replace(define.command, tokens=tokens), context)


def _variable(name: str, body: Term, indices: tuple[Term, ...], parameters: tuple[Var, ...]) -> Var:
    sort: Sort = sort_of(body)
    if indices and sort == INTEGER and not free_variables(body):
        sort = REAL
    if parameters:
        sort = Function(tuple(each.sort for each in parameters), sort)
    return Var(name, sorts.Sequence(sort, len(indices)) if indices else sort)


def _unwrapped(term: Term) -> list[Term]:
    """The variables of the binders that `_Reader` puts around a definition, and what is inside them."""
    return [term.var, *_unwrapped(term.body)] if isinstance(term, Binder) else [term]


def _read(define: Define, context: Context, declared: Var | None) -> Stated:
    """A parameter has the sort of the declared name that it hides, if the body allows that."""
    try:
        found = stated(
            define.command, [*define.head.pieces, *define.body], context, _Reader(define, declared, hides=True)
        )
        require_well_formed(define.command, _unwrapped(found.term)[-1])
    except InputError:
        found = stated(
            define.command, [*define.head.pieces, *define.body], context, _Reader(define, declared, hides=False)
        )
    return found


@dataclass(frozen=True)
class _Reader:
    """Gives the tuple of the name, the indices and the body, inside a binder for each counter and parameter."""

    define: Define
    declared: Var | None
    hides: bool

    def __call__(self, parser: Parser, _: Pieces, around: Span) -> Term:
        scope, head = parser.scope, self.define.head
        counters = [Var(name, INTEGER) for name in self.define.counters]
        parameters = [self._parameter(parser, place, part) for place, part in enumerate(head.parameters)]
        shape = call_shape(head.pieces[-1]) if parameters else None
        var = self.declared or scope.guess(head.name, around, indices=len(head.indices), shape=shape)
        bound = [Bound(each.name, each) for each in counters]
        bound += [Bound(each.name, each, REALS, not scope.declared(each.name, indexed=True)) for each in parameters]
        with scope.binding(*bound):
            indices = [parser.term(index, around) for index in head.indices]
            body = _body(parser, self.define.body, around)
        term: Term = op("tuple", var, *indices, body)
        if is_draft(term):
            value = op("at", var, *indices) if indices else var
            term = op("linked", op("apply", value, *parameters) if parameters else value, body, term)
        for each in reversed((*counters, *parameters)):
            term = Binder(
                "lambda", each, op("finite_set", each) if is_draft(each) else whole_set(each.sort) or REALS, term
            )
        return term

    def _parameter(self, parser: Parser, place: int, pieces: Pieces) -> Var:
        name = written_name(Cursor(pieces, pieces[0].span)).labelled
        sort = self.declared and (
            self.declared.sort.element if isinstance(self.declared.sort, sorts.Sequence) else self.declared.sort
        )
        if isinstance(sort, Function) and place < len(sort.arguments):
            return Var(name, sort.arguments[place])
        outer = parser.scope.declared(name)
        if self.hides and outer and outer.sort != INTEGER and not isinstance(outer.sort, Function):
            return outer
        return located(parser.scope.guess(name, pieces[0].span, shape="parameter"), None)


def _body(parser: Parser, pieces: Pieces, around: Span) -> Term:
    """A value; or a set, or the past that a σ-algebra stands for, where the notation shows that."""
    first = pieces[0] if pieces else None
    if (
        first
        and len(pieces) == 2
        and first.text == r"\sigma"
        and pieces[1].is_bracket("(")
        and (not parser.scope.lookup(first.text) or find(pieces[1].inside, (",",)) is not None)
    ):
        items = listed(parser, split(pieces[1].inside, (",",)), around)
        return items[0] if len(items) == 1 else op("tuple", *items)
    if first and first.is_bracket(r"\{", "[", "(") and len(pieces) == 1:
        is_pair = first.text + first.closer == "()"
        if (
            builder_parts(first.inside)
            if first.text == r"\{" and find(first.inside, (",",)) is None
            else find(first.inside, (",",)) and not is_pair
        ):
            return parser.set(pieces, around)
    if first and first.text in (r"\mathbb{R}", r"\mathbb{N}", r"\mathbb{Z}"):
        return parser.set(pieces, around)
    return parser.term(pieces, around)
