"""Looks for slow input: python -m bench.fuzz [SECONDS] [SEED]

It repeats random pieces of posts, markup and mail, and prints each input that takes more time than
the steps that it was charged (see pbp/budget.py), or that raises. Mend the code or charge more, and
add the input to bench/worst_inputs.py.
"""

import json
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from bench.reading import game
from pbp.budget import Budget, counting
from pbp.channels.forums.feed_xml import mended
from pbp.judge.commands import COMMANDS
from pbp.judge.commands.call import Command
from pbp.pages.bodies import read_body
from pbp.reading import open_mail, read_mail, read_post

STEPS = 150_000
"""A tenth of a post's budget, so that ten times as many inputs are tried."""
SIZES = (300, 1_500, 7_000, 30_000, 120_000, 900_000)
SLACK, SECONDS_A_STEP = 0.06, 1.2e-6
CASES = Path(__file__).parents[1] / "tests/cases"
MARKS = [*" \n\t\r.,:;!?-_=*|/\"'()[]<>@#~+1a", "\n\n", "é", "\u0301\u0316", "\ufdfa", "\ufdd1"]
BBCODE = "[b] [/b] [quote] [/quote] [s] [list] [*] [table] [tr] [td] [/td] [code] [spoiler=a] [hr]"
HTML = (
    "<b>,</b>,<p>,</p>,<div>,</div>,<br>,<table>,<td>,</table>,<li>,<ul>,<pre>,</x>,<!--,-->,<a ,>,"
    "<b id=§>,a§ ,<svg>,<style>,<select>,<option selected>,<h1>,<blockquote>,</blockquote>,<dd>,"
    '<div class="codeblock">,<div class="quotetitle">,<div class="smallfont">,<cite>,<body a§>'
)
MIME = (
    "--b\n|--b--\n|\n|Content-Type: text/plain|;|\"|; a*§=b|; charset*=idna''|%00|\0|\n |:\n|=\n"
    "|Content-Type: multipart/mixed; boundary=§\n\n--§\n|Content-Type: message/rfc822\n\n|a: b\n"
    "|Content-Disposition: a; filename*=punycode''|; charset=utf-7|; format=flowed|begin 644 a\n"
    "|Content-Transfer-Encoding: base64\n|Content-Transfer-Encoding: uuencode\n|\\|\r|a|From \n"
)
MULTIPART = "Content-Type: multipart/mixed; boundary=b\n\n--b\n"
Target = tuple[str, Callable[[str], object], list[str]]


def sample_lines() -> list[str]:
    files = [*CASES.rglob("*.jsonl")]
    cases = [json.loads(line) for file in files for line in file.read_text().splitlines() if line]
    lines = [line for case in cases for line in str(case.get("text", "")).splitlines(True)]
    for mail in sorted(CASES.glob("mail/*.eml")):
        lines += mail.read_text(errors="replace").splitlines(True)[10:40]
    return sorted(set(lines))


def targets(random: Random) -> Iterator[Target]:
    lines = sample_lines()
    seats = {"four-islands": "Aster", "lerth": "Hal", "arps": "Aster"}
    readers = {name: game(name, (), seat).reader for name, seat in seats.items()}

    def mail(head: str) -> Callable[[str], object]:
        return lambda text: read_mail(readers["arps"], open_mail((head + text).encode()))

    while True:
        some = random.sample(lines, 3)
        words = re.findall(r"\S+\s?", "".join(some)) or ["a"]
        pieces = [*some, *random.choices(words, k=8), *random.sample(MARKS, 4)]
        for name, reader in readers.items():
            own = [f"{form.verb} " for form in reader.grammar.forms]
            vocabulary = pieces + random.sample(own, 3)
            yield name, lambda text, reader=reader: read_post(reader, text), vocabulary
        yield "marks", lambda text: read_post(readers["lerth"], text), MARKS + words[:3]
        yield "bbcode", lambda text: read_post(readers["arps"], text), BBCODE.split() + MARKS[:3]
        yield "html", mail("Content-Type: text/html\n\n"), HTML.split(",") + MARKS[:2]
        yield "forum", read_body, HTML.split(",") + MARKS[:2]
        yield "mime", mail(random.choice(["", MULTIPART])), MIME.split("|")
        yield "feed", lambda text: mended(text.encode()), ["<![CDATA[", "<?xml ", "]]>", "a" * 99]
        command = random.choice(COMMANDS)
        vocabulary = re.findall(r"[a-z]+ ?", command.usage) + MARKS[:9] + ["a@", "1"]
        yield command.name, partial(match_command, command), vocabulary


def match_command(command: Command, text: str) -> None:
    command.match(f"{command.name} {text}")


def pumped(head: str, unit: str, tail: str, size: int) -> str:
    """The unit over and over, with its number in place of each §."""
    return head + "".join(unit.replace("§", str(n)) for n in range(size // len(unit) + 1)) + tail


def fault_in(parse: Callable[[str], object], text: str) -> tuple[str, bool]:
    """What is wrong, if anything, and whether a longer text would be refused."""
    budget, start = Budget(STEPS), time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, 3)
    try:
        with counting(budget):
            parse(text)
    except Exception as error:
        return repr(error)[:100], True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    seconds, steps = time.process_time() - start, min(budget.spent, STEPS)
    is_slow = seconds > SLACK + steps * SECONDS_A_STEP + len(text) * 2e-7
    return f"{seconds:.2f} s for {steps:,} steps" if is_slow else "", budget.is_spent


def time_out(*_: object) -> None:
    raise TimeoutError


def main(seconds: int = 60, seed: int = 0) -> None:
    random, tried = Random(seed), 0
    signal.signal(signal.SIGVTALRM, time_out)
    for name, parse, pieces in targets(random):
        if time.process_time() > seconds:
            break
        head, unit, tail = (
            "".join(random.choices(pieces, k=random.randint(n, 3))) for n in (0, 1, 0)
        )
        tried += 1
        for size in SIZES:
            text = pumped(head, unit, tail, size)
            fault, is_refused = fault_in(parse, text)
            # Once more, since the first post under a grammar also builds its indexes.
            if fault and fault_in(parse, text)[0]:
                print(f"{name}: {fault}: {(head, unit, tail, size)!r}", flush=True)
            if fault or is_refused:
                break
    print(f"{tried} patterns were tried.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
