"""A binder over the variables and the range that its script gives."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from proofsteps.language import sorts
from proofsteps.language.build import (
    INDICES,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    add,
    conjunction,
    integer_range,
    interval,
    num,
    op,
    sub,
)
from proofsteps.language.messages.readings import Alternative, Guessed
from proofsteps.language.operators import Is, kinds_with
from proofsteps.language.sorts import INTEGER, REAL, Sort, Tree, Vector
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Num, Op, Term, Var, located
from proofsteps.language.variables import children, free_variables, substitute
from proofsteps.read.formula.notation.binding.entries import with_entry
from proofsteps.read.formula.notation.binding.laws import read_law
from proofsteps.read.formula.notation.binding.sets import counted_range, whole_set
from proofsteps.read.formula.notation.binding.unwritten_ranges import (
    deep_enough_trees,
    domain_in_use,
    member_sort,
    some_range,
    some_set,
)
from proofsteps.read.formula.notation.operands.densities import law_of_density
from proofsteps.read.formula.syntax.decoration import is_bold
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import (
    Cursor,
    Piece,
    Pieces,
    UnknownNotationError,
    find,
    shown,
    span_over,
    spelt,
    split,
    walk,
)
from proofsteps.read.formula.syntax.range_clauses import Script, Target, is_subscript_in, script_of
from proofsteps.read.formula.syntax.scope import Bound, is_draft, known_sort
from proofsteps.read.formula.syntax.survey import COUNTING_LETTERS, names_in
from proofsteps.read.formula.syntax.written_names import written_name

_WORD = re.compile(r"\{[A-Za-z]{3,}\}")
_COUNTING = kinds_with(Is.ACCUMULATION)
_MIRRORED = {r"\le": r"\ge", "<": ">", r"\ge": r"\le", ">": "<"}


@dataclass
class _Variable:
    """A bound variable; `stands_for` is the entry or the tuple that was written for it."""

    target: Target
    var: Var
    domain: Term | None
    names: tuple[Bound, ...]
    stands_for: Term | None = None
    condition: Term | None = None


def bound_over(
    parser: Parser,
    kind: str,
    below: Pieces,
    above: Pieces | None,
    body: Pieces,
    read_body: Callable[[tuple[Var, ...]], Term],
    span: Span,
) -> Term:
    """`body` is where the body may lie, to look ahead in; `read_body` reads it, given the variables then bound."""
    scope = parser.scope
    script = script_of(scope, below, body, span)
    if kind.startswith("arg") and script.targets[1:] and spelt(below) == ",".join(each.key for each in script.targets):
        script = script_of(scope, [Piece("(", span_over(below), "", "bracket", tuple(below), ")")], body, span)
    variables: list[_Variable] = []
    with scope.binding(), parser.nested(span, len(script.targets)):
        for place, target in enumerate(script.targets):
            with scope.expecting_event(False):
                variables.append(_variable(parser, kind, script, place, above, body))
                scope.bound += variables[-1].names
                variables[-1].condition = _conditions_on(parser, script, place, span_over(target.pieces))
        term = read_body(tuple(bound.var for variable in variables for bound in variable.names))
    if kind.startswith("arg") and len(variables) > 1:
        raise UnknownNotationError(f"cannot read an {kind} over several variables", span)
    for variable in reversed(variables):
        term = _closed(parser, kind, variable, term, span)
    return term


def built_set(parser: Parser, head: Pieces, conditions: Pieces, span: Span) -> Term:
    r"""The set `\{x \in K : ...\}`."""
    term = bound_over(parser, "filter", head, None, conditions, lambda _: parser.event(conditions, span), span)
    if isinstance(term, Binder) and isinstance(term.body, Binder) and term.body.kind == "filter":
        raise UnknownNotationError("cannot read a set with several variables", span)
    return term


def _variable(parser: Parser, kind: str, script: Script, place: int, above: Pieces | None, body: Pieces) -> _Variable:
    scope, target = parser.scope, script.targets[place]
    span = span_over(target.pieces)
    counts = _counts(parser, kind, script, target, body)
    domain = _stated_domain(parser, kind, target, above, span)
    if domain is None and _has_ends(parser, kind, script, target, counts=counts):
        domain = _between(parser, script, place, above, counts, span)
    sort = member_sort(domain) if domain else INTEGER if counts else None
    if target.pieces[0].kind == "bracket":
        return _tuple_variable(parser, target, domain, sort)
    written = written_name(Cursor(target.pieces, span))
    name = written.labelled
    entry = parser.term(target.pieces, span) if written.subscript and not scope.lookup(name) else None
    if isinstance(entry, Op) and entry.kind == "slice":
        raise UnknownNotationError(f"cannot read a binder over `{shown(target.pieces)}`", span)
    if sort is None and domain is None:
        known = entry or scope.lookup(name)
        sort = known_sort(known) if known else None
    var = Var(name, sort, span=span) if sort else scope.guess(name, span, shape=("bound", domain is None))
    if isinstance(entry, Op):
        return _Variable(target, var, domain, (Bound(name, var, domain),), entry)
    by_entries = is_only_indexed(name, body) and (is_draft(var) or not isinstance(var.sort, sorts.Scalar))
    if domain is not None and counts and not is_draft(domain):
        scope.findings.ranges.setdefault(name, domain)
    return _Variable(target, var, domain, (Bound(name, var, domain, by_entries),))


def _has_ends(parser: Parser, kind: str, script: Script, target: Target, *, counts: bool) -> bool:
    """Whether inequalities give the variable a range. For a vector, or for "every index", they stay conditions."""
    others = [
        (other, order)
        for left, sign, right in script.conditions
        for this, order, other in ((left, sign.text, right), (right, _MIRRORED.get(sign.text), left))
        if spelt(this) == target.key and order in _MIRRORED
    ]
    outer = parser.scope.lookup(target.key)
    if others and not outer and is_bold(target.key):
        cause = f"cannot read a bound on the undeclared vector {target.key}"
        raise UnknownNotationError(cause, span_over(target.pieces))
    if kind == "forall" and counts:
        return any(order in (">", r"\ge") and not script.has(other) for other, order in others)
    return not (outer and isinstance(outer.sort, Vector))


def is_only_indexed(name: str, body: Pieces) -> bool:
    pieces = list(walk(body))
    following = (
        [after.text for piece, after in zip(pieces, [*pieces[1:], pieces[0]], strict=True) if piece.text == name]
        if pieces
        else []
    )
    return bool(following) and all(text == "_" for text in following)


def _tuple_variable(parser: Parser, target: Target, domain: Term | None, sort: Sort | None) -> _Variable:
    scope, span = parser.scope, target.pieces[0].span
    parts = split(target.pieces[0].inside, (",",))
    names = [written_name(Cursor(part, span)).labelled for part in parts]
    if sort == sorts.Vector(num(len(parts))):
        members = [Var(name) for name in names]
        return _Variable(
            target, Var(target.key, sort, span=span), domain, tuple(map(Bound, names, members)), op("tuple", *members)
        )
    is_known = isinstance(sort, sorts.Tuple) and len(sort.parts) == len(parts)
    if sort and not is_known:
        raise UnknownNotationError(f"`{shown(target.pieces)}` does not fit the members of its range", span)
    pair = Var(target.key, sort, span=span) if sort else scope.guess(target.key, span, shape="bound")
    if isinstance(pair.sort, sorts.Tuple):
        members = [Var(name, part) for name, part in zip(names, pair.sort.parts, strict=True)]
    else:
        members = [scope.guess(name, span, shape=("part", target.key)) for name in names]
    return _Variable(target, pair, domain, tuple(map(Bound, names, members)), op("tuple", *members))


def _counts(parser: Parser, kind: str, script: Script, target: Target, body: Pieces) -> bool:
    """Whether the variable runs over integers, unless a set says otherwise."""
    name = target.key
    if target.sign:
        return target.sign == "="
    outer = parser.scope.lookup(name)
    is_bounded = any(
        spelt(side) == name and sign.text in _MIRRORED
        for left, sign, right in script.conditions
        for side in (left, right)
    )
    if outer and not is_draft(outer) and not (kind in _COUNTING and (is_bounded or is_subscript_in(name, body))):
        return outer.sort == INTEGER or (outer.sort == REAL and is_subscript_in(name, body))
    if kind in _COUNTING:
        return is_bounded or name in COUNTING_LETTERS - {"s"} or is_subscript_in(name, body)
    if is_subscript_in(name, body):
        return is_bounded or parser.scope.survey.counts(name) or name == "a"
    if name in tuple("ijkmnN") and kind not in kinds_with(Is.OF_A_STATEMENT) and len(script.conditions) < 2:
        parser.scope.doubt(Guessed.WHOLE_NUMBER(name=name), span_over(target.pieces))
    return name in tuple("ijkmnN")


def _stated_domain(parser: Parser, kind: str, target: Target, above: Pieces | None, span: Span) -> Term | None:
    if not target.sign:
        return None
    if target.sign != "=":
        if above:
            raise UnknownNotationError("cannot read an upper limit together with a set", span)
        if kind == "mean":
            if parser.scope.allows_opaque and (law := law_of_density(parser, target.pieces, target.source)):
                return law
            # In `z \sim q(z \mid x)` the law is named by its density.
            is_density = target.pieces[0].text in names_in(target.source[1:]) and target.source[-1].is_bracket("(")
            is_density |= any(piece.text == r"\cdot" for piece in walk(target.source))
            return (
                parser.opaque(target.source, kind="thing")
                if is_density and parser.scope.allows_opaque
                else _as_weights(read_law(parser, target.source, span))
            )
        if target.sign == r"\sim":
            raise UnknownNotationError(r"cannot read a range that is given with `\sim`", span)
        domain = parser.set(target.source, span)
        if spelt(target.source) == r"\mathbb{N}" and parser.scope.choose(
            "start", span, Alternative.FROM_ZERO(name=target.key)
        ):
            domain = integer_range(0)
        return op("subsets", domain) if target.sign == r"\subseteq" else domain
    if above:
        return integer_range(parser.term(target.source, span), parser.term(above, span))
    if find(target.source, (",",)) is None:
        ends = [parser.term(end, span) for end in split(target.source, (":", r"\dots"))]
        if len(ends) != 2:
            raise UnknownNotationError(f"`{target.key} = {shown(target.source)}` has no upper limit", span)
        return integer_range(*ends)
    members = [parser.term(part, span) for part in split(target.source, (",",))]
    return counted_range(members, span) if find(target.source, (r"\dots",)) else op("finite_set", *members)


def _as_weights(law: Term) -> Term:
    """A uniform index is drawn by a probability vector, so that the mean is a sum."""
    is_uniform = isinstance(law, Op) and law.kind == "uniform_index"
    return Op("div", (op("ones", *children(law)), *children(law)), law.span) if is_uniform else law


def _between(parser: Parser, script: Script, place: int, above: Pieces | None, counts: bool, span: Span) -> Term | None:
    """The range or interval that the inequalities give; those that it uses up are taken from the script."""
    name = script.targets[place].key
    low, high = (_bound(parser, script, place, signs) for signs in ((r"\ge", ">"), (r"\le", "<")))
    if high is None and above:
        high = parser.term(above, span), False
    if above and low is None and any(sign.text == "=" for _, sign, _ in script.conditions):
        raise UnknownNotationError("cannot read an upper limit together with this lower one", span)
    if low is None and high is None:
        return _range_of_partner(parser, script, name) if counts else None
    if not counts:
        (start, is_open), (end, is_open_above) = low or (MINUS_INFINITY, True), high or (INFINITY, True)
        return interval(start, end, low_closed=not is_open, high_closed=not is_open_above)
    partner = _range_of_partner(parser, script, name, *(each[0] for each in (low, high) if each))
    first, last = partner.args if isinstance(partner, Op) and partner.kind == "range" else (ONE, INFINITY)
    if low is None and partner is None:
        first = _first_index(parser, name, span)
    if high is None and partner is None and script.targets[place + 1 :]:
        return None
    return integer_range(_stepped(*low, 1) if low else first, _stepped(*high, -1) if high else last)


def _first_index(parser: Parser, name: str, span: Span) -> Term:
    """Where counting starts, when that is not written."""
    is_close = not parser.scope.survey.signs.isdisjoint(("0", r"\binom"))
    taken = Guessed.FROM_ONE(name=name) if is_close else None
    return ZERO if parser.scope.choose("start", span, Alternative.FROM_ZERO(name=name), taken=taken) else ONE


def _stepped(bound: Term, is_strict: bool, step: int) -> Term:
    """The last integer within a bound."""
    if bound in (INFINITY, MINUS_INFINITY):
        return bound
    if known_sort(bound) == REAL:
        kinds = ("ceil", "floor") if step > 0 else ("floor", "ceil")
        bound = op(kinds[is_strict], bound)
    if not is_strict:
        return bound
    return Num(bound.value + step) if isinstance(bound, Num) else add(bound, 1) if step > 0 else sub(bound, 1)


def _bound(parser: Parser, script: Script, place: int, signs: tuple[str, str]) -> tuple[Term, bool] | None:
    r"""A bound on the variable that needs no later one, and whether it is strict. `i < j \le n` bounds i by n too."""
    name = script.targets[place].key
    later = [target.key for target in script.targets[place:]]
    for _ in later:
        through = None
        for condition in script.conditions:
            left, sign, right = condition
            for this, order, other in ((left, sign.text, right), (right, _MIRRORED.get(sign.text), left)):
                if spelt(this) != name or order not in signs:
                    continue
                if set(names_in(other)).isdisjoint(later):
                    if name == later[0]:
                        script.conditions.remove(condition)
                    return parser.term(other, sign.span), order == signs[1]
                through = spelt(other) if spelt(other) in later else through
        if through is None:
            break
        name = through
    return None


def _range_of_partner(parser: Parser, script: Script, name: str, *bounds: Term) -> Term | None:
    r"""The j of `j \ne i` or `j > i` ranges where the bound i does."""
    names = [
        spelt(side)
        for left, _, right in script.conditions
        if name in (spelt(left), spelt(right))
        for side in (left, right)
    ]
    names += [bound.name for bound in bounds if isinstance(bound, Var)]
    partners = (parser.scope.binder_of(other) for other in names if other != name)
    declared = (parser.scope.context.declared.get(var) for other in names if (var := parser.scope.declared(other)))
    ranges = (each.domain for each in declared if each and each.var.name != name and isinstance(each.domain, Op))
    finite = next((each for each in ranges if each.kind == "range" and each.args[1] != INFINITY), None)
    return next((bound.domain or some_range(parser, bound.name, bound.var.span) for bound in partners if bound), finite)


def _conditions_on(parser: Parser, script: Script, place: int, span: Span) -> Term | None:
    """The conditions left that need no later variable."""
    later = {target.pieces[0].text for target in script.targets[place + 1 :]}
    ready = [each for each in script.conditions if later.isdisjoint(names_in([*each[0], *each[2]]))]
    script.conditions = [each for each in script.conditions if each not in ready]
    return conjunction(*(parser.event([*left, sign, *right], span) for left, sign, right in ready)) if ready else None


def _closed(parser: Parser, kind: str, variable: _Variable, body: Term, span: Span) -> Term:
    var, written, condition = variable.var, variable.stands_for, variable.condition
    if written and (is_draft(var) or is_draft(written)):
        body = op("linked", var, written, body)
    elif isinstance(written, Op) and written.kind == "tuple":
        picks = "entry" if isinstance(var.sort, sorts.Vector) else "part"
        parts: dict[Var, Term] = {bound.var: op(picks, var, place) for place, bound in enumerate(variable.names, 1)}
        body, condition = substitute(body, parts), condition and substitute(condition, parts)
    elif isinstance(written, Op):
        body = with_entry(body, written, var, everywhere=False)
    domain = variable.domain or _usual_domain(
        parser, kind, variable, body if condition is None else op("tuple", condition, body)
    )
    if kind == "mean" and isinstance(weights := known_sort(domain), Vector):
        return Binder("sum", var, integer_range(1, weights.dimension), op("mul", op("entry", domain, var), body), span)
    _doubt_hidden_use(parser, var, body, span)
    if condition is not None and domain == INDICES:
        body = op("or", op("not", condition), body)
    elif condition is not None:
        domain = Binder("filter", var, domain, condition)
    return Binder(kind, var, domain, body, span)


def _doubt_hidden_use(parser: Parser, var: Var, body: Term, span: Span) -> None:
    r"""In `\min_w L`, with L defined by a declared w, the binder does not reach into the definition."""
    definitions = (each for name in free_variables(body) for each in parser.scope.context.definitions_of(name))
    if any(var in each.mentions() for each in definitions):
        parser.scope.doubt(Guessed.SHADOWED(name=var.name), span)


def _usual_domain(parser: Parser, kind: str, variable: _Variable, body: Term) -> Term:
    """The range of a variable for which none is written."""
    scope, var = parser.scope, variable.var
    if kind in _COUNTING and var.span and _WORD.search(var.name) and var not in free_variables(body):
        raise UnknownNotationError("cannot read a range that is given in words", var.span)
    if is_draft(var):
        return (
            op("finite_set" if kind in ("forall", "filter") else "anywhere", var)
            if kind not in _COUNTING
            else some_set(parser, var)
        )
    outer = variable.stands_for.args[0] if isinstance(variable.stands_for, Op) else located(var, None)
    declaration = scope.context.declared.get(outer) if isinstance(outer, Var) else None
    if found := domain_in_use(parser, var, body):
        return found
    declared = declaration.domain if declaration and variable.condition is None else None
    if declared and declared not in (whole_set(var.sort), integer_range(1)):
        if not isinstance(declared, Var) and var.span:
            scope.doubt(Guessed.DECLARED_SET(name=var.name), var.span)
        return declared
    if var.sort == INTEGER:
        is_bound = kind in kinds_with(Is.OPTIMUM) - kinds_with(Is.ATTAINED)
        if is_bound and var.name in ("n", "m", "k") and var.name not in scope.findings.ranges:
            return integer_range(_first_index(parser, var.name, var.span) if var.span else ONE)
        return INDICES if kind == "forall" else some_range(parser, var.name, var.span, body, var)
    whole = deep_enough_trees(var, body) if isinstance(var.sort, Tree) else whole_set(var.sort)
    if whole is None or (kind in _COUNTING and not isinstance(var.sort, sorts.Element)):
        return some_set(parser, var)
    return whole
