"""Engines without an API: read by their topic pages, and written to through their forms."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...config import BoardConfig, restart_note, secret
from ...messages import ChannelError, Image, LoginRefused, ThreadPost, ThreadView
from .board import MOST_PAGES, PARTS, Board, as_guest, held_for_approval, marks_in, refusal
from .bodies import read_body, text_of
from .forms import Form, form_with
from .web import PageError, Response

PAGE_PAUSE = 0.25
"""Between pages when catching up, to spare a small server."""
LOGIN_PAUSE = 3.0
_STALE = re.compile(r"form was invalid|code mismatch|session (timed out|verif)|token verif", re.I)


class PagedBoard(Board):
    POSTS: ClassVar[str]
    """Selects each post's box on a topic page."""
    COMPLAINT: ClassVar[str]
    """Selects where the board says why it refuses."""
    FIRST_PAGE: ClassVar[int]
    PAGE_URL: ClassVar[str]
    PAGE_LINK: ClassVar[str]
    """A pattern whose group finds the page in a link to it."""
    LOGIN_URL: ClassVar[str]
    LOGIN_FIELDS: ClassVar[tuple[str, str]]
    LOGIN_EXTRAS: ClassVar[dict[str, str]] = {}
    REPLY_URL: ClassVar[str]
    REPLY_EXTRAS: ClassVar[dict[str, str]]
    RACE_FIELD: ClassVar[str] = ""
    """Without it, the board does not send the form back when somebody posted meanwhile."""
    FILE_FIELD: ClassVar[str]
    LARGEST_FILE: ClassVar[int]
    FLOOD_WAIT: ClassVar[float]
    FORM_AGE: ClassVar[float] = 0

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._password = secret(config.password_file) if config.password_file else ""
        self._logged_in = False
        self._refused: LoginRefused | None = None
        self._topics: dict[str, str] = {}

    @classmethod
    @abstractmethod
    def posts_of(cls, box: LexborNode) -> list[ThreadPost]:
        """None if it is deleted or awaits approval, and several if they were merged."""

    @classmethod
    @abstractmethod
    def printed_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        """The posts of a print view. It has no ids, so they are counted from 1."""

    @classmethod
    def posts_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        return [post for box in page.css(cls.POSTS) for post in cls.posts_of(box)]

    async def check(self) -> None:
        if self.config.can_post:
            await self._log_in()
        else:
            await self._login_form()

    async def read(self, thread: str, since: int | None) -> ThreadView:
        """Backwards from the last page, so that a deletion meanwhile hides no other post."""
        topic, at = await self.topic(thread), self.FIRST_PAGE
        posts, pages = await self._page(topic, at)
        if len(posts) > 1 and all(post.author.endswith(as_guest("")) for post in posts):
            raise self.changed_theme("no post names its author's account")
        for _hop in range(MOST_PAGES):
            if max(pages) <= at:
                break
            at = max(pages)
            posts, linked = await self._page(topic, at)
            pages |= linked
        else:
            raise self.changed_theme("the last page cannot be found")
        found, complete = {post.id: post for post in posts}, False
        for count in range(MOST_PAGES):
            oldest = min((post.sequence or 0 for post in found.values()), default=None)
            reached = oldest is not None and (since is None or oldest <= since)
            if complete := reached or at == self.FIRST_PAGE:
                break
            await asyncio.sleep(PAGE_PAUSE * (count > 1))
            at = max(page for page in pages if page < at)
            posts, linked = await self._page(topic, at)
            found, pages = {post.id: post for post in posts} | found, pages | linked
        return ThreadView(sorted(found.values(), key=lambda post: post.sequence or 0), complete)

    async def topic(self, thread: str) -> str:
        """A link to one post names no topic, but the page that it leads to does."""
        if thread not in self._topics:
            address = thread
            if not re.search(self.TOPIC, thread) and re.search(r"[?&;](p|pid|msg)=\d", thread):
                response = await self._topic_page(thread)
                link = response.page.css_first("link[rel=canonical], a[href*='printthread']")
                address = (link.attributes.get("href") if link else None) or thread
            self._topics[thread] = self.topic_in(address)
        return self._topics[thread]

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        topic, said = await self.topic(thread), ""
        images = [image for image in images if len(image.png) <= self.LARGEST_FILE]
        for _attempt in range(3):
            form = await self.reply_form(topic)
            images = images if self.FILE_FIELD in form.names else []
            response = await self.submit(form, text, images)
            if mark in marks_in(self.posts_in(response.page)):
                return
            said = self.complaint(response)
            if _STALE.search(said) or _asks_for_login(response):
                self._logged_in = not _asks_for_login(response)
                continue
            if not response.redirected and form_with(response, "message"):
                # The form is back, so nothing was posted. The text matters more than a picture.
                if (images or not said) and not refusal(said, self.FLOOD_WAIT).retry_after:
                    images = []
                    continue
            elif mark in marks_in((await self.read(thread, None)).posts):
                return
            elif _moves_on(response) or "approved by" in said:
                raise held_for_approval()
            break
        raise refusal(said, self.FLOOD_WAIT)

    async def submit(self, form: Form, text: str, images: Sequence[Image]) -> Response:
        fields = form.fields | self.REPLY_EXTRAS | {"message": text}
        fields.pop(self.RACE_FIELD, None)
        await asyncio.sleep(self.FORM_AGE)
        return await self.web.post(form.action, fields, [(self.FILE_FIELD, i) for i in images])

    def accepts_login(self, response: Response) -> bool:
        return response.redirected and not form_with(response, self.LOGIN_FIELDS[1])

    @classmethod
    def changed_theme(cls, what: str) -> PageError:
        return PageError(
            f"The page is not as {cls.NAME}'s default theme writes it: {what}. "
            "Check 'engine', and give the judge's account the default theme."
        )

    @classmethod
    def post_from(
        cls, number: str, name: str, account: str | None, body: LexborNode | None
    ) -> ThreadPost:
        """`account` is None for a guest, and "" for a member whose number is not shown."""
        if not number.isdecimal() or not name or not body:
            raise cls.changed_theme("a post lacks its number, author or text")
        text, damage = read_body(body.inner_html or "")
        return ThreadPost(
            id=number,
            author=as_guest(name) if account is None else name,
            author_id=account or "",
            body=text,
            sequence=int(number) * PARTS,
            damage=damage,
        )

    async def _page(self, topic: str, at: int) -> tuple[list[ThreadPost], set[int]]:
        """A page's posts, and the pages that it links to."""
        page = (await self._topic_page(self.PAGE_URL.format(topic=topic, page=at))).page
        posts = self.posts_in(page)
        places = [(post.sequence or 0) // PARTS for post in posts]
        if len(set(places)) > 2 and places == sorted(places, reverse=True):
            raise self.changed_theme("it shows the newest post first")
        for box in reversed(page.css(self.POSTS)):  # Anybody can write a link in a post.
            box.decompose()
        pages = {self.FIRST_PAGE, at}
        for link in page.css("a[href]"):
            address = link.attributes["href"] or ""
            named, found = re.search(self.TOPIC, address), re.search(self.PAGE_LINK, address)
            if named and found and named[1] == topic:
                pages.add(int(found[1]))
        return posts, pages

    async def _topic_page(self, address: str) -> Response:
        """The login is used only where a guest is shown no posts."""
        response = await self.web.get(address)
        hidden = not response.page.css_first(self.POSTS) and not _offers_logout(response)
        if hidden and self.config.can_post:
            await self._log_in()
            response = await self.web.get(address)
        if response.status == 200 and response.page.css_first(self.POSTS):
            return response
        said = self.complaint(response)
        if not said and response.status == 200 and not _asks_for_login(response):
            raise self.changed_theme("no posts can be found in it")
        why = f'the board said "{said}"' if said else f"it shows no posts (HTTP {response.status})"
        advice = (
            "that the judge's account may read it"
            if self.config.can_post
            else "if it needs a login"
        )
        raise PageError(
            f"Cannot read {self.web.home.join(address)}: {why}. "
            f"Check the address, the theme and {advice}."
        )

    async def _login_form(self) -> Form:
        response = await self.web.get(self.LOGIN_URL)
        if form := form_with(response, self.LOGIN_FIELDS[1]):
            return form
        why = self.complaint(response) or f"HTTP {response.status}"
        raise ChannelError(
            f"There is no {self.NAME} login form at {self.web.home} ({why}); "
            "check 'url' and 'engine'."
        )

    async def _send_login(self) -> Response:
        self.web.cookies.clear()
        login = dict(zip(self.LOGIN_FIELDS, (self.config.user or "", self._password), strict=True))
        try:
            form = await self._login_form()
            await asyncio.sleep(self.FORM_AGE)
            return await self.web.post(form.action, form.fields | self.LOGIN_EXTRAS | login)
        except PageError as error:  # Without a login, no thread can be posted to.
            raise ChannelError(str(error)) from error

    async def _log_in(self) -> None:
        if self._refused:
            raise self._refused
        self._logged_in = False
        response = await self._send_login()
        if _is_too_soon(response):
            await asyncio.sleep(LOGIN_PAUSE)
            response = await self._send_login()
        if self.accepts_login(response):
            self._logged_in = True
            return
        said = self.complaint(response)
        if not said and response.status >= 400:  # A firewall's page, and not the board's.
            raise ChannelError(
                f"The board {self.web.home} answered the login with HTTP {response.status}."
            )
        said = said or "it gave no reason"
        text = f"The board {self.web.home} did not let {self.config.user} in: {said.rstrip('.')}."
        if _STALE.search(said) or _is_too_soon(response):  # The password was not looked at.
            raise ChannelError(text)
        file = self.config.password_file
        assert file
        self._refused = LoginRefused(f"{text} Mend 'user' or {file}{restart_note(file)}.")
        raise self._refused

    async def as_member(self, address: str) -> Response:
        """A page that needs the login, which is renewed if it has lapsed."""
        while True:
            if fresh := not self._logged_in:
                await self._log_in()
            response = await self.web.get(address)
            if not _asks_for_login(response):
                return response
            self._logged_in = False
            if fresh:
                raise ChannelError(
                    f"The board {self.web.home} forgets the login; check its cookie settings."
                )

    async def reply_form(self, topic: str) -> Form:
        while True:
            if fresh := not self._logged_in:
                await self._log_in()
            response = await self.web.get(self.REPLY_URL.format(topic=topic))
            form = form_with(response, "message")
            # Where guests may post, a lapsed session gets a form that asks for a name.
            if form and not form.names & {"username", "guestname"}:
                return form
            if not form and not _asks_for_login(response):
                if said := self.complaint(response):
                    raise refusal(said, self.FLOOD_WAIT)
                if response.status >= 400:
                    raise PageError(f"The board answered HTTP {response.status} for the thread.")
                raise self.changed_theme("it has no reply form")
            self._logged_in = False
            if fresh:
                raise ChannelError(
                    f"The board {self.web.home} forgets the login; check its cookie settings."
                )

    def complaint(self, response: Response) -> str:
        if response.page.css_first(self.POSTS):
            return ""
        boxes = response.page.css(self.COMPLAINT)
        said = dict.fromkeys(" ".join(box.text(separator=" ").split()) for box in boxes)
        return " ".join(filter(None, said))[:300]


def account_in(links: Sequence[LexborNode], key: str) -> tuple[str, str] | None:
    """The text and the account's number of the first link to a profile that has text."""
    for link in links:
        found = re.search(rf"\b(?:{key})(\d+)", link.attributes.get("href") or "")
        if found and text_of(link):
            return text_of(link), found[1]
    return None


def _offers_logout(response: Response) -> bool:
    return bool(response.page.css_first("a[href*='=logout']"))


def _asks_for_login(response: Response) -> bool:
    return bool(response.page.css_first("input[type=password]")) and not _offers_logout(response)


def _is_too_soon(response: Response) -> bool:
    """SMF takes one login in two seconds from an address, whoever's it is."""
    return bool(response.page.css_first("#login_WaitTime_broken"))


def _moves_on(response: Response) -> bool:
    """As a board does, in any language, when it has taken a post."""
    if response.status >= 400:
        return False
    return response.redirected or bool(response.page.css_first("meta[http-equiv=refresh]"))
