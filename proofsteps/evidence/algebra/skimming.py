"""From pieces to parts. Unlike reading, skimming needs no sorts and never fails."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from proofsteps.evidence.algebra.parts import OPTIMA, Kind, Part, number
from proofsteps.evidence.written.names import AVERAGES, INTEGRALS, Names, after_scripts, names_in
from proofsteps.read.formula.syntax.bars import EVALUATION, paired, split_at_bar
from proofsteps.read.formula.syntax.decoration import is_bold, is_capital
from proofsteps.read.formula.syntax.pieces import (
    Piece,
    Pieces,
    UnreadableError,
    find,
    spelt,
    split,
    split_keeping,
    texts_of,
)
from proofsteps.read.formula.syntax.spelling import (
    BIG_OPERATORS,
    DIFFERENTIALS,
    OPERATOR_WORDS,
    RELATION_SIGNS,
    is_unknown_command,
    words,
)

FUNCTIONS = words(r"\log \exp \sqrt \sin \cos \tan \sinh \cosh \tanh \tr \det")
_TIMES = words(r"\cdot \times * \otimes \odot")
_NO_ARITHMETIC = RELATION_SIGNS | words(r", ; : | \| \to \mid \pm \mp \wedge \bmod \mod \pmod \cup \cap \circ & \\")
_PARTING = words(r", ; | \| \mid")
_RANGING = INTEGRALS | {r"\sum", r"\prod", *OPTIMA}
_DERIVING = frozenset((r"\partial", *DIFFERENTIALS))
_TRANSPOSES = words(r"T \top \mathrm{T} \mathsf{T}")
_PLAIN_NORMS = words(r"1 2 F \mathrm{F} \infty *")
_EXPECTATION = re.compile(r"E|\\(EE|Ex|Exp|(?!mathcal)\w+\{(\\\w+\{)?E\}+)")
_SPREADS = words(r"\Var \Cov \mathbb{V}")
_CHANCES = words(r"p q P \P \Pr \mathbb{P} \mathbf{P} \mathsf{P} \mathrm{P} \mathrm{p}")
_APPLIED = frozenset(OPERATOR_WORDS.values())
_TYPED_WORDS = {tuple(each): "\\" + each.replace("var", "Var").replace("cov", "Cov") for each in ("Var", "Cov", "var")}
_LONGEST_INDEX = 2


class Habits(NamedTuple):
    """The names that somewhere have no bracket after them, and those that somewhere have plain arguments.

    A d or δ among the `operators` is a differential. The `turns` are marks that transpose, as in `X' X` or `a^* a`.
    """

    factors: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    operators: frozenset[str] = frozenset()
    turns: frozenset[str] = frozenset()


def habits_in(rows: Iterable[Pieces]) -> Habits:
    found: tuple[set[str], ...] = (set(), set(), set(), set())
    factors, functions, operators, turns = found
    differentials = set()
    pending = list(rows)
    while pending:
        for place, piece in enumerate(row := pending.pop()):
            pending += [piece.inside] if piece.inside and piece.text != "_" else []
            if not _is_name(piece):
                continue
            end = after_scripts(row, place)
            after = row[end] if end < len(row) else None
            if not (after and after.is_bracket("(", "[")):
                factors.add(piece.text)
            elif not after.inside or (
                after_scripts(after.inside, 0) == len(after.inside) and not after.inside[0].inside
            ):
                functions.add(piece.text)
            if after and piece.text in ("d", r"\delta") and after.text in ("(", "[", r"\tr", r"\det"):
                operators.add(piece.text)
            if after and piece.text == "d" and after.kind == "name" and end == place + 1:
                differentials.add(after.text)
            if after and after.text == piece.text and (mark := _mark(row[end - 1])) in ("*", "'"):
                turns.add(mark)
    operators.update("d" * (len(differentials) > 1))
    return Habits(*map(frozenset, found))


def _is_name(piece: Piece) -> bool:
    return piece.kind == "name" or (piece.kind == "sign" and is_unknown_command(piece.text))


def _mark(script: Piece) -> str:
    mark = spelt(script.argument()) if script.text == "^" else script.text
    return "'" if mark == r"\prime" else mark


def _atom(pieces: Pieces) -> Part:
    return Part("atom", pieces, text=spelt(pieces), letters=tuple(sorted(names_in(pieces))))


class Skimmer:
    """For one chain, with its `own` habits and those `near` it.

    As `is_usual`, a sum takes in the later terms that have its counter, a product leaves out the last factors that
    have not, and E(X)^2 is the square of a mean. `has_chosen` says that it has met such a choice.
    """

    def __init__(self, own: Habits, near: Iterable[Habits] = (), *, is_usual: bool = True) -> None:
        self._own, self._near, self._is_usual = own, (own, *near), is_usual
        self.has_chosen = False

    def row(self, row: Pieces) -> Part:
        with suppress(UnreadableError):
            row = paired(row)
        if not row or find(row, (*_NO_ARITHMETIC, EVALUATION)) is not None or _is_cross_product(row):
            return _atom(row)
        stretches, signs = split_keeping(row, ("+", "-"))
        if not all(stretches[1:]):
            return _atom(row)
        terms, place = [], int(not stretches[0])
        while place < len(stretches):
            last = self._reach(stretches, place)
            own = [*stretches[place], *(each for at in range(place, last) for each in (signs[at], *stretches[at + 1]))]
            term = self._product(own)
            if place:
                kind: Kind = "minus" if signs[place - 1].text == "-" else "sum"
                term = Part(kind, (signs[place - 1], *own), (term,))
            terms.append(term)
            place = last + 1
        return terms[0] if len(terms) == 1 else Part("sum", row, tuple(terms))

    def _reach(self, stretches: list[Pieces], place: int) -> int:
        """The last term that belongs to this one."""
        if not self._is_usual or place + 1 == len(stretches) or find(stretches[place], _RANGING) is None:
            return place
        counters = {name for each in Names(stretches[place]).bindings for name in each.names}
        later = (at for at in range(len(stretches) - 1, place, -1) if counters & Names(stretches[at]).free)
        last = next(later, place)
        self.has_chosen |= last > place
        return last

    def _product(self, row: Pieces) -> Part:
        factors: list[Part] = []
        place = 0
        while place < len(row):
            if row[place].text in _TIMES:
                place += 1
            elif row[place].text == "/":
                below = self._product(row[place + 1 :])
                if not factors or below.kind == "product":  # how far the slash reaches is open
                    return _atom(row)
                return Part("ratio", row, (_together(factors, row[:place]), below))
            else:
                factor, length = self._factor(row[place:])
                factors.append(factor)
                place += length
        return _together(factors, row)

    def _factor(self, row: Pieces) -> tuple[Part, int]:
        """The first one, and how many pieces it takes."""
        if len(row) > 3 and row[3].kind == "bracket" and (word := _TYPED_WORDS.get(texts_of(row[:3]))):
            part, length = self._factor((row[0]._replace(text=word, span=row[0].span.through(row[2].span)), *row[3:]))
            return part, length + 2
        first, end = row[0], after_scripts(row, 0)
        rest = row[end:]
        if first.text in _RANGING and rest:
            stop = self._last_factor(row, end) if first.text == r"\prod" and self._is_usual else len(row)
            return self._ranging(row[:end], row[end:stop]), stop
        if first.kind == "sign" and _is_name(first) and rest and rest[0].is_bracket("{"):
            return _atom(row[: end + 1]), end + 1
        if first.text in BIG_OPERATORS or first.text == r"\arg" or first.text in self._own.operators:
            return _atom(row), len(row)  # a factor or a term may well be dropped under a limit
        if derived := self._derivative(row, end):
            return derived
        if rest and _EXPECTATION.fullmatch(first.text) and (first.text != "E" or self._is_mean(rest[0])):
            return self._averaged(row, end)
        if first.text in _SPREADS and rest and rest[0].kind == "bracket" and not split_at_bar(rest[0].inside):
            spread = Part("mean", row[: end + 1], tuple(map(self.row, split(rest[0].inside, (",",)))), r"\Cov")
            return self._raised(spread, row, end)
        if first.text in FUNCTIONS and rest and not first.inside:
            return self._function(row, end)
        if first.text in _APPLIED and not (rest and rest[0].kind == "bracket"):
            return _atom(row), len(row)
        if rest and first.kind not in ("number", "bracket") and not first.inside and self._is_call(first, rest[0]):
            return self._raised(self._call(row[:end], rest[0]), row, end)
        part = self._scripted(first, row[1:end])
        if rest and rest[0].text == "!":
            return Part("function", row[: end + 1], (part,), "!"), end + 1
        return part, end

    def _last_factor(self, row: Pieces, start: int) -> int:
        """Where the factors end that have the counter of the product which opens the row."""
        counters = {name for each in Names(row).bindings[:1] for name in each.names}
        stop, place = len(row), start
        while place < len(row):
            length = 1 if row[place].text in {*_TIMES, "/"} else self._factor(row[place:])[1]
            place += length
            stop = place if counters & Names(row[place - length : place]).free else stop
        self.has_chosen |= stop < len(row)
        return stop

    def _is_mean(self, after: Piece) -> bool:
        """A plain E may be a matrix or an energy."""
        return after.kind == "bracket" and "E" not in self._own.factors

    def _is_call(self, name: Piece, after: Piece) -> bool:
        if not after.is_bracket("(", "[", r"\{"):
            return False
        if name.text in AVERAGES - {"V", "P"} or find(after.inside, _NO_ARITHMETIC - {r"\|"}) is not None:
            return True
        is_sum = find(after.inside, ("+", "-")) is not None
        if any(name.text in each.functions for each in self._near):
            return not (is_sum and name.text in self._own.factors)
        return not any(name.text in each.factors for each in self._near)

    def _call(self, head: Pieces, bracket: Piece) -> Part:
        whole, name = (*head, bracket), head[0].text
        if name == r"\Gamma" and len(head) == 1 and find(bracket.inside, (",",)) is None:
            return Part("function", whole, (self.row(bracket.inside),), name)
        halves = split_at_bar(bracket.inside) or (bracket.inside,)
        if name in _CHANCES and (len(halves) > 1 or find(halves[0], _NO_ARITHMETIC) is not None):
            events = [tuple(map(self.row, split(half, (",", ";", r"\cap")))) for half in halves]
            joint = Part("joint", whole, sum(events, ()), spelt(head))
            return Part("ratio", whole, (joint, Part("joint", (), events[1], joint.text))) if events[1:] else joint
        if name in _CHANCES and len(head) == 1 and any(name in each.functions for each in self._near):
            return Part("joint", whole, (self.row(bracket.inside),), name)
        primes = [each for each in head if _mark(each) == "'"]
        own = self._indexed(head[0], [each for each in head[1:] if each not in primes])
        arguments = tuple(self.row(each) for half in halves for each in split(half, (",", ";")))
        return Part("call", whole, (*own.parts, *arguments), own.text, (), len(own.parts), len(primes))

    def _indexed(self, name: Piece, scripts: Pieces) -> Part:
        """Subscripts, and superscripts in brackets, are indices. Words and other marks belong to the name."""
        text, indices = name.text, list[Part]()
        for script in scripts:
            inside = script.argument() if script.inside else ()
            is_upper = script.text == "^" and len(inside) == 1 and inside[0].is_bracket("(", "[")
            own = self._indices(inside[0].inside if is_upper else inside) if is_upper or script.text == "_" else []
            text += script.text if own else spelt([script])
            indices += own
        return Part("call" if indices else "name", (name, *scripts), tuple(indices), text, (), len(indices))

    def _indices(self, script: Pieces) -> list[Part]:
        found = []
        for each in split(script, (",",)):
            if any(len(piece.text) > 1 and piece.text.startswith(r"\mathrm") for piece in each):
                return []
            if len(each) > 1 and all(piece.kind == "name" for piece in each):
                if len(each) > _LONGEST_INDEX and not set(texts_of(each)) <= set("ijkl"):
                    return []
                found += [self.row([piece]) for piece in each]
            else:
                found.append(self.row(each))
        return found

    def _scripted(self, first: Piece, scripts: Pieces) -> Part:
        """A superscript that is a label belongs to the name, as a subscript does."""
        whole = (first, *scripts)
        turns = [each for each in scripts if self._transposes(first, each)]
        powers = [each for each in scripts if each.text == "^" and each not in turns and not _is_label(each.argument())]
        others = [each for each in scripts if each not in turns and each not in powers]
        if spelt([first]) in ("0", r"\mathbf{0}"):
            return number("0")
        if first.text in ("I", r"\mathbf{I}", r"\mathbb{I}"):
            return number("1")
        if _is_name(first):
            base = self._indexed(first, others)
        elif first.is_bracket(r"\langle") and find(first.inside, _NO_ARITHMETIC) is None:
            base = Part("mean", (), (self.row(first.inside),), "E" + spelt(others))
        elif others and not (first.is_bracket(r"\|") and spelt(others)[2:-1] in _PLAIN_NORMS):
            base = _atom((first, *others))
        else:
            base = self._single(first)
        if powers and base.text == "e" and texts_of(powers[0].argument()) != ("2",):
            return Part("function", whole, (self.row(powers[0].argument()),), r"\exp")
        base.pieces = (first, *others)
        base = Part("transpose", whole, (base,)) if turns else base
        return Part("power", whole, (base, self.row(powers[0].argument()))) if powers else base

    def _transposes(self, base: Piece, script: Piece) -> bool:
        if (mark := _mark(script)) in _TRANSPOSES:
            return True
        is_array = base.kind == "bracket" or is_bold(base.text) or is_capital(base.text)
        return is_array and any(mark in each.turns for each in self._near)

    def _raised(self, base: Part, row: Pieces, last: int) -> tuple[Part, int]:
        """With the scripts that follow its `last` piece."""
        end = after_scripts(row, last)
        if not (scripts := row[last + 1 : end]):
            return base, end
        if len(scripts) == 1 and self._transposes(row[last], scripts[0]):
            return Part("transpose", row[:end], (base,)), end
        if len(scripts) == 1 and scripts[0].text == "^" and not _is_label(scripts[0].argument()):
            return Part("power", row[:end], (base, self.row(scripts[0].argument()))), end
        return _atom(row[:end]), end

    def _single(self, piece: Piece) -> Part:
        own = (piece,)
        if piece.kind == "number":
            return number(piece.text, own) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", piece.text) else _atom(own)
        if piece.text == r"\frac":
            return Part("ratio", own, (self.row(piece.argument(0)), self.row(piece.argument(1))))
        if piece.text == r"\binom":
            return Part("function", own, (self.row(piece.argument(0)), self.row(piece.argument(1))), piece.text)
        if piece.text == r"\sqrt" and len(piece.inside) == 1:
            return Part("function", own, (self.row(piece.argument()),), piece.text)
        if piece.is_bracket("|", r"\|"):
            return Part("function", own, (self.row(piece.inside),), "|")
        if piece.is_bracket(r"\langle") and len(pair := split(piece.inside, (",",))) == 2:
            return Part("product", own, tuple(map(self.row, pair)))
        if piece.is_bracket("(", "[", "{", r"\{"):
            return Part("sum", own, (self.row(piece.inside),))
        return _atom(own)

    def _function(self, row: Pieces, end: int) -> tuple[Part, int]:
        """Without brackets it reaches up to the next function."""
        later = (place for place in range(end + 1, len(row)) if row[place].text in _APPLIED | BIG_OPERATORS | _TIMES)
        stop = after_scripts(row, end) if row[end].is_bracket("(", "[", r"\{") else next(later, len(row))
        stop = len(row) if row[end].text in _RANGING else stop
        is_raised = end == 2 and row[1].text == "^" and row[1].argument()[:1] and row[1].argument()[0].kind == "number"
        if row[0].text == r"\log" and end == 2 and row[1].text == "_" and row[stop - 1].text != "^":
            above, below = (
                Part("function", (), (self.row(each),), r"\log") for each in (row[2:stop], row[1].argument())
            )
            return Part("ratio", row[:stop], (above, below)), stop
        if (end > 1 and not is_raised) or (row[end].is_bracket("(", "[", r"\{") and stop > end + 1):
            return _atom(row[:stop]), stop  # a base, or a power that may stand within it
        applied = Part("function", () if is_raised else row[:stop], (self.row(row[end:stop]),), row[0].text)
        return Part("power", row[:stop], (applied, self.row(row[1].argument()))) if is_raised else applied, stop

    def _ranging(self, operator: Pieces, rest: Pieces) -> Part:
        whole, text = (*operator, *rest), operator[0].text
        below, above = (next((each.argument() for each in operator if each.text == sign), ()) for sign in "_^")
        if text in INTEGRALS:
            ends = [place for place, each in enumerate(rest) if each.text in DIFFERENTIALS]
            if not (end := ends[-1] if ends else len(rest)):
                return _atom(whole)
            return Part("mean", whole, (self.row(rest[:end]),), spelt((*operator, *rest[end:])))
        (counted, *others), signs = split_keeping(below, RELATION_SIGNS | {r"\ne", ":"})
        counters = [each[0].text for each in split(counted, (",",)) if len(each) == 1 and each[0].kind == "name"]
        body = self.row(rest)
        is_used = text in (r"\sum", r"\prod") or not names_in(rest).isdisjoint(counters)
        if not (counters and is_used) or len(counted) != 2 * len(counters) - 1:
            return _atom(whole) if text == r"\prod" else Part("mean", whole, (body,), spelt(operator))
        is_counted = text in (r"\sum", r"\prod") and bool(above) and texts_of(signs) in ((), ("=",))
        domain = text + spelt(below[len(counted) :]) + spelt(above)
        for counter in reversed(counters):
            if is_counted:
                low = self.row(others[0]) if others else number("1")
                body = Part("total", whole, (body, low, self.row(above)), text, (counter,))
            else:
                body = Part("ranging", whole, (body,), domain, (counter,))
        return body

    def _averaged(self, row: Pieces, end: int) -> tuple[Part, int]:
        """The square in E[X]^2 is of the mean, and that in E(X - m)^2 within it. E(X)^2 may be either."""
        is_closed = row[end].is_bracket("[", r"\{") or (row[end].is_bracket("(") and _stands_alone(row, end))
        if not is_closed and row[end].is_bracket("(") and find(row[end].inside, ("+", "-")) is None:
            self.has_chosen, is_closed = True, self._is_usual
        if not is_closed:
            later = (place for place in range(end + 1, len(row)) if row[place].text == row[0].text)
            stop = next(later, len(row))
            return Part("mean", row[:stop], (self.row(row[end:stop]),), "E" + spelt(row[1:end])), stop
        value, *given = split_at_bar(row[end].inside) or (row[end].inside,)
        text = "E" + " ".join(map(spelt, (row[1:end], *given)))
        return self._raised(Part("mean", row[: end + 1], (self.row(value),), text), row, end)

    def _derivative(self, row: Pieces, end: int) -> tuple[Part, int] | None:
        """An operator that stands before its body takes all the factors that follow, up to a dot."""
        row = row[: find(row, (r"\cdot",)) or len(row)]
        first, rest = row[0], row[end:]
        if first.text == r"\frac" and (found := _leibniz(first)):
            top, variables = found
            body, length = (self.row(top), 1) if top else (self.row(rest), len(row))
            parts = list(map(self.row, variables))
            if end > 1 or not parts or any(each.kind not in ("name", "call") for each in parts):
                return _atom(row[: max(length, end)]), max(length, end)
            for variable in parts:
                body = Part("derivative", row[:length], (body, variable))
            return body, length
        if first.text not in (r"\nabla", r"\partial", r"\mathrm{d}"):
            return None
        if first.text == r"\nabla" and rest and end == 1:
            part, length = self._factor(rest)
            call = part.parts[0] if part.kind == "transpose" else part
            if call.kind == "call" and len(call.parts) == call.indices + 1:
                call.primes, call.pieces, part.pieces = call.primes + 1, (first, *call.pieces), row[: length + 1]
                return part, length + 1
        if first.text == r"\nabla" and rest and end == 2 and row[1].text == "_":
            variable = self.row(row[1].argument())
            if variable.kind in ("name", "call"):
                return Part("derivative", row, (self.row(rest), variable)), len(row)
        return _atom(row), len(row)


def _leibniz(fraction: Piece) -> tuple[Pieces, list[Pieces]] | None:
    """What a derivative has on top, and its variables, of which there are none if they are not plain."""
    top, bottom = fraction.argument(0), fraction.argument(1)
    if not (top and len(bottom) > 1 and top[0].text == bottom[0].text and top[0].text in {*_DERIVING, r"\delta", "D"}):
        return None
    start, variables = after_scripts(top, 0), split(bottom, (top[0].text,))[1:]
    if start > 1 and len(variables) == 1 and spelt(variables[0][-1:]) == "^{2}":
        variables = [variables[0][:-1]] * 2
    is_plain = spelt(top[1:start]) == {1: "", 2: "^{2}"}.get(len(variables)) and top[0].text in _DERIVING
    return top[start:], variables if is_plain and all(variables) else []


def _together(factors: list[Part], row: Pieces) -> Part:
    return factors[0] if len(factors) == 1 else Part("product", row, tuple(factors))


def _stands_alone(row: Pieces, place: int) -> bool:
    return place + 1 == len(row) or not (row[place + 1].text == "^" or row[place + 1].is_bracket("("))


def _is_label(above: Pieces) -> bool:
    if not above or any(each.text in ("*", r"\dagger", r"\prime", r"\perp") for each in above):
        return True
    is_word = above[0].text.startswith(r"\mathrm")
    return above[-1].text in "+-" or (len(above) == 1 and (is_word or above[0].text in ("(", "[", "0")))


def _is_cross_product(row: Pieces) -> bool:
    return any(sign.text == r"\times" and any(map(is_bold, names_in([after]))) for sign, after in pairwise(row))
