"""The games that organisers have asked for, each of which awaits a yes."""

from collections.abc import Sequence

from pydantic import Field

from ...config import Organiser
from ...durations import DAY
from ...store.models import Proposal
from .context import Context
from .stored import Versioned

LAPSES_AFTER = 14 * DAY


class Request(Versioned):
    texts: list[str] = Field(default_factory=list)
    """The organiser's own words: the request, and each correction."""
    files: dict[str, bytes] = Field(default_factory=dict)
    shown: str = ""
    """What they were shown of the game; nothing, if it could not be started as it stood."""


def keep(context: Context, organiser: Organiser, request: Request, token: str) -> None:
    """Stores a request under the key of the message that shows it, and forgets the lapsed ones."""
    Proposal.delete().where(Proposal.created_at < context.now - LAPSES_AFTER).execute()
    Proposal.create(
        token=token, organiser=organiser.key, request=request.dump(), created_at=context.now
    )


def with_key(organiser: Organiser, tokens: Sequence[str]) -> Proposal | None:
    """The organiser's proposal that has the first of some keys."""
    own = Proposal.select().where(Proposal.organiser == organiser.key, Proposal.token.in_(tokens))
    return min(own, key=lambda proposal: tokens.index(proposal.token), default=None)


def latest(organiser: Organiser) -> Proposal | None:
    own = Proposal.select().where(Proposal.organiser == organiser.key)
    found: Proposal | None = own.order_by(Proposal.id.desc()).first()
    return found


def take(context: Context, proposal: Proposal) -> Request | None:
    """Closes a proposal, so that it is answered once. Returns its request, if it was still open."""
    is_open = proposal.request and proposal.created_at >= context.now - LAPSES_AFTER
    request = Request.load(proposal.request) if is_open else None
    proposal.request = ""
    proposal.save()
    return request
