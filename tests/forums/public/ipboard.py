"""IP.Board 3, as Invision's software was called then, in its default theme."""

import re
from html import escape
from types import MappingProxyType

from tests.forums.public import bbcode
from tests.forums.public.board import PublicBoard, dated

TAGS = MappingProxyType(
    {
        "b": "<strong>{inner}</strong>",
        "i": "<em>{inner}</em>",
        "u": "<span class='bbc_underline'>{inner}</span>",
        "s": "<del>{inner}</del>",
        "color": "<span style='color: {option}'>{inner}</span>",
        "size": "<span style='font-size: 18px'>{inner}</span>",
        "url": "<a href='{option}' class='bbc_url' rel='nofollow external'>{inner}</a>",
        "img": "<img class='bbc_img' src='{inner}' alt='Posted Image' />",
        "code": "<pre class='prettyprint'>\n{inner}</pre>",
        "quote": "<blockquote class='ipsBlockquote' data-author=\"{option}\"><p>{inner}</p>"
        "</blockquote>",
        "spoiler": "<div class='bbc_spoiler'>\n\t<span class='spoiler_title'>Spoiler</span> "
        "<input type='button' class='bbc_spoiler_show' value='Show' />\n\t"
        "<div class='bbc_spoiler_wrapper'><div class='bbc_spoiler_content' "
        "style='display:none;'>{inner}</div></div>\n</div>",
        "list": bbcode.as_list,
    }
)
TOPIC = "topic/7-four-islands/"
ADDRESS = re.compile(r"topic/7-[\w-]*/(?:page-(?P<page>\d+)|page__st__(?P<st>\d+))?")


class IpBoard34(PublicBoard):
    engine = "invision"
    tags = TAGS

    def page_path(self, number):
        return f"{TOPIC}page-{number}" if number > 1 else TOPIC

    def page_url(self, number):
        return self.url + self.page_path(number)

    def heading(self, post):
        name = escape(post.author)
        permalink = (
            "<span class='post_id right ipsType_small desc blend_links'>"
            f"<a itemprop='replyToUrl' href='{self.page_url(self.page_of(post.id))}#entry{post.id}'"
            f" rel='bookmark'>\n\t#{self.place_of(post)}\n</a></span>"
        )
        if not post.account:
            return f"<h3 class='guest row2'>{permalink}\n\tGuest_{name}_*\n</h3>"
        slug = re.sub(r"\W+", "-", post.author.lower())
        return (
            f"<h3 class='row2'>{permalink}<span itemprop='creator name' class='author vcard'>"
            f"<a hovercard-ref='member' hovercard-id='{post.account}' class='url fn name' "
            f"href='{self.url}user/{post.account}-{slug}/' title='View Profile'>"
            f"<span itemprop='name'>{name}</span></a></span></h3>"
        )

    def edit_note(self, post):
        if not post.edited_at:
            return ""
        when = dated(post.edited_at, "%d %B %Y - %I:%M %p")
        return f"<p class='edit'><strong>Edited by {escape(post.author)}, {when}.</strong></p>"

    def signature(self, post):
        if not (html := self.signature_of(post)):
            return ""
        return f"<div class='signature' data-memberid='{post.account}'>\n\t{html}\n</div>"

    def box(self, post):
        return f"""<div class='post_block hentry clear clearfix ' id='post_id_{post.id}'>
<a id='entry{post.id}'></a><div class='post_wrap'>{self.heading(post)}
<div class='author_info'><div class='user_details'><ul class='basic_info'>
<li class='group_title'>{"Members" if post.account else "Guests"}</li></ul></div></div>
<div class='post_body'><p class='posted_info desc lighter ipsType_small'>Posted
<abbr class='published' itemprop='commentTime' title='{dated(post.at, "%FT%T+00:00")}'>
{dated(post.at, "%d %B %Y - %I:%M %p")}</abbr></p>
<div itemprop='commentText' class='post entry-content '>
\t{self.render(post.text)}\n<br />{self.edit_note(post)}</div>{self.signature(post)}
<ul id='postControlsNormal_{post.id}' class='post_controls clear clearfix'>
<li class='top hide'><a href='#ipboard_body' class='top'>Back to top</a></li></ul>
</div></div></div><hr />"""

    def pager_item(self, kind, number, label):
        rel = {"page": "", "first": " rel='start'"}.get(kind, f" rel='{kind}'")
        return f"<li class='{kind}'><a href='{self.page_url(number)}'{rel}>{label}</a></li>"

    def pager(self, number):
        """The first and the last page have an arrow only if they are not among the numbers."""
        last = self.last_page
        if last == 1:
            return ""
        near = range(max(number - 1, 1), min(number + 1, last) + 1)
        back, onward = "", ""
        if 1 not in near:
            back += self.pager_item("first", 1, "&laquo;")
        if number > 1:
            back += self.pager_item("prev", number - 1, "Prev")
        if number < last:
            onward += self.pager_item("next", number + 1, "Next")
        if last not in near:
            onward += self.pager_item("last", last, "&raquo;")
        numbers = "".join(
            f"<li class='page active'>{n}</li>" if n == number else self.pager_item("page", n, n)
            for n in near
        )
        return (
            f"<div class='pagination clearfix left'><ul class='ipsList_inline back left'>{back}"
            "</ul><ul class='ipsList_inline left pages'><li class='pagejump clickable'>"
            f"<a href='#'>Page {number} of {last}</a></li>{numbers}</ul>"
            f"<ul class='ipsList_inline forward left'>{onward}</ul></div>"
        )

    def page(self, number):
        boxes = "\n".join(map(self.box, self.posts_on(number)))
        controls = f"<div class='topic_controls'>{self.pager(number)}</div>"
        return f"""<!DOCTYPE html>\n<html lang="en"><head><meta charset="{self.charset}" />
<title>{self.title} - Games</title><link id="ipsCanonical" rel="canonical"
href="{self.page_url(number)}" /></head><body id='ipboard_body'><div id='ipbwrapper'>
<h1 class='ipsType_pagetitle'>{self.title}</h1>{controls}
<div class='topic hfeed clear clearfix'><div class='ipsBox'><div id='ips_Posts'>{boxes}</div></div>
</div>{controls}</div></body></html>"""

    def answer(self, request):
        asked, query = ADDRESS.match(request.path), request.query
        if not asked and query.get("showtopic") != "7":
            return self.not_found()
        if query.get("view") == "findpost":
            # A post that is gone is no error. The link then leads to the topic's start.
            page = self.page_of(int(query["p"])) or 1
            return self.redirect(f"{self.page_path(page)}#entry{query['p']}", 302)
        if asked:
            query = query | {key: value for key, value in asked.groupdict().items() if value}
        number = int(query.get("page") or int(query.get("st", 0)) // self.per_page + 1)
        if number > self.last_page or query.get("view") == "getlastpost":
            return self.redirect(f"{self.page_path(self.last_page)}#entry{self.posts[-1].id}", 302)
        return self.show(number) if asked else self.redirect(self.page_path(number))


class IpBoard33(IpBoard34):
    """Its addresses count posts, and a quote's heading stands outside the quote."""

    charset = "ISO-8859-1"
    tags = TAGS | {
        "quote": "<p class='citation'>{option} said:</p>"
        "<div class=\"blockquote\"><div class='quote'>{inner}</div></div>"
    }

    def page_path(self, number):
        return f"{TOPIC}page__st__{(number - 1) * self.per_page}" if number > 1 else TOPIC
