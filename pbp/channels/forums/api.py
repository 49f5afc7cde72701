"""What the engines with a JSON API share."""

import json
from abc import abstractmethod
from collections.abc import Awaitable
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

from ...config import BoardConfig, restart_note, secret
from ...messages import ChannelError, LoginRefused
from .board import Board
from .web import PageError, Response

Shape = TypeVar("Shape", bound=BaseModel)


class ApiBoard(Board):
    NEEDED_SCOPES: ClassVar[str]

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self.web.headers["Accept"] = "application/json"
        if config.password_file:
            key = secret(config.password_file).strip()
            if not (key.isascii() and key.isprintable()):
                raise ChannelError(f"{config.password_file} must hold the API key alone.")
            self.web.headers.update(self.key_headers(key))

    @abstractmethod
    def key_headers(self, key: str) -> dict[bytes, bytes]: ...

    @abstractmethod
    async def refuses_key(self, response: Response) -> bool:
        """Whether this answer means that the key itself is wrong."""

    async def ask(self, request: Awaitable[Response]) -> Response:
        """The answer to a request. Raises if the key is wrong."""
        response = await request
        file = self.config.password_file
        if file and response.status != 200 and await self.refuses_key(response):
            raise LoginRefused(
                f"The board {self.web.home} refused the API key; mend {file}{restart_note(file)}. "
                f"The key needs the scopes {self.NEEDED_SCOPES}."
            )
        return response

    async def fetch(self, address: str, shape: type[Shape]) -> Shape:
        return self.decode(await self.ask(self.web.get(address)), shape)

    def complaint(self, response: Response) -> str:
        """Why the request failed, or "" if it did not."""
        if response.status == 200:
            return ""
        return errors_in(response) or f"HTTP {response.status}"

    def decode(self, response: Response, shape: type[Shape]) -> Shape:
        address = response.url.partition("?")[0]
        if said := self.complaint(response):
            raise PageError(
                f"Cannot read {address}: {said.rstrip('.')}. Check the address and the key."
            )
        try:
            return shape.model_validate_json(response.data)
        except ValidationError:
            raise PageError(
                f"{address} does not answer as {self.NAME}'s API does; check 'url' and 'engine'."
            ) from None


def errors_in(response: Response) -> str:
    """The API's own words for a failure, or "" if something else answered, such as a firewall."""
    try:
        errors: list[Any] = list(json.loads(response.data)["errors"])
        words = [error["message"] if isinstance(error, dict) else error for error in errors]
        return " ".join(" ".join(words).split())[:300]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
