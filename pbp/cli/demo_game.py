"""The demo's game: players who read a Maildir and reply into another, as people would."""

import shutil
import sys
import time
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from itertools import pairwise
from pathlib import Path
from random import Random
from textwrap import shorten

from .. import config, rulebooks, rulesets, store
from ..api import Brief, counted
from ..channels.maildir import open_maildir
from ..daemon import service
from ..daemon.database_thread import DatabaseThread
from ..errors import Refusal
from ..judge.audit.overview import public_reports
from ..judge.messages import Medium, Viewer
from ..judge.messages.reports import Report
from ..judge.model.contents import Verdict
from ..judge.model.context import Context
from ..judge.model.game import LoadedGame
from ..judge.model.history import result_of
from ..judge.model.settings import Settings
from ..judge.seats import starting
from ..markers import find
from ..markup import parse_bbcode, to_html
from ..reading import Mail, open_mail
from ..rendering import describe_round
from ..rulesets import AnyRules
from ..writing import in_one_piece
from .app import as_text
from .demo import NAME

MOST_ROUNDS = 200
_HEADER = "# Made by 'pbp demo', which replaces this folder's game when it is run again.\n"
_CONFIG = f"""{_HEADER}database = "pbp.db"

[mail]
address = "judge@example.org"
maildir = {{ inbox = "mail/judge", outbox = "mail/players" }}
"""
_NEWS = ("Also to decide", "More of your news", "Elsewhere")
"""The headings in a report under which its first screen goes on."""
_BOOKS, _MORE = "Your books", "There is more below."


def own_news(report: list[str]) -> list[str]:
    """A report's first screen, and the sections that hold what did not fit there."""
    headings = [n - 1 for n, line in enumerate(report) if line and not line.strip("-")]
    starts = [*headings[1:], len(report)]
    shown = report[: starts[0]]
    # Only the books have all the orders that failed.
    wanted = (*_NEWS, _BOOKS) if any(_MORE in line for line in shown) else _NEWS
    for start, end in pairwise(starts):
        if report[start] in wanted:
            shown += report[start:end]
    return shown


def _for_a_demo(rules: AnyRules) -> AnyRules:
    if book := rulebooks.of(rules):
        return rulebooks.as_rules(book.for_a_demo())
    return rulesets.configured(rules, rules.sample_preset)


class Demo:
    def __init__(self, rules: str, seed: int, folder: Path, human: str | None) -> None:
        self.rules = _for_a_demo(rulesets.named(rules))
        self.seats = list(self.rules.sample_seats)
        everyone = rulesets.begin(self.rules, self.seats, {}).seats
        self.human = rulesets.seat_named(human, everyone) if human else None
        if self.human and self.human not in self.seats:
            self.seats.append(self.human)
        self.shown = -1
        self.folder, self.random = folder, Random(seed)
        self.addresses = {seat: f"player{n}@example.org" for n, seat in enumerate(self.seats, 1)}
        if self.human:  # The judge plays the rivals, so that they answer offers as in a real game.
            self.addresses = {self.human: self.addresses[self.human]}
        players = [(seat, self.addresses.get(seat, starting.BOT)) for seat in self.seats]
        self.latest: dict[str, Mail] = {}
        self._install()
        settings = config.load(folder / "pbp.toml")
        store.connect(settings.database)
        self.context = Context(settings, time.time(), Random(f"dice {seed}").randbytes)
        plan = starting.Plan(NAME, self.rules, players, self._choices(), seed=str(seed))
        plan.settings = Settings(deadline="none")
        if not self.human:  # A person needs the round to wait for the answer to a question.
            plan.settings = Settings(settle=0, deadline="none")
        plan.unattended = True
        starting.create(self.context, plan)

    async def run(self) -> None:
        self.worker = DatabaseThread(self.context)
        try:
            await self._exchange()
            table = counted(len(self.addresses), "player")
            if bots := len(self._game().seats) - len(self.addresses):
                table += f" and {counted(bots, 'bot')}"
            print(f"{self.rules.title}: {table}, by mail in {self.folder / 'mail'}\n")
            while not (game := self._game()).state.outcome:
                if game.state.round > MOST_ROUNDS:
                    raise Refusal(
                        f"The bots had not finished after {MOST_ROUNDS} rounds; try another --seed."
                    )
                if self.human in game.state.due and not await self._ask():
                    break
                for seat in game.state.due:
                    if seat != self.human and seat in self.addresses:
                        self._reply(seat, self._bot(game, seat))
                await self._exchange()
                if self._game().round.id == game.round.id:
                    raise Refusal(
                        f"Round {game.state.round} did not close; see the mail in {self.folder}."
                    )
                self._progress()
        finally:
            await self.worker.close()
        self._conclude(self._game())

    def _install(self) -> None:
        file = self.folder / "pbp.toml"
        ours = ["mail", "reports", "pbp.db", "pbp.db-wal", "pbp.db-shm"]
        is_demo = file.exists() and file.read_bytes().startswith(_HEADER.encode())
        if not is_demo and any((self.folder / name).exists() for name in (*ours, file.name)):
            raise Refusal(
                f"{self.folder} holds files that are not the demo's; choose another --out."
            )
        for path in (self.folder / name for name in ours):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        file.write_text(_CONFIG, "utf-8")

    def _choices(self) -> dict[str, dict[str, str]]:
        """The traits that bots would choose, for the seats that the demo plays by mail."""
        state = rulesets.begin(self.rules, self.seats, {})
        choices = {}
        for seat in self.addresses:
            view = self.rules.view(state, seat)
            if seat != self.human and (traits := self.rules.choose_traits(view, seat, self.random)):
                state = rulesets.edit(self.rules, state, seat, traits)
                choices[seat] = traits
        return choices

    def _game(self) -> LoadedGame:
        return LoadedGame.named(self.context, NAME)

    async def _exchange(self) -> None:
        """One run of the judge, after which the players look at their mail."""
        if failures := await service.run_once(self.worker):
            raise Refusal(str(failures[0]))
        new = (self.folder / "mail/players/new").iterdir()
        for file in sorted(new, key=lambda file: (file.stat().st_mtime_ns, file.name)):
            mail = open_mail(file.read_bytes())
            file.rename(file.parent.with_name("cur") / f"{file.name}:2,S")
            self.latest[mail.values("to")[0]] = mail
            if self.human and mail.values("to")[0] == self.addresses[self.human]:
                print(self._screen(mail), end="\n\n")

    @staticmethod
    def _screen(mail: Mail) -> str:
        """A report's first screen and the rest of the seat's news, or all of any other mail."""
        plain = next(part for part in mail.parsed.walk() if part.get_content_type() == "text/plain")
        data = plain.get_payload(decode=True)
        lines = [
            line
            for line in (data.decode() if isinstance(data, bytes) else "").split("\n")
            if not find(line)
        ]
        is_report = "auto-generated" in mail.values("auto-submitted")
        return "\n".join(own_news(lines) if is_report else lines).strip()

    def _bot(self, game: LoadedGame, seat: str) -> str:
        brief = Brief(self.rules.areas, [], False, self.random)
        advice = self.rules.advise(self.rules.view(game.state, seat), seat, brief)
        return "\n".join(one.order.text for one in advice) or "pass"

    async def _ask(self) -> bool:
        """Until the human has orders and nothing holds the round. False if they leave."""
        assert self.human
        while True:
            print("Your reply (an empty line sends it; !rules, !help; Ctrl-D leaves):")
            lines = []
            while (line := sys.stdin.readline()).strip():
                lines.append(line)
            if not lines and not line:
                return False
            if lines:
                self._reply(self.human, "".join(lines))
                before = self._game().round.id
                await self._exchange()
                game = self._game()
                turn = game.turn(game.seats[self.human])
                is_held = turn.row.doubt_at is not None
                in_doubt = is_held or turn.orders.having(Verdict.ASKED, Verdict.REFUSED)
                if game.round.id != before or (turn.orders.taken and not in_doubt):
                    return True

    def _reply(self, seat: str, text: str) -> None:
        last = self.latest[self.addresses[seat]]
        quoted = "\n".join(f"> {line}" for line in self._screen(last).split("\n"))
        reply = EmailMessage()
        reply["From"], reply["To"] = self.addresses[seat], "judge@example.org"
        reply["Subject"], reply["In-Reply-To"] = f"Re: {last.subject}", last.message_id
        reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain="example.org")
        reply.set_content(f"{text}\n\nJudge <judge@example.org> wrote:\n{quoted}\n")
        open_maildir(self.folder / "mail/judge").add(reply.as_bytes())

    def _progress(self) -> None:
        game = self._game()
        for number in range(self.shown + 1, game.state.round):
            self.shown, played = number, game.last_closed(number)
            if not played or not played.result or self.human in game.state.due:
                continue
            result = result_of(played)
            news = [e for e in result.events if not e.private and e.kind != "skipped"]
            texts = [e.text for e in news if e.kind == "battle"] or [e.text for e in news[-1:]]
            count = sum(map(len, result.orders.values()))
            more = f" (and {len(texts) - 1} more)" if texts[1:] else ""
            line = (
                f"Round {played.number:>2}: {count:>3} {'order' if count == 1 else 'orders'}. "
                f"{shorten(''.join(texts[:1]), 70)}{more}"
            )
            print(line.rstrip(), flush=True)

    def _conclude(self, game: LoadedGame) -> None:
        folder, battle = self.folder / "reports", ""
        folder.mkdir()
        public = Viewer.of(game, Medium.MAIL)
        rounds = public_reports(game.row)
        for n, round in enumerate(rounds):
            stem = f"round-{round.number - 1:02}" if n else "opening"
            (folder / f"{stem}.bbcode").write_text(in_one_piece(round.report, round.mark), "utf-8")
            page = f'<!doctype html><meta charset="utf-8">{to_html(parse_bbcode(round.report))}'
            (folder / f"{stem}.html").write_text(page, "utf-8")
        for image in Report(game).images(public):
            (folder / image.name).write_bytes(image.png)
        for played, following in reversed(list(pairwise(rounds))):
            result = result_of(played) if played.result else None
            if (
                result
                and not battle
                and (fights := [e for e in result.events if e.kind == "battle"])
            ):
                result.events = fights[-1:]
                described = describe_round(
                    game.rules, game.state_of(played), game.state_of(following), result, None
                )
                battle = as_text(public.render("details", described))
        lines = battle.split("\n")
        if battle:
            print("", *lines[:45], sep="\n")
        if lines[45:]:
            print("...")
        if outcome := game.state.outcome:
            print(f"\nWon by {', '.join(outcome.winners) or 'nobody'}. {outcome.reason}")
        print(f"Every round's report is in {folder}, and every mail in {self.folder / 'mail'}.")
        print(f"To check the game: pbp --config {self.folder / 'pbp.toml'} verify {NAME}")
