"""In a process of its own, since importing daphne installs Twisted's reactor."""

import subprocess
import sys

ROUND_OF_A_HALL = """
from daphne.server import twisted_loop
from companion.pings import ROUND, Server

class Socket:
    def check_timeouts(self):
        checked.append((self, now))

checked, timers = [], []
twisted_loop.call_later = lambda delay, *call: timers.append((delay, call))
server = Server(None, endpoints=["none"])
server.connections = {Socket(): {} for _ in range(1300)}
server.timeout_checker()
server.connections.popitem()
*batches, again = timers
for now, (check, batch) in batches:
    check(batch)
assert again == (ROUND, (server.timeout_checker,))
assert sorted(id(socket) for socket, _ in checked) == sorted(map(id, server.connections))
assert len({at for _, at in checked if at < ROUND}) == 200
"""


def test_every_open_socket_is_checked_once_a_round_and_a_few_at_a_time():
    subprocess.run([sys.executable, "-c", ROUND_OF_A_HALL], check=True, timeout=60)
