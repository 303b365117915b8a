"""Starting attempts, and giving one up."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine, events, limits
from games.cluster.locks import take_turns
from games.errors import ConflictError, InvalidError, UnauthorizedError
from games.models import Attempt, Challenge, Phase, Sighting, Summary
from games.models.attempt import UNDER_WAY
from games.players.models import Player
from games.titles import bad_seed, title_of

from . import endings


def under_way(player: Player, challenge: Challenge) -> Attempt | None:
    """The player's unfinished attempt at this challenge."""
    mine = Attempt.objects.filter(player=player, challenge=challenge)
    playing, now = list(mine.filter(UNDER_WAY)), timezone.now()
    if any(attempt.is_overdue(now) for attempt in playing):
        endings.expire_overdue(mine)
    open_ones = (attempt for attempt in playing if not attempt.is_overdue(now))
    return max(open_ones, key=lambda attempt: (attempt.ranked, attempt.active_at), default=None)


@transaction.atomic
def start(player: Player, challenge: Challenge) -> Attempt:
    """The player's attempt under way, or else a new one, whose clock starts now."""
    _lock(player)
    if attempt := under_way(player, challenge):
        return attempt

    take_turns(challenge.lock_name, shared=True)
    challenge.refresh_from_db()  # Its deal can change right up to the first start.
    phase = opened_phase(challenge)
    secret = phase is not Phase.FINAL
    if not secret:
        _refuse_seed_in_play(challenge.game, challenge.seed)
    first_sight = secret and note_sighting(player, challenge, Sighting.How.STARTED)
    ranked = first_sight and phase is Phase.OPEN
    return _begin(
        Attempt(
            player=player,
            challenge=challenge,
            game=challenge.game,
            seed=challenge.seed,
            deal=challenge.deal,
            ranked=ranked,
            undo_costs=ranked,
            deadline=challenge.final_at if secret else None,
        )
    )


def start_practice(
    player: Player,
    game: str,
    *,
    seed: str | None = None,
    example: bool = False,
    private: bool = False,
) -> Attempt:
    """An unranked attempt at a seed's deal, a random one, or the game's example."""
    try:
        rules = engine.get_game(game)
    except engine.NotationError as error:
        raise InvalidError("invalid", str(error)) from None
    try:
        chosen = secrets.token_hex(5) if seed is None else engine.clean_seed(seed)
    except engine.NotationError:
        raise InvalidError("invalid", bad_seed()) from None
    if example and seed is not None:
        raise InvalidError("invalid", _("Ask for a seed or for the example, not both."))
    board = rules.example if example else rules.deal(chosen)
    if board is None:
        raise InvalidError("no_example", _("%s has no example deal.") % title_of(rules))
    _refuse_seed_in_play(game, chosen)
    deal = engine.format_board(board)
    with transaction.atomic():
        _lock(player)
        return _begin(Attempt(player=player, game=game, seed=chosen, deal=deal, private=private))


@transaction.atomic
def give_up(player: Player, challenge: Challenge) -> None:
    """Give up the ranked attempt in order to watch. One that has ended keeps its result."""
    _lock(player)
    if opened_phase(challenge) is Phase.FINAL:
        return
    note_sighting(player, challenge, Sighting.How.GAVE_UP)
    attempt = under_way(player, challenge)
    if attempt and attempt.ranked:
        endings.withdraw(attempt)


def note_sighting(player: Player, challenge: Challenge, how: Sighting.How) -> bool:
    """Record that the player may now see the cards, and say whether that is new."""
    first = Sighting.objects.get_or_create(
        player=player, challenge=challenge, defaults={"how": how}
    )[1]
    if first:
        events.publish(events.SightChanged(player.pk))
    return first


def opened_phase(challenge: Challenge) -> Phase:
    phase = challenge.phase
    if phase is Phase.UPCOMING:
        raise ConflictError("not_open", _("This challenge has not opened yet."))
    return phase


def _refuse_seed_in_play(game: str, seed: str) -> None:
    if Challenge.objects.in_phase(Phase.OPEN, Phase.CLOSED).filter(game=game, seed=seed).exists():
        raise ConflictError(
            "seed_in_play", _("That seed belongs to a challenge that is still running.")
        )


def _lock(player: Player) -> None:
    """Make this player's starts, merges and deletion take turns."""
    active = Player.objects.filter(pk=player.pk, is_active=True)
    if not active.select_for_update(no_key=True).exists():
        raise UnauthorizedError("unauthorized", _("You have been signed out."))


def _begin(attempt: Attempt) -> Attempt:
    if not attempt.ranked:
        limits.spend(limits.NEW_GAMES, attempt.player_id)
    attempt.summary = Summary.of(attempt.opening_position(), 0)
    attempt.started_at = attempt.active_at = timezone.now()
    attempt.save(force_insert=True)
    return attempt
