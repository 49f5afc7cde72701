"""The English by which an order is told from talk about one. No game's words are here."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> re.Pattern[str]:
    """Searches a line of words joined by single spaces."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(p.strip() for p in text.split(';'))})(?!\S)")


_ROUND = "(?:turn|round|time|week|month|year|season|post|game|spring|summer|autumn|winter)s?"

ARTICLES = _words("a an the our my its his her their")
FILLERS = ARTICLES | _words(
    """of to with on at in into against upon for from by more new additional extra further some all
    up out us me ourselves myself themselves own total : - – — = -> |"""
)
PREPOSITIONS = _words(
    """of to with on at in into onto against upon for from by near beside behind along around
    across over under atop outside inside within among toward towards facing beyond above below
    through throughout off down up out like as next using via"""
)
PURPOSES = _words("so because cuz cos coz since as to for that which while before where")
TRAILERS = _words(
    """again too also please pls plz now today tonight immediately asap first then lol thanks thx
    obviously finally instead quickly here there haha anyway though tho more xd"""
)
LEADS = _words(
    """and also then plus please pls now first firstly second secondly finally lastly just oh ok
    okay so lets actually additionally sorry oops forgot ps btw afterwards hmm um well right
    instead"""
)
SEPARATORS = _words(", ; . ! and then plus & + / | • · ..  ... ....")
NOTE_MARKS = _words("- – — -- --- : // # = -> => → ~")

NOW = _phrases(
    rf"this (?:very )?(?:{_ROUND}|day|night|morning|evening); today; tonight; now; at once;"
    "immediately; hereby; forthwith; right away; straight away"
)
LATER = _phrases(
    rf"(?:next|following|coming|future|another|later) (?:\w+ )?{_ROUND}; later; tomorrow; soon;"
    rf"eventually; someday; some day; one day; in time; in (?:\w+ ){{1,3}}{_ROUND};"
    r" in (?:the )?future;"
    rf"{_ROUND} (?:after|from now); (?:on|by|in|from|until|around) (?:turn|round) \d+; not yet;"
    "one of these days; before long; at some point; sooner or later; in due course; long term;"
    "come (?:spring|summer|autumn|winter)"
)
EARLIER = _phrases(
    rf"(?:last|previous|past|prior) (?:\w+ )?(?:{_ROUND}|night); yesterday; ago;"
    r" previously; earlier;"
    "used to; old days; back then; back in; so far; once upon; in the past; of old; recap"
)
CONDITION = _phrases(
    "^(?:should|were|had) \\S+; if; unless; whether; when; whenever; "
    "once (?!more|again|\\W|$)\\S+; until; "
    "provided; providing;"
    "assuming; in case; as soon as; or else; otherwise; depending; lest; as long as; suppose;"
    "supposing; imagine; should (?:you|they|he|she|anyone|we); in the event; the moment"
)
HARMLESS_CONDITION = _phrases(
    "if (?:i|we) can(?: afford (?:it|them|that))?$; if (?:possible|affordable)$; as if; as though;"
    "until (?:dark|nightfall|sunset|sundown|dawn|sunrise|midnight|evening)(?! \\w)"
)
UNSURE = _phrases(
    "maybe; perhaps; probably; possibly; hopefully; or; tbd; tbc; undecided; not sure"
)
RETRACTION = _phrases(
    "(?:just |only )?(?:kidding|joking); jk; (?:a|just a) joke; not really; no wait; wait no;"
    "never ?mind; nvm; (?:scratch|scrap|ignore|forget|cancel|strike|disregard) (?:that|this|it);"
    rf"not this {_ROUND}; not (?:yet|now|today); cancell?ed; postponed; changed? (?:of "
    r"|my |our )?mind;"
    "not an order; on second thoughts?; yeah right; said no (?:one|\\w+) ever; not happening"
)
NEGATIONS = _words(
    """not no never dont doesnt didnt wont wouldnt cant cannot couldnt shouldnt shant isnt arent
    wasnt werent havent hasnt mustnt neednt aint nobody none neither nor nothing without stop stops
    stopped cease ceases quit halt refuse refuses refused forbid forbids forbidden forbade avoid
    avoids decline declines reject rejects ban bans banned unable fail fails failed instead rather
    against postpone postpones delay delays cancel cancels skip skips abandon abandons hardly
    scarcely barely enough"""
)
MODALS = _words(
    """could would should might may can ought i'd we'd youd theyd maybe perhaps probably possibly
    hopefully almost nearly wish wishes wished hope hopes hoping plan plans planning planned intend
    intends intending consider considers considering think thinks thinking thought wonder wonders
    wondering dream dreams dreaming dreamt dreamed pretend pretends pretending threaten threatens
    promise promises vow vows suggest suggests suggested propose proposes proposed advise advises
    advice recommend recommends debate debates argue argues discuss discusses tempted tempting
    ponder ponders how why what whoever example eg rumour rumours rumor rumors claim claims believe
    believes heard hear hears report reports saw see sees watch watches remember remembers recall
    recalls always usually often sometimes normally traditionally typically ever cost costs takes
    learn learns learning teach teaches saving prepare prepares preparing was were had did meant
    supposed said wrote told manual rules rulebook type typing means either like love likes
    loves prefer
    hate"""
)
OTHERS = _words(
    """you your youre youll yours yourself yourselves enemy enemies rival rivals neighbour
    neighbours neighbor neighbors foe foes foreigners strangers someone somebody anyone anybody
    others other who ancestors forefathers"""
)
FRAMES = _phrases(
    "dream(?:s|t|ed|ing)?; nightmares?; visions?; legends?; myths?; prophec(?:y|ies); imagines?;"
    "suppose; hypothetical(?:ly)?; pretend(?:s|ing)?; ooc; advice; tips?; example; strategy; plans?"
)
REFUSAL = re.compile(
    r"^(?:no|nay|never|nonsense|absolutely not|certainly not|not)\b"
    r"|\b(?:refus|reject|overrul|ignor|veto|shakes? \w+ head|shook \w+ head"
    r"|nobody (?:listens|moves))"
)
OURS = _words("i we my our us me im i'll we'll we're ive weve lets")
FOLK = _words(
    """people folk tribe tribesmen villagers islanders workers builders men women guys citizens
    subjects followers nation kingdom empire army warriors soldiers troops everyone everybody god
    goddess chief king queen leader elder elders council clan"""
)
COMMANDING = _words(
    """order orders ordered command commands commanded tell tells instruct instructs decree decrees
    direct directs bid bids send sends sent set sets put puts get gets go goes going head heads
    decide decides decided choose chooses agree agrees resolve resolves begin begins start starts
    proceed proceeds continue continues rush rushes hurry hurries march marches sail sails swim
    swims swimming cross crosses spend spends work time say says have has let lets make makes call
    calls ask asks want wants need needs use uses launch launches fan out forth off urge urges row
    rows"""
)
AUXILIARIES = _words("will shall gonna going i'll we'll must need needs want wants")
PLAIN = (
    _words(
        """the a all of to is are am be it and also then now so just ok okay please go up out about
    this very turn round day today tonight morning first finally next at once more again hereby
    immediately simply quickly they them busy hard work for that with"""
    )
    | OURS
    | FOLK
    | COMMANDING
    | AUXILIARIES
)
DETERMINERS = ARTICLES | _words("this that these those any every each no of heart whose")
SPEECH = re.compile(
    r"\b(say|boom|command|cr[yi]|shout|order|tell|declar|roar|whisper|decree|speak|spake|thunder"
    r"|bellow|scream|proclaim|announc|yell|call|bark|inton)"
)
STATIVE = _words(
    """have has own owns keep keeps need needs want wants lack lacks lose loses count counts spot
    spots find finds sell sells burn burns destroy destroys demolish sink sinks board boards visit
    visits admire admires repair repairs guard guards man mans send sends launch launches use
    uses"""
)
"""What is done with things that exist already."""
INVERSION = _phrases("^(?:do|does|can|could|should|shall|must|may|am|are|is) (?:i|we|it)")
PASSIVES = _words("is are be being get gets")
RISING = _phrases(
    "(?:go|goes|going|spring|springs) up; rises?; (?:take|takes) shape; construction;"
    "work (?:begins|starts); foundations?; (?:begin|begins|start|starts) (?:work )?on"
)

ADDING = _phrases(
    "also; too; as well; in addition; additionally; add; forgot; on top; one more thing"
)
CORRECTING = _phrases(
    "actually; instead; correction; make (?:that|it); i meant?; change (?:that|it)"
)
CANCELS = _words("cancel scratch scrap remove drop withdraw forget undo delete retract revoke")
EVERYTHING = _words("all everything orders order turn that those these them it post last previous")
YES = _words("yes y yep yeah yup aye confirm confirmed correct affirmative")
NO = _words("no n nope nah nay negative")
COURTESIES = _words(
    """please pls thanks thank you thx do it go ahead thats that is right correct indeed sure ok
    okay i we meant mean to all both of them those dont not sorry judge definitely absolutely
    course confirm confirmed lets"""
)
GREETINGS = _words("hi hello hey dear greetings morning evening hiya")

ORDERS_HEADING = _phrases(
    rf"orders?; actions?; moves?; commands?; decrees?; resolved; this {_ROUND}; my (?:turn|go);"
    r"(?:turn|round|item|step|day|t|r|rd) \d+; in game terms; ^(?:item|step)(?: one"
    r"| two| three| four| five)?$; edit(?:ed)?; eta; update; p ?s;"
    r" correction; also; forgot$; others?;"
    r" to ?do; purchases?;"
    "^(?:first|second|third|fourth|fifth|finally|lastly)$;"
    "construction; spending; diplomacy; military; economy; ^(?:for )?(?:today|now)$; "
    "misc; tl dr; summary; ooc"
)
INERT_HEADING = _phrases(
    "plans?; planned; planning; ideas?; options?; wish ?list; goals?; maybe; considering; thinking;"
    "draft; examples?; advice; tips?; suggest(?:ed|ions?)?; avoid; rejected; upcoming; "
    "would; could;"
    "should; might; dreams?; dream(?:t|ed); rumou?rs?; queued?; backlog; road ?map; "
    "strategy; motto;"
    "cancell?ed; instead of; proposals?; demands?; template; saving; "
    "your (?:\\w+ )?(?:orders|turn);"
    "(?:not|never|dont|wont) (?:\\w+ )?(?:do|doing|orders?|these|this|going|yet); i'd; we'd"
)
INERT_LABEL = _phrases(
    "possible; done; not; never; dont; wont; old; original; history; already; owned; "
    "(?:i|we) own; inventory;"
    "assets; existing; notes?; reminders?; ^(?:your|you|their|they); next; ongoing; in progress;"
    "status; signature; rules?; manual; was; were; had; did; our terms; intel; scouts?; spies; spy;"
    "said; wrote; posted; format; future; long term; previous; prior; last"
)
"""Words that make a short heading inert, but turn up by chance in a whole sentence."""
