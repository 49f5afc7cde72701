"""A letter as MIME: text and HTML, with its pictures inline and any posts to paste attached."""

import re
from datetime import UTC, datetime
from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import format_datetime
from html import escape

from ..addresses import ascii_domain
from ..markup import parse_bbcode, stylesheet, to_html, to_text
from ..messages import Letter

_WIRE = compat32.clone(linesep="\r\n", max_line_length=998, mangle_from_=False)
_READABLE = Charset("utf-8")
_READABLE.body_encoding = QP
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,500}>")
_PICTURE = "display:block;max-width:100%;margin:10px 0"
_PAGE = (
    '<!doctype html><html><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
    '<meta name="color-scheme" content="light dark">'
    '<meta name="supported-color-schemes" content="light dark">\n'
    "<style>{styles}</style></head>\n<body>{body}</body></html>"
)


def compose(letter: Letter, sender: str) -> bytes:
    """The same letter always gets the same Message-ID and Date, so a repeat is known as one."""
    message = _body(letter)
    subject = " ".join(letter.subject.split())
    message["From"] = f"Judge <{ascii_domain(sender)}>"
    message["To"] = ascii_domain(letter.to)
    plain = subject.isascii() and subject.isprintable() and "=?" not in subject
    message["Subject"] = subject if plain else Header(subject, "utf-8").encode()
    message["Date"] = format_datetime(datetime.fromtimestamp(letter.written_at, UTC))
    message["Message-ID"] = letter.message_id
    if letter.reply_to:
        message["Reply-To"] = ascii_domain(letter.reply_to)
    if _MESSAGE_ID.fullmatch(letter.in_reply_to):
        message["In-Reply-To"] = message["References"] = letter.in_reply_to
    message["Auto-Submitted"] = "auto-replied" if letter.answers else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply, RN, NRN"
    return message.as_bytes(policy=_WIRE)


def _body(letter: Letter) -> Message:
    """Neither quoted-printable nor base64 can hold "=_", so the boundaries may be fixed."""
    tree = parse_bbcode(letter.bbcode)
    html = to_html(tree)
    pictures: list[Message] = []
    for image in letter.images:
        part = MIMEImage(image.png, "png")
        part["Content-ID"] = cid = f"<{len(pictures)}.{letter.message_id.strip('<>')}>"
        part.add_header("Content-Disposition", "inline", filename=image.name)
        pictures.append(part)
        tag = f'<img src="cid:{cid[1:-1]}" alt="{escape(image.caption)}" style="{_PICTURE}">'
        # After the first screen, which ends where the second heading begins.
        at = html.find("<h2", html.find("<h2") + 1)
        html = html + tag if at < 0 else html[:at] + tag + html[at:]
    rich: Message = MIMEText(_PAGE.format(styles=stylesheet(tree), body=html), "html", "utf-8")
    if pictures:
        rich = MIMEMultipart("related", "=_related", [rich, *pictures], type="text/html")
    text = MIMEText("", "plain")
    del text["Content-Transfer-Encoding"]
    text.set_payload(to_text(tree) + "\n", _READABLE)
    body = MIMEMultipart("alternative", "=_alternative", [text, rich])
    if not letter.paste:
        return body
    files = letter.paste.files("forum-post")
    return MIMEMultipart("mixed", "=_mixed", [body, *map(_attachment, files, files.values())])


def _attachment(name: str, text: str) -> Message:
    """Its name ends in .txt, since a phone has no program to open .bbcode or .md with."""
    part = MIMEText(text, "plain", "utf-8")
    part.add_header(
        "Content-Disposition", "attachment", filename=name.removesuffix(".txt") + ".txt"
    )
    return part
