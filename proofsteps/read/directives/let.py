"""The `let` directive: declarations."""

from dataclasses import dataclass, replace

from proofsteps.language import sorts
from proofsteps.language.build import INFINITY, MINUS_INFINITY, REALS, ZERO, integer_range, interval, op, sub
from proofsteps.language.context import Context, Declaration, Guess, Hypothesis, Property, PropertyKind, Randomness
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import describe_sort, text
from proofsteps.language.shapes import dimensions_in, element_sort, sort_of
from proofsteps.language.sorts import INTEGER, REAL, TRUTH, Element, Function, Law, Matrix, Scalar, SetOf, Sort, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, subterms
from proofsteps.read.directives import qualities as words
from proofsteps.read.directives.heads import Head, head_of, variable_of
from proofsteps.read.directives.mathematics import UndeclaredError, require_well_formed, stated
from proofsteps.read.directives.qualities import Quality, split_qualities
from proofsteps.read.directives.syntax import Command
from proofsteps.read.formula.notation.binding.laws import LAW_NAMES, is_named_law, read_declared_law
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.reading import Reader
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Pieces, shown, spelt, split, split_keeping
from proofsteps.read.formula.syntax.scope import Bound

_ORDERS = ("<", r"\le", ">", r"\ge")
_SIGNS = (*_ORDERS, r"\in", r"\subseteq", ":", r"\sim", r"\ne", "=")
_COMPLEX = r"\mathbb{C}"
_SIZED = kinds_with(Is.SIZED) | {"range", "trees"}
_POSITIVE = interval(ZERO, INFINITY, low_closed=False, high_closed=False)
_LAW_DOMAINS = {"bernoulli": (interval(0, 1),), "binomial_law": (integer_range(1), interval(0, 1))}
_LAW_DOMAINS |= {
    "poisson": (_POSITIVE,),
    "uniform_index": (integer_range(1),),
    "exponential": (_POSITIVE,),
    "gamma_law": (_POSITIVE, _POSITIVE),
    "beta_law": (_POSITIVE, _POSITIVE),
    "geometric": (interval(0, 1, low_closed=False),),
    "normal": (REALS, _POSITIVE),
    "uniform": (REALS, REALS),
}


@dataclass(frozen=True)
class Let:
    r"""`sign` and `source` are the `\in` and the set. In `0 < x < 1` the `lower` bound has a sign of its own."""

    command: Command
    heads: tuple[Head, ...]
    sign: str
    source: Pieces
    lower: tuple[Pieces, str] | None
    qualities: tuple[Quality, ...]

    def has(self, *phrases: str) -> bool:
        return any(quality.phrase in phrases for quality in self.qualities)


def let_of(command: Command) -> Let:
    pieces = command.pieces(words.WORDS)
    if not pieces:
        raise command.error("a name is missing")
    mathematics, qualities = split_qualities(command, pieces)
    parts, signs = split_keeping(mathematics, _SIGNS)
    lower = None
    if len(signs) == 2 and {signs[0].text, signs[1].text} <= {"<", r"\le"}:
        lower, parts, signs = (parts[0], signs[0].text), parts[1:], signs[1:]
    if len(signs) > 1 or (not signs and not qualities):
        raise command.error("a `let` needs names and one set, bound or law")
    if signs and signs[0].text == "=":
        raise replace(command, keyword="define").error("a value is given by `define`")
    heads = tuple(head_of(command, part) for part in split(parts[0], (",",)))
    if any(head.parameters for head in heads):
        raise replace(command, words=r"f : K \to").error("a function is declared without its argument")
    return Let(command, heads, signs[0].text if signs else "", parts[-1] if signs else (), lower, tuple(qualities))


class Declarer:
    """Makes the declarations of one `let`. `awaited` are names that other directives of the block will declare."""

    def __init__(self, let: Let, context: Context, awaited: set[str]) -> None:
        self.let, self.command, self.context, self.awaited = let, let.command, context, awaited
        self.indices: tuple[Var, ...] = ()
        is_taken = any(var.name == _COMPLEX for var in context.declared) or _COMPLEX in awaited
        self.is_complex = not is_taken and any(piece.text == _COMPLEX for piece in let.source)
        if self.is_complex:
            source = (piece._replace(text=r"\mathbb{R}") if piece.text == _COMPLEX else piece for piece in let.source)
            self.let = replace(let, source=tuple(source))

    def declared(self) -> Context:
        declarations = [self._declaration(head) for head in self.let.heads]
        group = self._group(tuple(each.var for each in declarations))
        is_alone = group == (declarations[0].var,) and not declarations[0].indices
        if is_alone and any(each.randomness for each in self.context.declarations):
            reason = Guessed.INDEPENDENT_ALONE(name=text(group[0]))
            declarations = [replace(declarations[0], guess=Guess(reason, self.command.span))]
        for declaration in declarations:
            randomness = declaration.randomness and replace(declaration.randomness, independent_group=group)
            self.context = self.context.declaring(replace(declaration, randomness=randomness))
        for other in group[len(declarations) :]:
            known = self.context.declared[other]
            self.context = self.context.declaring(
                replace(known, randomness=replace(known.randomness or Randomness(), independent_group=group))
            )
        return self.context

    def member_hypothesis(self, entry: Term) -> Hypothesis:
        r"""What `let x_1 \in K` says where x is a sequence."""
        claim = op("in", entry, self._domain() or REALS)
        require_well_formed(self.command, claim)
        return Hypothesis(claim, span=self.command.span)

    def sort(self) -> Sort:
        return self._sort(self.let.heads[0], self._domain(), self._law())

    def _declaration(self, head: Head) -> Declaration:
        if any(len(index) != 1 or index[0].kind != "name" for index in head.indices):
            raise self.command.error(f"the indices of `{shown(head.pieces)}` must be letters")
        self.indices = tuple(Var(spelt(index), INTEGER) for index in head.indices)
        domain, law = self._domain(), self._law()
        sort = self._sort(head, domain, law)
        var = Var(head.name, sorts.Sequence(sort, len(self.indices)) if self.indices else sort)
        if law is not None:
            domain = _outcomes(law, self.context)
        properties = tuple(found for quality in self.let.qualities for found in self._properties(quality, sort))
        randomness, guess = self._randomness(sort, law), self._joint_guess(properties)
        return Declaration(
            var,
            domain,
            properties,
            randomness,
            self.indices,
            is_complex=self.is_complex,
            guess=guess,
            span=self.command.span,
        )

    def _read(self, pieces: Pieces, reader: Reader, implicit: Term | None = None) -> Term:
        """Undeclared dimensions are declared on the way; so are the parameters of a law, and an `implicit` constant."""

        def with_indices(parser: Parser, row: Pieces, around: Span) -> Term:
            with parser.scope.binding(*(Bound(index.name, index) for index in self.indices)):
                return reader(parser, row, around)

        found = stated(self.command, pieces, self.context, with_indices)
        domains = _implicit_domains(found.term) | ({found.term: implicit} if implicit else {})
        for declaration in (*found.undeclared, *found.implied):
            var = declaration.var
            if var in self.indices:
                continue
            if var.name in self.awaited or (var not in domains and declaration in found.undeclared):
                raise UndeclaredError(var)
            domain = domains.get(var) if isinstance(var.sort, Scalar) else None
            self.context = self.context.declaring(
                Declaration(var, domain or declaration.domain, span=self.command.span)
            )
        require_well_formed(self.command, found.term)
        for size in dimensions_in(sort_of(found.term)):
            if sort_of(size) != INTEGER:
                raise self.command.error(rf"the dimension {text(size)} must be whole; declare it in `\mathbb{{N}}`")
        return found.term

    def _set(self, pieces: Pieces) -> Term:
        found = self._read(pieces, Parser.set)
        if not isinstance(sort := sort_of(found), SetOf):
            raise self.command.error(f"`{shown(pieces)}` is {describe_sort(sort)}, where a set is needed")
        return found

    def _number(self, pieces: Pieces, implicit: Term | None = None) -> Term:
        found = self._read(pieces, Parser.term, implicit)
        if not isinstance(sort_of(found), Scalar):
            raise self.command.error(f"`{shown(pieces)}` is no number")
        return found

    def _domain(self) -> Term | None:
        sign, source = self.let.sign, self.let.source
        if sign == r"\in":
            return self._set(source)
        if sign == r"\subseteq":
            return op("subsets", self._set(source))
        if sign == ":":
            return self._maps(source)
        if sign == r"\ne":
            other = Var("v", REAL, 1)
            return Binder("filter", other, REALS, op("!=", other, self._number(source)))
        if sign in (">", r"\ge"):
            return interval(self._number(source), INFINITY, low_closed=sign != ">", high_closed=False)
        if sign in _ORDERS:
            low, low_sign = (
                (self._number(self.let.lower[0]), self.let.lower[1]) if self.let.lower else (MINUS_INFINITY, "<")
            )
            return interval(low, self._number(source), low_closed=low_sign != "<", high_closed=sign != "<")
        return None if sign or self.let.has("set", "sets", "event", "events") else REALS

    def _maps(self, source: Pieces) -> Term:
        ends = split(source, (r"\to", r"\mapsto"))
        if len(ends) != 2:
            raise self.command.error(r"a function needs its domain, `\to`, and its codomain")
        return op("maps", *map(self._set, split(ends[0], (r"\times",))), self._set(ends[1]))

    def _law(self) -> Term | None:
        if self.let.sign != r"\sim":
            return None
        source = self.let.source
        if len(source) > 1 and source[-1].is_bracket("(") and not is_named_law(source):
            raise self.command.error(f"`{shown(source)}` is none of the laws {', '.join(LAW_NAMES)}")
        law = self._read(source, read_declared_law)
        if not isinstance(sort_of(law), Law):
            raise self.command.error(f"`{shown(self.let.source)}` is no law")
        return law

    def _sort(self, head: Head, domain: Term | None, law: Term | None) -> Sort:
        is_kind = self.let.has("set", "sets", "event", "events")
        if is_kind and self.let.sign and not (self.let.sign == r"\subseteq" and self.let.has("set", "sets")):
            raise self.command.error("a set or an event is declared without a domain")
        if (source := law or domain) is not None:
            return element_sort(source)
        if head.indices and self.let.has("set", "sets"):
            raise self.command.error("a sequence of sets must lie within some set")
        return TRUTH if self.let.has("event", "events") else SetOf(Element(head.name))

    def _properties(self, quality: Quality, sort: Sort) -> list[Property]:
        if quality.phrase == words.SUB_GAUSSIAN:
            return [self._sub_gaussian(quality)]
        tables = {Function: words.OF_FUNCTIONS | words.WITH_PARAMETER, Matrix: words.OF_MATRICES, SetOf: words.OF_SETS}
        if not any(quality.phrase in table for table in tables.values()):
            return []
        kind = tables.get(type(sort), {}).get(quality.phrase)
        is_abstract = isinstance(sort, SetOf) and isinstance(sort.element, Element) and kind == "convex"
        if (
            kind is None
            or is_abstract
            or (isinstance(sort, Matrix) and sort.rows != sort.columns and kind != "diagonal")
        ):
            raise self.command.error(f"{describe_sort(sort)} cannot be {quality.phrase}")
        count = len(sort.arguments) if isinstance(sort, Function) else 1
        if not 1 <= (1 if quality.argument is None else quality.argument) <= count:
            raise self.command.error(f"there is no argument {quality.argument}")
        places = range(count) if quality.argument is None else (quality.argument - 1,)
        wanted = Scalar if kind in ("increasing", "decreasing") else Scalar | Vector | Matrix
        for argument in (sort.arguments[place] for place in places) if isinstance(sort, Function) else ():
            if not isinstance(argument, wanted):
                hint = f"; say `{quality.phrase} in argument 1`, or another" if count > 1 else ""
                raise self.command.error(f"a function of {describe_sort(argument)} cannot be {quality.phrase}{hint}")
        parameter = self._number(quality.parameter, _POSITIVE) if quality.parameter else None
        kinds: tuple[PropertyKind, ...] = ("differentiable", kind) if kind == "twice_differentiable" else (kind,)
        return [Property(each, parameter, place) for each in kinds for place in places]

    def _sub_gaussian(self, quality: Quality) -> Property:
        size = self._number(quality.parameter, _POSITIVE)
        if self._domain() != REALS or self.is_complex or self.let.has("depending on") or self.context.is_random(size):
            raise self.command.error(r"only a variable in `\mathbb{R}` can be sub-Gaussian, with a fixed constant")
        return Property("sub_gaussian", size)

    def _joint_guess(self, properties: tuple[Property, ...]) -> Guess | None:
        """The language has properties in one argument at a time, which say less than in all at once."""
        for quality in self.let.qualities:
            is_spread = quality.argument is None and any(each.argument for each in properties)
            if is_spread and quality.phrase in ("convex", "concave", *words.WITH_PARAMETER):
                return Guess(Guessed.NOT_JOINTLY(quality=quality.phrase), self.command.span)
        return None

    def _randomness(self, sort: Sort, law: Term | None) -> Randomness | None:
        past = tuple(
            self._past(part) for each in self.let.qualities if each.phrase == "depending on" for part in each.object
        )
        if (
            law is None
            and sort != TRUTH
            and not past
            and not self.let.has("random", "iid", "independent", "independent of", words.SUB_GAUSSIAN)
        ):
            return None
        return Randomness(law, identical=self.let.has("iid"), past_of=past)

    def _past(self, pieces: Pieces) -> Var:
        match self._read(pieces, Parser.term), self.indices:
            case Op("slice", (Var() as sequence, _, last)), (index,) if last == sub(
                index, 1
            ) and self.context.is_random(sequence):
                return Var(sequence.name, sequence.sort)
        raise self.command.error("an entry t can depend only on the entries `1:t-1` of a random sequence")

    def _group(self, own: tuple[Var, ...]) -> tuple[Var, ...]:
        """The variables that are mutually independent, this directive's first."""
        if not self.let.has("independent", "iid", "independent of"):
            return ()
        named = [part for each in self.let.qualities if each.phrase == "independent of" for part in each.object]
        others = tuple(dict.fromkeys(map(self._random_variable, named)))
        is_single = len(own) == 1 and not isinstance(own[0].sort, sorts.Sequence)
        if not others and is_single:
            earlier = tuple(each.var for each in self.context.declarations if each.randomness)
            return (*own, *earlier) if self._are_a_whole_group(earlier) else own
        # The language knows only mutual independence, which must then be just what was said.
        is_unnamed = self.let.has("iid") and self.let.sign != r"\sim"
        is_mutual = is_single or self.let.has("independent", "iid")
        if others and (is_unnamed or not is_mutual or not self._are_a_whole_group(others)):
            raise self.command.error(
                "only mutual independence can be stated: declare all such variables in one `let`, as `independent`"
            )
        return (*own, *others)

    def _are_a_whole_group(self, variables: tuple[Var, ...]) -> bool:
        """Whether they and their entries are mutually independent, and declared so with no other variable."""
        for var in variables:
            randomness = self.context.declared[var].randomness or Randomness()
            group = randomness.independent_group or (() if isinstance(var.sort, sorts.Sequence) else (var,))
            if set(group) != set(variables) or (randomness.identical and randomness.law is None):
                return False
        return True

    def _random_variable(self, pieces: Pieces) -> Var:
        head = head_of(self.command, pieces)
        key = head.key
        var = variable_of(key, self.context)
        if var and head.is_numbered and isinstance(var.sort, sorts.Sequence):
            raise self.command.error(f"independence of one entry, `{shown(pieces)}`, cannot be stated")
        if var is None:
            raise UndeclaredError(Var(key[0]))
        if not self.context.declared[var].randomness:
            raise self.command.error(f"`{shown(pieces)}` is not declared random")
        return var


def _implicit_domains(term: Term) -> dict[Term, Term]:
    """Where a name lies that needs no declaration of its own: a dimension, or a parameter of a named law."""
    domains: dict[Term, Term] = {}
    for part in subterms(term):
        if isinstance(part, Op) and part.kind in _SIZED:
            domains |= {var: integer_range(1) for var in free_variables_of(part.args) if var.sort == INTEGER}
        elif isinstance(part, Op) and part.kind in _LAW_DOMAINS:
            for parameter, domain in zip(part.args, _LAW_DOMAINS[part.kind], strict=True):
                domains |= {var: domain for var in free_variables(parameter) if var.name != "I"}
    return domains


def _outcomes(law: Term, context: Context) -> Term | None:
    """The set that a draw from the law lies in."""
    declaration = context.declared.get(law) if isinstance(law, Var) else None
    if declaration and isinstance(declaration.domain, Op) and declaration.domain.kind == "laws":
        return declaration.domain.args[0]
    return whole_set(element_sort(law))
