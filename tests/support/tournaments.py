"""Tournaments, made and played through the product's own operations."""

from games.jobs import scheduler
from games.models import Tournament
from games.players.guests import create_guest
from games.tournaments import entries, hosting, rounds
from games.tournaments.plans import RoundPlan, StagePlan
from games.tournaments.state import TournamentState
from games.tournaments.table import Table
from tests.support.data import WIN, attempt_by, let_pass, make_organiser, play, stock_up

WINDOW = RoundPlan("maze", "time")
LIVE = RoundPlan("maze", "time", live=True)


def stage(*plans, **terms):
    return StagePlan(plans or [WINDOW], **terms)


class Cup:
    """A tournament of Maze, in which `WIN` wins every round. Its entrants are known by name."""

    def __init__(self, *stages, names="ABCD", host=None, title="Autumn Cup", **options):
        stock_up(sum(len(each.rounds) for each in stages))
        self.host = host or make_organiser()
        self.pk = hosting.create(self.host, title, stages, **options).pk
        self.players = {}
        for name in names:
            self.admit(create_guest(name))

    def admit(self, player):
        if club := self.tournament.club:
            club.memberships.get_or_create(player=player)
        entries.join(player, self.tournament)
        self.players[player.name] = player
        return player

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def state(self):
        return TournamentState.of(self.tournament)

    def round(self, number):
        return self.state.round(number)

    def start(self, number):
        rounds.start(self.host, self.round(number))
        let_pass(seconds=5)
        scheduler.tick()

    def win(self, number, **minutes):
        """Each of these players wins the round in so many minutes. Returns their attempts."""
        challenge = self.round(number).challenge
        return {
            name: attempt_by(self.players[name], challenge, WIN, int(60_000 * taken))
            for name, taken in minutes.items()
        }

    def resign(self, number, name, moves):
        return play(
            attempt_by(self.players[name], self.round(number).challenge), [*WIN[:moves], "resign"]
        )

    def end(self, number):
        rounds.end(self.host, self.round(number))

    def play(self, number, **minutes):
        if self.round(number).live:
            self.start(number)
        games = self.win(number, **minutes)
        self.end(number)
        return games

    def table(self):
        """Each row as its rank, name, stage and points."""
        rows = Table(self.state).all_rows()
        return [
            (row.rank, row.entry.player.name, row.entry.stage, row.entry.points) for row in rows
        ]

    def still_in(self):
        return "".join(sorted(each.player.name for each in self.state.still_in))


def finished_cup(title, names, host):
    """A public tournament that is over, whichever deals the stock gave it. Returns its id."""
    cup = Cup(stage(advance=2), stage(), names=names, host=host, title=title)
    for number in (1, 2):
        for entry in cup.state.still_in.order_by("pk")[:2]:
            attempt = attempt_by(entry.player, cup.round(number).challenge)
            play(attempt, [str(attempt.opening_position().legal_moves()[0])])
        cup.end(number)
    return cup.pk
