from datetime import date

import pytest

from pbp.errors import Refusal
from pbp.judge.commands.dates import read_day, read_length

TODAY = date(2027, 8, 17)
"""A Tuesday."""
WAYS = {
    "2027-08-17": "today; 17 August; the 17th",
    "2027-08-18": "tomorrow; Weds; in a day",
    "2027-08-19": "the day after tomorrow; Thurs.",
    "2027-08-20": "Friday; next Friday; this fri; Friday the 20th",
    "2027-08-21": "the twenty-first; twenty first of August",
    "2027-08-24": "Tuesday; next week; in a week; a week from now",
    "2027-08-31": "in two weeks; 2 weeks; a fortnight; in two weeks' time; the end of the month; "
    "end of August; 31/8; 8/31; 31.8.2027",
    "2027-09-05": "5 Sept; Sept. 5th; sept.5; the 5th; the fifth of September; 5Sep; 5-Sep-2027; "
    "Sunday, September 5, 2027; 2027-09-05; 20270905; 2027/9/5",
    "2027-09-17": "next month; in a month",
    "2027-09-30": "the end of next month",
    "2028-02-29": "29 Feb",
    "2020-03-05": "5 March 2020",
}


@pytest.mark.parametrize(
    ("text", "day"), [(text, day) for day, ways in WAYS.items() for text in ways.split("; ")]
)
def test_day_is_read(text, day):
    assert read_day(text, TODAY) == date.fromisoformat(day)


@pytest.mark.parametrize(
    "text",
    [
        *("3/4", "3.4.2027", "10/11/12", "5", "March", "5 March 27", "5 or 6 March", "a", "the"),
        *("31 Feb", "the 32nd", "0/0", "Friday 5 Sept", "Friday next week", "next weekend", "week"),
        *("in a few days", "in a week or two", "in 1.5 weeks", "2 weeks ago", "12:30", "5 Ju"),
    ],
)
def test_doubtful_day_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match='like "5 March"'):
        read_day(text, TODAY)


def test_day_of_the_month_skips_a_month_that_lacks_it():
    assert read_day("the 30th", date(2027, 1, 31)) == date(2027, 3, 30)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("two weeks", 14),
        ("10 days", 10),
        ("twenty-one days", 21),
        ("twenty days", 20),
        ("the next 3 days", 3),
        ("another week", 7),
        ("a week and two days", 9),
        ("a month", 31),
    ],
)
def test_length_is_read(text, days):
    assert (read_length(text, TODAY) - TODAY).days == days


@pytest.mark.parametrize("text", ["a few days", "2-3 weeks", "Friday", "half a month"])
def test_doubtful_length_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match='like "10 days"'):
        read_length(text, TODAY)
