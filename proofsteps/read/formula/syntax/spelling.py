"""The many spellings of one sign, font or operator, and the one that the parser knows it by."""

from collections.abc import Iterable
from itertools import filterfalse

from proofsteps.language.names import GREEK
from proofsteps.language.operators import BINDERS, OPERATORS, RECORDS, Is, Operator


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, str]:
    """Each line or `;;`-part lists spellings, the first of which stands for all."""
    rows = (row.split() for row in text.replace(";;", "\n").splitlines())
    return {spelling: row[0] for row in rows for spelling in row}


def _recorded(records: Iterable[Operator]) -> dict[str, str]:
    return {spelling: record.command for record in records for spelling in record.spellings.split()}


def _is_word(record: Operator) -> bool:
    return any(map(str.isalpha, record.spellings.split()))


SIGNS = _recorded(filterfalse(_is_word, RECORDS)) | _table(r"""
    < \lt ;; > \gt ;; \succeq \succcurlyeq ;; \subseteq \subset
    \to \rightarrow \longrightarrow ;; \downarrow \searrow ;; \uparrow \nearrow ;; : \colon
    \dots \cdots \ldots \dotsb \dotsc \dotsm \dotso \hdots ;; * \ast \star ;; \cdot \cdotp \centerdot
    \setminus \backslash \smallsetminus ;; \emptyset \varnothing
    \frac \dfrac \tfrac \cfrac \nicefrac \sfrac \flatfrac ;; \binom \dbinom \tbinom ;; \top \intercal \transp
    \{ \lbrace ;; \} \rbrace ;; [ \lbrack ;; ] \rbrack ;; \| \Vert \parallel ;; | \vert ;; / \div \slash
    \log \ln ;; \mathbb{R} \R \reals \Reals \RR ;; \mathbb{N} \N \NN ;; \mathbb{Z} \Z \ZZ
    \mathbb{E} \E ;; \Pr \Prob ;; \hat \widehat ;; \tilde \widetilde ;; \bar \overline \widebar ;; \check \widecheck
    \mathbf \boldsymbol \bm \pmb \bold \mathbold \symbf \textbf \mathbfit \mathbfup \symbfup \symbfit
    \mathbb \mathbbm \mathds \Bbb \mathbbold \symbb ;; \mathcal \symcal ;; \mathscr \symscr ;; \mathfrak \symfrak
    \mathrm \operatorname \text \textrm \textnormal \textup \textsc \textit \mathup \mathit \texttt \mathtt \symup
    \mathsf \textsf ;; \begin{array} \begin{subarray} ;; \begin{cases} \begin{dcases} \begin{cases*} \begin{dcases*}
""")

# Operators, also when they are typed as upright or plain words.
OPERATOR_WORDS = _recorded(filter(_is_word, RECORDS)) | _table(r"""
    \lg lg ;; \arg arg ;; \bmod mod ;; \limsup limsup \varlimsup ;; \liminf liminf \varliminf
""")

LETTERS = frozenset(
    {"\\" + name for name in GREEK}
    | {r"\imath", r"\jmath", r"\hbar", r"\varkappa", r"\varGamma", r"\varDelta", r"\varPhi", r"\varSigma"}
)
ACCENTS = frozenset({r"\hat", r"\tilde", r"\bar", r"\check", r"\dot", r"\ddot", r"\vec", r"\underline", r"\breve"})
FONTS = frozenset({r"\mathbf", r"\mathbb", r"\mathcal", r"\mathscr", r"\mathfrak", r"\mathrm", r"\mathsf"})
EXPECTATION_SIGNS = frozenset(
    {"E", *(rf"\{font}{{E}}" for font in ("mathbb", "mathrm", "mathbf", "mathsf"))} | {r"\mathrm{Ex}"}
)
DIFFERENTIALS = ("d", r"\mathrm{d}", r"\d", r"\dd", r"\dif", r"\diff", r"\mathsf{d}")
# Words that join or qualify statements, and so name nothing.
SMALL_WORDS = words("if for all and or not otherwise else when where with is are in of by as then s.t. any every some")

ARGUMENT_COUNTS = {
    **dict.fromkeys((*ACCENTS, *FONTS, "^", "_", r"\sqrt", r"\substack", r"\mathop", r"\norm", r"\abs"), 1),
    **dict.fromkeys((r"\mathbin", r"\mathrel", r"\mathord", r"\mathopen", r"\mathclose", r"\pmod"), 1),
    **dict.fromkeys((r"\frac", r"\binom", r"\underset", r"\overset", r"\stackrel"), 2),
}

RELATIONS = {record.command: kind for kind, record in OPERATORS.items() if record.has(Is.COMPARISON)}
RELATION_SIGNS = frozenset(
    {*RELATIONS, r"\in", r"\notin", r"\preceq", r"\succeq", r"\prec", r"\succ", r"\subseteq", r"\sim", r"\perp"}
)
OPTIMA = frozenset(record.command for record in BINDERS.values() if record.direction)
BIG_OPERATORS = frozenset(record.command for record in BINDERS.values() if record.command) | words(
    r"\limsup \liminf \bigcup \bigcap"
)

# Commands that are part of LaTeX, and so are no author's names, whether or not they can be read.
_STANDARD = words(r"""
    \infty \nabla \partial \times \circ \otimes \odot \oplus \bullet \pm \mp \cup \cap \mid \forall \exists
    \prime \dagger \complement \vdots \ddots \pmod \mod \mapsto \approx \equiv \propto \coloneqq \triangleq
    \iint \iiint \oint \bigoplus \bigotimes \bigvee \bigwedge \bigsqcup \coprod \not \angle \triangle \square
    \d \dd \dif \diff \leftarrow \Rightarrow \implies \iff \ll \gg \lesssim \gtrsim \supset \supseteq \bot
""") | {*SIGNS, *OPERATOR_WORDS, *ARGUMENT_COUNTS, *RELATION_SIGNS, *BIG_OPERATORS}


def is_unknown_command(text: str) -> bool:
    return text[:1] == "\\" and text[1:].isalpha() and text not in _STANDARD and text not in LETTERS
