from pathlib import Path

import click

from ..options import store_option


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="On 127.0.0.1; 0 picks a free one."
)
@store_option
def command(port: int, store_path: Path) -> None:
    """Browse and query the store in Datasette, read-only, even while a run is writing."""
    import socket
    from contextlib import suppress

    import uvicorn

    from ...store.browsing.serving import datasette_for
    from ...store.errors import InputError

    app = datasette_for(store_path).app()
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(f"Port {port} cannot be used: {error.strerror}. Pick another with --port.") from None
    with listener, suppress(KeyboardInterrupt):
        click.echo(f"Serving {store_path} at http://127.0.0.1:{listener.getsockname()[1]}/  (Ctrl-C stops it)")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="on")).run([listener])
