"""Who plays, in everyday words: "Seats: Elves, Dwarves (@Ann)", "me, @Bob and two bots"."""

import re
from dataclasses import replace

from .wanted import (
    BOT,
    COUNT,
    LAST_THREAD,
    ME,
    OPEN,
    TAKEN,
    Sentence,
    Wanted,
    WantedSeat,
    as_a_count,
)

_ADDRESS = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_ACCOUNT = (
    r"@\"[^\"@]{1,60}\"|@[\w.'-]*\w(?-i:(?: (?!I\b)[A-Z][a-z]+)(?=$|[,)]| (?:and|plays|is|as)\b))?"
)
"""A name with a space is quoted, or has a capital on its second word and ends there."""
_PERSON = rf"{_ADDRESS}|{_ACCOUNT}"
_BOTS = r"(?:bots?|ais?|npcs?|computer(?: players?)?)"
_PLAYER = rf"{_PERSON}|(?:an? |the )?{_BOTS}|(?:left )?open|free|tb[ad]|me|myself"
_SEATS = r"seats|slots|spots|places|factions|nations|countries|teams|sides|tribes|houses|gods|roles"
_PEOPLE = r"players?|people|ppl|humans|of us|characters"
_LIST = re.compile(
    rf"(?:({COUNT}) )?(?:open )?(?:{_SEATS}|{_PEOPLE}|who)"
    r"(?: ?[:=–-]| are| will be| named| called)"
    rf"|({COUNT}) [a-z]+s(?: ?:|,(?= the (?-i:[A-Z])))"
    r"|\bthe [a-z]+s (?:are|(?:should|will|shall) be) (?:called|named)",
    re.IGNORECASE,
)
_CAPITALS = r"(?:the )?((?-i:[A-Z][\w'-]*(?: (?:of |the )*[A-Z][\w'-]*){0,3}))"
_ANY_NAME = r"(?:the )?([^\W\d][\w' -]{0,39}?)"
_ENDS = r"(?=$|[,)]| and | but |" + TAKEN + ")"
_PLAYS = r"(?:will |wants? to |would like to )?(?:also )?(?:plays?|takes?|playing)(?: as)?"
_I = r"I(?:'ll| will|'d like to| want to|'m| am)?"
_SEAT_THEN_PLAYER = (
    rf"(?:^|(?<=, )){_ANY_NAME}(?: ?[=:(] ?| [–—-] )({_PLAYER})\)?{_ENDS}",
    rf"{_CAPITALS}(?: ?[=:(] ?| [–—-] | (?:is )?played by | (?:is|for|goes to) )({_PLAYER})\)?",
    rf"(?:^|(?<=, )|(?<={TAKEN} )){_CAPITALS} ({_PLAYER}){_ENDS}",
)
_PLAYER_THEN_SEAT = (
    rf"({_PERSON}|{_I})(?: (?:{_PLAYS}|as|is|will be|be) | ?[=:(] ?){_CAPITALS}\)?",
    rf"({_PERSON}|{_I}|a bot) (?:{_PLAYS}|as) the {_ANY_NAME}{_ENDS}",
    rf"(I'm|I am) {_CAPITALS}{_ENDS}",
)
_I_TOO = (
    rf"{_I} (?:also |be )?(?:play|playing)(?: too| as well| myself)?",
    rf"{_I} take (?:a|one) seat|(?:is|seat's) mine|yours truly",
    r"(?<=and )(?:I|me|myself)(?=$|[,.]| want to play| are)",
    r"(?:me|myself)(?=,? (?:and )?(?:@|\d|" + TAKEN + r")| vs| against| plus| \+)",
)
_NO_SEAT = re.compile(
    rf"(?:{_SEATS}|{_PEOPLE}|who|seat|rest|all|others|orders?|game|thread|with|and|just|hi|it's"
    r"|(?:the )?(?:other|last) \w+|miss\w*.*|if .*|.* turns?)",
    re.IGNORECASE,
)
_LONGEST_NAME = 4
"""In words."""


def take_moderators(sentence: Sentence, wanted: Wanted) -> None:
    if found := sentence.take(rf"(?:I am|I'm|my (?:forum )?account(?: is|:)) ({_ACCOUNT})"):
        wanted.own_account = _player(found[1])
    role = r"(?:co-?)?(?:mod|moderator|gm)"
    while found := sentence.take(
        rf"{role}(?: ?[:=-]| is) ?({_PERSON})|({_PERSON}) (?:is|as|will be) (?:my |a |the )?{role}"
    ):
        wanted.co_moderators.append(_player(found[1] or found[2]))


def lists_seats(sentence: Sentence) -> bool:
    """Whether a "called" in the sentence is about the seats, and not about the game."""
    found = _LIST.search(sentence.text)
    return bool(found and found[0].lower().endswith(("called", "named")))


def heads_a_list(line: str) -> bool:
    found = _LIST.search(line)
    return bool(found and not line[found.end() :].strip())


def take_seats(sentence: Sentence, wanted: Wanted) -> list[WantedSeat]:
    """Takes out the seats and players that a sentence names, and notes any numbers of them."""
    _take_numbers(sentence, wanted)
    seats = _take_list(sentence, wanted)
    found: list[tuple[int, WantedSeat]] = []
    for pattern in (*_PLAYER_THEN_SEAT, *_SEAT_THEN_PLAYER):
        for match in reversed(list(re.finditer(rf"(?<![\w@]){pattern}", sentence.text, re.I))):
            player, name = match.groups()[:: 1 if pattern in _PLAYER_THEN_SEAT else -1]
            if not _NO_SEAT.fullmatch(name):
                found.append((match.start(), WantedSeat(name.strip(), _player(player))))
                _blank(sentence, match)
    plays_too = next(filter(None, map(sentence.find, _I_TOO)), None)
    is_a_list = re.search(_PERSON, sentence.text) or re.fullmatch(_PLAYER, sentence.text, re.I)
    alone = rf"(?<![\w@])(?:{_PERSON})"
    if is_a_list:
        alone += rf"|(?:^|(?<=, )|(?<=and ))(?:{_PLAYER}){_ENDS}"
    for match in filter(None, [plays_too, *re.finditer(alone, sentence.text, re.IGNORECASE)]):
        if TAKEN not in sentence.text[match.start() : match.end()]:
            found.append((match.start(), WantedSeat(player=_player(match[0]))))
            _blank(sentence, match)
    return seats + [seat for _, seat in sorted(found, key=lambda one: one[0])]


def add_seats(wanted: Wanted, new: list[WantedSeat]) -> None:
    """Applies the seats of one message. Several are a new list; one or two amend the old one."""
    amends = bool(wanted.seats) and len(new) <= 2
    seats = wanted.seats if amends else []
    for seat in new:
        if seat.player not in ("", BOT, OPEN):  # They leave any seat that they had.
            if not seat.name and any(one.player == seat.player for one in seats):
                continue
            seats = [replace(one, player="") if one.player == seat.player else one for one in seats]
        same = [n for n, one in enumerate(seats) if one.name.lower() == seat.name.lower() != ""]
        free = [n for n, one in enumerate(seats) if not one.player and not (one.name and seat.name)]
        if places := same or (free if seat.player else []):
            seats[places[0]] = WantedSeat(seats[places[0]].name or seat.name, seat.player)
        else:
            seats.append(seat)
    wanted.seats = seats


def _take_list(sentence: Sentence, wanted: Wanted) -> list[WantedSeat]:
    """Reads "Seats: A, B and C" as far as its items can be seats."""
    head = _LIST.search(sentence.text)
    if not head:
        return []
    seats, end = list[WantedSeat](), head.end()
    for item in re.finditer(r"(.+?)(?:,? and |, ?| & |$)", sentence.text[head.end() :]):
        words = Sentence(item[1].strip(" ."))
        named = [] if _LIST.search(words.text) else take_seats(words, Wanted())
        if re.fullmatch(COUNT, words.text, re.IGNORECASE) and not seats:
            wanted.count = as_a_count(words.text)
        elif named:
            seats += named
        elif _is_a_name(words.text):
            seats.append(WantedSeat(re.sub(r"(?i)^the ", "", words.text.strip("\"'“”*_"))))
        elif words.text.strip(f" {TAKEN}"):
            break
        end = head.end() + item.end()
    if end > head.end():
        sentence.cut(head.start(), end)
    if seats and any(seat.name for seat in seats):
        wanted.seats = []  # A list replaces the last one, however short it is.
    return seats


def _is_a_name(words: str) -> bool:
    is_talk = re.search(rf"(?i)\b(?:to|in|by|all|is|are|up|yet|open|rest)\b|[\d{TAKEN}]", words)
    return 0 < len(words.split()) <= _LONGEST_NAME and not is_talk


def _take_numbers(sentence: Sentence, wanted: Wanted) -> None:
    earlier = r"(?: as (?:in |for )?(?:the |my )?([\w.-]+(?: (?:time|game))?))?"
    if sentence.take(r"same (?:thread|topic)(?: as [^,]{1,60}?(?=$|,| with| and))?"):
        wanted.thread = LAST_THREAD
    if found := sentence.take(
        rf"same (?:(?:{COUNT}) )?(?:seats|players|people|group|table|gang|crew|lot){earlier}"
    ):
        is_the_last = re.fullmatch(r"(?i)before|(?:last|previous)\b.*", found[1] or "before")
        wanted.seats_as_in = "" if is_the_last else found[1].strip(".,")
    if sentence.take(
        rf"(?:fill|rest|remaining|others)(?: \w+){{0,4}} {_BOTS}"
        rf"|{_BOTS} (?:for|in|fill|take|can take)(?: \w+)? (?:rest|remaining|others?|empty)"
    ):
        wanted.bots_fill_up = True
    elif found := sentence.take(
        rf"({COUNT}|no|(?<=and )an?|(?<=plus )an?)(?: of them)?(?: are| as)? {_BOTS}"
        r"(?! (?:plays?|takes?|stands?|can|should|to)\b)"
    ):
        wanted.bots = 0 if found[1].lower() == "no" else as_a_count(found[1])
    if found := sentence.take(rf"bots ?[:=-] ?({COUNT})"):
        wanted.bots = as_a_count(found[1])
    if found := sentence.take(
        rf"({COUNT}) (?:more )?(?:open|free)(?: (?:{_SEATS}))?|({COUNT}) more (?:{_SEATS})"
        rf"|open ?[:=-] ?({COUNT})"
    ):
        wanted.more_open = as_a_count(next(filter(None, found.groups())))
    elif found := sentence.take(rf"(?:room|space) for ({COUNT})"):
        wanted.count, wanted.people = None, as_a_count(found[1])
    elif found := sentence.take(rf"({COUNT})[ -](?:seat|{_SEATS})(?! ?:)"):
        wanted.count, wanted.people = as_a_count(found[1]), None
    if found := sentence.take(rf"({COUNT})[ -](?:human )?(?:{_PEOPLE})(?! ?:)"):
        wanted.count, wanted.people = None, as_a_count(found[1])


def _blank(sentence: Sentence, match: re.Match[str]) -> None:
    """Takes words out, and leaves the places of the others as they are."""
    start, end = match.span()
    sentence.text = sentence.text[:start] + TAKEN * (end - start) + sentence.text[end:]


def _player(written: str) -> str:
    if "@" in written:
        return written.replace('"', "")
    if re.search(rf"\b{_BOTS}\b", written, re.IGNORECASE):
        return BOT
    return ME if re.match(r"(?i)(?:I|me|myself)\b", written) else OPEN
