"""XenForo 1 and 2, in their default styles, as a guest sees them."""

import re
from html import escape

from tests.forums.public.bbcode import as_list
from tests.forums.public.board import PublicBoard, dated

TOPIC = "threads/four-islands.7/"


def quoted(option):
    """The author and the post's id in a quote's option, as in "Ann, post: 1004, member: 22"."""
    found = re.fullmatch(r"(.*?)(?:, post: (\d+).*)?", option)
    return found[1], found[2]


class XenForo(PublicBoard):
    """What both versions share: their addresses, and most of their BBCode."""

    engine = "xenforo"
    root = ""
    """What a link starts with."""
    past_the_end = 303
    """The status of the redirect from a page that does not exist to the last."""

    @property
    def tags(self):
        return {
            "b": "<b>{inner}</b>",
            "i": "<i>{inner}</i>",
            "u": '<span style="text-decoration: underline">{inner}</span>',
            "s": '<span style="text-decoration: line-through">{inner}</span>',
            "color": '<span style="color: {option}">{inner}</span>',
            "center": '<div style="text-align: center">{inner}</div>',
            "url": '<a href="{option}" target="_blank" rel="nofollow">{inner}</a>',
            "img": '<img src="{inner}" class="bbCodeImage" alt="[IMG]" />',
            "plain": "{inner}",
            "list": as_list,
            "user": lambda account, name: self.user_link(int(account), name),
            "quote": self.quote_box,
            "code": self.code_box,
            "spoiler": self.spoiler_box,
        }

    def quote(self, post):
        source = f"{post.author}, post: {post.id}, member: {post.account}"
        return f'[QUOTE="{source}"]{post.text}[/QUOTE]\n'

    def mention(self, name):
        return f"[USER={self.account_of(name)}]@{name}[/USER]"

    def page_path(self, number):
        return TOPIC if number == 1 else f"{TOPIC}page-{number}"

    def href(self, number):
        return self.root + self.page_path(number)

    def profile(self, account):
        (name,) = [name for name, number in self.accounts.items() if number == account]
        slug = "-".join(re.findall(r"\w+", name.lower().replace("'", "")))
        return f"{self.root}members/{slug}.{account}/"

    def head(self, number):
        part = f" | Page {number}" if number > 1 else ""
        links = f'<link rel="canonical" href="{self.url}{self.page_path(number)}" />'
        if number > 1:
            links += f'<link rel="prev" href="{self.href(number - 1)}" />'
        if number < self.last_page:
            links += f'<link rel="next" href="{self.href(number + 1)}" />'
        return f"""<meta charset="utf-8" /><title>{self.title}{part} | Games</title>
<meta property="og:url" content="{self.thread}" />{links}"""

    def answer(self, request):
        if found := re.fullmatch(r"posts/(\d+)/?|threads/[^/]*7/post-(\d+)", request.path):
            return self.go_to_post(int(found[1] or found[2]))
        if request.path == "goto/post":
            return self.go_to_post(int(request.query["id"]))
        found = re.fullmatch(r"threads/(?:[\w-]+\.)?7(?:/|/page-(\d+))?", request.path)
        if not found:
            return self.not_found()
        number = int(found[1] or request.query.get("page", 1))
        if number > self.last_page:
            return self.redirect(self.page_path(self.last_page), self.past_the_end)
        if request.path != self.page_path(number):
            return self.redirect(self.page_path(number))
        return self.show(number)

    def go_to_post(self, post_id):
        if number := self.page_of(post_id):
            return self.redirect(f"{self.page_path(number)}#post-{post_id}")
        return self.not_found()


class XenForo1(XenForo):
    """Its links are relative to the page's `base`, and only recent dates are exact."""

    past_the_end = 307

    def user_link(self, account, name):
        return f'<a href="{self.profile(account)}" class="username" dir="auto">{name}</a>'

    def quote_box(self, option, inner):
        author, post_id = quoted(option)
        back = f'<a href="goto/post?id={post_id}" class="AttributionLink">&uarr;</a>'
        title = f'<div class="attribution type">{author} said: {back if post_id else ""}</div>'
        return f"""<div class="bbCodeBlock bbCodeQuote" data-author="{author}"><aside>
{title if author else ""}
<blockquote class="quoteContainer"><div class="quote">{inner}</div>
<div class="quoteExpand">Click to expand...</div></blockquote></aside></div>"""

    def code_box(self, _, inner):
        title = '<div class="type">Code:</div>'
        return f'<div class="bbCodeBlock bbCodeCode">{title}<pre>{inner}</pre></div>'

    def spoiler_box(self, title, inner):
        named = f': <span class="SpoilerTitle">{title}</span>' if title else ""
        return f"""<div class="ToggleTriggerAnchor bbCodeSpoilerContainer">
<button type="button" class="button bbCodeSpoilerButton ToggleTrigger JsOnly">
<span>Spoiler{named}</span></button>
<div class="SpoilerTarget bbCodeSpoilerText">{inner}</div></div>"""

    def time(self, moment):
        day, hour = dated(moment, "%b %d, %Y"), dated(moment, "%I:%M %p")
        if self.now() - moment > 7 * 86400:
            return f'<span class="DateTime" title="{day} at {hour}">{day}</span>'
        return f'<abbr class="DateTime" data-time="{int(moment)}">{day} at {hour}</abbr>'

    def box(self, post):
        name = escape(post.author)
        who = f'<a class="username" dir="auto">{name}</a>'
        if post.account:
            who = self.user_link(post.account, name)
        below = ""
        if post.edited_at:
            below += f'<div class="editDate">Last edited: {self.time(post.edited_at)}</div>'
        if signature := self.signature_of(post):
            below += (
                f'<div class="baseHtml signature messageText ugc"><aside>{signature}</aside></div>'
            )
        return f"""<li id="post-{post.id}" class="message" data-author="{name}">
<div class="messageUserInfo"><div class="messageUserBlock"><h3 class="userText">{who}
<em class="userTitle">{"Member" if post.account else "Guest"}</em></h3></div></div>
<div class="messageInfo primaryContent"><div class="messageContent"><article>
<blockquote class="messageText SelectQuoteContainer ugc baseHtml">
{self.render(post.text)}
<div class="messageTextEndMarker">&nbsp;</div></blockquote></article></div>{below}
<div class="messageMeta"><div class="privateControls"><span class="item muted">
<span class="authorEnd">{who},</span>
<a href="posts/{post.id}/" class="datePermalink">{self.time(post.at)}</a></span></div>
<div class="publicControls"><a href="posts/{post.id}/" class="item muted postNumber hashPermalink"
>#{self.place_of(post)}</a></div></div></div></li>"""

    def pager(self, number):
        last = self.last_page
        if last == 1:
            return ""
        links = [
            f'<a href="{self.href(n)}" class="{"currentPage" if n == number else ""}">{n}</a>'
            for n in self.pages_near(number)
        ]
        if len(links) < last:
            middle = f'<span class="scrollable"><span class="items">{"".join(links[1:-1])}</span>'
            arrows = '<a class="PageNavPrev">&larr;</a>{}</span><a class="PageNavNext">&rarr;</a>'
            links[1:-1] = [arrows.format(middle)]
        if number > 1:
            links.insert(0, f'<a href="{self.href(number - 1)}" class="text">&lt; Prev</a>')
        if number < last:
            links.append(f'<a href="{self.href(number + 1)}" class="text">Next &gt;</a>')
        return f"""<div class="PageNav" data-page="{number}" data-last="{last}">
<span class="pageNavHeader">Page {number} of {last}</span><nav>{" ".join(links)}</nav></div>"""

    def page(self, number):
        pager = f'<div class="pageNavLinkGroup">{self.pager(number)}</div>'
        return f"""<!DOCTYPE html>
<html id="XenForo" lang="en-US" dir="LTR" class="Public NoJs LoggedOut NoSidebar">
<head><base href="{self.url}" />{self.head(number)}</head>
<body><div id="content" class="thread_view"><div class="titleBar"><h1>{self.title}</h1></div>
{pager}<form action="inline-mod/post/switch" method="post" class="InlineModForm section">
<ol class="messageList" id="messageList">{"".join(map(self.box, self.posts_on(number)))}</ol>
</form>{pager}</div><form action="login/login" method="post" id="login" style="display:none">
<input type="text" name="login" /><input type="password" name="password" /></form></body></html>"""


class XenForo2(XenForo):
    """Version 2.3, where `data-time` has become the time of day."""

    root = "/forum/"
    template = "thread_view"

    @property
    def tags(self):
        return super().tags | {
            "u": "<u>{inner}</u>",
            "s": "<s>{inner}</s>",
            "table": '<div class="bbTable"><table style="width: 100%">{inner}</table></div>',
            "tr": "<tr>{inner}</tr>",
            "td": "<td>{inner}</td>",
        }

    def user_link(self, account, name):
        link = f'href="{self.profile(account)}" class="username" data-user-id="{account}"'
        return f'<a {link} data-xf-init="member-tooltip">{name}</a>'

    def quote_box(self, option, inner):
        author, post_id = quoted(option)
        title = f"{author} said:"
        if post_id:
            back = f"{self.root}goto/post?id={post_id}"
            title = f'<a href="{back}" class="bbCodeBlock-sourceJump">{title}</a>'
        title = f'<div class="bbCodeBlock-title">{title}</div>' if author else ""
        return f"""<blockquote data-quote="{author}"
class="bbCodeBlock bbCodeBlock--expandable bbCodeBlock--quote js-expandWatch">{title}
<div class="bbCodeBlock-content"><div class="bbCodeBlock-expandContent">{inner}</div>
<div class="bbCodeBlock-expandLink"><a role="button">Click to expand...</a></div></div>
</blockquote>"""

    def code_box(self, _, inner):
        return f"""<div class="bbCodeBlock bbCodeBlock--screenLimited bbCodeBlock--code">
<div class="bbCodeBlock-title">Code:</div><div class="bbCodeBlock-content" dir="ltr">
<pre class="bbCodeCode" dir="ltr" data-lang=""><code>{inner}</code></pre></div></div>"""

    def spoiler_box(self, title, inner):
        named = f': <span class="bbCodeSpoiler-button-title">{title}</span>' if title else ""
        return f"""<div class="bbCodeSpoiler">
<button type="button" class="bbCodeSpoiler-button button"><span class="button-text">
<span>Spoiler{named}</span></span></button><div class="bbCodeSpoiler-content">
<div class="bbCodeBlock bbCodeBlock--spoiler"><div class="bbCodeBlock-content">{inner}</div></div>
</div></div>"""

    def time(self, moment):
        return f"""<time class="u-dt" datetime="{dated(moment, "%Y-%m-%dT%H:%M:%S%z")}"
data-timestamp="{int(moment)}" data-time="{dated(moment, "%I:%M %p")}"
>{dated(moment, "%b %d, %Y")}</time>"""

    def box(self, post):
        name, link = escape(post.author), f"{self.root}{TOPIC}post-{post.id}"
        who = f'<span class="username" data-user-id="0">{name}</span>'
        if post.account:
            who = self.user_link(post.account, f'<span itemprop="name">{name}</span>')
        below = ""
        if post.edited_at:
            below += f'<div class="message-lastEdit">Last edited: {self.time(post.edited_at)}</div>'
        if signature := self.signature_of(post):
            below += (
                f'<aside class="message-signature"><div class="bbWrapper">{signature}</div></aside>'
            )
        return f"""<article class="message message--post js-post js-inlineModContainer"
data-author="{name}" data-content="post-{post.id}" id="js-post-{post.id}">
<span class="u-anchorTarget" id="post-{post.id}"></span><div class="message-inner">
<div class="message-cell message-cell--user"><section class="message-user">
<div class="message-userDetails"><h4 class="message-name">{who}</h4>
<h5 class="userTitle message-userTitle">{"Member" if post.account else "Guest"}</h5></div>
</section></div><div class="message-cell message-cell--main"><div class="message-main">
<header class="message-attribution"><ul class="message-attribution-main listInline">
<li class="u-concealed"><a href="{link}" rel="nofollow">{self.time(post.at)}</a></li></ul>
<ul class="message-attribution-opposite">
<li><a href="{link}" rel="nofollow">#{self.place_of(post)}</a></li></ul></header>
<div class="message-content js-messageContent"><div class="message-userContent lbContainer">
<article class="message-body js-selectToQuote"><div class="bbWrapper">{self.render(post.text)}</div>
<div class="js-selectToQuoteEnd">&nbsp;</div></article></div>{below}</div>
<footer class="message-footer"></footer></div></div></div></article>"""

    def jump(self, number, kind):
        link = f'href="{self.href(number)}" class="pageNav-jump pageNav-jump--{kind}"'
        return f"<a {link}>{kind.title()}</a>" if 1 <= number <= self.last_page else ""

    def pager(self, number):
        if self.last_page == 1:
            return ""
        items, near = "", self.pages_near(number)
        for n in near:
            if n > 1 and n - 1 not in near:
                items += '<li class="pageNav-page pageNav-page--skip"><a role="button">…</a></li>'
            state = "pageNav-page--current" if n == number else ""
            items += f'<li class="pageNav-page {state}"><a href="{self.href(n)}">{n}</a></li>'
        return f"""<nav class="pageNavWrapper pageNavWrapper--mixed"><div class="pageNav">
{self.jump(number - 1, "prev")}<ul class="pageNav-main">{items}</ul>{self.jump(number + 1, "next")}
</div><div class="pageNavSimple"><a class="pageNavSimple-el pageNavSimple-el--current"
role="button">{number} of {self.last_page}</a></div></nav>"""

    def block(self, posts, pager=""):
        return f"""<div class="block block--messages"><div class="block-outer">{pager}</div>
<div class="block-container lbContainer"><div class="block-body">{"".join(map(self.box, posts))}
</div></div><div class="block-outer block-outer--after">{pager}</div></div>"""

    def blocks(self, number):
        return self.block(self.posts_on(number), self.pager(number))

    def page(self, number):
        return f"""<!DOCTYPE html>
<html id="XF" lang="en-US" dir="LTR" data-xf="2.3" data-app="public" data-template="{self.template}"
data-container-key="node-2" data-content-key="thread-7" data-logged-in="false">
<head>{self.head(number)}</head><body data-template="{self.template}">
<div class="p-title"><h1 class="p-title-value">{self.title}</h1></div>
<div class="p-body-pageContent">{self.blocks(number)}</div></body></html>"""


class XenForo2Question(XenForo2):
    """A thread of a type that repeats its first post above every page."""

    template = "thread_view_type_question"

    def blocks(self, number):
        first = self.posts[0]
        answers = [post for post in self.posts_on(number) if post is not first]
        return self.block([first]) + self.block(answers, self.pager(number))
