"""Where a topic page keeps each part of a post. The files beside this one have the known engines.

A selector is CSS. A pick is a selector for an element's text, "SELECTOR @NAME" for its attribute,
or "@NAME" for an attribute of the post's own box. "@NAME.KEY" looks into an attribute that is JSON.
Of several picks, the first that finds something counts.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

AUTO = "auto"
_FILES = ("xenforo", "vbulletin", "invision", "mybb", "smf", "phpbb", "discourse")
"""In the order in which they are tried."""
_PICK = re.compile(r"(.*?)(?:(?:^|\s)@([\w:-]+)(?:\.(\w+))?)?", re.S)
_NEEDED = ("post", "id", "author", "body")


class Pick(NamedTuple):
    selector: str
    attribute: str
    key: str

    @classmethod
    def read(cls, written: str) -> Self:
        found = _PICK.fullmatch(written.strip())
        assert found, "the pattern matches any text"
        return cls(found[1].strip(), (found[2] or "").lower(), found[3] or "")


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _checked_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("<p>").css(selector)
    except SelectolaxError:
        raise ValueError(f"'{selector}' is not a CSS selector such as \"div.post\"") from None
    return selector


def _checked_pick(written: str) -> str:
    pick = Pick.read(written)
    if pick.selector or not pick.attribute:
        _checked_selector(pick.selector)
    return written


_Picks = Annotated[tuple[str, ...], BeforeValidator(_listed)]
_HostSelector = Annotated[str, AfterValidator(_checked_selector)]
_HostSelectors = Annotated[tuple[_HostSelector, ...], BeforeValidator(_listed), Field(min_length=1)]
_HostPick = Annotated[str, AfterValidator(_checked_pick)]
_HostPicks = Annotated[tuple[_HostPick, ...], BeforeValidator(_listed), Field(min_length=1)]


class Layout(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: str
    engine: str = ""
    post: str
    """Selects each post's box. Of boxes within one another, the innermost counts."""
    parts: str = ""
    """Selects what only a post has. One outside the boxes is of a post that `post` has missed."""
    hidden: str = ""
    """Marks a post that is deleted or awaits approval, which only some viewers are shown."""
    id: _Picks
    """Picks a value that ends in the post's number. Later posts have higher numbers."""
    author: _Picks
    account: _Picks = ()
    """Picks the number of the author's account, or a link to their profile."""
    member: str = ""
    """Marks the author as a member where no account is shown. Anybody else is a guest."""
    may_hide_accounts: bool = False
    """Some boards show a guest no profiles at all. Their members are then known by name alone."""
    date: _Picks = ()
    """Picks a time in ISO 8601 with its zone, or in seconds since 1970."""
    body: _Picks
    """Selects the post's text."""
    quotes: str = ""
    """Selects quotes beyond those that `pages/quotes.py` knows on every board."""
    signature: str = ""
    furniture: str = ""
    """Selects what else the board puts into a post's text, such as a note that it was edited."""
    paragraphs_are_lines: bool = False
    """The editor makes a paragraph of each line, and an empty one of a blank line."""
    comments: str = ""
    """Selects the short replies within a post's box. They have its `id`, `author` and `account`."""
    merges: bool = False
    """The board joins a member's consecutive posts, with a rule between them."""
    pages: str = ""
    """Selects the links to the thread's other pages."""
    next: str = "link[rel=next], a[rel=next]"
    previous: str = "link[rel=prev], a[rel=prev]"
    current: _Picks = ()
    """Picks the number of this page."""
    last: _Picks = ()
    """Picks a value that ends in the number of the last page."""
    unordered: str = ""
    """Marks a page that shows posts as a tree, or sorted by anything but their age."""


class HostLayout(BaseModel):
    """What a host has written under [forums.NAME.layout]."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    post: _HostSelector | None = None
    id: _HostPicks | None = None
    author: _HostPicks | None = None
    account: _HostPicks | None = None
    date: _HostPicks | None = None
    body: _HostSelectors | None = None
    quotes: _HostSelector | None = None
    signature: _HostSelector | None = None
    next: _HostSelector | None = None

    @property
    def lacks(self) -> list[str]:
        """The keys that it would need to stand without a known layout."""
        return [key for key in _NEEDED if not getattr(self, key)]

    def over(self, known: Layout | None) -> Layout:
        """A known layout with the host's keys in place of its own, or the host's keys alone."""
        given = self.model_dump(exclude_none=True)
        if self.account:
            given["member"] = ""
        elif self.author:  # Nothing then tells a guest from a member.
            given["member"] = "*"
        if not known:
            return Layout(name="the configured layout", **given)
        return known.model_copy(update=given | {"name": f"{known.name}, as corrected"})


def layouts_for(engine: str, own: HostLayout | None = None) -> list[Layout]:
    """The layouts that a board's pages may have, in the order in which to try them."""
    known = [layout for layout in _known() if engine in (layout.engine, AUTO)]
    if not own:
        return known
    if engine == AUTO and own.post:
        return [own.over(None)]
    return [own.over(layout) for layout in known]


@cache
def _known() -> list[Layout]:
    found = []
    for engine in _FILES:
        tables = tomllib.loads(files(__name__).joinpath(f"{engine}.toml").read_text("utf-8"))
        found += [Layout(engine=engine, **table) for table in tables["layout"]]
    return found
