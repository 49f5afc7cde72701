"""What the small boards of all engines have in common."""

import re
import time
from dataclasses import dataclass, field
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
    files: dict = field(default_factory=dict)
    """The ids of its attachments, by their names."""
    approved: bool = True
    edits: int = 0


class Forum(Server):
    """A board with one topic, number 7. An engine gives it its addresses and markup."""

    per_page = 5
    form_age = 0
    race_field = None
    says_too_long = "The message is too long."

    def __init__(self, now=time.time):
        super().__init__()
        self.now, self.thread = now, self.url + self.topic_path
        self.posts, self.accounts, self.sessions, self.tokens = [], {}, {}, {}
        self.private = self.locked = self.moderated = self.refuses_files = False
        self.flood, self.judge_posted_at, self.wrong_passwords = 0, 0, 0
        self.forbids_edits = False
        self.uploads, self.unposted = [], {}
        """The name of each file that was ever taken, and the ids of those in no post yet."""
        self.notified = []
        """The name of each member whom the board told of a post of the judge's."""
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
        if route == "reply" and request.method == "POST":
            return self.take_reply(request)
        if route == "reply":
            return self.reply_page("", self.edited_by(request))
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
        issued = self.tokens.get(request.fields.get("token"))
        if self.engine == "smf":  # Only there can a form not be sent twice.
            self.tokens.pop(request.fields.get("token"), None)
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

    def edited_by(self, request):
        """The post that a request is to edit, None for a reply, or False if there is none."""
        number = request.query.get(self.edit_key)
        return number and next((post for post in self.posts if str(post.id) == number), False)

    def reply_page(self, error="", post=None, text=None):
        """The form for a reply, or for editing `post`."""
        if self.locked:
            return self.notice("This topic is locked.")
        if post is False:
            return self.notice("Der Beitrag existiert nicht.")
        if post and (self.forbids_edits or post.author != "Judge"):
            return self.notice("Du kannst diesen Beitrag nicht mehr ändern.")
        if text is None:
            text, self.unposted = post.text if post else "", {}
        controls = (
            f'<textarea name="message">{escape(text)}</textarea>'
            f'<input type="file" name="{self.file_field}">'
            f'<input type="submit" name="{self.preview_button}" value="Preview">'
            f'<input type="hidden" name="{self.race_field}" value="{self.posts[-1].id}">'
        ) + self.file_list((post.files if post else {}) | self.unposted)
        action = self.edit_path.format(post.id) if post else self.reply_path
        return self.page(self.form(action, self.error(error) + controls) + self.review(), True)

    def review(self):
        """The latest posts, as they are shown below the form."""
        return ""

    def take_reply(self, request):
        fields, post = request.fields, self.edited_by(request)
        text = fields["message"]
        is_sent = (self.edit_button if post else self.button) in fields
        if is_sent and not post:
            self.before_reply()
        if self.locked or post is False or (post and self.forbids_edits):
            return self.reply_page("", post)
        if self.is_stale(request):
            return self.reply_page(self.says_stale, post, text)
        if self.upload_button in fields:
            taken = self.upload(request)
            return self.reply_page("" if taken else "No png, please.", post, text)
        self.remove_files(fields, post.files if post else self.unposted)
        if self.length(text) > self.longest:
            return self.reply_page(self.says_too_long, post, text)
        if self.preview_button in fields or not is_sent:
            return self.reply_page("", post, text)
        if post:
            post.text, post.edits = text, post.edits + 1
            return self.store(post, text)
        last = str(self.posts[-1].id)
        if self.race_field and fields.get(self.race_field, last) != last:
            return self.reply_page("", None, text)
        if self.now() - self.judge_posted_at < self.flood:
            return self.flooded(text)
        self.judge_posted_at = self.now()
        return self.store(self.say("Judge", text), text)

    def store(self, post, text):
        post.files, self.unposted = post.files | self.unposted, {}
        post.approved = not self.moderated
        self.notified += self.mentioned_in(text)
        return self.held() if self.moderated else self.move_on(self.topic_path)

    def upload(self, request):
        """The id of the request's file, if it is taken."""
        (key, name, _), *_ = request.files
        if self.refuses_files or key != self.file_field:
            return None
        self.uploads.append(name)
        self.unposted[name] = next(self._numbers)
        return self.unposted[name]

    def mentioned_in(self, text):
        return []

    def flooded(self, text):
        return self.reply_page(self.says_flood, None, text)

    def held(self):
        return self.move_on("index.php")

    def length(self, text):
        return len(text)

    def topic_page(self, request, member):
        shown = [post for post in self.posts if post.approved]
        pages, at = range(-(-len(shown) // self.per_page)), self.page_asked(request)
        numbers = [str(post.id) for post in shown]
        if (wanted := request.query.get(self.edit_key)) in numbers:
            at = numbers.index(wanted) // self.per_page
        near = [n for n in pages if n != at and (abs(n - at) == 1 or n in (0, pages[-1]))]
        links = self.pager.format(
            "".join(self.page_link.format(escape(self.page_path(n)), n + 1) for n in near)
        )
        links += f'<a href="{escape(self.print_path)}">Print</a>'
        links += '<a href="ratethread.php?tid=7&rating=5">5</a>'  # It is no page.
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
                (
                    r"\[attachment=\d+\](.*?)\[/attachment\]",
                    r'<div class="inline-attachment">\1</div>',
                ),
                (r"\[img\].*?\[/img\]|\[attach id=\d+\].*?\[/attach\]", '<img alt="map">'),
                (r"\[member=\d+\](.*?)\[/member\]", r"<a>@\1</a>"),
                (
                    r"\[quote(=&quot;.*?&quot;[\w =]*| author=.*? date=\d+)?\]",
                    f"<blockquote><cite>{time.monotonic()} seconds ago</cite>",
                ),
                (r"\[/quote\]", "</blockquote>"),
                (r"\[(/?)list\]\n?", r"<\1ul>"),
                (r"\[\*\]", "<li>"),
                (r"\n", "<br>\n"),
            ):
                piece = re.sub(pattern, replacement, piece)
            html += piece
        return html
