"""The memory of the language server and its workers through 1,000 edits of a document's proofs.

python -m benchmarks.memory DOCUMENT [EDITS_PER_CHECK]  (the edits come in bursts, and each burst is checked)
"""

import asyncio
import random
import re
import subprocess
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

EDITS = 1000
SENTINEL = "\\[ 1 + 1 = 2 \\]\n"
PLACE = re.compile(r"(?<= the) |(?<=[-+=] )\d+")
PROOF = re.compile(r"\\begin\{proof\}.*?\\end\{proof\}", re.DOTALL)


def edited(text: str, choices: random.Random) -> str:
    """With one more word, or another number."""
    place = choices.choice([each for proof in PROOF.finditer(text) for each in PLACE.finditer(text, *proof.span())])
    return text[: place.start()] + (" said " if place[0] == " " else str(choices.randrange(1000))) + text[place.end() :]


def megabytes(server: int) -> list[int]:
    """Of the server, and then of each worker."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True, check=True).stdout
    rows = sorted((tuple(map(int, row.split())) for row in table.splitlines()), key=lambda row: row[0] != server)
    return [size >> 10 for own, parent, size in rows if server in (own, parent)]


async def checked(client: LanguageClient, uri: str) -> None:
    """Until the hover on the first line no longer speaks of an earlier text."""
    place = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(0, SENTINEL.index("=")))
    while not (hover := await client.text_document_hover_async(place)) or "last edit" in hover.contents.value:
        await asyncio.sleep(0.1)


async def main(document: Path, burst: int) -> None:
    client, text, uri, choices = (
        LanguageClient("memory", "1"),
        SENTINEL + document.read_text(),
        document.as_uri(),
        random.Random(0),
    )
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: None)
    await client.start_io(sys.executable, "-m", "proofsteps", "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "latex", 0, text)))
    server, most = client._server.pid, 0
    for version in range(EDITS + 1):
        if version:
            changes = [types.TextDocumentContentChangeWholeDocument(edited(text, choices))]
            changed = types.VersionedTextDocumentIdentifier(version, uri)
            client.text_document_did_change(types.DidChangeTextDocumentParams(changed, changes))
        if version % burst == 0:
            await checked(client, uri)
            most = max(most, sum(sizes := megabytes(server)))
            if version % 100 == 0:
                print(f"after {version} edits: {' + '.join(map(str, sizes))} MB", flush=True)
    print(f"at most {most} MB in all")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


asyncio.run(main(Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 1))
