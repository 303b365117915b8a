"""The guide to each game of Maze's family."""

from django.utils.translation import gettext as _

from games.engine import GAP, Board, Card
from games.engine.cards import SUITS
from games.engine.maze import MazeGame
from games.learning.lessons import Lesson, Step, build_lesson
from games.titles import card_name

from .guide import Guide, Rule, named, sentences


class MazeGuide(Guide[MazeGame]):
    def sketch(self) -> list[str]:
        """A chain of cards, which closes into a ring or winds to an end."""
        inner = 1 if self.game.is_quick else 3
        if not self.game.is_ring:
            return ["#" * (inner + 2), " " * (inner + 1) + "#", ".o" + "#" * inner]
        return ["#" * (inner + 2), "#" + " " * inner + ".", "#" * (inner + 1) + "o"]

    def summary(self) -> str:
        if self.game.is_ring:
            shape = _("The rows form a ring.")
        else:
            shape = _("There is no ring, and the gaps may end up anywhere.")
        chain = _("One chain of the four suits, each from %(low)s to %(high)s.") % self._span
        return sentences(chain, shape)

    def goal(self) -> str:
        if self.game.is_ring:
            text = _(
                "Line up the four suits, each from %(low)s to %(high)s, with no gap from the top "
                "left corner on."
            )
        else:
            text = _(
                "Line up the four suits, each from %(low)s to %(high)s. Gaps between the cards "
                "do not matter."
            )
        return text % self._span

    def rules(self) -> list[Rule]:
        ranks, picture = self.game.run_ranks, self._picture
        low, high = len(ranks) // 3, max(len(ranks) - 2, 1)
        left, right, top = ranks[low] + "H", ranks[high] + "C", ranks[-1]
        takes = named(up=ranks[low + 1] + "H", down=ranks[high - 1] + "C")
        basic = _(
            "A gap takes the next card up from the card on its left, or the next card down from "
            "the one on its right, in the same suit: here %(up)s or %(down)s."
        )
        if self.game.is_ring:
            gaps = _("Gaps look past each other. Each of these takes %(up)s or %(down)s.")
        else:
            gaps = _(
                "A gap sees only the two places next to it. Here the first takes %(up)s, "
                "the last takes %(down)s, and the middle one takes nothing."
            )
        corner = _("The top left corner also takes any ace.")
        ending = _("There is no redeal, and there is always a move.")
        rules = [
            Rule(picture(f"9S {left} -- {right} 2D"), basic % takes),
            Rule(f"{left} -- -- -- {right}", gaps % takes),
            Rule(f"{ranks[-2]}S {top}S -- AH 2H", self._joining_suits()),
            Rule(picture("-- 8C 3D 5H 2S"), sentences(self._running_on(), corner, ending)),
        ]
        if not self.game.is_ring:
            rules.append(Rule(picture("4D AS 9C 2H --"), self._last_place()))
        return rules

    def lesson(self) -> Lesson:
        game = self.game
        chain = [rank + suit for suit in SUITS for rank in game.run_ranks]
        gaps = [GAP] * (game.rows * game.columns - game.cards)
        if game.is_ring:
            finished = (*chain, *gaps)
        else:
            # The chain is left with gaps in it, and its last card goes in the last place.
            spades = len(game.run_ranks)
            finished = (*chain[:spades], GAP, *chain[spades:-1], *gaps[1:], chain[-1])
        return build_lesson(game, finished, self._steps(finished))

    def strategy(self) -> list[str]:
        if self.game.is_ring:
            building = _(
                "Move cards straight to their final places, and work outwards from those that "
                "are there. A stretch that you build anywhere else must move again, card by card."
            )
        else:
            building = _(
                "Leave long stretches where they lie, and bring the other cards to them. Keep "
                "your gaps apart, since a gap between two cards has the most moves."
            )
        return [
            _(
                "Choose the order of the suits before your first move. Pick the one that lets "
                "the most cards stay where they are: each of them saves a move."
            ),
            building,
            _(
                "Aces and the highest cards have the most places to go, since any ace may follow "
                "any such card. Move one aside to open a gap where you need it."
            ),
        ]

    def _steps(self, finished: Board) -> list[Step]:
        game, ranks = self.game, self.game.run_ranks
        left, card = (rank + "H" for rank in ranks[:3][-2:])
        basic = _(
            "A gap takes the next card up from the one on its left. "
            "Choose the gap after %(left)s, and then %(card)s."
        )
        first = Step(card, sentences(self.goal(), basic % named(left=left, card=card)), left)
        top = ranks[-1] + "H"
        put = _("Put %(card)s after %(left)s.") % named(card="AD", left=top)
        ace = Step("AD", sentences(self._joining_suits(), put), top)
        corner = sentences(
            _("The top left corner also takes any ace."),
            _("Put %s there, to start the chain.") % card_name("AS"),
        )
        from_right, closing = self._pair_steps()
        taken = {"AS", *(step.card for step in (first, ace, *from_right, *closing))}
        row_head = self._row_head_steps(finished, taken)
        if row_head and row_head[0].card[0] == "A":
            middle = [*from_right, ace, *row_head]
        else:
            middle = [*row_head, *from_right, ace]
        steps = [first, *middle, Step("AS", corner), *closing]
        if not game.is_ring:
            last = sentences(_("One move to go."), self._last_place(), _("Put it there."))
            steps.append(Step(finished[-1], last))
        return steps

    def _pair_steps(self) -> tuple[list[Step], list[Step]]:
        """Two clubs that are missing side by side: the right one is placed first."""
        ranks = self.game.run_ranks
        start = max(len(ranks) - 5, 0 if len(ranks) < 4 else 1)
        if len(ranks) < start + 3:
            return [], []
        low, card, right = (rank + "C" for rank in ranks[start : start + 3])
        from_right = _(
            "A gap also takes the next card down from the one on its right. "
            "Put %(card)s just before %(right)s. You can also drag it."
        ) % named(card=card, right=right)
        if self.game.is_ring:
            closing = _(
                "One move to go. Where gaps lie side by side, each looks past the others "
                "to the nearest card."
            )
        else:
            closing = _(
                "A gap sees only the two places next to it, and an empty one gives nothing. "
                "Which card goes before %(card)s?"
            ) % named(card=card)
        return [Step(card, from_right, right)], [Step(low, closing)]

    def _row_head_steps(self, finished: Board, taken: set[Card]) -> list[Step]:
        """A card at the head of a row, which follows the end of the row above."""
        columns = self.game.columns
        for place in (*range(2 * columns, len(finished), columns), columns):
            pair = finished[place - 1 : place + 1]
            if len(pair) == 2 and {GAP, *taken}.isdisjoint(pair):
                left, card = pair
                text = _("So the head of row %(row)s comes after %(left)s. Put %(card)s there.")
                text %= {"row": place // columns + 1, **named(left=left, card=card)}
                return [Step(card, sentences(self._running_on(), text), left)]
        return []

    def _running_on(self) -> str:
        if self.game.is_ring:
            return _("Each row runs on into the next, and the last into the first.")
        return _("Each row runs on into the next, but nothing follows the last.")

    def _joining_suits(self) -> str:
        return _(
            "Any ace may follow the highest card of a suit, such as %(top)s, and any such card "
            "may go before an ace."
        ) % named(top=self.game.run_ranks[-1] + "S")

    def _last_place(self) -> str:
        return _(
            "The bottom right corner also takes the highest card of any suit, such as %(top)s."
        ) % named(top=self.game.run_ranks[-1] + "C")
