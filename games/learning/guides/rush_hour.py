"""The guide to each game of Rush Hour's family."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import GAP, Board, Card
from games.engine.cards import RANKS, SUITS
from games.engine.rush_hour import Aces, RushHourGame
from games.learning.lessons import Lesson, Step, build_lesson, with_redeal
from games.titles import card_name

from .guide import Guide, Rule, named, sentences


class RushHourGuide(Guide[RushHourGame]):
    def sketch(self) -> list[str]:
        """Three rows, each with a run from the left and a gap."""
        game, rows = self.game, []
        width = 3 if game.is_quick else 5
        for row in range(3):
            run = 1 + (game.max_redeals + row * (width // 2)) % (width - 1)
            if game.aces is not Aces.TAKEN_OUT:
                run = 1 if game.aces is Aces.DEALT_IN_FRONT else row + 1
            loose = "o" * (width - run - 1)
            if game.fills_from_right:
                loose = "#" * len(loose)
            rows.append("#" * run + (f"{loose}." if game.random_gaps else f".{loose}"))
        return rows

    def summary(self) -> str:
        game = self.game
        aces = {
            Aces.TAKEN_OUT: "",
            Aces.MOVED_TO_FRONT: _("The aces head the rows."),
            Aces.DEALT_IN_FRONT: _("The aces head the rows, each with a gap after it."),
        }
        return sentences(
            _("Four rows from %(low)s to %(high)s.") % self._span,
            aces[game.aces],
            _("A gap can be filled from either side.") if game.fills_from_right else "",
            self._redeal_count(),
            _("A redeal leaves its gaps at random.") if game.random_gaps else "",
        )

    def goal(self) -> str:
        return _("Build each row in one suit, from %(low)s to %(high)s.") % self._span

    def rules(self) -> list[Rule]:
        game, picture = self.game, self._picture
        left, card = self._middle_pair("H")
        basic = _(
            "A gap takes the next card up from the one on its left, in the same suit: "
            "%(card)s follows %(left)s."
        )
        rules = [Rule(picture(f"9S 2D {left} -- 4C"), basic % named(card=card, left=left))]
        if game.fills_from_right:
            rules.append(Rule(picture(f"8D KS -- {card} 2C"), self._from_right(left, card)))
        if game.aces is Aces.TAKEN_OUT:
            twos = _("A gap in the first column takes any 2, even one that heads another row.")
            rules.append(Rule(picture("-- 3D QS 4C 5H"), twos))
        else:
            second = GAP if game.aces is Aces.DEALT_IN_FRONT else "8C"
            rules.append(Rule(picture(f"AD {second} QS 4C 5H"), self._fixed_aces()))
        rules.append(Rule(picture("3S KD -- -- 2C"), self._dead_gaps("D")))
        head = "2C 3C 4C" if game.aces is Aces.TAKEN_OUT else "AC 2C 3C"
        rest = "JD --" if game.random_gaps else "-- JD"
        return [*rules, Rule(picture(f"{head} {rest}"), self._redeals())]

    def lesson(self) -> Lesson:
        game = self.game
        finished = tuple(
            card for suit in SUITS for card in (*(rank + suit for rank in game.run_ranks), GAP)
        )
        lesson = build_lesson(game, finished, self._steps(finished))
        if game.redeals_at_any_time and game.max_redeals:
            return with_redeal(game, lesson, -2, sentences(self._redeals(), _("Try one now.")))
        return lesson

    def strategy(self) -> list[str]:
        twos = _(
            "Do not hurry a two into the first column. Choose the row whose next few cards can "
            "be moved away, or already lie in the right columns for that suit."
        )
        aces = _(
            "Each card has only one right place, so clear the places after your runs first. "
            "Cards that you line up anywhere else must all move again."
        )
        return [
            _(
                "Before a move, look left of the card that you will lift: that neighbour decides "
                "what the new gap takes. If it is the highest card of its suit, save the move "
                "for last."
            ),
            _(
                "Plan backwards. Find the card that blocks a run, then the card that it must "
                "follow, and work out how to open a gap there."
            ),
            twos if self.game.aces is Aces.TAKEN_OUT else aces,
        ]

    def _steps(self, finished: Board) -> list[Step]:
        """Each card starts at the end of a row, or in the place of one that moves after it."""
        game, home = self.game, finished.index
        ends = [place for place, card in enumerate(finished) if card == GAP]
        low, middle = self._middle_pair("S")
        queen, king = game.run_ranks[-2], game.run_ranks[-1]
        if game.aces is Aces.TAKEN_OUT:
            two = _("The first column takes any two. Put 2♥ at the head of row 2.")
        else:
            two = sentences(self._fixed_aces(), _("Put 2♥ after its ace."))
        two = sentences(two, _("You can also choose the card first, or drag it."))
        carry_on = _("The tinted cards are finished runs. Carry on the run in row %d.")

        def first(card: Card, start: int) -> Step:
            left = finished[home(card) - 1]
            text = _(
                "A gap takes the next card up from the one on its left. "
                "Choose the gap after %(left)s, and then %(card)s."
            )
            text %= named(left=left, card=card)
            return Step(card, sentences(self.goal(), text), left, start)

        right = finished[home(middle) + 1]
        if game.fills_from_right and right != GAP:
            from_right = sentences(self._from_right(middle, right), _("Put it there."))
            opening = [
                first(queen + "C", ends[3]),
                Step("2H", two, start=home(low)),
                Step(middle, from_right, right, ends[1]),
                Step(low, carry_on % 1, start=home(king + "C")),
            ]
        else:
            opening = [
                first(middle, ends[1]),
                Step("2H", two, start=home(king + "C")),
                Step(queen + "C", carry_on % 4, start=ends[3]),
            ]
        blocker = _("%s is blocking row 3. Move it to its place.") % card_name(king + "C")
        redeals = "" if game.redeals_at_any_time else self._redeals()
        return [
            *opening,
            Step(king + "C", sentences(self._dead_gaps("C"), blocker), start=home(queen + "D")),
            Step(queen + "D", _("Which card carries on the run in row 3?"), start=ends[0]),
            Step(king + "D", sentences(_("One move to go."), redeals), start=ends[2]),
        ]

    def _middle_pair(self, suit: str) -> tuple[Card, Card]:
        """Two cards in a row, from the middle of a run. With a full pack, the five and the six."""
        ranks = self.game.ranks
        high = max(ranks.index("3"), min(RANKS.index("6"), len(ranks) - 2))
        return ranks[high - 1] + suit, ranks[high] + suit

    def _from_right(self, card: Card, right: Card) -> str:
        return _(
            "A gap also takes the next card down from the one on its right, in the same row: "
            "%(card)s goes before %(right)s."
        ) % named(card=card, right=right)

    def _fixed_aces(self) -> str:
        return sentences(
            _("The aces head the rows and never move, so each row's suit is fixed."),
            _("The deal leaves a gap after each ace.")
            if self.game.aces is Aces.DEALT_IN_FRONT
            else _("The deal leaves its gaps where the aces fell."),
        )

    def _dead_gaps(self, suit: str) -> str:
        if self.game.fills_from_right:
            text = _(
                "Nothing follows %s, the highest card of its suit. A gap after it is dead, "
                "unless the card on its right can fill it."
            )
        else:
            text = _(
                "Nothing follows %s, the highest card of its suit. The gaps after it are dead "
                "until it moves."
            )
        return text % card_name(self.game.run_ranks[-1] + suit)

    def _redeal_count(self) -> str:
        count = self.game.max_redeals
        if not count:
            return _("There is no redeal.")
        if self.game.redeals_at_any_time:
            text = ngettext("%d redeal, at any time.", "%d redeals, at any time.", count)
        else:
            text = ngettext("%d redeal.", "%d redeals.", count)
        return text.replace("%d ", "%d\N{NO-BREAK SPACE}") % count

    def _redeals(self) -> str:
        count = self.game.max_redeals
        if not count:
            return _("There is no redeal, so the game is lost when no move is left.")
        if self.game.redeals_at_any_time:
            text = ngettext(
                "A game has %d redeal, which you may use at any time.",
                "A game has %d redeals, which you may use at any time.",
                count,
            )
        else:
            text = ngettext(
                "A game has %d redeal, for when no move is left.",
                "A game has %d redeals, for when no move is left.",
                count,
            )
        if self.game.random_gaps:
            effect = _("Your runs stay, and the other cards and the gaps fall at random.")
        else:
            effect = _("Your runs stay, each with a gap after it, and the rest is shuffled.")
        return sentences(text % count, effect)
