"""Model-labelled sentences: the role of each formula, by its first letter, and of a display that ends the sentence."""

import pytest

from proofsteps.context.prose.roles import role_at, role_of_display
from proofsteps.context.prose.sentences import sentences
from proofsteps.read.document.model import Prose
from proofsteps.read.document.scan import scan_text


def sentence(source):
    prose = next(each for each in scan_text(source).events if isinstance(each, Prose))
    return sentences(prose)[-1]


@pytest.mark.parametrize(
    ("source", "roles"),
    [
        (r"Let $a > 0$, $b > 0$ and $c = ab$.", "given given given"),
        (r"Fix $0 < q < 1$; then $q^2 < q$.", "given claim"),
        (r"For all $n \ge 4$ we have $2^n \ge n^2$.", "bound claim"),
        (r"For every $n \ge 0$, $u_n \le 1$.", "bound claim"),
        (r"This shows that for all $n$ $u_n \ge 1$.", "bound claim"),
        (r"If $x > 1$, then $x^2 > x$.", "supposed claim"),
        (r"Since $x > 1$, we get $x^2 > x$.", "reason claim"),
        (r"We have $K \ge 2$ arms.", "given"),
        (r"The method starts from $x_0 \in C$.", "given"),
        (r"With the step size $h = 1/L$, the error satisfies $e \le h$.", "supposed claim"),
        (r"Then the solution $y$ of $Ay = b$ satisfies $y \le c$.", "claim given claim"),
        (r"Suppose that $f$ satisfies $f(0) = 1$.", "given given"),
        (r"Case 2: $n \ge 2$.", "supposed"),
        (r"Otherwise $a > 0$.", "supposed"),
        (r"Let $B$ count the rounds with $y_j > t$.", "given goal"),
        (r"Conditionally on $X = x$, nothing changes.", "goal"),
        (r"Set $X = 1$ with probability $p$, and $X = 0$ otherwise.", "goal given goal"),
        (r"Suppose that all rivals use the rule $b(v) = v / 2$.", "given"),
        (r"We need only consider $0 < b < 1$.", "given"),
        (r"Let $a_{ii} = 1$ for all $i$ and $|a_{ij}| < c$ for $i \ne j$.", "given bound given bound"),
        (r"With step $0 < h < 1$, the scheme is as before.", "given"),
        (r"It is fast; in fact $w \le n$.", "claim"),
        (r"Now sum over $k = 1, \dots, m$.", "bound"),
        (r"Assume $a_k > 0$ for all $k$, and that some $u$ satisfies $u \le a_k$.", "given bound bound given"),
        (r"We want to show that $a \le b$.", "goal"),
        (r"We do not assume that $a \le b$.", "goal"),
        (r"Either $a = 0$ or $b = 0$.", "goal goal"),
        (r"Without loss of generality $a \le b$.", "given"),
        (r"Hence $u \le v$, where $v = 2w$.", "claim given"),
    ],
)
def test_the_roles_of_formulas(source, roles):
    said = sentence(source)
    assert [role_at(said, place) for place in said.formula_at] == roles.split()


@pytest.mark.parametrize(
    ("lead", "role"),
    [
        ("Suppose that", "given"),
        ("Two substitutions show that", "claim"),
        ("Let us show that", "goal"),
        ("or, equivalently,", "claim"),
        ("We assume that for all $x$,", "given"),
        ("The regret is defined by", "given"),
        ("Let $u$ satisfy", "given"),
        ("Any two numbers satisfy", "claim"),
        ("If $x > 0$,", "claim"),
        ("With $h = 1$,", "claim"),
        ("To begin with,", "claim"),
        ("Recall that", "claim"),
        ("It suffices to show that", "goal"),
    ],
)
def test_the_role_of_a_display(lead, role):
    assert role_of_display(sentence(lead)) == role
