"""`regulars serve`."""

import signal
import socket
import sys
from typing import Annotated

import typer

from regulars.app.cli.output import err, open_container, warn
from regulars.storage.errors import SettingsError


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Serve the chat page, its widget, the API and the staff's console."""
    import uvicorn

    from regulars.app.web.application import application

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise SettingsError(f"Cannot listen on {host}:{port} ({error.strerror}).") from None
    with listener, open_container() as container:
        for notice in container.startup_notices():
            warn(notice)
        container.get_ready()
        web = application(container)
        if not container.staff_accounts.all():
            warn("The console is closed. Set REGULARS_STAFF_PASSWORD, or run `regulars staff add`.")
        name = f"[{host}]" if ":" in host else host
        url = f"http://{name}:{listener.getsockname()[1]}"
        err.print(f"Chat: {url}/   Console: {url}/console   API: {url}/docs")
        # Uvicorn raises the signal again when it has stopped, and the home must still be closed.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        config = uvicorn.Config(
            web, log_level="warning", server_header=False, timeout_keep_alive=75
        )
        uvicorn.Server(config).run([listener])
