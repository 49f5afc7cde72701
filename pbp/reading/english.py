"""The small words of English that every stage needs. No game's words are here."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrases(text: str) -> re.Pattern[str]:
    """Compiles phrases, parted by semicolons, to search words that are joined by single spaces."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(p.strip() for p in text.split(';'))})(?!\S)")


ARTICLES = word_set("a an the our my its his her their")
PREPOSITIONS = word_set(
    """of to with on at in into onto against upon for from by near beside behind along around
    across over under atop outside inside within among toward towards facing beyond above below
    through throughout off down up out like as using via"""
)
FILLERS = ARTICLES | word_set(
    """of to with on at in into onto against upon for from by more new additional extra further some
    all up out us me ourselves myself himself herself themselves own total brand fresh each
    apiece"""
)
"""They may stand between the parts of an order, and add nothing."""

AFTER_A_COUNT = word_set("more new additional extra further fresh")
"""They may stand between a number and what it counts, as in "2 more huts"."""

LINKS = word_set("and then plus & + / • · , ; . ! or nor")
"""They join one order to the next."""
TURNS = word_set("but so because cuz cos coz since while whilst whereas though although anyway")
"""They begin a clause that owes nothing to the one before."""
OPENING_BRACKETS, CLOSING_BRACKETS = word_set("( [ {"), word_set(") ] }")
CLAUSE_ENDS = LINKS | TURNS | OPENING_BRACKETS | CLOSING_BRACKETS | {'"', "?"}
DASHES = word_set(": - – — -- --- = -> => → ~ | // # @ ...")
"""They set off a label or a remark, but an order may also run across them."""

NEGATIONS = word_set(
    """not no never dont doesnt didnt wont wouldnt cant cannot couldnt shouldnt shant isnt arent
    wasnt werent havent hasnt mustnt neednt aint nobody none neither nor nothing without"""
)
OURS = word_set("i we my our us me im i'll we'll we're ive weve i'd we'd lets mine ours")
GREETINGS = word_set("hi hello hey dear greetings morning evening afternoon hiya heya yo")
THANKS = word_set("please pls plz thanks thank thx ty cheers ta kindly")
CANCELS = word_set("cancel scratch scrap remove drop withdraw forget undo delete retract revoke")
OPENERS = (
    THANKS
    | GREETINGS
    | word_set(
        """and also then plus now first firstly second secondly third finally lastly just oh ok okay
        k so lets let actually additionally sorry oops forgot ps btw afterwards hmm um well right
        alright instead anyway judge gm mod yeah simply definitely edit correction but next good
        folks"""
    )
)
"""They ease into an order, and say nothing of it."""
SPELLED_OUT = {
    "ppl": "people",
    "ur": "your",
    "wat": "what",
    "wut": "what",
    "wats": "whats",
    "abt": "about",
    "cud": "could",
    "shud": "should",
    "wud": "would",
}
"""Short forms that a question typed on a phone may have."""
