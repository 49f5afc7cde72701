"""Mail addresses, in the forms that servers and people write them."""

from contextlib import suppress

from .config import mail_address

_GMAIL = ("gmail.com", "googlemail.com")


def ascii_domain(address: str) -> str:
    """The address as a mail server takes it: its domain in Punycode, by IDNA 2008.

    Raises a UnicodeError for a domain that cannot be one.
    """
    local, at, domain = address.rpartition("@")
    if domain.isascii():
        return address
    import idna  # Its tables take memory, and few domains need them.

    return f"{local}{at}{idna.encode(domain, uts46=True).decode()}"


def spelt_plainly(address: str) -> str:
    """One spelling for an address, or for a domain alone: in lower case, and in Punycode."""
    with suppress(UnicodeError):
        return ascii_domain(address).lower()
    return address.lower()


def mailbox_of(address: str) -> str:
    """What the addresses of one mailbox share: `ann+isles@` is `ann@`, and Gmail ignores dots.

    It is stored with each seat, so a change here needs a migration.
    """
    local, _, domain = spelt_plainly(address).rpartition("@")
    local = local.partition("+")[0] or local
    if domain in _GMAIL:
        local, domain = local.replace(".", ""), _GMAIL[0]
    return f"{local}@{domain}"


def same_mailbox(address: str | None, other: str | None) -> bool:
    return bool(address and other and mailbox_of(address) == mailbox_of(other))


def can_be_mailed(address: str) -> bool:
    """Whether what a mail gave as its sender is an address that the judge can write to."""
    try:
        ascii_domain(mail_address(address))
    except ValueError:
        return False
    return True
