import pytest

from .screens import Guest


@pytest.fixture
def guests_at():
    """Makes a guest for each server that it is given."""
    everyone = []

    def make(*servers):
        everyone.extend(made := [Guest(server.port) for server in servers])
        return made

    yield make
    for guest in everyone:
        guest.hang_up()
        guest.close()
