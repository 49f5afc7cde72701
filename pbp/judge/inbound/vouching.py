"""What the host's own mail server found when it checked who sent a mail (RFC 8601)."""

from dataclasses import dataclass
from itertools import dropwhile, takewhile

from ...addresses import spelt_plainly
from ...config import Config
from ...reading import Mail

MICROSOFT = "mx.microsoft.com"
"""The name to configure for Microsoft's servers, whose header has none."""
_MICROSOFT_DOMAINS = ("microsoft.com", "outlook.com", "office365.com")
_FASTMAIL = "messagingengine.com"
_HEADER = "authentication-results"
_PROOFS = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i")}
_MOST_HEADERS = 20


@dataclass(frozen=True)
class Check:
    method: str
    result: str
    properties: list[tuple[str, str]]

    def proves(self, domain: str) -> bool:
        names = _PROOFS.get(self.method, ()) if self.result == "pass" else ()
        values = (value for name, value in self.properties if name in names)
        return any(spelt_plainly(value.rpartition("@")[2]) == domain for value in values)


@dataclass(frozen=True)
class Results:
    """One Authentication-Results header."""

    server: str
    """The name that it gives; "" if it gives none."""
    checks: list[Check]


def is_vouched_for(config: Config, mail: Mail) -> bool:
    return why_not_vouched_for(config, mail) is None


def why_not_vouched_for(config: Config, mail: Mail) -> str | None:
    """Says why a mail that has arrived is not vouched for, and what to set. None if it is."""
    trusted = _trusted(config)
    block = _topmost_block(mail)
    if not block:
        return (
            "The mail has no Authentication-Results header, so no server vouches for it; "
            "leave authserv_id unset, unless your server adds one to all mail from outside."
        )
    name = _name_to_set(block[0].server)
    if not trusted:
        return (
            "No mail is vouched for, because authserv_id is not set; if your own server adds "
            f'Authentication-Results to every mail, set authserv_id = "{name}".'
        )
    if not _is_named(block[0].server, trusted):
        return (
            f'The topmost Authentication-Results header is not from "{trusted}"; '
            f'if your own server wrote it, set authserv_id = "{name}".'
        )
    domain = spelt_plainly(mail.sender.rpartition("@")[2])
    if fails_dmarc(config, mail):
        return (
            f"Your server found that the mail fails DMARC for {domain}; authserv_id is right, "
            "and that domain's SPF or DKIM needs mending."
        )
    if not domain or not any(check.proves(domain) for check in _verdicts(block)):
        return (
            f"Your server found neither a DMARC pass nor a DKIM signature for {domain}; "
            "authserv_id is right, but mail from there needs its reply key."
        )
    return None


def fails_dmarc(config: Config, mail: Mail) -> bool:
    """Whether the last server to check the mail says that its From is false.

    That needs no `authserv_id`, since a forged failure can harm only the forger.
    """
    headers = [_parsed(value) for value in mail.values(_HEADER)[:_MOST_HEADERS]]
    trusted = _trusted(config)
    topmost = [results for results in headers if results.server == headers[0].server]
    own = [results for results in headers if trusted and _is_named(results.server, trusted)]
    return "fail" in _first_dmarc_results(own or topmost)


def _first_dmarc_results(headers: list[Results]) -> list[str]:
    for results in headers:
        if found := [check.result for check in results.checks if check.method == "dmarc"]:
            return found
    return []


def _trusted(config: Config) -> str:
    return (config.mail.authserv_id or "").strip().lower() if config.mail else ""


def _is_named(server: str, trusted: str) -> bool:
    if not server:
        return any(_is_under(trusted, domain) for domain in _MICROSOFT_DOMAINS)
    if _is_under(trusted, _FASTMAIL):  # Each of its servers writes its own name.
        return _is_under(server, _FASTMAIL)
    return server == trusted


def _name_to_set(server: str) -> str:
    return _FASTMAIL if _is_under(server, _FASTMAIL) else server[:200] or MICROSOFT


def _is_under(name: str, domain: str) -> bool:
    return name == domain or name.endswith(f".{domain}")


def _topmost_block(mail: Mail) -> list[Results]:
    """The topmost header, and those of the same server that follow with nothing in between."""
    names = dropwhile(lambda name: name != _HEADER, (name for name, _ in mail.headers.fields))
    adjoining = len(list(takewhile(lambda name: name == _HEADER, names)))
    headers = [_parsed(value) for value in mail.values(_HEADER)[: min(adjoining, _MOST_HEADERS)]]
    return list(takewhile(lambda results: results.server == headers[0].server, headers))


def _verdicts(block: list[Results]) -> list[Check]:
    """The checks that are surely the server's own. A sender can forge any header further down.

    Fastmail starts with a header of private checks, and always goes on to one with its verdicts.
    """
    if not any(check.method.startswith("x-") for check in block[0].checks):
        return block[0].checks
    return next((results.checks for results in block if not _is_preliminary(results)), [])


def _is_preliminary(results: Results) -> bool:
    methods = [check.method for check in results.checks]
    return bool(methods) and all(m.startswith("x-") or m in ("bimi", "arc") for m in methods)


def _parsed(header: str) -> Results:
    clauses = [clause.split() for clause in _without_remarks(header.lower()).split(";")]
    has_name = bool(clauses[0]) and "=" not in clauses[0][0]
    server = clauses.pop(0)[0] if has_name else ""
    checks = []
    for clause in filter(None, clauses):
        (method, result), *properties = (word.partition("=")[::2] for word in clause)
        checks.append(Check(method, result, properties))
    return Results(server, checks)


def _without_remarks(header: str) -> str:
    """Without comments and quoted strings, which may hold whatever the sender chose."""
    kept, depth, quoted, escaped = [], 0, False, False
    for letter in header:
        if escaped:
            escaped = False
        elif letter == "\\" and (quoted or depth):
            escaped = True
        elif letter == '"' and not depth:
            quoted = not quoted
        elif letter in "()" and not quoted:
            depth = depth + 1 if letter == "(" else max(0, depth - 1)
            kept.append(" ")
        elif not quoted and not depth:
            kept.append(letter)
    return "".join(kept)
