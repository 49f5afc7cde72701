"""MyBB's private messages. Every folder counts against the quota, the trash can too."""

import json
import re
from collections.abc import Sequence
from urllib.parse import urlencode

from selectolax.lexbor import LexborNode

from ....markup import inert
from ....messages import Member, PrivateMessage, Undeliverable
from ....pages.bodies import text_of
from ..forms import Form, form_with
from ..web import Response
from .box import Entry, Listing, MessageBox, author_in, same_name
from .refusals import box_is_full, flooded, no_such_account, other_refusal, takes_no_messages

_TRASH = "private.php?fid=4"
_MOST_SUGGESTIONS = 15
_CODE = re.compile(r"\[code\](.*?)\[/code\]", re.I | re.S)
_TO_READ = "Enable private messaging, and give the account's group 'Can use private messaging'."
_TO_SEND = "Enable private messaging, and give the account's group 'Can send private messages'."


class MyBBBox(MessageBox):
    INBOX = "private.php?fid=0"
    MESSAGE_URL = "private.php?action=read&pmid={id}"
    BODY = "#posts .post_body"

    async def _listing(self, address: str) -> Listing:
        response = await self._get(address)
        folder, form = response.page.css_first("form[name=pmForm]"), form_with(response, "moveto")
        if not folder or not form:
            raise self._unusable(response, "read", _TO_READ)
        entries = [self._entry(row) for row in folder.css("tr:has(> td > input[name^='check['])")]
        if not entries and folder.css_first("a[href*='action=read']"):
            raise self._changed_theme("its list of messages cannot be read")
        link = response.page.css_first("a.pagination_next")
        return Listing(entries, form, link.attributes.get("href") if link else None)

    def _entry(self, row: LexborNode) -> Entry:
        title = row.css_first("td > a[href*='action=read']")
        sender = row.css_first("td:has(> a[href*='action=read']) + td")
        number = re.search(r"pmid=(\d+)", title.attributes["href"] or "") if title else None
        if not number or not sender:
            raise self._changed_theme("a message lacks its number, author or subject")
        return Entry(int(number[1]), author_in(sender), text_of(title))

    async def _complete(self, message: PrivateMessage, response: Response) -> PrivateMessage:
        """Restores the tabs and first indents of code boxes, from the form for forwarding."""
        if "[code]" not in message.body:
            return message
        form = await self._get(f"private.php?action=send&do=forward&pmid={message.id}")
        source = form.page.css_first("textarea[name=message]")
        typed: dict[str, list[str]] = {}
        for code in _CODE.findall(source.text() if source else ""):
            typed.setdefault(_unspaced(inert(code)), []).append(inert(code).strip("\n"))

        def as_typed(shown: re.Match[str]) -> str:
            alike = typed.get(_unspaced(shown[1]))
            return f"[code]{alike.pop(0)}[/code]" if alike else shown[0]

        return message.model_copy(update={"body": _CODE.sub(as_typed, message.body)})

    async def _remove(self, ids: Sequence[int], form: Form) -> None:
        """Moves messages to the trash can, and empties that of all but the newest.

        On SQLite the highest id is given out again once it is free, and would pass for an old one.
        """
        await self._press_delete(ids, form)
        emptied: set[int] = set()
        while True:
            trash = await self._listing(_TRASH)
            older = sorted({entry.id for entry in trash.entries} - emptied)[:-1]
            if not older:
                return
            await self._press_delete(older, trash.form)
            emptied.update(older)

    async def _press_delete(self, ids: Sequence[int], form: Form) -> None:
        fields = form.fields | {f"check[{number}]": "1" for number in ids} | {"delete": "Delete"}
        response = await self.board.web.post(form.action, fields)
        if not _is_done(response):
            raise self._unusable(response, "delete", _TO_READ)

    async def _compose(self, account: str) -> tuple[Response, Form]:
        response = await self._get(f"private.php?action=send&uid={account}")
        form = form_with(response, "to")
        if not form or not response.page.css_first("textarea[name=to]"):
            raise self._unusable(response, "send", _TO_SEND)
        return response, form

    async def _send_part(self, account: str, subject: str, text: str) -> None:
        """The form takes only names, and fills in the one that the account has now."""
        response, form = await self._compose(account)
        to = response.page.css("textarea[name=to]")[0]
        name = to.text().strip().removesuffix(",")
        if not name:
            raise no_such_account()
        if "," in name:
            raise Undeliverable("MyBB cannot address a name that has a comma in it.", final=True)
        # Without the ticked options there is no signature, no read receipt and no copy.
        fields = {key: value for key, value in form.fields.items() if "options[" not in key}
        fields |= {"to": name, "subject": subject, "message": text, "submit": "Send Message"}
        response = await self.board.web.post(form.action, fields | {"options[disablesmilies]": "1"})
        if _is_done(response):
            return
        if not form_with(response, "to") and "already submitted" in self.board.complaint(response):
            return  # An earlier attempt arrived, although its answer did not.
        raise self._refusal(response, name)

    def _refusal(self, response: Response, name: str) -> Undeliverable:
        """In any language, an error about the recipient has their name, and a flood a number."""
        errors = [text_of(item) for item in response.page.css("div.error li")]
        for said in errors:
            words = said.replace(name, "", 1)
            if "private message quota" in words:
                return box_is_full()
            if re.search("ignore list|buddy list|messaging disabled", words):
                return takes_no_messages(said)
        for said in errors:
            is_about_them = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", said)
            if "too quickly" in said or (not is_about_them and len(re.findall(r"\d+", said)) == 1):
                return flooded(said, self.board.FLOOD_WAIT)
        return other_refusal(" ".join(errors) or self.board.complaint(response))

    async def _members_like(self, name: str) -> list[Member]:
        members = await self._suggestions(name, name, anywhere=False)
        piece = max(re.split(r"[_%\\]", name), key=len)
        if not members and piece != name:  # On SQLite, a search with these signs finds nothing.
            return await self._suggestions(name, piece, anywhere=not name.startswith(piece))
        return members

    async def _suggestions(self, name: str, piece: str, anywhere: bool) -> list[Member]:
        """The accounts that the board offers to someone who has typed `piece` of a name."""
        query = {"action": "get_users", "query": piece, "search_type": 2 if anywhere else 0}
        response = await self._get("xmlhttp.php?" + urlencode(query))
        try:
            found = json.loads(response.data)
            members = [Member(name=user["text"], id=str(user["uid"])) for user in found]
        except (ValueError, TypeError, KeyError):
            raise self._cannot_look_up(name, "the board suggests no names for it") from None
        is_cut_short = len(members) >= _MOST_SUGGESTIONS
        if is_cut_short and not any(same_name(member.name, name) for member in members):
            raise self._cannot_look_up(name, "too many names are like it")
        return members


def _is_done(response: Response) -> bool:
    """The board leads back to the box, at once or by way of a page that says so."""
    if response.redirected:
        return bool(response.page.css_first("form[name=pmForm]"))
    return bool(response.page.css_first("meta[http-equiv=refresh][content*='private.php']"))


def _unspaced(text: str) -> str:
    return "".join(text.split())
