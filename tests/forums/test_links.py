"""An address that was typed whole is read whole, however the board shows it."""

import pytest

from pbp.pages.bodies import read_body

ADDRESS = "https://forum.example.org/community/viewtopic.php?f=2&t=7"
HREF = ADDRESS.replace("&", "&amp;")


@pytest.mark.parametrize(
    ("link", "text"),
    [
        (f'<a href="{HREF}" class="postlink">viewtopic.php?f=2&amp;t=7</a>', ADDRESS),
        (f'<a href="{HREF}">https://forum.example.org/comm ... f=2&amp;t=7</a>', ADDRESS),
        (f'<a href="{HREF}">https://forum.example.org/comm...f=2&amp;t=7</a>', ADDRESS),
        (f'<a href="{HREF}">build 2 farms...</a>', "build 2 farms..."),
        (f'<a href="{HREF}">community</a>', "community"),
    ],
)
def test_a_shortened_address_is_restored_and_a_links_own_words_are_kept(link, text):
    assert read_body(link) == (text, "")
