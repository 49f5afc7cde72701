"""What the private messages of the small boards have in common."""

from dataclasses import dataclass, field

from tests.forums import boards


@dataclass
class Message:
    id: int
    author: str
    to: str
    subject: str
    text: str
    files: dict = field(default_factory=dict)
    folder: str = "inbox"
    withdrawn: bool = False


class Boxes:
    """What the three engines' private messages have in common. It is mixed into a `Forum`."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.messages = []
        self.messages_on = self.judge_may_send = True
        self.full, self.takes_none = set(), set()
        """The names of those whose box is full, and of those who take no messages."""
        self.message_flood, self.judge_wrote_at = 0, 0
        self.translate = lambda words: words
        self.register("Judge")

    def register(self, name):
        """Gives a name an account if it has none, and returns the account's number."""
        return str(self.accounts.setdefault(name, next(self._numbers)))

    def rename(self, old, new):
        self.accounts[new] = self.accounts.pop(old)

    def message(self, author, subject, text, files=None):
        """Sends the judge a message. An author whose number in `accounts` is 0 has no account."""
        self.register(author)
        return self.add_message(author, "Judge", subject, text, files or {})

    def messages_to(self, name):
        """What the judge has sent to someone, oldest first."""
        return [m for m in self.messages if m.to == name and m.author == "Judge"]

    @property
    def inbox(self):
        return self.folder("inbox")

    def folder(self, name):
        return [m for m in self.messages if m.to == "Judge" and m.folder == name]

    def add_message(self, *parts):
        self.messages.append(Message(next(self._numbers), *parts))
        return self.messages[-1]

    def deliver(self, to, fields):
        self.judge_wrote_at = self.now()
        return self.add_message("Judge", to, fields["subject"], fields["message"])

    def flood_left(self):
        return int(self.message_flood - (self.now() - self.judge_wrote_at))

    def name_of(self, number):
        return next((name for name, n in self.accounts.items() if n and str(n) == number), None)

    def numbered(self, number):
        return next((m for m in self.inbox if str(m.id) == number), None)

    def answer(self, request):
        if not self.is_about_messages(request):
            return super().answer(request)
        cookie = request.headers.get("cookie", "").partition("=")[2]
        if self.sessions.get(cookie) != request.headers["user-agent"]:
            return self.page(boards.LOGIN_BOX)
        return self.answer_member(request)

    def says(self, words, status=None):
        answer = self.notice(self.translate(words))
        answer.status = status or answer.status
        return answer
