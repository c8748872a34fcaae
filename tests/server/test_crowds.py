"""In a process of its own, since importing daphne installs Twisted's reactor."""

import subprocess
import sys

import pytest

ROUND_OF_A_HALL = """
from daphne.server import twisted_loop
from companion.crowds import ROUND, Server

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

A_SLOW_READER = """
import socket, sys, threading
from companion.crowds import write_through
from twisted.internet import protocol, reactor

FRAMES = [b"first", *(bytes([n]) * 100_000 for n in range(int(sys.argv[1])))]
written, heard = threading.Event(), []

class Talker(protocol.Protocol):
    def connectionMade(self):
        write_through(self.transport)
        self.transport.write(FRAMES[0])
        heard.append(phone.recv(100))
        for frame in FRAMES[1:]:
            self.transport.write(frame)
        self.transport.loseConnection()
        written.set()

def read():
    written.wait()
    heard.extend(iter(lambda: phone.recv(65536), b""))
    reactor.callFromThread(reactor.stop)

port = reactor.listenTCP(0, protocol.Factory.forProtocol(Talker), interface="127.0.0.1")
phone = socket.create_connection(("127.0.0.1", port.getHost().port), 30)
threading.Thread(target=read, daemon=True).start()
reactor.run()
assert b"".join(heard) == b"".join(FRAMES)
"""


@pytest.mark.parametrize("large_frames", ["0", "200"])
def test_a_frame_leaves_at_once_and_a_slow_reader_gets_every_byte_and_the_close(large_frames):
    subprocess.run([sys.executable, "-c", A_SLOW_READER, large_frames], check=True, timeout=60)


def test_every_open_socket_is_checked_once_a_round_and_a_few_at_a_time():
    subprocess.run([sys.executable, "-c", ROUND_OF_A_HALL], check=True, timeout=60)
