"""What the author of a post hears of it, in private and in public."""

from ...store.models import Seat
from ..messages import Bundle, Message, Notice, ToMailbox, ToThread, send, wording
from ..messages.receipts import Receipt
from ..model.game import Barred, LoadedGame
from ..model.questions import AboutHeldPost
from ..model.turns import Once
from ..posts import Hold, Note, Result

_NOTES = {
    Note.NO_OPEN_QUESTION: "Your yes or no changed nothing: it answers no open question.",
    Note.QUESTION_LAPSED: "That question has lapsed.",
    Note.DECLINED: "Understood: nothing has changed.",
    Note.NOTHING_TO_KEEP: "Of the orders that your last list replaced, there are none to keep.",
    Note.SEAT_RECLAIMED: "Welcome back: the seat is yours again.",
    Note.GAME_REVIVED: "The game was paused for lack of posts, and now goes on.",
    Note.GAME_PAUSED: "The game is paused. Your orders are kept for when it resumes.",
    Note.COMMANDS_NOT_RUN: "If a command above was meant for this game, please post it again.",
    Note.POST_DELETED: "A post of yours was deleted.",
}
_NO_ORDERS = "I found no orders in your mail, so your turn is as it was."
_PRESS = 'To write to another player, use "!press SEAT: ...".'
_NOT_A_TURN = (
    "I found no orders in your post, so it was not taken as your turn. Put each order on a line of "
    'its own, or write "pass" to do nothing this round. "!rules" lists the orders.'
)
_NO_CONVERSATION = 'I cannot answer questions in words. "!help" lists what you can ask me.'
APOLOGY = (
    "I am sorry: a fault kept me from reading your post, so it has changed nothing. "
    "The host has been told. You could try sending it again."
)


def in_private(game: LoadedGame, seat: Seat, result: Result, origin: str) -> Message | None:
    """The reply to a private post. Every one gets a reply, unless it is a machine's.

    `origin` is where it came from, in words.
    """
    if result.ignored:
        return None
    if result.hold:
        return _about_the_hold(game, seat, result, origin)
    contents, answers, notices = result.contents, answers_in(result), _notices(result)
    if contents.traits and not result.description_refused:
        notices.insert(0, wording.noted(contents.traits))
    lines = contents.shaped_as_orders
    says_something = contents.bears_on_orders or lines or contents.sheet or notices
    if contents.commands and not says_something:
        return Bundle(*answers, title="Your command") if answers else None
    if not contents.bears_on_orders and not notices and not answers:
        notices = [_NO_ORDERS] if result.barred or lines else [_NO_ORDERS, _PRESS]
    if not result.barred:
        receipt = _receipt(game, seat, result, notices)
        return Bundle(receipt, *answers, title=receipt.title)
    if contents.traits and not lines:
        return Bundle(Notice(*notices), *answers, title="Your mail")
    return Bundle(_refusal(game, seat, result, result.barred, notices), *answers, title="Your mail")


def in_public(
    game: LoadedGame, seat: Seat | None, result: Result, account: str, asks: bool = False
) -> None:
    """Replies to a public post, unless it was clean. `asks`: it has a question for the judge."""
    messages = [*(_about_the_post(game, seat, result) if seat else ()), *answers_in(result)]
    if seat and asks:
        messages.append(Notice(_NO_CONVERSATION))
    public: list[Message] = []
    for message in messages:
        if seat and seat.address and message.private:
            send(ToMailbox(game, seat), message)
            if any(answer.message is message for answer in result.answers):
                public.append(Notice("The answer is in your mail."))
        else:
            public.append(message)
    if public:
        send(ToThread(game, [account]), Bundle(*public))


def answers_in(result: Result) -> list[Message]:
    """The answers to a post's commands."""
    messages: list[Message] = []
    for answer in result.answers:
        if answer.refusal:
            messages.append(Notice(f"!{answer.command[:80]}: {answer.refusal}"))
        elif answer.message:
            messages.append(answer.message)
    return messages


def _about_the_post(game: LoadedGame, seat: Seat, result: Result) -> list[Message]:
    contents, change = result.contents, result.change
    notices = _notices(result)
    if result.barred:
        return _about_a_barred_post(game, seat, result, result.barred, notices)
    assert change, "a post that is not barred counts"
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
    is_due = notices or fails or crossed or clears or change.needs_a_look
    if not is_due and not contents.sheet:
        return []
    receipt = _receipt(game, seat, result, notices)
    receipt.private = crossed or receipt.shows_secrets
    return [receipt] if is_due or receipt.differences else []


def _about_a_barred_post(
    game: LoadedGame, seat: Seat, result: Result, barred: Barred, notices: list[str]
) -> list[Message]:
    contents, messages = result.contents, list[Message]()
    is_refused = contents.shaped_as_orders or contents.cancels or contents.keeps_both
    if barred is Barred.ROUND_CLOSED and contents.commands:
        is_refused = True
    if is_refused and not seat.moderator:
        messages.append(_refusal(game, seat, result, barred, notices))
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
    only_commands = contents.commands and not contents.story
    if turn.row.posted or contents.bears_on_orders or only_commands:
        return False
    return Note.POST_DELETED not in result.notes and turn.first_time(Once.NOT_A_TURN)


def _notices(result: Result) -> list[str]:
    notices = [str(result.description_refused)] if result.description_refused else []
    return notices + [_NOTES[note] for note in result.notes]


def _receipt(game: LoadedGame, seat: Seat, result: Result, notices: list[str]) -> Receipt:
    sheet = result.contents.sheet
    return Receipt(game, seat, result.change, notices, preview=result.preview, sheet=sheet)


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


def _about_the_hold(game: LoadedGame, seat: Seat, result: Result, origin: str) -> Message:
    """Shows what a held post would do and asks for a yes, or says that it would do nothing."""
    number, held, contents = game.state.round, game.turn(seat).held, result.contents
    why = {
        Hold.UNPROVEN: f"A mail came from {origin}, and I cannot be sure that it is yours.",
        Hold.LATE: f"You replied to a mail from before round {number} opened.",
        Hold.SUPERSEDED: "Another mail has come since the question that you answered.",
    }[result.hold or Hold.UNPROVEN]
    untaken = [line for line in contents.lines if not line.gives_an_order]
    if result.hold is Hold.SUPERSEDED:
        untaken = contents.lines
    not_taken = ("Not taken as orders:", wording.named(untaken)) if untaken else ()
    if held and (contents.asks_for_something or result.hold is Hold.SUPERSEDED):
        dropped = "; ".join(order.text for order in result.displaced)
        notice = Notice(
            f"{why} Nothing has changed yet. I am holding this:",
            wording.requests_in(held.contents),
            *not_taken,
            f"It takes the place of the mail that I held before. Dropped: {dropped}."
            if dropped
            else "",
            f"Reply yes to give it for round {number}, or reply with other orders.",
            "" if held.proven else "The round does not wait for this answer.",
            title=f"Round {number}: are these your orders?",
            asks=AboutHeldPost(ticket=held.ticket),
        )
    else:
        advice = "To give orders, reply to this mail."
        if Note.NO_OPEN_QUESTION in result.notes:
            advice = "To answer a question, reply to the mail that asks it."
        notes = [_NOTES[note] for note in result.notes] or ["I found no orders in it."]
        text = " ".join([why, *notes, "Your turn is as it was."])
        notice = Notice(text, *not_taken, advice, title=f"Round {number}: nothing has changed")
    if result.hold is not Hold.UNPROVEN:
        notice.receipt_for = seat
    return notice
