"""Words that show talk about an order, and not the giving of one.

No such list can be finished, so none of them gets an order taken or thrown away. They make a
question of what would have been taken, or a note of what would have been a question.
"""

import re
from functools import lru_cache

from .. import english
from ..english import phrases
from ..lexicon import Reader
from ..structure.passages import Words

_ROUND = "(?:turn|round|time|week|month|year|season|post|game|spring|summer|autumn|winter)s?"
_NOT_DENIED = "(?<!not )(?<!not for )(?<!not right )"

NOW = phrases(
    rf"""{_NOT_DENIED}(?:for )?this (?:very |first )?(?:{_ROUND}|day|night|morning|evening|one);
    {_NOT_DENIED}(?:for |right )?(?:today|tonight|now); at once; immediately; hereby; forthwith;
    right away; straight away; in the meantime; meanwhile; (?:until|till) then"""
)
LATER = phrases(
    rf"""next(?! to| door); later; tomorrow; soon; eventually; someday; some day; one day; future;
    not yet; (?:following|coming|another) {_ROUND}; in (?:\w+ ){{1,3}}(?:turn|round|year)s;
    {_ROUND} (?:after|from now); (?:on|by|from|until|around|in) (?:turn|round) (?!1\b|one)\w+;
    one of these days; before long; at some point; in due course; long term; upcoming;
    come (?:spring|summer|autumn|winter); down the (?:line|road)"""
)
EARLIER = phrases(
    rf"""(?:last|past|prior) (?:\w+ )?(?:{_ROUND}|night|bout|fight|campaign); previous(?:ly)?; ago;
    yesterday; earlier; used to; old days; back (?:then|in|when); once upon; in the past; of old;
    recap; history; already; (?:old|other|practice|test) (?:game|campaign|character)"""
)
CONDITION = phrases(
    r"""^should \S+; (?<!as )if; unless; whether; when; whenever; until; provided; providing;
    once (?!more|again|$)\S+; assuming; in case; as soon as; or else; depending; lest; as long as;
    (?:should|were|had) (?:you|they|he|she|anyone|we); in the event; the moment"""
)
UNSURE = phrases(
    "maybe; perhaps; probably; prob; possibly; or; either; tbd; tbc; undecided; not sure; idk"
)
SUPPOSED = phrases(
    r"""could; would; should; might; ought; i'd; we'd; id; youd; theyd; almost; nearly; wish\w*;
    hop(?:e|es|ed|ing); plan(?:s|ned|ning)?; intend\w*; consider\w*; think(?:s|ing)? (?:of|about);
    thought; wonder\w*; dream\w*; pretend\w*; threat\w*; promis\w+; vow\w*; debat\w+; argu\w+;
    discuss\w*; tempt\w+; ponder\w*; how; why; suppos\w+; imagin\w+; hypothetical\w*; ideas?;
    options?; draft; sav(?:e|ing) (?:up|for); torn; leaning; wanted; usually; often; sometimes;
    normally; typically; rumou?rs?; legends?; visions?"""
)
ADVICE = phrases(
    r"""advi[cs]\w+; tips?; suggest\w*; recommend\w*; examples?; eg; samples?; templates?; format;
    syntax; typ(?:e|ed|ing); manual; the rules?; ruling; rulebook; guide; newbies?; beginners?;
    poll; votes?; bots?; proposals?; (?<!great )deal; demands?; (?<!game )terms; reference;
    comparison; openings; opening$; theory\w*; best; mistakes?; motto; avoid"""
)
REPORTED = phrases("said; wrote; posted; heard; hear; saw; reads; claims?; according; reckons")
DENIED = phrases(
    ";".join(sorted(english.NEGATIONS))
    + r"""; refus\w+; forb[aei]d\w*; declin\w+; reject\w*; bans?; unable; fail\w*; rather than;
    instead of; postpon\w+; hold(?:ing)? off; stop(?:s|ped)?$; against$; too \w+ to$; ceas\w+; quit;
    abandon\w*; hardly"""
)
OTHERS = phrases(
    r"""you; your; youre; youll; youve; yours; u(?! \d); ur; enemy; enemies; rivals?; foes?; ^who;
    neighbou?rs?; strangers; someone; somebody; anyone; anybody; others; ancestors; forefathers"""
)
HOLDING = phrases(
    r"""(?<!will )(?<!shall )(?<!'ll )(?<!lets )(?<!just )(?<!can i )(?<!ll also )have(?! \w+ed\b);
    has(?! \w+ed\b); ive; weve; had; own; owns; owned; holdings; inventory; assets; existing;
    status; current(?:ly)?; so far; costs?; prices?; worth; (?<!^)per; lost; loses?; standing;
    ongoing; progress; (?<!is )(?<!are )built; only got; theres; there (?:is|are);
    tears?; burns?; destroys?; sells?; sees?; spots?; finds?; visits?; admires?; repairs?"""
)
"""What is said of things that exist already."""
RETRACTION = phrases(
    rf"""kidding; joking; jk; (?:a|just a) joke; not really; no wait; wait no; actually no; nvm;
    (?:scratch|scrap|ignore|forget|cancel|strike|disregard|belay) (?:all )?(?:that|this|it);
    (?:ignore|disregard) the above; not (?:for |right |just )?(?:this {_ROUND}|yet|now|today);
    never ?mind; cancell?ed; postponed; on second thoughts?; changed? (?:of |my |our )?mind;
    yeah right; not happening; wrong (?:thread|game|topic)"""
)
DISCLAIMER = phrases(
    r"""(?:not|isnt|arent) (?:my|our|an?|real|actual) (?:\w+ )?(?:turn|moves?|orders?);
    not (?:orders|final|official|a submission); no (?:turn|orders?|move) (?:in this|here|yet|today);
    (?:turns?|orders|moves?) (?:is |are |will |still |to )*(?:follow|comes?|coming|pending);
    (?:turn|orders|moves?) (?:later|tomorrow|tonight|soon);
    (?<!not )(?<!snt )(?<!rent )(?<!than )just (?:lore|fluff|flavou?r|story);
    (?:dont|do not) (?:run|count|process|execute|take) (?:it|this|that|these|any\w*);
    (?:ignore|disregard) this; wrong (?:thread|game|topic); just (?:checking|asking);
    not (?:doing|ordering|submitting) (?:it|this|that); (?:havent|not) (?:decided|done yet);
    thinking (?:out loud|aloud); still (?:deciding|thinking)"""
)
ADDING = phrases("also; too$; as well; in addition; additionally; add; forgot; on top; ps")
DECLINING = re.compile(
    r"(?:(?:no|nah|nope|oh|ok|please) )*"
    r"(?:(?:dont|do not) (?:bother|worry|ask|trouble)(?: them| him| her| the \w+)?|no need)"
    r"(?: thanks| thank you)?"
)
"""A whole sentence that turns down an offer of the judge's, and so heads nothing."""
RECOUNTING = phrases("(?:make|change) (?:that|it|them|those)")
APOLOGY = phrases(r"sorry; apolog\w+; missed; missing; late; delay\w*; oops")
ARRIVAL = phrases(
    r"""lands?; landing; arriv\w+; ready; finish\w*; complet\w+; due; kicks in; pays?; yields?;
    works?; active; effective; for; to; so"""
)
"""Beside these, a later time is when the order bears fruit, and not when it is given."""

_IDIOMS = phrases(
    r"""if (?:i|we) can(?: afford (?:it|them|that))?$; if (?:possible|affordable|you please);
    if (?:thats|that is) (?:ok|okay|alright|allowed|fine); if you (?:would|dont mind); if not?$;
    until (?:dark|nightfall|sunset|sundown|dawn|sunrise|midnight|evening)$; thank you; as if;
    (?:i'd|we'd|id|would|should) (?:also )?(?:like|rather|prefer);
    (?:i'd|we'd|would|should) be (?:glad|happy|pleased|delighted);
    (?:might|may) as well; had better; why not$; hope (?:i|im|this|thats?|its?|all|everyone);
    (?:(?:i|we) wish|wishes) to; i think; i guess;
    as (?:i|we|he|she|they) can(?: afford| buy| get| pay for)?;
    ^next$; ^next(?= (?:i|we|they|he|she|up)\b)"""
)
ELSEWHEN = (LATER, EARLIER)
TALK = (*ELSEWHEN, CONDITION, UNSURE, SUPPOSED, ADVICE, REPORTED, RETRACTION)
"""Of another time, or of what might be or was said."""


@lru_cache(maxsize=1024)
def without_idioms(said: str) -> str:
    """The words, less "now" and the phrases that have a sign and mean none: "if possible"."""
    return " ".join(_IDIOMS.sub("", NOW.sub("", said).strip()).split())


def has(words: Words | str, *signs: re.Pattern[str]) -> bool:
    """Whether the words have any of these signs."""
    if not words:
        return False
    said = without_idioms(words if isinstance(words, str) else words.said)
    return any(sign.search(said) for sign in signs)


def is_an_excuse(words: Words) -> bool:
    """Whether the words only apologise or decline, and say nothing of what follows."""
    return bool(APOLOGY.search(words.said) or DECLINING.fullmatch(words.said))


def says_now(words: Words) -> bool:
    return bool(words and NOW.search(words.said))


def names_rival(reader: Reader, words: Words) -> bool:
    return any(reader.rival_at(words.sentence.tokens, at) for at in words.places)


def addresses_another(reader: Reader, words: Words) -> bool:
    return has(words, OTHERS) or names_rival(reader, words)
