"""A board of no known engine, which needs a host's layout. Its pages link only to the next."""

from html import escape
from types import MappingProxyType

from tests.forums.public.board import PublicBoard, dated

LAYOUT = {
    "post": "div.entry",
    "id": "@id",
    "author": ".byline .name",
    "account": ".byline a @href",
    "date": "time @datetime",
    "body": ".entry-text",
    "quotes": ".cited",
    "signature": ".sig",
    "next": "a.onward",
}


class Homemade(PublicBoard):
    engine = "auto"
    tags = MappingProxyType(
        {
            "quote": '<div class="cited">{inner}</div>',
            "code": "<pre>{inner}</pre>",
            "b": "<b>{inner}</b>",
            "u": "<u>{inner}</u>",
            "color": "<span>{inner}</span>",
        }
    )

    def page_path(self, number):
        return "tales/isles" + f"/leaf{number}" * (number > 1)

    def pager(self, number):
        if number == self.last_page:
            return ""
        return f'<a class="onward" href="{self.url}{self.page_path(number + 1)}">Read on</a>'

    def box(self, post):
        name = f'<span class="name">{escape(post.author)}</span>'
        who = f'<a href="/people?u={post.account}">{name}</a>' if post.account else name
        return (
            f'<div class="entry" id="entry-{post.id}"><p class="byline">{who} '
            f'<time datetime="{dated(post.at, "%FT%TZ")}">today</time></p><div class="entry-text">'
            f'{self.render(post.text)}<div class="sig">{self.signature_of(post)}</div></div></div>'
        )

    def page(self, number):
        boxes = "".join(map(self.box, self.posts_on(number)))
        return f"<html><body>{boxes}{self.pager(number)}</body></html>"

    def answer(self, request):
        asked = request.target.removeprefix("/forum/")
        pages = {self.page_path(number): number for number in range(1, self.last_page + 1)}
        return self.show(pages[asked]) if asked in pages else self.not_found()
