"""vBulletin 3 and 4, in their default styles, as a guest sees them."""

import re
from html import escape
from urllib.parse import urlsplit

from tests.forums.public.bbcode import as_list
from tests.forums.public.board import PublicBoard, dated

SPOILER = """<div style="margin: 5px 20px 20px"><div class="smallfont"><b>Spoiler:</b>
<input type="button" value="Show" onclick="reveal(this)" /></div>
<div class="alt2" style="border: 1px inset"><div style="display: none">{inner}</div></div></div>"""


class VBulletin(PublicBoard):
    """What all versions share. None has [s] or [spoiler], but most boards add them like this."""

    engine = "vbulletin"
    charset = "ISO-8859-1"

    @property
    def tags(self):
        return {
            "b": "<b>{inner}</b>",
            "i": "<i>{inner}</i>",
            "u": "<u>{inner}</u>",
            "s": "<strike>{inner}</strike>",
            "spoiler": SPOILER,
            "color": '<font color="{option}">{inner}</font>',
            "center": '<div style="text-align: center;">{inner}</div>',
            "url": '<a href="{option}" target="_blank">{inner}</a>',
            "img": '<img src="{inner}" border="0" alt="" />',
            "noparse": "{inner}",
            "list": as_list,
            "quote": self.quote_box,
            "code": self.code_box,
        }

    def quote(self, post):
        return f"[QUOTE={post.author};{post.id}]{post.text}[/QUOTE]\n"

    def posted_by(self, option):
        """The title of a quote whose option is "Ann" or "Ann;1004"."""
        author, post_id = re.fullmatch(r"(.*?)(?:;n?(\d+))?", option).groups()
        title = f"Originally Posted by <strong>{author}</strong>"
        if post_id:
            title += f' <a href="{self.permalink(post_id)}"><img src="v.gif" alt="View Post" /></a>'
        return title

    def quote_box(self, option, inner):
        if option:
            title = f'<div class="bbcode_postedby">{self.posted_by(option)}</div>'
            inner = f'{title}<div class="message">{inner}</div>'
        return f"""<div class="bbcode_container"><div class="bbcode_quote">
<div class="quote_container"><div class="bbcode_quote_container"></div>{inner}</div></div></div>"""

    def code_box(self, _, inner):
        return f"""<div class="bbcode_container"><div class="bbcode_description">Code:</div>
<pre class="bbcode_code">{inner}</pre></div>"""

    def time(self, moment):
        """No version before 5 gives a post's zone or second."""
        return f'{dated(moment, "%m-%d-%Y")}, <span class="time">{dated(moment, "%I:%M %p")}</span>'

    def edit_note(self, post):
        return f"Last edited by {escape(post.author)}; {self.time(post.edited_at)}."

    def href(self, number):
        return escape(self.page_path(number))

    def head(self, number):
        part = f" - Page {number}" if number > 1 else ""
        return f"""<meta http-equiv="Content-Type" content="text/html; charset={self.charset}" />
<meta name="generator" content="vBulletin {self.version}" /><title>{self.title}{part}</title>"""

    def pager_links(self, number):
        """Each link's page, text and `rel`, from left to right."""
        links = [(n, n, "") for n in self.pages_near(number) if abs(n - number) <= 1]
        if number > 1:
            links.insert(0, (number - 1, "&lt;", "prev"))
        if number > 2:
            links.insert(0, (1, "&laquo; First", "start"))
        if number < self.last_page:
            links.append((number + 1, "&gt;", "next"))
        if number < self.last_page - 1:
            links.append((self.last_page, "Last &raquo;", ""))
        return links

    def show_post(self, post_id):
        """A post's page is shown at the post's own address, with no redirect."""
        number = self.page_of(int(post_id))
        return self.show(number) if number else self.invalid()

    def invalid(self):
        return self.not_found()


class VBulletin3(VBulletin):
    """Tables throughout. No class marks a quote, a code box or a signature."""

    version = "3.8.11"

    def page_path(self, number):
        return "showthread.php?t=7" + (f"&page={number}" if number > 1 else "")

    def link(self, script, query):
        """A guest who sends no cookie gets a new session in every link."""
        return f"{script}.php?s={len(self.requests):032x}&amp;{query}"

    def href(self, number):
        return self.link("showthread", escape(urlsplit(self.page_path(number)).query))

    def permalink(self, post_id):
        return self.link("showthread", f"p={post_id}#post{post_id}")

    def quote_box(self, option, inner):
        if option:
            inner = (
                f'<div>{self.posted_by(option)}</div><div style="font-style:italic">{inner}</div>'
            )
        return f"""<div style="margin:20px; margin-top:5px; ">
<div class="smallfont" style="margin-bottom:2px">Quote:</div>
<table cellpadding="6" cellspacing="0" border="0" width="100%">
<tr><td class="alt2" style="border:1px inset">{inner}</td></tr></table></div>"""

    def code_box(self, _, inner):
        return f"""<div style="margin:20px; margin-top:5px">
<div class="smallfont" style="margin-bottom:2px">Code:</div>
<pre class="alt2" dir="ltr" style="border: 1px inset; overflow: auto">{inner}</pre></div>"""

    def box(self, post):
        who, place = escape(post.author), self.place_of(post)
        if post.account:
            profile = self.link("member", f"u={post.account}")
            who = f"""<a class="bigusername" href="{profile}">{who}</a>
<script type="text/javascript">vbmenu_register("postmenu_{post.id}", true);</script>"""
        below = ""
        if signature := self.signature_of(post):
            below += f"<div>\n{'_' * 18}<br />\n{signature}</div>"
        if post.edited_at:
            below += f'<div class="smallfont"><hr size="1" /><em>{self.edit_note(post)}</em></div>'
        alone = self.link("showpost", f"p={post.id}&amp;postcount={place}")
        return f"""<div align="center"><div class="page"><div id="edit{post.id}">
<table id="post{post.id}" class="tborder" width="100%"><tr>
<td class="thead"><a name="post{post.id}"><img src="old.gif" alt="Old" /></a>
{dated(post.at, "%m-%d-%Y, %I:%M %p")}</td><td class="thead" align="right">
#<a href="{alone}" id="postcount{post.id}" name="{place}"><strong>{place}</strong></a></td></tr>
<tr valign="top"><td class="alt2" width="175"><div id="postmenu_{post.id}">{who}</div>
<div class="smallfont">{"Member" if post.account else "Guest"}</div></td>
<td class="alt1" id="td_post_{post.id}">
<div id="post_message_{post.id}">{self.render(post.text)}</div>{below}</td></tr></table>
</div></div></div>"""

    def pager(self, number):
        if self.last_page == 1:
            return ""
        cells = f'<td class="vbmenu_control">Page {number} of {self.last_page}</td>'
        for n, text, rel in self.pager_links(number):
            if n == number:
                cells += (
                    f'<td class="alt2"><span class="smallfont"><strong>{n}</strong></span></td>'
                )
            else:
                link = f'<a rel="{rel}" class="smallfont" href="{self.href(n)}">{text}</a>'
                cells += f'<td class="alt1">{link}</td>'
        return f'<div class="pagenav"><table class="tborder"><tr>{cells}</tr></table></div>'

    def page(self, number):
        return f"""<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN">
<html dir="ltr" lang="en"><head>{self.head(number)}</head><body>
<form action="login.php?do=login" method="post"><input type="password" name="vb_login_password" />
</form>{self.pager(number)}
<div id="posts">{"".join(map(self.box, self.posts_on(number)))}<div id="lastpost"></div></div>
{self.pager(number)}<a href="{self.link("printthread", "t=7")}">Show Printable Version</a>
<a href="{self.link("showthread", "t=7&amp;goto=nextnewest")}">Next Thread</a></body></html>"""

    def invalid(self):
        """It is an ordinary page, with the status 200."""
        answer = self.not_found()
        answer.status = 200
        return answer

    def answer(self, request):
        if request.path != "showthread.php":
            return self.not_found()
        if "p" in request.query:
            return self.show_post(request.query["p"])
        if request.query.get("t") != "7":
            return self.invalid()
        return self.show(min(int(request.query.get("page", 1)), self.last_page))


class VBulletin4(VBulletin):
    """With the addresses that it is installed with, which have the title in their query."""

    version = "4.2.5"

    def page_path(self, number):
        return "showthread.php?7-Four-Islands" + (f"/page{number}" if number > 1 else "")

    def permalink(self, post_id):
        return f"{self.href(1)}&amp;p={post_id}&amp;viewfull=1#post{post_id}"

    def user_menu(self, post):
        name = escape(post.author)
        if not post.account:
            return f'<span class="username guest">{name}</span>'
        profile = f"member.php?{post.account}-" + "-".join(re.findall(r"\w+", post.author))
        return f"""<div class="popupmenu memberaction">
<a class="username offline popupctrl" href="{profile}"><strong>{name}</strong></a>
<ul class="popupbody memberaction_body"><li><a href="{profile}">View Profile</a></li></ul></div>"""

    def box(self, post):
        below, place = "", self.place_of(post)
        if post.edited_at:
            below += (
                f'<blockquote class="postcontent lastedited">{self.edit_note(post)}</blockquote>'
            )
        if signature := self.signature_of(post):
            signature = f'<div class="signaturecontainer">{signature}</div>'
            below += f'<blockquote class="signature restore">{signature}</blockquote>'
        return f"""<li class="postbitlegacy postbitim postcontainer old" id="post_{post.id}">
<div class="posthead"><span class="postdate old"><span class="date">{self.time(post.at)}</span>
</span><span class="nodecontrols">
<a name="post{post.id}" href="{self.permalink(post.id)}" class="postcounter">#{place}</a>
<a id="postcount{post.id}" name="{place}"></a></span></div><div class="postdetails">
<div class="userinfo"><div class="username_container">{self.user_menu(post)}</div>
<span class="usertitle">{"Member" if post.account else "Guest"}</span></div>
<div class="postbody"><div class="postrow"><div class="content"><div id="post_message_{post.id}">
<blockquote class="postcontent restore">{self.render(post.text)}</blockquote></div></div></div>
<div class="after_content">{below}</div></div></div><hr /></li>"""

    def pager(self, number):
        if self.last_page == 1:
            return ""
        where = f"Page {number} of {self.last_page}"
        links = f'<span><a href="javascript://" class="popupctrl">{where}</a></span>'
        for n, text, rel in self.pager_links(number):
            if n == number:
                links += f'<span class="selected"><a href="javascript://">{n}</a></span>'
            else:
                links += f'<span><a rel="{rel}" href="{self.href(n)}">{text}</a></span>'
        return f"""<form action="{self.href(number)}" method="get" class="pagination popupmenu">
<input type="hidden" name="t" value="7" />{links}</form>"""

    def page(self, number):
        return f"""<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN">
<html dir="ltr" lang="en" id="vbulletin_html"><head><base href="{self.url}" />{self.head(number)}
<link rel="canonical" href="{self.href(number)}" /></head><body>
<div id="pagination_top" class="pagination_top">{self.pager(number)}</div>
<div id="postlist" class="postlist restrain">
<ol id="posts" class="posts" start="1">{"".join(map(self.box, self.posts_on(number)))}</ol></div>
<div id="pagination_bottom" class="pagination_bottom">{self.pager(number)}</div></body></html>"""

    def answer(self, request):
        if request.path != "showthread.php":
            return self.not_found()
        if "p" in request.query:
            return self.show_post(request.query["p"])
        query = urlsplit(request.target).query
        found = re.match(r"(?:t=)?7\b[^/&]*(?:/page(\d+))?", query)
        if not found:
            return self.invalid()
        number = min(int(found[1] or request.query.get("page", 1)), self.last_page)
        if f"showthread.php?{query}" != self.page_path(number):
            return self.redirect(self.page_path(number))
        return self.show(number)
