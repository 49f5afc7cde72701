"""What a whole post says about its author's seat."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from .. import english
from . import wordings
from .claims import OF_OTHERS, Claim, Strength, claim_in, may_ask_for_its_seat, starts_of
from .clauses import Clause, SeatWords, clauses_of
from .preferences import Preference, preference_among

_SHORT_POST = 15
"""In words. In a longer post, a seat's name among unknown words is only talk."""
_SHORT_REMARK = 25
_SHORT_ASIDE = 4
"""In words. A "might" in a longer clause is about something other than the sign-up beside it."""
_SHORT_ANSWER = 12
"""In words. A longer post that opens with "yes" is talking to somebody else."""


class Intent(Enum):
    JOIN = auto()
    LEAVE = auto()
    YES = auto()
    NO = auto()
    ASK_ABOUT_THE_GAME = auto()
    ASK_ABOUT_SEATS = auto()
    """It asks which are open, or how to join."""
    NONE = auto()


@dataclass(frozen=True)
class SignUp:
    intent: Intent
    strength: Strength = Strength.PLAIN
    preference: Preference = field(default_factory=Preference)
    is_unmistakable: bool = False
    """Unlike "I'll take Brine" or "I withdraw", it cannot be a boast or an order."""
    speaks_of_changing: bool = False
    is_naming: bool = False
    """It gives the preference's unknown words as a name: "as New Spain"."""
    sentences: tuple[str, ...] = ()
    """Those that say so, as they were typed."""


def read_sign_up(text: str, seat_words: SeatWords) -> SignUp:
    """Reads a post's fresh text, in which nothing is quoted from another post."""
    clauses = clauses_of(text, seat_words)
    claims = _claims(clauses)
    leaving = _leaving(clauses)
    asking = _asking(clauses)
    best = max(claims, key=_weight, default=None)
    if best and not (leaving and _comes_after(leaving.clause, best.clause, clauses)):
        sign_up = _joining(best, claims, clauses)
        if sign_up and (sign_up.strength is Strength.PLAIN or sign_up.is_naming or not asking):
            return sign_up
    if leaving:
        return SignUp(
            Intent.LEAVE,
            leaving.strength,
            is_unmistakable=leaving.is_unmistakable,
            sentences=(leaving.clause.sentence,),
        )
    other = asking or _answer(clauses) or _regret(clauses) or _speaking_for_a_seat(clauses)
    return other or SignUp(Intent.NONE)


def _claims(clauses: Sequence[Clause]) -> list[Claim]:
    claims, is_short = [], sum(len(clause.words) for clause in clauses) <= _SHORT_POST
    for before, clause in zip([None, *clauses], clauses, strict=False):
        is_labelled = bool(before and before.is_a_label and wordings.LABEL.fullmatch(before.said))
        claim = claim_in(clause, is_labelled)
        if not claim and is_short and may_ask_for_its_seat(clause):
            claim = Claim(clause, Strength.HINT)
        if claim and claim.points_back and not _offered(clause, clauses):
            continue
        if claim and not _is_only_talk(clause, clauses):
            claims.append(claim)
    return claims


def _is_only_talk(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether the words of a sign-up are a mere wish, about another game, or someone else's."""
    around = _around(clause, clauses)
    ahead = [one for one in around if not _comes_after(one, clause, around) or one is clause]
    if any(wordings.UNREAL.search(one.said) for one in around):
        return True
    if wordings.ELSEWHERE.search(clause.said):
        return True
    has_only_a_time = any(wordings.ELSEWHERE.fullmatch(one.said) for one in around)
    return has_only_a_time or any(wordings.REPORTS.search(one.said) for one in ahead)


def _offered(clause: Clause, clauses: Sequence[Clause]) -> list[Clause]:
    """What an "it" can stand for: the seat in "If Loral is free" or "Is Loral still open?"."""
    above = (one for one in clauses if one.mentions and _comes_after(clause, one, clauses))
    return [one for one in above if wordings.IS_IT_FREE.search(one.said)]


def _weight(claim: Claim) -> tuple[Strength, bool]:
    return claim.strength, bool(claim.clause.mentions or claim.unknown)


def _around(clause: Clause, clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses of its sentence that can qualify it. A reason, as in "since ...", cannot."""
    own = (one for one in clauses if one.number == clause.number)
    return [one for one in own if one is clause or one.words[0] not in ("because", "since")]


def _comes_after(one: Clause, other: Clause, clauses: Sequence[Clause]) -> bool:
    return next(clause for clause in clauses if clause is one or clause is other) is other


def _joining(best: Claim, claims: Sequence[Claim], clauses: Sequence[Clause]) -> SignUp | None:
    if any(wordings.JOKES.search(clause.said) for clause in clauses):
        return None
    strength = best.strength
    if any(wordings.DECLINES.search(clause.said) for clause in clauses):
        if strength < Strength.PLAIN or _is_only_a_wish(best):
            return None
        strength = Strength.DOUBTFUL
    if strength is Strength.BARE:
        if not (bare := _strength_of_a_name(best.clause, claims, clauses)):
            return None
        strength = bare
    if _may_be_a_call(best.clause, clauses):
        strength = Strength.HINT
    about = _about_the_seat(best, claims, clauses)
    preference = preference_among(about)
    unknown = next((claim for claim in claims if claim.unknown), None)
    if best.is_naming:  # "As New Albion" does not ask for Albion.
        preference = Preference(unknown=best.unknown)
    elif not preference.seats and not preference.ruled_out:
        if unknown:
            preference = Preference(unknown=unknown.unknown)
        else:
            # The post may speak of the seat that it wants in words that are not understood.
            preference = Preference(preference_among(clauses).seats)
            if preference.seats:
                strength = min(strength, Strength.DOUBTFUL)
    is_in_doubt = _is_in_doubt(best.clause, clauses)
    if is_in_doubt or any(one.is_unsure for clause in about for one in clause.mentions):
        strength = Strength.HINT if strength is Strength.BARE else min(strength, Strength.DOUBTFUL)
    return SignUp(
        Intent.JOIN,
        strength,
        preference,
        is_unmistakable=any(claim.is_unmistakable for claim in claims),
        speaks_of_changing=any(wordings.HAS_CHANGED.search(clause.said) for clause in clauses),
        is_naming=bool(unknown and unknown.is_naming and not is_in_doubt),
        sentences=tuple(dict.fromkeys(clause.sentence for clause in [best.clause, *about])),
    )


def _strength_of_a_name(
    clause: Clause, claims: Sequence[Claim], clauses: Sequence[Clause]
) -> Strength | None:
    """What a seat's name counts for where no clause has a verb for it. None if it is only talk."""
    own = _around(clause, clauses)
    calls_to_someone = own[0].words[0] == "thanks"
    if any(wordings.HAS_CHANGED.search(one.said) for one in own) or ">" in clause.sentence:
        return Strength.HINT
    if calls_to_someone or not all(_only_chooses(one, claims) for one in own):
        return None
    if any(one.words[0] == "if" and _settles_itself(one) for one in own):
        return Strength.PLAIN
    if clause.is_in_a_question:
        return None
    is_all_of_it = all(_only_chooses(one, claims) or one.is_a_label for one in clauses)
    return Strength.BARE if is_all_of_it else Strength.HINT


def _may_be_a_call(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether it is one such as "join!", which is a sign-up only with nothing else around it."""
    if clause.mentions or not wordings.ONLY_ALONE.search(clause.said):
        return False
    others = (one for one in clauses if one is not clause and not one.mentions)
    is_to_others = any(wordings.THE_OTHERS.search(one.said) for one in clauses)
    return is_to_others or not all(map(_is_filler, others))


def _is_only_a_wish(claim: Claim) -> bool:
    return not {"i'd", "love", "would"}.isdisjoint(claim.clause.words)


def _about_the_seat(
    best: Claim, claims: Sequence[Claim], clauses: Sequence[Clause]
) -> list[Clause]:
    """The clauses that say which seat is wanted, in the sequence of the wishes."""
    about: list[Clause] = []
    has_a_fallback = False
    for before, clause in zip([None, *clauses], clauses, strict=False):
        is_a_fallback = bool(wordings.FALLS_BACK.search(clause.said))
        if clause.words[0] == "or" and not (about and about[-1] is before):
            continue  # It goes on from words that ask for nothing.
        is_claimed = _is_claimed(clause, claims)
        if is_claimed and clause.mentions and not has_a_fallback and _corrects(clause, clauses):
            about = []
        if best.points_back and any(one is clause for one in _offered(best.clause, clauses)):
            is_about = True
        elif clause.words[0] == "if" and clause.mentions:  # "If Loral is taken, give me Ander."
            is_about = _settles_itself(clause)
        elif is_a_fallback or (has_a_fallback and about and about[-1].number == clause.number):
            is_about = bool(about) or is_claimed
        else:
            is_about = is_claimed or clause is best.clause or _only_rules_out(clause)
        if is_about:
            about.append(clause)
            has_a_fallback = has_a_fallback or is_a_fallback
    return about


def _is_claimed(clause: Clause, claims: Sequence[Claim]) -> bool:
    return any(one.clause is clause and one.strength > Strength.HINT for one in claims)


def _corrects(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether a claim takes the place of those above it: "No wait, make that Ander"."""
    return any(wordings.HAS_CHANGED.search(one.said) for one in _around(clause, clauses)) or bool(
        wordings.CHANGES.search(clause.said)
    )


def _only_rules_out(clause: Clause) -> bool:
    preference = preference_among([clause])
    return bool(preference.ruled_out) and not preference.seats


def _only_chooses(clause: Clause, claims: Sequence[Claim]) -> bool:
    if _is_claimed(clause, claims) or wordings.BESIDE_A_NAME.fullmatch(clause.said):
        return True
    is_polite = clause.words[0] == "if" and _settles_itself(clause)
    return is_polite or bool(wordings.FALLS_BACK.search(clause.said))


def _is_filler(clause: Clause) -> bool:
    said = clause.said
    return bool(wordings.LEAD.fullmatch(f"{said} ") or wordings.TAIL.fullmatch(said))


def _is_in_doubt(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether it is a character's speech, is hedged, or hangs on something yet to happen."""
    if clause.is_quoted or _follows_a_speaker(clause, clauses):
        return True
    is_a_request = not {"can", "could", "may", "mind", "please"}.isdisjoint(clause.words)
    if clause.is_in_a_question and clause is _around(clause, clauses)[-1] and not is_a_request:
        return True
    for one in _around(clause, clauses):
        if wordings.HEDGES.search(one.said) and (one is clause or len(one.words) <= _SHORT_ASIDE):
            return True
        if wordings.CONDITION.search(one.said) and not _settles_itself(one):
            return True
        is_a_choice = one.mentions or wordings.ANY_SEAT.search(one.said)
        if one.words[0] == "but" and "i'd" in clause.words and not is_a_choice:
            return True
    return False


def _follows_a_speaker(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether it stands after a label such as "Bob:", and so may be somebody else's words."""
    first = _around(clause, clauses)[0]
    is_known = _is_filler(first) or wordings.LABEL.fullmatch(first.said) or first.mentions
    return first.is_a_label and first is not clause and len(first.words) <= 2 and not is_known


def _settles_itself(condition: Clause) -> bool:
    """Whether it only asks that there be room, as "if nobody minds" does."""
    found = wordings.CONDITION.search(condition.said)
    return bool(found and wordings.IF_THERE_IS_ROOM.match(condition.said, found.end() + 1))


def _leaving(clauses: Sequence[Clause]) -> Claim | None:
    """The last clause by which the author gives up their seat."""
    if any(wordings.JOKES.search(clause.said) for clause in clauses):
        return None
    for clause in reversed(clauses):
        for start in starts_of(clause.said):
            if not (found := wordings.LEAVES.match(clause.said, start)):
                continue
            rest = clause.said[found.end() :].removesuffix(" anymore").removesuffix(" any more")
            is_whole = wordings.TAIL.fullmatch(rest)
            is_unmistakable = not wordings.MAY_LEAVE.fullmatch(found[0])
            is_meant = is_unmistakable or _is_a_farewell_to_the_game(clause, clauses)
            if is_whole and is_meant and not _is_in_doubt(clause, clauses):
                return Claim(clause, Strength.PLAIN, is_unmistakable)
            if is_unmistakable or (is_whole and found[0] != "out"):
                return Claim(clause, Strength.DOUBTFUL, is_unmistakable)
    return None


def _is_a_farewell_to_the_game(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Whether an "I'm out" stands alone or with an apology, and so is no mere "good night"."""
    is_alone = all(one is clause or _is_filler(one) for one in clauses)
    has_a_subject = not english.OURS.isdisjoint(clause.words)
    return is_alone or (has_a_subject and any(wordings.APOLOGY.search(c.said) for c in clauses))


def _regret(clauses: Sequence[Clause]) -> SignUp | None:
    """Words such as "I have no time for this", which may give up a seat."""
    declining = (clause for clause in clauses if wordings.DECLINES.search(clause.said))
    if clause := next(declining, None):
        return SignUp(Intent.LEAVE, Strength.HINT, sentences=(clause.sentence,))
    return None


def _speaking_for_a_seat(clauses: Sequence[Clause]) -> SignUp | None:
    """A short post in unknown words, whose writer opens with a seat or speaks of one and themself.

    No list holds every way to ask for a seat, and a question costs less than a lost sign-up.
    """
    words = [word for clause in clauses for word in clause.words]
    if len(words) > _SHORT_REMARK or not OF_OTHERS.isdisjoint(words):
        return None
    if any(wordings.JOKES.search(one.said) or _is_only_talk(one, clauses) for one in clauses):
        return None
    is_the_writers = not english.OURS.isdisjoint(words)
    for clause in clauses:
        names_a_seat = clause.mentions or wordings.ANY_SEAT.search(clause.said)
        is_denied = not english.NEGATIONS.isdisjoint(clause.words)
        is_talk = clause.is_quoted or is_denied or wordings.MERE_TALK.search(clause.said)
        leads = clause is clauses[0] and len(clause.words) <= 2 and not clause.is_in_a_question
        if names_a_seat and not is_talk and (is_the_writers or leads):
            preference = preference_among([clause])
            return SignUp(Intent.JOIN, Strength.HINT, preference, sentences=(clause.sentence,))
    return None


def _asking(clauses: Sequence[Clause]) -> SignUp | None:
    unquoted = [clause.said for clause in clauses if not clause.is_quoted]
    if any(map(wordings.ASKS_ABOUT_THE_GAME.search, unquoted)):
        return SignUp(Intent.ASK_ABOUT_THE_GAME)
    if any(map(wordings.ASKS_ABOUT_SEATS.search, unquoted)):
        return SignUp(Intent.ASK_ABOUT_SEATS)
    return None


def _says_yes(clause: Clause) -> bool:
    found = wordings.YES.match(clause.said)
    return bool(found and wordings.TAIL.fullmatch(clause.said, found.end()))


def _answer(clauses: Sequence[Clause]) -> SignUp | None:
    if not clauses or sum(len(clause.words) for clause in clauses) > _SHORT_ANSWER:
        return None
    answer = SignUp(Intent.YES, sentences=tuple(dict.fromkeys(c.sentence for c in clauses)))
    if wordings.NO.fullmatch(clauses[0].said):
        return replace(answer, intent=Intent.NO)
    is_all_yes = all(_says_yes(clause) or _is_filler(clause) for clause in clauses)
    return answer if is_all_yes and any(map(_says_yes, clauses)) else None
