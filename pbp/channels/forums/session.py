"""Logging in to an engine without an API, and staying logged in."""

import asyncio
import re
from typing import ClassVar

from ...config import BoardConfig, restart_note, secret
from ...messages import ChannelError, LoginRefused
from .forms import Form, form_with
from .topics import TopicBoard
from .web import PageError, Response

LOGIN_PAUSE = 3.0
STALE = re.compile(r"form was invalid|code mismatch|session (timed out|verif)|token verif", re.I)


class SessionBoard(TopicBoard):
    """A board that is used as a browser uses it."""

    COMPLAINT: ClassVar[str]
    """Selects where the board says why it refuses."""
    LOGIN_URL: ClassVar[str]
    LOGIN_FIELDS: ClassVar[tuple[str, str]]
    LOGIN_EXTRAS: ClassVar[dict[str, str]] = {}
    FORM_AGE: ClassVar[float] = 0
    """Seconds to wait before sending a form."""

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._password = secret(config.password_file) if config.password_file else ""
        self._logged_in = False
        self._refused: LoginRefused | None = None

    async def check(self) -> None:
        if self.config.can_post:
            await self.log_in()
        else:
            await self._login_form()

    def accepts_login(self, response: Response) -> bool:
        return response.redirected and not form_with(response, self.LOGIN_FIELDS[1])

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

    async def log_in(self) -> None:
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
        if STALE.search(said) or _is_too_soon(response):  # The password was not looked at.
            raise ChannelError(text)
        file = self.config.password_file
        assert file
        self._refused = LoginRefused(f"{text} Mend 'user' or {file}{restart_note(file)}.")
        raise self._refused

    async def as_member(self, address: str) -> Response:
        """A page that needs the login, which is renewed if it has lapsed."""
        while True:
            if fresh := not self._logged_in:
                await self.log_in()
            response = await self.web.get(address)
            if not asks_for_login(response) and not _asks_for_a_name(response):
                return response
            self._logged_in = False
            if fresh:
                raise ChannelError(
                    f"The board {self.web.home} forgets the login; check its cookie settings."
                )

    def complaint(self, response: Response) -> str:
        if self.has_posts(response):
            return ""
        boxes = response.page.css(self.COMPLAINT)
        said = dict.fromkeys(" ".join(box.text(separator=" ").split()) for box in boxes)
        return " ".join(filter(None, said))[:300]


def offers_logout(response: Response) -> bool:
    return bool(response.page.css_first("a[href*='=logout']"))


def asks_for_login(response: Response) -> bool:
    return bool(response.page.css_first("input[type=password]")) and not offers_logout(response)


def _asks_for_a_name(response: Response) -> bool:
    """Where guests may post, a lapsed session gets a form that asks who is posting."""
    form = form_with(response, "message")
    return bool(form and form.names & {"username", "guestname"}) and not offers_logout(response)


def _is_too_soon(response: Response) -> bool:
    """SMF takes one login in two seconds from an address, whoever's it is."""
    return bool(response.page.css_first("#login_WaitTime_broken"))
