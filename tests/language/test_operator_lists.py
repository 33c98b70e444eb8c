"""What operators have in common is asked of their records. A list of kinds elsewhere would miss the next operator."""

import ast
from pathlib import Path

import pytest

import proofsteps
from proofsteps.language.operators import RECORDS

_KINDS = {record.kind for record in RECORDS}
_PACKAGE = Path(proofsteps.__file__).parent
_RECORDS = "language/operators/"
# These still have lists of their own.
_NOT_HELD = ("prove/", "lemmas/", "context/", "evidence/", "judge/inference/")

_ALLOWED = {
    # Words of English or TeX, and nodes of the refuter's own formulas, that are spelt like operators.
    ("language/names.py", "inf log max min sup"),
    ("read/document/display/words.py", "and or"),
    ("read/document/tex/definitions.py", "false true"),
    ("read/document/tex/packages.py", "cos cosh log sin sinh tan tanh"),
    ("read/formula/syntax/habits.py", "max min sum"),
    ("refute/analysis/formulas/polynomials.py", "sin sum"),
    ("refute/analysis/growth/asymptotics.py", "exp floor log"),
    ("refute/analysis/growth/limits.py", "floor sin"),
    ("refute/analysis/integration/averages.py", "beta_law uniform"),
    ("refute/analysis/integration/averages.py", "exponential poisson"),
    ("refute/analysis/tracing/sources.py", "exponential normal poisson uniform"),
    ("refute/analysis/optima/convexity.py", "exp max"),
    ("refute/analysis/optima/infimum.py", "exp log"),
    ("refute/analysis/tracing/sources.py", "normal uniform"),
    # Operators that are built, and not asked about.
    ("read/formula/notation/calculus/integrals.py", "inf sup"),
    ("read/formula/notation/binding/ranges.py", "ceil floor"),
    ("read/formula/notation/operands/spectra.py", "max sum"),
    ("read/sympy/nodes.py", "< <= > >="),
    ("refute/worlds/preparing.py", "argmax argmin"),
    # Operators that share a branch of their implementation.
    ("read/sympy/translation.py", "gradient hessian subdifferential"),
    ("refute/analysis/autodiff/terms.py", "max min"),
    ("refute/analysis/subgradients.py", "abs max"),
    ("refute/evaluate/laws.py", "bernoulli binomial_law"),
    ("refute/search/proposals.py", "false true"),
    ("refute/search/proposals.py", "max min"),
    # The cases of one heuristic, which no other code would ask for.
    ("judge/adequacy.py", "integral sum"),
    ("mend/edits.py", "not transpose"),
    ("read/directives/let.py", "range trees"),
    ("read/formula/notation/binding/ranges.py", "filter forall"),
    ("read/formula/sorts/constraints.py", "integers range"),
    ("refute/worlds/survey.py", "binomial_law range"),
    ("refute/worlds/survey.py", "expectation_given indices slice"),
    ("refute/worlds/survey.py", "integral subdifferential"),
    ("teach/slips.py", "mul pow sqrt"),
}


def lists_in(source):
    """The kinds of each tuple, list, set or choice of patterns that is mostly kinds of operator."""
    tree = ast.parse(source)
    exempt = {inner for node in ast.walk(tree) for part in _no_lists(node) for inner in ast.walk(part)}
    for node in ast.walk(tree):
        members = _members(node)
        kinds = {each.value for each in members if isinstance(each, ast.Constant)} & _KINDS
        if len(kinds) > 1 and 2 * len(kinds) > len(members) and node not in exempt:
            yield " ".join(sorted(kinds))


def _members(node):
    match node:
        case ast.Tuple(members) | ast.List(members) | ast.Set(members):
            return members
        case ast.MatchOr(patterns):
            return [getattr(each, "value", None) for each in patterns]
    return []


def _no_lists(node):
    """The keys of a table, a type, and the shape of one rule: a pair of kinds whose parts are taken apart."""
    match node:
        case ast.Dict(keys, values):
            yield from (key or value for key, value in zip(keys, values, strict=True))
        case ast.FunctionDef(decorator_list=registrations):
            yield from registrations
        case ast.Subscript(ast.Name("Literal")):
            yield node
        case ast.MatchClass(patterns=[kind, *parts]) if any(not isinstance(each, ast.MatchAs) for each in parts):
            yield from (each for each in ast.walk(kind) if len(_members(each)) == 2)


def test_no_list_of_operators_stands_outside_the_records():
    files = (path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*.py"))
    found = {
        (file, kinds)
        for file in files
        if not file.startswith((_RECORDS, *_NOT_HELD))
        for kinds in lists_in((_PACKAGE / file).read_text(encoding="utf-8"))
    }
    assert not found - _ALLOWED, "ask the records with kinds_with(...); a new trait goes in operators/record.py"
    assert not _ALLOWED - found, "these lists are gone, so take them out of _ALLOWED"


@pytest.mark.parametrize(
    "source",
    [
        'term.kind in ("log", "exp")',
        'KINDS = frozenset({"log", "exp"})',
        'TABLE = {"partial": ["log", "exp"]}',
        'match term:\n case Op("log" | "exp"): pass',
        'match term:\n case Op("log" | "exp", parts): pass',
    ],
)
def test_a_list_is_found(source):
    assert list(lists_in(source)) == ["exp log"]


def test_a_long_choice_is_a_list_even_in_the_shape_of_a_rule():
    assert list(lists_in('match term:\n case Op("log" | "exp" | "erf", (x,)): pass')) == ["erf exp log"]


@pytest.mark.parametrize(
    "source",
    [
        'TABLE = {"sin": sine, **dict.fromkeys(("log", "exp"), rule)}',
        '@compiles(Op, *("log", "exp"))\ndef rule(): pass',
        'match term:\n case Op("log" | "exp" as kind, (Num(),)): pass',
        'WORDS = ("and", "or", "but", "so", "if")',
    ],
)
def test_tables_rules_and_words_are_no_lists(source):
    assert not list(lists_in(source))
