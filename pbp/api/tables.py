"""Reading the tables that a game's package ships."""

import tomllib
from importlib.resources import files
from typing import Any


def load_table(package: str, path: str) -> dict[str, Any]:
    """A TOML file in an installed package. Call it on import: the rules' methods read no files."""
    return tomllib.loads(files(package).joinpath(*path.split("/")).read_text("utf-8"))
