"""What the parser refuses, what it doubts, and that no input breaks it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofsteps.language.chains import Unread
from proofsteps.language.printing import latex, text
from proofsteps.language.terms import Binder
from proofsteps.language.variables import children, subterms
from proofsteps.read.document.scan import formula
from proofsteps.read.document.tokens import tokenize
from proofsteps.read.formula.reading import FAULT, Reading, read_together
from tests.reading import context, steps, term

DECLARED = r"""let x, y > 0; let n \in \mathbb{N}; let c_i \in \mathbb{R}; let u \in \mathbb{R}^n
    let W \in \mathbb{R}^{n \times n}; let X \in \mathbb{R} random; let f : \mathbb{R} \to \mathbb{R}"""
CONTEXT = context(DECLARED)


def read(text: str) -> Reading:
    return read_together([formula(text)], CONTEXT, allows_opaque=False).readings[0]


@pytest.mark.parametrize(
    ("written", "named"),
    [
        (r"x + \foo{y}", r"\foo"),
        (r"x \otimes y", r"\otimes"),
        (r"x \pm y", r"\pm"),
        (r"x \bmod n + 1", r"\bmod"),
        ("x -", "missing"),
        ("(x + y", "("),
        ("x + y)", ")"),
        ("(x + y]", "]"),
        ("|x + y", "|"),
        ("x, y", ","),
        ("x^10", "^10"),
        ("2 3", "3"),
        ("{x + y}^2", "brackets"),
        ("n!!", "double factorial"),
        (r"\frac{x}", r"\frac"),
        (r"\int_0^1 x", "differential"),
        (r"\sum_{i=1} c_i", "upper limit"),
        (r"1 + 2 + 4 + \cdots + 64", r"\dots"),
        (r"1 + 3 + \cdots + n", r"\dots"),
        (r"x + x + \cdots + x", r"\dots"),
        (r"1 + 1 + \frac12 + \frac16 + \cdots", r"\dots"),
        (r"\frac{1}{\sqrt{2n}} + \frac{1}{\sqrt{3(n-1)}} + \cdots + \frac{1}{\sqrt{n+1}}", r"\dots"),
        (r"(c_1 - c_2) + \cdots + (c_{2n-1} - c_{2n})", "several patterns"),
        (r"f^{(n)}(0)", "superscript"),
        (r"u^{(1)}", "superscript"),
        (r"\max(u, 0)", "entry by entry"),
        (r"[u]_+", "entry by entry"),
        (r"\sum_{i=1}^n W_i", "a row or a column"),
        (r"\int_0^1 x \, dx^2", "differential of a power"),
        (r"\exp(W)", "matrix"),
        (r"W^{1/2}", "matrix"),
        (r"\sqrt{u}", "vector"),
        (r"u \times u", r"\times"),
        (r"\begin{pmatrix} W & u \end{pmatrix}", "blocks"),
        (r"x \text{ or so}", r"\text"),
        ("9" * 500, "digits"),
    ],
)
def test_a_refusal_names_what_stopped_it(written, named):
    side = read(written).side
    assert isinstance(side, Unread)
    assert named in side.cause


@pytest.mark.parametrize(
    "written",
    [
        "1/2x",
        r"\log x / y",
        r"\log(1 + x)^2",
        r"\mathbb{E}(X - 1)^2",
        r"\int f(z) \,dz",
        r"\min_x f(x)",
        "E[x]",
        r"\prod_{i=1}^n (1 - c_i) x",
        r"\mathbb{E}(xX)^2",
        r"\sum_{k \le n} \binom nk",
        r"\log(1+x)(1+y)",
        r"\inf_{k > 0} (k + 1/k)",
        r"2\frac12",
        r"\log n \sqrt{n}",
        r"\mathbb{E}[X - 1][X + 1]",
        r"x - \{x\}",
        r"\frac{d}{dx} x^2 + 3x",
    ],
)
def test_a_reading_that_had_to_be_chosen_is_a_doubt_or_a_fork(written):
    remarks = read(written).remarks
    assert remarks.doubts or remarks.forks


@pytest.mark.parametrize("written", ["x/2 + 1/2", r"1/2 \, x", r"\log(x)/y", r"\mathbb{E}[X]^2", r"\nabla_u (u^T W u)"])
def test_a_plain_reading_is_no_doubt(written):
    reading = read(written)
    assert reading.term is not None
    assert not reading.remarks.doubts


@pytest.mark.parametrize(
    "written",
    [
        "(" * 2000 + "x" + ")" * 2000,
        "x^{" * 300 + "x" + "}" * 300,
        r"\sqrt " * 1000 + "x",
        r"\log " * 1000 + "x",
        "-" * 1000 + "x",
        "x" + "/y" * 1000,
        "x" + "^{2}" * 1000,
        "|" * 1000 + "x" + "|" * 1000,
        r"\sum_{i=1}^n " * 300 + "c_i",
        r"\frac{d}{dx} " * 300 + "x",
        r"(x \vee " * 35 + "x" + ")" * 35,
        "f" + "'" * 1000 + "(x)",
    ],
    ids=lambda written: written[:12],
)
def test_deep_nesting_is_refused(written):
    side = read_together([tokenize(written)], CONTEXT).readings[0].side
    assert isinstance(side, Unread)
    assert side.cause != FAULT


def test_a_long_sum_is_flat():
    assert len(children(term(DECLARED, " + ".join(["x"] * 1000)))) == 1000


@pytest.mark.parametrize(
    "written",
    [
        r"\sum_{i,j=1}^n (W_{ij} - 1) {W_{11}}",
        r"{c_1}^2 + \|W\|_2^2 - \frac{x}{2} \left( y + 1 \right)",
        r"\mathbb{E}[X^2] \max_{1 \le i \le n} c_i \int_0^1 f(z) \,dz",
    ],
)
def test_each_part_spans_its_own_source(written):
    for part in subterms(term(DECLARED, written)):
        if part.span is None:
            continue
        source = written[part.span.start : part.span.end]
        assert source.count("{") == source.count("}"), source
        for child in (part.body,) if isinstance(part, Binder) else children(part):
            assert child.span is None or part.span.start <= child.span.start <= child.span.end <= part.span.end


def test_a_name_spans_itself_alone():
    entry = term(DECLARED, "W_{12}")
    assert ["W_{12}"[part.span.start : part.span.end] for part in children(entry)] == ["W", "1", "2"]


SAMPLES = r"""
    \sum_{1 \le i < j \le n} c_i c_j - \max\{c_1, \dots, c_n\}
    \mathbb{E}_{z \sim p}\left[ |z| \mid X > 0 \right] + \Pr(A \cup B^c)
    \int_0^\infty \frac{dz}{1 + z^2} + \left. z^2 \right|_0^1 + \lim_{k \to \infty} c_k
    \frac{\partial}{\partial u_1} \|W u\|_2^2 + \nabla_u g(u)^\top (W + I)^{-1} u
    \begin{cases} 1 & \text{if } x \in [0, 1) \\ n! & \text{otherwise} \end{cases} \cdot 1 + \frac12 + \cdots
    \sup_{y_t \in \mathcal{Y}} R(y_{1:t}) \log^2 x \sqrt[3]{\hat\theta^{(t)}} \langle v, w \rangle
"""
ROWS = [re.findall(r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+|\\.|\{\w\}|\S", row) for row in SAMPLES.strip().splitlines()]
SIGNS = st.sampled_from(sorted({sign for row in ROWS for sign in row}))


@settings(max_examples=200)
@given(
    st.sampled_from(ROWS),
    st.lists(st.tuples(st.integers(0, 60), st.integers(0, 3), st.lists(SIGNS, max_size=2)), max_size=3),
    st.booleans(),
)
def test_damaged_formulas_are_read_or_refused(row, edits, is_declared):
    row = list(row)
    for place, length, new in edits:
        row[place : place + length] = new
    side = read_together([tokenize(" ".join(row))], CONTEXT if is_declared else context("")).readings[0].side
    assert side.cause != FAULT if isinstance(side, Unread) else latex(side)


@pytest.mark.parametrize(
    ("display", "shown"),
    [
        (r"\int_0^1 f_x(x) dx = \int_0^1 f_y(y) dy", "f_x(x)"),
        (r"p_\theta(\theta) = 2 q", "p_θ(θ)"),
        (r"\max_y g_\theta(y) \ge g_\theta(\theta)", "g(θ, θ)"),
    ],
)
def test_a_subscript_that_always_repeats_the_argument_is_part_of_the_name(display, shown):
    (step,) = steps("", display)
    assert shown in text(step.claim)
