import re

import pytest

from pbp import budget, markup, rawmail, rulebooks, spreadsheets
from pbp.channels.forums import board, web
from pbp.channels.forums.boxes import phpbb
from pbp.daemon import time_limit
from pbp.durations import DAY
from pbp.judge.commands import call, changing, playing, rolling
from pbp.judge.inbound import fitting, intake
from pbp.judge.inbound.organisers import asking, planning, seating
from pbp.judge.inbound.saved_pages import checking, taking
from pbp.judge.messages import sending
from pbp.judge.model import docket, proposals, rations, seats, turns, visitors
from pbp.judge.posts import limits as seat_limits
from pbp.judge.posts import submitting
from pbp.judge.rounds import closing
from pbp.judge.seats import renaming
from pbp.pages import archives, saved
from pbp.reading import limits, new_games
from pbp.reading.sign_ups import clauses
from pbp.store import boxes, inbox, outbox, suspects, tidying
from pbp_rules import arps
from pbp_rules.four_islands import outlook
from pbp_rules.lerth import data as lerth
from pbp_rules.rulebook import limits as book
from tests.docs.tables import DOCS

ROWS = {
    "The size of a mail": limits.MAIL_BYTES // 10**6,
    "The size of a saved file": archives.LARGEST_FILE // 10**6,
    "Files in a zip": archives.MOST_ZIPPED_FILES,
    "Saved pages in one": archives.MOST_PAGES,
    "Their HTML together": archives.MOST_HTML // 10**6,
    "Opening their markup": saved.PAGE_STEPS,
    "Turning their posts": taking.STEPS,
    "Their posts, from": checking.MOST_POSTS,
    "Fresh text": limits.TEXT_CHARACTERS,
    "The work of reading": budget.STEPS,
    "Orders, with": limits.ORDERS,
    "The free text": limits.FREE_TEXT,
    "The digits of a number": limits.DIGITS,
    "The nesting": markup.MOST_LEVELS,
    "MIME parts": limits.MIME_PARTS,
    "A `Content-Type`": limits.MIME_HEADER,
    "Commands in a post": limits.COMMANDS,
    "The length of a command": call.LONGEST_COMMAND,
    "A command or a description": limits.FREE_TEXT,
    "The work that a post's commands": call.COMMAND_STEPS,
    "Questions that are answered": limits.INQUIRIES,
    "Sentences that are named": limits.NOTES,
    "Text that may be quoted": limits.UNSURE,
    "The headers of a mail": rawmail.HEADER_BYTES,
    "Messages by `!press`": turns.MOST_PRESS,
    "Rolls by `!roll`": rolling.MOST_ROLLS,
    "Dice in one": rolling.MOST_DICE,
    "The sides of": rolling.MOST_SIDES,
    "Changes in a round's rulings": docket.MOST_CHANGES,
    "The text of a round's rulings": docket.MOST_CHARACTERS,
    "Moderators of": changing.MOST_MODERATORS,
    "Renamings": renaming.MOST_RENAMES,
    "Requests by `!address`": turns.MOST_ADDRESS_REQUESTS,
    "Apologies": turns.MOST_APOLOGIES,
    "Replies in a day": sending.MOST_REPLIES_A_DAY,
    "Mails in a row": submitting.MOST_REPEATS,
    "A story in the report": closing.LONGEST_STORY,
    "An absence": playing.LONGEST_ABSENCE.days,
    "Requests to join": rations.MOST_REQUESTS,
    "Orders that stand": seat_limits.MOST_ORDERS,
    "Posts in a round": seat_limits.MOST_POSTS,
    "Lines that are read": seat_limits.MOST_LINES,
    "The stored size": seat_limits.MOST_CHARACTERS,
    "The story that is kept": seat_limits.LONGEST_STORY,
    "Changes of description": seats.MOST_DESCRIPTIONS,
    "Further addresses": seats.MOST_OTHER_MAILBOXES,
    "Mails that are named": turns.MOST_UNPLACED,
    "Answers in a day": rations.MOST_UNPROVEN,
    "Games that a mail": fitting.MOST_GAMES_TRIED,
    "The text of a request": new_games.LONGEST_REQUEST,
    "Options of the rules in a": planning.MOST_OPTIONS,
    "Corrections of one": asking.MOST_CORRECTIONS,
    "The time to answer yes": proposals.LAPSES_AFTER // DAY,
    "Seats of a game that is started": seating.MOST_SEATS,
    "Private messages that are left": boxes.MOST_KEPT,
    "Attachments of a private": phpbb.MOST_FILES,
    "Such answers": rations.MOST_FURTHER_UNPROVEN,
    "Refusals to strangers": rations.MOST_REFUSALS,
    "Mails to strangers": outbox.STRANGERS_A_DAY,
    "Those answers to everyone": visitors.MOST_ANSWERS,
    "Answers that wait": visitors.MOST_WAITING,
    "Seats that one person": visitors.MOST_MOVES,
    "Look-alikes": visitors.MOST_LOOK_ALIKES,
    "The text that is searched": clauses.ENDS_READ,
    "The time for one": int(time_limit.TIME_LIMIT),
    "Deaths on": suspects.MOST_DEATHS,
    "Messages that are set aside": intake.MOST_ALERTS,
    "Trying a mail": outbox.GIVE_UP_AFTER // DAY,
    "The size of a player's mail": inbox.LARGEST_KEPT // 10**6,
    "Notes of mail": tidying.NOTES_KEPT,
    "One answer from a board": web.LARGEST_RESPONSE // 10**6,
    "Redirects": web.MOST_REDIRECTS,
    "Pages of a thread": board.MOST_PAGES,
    "The size of a rulebook": rulebooks.LARGEST // 1024,
    "Brackets inside": book.DEEPEST,
    "Numbers, names and signs": book.LONGEST_FORMULA,
    "The same in all the formulas": book.MOST_SHEET_PARTS,
    "The same in all of a": book.MOST_PARTS,
    "The digits of a value": len(str(book.LARGEST)),
    "Dice in a rulebook's": book.MOST_DICE,
    "Their sides": book.MOST_SIDES,
    "Keys and things": book.MOST_KEYS,
    "Actions": book.MOST_ACTIONS,
    "The different verbs": book.MOST_VERBS,
    "Names under every": book.MOST_OTHER_NAMES,
    "Its rows times": spreadsheets.MOST_FILLED,
    "Its columns": spreadsheets.MOST_COLUMNS,
    "Tables of events": book.MOST_EVENT_TABLES,
    "The characters of a name": book.LONGEST_NAME,
    "The characters of words": book.LONGEST_WORDS,
    "Names in a list": book.MOST_ITEMS,
    "The size of a spreadsheet": spreadsheets.LARGEST_FILE // 10**6,
    "An xlsx file": spreadsheets.LARGEST_UNPACKED // 10**6,
    "The cells of": spreadsheets.MOST_CELLS,
    "Seats in a rulebook's": book.MOST_SEATS,
    "Purchases in one": book.MOST_PURCHASES,
    "The sums that a seat's": book.SEAT_STEPS,
    "The same for all the seats": book.ROUND_STEPS,
    "Four Islands: Idols": outlook.MOST_GIANTS,
    "Lerth: a nation's units": lerth.MOST_UNITS,
    "Lerth: units that": lerth.MOST_NAMED,
    "Lerth: the sectors": lerth.LONGEST_ROUTE,
    "ARPS: seats": arps.MOST_SEATS,
    "ARPS: NPCs": arps.staging.MOST_NPCS,
    "ARPS: the name": arps.staging.LONGEST_NAME,
    "ARPS: the text": arps.staging.LONGEST_TEXT,
    "ARPS: a character's tactics": arps.tactics.MOST_TACTICS,
    "ARPS: an amount": arps.grammar.MOST,
    "ARPS: days": arps.data.MOST_DAYS,
    "ARPS: characters": arps.staging.MOST_NAMED,
}


@pytest.mark.parametrize("row", ROWS)
def test_the_page_has_the_limit_that_the_code_has(row):
    page = (DOCS / "limits.md").read_text()
    assert re.findall(rf"(?m)^\| {re.escape(row)}[^|]*\| ([\d,]*\d)", page) == [f"{ROWS[row]:,}"]
