"""sd_notify(3): telling systemd that the service is ready, alive or stopping."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        address = "\0" + path[1:] if path.startswith("@") else path
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)


def watchdog_interval() -> float | None:
    """Seconds between signs of life, if systemd wants any."""
    limit = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    return int(limit) / 3e6 if limit.isdigit() and int(limit) and ours else None
