"""What an adapter hands in, and what it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ...api import Order
from ...budget import Budget
from ...errors import Refusal
from ...reading import Reading
from ...store.models import Seat
from ..commands import Account, Answer
from ..commands.call import COMMAND_STEPS
from ..model.changes import Change
from ..model.contents import Contents, Line, Verdict
from ..model.docket import OpenDocket
from ..model.game import Barred
from ..model.previews import Preview
from ..model.questions import Ask
from .limits import Limit


class Timing(Enum):
    """Which round a post is for."""

    OPEN = auto()
    LATE = auto()
    """It answers a message from before the open round."""
    EARLY = auto()
    """It was made before its author could see that the round is open."""
    UNDATED = auto()
    """It may be older than the game."""
    CLOSED = auto()
    """It is an edit of a post whose round has closed."""


@dataclass(frozen=True)
class Submission:
    author: Seat | None
    """None for a spectator, and for the host."""
    source: str
    """Names the post. A public one that comes again under the same name has been edited."""
    reading: Reading
    sealed: bool
    """Only the judge has seen it."""
    timing: Timing = Timing.OPEN
    proven: bool = True
    """It is known to be its author's."""
    seen: Ask | None = None
    """The question that its author had been put, which is all that a yes can answer."""
    written_at: float | None = None
    """When its author's own clock says that it was written."""
    may_repeat: bool = False
    """It may have counted before."""
    may_be_for_another_game: bool = False
    tells_a_story: bool = True
    """Its story may go into the report. That of a private message never reaches a thread."""
    account: Account | None = None
    by_host: bool = False
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The rulebook and the price list that came with an `!amend`."""
    done: tuple[str, ...] = ()
    """The commands that its last revision had, which are not run again."""
    ran: tuple[str, ...] = ()
    """The commands that any of its revisions has carried out."""
    round_id: int | None = None
    """For `Timing.CLOSED`, the round that it was made in."""
    budget: Budget = field(default_factory=lambda: Budget(COMMAND_STEPS))
    """The work that its commands and its questions may cause together."""


class Note(Enum):
    """Something besides its lines that a post's author should know."""

    NO_OPEN_QUESTION = auto()
    QUESTION_LAPSED = auto()
    DECLINED = auto()
    NOTHING_TO_KEEP = auto()
    SEAT_RECLAIMED = auto()
    GAME_REVIVED = auto()
    GAME_PAUSED = auto()
    COMMANDS_NOT_RUN = auto()
    POST_DELETED = auto()
    STORY_NOT_KEPT = auto()
    STORY_STAYS_PRIVATE = auto()
    TAKEN_AS_A_YES = auto()
    NEEDS_A_PLAIN_YES = auto()
    STILL_ASKING = auto()
    NOT_READY = auto()
    PICKS_NOTHING = auto()
    MAY_TAKE_BACK = auto()
    AWAITED = auto()


class Hold(Enum):
    """Why a post changed nothing yet."""

    UNPROVEN = auto()
    LATE = auto()
    MAY_REPEAT = auto()
    ANOTHER_GAME = auto()
    """Its author is in several games, and it does not say which it is for."""
    OVERTAKEN = auto()
    """It would undo a post that was written after it."""
    SUPERSEDED = auto()
    """It is a yes to a held post, and a later one has taken that one's place."""
    NO_PLAIN_YES = auto()
    """It is an "ok" or the like, to a held post or an address that needs more than that."""


@dataclass
class Result:
    contents: Contents = field(default_factory=Contents)
    """The post as it was read, with the held one that it released."""
    change: Change | None = None
    """What it did to the seat's orders, if it counted as a post of the open round."""
    preview: Preview | None = None
    """What the orders that now stand would do, if that has been worked out."""
    failing: list[Order] = field(default_factory=list)
    """Those of them that the rules would not carry out in full."""
    mentions: list[Line] = field(default_factory=list)
    """The words of a private post that did nothing, though they may have been for the judge."""
    barred: Barred | None = None
    """Why it could give no orders."""
    hold: Hold | None = None
    displaced: list[str] = field(default_factory=list)
    """The orders and commands of an earlier held post, whose place it took."""
    over_limit: Limit | None = None
    """The limit that kept it from counting."""
    ignored: bool = False
    """It only repeats the author's last posts, as a machine would, and gets no answer."""
    notes: list[Note] = field(default_factory=list)
    description_refused: Refusal | None = None
    docket: OpenDocket | None = None
    """The round under review, if the post was a ruling on it."""
    ruling_refused: Refusal | None = None
    remark: str = ""
    """Words of a ruling that were taken as meant for the judge, and open no report."""
    closing: str = ""
    """Its last words, if they were for the judge, as "Send it out please" is."""
    replaced_opening: str = ""
    replaced_lines: list[str] = field(default_factory=list)
    """The changes and asides that went with an earlier ruling on a case, and have no successor."""
    answers: list[Answer] = field(default_factory=list)
    told: list[Answer] = field(default_factory=list)
    """The answers to the questions that it asked in words."""

    @property
    def is_empty(self) -> bool:
        """Whether the post held nothing that its author needs to hear about."""
        contents = self.contents
        found = contents.bears_on_orders or contents.shaped_as_orders or contents.asks_for_something
        return not (found or contents.sheet or self.notes or self.told)

    @property
    def lines(self) -> list[Line]:
        """Every line that looked like an order, with its verdict and the reason for it."""
        if self.barred or self.over_limit:
            return [line.turned(Verdict.REFUSED) for line in self.contents.lines]
        if self.change:
            return self.change.lines
        return [line.turned(Verdict.ASKED) for line in self.contents.lines]
