"""How LaTeX's prose looks: emphasis, and the markers of lists. Only the page asks."""

from string import ascii_lowercase

from proofsteps.read.document import signs
from proofsteps.read.document.model import Item, Look
from proofsteps.read.document.tex.events import Events

_OF_ARGUMENT: dict[str, Look] = {**dict.fromkeys(signs.commands("emph textit textsl"), "emphasis"), r"\textbf": "bold"}
_OF_GROUP: dict[str, Look] = dict.fromkeys(signs.commands("em it itshape sl slshape"), "emphasis")
_OF_GROUP |= dict.fromkeys(signs.commands("bf bfseries"), "bold")
_LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum")


class Looks:
    """Follows a scanner, and tells its events how the next words look."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._outer: list[frozenset[Look]] = []
        self._waiting: Look | None = None
        self._lists: list[int | None] = []  # the count of each that is numbered

    def follow(self, text: str) -> None:
        if text == "{":
            self._outer.append(self._events.looks)
        elif text == "}" and self._outer:
            self._events.looks = self._outer.pop()
        if look := self._waiting if text == "{" else self._outer and _OF_GROUP.get(text):
            self._events.looks |= {look}
        self._waiting = _OF_ARGUMENT.get(text)

    def begin(self, environment: str) -> None:
        self.follow("{")
        if environment.rstrip("*") in _LISTS:
            self._lists.append(0 if "enum" in environment else None)

    def end(self, environment: str) -> None:
        self.follow("}")
        if environment.rstrip("*") in _LISTS and self._lists:
            self._lists.pop()
            self._events.leave_item(len(self._lists))

    def start_item(self, *, is_labelled: bool) -> None:
        """A label of the author's own stays in the text."""
        marker = "" if is_labelled else "•"
        if marker and self._lists and (count := self._lists[-1]) is not None:
            self._lists[-1] = count + 1
            is_inner = sum(each is not None for each in self._lists) > 1
            marker = f"({ascii_lowercase[count % 26]})" if is_inner else f"{count + 1}."
        self._events.enter_item(Item(marker, len(self._lists) or 1))
