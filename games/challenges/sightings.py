"""Recording who has seen a challenge's cards."""

from games.lib import events
from games.models import Challenge, Sighting
from games.players.models import Player


def record_sighting(player: Player, challenge: Challenge, how: Sighting.How) -> bool:
    """Record that the player may now see the cards, and say whether that is new."""
    first = Sighting.objects.get_or_create(
        player=player, challenge=challenge, defaults={"how": how}
    )[1]
    if first:
        events.publish(events.SightChanged(player.pk))
    return first
