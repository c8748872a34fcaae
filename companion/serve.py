import gc
import io
import sys

import segno
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.management import call_command

# Sets Django up, so it comes before anything that needs a model.
from .asgi import application

# isort: split
from scenarios import addresses
from scenarios.live import pulse

from . import organiser


def serve(host: str, port: int) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks the QR code's characters must not stop the server.
        sys.stdout.reconfigure(errors="replace")
    settings.LISTENING_ON = host
    call_command("migrate", interactive=False, verbosity=0)
    greeting = _greeting(host, port)

    def on_start() -> None:
        if server.listening_addresses:
            pulse.start()
            print(greeting, flush=True)

    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        # A phone that has gone to sleep is noticed within about ten seconds.
        ping_interval=3,
        ping_timeout=6,
        websocket_timeout=-1,
        ready_callable=lambda: twisted_loop.call_soon(on_start),
    )
    # Start-up's objects live for ever; sweeping them again would stall a move now and then.
    gc.freeze()
    gc.set_threshold(20_000)
    server.run()
    if not server.listening_addresses:
        print(f"Could not listen on {host}:{port}. Try another --port.", file=sys.stderr)
        return 1
    return 0


def _greeting(host: str, port: int) -> str:
    here = f"localhost:{port}" if host in ("0.0.0.0", "::") else _with_port(host, port)
    address = addresses.for_phones(here)
    lines = ["Tabletop Companion is running. Ctrl+C stops it.", _qr(address)]
    if addresses.is_this_machine(address.partition("://")[2]):
        lines.append("Phones cannot reach it: it is not listening on any network.")
    lines += [f"Phones:         {address}/", f"This computer:  http://{here}/"]
    lines.append(f"Data:           {settings.DATA_DIR}")
    if not organiser.has_password():
        link = f"http://{here}{organiser.first_link()}"
        lines += ["", "First start? Set the organiser's password, and test a phone:", f"  {link}"]
    return "\n".join(lines)


def _with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _qr(address: str) -> str:
    picture = io.StringIO()
    segno.make_qr(f"{address}/").terminal(picture, compact=True, border=2)
    return picture.getvalue()
