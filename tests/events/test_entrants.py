from bench.forms import form_in
from tests.table.people import Phone, words

from .shop import HUNT, UNKNOWN, Shop, accepted, battle, refusal


def test_a_listed_player_picks_their_name_and_is_then_here():
    shop, phone = Shop(), Phone()
    shop.confirms(shop.previews("Ann Lee\nBo"))
    assert "0 of 2 here" in shop.reads()
    assert "Tap your name Ann Lee Bo" in words(phone.get(shop.path))
    accepted(phone.send(form_in(phone.get(shop.path), "pick"), name="Ann Lee"))
    assert "1 of 2 here" in shop.reads()
    assert "0 of 3 Heretic Coin of Fate" in words(phone.get(shop.path))


def test_a_second_ann_is_asked_who_she_is(shop):
    phone = Phone()
    asked = shop.signs_in(phone, "ANN")
    assert "Are you Ann?" in asked.text
    accepted(phone.send(form_in(asked.text, "namesake"), another="yes"))
    assert shop.names == ["Ann", "ANN 2", "Bo", "Cy", "Dee"]


def test_a_phone_signed_in_by_mistake_signs_out(shop):
    phone = shop.player("Ann")
    accepted(phone.send(form_in(phone.get(shop.path), "sign-out")))
    assert "Tap your name" in phone.get(shop.path)


def test_the_desk_finds_a_player_by_any_part_of_a_name_without_accents(shop):
    shop.with_players("Zoë Müller")
    assert "Zoë Müller No games yet" in shop.reads("find/?q=mull+zoe")
    assert "Add another bo" in shop.reads("find/?q=bo")
    assert "already on the list" in refusal(shop.tries("walk_in", "find/?q=x", name=" bo "))


def test_a_merge_adds_up_two_entries_and_can_be_undone(shop):
    annie = shop.player("Annie")
    shop.records(HUNT, "Ann", "Bo")
    shop.records(HUNT, "Annie", "Bo")
    shop.records_a_ball("Annie")
    apart = shop.about("Ann"), shop.about("Annie")
    shop.does("merge", shop.page_of("Ann"), name="annie")
    assert shop.due("Ann") == ["cards", "coin"]
    assert "Annie" not in shop.names
    assert "Not Ann?" in annie.get(shop.path)
    shop.does("unmerge", shop.page_of("Ann"))
    assert (shop.about("Ann"), shop.about("Annie")) == apart


def test_merged_entries_that_were_both_given_a_prize_are_flagged(shop):
    shop.records(UNKNOWN, "Ann", "Bo")
    shop.gives("Ann", "cards")
    shop.gives("Bo", "cards")
    shop.does("merge", shop.page_of("Ann"), name="Bo")
    assert "Given 2 times, to entries that are now merged." in shop.reads()
    assert "Needs 2 more games" in shop.about("Ann")
    assert "That is Ann already" in refusal(shop.tries("merge", shop.page_of("Ann"), name="Bo"))


def test_merging_two_who_played_each_other_warns_until_it_is_put_right(shop):
    warning = "Entries merged as Ann played each other in The Wicked Hunt (on paper)"
    game = shop.records(HUNT, "Ann", "Bo")
    shop.records(HUNT, "Cy", "Dee")
    shop.does("merge", shop.page_of("Ann"), name="Cy")
    assert "played each other" not in shop.reads() + shop.about("Ann")
    shop.does("merge", shop.page_of("Ann"), name="Bo")
    assert f"{warning}. If they are two people, undo the merge." in shop.about("Ann")
    assert warning in shop.reads()
    shop.does("strike", game)
    assert warning not in shop.reads()
    shop.does("restore", game)
    accepted(
        shop.desk.send(form_in(shop.get(shop.page_of("Ann")), "unmerge", entrant=shop.id_of("Bo")))
    )
    assert warning not in shop.reads() + shop.about("Ann")


def test_an_unknown_name_is_one_question_however_many_games_it_played(shop):
    for name in "Zed", "zed", "Zed":
        battle("Ann", name)
    assert shop.reads().count("is not on the list") == 1
    assert "and 2 more games" in shop.reads()
    shop.does("walk_in")
    assert "is not on the list" not in shop.reads()


def test_an_entry_is_renamed_and_only_an_unused_one_is_removed(shop):
    shop.does("rename", shop.page_of("Cy"), name="Cyril")
    assert "merge them" in refusal(shop.tries("rename", shop.page_of("Cyril"), name="ann"))
    removal = form_in(shop.get(shop.page_of("Ann")), "remove")
    shop.records(HUNT, "Ann", "Bo")
    assert "has to stay" in refusal(shop.desk.send(removal))
    shop.does("remove", shop.page_of("Dee"))
    assert shop.names == ["Ann", "Bo", "Cyril"]


def test_somebody_who_has_gone_home_is_not_free(shop):
    shop.does("leave", shop.page_of("Bo"))
    assert "Free for a game Ann Cy Dee" in shop.reads()


def test_the_big_screen_shows_who_has_a_prize_to_collect(shop):
    shop.records(HUNT, "Ann", "Bo")
    shop.gives("Bo", "cards")
    assert "Prizes to collect Ann cards Open tables" in words(Phone().get(shop.path + "screen/"))


def test_the_desk_warns_when_the_printed_address_is_out_of_date(shop, settings):
    settings.PUBLIC_URL = "http://192.0.2.7:8000"
    shop.does("printed", "poster/")
    assert "out of date" not in shop.reads()
    settings.PUBLIC_URL = "http://192.0.2.8:8000"
    assert "The poster is out of date: it leads to http://192.0.2.7:8000" in shop.reads()
    shop.does("printed", "poster/")
    assert "out of date" not in shop.reads()


def test_the_poster_can_carry_the_wifi(shop):
    assert "join the Wi-Fi" not in shop.reads("poster/")
    shop.does("wifi", "poster/", wifi_name="Back; room", wifi_password="d20:d20")
    assert "First, join the Wi-Fi Back; room Password: d20:d20" in shop.reads("poster/")
    assert "<svg" in shop.get("wifi.svg")
    assert "name too" in refusal(shop.tries("wifi", "poster/", wifi_name=""))


def test_a_name_without_its_accents_is_the_same_entrant():
    shop = Shop()
    shop.confirms(shop.previews("Zoë Müller\nBo"))
    shop.player("Zoe Muller")
    shop.confirms(shop.previews("zoe muller\nCy"))
    assert sorted(shop.names) == ["Bo", "Cy", "Zoë Müller"]
    assert "1 of 3 here" in shop.reads()


def test_a_renamed_entrant_is_not_imported_again():
    shop = Shop()
    shop.confirms(shop.previews("Emil\nBo"))
    accepted(shop.tries("rename", shop.page_of("Emil"), name="Emil Berg"))
    shop.confirms(shop.previews("Emil\nBo\nCy"))
    assert sorted(shop.names) == ["Bo", "Cy", "Emil Berg"]
