from pbp import rulesets
from pbp.reading import Reader, open_mail, read_mail, read_post
from tests.club import SEATS

RULES = rulesets.configure("four-islands")
ASTER = Reader(RULES.grammar(RULES.setup(SEATS), "Aster"), "Aster", SEATS)


def read(text):
    return read_post(ASTER, text)


def read_raw(raw):
    return read_mail(ASTER, open_mail(raw))


def taken(reading):
    return [order.text for order in reading.orders]


def asked(reading):
    return [question.order.text for question in reading.questions]


def noted(reading):
    return [note.order.text for note in reading.noted if note.order]
