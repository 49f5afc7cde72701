"""What the author of a post hears of it, in private and in public."""

import re
from dataclasses import replace

from ...messages import ThreadPost
from ...store.models import Seat
from ..help import offer_of_the_moderator
from ..messages import Bundle, Message, Notice, ToMailbox, ToThread, notifying, send, wording
from ..messages.receipts import Receipt
from ..model.game import Barred, LoadedGame
from ..model.readers import reader_for
from ..model.secrecy import answers_in_private
from ..model.turns import Once
from ..posts import MOST_ORDERS, MOST_POSTS, Limit, Note, Result, releases
from ..posts.chatting import is_short
from . import rulings

NOTES = {
    Note.NO_OPEN_QUESTION: "Your yes or no changed nothing: it answers no open question.",
    Note.QUESTION_LAPSED: "That question has lapsed.",
    Note.DECLINED: "Understood: nothing has changed.",
    Note.NOTHING_TO_KEEP: "Of the orders that your last list replaced, there are none to keep.",
    Note.SEAT_RECLAIMED: "Welcome back: the seat is yours again.",
    Note.GAME_REVIVED: "The game was paused for lack of posts, and now goes on.",
    Note.GAME_PAUSED: "The game is paused. Your orders are kept for when it resumes.",
    Note.COMMANDS_NOT_RUN: "If a command above was meant for this game, please post it again.",
    Note.POST_DELETED: "A post of yours was deleted.",
    Note.STORY_NOT_KEPT: "To have a story in this round's report, send it in reply to this mail.",
    Note.STORY_STAYS_PRIVATE: (
        "I publish no story from a private message. For others to read it, post it in the thread."
    ),
    Note.TAKEN_AS_A_YES: "I took that as a yes.",
    Note.NEEDS_A_PLAIN_YES: 'What cannot be undone needs a plain "yes", so I ask again.',
    Note.STILL_ASKING: (
        'I still need a yes or a no to the question below. To go on without it, write "!ready".'
    ),
    Note.NOT_READY: (
        'I did not act on your "!ready": my question is still open, and your other words may have '
        'been an answer. To go on without it, write "!ready" alone.'
    ),
    Note.MAY_TAKE_BACK: "What follows your yes may take an order back, so I ask about that again.",
    Note.PICKS_NOTHING: "Your answer changed nothing: I cannot tell which question it is to.",
    Note.AWAITED: "Take your time: the round waits for your orders, up to its deadline.",
}
_START_AGAIN = 'To start again, write "!clear", with your whole list below it.'
_LIMITS = {
    Limit.ORDERS: (
        f"a seat can have {MOST_ORDERS} orders in a round, and it would have given you more. "
        "Cancel some first, or send a new list."
    ),
    Limit.POSTS: f"a seat can make {MOST_POSTS} posts in a round. {_START_AGAIN}",
    Limit.LENGTH: f"together with it, your posts of this round would be too long. {_START_AGAIN}",
}
_NO_ORDERS = "I found no orders in your {noun}, so your turn is as it was."
_ANSWERS_ANOTHER = (
    "Your yes or no changed nothing: it was in reply to another {noun}, which did not ask what is "
    "below. A yes or no in reply to this {noun} will do."
)
_NOTHING_PASSED_ON = 'I have passed no words on. To write to a player, use "!press SEAT: TEXT".'
_STORY_KEPT = "Its story will be in this round's report, where everyone sees it."
_WORDS_NOT_PASSED_ON = (
    'Your other words were not passed on. "!press SEAT: TEXT" or "!press all: TEXT" does that.'
)
_LONGEST_PLEASANTRY = 8
"""In words."""
_NO_SECRET = "Everyone can read the thread. To keep an order secret, send it {privately}."
_NOT_IN_PUBLIC = (
    "My answer would show orders that you sent in private, and I cannot write to you in private "
    'now. To start again in the thread, write "!clear", with your whole list below it.'
)
_YOUR_POST = "Your post in the thread"
UNCLEAR = "I could not tell whether that is a yes or a no, so nothing has changed."
_WRITE_IT_OUT = 'For something else, answer "no", and write the order out below that.'
_PRESS = 'To write to another player, use "!press SEAT: ...".'
_STILL_TO_POST = "A question gives no order, so your turn for round {round} is still to come."
_NO_ORDERS_YET = "You have no orders yet for round {round}."
_NOT_A_TURN = (
    "I found no orders in your post, so it was not taken as your turn. Put each order on a line of "
    'its own, or write "pass" to do nothing this round. "!rules" lists the orders.'
)
APOLOGY = (
    "I am sorry: a fault kept me from reading your post, so it has changed nothing. "
    "The host has been told. You could try sending it again."
)


def in_private(game: LoadedGame, seat: Seat, result: Result, noun: str) -> Message | None:
    """The reply to a private post that was not held. `noun` is what its author would call it."""
    if result.docket or result.ruling_refused:
        return rulings.preview(game, result, answers_in(result))
    reply = _with_answers(game, seat, result, noun)
    if reply and (offer := moderator_offer(game, seat, result, may_ask=not reply.asks)):
        return Bundle(reply, *offer, title=reply.title)
    return reply


def moderator_offer(game: LoadedGame, seat: Seat, result: Result, may_ask: bool) -> list[Message]:
    answers = [answer.message for answer in (*result.answers, *result.told)]
    return offer_of_the_moderator(game, seat, answers, may_ask=may_ask)


def _with_answers(game: LoadedGame, seat: Seat, result: Result, noun: str) -> Message | None:
    told, contents = answers_to_questions(result), result.contents
    if not told:
        return _about_a_private_post(game, seat, result, noun)
    heading = Notice(title="Your question")
    only_asks = replace(result, told=[]).is_empty and not (contents.lines or result.mentions)
    if only_asks and not game.turn(seat).orders.awaiting_a_yes:  # A yes needs them put again.
        is_awaited = not result.barred and seat in game.players_due
        is_awaited = is_awaited and not game.turn(seat).row.posted
        reminder = Notice(_STILL_TO_POST.format(round=game.state.round) if is_awaited else "")
        return Bundle(heading, *told, reminder, title=heading.title)
    reply = _about_a_private_post(game, seat, result, noun)
    if not reply:
        return Bundle(heading, *told, title=heading.title)
    needs_a_look = result.mentions or (result.change and result.change.needs_a_look)
    if reply.asks or result.failing or needs_a_look:
        return Bundle(reply, heading, *told, title=reply.title)
    return Bundle(heading, *told, reply, title=reply.title)


def _about_a_private_post(
    game: LoadedGame, seat: Seat, result: Result, noun: str
) -> Message | None:
    contents, answers, notices = result.contents, answers_in(result), _notices(result)
    if Note.NO_OPEN_QUESTION in result.notes and _asks_again(game, seat, result):
        at = notices.index(NOTES[Note.NO_OPEN_QUESTION])
        notices[at] = _ANSWERS_ANOTHER.format(noun=noun)
    if contents.traits and not result.description_refused:
        notices.insert(0, wording.noted(contents.traits))
    lines = contents.shaped_as_orders
    says_something = contents.bears_on_orders or lines or contents.sheet or notices
    is_awaited = seat in game.awaited and not game.turn(seat).row.posted
    reminder = _NO_ORDERS_YET.format(round=game.state.round) if is_awaited else ""
    if contents.commands and not says_something and not result.mentions:
        has_more = len(contents.story.split()) > _LONGEST_PLEASANTRY
        if seat.moderator and has_more and not any(map(releases, contents.commands)):
            reminder = _WORDS_NOT_PASSED_ON
        last = [Notice(reminder)] if reminder and contents.story else []
        return Bundle(*answers, *last, title="Your command") if answers else None
    if result.over_limit:
        refusal = _past_a_limit(seat, result.over_limit, notices)
        return Bundle(refusal, *answers, title=f"Your {noun} was not taken")
    if not contents.bears_on_orders and not notices and not answers and not result.told:
        notices = _why_nothing_changed(game, seat, result, noun)
    says_more = lines or contents.sheet or contents.traits or result.mentions
    if result.notes == [Note.DECLINED] and not says_more:
        return Bundle(Notice(*notices, reminder), *answers, title=f"Your {noun}")
    if not result.barred:
        receipt = _receipt(game, seat, result, notices)
        return Bundle(receipt, *answers, title=receipt.title)
    if contents.traits and not lines:
        return Bundle(Notice(*notices), *answers, title=f"Your {noun}")
    return Bundle(
        _refusal(game, seat, result, result.barred, notices), *answers, title=f"Your {noun}"
    )


def _asks_again(game: LoadedGame, seat: Seat, result: Result) -> bool:
    """Whether the receipt repeats a question that was open before the post."""
    if result.barred or not result.change:
        return False
    before = {line.asked_as for line in result.change.before.awaiting_a_yes}
    return any(line.asked_as in before for line in game.turn(seat).orders.awaiting_a_yes)


def _why_nothing_changed(game: LoadedGame, seat: Seat, result: Result, noun: str) -> list[str]:
    if seat.moderator:  # A moderator has no turn. One with no seat is told this by the refusal.
        is_told = result.barred is Barred.NO_SEAT and not game.seats_of(seat)
        return [] if is_told else [_NOTHING_PASSED_ON]
    story, change, no_orders = result.contents.story, result.change, _NO_ORDERS.format(noun=noun)
    kept = [_STORY_KEPT] if change and change.contents.story and game.shows_stories else []
    if result.barred or result.contents.shaped_as_orders:
        return [no_orders, *kept]
    if change and change.before.awaiting_a_yes and is_short(story):
        return [f"{UNCLEAR} {_WRITE_IT_OUT}"]
    if kept:
        return [no_orders, *kept]
    others = (re.escape(name) for name in game.seats if name != seat.name)
    names_another = any(re.search(rf"\b{name}\b", story, re.IGNORECASE) for name in others)
    return [no_orders, _PRESS] if names_another else [no_orders]


def in_public(
    game: LoadedGame,
    seat: Seat | None,
    result: Result,
    account: str,
    post: ThreadPost | None = None,
) -> None:
    """Replies to a public post, unless it was clean."""
    about = _about_the_post(game, seat, result) if seat else []
    messages = [*about, *answers_in(result), *answers_to_questions(result)]
    if seat:
        messages += moderator_offer(game, seat, result, may_ask=False)
    if seat and game.reaches(seat) and not seat.moderator and answers_in_private(game):
        if private := [message for message in messages if not message.is_for_the_table]:
            send(ToMailbox(game, seat), Bundle(*private, title=_YOUR_POST))
        messages = [message for message in messages if message.is_for_the_table]
    public: list[Message] = []
    for message in messages:
        if seat and game.reaches(seat) and message.private:
            send(
                ToMailbox(game, seat),
                message if message.title else Bundle(message, title=_YOUR_POST),
            )
            if any(answer.message is message for answer in result.answers):
                where = "mail" if seat.address else "private messages"
                public.append(Notice(f"The answer is in your {where}."))
        elif seat and message.private and game.turn(seat).orders.sealed:
            public.append(Notice(_NOT_IN_PUBLIC))
        else:
            public.append(message)
    if public:
        send(ToThread(game, [account], post), Bundle(*public))
    if seat:
        nudge(game, seat, [message for message in about if message in public])


def nudge(game: LoadedGame, seat: Seat, replies: list[Message]) -> None:
    """Writes to a player of replies in the thread that need them, if the board will not."""
    if replies and not notifying.board_notifies(game) and game.reaches(seat):
        send(ToMailbox(game, seat), notifying.Nudge(game, replies))


def answers_in(result: Result) -> list[Message]:
    """The answers to a post's commands."""
    messages: list[Message] = []
    for answer in result.answers:
        if answer.refusal:
            messages.append(Notice(f"!{answer.command[:80]}: {answer.refusal}"))
        elif answer.message:
            messages.append(answer.message)
    return messages


def answers_to_questions(result: Result) -> list[Message]:
    """The answers to what a post asked in words."""
    refusals = dict.fromkeys(str(answer.refusal) for answer in result.told if answer.refusal)
    answers = [answer.message for answer in result.told if answer.message]
    return answers + [Notice(f"I cannot answer your question now. {why}") for why in refusals]


def _about_the_post(game: LoadedGame, seat: Seat, result: Result) -> list[Message]:
    contents, change = result.contents, result.change
    notices = _notices(result)
    if result.barred:
        return _about_a_barred_post(game, seat, result, result.barred, notices)
    if result.over_limit:
        is_a_turn = contents.bears_on_orders or contents.shaped_as_orders
        return [_past_a_limit(seat, result.over_limit, notices)] if is_a_turn else []
    assert change, "any other post counts"
    if Note.POST_DELETED in result.notes and not change.alters_orders and not change.needs_a_look:
        return []
    if _is_no_turn(game, seat, result):
        notices.append(_NOT_A_TURN)
        if not (change.needs_a_look or change.passed or contents.sheet or change.after.questions):
            return [Notice(*notices)]
    fails = change.alters_orders and result.failing
    # A thread is read only now and then, so its post may be older than a mail that came before.
    crossed = change.alters_orders and game.turn(seat).has_sealed_posts
    clears = contents.clears != change.was.clears
    if _gives_a_secret_order(game, seat, result):
        notices.append(_NO_SECRET.format(privately=game.privately))
    is_due = notices or fails or crossed or clears or change.needs_a_look
    if not is_due and not contents.sheet:
        return []
    receipt = _receipt(game, seat, result, notices)
    receipt.private = crossed or receipt.shows_secrets
    return [receipt] if is_due or receipt.differences else []


def _gives_a_secret_order(game: LoadedGame, seat: Seat, result: Result) -> bool:
    if not result.contents.orders or not game.keeps_secrets:
        return False
    return any(map(reader_for(game, seat).grammar.is_secret, result.contents.orders))


def _about_a_barred_post(
    game: LoadedGame, seat: Seat, result: Result, barred: Barred, notices: list[str]
) -> list[Message]:
    contents, messages = result.contents, list[Message]()
    is_refused = contents.shaped_as_orders or contents.cancels or contents.keeps_both
    if barred is Barred.ROUND_CLOSED and contents.commands:
        is_refused = True
    if is_refused and not seat.moderator:
        refusal = _refusal(game, seat, result, barred, notices)
        # Its author can edit sealed orders out of their own post, but not out of the judge's.
        refusal.private = barred is Barred.NOT_SEALED and game.has_messages
        messages.append(refusal)
    elif notices:
        messages.append(Notice(*notices))
    if result.change and result.change.alters_orders:  # A "!clear" came or went, in a sealed game.
        receipt = Receipt(game, seat, result.change)
        receipt.private = True
        messages.append(receipt)
    return messages


def _is_no_turn(game: LoadedGame, seat: Seat, result: Result) -> bool:
    """True once a round for a seat that has not posted, and whose post may have been its turn."""
    contents, turn = result.contents, game.turn(seat)
    is_answered = contents.commands or result.told or Note.AWAITED in result.notes
    only_commands = is_answered and not contents.story
    if turn.row.posted or contents.bears_on_orders or only_commands:
        return False
    if seat.name not in game.state.due:
        return False
    return Note.POST_DELETED not in result.notes and turn.first_time(Once.NOT_A_TURN)


def _notices(result: Result) -> list[str]:
    notices = [str(result.description_refused)] if result.description_refused else []
    return notices + [NOTES[note] for note in result.notes]


def _receipt(game: LoadedGame, seat: Seat, result: Result, notices: list[str]) -> Receipt:
    sheet = result.contents.sheet
    return Receipt(
        game,
        seat,
        result.change,
        notices,
        preview=result.preview,
        sheet=sheet,
        mentions=result.mentions,
    )


def _past_a_limit(seat: Seat, limit: Limit, notices: list[str]) -> Notice:
    notice = Notice(
        *notices, f"I did not take your post: {_LIMITS[limit]}", "Your orders are as they were."
    )
    notice.receipt_for = seat
    return notice


def _refusal(
    game: LoadedGame, seat: Seat, result: Result, barred: Barred, notices: list[str]
) -> Notice:
    """Says why a post could give no orders, and names those that it had."""
    contents = result.contents
    lines = wording.named(result.lines) + [
        cancel.text for cancel in contents.cancels if cancel.text
    ]
    if barred is Barred.ROUND_CLOSED:
        lines += [f"!{command[:80]}" for command in contents.commands]
    why = wording.why_barred(game, seat, barred)
    return Notice(*notices, f"{why} Not taken:" if lines else why, lines)
