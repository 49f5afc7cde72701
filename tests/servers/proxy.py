"""A proxy on loopback that makes an IMAP server misbehave."""

import re
import select
import socket
import socketserver
import threading
from contextlib import suppress

from tests.servers.rig import HOST


class HangUp(Exception):
    """Raised by a script, to close the connection."""


class ImapProxy:
    """`commands` has all that clients sent, without the tags.

    `script` is given each command. It returns None to pass it on, an answer that starts with
    OK, NO or BAD, or another command to send instead. `rewrite` may change the server's bytes.
    """

    def __init__(self, port, tls=None):
        self.commands = []
        self.script, self.rewrite = lambda command: None, lambda data: data
        handler = type("Handler", (_Handler,), {"proxy": self, "port": port, "tls": tls})
        self._server = socketserver.ThreadingTCPServer((HOST, 0), handler)
        self._server.daemon_threads = True
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()

    def count(self, pattern):
        return sum(bool(re.match(pattern, command)) for command in self.commands)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def fetched_by(command):
    """The UIDs whose text a command asks for."""
    found = re.match(r"UID FETCH ([\d,]+) .*BODY", command)
    return [int(uid) for uid in found[1].split(",")] if found else []


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.tls:
            client = self.tls.wrap_socket(client, server_side=True)
        with client, socket.create_connection((HOST, self.port)) as server:
            waiting = b""
            with suppress(OSError, HangUp):
                while True:
                    for ready in select.select([client, server], [], [])[0]:
                        if not (data := ready.recv(65536)):
                            return
                        if ready is server:
                            client.sendall(self.proxy.rewrite(data))
                            continue
                        *lines, waiting = (waiting + data).split(b"\r\n")
                        for line in lines:
                            self._pass_on(line.decode(), client, server)

    def _pass_on(self, line, client, server):
        tag, _, command = line.partition(" ")
        if not command:  # DONE, or the answer to a challenge.
            server.sendall(f"{line}\r\n".encode())
            return
        self.proxy.commands.append(command)
        instead = self.proxy.script(command) or command
        to = client if re.match("(OK|NO|BAD) ", instead) else server
        to.sendall(f"{tag} {instead}\r\n".encode())
