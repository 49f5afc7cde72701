"""What to do about the errors of a provider whose words do not say it."""

import re

_BOTH_URLS = "authorize_url and token_url"
_ADVICE = (
    (
        r"AADSTS(50194|90130)\b",
        "the application is for one organisation only, so put its Directory (tenant) ID in "
        f"place of 'common' in {_BOTH_URLS}, and run 'pbp login'",
    ),
    (
        r"AADSTS9002331\b",
        "the application is for personal accounts only, so put 'consumers' in place of 'common' "
        f"in {_BOTH_URLS}, and run 'pbp login'",
    ),
    (
        r"AADSTS(90002|700016|9002332)\b",
        f"the application is not found in that tenant, so check client_id, {_BOTH_URLS}",
    ),
    (
        r"AADSTS50020\b",
        "the account is not in the application's organisation, so run 'pbp login' and sign in "
        "as the judge, or let the application take personal accounts",
    ),
    (
        r"AADSTS(65001|90094|90095)\b",
        "the application has no consent, and users may not be allowed to give it, so have an "
        "administrator grant it under API permissions, and run 'pbp login'",
    ),
    (r"AADSTS65004\b", "consent was declined, so run 'pbp login' and accept"),
    (
        r"AADSTS(50011|500113)\b",
        "the application lacks the redirect address http://localhost, so add it under "
        "'Mobile and desktop applications'",
    ),
    (
        r"AADSTS(7000218|700084)\b",
        "the application is not registered as a desktop application, so move http://localhost "
        "to 'Mobile and desktop applications', and run 'pbp login'",
    ),
    (r"AADSTS700025\b", "a desktop application has no secret, so remove client_secret_file"),
    (
        r"AADSTS(7000215|7000222)\b",
        "the application's secret is wrong or has expired, so put a new one's value in "
        "client_secret_file",
    ),
    (r"AADSTS(70011|700022)\b", "the scope is not valid, so check 'scope'"),
    (
        r"AADSTS(70008|700082|70043|50173)\b",
        "the token has expired or was revoked, so run 'pbp login'",
    ),
    (r"AADSTS(50076|50079)\b", "a second factor is now required, so run 'pbp login'"),
    (
        r"AADSTS(53000|53003|530035|50105)\b",
        "a policy of the organisation blocks the account, so ask its administrator",
    ),
    (
        r"authenticated but not connected",
        "Microsoft took the login but opens no mailbox, so check that IMAP is turned on for it, "
        "and that 'pbp login' signed in as this very account",
    ),
    (
        r"basic authentication is disabled|basic authentication is not supported|BasicAuthBlocked",
        "Microsoft takes no password, so use [mail.oauth] and run 'pbp login'",
    ),
    (
        r"SmtpClientAuthentication is disabled",
        "SMTP AUTH is disabled, so have an administrator turn on Authenticated SMTP for the "
        "mailbox",
    ),
    (
        r"\b5\.7\.139\b",
        "check that Authenticated SMTP (SMTP AUTH) is turned on for the mailbox, that no policy "
        "of the organisation blocks it, and that the login is right",
    ),
    (
        r"SendAsDenied|\b5\.7\.60\b",
        "the account may not send as this address, so check 'address' and 'user'",
    ),
    (
        r"application-specific password required",
        "Google takes only an app password, so make one and put it in the password file",
    ),
)


def advice_on(words: str) -> str:
    """The cause and the fix as a clause, or "" if the words are not known."""
    return next((fix for pattern, fix in _ADVICE if re.search(pattern, words, re.IGNORECASE)), "")


def with_advice(words: str) -> str:
    """A server's words without their full stop, followed by any advice on them."""
    advice = advice_on(words)
    return f"{words.rstrip('.')}; {advice}" if advice else words.rstrip(".")
