"""The other ordinary readings of a step. A finding has to survive them all."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import product
from math import prod

from proofsteps.language.build import div, mul, num, op, sub
from proofsteps.language.chains import Variant
from proofsteps.language.messages.readings import Alternative
from proofsteps.language.operators import OPERATORS, Is, kinds_with
from proofsteps.language.sorts import REAL, Law, Vector
from proofsteps.language.terms import Num, Op, Term, Var
from proofsteps.language.variables import children, free_variables, rewrite, subterms
from proofsteps.read.document.tokens import Tokens, texts
from proofsteps.read.formula.reading import Reading
from proofsteps.read.formula.syntax.scope import Choices, Fork, known_sort

_MOST_COMBINATIONS = 8
_MOST_FORKS = 8
_BASES = (2, 10)
_ROUND_ANGLE = 15
_ELSEWHERE = (
    (re.compile(r"(?<![\d}])\d\{,\}\d{3}(?![\d.]|\{,)"), Alternative.DECIMAL_COMMA()),
    (re.compile(r"\\%[\w(]"), Alternative.REMAINDER()),
    (re.compile(r"^(?:\\left|\\bigl?)?\[[^][]*\]$"), Alternative.INTEGER_PART()),
)


def at_forks(relation: str, left: Reading, right: Reading) -> Iterator[Variant]:
    """The readings that take another way at a fork, and make sense."""
    forks = [*left.remarks.forks, *right.remarks.forks]
    if len(forks) > _MOST_FORKS:
        yield Variant(Alternative.MANY())
        return
    seen = {(left.side, right.side)}
    for choices in _combinations(forks):
        found = [each.reread(choices) if each.reread else None for each in (left, right)]
        one, other = (each.readings[0] if each else first for each, first in zip(found, (left, right), strict=True))
        if one.term is None or other.term is None or (one.side, other.side) in seen:
            continue
        seen.add((one.side, other.side))
        if known_sort(claim := op(relation, one.term, other.term)):
            ways = dict.fromkeys(fork.others[way - 1] for fork, way in choices.items() if way)
            note = Alternative.SEVERAL(ways=tuple(ways))
            yield Variant(note, claim, tuple(guess for each in found if each for guess in each.guesses))


def _combinations(forks: Sequence[Fork]) -> Iterator[Choices]:
    """All, if they are few. Otherwise each fork alone, those of a kind together, and all together."""
    ways = [range(len(fork.others) + 1) for fork in forks]
    if prod(map(len, ways)) <= _MOST_COMBINATIONS:
        yield from (dict(zip(forks, each, strict=True)) for each in sorted(product(*ways), key=sum)[1:])
        return
    yield from ({fork: way} for fork, each in zip(forks, ways, strict=True) for way in each[1:])
    for kind in dict.fromkeys(fork.kind for fork in forks):
        yield {fork: 1 for fork in forks if fork.kind == kind}
    yield dict.fromkeys(forks, 1)


def in_other_bases(claim: Op, natural: Container[int]) -> Iterator[Variant]:
    r"""For a step with `\log`, where its numbers or powers suggest a base. An `\ln` starts at each `natural` place."""

    def is_open(term: Term) -> bool:
        return _is(term, "log") and not (term.span.start in natural if term.span else natural)

    if any(map(_measures_a_law, subterms(claim))):
        in_bits = _rewritten(
            claim, lambda part: mul(part, op("log_base", op("e"), 2)) if _measures_a_law(part) else part
        )
        yield Variant(Alternative.BASE(sign=r"\log", base=num(2)), _in_base(in_bits, num(2), is_open))
    logarithms = [part for part in subterms(claim) if _is(part, "log")]
    powers = [part for part in subterms(claim) if isinstance(part, Op) and part.kind == "pow"]
    for base in map(num, _BASES):
        own = [each for each in powers if each.args[0] == base]
        is_suggested = any(
            not free_variables(logarithm)
            or base in subterms(logarithm)
            or any(logarithm in subterms(each) for each in own)
            for logarithm in logarithms
        )
        if is_suggested and any(map(is_open, logarithms)):
            yield Variant(Alternative.BASE(sign=r"\log", base=base), _in_base(claim, base, is_open))


def _measures_a_law(term: Term) -> bool:
    return _is(term, "entropy", "kl") and isinstance(known_sort(children(term)[0]), Law)


def _in_base(claim: Op, base: Num, is_open: Callable[[Term], bool]) -> Op:
    def rebased(term: Term) -> Term:
        return op("log_base", *term.args, base) if isinstance(term, Op) and is_open(term) else term

    return _rewritten(claim, rebased)


def of_other_arithmetic(claim: Op, sides: Sequence[Tokens]) -> Iterator[Variant]:
    """Signs that mean something else in another school."""
    written = ["".join(texts(side)) for side in sides]
    for pattern, meaning in _ELSEWHERE:
        if any(pattern.search(side) for side in written):
            yield Variant(meaning)
    if any(r"\lg" in texts(side) for side in sides):
        yield Variant(Alternative.BASE(sign=r"\lg", base=10), _rewritten(claim, _decadic))
    yield from _of_remainders(claim)
    if (squared := _rewritten(claim, _squared_length)) != claim:
        yield Variant(Alternative.SQUARED_LENGTH(), squared)


def _of_remainders(claim: Op) -> Iterator[Variant]:
    """Modulo m, a quotient is an inverse; and programs give a negative number a negative remainder."""
    remainders = [part for part in subterms(claim) if isinstance(part, Op) and part.kind == "mod"]
    if not remainders:
        return
    parts = list(subterms(claim))
    has_inverse = any(_is(part, "div") or (_is(part, "pow") and _is(children(part)[1], "neg")) for part in parts)
    has_reals = any(var.sort == REAL for var in free_variables(claim))
    if has_inverse or has_reals or any(_is(each.args[0], "neg") for each in remainders):
        yield Variant(Alternative.CONGRUENCE())
    elif claim.kind == "=" and (whole := next((each for each in remainders if each == claim.args[1]), None)):
        yield Variant(Alternative.CONGRUENCE(), op("=", op("mod", sub(*claim.args), whole.args[1]), 0))


def _decadic(term: Term) -> Term:
    return op("log_base", term.args[0], 10) if isinstance(term, Op) and term.kind == "log_base" else term


def _squared_length(term: Term) -> Term:
    match term:
        case Op("pow", (base, Num(2))) if isinstance(known_sort(base), Vector):
            return op("inner", base, base)
    return term


def _rewritten(claim: Op, rule: Callable[[Term], Term]) -> Op:
    return op(claim.kind, *(rewrite(side, rule) for side in claim.args))


def in_degrees(claim: Op) -> Iterator[Variant]:
    def in_radians(term: Term) -> Term:
        match term:
            case Op(kind, (Num(angle),)) if kind in kinds_with(Is.OF_AN_ANGLE) and angle >= _ROUND_ANGLE:
                return op(kind, div(mul(angle, op("pi")), 180))
        return term

    if (other := _rewritten(claim, in_radians)) != claim:
        yield Variant(Alternative.DEGREES(), other)


def on_other_branches(claim: Op) -> Iterator[Variant]:
    """Textbooks differ on the values of arccot, arcsec and arccsc at negative numbers."""

    def by_the_other_convention(term: Term) -> Term:
        meaning = OPERATORS[term.kind].other_convention if isinstance(term, Op) else None
        return meaning(*children(term)) if meaning else term

    if (other := _rewritten(claim, by_the_other_convention)) != claim:
        yield Variant(Alternative.OTHER_BRANCH(), other)


def may_be_imaginary(var: Var, claim: Term) -> bool:
    """For an undeclared name. A counter has the sort of one, and an engineer's j stays near an angle, a 1 or ω."""
    if var.sort != REAL or var.name not in ("i", r"\imath", r"\mathrm{i}", "j", r"\jmath"):
        return False
    turns = (part for part in subterms(claim) if _is(part, "pow", "exp", "sin", "sqrt"))
    return var in free_variables(claim) and (var.name != "j" or any(turns) or Var(r"\omega") in free_variables(claim))


def takes_modulus(var: Var, claim: Op) -> bool:
    """Whether the claim orders, or takes the size of, what has a factor e to the power of `var`."""
    holders = [claim] if claim.kind != "=" else [part for part in subterms(claim) if _is(part, "abs", "sqrt", "log")]
    return any(
        var in free_variables(part)
        for holder in holders
        for part in subterms(holder)
        if _is(part, "exp") or (isinstance(part, Op) and part.kind == "pow" and part.args[0] == op("e"))
    )


def _is(term: Term, *kinds: str) -> bool:
    return isinstance(term, Op) and term.kind in kinds
