from bench.forms import form_in
from campaigns.models import Gift
from tests.table.people import Phone, Table

from .shop import HUNT, UNKNOWN, Shop, accepted, battle, refusal, send_prizes


def test_three_balls_earn_the_coin_and_no_cards(shop):
    for _ in range(3):
        shop.records_a_ball("Ann")
    assert shop.due("Ann") == ["coin"]
    assert "Cards in 1 game, not The Spider Ball" in shop.reads()
    assert "Due, for The Spider Ball ×3." in shop.about("Ann")
    assert "Needs 1 game of Into the Unknown or The Wicked Hunt, started." in shop.about("Ann")


def test_an_abandoned_battle_and_two_balls_earn_the_cards_and_are_one_short(shop):
    battle("Ann", "Bo").stranger(organiser=True).does("abandon")
    shop.records_a_ball("Ann")
    shop.records_a_ball("Ann")
    assert shop.due("Ann") == ["cards"]
    assert "Needs 1 more game" in shop.about("Ann")
    assert "One game short Ann coin" in shop.reads()


def test_a_lobby_earns_nothing_and_a_start_earns_the_cards(shop):
    table = Table(HUNT, ["Ann", "Bo"])
    assert shop.due("Ann") == []
    assert "Free for a game Cy Dee" in shop.reads()
    table.start()
    assert shop.due("Ann") == shop.due("Bo") == ["cards"]


def test_a_concession_counts_until_it_is_undone(shop):
    shop.records(HUNT, "Ann", "Cy")
    shop.records_a_ball("Ann")
    table = battle("Ann", "Bo")
    table.host.does("concede")
    assert shop.due("Ann") == ["cards", "coin"]
    shop.gives("Ann", "coin")
    table.host.does("undo")
    assert "Ann, Heretic Coin of Fate. Given, but now 1 game short of it." in shop.reads()


def test_a_prize_is_given_once_and_can_be_taken_back(shop):
    shop.records(HUNT, "Ann", "Bo")
    shop.gives("Ann", "cards")
    shop.records(UNKNOWN, "Ann", "Bo")
    assert shop.due("Ann") == []
    shop.does("take_back")
    assert shop.due("Ann") == ["cards"]
    shop.gives("Ann", "cards")
    assert shop.reads("log/").count("Holden cards given to Ann.") == 3
    assert Gift.objects.count() == 1


def test_two_desks_that_tap_together_give_one_prize(shop):
    shop.records(HUNT, "Ann", "Bo")
    other = Phone(organiser=True)
    theirs = form_in(other.get(shop.path + shop.page_of("Ann")), "give")
    shop.gives("Ann", "cards")
    assert refusal(other.send(theirs)) == "Ann has already been given the cards."
    assert Gift.objects.count() == 1


def test_a_tap_that_is_sent_again_after_its_undo_gives_nothing(shop):
    shop.records(HUNT, "Ann", "Bo")
    tap = shop.giving("Ann", "cards")
    accepted(shop.desk.send(tap))
    shop.does("take_back")
    accepted(shop.desk.send(tap))
    assert not Gift.objects.exists()


def test_a_prize_that_is_not_earned_is_refused_with_the_reason(shop):
    shop.records(HUNT, "Ann", "Bo")
    refused = shop.desk.send(shop.giving("Ann", "cards"), entrant=shop.id_of("Cy"))
    assert refusal(refused).startswith("Cy has not earned the cards. Needs 1 game of")


def test_a_prize_on_a_struck_game_is_flagged_and_not_erased(shop):
    game = shop.records(HUNT, "Ann", "Bo")
    shop.gives("Ann", "cards")
    shop.does("strike", game)
    assert "Ann, Holden cards. Given, but now 1 game short of it." in shop.reads()
    assert shop.due("Bo") == []
    shop.does("restore", game)
    assert "short of it" not in shop.reads()
    assert (shop.due("Ann"), shop.due("Bo")) == ([], ["cards"])


def test_the_desk_warns_before_the_stock_runs_out():
    shop = Shop(stock1="3").with_players("Ann", "Bo", "Cy", "Dee")
    shop.records(HUNT, "Ann", "Bo")
    shop.gives("Ann", "cards")
    assert "1 due 1 given, 2 left" in shop.reads()
    assert "Running out" not in shop.reads()
    Table(UNKNOWN, ["Cy", "Dee"])
    assert "Holden cards: 2 left, for 3 players once the open tables finish." in shop.reads()
    accepted(send_prizes(shop.desk, shop.path + "prizes/", stock1="4"))
    assert "Running out" not in shop.reads()


def test_an_organiser_writes_next_months_event():
    rule = {"name1": "Shadespire Dice", "games1": "2", "kinds1": ["chance-encounter"]}
    shop = Shop("?from=nothing", name="January", **rule).with_players("Ann", "Bo")
    for due in [], ["dice"]:
        table = battle("Ann", "Bo", kind="chance-encounter")
        table.host.does("go_first", side=0).does("concede")
        assert shop.due("Bo") == due
    february = Shop(f"?from={shop.code}", name="February").with_players("Ann")
    assert "Needs 2 games of" in february.about("Ann")


def test_every_fault_in_the_rules_is_named_and_what_was_typed_is_kept(shop):
    before = shop.reads("prizes/")
    refused = send_prizes(shop.desk, shop.path + "prizes/", name="Mine", games1="lots", kinds2=[])
    assert refusal(refused) == (
        "Prize 1. Games needed: enter a whole number from 1 to 99. "
        "Prize 2. Tick at least one kind of game."
    )
    assert 'value="lots"' in refused.text
    assert shop.reads("prizes/") == before


def test_a_prize_can_be_removed_until_it_has_been_handed_over(shop):
    shop.records(HUNT, "Ann", "Bo")
    shop.gives("Ann", "cards")
    assert "cannot be removed" in refusal(send_prizes(shop.desk, shop.path + "prizes/", name1=""))
    accepted(send_prizes(shop.desk, shop.path + "prizes/", name2=""))
    assert "Heretic" not in shop.reads()


def test_the_form_that_opens_an_event_opens_one_however_often_it_is_sent():
    desk = Phone(organiser=True)
    form = form_in(desk.get("/events/new/"), "event")
    assert accepted(desk.send(form)).url == accepted(desk.send(form)).url
    assert desk.get("/events/").count("/desk/") == 1
