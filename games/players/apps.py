from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "games.players"
    verbose_name = _("Players")

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from .browsers import record_use

        user_logged_in.connect(record_use)
        user_logged_out.connect(record_use)
