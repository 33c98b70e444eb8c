r"""Steps that hold once something is left off their sides: a unit after a number, or the `+ \dots` of a series."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from proofsteps.context.modes.approximations import within_its_digits
from proofsteps.context.modes.restating import Row, is_plain
from proofsteps.language.build import INFINITY, ONE, add, mul, neg, num, op
from proofsteps.language.chains import Step
from proofsteps.language.messages.readings import Restated
from proofsteps.language.modes import Confirmation
from proofsteps.language.terms import Binder, Num, Op, Term
from proofsteps.language.variables import free_variables, instance, rewrite, subterms
from proofsteps.language.verdicts import opaque_parts
from proofsteps.read.document import signs
from proofsteps.read.document.tokens import Tokens, texts

_UNIT = re.compile(
    r"(?P<number>[-+\d ., {}^]*?\d[ }]*)\\(?:text\w*|mathrm|mbox) \{ [A-Za-z /.]+ \}(?: \^ (?:\d|\{ -? ?\d \}))?"
)
_NO_UNITS = re.compile(r"\{ (?:[eijdπxyz]|s q u a r e d|c u b e d|.*(?:l i o n|s a n d|d r e d|z e n|c e n t)[ s]*) \}")
_AFTER_A_SERIES = ("", r"\right", r"\bigr", r"\Bigr", r"\biggr", r"\Biggr", ")", "]")


def confirmations(steps: list[Step], row: Row) -> Iterator[tuple[int, Confirmation]]:
    sides = [side.tokens for side in row.chain.sides]
    for place, plain in _trimmed(row, _without_unit, ("=", r"\approx")):
        is_last = _without_unit(sides[place]) == sides[place]  # or else one unit may be turned into another
        claim = (
            plain.claim if steps[place].relation == "=" else within_its_digits(plain, _without_unit(sides[place + 1]))
        )
        if claim and is_last:
            yield place, Confirmation(Restated.WITHOUT_UNIT(), claim, plain.context)
    has_unknown = any(opaque_parts(step.context) for step in steps)
    for place, plain in _trimmed(row, _without_dots, ("=",)) if has_unknown else ():
        has_dots = [_without_dots(each) != each for each in sides[place : place + 2]]
        if claim := _by_first_terms(plain, has_dots):
            yield place, Confirmation(Restated.FIRST_TERMS(), claim, plain.context)


def _trimmed(row: Row, trim: Callable[[Tokens], Tokens], relations: tuple[str, ...]) -> Iterator[tuple[int, Step]]:
    """The steps that have a side to trim, each as an equation."""
    chain = row.chain
    sides = tuple(replace(side, tokens=trim(side.tokens)) for side in chain.sides)
    changed = {place for place, side in enumerate(chain.sides) if side.tokens != sides[place].tokens}
    places = [at for at, link in enumerate(chain.links) if link.relation in relations and changed & {at, at + 1}]
    if places:
        links = (replace(link, relation="=") if link.relation in relations else link for link in chain.links)
        steps = row.read(replace(chain, sides=sides, links=tuple(links)))
        yield from ((place, steps[place]) for place in places if is_plain(steps[place]))


def _without_unit(tokens: Tokens) -> Tokens:
    found = _UNIT.fullmatch(spelled := " ".join(texts(tokens)))
    return (
        tokens[: len(found["number"].split())]
        if found and not _NO_UNITS.search(spelled, found.end("number"))
        else tokens
    )


def _without_dots(tokens: Tokens) -> Tokens:
    spelled = (*texts(tokens), "")
    ends = (at for at in range(1, len(tokens)) if spelled[at] in signs.DOTS and spelled[at + 1] in _AFTER_A_SERIES)
    dropped = {each for at in ends if spelled[at - 1] in ("+", "-") for each in (at - 1, at)}
    return tuple(token for at, token in enumerate(tokens) if at not in dropped)


def _by_first_terms(plain: Step, has_dots: list[bool]) -> Op | None:
    """Two series with dots agree as far as they are written. One with a general term is taken as far as the other."""
    assert plain.sides
    if all(has_dots):
        return _term_by_term(*map(_terms, plain.sides))
    written, general = plain.sides if has_dots[0] else plain.sides[::-1]
    count = max(
        (len(part.args) for part in subterms(written) if isinstance(part, Op) and part.kind == "add"), default=0
    )

    def first_terms(term: Term) -> list[Term]:
        match term:
            case Binder("sum", _, Op("range", (Num(start), end))) if end == INFINITY:
                return [instance(term, num(start + at)) for at in range(count)]
        return []

    cut = rewrite(general, lambda term: add(*found) if (found := first_terms(term)) else term)
    if count <= 2 or cut == general:
        return None
    return op("=", cut, written) if free_variables(cut) else _term_by_term(first_terms(general), _terms(written))


def _terms(side: Term) -> list[Term]:
    """With a common factor taken inside. A product or a power of sums is one term, since its dots hide cross terms."""
    match side:
        case Op("add", parts):
            return [each for part in parts for each in _terms(part)]
        case Op("neg", (part,)):
            return list(map(neg, _terms(part)))
        case Op("mul", (*factors, Op("add") as last)) if all(len(_terms(each)) == 1 for each in factors):
            return [mul(*factors, each) for each in _terms(last)]
    return [side]


def _term_by_term(left: list[Term], right: list[Term]) -> Op | None:
    """A series in a variable may be regrouped. One of numbers may change its sum with its order."""
    if len(left) != len(right) or len(left) < 2:
        return None
    if free_variables(claim := op("=", add(*left), add(*right))):
        return claim
    return op("=", *(op("matrix", num(len(each)), ONE, *each) for each in (left, right)))
