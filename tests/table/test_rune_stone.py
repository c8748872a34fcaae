import pytest

from .people import Table

NAMES = ["Ann", "Bo", "Cy", "Dee"]


def begun(table):
    table.start().host.does("set_table").does("begin")
    return table


@pytest.fixture
def table():
    """Ann hosts, and somebody else has been drawn to move."""
    table = begun(Table("rune-stone", NAMES))
    if table.state.step.seat == 0:
        table.host.does("end_movement")
    return table


def test_the_drawn_player_has_the_question_and_the_others_wait(table):
    drawn = table.state.step.seat
    for seat, phone in enumerate(table.phones[1:], 1):
        assert ("end_movement" in phone.moves) == (seat == drawn)
        assert ("Your call" if seat == drawn else f"Waiting for {NAMES[drawn]}") in phone.text
    assert f"{NAMES[drawn]} moves" in table.stranger().get(f"/g/{table.code}/watch/")


def test_the_host_answers_for_someone_who_has_stepped_away(table):
    name = NAMES[table.state.step.seat]
    assert f"Answer for {name}" in table.host.text
    assert f"Ann answers for {name}." in table.host.does("end_movement").text


def test_another_player_cannot_send_the_drawn_players_form(table):
    drawn = table.state.step.seat
    other = table.phones[drawn % 3 + 1]
    assert other.borrows(table.phones[drawn].form("end_movement")).status_code == 403
    assert table.state.step.seat == drawn


def test_a_shared_tablet_shows_each_question_once():
    tablet = begun(Table("rune-stone", on_tablet=NAMES)).host
    assert tablet.page.count('data-move="end_movement"') == 1
    assert "Answer for" not in tablet.text


def test_players_enter_their_armies_at_the_same_time():
    ann, bo = Table("rune-stone", NAMES[:2]).start().phones
    half_filled = bo.form("add_wizard")
    ann.does("add_wizard", craft="2").does("set_table")
    assert bo.send(half_filled, craft="4", name="<b>Zap</b>").status_code == 302
    assert "&lt;b&gt;Zap" in ann.page
    assert "<b>Zap" not in ann.page


def test_an_army_is_kept_for_its_players_next_game():
    bo = Table("rune-stone", NAMES[:2]).start().phones[1]
    bo.does("add_unit", name="Black Orcs", points="300")
    again = Table("rune-stone", ["Bo", "Cy"]).start()
    assert [(unit.seat, unit.profile.name) for unit in again.state.units] == [(0, "Black Orcs")]


def test_a_refused_claim_says_why_and_keeps_what_was_typed(table):
    bo = table.phones[1].does("reach_stone")
    refused = bo.tries("take_stone", kind="cavalry", models="5")
    assert 400 <= refused.status_code < 500
    assert "unit strength 10, and it takes 12" in refused.text
    assert 'name="models" value="5"' in refused.text


def test_conceding_takes_out_that_seat_alone(table):
    table.phones[2].does("concede")
    assert table.state.living == [0, 1, 3]
    assert 'data-status="playing"' in table.host.page
