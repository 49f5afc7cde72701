"""How people ask for a seat and give one up. Each pattern is for the words of one clause.

What may stand around a sign-up is a short list, so an unknown word makes a question. What makes it
mere talk can never be listed in full: a word that is missing there costs a needless question.
"""

import re


def _any(phrases: str) -> str:
    """A pattern for any of some phrases, which are parted by semicolons."""
    return f"(?:{'|'.join(' '.join(phrase.split()) for phrase in phrases.split(';'))})"


def _words(phrases: str) -> re.Pattern[str]:
    """The same, compiled so that it matches only whole words."""
    return re.compile(rf"(?<!\S){_any(phrases)}(?!\S)")


# What is asked for

_PLACE = "(?:seat|spot|slot|place|nation|island|tribe|faction|race|side|role|kingdom|one)s?"
_EPITHET = r"(?!of |to |with )\w+(?: of)?"
_SEAT = (
    rf"(?:(?:one of |either of |any of )?(?:the|those|an?|some|any|either) (?:{_EPITHET} )??)?SEAT"
    rf"(?: (?:of |aka |in |from )?(?:the )?SEAT)?(?: {_PLACE})?"
)
_FREE = "(?:last|final|remaining|open|free|empty|vacant|vacated|spare|available|other|first|random)"
_ANY_SEAT = _any(
    rf"""(?:whatever|whichever|whoever|anything|any|what|whats|whatevers|whichevers)(?: {_PLACE})?
        (?:(?:that |which )?is |thats )?(?:still )?(?:left(?: over)?|open|free|available|going);
    (?:whatever|whichever|any(?:thing|where)?|wherever|either|random)(?: of them| {_PLACE}| else)?;
    (?:an?|the|that|one of the)(?: {_FREE})* (?:seat|spot|slot|place|nation|island|tribe)s?;
    (?:the|that)(?: {_FREE})+ one; an? (?:new )?(?:player|replacement|sub)"""
)
OBJECT = _words(f"{_SEAT}; {_ANY_SEAT}")
ANY_SEAT = _words(
    f"{_ANY_SEAT}; surprise me; dont (?:mind|care); no preference; not (?:fussy|picky)"
)
THAT_ONE = _words("it; them; em; that one; those; that")
INTRODUCES = _words("as; for; with; on; to; playing(?: as)?; taking; called; named")
"""It stands between a request to join and the seat."""
NAMING = _words("as; called; named; call (?:it|me|us|them|my \\w+); name (?:it|is)")

# What may stand around it

_EASES_IN = _any(
    """ok; okay; k; well; oh+; ooh; ah; hm+; um+; and; so; then; but; now; just; also; right;
    alright; all right; sure; yes; yeah; yep; yup; aye; please; hi; hello; hey; yo; actually; fine;
    sorry; oops; wait; anyway; i think; i guess; i suppose; i reckon; definitely; totally; lol;
    (?:hell|heck) ye(?:s|ah); why not; go on; in that case; in which case; screw it; edit; ooc;
    judge; on (?:second thoughts?|reflection); (?:sounds|looks) (?:like )?(?:fun|good|great);
    you can; no;
    (?:can|could) you; you know what; guess; think; looks like; (?:im )?afraid; sadly;
    unfortunately; cool; nice"""
)
LEAD = re.compile(rf"(?:{_EASES_IN} )*")
_ADDS_NOTHING = _any(
    r"""please; thanks; thank you; thx; ty; cheers; too; also; as well; then; now; again; instead;
    after all; for sure; definitely; lol; haha; this time; this round; here; myself; for me; guys;
    (?:on |in |to |for |of |from )?(?:this|the|your)(?: one| game| list| roster| fun); all; folks;
    (?:on|for|of) this; this; everyone; i guess; i think; i suppose; of course; obviously; actually;
    sorry; judge; baby; mate; though; anyway; still; \d+; xd; im afraid; with you; out; in; up; sir;
    (?:instead of|rather than|than|over|not) (?:the )?SEAT; a (?:go|try|shot); off your hands;
    before (?:\w+ ){1,3}(?:does|do|can)"""
)
TAIL = re.compile(rf"(?: ?{_ADDS_NOTHING}(?!\S))*+")

# Asking for a seat

_GLADLY = "(?: (?:also|really|gladly|happily|just|totally|definitely|so|still|much|def|please))*"
_I_WISH = _any(
    f"""i'll{_GLADLY}; im{_GLADLY} (?:going|happy|keen|ready|here|down|willing|glad) to;
    (?:(?:i'd|would|i){_GLADLY} )?(?:like|love|want) to; (?:happy|keen|down|glad|going) to;
    i'd{_GLADLY} (?:rather|prefer to|be (?:happy|glad) to); (?:can|could|may) i{_GLADLY}; let me;
    (?:(?:do you |anyone )?mind|(?:is it )?(?:ok|okay|alright)) if i; i can;
    (?:would it be|is it) (?:possible|ok|okay) to"""
)
JOINS = _words(
    f"""(?:count|deal|pencil|put|let|write|throw|slot|pop|stick|chuck) me (?:in|wherever|anywhere);
    consider me (?:in|signed up); i'd be (?:up for|down for|into) (?:playing|joining|it|this);
    sign me (?:\\w+ )?(?:up|on); put me down; add me;
    put my name down; (?:i )?sign up; (?:im )?signing up; (?:save|reserve|give) me a (?:seat|spot);
    (?:{_I_WISH}|i) (?:join|sign up|enlist|volunteer|(?:jump|hop|step|fill|sub) in);
    (?:can|could|may) i (?:still )?get in;
    i{_GLADLY} want in; i'd (?:like|love) in; {_I_WISH} (?:be in|take over); reporting for duty;
    (?:{_I_WISH} throw|throwing) my (?:hat|name) in(?:to)?(?: the (?:ring|hat))?"""
)
"""These can mean little else."""
MAY_JOIN = _words(
    f"""im{_GLADLY}(?: back| all)? (?:in|game|down|up for (?:it|this)|joining|playing); in; join;
    joining; {_I_WISH} (?:play|take part|participate|give (?:it|this) a (?:go|try|shot));
    i'll bite; {_I_WISH} have a (?:go|crack|stab|bash)(?: at (?:it|this))?"""
)
"""These mean something else if other words follow: "I'm in Berlin"."""
ONLY_ALONE = _words(rf"^{LEAD.pattern}(?:join|sign up|in|im down|im game)")
THE_OTHERS = _words("folks; guys; people; everyone; all; you; us")
TAKES = _words(
    f"""{_I_WISH} (?:take(?: over)?(?: for| as)?|have|be|get|play(?: as)?|go (?:with|for|as));
    {_I_WISH} (?:grab|claim|pick(?: up)?|try|do|run|lead|snag|nab|choose|reserve|go|give|fill);
    i(?: hereby)? (?:take|claim|choose|pick|call|request); i{_GLADLY} want;
    i'd{_GLADLY} (?:like|love|prefer|rather); (?:i call |calling |i got |i have )?dibs(?: on| for)?;
    (?:give|make) me; (?:im )?(?:taking|claiming|grabbing|picking|going with|playing as); bagsy;
    requesting; reserving; take; claim; reserve; shotgun; put me (?:on|as)"""
)
"""These need a seat to follow."""
CHANGES = _words(
    rf"""(?:(?:{_I_WISH}|im) )?(?:switch|swap|trade|move|change|(?:switch|swapp|chang|mov)ing)
        (?:(?:me|mine|my \w+|seats) )?(?:over )?(?:(?:from )?(?:the )?SEAT )?(?:to|for);
    make (?:that|it|mine)"""
)
DESCRIBES = _words(r"with (?!you|the |my |a )\w+ \w+; led by(?: \w+){1,4}; as my \w+")
"""After the seat of a sign-up, these only describe it: "with affinity magic"."""
IS_MINE = _words("for me; please; it is; (?:is|are) mine; (?:will|would) do; instead")
"""After a seat, these ask for it."""
BESIDE_A_NAME = _words(
    r"(?:(?:yes|yeah|ok|okay|then|please|fine|sure|thanks|i guess|for me|\d+|st|nd|rd)\b ?)*+"
)
"""All that may stand with a seat's name for that alone to be a sign-up."""
RANK = _words(
    r"(?:my|(?:my )?(?:first|second|third|\d (?:st|nd|rd))) (?:choice|pick|preference)(?: is)?"
)
LABEL = _words(
    rf"(?:my )?(?:(?:first|1 st|chosen) )?(?:{_PLACE}|choice|pick|preferences?|country);"
    "playing(?: as)?"
)
"""As in "Nation: Loral"."""
HAS_CHANGED = _words(
    "actually; rather; instead; switch\\w*; swap\\w*; chang\\w+; move me; second thoughts?;"
    "prefer; forget; on reflection; i meant?; scratch that; after all; wait; oops; wrong one; trade"
)
HINTS = _words(
    rf"""(?:room|space|a {_PLACE}) (?:left )?for (?:one more|another|me|an? \w+); me (?:too|three);
    (?:im|i'd be|colou?r me|very|definitely) (?:\w+ )?(?:interested|keen|up for); interested$;
    (?:i|im|i'll|i'd|me) (?:\w+ ){{0,4}}(?:join|joining|sign up|signing up|take part);
    too late to (?:join|sign up|(?:switch|swap|change) to); ^dibs; ^im in like;
    raises? (?:a |my )?hand; you (?:still )?need (?:one more|another|players);
    i meant? (?:the )?SEAT; (?:can|could|may) i (?:still )?(?:switch|swap|change);
    ^(?:pick )?me$; where do i sign$;
    ^(?:then |so )?i'll$;
     (?:answers?|heeds?) (?:the|your) call; joins? the fray;
    (?:i|im|i'll|i'd) (?:\w+ ){{0,3}}(?:take|play|claim|fancy|lead|try|go) (?:\w+ ){{0,2}}SEAT;
    SEAT (?:\w+ ){{0,3}}(?:mine|my name|reporting|stands? ready|calling to me)"""
)
"""These may be a wish to play, and are asked about."""

MERE_TALK = _words(
    """is; are; was; were; has; had; did; will; would; s?he; they; you; your; who; why; what;
    should; like; loved?; hated?; bet; root(?:ing)?; luck; welcome; thanks; rip; ^go; played; ^in;
    against; fight; beat; vs; win; lol; think; hope; poor; nice; hi; hello; so far"""
)
"""In a clause that names a seat, these make it an opinion and not a possible wish for that seat."""

# Which seat

FALLS_BACK = _words(
    """^or; ^otherwise; ^else; failing that; if not; ^then; (?:second|third|2 nd|3 rd|next) choice;
    back ?up; fallback; alternatively; if (?:\\w+ ){0,4}(?:taken|gone|claimed|unavailable)"""
)
RULES_OUT = re.compile(
    r"(?<!\S)(?:not|no|except(?: for)?|than|from|instead of|over|dont want|anything but|^but"
    r"|switch|swap|trade|change|dropping|give up|out of|drop)(?: me)?(?: the)?$"
)
"""Ahead of a seat, these say that it is not the one."""
_ALLOWED = "(?:ok|okay|alright|all right|fine|allowed|possible|cool|welcome)"
IF_THERE_IS_ROOM = _words(
    rf"""(?:\w+ ){{0,5}}(?:free|open|available|taken|gone|left|room|space|claimed|going|{_ALLOWED});
    (?:nobody|nobodys|no one|no ones|noone);
    (?:\w+ ){{0,3}}(?:have me|too late|(?:minds?|objects?|wants?|has|needs?)|spots?|seats?|slots?);
    i (?:may|can|could); not; so; needed"""
)
"""After an "if", these are a condition that the judge can settle, or mere politeness."""
IS_IT_FREE = _words(
    """SEAT (?:\\w+ ){0,3}(?:free|open|available|left|going|unclaimed|up for grabs|not taken);
    (?:nobody|no one|noone|anyone|anybody) (?:\\w+ ){1,4}SEAT; ^(?:is|are) (?:the )?SEAT taken"""
)
CONDITION = _words(
    "^if; ^unless; ^provided; ^assuming; as long as; only if; once; when; after(?! all)"
)

# Giving a seat up, and talk

_I_MUST = _any(
    f"""{_I_WISH}; (?:i'll |im going to |going to |i )?(?:have|need|got) to; i must; i'd better;
    i gotta; gotta; i"""
)
LEAVES = _words(
    rf"""count me out; im{_GLADLY} out; (?:take|cross|scratch|strike) (?:me|my name) (?:off|out);
    (?:remove|drop|un ?sign|withdraw|scratch) me; (?:im )?(?:dropping|pulling|backing|bowing) out;
    {_I_MUST} (?:(?:drop|pull|back|bow|step) out|withdraw|quit|resign|drop|leave|bail);
    (?:im )?withdrawing; out; (?:give|free up|release|open up) my {_PLACE}(?: away| to \w+ ?\w*)?;
    (?:{_I_MUST} give|(?:im )?giving) up (?:my {_PLACE}|(?:the )?SEAT); cancel my sign up;
    un ?(?:join|sign); (?:im )?leaving (?:the|this) game;
    (?:i )?(?:cant|wont be able to) (?:play|make it|commit|do this)(?= after all| any ?more)"""
)
MAY_LEAVE = _words(
    r"(?:im (?:(?!\w+ing)\w+ )?)?out; .* (?:leave|drop); i (?:\w+ out|withdraw|bail)"
)
"""Of those, these may be a character's deed, or the start of "I'm out of town"."""
_IT = r"(?=$| (?:to )?(?:this|it|after|any|right now|now|at the|sorry|sadly))"
"""Ahead of other words, as in "I won't play nice", it declines something else."""
DECLINES = _words(
    rf"""(?:cant|wont|(?:not |un|wont be )able to|not going to) (?:\w+ )?(?:play|join|commit){_IT};
    (?:cant|wont) make it;
    no time(?! like); changed my mind about (?:playing|this|joining);
    (?:dont|wont) have (?:the |enough )?time; too busy; sit (?:this|it) (?:one )?out;
    (?:i'll|to) pass; (?:just|only|i'll) (?:be |here to )?(?:watch|lurk|spectat)(?:e|ing)?;
    not (?:in|playing|joining|signing up|this time|for me|a sign up); never mind; ^maybe next;
    (?:someone|somebody|anyone) (?:else )?can (?:have|take) my"""
)
APOLOGY = _words("sorry; afraid; unfortunately; sadly; apologies")
JOKES = _words("kidding; joking; jk; ^j k; ^not really$; ^not$; ^psych$; i wish$; as if$")
UNREAL = _words(
    "if (?:only|i had|i were|i was|i wasnt|i werent|i didnt|it wasnt|it werent); i wish$; wish i"
)
"""Anywhere in its sentence, these make a sign-up a mere wish."""
ELSEWHERE = _words(
    """would have; wouldve; (?:next|another|previous) (?:game|one|time|year|month|season);
    last (?:game|time|year); as an? (?:spectator|backup|reserve|observer|lurker); to win$"""
)
"""In its own clause, these make it about something other than a seat in this game."""
REPORTS = _words("said; says; wrote; post(?:ed|ing)?; typ(?:e|ed|ing); write; say(?:ing)?; such as")
"""Ahead of it, these make it somebody else's words."""
HEDGES = _words("maybe; might; perhaps; probably; possibly; tentatively; not sure; tempted")
YES = re.compile(
    r"(?:(?:oh|ah|um) )?(?:yes|yeah|yep|yup|aye|y|sure|ok|okay|please|please do|correct|do it"
    r"|go ahead|go for it|of course|absolutely|definitely|confirm|confirmed|i do|i did|im"
    r"|that works|sounds good|fine|thats (?:fine|right)|why not|(?:i'll take|give me) (?:it|that))"
)
NO = re.compile(r"(?:no|nope|nah|no thanks|no thank you|not yet|not now)")
ASKS_ABOUT_THE_GAME = _words(
    """^what(?:s| is) (?:this|the game|this game|all this)(?: all)?(?: about)?$;
    how does (?:this|the game|this game) work"""
)
ASKS_ABOUT_SEATS = _words(
    rf"""(?:how|where) (?:do|can|does|would) (?:i|we|you|one) (?:join|sign up|get in); how to join;
    (?:any|which|what|many) (?:\w+ )?{_PLACE} (?:are |is )?(?:still )?(?:left|open|free|available);
    (?:is|are) (?:this|it|the game|this game|sign ups?|you) still (?:open|recruiting|taking);
    (?:is|are) (?:the )?SEAT (?:still )?(?:open|free|available|taken);
    ^whats (?:still )?(?:left|open)$"""
)
