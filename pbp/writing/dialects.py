"""Each engine's markup: its tags, its quirks, and how long a post may be as it is installed."""

from dataclasses import dataclass, replace
from html import escape
from typing import ClassVar

from .. import markers
from ..config import BoardConfig
from ..markup import Node, inert, parse_bbcode, to_bbcode, to_text
from ..markup.markdown import to_markdown
from ..messages import Markup
from .guards import without_actions, without_markdown, without_mentions, without_smilies


@dataclass(frozen=True)
class Dialect:
    """How posts are written for one board. This class writes ordinary BBCode."""

    MARKUP: ClassVar[Markup] = Markup.BBCODE

    longest: int
    """The longest post that the board takes, by `length`."""
    tags: frozenset[str] = frozenset()
    """What it renders beyond the portable tags."""
    has_mentions: bool = False
    """Whether "@name" in its BBCode notifies that member."""
    editor_advice: str = ""
    """What someone who pastes a post must know of the board's editor."""

    @property
    def has_spoilers(self) -> bool:
        return "spoiler" in self.tags and self.MARKUP is not Markup.TEXT

    def write(self, part: Node, mark: str) -> str:
        """A whole post, between the markers of `mark`."""
        return markers.wrap(without_actions(to_bbcode(part, self.tags)), mark)

    def length(self, text: str) -> int:
        return len(text)

    def unmentioning(self, post: str) -> str:
        """The post, such that no name in it makes the board notify anybody."""
        return without_mentions(post) if self.has_mentions else post

    def to_paste(self, part: Node, mark: str) -> str:
        """A whole post for a person to make, who will not turn smilies off as the judge does.

        Any board may have mentions as an add-on.
        """
        return without_smilies(without_mentions(self.write(part, mark)))

    def with_tags(self, tags: list[str]) -> "Dialect":
        return replace(self, tags=self.tags | set(tags))


class _PhpBB(Dialect):
    def length(self, text: str) -> int:
        return len(escape(text))


class _MyBB(Dialect):
    def length(self, text: str) -> int:
        return len(text.encode())


class _Smf(Dialect):
    def write(self, part: Node, mark: str) -> str:
        """With [li], because to SMF [*] starts a list of its own, which cannot be nested."""
        text = super().write(part, mark).replace("\n[/list]", "[/li][/list]")
        text = text.replace("\n[*]", "[/li][li]")
        text = text.replace("[/td][td]", "\u00a0\u00a0[/td][td]")  # Its cells have no padding.
        return text.replace("[list][/li]", "[list]")


class _XenForo(Dialect):
    def write(self, part: Node, mark: str) -> str:
        return without_markdown(super().write(part, mark))


class _Discourse(Dialect):
    """Markdown, in which `to_markdown` has already spoilt every mention and emoji."""

    MARKUP = Markup.MARKDOWN

    def write(self, part: Node, mark: str) -> str:
        return to_markdown(parse_bbcode(markers.wrap(to_bbcode(part, self.tags), mark)))

    def to_paste(self, part: Node, mark: str) -> str:
        return self.write(part, mark)

    def with_tags(self, tags: list[str]) -> Dialect:
        return self


class _Invision(Dialect):
    """Plain text. Its editor has no markup, and as installed it leaves BBCode as it was typed."""

    MARKUP = Markup.TEXT

    def write(self, part: Node, mark: str) -> str:
        tree = parse_bbcode(markers.wrap(to_bbcode(part, self.tags), mark))
        for node in tree.walk():
            if node.tag == "table":
                node.tag, node.children = "center", [_as_lines(node)]
        return inert(to_text(tree))  # A board that was upgraded may still parse BBCode.

    def with_tags(self, tags: list[str]) -> Dialect:
        return self


def _as_lines(table: Node) -> str:
    """A table with bars between its cells, since spaces line nothing up in ordinary type."""
    rows = ([to_text(cell).strip() for cell in row.nodes("td")] for row in table.nodes("tr"))
    return "\n".join(" | ".join(row).rstrip(" |").lstrip() for row in rows)


_ALL_TAGS = frozenset({"s", "h", "hr", "table", "spoiler"})
_SOURCE_MODE = "If the editor shows formatting as you type, first switch it to BBCode"
_UNKNOWN = Dialect(10_000, editor_advice=f"{_SOURCE_MODE}.")
"""The tags that every BBCode engine has, and the lowest of their limits."""
_DIALECTS = {
    "phpbb": _PhpBB(60_000),
    "mybb": _MyBB(
        65_535, frozenset({"s"}), editor_advice=f'{_SOURCE_MODE}, with its button "View source".'
    ),
    "smf": _Smf(
        20_000,
        frozenset({"s", "hr", "table", "center"}),
        has_mentions=True,
        editor_advice=f"{_SOURCE_MODE}, with the last button of its toolbar.",
    ),
    "discourse": _Discourse(
        32_000,
        _ALL_TAGS,
        editor_advice="If the editor shows formatting as you type, first switch it to Markdown.",
    ),
    "xenforo": _XenForo(
        10_000,
        frozenset({"s", "spoiler", "center"}),
        has_mentions=True,
        editor_advice=f"{_SOURCE_MODE}, with the [ ], cog or spanner in its toolbar.",
    ),
    "vbulletin": Dialect(
        10_000,
        frozenset({"center"}),
        editor_advice=f'{_SOURCE_MODE}, with its button "Source" or "A/A".',
    ),
    # Invision has no limit of its own. This one keeps a post quick to edit and to read back.
    "invision": _Invision(
        60_000,
        _ALL_TAGS,
        editor_advice='If the editor offers to "paste as plain text instead", accept that.',
    ),
}


def dialect_of(board: BoardConfig | None, engine: str = "") -> Dialect:
    """The dialect of a board. `engine` is the one that was recognised, if any was."""
    if not board:
        return _UNKNOWN
    engine = engine or board.engine
    dialect = _DIALECTS.get(engine, _UNKNOWN).with_tags(board.tags)
    if engine == "xenforo" and board.can_post:  # Tables came with the API, in version 2.1.
        dialect = dialect.with_tags(["table"])
    return replace(dialect, longest=board.longest_post or dialect.longest)
