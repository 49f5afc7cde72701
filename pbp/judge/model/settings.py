"""How a game is run, as opposed to how it is played: its deadlines, and what happens at them."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, field_validator

from ...durations import DAY, HOUR, MINUTE, Duration, seconds
from ...errors import Refusal

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKLY = re.compile(r"(?:every )?([a-z]{3,9}?)s?,? (?:at )?([01]?\d|2[0-3]):([0-5]\d)")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    deadline: str = "7d"
    """A duration, a weekly time such as "friday 18:00", or "none"."""
    timezone: str = "UTC"
    grace: Duration | None = None
    missed: Literal["wait", "pass", "governor"] = "governor"
    settle: Duration = 30 * MINUTE
    prose: bool = True
    stories: bool = False
    review: bool = False
    sealed: bool = False

    @field_validator("deadline")
    @classmethod
    def _deadline(cls, text: str) -> str:
        text = " ".join(text.lower().split())
        if text != "none" and not _weekly(text):
            try:
                length = seconds(text)
            except ValueError:
                length = 0
            if not length:
                raise ValueError(
                    "give a duration such as 7d, a time such as 'friday 18:00', or none"
                )
        return text

    @field_validator("timezone")
    @classmethod
    def _timezone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"'{name}' is not a time zone such as Europe/Berlin") from None
        return name

    @property
    def period(self) -> float:
        """How long a round usually lasts."""
        usual = self.deadline == "none" or _weekly(self.deadline)
        return 7 * DAY if usual else seconds(self.deadline)

    @property
    def grace_period(self) -> float:
        return min(12 * HOUR, self.period / 14) if self.grace is None else self.grace

    @property
    def reminder_lead(self) -> float:
        return min(DAY, self.period / 3)

    def next_deadline(self, start: float) -> float | None:
        """A weekly deadline is the first that leaves at least a day."""
        if self.deadline == "none":
            return None
        if not (weekly := _weekly(self.deadline)):
            return start + seconds(self.deadline)
        weekday, clock = weekly
        zone = ZoneInfo(self.timezone)
        today = datetime.fromtimestamp(start, zone).date()
        day = today + timedelta((weekday - today.weekday()) % 7)
        # By the calendar, never by adding hours: a week with a clock change is not 168 hours long.
        while (moment := datetime.combine(day, clock, zone).timestamp()) < start + DAY:
            day += timedelta(7)
        return moment

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, UTC).astimezone(ZoneInfo(self.timezone))

    def in_words(self, moment: float) -> str:
        local = self.local(moment)
        return f"{local:%A} {local.day} {local:%B, %H:%M %Z}"


def as_a_switch(written: str) -> bool:
    """Reads "on", "no" and the like. Raises a Refusal for anything else."""
    if written.lower() not in ("on", "yes", "true", "off", "no", "false"):
        raise Refusal(f"That is either on or off, and '{written[:40]}' is neither.")
    return written.lower() in ("on", "yes", "true")


def _weekly(text: str) -> tuple[int, time] | None:
    found = _WEEKLY.fullmatch(text)
    days = [n for n, name in enumerate(WEEKDAYS) if found and name.startswith(found[1])]
    return (days[0], time(int(found[2]), int(found[3]))) if found and days else None
