"""The docs' tables that come from data and code. `python -m tests.docs.tables` rewrites them."""

import re
from pathlib import Path

from pbp import rulesets
from pbp.judge.commands import COMMANDS, Who
from pbp_rules.four_islands.data import BOOSTERS, ITEMS

DOCS = Path(__file__).parents[2] / "docs"


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "".join(
        "| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def _in_a_cell(value):
    """A preset's value. A table of them is told in words beside the preset's reasons."""
    return "[changed](#the-presets)" if isinstance(value, dict) else value


def tables():
    rules = rulesets.configure("four-islands")
    forms = rules.grammar(rules.setup(rules.sample_seats), "Aster").forms

    def commands(for_moderator):
        rows = [
            (f"`!{c.usage}`", c.help) for c in COMMANDS if (c.who is Who.MODERATOR) == for_moderator
        ]
        return table(["Command", "Does"], rows)

    return {
        "orders": table(["Order", "Does"], [(f"`{form.usage()}`", form.help) for form in forms]),
        "buildings": table(
            ["Building", "Cost", "Each round", "Notes"],
            [b.values() for b in rules.options.catalogue],
        ),
        "boosters": table(
            ["Booster", "Earned when", "Effect"],
            [(b.title, b.condition, b.effect) for b in BOOSTERS.values()],
        ),
        "items": table(
            ["Item", "Unlocked when", "Effect"],
            [
                (i.title + " (automatic)" * i.automatic, i.condition, i.effect)
                for i in ITEMS.values()
            ],
        ),
        "options": table(
            ["Option", "Default", *(f"`{name}`" for name in rules.presets), "Meaning"],
            [
                (
                    f"`{name}`",
                    "" if field.default_factory else str(field.default).lower(),
                    *(_in_a_cell(preset.get(name, "")) for preset in rules.presets.values()),
                    field.description,
                )
                for name, field in rules.options_type.model_fields.items()
            ],
        ),
        "player commands": commands(False),
        "moderator commands": commands(True),
    }


def refreshed(page):
    made = tables()
    pattern = r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)"
    return re.sub(
        pattern, lambda m: m[1] + made[m[2]] + m[3], page.read_text("utf-8"), flags=re.DOTALL
    )


PAGES = [DOCS / name for name in ("four-islands.md", "players.md", "moderators.md")]

if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page), "utf-8")
