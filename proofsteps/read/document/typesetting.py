"""The commands that only say how a formula looks, by what becomes of them."""

from proofsteps.read.document.signs import CONNECTIVES, DISPLAYS, RELATIONS, commands

DROPPED = commands(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag numberthis qedhere "
    "qed allowbreak nobreak relax protect strut mathstrut par tiny scriptsize footnotesize small "
    "normalsize large Large LARGE huge checkmark xspace hline centering delimsize noindent "
    "unboldmath normalfont upshape noexpand nonscript negthinspace negmedspace ! / @ -"
)
DROPPED_WITH_OPTION = commands(
    "displaybreak allowdisplaybreaks MoveEqLeft pause pagebreak nopagebreak linebreak nolinebreak footnotemark"
)
END_MARKS = commands("blacksquare square Box")  # elsewhere, a blank to fill in or an operator
CANCELS = commands("cancel bcancel xcancel")
THIN = commands(", ; : > thinspace medspace thickspace enspace space") | {"\\ ", "~"}
WIDE = commands("quad qquad hfill")
LENGTHS = commands("kern mkern hskip mskip penalty postdisplaypenalty predisplaypenalty")
# Commands that vanish with so many arguments, and those of which only the argument after so many is left.
VANISHING = {
    **dict.fromkeys(
        commands("phantom hphantom vphantom vspace color index footnote noalign marginnote todo raisetag"), 1
    ),
    **dict.fromkeys(commands("rule setlength addtocounter setcounter"), 2),
}
WRAPPERS = {
    **dict.fromkeys(
        commands(
            "boxed Aboxed fbox ensuremath mathrel mathbin mathord mathopen mathclose mathinner smash smashoperator "
            "lefteqn shoveleft shoveright mathclap mathllap mathrlap clap rlap alert structure bbox "
            "cramped hiderel"
        ),
        0,
    ),
    **dict.fromkeys(commands("textcolor mathcolor colorbox cancelto class cssId style href htmlClass scalebox"), 1),
    r"\resizebox": 2,
}
BRACES = commands("underbrace overbrace underbracket overbracket")
TEXTS = commands("text mbox hbox textrm textnormal textup textit textsl emph textsf texttt textsc textbf")
PLAIN_TEXTS = commands("mbox hbox textrm textnormal textup textit textsl emph")
SWITCHES = {
    r"\bf": r"\mathbf",
    r"\rm": r"\mathrm",
    r"\it": r"\mathit",
    r"\sf": r"\mathsf",
    r"\tt": r"\mathtt",
    r"\cal": r"\mathcal",
    r"\sc": r"\mathrm",
    r"\boldmath": r"\boldsymbol",
}
INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
ARITY = {
    **dict.fromkeys(commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom"), 2),
    **dict.fromkeys(
        commands(
            "sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check mathbf mathrm mathit mathsf "
            "mathtt mathcal mathscr mathbb mathbbm mathds mathfrak boldsymbol bm pmb operatorname mathop substack pmod "
            "symbf symbfup symbfit symbb symcal symscr symfrak symup"
        )
        | {"^", "_"},
        1,
    ),
}
WITH_COLUMNS = ("alignat", "xalignat", "xxalignat", "alignedat", "IEEEeqnarray", "IEEEeqnarraybox", "array")
# Displays that are counted but not read, since their rows are cases or have a grammar of their own.
OTHER_DISPLAYS = frozenset(("numcases", "subnumcases", "dseries", "dseries*", "mathpar"))
MORE_DISPLAYS = frozenset(("empheq", "xalignat", "xalignat*", "xxalignat", "darray", "darray*", "subeqnarray"))
OPENS_DISPLAY = frozenset((r"\[", *(rf"\begin{{{name}}}" for name in DISPLAYS | MORE_DISPLAYS | OTHER_DISPLAYS)))
_INNER_ROWS = ("aligned", "alignedat", "split", "gathered", "lgathered", "rgathered", "multlined", "IEEEeqnarraybox")
ROWS = DISPLAYS.union(MORE_DISPLAYS, _INNER_ROWS, ("subequations",))
INNER = frozenset((*_INNER_ROWS, "array", "cases", *(f"{fence}matrix" for fence in ("", *"pbvBV"))))
SIGNS = RELATIONS | frozenset(CONNECTIVES)
