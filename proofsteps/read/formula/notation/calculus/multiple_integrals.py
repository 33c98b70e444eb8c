r"""`\iint` and `\iiint`, over a box, the whole space, a ball or a simplex that inequalities give, or a defined set."""

from proofsteps.language.build import TRUE, ZERO, op
from proofsteps.language.sorts import REAL
from proofsteps.language.source import Span
from proofsteps.language.terms import Binder, Op, Term, Var
from proofsteps.language.variables import free_variables, rewrite
from proofsteps.read.formula.notation.binding.binders import ahead
from proofsteps.read.formula.notation.calculus.integrals import WHOLE_LINE
from proofsteps.read.formula.syntax.grammar import Parser
from proofsteps.read.formula.syntax.pieces import Cursor, Piece, Pieces, UnknownNotationError, find, spelt, split, walk
from proofsteps.read.formula.syntax.scope import Bound
from proofsteps.read.formula.syntax.spelling import DIFFERENTIALS

COUNTS = {r"\iint": 2, r"\iiint": 3}
_OTHER_COORDINATES = ("r", r"\rho", r"\theta", r"\phi", r"\varphi")
_ORDERS = ("<", r"\le", ">", r"\ge")


def read_multiple_integral(parser: Parser, cursor: Cursor) -> Term:
    start, sign = cursor.place, cursor.take()
    below, above = cursor.limits()
    region = _defined_set(parser, below or (), COUNTS[sign.text])
    coordinates = region.var.name[1:-1].split(",") if region else ["x", "y", "z"][: COUNTS[sign.text]]
    body, names = _integrand(cursor, coordinates, sign.span)
    if not below or above:
        raise UnknownNotationError("cannot tell the region of this integral", sign.span)
    is_stated = find(below, _ORDERS) is not None
    if is_stated and not _is_whole_region(below, names):
        raise UnknownNotationError("cannot tell whether these inequalities give the whole region", sign.span)
    if region and sorted(names) != sorted(coordinates):
        raise UnknownNotationError("the variables of this integral are not those of its region", sign.span)
    sides = dict.fromkeys(names, WHOLE_LINE) if is_stated or region else _box(parser, below, names, sign.span)
    variables = [Var(name, REAL, span=sign.span) for name in names]
    with parser.scope.binding(*(Bound(var.name, var, sides[var.name]) for var in variables)):
        term = parser.term(body or (Piece("1", sign.span, kind="number"),), sign.span)
        if is_stated:
            term = op("cases", parser.event(below, sign.span), term, TRUE, ZERO)
        elif region:
            places: dict[Term, Term] = {op("entry", region.var, k): Var(name) for k, name in enumerate(coordinates, 1)}
            term = op("cases", rewrite(region.body, lambda part: places.get(part, part)), term, TRUE, ZERO)
    for var in variables:
        term = Binder("integral", var, sides[var.name], term, cursor.since(start))
    return term


def _defined_set(parser: Parser, name: Pieces, count: int) -> Binder | None:
    r"""Of the form `\{(x, y) \in \mathbb{R}^2 : ...\}`, and with no name in it that a binder here would capture."""
    scope = parser.scope
    definitions = scope.context.definitions_of(var) if (var := scope.lookup(spelt(name))) else ()
    match [each.body for each in definitions if not each.guess]:
        case [Binder("filter", point, domain) as region] if domain == op("space", count) and point.name[0] == "(":
            is_hidden = any(scope.binder_of(each.name) for each in free_variables(region))
            return None if is_hidden or point.name.count(",") != count - 1 else region
    return None


def _integrand(cursor: Cursor, coordinates: list[str], span: Span) -> tuple[Pieces, list[str]]:
    """Takes it and the differentials, and gives the variables, the innermost first. dA and dV are the `coordinates`."""
    pieces, count = ahead(cursor), len(coordinates)
    is_whole = len(pieces) > 1 and pieces[-2].text in DIFFERENTIALS and pieces[-1].text == "AV"[count - 2]
    names_used = {each.text for each in walk(pieces[:-2])}
    if is_whole and names_used.isdisjoint((*DIFFERENTIALS, *_OTHER_COORDINATES)):
        cursor.place += len(pieces)
        return pieces[:-2], coordinates
    for place in range(len(pieces) - 2 * count + 1):
        end = place + 2 * count
        signs, names = pieces[place:end:2], pieces[place + 1 : end : 2]
        if pieces[place].text in (r"\int", *COUNTS):
            break
        if all(each.text in DIFFERENTIALS for each in signs) and all(each.kind == "name" for each in names):
            is_last = end == len(pieces) or pieces[end].text in ("+", "-")
            if is_last and len({each.text for each in names}) == count:
                cursor.place += end
                return pieces[:place], [each.text for each in names]
    raise UnknownNotationError("cannot find the differentials of this integral", span)


def _is_whole_region(condition: Pieces, names: list[str]) -> bool:
    """A ball, or all the variables between two ends. Elsewhere signs, and the range of an angle, go without saying."""
    parts = split(condition, _ORDERS)
    if len(parts) == 2:
        return sorted(map(spelt, split(parts[0], ("+",)))) == sorted(f"{name}^{{2}}" for name in names)
    return sorted(map(spelt, parts[1:-1])) == sorted(names) and find(condition, (",",)) is None


def _box(parser: Parser, region: Pieces, names: list[str], span: Span) -> dict[str, Term]:
    """Unless its sides are all alike, the differentials must come in the order of the alphabet, as the sides do."""
    is_power = len(region) == 2 and spelt(region[1:]) == f"^{{{len(names)}}}"
    written = [region[:1]] * len(names) if is_power else split(region, (r"\times",))
    is_box = all(len(each) == 1 and (each[0].kind == "bracket" or each[0].text == r"\mathbb{R}") for each in written)
    if is_box and len(written) == len(names):
        sides = [WHOLE_LINE if each[0].kind != "bracket" else parser.set(each, span) for each in written]
        are_intervals = all(isinstance(each, Op) and each.kind == "interval" for each in sides)
        is_ordered = len(set(sides)) == 1 or (names == sorted(names) and all(len(name) == 1 for name in names))
        if (
            are_intervals
            and is_ordered
            and not any(var.name in names for each in sides for var in free_variables(each))
        ):
            return dict(zip(names, sides, strict=True))
    raise UnknownNotationError("cannot read the region of this integral", span)
