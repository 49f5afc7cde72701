"""Small boards that set the traps of the real ones. Each has one topic, number 7."""

import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape
from itertools import count

from tests.forums.server import Answer, Server

PASSWORD = "sesame & <co>"
LOGIN_BOX = '<form action="quick"><input type="password" name="quick_password"></form>'


@dataclass
class Post:
    id: int
    author: str
    text: str
    at: float
    files: list = field(default_factory=list)
    approved: bool = True


class Forum(Server):
    """What the three engines have in common."""

    per_page = 5
    form_age = 0
    race_field = None

    def __init__(self, now=time.time):
        super().__init__()
        self.now, self.thread = now, self.url + self.topic_path
        self.posts, self.accounts, self.sessions, self.tokens = [], {}, {}, {}
        self.private = self.locked = self.moderated = self.refuses_files = False
        self.flood, self.judge_posted_at, self.wrong_passwords = 0, 0, 0
        self.before_reply = lambda: None
        self._numbers = count(100)
        self.say("Keeper", "A game will be played here.").at -= 3600

    def say(self, author, text):
        self.accounts.setdefault(author, next(self._numbers))
        self.posts.append(Post(next(self._numbers), author, text, self.now()))
        return self.posts[-1]

    @property
    def judged(self):
        """What the judge has posted."""
        return [post.text for post in self.posts if post.author == "Judge"]

    def answer(self, request):
        cookie = request.headers.get("cookie", "").partition("=")[2]
        member = self.sessions.get(cookie) == request.headers["user-agent"]
        route = self.route(request)
        if route == "login":
            return self.log_in(request) if request.method == "POST" else self.login_page()
        if not member and (self.private or route == "reply"):
            return self.page(LOGIN_BOX)
        if route == "reply":
            return self.take_reply(request) if request.method == "POST" else self.reply_page()
        if route == "topic":
            return self.topic_page(request, member)
        return self.other(request, member)

    def other(self, request, member):
        return self.page("The index", member)

    def page(self, html, member=False, status=200):
        way_out = '<a href="x?action=logout">Leave</a>' * member
        return Answer(f"<html><body>{way_out}<div id=content>{html}</div></body></html>", status)

    def form(self, action, controls):
        token = str(next(self._numbers))
        self.tokens[token] = time.monotonic()
        hidden = f'<input type="hidden" name="token" value="{token}">'
        return f'<form method="post" action="{action}">{hidden}{controls}</form>'

    def is_stale(self, request):
        issued = self.tokens.pop(request.fields.get("token"), None)
        return issued is None or time.monotonic() - issued < self.form_age

    def login_page(self, error=""):
        user, password = self.login_fields
        controls = f'<input name="{user}"><input type="password" name="{password}">'
        return self.page(self.form(self.login_path, self.error(error) + controls))

    def log_in(self, request):
        if self.is_stale(request):
            return self.login_page(self.says_stale)
        if [request.fields[name] for name in self.login_fields] != ["Judge", PASSWORD]:
            self.wrong_passwords += 1
            return self.login_page("That password is incorrect.")
        session = str(next(self._numbers))
        self.sessions[session] = request.headers["user-agent"]
        answer = self.move_on("index.php")
        answer.headers["Set-Cookie"] = f"{self.cookie}={session}; path=/"
        return answer

    def move_on(self, path):
        return Answer("", 302, {"Location": self.url + path})

    def reply_page(self, error=""):
        if self.locked:
            return self.notice("This topic is locked.")
        controls = (
            f'<textarea name="message"></textarea><input type="file" name="{self.file_field}">'
            f'<input type="submit" name="preview" value="Preview">'
            f'<input type="hidden" name="{self.race_field}" value="{self.posts[-1].id}">'
        )
        return self.page(self.form(self.reply_path, self.error(error) + controls), True)

    def take_reply(self, request):
        self.before_reply()
        fields, last = request.fields, str(self.posts[-1].id)
        if self.locked or "preview" in fields or self.button not in fields:
            return self.reply_page()
        if self.is_stale(request):
            return self.reply_page(self.says_stale)
        if self.race_field and fields.get(self.race_field, last) != last:
            return self.reply_page()
        if self.now() - self.judge_posted_at < self.flood:
            return self.flooded()
        if self.length(fields["message"]) > self.longest:
            return self.reply_page("The message is too long.")
        if request.files and self.refuses_files:
            return self.reply_page("The extension png is not allowed.")
        self.judge_posted_at = self.now()
        post = self.say("Judge", fields["message"])
        post.files += [name for key, name, _ in request.files if key == self.file_field]
        post.approved = not self.moderated
        return self.held() if self.moderated else self.move_on(self.topic_path)

    def flooded(self):
        return self.reply_page(self.says_flood)

    def held(self):
        return self.move_on("index.php")

    def length(self, text):
        return len(text)

    def topic_page(self, request, member):
        shown = [post for post in self.posts if post.approved]
        pages, at = range(-(-len(shown) // self.per_page)), self.page_asked(request)
        near = [n for n in pages if n != at and (abs(n - at) == 1 or n in (0, pages[-1]))]
        links = "".join(f'<a href="{escape(self.page_path(n))}">{n + 1}</a>' for n in near)
        boxes = map(self.box, shown[at * self.per_page :][: self.per_page])
        return self.page(links + "".join(boxes) + LOGIN_BOX * (not member), member)

    def render(self, text):
        """As on the real boards, a tag that is not known stays as it was typed."""
        html = ""
        for n, piece in enumerate(re.split(r"(?s)\[code\](.*?)\[/code\]", escape(text))):
            if n % 2:
                html += self.code(piece.strip("\n"))
                continue
            for pattern, replacement in (
                (r"\[(/?[biu])\]", r"<\1>"),
                (r"\[color=#?\w+\](.*?)\[/color\]", r"<span>\1</span>"),
                (r"\[url=(.*?)\](.*?)\[/url\]", r'<a href="\1">\2</a>'),
                (r"\[quote\]", f"<blockquote><cite>{time.monotonic()} seconds ago</cite>"),
                (r"\[/quote\]", "</blockquote>"),
                (r"\[(/?)list\]\n?", r"<\1ul>"),
                (r"\[\*\]", "<li>"),
                (r"\n", "<br>\n"),
            ):
                piece = re.sub(pattern, replacement, piece)
            html += piece
        return html


class PhpBB(Forum):
    engine, cookie, longest, button = "phpbb", "phpbb_sid", 60_000, "post"
    topic_path, reply_path = "viewtopic.php?t=7", "posting.php?mode=reply&t=7"
    login_path, login_fields = "ucp.php?mode=login", ("username", "password")
    race_field, file_field = "topic_cur_post_id", "fileupload"
    says_stale = "The submitted form was invalid."
    says_flood = "You cannot post so soon after your last."
    form_age = 0.002

    def route(self, request):
        return {"ucp.php": "login", "posting.php": "reply", "viewtopic.php": "topic"}.get(
            request.path
        )

    def error(self, text):
        return f'<p class="error">{text}</p>' * bool(text)

    def notice(self, text):
        return self.page(f'<div id="message"><p>{text}</p></div>', True)

    def held(self):
        return self.notice("It will need to be approved by a moderator.")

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
        return routes.get(request.path)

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

    def route(self, request):
        action = request.query.get("action", "topic" * ("topic" in request.query)).rstrip("2")
        return action.replace("post", "reply")

    def error(self, text):
        return f'<div class="errorbox">{text}</div>' * bool(text)

    def notice(self, text):
        return self.page(f'<div id="fatal_error"><p class="padding">{text}</p></div>', True, 403)

    def flooded(self):
        self.judge_posted_at = self.now()
        return self.notice(f"Your last post was less than {self.flood} seconds ago.")

    def page_asked(self, request):
        return int(request.query["topic"].partition(".")[2]) // self.per_page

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
