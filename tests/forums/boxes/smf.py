"""A small SMF with private messages."""

import re
from html import escape

from tests.forums import boards
from tests.forums.boxes.common import Boxes
from tests.forums.server import Answer


class Smf(Boxes, boards.Smf):
    """It starts by showing conversations, and then lists only each author's last message."""

    display_mode, captcha, hourly_limit = 2, False, None

    def is_about_messages(self, request):
        return request.query.get("action") in ("pm", "suggest")

    def page(self, html, member=False, status=200):
        answer = super().page(html, member, status)
        answer.body = answer.body.replace("action=logout", "action=logout;a1b2=c3d4")
        return answer

    def fatal(self, code, words):
        said = f'<div id="{code}" class="padding">{self.translate(words)}</div>'
        return self.page(f'<div id="fatal_error">{said}</div>', True, 403)

    def answer_member(self, request):
        query, action = request.query, request.query.get("sa")
        if action == "pmactions" or query["action"] == "suggest":
            if (query | request.fields).get("a1b2") != "c3d4":
                return self.fatal("session_verify_fail", "Session verification failed.")
            return self.delete_asked(request.fields) if action else self.suggest(query["search"])
        if not self.messages_on:
            return self.fatal("cannot_pm_read", "Sorry, you can't read your personal messages.")
        if action in ("send", "send2"):
            return self.compose(request)
        if request.target.endswith(";view"):
            self.display_mode = (self.display_mode + 1) % 3
        return self.folder_page(query)

    def folder_page(self, query):
        messages, start = self.inbox[::-1], int(query.get("start", 0))
        if self.display_mode == 2:
            messages = list({m.author: m for m in self.inbox}.values())[::-1]
        shown = messages[start:][: self.per_page]
        if "pmsg" in query:
            if not self.numbered(query["pmsg"]):
                return self.fatal("no_access", "You are not allowed to access this section")
            shown = [self.numbered(query["pmsg"])]
        links = "".join(
            f'<a href="{self.url}index.php?action=pm;start={at}">page</a>'
            for at in range(0, len(messages), self.per_page)
        )
        action = "?action=pm;sa=pmactions" + ";conversation" * (self.display_mode == 2)
        return self.page(
            f'<form id="pmFolder" action="{action}">'
            f'<table class="table_grid">{"".join(map(self.row, shown))}</table>'
            f'<div class="pagesection"><div class="pagelinks">{links}</div></div>'
            f"{''.join(map(self.shown, shown[:1] if self.display_mode else shown))}</form>",
            True,
        )

    def row(self, message):
        name, account = escape(message.author), self.accounts[message.author]
        who = f'<a href="?action=profile;u={account}">{name}</a>' if account else name
        return (
            f'<tr><td class="pm_subject"><a href="#">{escape(message.subject)}&nbsp;'
            f'<span class="new_posts">New</span></a></td><td class="pm_from_to">{who}</td><td>'
            f'<input name="pms[]" id="deletelisting{message.id}" value="{message.id}"></td></tr>'
        )

    def shown(self, message):
        mark = f'<input name="pms[]" id="deletedisplay{message.id}">' * (not self.display_mode)
        return (
            f'<div id="msg{message.id}"><div class="post_wrapper"><div class="post">'
            f'<div class="inner" id="msg_{message.id}">{self.render(message.text)}</div></div>'
            f'{mark}<div class="signature">build 9 farms</div></div></div>'
        )

    def delete_asked(self, fields):
        for message in self.inbox:
            if fields.get(f"pm_actions[{message.id}]") == "delete":
                self.messages.remove(message)
        return self.move_on("index.php?action=pm;f=inbox")

    def compose(self, request):
        if not self.judge_may_send:
            return self.fatal("cannot_pm_send", "You are not allowed to send personal messages.")
        sent = [message for message in self.messages if message.author == "Judge"]
        if self.hourly_limit is not None and len(sent) >= self.hourly_limit:
            return self.fatal("pm_too_many_per_hour", "You have exceeded the limit.")
        if request.method == "GET":
            return self.compose_page(self.name_of(request.query["u"]))
        fields = request.fields
        if self.is_stale(request) or self.length(fields["message"]) > self.longest:
            return self.compose_page(None, "The message cannot be taken.")
        if self.flood_left() > 0:
            self.judge_wrote_at = self.now()
            return self.fatal("pm_WaitTime_broken", f"Less than {self.message_flood} seconds ago.")
        typed = re.findall(r'[^",]+', fields["to"])
        names = [self.name_of(fields.get("recipient_to[]")), *(name.strip() for name in typed)]
        for name in dict.fromkeys(name for name in names if name in self.accounts):
            if name in self.full:
                return self.compose_page(None, f"Not sent to '{name}' as their inbox is full.")
            if name in self.takes_none:
                return self.compose_page(None, f"User '{name}' has blocked your personal message.")
            self.deliver(name, fields)
        return self.move_on("index.php?action=pm;f=inbox;done=sent")

    def compose_page(self, name, error=""):
        to = escape(f'"{name}"') if name else ""
        controls = f'<input name="to" value="{to}"><textarea name="message"></textarea>'
        controls += '<input name="pm_vv[code]">' * self.captcha
        words = escape(self.translate(error))
        said = f'<div class="windowbg"><span class="error">{words}</span></div>'
        return self.page(
            said * bool(error) + self.form("index.php?action=pm;sa=send2", controls), True
        )

    def suggest(self, typed):
        pattern = ".*".join(map(re.escape, typed.split("*")))
        items = "".join(
            f'<item id="{account}"><![CDATA[{escape(name)}]]></item>'
            for name, account in self.accounts.items()
            if account and re.match(pattern, escape(name), re.I)
        )
        return Answer(f"<smf><items>{items}</items></smf>")
