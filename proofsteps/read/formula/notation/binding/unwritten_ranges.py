"""Where a bound variable ranges when its binder does not say."""

from proofsteps.language.build import ONE, REALS, integer_range, op
from proofsteps.language.messages.readings import Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.printing import text
from proofsteps.language.shapes import shape_of
from proofsteps.language.sorts import INTEGER, REAL, Law, SetOf, Sort, Tree, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import free_variables, free_variables_of, scoped_subterms, substitute, subterms
from proofsteps.read.formula.notation.binding.sets import whole_set
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import UnknownNotationError
from proofsteps.read.formula.syntax.scope import Scope, is_draft, known_sort


def member_sort(domain: Term) -> Sort | None:
    if isinstance(domain, Op) and domain.kind in kinds_with(Is.BETWEEN_ENDS):
        return INTEGER if domain.kind == "range" else REAL
    if isinstance(domain, Op) and domain.kind == "div" and is_draft(domain):
        return INTEGER  # a probability vector
    sort = known_sort(domain)
    if isinstance(sort, SetOf | Law):
        return sort.element if isinstance(sort, SetOf) else sort.outcome
    return None if is_draft(domain) else INTEGER if isinstance(sort, Vector) else REAL


def deep_enough_trees(var: Var, body: Term) -> Term | None:
    """Trees as deep as the deepest level that is read."""
    nodes = whole_set(var.sort.node) if isinstance(var.sort, Tree) else None
    for part, around in scoped_subterms(body):
        if nodes and isinstance(part, Op) and part.kind == "node" and part.args[0] == var:
            ends = {
                each.var: each.domain.args[1]
                for each in around
                if isinstance(each.domain, Op) and each.domain.kind == "range"
            }
            return op("trees", nodes, substitute(part.args[1], ends))
    return None


def domain_in_use(parser: Parser, var: Var, body: Term) -> Term | None:
    """The entries of the array that the variable indexes, or the domain of the declared function that takes it."""
    for part in subterms(body):
        if not isinstance(part, Op) or var not in part.args[1:]:
            continue
        head, position = part.args[0], part.args.index(var, 1) - 1
        sort = known_sort(head)
        if part.kind == "entry" and sort and (shape := shape_of(sort)):
            return integer_range(1, shape[position] if isinstance(sort, Vector) or len(part.args) > 2 else shape[1])
        function = head.args[0] if isinstance(head, Op) and head.kind == "at" else head
        declaration = parser.scope.context.declared.get(function) if isinstance(function, Var) else None
        if part.kind == "apply" and declaration and isinstance(maps := declaration.domain, Op) and maps.kind == "maps":
            domain = maps.args[position] if position < len(maps.args) - 1 else REALS
            if domain != whole_set(var.sort) and member_sort(domain) == var.sort:
                return domain
    return None


def some_range(parser: Parser, name: str, span: Span | None, body: Term | None = None, var: Var | None = None) -> Term:
    """The range that the letter has elsewhere in the chain, or one of an unknown size."""
    scope = parser.scope
    span = span or Span("", 1, 1)
    scope.remarks.unranged.add(name)
    known = scope.findings.ranges.get(name)
    if known is not None and scope.is_in_scope(known):
        match known:
            case Op("range", (Num(2), Var() as last)) if var and body and not _looks_back(var, body):
                # Whoever writes 2..n sets the first term apart from a sum that has it.
                scope.doubt(Guessed.SAMPLE_SIZE(name=name, size=last.name), span)
                return integer_range(1, last)
        scope.doubt(Guessed.RANGE_IN_CHAIN(name=name), span)
        return known
    if (usual := _usual_range(scope, name, span)) is not None:
        return usual
    if not (var and body and _is_only_a_value(var, body)) and (size := _sample_size(scope, name)):
        scope.doubt(Guessed.SAMPLE_SIZE(name=name, size=size), span)
        return integer_range(1, scope.guess(size, span))
    if var and body and _is_only_a_value(var, body):
        raise UnknownNotationError(f"cannot tell which numbers {name} runs through", span)
    indexed = (
        (part.args[0], part.args.index(var))
        for part in subterms(body or ONE)
        if var and isinstance(part, Op) and part.kind == "at" and var in part.args[1:]
    )
    places = [(sequence.name, position) for sequence, position in indexed if isinstance(sequence, Var)]
    letters = scope.findings.letters
    letter = next((letters[place] for place in places if place in letters), name)
    letters.update({place: letter for place in places if place not in letters})
    return integer_range(1, scope.guess(f"N_{{{letter}}}", span, reason=Guessed.SOME_LENGTH(name=name)))


def _looks_back(var: Var, body: Term) -> bool:
    return any(isinstance(part, Op) and part.kind == "sub" and part.args[0] == var for part in subterms(body))


def _usual_range(scope: Scope, name: str, span: Span) -> Term | None:
    """The one that the document mostly gives to the letter, among those whose end the chain speaks of."""
    survey, ranges = scope.survey, scope.survey.habits.ranges(name)
    counts = {ends: count for ends, count in ranges.items() if ends[1] in survey.signs or ends[1] == r"\infty"}
    low, high = next((ends for ends, count in counts.items() if 2 * count > sum(counts.values())), ("", r"\infty"))
    if high == r"\infty" or high in survey.bound_names or scope.lookup(high):
        return None
    scope.doubt(Guessed.RANGE_ELSEWHERE(name=name, low=low, high=high), span)
    return integer_range(int(low), scope.guess(high, span))


def _sample_size(scope: Scope, name: str) -> str | None:
    """The n of a chain that has no other use for it than as a count, where the document gives i no range."""
    survey = scope.survey
    sizes, is_listed = [each for each in "nN" if each in survey.signs], r"\dots" in survey.signs
    if name != "i" or len(sizes) != 1 or survey.habits.ranges(name) or not (is_listed or survey.stands_alone(sizes[0])):
        return None
    return None if sizes[0] in survey.bound_names or scope.lookup(sizes[0]) else sizes[0]


def _is_only_a_value(var: Var, body: Term) -> bool:
    r"""As in `\sum_n x^n` or `\sum_i p(\epsilon i)`, which may well start at 0 or have no end."""
    kinds = kinds_with(Is.ELEMENT | Is.LOOKUP) | {"item"}
    parts = (part for part in subterms(body) if isinstance(part, Op) and part.kind in kinds)
    numbers = (each for part in parts for each in part.args[1:] if part.kind != "apply" or each == var)
    return var in free_variables(body) and var not in free_variables_of(numbers)


def some_set(parser: Parser, var: Var) -> Term:
    return parser.scope.guess(
        f"S_{{{bare_letter(var.name)}}}",
        var.span or Span("", 1, 1),
        reason=Guessed.SOME_SET(name=text(var)),
    )
