"""`gradrank serve`."""

import os
import socket
from contextlib import suppress

import click

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from ranking.artifacts.folder import NoBuildError
from ranking.cli.output import say

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 1000


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host-name", "host_names", multiple=True, help="A name that a proxy serves the site under. Repeatable.")
def command(port: int, host_names: tuple[str, ...]) -> None:
    """Start the web page and the JSON API on 127.0.0.1.

    \b
    Example:
      gradrank serve --port 8000
    """
    import uvicorn

    from ranking.web.app import create_app

    listener = _listen(port)
    app = create_app(Home.from_environment(), host_names)
    try:
        if notice := app.state.current.ranking().notice:
            say(notice)
    except NoBuildError as error:
        say(f"{error} The site takes it up with no restart.")
    say(f"Serving on http://{LOOPBACK}:{listener.getsockname()[1]} (Ctrl+C stops it)")
    # An access log would hold addresses and, in its queries, profiles.
    settings = uvicorn.Config(
        app, access_log=False, log_level="warning", server_header=False, ws="none", limit_concurrency=MAX_CONNECTIONS
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise UserError(f"Port {port} cannot be used: {cause}. Choose another with --port.") from None
    # asyncio sets this only on sockets that it makes, and without it every answer waits for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
