"""Logs that suit a terminal or the journal, and never show a reply key."""

import logging
import os

from ..rawmail import KEY

_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.msg, record.args = " ".join(record.getMessage().split()), None
        text = KEY.sub("[key]", super().format(record))
        if "JOURNAL_STREAM" in os.environ:  # It adds the time, and reads a priority on each line.
            priority = _PRIORITIES.get(record.levelno, 3)
            return "\n".join(f"<{priority}>{line}" for line in text.split("\n"))
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {text}"


def start(quiet: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    # Libraries stay at WARNING: below it they log mail, addresses with tokens, and passwords.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    journal = "JOURNAL_STREAM" in os.environ
    logging.getLogger("pbp").setLevel(logging.WARNING if quiet and not journal else logging.INFO)
