"""What an address on a board says: its thread, its page, or a member's account."""

import re
from urllib.parse import urlsplit

_TOPICS = [
    re.compile(pattern)
    for pattern in (
        r"[?&;/](?:t|tid|topic|showtopic|threadid)[=,](\d+)",
        r"[/?](?:threads|t)/(?:[^/]*\.)?(\d+)(?:[/?&]|$)",  # XenForo
        r"/t/[^/]+/(\d+)(?:[/?.]|$)",  # Discourse
        r"[/?](?:threads/|topic/|showthread\.php[/?])(\d+)(?:[-/?&]|$)",  # vBulletin 4, Invision
        r"(?:-t|\bthread-)(\d+)(?:-s?\d+|-page-\d+)?\.html",  # phpBB and MyBB, rewritten
        r"/(\d+)-[^/?]*(?:/page\d+)?/?(?:\?|$)",  # vBulletin 5, and 3 and 4 rewritten
    )
]
_PAGE = re.compile(r"(?:[?&;]page=|/page[-/]?|-page-(?=\d+\.html))(\d{1,7})(?=[/?&;]|\.html|$)")
_OFFSET = re.compile(
    r"(?:[?&;](?:start=|st=(?!.*[&;]start=))|page__st__|[?&;/]topic[=,]\d+\.)(\d{1,9})\b"
)
_ACCOUNT = re.compile(
    r"[?&;/](?:u|uid|user_id|userid|author_id|showuser)[=,](\d+)"
    r"|\bmembers/(?:[^/]*\.)?(\d+)/?(?:[?&]|$)"
    r"|\b(?:members?/|member\.php[/?]|profile/|user/)(\d+)-"
    r"|\buser-(\d+)\.html"
)
_LONGEST = 2000
_SESSION = re.compile(r"(?<=[?&;])(?:sid|s|PHPSESSID)=[0-9A-Za-z,-]{20,}[&;]?")


def topic_in(address: str) -> str | None:
    """The number of the thread that an address shows, if it plainly has one."""
    for pattern in _TOPICS:
        if found := pattern.search(_local_part(address)):
            return found[1].lstrip("0") or "0"
    return None


def page_in(address: str) -> int | None:
    """The page's number, on a board that counts pages."""
    found = _PAGE.search(_local_part(address))
    return max(int(found[1]), 1) if found else None


def offset_in(address: str) -> int | None:
    """How many posts come before the page, on a board that counts those instead."""
    found = _OFFSET.search(_local_part(address))
    return int(found[1]) if found else None


def account_in(address: str) -> str | None:
    """The account's number in a link to a member's profile."""
    found = _ACCOUNT.search(_local_part(address))
    return next(filter(None, found.groups())) if found else None


def without_session(address: str) -> str:
    """The address without its fragment and the session that a board adds for a new visitor."""
    return _SESSION.sub("", address.partition("#")[0]).rstrip("?&;")


def same_but_for_page(one: str, other: str) -> bool:
    """Whether two addresses differ in nothing but the page that they name."""
    return _without_page(one) == _without_page(other)


def _without_page(address: str) -> list[str]:
    rest = _PAGE.sub("", _OFFSET.sub("", _local_part(address)))
    return re.findall(r"[^/?&;]+", rest)


def _local_part(address: str) -> str:
    try:
        parts = urlsplit(without_session(address[:_LONGEST]))
    except ValueError:
        return ""
    return f"{parts.path}?{parts.query}" if parts.query else parts.path
