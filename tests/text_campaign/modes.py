"""Rates and likely bounds, whose truth is read off their exponents and factors, and the listed other statements."""

from fractions import Fraction

from tests.judge.restated_steps import NEIGHBOURS
from tests.text_campaign.layouts import MARK, display, ending, is_markdown

POWERS = tuple(map(Fraction, ("-1", "-1/2", "0", "1/2", "1", "3/2", "2")))
# Each sign, and the orders of its left side against its right for which it holds.
SIGNS = {
    "O": (("= O(#1)", r"= \mathcal{O}\left(#1\right)", r"= O\bigl(#1\bigr)", r"\le O(#1)", r"\lesssim #1"), (-1, 0)),
    "o": (("= o(#1)", r"= o\left(#1\right)"), (-1,)),
    "Omega": ((r"= \Omega(#1)", r"\ge \Omega(#1)", r"\gtrsim #1"), (0, 1)),
    "Theta": ((r"= \Theta(#1)", r"\asymp #1"), (0,)),
}
LIMITS = (r"\quad (n \to \infty)", r"\quad \text{as } n \to \infty", r", \qquad n \rightarrow \infty")
CHANCES = (
    "With probability at least $1 - #1$,",
    "With probability $1 - #1$ we have",
    r"Hence, with probability $\ge 1 - #1$,",
    "Except with probability $#1$,",
    "With failure probability at most $#1$,",
    "It holds w.p. at least $1 - #1$ that",
)


def _directives(style, lines):
    shape = "<!-- proofsteps: {} -->\n" if is_markdown(style) else "% proofsteps: {}\n"
    return "".join(map(shape.format, lines)) + "\n" * is_markdown(style)


def _size(order):
    power, logarithms = order
    factors = [f"n^{{{power}}}"] * bool(power) + [rf"(\log n)^{{{logarithms}}}"] * bool(logarithms)
    return " ".join(factors) or "1"


def rate(random, style, is_true):
    *terms, claimed = ((random.choice(POWERS), random.choice((0, 0, 1, 2))) for _ in range(3))
    name = random.choice(list(SIGNS))
    spellings, orders = SIGNS[name]
    if is_true != ((max(terms) > claimed) - (max(terms) < claimed) in orders):
        return None
    left = " + ".join(rf"{random.randint(2, 9)} \cdot {_size(each)}" for each in terms)
    step = f"{left} {MARK}{style.pick(f'sign {name}', spellings, 0.7).replace('#1', _size(claimed))}"
    context = _directives(style, [r"let n \in \mathbb{N}"])
    if style.likes("limit in the sentence"):
        return set(), context + "As $n \\to \\infty$,\n" + "\n" * is_markdown(style) + display(style, step)
    return set(), context + display(style, f"{step} {style.pick('limit', LIMITS)}")


def likely(random, style, is_true):
    """Each variable passes 1 with probability δ, and they may do so in turn."""
    names, factor = "XYZ"[: random.randint(2, 3)], random.randint(1, 3)
    if is_true != (factor >= len(names)):
        return None
    lines = [r"let \delta \in (0, 1/4)", rf"let {', '.join(names)} \ge 0 random"]
    lines += [rf"assume \Pr({name} > 1) \le \delta" for name in names]
    bounds = (
        rf"{' + '.join(names)} \le {len(names)}",
        rf"\max\{{{', '.join(names)}\}} \le 1",
        r" \quad \text{and} \quad ".join(rf"{name} \le 1" for name in names),
    )
    words = style.pick("chance", CHANCES, 0.8).replace("#1", rf"{factor} \delta") + "\n" * (1 + is_markdown(style))
    return set(), _directives(style, lines) + words + display(style, MARK + style.pick("bound", bounds) + ending(style))


def listed(random, style, is_true):
    directives, *pair = random.choice(NEIGHBOURS)
    return set(), _directives(style, filter(None, directives.split("; "))) + display(style, MARK + pair[not is_true])
