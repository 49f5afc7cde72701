"""Any RSS or Atom feed of a thread's posts. It shows only the newest, and not always whole."""

import calendar
import io
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from html import escape, unescape
from typing import Any

import feedparser
from selectolax.lexbor import LexborHTMLParser

from ...config import BoardConfig
from ...markup import checked_html
from ...messages import PARTS, ChannelError, Image, ThreadPost, ThreadView
from ...pages.bodies import read_body, text_of
from .board import Board
from .feed_xml import LINE_BREAK, mended

_POST_NUMBER = re.compile(r"(?:[?&;](?:p|pid)=|\bmsg=?)(\d{1,15})\b")
_TOPIC = re.compile(r"[?;&/]topic[=,](\d+)")
_ACCOUNT = re.compile(r"[?&;](?:u|uid)=(\d+)")
_FOOTER = re.compile(r"<p>((?:(?!<p>).)* — (?:(?!<p>).)*)</p><hr ?/?>\s*\Z", re.S)
"""phpBB's "Statistics: Posted by NAME — DATE", in any language."""
_LINK_BACK = re.compile(r"<p><a href=[^>]*>Read full topic</a></p>\s*\Z")
_TEXT_QUOTE = re.compile(r"---(End )?Quote(?: \(Originally by [^()<>]{1,100}\))?---")
"""How vBulletin writes a quote's two ends in a feed that has no HTML."""
_ZONE = re.compile(r"(Z|[+-]\d\d:?\d\d|GMT|UTC?)$")
_HARMLESS = (feedparser.CharacterEncodingOverride, feedparser.NonXMLContentType)


class Feed(Board):
    NAME = "a feed"

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._owners: dict[str, dict[str, str]] = {}
        """By thread, what `read_feed` remembers between readings."""

    async def read(self, thread: str, since: int | None) -> ThreadView:
        response = await self.web.get(thread)
        if response.status != 200:
            raise ChannelError(
                f"Cannot read {thread}: it answered HTTP {response.status}. "
                "Check the address, and that guests may read it."
            )
        try:
            owners = self._owners.setdefault(thread, {})
            return ThreadView(read_feed(response.data, thread, owners), complete=False)
        except ChannelError as error:
            raise ChannelError(f"Cannot read {thread}. {error}") from None

    async def check(self) -> None:
        await self.web.get(self.config.url)

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        raise ChannelError("A feed cannot be posted to; name the board's engine instead.")


def read_feed(
    data: bytes, thread: str = "", owners: dict[str, str] | None = None
) -> list[ThreadPost]:
    """Oldest first. With `thread`, only its posts: SMF's feed holds those of a whole board.

    `owners` is filled with which entry keeps an id that several share. Given again, it stops the
    id from passing to another entry when that one has left the feed.
    """
    # A stream, because feedparser takes anything else for an address or a file's name first.
    stream = io.BytesIO(mended(data))
    feed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise ChannelError("It is not an RSS or Atom feed; check the address.")
    if feed.bozo and not isinstance(feed.bozo_exception, _HARMLESS):
        raise ChannelError("The feed is broken or cut short, so none of it was read.")
    entries = _of_thread(feed.entries, thread) if thread else list(feed.entries)
    dates: list[Any] = [
        entry.get("published_parsed") or dict.get(entry, "updated_parsed") for entry in entries
    ]
    if not (all(dates) and dates == sorted(dates) and len(set(dates)) > 1):
        entries.reverse()  # Newest first, as is the custom.
        dates.reverse()
    if all(dates):
        entries = [entries[n] for n in sorted(range(len(entries)), key=dates.__getitem__)]
    numbers = [_POST_NUMBER.search(_identity(entry)) for entry in entries]
    # Numbers that repeat count something else, such as the topic or the page.
    numbered = len({found[1] for found in numbers if found}) == len(set(map(_identity, entries)))
    distinct = {}
    for entry, found in zip(entries, numbers, strict=True):
        post = _post(entry)
        if numbered and found:
            post.id, post.sequence = found[1], int(found[1]) * PARTS
        distinct[post.model_dump_json()] = post
    posts = list(distinct.values())
    _tell_apart(posts, {} if owners is None else owners)
    return sorted(posts, key=lambda post: post.sequence or 0)


def _tell_apart(posts: list[ThreadPost], owners: dict[str, str]) -> None:
    """Gives entries that share an id their own, made of what an edit does not change."""
    sharing, seen = Counter(post.id for post in posts), Counter[tuple[str, str]]()
    for post in posts:
        if sharing[post.id] == 1 and post.id not in owners:
            continue
        origin = f"{zlib.crc32(f'{post.author} {post.posted_at}'.encode()):08x}"
        seen[post.id, origin] += 1
        suffix = f"{origin}{seen[post.id, origin]}"
        if owners.setdefault(post.id, suffix) != suffix:
            post.id += f".{suffix}"


def _of_thread(entries: list[Any], thread: str) -> list[Any]:
    wanted = _TOPIC.search(thread)
    topics = [found[1] if (found := _TOPIC.search(e.get("link", ""))) else "" for e in entries]
    if wanted:
        return [e for e, topic in zip(entries, topics, strict=True) if topic in (wanted[1], "")]
    if len(set(topics) - {""}) > 1:
        raise ChannelError("The feed mixes topics; end its address with ;topic=NUMBER.")
    return list(entries)


def _identity(entry: Any) -> str:
    if identity := entry.get("id") or entry.get("link"):
        return str(identity)
    raise ChannelError("An entry of the feed has neither id nor link, so edits cannot be followed.")


def _post(entry: Any) -> ThreadPost:
    content = (entry.get("content") or [entry.get("summary_detail") or {}])[0]
    html = content.get("value", "")
    if content.get("type") == "text/plain":
        html = escape(html)
    if not re.search(r"<(br|p|div|li|pre|blockquote)\b", html):
        html = html.strip().replace("\n", "<br>")
    html = html.replace(LINE_BREAK, "<br>")
    if "content" not in entry:
        html = _TEXT_QUOTE.sub(lambda end: "</blockquote>" if end[1] else "<blockquote>", html)
    author = entry.get("author_detail") or {}
    name = author.get("name") or entry.get("author") or ""
    profile = author.get("href") or ""
    if name.startswith("<a "):
        profile, name = name, text_of(LexborHTMLParser(checked_html(name[:500])).body)
    if footer := _FOOTER.search(html, max(html.rfind("<p>"), 0)):
        html, profile = html[: footer.start()], footer[1]
    html = _LINK_BACK.sub("", html)
    body, damage = read_body(html)
    if not content:
        damage = "the feed does not carry its text."
    account = _ACCOUNT.search(profile)
    exact = entry.get("published_parsed") and _ZONE.search(entry.get("published", "").strip())
    link = entry.get("link") or ""
    return ThreadPost(
        id=_identity(entry),
        author=unescape(name).strip().removeprefix("@"),
        author_id=account[1] if account else "",
        body=body,
        posted_at=calendar.timegm(entry.published_parsed) if exact else None,
        damage=damage or _damage(html, is_summary="content" not in entry),
        link=link if re.fullmatch(r"https?://[^\s\[\]\"<>]+", link) else "",
    )


def _damage(html: str, is_summary: bool) -> str:
    page = LexborHTMLParser(checked_html(html))
    text = text_of(page.body)
    cut = r"(\[(\.\.\.|…)\]|(\.\.\.|…) ?read more\W*)$" + r"|(\.\.\.|…)$" * is_summary
    if re.search(cut, text[-40:], re.I):
        return (
            "the feed seems to have cut it short. Please post your orders alone, in a short post."
        )
    for box in page.css(".codebox code:not(blockquote *)"):
        if "\n" not in box.text().strip() and not box.css_first("br"):
            return (
                "the feed drops the line breaks in a code box. Please post your orders without one."
            )
    return ""
