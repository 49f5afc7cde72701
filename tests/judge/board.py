"""A board kept in memory. The judge's tests use it for speed; tests/forums has real HTTP."""

from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

from pbp.channels.forums.board import Board
from pbp.daemon import boards, service
from pbp.markup import parse_bbcode, to_text
from pbp.messages import PostGone, ThreadPost, ThreadView, Undeliverable
from pbp.writing import dialect_of
from tests.club import Club, address

THREAD = "http://board.invalid/t/1"
CONFIG = """
[forums.board]
engine = "phpbb"
url = "http://board.invalid/"
user = "Judge"
password_file = "password"
private_messages = false
"""
SEATS = [
    ("Aster", "@Ann"),
    ("Brine", "@Bob"),
    ("Cinder", "@Cy"),
    ("Cinder", address("Cinder")),
    ("Dusk", address("Dusk")),
]
"""Two play in the thread, one there and by mail, and one by mail alone."""


class MemoryBoard(Board):
    NAME = "memory"

    def __init__(self):
        self.bookmarks, self.web = {}, SimpleNamespace(forget_pages=lambda: None)
        self.posts, self.locked, self._last_number = [], False, 0
        self.pictures, self.mentioned = {}, []
        self.edits, self.edited_in, self.edit_refusal = 0, None, None

    def opened(self, config):
        self.config, self.dialect = config, replace(dialect_of(config), longest=10**6)
        return self

    def say(self, author, body):
        self._last_number = number = self._last_number + 1
        link = f"{THREAD}/{number}"
        post = ThreadPost(id=str(number), author=author, body=body, sequence=number, link=link)
        self.posts.append(post)
        return post

    @property
    def status_posts(self):
        own = (post for post in self.posts if post.author == "Judge")
        return [post for post in own if post.body.startswith("[b][u]Status")]

    async def read(self, thread, since):
        posts = [post.model_copy() for post in self.posts if post.sequence >= (since or 0)]
        return ThreadView(posts, complete=True)

    async def publish(self, thread, bulletin, retry, since=0):
        await super().publish(thread, bulletin, retry, since)
        self.mentioned += bulletin.mentions

    async def post(self, thread, text, mark, images):
        if self.locked:
            raise Undeliverable("The thread is locked.", final=False)
        self.pictures[self.say("Judge", text).id] = images

    async def revise(self, thread, number, bulletin):
        if self.edit_refusal:
            raise self.edit_refusal
        post = next((post for post in self.posts if post.id == number), None)
        if not post:
            raise PostGone
        post.body, self.pictures[number] = await self.revised(post.body, bulletin), bulletin.images
        self.edits, self.edited_in = self.edits + 1, thread

    async def check(self):
        pass

    async def close(self):
        pass


class ForumClub(Club):
    """A club with a board that is kept in memory."""

    def __init__(self, folder):
        (folder / "password").write_text("sesame")
        super().__init__(folder, extra=CONFIG)
        self.board, self.replies = MemoryBoard(), []

    def stand_in_for_boards(self, monkeypatch):
        """Has the daemon open `board` in place of a real one."""
        monkeypatch.setattr(boards, "open_board", self.board.opened)
        monkeypatch.setattr(service, "LONGEST_FLOOD_WAIT", 0)

    def take_over(self, other):
        super().take_over(other)
        vars(self.board).update(deepcopy(vars(other.board)))
        self.replies = list(other.replies)

    def start(self, name="isles", rules="four-islands", seats=SEATS, **keywords):
        keywords = {"moderator": ["mod", "@Keeper"]} | keywords
        return self.new(name, rules, seats, thread=THREAD, view=ThreadView([], True), **keywords)

    def run(self):
        """As for any club; `replies` is then the judge's new posts but for a status post."""
        known = {post.id for post in self.board.posts}
        sent = super().run()
        known |= {post.id for post in self.board.status_posts}
        new = [post for post in self.board.posts if post.id not in known]
        self.replies = [to_text(parse_bbcode(post.body)) for post in new]
        return sent

    @property
    def said(self):
        return "\n".join(self.replies)

    @property
    def status(self):
        """The latest status post, as one line of text."""
        return " ".join(to_text(parse_bbcode(self.board.status_posts[-1].body)).split())

    def post(self, author, body):
        post = self.board.say(author, body)
        self.run()
        return post

    def edit(self, post, body):
        post.body = body
        return self.run()

    def delete(self, post):
        self.board.posts.remove(post)
        return self.run()
