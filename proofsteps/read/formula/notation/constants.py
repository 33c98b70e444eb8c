"""Names that mean something unless they are declared: e, π, the identity, projections, big O."""

from proofsteps.language.build import div, mul, neg, num, op, power, sub
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.sorts import INTEGER, Matrix, SetOf, Vector
from proofsteps.language.terms import Op, Term, located
from proofsteps.read.formula.notation.calculus.integrals import is_variance
from proofsteps.read.formula.notation.operands.calls import is_call_bracket
from proofsteps.read.formula.notation.operands.scripts import is_transposing
from proofsteps.read.formula.syntax.decoration import is_bold
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, UnknownNotationError, find, spelt, split, split_keeping
from proofsteps.read.formula.syntax.scope import is_draft
from proofsteps.read.formula.syntax.survey import names_in
from proofsteps.read.formula.syntax.written_names import written_name

NORMAL_SIGNS = ("N", r"\mathcal{N}", r"\mathrm{N}", r"\mathrm{Normal}")
AXES = {
    style % letter: place
    for place, letters in enumerate((("i", r"\imath"), ("j", r"\jmath"), ("k",)))
    for letter in letters
    for style in (r"\mathbf{%s}", r"\boldsymbol{%s}", r"\vec{%s}", r"\hat{\mathbf{%s}}", r"\hat{\boldsymbol{%s}}")
}
_ROUNDS = ("0", "k", "k+1", "k-1")  # e^{(k)} is an error in round k, and no power


def _is_bare(parser: Parser, cursor: Cursor) -> bool:
    """Whether the name at the cursor is undeclared, and has no subscript or mark."""
    probe = Cursor(cursor.pieces[cursor.place : cursor.place + 4], cursor.peek().span)
    name = cursor.peek().text
    return parser.scope.lookup(name) is None and written_name(probe).labelled == name


def read_constant(parser: Parser, cursor: Cursor) -> Term | None:
    name, survey = cursor.peek().text, parser.scope.survey
    is_neutral = name == "e" and cursor.peek(1).text != "^" and any(map(str.islower, survey.non_commuting))
    if is_neutral and (identity := read_sized(parser, cursor)):
        return identity
    is_transposed = is_transposing(cursor.peek(1)) and spelt(cursor.peek(1).argument()) != "T"
    is_policy = name == r"\pi" and survey.is_plainly_called(name)
    is_guessing = all(each.guess for each in parser.scope.context.declarations)
    is_variable = name == "e" and (survey.is_plainly_called(name) or (is_guessing and survey.has_variable_e))
    upper = written_name(Cursor(cursor.rest[:3], cursor.peek().span)).upper_index
    is_iterate = bool(upper) and (name == r"\pi" or spelt(upper or ()) in _ROUNDS)
    if not _is_bare(parser, cursor) or is_iterate or is_transposed or is_policy or is_variable:
        return None
    return Op("pi" if name == r"\pi" else "e", (), cursor.take().span)


def read_sized(parser: Parser, cursor: Cursor) -> Term | None:
    """The identity or the vector of ones, whose size is written below it or comes from its neighbours."""
    scope, sign, start = parser.scope, cursor.peek(), cursor.place
    kind = "ones" if sign.text == r"\mathbf{1}" else "identity"
    if cursor.peek(1).text == "_":
        size = cursor.peek(1).argument()
        size = size[: find(size, (r"\times",))]
        if scope.declared(sign.text, indexed=True) or not size or not _is_size(parser, spelt(size)):
            return None
        cursor.place += 2
        return Op(kind, (located(parser.term(size, sign.span), None),), cursor.since(start))
    is_called = is_call_bracket(cursor.peek(1)) and scope.survey.is_plainly_called(sign.text)
    if not _is_bare(parser, cursor) or is_called:
        return None
    place = scope.guess(sign.text, sign.span, shape=(kind, sign.span.start))
    if is_draft(place):
        return Op(f"some_{kind}", (place,), cursor.take().span)
    if isinstance(place.sort, Matrix | Vector):
        size_term = place.sort.rows if isinstance(place.sort, Matrix) else place.sort.dimension
        return Op(kind, (size_term,), cursor.take().span)
    return None


def _is_size(parser: Parser, name: str) -> bool:
    scope = parser.scope
    var = scope.lookup(name)
    if scope.binder_of(name) or name in scope.survey.counters or name in ("0", "1"):
        return False
    if var and not scope.context.declared[var].guess:
        return var.sort == INTEGER
    is_size = name in ("d", "n", "m", "p", "k", "N", "D", "K", "r", "2", "3")
    return is_size and scope.survey.has_arrays


def read_projection(parser: Parser, cursor: Cursor) -> Term | None:
    scope, sign, start = parser.scope, cursor.peek(), cursor.place
    if (
        cursor.peek(1).text != "_"
        or not cursor.peek(2).is_bracket("(", "[", r"\{")
        or scope.declared(sign.text, indexed=True)
    ):
        if sign.kind == "name":
            return None
        raise UnknownNotationError("a projection needs a set and a point", sign.span)
    script = cursor.peek(1).argument()
    var = scope.lookup(spelt(script))
    is_set = (
        isinstance(var.sort, SetOf) if var else sign.text in (r"\Pi", r"\proj") and spelt(script) not in ("t", "i", "k")
    )
    if not is_set or find(script, ("=",)) is not None:
        return None
    cursor.place += 3
    return Op(
        "project", (parser.set(script, sign.span), parser.term(cursor.peek(-1).inside, sign.span)), cursor.since(start)
    )


def read_gamma(parser: Parser, cursor: Cursor) -> Term | None:
    bracket = cursor.peek(1)
    if parser.scope.lookup(r"\Gamma") or not is_call_bracket(bracket) or find(bracket.inside, (",",)) is not None:
        return None
    cursor.place += 2
    return Op("gamma", (parser.term(bracket.inside, bracket.span),), cursor.since(cursor.place - 2))


def read_beta(parser: Parser, cursor: Cursor) -> Term | None:
    """B(a, b) is Euler's only beside his gamma function or a Beta law: a ball is written so too."""
    scope, bracket = parser.scope, cursor.peek(1)
    laws = (each.randomness.law for each in scope.context.declarations if each.randomness)
    is_meant = r"\Gamma" in scope.survey.signs or any(isinstance(law, Op) and law.kind == "beta_law" for law in laws)
    if not is_meant or scope.lookup(cursor.peek().text) or not is_call_bracket(bracket):
        return None
    if len(parts := split(bracket.inside, (",",))) != 2 or find(bracket.inside, (";", "|")) is not None:
        return None
    cursor.place += 2
    return Op("beta", tuple(parser.term(part, bracket.span) for part in parts), cursor.since(cursor.place - 2))


def note_asymptotic(parser: Parser, cursor: Cursor) -> None:
    """O(...) is read as a function's value, but a step with one is not about values."""
    following = cursor.peek(1 + (cursor.peek(1).text == "_"))
    if not parser.scope.lookup(cursor.peek().text) and following.is_bracket("(", "["):
        parser.scope.remarks.asymptotic = True


def read_axis(parser: Parser, cursor: Cursor) -> Term | None:
    """A bold i, j or k, in a chain that has two of them."""
    scope, sign = parser.scope, cursor.peek()
    places = {AXES[name] for name in scope.survey.signs & AXES.keys()}
    if len(places) < 2 or scope.knows(sign.text) or cursor.peek(1).text in ("_", "^", "'"):
        return None
    scope.doubt(Guessed.AXES(), cursor.take().span)
    return Op("matrix", tuple(map(num, (3, 1, *(int(place == AXES[sign.text]) for place in range(3))))), sign.span)


def read_kronecker(parser: Parser, cursor: Cursor) -> Term | None:
    """δ with two counters, where it has no other subscripts and nothing is raised on it."""
    sign, script, scope = cursor.peek(), cursor.peek(1), parser.scope
    if script.text != "_" or scope.knows(sign.text) or cursor.peek(2).text in ("^", "("):
        return None
    counters = [piece for piece in script.argument() if piece.text != ","]
    if len({piece.text for piece in counters} & set("ijklmn")) != len(counters) or len(counters) != 2:
        return None
    cursor.place += 2
    span = cursor.since(cursor.place - 2)
    scope.doubt(Guessed.KRONECKER(), span)
    values = (parser.term((each,), span) for each in counters)
    pair = (op("some_integer", each) if is_draft(each) else each for each in values)
    return Op("indicator", (op("=", *pair),), span)


def read_normal_density(parser: Parser, cursor: Cursor) -> Term | None:
    """N(x | m, s^2), of one number."""
    sign, bracket = cursor.peek(), cursor.peek(1)
    parts, signs = split_keeping(bracket.inside, ("|", r"\mid", ";", ","))
    is_density = bracket.is_bracket("(") and len(parts) == 3 and all(parts) and signs[0].text != ","
    if not is_density or parser.scope.knows(sign.text) or not (is_variance(parts[2]) or spelt(parts[2][1:]) == "^{2}"):
        return None
    if any(map(is_bold, names_in(bracket.inside))):
        return None
    cursor.place += 2
    span = cursor.since(cursor.place - 2)
    parser.scope.doubt(Guessed.NORMAL_DENSITY(), span)
    point, mean, variance = (parser.term(part, span) for part in parts)
    bell = op("exp", neg(div(power(sub(point, mean), 2), mul(2, variance))))
    return Op("div", (bell, op("sqrt", mul(2, op("pi"), variance))), span)
