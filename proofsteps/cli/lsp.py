"""`proofsteps lsp`."""

import gc
import signal

import click


@click.command(short_help="Serve an editor, as a language server.")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it.")
def lsp() -> int:
    """Speak the Language Server Protocol on standard input and output. An editor starts this.

    It checks the open LaTeX and Markdown documents as they are typed, and never runs code.
    """
    from proofsteps.lsp.server import serve

    gc.freeze()  # what the imports made is never garbage
    # An orderly exit would wait for the thread that reads standard input. The workers end when their pipes close.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    return serve()
