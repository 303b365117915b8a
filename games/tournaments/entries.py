"""Who is in a tournament: joining and leaving, and the host's entering and removing players."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lib.errors import ConflictError, ForbiddenError, NotFoundError
from games.models import Entry, Round, Tournament, VoidReason
from games.models.attempt import UNDER_WAY, lock_attempts
from games.models.race import new_stage_secret
from games.play import endings
from games.players import identity
from games.players.models import Membership, Player
from games.races.invitational import MAX_RACERS

from . import lifecycle, scoring, tournaments
from .state import TournamentState


def entry_of(player: Player | None, tournament: Tournament) -> Entry | None:
    """The player's entry, even if they have left or been removed."""
    return tournament.entries.filter(player=player).first() if player else None


@transaction.atomic
def join(player: Player, tournament: Tournament) -> Tournament:
    """Joining again changes nothing. One who has left gets their points back."""
    identity.lock(player)
    tournament = tournaments.lock_as_member(player, tournament)
    entry = entry_of(player, tournament)
    if entry and entry.status == Entry.Status.REMOVED:
        raise ForbiddenError("removed", _("The host has removed you from this tournament."))
    if entry is None or entry.status == Entry.Status.LEFT:
        _add(tournament, [player])
    return tournament


@transaction.atomic
def enter(host: Player, tournament: Tournament, players: Iterable[Player]) -> int:
    """Enter these players, and say how many were not entered already. In a club, members only."""
    tournament = tournaments.lock_as_host(host, tournament)
    entered = set(tournament.entries.in_the_table().values_list("player", flat=True))
    new = {each.pk: each for each in players if each.pk not in entered}
    allowed = Player.objects.filter(pk__in=new, is_active=True)
    if tournament.club_id:
        allowed = allowed.filter(memberships__club=tournament.club_id)
    if allowed.count() != len(new):
        in_club = tournament.club_id is not None
        raise NotFoundError(
            _("There is no such member.") if in_club else _("There is no such player.")
        )
    if new:
        _add(tournament, new.values())
    return len(new)


def not_played(state: TournamentState, round_: Round) -> QuerySet[Entry]:
    """Those who are in, and have made no move in this round."""
    assert round_.challenge
    moved = round_.challenge.attempts.filter(ranked=True, moves__gt=F("redeals"))
    absent = state.still_in.exclude(player__in=moved.values("player"))
    return absent.select_related("player").order_by("player__name_key")


def members_not_entered(tournament: Tournament) -> QuerySet[Player]:
    """The members of its club whom the host could enter."""
    members = Membership.objects.filter(club=tournament.club_id).values("player")
    players = Player.objects.filter(pk__in=members, is_active=True).order_by("name_key")
    players = players.exclude(pk__in=tournament.entries.values("player"))
    return players if tournament.bots else players.filter(is_bot=False)


@transaction.atomic
def leave(player: Player, tournament: Tournament) -> Tournament:
    identity.lock(player)
    tournament = tournaments.lock(tournament)
    entry = entry_of(player, tournament)
    if entry and entry.status == Entry.Status.ENTERED:
        tournaments.check_not_ended(tournament)
        _take_out(tournament, entry, Entry.Status.LEFT)
    return tournament


@transaction.atomic
def remove(host: Player, tournament: Tournament, player_id: int) -> Tournament:
    """Take an entrant out of the table. They cannot join again, but the host can put them back."""
    tournament = tournaments.lock_as_host(host, tournament)
    tournaments.check_not_ended(tournament)
    entry = _get_entry(tournament, player_id)
    _take_out(tournament, entry, Entry.Status.REMOVED)
    tournaments.record(host, tournament, gettext_noop("Removed an entrant."), f"#{player_id}")
    return tournament


@transaction.atomic
def put_back(host: Player, tournament: Tournament, player_id: int) -> Tournament:
    """Undo a removal or a leaving, even after entries have closed. A cut that was made stands."""
    tournament = tournaments.lock_as_host(host, tournament)
    tournaments.check_not_ended(tournament)
    entry = _get_entry(tournament, player_id)
    player = entry.player
    is_member = not tournament.club_id or player.memberships.filter(club=tournament.club_id)
    if not (player.is_active and is_member):
        raise ConflictError("gone", _("That player has left the club or the site."))
    if entry.status != Entry.Status.ENTERED:
        _admit(TournamentState.of(tournament), [player])
        tournaments.record(host, tournament, gettext_noop("Put an entrant back."), f"#{player_id}")
    return tournament


def withdraw(entries: QuerySet[Entry]) -> None:
    """Take out those who can no longer play, so that they keep nobody else from a cut.

    One who is out already, or whose tournament has ended, keeps their place in the table.
    """
    for entry in entries.filter(tournament__ended_at=None).order_by("tournament"):
        tournament = tournaments.lock(entry.tournament)
        if not tournament.ended_at and Entry.objects.still_in().filter(pk=entry.pk).exists():
            _take_out(tournament, entry, Entry.Status.LEFT)


def forget(entries: QuerySet[Entry]) -> None:
    """Their player is being deleted. The reason for a void may say who they are."""
    withdraw(entries)
    VoidReason.objects.filter(attempt__player__in=entries.values("player")).update(text="")


def on_leaving_club(member: Membership, **signal: object) -> None:
    """One who leaves a club leaves its tournaments."""
    unfinished = Tournament.objects.filter(club=member.club_id, ended_at=None).order_by("pk")
    list(unfinished.select_for_update(no_key=True).values_list("pk"))
    if member.moderates:
        on_losing_moderator(member)
    withdraw(member.player.tournament_entries.filter(tournament__club=member.club_id))


def on_losing_moderator(member: Membership, **signal: object) -> None:
    """They knew the links to the club's big screens, and could start their own live rounds."""
    for each in Tournament.objects.filter(club=member.club_id).order_by("pk"):
        Tournament.objects.filter(pk=each.pk).update(stage_secret=new_stage_secret())
    member.player.hosted_races.filter(club=member.club_id, invitational=True).update(host=None)


def merge(guest: Player, account: Player) -> None:
    """Give the account the guest's entries. Of two in one tournament, the further stage counts.

    An account that the host has removed stays removed.
    """
    if guest.is_bot != account.is_bot:  # The guest's results stay behind, and so do its entries.
        withdraw(guest.tournament_entries.all())
        return
    for each in Tournament.objects.filter(entries__player=guest).order_by("pk"):
        tournament = tournaments.lock(each)
        guests, own = tournament.entries.get(player=guest), entry_of(account, tournament)
        if own is None:
            tournament.entries.filter(pk=guests.pk).update(player=account)
        else:
            own.stage = max(own.stage, guests.stage)
            own.status = guests.status if own.status == Entry.Status.LEFT else own.status
            own.save()
            guests.delete()
        scoring.mark_outdated(tournament)
        lifecycle.update_lobbies(tournament)


def _get_entry(tournament: Tournament, player_id: int) -> Entry:
    entry = tournament.entries.filter(player__pk=player_id).first()
    if entry is None:
        raise NotFoundError(_("That player is not in this tournament."))
    return entry


def _add(tournament: Tournament, players: Collection[Player]) -> None:
    tournaments.check_not_ended(tournament)
    state = TournamentState.of(tournament)
    if not state.takes_entries:
        raise ConflictError("entries_closed", _("This tournament takes no more entrants."))
    _admit(state, players)


def _admit(state: TournamentState, players: Collection[Player]) -> None:
    tournament = state.tournament
    if not tournament.bots and any(each.is_bot for each in players):
        raise ForbiddenError("no_bots", _("This tournament is not open to bots."))
    check_room(state, len(players))
    tournament.entries.filter(player__in=players).update(status=Entry.Status.ENTERED)
    drafts = (Entry(tournament=tournament, player=each) for each in players)
    Entry.objects.bulk_create(drafts, 500, ignore_conflicts=True)
    lifecycle.update_lobbies(tournament)
    still_in = state.still_in.filter(player__in=players).select_related("player")
    # The rounds are read again, since a race may have started before its lobby was locked.
    lifecycle.deal_in_late(TournamentState.of(tournament), [each.player for each in still_in])
    tournaments.save(tournament)


def check_room(state: TournamentState, newcomers: int) -> None:
    if _is_limited(state) and state.still_in.count() + newcomers > MAX_RACERS:
        raise ConflictError("full", _("A live round takes at most %d players.") % MAX_RACERS)


def _is_limited(state: TournamentState) -> bool:
    """Whether a live round is to come before any cut has narrowed the field."""
    for stage in state.stages[state.stage.number - 1 :]:
        if any(each.live and not each.settled for each in state.rounds_of(stage)):
            return True
        if stage.advance or stage.halves:
            break
    return False


def _take_out(tournament: Tournament, entry: Entry, status: Entry.Status) -> None:
    tournament.entries.filter(pk=entry.pk).update(status=status)
    lifecycle.update_lobbies(tournament)
    rounds = [each.challenge for each in TournamentState.of(tournament).open_rounds]
    playing = entry.player.attempts.filter(UNDER_WAY, challenge__in=rounds)
    lock_attempts(playing)
    for attempt in playing:
        endings.resign(attempt)
    tournaments.save(tournament)
