"""vBulletin 5, as a guest sees it. Version 6 has the same classes."""

import re
from html import escape

from tests.forums.public.board import dated
from tests.forums.public.vbulletin import VBulletin

TOPIC = "forum/games/7-four-islands"


class VBulletin5(VBulletin):
    version, charset = "5.7.4", "UTF-8"

    @property
    def tags(self):
        return super().tags | {"user": self.user_tag}

    def quote(self, post):
        return f"[QUOTE={post.author};n{post.id}]{post.text}[/QUOTE]\n"

    def mention(self, name):
        return f'[USER="{self.account_of(name)}"]{name}[/USER]'

    def user_tag(self, account, name):
        """A mention has no @."""
        link = f'href="{self.profile(account, name)}" data-userid="{account}"'
        return f'<a {link} class="b-bbcode-user js-bbcode-user">{name}</a>'

    def profile(self, account, name):
        return f"{self.url}member/{account}-" + "-".join(re.findall(r"\w+", name.lower()))

    def page_path(self, number):
        return TOPIC if number == 1 else f"{TOPIC}/page{number}"

    def href(self, number):
        return self.url + self.page_path(number)

    def permalink(self, post_id):
        return f"{self.thread}?p={post_id}#post{post_id}"

    def box(self, post):
        who = "Guest"  # Whatever name was typed.
        if post.account:
            link = f'href="{self.profile(post.account, post.author)}"'
            who = f'<a {link} data-vbnamecard="{post.account}">{escape(post.author)}</a>'
        below = ""
        if post.edited_at:
            below += f'<div class="b-post__edit">{self.edit_note(post)}</div>'
        if signature := self.signature_of(post):
            below += f'<div class="post-signature restore">{signature}</div>'
        # The attribute has no zone, and is not in the zone of the date that is shown.
        time = f'<time datetime="{dated(post.at - 7 * 3600, "%Y-%m-%dT%H:%M:%S")}">'
        return f"""<li data-node-id="{post.id}" data-node-publishdate="{int(post.at)}"
class="b-post js-post js-comment-entry__parent b-post--text">
<a class="anchor" id="post{post.id}"></a><div class="l-row">
<div class="userinfo b-userinfo"><div class="b-userinfo__details">
<div class="author h-text-size--14"><strong>{who}</strong></div></div></div>
<div class="js-post__content-wrapper"><div class="b-post__body">
<div class="b-post__content js-post__content"><div class="b-media">
<a href="{self.permalink(post.id)}" class="b-post__count">#{self.place_of(post)}</a>
<div class="b-post__timestamp">{time}{dated(post.at, "%m-%d-%Y, %I:%M %p")}</time></div></div>
<div class="b-post__hide-when-deleted"><div class="OLD__post-content">
<div class="js-post__content-text restore h-wordwrap" itemprop="text">
{self.render(post.text)}
</div>{below}</div></div></div>
<div class="b-comments js-comments h-hide"><ul class="b-comments__comments"></ul></div>
</div></div></div></li>"""

    def button(self, number, text, kind=""):
        """One that leads nowhere is only hidden."""
        kind, href = f"js-pagenav-button b-button {kind}", self.href(number)
        if not 1 <= number <= self.last_page:
            kind, href = f"{kind} h-hide-imp", ""
        return f'<a class="{kind}" href="{href}" data-page="{number}">{text}</a>'

    def pager(self, number):
        buttons = [self.button(number - 1, "Previous", "js-pagenav-prev-button")]
        for n in self.pages_near(number) if self.last_page > 1 else []:
            buttons.append(self.button(n, n, "js-pagenav-current-button" if n == number else ""))
        kind = "js-pagenav-button b-button js-pagenav-button--template h-hide-imp"
        buttons.append(f'<a class="{kind}" href="{self.thread}" data-page="0">template</a>')
        buttons.append(self.button(number + 1, "Next", "js-pagenav-next-button"))
        return f"""<div class="pagenav-container">
<div class="js-pagenav pagenav" data-baseurl="{self.thread}">{" ".join(buttons)}</div></div>"""

    def toolbar(self, number):
        arrows = ""
        for n, rel in ((number - 1, "prev"), (number + 1, "next")):
            if 1 <= n <= self.last_page:
                arrows += f'<a class="arrow" href="{self.href(n)}" data-page="{n}" rel="{rel}"></a>'
            else:
                arrows += f'<a class="arrow h-disabled" rel="{rel}"></a>'
        return f"""<div class="pagenav-controls"><form class="pagenav-form" action="{self.thread}">
<input type="hidden" class="defaultpage" value="{number}" /><div class="pagenav">
Page <input type="text" name="page" class="js-pagenum textbox" value="{number}" />
of <span class="pagetotal">{self.last_page}</span></div>
<div class="horizontal-arrows">{arrows}</div></form></div>"""

    def page(self, number):
        links = f'<link rel="canonical" href="{self.href(number)}" />'
        for n, rel in ((number - 1, "prev"), (number + 1, "next")):
            if 1 <= n <= self.last_page:
                links += f'<link rel="{rel}" href="{self.href(n)}" />'
        return f"""<!DOCTYPE html>
<html id="htmlTag" lang="en" dir="ltr"><head><base href="{self.url}" />{self.head(number)}{links}
</head><body id="vb-page-body" class="l-desktop vb-page view-mode logged-out">
<h1 class="main-title">{self.title}</h1>{self.toolbar(number)}
<div class="conversation-view conversation-thread-view"><div class="conversation-content">
<ul class="conversation-list list-container thread-view">
{"".join(map(self.box, self.posts_on(number)))}</ul></div></div>
{self.pager(number)}</body></html>"""

    def answer(self, request):
        if found := re.fullmatch(r"node/(\d+)", request.path):
            return self.redirect(TOPIC if found[1] == "7" else f"{TOPIC}?p={found[1]}")
        found = re.fullmatch(rf"{TOPIC}(?:/page(\d+))?", request.path)
        if not found:
            return self.not_found()
        if "p" in request.query:
            return self.show_post(request.query["p"])
        return self.show(min(int(found[1] or 1), self.last_page))
