import re

from campaigns.models import Hero
from scenarios.models import Player
from tests.events.shop import HUNT, UNKNOWN, Shop, battle
from tests.table.people import Phone, words

from .night import beats, begun, listed, page_of, reads


def names(query=""):
    return re.findall(r'data-player="([^"]+)"', Phone().get(f"/club/players/{query}"))


def test_a_players_page_has_their_games_results_and_heroes():
    games = [beats("Ann", "Bo"), beats("bo", "ANN"), beats("Ann", "Cy"), beats("Bo", "Cy")]
    run = begun("Ann", kind="glymmsforge")
    run.host.does("new_hero", name="Gerda").does("descend").does("concede")
    open_table = begun("Ann", "Dee")
    page = reads(page_of("Ann"))
    assert "4 games 2 wins 0 prizes" in page
    assert "A Chance Encounter 2 won, 1 lost The Glymmsforge Catacombs 1 played out" in page
    assert re.search("Gerda .*1 run 0 kills", page)
    assert open_table.code in page
    assert listed(page_of("Ann")) == [table.code for table in (run, *games[2::-1])]
    assert "Ann 4 games, 2 won" in reads("/club/players/")
    assert page_of("Ann") in Phone().get(Hero.objects.get().get_absolute_url())


def test_the_list_is_alphabetical_and_searched_without_accents():
    begun("Zed", "Émile")
    begun("ann", "Fay")
    assert names() == ["ann", "Émile", "Fay", "Zed"]
    assert names("?player=EMI") == ["Émile"]


def test_a_player_needs_a_seat_a_hero_or_an_entry():
    Shop().with_players("Entered")
    for name in "Entered", "Nobody":
        Player.objects.create(name=name, key=name.lower())
    begun("Hero's", kind="glymmsforge").host.does("descend")
    Player.objects.get(name="Hero's").seats.get().game.delete()
    assert names() == ["Entered", "Hero&#39;s"]
    for path in page_of("Nobody"), f"/club/players/{10**30}/":
        assert Phone().client.get(path).status_code == 404


def test_prizes_follow_names_seats_merges_and_undo():
    shop = Shop().with_players("Ann Lee", "Bo", "Cy", "Cyril")
    begun("Cyril", "Dee")
    battle("Ann", "Bo")
    shop.does("match", name="Ann Lee")
    shop.records(UNKNOWN, "Cy", "Bo")
    for name in "Ann Lee", "Cy":
        shop.gives(name, "cards")
    prize = f"Holden cards {shop.event.name}"
    assert prize in reads(page_of("Ann"))
    assert prize not in reads(page_of("Bo")) + reads(page_of("Cyril"))
    shop.does("merge", shop.page_of("Cy"), name="Cyril")
    assert prize in reads(page_of("Cyril"))
    shop.does("take_back")
    assert prize not in reads(page_of("Cyril"))


def test_a_prize_tells_nothing_of_the_sign_up_list():
    shop = Shop().with_players("ann@example.com", "Bo", "Only Signed Up")
    battle("Ann", "Bo", kind=HUNT)
    shop.does("match", name="ann@example.com")
    shop.gives("ann@example.com", "cards")
    assert "1 prize" in reads(page_of("Ann"))
    for path in page_of("Ann"), "/club/players/", "/club/history/", "/club/tonight/":
        assert not re.search("example.com|Signed Up", Phone().get(path))


def test_names_stay_text_on_every_page():
    name = '<i x="1">'
    beats(name, "Bo")
    begun(name, "Bo")
    searches = (
        f"/club/{page}/?player={name}{end}" for page in ("history", "players") for end in ("", "z")
    )
    for path in page_of(name), "/club/tonight/", *searches:
        page = Phone().get(path)
        assert name in words(page)
        assert "<i x" not in page
