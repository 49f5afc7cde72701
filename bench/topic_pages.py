"""Scores the layouts on the gold lists of fhgr/harvest: python -m bench.topic_pages CHECKOUT."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from pbp.layouts import AUTO, layouts_for
from pbp.markup import parse_bbcode, to_text
from pbp.messages import GUEST
from pbp.pages import BadPage, posts_of_saved_page
from pbp.pages.documents import parse_page

ENGINES = {
    "XenForo": r'id="(XenForo|XF)"',
    "vBulletin": r"vbulletin",
    "Invision": r"ipsComment",
    "phpBB": r"mode=viewprofile|posting\.php\?mode=",
    "SMF": r"simplemachines",
    "Discourse": r'content="Discourse',
}
"""By signs of their own, so that a page which no layout fits still counts against its engine."""
OTHER = "other software"


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def is_by(post, user, page):
    """A gold author is a name, or the address of a link that shows the name."""
    links = (one for one in page.css("a") if (one.attributes.get("href") or "").endswith(user))
    names = {link.text().strip() for link in links}
    return post.author.removesuffix(GUEST) in {user, *names}


def is_same_text(post, gold):
    """Gold texts may include a signature or a quote's title, so they only have to overlap."""
    ours = words(to_text(parse_bbcode(post.body)))
    return len(ours & words(gold)) * 2 >= min(len(ours), len(words(gold)))


def verdict(document):
    try:
        posts = posts_of_saved_page(document["html"].encode(), layouts_for(AUTO))
    except BadPage:
        return "refused", ""
    gold, page = document["gold_standard_annotation"], parse_page(document["html"])
    if len(posts) != len(gold):
        return "differs", f"{len(posts)} posts for {len(gold)}"
    for post, one in zip(posts, gold, strict=True):
        user = one["user"]["surface_form"]
        if not is_by(post, user, page):
            return "differs", f"post {post.id} is by {post.author}, not {user}"
        if not is_same_text(post, one["post_text"]["surface_form"]):
            return "differs", f"post {post.id} has another text"
    return "matches", ""


def main(checkout):
    tally = Counter()
    for path in sorted(Path(checkout, "corpus/goldDocuments").glob("*.json")):
        document = json.loads(path.read_text("utf-8"))
        named = (name for name, sign in ENGINES.items() if re.search(sign, document["html"], re.I))
        found, why = verdict(document)
        tally[next(named, OTHER), found] += 1
        if why:
            print(f"{path.stem[:50]}: {why}")
    for (engine, found), count in sorted(tally.items()):
        print(f"{engine}: {count} {found}")


if __name__ == "__main__":
    main(sys.argv[1])
