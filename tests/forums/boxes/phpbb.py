"""A small phpBB with private messages."""

import re
from html import escape

from tests.forums import boards
from tests.forums.boxes.common import Boxes
from tests.forums.server import Answer


class PhpBB(Boxes, boards.PhpBB):
    """Posts and messages share one flood timer. A full box is hidden from the sender."""

    box_size, yes = 50, "Yes"

    def message(self, author, subject, text, files=None):
        message = super().message(author, subject, text, files)
        message.folder = "new"
        return message

    def is_about_messages(self, request):
        return request.query.get("i") == "pm" or request.path.endswith(("list.php", "file.php"))

    def answer_member(self, request):
        query = request.query
        if request.path == "memberlist.php":
            return self.profile(query["un"])
        if request.path == "download/file.php":
            number, place = divmod(int(query["id"]), 100)
            return Answer([list(self.numbered(str(number)).files.values())[place]])
        if not self.messages_on:
            return self.says("Private messaging has been disabled on this board.")
        if query.get("mode") == "compose":
            return self.compose(request)
        if "submit_mark" in request.fields:
            return self.delete_marked(request.fields)
        self.place_new("release" in query)
        return self.message_page(query["p"]) if "p" in query else self.folder_page(query)

    def place_new(self, release):
        """All or none are let in, and an empty box takes any number."""
        new = self.folder("new") + (self.folder("held") if release else [])
        is_full = self.inbox and len(self.inbox) + len(new) > self.box_size
        for message in new:
            message.folder = "held" if is_full else "inbox"

    def folder_page(self, query):
        start = int(query.get("start", 0))
        rows = "".join(map(self.row, self.inbox[::-1][start:][: self.per_page]))
        html = f'<ul class="pmlist">{rows}</ul><input type="submit" name="submit_mark">' * bool(
            rows
        )
        if start + self.per_page < len(self.inbox):
            html += '<div class="pagination"><ul><li class="next"></li></ul></div>'
        if self.folder("held"):
            html += '<div class="notice"><a href="ucp.php?i=pm&amp;release=1">Release</a></div>'
        token = '<input type="hidden" name="form_token" value="t">'
        return self.page(f'<form id="viewfolder">{html}{token}</form>', True)

    def row(self, message):
        name, account = escape(message.author), self.accounts[message.author]
        who = f'<a class="username" href="memberlist.php?u={account}">{name}</a>'
        if not account:
            who = f'<em class="small">No longer here.</em><span class="username">{name}</span>'
        link = "mode=compose&amp;action=delete" if message.withdrawn else "mode=view"
        return (
            f'<li><a class="topictitle" href="ucp.php?{link}">{escape(message.subject)}</a>{who}'
            f'<input type="checkbox" name="marked_msg_id[]" value="{message.id}"></li>'
        )

    def message_page(self, number):
        message = self.numbered(number)
        if not message or message.withdrawn:
            return self.says("The message is gone.")
        files = "".join(
            f'<dl class="file"><dt><a href="./download/file.php?id={message.id * 100 + n}">'
            f"{escape(name)}</a></dt></dl>"
            for n, name in enumerate(message.files)
        )
        return self.page(
            f'<div id="post-{number}" class="post pm"><div class="postbody">'
            f'<div class="content">{self.render(message.text)}</div>{files}'
            '<div class="signature">build 9 farms</div></div></div>',
            True,
        )

    def delete_marked(self, fields):
        if fields.get("confirm") != self.translate(self.yes):
            hidden = "".join(
                f'<input type="hidden" name="{name}" value="{value}">'
                for name, value in fields.items()
            )
            button = f'<input type="submit" name="confirm" value="{self.translate(self.yes)}">'
            return self.page(self.form("ucp.php?i=pm", hidden + button), True)
        for name, value in fields.items():
            if name.startswith("marked_msg_id[") and (message := self.numbered(value)):
                self.messages.remove(message)
        return self.done()

    def done(self):
        return self.page('<meta http-equiv="refresh" content="3; url=ucp.php?i=pm">', True)

    def compose(self, request):
        if not self.judge_may_send:
            return self.page('<form id="viewfolder"><p>You may not send.</p></form>', True)
        fields = request.fields
        listed = re.findall(r"address_list\[u\]\[(\d+)\]", " ".join(fields))
        name = self.name_of(request.query.get("u") or listed[0])
        if not name or name in self.takes_none:
            return self.compose_page(None, "Some users couldn't be added.")
        if request.method == "GET":
            return self.compose_page(name)
        issued = self.tokens.get(fields["token"])
        if self.is_stale(request):
            return self.compose_page(name, self.says_stale)
        self.tokens[fields["token"]] = issued  # A form can be sent more than once.
        if self.length(fields["message"]) > self.longest:
            return self.compose_page(name, "Your message contains too many characters.")
        if "preview" in fields:
            return self.page('<div class="post" id="preview"></div>', True)
        if self.flood_left() > 0 or self.now() - self.judge_posted_at < self.flood:
            return self.compose_page(name, self.says_flood)
        self.judge_posted_at = self.now()
        self.deliver(name, fields).folder = "held" if name in self.full else "inbox"
        return self.done()

    def compose_page(self, name, error=""):
        controls = self.error(self.translate(error))
        controls += '<input name="subject"><textarea name="message"></textarea>'
        if name:
            address = f"address_list[u][{self.accounts[name]}]"
            controls += f'<input type="hidden" name="{address}" value="to">'
        return self.page(self.form("ucp.php?i=pm&amp;mode=compose", controls), True)

    def profile(self, asked):
        for name, account in self.accounts.items():
            if account and name.lower() == asked.lower():
                return self.page(
                    f'<link rel="canonical" href="memberlist.php?mode=viewprofile&amp;u={account}">'
                    f'<dl class="profile-details"><dd><span>{escape(name)}</span></dd></dl>',
                    True,
                )
        return self.says("The requested user does not exist.", 404)
