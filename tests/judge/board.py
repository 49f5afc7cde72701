"""A board kept in memory. The judge's tests use it for speed; tests/forums has real HTTP."""

from itertools import count

from pbp.channels.forums.board import Board
from pbp.markup import parse_bbcode, to_text
from pbp.messages import ThreadPost, ThreadView, Undeliverable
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
    NAME, LONGEST = "memory", 10**6

    def __init__(self):
        self.posts, self.locked, self._numbers = [], False, count(1)

    def opened(self, config):
        self.config = config
        return self

    def say(self, author, body):
        number = next(self._numbers)
        post = ThreadPost(id=str(number), author=author, body=body, sequence=number)
        self.posts.append(post)
        return post

    async def read(self, thread, since):
        posts = [post.model_copy() for post in self.posts if post.sequence >= (since or 0)]
        return ThreadView(posts, complete=True)

    async def post(self, thread, text, mark, images):
        if self.locked:
            raise Undeliverable("The thread is locked.", final=False)
        self.say("Judge", text)

    async def check(self):
        pass

    async def close(self):
        pass


class ForumClub(Club):
    """A club with a board. Its caller has the daemon open `board` in place of a real one."""

    def __init__(self, folder):
        (folder / "password").write_text("sesame")
        super().__init__(folder, extra=CONFIG)
        self.board, self.replies = MemoryBoard(), []

    def start(self, name="isles", rules="four-islands", seats=SEATS, **keywords):
        keywords = {"moderator": ["mod", "@Keeper"]} | keywords
        return self.new(name, rules, seats, thread=THREAD, view=ThreadView([], True), **keywords)

    def run(self):
        """As for any club; `replies` is then what the judge has posted, as plain text."""
        known = {post.id for post in self.board.posts}
        sent = super().run()
        new = [post for post in self.board.posts if post.id not in known]
        self.replies = [to_text(parse_bbcode(post.body)) for post in new]
        return sent

    @property
    def said(self):
        return "\n".join(self.replies)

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
