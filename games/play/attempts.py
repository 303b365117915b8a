"""Starting attempts, and giving one up."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.challenges.deals import read_layout
from games.challenges.sightings import record_sighting
from games.lib import events, limits
from games.lib.errors import ConflictError, ForbiddenError, InvalidError
from games.lib.locks import advisory_lock
from games.models import Attempt, Challenge, Phase, Sighting, Summary
from games.models.attempt import UNDER_WAY
from games.players import identity
from games.players.models import Player
from games.titles import bad_seed, title_of

from . import endings, secrecy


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
    identity.lock(player)
    if attempt := under_way(player, challenge):
        return attempt

    advisory_lock(challenge.lock_name, shared=True)
    challenge.refresh_from_db()  # Its deal can change right up to the first start.
    _refuse_race(challenge)
    phase = opened_phase(challenge)
    secret = phase is not Phase.FINAL
    if not secret:
        secrecy.refuse_deal_in_play(challenge.game, challenge.seed, challenge.deal)
    check_admitted(player, challenge)
    first_sight = secret and record_sighting(player, challenge, Sighting.How.STARTED)
    tries_again = challenge.golf and _sighting(player, challenge, Sighting.How.STARTED).exists()
    ranked = (first_sight or tries_again) and challenge.takes_ranked
    return _begin(_attempt_at(challenge, player, ranked=ranked, is_timed=secret))


def start_together(players: Sequence[Player], challenge: Challenge) -> None:
    """Ranked attempts at a new challenge, whose clocks all run from its opening."""
    Sighting.objects.bulk_create(
        Sighting(player=player, challenge=challenge, how=Sighting.How.STARTED) for player in players
    )
    drafts = (_attempt_at(challenge, player, ranked=True, is_timed=True) for player in players)
    Attempt.objects.bulk_create(_start_clock(draft, challenge.opens_at) for draft in drafts)


@transaction.atomic
def start_again(player: Player, earlier: Attempt) -> Attempt:
    """A new unranked attempt at the deal of an earlier one, no less private than that is."""
    identity.lock(player)
    secrecy.refuse_deal_in_play(earlier.game, earlier.seed, earlier.deal)
    same = {name: getattr(earlier, name) for name in ("challenge", "game", "seed", "deal")}
    return _begin(Attempt(player=player, private=earlier.private, **same))


def start_practice(
    player: Player,
    game: str,
    *,
    seed: str | None = None,
    layout: str | None = None,
    example: bool = False,
    private: bool = False,
) -> Attempt:
    """An unranked attempt at a seed's deal, a random one, a layout, or the game's example."""
    try:
        rules = engine.get_game(game)
    except engine.NotationError as error:
        raise InvalidError("invalid", str(error)) from None
    try:
        chosen = secrets.token_hex(5) if seed is None else engine.clean_seed(seed)
    except engine.NotationError:
        raise InvalidError("invalid", bad_seed()) from None
    if example and (seed is not None or layout is not None):
        raise InvalidError("invalid", _("Ask for a seed or for the example, not both."))
    board = rules.example if example else rules.deal(chosen)
    if layout is not None:
        board = read_layout(rules, layout)
        secrecy.refuse_position_in_play(game, board)
    if board is None:
        raise InvalidError("no_example", _("%s has no example deal.") % title_of(rules))
    deal = engine.format_board(board)
    secrecy.refuse_deal_in_play(game, chosen, deal)
    with transaction.atomic():
        identity.lock(player)
        return _begin(Attempt(player=player, game=game, seed=chosen, deal=deal, private=private))


@transaction.atomic
def give_up(player: Player, challenge: Challenge) -> None:
    """Give up the ranked attempt in order to watch. One that has ended keeps its result.

    In golf this gives up all further attempts.
    """
    identity.lock(player)
    if opened_phase(challenge) is Phase.FINAL:
        return
    _refuse_race(challenge)
    check_admitted(player, challenge)
    if not record_sighting(player, challenge, Sighting.How.GAVE_UP) and challenge.golf:
        _sighting(player, challenge, Sighting.How.STARTED).update(how=Sighting.How.GAVE_UP)
        events.publish(events.SightChanged(player.pk))
    attempt = under_way(player, challenge)
    if attempt and attempt.ranked:
        endings.withdraw(attempt)


def check_admitted(player: Player | None, challenge: Challenge) -> None:
    if challenge.accounts_only and not challenge.is_final and (player is None or player.is_guest):
        raise ForbiddenError("accounts_only", _("This challenge is for accounts. Sign up first."))


def opened_phase(challenge: Challenge) -> Phase:
    phase = challenge.phase
    if phase is Phase.UPCOMING:
        raise ConflictError("not_open", _("This challenge has not opened yet."))
    return phase


def _sighting(player: Player, challenge: Challenge, how: Sighting.How) -> QuerySet[Sighting]:
    return Sighting.objects.filter(player=player, challenge=challenge, how=how)


def _refuse_race(challenge: Challenge) -> None:
    if challenge.is_being_raced:
        raise ConflictError("racing", _("This deal is being raced. Wait until the race is over."))


def _attempt_at(challenge: Challenge, player: Player, *, ranked: bool, is_timed: bool) -> Attempt:
    return Attempt(
        player=player,
        challenge=challenge,
        game=challenge.game,
        seed=challenge.seed,
        deal=challenge.deal,
        ranked=ranked,
        undo_costs=ranked,
        golf=ranked and challenge.golf,
        no_undo=ranked and challenge.no_undo,
        deadline=challenge.final_at if is_timed else None,
    )


def _begin(attempt: Attempt) -> Attempt:
    if attempt.golf or not attempt.ranked:
        limits.spend(limits.NEW_GAMES, attempt.player_id)
    _start_clock(attempt, timezone.now()).save(force_insert=True)
    return attempt


def _start_clock(attempt: Attempt, moment: datetime) -> Attempt:
    attempt.by_bot = attempt.player.is_bot
    attempt.summary = Summary.of(attempt.opening_position(), 0)
    attempt.started_at = attempt.active_at = moment
    return attempt
