"""What the reader knows of LaTeX's packages, written as the macros that they define."""

import re

from proofsteps.read.document.signs import commands
from proofsteps.read.document.tokens import Tokens

# KaTeX and many a site define these, so Markdown uses them without a definition.
PREDEFINED = r"""
\def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}} \def\Reals{\mathbb{R}} \def\reals{\mathbb{R}}
\def\argmin{\operatorname{argmin}} \def\argmax{\operatorname{argmax}} \def\lt{<} \def\gt{>}
\def\defeq{\coloneqq} \def\eqdef{\triangleq} \def\widebar{\overline} \def\bold{\mathbf} \def\Bbb{\mathbb}
\def\infin{\infty} \def\exist{\exists} \def\isin{\in} \def\sube{\subseteq} \def\plusmn{\pm} \def\sdot{\cdot}
\def\lang{\langle} \def\rang{\rangle} \def\rarr{\rightarrow} \def\Rarr{\Rightarrow} \def\rArr{\Rightarrow}
\def\Harr{\Leftrightarrow} \def\Lrarr{\Leftrightarrow}
"""

# The parts of LaTeX, ifthen, etoolbox and hyperref with which authors program their macros.
PROGRAMMING = r"""
\def\@firstofone#1{#1} \def\@firstoftwo#1#2{#1} \def\@secondoftwo#1#2{#2} \def\@gobble#1{}
\let\pdfstringdefDisableCommands\@gobble \def\mathchoice#1#2#3#4{#1}
\let\AtEndOfPackage\@firstofone \let\AtEndOfClass\@firstofone
\def\@nameuse#1{\csname#1\endcsname} \let\csuse\@nameuse
\def\@namedef#1{\expandafter\def\csname#1\endcsname} \let\csdef\@namedef
\def\csgdef#1{\expandafter\gdef\csname#1\endcsname} \def\csedef#1{\expandafter\edef\csname#1\endcsname}
\def\cslet#1{\expandafter\let\csname#1\endcsname} \def\undef#1{\let#1\undefined}
\def\newboolean#1{\expandafter\newif\csname if#1\endcsname} \let\newbool\newboolean
\def\provideboolean#1{\@ifundefined{if#1}{\newboolean{#1}}{}} \let\providebool\provideboolean
\def\setboolean#1#2{\expandafter\let\csname if#1\expandafter\endcsname\csname if#2\endcsname} \let\setbool\setboolean
\def\booltrue#1{\setbool{#1}{true}} \def\boolfalse#1{\setbool{#1}{false}} \def\notbool#1#2#3{\ifbool{#1}{#3}{#2}}
\def\newtoggle#1{\newbool{@toggle@#1}} \def\providetoggle#1{\providebool{@toggle@#1}}
\def\settoggle#1{\setbool{@toggle@#1}} \def\toggletrue#1{\settoggle{#1}{true}} \def\togglefalse#1{\settoggle{#1}{false}}
\def\iftoggle#1{\ifbool{@toggle@#1}} \def\nottoggle#1{\notbool{@toggle@#1}}
\def\ifundef#1#2#3{\ifdef{#1}{#3}{#2}} \def\ifcsundef{\@ifundefined} \def\ifcsdef#1#2#3{\@ifundefined{#1}{#3}{#2}}
"""

_PHYSICS = r"""
\NewDocumentCommand\qty{g}{\IfValueT{#1}{\left\{#1\right\}}} \let\quantity\qty
\NewDocumentCommand\pqty{sm}{\left(#2\right)} \NewDocumentCommand\bqty{sm}{\left[#2\right]}
\NewDocumentCommand\Bqty{sm}{\left\{#2\right\}} \NewDocumentCommand\vqty{sm}{\left|#2\right|}
\NewDocumentCommand\abs{t\big t\Big t\bigg t\Bigg sm}{\left|#6\right|} \let\absolutevalue\abs
\NewDocumentCommand\norm{t\big t\Big t\bigg t\Bigg sm}{\left\|#6\right\|}
\NewDocumentCommand\eval{sg}{\IfValueT{#2}{\left.#2\right|}} \let\evaluated\eval
\NewDocumentCommand\order{sm}{\mathcal{O}\left(#2\right)} \NewDocumentCommand\comm{smm}{\left[#2,#3\right]}
\NewDocumentCommand\vb{sm}{\mathbf{#2}} \NewDocumentCommand\va{sm}{\vec{#2}}
\NewDocumentCommand\vu{sm}{\hat{\mathbf{#2}}} \let\vectorbold\vb
\def\vdot{\cdot} \def\dotproduct{\cdot} \def\cross{\times} \def\cp{\times} \def\laplacian{\nabla^2}
\NewDocumentCommand\grad{g}{\nabla\IfValueT{#1}{#1}} \let\gradient\grad
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}} \let\trace\tr \let\Trace\Tr \def\rank{\operatorname{rank}}
\def\erf{\operatorname{erf}} \def\flatfrac#1#2{\frac{#1}{#2}}
\NewDocumentCommand\dd{og}{\,\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}} \let\differential\dd
\def\@derivative#1#2#3#4{\frac{#1\IfValueT{#2}{^{#2}}#3}{#1#4\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\dv{somg}{\IfValueTF{#4}{\@derivative{d}{#2}{#3}{#4}}{\@derivative{d}{#2}{}{#3}}}
\NewDocumentCommand\pdv{somgg}{\IfValueTF{#5}{\frac{\partial^2 #3}{\partial #4\partial #5}}
  {\IfValueTF{#4}{\@derivative{\partial}{#2}{#3}{#4}}{\@derivative{\partial}{#2}{}{#3}}}}
\let\derivative\dv \let\partialderivative\pdv \let\pderivative\pdv
\NewDocumentCommand\ip{smg}{\left\langle #2,\IfValueTF{#3}{#3}{#2}\right\rangle} \let\innerproduct\ip \let\braket\ip
\NewDocumentCommand\ev{smg}{\IfValueTF{#3}{\mel{#3}{#2}{#3}}{\left\langle #2\right\rangle}} \let\expval\ev
\def\pmqty#1{\begin{pmatrix}#1\end{pmatrix}} \def\bmqty#1{\begin{bmatrix}#1\end{bmatrix}}
\def\vmqty#1{\begin{vmatrix}#1\end{vmatrix}} \let\mdet\vmqty
\NewDocumentCommand\mqty{sgd()od||}{\IfValueT{#2}{\begin{matrix}#2\end{matrix}}\IfValueT{#3}{\pmqty{#3}}
  \IfValueT{#4}{\bmqty{#4}}\IfValueT{#5}{\vmqty{#5}}} \let\smqty\mqty \let\matrixquantity\mqty
\NewDocumentCommand\qq{sm}{\quad\text{#2}\quad} \let\qqtext\qq \def\qc{,\quad} \let\qcomma\qc
""" + "".join(
    rf"\NewDocumentCommand\q{word}{{s}}{{\qq{{{word}}}}}"
    for word in (
        "if",
        "then",
        "else",
        "otherwise",
        "given",
        "using",
        "assume",
        "since",
        "let",
        "for",
        "all",
        "and",
        "or",
    )
)

_PHYSICS += "".join(
    rf"\let\@{name}\{name} \NewDocumentCommand\{name}{{od()}}"
    rf"{{\@{name}\IfValueTF{{#2}}{{\IfValueT{{#1}}{{^{{#1}}}}(#2)}}{{\IfValueT{{#1}}{{[#1]}}}}}}"
    for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "log", "ln")
)

_COMMATH = r"""
\newcommand\del[2][]{\left(#2\right)} \newcommand\sbr[2][]{\left[#2\right]} \newcommand\cbr[2][]{\left\{#2\right\}}
\let\set\cbr \newcommand\abs[2][]{\left|#2\right|} \let\envert\abs \newcommand\norm[2][]{\left\|#2\right\|}
\let\enVert\norm \newcommand\eval[2][]{\left.#2\right|} \def\dif{\,\mathrm{d}}
\newcommand\intoo[2][]{\left(#2\right)} \newcommand\intcc[2][]{\left[#2\right]}
\newcommand\intoc[2][]{\left(#2\right]} \newcommand\intco[2][]{\left[#2\right)}
\def\@derivative#1#2#3#4{\frac{#1\IfValueT{#2}{^{#2}}#3}{#1#4\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\od{omm}{\@derivative{d}{#1}{#2}{#3}} \let\tod\od \let\dod\od
\NewDocumentCommand\pd{omm}{\@derivative{\partial}{#1}{#2}{#3}} \let\tpd\pd \let\dpd\pd
"""

_BRAKET = r"""
\def\braket#1{\left\langle #1\right\rangle} \let\Braket\braket \def\set#1{\left\{#1\right\}} \let\Set\set
"""

# Commands that nobody uses without the physics package, though a page or a chapter may not say that it is loaded.
OF_PHYSICS = re.compile(r"\\(?:qty ?[(\[]|(?:pdv|dv|[pb]qty|expval|mqty)(?![A-Za-z]))")

PACKAGES = {"physics": _PHYSICS, "commath": _COMMATH, "braket": _BRAKET}

_PROTECTED = re.compile(
    r"\\(?:(?:sub)*section|chapter|part|paragraph|label|tag|(?:eq|auto|c|C)?ref|item|par|left|right|text|input|include"
    r"|qed|qedhere|nonumber|notag|numberthis|begin|end|color|textcolor|underbrace|overbrace|boxed|frac|sqrt|[\[\]()\\]"
    r"|(?:begin|end)\{(?:proof|document|cases|comment|[pbvBV]?matrix|(?:equation|align|eqnarray|gather)\*?)\})"
)
_STANDARD = re.compile(r"\\(?:defeq|eqdef|coloneqq?|eqqcolon|widebar|overline|bar|hat|widehat|tilde|widetilde|cdot)")
_LOW_LEVEL = commands(
    "vcenter hbox vbox rlap llap raisebox mathpalette mathchoice ooalign kern mkern mathaccent setbox scalebox "
    "begingroup"
)


def is_protected(name: str) -> bool:
    """Whether the command is one that authors redefine only for its looks, and whose meaning the reader needs."""
    return _PROTECTED.fullmatch(name) is not None


def is_typesetting(name: str, body: Tokens) -> bool:
    """Whether a definition only draws a standard sign out of boxes."""
    return _STANDARD.fullmatch(name) is not None and any(token.text in _LOW_LEVEL for token in body)
