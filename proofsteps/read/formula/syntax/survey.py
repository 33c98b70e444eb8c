"""A first look at a whole chain, for what no single place can tell of an undeclared name: is `a(x + y)` a call?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from proofsteps.read.formula.syntax.decoration import bare_letter, is_bold, is_capital
from proofsteps.read.formula.syntax.density_calls import DensityCall, calls_in, densities_among
from proofsteps.read.formula.syntax.habits import SOMETIMES_COUNTING, Habits
from proofsteps.read.formula.syntax.mentions import USUALLY_FUNCTIONS, Mention, is_argument_list, mentions_in
from proofsteps.read.formula.syntax.pieces import Piece, Pieces, find, rows_of, spelt, split, texts_of, walk
from proofsteps.read.formula.syntax.spelling import BIG_OPERATORS, EXPECTATION_SIGNS, RELATION_SIGNS, words

COUNTING_LETTERS = frozenset((*"ijklmnstTNKdHMr", r"\ell", r"\tau"))
_SELDOM_FUNCTIONS = words(r"""
    a b c k m n t w x y z A B C D K M N T W X \alpha \beta \gamma \delta \eta \lambda \epsilon \varepsilon \mu \theta
""")
_ABBREVIATIONS = words("MSE RSS TSS ESS SSE SST SSR MLE MAP ELBO OPT ALG UCB LCB FTL FTRL OGD OMD SGD ERM SNR EXP OLS")
_FACTORS = words("a b c k m n C")
_ITERATES = words("x y z w u v g")
_WEIGHTS = words(r"w \ell \theta")
_DIFFERENTIALS = ("d", r"\mathrm{d}", r"\partial")
_PAIR = re.compile(r"(?!in$)[ijkmn][ijkmnp1-9]|1[ijkmnp]")
_LONGEST_WORD = 16
_ITERATION_SIGNS = ("k", "t", "K", "T", r"\tau", "i", "j", "s", "n", "+", "-")


class Survey:
    def __init__(self, expressions: Iterable[Pieces], habits: Habits) -> None:
        self._rows = [row for expression in expressions for row in rows_of(expression)]
        self.habits = habits

    @cached_property
    def _mentions(self) -> list[Mention]:
        return [each for row in self._rows for each in mentions_in(row)]

    @cached_property
    def _uses(self) -> dict[tuple[str, bool], Counter[str]]:
        """For each name, with or without a subscript, how often it is used in each way."""
        uses: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
        for each in self._mentions:
            uses[each.key][each.use] += 1
        return uses

    def is_called(self, name: str, bracket: Piece, *, indexed: bool) -> bool | None:
        """Whether the name is a function applied to the bracket; None if that is likely, but not plain."""
        uses = self._uses[name, indexed]
        if is_argument_list(bracket):
            holds_one_call = texts_of(bracket.inside[1:]) == ("(",)
            is_matrix = is_bold(name) and is_capital(name) and is_bold(bracket.inside[0].text)
            if is_matrix and uses["bare"] and find(bracket.inside, (",", ";", "|")) is None:
                return False
            if bracket.inside[0].kind == "number" and len(bracket.inside) == 1 and uses["bare"] and name in _FACTORS:
                return False
            return not (holds_one_call and uses["bare"] and bare_letter(name) in _SELDOM_FUNCTIONS)
        if name.startswith((r"\Delta ", r"\delta ")):
            return False
        if "bare" in uses:
            return None if self._is_also_named(name, bracket, indexed=indexed) else False
        if uses.keys() & {"called", "conditioned"} or self.habits.is_function(name, indexed=indexed):
            return True
        if "entry" in uses and is_capital(name):
            return False
        if is_bold(name) and bare_letter(name) in (r"\Phi", r"\Psi") and any(map(is_bold, names_in(bracket.inside))):
            return False
        if bare_letter(name) in USUALLY_FUNCTIONS or (len(bare_letter(name)) > 8 and bare_letter(name)[0] != "\\"):
            return True
        if name.startswith((r"\mathrm{", r"\mathcal{")):
            return True
        if indexed and texts_of(bracket.inside) in (("t", "-", "1"), ("t", "+", "1")) and is_capital(name):
            return None
        is_factor = bare_letter(name) in _SELDOM_FUNCTIONS or is_bold(name) or "scaled" in uses or bracket.text == "["
        return False if is_factor else None

    def _is_also_named(self, name: str, bracket: Piece, *, indexed: bool) -> bool:
        """Whether it is a function, though it is an operand too, as in `f + g` or the convolution `x * y`."""
        uses, letter = self._uses[name, indexed], bare_letter(name)
        if bracket.text == "[":
            return any(each.name == name and each.after == "[" and each.use == "called" for each in self._mentions)
        is_outnumbered = uses["called"] >= uses["bare"] or self.habits.is_function(name, indexed=indexed)
        return letter in USUALLY_FUNCTIONS and (is_outnumbered or (letter in ("f", "g") and uses["called"] > 0))

    def is_function(self, name: str) -> bool:
        """Whether it is applied to something, with or without a subscript, and is named like no number."""
        uses = self._uses[name, False] + self._uses[name, True]
        if bare_letter(name) in USUALLY_FUNCTIONS:
            return uses["called"] > 0 or (name in ("f", "g") and bool(uses))
        return uses["called"] > 0 and (bare_letter(name) not in _SELDOM_FUNCTIONS or name == "T")

    def is_iterate(self, name: str, script: Pieces) -> bool:
        """Whether a superscript without brackets is an index, as in `\\|x^{k+1} - x^k\\|`."""
        signs = texts_of(script)
        if signs[0] in ("a", "k", "i", r"\hat{k}") and signs[1:] in ((), ("_",), ("^",)) and name not in self._iterates:
            return self.habits.is_iterate(name)
        if signs == ("2",) or not all(piece.kind == "number" or piece.text in _ITERATION_SIGNS for piece in script):
            return False
        if signs[0] == "-" or (signs == ("T",) and self._is_transposed(name)):
            return False
        return name in self._iterates or self.habits.is_iterate(name)

    def _is_transposed(self, name: str) -> bool:
        own = (each for each in self._mentions if each.name == name and each.script("^") == ("T",))
        return any(each.has_operand_after for each in own) or not (self.counts_with_t or self.habits.is_iterate(name))

    @cached_property
    def usual_vectors(self) -> frozenset[tuple[str, bool]]:
        """The names, with or without a subscript, that the rest of the document has as vectors."""
        return frozenset(each.key for each in self._mentions if each.after != "(" and self.habits.is_vector(each))

    @cached_property
    def non_commuting(self) -> frozenset[str]:
        """Capitals that are multiplied in both orders; and the members of a group, in a chain that only multiplies."""
        factors = (each for each in self._mentions if not each.marks and each.use == "bare" and each.has_operand_after)
        pairs = {(each.name, each.after) for each in factors if is_capital(each.name) and is_capital(each.after)}
        swapped = {name for name, after in pairs if name != after and (after, name) in pairs}
        if (
            swapped
            and not self.has_arrays
            and self.signs.isdisjoint((*EXPECTATION_SIGNS, "P", r"\Pr", r"\Var", r"\Cov"))
        ):
            return frozenset(swapped)
        is_added = any(piece.text in ("+", "-") for row in self._rows for piece in row[1:])
        if is_added or not self.signs.isdisjoint((r"\frac", "/", "|", r"\sum")):
            return frozenset()
        return self.habits.group_members & self.signs

    def counts(self, letter: str) -> bool:
        """Whether the letter is one that stands for whole numbers in a subscript."""
        return letter in COUNTING_LETTERS or (letter in SOMETIMES_COUNTING and letter in self.habits.counters)

    @cached_property
    def _iterates(self) -> frozenset[str]:
        """Names that are raised to a counter, and are vectors or weights: so the counter is no power."""
        found: set[str] = set()
        for row in self._rows if "^" in self.signs else ():
            is_metric = find(row, (r"\|", r"\nabla")) is not None or any(piece.text == r"\langle" for piece in row)
            for inner in rows_of(row) if is_metric else (row,):
                for place, script in enumerate(inner):
                    if place and script.text == "^" and (counter := script.argument()[0].text) in ("k", "t"):
                        name = inner[max(place - 2, 0) if inner[place - 1].text == "_" else place - 1].text
                        is_vector = is_bold(name) or (is_metric and name in _ITERATES)
                        if (is_vector and not is_capital(name)) or (
                            counter == "t" and name in _WEIGHTS and "!" not in self.signs
                        ):
                            found.add(name)
        raised = (each for each in self._arguments if len(each) == 2 and each[1].text == "^")
        return frozenset(
            found
            | {each[0].text for each in raised if each[0].text in _ITERATES and spelt(each[1].argument()) in ("t", "k")}
        )

    def is_named_for_its_arguments(self, name: str, subscript: Pieces) -> bool:
        """Whether the subscript always repeats arguments, as in the density f_x(x), and so tells which function."""
        spelled = texts_of(subscript)
        own = [each for each in self._mentions if each.name == name and each.script("_") == spelled]
        letters = {(text,) for text in spelled if text != ","}
        return bool(own) and all(
            each.after == "(" and letters <= set(map(texts_of, split(each.row[each.end].inside, (",", ";"))))
            for each in own
        )

    def is_of_its_variable(self, name: str) -> bool:
        """Whether it is applied, and only ever to the one letter that it is differentiated by."""
        points = {
            spelt(each.row[each.end].inside)
            for each in self._mentions
            if each.key == (name, False) and each.use == "called"
        }
        return len(points) == 1 and points == set(map(spelt, self.dependences.get(name, ())))

    def is_called_anywhere(self, name: str) -> bool:
        """With or without a subscript."""
        return bool(self._uses[name, False]["called"] or self._uses[name, True]["called"])

    def is_plainly_called(self, name: str) -> bool:
        return bool(self._uses[name, False].keys() & {"called", "conditioned"})

    @cached_property
    def densities(self) -> frozenset[str]:
        """The names that stand for several probability densities, told apart by their arguments."""
        return densities_among(self._rows, self.density_calls)

    @cached_property
    def density_calls(self) -> list[DensityCall]:
        return list(calls_in(self._rows))

    @cached_property
    def _arguments(self) -> list[Pieces]:
        """The arguments of the calls of plain letters, and the outcome of each `Z = z` among them."""
        pairs = (pair for row in self._rows for pair in pairwise(row))
        calls = (after for piece, after in pairs if piece.kind == "name" and after.is_bracket("("))
        return [part for call in calls for part in split(call.inside, (",", "|", r"\mid", "="))]

    @cached_property
    def has_variable_e(self) -> bool:
        """Whether e is an argument, as in p(e), and is nowhere raised."""
        is_raised = any((piece.text, after.text) == ("e", "^") for row in self._rows for piece, after in pairwise(row))
        return not is_raised and any(texts_of(argument) == ("e",) for argument in self._arguments)

    @cached_property
    def has_increments(self) -> bool:
        r"""Whether a plain `\Delta` always stands before a letter, as in `\Delta x_i`, and so is part of its name."""
        after = [
            row[place + 1 : place + 2]
            for row in self._rows
            for place, piece in enumerate(row)
            if piece.text == r"\Delta"
        ]
        return all(
            each and (each[0].text == "_" or (each[0].kind == "name" and each[0].text not in "nTN")) for each in after
        )

    @cached_property
    def has_arrays(self) -> bool:
        marks = (r"\top", r"\|", r"\langle", r"\det", r"\tr", r"\Sigma", r"\mathsf{T}", r"\mathrm{T}", r"\mathcal{N}")
        is_inverted = any(
            piece.text == "^" and spelt(piece.argument()) in ("-1", "T") for row in self._rows for piece in row
        )
        return is_inverted or not self.signs.isdisjoint(marks) or any(map(is_bold, self.signs))

    @cached_property
    def differentials(self) -> frozenset[str]:
        """The names that follow a d."""
        pairs = (pair for row in self._rows for pair in pairwise(row))
        return frozenset(after.text for piece, after in pairs if piece.text in ("d", r"\mathrm{d}"))

    @cached_property
    def d_is_an_operator(self) -> bool:
        """Whether a plain d always stands close before a name or a bracket, and before several, as in d(xy) = y dx."""
        after = [
            row[place + 1 : place + 2] for row in self._rows for place, piece in enumerate(row) if piece.text == "d"
        ]
        operands = [each[0] for each in after if each and not each[0].space and each[0].kind in ("name", "bracket")]
        is_called = all(piece.kind == "bracket" for piece in operands) or any(
            piece.kind == "bracket" and find(piece.inside, (",", ";")) is not None for piece in operands
        )
        return len(operands) == len(after) and len({spelt([each]) for each in operands}) > 1 and not is_called

    @cached_property
    def dependences(self) -> dict[str, list[Pieces]]:
        r"""The names that are differentiated alone, as in `\frac{d \log Z}{dt}`, and by what."""
        found: dict[str, dict[str, Pieces]] = defaultdict(dict)
        for fraction in (piece for row in self._rows for piece in row if piece.text == r"\frac"):
            top, bottom = fraction.argument(), fraction.argument(1)
            if len(top) > 1 < len(bottom) and top[0].text == bottom[0].text and top[0].text in _DIFFERENTIALS:
                names = [each for each in mentions_in(top[1:]) if each.after not in ("(", "[")]
                variable = bottom[1:-1] if top[1].text == bottom[-1].text == "^" else bottom[1:]
                if len(names) == 1 and names[0].after == "" and variable and variable[0].text not in names_in(top[1:]):
                    found[names[0].name][spelt(variable)] = variable
        return {name: list(variables.values()) for name, variables in found.items()}

    def has_two_indices(self, name: str) -> bool:
        """Whether some subscript of the name shows that `11`, `2n` and `in` are two indices each."""
        scripts = {"".join(each.script("_")) for each in self._mentions if each.name == name}
        return any(map(_PAIR.fullmatch, scripts)) or ({"11", "21"} <= scripts and scripts.isdisjoint(("10", "20")))

    def stands_alone(self, name: str, *, indexed: bool = False) -> bool:
        """Whether the name is somewhere an operand, without a bracket after it."""
        return "bare" in self._uses[name, indexed]

    def occurs(self, name: str, *, indexed: bool = False) -> bool:
        return bool(self._uses[name, indexed])

    @cached_property
    def _binder_scripts(self) -> list[tuple[Piece, Pieces]]:
        return [
            (row[place - 1], piece.argument())
            for row in self._rows
            for place, piece in enumerate(row)
            if place and piece.text == "_" and row[place - 1].text in BIG_OPERATORS | EXPECTATION_SIGNS
        ]

    @cached_property
    def bound_names(self) -> frozenset[str]:
        """The names that stand first under some binder."""
        scripts = (
            script[: find(script, RELATION_SIGNS)] for sign, script in self._binder_scripts if sign.text != r"\int"
        )
        return frozenset(piece.text for script in scripts for piece in script if piece.kind == "name")

    @cached_property
    def counters(self) -> frozenset[str]:
        """The names that a sum or product counts with, those of a subscript like h - 1, and a last index after dots."""
        scripts = (script for sign, script in self._binder_scripts if sign.text in (r"\sum", r"\prod"))
        heads = (script[: find(script, ("=",))] for script in scripts if find(script, ("=",)) is not None)
        shifted = (each.script("_") for each in self._mentions if each.script("_")[1:] in (("-", "1"), ("+", "1")))
        last = (each.script("_") for each in self._mentions if _follows_dots(each))
        ends = (script[-1] for script in last if script[-1:] in (("p",), ("q",), ("D",), ("L",)))
        return frozenset((*(piece.text for head in heads for piece in head), *(each[0] for each in shifted), *ends))

    @cached_property
    def measures(self) -> frozenset[str]:
        """The different subscripts under expectation signs, with "" for none."""
        return frozenset(
            spelt(row[place + 1].argument()) if row[place + 1].text == "_" else ""
            for row in self._rows
            for place, piece in enumerate(row[:-1])
            if piece.text in EXPECTATION_SIGNS
        )

    @cached_property
    def signs(self) -> frozenset[str]:
        return frozenset(piece.text for row in self._rows for piece in row)

    @cached_property
    def counts_with_t(self) -> bool:
        """Whether T is a number somewhere, so that a raised T may be a power."""
        return any(
            piece.text == "T" and (len(row) > 1 or self._is_limit(row)) for row in self._rows for piece in row
        ) or any(piece.text == "_" and spelt(piece.argument()) == "T" for row in self._rows for piece in row)

    def _is_limit(self, script: Pieces) -> bool:
        for row in self._rows:
            for place, piece in enumerate(row):
                if piece.inside and piece.argument() is script:
                    return piece.text != "^" or any(
                        each.text in BIG_OPERATORS for each in row[max(place - 2, 0) : place]
                    )
        return True

    @cached_property
    def words(self) -> frozenset[str]:
        """Runs of plain letters that read as a word, such as `Reg`, since not all their letters occur elsewhere."""
        runs = {run for row in self._rows for run in _letter_runs(row)}
        whole = {run for row in self._rows[1:] if (run := letter_run(row, 0)) in _ABBREVIATIONS}
        wordlike = {run for run in runs if re.fullmatch(r"[A-Za-z]+[aeiou][a-z]+|[A-Z]{3,}|[aeiou][a-z]{3,}", run)}
        elsewhere = {letter for run in runs - wordlike for letter in run}
        return frozenset(whole).union(
            run
            for run in wordlike
            if sum(letter not in elsewhere for letter in set(run)) >= 2 and (not run.isupper() or run in _ABBREVIATIONS)
        )


def _follows_dots(mention: Mention) -> bool:
    return find(mention.row[max(mention.place - 6, 0) : mention.place], (r"\dots", r"\vdots")) is not None


def letter_run(row: Pieces, start: int) -> str:
    """The plain letters that follow one another, without a space, from this place."""
    end = start
    while (
        end < len(row) and row[end].kind == "name" and len(row[end].text) == 1 and (end == start or not row[end].space)
    ):
        end += 1
        if end - start > _LONGEST_WORD:
            break
    return "".join(piece.text for piece in row[start:end])


def _letter_runs(row: Pieces) -> Iterable[str]:
    place = 0
    while place < len(row):
        run = letter_run(row, place)
        place += len(run) or 1
        yield run


def names_in(pieces: Pieces) -> tuple[str, ...]:
    return tuple(dict.fromkeys(piece.text for piece in walk(pieces) if piece.kind == "name"))
