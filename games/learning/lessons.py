"""A lesson for each game: a nearly finished board, won by moves that each show one rule."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Lesson(NamedTuple):
    board: str
    steps: Mapping[str, StrOrPromise]
    """The moves in order, each with the instruction that is shown before it."""


LESSONS = {
    "rush-hour": Lesson(
        """
        2S 3S 4S 5S -- 7S 8S 9S TS JS QS KS QD
        -- 3H 4H 5H 6H 7H 8H 9H TH JH QH KH 6S
        2D 3D 4D 5D 6D 7D 8D 9D TD JD KC -- KD
        2C 3C 4C 5C 6C 7C 8C 9C TC JC -- 2H QC
        """,
        {
            "6S>4": _(
                "Each row must run from 2 to K in one suit. A gap takes the next card up from "
                "the one on its left. Choose the gap after 5♠, and then 6♠."
            ),
            "2H>13": _(
                "The first column takes any two. Put 2♥ at the head of row 2. You can also choose "
                "the card first, or drag it."
            ),
            "QC>49": _("The tinted cards are finished runs. Carry on the clubs in row 4."),
            "KC>50": _(
                "Nothing follows a king, so the gaps marked with a cross are dead. "
                "K♣ is also blocking row 3. Move it to its place."
            ),
            "QD>36": _("The king has left a gap after J♦. Which card does it take?"),
            "KD>37": _(
                "One move to go. In a real game, once no move is left, you may redeal the cards "
                "that are not in runs, up to three times."
            ),
        },
    ),
    "maze": Lesson(
        """
        -- 2S 3S 4S 5S 6S 7S 8S 9S
        TS JS QS AH 2H -- 4H 5H 6H
        -- 8H 9H TH JH QH -- 2D 3D
        4D 5D 6D 7D 8D 9D TD JD QD
        AC 2C 3C 4C 5C 6C 7C -- --
        TC JC QC 3H AD 9C 7H AS 8C
        """,
        {
            "3H>14": _(
                "The suits must run from ace to queen, one after another. A gap takes the next "
                "card up from the one on its left. Choose the gap after 2♥, and then 3♥."
            ),
            "7H>18": _(
                "Each row runs on into the next, and the last into the first. "
                "So the gap at the head of row 3 comes after 6♥. Fill it."
            ),
            "9C>44": _(
                "A gap also takes the next card down from the one on its right. "
                "Put 9♣ just before 10♣, at the end of row 5. You can also drag it."
            ),
            "AD>24": _(
                "Any ace may follow a queen, and any queen go before an ace. Put A♦ after Q♥."
            ),
            "AS>0": _("The top left corner takes any ace. The whole chain must start there."),
            "8C>43": _(
                "One move to go. Where gaps lie side by side, each looks past the others "
                "to the nearest card."
            ),
        },
    ),
}
