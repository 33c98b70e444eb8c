"""What a name stands for with its scripts and arguments: a variable, an entry, a slice, or a function's value."""

import re
from dataclasses import replace

from proofsteps.language import sorts
from proofsteps.language.build import REALS, ZERO, op
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.shapes import shape_of
from proofsteps.language.sorts import REAL, Function, History, Matrix, Scalar, Tree, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var, located
from proofsteps.read.formula.notation.operands.calls import applied, call_shape, is_call_bracket
from proofsteps.read.formula.notation.operands.densities import read_density
from proofsteps.read.formula.notation.operands.scripts import is_transposing, on_places, raised
from proofsteps.read.formula.syntax.bars import split_at_bar
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.extents import is_operand
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.mentions import is_argument_list
from proofsteps.read.formula.syntax.opaque import refuse_opaque
from proofsteps.read.formula.syntax.pieces import (
    OPERATOR,
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    covering,
    find,
    shown,
    spelt,
    split,
)
from proofsteps.read.formula.syntax.scope import Bound, Scope, is_draft, known_sort
from proofsteps.read.formula.syntax.spelling import OPERATOR_WORDS
from proofsteps.read.formula.syntax.subscripts import (
    argument_parts,
    indices_of,
    is_argument,
    is_counting,
    is_index,
    upright_as_plain,
)
from proofsteps.read.formula.syntax.survey import letter_run, names_in
from proofsteps.read.formula.syntax.written_names import (
    PLAIN_UPPER_INDEX,
    UPPER_INDEX,
    WrittenName,
    index_parts,
    is_label,
    written_name,
)

_FUNCTIONALS = ("Bias", "bias", "MSE", "mse", "SE", "se", "SD", "sd")
_TUNING = re.compile(r"\d+|(?:[chk]|\\lambda|\\alpha)(?:[_^].*)?")  # an estimator's parameter, in its place


def word_length(scope: Scope, cursor: Cursor) -> int:
    """How many plain letters at the cursor make one name."""
    if cursor.peek().text == r"\Delta" and cursor.peek(1).kind == "name" and scope.lookup(r"\Delta") is None:
        joined = rf"\Delta {cursor.peek(1).text}"
        return 2 if scope.knows(joined) or scope.survey.has_increments else 1
    if cursor.peek().text == r"\delta" and cursor.peek(1).kind == "name" and scope.lookup(r"\delta") is None:
        return 1 + scope.survey.habits.has_variations
    if cursor.peek(1).kind != "name" or cursor.peek(1).space:
        return 1
    run = letter_run(cursor.pieces, cursor.place)
    for length in range(len(run), 1, -1):
        if scope.knows(rf"\mathrm{{{run[:length]}}}"):
            return length
    return len(run) if run in scope.survey.words and sum(not scope.knows(letter) for letter in run) > 1 else 1


def operator_word(scope: Scope, cursor: Cursor) -> str | None:
    """The operator that plain letters at the cursor spell, as in `Var(X)` or `log x`."""
    if cursor.peek(1).kind != "name" or cursor.peek(1).space:
        return None
    run = letter_run(cursor.pieces, cursor.place)
    is_word = run in OPERATOR_WORDS and not all(map(scope.knows, run)) and not scope.knows(rf"\mathrm{{{run}}}")
    return run if is_word and (len(run) > 2 or run == "ln" or cursor.peek(len(run)).is_bracket("(", "[")) else None


def is_function_name(scope: Scope, cursor: Cursor) -> bool:
    """Whether the name at the cursor is applied to a bracket."""
    probe = Cursor(cursor.pieces[cursor.place : cursor.place + 6], cursor.peek().span)
    written = written_name(probe)
    indexed = written.subscript is not None
    if not is_call_bracket(probe.peek()):
        return False
    var = scope.lookup(written.labelled) or scope.declared(written.stem, indexed=indexed)
    if var is None or is_draft(var):
        return scope.survey.is_called(written.stem, probe.peek(), indexed=indexed) is True
    return isinstance(var.sort.element if isinstance(var.sort, sorts.Sequence) else var.sort, Function)


def read_name(parser: Parser, cursor: Cursor) -> Term:
    if density := read_density(parser, cursor):
        return density
    is_operator = cursor.peek().closer == OPERATOR
    written = written_name(cursor, word_length(parser.scope, cursor))
    if is_operator and is_operand(cursor.peek()) and not parser.scope.knows(written.stem):
        raise UnknownNotationError(f"cannot read `{written.stem}` without a bracket", written.span)
    if (below := written.subscript) and not is_label(below) and _has_loose_sign(below):
        raise UnknownNotationError(f"cannot read the subscript of `{written.name}`", written.span)
    if (point := parser.scope.point) and not is_call_bracket(cursor.peek()) and _is_integrand(parser.scope, written):
        return _at_point(parser, written, point)
    if (
        bare_letter(written.stem) in _FUNCTIONALS
        and is_call_bracket(cursor.peek())
        and not parser.scope.knows(written.stem)
        and not _TUNING.fullmatch(spelt(cursor.peek().inside))
    ):
        return _of_random_variable(parser, cursor, written)
    is_applied = is_call_bracket(cursor.peek()) and is_argument_list(cursor.peek())
    if not is_applied and (variable := _hidden_argument(parser.scope, written)):
        reason = Guessed.DEPENDENT(name=written.name, variable=variable.text)
        function = parser.scope.guess(written.name, written.span, shape="dependent", reason=reason)
        term: Term = Op(
            "apply", (function, parser.term((variable._replace(span=written.span),), written.span)), written.span
        )
        return _with_powers(parser, term, written, cursor)
    return _read_written(parser, cursor, written)


def _has_loose_sign(subscript: Pieces) -> bool:
    return any(part and part[-1].text in ("+", "-") for part in split(subscript, (",",)))


def _read_written(parser: Parser, cursor: Cursor, written: WrittenName) -> Term:
    bracket = cursor.peek() if is_call_bracket(cursor.peek()) else None
    written, order = _with_derivatives(parser, written, bracket)
    term, given, is_called = _meaning(parser, written, bracket)
    if is_called and bracket:
        cursor.take()
        term = applied(parser, term, bracket, given)
    elif given:
        term = Op("apply", (term, *given), written.span)
    elif bracket and (indices := _entry_indices(parser, term, bracket)):
        term = Op("entry", (term, *indices), covering(written.span, cursor.take().span))
    for _ in range(order):
        term = differentiated(parser, term)
    return _with_powers(parser, term, written, cursor)


def _with_powers(parser: Parser, term: Term, written: WrittenName, cursor: Cursor) -> Term:
    for script in written.raised:
        term = raised(parser, term, script, cursor)
    return term


def _of_random_variable(parser: Parser, cursor: Cursor, written: WrittenName) -> Term:
    """A bias is one number, and no function of its estimator's value."""
    bracket = cursor.take()
    var = parser.scope.guess(f"{written.labelled}({spelt(bracket.inside)})", covering(written.span, bracket.span))
    return _with_powers(parser, var, written, cursor)


def _hidden_argument(scope: Scope, written: WrittenName) -> Piece | None:
    """The t of an undeclared v whose chain has dv/dt, and no derivative of it, or by it, besides."""
    dependences = scope.survey.dependences
    if written.stem not in dependences or written.subscript or scope.knows(written.name) or scope.survey.has_arrays:
        return None
    variable, *others = dependences[written.stem]
    is_variable = any(each[0].text == written.stem for variables in dependences.values() for each in variables)
    is_plain = len(variable) == 1 and variable[0].kind == "name" and not scope.survey.is_plainly_called(written.stem)
    return variable[0] if is_plain and not others and not is_variable else None


def _entry_indices(parser: Parser, array: Term, bracket: Piece) -> list[Term]:
    """The i of `p(i)`, and the i and j of `A(i, j)`, for a vector or matrix; else nothing."""
    parts = split(bracket.inside, (",",))
    if {Vector: 1, Matrix: 2}.get(type(known_sort(array))) != len(parts):
        return []
    scope = parser.scope
    for part in parts:
        is_single = bool(part) and all(piece.text == "_" for piece in part[1:])
        if not is_single or not (
            part[0].kind == "number" or (part[0].kind == "name" and is_counting(scope, part[0].text, part))
        ):
            return []
    return [parser.term(part, bracket.span) for part in parts]


def _is_integrand(scope: Scope, written: WrittenName) -> bool:
    var = scope.lookup(written.stem) if written.subscript is None else scope.declared(written.stem, indexed=True)
    if var is None or is_draft(var):
        return bare_letter(written.stem) in ("f", "g", "h", "F", "G", r"\varphi", r"\phi", r"\psi")
    return isinstance(var.sort.element if isinstance(var.sort, sorts.Sequence) else var.sort, Function)


def _at_point(parser: Parser, written: WrittenName, point: Var) -> Term:
    """The value of a function whose argument is left out, as it is in an integral without a differential."""
    argument = Piece("(", written.span, "", "bracket", (Piece(point.name, written.span, kind="name"),), ")")
    with parser.scope.at_point(None), parser.scope.binding(Bound(point.name, point, REALS)):
        return _read_written(parser, Cursor((argument,), written.span), written)


def differentiated(parser: Parser, value: Term) -> Term:
    """f'(x) for the term f(x)."""
    match value:
        case Op("apply", (function, point)):
            kind = "gradient" if shape_of(known_sort(point) or REAL) != shape_of(REAL) else "derivative"
            return Op(kind, (function, point), value.span)
        case Op("derivative", (function, point)):
            var = Var("x", REAL, 1)
            return Op("derivative", (Binder("lambda", var, REALS, op("derivative", function, var)), point), value.span)
        case Op("gradient", arguments):
            return Op("hessian", arguments, value.span)
    raise UnknownNotationError("cannot read a prime on a function of several arguments", value.span)


def _with_derivatives(parser: Parser, written: WrittenName, bracket: Piece | None) -> tuple[WrittenName, int]:
    """The name without what marks a derivative, and the order of that."""
    scope = parser.scope
    indexed = written.subscript is not None
    if bracket is None or scope.knows(written.name) if written.primes else bracket is None:
        return written, 0
    known = scope.declared(written.stem, indexed=True) if indexed else scope.lookup(written.stem)
    sort = known and (known.sort.element if isinstance(known.sort, sorts.Sequence) else known.sort)
    is_function = isinstance(sort, Function)
    if bracket and (known is None or is_draft(known)):
        is_function = scope.survey.is_called(written.stem, bracket, indexed=indexed) is not False
        is_function &= find(bracket.inside, (",", ";", "|", r"\mid")) is None
    if not is_function or (indexed and scope.knows(written.labelled) and written.primes):
        return written, 0
    order = written.upper_index
    if order and len(order) == 1 and order[0].text in ("1", "2", "3", "4") and isinstance(sort, Function):
        return replace(written, raised=written.raised[1:]), int(order[0].text)
    if written.raised and shown(written.raised[0].argument()) == "-1":
        if bracket and sort is None and not scope.survey.is_called(written.stem, bracket, indexed=indexed):
            return written, 0
        return replace(written, stem=written.name + "^{-1}", primes=0, raised=written.raised[1:]), 0
    return replace(written, primes=0), written.primes


_Meaning = tuple[Term, tuple[Term, ...], bool]


def _meaning(parser: Parser, written: WrittenName, bracket: Piece | None) -> _Meaning:
    """The thing named, the arguments that its subscript gives it, and whether it is applied to the bracket."""
    known = _upper_indexed(parser, written, bracket) or _known(parser, written, bracket)
    if known is None:
        return _guessed(parser, written, bracket)
    term, given = known
    sort = known_sort(term)
    if isinstance(term, Op) and term.kind == "at" and isinstance(whole := known_sort(term.args[0]), sorts.Sequence):
        sort = whole.element  # also where the index is at fault
    if bracket and is_draft(term):
        return term, given, _is_called(parser, written, bracket)
    takes_more = isinstance(sort, Function) and len(sort.arguments) > len(given)
    return term, given, takes_more or (isinstance(term, Var) and isinstance(sort, Tree) and bool(given))


def _upper_indexed(parser: Parser, written: WrittenName, bracket: Piece | None) -> tuple[Term, tuple[()]] | None:
    """An entry of a sequence whose index is written above. The superscript is then taken from `written`."""
    scope = parser.scope
    if not written.raised:
        return None
    upper = written.upper_index
    name = written.name + (UPPER_INDEX if upper else PLAIN_UPPER_INDEX)
    script = upper or written.raised[0].argument()
    var = scope.declared(name, indexed=True)
    if var is None:
        is_known = scope.knows(written.name) or scope.knows(written.labelled) or (written.name == "e" and not upper)
        is_iterate = bool(upper) and is_index(scope, script) if upper else scope.survey.is_iterate(written.name, script)
        if is_known or not is_iterate:
            return None
    elif not upper and shown(script) in (r"\top", r"\mathrm{T}", r"\mathsf{T}"):
        return None
    span = covering(written.span, written.raised.pop(0).span)
    below = written.subscript
    if var is None and below and (is_label(below) or not (is_index(scope, below) or is_argument(scope, below))):
        name, below = written.labelled + name.removeprefix(written.name), None
    parts = index_parts(script, 1) + (index_parts(below) if below else [])
    if var is None:
        shape = call_shape(bracket) if bracket and _is_called(parser, written, bracket) else None
        var = scope.guess(name, written.span, indices=len(parts), shape=shape)
    return _entry_of_sequence(parser, located(var, written.stem_span), parts, span), ()


def _known(parser: Parser, written: WrittenName, bracket: Piece | None) -> tuple[Term, tuple[Term, ...]] | None:
    scope, span, subscript = parser.scope, written.span, written.subscript
    if var := scope.lookup(written.labelled):
        return located(var, span), ()
    if subscript is None:
        return _read_otherwise(scope, written)
    if is_label(subscript):
        return None
    if len(subscript) == len(subscript[0].inside) == 1 and subscript[0].is_bracket("("):
        return _order_statistic(parser, written)
    bound = scope.binder_of(written.name)
    sequence = scope.declared(written.name, indexed=True)
    if sequence and isinstance(sequence.sort, sorts.Sequence) and not (bound and bound.by_entries):
        has_entries = isinstance(sequence.sort.element, Vector | Matrix) and subscript[0].kind == "name"
        parts = index_parts(subscript, None if has_entries else sequence.sort.arity)
        return _entry_of_sequence(parser, located(sequence, written.stem_span), parts, span), ()
    var = scope.lookup(written.name) or _vector_for(scope, written)
    if var is None:
        return _among_numbered(parser, written, subscript)
    var = located(var, written.stem_span)
    if isinstance(var.sort, Tree) or (bound and bound.by_entries and is_draft(var) and bracket and _is_path(bracket)):
        return var, (parser.term(subscript, span),)
    if isinstance(var.sort, Function) and (len(var.sort.arguments) > 1 or not bracket):
        return var, tuple(parser.term(part, span) for part in index_parts(subscript, 1))
    if isinstance(var.sort, History):
        return Op("item", (var, parser.term(subscript, span)), span), ()
    if bound and not bound.by_entries and subscript[0].text in ("k", "t") and not scope.binder_of(subscript[0].text):
        return None  # the last iterate, beside the point that is chosen near it
    if restricted := on_places(parser, var, subscript, span):
        return restricted, ()
    count = {Vector: 1, Matrix: 2}.get(type(var.sort))
    parts = index_parts(subscript, count)
    if count and any(
        part and (name := scope.lookup(part[0].text)) and isinstance(name.sort, sorts.SetOf) for part in parts
    ):
        raise UnknownNotationError(f"cannot read {written.labelled}, whose index is a set", span)
    is_flexible = is_draft(var) and (bound is None or bound.by_entries)
    if (len(parts) == count or is_flexible) and shown(subscript) != "0" and find(subscript, (":",)) is None:
        return Op("entry", (var, *(parser.term(part, span) for part in parts)), span), ()
    if count == 2 and len(subscript) == 1 and scope.binder_of(subscript[0].text) and not scope.is_unknown(var):
        raise UnknownNotationError(f"cannot tell whether {written.labelled} is a row or a column", span)
    return None


def _order_statistic(parser: Parser, written: WrittenName) -> tuple[Term, tuple[()]]:
    """X_{(i)} is no entry of X, but of another sequence."""
    reason = Guessed.OWN_SEQUENCE(name=written.labelled)
    sequence = parser.scope.guess(written.name + r"^{\mathrm{sorted}}", written.span, indices=1, reason=reason)
    return Op("at", (sequence, parser.term(written.subscript or (), written.span)), written.span), ()


def _among_numbered(parser: Parser, written: WrittenName, subscript: Pieces) -> tuple[Term, tuple[()]] | None:
    """x_i, where x_1, x_2 and so on are declared one by one."""
    names = ((number, parser.scope.declared(f"{written.name}_{{{number}}}")) for number in range(10))
    members = [(number, var) for number, var in names if var and not parser.scope.context.declared[var].guess]
    if len(members) < 2 or not parser.scope.binder_of(subscript[0].text) or len({var.sort for _, var in members}) > 1:
        return None
    index = parser.term(subscript, written.span)
    return Op(
        "cases", tuple(part for number, var in members for part in (op("=", index, number), var)), written.span
    ), ()


def _is_path(bracket: Piece) -> bool:
    """Whether the bracket holds a history, as the path into a tree does."""
    inside = bracket.inside
    return find(inside, (r"\dots",)) is not None or any(
        piece.text == "_" and find(piece.argument(), (":",)) is not None for piece in inside
    )


def _vector_for(scope: Scope, written: WrittenName) -> Var | None:
    """The array of which this may be an entry: the same letter in bold, or an undeclared name found to be a vector."""
    if written.name in scope.findings.vectors:
        return scope.guess(written.name, written.span)
    bold = (r"\boldsymbol{%s}" if written.name[0] == "\\" else r"\mathbf{%s}") % written.name
    if bold in scope.findings.vectors:
        return scope.guess(bold, written.span)
    var = scope.lookup(bold)
    if var and isinstance(var.sort, Vector | Matrix) and not scope.declared(bold, indexed=True):
        scope.doubt(Guessed.ENTRY(name=written.labelled, array=bold), written.span)
        return var
    return None


def _read_otherwise(scope: Scope, written: WrittenName) -> tuple[Term, tuple[()]] | None:
    """Marks that make no new name after all: a prime on a matrix, a plus on a number, a bar on an event."""
    name, span = written.name, written.span
    if written.primes == 1 and (var := scope.lookup(written.stem)) and isinstance(var.sort, Matrix):
        scope.doubt(Guessed.TRANSPOSE(name=name), span)
        return Op("transpose", (located(var, span),), span), ()
    if written.primes == 1 and (var := scope.lookup(written.stem)) and var.sort == sorts.TRUTH:
        scope.doubt(Guessed.COMPLEMENT(name=name), span)
        return Op("not", (located(var, span),), span), ()
    if name.endswith("^+") and (var := scope.lookup(name[:-2])) and isinstance(known_sort(var), Scalar):
        scope.doubt(Guessed.POSITIVE_PART(name=name), span)
        return Op("max", (located(var, span), ZERO), span), ()
    if name.startswith(r"\bar{") and (var := scope.lookup(name[5:-1])) and var.sort == sorts.TRUTH:
        return Op("not", (located(var, span),), span), ()
    return None


def _entry_of_sequence(parser: Parser, sequence: Var, parts: list[Pieces], span: Span) -> Term:
    """Indices beyond the sequence's own pick an entry of the vector or matrix there."""
    if len(parts) == 1 and find(parts[0], (":",)) is not None:
        ends = split(parts[0], (":",))
        if len(ends) != 2:
            raise UnknownNotationError(f"cannot read the indices `{shown(parts[0])}`", span)
        return Op("slice", (sequence, *(parser.term(end, span) for end in ends)), span)
    if any(find(part, (":", r"\cdot", r"\dots")) is not None for part in parts):
        raise UnknownNotationError(f"cannot read the indices of `{sequence.name}`", span)
    indices = [parser.term(upright_as_plain(parser.scope, part), span) for part in parts]
    refuse_opaque(op("tuple", *indices), f"the indices of `{sequence.name}`", span)
    if any(isinstance(known_sort(index), sorts.Element) for index in indices):
        raise UnknownNotationError(f"`{sequence.name}` is indexed by a set's elements; declare it as a function", span)
    sort = sequence.sort
    if isinstance(sort, sorts.Sequence) and len(indices) > sort.arity and isinstance(sort.element, Vector | Matrix):
        return Op("entry", (Op("at", (sequence, *indices[: sort.arity]), span), *indices[sort.arity :]), span)
    return Op("at", (sequence, *indices), span)


def _is_called(parser: Parser, written: WrittenName, bracket: Piece) -> bool:
    scope = parser.scope
    verdict = scope.survey.is_called(written.name, bracket, indexed=written.subscript is not None)
    if verdict is None and written.raised:
        return False
    if verdict is None:
        scope.doubt(Guessed.CALLED(name=written.labelled), written.span)
    return verdict is not False


def _guessed(parser: Parser, written: WrittenName, bracket: Piece | None) -> _Meaning:
    scope, span, subscript = parser.scope, written.span, written.subscript
    is_called = bracket is not None and _is_called(parser, written, bracket)
    shape = call_shape(bracket) if bracket and is_called else None
    halves = split_at_bar(subscript) if shape and subscript else None
    if halves and not any(map(scope.binder_of, names_in(subscript or ()))):
        return scope.guess(f"{written.name}_{{{'|'.join(map(spelt, halves))}}}", span, shape=shape), (), is_called
    name = written.name
    if shape and shape[1]:  # f(x, y | z) and f(x | y, z) are two functions
        name += rf"^{{\mathrm{{given}}{len(shape[0]) if shape[0][1:] else ''}}}"
    above: tuple[Term, ...] = ()
    if (
        is_called
        and written.raised
        and written.raised[0].argument()[0].kind != "number"
        and not is_transposing(written.raised[0])
    ):
        # As in V^π(s), what is raised on a function tells which function, and is no power.
        script = written.raised.pop(0).argument()
        above = (parser.term(script, span),) if any(map(scope.binder_of, names_in(script))) else ()
        name += PLAIN_UPPER_INDEX if above else f"^{{{spelt(script)}}}"
    if subscript is None:
        return scope.guess(name, span, shape=shape), above, is_called
    name, parts = indices_of(scope, name, written.name, subscript)
    if parts:
        sequence = scope.guess(name, written.stem_span, indices=len(parts), shape=shape)
        return _entry_of_sequence(parser, sequence, parts, span), above, is_called
    is_named = is_label(subscript) or scope.survey.is_named_for_its_arguments(written.stem, subscript)
    if not is_named and is_argument(scope, subscript):
        given = tuple(parser.term(part, span) for part in argument_parts(scope, subscript))
        return scope.guess(name, written.stem_span, shape=(len(given), shape)), given + above, is_called
    return scope.guess(replace(written, stem=name, primes=0).labelled, span, shape=shape), above, is_called
