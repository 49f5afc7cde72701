"""A small MyBB with private messages."""

import json
from html import escape

from tests.forums import boards
from tests.forums.boxes.common import Boxes
from tests.forums.server import Answer


class MyBB(Boxes, boards.MyBB):
    """Deleted messages go to the trash can, and names are addressed in a list with commas."""

    def is_about_messages(self, request):
        return request.path in ("private.php", "xmlhttp.php")

    def answer_member(self, request):
        query = request.query | request.fields
        action = query.get("action")
        if action == "get_users":
            return self.suggest(query["query"].lower(), query["search_type"] == "2")
        if not self.messages_on:
            return self.says("You cannot use private messages as they have been disabled.")
        if action in ("send", "do_send") and not self.judge_may_send:
            return self.says("You do not have permission to access this page.", 403)
        if request.method == "POST" and self.is_stale(request):
            return self.says(self.says_stale)
        if action == "send":
            quoted = self.numbered(query.get("pmid"))
            to = self.name_of(query.get("uid")) or ""
            return self.compose_page(
                f"{to}, ", f"[quote]\n{quoted.text}\n[/quote]" if quoted else ""
            )
        if action == "do_send":
            return self.take_message(request.fields)
        if action == "do_stuff":
            return self.delete_checked(request.fields)
        return self.message_page(query["pmid"]) if action == "read" else self.folder_page(query)

    def folder_page(self, query):
        folder, page = query.get("fid", "0"), int(query.get("page", 1))
        messages = self.folder("trash" if folder == "4" else "inbox")[::-1]
        rows = "".join(map(self.row, messages[(page - 1) * self.per_page :][: self.per_page]))
        form = self.form(
            "private.php",
            f'<table>{rows}</table><input type="submit" name="moveto">'
            '<input type="hidden" name="action" value="do_stuff">',
        )
        link = (
            f'<a class="pagination_next" href="private.php?fid={folder}&amp;page={page + 1}"></a>'
        )
        has_more = page * self.per_page < len(messages)
        return self.page(form.replace("<form", '<form name="pmForm"') + link * has_more, True)

    def row(self, message):
        name, account = escape(message.author), self.accounts[message.author]
        who = f'<a href="member.php?action=profile&amp;uid={account}">{name}</a>'
        return (
            f'<tr><td><a href="private.php?action=read&amp;pmid={message.id}">'
            f"{escape(message.subject)}</a></td><td>{who if account else name}</td>"
            f'<td><input type="checkbox" name="check[{message.id}]" value="1"></td></tr>'
        )

    def code(self, text):
        return super().code(text.lstrip(" ").replace("\t", "    "))

    def message_page(self, number):
        if not (message := self.numbered(number)):
            return self.says("Invalid PM")
        return self.page(
            f'<div id="posts"><div class="post" id="post_"><div class="post_body">'
            f"{self.render(message.text)}</div>"
            '<div class="signature">build 9 farms</div></div></div>',
            True,
        )

    def delete_checked(self, fields):
        for message in self.inbox + self.folder("trash"):
            if f"check[{message.id}]" in fields and "delete" in fields:
                if message.folder == "trash":
                    self.messages.remove(message)
                message.folder = "trash"
        return self.move_on("private.php")

    def compose_page(self, to, text="", errors=()):
        controls = (
            f'<textarea name="to">{escape(to)}</textarea><input name="subject">'
            f'<textarea name="message">{escape(text)}</textarea>'
            '<input type="checkbox" name="options[savecopy]" value="1" checked>'
            '<input type="hidden" name="action" value="do_send">'
        )
        said = "".join(self.error(escape(error)) for error in errors)
        return self.page(said + self.form("private.php", controls), True)

    def take_message(self, fields):
        names = [name.strip() for name in fields["to"].split(",") if name.strip()]
        sent = [(m.subject, m.text) for name in names for m in self.messages_to(name)]
        if (fields["subject"], fields["message"]) in sent:
            return self.says("You have already submitted the same private message.")
        errors = []
        if (left := self.flood_left()) > 0:
            errors.append(self.translate("Sent too quickly. Wait {} more seconds.").format(left))
        if self.length(fields["message"]) > self.longest:
            errors.append(f"The limit is {self.longest} (currently {len(fields['message'])}).")
        for name in names:
            if name in self.takes_none:
                errors.append(self.translate("{} has private messaging disabled.").format(name))
            if name in self.full:
                errors.append(self.translate("{} is at their private message quota.").format(name))
        if errors:
            return self.compose_page(fields["to"], fields["message"], errors)
        for name in names:
            self.deliver(name, fields)
        if "options[savecopy]" in fields:
            self.add_message("Judge", "Judge", fields["subject"], fields["message"], {}, "sent")
        return self.move_on("private.php")

    def suggest(self, typed, anywhere):
        """As on SQLite, where an underscore matches nothing."""
        if len(typed) < 2:
            return Answer("")
        found = [
            {"uid": account, "id": name, "text": name}
            for name, account in sorted(self.accounts.items())
            if account and "_" not in typed
            if (typed in name.lower() if anywhere else name.lower().startswith(typed))
        ]
        return Answer(json.dumps(found[:15]))
