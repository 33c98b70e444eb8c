"""A world as a counterexample: the values that were read in it, as names and tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from proofsteps.language import build, sorts
from proofsteps.language.context import Context, Declaration
from proofsteps.language.names import text_name
from proofsteps.language.printing import text
from proofsteps.language.problem import bearing_on
from proofsteps.language.terms import Term, Var
from proofsteps.language.verdicts import Counterexample, Table
from proofsteps.refute.display.printing import formula_text, parameter_names, show, show_apart
from proofsteps.refute.evaluate.arrays import entries_of
from proofsteps.refute.evaluate.closures import Closure
from proofsteps.refute.evaluate.enumeration import each_outcome, law_of, run_in
from proofsteps.refute.evaluate.families import DrawnEntries, Entries, Indices, Pattern
from proofsteps.refute.evaluate.functions import Tabulated, points_of
from proofsteps.refute.evaluate.laws import FiniteLaw
from proofsteps.refute.evaluate.regions import FiniteSet
from proofsteps.refute.evaluate.values import Value
from proofsteps.refute.evaluate.world import MOST_WORK, World, compiled, slot
from proofsteps.refute.numbers.reals import ZERO, Number, OutOfReachError
from proofsteps.refute.worlds.densities import PARAMETER_TAG
from proofsteps.refute.worlds.factory import NO_VALUE
from proofsteps.refute.worlds.randomness import are_coupled, entries_read
from proofsteps.refute.worlds.survey import chooses
from proofsteps.refute.worlds.trials import Trial
from proofsteps.refute.worlds.unknown_functions import Sliced

_Row = tuple[str, str]
_Entry = tuple[Var, Indices]
_MOST_LISTED = 6
_MOST_IN_WORDS = 4
_MOST_TABULATED = 24


def counterexample_of(trial: Trial, context: Context, subject: Term | None = None) -> Counterexample:
    """`context` is the problem's own, which says what the reader takes to be defined. `subject` is what fails."""
    assert trial.world is not None
    sheet = _Sheet(trial.world, context)
    sheet.world.limit = sheet.world.work + MOST_WORK
    needed = context.declared if subject is None else bearing_on(context, subject)
    idle: tuple[str, ...] = ()
    for declaration in context.declarations:
        before = sheet.labels()
        sheet.add_name(declaration)
        idle += () if declaration.var in needed else tuple((sheet.labels() - before).elements())
    idle = tuple(label for label in idle if sheet.labels()[label] == 1)  # two names may be spelt alike
    for parameter in (each for each in trial.world.context.declarations if each.var.tag == PARAMETER_TAG):
        sheet.add_name(parameter)
    sheet.add_laws()
    if trial.outcome:
        sheet.add_outcome(trial)
    left, right = ("", "") if trial.left is None else show_apart(trial.left, trial.right)
    return Counterexample(tuple(sheet.values), left, right, tuple(sheet.tables), tuple(sheet.derived), idle)


def _subscripted(name: str, indices: Sequence[object]) -> str:
    script = ",".join(map(str, indices))
    return name if not indices else f"{name}_{script}" if len(script) == 1 else f"{name}_{{{script}}}"


def _reading(var: Var, indices: Indices) -> Term:
    return build.at(var, *indices) if indices else var


def _tabulated(function: Tabulated) -> dict[tuple[str, ...], Value]:
    """In full if the domain is small, and else where it was read."""
    with suppress(OutOfReachError):
        if len(points := points_of(function.domains)) <= _MOST_TABULATED:
            for point in points:
                function.call(point)
    return {tuple(map(show, point)): result for point, result in function.rows.values()}


class _Sheet:
    def __init__(self, world: World, context: Context) -> None:
        self.world, self.context = world, context
        self.values: list[_Row] = []
        self.derived: list[_Row] = []
        self.tables: list[Table] = []

    def labels(self) -> Counter[str]:
        named = Counter(name for name, _ in (*self.values, *self.derived))
        return named | Counter(table.title for table in self.tables)

    def add_name(self, declaration: Declaration) -> None:
        var = declaration.var
        if (value := self.world.get(slot(var))) is None:
            return
        if isinstance(value, Entries):
            self.add_sequence(var, value)
        elif not self.context.definitions_of(var) or self.is_chosen(var):
            self.values += self.rows(var.name, value)
        elif not isinstance(value, Closure):
            self.derived += self.rows(var.name, value, exactly=False)

    def add_sequence(self, var: Var, entries: Entries) -> None:
        is_long = len(entries.known) > _MOST_LISTED or var in self.world.blueprint.endless
        if isinstance(entries, DrawnEntries) and entries.pattern is not Pattern.FREE and (is_long or not entries.known):
            with suppress(*NO_VALUE):
                self.values += self.pattern_rows(var, entries)
                return
        known = dict(sorted(entries.known.items()))
        free = {indices: value for indices, value in known.items() if not self.is_defined(var, indices)}
        free = known if self.is_chosen(var) else free
        if len(free) > _MOST_IN_WORDS and len(next(iter(free))) == 2:
            self.add_grid(var.name, {(str(i), str(j)): value for (i, j), value in free.items()})
        else:
            self.values += [row for at, value in free.items() for row in self.rows(_subscripted(var.name, at), value)]
        derived = [(at, value) for at, value in known.items() if at not in free and not isinstance(value, Closure)]
        for indices, value in derived[-_MOST_LISTED:]:
            self.derived += self.rows(_subscripted(var.name, indices), value, exactly=False)

    def is_chosen(self, var: Var) -> bool:
        """Whether it is a minimiser in a world that has broken a tie, so that it does not follow from the rest."""
        is_optimiser = any(chooses(each.body) for each in self.context.definitions_of(var))
        return is_optimiser and any(key[0] == "tie" for key in self.world.choices.made)

    def is_defined(self, var: Var, indices: Indices) -> bool:
        for definition in self.context.definitions_of(var):
            with suppress(*NO_VALUE):
                if self.world.value(definition.instance(tuple(map(build.num, indices)), definition.parameters)[0]):
                    return True
        return False

    def pattern_rows(self, var: Var, entries: DrawnEntries) -> list[_Row]:
        letters = [letter for letter in "ijklmn" if all(letter != each.name for each in self.context.declared)]
        name = _subscripted(var.name, [*letters, *"pqrs"][: entries.sort.arity])
        first, second = entries.leading()
        if entries.pattern is Pattern.CONSTANT:
            return [(label, f"{shown} at every index") for label, shown in self.rows(name, first)]
        if entries.pattern is Pattern.DECAYING:
            return [(name, f"{show(second)} + ({show(first - second)})/2^({name[-1]} - {entries.start})")]
        if course := entries.course(Var([*letters, "p"][0], sorts.INTEGER)):
            scaled = f"({show(first - second)}) · ({text(course)})"
            return [(name, f"{show(second)} + {scaled}" if any(entries_of(second)) else scaled)]
        if entries.pattern is Pattern.ALTERNATING:
            return [(name, f"{show(first)} and {show(second)} in turn, from index {entries.start}")]
        return [(name, f"{show(first)} at index {entries.start}, then {show(second)}")]

    def rows(self, name: str, value: Value, *, exactly: bool = True) -> list[_Row]:
        if isinstance(value, Sliced):
            return [self.slice_row(name, fixed, closure) for fixed, closure in value.slices.values()]
        if isinstance(value, FiniteSet) and isinstance(value.items[0], Tabulated):
            self.add_class(name, value.items)
            return []
        if not isinstance(value, Tabulated):
            return [(name, show(value, exactly=exactly))]
        table = _tabulated(value)
        if len(table) > 2 and len(value.domains) == 2:
            self.add_grid(name, dict(sorted(table.items())))
            return []
        return [(f"{name}({', '.join(point)})", show(result)) for point, result in sorted(table.items())]

    @staticmethod
    def slice_row(name: str, fixed: tuple[Value | None, ...], closure: Closure) -> _Row:
        names = zip(fixed, parameter_names(closure), strict=True)
        arguments = ", ".join(letter if value is None else show(value) for value, letter in names)
        return f"{name}({arguments})", formula_text(closure)

    def add_class(self, name: str, members: Sequence[Tabulated]) -> None:
        tables = [sorted(_tabulated(member).items()) for member in members]
        cells: dict[tuple[str, ...], Value] = {
            (f"#{row}", ", ".join(point)): value for row, table in enumerate(tables, 1) for point, value in table
        }
        self.add_grid(name, cells)

    def add_grid(self, name: str, cells: dict[tuple[str, ...], Value]) -> None:
        """The first index or argument runs down, and the second across."""
        down, across = (list(dict.fromkeys(place[axis] for place in cells)) for axis in (0, 1))
        body = [(i, *(show(cells[i, j]) if (i, j) in cells else "any" for j in across)) for i in down]
        self.tables.append(Table(text_name(name), (("", *across), *body)))
        self.values.append((name, "as in its table"))

    def random_entries(self) -> list[_Entry]:
        order = {var: place for place, var in enumerate(self.world.context.declared)}
        return sorted(entries_read(self.world), key=lambda entry: (order[entry[0]], entry[1]))

    def add_laws(self) -> None:
        """Each unknown law of its own, and the joint law of whatever is dependent."""
        entries, stated = self.random_entries(), []
        laws = {entry: law_of(self.world, *entry) for entry in entries}
        for (var, indices), law in laws.items():
            randomness = self.world.context.declared[var].randomness
            if law and randomness and not randomness.law and not (randomness.identical and var in stated):
                stated.append(var)
                name = _subscripted(var.name, "i" * len(indices) if randomness.identical else indices)
                self.values.append((name, show(law)))
        self.values += self.world.memo.get("coupling in words", {}).items()
        dependent = [entry for entry in entries if not laws[entry]]
        if dependent or are_coupled(self.world):
            self.add_joint_law(
                [entry for entry in entries if laws[entry] is None or isinstance(laws[entry], FiniteLaw)]
            )

    def add_joint_law(self, entries: list[_Entry]) -> None:
        if not (names := [_subscripted(var.name, indices) for var, indices in entries]):
            return
        readings = compiled(build.op("tuple", *(_reading(*entry) for entry in entries)))
        weights: dict[tuple[str, ...], Number] = {}
        try:
            for values, outcome in each_outcome(self.world, readings):
                row = tuple(map(show, values))
                weights[row] = weights.get(row, ZERO) + outcome.weight
        except NO_VALUE:
            return
        label = names[0] if len(names) == 1 else "(" + ", ".join(names) + ")"
        if len(names) > 1 and len(weights) > 1:
            heading = (*map(_legible, entries), "probability")
            self.tables.append(
                Table("joint law", (heading, *((*row, show(weight)) for row, weight in weights.items())))
            )
        if len(weights) > _MOST_IN_WORDS and len(names) > 1:
            self.values.append((label, "as in the joint law"))
        else:
            pairs = tuple((row[0] if len(row) == 1 else f"({', '.join(row)})", p) for row, p in weights.items())
            self.values.append(
                (label, FiniteLaw(pairs).describe(lambda part: part if isinstance(part, str) else show(part)))
            )

    def add_outcome(self, trial: Trial) -> None:
        assert trial.outcome is not None
        if shown := ", ".join(self.outcome_rows(trial)):
            self.values.append(("outcome", f"({shown})"))

    def outcome_rows(self, trial: Trial) -> Iterator[str]:
        assert trial.outcome is not None
        for var, indices in self.random_entries():
            if (slot(var), indices) in trial.outcome.fallen or (slot(var), indices) in trial.outcome.memo:
                value = run_in(self.world, trial.outcome, compiled(_reading(var, indices)))
                if var.sort == sorts.TRUTH:
                    yield f"{_legible((var, indices))} {'occurs' if value else 'does not occur'}"
                else:
                    yield f"{_legible((var, indices))} = {show(value)}"


def _legible(entry: _Entry) -> str:
    return _subscripted(text_name(entry[0].name), entry[1])
