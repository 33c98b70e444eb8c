"""Scanning Markdown in its dialects: CommonMark, Pandoc and Quarto, R Markdown, MyST, MkDocs and kramdown."""

import re

from proofsteps.read.document import signs
from proofsteps.read.document.markdown import site
from proofsteps.read.document.markdown.blocks import Block, directive_in, parse
from proofsteps.read.document.markdown.inline import Piece, label_after
from proofsteps.read.document.model import Item, Look, Open
from proofsteps.read.document.tex.events import Events
from proofsteps.read.document.tex.loader import Loader
from proofsteps.read.document.tex.scanner import PROOFS, THEOREMS
from proofsteps.read.document.tokens import DIRECTIVE_START, Source, Token

_ESCAPED = re.compile(r"\\(?=_[\w{\\]|\*)|&(?:lt|gt|amp|nbsp);|<br ?/?>")
_ESCAPED_NAME = re.compile(r"(\\begin|\\end)\\?\{([a-z]+)(?:\\?(\*))?\\?\}")
_DOUBLED = re.compile(r"\\\\\\\\|\\\\(?=[{}|,;!])")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_MARKUP = re.compile(r"\]\([^()\s]{0,300}\)|</?[a-z][^<>]{0,200}>|\*+|[\[\]]|(?<!\w)_+|_+(?!\w)")
_STRESSES: tuple[set[Look], ...] = ({"emphasis"}, {"bold"}, {"emphasis", "bold"})
_MARKER = re.compile(r"([ \t]*)([-+*]|\d+[.)])[ \t]+$")
_REFERENCE = re.compile(
    r"\\(?:eq)?ref\{([^{}\s]{1,80})\}|@((?:eq|thm|lem|prp|cor)-[\w-]{1,80})|\\@ref\(([\w:/-]{1,80})\)"
)
_BOOKDOWN_LABEL = re.compile(r"\(\\#(eq:[\w/-]{1,80})\)")
_IN_SENTENCE = re.compile(r"[A-Za-z]{2}|\$\$")
_RST_MATH = re.compile(r"\.\. math::")
_SHOWN_AS_CODE = {
    "indented": "it is indented, so Markdown shows it as code",
    "unclosed": "it follows a code fence that is never closed",
}
_QUARTO = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "def": "definition"}
_QUARTO |= {"exm": "example", "exr": "exercise", "cnj": "conjecture", "rem": "remark"}


class MarkdownScanner:
    def __init__(self, source: Source, loader: Loader, events: Events) -> None:
        self._source = source
        self._page = parse(source.text, source.file)
        self._text = self._page.text
        self._loader = loader
        self._events = events
        self._end = 0  # of the paragraph in hand
        self._containers: list[Open | None] = []
        self._doubled_is_inline = _is_kramdown(self._text)

    def run(self) -> None:
        previous = None
        for block in self._page.blocks:
            self._block(block, previous)
            self._events.paragraph()
            previous = block
        while self._containers:
            self._close_container()

    def _block(self, block: Block, previous: Block | None) -> None:
        span = self._source.span(block.start, block.end)
        match block.kind:
            case "front matter":
                site.load_yaml(self._source, block.low, block.high, self._loader)
            case "text":
                self._paragraph(block)
            case "heading":
                # Quarto's title for a theorem or a callout opens no section.
                if not (previous and previous.kind == "open"):
                    title = re.sub(r"\{[#.][^{}]*\}", "", block.info).strip(" \t#")
                    self._events.section(block.level, "heading", title, span)
                for piece in block.pieces:
                    if piece.kind != "inline" and not self._is_in_sentence(piece):
                        self._piece(piece)
            case "math":
                self._math_block(block)
            case "raw":
                site.load_script(self._text[block.low : block.high], self._loader)
                for piece in block.pieces:
                    self._display(piece)
            case "indented" | "unclosed":
                for piece in block.pieces:
                    self._events.pass_over(self._source.span(piece.start, piece.end), _SHOWN_AS_CODE[block.kind])
            case "code" if directive_in(block.info)[0] == "eval-rst":
                for found in _RST_MATH.finditer(self._text, block.low, block.high):
                    self._events.pass_over(self._source.span(*found.span()), "it is written in reStructuredText")
            case "include":
                self._loader.follow(directive_in(block.info)[1], ".tex", span)
            case "open":
                self._open_container(block)
            case "close":
                self._close_container()

    def _paragraph(self, block: Block) -> None:
        place, self._end = block.low, block.high
        self._events.looks = frozenset()
        self._events.enter_item(_item_after(self._source.text[self._text.rfind("\n", 0, place) + 1 : place]))
        for piece in block.pieces:
            self._prose(place, piece.start)
            place = max(place, self._piece(piece))
        self._prose(place, block.high)

    def _piece(self, piece: Piece) -> int:
        """Report it, and give the place where prose goes on."""
        content, span = self._source.text[piece.low : piece.high], self._source.span(piece.start, piece.end)
        match piece.kind:
            case "display":
                return self._display(piece)
            case "inline":
                is_doubled = self._text.startswith(r"\\(", piece.start)
                self._events.inline(self._tokens(piece.low, piece.high, doubled=is_doubled), span)
            case "unclosed":
                tokens = self._tokens(piece.low, piece.high)
                cause = f"this `{self._text[piece.start : piece.low]}` is never closed"
                if any(token.text in signs.STEPS for token in tokens):
                    self._events.display(tokens, span, cause)
                else:
                    self._events.pass_over(span, cause)
            case "comment" if DIRECTIVE_START.match(content):
                self._events.directive(Token(content, self._source.span(piece.low, piece.high)))
            case "script":
                site.load_script(content, self._loader)
            case "definition":
                self._loader.define_from(Source(self._text[piece.low : piece.high]))
            case "include":
                self._loader.follow(content.lstrip("/"), ".tex", span)
        return piece.end

    def _prose(self, start: int, end: int) -> None:
        for reference in _REFERENCE.finditer(self._text, start, end):
            self._words(start, reference.start())
            self._events.cite(reference[1] or reference[2] or reference[3])
            start = reference.end()
        self._words(start, end)

    def _words(self, start: int, end: int) -> None:
        span, place = self._source.span(start, end), start
        for markup in _MARKUP.finditer(self._text[start:end]):
            self._events.text(self._text[place : start + markup.start()], span)
            place = start + markup.end()
            if markup[0][0] in "*_":
                self._stress(markup[0], start + markup.start())
        if place < end:
            self._events.text(self._text[place:end], span)

    def _stress(self, signs: str, start: int) -> None:
        """They open before a word, if the paragraph has them again, and close after one."""
        end = start + len(signs)
        looks = _STRESSES[min(len(signs), 3) - 1]
        if looks & self._events.looks and not self._text[start - 1].isspace():
            self._events.looks -= looks
        elif self._text[end : end + 1].strip() and self._text.find(signs, end, self._end) > 0:
            self._events.looks |= looks

    def _tokens(self, start: int, end: int, *, doubled: bool = False) -> list[Token]:
        """The tokens of a formula, without what Markdown made its author add. Each keeps its place."""
        meant = self._text[start:end]
        meant = _ESCAPED_NAME.sub(lambda found: found.expand(r"\1{\2\3}").ljust(len(found[0])), meant)
        meant = _ESCAPED.sub(lambda found: _ENTITIES.get(found[0], "").ljust(len(found[0])), meant)
        if doubled:
            meant = _DOUBLED.sub(lambda found: found[0][: len(found[0]) // 2].rjust(len(found[0])), meant)
        if meant == self._source.text[start:end]:
            return list(self._source.tokens(start, end))
        return [
            token._replace(span=self._source.span(start + token.span.start, start + token.span.end))
            for token in Source(meant).tokens()
        ]

    def _display(self, piece: Piece) -> int:
        is_doubled = self._text.startswith(r"\\[", piece.start) or r"\\\\" in self._text[piece.low : piece.high]
        tokens, start = [], piece.low
        for labelled in _BOOKDOWN_LABEL.finditer(self._text, piece.low, piece.high):
            tokens += self._tokens(start, labelled.start(), doubled=is_doubled)
            tokens += self._label(labelled[1], labelled.start())
            start = labelled.end()
        tokens += self._tokens(start, piece.high, doubled=is_doubled)
        span = self._source.span(piece.start, piece.end)
        if self._is_in_sentence(piece):
            self._events.inline(tokens, span)
            return piece.end
        label, after = label_after(self._text, piece.end)
        self._events.display(tokens + self._label(label, piece.end), span)
        return after

    def _is_in_sentence(self, piece: Piece) -> bool:
        if not self._doubled_is_inline or not self._text.startswith("$$", piece.start):
            return False
        before = self._text[max(piece.start - 2000, 0) : piece.start].rpartition("\n")[2]
        return _IN_SENTENCE.search(before + self._text[piece.end : piece.end + 200].partition("\n")[0]) is not None

    def _math_block(self, block: Block) -> None:
        """In a `math` fence a blank line parts two equations."""
        written = self._tokens(block.low, block.high)
        tokens = [token.respelled(signs.ROW_BREAK) if token.text == r"\par" else token for token in written]
        self._events.display(tokens + self._label(block.label, block.high), self._source.span(block.start, block.high))

    def _label(self, name: str, place: int) -> list[Token]:
        span = self._source.span(place, place)
        return [Token(text, span, "", True) for text in (r"\label", "{", *name.strip(), "}")] if name else []

    def _open_container(self, block: Block) -> None:
        name, title = directive_in(block.info)[0], block.info.partition("}")[2].strip()
        identifier = re.search(r"#((\w+)[\w:.-]*)", block.info)
        kinds = [name.removeprefix("prf:"), *re.findall(r"(?:^|[{ ]\.)(\w+)", block.info)]
        kinds += [_QUARTO.get(identifier[2], "")] if identifier else []
        scope = None
        if kind := next((kind for kind in kinds if THEOREMS.fullmatch(kind) or PROOFS.fullmatch(kind)), ""):
            span = self._source.span(block.start, block.end)
            scope = self._events.open("proof" if PROOFS.fullmatch(kind) else "theorem", kind, title, span)
            self._events.label(identifier[1] if identifier else block.label)
        self._containers.append(scope)

    def _close_container(self) -> None:
        if (scope := self._containers.pop()) is not None:
            self._events.close(scope)


def _item_after(margin: str) -> Item | None:
    if not (found := _MARKER.search(margin)):
        return None
    return Item(found[2] if found[2][0].isdigit() else "•", 1 + (len(found[1].expandtabs()) + 2) // 4)


def _is_kramdown(text: str) -> bool:
    """Whether `$$` is also how this document writes a formula within a sentence."""
    doubled = len(re.findall(r"[a-z,] \$\$[^$\n]{1,20}\$\$", text))
    return doubled > 2 and doubled > len(re.findall(r"[a-z,] \$[^$\n]{1,20}\$", text))
