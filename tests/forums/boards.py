"""Small boards that set the traps of the real ones. Each has one topic, number 7."""

import json
import re
from datetime import UTC, datetime
from html import escape, unescape

from tests.forums.any_board import LOGIN_BOX, PASSWORD, Forum
from tests.forums.server import Answer

__all__ = ["LOGIN_BOX", "PASSWORD", "MyBB", "PhpBB", "Smf"]


class PhpBB(Forum):
    engine, cookie, longest, button = "phpbb", "phpbb_sid", 60_000, "post"
    topic_path, reply_path = "viewtopic.php?t=7", "posting.php?mode=reply&t=7"
    login_path, login_fields = "ucp.php?mode=login", ("username", "password")
    race_field, file_field = "topic_cur_post_id", "fileupload"
    says_stale = "The submitted form was invalid."
    says_flood = "You cannot post so soon after your last."
    form_age = 0.002
    edit_path, edit_key = "posting.php?mode=edit&p={}", "p"
    edit_button, preview_button, upload_button = "post", "preview", "add_file"
    print_path = "./viewtopic.php?t=7&view=print"
    pager = '<div class="action-bar"><div class="pagination"><ul>{}</ul></div></div>'
    page_link = '<li><a class="button" href="{}">{}</a></li>'

    def file_list(self, files):
        """Newest first, and known by their places."""
        return "".join(
            f'<input type="hidden" name="attachment_data[{n}][real_filename]" value="{name}">'
            for n, name in enumerate(reversed(files))
        )

    def remove_files(self, fields, files):
        for n, name in enumerate(list(reversed(files))):
            if f"delete_file[{n}]" in fields:
                del files[name]

    def pictures_in(self, post):
        """The names of the attachments that a post shows in its text."""
        names = list(reversed(post.files))
        return [names[int(n)] for n in re.findall(r"\[attachment=(\d+)\]", post.text)]

    def mentioned_in(self, text):
        names = re.findall(r'\[quote="((?:[^"\\]|\\.)*)"', text)
        stored = [re.sub(r"\\(.)", r"\1", name) for name in names]
        return [unescape(name) for name in stored if name == escape(unescape(name), quote=False)]

    def route(self, request):
        return {"ucp.php": "login", "posting.php": "reply", "viewtopic.php": "topic"}.get(
            request.path
        )

    def error(self, text):
        return f'<p class="error">{text}</p>' * bool(text)

    def notice(self, text):
        return self.page(f'<div id="message"><p>{text}</p></div>', True)

    def held(self):
        answer = self.notice("It will need to be approved by a moderator.")
        answer.body += '<meta http-equiv="refresh" content="10; url=index.php">'
        return answer

    def page_asked(self, request):
        return int(request.query.get("start", 0)) // self.per_page

    def page_path(self, n):
        return f"./viewtopic.php?t=7&start={n * self.per_page}"

    def code(self, text):
        return f'<div class="codebox"><p>Code:</p><pre><code>{text}</code></pre></div>'

    def box(self, post):
        name, account = escape(post.author), self.accounts[post.author]
        who = f'<a class="username" href="memberlist.php?u={account}">{name}</a>'
        who = who if account else f'<span class="username">{name}</span>'
        return (
            f'<div class="post" id="p{post.id}"><dl class="postprofile"><dt>{who}</dt></dl>'
            f'<div class="postbody"><p class="author"><time datetime="{iso(post.at)}"></time></p>'
            f'<div class="content">{self.render(post.text)}</div>'
            '<div class="signature">build 9 farms</div></div></div>'
        )

    def other(self, request, member):
        if request.path != "app.php/feed/topic/7":
            return super().other(request, member)
        entries = "".join(
            f"<entry><author><name><![CDATA[{escape(post.author)}]]></name></author>"
            f"<published>{iso(post.at)}</published><id>{self.url}viewtopic.php?p={post.id}</id>"
            '<content type="html"><![CDATA['
            + self.render(post.text).replace("\n", "")
            + f'<p>By <a href="?u={self.accounts[post.author]}">x</a> — today</p><hr />'
            "]]></content></entry>"
            for post in [post for post in reversed(self.posts) if post.approved][:15]
        )
        return Answer(f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>')


class MyBB(Forum):
    engine, cookie, longest, button = "mybb", "mybbuser", 65_535, "submit"
    topic_path, reply_path = "showthread.php?tid=7", "newreply.php?tid=7"
    login_path, login_fields = "member.php", ("username", "password")
    file_field = "attachments[]"
    says_stale, says_flood = "Authorization code mismatch.", "Please wait 12 more seconds."
    edit_path, edit_key = "editpost.php?pid={}", "pid"
    edit_button, preview_button, upload_button = "submitbutton", "previewpost", "newattachment"
    print_path = "printthread.php?tid=7"
    pager = '<div class="pagination">{}</div>'
    page_link = '<a href="{}" class="pagination_page">{}</a>'

    def review(self):
        last = escape(self.posts[-1].text[:200])
        return f'<table class="tborder"><tr><td class="trow1 scaleimages">{last}</table>'

    def file_list(self, files):
        row = '<tr id="attachment_{}"><td><span class="attachment_filename">{}</span> (1 KB)</tr>'
        return "<table>" + "".join(row.format(n, name) for name, n in files.items()) + "</table>"

    def remove_files(self, fields, files):
        for name, number in list(files.items()):
            if f"rem_{number}" in fields:
                del files[name]

    def pictures_in(self, post):
        names = {str(number): name for name, number in post.files.items()}
        return [names[n] for n in re.findall(r"attachment\.php\?aid=(\d+)\[/img\]", post.text)]

    def say(self, author, text):
        last = self.posts[-1] if self.posts else None
        merges = last and last.author == author and self.now() - last.at < 3600
        if merges and self.length(merged := f"{last.text}\n[hr]\n{text}") <= self.longest:
            last.text = merged
            return last
        return super().say(author, text)

    @property
    def judged(self):
        return [part for text in super().judged for part in text.split("\n[hr]\n")]

    def route(self, request):
        routes = {"member.php": "login", "newreply.php": "reply", "showthread.php": "topic"}
        return (routes | {"editpost.php": "reply"}).get(request.path)

    def error(self, text):
        return f'<div class="error"><ul><li>{text}</li></ul></div>' * bool(text)

    def notice(self, text):
        return self.page(f'<table class="tborder"><tr><td class="trow1">{text}</table>', True)

    def move_on(self, path):
        return Answer(f'<meta http-equiv="refresh" content="2;URL={path}">Thank you.')

    def length(self, text):
        return len(text.encode())

    def page_asked(self, request):
        return int(request.query.get("page", 1)) - 1

    def page_path(self, n):
        return f"thread-7-page-{n + 1}.html"

    def code(self, text):
        lines = text.replace("\n", "<br />\n").replace("  ", "&nbsp;&nbsp;")
        return f'<div class="codeblock"><div class="title">Code:</div><code>{lines}</code></div>'

    def box(self, post):
        name, account = escape(post.author), self.accounts[post.author]
        who = f'<a href="member.php?uid={account}">{name}</a>' if account else name
        return (
            f'<div class="post" id="post_{post.id}"><div class="author_information">{who}</div>'
            f'<div class="post_body">{self.render(post.text).replace("[hr]", "<hr>")}</div></div>'
        )


class Smf(Forum):
    engine, cookie, longest, button = "smf", "SMFCookie", 20_000, "post"
    topic_path, reply_path = "index.php?topic=7.0", "index.php?action=post2"
    login_path, login_fields = "index.php?action=login2", ("user", "passwrd")
    race_field, file_field = "last_msg", "attachment[]"
    says_stale = "Your session timed out while posting."
    has_mentions = True
    says_flood = "Your last post was less than {} seconds ago."
    edit_path, edit_key = "index.php?action=post2;msg={}", "msg"
    edit_button, preview_button, upload_button = "post", "preview", None
    print_path = "index.php?action=printpage;topic=7.0"
    pager = '<div class="pagelinks">{}</div>'
    page_link = '<a class="nav_page" href="{}">{}</a>'

    def other(self, request, member):
        if member and request.query.get("action") == "uploadAttach":
            number = self.upload(request)
            return Answer(json.dumps({"files": [{"attachID": number} if number else {}]}))
        if request.query.get("action") == "quotefast":
            (post,) = [post for post in self.posts if str(post.id) == request.query["quote"]]
            tag = f"[quote author={post.author} link=msg={post.id} date={int(post.at)}]"
            return Answer(f"<smf><quote>{escape(tag + post.text)}[/quote]</quote></smf>")
        if member and request.query.get("area") == "notification":
            alerts = ["msg_quote", "msg_mention"] if self.has_mentions else ["msg_quote"]
            return self.page("".join(f'<input name="opt_{name}">' for name in alerts), True)
        return super().other(request, member)

    def file_list(self, files):
        box = (
            '<div class="attached"><input type="checkbox" name="attach_del[]" value="{}" checked>'
            '<span class="name">{}</span></div>'
        )
        none = '<input type="hidden" name="attach_del[]" value="0">'
        return none + "".join(box.format(number, name) for name, number in files.items())

    def remove_files(self, fields, files):
        kept = [value for key, value in fields.items() if key.startswith("attach_del[")]
        for name, number in list(files.items()):
            if kept and str(number) not in kept:
                del files[name]

    def pictures_in(self, post):
        names = {str(number): name for name, number in post.files.items()}
        return [names[n] for n in re.findall(r"\[attach id=(\d+)\]", post.text)]

    def mentioned_in(self, text):
        quoted = re.findall(r"\[quote.*?link=msg=(\d+).*?\]", text)
        names = [post.author for post in self.posts if str(post.id) in quoted]
        text = re.sub(r"\[quote.*?\[/quote\]", "", text)
        for name, number in self.accounts.items() if self.has_mentions else ():
            by_name = re.search(rf"(?<!\S)@{re.escape(name)}(?!\w)", text)
            if by_name or f"[member={number}]{name}[/member]" in text:
                names.append(name)
        return names

    def route(self, request):
        is_topic = "topic" in request.query or "msg" in request.query
        action = request.query.get("action", "topic" if is_topic else "").rstrip("2")
        return action.replace("post", "reply")

    def error(self, text):
        return f'<div class="errorbox">{text}</div>' * bool(text)

    def notice(self, text, code="error"):
        box = f'<div id="fatal_error"><p id="{code}" class="padding">{text}</p></div>'
        return self.page(box, True, 403)

    def flooded(self, text):
        self.judge_posted_at = self.now()
        return self.notice(self.says_flood.format(self.flood), "post_WaitTime_broken")

    def page_asked(self, request):
        return int(request.query.get("topic", "7.0").partition(".")[2]) // self.per_page

    def page_path(self, n):
        return f"{self.url}index.php?topic=7.{n * self.per_page}"

    def code(self, text):
        lines = text.replace("\n", "<br>").replace("  ", "&nbsp; ")
        return f'<div class="codeheader">Code</div><code class="bbc_code">{lines}</code>'

    def box(self, post):
        name, account = escape(post.author), self.accounts[post.author]
        who = f'<a href="?action=profile;u={account}">{name}</a>' if account else name
        return (
            f'<div id="msg{post.id}"><div class="post_wrapper"><div class="poster"><h4>{who}</h4>'
            f'</div><div class="post"><div class="inner">{self.render(post.text)}</div></div>'
            "</div></div>"
        )


def iso(moment):
    return datetime.fromtimestamp(int(moment), UTC).isoformat()
