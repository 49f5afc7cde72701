"""What the addresses of each engine say."""

import pytest

from pbp import urls

SESSION = "0123456789abcdef0123456789abcdef"


@pytest.mark.parametrize(
    ("address", "page", "offset"),
    [
        ("viewtopic.php?f=2&t=7&start=30#p91", None, 30),
        ("viewtopic.php?t=7&st=0&sk=t&start=30", None, 30),
        ("isles-t7.html", None, None),
        ("showthread.php?tid=7&page=3", 3, None),
        ("thread-7-page-3.html", 3, None),
        ("index.php?topic=7.15", None, 15),
        ("index.php/topic,7.15.html", None, 15),
        ("threads/1914-a-great-war.7/page-3", 3, None),
        ("index.php?threads/isles.7/page-3", 3, None),
        ("threads/7/", None, None),
        ("threads/front-page-2.7/", None, None),
        (f"showthread.php?s={SESSION}&t=7&page=3", 3, None),
        ("showthread.php?7-Four-Islands/page3", 3, None),
        ("threads/7-Four-Islands/page3", 3, None),
        ("forum/40k-games/7-four-islands/page3", 3, None),
        ("topic/7-four-islands/page/3/#comments", 3, None),
        ("topic/7-the-front-page-2/", None, None),
        ("index.php?/topic/7-four-islands/page__st__40", None, 40),
        ("index.php?showtopic=7&st=40", None, 40),
        ("t/four-islands/7/12", None, None),
        ("t/7/12", None, None),
    ],
)
def test_a_threads_number_and_page(address, page, offset):
    address = f"https://forum.example.org/{address}"
    found = urls.topic_in(address), urls.page_in(address), urls.offset_in(address)
    assert found == ("7", page, offset)


@pytest.mark.parametrize(
    ("link", "account"),
    [
        (f"./memberlist.php?mode=viewprofile&u=12&sid={SESSION}", "12"),
        ("member.php?action=profile&uid=12", "12"),
        ("user-12.html", "12"),
        ("index.php?action=profile;u=12", "12"),
        ("/members/agent-007.12/", "12"),
        ("members/12-Agent007", "12"),
        ("member.php?12-Agent007", "12"),
        ("https://forum.example.org/profile/12-agent-007/", "12"),
        ("/u/agent007", None),
        ("User-007", None),
    ],
)
def test_a_profiles_account(link, account):
    assert urls.account_in(link) == account
