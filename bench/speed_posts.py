"""Whether a long post costs more to read than its length explains."""

import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from peewee import chunked

from pbp.reading import Reader, read_post

from .reading import game_of, load
from .rows import Row, ratio

POSTS = Path(__file__).parents[1] / "tests/cases/posts.jsonl"
TIMES = 10
"""How many usual posts make a long one."""


def seconds_to_read(reader: Reader, post: str) -> float:
    """The least of five tries, since whatever else the machine does can only add to it."""
    tries = []
    for _ in range(5):
        start = time.process_time()
        read_post(reader, post)
        tries.append(time.process_time() - start)
    return min(tries)


def bytes_to_read(reader: Reader, post: str) -> int:
    """The most memory that the reading holds at any moment."""
    tracemalloc.start()
    read_post(reader, post)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def long_posts() -> Iterator[Row]:
    """A long post is ten labelled ones joined, so it has ten times the story and the orders."""
    cases = load(POSTS)
    reader = game_of(cases[0]).reader
    groups = [group for group in chunked([c["text"] for c in cases], TIMES) if len(group) == TIMES]
    usual = [post for group in groups for post in group]
    long = ["\n\n".join(group) for group in groups]
    assert all(read_post(reader, post).orders for post in long), "a refusal would be quick"

    few, many = (mean(seconds_to_read(reader, p) for p in posts) for posts in (usual, long))
    yield Row(
        f"Time to read a post of {mean(map(len, long)):,.0f} characters",
        f"{many * 1000:.1f} ms",
        f"one of {mean(map(len, usual)):,.0f}: {few * 1000:.1f} ms",
        ratio(many, few),
    )
    few, many = (mean(bytes_to_read(reader, p) for p in posts) for posts in (usual, long))
    yield Row(
        "Memory to read that post",
        f"{many / 1024:.0f} KiB",
        f"the shorter one: {few / 1024:.0f} KiB",
        ratio(many, few),
    )
