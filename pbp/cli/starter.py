"""The configuration that `pbp init` writes."""

_TEXT = """\
# Paths are relative to this file. docs/configuration.md has every key.
database = "pbp.db"
# host_address = "you@example.org"    # told when something needs you

[mail]
address = "judge@example.org"         # a mailbox for the judge alone; also the login
# user = "judge"                      # if the login is not the address
password_file = "mail-password"
imap = { host = "imap.example.org", port = 993, security = "tls" }   # tls, starttls or none
smtp = { host = "smtp.example.org", port = 465, security = "tls" }
# ca_file = "cert.pem"                # for a server with a certificate of its own making
# per_day = 500                       # stay under the provider's sending limit

# For games in a forum thread. Without a login, results are written to files for pasting.
# [forums.board]
# engine = "phpbb"                    # phpbb, mybb, smf, discourse, xenforo or feed
# url = "https://forum.example.org/"
# user = "Judge"
# password_file = "forum-password"
"""


def starter() -> str:
    return _TEXT
