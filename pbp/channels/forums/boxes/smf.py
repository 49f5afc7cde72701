"""SMF's private messages. It keeps a copy of each that is sent, which counts against no quota."""

import re
from collections.abc import Sequence
from html import unescape
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from ....durations import MINUTE
from ....messages import ChannelError, Member, Undeliverable
from ....pages.bodies import text_of
from ..forms import Form, form_with
from ..web import Response
from .box import Entry, Listing, MessageBox, author_in, same_name
from .refusals import box_is_full, flooded, no_such_account, other_refusal, takes_no_messages

HOURLY_LIMIT_WAIT = 10 * MINUTE
_MOST_SUGGESTIONS = 100
_SUGGESTION = re.compile(r'<item id="(\d+)">\s*<!\[CDATA\[(.*?)\]\]>\s*</item>', re.S)
_ROWS = "#pmFolder > table.table_grid tr:has(input[id^=deletelisting])"
_TO_READ = "Give the account's group the permission 'Read personal messages'."
_TO_SEND = "Give the account's group the permission 'Send personal messages'."
_TO_SEND_MORE = (
    "Under Anti-Spam, set 'Number of personal messages a user may send in an hour' to 0, "
    "or make the account a moderator of one board."
)
_TO_SKIP_CAPTCHA = (
    "Raise the account's count of posts, or under Anti-Spam lower 'Post count under which users "
    "must pass verification when sending personal messages'."
)


class SmfBox(MessageBox):
    INBOX = "index.php?action=pm;f=inbox;sort=date;desc;start=0"
    # By itself, so that the stray tags of one message cannot swallow another.
    MESSAGE_URL = "index.php?action=pm;f=inbox;pmsg={id}"
    BODY = "#msg_{id}"

    async def _listing(self, address: str) -> Listing:
        """Switches the account to 'All at once', as a conversation lists only its last part."""
        response = await self._get(address)
        for _switch in range(2):
            if not _hides_messages(response):
                break
            response = await self._get(f"{address};view")
        folder = response.page.css_first("#pmFolder")
        if not folder or _hides_messages(response):
            raise self._unusable(response, "read", _TO_READ)
        entries = [self._entry(row) for row in response.page.css(_ROWS)]
        if not entries and folder.css_first("[name='pms[]'], [name=del_selected]"):
            raise self._changed_theme("its list of messages cannot be read")
        start = int(address.rpartition("=")[2])
        links = folder.css("#pmFolder > .pagesection .pagelinks a")
        starts = [re.search(r"start=(\d+)", link.attributes.get("href") or "") for link in links]
        later = [int(found[1]) for found in starts if found and int(found[1]) > start]
        older = f"{self.INBOX.removesuffix('0')}{min(later)}" if later else None
        return Listing(entries, self._session_form(response), older)

    def _entry(self, row: LexborNode) -> Entry:
        mark = row.css_first("input[id^=deletelisting]")
        number = (mark.attributes.get("value") if mark else None) or ""
        title, sender = row.css_first(".pm_subject > a"), row.css_first(".pm_from_to")
        if not number.isdecimal() or not title or not sender:
            raise self._changed_theme("a message lacks its number, author or subject")
        subject = " ".join(title.text(deep=False).split())  # Without the badge "New".
        return Entry(int(number), author_in(sender), subject)

    def _session_form(self, response: Response) -> Form:
        """A form with the session's token, from the link that logs out: no message is near it."""
        link = response.page.css_first("a[href*='action=logout']")
        token = re.search(r"logout;(\w+)=(\w+)", link.attributes["href"] or "") if link else None
        if not token:
            raise self._changed_theme("it has no link to log out")
        return Form("index.php?action=pm;sa=pmactions;f=inbox", {token[1]: token[2]}, {token[1]})

    async def _remove(self, ids: Sequence[int], form: Form) -> None:
        fields = form.fields | {f"pm_actions[{number}]": "delete" for number in ids}
        response = await self.board.web.post(form.action, fields)
        if not response.redirected or not response.page.css_first("#pmFolder"):
            raise self._unusable(response, "delete", _TO_READ)

    async def _compose(self, account: str) -> tuple[Response, Form]:
        response = await self._get(f"index.php?action=pm;sa=send;u={account}")
        form = form_with(response, "to")
        if not form:
            raise self._hourly_limit(response) or self._unusable(response, "send", _TO_SEND)
        if _asks_for_captcha(response, form):
            raise self._forbidden("send", "the board asks for a CAPTCHA", _TO_SKIP_CAPTCHA)
        return response, form

    async def _send_part(self, account: str, subject: str, text: str) -> None:
        _, form = await self._compose(account)
        if not form.fields.get("to"):  # The board would report a message to nobody as sent.
            raise no_such_account()
        # By number alone: the name that is filled in may be another account's login.
        fields = form.fields | {"to": "", "bcc": "", "recipient_to[]": account}
        response = await self.board.web.post(
            form.action, fields | {"subject": subject, "message": text}
        )
        if not (response.redirected and "done=sent" in response.url):
            raise self._hourly_limit(response) or self._refusal(response)

    def _hourly_limit(self, response: Response) -> ChannelError | None:
        if not response.page.css_first("#pm_too_many_per_hour"):
            return None
        why = "it has reached the board's limit for one hour"
        return self._forbidden("send", why, _TO_SEND_MORE, HOURLY_LIMIT_WAIT)

    def _refusal(self, response: Response) -> Undeliverable:
        if flood := response.page.css_first("#pm_WaitTime_broken"):
            return flooded(text_of(flood), self.board.FLOOD_WAIT)
        said = text_of(response.page.css_first(".windowbg > span.error"))
        if said.endswith("inbox is full."):
            return box_is_full()
        if said.endswith(("blocked your personal message.", "not receive personal messages.")):
            return takes_no_messages(said)
        return other_refusal(said or self.board.complaint(response))

    async def _members_like(self, name: str) -> list[Member]:
        """Asks what the form suggests, with a wildcard for each sign that SMF may store escaped."""
        pattern = re.sub(r"[^\w -]|[\U00010000-\U0010ffff]", "*", name)
        ((key, token),) = self._session_form(await self._get(self.INBOX)).fields.items()
        response = await self._get(
            f"index.php?action=suggest;suggest_type=member;search={quote(pattern)};{key}={token};xml"
        )
        xml = response.data.decode(response.charset or "utf-8", "replace")
        if not re.search(r"<smf\b", xml) or response.status != 200:
            raise self._cannot_look_up(name, "the board suggests no names for it")
        members = [Member(name=unescape(text), id=id) for id, text in _SUGGESTION.findall(xml)]
        is_cut_short = len(members) >= _MOST_SUGGESTIONS
        if is_cut_short and not any(same_name(member.name, name) for member in members):
            raise self._cannot_look_up(name, "too many names are like it")
        return members


def _hides_messages(response: Response) -> bool:
    """Is the box in a display mode other than 'All at once'?"""
    if response.page.css_first("#pmFolder[action*=conversation]"):
        return True
    has_messages = response.page.css_first("input[id^=deletelisting]")
    return bool(has_messages) and not response.page.css_first("input[id^=deletedisplay]")


def _asks_for_captcha(response: Response, form: Form) -> bool:
    asks = any(name.startswith("pm_vv[") for name in form.names)
    return asks or bool(response.page.css_first(".g-recaptcha"))
