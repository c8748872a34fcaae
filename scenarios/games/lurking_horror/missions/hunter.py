from scenarios.engine.table import Table

from ..state import Hunt
from ..twist import Twist
from ..wording import named


class Hunter(Twist):
    """Tracking is in `patrol`, the keener sight in `senses`, and the limit in `roles`."""

    title = "Hunter"
    brief = "One model tracks the creature on a 4+. At most a quarter of the units are stationary."

    def deploy(self, game: Hunt, table: Table) -> None:
        table.say(self.status(game))

    def status(self, game: Hunt) -> str:
        hunters = [model for model in game.members() if model.hunter]
        return f"The team's Hunter is {named(hunters)}." if hunters else "The Hunter is lost."
