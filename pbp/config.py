"""The host's configuration. docs/configuration.md lists the keys."""

import os
import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, unquote, urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from .durations import Duration
from .errors import Refusal, explain
from .layouts import AUTO, HostLayout, Layout, layouts_for
from .textfiles import decode, read_bytes, read_table

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*")


def mail_address(text: str) -> str:
    """A bare address, in lower case."""
    if not _ADDRESS.fullmatch(text := text.strip()) or len(text) > 254:
        raise ValueError(f"'{text}' is not a mail address such as ann@example.org")
    return text.lower()


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _lower_keys(table: Any) -> Any:
    return {_lower(k): v for k, v in table.items()} if isinstance(table, dict) else table


def _https(url: str) -> str:
    if not url.startswith("https://"):
        raise ValueError("give an address that starts with https://")
    return url


Address = Annotated[str, AfterValidator(mail_address)]
File = Annotated[Path, AfterValidator(_beside_config)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, table: Any) -> Any:
        return _lower_keys(table)

    @model_validator(mode="before")
    @classmethod
    def _secrets_are_in_files(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        for key in map(_lower, table):
            if f"{key}_file" in cls.model_fields:
                raise ValueError(
                    f"'{key}' is not a known key; put its value in a file of its own, "
                    f"and name that file with '{key}_file'"
                )
        return table


class Server(_Section):
    host: str = Field(min_length=1)
    port: int = Field(ge=1, le=65535)
    security: Annotated[Literal["tls", "starttls", "none"], BeforeValidator(_lower)] = "tls"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Maildirs(_Section):
    inbox: File
    outbox: File


class OAuth(_Section):
    client_id: str
    client_secret_file: File | None = None
    token_file: File
    authorize_url: Annotated[str, AfterValidator(_https)]
    token_url: Annotated[str, AfterValidator(_https)]
    scope: str


class MailConfig(_Section):
    address: Address
    user: str | None = None
    password_file: File | None = None
    ca_file: File | None = None
    imap: Server | None = None
    smtp: Server | None = None
    maildir: Maildirs | None = None
    oauth: OAuth | None = None
    folder: str = "INBOX"
    poll: Duration = Field(60, gt=0)
    plus_addresses: bool = False
    authserv_id: str | None = None
    per_minute: PositiveInt | None = None
    per_day: PositiveInt | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.maildir and (self.imap or self.smtp):
            raise ValueError("give either maildir, or imap and smtp, not both")
        if not self.maildir and not (self.imap and self.smtp):
            raise ValueError("give both imap and smtp, or else maildir")
        if not self.maildir and bool(self.password_file) == bool(self.oauth):
            raise ValueError("give either password_file or [mail.oauth]")
        return self

    @property
    def login(self) -> str:
        return self.user or self.address


class BoardConfig(_Section):
    engine: Annotated[
        Literal[
            "phpbb", "mybb", "smf", "discourse", "xenforo", "vbulletin", "invision", "auto", "feed"
        ],
        BeforeValidator(_lower),
    ]
    url: str
    user: str | None = None
    password_file: File | None = None
    """For Discourse and XenForo, the API key."""
    ca_file: File | None = None
    poll: Duration = Field(300, gt=0)
    tags: list[str] = []
    """BBCode tags that the board renders beyond its engine's own."""
    longest_post: int | None = Field(None, ge=2000)
    """The board's limit on a post's length, if it is not its engine's usual one."""
    private_messages: bool = True
    layout: Annotated[HostLayout | None, BeforeValidator(_lower_keys)] = None

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError("give the board's address, such as https://forum.example.org/")
        return (
            url
            if url.endswith("/") or "." in parts.path.rsplit("/")[-1] or parts.query
            else url + "/"
        )

    @model_validator(mode="after")
    def _whole_login(self) -> Self:
        if self.engine != "feed" and bool(self.user) != bool(self.password_file):
            raise ValueError("give both user and password_file, or neither")
        if self.password_file and self.engine == AUTO:
            raise ValueError("to log in, name the board's engine; 'pbp doctor' tells which it is")
        if self.password_file and self.engine in ("vbulletin", "invision"):
            raise ValueError(
                f"pbp reads {self.engine} as a guest; leave out user and password_file"
            )
        return self

    @model_validator(mode="after")
    def _layout_is_of_use(self) -> Self:
        is_an_api = self.engine == "discourse" or (self.engine == "xenforo" and self.can_post)
        if self.layout and (is_an_api or self.engine == "feed"):
            raise ValueError("this board is not read from its pages, so leave out its layout")
        if self.layout and self.layout.post and self.layout.lacks and self.engine == AUTO:
            raise ValueError(
                f"a new layout also needs {', '.join(self.layout.lacks)}; "
                "to correct 'post' in a known one, name its engine"
            )
        return self

    @property
    def layouts(self) -> list[Layout]:
        """The layouts that its pages may have. A feed's board may be of any engine."""
        return layouts_for(AUTO if self.engine == "feed" else self.engine, self.layout)

    @property
    def can_post(self) -> bool:
        return self.engine != "feed" and self.password_file is not None

    @property
    def can_message(self) -> bool:
        """Whether the judge should try the board's private messages."""
        return self.private_messages and self.can_post and self.engine in ("phpbb", "mybb", "smf")


class SiteConfig(_Section):
    folder: File
    url: str | None = None
    """Where the host serves the folder. It always ends in a slash."""

    @field_validator("url")
    @classmethod
    def _address_of_a_folder(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if not is_web or not url.isprintable() or re.search(r"""[\s"'<>\[\]\\?#@]""", url):
            raise ValueError(
                "give the address at which the folder is served, such as "
                "https://games.example.org/, with no login, query, space or bracket in it"
            )
        return parts.geturl().rstrip("/") + "/"

    def url_of(self, game: str) -> str:
        """The address of a game's front page; or nothing, if the host has given no `url`."""
        return f"{self.url}{quote(game)}/" if self.url else ""


@dataclass(frozen=True)
class Organiser:
    """Someone who may start games by message."""

    contact: str
    """A mail address, or an @account."""
    board: str | None = None
    """The board that the account is on."""

    @property
    def key(self) -> str:
        """What is stored of them, with each of their games."""
        return f"{self.contact.casefold()} on {self.board}" if self.board else self.contact


class Config(_Section):
    database: File = Path("pbp.db")
    host_address: Address | None = None
    templates: File | None = None
    reports: File = Path("reports")
    mail: MailConfig | None = None
    forums: dict[str, BoardConfig] = {}
    site: SiteConfig | None = None
    organisers: list[str] = []
    games_per_organiser: PositiveInt = 5

    @model_validator(mode="after")
    def _organisers_can_write(self) -> Self:
        for written in self.organisers:
            self._organiser(written)
        return self

    @property
    def all_organisers(self) -> list[Organiser]:
        return [self._organiser(written) for written in self.organisers]

    def _organiser(self, written: str) -> Organiser:
        """Reads an address, "@Name", or "@Name on BOARD". Raises a ValueError."""
        written = written.strip()
        if not written.startswith("@"):
            address = mail_address(written)
            if not self.mail:
                raise ValueError(f"the organiser {address} writes by mail, which needs [mail]")
            return Organiser(address)
        boards = [name for name, board in self.forums.items() if board.can_message]
        account, _, board = written.rpartition(" on ")
        if board in boards:
            return Organiser(account, board)
        if not boards or board in self.forums:
            raise ValueError(
                f"the organiser {written} writes by private message, which needs a phpBB, MyBB or "
                "SMF board with a login; give their mail address instead"
            )
        if len(self.forums) > 1:  # The same name on another board may be somebody else's.
            raise ValueError(f'say which board {written} is on, as in "{written} on {boards[0]}"')
        return Organiser(written, boards[0])

    @property
    def password_files(self) -> set[Path]:
        files = [board.password_file for board in self.forums.values()]
        if self.mail:
            files.append(self.mail.password_file)
        if self.mail and self.mail.oauth:
            files.append(self.mail.oauth.client_secret_file)
        return {file for file in files if file}

    @property
    def slowest_poll(self) -> float:
        return max([self.mail.poll if self.mail else 0, *(b.poll for b in self.forums.values())])


def is_under(path: str, folder: str) -> bool:
    """Does an address's path stay in a board's folder? Its login goes nowhere else."""
    return (path + "/").startswith(folder) and ".." not in unquote(path).split("/")


def locate(given: Path | None) -> Path:
    return given or Path(os.environ.get("PBP_CONFIG") or "pbp.toml")


def load(path: Path) -> Config:
    if not path.exists():
        raise Refusal(f"There is no configuration at {path}; run 'pbp init', or pass --config.")
    try:
        config = Config.model_validate(read_table(path), context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise Refusal(f"In {path}, {explain(error)}") from None
    if not config.mail and not config.forums:
        raise Refusal(f"{path} needs a [mail] section, a [forums.NAME] section, or both.")
    if config.templates and not config.templates.is_dir():
        raise Refusal(f"In {path}, 'templates' names {config.templates}, which is not a folder.")
    if config.site:
        _check_site_folder(config, config.site.folder, path)
    return config


def _check_site_folder(config: Config, folder: Path, path: Path) -> None:
    """Refuses a folder whose serving would publish what is private.

    Whether it can be written is not asked, since that must never keep the judge from starting.
    """
    private = [config.database, path, *sorted(config.password_files), config.reports]
    if config.mail and config.mail.oauth:
        private.append(config.mail.oauth.token_file)
    maildir = config.mail.maildir if config.mail else None
    maildirs = [maildir.inbox, maildir.outbox] if maildir else []
    for own in (*private, *maildirs):
        if _lies_in(own, folder):
            raise Refusal(
                f"In {path}, 'site.folder' holds {own}, which must stay private; "
                'give the site a folder of its own, such as "site".'
            )
    for own in maildirs:
        if _lies_in(folder, own):
            raise Refusal(f"In {path}, 'site.folder' lies in the Maildir {own}; name another.")


def _lies_in(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def secret(path: Path) -> str:
    """A password. Under systemd, the credential of the same file name takes its place."""
    path = _credential(path) or path
    text = decode(read_bytes(path)).strip("\n")
    if not text:
        raise Refusal(f"{path} is empty. It must hold the password alone, on one line.")
    if "\n" in text or "\0" in text:
        raise Refusal(f"{path} must hold the password alone, on one line.")
    return text


def restart_note(path: Path) -> str:
    """A clause to follow advice to mend a password file, if mending it is not enough."""
    if _credential(path):
        return ", and then restart the service, because systemd reads that file only at the start"
    return ""


def _credential(path: Path) -> Path | None:
    """The copy of a password file that systemd made when it started the service."""
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    if folder and Path(folder, path.name).exists():
        return Path(folder, path.name)
    return None


def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """Certificates are always verified: against `ca_file`, or else the system's store."""
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise Refusal(f"Cannot use {ca_file} as ca_file: {error.strerror or error}.") from None
