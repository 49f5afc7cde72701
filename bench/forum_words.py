"""Scores the readers of sign-ups and of requests for games, on tests/cases/forum-words."""

import json
import re
import tempfile
import time
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from pbp import rulebooks
from pbp.config import Organiser
from pbp.durations import HOUR, seconds
from pbp.judge.inbound import sign_ups
from pbp.judge.inbound.organisers.planning import plan_of
from pbp.judge.inbound.visits import Visit
from pbp.judge.model import seats
from pbp.judge.model.proposals import Request
from pbp.judge.model.readers import reader_for
from pbp.judge.model.settings import Settings
from pbp.judge.posts import Timing
from pbp.messages import ThreadPost
from pbp.reading import read_preference, read_sign_up, read_thread_post
from pbp.store.models import Seat, ThreadReply, db
from tests.judge.board import THREAD, ForumClub

CASES = Path(__file__).parent.parent / "tests/cases/forum-words"
OPEN = ("Hillva", "Mounta", "Rat Empire", "Loral", "Ander", "Rorg", "Hork Empire", "Jorg")


def sign_up(club, case):
    """What comes of one post in a game of Lerth that is gathering."""
    held, want = case["held"], case["want"]
    with db.atomic() as savepoint:
        game, seat = club.loaded(), Seat(name=held, account="Zoe") if held else None
        if seat:
            seats.hand_over(game, seat)
        post = ThreadPost(id="9", author="Zoe", body=case["text"])
        reading = read_thread_post(reader_for(game, seat), post)
        visit = Visit(game, seat, post, reading, 9, game.now, Timing.OPEN)
        sign_ups.hear(visit, sign_ups.read(visit))
        now = next((one.name for one in game.seats.values() if one.account == "Zoe"), None)
        was_answered = ThreadReply.select().exists()
        savepoint.rollback()
    if now != held:
        is_meant = (now in want or want == ["any"]) if now else want == ["out"]
        return "right" if is_meant else "wrongly seated, moved or dropped"
    if was_answered:
        return {"ask": "right", "none": "asked needlessly"}.get(want[0], "asked")
    return "right" if want == ["none"] else "missed in silence"


def request(club, case):
    """Whether the game that is shown for a request is all as its writer stated."""
    text = re.sub(r"https://forum\.example\.org/\S*\d", f"{THREAD}0", case["text"])
    planned = plan_of(club.context, Organiser("@me", "board"), Request(texts=[text]))
    plan, want = planned.plan, case["want"]
    players = [who for _, who in plan.players]
    pairs = [
        (_rules(plan.rules), want["rules"]),
        (_deadline(plan.settings.deadline), _deadline(want.get("deadline", 7 * 24))),
        (_offset(plan.settings.timezone), _offset(want.get("timezone", "UTC"))),
        (plan.settings.grace, want["grace"] * HOUR if "grace" in want else None),
        (players.count("bot"), want.get("bots", 0)),
        (len(players), want.get("seats", len(players))),
        (_names(who for who in players if "@" in who), _names(want.get("players", []))),
    ]
    for key in ("sealed", "review", "stories", "missed"):
        pairs.append((getattr(plan.settings, key), want.get(key, getattr(Settings(), key))))
    if "name" in want:
        pairs.append((_names([plan.name]), _names([want["name"]])))
    if "seat_names" in want:
        pairs.append((_names(name for name, _ in plan.players), _names(want["seat_names"])))
    if all(shown == stated for shown, stated in pairs):
        return "right"
    return "wrong, with words named as not understood" if planned.unread else "wrong"


def _rules(rules):
    starters = rulebooks.ruleset().starters()
    titled = (name for name, text in starters.items() if f'title = "{rules.title}"' in text)
    return next(titled, rules.name)


def _deadline(deadline):
    if not isinstance(deadline, str):
        return deadline * HOUR
    day, _, clock = deadline.partition(" ")
    if clock or day == "none":
        return day[:3], clock.lstrip("0")
    return seconds(deadline)


def _offset(zone):
    return datetime(2027, 1, 5, tzinfo=ZoneInfo(zone)).utcoffset()


def _names(names):
    return sorted(re.sub(r"^the\W|\W", "", name.lower()) for name in names)


def slowest_reading():
    """The seconds that the slowest of some repetitive posts takes to read as a sign-up."""
    words, times = {seat: [seat] for seat in OPEN}, []
    for piece in ("ok ", "in, ", "Loral ", "I'll take it, ", "yes ", "1 ", "1", "out. "):
        started = time.process_time()
        read_sign_up(piece * 20_000 + "x", words)
        read_sign_up(f"Loral is free, {piece * 13}x. " * 100, words)
        read_sign_up(f"Loral {piece * (590 // len(piece))}x. " * 10, words)
        read_preference(piece * (1_000 // len(piece)) + "x", words)
        times.append(time.process_time() - started)
    return max(times)


def main():
    with tempfile.TemporaryDirectory() as folder:
        club = ForumClub(Path(folder))
        club.run = list  # Nothing is sent.
        club.start(rules="lerth", seats=[("Hal", "@Ann"), *((seat, "open") for seat in OPEN)])
        for name, score in (("sign-ups", sign_up), ("requests", request)):
            cases = map(json.loads, (CASES / f"{name}.jsonl").read_text().splitlines())
            for outcome, count in Counter(score(club, case) for case in cases).most_common():
                print(f"{name}: {count} {outcome}")
    print(f"The slowest repetitive posts take {slowest_reading():.2f} s to read.")


if __name__ == "__main__":
    main()
