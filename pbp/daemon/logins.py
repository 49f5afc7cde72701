"""Noticing that a refused login has been changed."""

import hashlib
from pathlib import Path

from ..config import secret


def hint_of(user: str, password_file: Path) -> str:
    """Enough to notice a change of login, and too short to recover the password from."""
    login = f"{user}\n{secret(password_file)}"
    return hashlib.pbkdf2_hmac("sha256", login.encode(), b"pbp", 1000).hex()[:5]
