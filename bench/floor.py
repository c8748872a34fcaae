"""The floor: bare daphne, which answers a POST by sending a fixed 6 KB to its table's sockets."""

import sys
from collections import defaultdict
from typing import Any

from daphne.server import Server

SCREEN = "x" * 6144
tables = defaultdict[str, list[Any]](list)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    sockets = tables[scope["path"]]
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        sockets.append(send)
        await receive()
        sockets.remove(send)
        return
    for socket in sockets:
        await socket({"type": "websocket.send", "text": SCREEN})
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    Server(application, endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"]).run()
