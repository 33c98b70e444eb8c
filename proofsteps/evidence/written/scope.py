"""Names out of their scope: a counter that its sum does not use or that has left it, an index on one side only."""

from collections.abc import Iterator
from itertools import pairwise

from proofsteps.evidence.written.names import Binding, Symbol, Use, symbols_in
from proofsteps.evidence.written.page import COUNTING, Page, Row
from proofsteps.language.evidence import Evidence, Feature, Rewording, present
from proofsteps.language.messages.verdicts import Sign
from proofsteps.read.formula.syntax.decoration import bare_letter
from proofsteps.read.formula.syntax.pieces import Pieces, rows_of, split
from proofsteps.read.formula.syntax.spelling import OPTIMA

_USUAL_COUNTERS = frozenset("ijk")


def scope_signs(page: Page, row: Row, side: int) -> Iterator[Evidence]:
    if not row.compares_at(side):
        return
    scope = _Scope(page, row, side)
    for binding in scope.names.bindings:
        yield from scope.idle(binding)
        yield from scope.in_own_limit(binding)
    yield from _idle_optima(row.sides[side].pieces)
    loose = (use for use in reversed(scope.names.uses) if scope.is_index(use) and use.name not in scope.elsewhere)
    for use in {use.name: use for use in loose}.values():
        yield from scope.one_sided(use)


class _Scope:
    def __init__(self, page: Page, row: Row, side: int) -> None:
        self.page, self.row, self.side = page, row, side
        self.names = row.sides[side].names
        self.elsewhere = row.free_elsewhere(side)
        self.across = [row.sides[each].names for each in (side - 1, side + 1) if 0 <= each < len(row.sides)]

    def is_index(self, use: Use) -> bool:
        """In an exponent, i and j may be imaginary."""
        if not use.is_free or use.is_spelling or use.is_entry or use.host == "e":
            return False
        if use.position in ("line", "superscript"):
            is_summed = any(each.operator in COUNTING for each in use.bindings)
            return (is_summed and use.name in "km" and self.is_only_here(use)) or (
                use.position == "superscript" and use.name in _USUAL_COUNTERS - {"i"}
            )
        if use.is_applied:
            return False
        return use.position == "subscript" and (use.name in _USUAL_COUNTERS or use.name in self.page.counters)

    def is_only_here(self, use: Use) -> bool:
        return self.page.sides_with[use.name] <= 1

    def features(self, use: Use) -> tuple[Feature, ...]:
        """What makes a free name less surprising."""
        return present(
            mentioned_nearby=use.name in self.row.nearby,
            free_nearby=self.row.neighbours_have(use.name),
            names_a_size=use.name in self.page.sizes,
            under_average=use.is_averaged,
            in_inequality=not self.row.is_equation_at(self.side),
            in_exponent=use.position == "superscript",
        )

    def idle(self, binding: Binding) -> Iterator[Evidence]:
        """The twin is what the body has where the counter was to be expected."""
        counter = binding.counter
        if counter is None or not _is_idle(binding):
            return
        twins = [use for use in binding.body if self.is_index(use) and use.name not in binding.limits - binding.last]
        arguments = {(use.host, use.name) for use in binding.body if use.position == "argument"}
        echoes = [use for use in binding.body if use.position == "subscript" and (use.host, use.name) in arguments]
        twins = twins or echoes  # as the first x of f_x(x)
        bodies = (each.body for names in self.across for each in names.bindings if _counts(each, counter.text))
        hosts = {use.host for body in bodies for use in body if use.name == counter.text}
        if twins:
            twin = min(reversed(twins), key=lambda use: (use.name in self.elsewhere, use.host not in hosts))
            is_alone = twin in echoes or twin.name not in self.elsewhere | binding.last
            likely = Rewording(twin.name, counter.text, twin.span)
            if twin in echoes and (argument := self.as_entry(binding, twin.name, counter.text)):
                likely = argument
            elif is_alone and sum(use.name == twin.name for use in twins) > 1:
                likely = Rewording(counter.text, twin.name, counter.span)
            features = present(
                twin_is_alone=is_alone,
                counted_across=twin.host in hosts and self.row.is_equation_at(self.side),
                twin_is_last=twin.name in binding.last and len(self.row.links) == 1,
                in_exponent=twin.position == "superscript",
                in_inequality=not self.row.is_equation_at(self.side) and not is_alone,
            )
            sign = Sign.IDLE_BINDER(binder=binding.operator, var=counter.text, twin=twin.name)
            yield Evidence(sign, (Feature.IDLE_COUNTER, *features), likely)

    def as_entry(self, binding: Binding, name: str, counter: str) -> Rewording | None:
        """The second x of f_x(x), where the rest of the side has x_i."""
        has_entry = any((use.host, use.name, use.position) == (name, counter, "subscript") for use in self.names.uses)
        arguments = (use for use in binding.body if (use.name, use.position) == (name, "argument"))
        return next((Rewording(name, f"{name}_{counter}", use.span) for use in arguments if has_entry), None)

    def in_own_limit(self, binding: Binding) -> Iterator[Evidence]:
        """Only if no other side has that letter: a sum up to n may, carelessly, count with n."""
        counter = binding.counter
        if counter and binding.operator in COUNTING and counter.text in binding.last - self.elsewhere:
            uses = (use for use in self.names.uses if use.name == counter.text and use.position == "limit")
            if use := next((each for each in uses if each.is_free), None):
                sign = Sign.COUNTER_IN_LIMIT(counter=use.name, binder=binding.operator)
                yield Evidence(sign, (Feature.COUNTER_IN_LIMIT,), Rewording(use.name, "", use.span))

    def one_sided(self, use: Use) -> Iterator[Evidence]:
        own = [each for each in self.names.bindings if _counts(each, use.name)]
        across = [each for names in self.across for each in names.bindings if _counts(each, use.name)]
        if any(each.name == use.name and each.position == "limit" and each.is_free for each in self.names.uses):
            return
        if any(map(_is_idle, use.bindings)) or (not own and self.is_one_term()):
            return
        if any(each.operator in COUNTING and each.counter is None for each in use.bindings):
            return  # a sum that names no counter may run over this one
        if (own or across) and use.is_averaged:
            return  # the X_i of E[X_i] may stand for any one of its like
        if across and not own and len(self.row.links) > 1 and self.row.sides[-1].spelling in (("0",), ("1",)):
            return  # the sums of the rows and those of the columns may all be 0
        if across and not own and not self.side and use.is_in_call:
            return  # and the w_i of f(w_i) = ... for all of them
        if own or across:
            sign = Sign.ESCAPED_COUNTER(counter=use.name, binder=(own or across)[0].operator)
            features = (
                Feature.ESCAPED_COUNTER,
                *present(beside_its_sum=own, crossed=any(map(self.leaves_an_index, across))),
            )
        elif not any(use.name in each.names for names in (self.names, *self.across) for each in names.bindings):
            sign, features = Sign.ONE_SIDED_NAME(name=use.name), (Feature.ONE_SIDED_INDEX,)
        else:
            return
        twin = self.twin_of(use)
        features += present(
            has_twin=twin,
            within_sum=(use.name in _USUAL_COUNTERS or self.is_only_here(use))
            and any(each.operator in COUNTING for each in use.bindings),
            nowhere_else=self.is_only_here(use) and not (own or across),
            recurs=sum(each.name == use.name and each.is_free for each in self.names.uses) > 1
            and not self.is_only_here(use),
            between_sides=len(self.across) > 1,
        )
        yield Evidence(sign, (*features, *self.features(use)), Rewording(use.name, twin, use.span))

    def leaves_an_index(self, binding: Binding) -> bool:
        """A sum on the other side that leaves free an index which this side lacks may run over the wrong one."""
        return any(self.is_index(use) and use.name not in self.names.free | binding.limits for use in binding.body)

    def is_one_term(self) -> bool:
        """One term may well be compared with the whole sum."""
        own, *others = (" ".join(each.spelling) for each in (self.row.sides[self.side], *self.row.sides))
        return not self.row.is_equation_at(self.side) and any(own in each and own != each for each in others)

    def twin_of(self, use: Use) -> str:
        """The index that the same name has on a neighbouring side, or else the counter of the sum around it."""
        across = (each for names in self.across for each in names.uses if self.is_index(each))
        twins = {each.name for each in across if (each.host, each.position) == (use.host, use.position)}
        beside = {each.name for each in self.names.uses if each.script is use.script}
        twins = twins or {each.counter.text for each in use.bindings if each.counter and each.operator in COUNTING}
        return next(iter(twins - beside)) if len(twins - beside) == 1 else ""


def _is_idle(binding: Binding) -> bool:
    if binding.counter is None or binding.operator not in COUNTING:
        return False
    letter = bare_letter(binding.counter.text)  # a sum over X may use its entries, the x_i
    return all(bare_letter(use.name) not in (letter, letter.lower()) for use in binding.reach)


def _counts(binding: Binding, name: str) -> bool:
    return binding.operator in COUNTING and binding.counter is not None and binding.counter.text == name


def _idle_optima(side: Pieces) -> Iterator[Evidence]:
    r"""As in `\sup_{y_t} f(y_n)`: the variable is not used, but its letter is, with another subscript or with none."""
    for row in rows_of(side):
        for place, (piece, script) in enumerate(pairwise(row)):
            if piece.text not in OPTIMA or script.text != "_":
                continue
            below = split(script.argument(), (r"\in",))[0]
            if len(below) == 2 and below[0].kind == "name" and below[1].text == "_":
                chosen = symbols_in(below)[0]
                if twin := _twin_of(chosen, row[place + 2 :], row[:place]):
                    sign = Sign.IDLE_BINDER(binder=piece.text, var=chosen.text, twin=twin.text)
                    # The one that is outnumbered is the slip.
                    is_outnumbered = sum(bool(each.indices & twin.indices) for each in symbols_in(row[place + 2 :])) > 1
                    wrong, meant = (chosen, twin) if is_outnumbered else (twin, chosen)
                    yield Evidence(sign, (Feature.IDLE_VARIABLE,), Rewording(wrong.text, meant.text, wrong.span))


def _twin_of(chosen: Symbol, reach: Pieces, before: Pieces) -> Symbol | None:
    """A run such as y_{1:t} may hold the variable. What another optimum chooses is no twin."""
    kin = [each for each in symbols_in(reach) if each.letter == chosen.letter]
    if any(each.text == chosen.text or each.indices & chosen.indices for each in kin):
        return None
    taken = {each.text for each in (*kin, *symbols_in(before)) if each.is_chosen}
    twins = [each for each in kin if ":" not in each.text and each.text not in taken]
    return twins[0] if len({each.text for each in twins}) == 1 else None
