"""The first promise, over random games: no order is dropped in silence, and none runs ungiven.

Players post, edit, delete and answer, by mail and in a thread, while rounds close. Every line that
they write has a number of its own, by which it is known again in the judge's messages. The checks
use only those messages and `pbp game orders`. PBP_GAMES=180 makes the long run.
"""

import os
import re
from dataclasses import dataclass, field
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    precondition,
    rule,
    run_state_machine_as_test,
)

from pbp import store
from pbp.daemon import boards, service
from pbp.judge.audit.orders import orders_in_round
from pbp.judge.posts import submitting
from pbp.reading import open_mail
from tests.club import address, write
from tests.judge.board import ForumClub

ACCOUNTS = {"Aster": "Ann", "Cinder": "Cy"}
MAILERS = ["Cinder", "Dusk"]
SEATS = ["Aster", "Cinder", "Dusk"]
RICH = {"people": 10**4, "food": 10**6, "building": 10**6, "tech": 10**6}
POISON = "The kraken wakes."

LISTED = ["build {n} farms", "- Build {n} statues", "build {n} boats"]
IN_PROSE = "\nThe chief has spoken. We build {n} roads!\n"
IN_QUESTION = "build {n} farms (soon we will need them)"
HINTED_AT = "build {n} statuettes"
NO_ORDERS = ["build {n} zeppelins", "build {n} boats (next turn)"]
ADDING = ["Sorry for the double post, forgot:", "P.S."]
STALE = "Turn {closed}\n"
OPENINGS = [
    *("", "Orders:", "Fog lies on the water.\n", "No, sorry.\nOrders:", *ADDING, STALE),
    *("yes", "no", "keep both", "cancel the farms", "!clear", "!ready"),
]

drafts = st.tuples(
    st.sampled_from(OPENINGS),
    st.lists(
        st.sampled_from([*LISTED, IN_PROSE, IN_QUESTION, HINTED_AT, *NO_ORDERS]),
        max_size=3,
        unique=True,
    ),
)
mostly = st.sampled_from([True, True, True, False])


@dataclass(frozen=True)
class Line:
    number: int
    shape: str

    def __str__(self):
        return self.shape.format(n=self.number)


@dataclass
class Post:
    seat: str
    opening: str
    lines: list[Line]
    known: set[int]
    """The lines that the judge had named to its author before it was written."""
    on_board: object = None
    message_id: str = ""
    held: bool = False
    """It is a mail without the key of the open round."""

    def __str__(self):
        return "\n".join([self.opening, *map(str, self.lines)]).strip() or "Calm seas today."


@dataclass
class Player:
    """What one seat's player has written, and been told, in the open round."""

    posts: list[Post] = field(default_factory=list)
    named: set[int] = field(default_factory=set)
    judged: set[int] = field(default_factory=set)
    standing: set[int] = field(default_factory=set)
    has_heard: bool = False

    @property
    def written(self):
        return {line.number for post in self.posts for line in post.lines}

    @property
    def given(self):
        """The lines that may run: orders given outright, and those that a yes may have meant."""
        confirmed = {n for post in self.posts if post.opening == "yes" for n in post.known}
        given = set()
        for post in self.posts:
            for line in post.lines:
                in_doubt = post.held or post.opening.startswith("Turn")
                in_doubt = in_doubt or line.shape in (IN_QUESTION, HINTED_AT)
                if line.shape not in NO_ORDERS and (not in_doubt or line.number in confirmed):
                    given.add(line.number)
        return given


def numbers_in(text):
    return [int(number) for number in re.findall(r"(?i)\bbuild (\d{3,})\b", text)]


class Game(RuleBasedStateMachine):
    def __init__(self, club):
        super().__init__()
        self.club, self.numbers, self.round = club, count(100), 1
        seats = [(seat, f"@{account}") for seat, account in ACCOUNTS.items()]
        seats += [(seat, address(seat)) for seat in MAILERS] + [("Brine", "bot")]
        club.start(seats=seats, start=dict.fromkeys(SEATS, RICH), missed="pass")
        self.first_mails = {seat: club.last(seat) for seat in MAILERS}
        self.players = {seat: Player() for seat in SEATS}
        self.mails = {seat: [] for seat in MAILERS}
        self.asked, self.poisoned = [], 0
        self.unread = []
        """What was written since the judge last ran. None stands for an edit or a deletion."""

    def teardown(self):
        store.disconnect()

    # What players do. With `at_once` the judge looks before anything else happens.

    def draft(self, seat, opening, shapes):
        if opening == STALE:
            opening = STALE.format(closed=self.round - 1) if self.round > 1 else ""
        lines = [Line(next(self.numbers), shape) for shape in shapes]
        return Post(seat, opening, lines, set(self.players[seat].named))

    def wrote(self, post, at_once):
        self.unread.append(post)
        if at_once:
            self.judge()

    @rule(seat=st.sampled_from(list(ACCOUNTS)), draft=drafts, at_once=mostly)
    def post(self, seat, draft, at_once):
        post = self.draft(seat, *draft)
        post.on_board = self.club.board.say(ACCOUNTS[seat], str(post))
        self.players[seat].posts.append(post)
        self.wrote(post, at_once)

    @rule(
        seat=st.sampled_from(MAILERS),
        draft=drafts,
        answers=st.sampled_from(["the last", "the last", "the last", "the first", "nothing"]),
        at_once=mostly,
    )
    def mail(self, seat, draft, answers, at_once):
        post = self.draft(seat, *draft)
        post.held = answers == "nothing" or (answers == "the first" and self.round > 1)
        to = {"the last": self.club.last(seat), "the first": self.first_mails[seat]}.get(answers)
        self.send(post, to)
        self.players[seat].posts.append(post)
        self.wrote(post, at_once)

    def send(self, post, to):
        raw = write(post.seat, str(post), to)
        self.mails[post.seat].append(str(post))
        if self.mails[post.seat][-3:] != [str(post)] * 3:  # Then it may be taken for a machine's.
            post.message_id = open_mail(raw).message_id
        self.club.deliver(raw)

    @precondition(lambda self: self.asked)
    @rule(answer=st.sampled_from(["yes", "yes", "no"]), in_thread=st.booleans())
    def answer(self, answer, in_thread):
        seat = self.asked[0]
        if seat in ACCOUNTS and (in_thread or seat not in MAILERS):
            self.post(seat, (answer, []), at_once=True)
        else:
            self.mail(seat, (answer, []), "the last", at_once=True)

    @property
    def on_board(self):
        return [post for player in self.players.values() for post in player.posts if post.on_board]

    @precondition(lambda self: self.on_board)
    @rule(which=st.integers(0, 9), kept=st.integers(0, 3), draft=drafts, at_once=mostly)
    def edit(self, which, kept, draft, at_once):
        post = self.on_board[which % len(self.on_board)]
        edit = self.draft(post.seat, *draft)
        kept = [line for line in post.lines[:kept] if line.shape not in draft[1]]
        post.opening, post.lines = edit.opening, kept + edit.lines
        post.known, post.on_board.body = edit.known, str(post)
        self.wrote(None, at_once)

    @precondition(lambda self: self.on_board)
    @rule(which=st.integers(0, 9), at_once=mostly)
    def delete(self, which, at_once):
        post = self.on_board[which % len(self.on_board)]
        self.club.board.posts.remove(post.on_board)
        self.players[post.seat].posts = [p for p in self.players[post.seat].posts if p is not post]
        self.wrote(None, at_once)

    @precondition(lambda self: self.poisoned < 2)
    @rule(seat=st.sampled_from(SEATS))
    def write_what_raises(self, seat):
        self.judge()
        self.poisoned += 1
        post = self.draft(seat, POISON, LISTED[:1])
        if seat in ACCOUNTS:
            self.club.board.say(ACCOUNTS[seat], str(post))
        else:
            self.send(post, self.club.last(seat))
        assert "I am sorry" in self.judge()[seat]

    # What else happens

    @precondition(lambda self: sum(len(player.posts) for player in self.players.values()) > 3)
    @rule(how=st.sampled_from(["settle time", "deadline", "moderator"]))
    def close(self, how):
        self.judge()
        if how == "moderator":
            self.club.host(f"close round {self.round}")
        else:
            self.club.now += 3600 if how == "settle time" else 9 * 86400
        self.judge()

    # The checks

    def judge(self):
        """Runs the judge, checks the promise, and returns what each seat's player was told."""
        mails, told = self.club.run(), {}
        assert self.club.failures == []
        game = self.club.loaded()
        has_closed, read = game.round.number > self.round, orders_in_round(game, self.round)
        answered = {mail.message["In-Reply-To"] for mail in mails}
        for post in filter(None, self.unread):
            assert not post.message_id or post.message_id in answered, f"no answer to {post}"
        for seat, player in self.players.items():
            told[seat] = "\n".join(mail.text for mail in mails if mail.to == address(seat))
            told[seat] += self.said_to(seat)
            self.check(player, read[seat].orders, told[seat])
            sealed = {line.number for p in player.posts if not p.on_board for line in p.lines}
            assert has_closed or not sealed & set(numbers_in(self.club.said)), (
                "a sealed order shows"
            )
        self.unread, self.asked = [], [seat for seat in SEATS if read[seat].questions]
        if has_closed:
            self.round += 1
            self.players = {seat: Player() for seat in SEATS}
        return told

    def said_to(self, seat):
        """The parts of the judge's new posts that are addressed to a seat's player."""
        _, *parts = re.split(r"(?m)^For (\w+):$", self.club.said)
        addressed = zip(parts[::2], parts[1::2], strict=True)
        return "".join(text for account, text in addressed if account == ACCOUNTS.get(seat))

    def check(self, player, orders, told):
        """`orders` are those that stand, or that ran if the round has just closed."""
        numbers = numbers_in("\n".join(orders))
        standing, named = set(numbers), set(numbers_in(told))
        assert len(standing) == len(numbers), "an order counts twice"
        assert standing <= player.given, "an order counts that no post gives"

        new_or_stood = (player.written - player.judged) | (player.written & player.standing)
        assert new_or_stood - standing <= named, "an order was dropped in silence"

        if all(post and post.opening in ADDING for post in self.unread):
            assert player.standing <= standing, "an afterthought dropped an order"

        player.has_heard = player.has_heard or bool(told)
        if any(post.opening != "!ready" for post in player.posts):
            assert standing or player.has_heard, "nobody said that the post was no turn"

        player.standing, player.judged = standing, player.written
        player.named |= named


def test_no_order_is_dropped_in_silence_and_none_runs_ungiven(tmp_path_factory, monkeypatch):
    def read_or_raise(game, sent):
        if POISON in sent.reading.text:
            raise RuntimeError("a fault in the judge")
        return read(game, sent)

    def new_game():
        club = ForumClub(tmp_path_factory.mktemp("club"))
        monkeypatch.setattr(boards, "open_board", club.board.opened)
        return Game(club)

    read = submitting.contents_of
    monkeypatch.setattr(submitting, "contents_of", read_or_raise)
    monkeypatch.setattr(service, "LONGEST_FLOOD_WAIT", 0)
    games = int(os.environ.get("PBP_GAMES", "25"))
    # A failure prints its steps. Shrinking them would take minutes.
    chosen = settings(max_examples=games, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(new_game, settings=chosen)
