"""Posts written to files, for a moderator to paste."""

import re
from pathlib import Path

from ..messages import Bulletin, ChannelError, Paste


def write(folder: Path, number: int, bulletin: Bulletin) -> None:
    """`number` keeps the files in sequence, and makes writing one twice harmless."""
    stem = f"{number:05}-" + "-".join(re.findall(r"\w+", bulletin.title.lower()))
    # A bulletin that an earlier version queued has its one post as its BBCode.
    paste = bulletin.paste or Paste(parts=[bulletin.bbcode])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for image in bulletin.images:
            (folder / f"{stem}-{Path(image.name).name}").write_bytes(image.png)
        for name, text in paste.files(stem).items():
            (folder / name).write_text(text + "\n", "utf-8")
    except OSError as error:
        raise ChannelError(f"Cannot write to {folder}: {error.strerror}.") from error
