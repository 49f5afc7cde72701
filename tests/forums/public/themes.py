"""phpBB in the theme subsilver2, and SMF 2.0 and 1.1 in their default themes."""

import re
from html import escape
from types import MappingProxyType

from tests.forums.public import bbcode
from tests.forums.public.board import PublicBoard, dated

SESSION = "5e55" * 8
"""Both engines put a session into every link for a visitor who has sent no cookie."""


def code_lines(inner):
    """These boards have no `pre`: a code box has breaks and hard spaces."""
    return inner.replace("  ", "&nbsp; ").replace("\n", "<br />")


def subsilver_quote(author, inner):
    title = f"{author} wrote:" if author else "<b>Quote:</b>"
    return f'<div class="quotetitle">{title}</div><div class="quotecontent">{inner}</div>'


def subsilver_code(_, inner):
    return (
        '<div class="codetitle"><b>Code:</b></div>'
        f'<div class="codecontent">{code_lines(inner)}</div>'
    )


class Subsilver2(PublicBoard):
    """phpBB 3.0. It has no `[s]` or `[spoiler]` of its own; these are the usual additions."""

    engine = "phpbb"
    tags = MappingProxyType(
        {
            "b": '<span style="font-weight: bold">{inner}</span>',
            "i": '<span style="font-style: italic">{inner}</span>',
            "u": '<span style="text-decoration: underline">{inner}</span>',
            "s": '<span style="text-decoration: line-through">{inner}</span>',
            "color": '<span style="color: {option}">{inner}</span>',
            "size": '<span style="font-size: {option}%; line-height: normal">{inner}</span>',
            "url": '<a href="{option}" class="postlink">{inner}</a>',
            "img": '<img src="{inner}" alt="Image" />',
            "spoiler": '<div class="spoiler"><input type="button" value="Show" />'
            '<div style="display: none">{inner}</div></div>',
            "quote": subsilver_quote,
            "code": subsilver_code,
            "list": bbcode.as_list,
        }
    )

    def page_path(self, number):
        path = "viewtopic.php?f=2&t=7"
        return f"{path}&start={(number - 1) * self.per_page}" if number > 1 else path

    def link(self, number, label):
        start = f"&amp;start={(number - 1) * self.per_page}" if number > 1 else ""
        return f'<a href="./viewtopic.php?f=2&amp;t=7&amp;sid={SESSION}{start}">{label}</a>'

    def below_text(self, post):
        """A signature is in the same kind of box as the text."""
        html = ""
        if signature := self.signature_of(post):
            html += f'<div class="postbody"><br />_________________<br />{signature}</div>'
        if post.edited_at:
            html += (
                f'<br /><br /><span class="gensmall">Last edited by {escape(post.author)} on '
                f"{dated(post.edited_at, '%a %b %d, %Y %I:%M %p')}, edited 1 time in total.</span>"
            )
        return html

    def box(self, post):
        """Only a button in the last row links to the author."""
        details, button = "", ""
        if post.account:
            details = "<br /><b>Joined:</b> Sun Mar 13, 2011 7:06 am<br /><b>Posts:</b> 12"
            button = (
                f'<a href="./memberlist.php?mode=viewprofile&amp;u={post.account}&amp;sid={SESSION}'
                '"><img src="./styles/subsilver2/icon_user_profile.gif" alt="Profile" /></a>'
            )
        return f"""<table class="tablebg" width="100%" cellspacing="1"><tr class="row1">
<td align="center"><a name="p{post.id}"></a><b class="postauthor">{escape(post.author)}</b></td>
<td width="100%"><table width="100%"><tr><td class="gensmall" width="100%">
<div style="float: left;">&nbsp;<b>Post subject:</b> Re: {self.title}</div>
<div style="float: right;"><a href="./viewtopic.php?p={post.id}&amp;sid={SESSION}#p{post.id}">
<img src="./styles/subsilver2/icon_post_target.gif" alt="Post" /></a><b>Posted:</b>
{dated(post.at, "%a %b %d, %Y %I:%M %p")}&nbsp;</div></td></tr></table></td></tr>
<tr class="row1"><td class="profile"><span class="postdetails">{details}</span></td>
<td valign="top"><table width="100%"><tr><td>
<div class="postbody">{self.render(post.text)}</div>{self.below_text(post)}
<br clear="all" /><br /></td></tr></table></td></tr>
<tr class="row1"><td class="profile"><strong><a href="#wrapheader">Top</a></strong></td>
<td><div class="gensmall" style="float: left;">&nbsp;{button}</div></td></tr>
<tr><td class="spacer" colspan="2" height="1"></td></tr></table>"""

    def pager(self, number):
        links, before = "", 0
        for n in self.pages_near(number):
            if before:
                links += '<span class="page-sep">, </span>' if n == before + 1 else " ... "
            links += f"<strong>{n}</strong>" if n == number else self.link(n, n)
            before = n
        if number > 1:
            links = f"{self.link(number - 1, 'Previous')}&nbsp;&nbsp;{links}"
        if number < self.last_page:
            links += f" &nbsp;{self.link(number + 1, 'Next')}"
        jump = f'<b><a href="#" onclick="jumpto(); return false;">Go to page</a> {links}</b>'
        return f"""<table width="100%" cellspacing="1"><tr>
<td class="nav">&nbsp;Page <strong>{number}</strong> of <strong>{self.last_page}</strong><br /></td>
<td class="gensmall">&nbsp;[ {len(self.posts)} posts ]&nbsp;</td>
<td class="gensmall" width="100%" align="right">{jump if self.last_page > 1 else ""}</td>
</tr></table>"""

    def page(self, number):
        boxes = "\n".join(map(self.box, self.posts_on(number)))
        topic = f"./viewtopic.php?f=2&amp;t=7&amp;sid={SESSION}"
        start = f"&amp;start={(number - 1) * self.per_page}" if number > 1 else ""
        return f"""<!DOCTYPE html>\n<html lang="en-gb"><head>
<meta http-equiv="content-type" content="text/html; charset={self.charset}" />
<title>Games &bull; View topic - {self.title}</title></head><body class="ltr">
<div id="wrapheader"></div><div id="wrapcentre">
<div id="pageheader"><h2><a class="titles" href="{topic}{start}">{self.title}</a></h2></div>
<div id="pagecontent">{self.pager(number)}<table class="tablebg"><tr><td class="cat">
<a href="{topic}&amp;view=previous">Previous topic</a> |
<a href="{topic}&amp;view=next">Next topic</a></td></tr></table>
{boxes}{self.pager(number)}</div></div></body></html>"""

    def answer(self, request):
        query = request.query
        if request.path != "viewtopic.php" or "view" in query:
            return self.not_found()
        if "p" in query:
            page = self.page_of(int(query["p"]))
            return self.show(page) if page else self.not_found()
        if query.get("t") != "7":
            return self.not_found()
        return self.show(min(int(query.get("start", 0)) // self.per_page + 1, self.last_page))


def smf_quote(author, inner):
    heading = f"Quote from: {author}" if author else "Quote"
    return (
        f'<div class="quoteheader"><div class="topslice_quote">{heading}</div></div>'
        f'<blockquote class="bbc_standard_quote">{inner}</blockquote>'
        '<div class="quotefooter"><div class="botslice_quote"></div></div>'
    )


def smf_code(_, inner):
    return (
        '<div class="codeheader">Code: <a href="javascript:void(0);" class="codeoperation">'
        f'[Select]</a></div><code class="bbc_code">{code_lines(inner)}</code>'
    )


SMF_TAGS = MappingProxyType(
    {
        "b": "<strong>{inner}</strong>",
        "i": "<em>{inner}</em>",
        "u": '<span class="bbc_u">{inner}</span>',
        "s": "<del>{inner}</del>",
        "color": '<span style="color: {option};" class="bbc_color">{inner}</span>',
        "size": '<span style="font-size: {option};" class="bbc_size">{inner}</span>',
        "url": '<a href="{option}" class="bbc_link">{inner}</a>',
        "img": '<img src="{inner}" alt="" class="bbc_img" />',
        "spoiler": '<div class="spoiler">{inner}</div>',
        "quote": smf_quote,
        "code": smf_code,
        "list": bbcode.as_list,
    }
)
"""`[spoiler]` is an addition that many boards have."""


class Smf20(PublicBoard):
    """Whatever is called "next" leads to another topic. The pager has only numbers."""

    engine = "smf"
    tags = SMF_TAGS
    current_page = "[<strong>{}</strong>]"

    def quote(self, post):
        return f"[quote={post.author}]\n{post.text}\n[/quote]\n"

    def page_path(self, number):
        return f"index.php?topic=7.{(number - 1) * self.per_page}"

    def href(self, query):
        return f"{self.url}index.php?PHPSESSID={SESSION}&amp;{query}"

    def poster(self, post):
        name = escape(post.author)
        if not post.account:
            return name
        address = self.href(f"action=profile;u={post.account}")
        return f'<a href="{address}" title="View the profile of {name}">{name}</a>'

    def subject(self, post):
        address = self.href(f"topic=7.msg{post.id}#msg{post.id}")
        return f'<a href="{address}" rel="nofollow">Re: {self.title}</a>'

    def date_line(self, post):
        replies = self.place_of(post) - 1
        label = f"Reply #{replies} on:" if replies else " on:"
        when = dated(post.at, "%B %d, %Y, %I:%M:%S %p")
        return f'<div class="smalltext">&#171; <strong>{label}</strong> {when} &#187;</div>'

    def edit_note(self, post):
        if not post.edited_at:
            return ""
        when = dated(post.edited_at, "%B %d, %Y, %I:%M:%S %p")
        return f"&#171; <em>Last Edit: {when} by {escape(post.author)}</em> &#187;"

    def anchor(self, post):
        return f'<a id="msg{post.id}"></a>'

    def box(self, post):
        if signature := self.signature_of(post):
            signature = f'<div class="signature" id="msg_{post.id}_signature">{signature}</div>'
        return f"""<div class="windowbg"><span class="topslice"><span></span></span>
<div class="post_wrapper"><div class="poster"><h4>\n\t{self.poster(post)}\n</h4>
<ul class="reset smalltext" id="msg_{post.id}_extra_info">
<li class="membergroup">{"Member" if post.account else "Guest"}</li></ul></div>
<div class="postarea"><div class="flow_hidden"><div class="keyinfo">
<h5 id="subject_{post.id}">{self.subject(post)}</h5>{self.date_line(post)}
<div id="msg_{post.id}_quick_mod"></div></div></div>
<div class="post"><div class="inner" id="msg_{post.id}">{self.render(post.text)}</div></div></div>
<div class="moderatorbar">
<div class="smalltext modified" id="modified_{post.id}">{self.edit_note(post)}</div>
<div class="smalltext reportlinks">Logged</div>{signature}</div></div></div>
<hr class="post_separator" />"""

    def page_numbers(self, number):
        links, before = "Pages:", 0
        for n in self.pages_near(number):
            if n > before + 1:
                links += " <b> ... </b>"
            address = self.href(f"topic=7.{(n - 1) * self.per_page}")
            link = f'<a class="navPages" href="{address}">{n}</a>'
            links += " " + (self.current_page.format(n) if n == number else link)
            before = n
        return links

    def other_topics(self):
        return (
            f'<a href="{self.href("topic=7.0;prev_next=prev#new")}">&laquo; previous</a> '
            f'<a href="{self.href("topic=7.0;prev_next=next#new")}">next &raquo;</a>'
        )

    def pager(self, number):
        return (
            f'<div class="pagesection"><div class="nextlinks">{self.other_topics()}</div>'
            f'<div class="pagelinks floatleft">{self.page_numbers(number)}</div></div>'
        )

    def canonical(self, number):
        return f'<link rel="canonical" href="{self.url}{self.page_path(number)}" />'

    def frame(self, boxes):
        return f'<div id="forumposts"><form name="quickModForm">{boxes}</form></div>'

    def page(self, number):
        """The first post's anchor is at the top of the page, and not beside the post."""
        first, *others = self.posts_on(number)
        boxes = self.box(first) + "".join(self.anchor(post) + self.box(post) for post in others)
        return f"""<!DOCTYPE html>\n<html><head>
<meta http-equiv="Content-Type" content="text/html; charset={self.charset}" />
<script>var smf_scripturl = "{self.url}index.php";</script><title>{self.title}</title>
{self.canonical(number)}<link rel="prev" href="{self.href("topic=7.0;prev_next=prev")}" />
<link rel="next" href="{self.href("topic=7.0;prev_next=next")}" /></head>
<body>{self.anchor(first)}{self.pager(number)}{self.frame(boxes)}{self.pager(number)}</body></html>
"""

    def answer(self, request):
        asked = re.fullmatch(r"7(?:\.(?:msg(\d+)|(\d+)))?", request.query.get("topic", ""))
        if not asked or "prev_next" in request.query:
            return self.not_found()
        # A post is found by counting those before it, so one that is gone still has its page.
        before = sum(post.id < int(asked[1]) for post in self.posts) if asked[1] else asked[2]
        return self.show(min(int(before or 0) // self.per_page + 1, self.last_page))


class Smf11(Smf20):
    """Tables, in which only the subject tells the post's number."""

    charset = "ISO-8859-1"
    current_page = "[<b>{}</b>]"
    tags = SMF_TAGS | {
        "b": "<b>{inner}</b>",
        "quote": '<div class="quoteheader">Quote from: {option}</div>'
        '<div class="quote">{inner}</div>',
        "code": lambda _, inner: (
            f'<div class="codeheader">Code:</div><div class="code">{code_lines(inner)}</div>'
        ),
    }

    def anchor(self, post):
        return f'<a name="msg{post.id}"></a>'

    def canonical(self, number):
        return ""

    def box(self, post):
        if signature := self.signature_of(post):
            signature = f'<hr class="hrcolor" /><div class="signature">{signature}</div>'
        return f"""<table width="100%" cellpadding="3"><tr><td class="windowbg">
<table width="100%" cellpadding="5" style="table-layout: fixed;"><tr>
<td valign="top" width="16%" rowspan="2"><b>{self.poster(post)}</b>
<div class="smalltext">{"Member" if post.account else "Guest"}<br /></div></td>
<td valign="top" width="85%" height="100%"><table width="100%"><tr><td valign="middle">
<div style="font-weight: bold;" id="subject_{post.id}">{self.subject(post)}</div>
{self.date_line(post)}</td></tr></table><hr width="100%" size="1" class="hrcolor" />
<div class="post">{self.render(post.text)}</div></td></tr>
<tr><td valign="bottom" class="smalltext" width="85%"><table width="100%"><tr>
<td valign="bottom" class="smalltext" id="modified_{post.id}">{self.edit_note(post)}</td>
<td align="right" class="smalltext">Logged</td></tr></table>{signature}</td></tr></table>
</td></tr></table>"""

    def pager(self, number):
        return (
            f'<table width="100%"><tr><td class="middletext">{self.page_numbers(number)}</td>'
            f'<td align="right"><div class="nav">{self.other_topics()}</div></td></tr></table>'
        )

    def frame(self, boxes):
        return (
            '<form name="quickModForm" id="quickModForm">'
            f'<table width="100%" class="bordercolor"><tr><td>{boxes}</td></tr></table></form>'
        )
