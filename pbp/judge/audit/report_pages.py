"""What a site's front page has to know of the pages of its reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from ..model.site_pages import report_file


@dataclass(frozen=True)
class Link:
    file: str
    title: str
    is_again: bool
    """It opens a round that was undone, and has taken the place of that round's results."""


class Picture(BaseModel):
    file: str
    caption: str


class Drawn(BaseModel):
    """What was made of one state's public view. It is kept, since pictures are slow to draw."""

    digest: str
    """Of the state."""
    after_round: int
    pictures: list[Picture]
    figures: dict[str, dict[str, int]]
    """By title, and then by seat."""
    sheets: dict[str, dict[str, int]]
    """By seat, and then by key. They are kept only if the game gave no figures."""


def links_to(numbers: Sequence[int]) -> list[Link]:
    """A link to each report, from the numbers of the rounds that they open."""
    links = []
    for page, number in enumerate(numbers):
        is_again = page > 0 and numbers[page - 1] == number
        if is_again:
            title = f"Round {number} again"
        else:
            title = f"Round {number - 1}" if page else "Opening"
        links.append(Link(report_file(page), title, is_again))
    return links
