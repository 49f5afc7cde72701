"""Putting one name for another throughout plain data."""

from collections.abc import Mapping
from typing import Any


def renamed(data: Any, names: Mapping[str, str]) -> Any:
    """JSON data with each key and string replaced that is exactly one of the old `names`."""
    if isinstance(data, dict):
        return {names.get(key, key): renamed(inner, names) for key, inner in data.items()}
    if isinstance(data, list):
        return [renamed(inner, names) for inner in data]
    return names.get(data, data) if isinstance(data, str) else data
