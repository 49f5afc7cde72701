"""How people word each kind of request. A pattern must match all the plain words that it gets."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..budget import spend
from .result import Wish


class Phrasing(NamedTuple):
    wish: Wish
    pattern: re.Pattern[str]
    """Its groups are `number`, `target` (an order that stands) and `new` (what that becomes).
    `unit` is what the number counts, which must be true of that order too."""
    everyday: bool = False
    """A story could say it too, so it counts only where nothing but requests lead up to it.
    It is sure only if the rest of the post is chat, orders or requests."""
    private: bool = False
    """In a thread it would be said to another player."""
    vague: bool = False
    """It could mean something else, so it is always asked about."""


def _phrasing(
    wish: Wish, text: str, everyday: bool = False, private: bool = False, vague: bool = False
) -> list[Phrasing]:
    """One phrasing for each line of the text. A line that is indented further goes on."""
    patterns = re.sub(r"\n {12,}", "", text).split("\n")
    return [Phrasing(wish, re.compile(one.strip()), everyday, private, vague) for one in patterns]


_UNITS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|a dozen|a couple|a hundred"
)
_N = rf"(?P<number>\d{{1,12}}|{_UNITS})"
_ANY_N = rf"(?:\d+|{_UNITS})"
_TARGET, _NEW = "(?P<target>.+?)", "(?P<new>.+?)"
_IT = "(?:that|it|them|those|these|this|em)"
_IT_OR_TARGET = f"(?:{_IT}|{_TARGET})"
_ROUND = "(?:round|turn|time|week|go)"
_LAST = f"(?:(?:in |for )?(?:the |my |our )?(?:last|previous) {_ROUND}|before|previously)"
_ORDERS = "(?:orders?|moves?|things?|tactics?|plan|strategy|turn|list|actions?)"
_OLD_ONES = "(?:my|the) (?:old|earlier|previous|other|first) (?:ones|orders)"
_YOU, _YOUR = "(?:you|u)", "(?:your|ur)"
_SUGGESTED = "(?:suggest|recommend|advise|propose)(?:ed|d)?"
_ADVICE = (
    rf"(?:what(?:ever)? (?:{_YOU}|the judge|was|is) {_SUGGESTED}|as (?:{_YOU} )?{_SUGGESTED}"
    rf"|(?:all )?(?:of )?(?:{_YOUR}|the|those|these) (?:suggestions?|recommendations?|advice)"
    rf"|(?:all )?(?:{_YOUR} |the |those )?{_SUGGESTED} (?:orders?|moves?|ones|turn|list))"
)
_CANCEL = "(?:cancel|scrap|scratch|remove|drop|forget|delete|take (?:off|away|out|back)|subtract)"
_LATER = (
    r"(?:tonight|tomorrow|later|soon|shortly|this \w+|(?:in|after|on|by|at|when) \w+(?: \w+){0,2})"
)
_NOT_THE_OLD = rf"(?: (?:not|instead of|rather than) {_ANY_N})?(?: instead| in total| total)?"
_EVERY = r"(?:automatically )?(?:every|each)(?: single)? (?:round|turn)"
_HENCEFORTH = (
    "(?:from now on|from here on(?: out)?|going forward|until (?:i say otherwise|further notice))"
)
_KEEP = "(?:(?:have|let|make) (?:us|me|them|my people) |keep (?:on )?|always )?"
_WE = "(?:(?:we|i)(?: will|'ll)? )?"
_SO_THAT = "(?: automatically)?(?: so .*)?"

PHRASINGS = (
    *_phrasing(
        Wish.READY,
        rf"""(?:theres |there is )?no need to (?:wait|hold the round)(?: for me| on me| any \w+)?
        (?:you )?(?:dont|do not) (?:need|have) to wait(?: for me)?
        (?:you can |go ahead and )?(?:close|run|resolve|process) (?:the|this) (?:round|turn)
        (?:im|i am) (?:ready|done) for (?:the|this) (?:next )?{_ROUND}""",
    ),
    *_phrasing(
        Wish.READY,
        """(?:im |i am )?(?:ready|all set)|(?:im|i am|all) (?:done|finished)
        (?:dont|do not) wait(?: for me)?
        stop waiting|lock (?:it|them|that) in|no (?:more |further )?changes|thats final""",
        everyday=True,
    ),
    *_phrasing(
        Wish.READY,
        r"""(?:(?:thats|that is|that'll be) (?:all|it|everything)(?: from me| for me)?
            (?: (?:im |i am )?(?:done|ready))?|done|finished|nothing (?:else|more))(?: go ahead)?
        (?:(?:on to|onto|bring on) (?:the )?next (?:round|turn)|next (?:round|turn) (?:please|pls))
        (?:im|i am|all) (?:done|finished|ready) (?:so )?go ahead
        (?:leave|keep) (?:it|them|that|things|everything|(?:my|the) (?:orders|turn|list))
            [ ](?:as (?:is|it is|they are|it stands|they stand)|like (?:that|this)|that way)
        let (?:it|them|that) stand|(?:thats|that is|its|it is|theyre) (?:fine|ok) as (?:it )?is
        (?:(?:all|looks) good )?(?:go|lets (?:go|roll)|(?:send|submit) (?:it|them))""",
        everyday=True,
        private=True,
    ),
    *_phrasing(
        Wish.WAIT,
        r"please (?:wait|hold on)|wait please|wait a (?:bit|moment|minute|sec|second|while)",
        everyday=True,
        private=True,
    ),
    *_phrasing(
        Wish.WAIT,
        rf"""(?:i'll|ill|i will|will|im going to|gonna) (?:post|send (?:my |the )?(?:orders|turn))
            (?: (?:my |the )?(?:orders|turn|rest|more))? {_LATER}(?: {_LATER})?
        (?:dont|do not) (?:close|resolve|run|end) (?:the|this) (?:round|turn)(?: yet| without me)?
        (?:hold|keep) the (?:round|turn)(?: open)?(?: for (?:me|an? \w+))?(?: until \w+)?
        (?:my )?(?:orders|turn) (?:to follow|(?:is |are )?coming)(?: {_LATER})?""",
    ),
    *_phrasing(
        Wish.WAIT,
        r"""wait (?:for me|up for me)(?: until \w+)?|(?:im |i am )?not (?:ready|done|finished) yet
        (?:i need|give me) (?:a (?:bit|little) )?more time|(?:im|i am) not (?:ready|done)
        (?:dont|do not) close(?: it)? yet""",
        everyday=True,
    ),
    *_phrasing(
        Wish.REPEAT,
        rf"""(?:(?:do|order|play|use|go with|keep) )?(?:exactly )?(?:the )?same(?: {_ORDERS})?
            (?: again)? (?:as|like) (?:(?:i|we) did )?{_LAST}(?: again)?
        (?:(?:do|use|keep) )?(?:the )?same {_ORDERS}(?: again)?
        (?:repeat|redo|copy|rerun|reuse) (?:my |our |the )?(?:(?:last|previous)(?: {_ROUND}s?)?
            (?: {_ORDERS})?|{_ORDERS}(?: (?:from|of) {_LAST})?)
        (?:do|repeat) what (?:i|we) did {_LAST}(?: again)?|(?:as|like) (?:in )?last {_ROUND}
        (?:my |our )?last {_ROUND}s {_ORDERS} again
        ditto (?:for |from |of )?{_LAST}|same again (?:please|pls)
        (?:the )?same (?:again|as {_LAST}) (?:with|for) (?P<target>(?:the|my|our) .+?)""",
    ),
    *_phrasing(
        Wish.REPEAT,
        """(?:do )?(?:the )?same(?: again)?|ditto|repeat|do (?:that|it) again|more of the same
        (?:do )?(?:the|my|our) usual(?: orders)?|(?:same|business) as (?:usual|always)
        (?:carry on|continue|keep going) (?:as|like) (?:before|usual|last (?:round|turn|time))""",
        everyday=True,
    ),
    *_phrasing(
        Wish.SUGGESTED,
        rf"""(?:(?:do|take|use|follow|accept|order|run|play|go (?:ahead )?with|go for|yes to) )?
            {_ADVICE}(?: (?:are|is|looks?|sounds?) (?:fine|good|ok|great))?
        (?:(?:i meant?|do|take|use|order|go with) )?(?P<target>(?:the|those) .+?)(?: that)?
            [ ]{_YOU} {_SUGGESTED}(?: do {_IT})?""",
    ),
    *_phrasing(
        Wish.SUGGESTED,
        f"(?:do|go with) (?:what(?:ever)?|as) {_YOU} (?:said|say|think(?: is)?(?: best)?)",
        private=True,
    ),
    *_phrasing(
        Wish.PASS,
        "nothing(?: from (?:me|us)| for (?:me|us)| to (?:do|order))? (?:for )?this (?:round|turn)",
    ),
    *_phrasing(
        Wish.PUT_BACK,
        rf"""(?:put|bring|add) (?:{_IT}(?: all| orders)?|everything|{_TARGET}) back(?: in| on)?
        (?:restore|reinstate|uncancel|(?:put|bring|add) back)
            (?: (?:{_IT}|what (?:you|i|was) \w+|(?:my|the) (?:\w+ )?orders|{_TARGET}))?
        (?:i )?(?:didnt|did not) (?:mean|want) to (?:drop|cancel|lose|replace) {_IT_OR_TARGET}
        (?:i )?still want(?:ed)? {_IT_OR_TARGET}(?: too| as well)?
        (?:(?:i )?want|give me) (?:{_IT}|{_OLD_ONES}|{_TARGET}) back|(?:dont|do not) drop {_IT}
        keep {_OLD_ONES} (?:too|as well)""",
        everyday=True,
    ),
    *_phrasing(
        Wish.UNDO,
        r"""(?:undo|revert)(?: that| it| this| (?:my|the|that) (?:last )?(?:change|e?mail|post))?
        (?:change|switch) (?:it|that) back|go back to (?:what i had|how it was)(?: before)?""",
        everyday=True,
    ),
    *_phrasing(
        Wish.RETRACT,
        r"""(?:cancel|scrap|scratch|strike) that|(?:i )?take (?:that|it) back
        (?:never ?mind|nvm)(?: that)?|forget (?:it|that)
        (?:ignore|disregard|cancel|scrap|forget) my last (?:e?mail|post|message)""",
        everyday=True,
    ),
    *_phrasing(
        Wish.CLEAR,
        r"""(?:(?:scrap|scratch|cancel|forget) (?:all (?:of )?that|it all|everything) (?:and )?)?
            (?:lets )?start (?:over|again|from scratch)
        (?:wipe|clear|ditch|bin) (?:it all|all (?:of )?that)
        (?:wipe|clear|ditch|bin) (?:everything|all my orders)|(?:scrap|cancel|forget) the lot
        (?:forget|ignore|disregard) (?:everything|all|what) i (?:said|wrote|sent|ordered)
        (?:ignore|disregard) all (?:of )?that""",
        everyday=True,
    ),
    *_phrasing(
        Wish.SET,
        rf"""(?:make|change|up|bump|lower|raise|reduce|increase|cut|drop) {_IT}(?: up| down)?
            (?: to)?(?: just| only)? {_N}(?: of them)?{_NOT_THE_OLD}
        (?:make|change) {_IT}(?: to)?(?: just| only)? {_N} {_TARGET}{_NOT_THE_OLD}
        (?:make|change|up|bump|lower|reduce|increase|cut) {_TARGET}(?: up| down)?(?: to)?
            (?<! by) {_N}{_NOT_THE_OLD}
        (?:i meant|i mean|(?:that|it) should (?:be|have been)|should be) {_N}(?: {_TARGET})??
            {_NOT_THE_OLD}
        {_N}(?: {_TARGET})? (?:not|instead of|rather than) {_ANY_N}
        {_N} instead
        actually {_N}
        {_TARGET} should (?:be|have been) {_N}{_NOT_THE_OLD}
        (?:make|change|up|bump|lower|reduce|increase|cut) (?=the |my |our ){_TARGET}(?: up| down)?
            (?: to)?(?<! by) {_N} (?P<unit>[a-z]+){_NOT_THE_OLD}""",
    ),
    *_phrasing(
        Wish.MORE,
        rf"""(?:add |make {_IT} )?{_N} (?:more|extra)(?: of {_IT}| (?:of )?{_TARGET})?
        (?:add )?another(?: {_N})?(?: of {_IT}| {_TARGET})?|add (?:one|1)
        (?:add )?a (?:second|third) {_TARGET}
        (?:increase|raise|up|bump) {_IT_OR_TARGET}(?: up)? by {_N}""",
        everyday=True,
    ),
    *_phrasing(
        Wish.FEWER,
        rf"""(?:make {_IT} )?{_N} (?:less|fewer)(?: (?:of )?{_TARGET})?
        (?:make {_IT} )?{_N} {_TARGET} (?:less|fewer)
        (?:{_CANCEL}|minus) {_N}(?: of {_IT}| (?:of )?{_TARGET})?
        (?:take|knock) {_N}(?: {_TARGET})? (?:off|away)
        (?:reduce|cut|lower) {_IT_OR_TARGET} by {_N}""",
    ),
    *_phrasing(
        Wish.DOUBLE, f"double {_IT_OR_TARGET}\ntwice (?:that|as many(?: {_TARGET})?)", everyday=True
    ),
    *_phrasing(Wish.HALVE, f"halve {_IT_OR_TARGET}|half (?:that|as many)", everyday=True),
    *_phrasing(
        Wish.SWAP,
        rf"""(?:swap|switch|replace|change|exchange)(?: out)? {_IT_OR_TARGET}(?: out)?
            [ ](?:for|with|to|into) {_NEW}(?: instead)?
        make {_IT} {_NEW}(?: instead)?
        (?:put|place) {_IT_OR_TARGET} (?:at|in|on) {_NEW} instead""",
    ),
    *_phrasing(
        Wish.SWAP, f"{_NEW} (?:instead of|rather than|in place of|not) {_TARGET}", everyday=True
    ),
    *_phrasing(Wish.DROP, f"(?:cancel|call off|abort) {_TARGET}"),
    *_phrasing(
        Wish.DROP,
        rf"""(?:{_CANCEL}|not(?! the \w+ one)|without|minus|except(?: for)?|skip
            |leave out|lose|get rid of|never ?mind|nvm) {_TARGET}
        (?:take|leave|cut) {_TARGET} (?:out|off)
        (?:i )?(?:dont|no longer) (?:want|need) {_TARGET}(?: any ?more| after all)?""",
        everyday=True,
    ),
    *_phrasing(
        Wish.DROP,
        f"(?:i |ive |i have )?changed my mind (?:about|on) {_TARGET}",
        everyday=True,
        vague=True,
    ),
    *_phrasing(
        Wish.STOP_STANDING,
        rf"""(?:stop|quit|no more|dont|do not|no longer|cancel) {_TARGET}
            [ ](?:{_EVERY}|automatically)(?: any ?more)?
        (?:stop|cancel|clear|remove|drop|end|no more) (?:all )?(?:my |our |the )?standing orders?
            (?: (?:to|for) {_TARGET})?""",
    ),
    *_phrasing(
        Wish.STOP_STANDING,
        r"stop (?P<target>(?:the |all the )?\w+ing(?: .+)?)",
        everyday=True,
        private=True,
    ),
    *_phrasing(
        Wish.STANDING,
        rf"""{_WE}{_KEEP}{_NEW}(?: {_EVERY})? {_HENCEFORTH}{_SO_THAT}
        {_HENCEFORTH} {_WE}{_KEEP}{_NEW}(?: {_EVERY})?{_SO_THAT}
        (?:make|set|add) {_NEW}(?: as)? an? standing order""",
    ),
    *_phrasing(
        Wish.STANDING,
        rf"""(?!we |i ){_KEEP}{_NEW} {_EVERY}{_SO_THAT}
        (?:{_EVERY}|always) (?!we |i ){_NEW}""",
        everyday=True,
    ),
)
"""The first that matches, and whose groups are words of the game's, decides."""

AFTER_A_BUT = (
    *_phrasing(Wish.SET, f"(?:with |only |just )*{_N}(?: {_TARGET})??{_NOT_THE_OLD}"),
    *_phrasing(Wish.DROP, f"(?:with )?no {_TARGET}"),
    *_phrasing(Wish.SWAP, f"(?:on|at|against|to|in|by) {_NEW}"),
)
"""As in "same again, but 3 huts". Anywhere else these words would be a new order."""
AFTER_A_RECOUNT = _phrasing(Wish.SET, f"(?:wait |rather |only |or |erm? )*{_N}")
"""As in "make that 4, no wait, 3"."""
AFTER_A_NO_WAIT = _phrasing(Wish.SET, f"(?:wait |rather |only )?{_N} {_TARGET}")
"""As in "make that 4, no wait, 3 huts"."""
AFTER_AN_AND = _phrasing(Wish.SET, f"{_N} {_TARGET}{_NOT_THE_OLD}")
"""As in "make it 1 hut and 2 wells"."""
AFTER_A_REMOVAL = _phrasing(
    Wish.PUT_BACK, f"(?:wait )?(?:keep|leave) {_IT_OR_TARGET}(?: in)?(?: after all)?|(?:wait )?dont"
)
"""As in "cancel the huts. No wait, keep them"."""

POLITE = re.compile(r"(?:\w+ )?(?:can|could|would|will) (?:you|we|i) ")
LEAD = re.compile(
    r"(?:(?:oh|ah|ok|okay|oops|sorry|actually|no wait|wait no|hmm|um|well|so|and|then|also|plus|but"
    r"|please|pls|just|lets|judge|hi|hey|edit|ooc|p ?s|no|better|now|this (?:round|turn|time)"
    r"|(?:can|could|would|will) (?:you|we|i)|(?:i'll|we'll|ill"
    r"|(?:i|we) (?:will|shall))(?! post| send)"
    r"|i meant(?: that)?(?= (?:i|we|to) )|i (?:think|guess)(?= (?:i|we)\b)"
    r"|(?:i|we)(?: want|'d like| would like) (?:you )?to|go ahead and) )*"
)
"""What may ease into a request."""
TRAIL = re.compile(
    r"(?: (?:too|as well|please|pls|thanks|thank you|thx|then|judge|lol|now|instead|i mean"
    r"|for (?:me|us|now)|(?:for )?this (?:round|turn|time)|for this one))*$"
)
CHAT = re.compile(
    r"(?:(?:oh|ah|ok|okay|k|sure|oops|whoops|sorry|actually|no|nope|wait|hmm|um|well|please|judge|hi"
    r"|hey|hello|edit|ooc|yes|yeah|yep|thanks|thank you|cheers|my (?:bad|mistake)|typo|correction"
    r"|on second thoughts?|(?:i )?changed my mind|(?:my )?orders|hold on|hang on|go ahead|great"
    r"|(?:thats|looks|sounds|all) (?:right|good|fine)|perfect|fine|good|to (?:both|all|\d+|the \w+)"
    r"|argh|ugh|whoa|lol|thx|pls|also|plus|p ?s|one more thing|(?:i )?forgot|er+m?"
    r"|for the double post|(?:like |as )?i (?:already )?(?:told you|said)|anyway|then|alright|nah"
    r"|o+h|hm+|meh|ha(?:ha)+|cool|nice|whatever|i guess|i suppose"
    r"|(?:keep|leave) the (?:rest|others)"
    r"|\d+(?= (?:\d|and|yes|no))|(?:best |kind )?regards|and|but|so) )*"
)
"""Clauses that may stand ahead of a request without making a story of it."""


def matching(known: Iterable[Phrasing], said: str) -> Iterator[tuple[Phrasing, dict[str, str]]]:
    """Each phrasing that the words have, with what its groups hold."""
    spend(150)
    lead = LEAD.match(said)
    bare = said[lead.end() :] if lead else said
    wordings = dict.fromkeys([TRAIL.sub("", bare), bare, said, *_after_a_no(said)])
    for phrasing in known:
        for wording in wordings:
            if found := phrasing.pattern.fullmatch(wording):
                yield phrasing, {name: text for name, text in found.groupdict().items() if text}


def _after_a_no(said: str) -> list[str]:
    """The words from "no" on, which may be a part of the request: "OK, no need to wait"."""
    found = re.search(r"\bno .*", said)
    is_its_start = found and LEAD.fullmatch(said[: found.start()])
    return [TRAIL.sub("", found[0])] if found and is_its_start else []
