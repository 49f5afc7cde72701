"""Small servers that answer as Discourse's and XenForo's APIs do. Each has one topic, number 7."""

import json
import re

from tests.forums.any_board import PASSWORD, Post
from tests.forums.server import Answer, Server

WRITTEN_AT = 1799064000


class Refused(Exception):
    """Its arguments are a status and the board's words."""


class Api(Server):
    def __init__(self):
        super().__init__()
        self.posts, self.extras, self.uploads, self.notified = [], {}, [], []
        self.moderated = self.locked = self.forbids_edits = self.refuses_files = False
        self.refusal, self.accounts = None, {}
        self.thread = self.url + self.topic_path
        for n in range(45):
            self.say("Ann", f"chat {n}")

    def say(self, author, text, **extras):
        """`extras` are further fields of the post's JSON."""
        self.accounts[author] = len(author)
        self.posts.append(Post(len(self.extras) + 1, author, text, WRITTEN_AT))
        self.extras[self.posts[-1].id] = extras
        return self.posts[-1]

    @property
    def judged(self):
        return [post.text for post in self.posts if post.author == "Judge"]

    def answer(self, request):
        try:
            if request.headers.get(self.key_header) != PASSWORD:
                return Answer(json.dumps(self.wrong_key[1]), self.wrong_key[0])
            if request.method != "GET" and self.refusal:
                raise Refused(self.invalid, self.refusal)
            return Answer(json.dumps(self.result(request)))
        except Refused as refused:
            status, words = refused.args
            return Answer(json.dumps(self.errors(words)), status)

    def numbered(self, number):
        for post in self.posts:
            if post.id == int(number):
                return post
        raise Refused(404, "Nicht gefunden.")

    def may_edit(self, post):
        return post.author == "Judge" and not (self.forbids_edits or self.locked)

    def upload(self, request):
        if self.refuses_files or not request.files:
            raise Refused(self.invalid, "No png, please.")
        self.uploads.append(request.files[0][1])
        return len(self.uploads)

    def notify(self, text):
        """The longest name that fits is meant, and none in a code box."""
        names = "|".join(map(re.escape, sorted(self.accounts, key=len, reverse=True)))
        text = re.sub(r"(?s)```.*?```", "", text)
        self.notified += re.findall(rf"(?<![^\s\](,/'\"])@({names})(?!\w)", text)


class Discourse(Api):
    engine, key_header, topic_path = "discourse", "api-key", "t/4-islands/7/12"
    wrong_key = 403, {"errors": ["Der API-Benutzername oder -Schlüssel ist ungültig."]}
    invalid, longest = 422, 32_000

    def __init__(self):
        super().__init__()
        self.scopes = None
        """Those of the key, if it is not a global one."""
        self.trust_level, self.settings = 1, {"min_post_length": 20, "max_post_length": 32_000}

    def errors(self, text):
        return {"errors": [text]}

    def shown(self, post, request):
        raw = {"raw": post.text} if "include_raw" in request.query else {}
        return (
            {
                "id": post.id,
                "username": post.author,
                "user_id": len(post.author),
                "cooked": self.cooked(post.text) if "pbp-ref" in post.text else post.text,
                "created_at": "2027-01-04T12:00:00.000Z",
                "can_edit": self.may_edit(post),
            }
            | raw
            | self.extras[post.id]
        )

    def cooked(self, raw):
        html = re.sub(r"!\[(.*?)\]\(.*?\)", r'<img alt="\1">', raw)
        html = re.sub(r"(?m)^### (.*)", r"<h3>\1</h3>", html).replace("\n---\n", "<hr>")
        return re.sub(r"\\(.)", r"\1", html).replace("\n", "<br>")

    def pictures_in(self, post):
        return [self.uploads[int(n) - 1] for n in re.findall(r"\(upload://(\d+)\.png\)", post.text)]

    def scope_of(self, request):
        if request.path.startswith("t/"):
            return "topics: read"
        if request.method == "PUT":
            return "posts: edit"
        return {"posts.json": "topics: write", "uploads.json": "uploads: create"}.get(request.path)

    def result(self, request):
        if self.scopes is not None and self.scope_of(request) not in self.scopes:
            raise Refused(403, *self.wrong_key[1]["errors"])
        if request.path == "t/7.json":
            posts = [self.shown(post, request) for post in self.posts[:20]]
            stream = {"posts": posts, "stream": [post.id for post in self.posts]}
            return {"post_stream": stream, "closed": self.locked, "archived": self.locked}
        if request.path == "t/7/posts.json":
            wanted = [int(n) for key, n in request.pairs if key == "post_ids[]"]
            posts = [self.shown(post, request) for post in self.posts if post.id in wanted]
            return {"post_stream": {"posts": posts}}
        if request.path == "uploads.json":
            return {"short_url": f"upload://{self.upload(request)}.png"}
        if request.path == "posts.json" and request.fields.get("topic_id") == "7":
            return self.reply(request)
        if request.method == "PUT":
            return self.edit(self.numbered(re.sub(r"\D", "", request.path)), request.fields)
        if request.path == "session/current.json":
            return {"current_user": {"trust_level": self.trust_level}}
        if request.path == "site/settings.json":
            return self.settings
        raise Refused(404, "Nicht gefunden.")

    def reply(self, request):
        authors, text = [post.author for post in self.posts], request.fields["raw"]
        if self.locked:
            raise Refused(422, "Etwas ist schiefgelaufen. Wurde das Thema geschlossen?")
        if authors[-3:] == ["Judge"] * 3:
            raise Refused(422, "Es sind nicht mehr als 3 aufeinanderfolgende Antworten erlaubt.")
        if self.trust_level == 0 and authors.count("Judge") >= 3:
            raise Refused(422, "Neue Benutzer sind auf 3 Antworten im selben Thema beschränkt.")
        self.validate(text)
        if self.moderated:
            return {"action": "enqueued"}
        self.notify(text)
        return self.shown(self.say(request.headers["api-username"], text), request)

    def edit(self, post, fields):
        if not self.may_edit(post):
            raise Refused(422, "Dieser Beitrag wurde vor zu langer Zeit erstellt.")
        self.validate(fields["post[raw]"])
        post.text, post.edits = fields["post[raw]"], post.edits + 1
        return {"post": {"id": post.id}}

    def validate(self, text):
        if len(text) < self.settings["min_post_length"]:
            raise Refused(422, "Der Inhalt ist zu kurz.")
        if len(text) > self.longest:
            raise Refused(422, f"ist auf {self.longest} Zeichen beschränkt; es sind {len(text)}.")


class XenForo(Api):
    engine, key_header, topic_path = "xenforo", "xf-api-key", "index.php?threads/game-4.7/page-2"
    wrong_key = 401, {"errors": [{"code": "api_key_not_found", "message": "Not found."}]}
    invalid, longest = 400, 10_000

    def __init__(self):
        super().__init__()
        self.unposted = {}

    def errors(self, text):
        return {"errors": [{"code": "refused", "message": text}]}

    def shown(self, post):
        return {
            "post_id": post.id,
            "username": post.author,
            "user_id": len(post.author),
            "message": post.text,
            "post_date": post.at,
            "message_state": "visible" if post.approved else "moderated",
            "Attachments": [
                {"attachment_id": n, "filename": name} for name, n in post.files.items()
            ],
        } | self.extras[post.id]

    def pictures_in(self, post):
        names = {str(number): name for name, number in post.files.items()}
        return [names[n] for n in re.findall(r'\[ATTACH type="full"\](\d+)', post.text)]

    def result(self, request):
        fields, path = request.fields, request.path.removeprefix("api/").rstrip("/")
        kind, _, number = path.partition("/")
        if path == "threads/7/posts":
            posts = map(self.shown, self.posts[(int(request.query["page"]) - 1) * 20 :][:20])
            return {"posts": list(posts), "pagination": {"last_page": -(-len(self.posts) // 20)}}
        if path == "threads/7":
            return {"thread": {"discussion_open": not self.locked}}
        if path == "attachments/new-key":
            assert fields.get("context[thread_id]") == "7" or fields["context[post_id]"]
            return {"key": "k"}
        if path == "attachments" and fields["key"] == "k":
            new = self.upload(request)
            self.unposted[self.uploads[-1]] = new
            return {"attachment": {"attachment_id": new, "filename": self.uploads[-1]}}
        if kind == "attachments" and request.method == "DELETE":
            for post in self.posts:
                post.files = {name: n for name, n in post.files.items() if n != int(number)}
            return {"success": True}
        if kind == "posts" and request.method == "POST":
            return {"post": self.shown(self.store(number and self.numbered(number), fields))}
        if kind == "posts":
            return {"post": self.shown(self.numbered(number))}
        return {"me": {"username": "Judge"}} if path == "me" else {}

    def store(self, post, fields):
        text = fields["message"]
        if self.locked or (post and not self.may_edit(post)):
            raise Refused(403, "Du hast keine Berechtigung.")
        if len(text) > self.longest:
            raise Refused(
                400, f"Bitte gib höchstens {self.longest:_} Zeichen ein.".replace("_", ".")
            )
        if post:
            post.text, post.edits = text, post.edits + 1
        else:
            assert fields["thread_id"] == "7"
            post = self.say("Judge", text)
            self.notify(text)
        if fields.get("attachment_key") == "k":
            post.files, self.unposted = post.files | self.unposted, {}
        post.approved = not self.moderated
        return post
