"""What the public boards of all engines have in common."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from tests.forums.public import bbcode
from tests.forums.server import Answer, Server


@dataclass
class Post:
    id: int
    author: str
    account: int
    """0 for a guest."""
    text: str
    at: float
    edited_at: float | None = None


class PublicBoard(Server):
    """A board with one topic, number 7, that anyone may read.

    An engine gives it `engine`, `tags`, `page_path`, `page` and `answer`. Pages count from 1.
    """

    engine = ""
    """As the configuration names it."""
    title = "Four Islands"
    per_page = 4
    charset = "UTF-8"

    def __init__(self, now=time.time):
        super().__init__()
        self.now, self.thread = now, self.url + self.page_path(1)
        self.posts, self.accounts = [], {}
        self.signatures = {}
        """Each member's signature, by their name."""
        self._post_ids, self._account_ids = count(1001, 3), count(21)
        self.say("Keeper", "A game will be played here.").at -= 3600

    def say(self, author, text, guest=False):
        """Adds a post. A guest may type any name, even a member's."""
        account = 0 if guest else self.account_of(author)
        self.posts.append(Post(next(self._post_ids), author, account, text, self.now()))
        return self.posts[-1]

    def edit(self, post, text):
        post.text, post.edited_at = text, self.now()

    def delete(self, post):
        """Guests see no trace of it, and the later posts move up."""
        self.posts.remove(post)

    def account_of(self, name):
        if name not in self.accounts:
            self.accounts[name] = next(self._account_ids)
        return self.accounts[name]

    def quote(self, post):
        """What the board's reply button puts into the editor."""
        return f'[quote="{post.author}"]{post.text}[/quote]\n'

    def mention(self, name):
        """What the board's editor makes of @name."""
        return f"@{name}"

    @property
    def tags(self):
        """The BBCode that the board knows, as `bbcode.to_html` takes it."""
        raise NotImplementedError

    def render(self, text):
        return bbcode.to_html(text, self.tags)

    def signature_of(self, post):
        """The HTML of the signature below a post, or nothing."""
        return self.render(self.signatures.get(post.author, "")) if post.account else ""

    def page_path(self, number):
        """A page's address, from the board's."""
        raise NotImplementedError

    def page(self, number):
        """A page's HTML."""
        raise NotImplementedError

    @property
    def last_page(self):
        return self.page_of(self.posts[-1].id)

    def page_of(self, post_id):
        """The number of the page that shows a post, or None if there is no such post."""
        ids = [post.id for post in self.posts]
        return ids.index(post_id) // self.per_page + 1 if post_id in ids else None

    def posts_on(self, number):
        return self.posts[(number - 1) * self.per_page :][: self.per_page]

    def place_of(self, post):
        """The number that a post shows, as in #12."""
        return self.posts.index(post) + 1

    def pages_near(self, number):
        """The pages that a pager names: this one, its neighbours, and both ends."""
        pages = range(1, self.last_page + 1)
        return [n for n in pages if abs(n - number) <= 1 or n in (1, self.last_page)]

    def saved_page(self, number):
        """A page as the board sends it, and as a browser saves its source."""
        return self.page(number).encode(self.charset, "xmlcharrefreplace")

    def saved_pages(self):
        return [self.saved_page(number) for number in range(1, self.last_page + 1)]

    def show(self, number):
        headers = {"Content-Type": f"text/html; charset={self.charset}"}
        return Answer([self.saved_page(number)], 200, headers)

    def redirect(self, path, status=301):
        return Answer("", status, {"Location": self.url + path})

    def not_found(self):
        return Answer("<html><body><p>The page could not be found.</p></body></html>", 404)


def dated(moment, form):
    """A moment in a form of `strftime`. The boards keep UTC."""
    return datetime.fromtimestamp(int(moment), UTC).strftime(form)
