"""A board's topic pages, fetched or saved, read into posts. No I/O."""

from .documents import BadPage
from .saved import SavedThread, posts_of_saved_page, read_saved_thread

__all__ = ["BadPage", "SavedThread", "posts_of_saved_page", "read_saved_thread"]
