"""Reading a club's sites, and a toy game with a map."""

from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser

from pbp.api import Picture
from tests.judge.toys import Toy

SITE = '[site]\nfolder = "site"\nurl = "https://games.example.org"\n'


def page(club, file="index.html", game="isles"):
    return LexborHTMLParser((club.folder / "site" / game / file).read_text())


def now(club, game="isles"):
    """What the top of the front page says."""
    return " ".join(page(club, game=game).css_first(".now").text().split())


def files(club, game="isles"):
    return {file.name: file.read_bytes() for file in (club.folder / "site" / game).iterdir()}


def everything(club, game="isles"):
    return b"\n".join(files(club, game).values()).decode(errors="replace")


class Mapped(Toy):
    """It has a picture, which it counts, and figures and colours of its own."""

    drawn: ClassVar[list[int]] = []

    def pictures(self, view):
        self.drawn.append(view.round)
        return [Picture(name="map.png", png=f"{view.round} {view.coins}".encode(), caption="Pots")]

    def chart_figures(self, view):
        return {"Riches": {seat: 10 * coins for seat, coins in view.coins.items()}}

    def seat_colours(self, view):
        return {"Aster": "#f7e04b", "Brine": "#1f3a93", "Cinder": 'red" onload="x'}
