"""What the engines with a JSON API share."""

import json
from abc import abstractmethod
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...config import BoardConfig, restart_note, secret
from ...messages import ChannelError, LoginRefused
from .board import Board
from .web import PageError, Response

Shape = TypeVar("Shape", bound=BaseModel)


class ApiBoard(Board):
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
    def refuses_key(self, response: Response, said: str) -> bool: ...

    def complaint(self, response: Response) -> str:
        """Why the request failed, or "" if it did not. Raises if the key is the reason."""
        if response.status == 200:
            return ""
        try:
            errors: list[Any] = list(json.loads(response.data)["errors"])
            words = [e["message"] if isinstance(e, dict) else e for e in errors]
            said = " ".join(" ".join(words).split())[:300]
        except (ValueError, LookupError, TypeError, RecursionError):
            said = ""
        if (file := self.config.password_file) and self.refuses_key(response, said):
            raise LoginRefused(
                f"The board {self.web.home} refused the API key; mend {file}{restart_note(file)}."
            )
        return said or f"HTTP {response.status}"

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
