"""The slowest and largest mail that is known, for the benchmark and for the tests."""

from base64 import encodebytes
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

MB = 1_000_000
STEPS = "too long or too intricate"
PLAIN = "Content-Type: text/plain; charset=utf-8\n\n"
HTML = "Content-Type: text/html; charset=utf-8\n\n"
MIXED = "Content-Type: multipart/mixed; boundary=b\n\n"
STORY = (
    "Nobody in the village could remember a colder spring. The old men argued about it by the "
    "fire, and their wives, who had heard it all before, went on mending the nets in silence.\n\n"
    '"It will pass," said Maren. She did not believe it, but somebody had to say so.\n\n'
)
_RICH = {"gold": 10**9, "civilians": 10**7, "food": 10**6}
_ARMY = _RICH | {"units": ["500 wizards"]}
_RIVALS = ("Hillva", "Loral", "Rorg", "Mounta", "Lill Empire")


@dataclass(frozen=True)
class Input:
    name: str
    body: Callable[[], str]
    """The mail's MIME headers, an empty line, and the rest."""
    refusal: str = ""
    """Words of the sentence that refuses it, if it is past a limit."""
    rules: str = "lerth"
    by_moderator: bool = False
    start: dict[str, Any] = field(default_factory=dict)
    """The fields that its sender's seat starts with."""

    def raw(self, headers: str = "") -> bytes:
        return (headers + self.body()).encode()


def _numbered(unit: str, count: int) -> str:
    return "".join(unit.replace("§", str(n)) for n in range(count))


def _marches() -> str:
    sectors = [f"{column}-{row}" for column in "GHIJKLMN" for row in range(4, 17)]
    return "".join(f"move U{n + 2} to {sectors[n % len(sectors)]}\n" for n in range(480))


def _attachment(size: int) -> str:
    head = "--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n"
    return f"{MIXED}--b\n\npass\n{head}{encodebytes(bytes(size)).decode()}--b--\n"


def _in_base64(text: str) -> str:
    return f"Content-Transfer-Encoding: base64\n{PLAIN}{encodebytes(text.encode()).decode()}"


def _nested(depth: int) -> str:
    return _numbered("Content-Type: multipart/mixed; boundary=b§\n\n--b§\n", depth) + "\n"


WITHIN_LIMITS = (
    Input("A story of 100 kB", lambda: f"{PLAIN}{STORY * 385}Orders:\npass"),
    Input("4,000 short lines", lambda: PLAIN + "ab\n" * 4000),
    Input("2,500 rows of a table", lambda: PLAIN + "a | b\n" * 2500),
    Input("1,000 corrections", lambda: PLAIN + "edit: no wait 4\n" * 1000, rules="arps"),
    Input("500 orders to 500 units", lambda: PLAIN + "move army to H-11\n" * 500, start=_ARMY),
    Input("100,000 wizards", lambda: f"{PLAIN}recruit 100000 wizards", start=_RICH),
    Input("A 24 MB picture", lambda: _attachment(17_500_000)),
    Input("A quoted line of 24 MB", lambda: f"{PLAIN}pass\n> {'x' * 24 * MB}"),
    Input("999,000 dots", lambda: f"{PLAIN}pass\n{'.' * 999_000}"),
    Input("`!adjust` and 3,000 spaces", lambda: f"{PLAIN}!adjust{' ' * 3000}food"),
    Input("A command and 50,000 dots", lambda: f"{PLAIN}!end for a{'.' * 50_000}x"),
    Input("50 reports asked for", lambda: PLAIN + "!status\n!rules\n" * 25, start=_ARMY),
    Input(
        "500 orders and 50 previews",
        lambda: PLAIN + "move army to H-11\n" * 500 + "!preview\n" * 50,
        start=_ARMY,
    ),
    Input(
        "500 orders and 50 forecasts",
        lambda: PLAIN + "move army to K-11\n" * 500 + _numbered("Would I win in K-1§?\n", 50),
        start=_ARMY,
    ),
    Input(
        "Marches on 100 sectors, and 5 forecasts",
        lambda: PLAIN + _marches() + "".join(f"Would I beat {rival}?\n" for rival in _RIVALS),
        start=_ARMY,
    ),
    Input("Two long messages to all", lambda: PLAIN + f"!press all: {'[<& ' * 24_000}\n\n" * 2),
    Input("50 messages to all", lambda: PLAIN + "!press all: hello\n" * 50),
    Input(
        "Short lines, a standing list and previews",
        lambda: (
            f"{PLAIN}!every round: {'halt army; ' * 350}\n\n!preview\n" + "ab\n" * 3500 + "pass"
        ),
        start=_ARMY,
    ),
    Input("50 standing lists", lambda: PLAIN + f"!every round: {'a, b; ' * 1600}\n\n" * 50),
    Input(
        "50 lists for a player",
        lambda: PLAIN + f"!order for Hal: {'halt army; ' * 400}\n\n" * 50,
        by_moderator=True,
        start=_ARMY,
    ),
    Input(
        "50 adjustments",
        lambda: PLAIN + "!adjust Hal gold +1: why not\n" * 50,
        by_moderator=True,
        start=_ARMY,
    ),
)
PAST_LIMITS = (
    Input("990,000 characters in short lines", lambda: PLAIN + "ab\n" * 330_000, STEPS),
    Input("20 MB of short lines", lambda: PLAIN + "ab\n" * 6_600_000, STEPS),
    Input("24 MB of blank lines", lambda: PLAIN + "\n" * 24 * MB, STEPS),
    Input("24 MB of quoted lines", lambda: PLAIN + f"> {'a' * 69}\n" * 330_000, STEPS),
    Input("24 MB in one line", lambda: PLAIN + "a " * 12 * MB, STEPS),
    Input("24 MB with an emoji", lambda: f"{PLAIN}> 🙂{'a' * 24 * MB}", STEPS),
    Input("24 MB of text in base64", lambda: _in_base64("build a farm\n" * 1_350_000), STEPS),
    Input("24 MB of HTML", lambda: HTML + "<p>a</p>" * 3 * MB, STEPS),
    Input("24 MB of BBCode", lambda: PLAIN + "[b]a[/b]" * 3 * MB, STEPS),
    Input("24 MB of headers", lambda: f"{MIXED}--b\n" + "a: b\n" * 4_800_000, STEPS),
    Input("A story of 990 kB", lambda: PLAIN + STORY * 3750, STEPS),
    Input("100 kB of short lines", lambda: PLAIN + "ab\n" * 33_000, STEPS),
    Input("30 kB of a table", lambda: PLAIN + "a | b\n" * 5000, STEPS),
    Input("Accents on one letter", lambda: PLAIN + "a" + "\u0301\u0316" * 2 * MB, STEPS),
    Input("Ligatures that swell", lambda: PLAIN + "\ufdfa" * MB, STEPS),
    Input("Attributes of one tag", lambda: f"{HTML}<a {_numbered('a§ ', 200_000)}>", STEPS),
    Input(
        "Styles that reopen in each paragraph",
        lambda: f"{HTML}<p>{_numbered('<b id=§></x>', 1900)}{'<p>a' * 50_000}",
        STEPS,
    ),
    Input(
        "Such styles after a false comment",
        lambda: f"{HTML}<textarea><!--</textarea><p>{_numbered('<b id=§>', 500)}{'<p>a' * 9000}",
        STEPS,
    ),
    Input("Options of one list", lambda: f"{HTML}<select>{'<option selected>a' * 200_000}", STEPS),
    Input("Lines 190 parts deep", lambda: _nested(190) + "\n" * 500_000, STEPS),
    Input("50,000 bare parts", lambda: MIXED + "--b\nX-A: b\n\na\n" * 50_000, "1,000 parts"),
    Input(
        "An open quote and 400 KB of semicolons",
        lambda: f'Content-Type: text/plain; a="{";" * 400_000}\n\npass',
        "MIME header",
    ),
    Input(
        "1,000 parts with semicolons",
        lambda: MIXED + f'--b\nContent-Disposition: a; b="{";" * 9000}\n\na\n' * 999,
        STEPS,
    ),
    Input("26 MB", lambda: _attachment(19_500_000), "25 MB"),
)
