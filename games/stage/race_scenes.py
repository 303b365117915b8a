"""Which scene a race is at."""

from collections.abc import Collection, Sequence

from django.template.loader import render_to_string

from games.engine import Ranking
from games.models import Race, Stage
from games.models.attempt import UNDER_WAY
from games.titles import title_of

from . import playing, results, scenes
from .scenes import Heading, Scene


def followed(races: Sequence[Race]) -> Race:
    """Of a race and the one before it, stay with the earlier until its podium has been shown."""
    latest, earlier = races[0], races[-1]
    is_due = earlier.stage is Stage.RUNNING or (has_just_ended(earlier) and not latest.starts_at)
    return earlier if is_due else latest


def has_just_ended(race: Race) -> bool:
    """Whether its result or its podium is having its first turn."""
    challenge = race.challenge
    return bool(challenge and challenge.is_final and scenes.turns_since(challenge.closes_at) < 2)


def scene_of(race: Race, *, delay: int | None, showing: Collection[str]) -> Scene:
    game = (title_of(race.rules),) if race.title else ()
    heading = Heading(str(race), race.rules, (*game, race.goal))
    challenge, by = race.challenge, Ranking(race.by)
    if challenge is None:
        if race.starts_at:
            return scenes.countdown(heading, race)
        return Scene("lobby", heading, {**scenes.arrivals(race), "path": race.get_absolute_url()})
    # Games that the time limit has cut off join the boards a moment after it.
    if not challenge.is_final or challenge.attempts.filter(UNDER_WAY, ranked=True).exists():
        return playing.scene(heading, challenge, by, delay=delay, showing=showing, bots_apart=True)
    if scenes.turns_since(challenge.closes_at) % 2:
        medals = [
            results.Medal(rank, each.player, render_to_string("stage/score.html", context))
            for rank, each, _ in results.results_of(challenge, by, bots_apart=True)[0]
            for context in [{"attempt": each, "game": race.rules}]
        ]
        if medals:
            return results.podium(heading, medals, is_tournament=False)
    return results.result(heading, challenge, by, is_round=False)
