from scenarios.engine.table import HOST
from scenarios.games.spider_ball.masks import deck
from tests.playing import Playing

# Each seat is dealt the mask that it is named for.
LONGFELLOW, NOBLE, HOLDEN, INVESTIGATOR, GRYMKIN, ANN, BO, CY = range(8)
GUESTS = {ANN, BO, CY}
NAMES = ["Lou", "Nell", "Hal", "Ivy", "Greta", "Ann", "Bo", "Cy"]


class Ball(Playing):
    def __init__(self, way="phones", players=8, **options):
        super().__init__("spider-ball", NAMES[:players], way=way, **options)
        if way == "paper":
            self.do(HOST, "all_ready")
            return
        for seat, mask in enumerate(deck(players)):
            self.state.guests[seat].mask = mask
        for seat in range(players):
            self.do(seat, "ready")

    @property
    def stage(self):
        return self.state.step.kind.removeprefix("ball.")

    def until(self, stage):
        """Let the clock run to the next start of that stage."""
        while True:
            self.wait(self.state.clocks["clock"].left(self.now))
            if self.state.result or self.stage == stage:
                return self

    def held(self, seat):
        return self.referee.view(seat).secret

    def seen(self, seat):
        return dict(self.held(seat).seen)

    def alive(self, seat):
        return self.state.alive(seat)
