"""An installation whose board answers it with a challenge, and a moderator who saves its pages."""

import plistlib
import quopri
from email import message_from_bytes, policy
from email.utils import formatdate

from pbp.cli.forum import take_files
from pbp.store.models import db
from tests.club import Club, address, write
from tests.forums.server import Answer, Request
from tests.forums.table import plain

SEATS = [
    ("Aster", "@Ann"),
    ("Brine", "@Bob"),
    ("Brine", address("Brine")),
    ("Cinder", "bot"),
    ("Dusk", "bot"),
]
CHALLENGE = "<html><head><title>Just a moment...</title></head><body></body></html>"
_CURRENT_PAGE = {
    "phpbb": '<li class="active"><span>{}</span></li>',
    "mybb": '<span class="pagination_current">{}</span>',
    "smf": '<span class="current_page">{}</span>',
}
_OF_A_GAME = ("game", "seat", "round", "turn", "post", "forum_post", "thread_reply")


def page_of(forum, n):
    """A page of the thread, counted from 0, as a browser gets it."""
    target = f"?page={n + 1}" if forum.engine == "mybb" else forum.page_path(n)
    html = forum.topic_page(Request("GET", target, {}), False).body
    pager = forum.pager.partition("{}")[0]
    return html.replace(pager, pager + _CURRENT_PAGE[forum.engine].format(n + 1))


def as_mhtml(html, saved_at):
    """As Chrome writes it."""
    head = (
        f"From: <Saved by Blink>\r\nSubject: Isles\r\nDate: {formatdate(saved_at)}\r\n"
        'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\ttype="text/html";\r\n'
        '\tboundary="--B--"\r\n\r\n\r\n----B--\r\nContent-Type: text/html\r\n'
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    )
    frame = (
        b"\r\n----B--\r\nContent-Type: text/html\r\n\r\n<p>An advertisement</p>\r\n----B----\r\n"
    )
    return head.encode() + quopri.encodestring(html) + frame


def as_web_archive(html, charset="UTF-8", form=plistlib.FMT_BINARY):
    main = {"WebResourceData": html, "WebResourceTextEncodingName": charset}
    return plistlib.dumps({"WebMainResource": main, "WebSubresources": []}, fmt=form)


def with_files(raw, files, kind="text/html"):
    """A mail with attachments, given by their names."""
    mail = message_from_bytes(raw, policy=policy.SMTP)
    maintype, subtype = kind.split("/")
    for name, data in files.items():
        mail.add_attachment(data, maintype=maintype, subtype=subtype, filename=name)
    return mail.as_bytes()


class SavingClub(Club):
    def __init__(self, folder, serve, engine):
        super().__init__(folder)
        self.forum = serve(engine, lambda: self.now)
        self.pasted = []
        self.challenge()
        self.path.write_text(
            f'organisers = ["{address("mod")}"]\nhost_address = "host@example.org"\n'
            '[mail]\naddress = "judge@example.org"\nauthserv_id = "mx.host.org"\n'
            'maildir = { inbox = "in", outbox = "out" }\n'
            f'[forums.board]\nengine = "{self.forum.engine}"\nurl = "{self.forum.url}"\n'
        )
        self.open()

    def challenge(self, is_on=True):
        refusal = Answer(CHALLENGE, 403, {"cf-mitigated": "challenge"})
        self.forum.interfere = lambda request: refusal if is_on else None

    def start(self, seats=SEATS, **keywords):
        """Starts a game, and pastes its opening."""
        keywords = {"moderator": "mod", "thread": self.forum.thread} | keywords
        sent = self.new(seats=seats, **keywords)
        self.paste()
        return sent

    def paste(self, author="Keeper"):
        """Pastes whatever has not been pasted yet, and returns the words of each post."""
        files = sorted((self.folder / "reports/isles").glob("*.bbcode"))
        texts = [file.read_text() for file in files if file not in self.pasted]
        self.pasted = files
        for text in texts:
            self.forum.say(author, text)
        return [plain(text) for text in texts]

    def save(self, first=1):
        """The thread's pages as a browser saves them. Like a real board's, they show the time."""
        forum, time = self.forum, f"<!-- {self.now} -->"
        pages = range(first - 1, -(-len(forum.posts) // forum.per_page))
        return {f"page {n + 1}.html": (page_of(forum, n) + time).encode() for n in pages}

    def sync(self, *paths):
        """As `pbp forum sync --file`."""
        take_files(self.context, self.loaded().row, paths)

    def mail_pages(self, pages=None, text="Here you go.", who="mod", kind="text/html", **keywords):
        """Attaches pages to a reply. Returns the words of all that its sender then gets."""
        keywords.setdefault("answering", self.last(who))
        raw = with_files(
            write(who, text, **keywords), self.save() if pages is None else pages, kind
        )
        return words_to(who, self.send(raw))

    @property
    def round(self):
        return self.loaded().round.number

    def snapshot(self):
        """All that is stored of the game, less the counts of replies and when it is tended."""
        cursors = (db.execute_sql(f'SELECT * FROM "{table}"') for table in _OF_A_GAME)
        idle = ("replies", "unproven_replies", "replies_since", "wake_at")
        return [
            {key[0]: value for key, value in zip(cursor.description, row, strict=True)}
            | dict.fromkeys(idle)
            for cursor in cursors
            for row in cursor.fetchall()
        ]


def words_to(who, mails):
    return " | ".join(f"{one.subject} {one.words}" for one in mails if one.to == address(who))
