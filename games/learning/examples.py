"""The walkthroughs of each game's example deal."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Walkthrough:
    opening: Mapping[str, StrOrPromise]
    """The opening moves in order, each with its explanation."""
    shortest: list[str]


_MAZE_SHORTEST = """
    4S>0 7H>30 AC>48 4C>39 5H>28 QC>47 9C>52 8H>31 8C>45 7S>18 5D>8 6S>17 5S>16 8S>19 9S>20 QS>23
    AH>24 2H>25 JC>46 4S>15 AD>0 2D>1 3D>2 4D>3 JD>10 3S>14 AS>12 3C>38 2C>37 AC>36 QH>35 3H>26
    JH>34 5D>4 6D>5 7D>6 TD>9 8D>7 9D>8 JS>22 TS>21 2S>13 4H>27 9H>32 TH>33 6C>41 7C>42 8C>43 9C>44
    TC>45
"""

WALKTHROUGHS = {
    "maze": Walkthrough(
        opening={
            "AD>47": _("Any ace may follow a queen. This one was in the way, just after 5♠ 6♠."),
            "7S>3": _("7♠ follows 6♠. It leaves a gap after 9♠."),
            "TS>24": _("10♠ follows 9♠. Now there are two gaps after 3♠."),
            "4S>13": _("4♠ follows 3♠. It leaves a gap before 9♣, which will be of use."),
            "5S>14": _("5♠ follows 4♠. The first two places are now free for an ace and a two."),
            "6H>17": _("6♥ follows 5♥. If hearts come second, neither need move again."),
            "8C>30": _("A gap also looks right: 8♣ goes before 9♣. That makes room for 7♥ and 8♥."),
            "AS>0": _(
                "The corner takes any ace. Spades go first, and hearts, diamonds and clubs follow."
            ),
        },
        shortest=_MAZE_SHORTEST.split(),
    )
}
