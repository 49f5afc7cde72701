"""The configuration that `pbp init` writes."""

from ..errors import unknown

_TEXT = """\
# Paths are relative to this file. docs/configuration.md has every key.
database = "pbp.db"
# host_address = "you@example.org"    # told when something needs you

[mail]
address = "{address}"    # a mailbox for the judge alone; also the login
{mail}
# For games in a forum thread. Without a login, results are written to files for pasting.
# [forums.board]
# engine = "phpbb"                    # see docs/forums.md; "auto" needs no login
# url = "https://forum.example.org/"
# user = "Judge"
# password_file = "forum-password"

# A public site for each game, which your web server serves. Reports link to it.
# [site]
# folder = "/var/www/pbp"
# url = "https://games.example.org/"
"""

_OTHER = """\
# user = "judge"                      # if the login is not the address
password_file = "mail-password"
imap = { host = "imap.example.org", port = 993, security = "tls" }   # tls, starttls or none
smtp = { host = "smtp.example.org", port = 465, security = "tls" }
# ca_file = "cert.pem"                # for a server with a certificate of its own making
# per_day = 500                       # stay under the provider's sending limit
"""

_GMAIL = """\
password_file = "mail-password"       # an app password, which needs two-step verification
imap = { host = "imap.gmail.com", port = 993, security = "tls" }
smtp = { host = "smtp.gmail.com", port = 465, security = "tls" }
per_day = 450                         # Gmail allows 500, and Workspace 2,000
"""

_FASTMAIL = """\
password_file = "mail-password"       # an app password with IMAP and SMTP access
imap = { host = "imap.fastmail.com", port = 993, security = "tls" }
smtp = { host = "smtp.fastmail.com", port = 465, security = "tls" }
"""

_MICROSOFT = """\
imap = { host = "outlook.office365.com", port = 993, security = "tls" }
# For an Outlook.com mailbox, the SMTP host is smtp-mail.outlook.com.
smtp = { host = "smtp.office365.com", port = 587, security = "starttls" }
per_minute = 25                       # Microsoft allows 30

# Microsoft takes no password. Register an application in Microsoft Entra, as a desktop
# application with the redirect address http://localhost; put its id here; run 'pbp login'.
# If it is for your organisation only, put its tenant ID in place of 'common' in both addresses.
[mail.oauth]
client_id = "00000000-0000-0000-0000-000000000000"
token_file = "mail-token"
authorize_url = "https://login.microsoftonline.com/common/oauth2/v2.0/authorize"
token_url = "https://login.microsoftonline.com/common/oauth2/v2.0/token"
scope = \"""\\
offline_access https://outlook.office.com/IMAP.AccessAsUser.All \\
https://outlook.office.com/SMTP.Send\"""
"""

_PROVIDERS = {"gmail": _GMAIL, "fastmail": _FASTMAIL, "microsoft": _MICROSOFT, "other": _OTHER}
_DOMAINS = {"googlemail": "gmail", **dict.fromkeys(("outlook", "hotmail", "live"), "microsoft")}


def starter(address: str, provider: str | None) -> str:
    """Without a provider, the address's domain may tell."""
    if provider is None:
        name = address.partition("@")[2].partition(".")[0]
        provider = name if name in _PROVIDERS else _DOMAINS.get(name, "other")
    if provider.lower() not in _PROVIDERS:
        raise unknown("provider", provider, _PROVIDERS)
    return _TEXT.format(address=address, mail=_PROVIDERS[provider.lower()])
