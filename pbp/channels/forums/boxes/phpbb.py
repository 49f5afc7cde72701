"""phpBB's private messages.

A message is delivered when its recipient next opens the box, and until then its sender can edit or
withdraw it. So the judge's copy in the outbox must stay. It counts against no quota, and the board
trims the sent box itself. A full box holds messages back, and their sender is not told.
"""

import asyncio
import re
from collections.abc import Sequence
from urllib.parse import urlencode

from selectolax.lexbor import LexborNode

from .... import urls
from ....messages import Member, PrivateMessage, Undeliverable, as_guest
from ....pages.bodies import text_of
from ..forms import Form, form_with
from ..web import PageError, Response
from .box import Entry, Listing, MessageBox
from .refusals import Flooded, other_refusal, takes_no_messages

MOST_FILES = 5
LARGEST_FILE = 1_000_000
_TO_READ = "Switch private messaging on, and give the account 'Can read private messages'."
_TO_SEND = (
    "Switch private messaging on, take the account out of 'Newly registered users', "
    "and give it 'Can send private messages'."
)
_TO_SEE_PROFILES = "Give the account 'Can view profiles, memberlist and online list'."
_TO_DELETE = "Give the account 'Can remove private messages from own folder'."


class PhpBBBox(MessageBox):
    # Always with `release`, or a later message could come in while an earlier one is still held.
    INBOX = "ucp.php?i=pm&folder=inbox&release=1"
    MESSAGE_URL = "ucp.php?i=pm&mode=view&f=0&p={id}&release=1"
    BODY = "#post-{id} .postbody .content"

    async def _listing(self, address: str) -> Listing:
        response = await self._get(address)
        folder, form = response.page.css_first("form#viewfolder"), form_with(response, "form_token")
        if not folder or not form:
            raise self._unusable(response, "read", _TO_READ)
        entries = [self._entry(row) for row in folder.css("ul.pmlist > li")]
        if not entries and folder.css_first("[name^=marked_msg_id], [name=submit_mark]"):
            raise self._changed_theme("its list of messages cannot be read")
        older = None
        if folder.css_first(".pagination .next"):
            # The pages overlap, since messages of one second change places from page to page.
            start = int(address.partition("&start=")[2] or 0) + max(len(entries) * 4 // 5, 1)
            older = f"{self.INBOX}&start={start}"
        holds_back = bool(folder.css_first(".notice a[href*='release=1']"))
        return Listing(entries, form, older, holds_back)

    def _entry(self, row: LexborNode) -> Entry:
        mark, title = row.css_first("input[name^=marked_msg_id]"), row.css_first("a.topictitle")
        number = (mark.attributes.get("value") if mark else None) or ""
        name = row.css_first("[class^=username]")
        if not number.isdecimal() or not title or not name:
            raise self._changed_theme("a message lacks its number, author or subject")
        if account := urls.account_in(name.attributes.get("href") or ""):
            author = Member(name=text_of(name), id=account)
        elif row.css_first("em.small"):  # The note that the account has been deleted.
            author = Member(name=as_guest(text_of(name)))
        else:
            raise self._forbidden("read", "it is not shown who wrote them", _TO_SEE_PROFILES)
        withdrawn = "action=delete" in (title.attributes.get("href") or "")
        return Entry(int(number), author, text_of(title), withdrawn)

    async def _complete(self, message: PrivateMessage, response: Response) -> PrivateMessage:
        """Fetches the attachments. Pictures are shown without such a link, and are left."""
        links = response.page.css(f"#post-{message.id} dl.file > dt > a[href*='file.php']")
        names = {
            found[1]: text_of(link)
            for link in links
            if (found := re.search(r"[?&]id=(\d+)", link.attributes["href"] or ""))
        }
        if len(names) > MOST_FILES:
            return _damaged(message, f"It has more than {MOST_FILES} attachments.")
        if len(set(names.values())) < len(names):
            return _damaged(message, "Two of its attachments have the same name.")
        files = {}
        for number, name in names.items():
            try:
                file = await self.board.web.get(f"download/file.php?id={number}")
            except PageError:
                file = None
            if not file or file.status != 200 or len(file.data) > LARGEST_FILE:
                return _damaged(
                    message,
                    f"An attachment is larger than {LARGEST_FILE // 10**6} MB, "
                    "or the board would not hand it over.",
                )
            files[name] = file.data
        return message.model_copy(update={"files": files})

    async def _remove(self, ids: Sequence[int], form: Form) -> None:
        fields = {"cur_folder_id": "0", "mark_option": "delete_marked", "submit_mark": "Go"}
        fields |= {f"marked_msg_id[{n}]": str(number) for n, number in enumerate(ids)}
        response = await self.board.web.post(self.INBOX, fields)
        question = form_with(response, "confirm")
        yes = response.page.css_first("input[name=confirm]")
        if question and yes:
            # The board compares the button's label with its own word for yes.
            answer = question.fields | {"confirm": yes.attributes.get("value") or ""}
            response = await self.board.web.post(question.action, answer)
        if not _is_done(response):
            raise self._unusable(response, "delete", _TO_DELETE)

    async def _compose(self, account: str) -> tuple[Response, Form]:
        response = await self._get(f"ucp.php?i=pm&mode=compose&u={account}")
        form = form_with(response, "message")
        if not form and response.page.css_first("form#viewfolder"):
            raise self._forbidden("send", "the board does not allow it", _TO_SEND)
        if not form:
            raise self._unusable(response, "send", _TO_SEND)
        return response, form

    async def _send_part(self, account: str, subject: str, text: str) -> None:
        response, form = await self._compose(account)
        if f"address_list[u][{account}]" not in form.fields:
            raise takes_no_messages(self.board.complaint(response))
        fields = form.fields | {"subject": subject, "message": text}
        fields |= {"disable_smilies": "on", "disable_magic_url": "on"}
        fields.pop("attach_sig", None)
        await asyncio.sleep(self.board.FORM_AGE)
        response = await self.board.web.post(form.action, fields | {"post": "Submit"})
        if not _is_done(response):
            raise await self._refusal(response, form.action, fields)

    async def _refusal(
        self, response: Response, action: str, fields: dict[str, str]
    ) -> Undeliverable:
        """A preview makes every check but flood control, which tells that apart in any language."""
        said = self.board.complaint(response)
        if said and form_with(response, "message"):
            preview = await self.board.web.post(action, fields | {"preview": "Preview"})
            if preview.page.css_first("#preview"):
                return Flooded(self.board.FLOOD_WAIT)
        return other_refusal(said)

    async def _members_like(self, name: str) -> list[Member]:
        response = await self._get(
            "memberlist.php?" + urlencode({"mode": "viewprofile", "un": name})
        )
        page = response.page
        spelt, link = page.css_first(".profile-details dd span"), page.css_first("[rel=canonical]")
        number = re.search(r"\bu=(\d+)", link.attributes.get("href") or "") if link else None
        if spelt and number:
            return [Member(name=text_of(spelt), id=number[1])]
        said = self.board.complaint(response)
        if said and response.status == 404:
            return []
        why = f'the board said "{said}"' if said else "no profile is shown"
        raise self._cannot_look_up(name, f"{why}. {_TO_SEE_PROFILES.rstrip('.')}")


def _is_done(response: Response) -> bool:
    """The board confirms on a page that soon leads back to the box."""
    return bool(response.page.css_first("meta[http-equiv=refresh][content*='i=pm']"))


def _damaged(message: PrivateMessage, why: str) -> PrivateMessage:
    return message.model_copy(update={"damage": message.damage or why})
