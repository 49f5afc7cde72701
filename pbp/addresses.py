"""Mail addresses, in the forms that servers and people write them."""

import idna


def ascii_domain(address: str) -> str:
    """The address as a mail server takes it: its domain in Punycode, by IDNA 2008.

    Raises a UnicodeError for a domain that cannot be one.
    """
    local, at, domain = address.rpartition("@")
    if domain.isascii():
        return address
    return f"{local}{at}{idna.encode(domain, uts46=True).decode()}"
