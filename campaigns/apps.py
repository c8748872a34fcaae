from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from scenarios.signals import game_changed, game_starting

        from . import runs

        game_starting.connect(runs.bring_heroes)
        game_changed.connect(runs.rebuild)
