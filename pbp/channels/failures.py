"""Why a connection failed, in words that say what to do about it."""

import socket
import ssl

from ..config import Server
from ..messages import ChannelError
from .advice import with_advice


def connection_failure(protocol: str, server: Server, error: BaseException) -> ChannelError:
    cause = cause_among(error, ssl.SSLError, socket.gaierror, ConnectionRefusedError)
    if isinstance(cause, ssl.SSLCertVerificationError):
        why = (
            f"its certificate is not trusted ({cause.verify_message}); check the host, "
            "or set ca_file"
        )
    elif isinstance(cause, ssl.SSLError):
        why = "TLS could not be started; check that 'security' suits the port"
    elif isinstance(cause, socket.gaierror):
        why = "the name is not known; check 'host'"
    elif cause or "Connect call failed" in str(error):
        why = "it refuses connections; check 'host' and 'port', and that it is running"
    elif isinstance(error, TimeoutError):
        why = "it did not answer in time; check the network, and that 'security' suits the port"
    else:
        why = with_advice(in_brief(error))
    return ChannelError(f"Cannot use the {protocol} server {server}: {why}.")


def cause_among(error: BaseException | None, *kinds: type[Exception]) -> BaseException | None:
    """The first of these kinds among an error and what led to it."""
    while error and not isinstance(error, kinds):
        error = error.__cause__ or error.__context__
    return error


def in_brief(error: BaseException) -> str:
    return " ".join(str(error).split()).rstrip(".")[:200] or "the connection was lost"
