"""A Discourse board whose topic anyone may read, as JSON and as a page."""

import json
import re
from html import escape

from tests.forums import apis
from tests.forums.server import Answer, Request

BROWSERS = re.compile("trident|webkit|gecko|chrome|safari|msie|opera|goanna", re.IGNORECASE)
"""Discourse takes every other client for a search engine."""


class PublicDiscourse(apis.Discourse):
    private = False

    def answer(self, request):
        if request.method != "GET":
            return Answer(json.dumps(self.errors("You need to be logged in to do that.")), 403)
        if re.fullmatch(r"t/4-islands/7(/\d+)?", request.path):
            is_browser = BROWSERS.search(request.headers.get("user-agent", ""))
            return Answer(self.browser_page() if is_browser else self.crawler_page())
        if request.path == "site/basic-info.json":
            return as_json({"title": "Games"})
        if request.path in ("t/7.json", "t/7/posts.json"):
            return as_json(self.result(request))
        return as_json(self.errors("The requested URL or resource could not be found."), 404)

    def box(self, post, number):
        """A post as a search engine sees it: with its place in the topic, but not its id."""
        name = escape(post.author)
        return f"""<div id="post_{number}" class="topic-body crawler-post">
<div class="crawler-post-meta"><span class="creator" itemprop="author">
<a itemprop="url" href="{self.url}u/{name}"><span itemprop="name">{name}</span></a></span>
<span itemprop="position">{number}</span></div>
<div class="post" itemprop="text">{post.text}</div></div>"""

    def first_posts(self):
        return "".join(self.box(post, n) for n, post in enumerate(self.posts[:20], 1))

    def page(self, body):
        return f"""<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">
<title>4 Islands - Games</title><meta name="generator" content="Discourse 3.4.0">
<link rel="canonical" href="{self.url}t/4-islands/7" /></head>{body}</html>"""

    def crawler_page(self):
        return self.page(f'<body class="crawler">{self.first_posts()}</body>')

    def browser_page(self):
        """The board's script draws the posts from JSON that is packed into an attribute."""
        topic = self.result(Request("GET", "/forum/t/7.json", {})) | {"id": 7}
        preloaded = escape(json.dumps({"topic_7": json.dumps(topic)}))
        return self.page(
            f'<body><noscript data-path="/t/4-islands/7">{self.first_posts()}</noscript>'
            f'<div class="hidden" id="data-preloaded" data-preloaded="{preloaded}"></div></body>'
        )


def as_json(value, status=200):
    return Answer(json.dumps(value), status, {"Content-Type": "application/json; charset=utf-8"})
