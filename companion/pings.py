"""daphne's server, pinging its sockets a few at a time."""

from typing import Any

from daphne import server

ROUND = 2.0
"""Seconds in which every connection is looked at, as in daphne."""
BATCHES = 200


class Server(server.Server):  # type: ignore[misc]
    def timeout_checker(self) -> None:
        # A hall's sockets all at once held up every move for a tenth of a second.
        everyone = list(self.connections)
        batches = min(BATCHES, len(everyone) // 4 + 1)
        for number in range(batches):
            batch = everyone[number::batches]
            server.twisted_loop.call_later(ROUND * number / batches, self._check, batch)
        server.twisted_loop.call_later(ROUND, self.timeout_checker)

    def _check(self, batch: list[Any]) -> None:
        for protocol in batch:
            if protocol in self.connections:
                protocol.check_timeouts()
