"""Terms as LaTeX, and as legible plain text."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from proofsteps.language import sorts
from proofsteps.language.build import INFINITY, ONE, TRUE
from proofsteps.language.names import is_standard, latex_name, text_name, verbatim
from proofsteps.language.opaque import SLOT, is_wholly_opaque, pattern_of
from proofsteps.language.operators import BINDERS, OPERATORS, Level, Notation
from proofsteps.language.terms import Binder, Num, Op, Term, Var

_Printed = tuple[str, Level]
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UPPER_INDEX = ("^{()}", "^{}")  # how the names of the sequences x^{(t)} and x^t end
_MOST_BITS = 12_000  # Python refuses to print much longer integers


def latex(term: Term, *, highlight: Callable[[Term, str], str] | None = None) -> str:
    """`highlight` may wrap the LaTeX of any subterm."""
    return _Printer(is_latex=True, highlight=highlight).show(term)


@lru_cache(maxsize=1 << 12)
def text(term: Term) -> str:
    return _Printer(is_latex=False).show(term)


def describe_sort(sort: sorts.Sort) -> str:
    match sort:
        case sorts.Vector(dimension):
            return f"a vector of dimension {text(dimension)}"
        case sorts.Matrix(rows, columns):
            return f"a row of length {text(columns)}" if rows == ONE else f"a matrix ({text(rows)} by {text(columns)})"
        case sorts.Element(name):
            return f"an element of {text_name(name)}"
        case sorts.SetOf(element):
            return f"a set whose members are each {describe_sort(element)}"
        case sorts.Sequence(_, arity):
            return "a sequence" if arity == 1 else f"a family with {arity} indices"
        case sorts.Scalar():
            return "a number"
        case sorts.Truth():
            return "a statement"
    return "a " + type(sort).__name__.lower()


def _digits(value: int) -> str:
    return str(value) if value.bit_length() < _MOST_BITS else f"(a number of {value.bit_length()} bits)"


def _member_name(term: Op) -> str | None:
    """The x of a sum over (x, y), which is held as a part of one variable. LaTeX that is read again keeps the part."""
    match term:
        case Op("part", (Var(name), Num(place))) if name.startswith("(") and name.endswith(")"):
            members = re.split(r",(?![^{]*\})", name[1:-1])
            return members[int(place) - 1] if 1 <= place <= len(members) else None
    return None


@dataclass(frozen=True)
class _Printer:
    is_latex: bool
    highlight: Callable[[Term, str], str] | None = None

    def either(self, in_latex: str, in_text: str) -> str:
        return in_latex if self.is_latex else in_text

    def show(self, term: Term, least: Level = Level.LOGIC) -> str:
        shown, level = self.printed(term)
        if self.highlight:
            shown = self.highlight(term, shown)
        return shown if level >= least else self.bracketed(shown)

    def bracketed(self, shown: str) -> str:
        return self.either(rf"\left({shown}\right)", f"({shown})")

    def listed(self, terms: Iterable[Term]) -> str:
        return ", ".join(map(self.show, terms))

    def script(self, mark: str, shown: str) -> str:
        bare = not self.is_latex and len(shown) == 1
        return mark + (shown if bare else "{" + (shown if self.is_latex else shown.replace(" ", "")) + "}")

    def printed(self, term: Term) -> _Printed:
        if isinstance(term, Num):
            return self.number(term)
        if is_wholly_opaque(term):
            return self.opaque(*(term.args if isinstance(term, Op) else (term,)))
        if isinstance(term, Var):
            return (latex_name if self.is_latex else text_name)(term.name), Level.ATOM
        if isinstance(term, Binder):
            return self.binder(term)
        if (self.highlight or not self.is_latex) and (name := _member_name(term)):
            return self.printed(Var(name))
        notation = OPERATORS[term.kind].notation
        if term.kind == "in" and isinstance(domain := term.args[1], Op) and domain.kind == "maps":
            return f"{self.show(term.args[0])} : {self.show(domain)}", Level.RELATION
        if not notation.text:
            method: Callable[..., _Printed] = getattr(self, "print_" + term.kind)
            return method(*term.args)
        return self.filled(notation, [self.show(arg, notation.operands) for arg in term.args])

    def opaque(self, operator: Term, *arguments: Term) -> _Printed:
        """As it was written, in brackets that show how far it was taken to reach."""
        assert isinstance(operator, Var)
        written = SLOT.split(pattern_of(operator.name))
        parts = list(map(verbatim, written) if self.is_latex and not is_standard("".join(written[::2])) else written)
        for place in range(1, len(parts), 2):
            number = int(written[place])
            is_script = written[place - 1].endswith(("{", "(")) and written[place + 1].startswith(("}", ")"))
            least = Level.LOGIC if is_script else Level.ATOM
            shown = self.show(arguments[number - 1], least) if number <= len(arguments) else self.either(r"\cdot", "·")
            parts[place] = self.either("{" + shown + "}", f" {shown}" if parts[place - 1][-1:].isalpha() else shown)
        whole = self.either(r"\left[\!\left[{}\right]\!\right]", "⟦{}⟧").format("".join(parts))
        unwritten = arguments[max(map(int, written[1::2]), default=0) :]
        return whole + (self.bracketed(self.listed(unwritten)) if unwritten else ""), Level.ATOM

    def filled(self, notation: Notation, parts: list[str]) -> _Printed:
        separator = self.either(*notation.separator)

        def part(slot: re.Match[str]) -> str:
            if slot[1] in "*+":
                return separator.join(parts[slot[1] == "+" :])
            return parts[int(slot[1]) - 1]

        return re.sub(r"#([1-9*+])", part, self.either(notation.latex, notation.text)), notation.level

    def number(self, term: Num) -> _Printed:
        top, bottom = _digits(abs(term.value.numerator)), _digits(term.value.denominator)
        shown, level = top, Level.ATOM
        if bottom != "1":
            shown, level = self.either(rf"\frac{{{top}}}{{{bottom}}}", f"{top}/{bottom}"), Level.PRODUCT
        return ("-" + shown, Level.SUM) if term.value < 0 else (shown, level)

    def binder(self, term: Binder) -> _Printed:
        var, body = self.show(term.var), self.show(term.body, Level.BINDER)
        match term:
            case Binder("sum" | "product", _, Op("range", (low, high))):
                sign = self.either(r"\sum", "Σ") if term.kind == "sum" else self.either(r"\prod", "Π")
                limits = self.script("_", f"{var}={self.show(low)}") + self.script("^", self.show(high))
                return f"{sign}{limits} {body}", Level.BINDER
            case Binder("integral", _, domain):
                limits = "".join(map(self.script, "_^", map(self.show, self.ends(domain))))
                return self.either(rf"\int{limits} {body} \, d{var}", f"∫{limits} {body} d{var}"), Level.BINDER
            case Binder("forall", _, domain):
                where = (
                    var
                    if isinstance(domain, Op) and domain.kind == "indices"
                    else self.show(Op("in", (term.var, domain)))
                )
                return self.show(term.body) + self.either(r" \quad \forall ", " for every ") + where, Level.LOGIC
        notation = BINDERS[term.kind].notation
        enclosed = notation.level != Level.BINDER
        return self.filled(notation, [var, self.show(term.domain), self.show(term.body) if enclosed else body])

    @staticmethod
    def ends(domain: Term) -> tuple[Term, ...]:
        return domain.args[:2] if isinstance(domain, Op) and domain.kind == "interval" else (domain,)

    def print_add(self, first: Term, *rest: Term) -> _Printed:
        shown = self.show(first, Level.SUM)
        for part in rest:
            piece = self.show(part, Level.SUM if self.is_negated(part) else Level.BINDER)
            shown += f" - {piece[1:]}" if piece.startswith("-") else f" + {piece}"
        return shown, Level.SUM

    @staticmethod
    def is_negated(term: Term) -> bool:
        return (isinstance(term, Num) and term.value < 0) or (isinstance(term, Op) and term.kind == "neg")

    def print_neg(self, value: Term) -> _Printed:
        return "-" + self.show(value, Level.BINDER), Level.SUM

    def print_mul(self, *factors: Term) -> _Printed:
        shown, level = "", Level.PRODUCT
        for position, factor in enumerate(factors, 1):
            is_last = position == len(factors)
            piece, level = self.printed(factor)
            is_quotient = level == Level.PRODUCT and not (isinstance(factor, Op) and factor.kind == "mul")
            least = Level.BINDER if is_last else Level.PRODUCT
            if self.highlight:
                piece = self.highlight(factor, piece)
            if level < least or (is_quotient and not self.is_latex):
                piece, level = self.bracketed(piece), Level.ATOM
            needs_dot = piece[0].isdigit() or (piece.startswith(r"\frac") and shown[-1:].isdigit())
            shown += (self.either(r" \cdot ", " · ") if needs_dot else " ") + piece if shown else piece
        return shown, min(level, Level.PRODUCT)

    def print_div(self, top: Term, bottom: Term) -> _Printed:
        if self.is_latex:
            return rf"\frac{{{self.show(top)}}}{{{self.show(bottom)}}}", Level.PRODUCT
        return f"{self.show(top, Level.PRODUCT)}/{self.show(bottom, Level.POWER)}", Level.PRODUCT

    def print_pow(self, base: Term, exponent: Term) -> _Printed:
        shown, raised = self.show(base, Level.ATOM), self.show(exponent)
        if self.is_latex:
            return ("{" + shown + "}" if "^" in shown or "'" in shown else shown) + "^{" + raised + "}", Level.POWER
        if raised.isascii() and raised.isdigit():
            return shown + raised.translate(_SUPERSCRIPTS), Level.POWER
        return f"{shown}^{raised if len(raised) == 1 else self.bracketed(raised)}", Level.POWER

    def print_cases(self, *parts: Term) -> _Printed:
        rows = []
        for condition, value in zip(parts[::2], parts[1::2], strict=True):
            when = self.either(r"& \text{if } ", "if ") + self.show(condition)
            otherwise = self.either(r"& \text{otherwise}", "otherwise")
            rows.append(f"{self.show(value)} {otherwise if condition == TRUE else when}")
        in_latex = r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
        return self.either(in_latex, "{" + "; ".join(rows) + "}"), Level.ATOM

    def print_matrix(self, _rows: Num, columns: Num, *entries: Term) -> _Printed:
        width, shown = int(columns.value), list(map(self.show, entries))
        rows = [self.either(" & ", ", ").join(shown[start : start + width]) for start in range(0, len(shown), width)]
        in_latex = r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
        return self.either(in_latex, "[" + "; ".join(rows) + "]"), Level.ATOM

    def print_at(self, base: Term, *indices: Term) -> _Printed:
        if isinstance(base, Var) and base.name.endswith(_UPPER_INDEX):
            return self.upper_indexed(base.name, *indices)
        shown = self.show(base, Level.ATOM)
        if not isinstance(base, Var):
            shown = self.bracketed(self.show(base))
        elif self.is_latex and "_" in shown:
            shown = "{" + shown + "}"
        return shown + self.script("_", self.listed(indices)), Level.ATOM

    print_entry = print_at

    def upper_indexed(self, name: str, upper: Term, *lower: Term) -> _Printed:
        letter, _, mark = name.rpartition("^")
        shown = self.show(Var(letter))
        raised = f"({self.show(upper)})" if mark == "{()}" else self.show(upper)
        shown = "{" + shown + "}" if self.is_latex and ("^" in shown or "_" in shown) else shown
        return shown + self.script("^", raised) + (self.script("_", self.listed(lower)) if lower else ""), Level.POWER

    def print_apply(self, function: Term, *arguments: Term) -> _Printed:
        return self.show(function, Level.ATOM) + self.bracketed(self.listed(arguments)), Level.ATOM

    def print_derivative(self, function: Term, point: Term) -> _Printed:
        if not isinstance(function, Binder):
            name = self.show(function, Level.ATOM)
            return self.either("{" + name + "}'", name + "′") + self.bracketed(self.show(point)), Level.ATOM
        var = self.show(function.var)
        return self.differentiated(self.either(rf"\frac{{d}}{{d{var}}}", f"d/d{var}"), function, point)

    def print_gradient(self, function: Term, point: Term, sign: tuple[str, str] = (r"\nabla ", "∇")) -> _Printed:
        if not isinstance(function, Binder):
            return self.either(*sign) + self.print_apply(function, point)[0], Level.ATOM
        return self.differentiated(
            self.either(*sign).strip() + self.script("_", self.show(function.var)), function, point
        )

    def print_hessian(self, function: Term, point: Term) -> _Printed:
        return self.print_gradient(function, point, (r"\nabla^2 ", "∇²"))

    def differentiated(self, operator: str, function: Binder, point: Term) -> _Printed:
        shown = f"{operator} {self.bracketed(self.show(function.body))}"
        if self.show(point) != self.show(function.var):
            place = self.script("_", f"{self.show(function.var)}={self.show(point)}")
            shown = self.either(rf"\left. {shown} \right|{place}", f"{shown}|{place}")
        return shown, Level.BINDER

    def print_range(self, low: Term, high: Term) -> _Printed:
        if (low, high) == (ONE, INFINITY):
            return self.either(r"\mathbb{N}", "ℕ"), Level.ATOM
        dots = self.either(r"\dots", "…")
        inside = f"{self.show(low)}, {dots}" + ("" if high == INFINITY else f", {self.show(high)}")
        return self.either(rf"\{{{inside}\}}", "{" + inside + "}"), Level.ATOM

    def print_interval(self, low: Term, high: Term, low_closed: Term, high_closed: Term) -> _Printed:
        opening = "[" if low_closed == TRUE else "("
        return opening + self.listed((low, high)) + ("]" if high_closed == TRUE else ")"), Level.ATOM

    def print_maps(self, *sets: Term) -> _Printed:
        *domains, codomain = (self.show(part, Level.ATOM) for part in sets)
        return self.either(r" \times ", " × ").join(domains) + self.either(r" \to ", " → ") + codomain, Level.SUM
