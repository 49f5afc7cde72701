"""What pbp is measured against: the same libraries, with no judge in between.

python bench/bare.py relay|idle IMAPS_PORT SMTPS_PORT CA_FILE PASSWORD [MAILS_FILE]
"""

import asyncio
import json
import ssl
import sys
import time
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

import aioimaplib
import aiosmtplib

JUDGE = "judge@example.org"


def build(mail: dict[str, str]) -> bytes:
    message = EmailMessage()
    message.set_content(mail["plain"])
    message.add_alternative(mail["html"], subtype="html")
    if mail["paste"]:
        message.add_attachment(mail["paste"], filename="post.txt")
    message["From"] = JUDGE
    for name in ("To", "Subject", "Date", "Message-ID"):
        message[name] = mail[name]
    return message.as_bytes()


async def main(
    job: str, imaps: str, smtps: str, ca_file: str, password: str, mails: str = ""
) -> None:
    tls = ssl.create_default_context(cafile=ca_file)
    imap = aioimaplib.IMAP4_SSL("127.0.0.1", int(imaps), ssl_context=tls)
    await imap.wait_hello_from_server()
    await imap.login(JUDGE, password)
    await imap.select()
    if job == "idle":
        await imap.idle_start()
        print("ready", flush=True)
        while True:
            if any(b"EXISTS" in line for line in await imap.wait_server_push()):
                print(time.time(), flush=True)
    uids = (await imap.uid_search("ALL")).lines[0].decode().split()
    for start in range(0, len(uids), 100):
        response = await imap.uid("fetch", ",".join(uids[start : start + 100]), "(BODY.PEEK[])")
        for raw in (line for line in response.lines if isinstance(line, bytearray)):
            message = message_from_bytes(raw, policy=policy.default)
            text = message.get_body().get_content()
            assert text and message["From"] and message["Subject"] and message["In-Reply-To"]
    async with aiosmtplib.SMTP(
        hostname="127.0.0.1", port=int(smtps), use_tls=True, tls_context=tls
    ) as smtp:
        await smtp.login(JUDGE, password)
        for mail in json.loads(Path(mails).read_text()):
            await smtp.sendmail(JUDGE, [mail["To"]], build(mail))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
