"""How a name prints, whether it was spelt in LaTeX or in Python. A name is text: only known commands are kept."""

import re
import unicodedata
from functools import lru_cache

from proofsteps.language.opaque import SLOT, is_opaque, pattern_of

_LETTERS = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi
    psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varepsilon vartheta varphi varrho varsigma
    varpi ell"""
GREEK = dict(zip(_LETTERS.split(), "αβγδϵζηθικλμνξπρστυϕχψωΓΔΘΛΞΠΣΥΦΨΩεϑφϱςϖℓ", strict=True))
_SIGNS = {"star": "*", "ast": "*", "prime": "′", "dagger": "†", "infty": "∞", "circ": "∘", "perp": "⊥", "top": "ᵀ"}
_ACCENTS = {
    "hat": "\u0302",
    "widehat": "\u0302",
    "bar": "\u0304",
    "overline": "\u0304",
    "tilde": "\u0303",
    "widetilde": "\u0303",
    "check": "\u030c",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
    "underline": "\u0332",
}
_ALPHABETS = {"mathbf": "BOLD", "boldsymbol": "BOLD", "mathcal": "SCRIPT", "mathscr": "SCRIPT"}
_ALPHABETS |= {"mathbb": "DOUBLE-STRUCK", "mathfrak": "FRAKTUR"}
_UPRIGHT = ("mathrm", "mathit", "mathsf", "mathtt", "operatorname", "text", "textrm")
_WORDS = ("min", "max", "sup", "inf", "log")
_KNOWN = {*GREEK, *_SIGNS, *_ACCENTS, *_ALPHABETS, *_UPRIGHT, *_WORDS}
_COMMANDS = """{ } | frac sqrt binom int iint oint sum prod lim bigcup bigcap bigoplus bigvee bigwedge partial nabla exp
    Pr det dim ker cdot times otimes odot oplus bullet pm mp cup cap setminus vee wedge mid le ge ne in notin sim to
    subseteq emptyset forall exists dots langle rangle lfloor rfloor lceil rceil bmod"""
_STANDARD = {*_KNOWN, *_COMMANDS.split()}
_ESCAPES = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", **{sign: "\\" + sign for sign in "#$%&_{}"}}
_SUFFIXES = {"hat": r"\hat{%s}", "bar": r"\bar{%s}", "tilde": r"\tilde{%s}", "star": "%s^*", "prime": "%s'"}


@lru_cache(maxsize=4096)
def latex_name(name: str) -> str:
    if re.fullmatch(r"[^\W_]+(_[^\W_]+)*", name):
        return _from_identifier(name)
    if _is_harmless(name):
        return name
    return verbatim(name)


def verbatim(source: str) -> str:
    """LaTeX that shows the source, and runs none of it."""
    shown = "".join(_ESCAPES.get(sign, sign) if sign.isprintable() else "?" for sign in source)
    return rf"\mathtt{{{shown}}}" if shown else ""


def is_standard(source: str) -> bool:
    """Whether it has nothing but signs that plain LaTeX sets in any formula. Its braces are known to match."""
    rest = re.sub(r"\\([A-Za-z]+|[{}|])", lambda command: "" if command[1] in _STANDARD else "\\", source)
    return "^^" not in source and re.fullmatch(r"[A-Za-z0-9_{}^'*()\[\],;:.|<>=/!+\- ]*", rest) is not None


def _from_identifier(name: str) -> str:
    first, *suffixes = name.split("_")
    spelt, subscripts = _word(first), []
    for suffix in suffixes:
        if suffix in _SUFFIXES:
            spelt = _SUFFIXES[suffix] % spelt
        else:
            subscripts.append(_word(suffix))
    return spelt + ("_{" + ",".join(subscripts) + "}" if subscripts else "")


def _word(word: str) -> str:
    word = "lambda" if word == "lamda" else word  # SymPy's spelling, since Python keeps the word for itself
    if word in GREEK:
        return "\\" + word
    if numbered := re.fullmatch(r"([^\W\d]+)(\d+)", word):
        return "{" + _word(numbered[1]) + "_{" + numbered[2] + "}}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"


def _is_harmless(name: str) -> bool:
    depth = 0
    for sign in name:
        depth += (sign == "{") - (sign == "}")
        if depth < 0:
            return False
    rest = re.sub(r"\\([A-Za-z]+)", lambda command: "" if command[1] in _KNOWN else "\\", name)
    return depth == 0 and "^^" not in name and re.fullmatch(r"[\w{}^'*(),|+\- ]*", rest) is not None


@lru_cache(maxsize=4096)
def text_name(name: str) -> str:
    if is_opaque(name):
        return f"⟦{SLOT.sub('·', pattern_of(name))}⟧"
    spelt = latex_name(name)
    if spelt.startswith(r"\mathtt{") and spelt != name:
        return "".join(sign if sign.isprintable() else "?" for sign in name)
    signs = GREEK | _SIGNS | {word: word for word in _WORDS}
    spelt = re.sub(r"\\([A-Za-z]+) ?", lambda command: signs.get(command[1], command[0]), spelt)
    count = 1
    while count:
        spelt, count = re.subn(
            r"\\([A-Za-z]+) ?(?:\{([^{}\\]*)\}|(?<= )([^\\{]))|(?<![A-Za-z])\{([^{}\\]*)\}", _styled, spelt
        )
    return re.sub(r"[{} ]", "", spelt).replace("^*", "*").replace("^′", "′").replace("'", "′")


def legible(key: str) -> str:
    """A counterexample's name, such as `\\eta_1`, `z_bar_{10}` or `ell(0, 1)`, as formulas print it."""
    if is_opaque(key):
        return text_name(key)
    if plain := re.fullmatch(r"([^\W_]+(?:_[^\W_]+)*)(_\{[^{}\\]*\})?(\(.*\))?", key):
        return _scripted(text_name(plain[1])) + (plain[2] or "") + (plain[3] or "")
    name, bracket, arguments = key.partition("(")
    return _scripted(text_name(name)) + bracket + arguments if name and _is_harmless(name) else _of_several(key)


def _of_several(key: str) -> str:
    """Such as `(X, \\xi_1)`, the name of a joint law."""
    if re.fullmatch(r"\(\w+(, \w+)+\)", key):
        return f"({', '.join(map(legible, key[1:-1].split(', ')))})"
    return text_name(key).replace(",", ", ") if "\\" in key else key


def _scripted(shown: str) -> str:
    return re.sub(r"_([^\W_]{2,}|[\w-]+(?:,[\w-]+)+|-\d+)$", r"_{\1}", shown)


def _styled(found: re.Match[str]) -> str:
    command, inside = found[1], found[2] or found[3] or found[4] or ""
    if command in _ACCENTS:
        return inside + _ACCENTS[command]
    if command in _ALPHABETS:
        return "".join(_in_alphabet(letter, _ALPHABETS[command]) for letter in inside)
    return inside


def _in_alphabet(letter: str, alphabet: str) -> str:
    plain = re.sub(r"^(LATIN|GREEK) | LETTER", "", unicodedata.name(letter, ""))
    for candidate in (f"MATHEMATICAL {alphabet} {plain}", f"{alphabet} {plain}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
