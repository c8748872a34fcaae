"""How an army leaves the battle, and how the battle ends."""

from typing import Literal

from scenarios.engine.state import Move, Result, Standing
from scenarios.engine.table import Table
from scenarios.engine.words import listed

from .state import Battle

Fall = Literal["massacred", "conceded"]


def take_out(game: Battle, seat: int, how: Fall, table: Table) -> None:
    army, name = game.armies[seat], game.names[seat]
    army.out, army.power, army.dispel = how, 0, 0
    table.say(
        f"{name} concedes." if how == "conceded" else f"{name} is massacred.", "news", turning=True
    )
    if game.holding == seat:
        game.hand_stone_to(None)
        table.say("Nobody holds the Stone.")
    game.cup = [other for other in game.cup if other != seat]
    for unit in game.units_of(seat):
        unit.where = "destroyed"
        game.disengage(unit.id)
    game.recheck()
    if len(game.living) > 1:
        return
    winner = game.names[game.living[0]]
    if how == "conceded":
        _finish(game, table, game.living, "Conceded", f"{winner} wins", "The last rival gave up.")
    else:
        headline = f"{winner} wins by massacre"
        _finish(game, table, game.living, "Massacre", headline, "No other army is left.")


def end_of_the_day(game: Battle, table: Table) -> None:
    if game.holder is None:
        survivors = listed(game.names[seat] for seat in game.living)
        _finish(game, table, [], "Draw", "A draw", f"Nobody holds the Stone. {survivors} draw.")
        return
    seat = game.unit(game.holder).seat
    text = f"{game.called(game.holder)} holds the Stone after turn {game.turn}."
    _finish(game, table, [seat], "Solid victory", f"A solid victory for {game.names[seat]}", text)


def _finish(
    game: Battle, table: Table, winners: list[int], outcome: str, headline: str, text: str
) -> None:
    def note(seat: int) -> str:
        if seat in winners:
            return "Last army left" if outcome == "Conceded" else outcome
        return game.armies[seat].out.capitalize() or ("Survived" if winners else "Draw")

    standings = (Standing(seat=s, won=s in winners, note=note(s)) for s in range(len(game.armies)))
    game.result = Result(outcome=outcome, headline=headline, text=text, standings=tuple(standings))
    table.say(f"{headline}.", "heading")


class ArmyDestroyed(Move[Battle]):
    seat: int

    def play(self, game: Battle, table: Table) -> None:
        take_out(game, self.seat, "massacred", table)


class Concede(Move[Battle]):
    def play(self, game: Battle, table: Table) -> None:
        take_out(game, table.seat, "conceded", table)
