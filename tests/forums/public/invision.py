"""Invision Community 4 and 5, in their default themes.

Their members write in a visual editor. Here BBCode stands for what they do in it.
"""

import json
import re
from html import escape
from types import MappingProxyType
from urllib.parse import unquote

from tests.forums.public import bbcode
from tests.forums.public.board import PublicBoard, dated

NEW_LINE = "\n</p>\n\n<p>\n\t"
"""The editor makes a paragraph of each line, and indents its text."""
ADDRESS = re.compile(r"topic/7-[\w-]*/(?:page/(\d+)/)?")


def inline(opening, closing):
    """A style, which the editor ends with each paragraph and begins again in the next."""

    def styled(option, inner):
        start = opening.format(option=option)
        return start + inner.replace(NEW_LINE, closing + NEW_LINE + start) + closing

    return styled


def block(html):
    """Something that stands between paragraphs."""
    return f"\n</p>\n{html}\n<p>\n\t"


def paragraphs(html):
    return f"<p>\n\t{html}\n</p>"


def quotation(author, inner):
    citation = f"5 minutes ago, {author} said:" if author else "Quote"
    return block(
        f'<blockquote class="ipsQuote" data-ipsquote="" data-ipsquote-username="{author}">\n'
        f'<div class="ipsQuote_citation">\n\t{citation}\n</div>\n'
        f'<div class="ipsQuote_contents">{paragraphs(inner)}</div></blockquote>'
    )


def listing(option, inner):
    return block(bbcode.as_list(option, inner.replace(NEW_LINE, "<br>")))


class Invision4(PublicBoard):
    engine = "invision"
    root = ""
    """What stands before every path."""
    shows_profiles = True
    """If guests may not see profiles, members' names are no links."""
    pager_class = "ipsPagination_"
    spoiler = (
        '<div class="ipsSpoiler" data-ipsspoiler=""><div class="ipsSpoiler_header">\n'
        '\t<span>Spoiler</span>\n</div><div class="ipsSpoiler_contents">{inner}</div></div>'
    )

    @property
    def tags(self):
        return MappingProxyType(
            {
                "b": inline("<strong>", "</strong>"),
                "i": inline("<em>", "</em>"),
                "u": inline("<u>", "</u>"),
                "s": inline("<s>", "</s>"),
                "color": inline('<span style="color:{option};">', "</span>"),
                "size": inline('<span style="font-size:18px;">', "</span>"),
                "url": '<a href="{option}" rel="external nofollow">{inner}</a>',
                "img": '<img class="ipsImage" alt="" src="{inner}">',
                "code": block('<pre class="ipsCode">\n{inner}</pre>'),
                "quote": quotation,
                "spoiler": self.hidden,
                "list": listing,
                "mention": self.mentioned,
            }
        )

    def hidden(self, title, inner):
        return block(self.spoiler.format(title=title or "Spoiler", inner=paragraphs(inner)))

    def mention(self, name):
        return f"[mention={self.account_of(name)}]{name}[/mention]"

    def mentioned(self, account, name):
        return (
            f'<a contenteditable="false" data-ipshover="" data-mentionid="{account}" '
            f'href="{self.profile_url(account, name)}" rel="">@{name}</a>'
        )

    def render(self, text):
        """An empty line is a paragraph with a hard space."""
        html = paragraphs(bbcode.to_html(text, self.tags, NEW_LINE))
        html = re.sub(f"(?<={NEW_LINE})(?={NEW_LINE})", "&nbsp;", html)
        return re.sub(r"<p>\s*</p>", "", html)

    def page_path(self, number):
        path = f"{self.root}topic/7-four-islands/"
        return f"{path}page/{number}/" if number > 1 else path

    def page_url(self, number):
        return self.url + self.page_path(number)

    def profile_url(self, account, name):
        slug = re.sub(r"\W+", "-", name.lower())
        return f"{self.url}{self.root}profile/{account}-{slug}/"

    def shown_name(self, post):
        return post.author if post.account else f"Guest {post.author}"

    def user_link(self, post):
        name = escape(self.shown_name(post))
        if not (post.account and self.shows_profiles):
            return name
        address = self.profile_url(post.account, post.author)
        return f"<a href='{address}' rel='nofollow' data-ipsHover>{name}</a>"

    def time(self, moment):
        return (
            f"<time datetime='{dated(moment, '%FT%TZ')}' title='{dated(moment, '%x %I:%M %p')}'>"
            f"{dated(moment, '%B %d, %Y')}</time>"
        )

    def comment_data(self, post):
        """The attributes from which the board's script makes a quote."""
        quoted = {
            "userid": post.account or None,
            "username": self.shown_name(post),
            "timestamp": int(post.at),
            "contentapp": "forums",
            "contentid": 7,
            "contentcommentid": post.id,
        }
        return (
            f"id='comment-{post.id}_wrap' data-controller='core.front.core.comment' "
            f"data-commentApp='forums' data-commentID='{post.id}' "
            f"data-quoteData='{escape(json.dumps(quoted, separators=(',', ':')))}'"
        )

    def edit_note(self, post):
        if not post.edited_at:
            return ""
        return (
            "<span class='ipsType_reset ipsType_light' data-excludequote>"
            f"<strong>Edited {self.time(post.edited_at)} by {escape(post.author)}</strong></span>"
        )

    def signature(self, post):
        if not (html := self.signature_of(post).strip()):
            return ""
        return f"<div data-role='memberSignature'><hr class='ipsHr'><div>{html}</div></div>"

    def box(self, post):
        who, joiner = self.user_link(post), "&amp;" if self.root else "?"
        permalink = f"{self.page_url(1)}{joiner}do=findComment&amp;comment={post.id}"
        posted = f"<a href='{permalink}' class='ipsType_blendLinks'>Posted {self.time(post.at)}</a>"
        return f"""<a id='comment-{post.id}'></a>
<article id='elComment_{post.id}' class='cPost ipsBox ipsComment ipsComment_parent ipsColumns'>
<div class='cAuthorPane_mobile ipsResponsive_showPhone'><div class='cAuthorPane_content'>
<h3 class='ipsType_sectionHead cAuthorPane_author'>\n\t{who}\n</h3><div>{posted}</div></div></div>
<aside class='ipsComment_author cAuthorPane ipsColumn ipsResponsive_hidePhone'>
<h3 class='ipsType_sectionHead cAuthorPane_author'><strong>\n\t{who}</strong></h3>
<ul class='cAuthorPane_info'><li data-role='group'>{"Members" if post.account else "Guests"}</li>
<li>Joined {self.time(1_300_000_000)}</li></ul></aside>
<div class='ipsColumn ipsColumn_fluid'><div {self.comment_data(post)} class='ipsComment_content'>
<div class='ipsComment_meta'><div class='ipsType_reset'>{posted}</div></div>
<div class='cPost_contentWrap'>
<div data-role='commentContent' class='ipsType_normal ipsType_richText ipsContained'>
{self.render(post.text)}\n{self.edit_note(post)}</div>
{self.signature(post)}</div></div></div></article>"""

    def pager_item(self, kind, number, label, state=""):
        classes = " ".join(self.pager_class + name for name in (kind, state) if name)
        rel = "" if kind == "page" else f' rel="{kind}"'
        return (
            f"<li class='{classes}'><a href='{self.page_url(number)}#comments'{rel} "
            f"data-page='{number}'>{label}</a></li>"
        )

    def pager(self, number):
        """The links to either end are always there, and greyed out where they lead nowhere."""
        last = self.last_page
        if last == 1:
            return ""
        back = "inactive" if number == 1 else ""
        onward = "inactive" if number == last else ""
        near = range(max(number - 1, 1), min(number + 1, last) + 1)
        items = [
            self.pager_item("first", 1, "<i class='fa'></i>", back),
            self.pager_item("prev", max(number - 1, 1), "Prev", back),
            *(self.pager_item("page", n, n, "active" if n == number else "") for n in near),
            self.pager_item("next", min(number + 1, last), "Next", onward),
            self.pager_item("last", last, "<i class='fa'></i>", onward),
            f"<li class='{self.pager_class}pageJump'><a href='#'>Page {number} of {last}</a></li>",
        ]
        return f"<ul class='ipsPagination' data-pages='{last}'>{''.join(items)}</ul>"

    def head(self, number):
        links = {"canonical": number}
        if number > 1:
            links |= {"first": 1, "prev": number - 1}
        if number < self.last_page:
            links |= {"next": number + 1, "last": self.last_page}
        shown = "".join(f'<link rel="{rel}" href="{self.page_url(n)}">' for rel, n in links.items())
        return f'<head><meta charset="utf-8"><title>{self.title} - Games</title>{shown}</head>'

    def above_feed(self):
        return ""

    def page(self, number):
        boxes = "\n".join(map(self.box, self.posts_on(number)))
        return f"""<!DOCTYPE html>\n<html lang="en-US">{self.head(number)}
<body class='ipsApp ipsApp_front' data-pageApp='forums' data-pageController='topic' data-pageID='7'>
<main id='ipsLayout_body'><h1>{self.title}</h1>{self.above_feed()}
<div id='comments' data-baseURL='{self.page_url(1)}' class='cTopic'>{self.pager(number)}
<div id='elPostFeed' data-role='commentFeed'><form action="{self.page_url(1)}" method="post">
{boxes}</form></div>{self.pager(number)}</div></main></body></html>"""

    def found_on(self, post_id):
        """The page to which a post's link leads."""
        return self.page_of(post_id)

    def answer(self, request):
        asked = ADDRESS.match(unquote(request.target).removeprefix(f"/forum/{self.root}"))
        query = request.query
        if not asked and (query.get("controller"), query.get("id")) != ("topic", "7"):
            return self.not_found()
        if query.get("do") == "findComment":
            page = self.found_on(int(query["comment"]))
            if page is None:
                return self.not_found()
            return self.redirect(f"{self.page_path(page)}#comment-{query['comment']}")
        number = int(query.get("page") or (asked and asked[1]) or 1)
        if number > self.last_page:
            return self.redirect(self.page_path(self.last_page), 303)
        if request.target != f"/forum/{self.page_path(number)}":
            return self.redirect(self.page_path(number))
        return self.show(number)


class Invision4WithoutProfiles(Invision4):
    """Guests may not see profiles, and the server does not rewrite addresses."""

    root = "index.php?/"
    shows_profiles = False


class Invision5(Invision4):
    pager_class = "ipsPagination__"
    spoiler = (
        '<details class="ipsRichTextBox ipsRichTextBox--expandable">'
        '<summary class="ipsRichTextBox__title"><p>{title}</p></summary>{inner}</details>'
    )

    def time(self, moment):
        return (
            f"<time class='ipsTime ipsTime--long' datetime='{dated(moment, '%FT%TZ')}'>"
            f"<span class='ipsTime__long'>{dated(moment, '%B %d, %Y')}</span>"
            "<span class='ipsTime__short'>1 hr</span></time>"
        )

    def edit_note(self, post):
        if not post.edited_at:
            return ""
        return (
            "<p class='ipsEdited' data-el='edited' data-excludequote>"
            f"<strong>Edited {self.time(post.edited_at)} by {escape(post.author)}</strong></p>"
        )

    def signature(self, post):
        if not (html := self.signature_of(post).strip()):
            return ""
        return (
            "<div class='ipsEntry__signature' data-role='memberSignature'>"
            f"<div class='ipsRichText'>{html}</div></div>"
        )

    def box(self, post, kind="ipsEntry--post"):
        who, group = self.user_link(post), "Members" if post.account else "Guests"
        return f"""<a id='findComment-{post.id}'></a>
<article id='elComment_{post.id}' class='ipsEntry js-ipsEntry {kind}'>
<aside class='ipsEntry__author-column'><h3 class='ipsEntry__username'>\n\t{who}\n</h3>
<div class='ipsEntry__group'>{group}</div></aside>
<aside class='ipsEntry__header'><div class='ipsPhotoPanel__text'>
<h3 class='ipsEntry__username'>\n\t{who}\n<span class='ipsEntry__group'>{group}</span></h3>
<p class='ipsPhotoPanel__secondary'>{self.time(post.at)}</p></div></aside>
<div {self.comment_data(post)} class='ipsEntry__content js-ipsEntry__content'>
<div class='ipsEntry__post'>
<div class='ipsEntry__meta'><span class='ipsEntry__date'>{self.time(post.at)}</span></div>
<div class='ipsRichText ipsRichText--user' data-role='commentContent'>
{self.render(post.text)}\n{self.edit_note(post)}</div></div>
{self.signature(post)}</div></article>"""


class Invision5WithFirstPost(Invision5):
    """The opening post stands above every page, and only the replies are counted into pages."""

    def above_feed(self):
        return self.box(self.posts[0], "ipsEntry--post ipsEntry--first-simple")

    def posts_on(self, number):
        return self.posts[1 + (number - 1) * self.per_page :][: self.per_page]

    def page_of(self, post_id):
        ids = [post.id for post in self.posts]
        return max(ids.index(post_id) - 1, 0) // self.per_page + 1 if post_id in ids else None

    def found_on(self, post_id):
        """A post's link counts the opening post, and so misses the last reply of each page."""
        return super().page_of(post_id)
