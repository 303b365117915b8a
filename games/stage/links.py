"""The secret links that open the stage, and a tournament host's settings for it."""

import re

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.lib import events
from games.lib.errors import NotFoundError
from games.models import Race, Tournament
from games.models.race import StageCards, new_stage_secret
from games.players.models import Membership, Player
from games.tournaments import tournaments


def shown_by(secret: str) -> Tournament | list[Race]:
    """The link's tournament, or else its latest race and the one before it, if it is a rematch.

    Whoever has the link may see them, even a club's, until the club is closed.
    """
    if re.fullmatch("[0-9a-f]{32}", secret):
        races = Race.objects.filter(stage_secret=secret).select_related("challenge", "host")
        if latest := list(races.order_by("-created_at")[:2]):
            return latest
        lasts = Q(club=None) | Q(club__in=Membership.objects.values("club"))
        if tournament := Tournament.objects.filter(lasts, stage_secret=secret).first():
            return tournament
    raise NotFoundError(_("This link to the big screen no longer works. Ask the host for another."))


@transaction.atomic
def replace_link(host: Player, tournament: Tournament) -> None:
    tournament = tournaments.lock_as_host(host, tournament)
    tournament.stage_secret = new_stage_secret()
    tournaments.save(tournament)


@transaction.atomic
def set_cards(host: Player, tournament: Tournament, cards: StageCards) -> None:
    tournament = tournaments.lock_as_host(host, tournament)
    tournament.stage_cards = cards
    # A live round's own page tells its players of the setting.
    for race in Race.objects.filter(round__tournament=tournament, round__settled=False):
        Race.objects.filter(pk=race.pk).update(stage_cards=cards)
        events.publish(events.RaceChanged(race.pk))
    tournaments.save(tournament)
