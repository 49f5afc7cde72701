"""An installation with no mail, on a small board with private messages, over HTTP."""

from pbp.markup import parse_bbcode, to_text
from pbp.store import outbox
from pbp.store.models import Outbox
from tests.club import Club
from tests.forums.boards import PASSWORD

SEATS = {"Aster": "@Ann", "Brine": "@Bob", "Cinder": "bot", "Dusk": "bot"}
MEMBERS = ("Ann", "Bob", "Cy", "Morgana", "Eve")


def plain(bbcode):
    return " ".join(to_text(parse_bbcode(bbcode)).replace("\u2060", "").split())


class Table(Club):
    def __init__(self, folder, serve, engine):
        super().__init__(folder)
        self.forum = serve(engine, lambda: self.now)
        for name in MEMBERS:
            self.forum.register(name)
        (folder / "password").write_text(PASSWORD)
        self.configure()
        self.run()

    def configure(self, top='organisers = ["@Morgana"]', board=""):
        self.path.write_text(
            f'{top}\n[forums.board]\nengine = "{self.forum.engine}"\nurl = "{self.forum.url}"\n'
            f'user = "Judge"\npassword_file = "password"\n{board}\n'
        )
        self.open()

    def start(self, name="isles", rules="four-islands", seats=SEATS, **keywords):
        keywords = {"moderator": "@Morgana", "thread": self.forum.thread} | keywords
        self.new(name, rules, seats, **keywords)
        self.run()

    def run(self):
        """Runs until all is sent that flood control held up."""
        super().run()
        for _ in range(20):
            soon = Outbox.select().where(outbox.PENDING, Outbox.due_at < self.now + 70)
            if self.failures or not soon.exists():
                break
            self.now += 70
            super().run()

    def post(self, author, text):
        post = self.forum.say(author, text)
        self.run()
        return post

    def write(self, author, text, subject="Orders", files=None):
        """Sends a new private message. Returns what the judge then writes to its author."""
        before = len(self.forum.messages_to(author))
        self.forum.message(author, subject, text, files)
        self.run()
        return " | ".join(self.heard(author)[before:])

    def answer(self, author, text, to=None):
        """Replies as the board's own form does, below a quote of the judge's message."""
        to = to or self.forum.messages_to(author)[-1]
        return self.write(author, f"[quote]{to.text}[/quote]\n{text}", f"Re: {to.subject}")

    def heard(self, who):
        return [f"{one.subject}: {plain(one.text)}" for one in self.forum.messages_to(who)]

    @property
    def other_thread(self):
        """The address of another topic. The small boards show their only one for it."""
        return self.forum.thread.replace("=7", "=8")

    @property
    def public(self):
        """All that the judge has in the thread."""
        return " | ".join(map(plain, self.forum.judged))
