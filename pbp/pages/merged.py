"""Telling apart the posts that were merged into one, with a rule between them."""

from .. import markers
from ..markup import Node
from ..messages import PARTS, ThreadPost
from .bodies import body_tree, write_body


def unmerged(post: ThreadPost, html: str) -> list[ThreadPost]:
    """The posts in one whose text is `html`. Those in post 12 are "12", "12.2" and so on."""
    if post.damage or "[hr]" not in post.body:
        return [post]
    return [
        post.model_copy(
            update={
                "id": f"{post.id}.{n + 1}" if n else post.id,
                "sequence": int(post.id) * PARTS + n,
                "body": text,
            }
        )
        for n, text in enumerate(_between_rules(body_tree(html)))
    ]


def _between_rules(tree: Node) -> list[str]:
    """The text between rules. A rule inside one of the judge's messages is the judge's own."""
    parts = [Node()]
    for child in tree.children:
        if isinstance(child, Node) and child.tag == "hr" and len(parts) < PARTS:
            found = markers.find(write_body(parts[-1]))
            if not (found and found[-1][0]):
                parts.append(Node())
                continue
        parts[-1].children.append(child)
    return [write_body(part) for part in parts]
