import re

import pytest
import typer.main

from pbp import api, config
from pbp.cli import app
from tests.docs.tables import DOCS, PAGES, refreshed
from tests.hosting.test_command_line import new

README = DOCS.parent / "README.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_fresh(page):
    assert "<!-- generated" in page.read_text()
    assert page.read_text() == refreshed(page), "run: python -m tests.docs.tables"


def test_every_command_and_flag_is_in_the_reference():
    text = (DOCS / "commands.md").read_text()
    pending = [("pbp", typer.main.get_command(app))]
    while pending:
        name, command = pending.pop()
        pending += [
            (f"{name} {sub}", below) for sub, below in getattr(command, "commands", {}).items()
        ]
        assert name in text
        assert [
            flag
            for p in command.params
            for flag in p.opts
            if flag.startswith("--") and flag[2:] not in text
        ] == []


def test_every_configuration_key_is_in_the_reference():
    text = (DOCS / "configuration.md").read_text()
    sections = (config.Config, config.MailConfig, config.OAuth, config.BoardConfig)
    assert [
        key
        for section in sections
        for key in section.model_fields
        if not re.search(rf"[`\[.]{key}\b", text)
    ] == []


def test_every_public_name_is_in_the_authors_reference():
    text = (DOCS / "authors.md").read_text()
    assert [name for name in api.__all__ if f"`{name}" not in text] == []


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = README.read_text().partition("## Manual")[2]
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in listed] == []


def test_custom_rules_example_starts_a_game(club):
    [example] = re.findall(r"```toml\n(.*?)```", (DOCS / "four-islands.md").read_text(), re.DOTALL)
    (club.folder / "ours.toml").write_text(example)
    new(club, "--scenario", club.folder / "ours.toml")
    club.run()
    club.play(Aster="build 2 fish traps")
    assert club.loaded().state.tribes["Aster"].buildings == {"fish trap": 2}


def test_readme_shows_the_receipt_that_its_post_gets(game):
    post, receipt = re.findall(r"```text\n(.*?)```", README.read_text(), re.DOTALL)
    [sent] = game.reply("Aster", post)
    assert receipt in "\n".join(line.rstrip() for line in sent.text.split("\n"))
