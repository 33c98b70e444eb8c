"""Formulas that a sentence gives in words: "x* minimises f", "with mean μ and variance σ²"."""

import re
from collections.abc import Callable, Iterator

from proofsteps.context.prose.sayings import is_of_chance, members_of, spelt_at, split_at
from proofsteps.context.prose.sentences import Sentence
from proofsteps.read.document import signs
from proofsteps.read.document.model import FORMULA_MARK
from proofsteps.read.document.tokens import Tokens, spell, texts

_M = FORMULA_MARK
_SENSE = r"(?:unique |global )*(?P<sense>min|max)imi[sz]"
_WITHIN = rf"(?: (?:over|on|in) (?P<within>{_M})|(?! (?:over|on|in|subject|among)\b))"
_OF = rf"(?P<of>{_M})"
_IS = rf"{_OF}(?: and {_M})? (?:is|are|be) [^;.{_M}]{{0,80}}?"
_AND_IT = rf"{_OF} (?:is|be) (?:[^;.{_M}]|{_M}-|(?:on|with) {_M}){{0,120}}?"
_HAVING = (
    rf"{_OF}(?:, {_M},)? (?:(?:is|are|be) (?:(?!and the )[^;{_M}]){{0,80}}?)?"
    r"(?:with|ha(?:s|ve)|tak(?:es?|ing)|(?=zero.mean|mean.zero|cent\w+d))(?:(?!whose)[^;]){0,60}?"
)
_DRAWN = rf"{_OF} (?:is|are|be|ha(?:s|ve)|follows?) [^;.{_M}]{{0,40}}?"
_WITH = r"(?: random variables?| distribution| law|ly distributed| distributed)? with (?:\w+ )?"
_VALUE, _SECOND = rf"(?P<value>{_M})", rf"(?P<second>{_M})"
_ARGUMENT = rf"(?:(?P<point>{_M})|its second \w+)"
_Parts = dict[str, Tokens]


def _named(tokens: Tokens) -> Tokens:
    r"""The K of `K \subseteq \mathbb{R}^d`, and the D of `D > 0`."""
    return split_at(tokens, signs.RELATIONS | {":", r"\colon"})[0][0]


def _optimum(found: re.Match[str], parts: _Parts) -> str:
    point, function, within = spell(_named(parts["point"])), _named(parts["of"]), parts.get("within", ())
    sign = rf"{point} = \arg\{found['sense']}"
    if len(function) == 1:
        return sign + (rf"_{{z \in {spell(within)}}}" if within else "_z") + f" {spell(function)}(z)"
    return rf"{sign}_{{{spell(within)}}} {spell(function)}" if r"\in" in texts(within) else ""


def _each(template: str) -> Callable[[re.Match[str], _Parts], str]:
    """In a template, X stands for each of the names that are spoken of, and W for the value."""

    def filled(found: re.Match[str], parts: _Parts) -> str:
        value = spell(_named(parts.get("value", ())))
        # In "E[Y] = m, with variance v", the variance is not that of the mean.
        members = (spell(each) for each in members_of(_named(parts["of"])) if not is_of_chance(each))
        return ";".join(template.translate({ord("X"): each, ord("W"): value}) for each in members)

    return filled


def _law(name: str) -> Callable[[re.Match[str], _Parts], str]:
    def drawn(found: re.Match[str], parts: _Parts) -> str:
        given = ", ".join(spell(_named(parts[each])) for each in ("value", "second") if each in parts)
        law = name + (given if name == "Uniform" else f"({given})" * bool(given))
        return rf"{spell(_named(parts['of']))} \sim {law}"

    return drawn


def _metric(found: re.Match[str], parts: _Parts) -> str:
    r"""Of `(X, d)`, or of `d`."""
    d = spell(parts["of"]).strip("() ").rpartition(",")[2].strip()
    both = r"\forall y: \forall z: "
    return (
        rf"{both}{d}(y, z) \ge 0;{both}{d}(y, z) = {d}(z, y);"
        rf"{both}\forall w: {d}(y, z) \le {d}(y, w) + {d}(w, z)"
    )


def _lipschitz_in(found: re.Match[str], parts: _Parts) -> str:
    """Of f(w, z), in one of its arguments. A bare f is that of y' = f(t, y)."""
    call = re.fullmatch(r"(.+?)\((\\?\w+), ?(\\?\w+)\)", spell(parts["of"]).strip())
    name, first = (call[1], call[2]) if call else (spell(parts["of"]), "")
    is_first = first == spell(_named(parts.get("point", ()))).strip()
    values = (f"{name}({each}, s)" if call and is_first else f"{name}(s, {each})" for each in "vz")
    distance = r"\|v - z\|" if "^" in texts(parts.get("point", ())) else "|v - z|"
    return rf"\forall s: \forall v: \forall z: |{' - '.join(values)}| \le {spell(_named(parts['value']))} {distance}"


def _nearest(found: re.Match[str], parts: _Parts) -> str:
    return "{} = \\Pi_{{{}}}({})".format(*(spell(_named(parts[each])) for each in ("of", "within", "point")))


def _attained(found: re.Match[str], parts: _Parts) -> str:
    return "{} = {}({})".format(*(spell(_named(parts[each])) for each in ("value", "of", "point")))


def _subgradient(found: re.Match[str], parts: _Parts) -> str:
    function = spell(parts["of"]) if "of" in parts else "f"
    return rf"{spell(parts['value'])} \in \partial {function}({spell(parts['point'])})"


def _event(found: re.Match[str], parts: _Parts) -> str:
    event = spell(parts["value"]).strip()
    return f"{spell(parts['of'])} = " + (event if event.startswith(r"\{") else rf"\{{{event}\}}")


def _weights(found: re.Match[str], parts: _Parts) -> str:
    r"""Of `P = (p_1, \dots, p_k)`."""
    said = []
    for tokens in (parts["of"], parts.get("other", ())):
        if listed := re.search(r"(\\?\w+)_\{?1\}?,.*\1_\{?(\w)\}?", spell(tokens)):
            sign = ">" if found["all"] else r"\ge"
            said += [rf"\sum_{{i=1}}^{listed[2]} {listed[1]}_i = 1", f"{listed[1]}_i {sign} 0"]
    return ";".join(said)


_PHRASES: tuple[tuple[str, Callable[[re.Match[str], _Parts], str]], ...] = (
    (rf"(?P<point>{_M}) (?:(?:is|be|denotes?) (?:an?|the|any) )?{_SENSE}(?:er of|es?) {_OF}{_WITHIN}", _optimum),
    (rf"{_OF} (?:is|be) [^.;]{{0,80}}? with (?:an? )?{_SENSE}er (?P<point>{_M}){_WITHIN}", _optimum),
    (rf"\b(?:an?|the|any) {_SENSE}er (?P<point>{_M}) of {_OF}{_WITHIN}", _optimum),
    (rf"{_AND_IT}\b(?:minimum|minimal|optimal|infimum)(?: value)? (?P<value>{_M})", _each(r"\forall z: X(z) \ge W")),
    (rf"{_AND_IT}\b(?:minimum|value) (?P<value>{_M}),? (?:\w+ ){{0,2}}attained at (?P<point>{_M})", _attained),
    (rf"{_AND_IT}\bminimi[sz]er (?P<point>{_M}) and (?:\w+ ){{0,2}}value {_VALUE}", _attained),
    (rf"(?P<value>{_M}) (?:is|be) (?:an?|any) subgradient (?:of {_OF} )?at (?P<point>{_M})", _subgradient),
    (rf"{_AND_IT}\bbounded (?:from )?above by {_VALUE}", _each(r"\forall z: X(z) \le W")),
    (rf"{_AND_IT}\bbounded (?:from )?below by (?P<value>{_M})", _each(r"\forall z: X(z) \ge W")),
    (
        rf"{_AND_IT}\bdiameter (?:at most )?(?P<value>{_M})",
        _each(r"\forall y \in X: \forall z \in X: \|y - z\| \le W"),
    ),
    (rf"{_HAVING}\b(?:zero[- ]mean|mean[- ]zero|cent(?:er|r)ed)", _each(r"\mathbb{E}[X] = 0")),
    (rf"{_HAVING}\b(?:mean|expectation) (?P<value>{_M})", _each(r"\mathbb{E}[X] = W")),
    (rf"{_HAVING}\bvariance (?P<value>{_M})", _each(r"\operatorname{Var}[X] = W")),
    (rf"{_HAVING}\bvariance at most (?P<value>{_M})", _each(r"\operatorname{Var}[X] \le W")),
    (rf"{_DRAWN}Poisson{_WITH}(?:parameter|mean|rate|intensity) {_VALUE}", _law("Poisson")),
    (rf"{_DRAWN}Bernoulli{_WITH}(?:parameter|mean|probability) {_VALUE}", _law("Bernoulli")),
    (rf"{_DRAWN}exponential{_WITH}rate {_VALUE}", _law("Exp")),
    (rf"{_DRAWN}[Bb]inomial{_WITH}parameters {_VALUE} and {_SECOND}", _law("Binomial")),
    (rf"{_DRAWN}(?:[Nn]ormal|Gaussian){_WITH}mean {_VALUE} and variance {_SECOND}", _law("N")),
    (
        rf"{_DRAWN}standard (?:[Nn]ormal|Gaussian)(?= random var|s?(?:[.,;]|$| and ))",
        _law("N(0, 1)"),
    ),
    (rf"\bcent(?:er|r)ed (?:[Nn]ormal|Gaussian) {_OF} (?:of|with) variance {_VALUE}", _each(r"X \sim N(0, W)")),
    (rf"{_DRAWN}uniform(?: random variables?|ly distributed)? on {_VALUE}", _law("Uniform")),
    (rf"{_OF} (?:is|be) an? (?:\w+ )?metric(?! tensor)", _metric),
    (
        rf"{_OF} (?:is|be|denotes?) the (?:Euclidean )?projection of (?P<point>{_M}) on(?:to)? (?P<within>{_M})",
        _nearest,
    ),
    (
        rf"{_OF} (?:is|be|denotes?) the point (?:of|in) (?P<within>{_M}) (?:near|clos)est to (?P<point>{_M})",
        _nearest,
    ),
    (rf"{_IS}Lipschitz(?: continuous)? in {_ARGUMENT},? with (?:\w+ )?constant {_VALUE}", _lipschitz_in),
    (rf"{_IS}{_VALUE}-Lipschitz in {_ARGUMENT}", _lipschitz_in),
    (rf"\bunit vectors? {_OF}", _each(r"\|X\| = 1")),
    (rf"{_IS}\bunit vector", _each(r"\|X\| = 1")),
    (rf"{_IS}\bnon-?zero\b(?! \w+s\b)", _each(r"X \ne 0")),
    (rf"{_OF} (?:be|is|denotes?) the event (?:that )?(?P<value>{_M})(?! for)", _event),
    (rf"{_OF}(?:,? \w+){{0,3}} (?:sum|add up|summing) to (?:one|1)(?P<all>)", _weights),
    (rf"{_HAVING}\bvalues in (?P<value>{_M})", _each(r"X \in W")),
    (
        rf"{_IS}(?P<value>{_M})-sub-?[gG]aussian(?!.*\bmean)",
        _each(r"\forall z: \mathbb{E}[e^{z X}] \le e^{z^2 (W)^2 / 2}"),
    ),
    (
        rf"{_IS}(?P<value>{_M})-sub-?[gG]aussian(?=.*\bmean)",
        _each(r"\forall z: \mathbb{E}[e^{z (X - \mathbb{E}[X])}] \le e^{z^2 (W)^2 / 2}"),
    ),
    (
        rf"{_OF}(?: and (?P<other>{_M}))? (?:is|are|be) (?:an? |two )?"
        r"(?:probability (?:vector|distribution)|distribution)s?"
        r"(?P<all>[^.]{0,30}\bpositive)?",
        _weights,
    ),
)
_PATTERNS = [(re.compile(pattern), spelling) for pattern, spelling in _PHRASES]


def formulas_in_words(sentence: Sentence) -> Iterator[tuple[int, Tokens]]:
    """Each with the place of the first formula of its phrase."""
    for pattern, spelling in _PATTERNS if sentence.formulas else ():
        for found in pattern.finditer(sentence.text):
            places = {name: found.start(name) for name, said in found.groupdict().items() if said == _M}
            parts = {name: sentence.formula_at[place].tokens for name, place in places.items()}
            first = min(places.values())
            for said in filter(None, spelling(found, parts).split(";")):
                yield first, spelt_at(sentence.formula_at[first].tokens[0], said)
