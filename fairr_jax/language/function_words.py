"""The one table of function words, by what they do.

A stored tokenizer has its own copy of the words that its weights depend on.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("the a an")
MODALS = _words("can must should")
AUXILIARIES = _words("is are do does") | MODALS
OTHER_AUXILIARIES = _words("am was were be been being did has have had will would shall may")
CONDITIONS = _words("if when whenever")
OTHER_CONDITIONS = _words("provided providing once while where long case")
CONNECTIVES = _words("and or nor but then either both also")
RELATIVES = _words("who that which whose whom what")
DENIALS = _words("not no never nobody nothing none neither nor without non")
EXCEPTIONS = _words("unless except excluding apart")
QUANTIFIERS = _words("all every each any some only")
HEDGES = _words(
    """most many few several usually often sometimes rarely seldom hardly generally typically
    normally mostly probably maybe perhaps possibly likely unlikely might could"""
)
ANYONE = _words(
    """someone somebody something anyone anybody anything everyone everybody everything whoever
    whatever those people person persons thing things one ones individual individuals"""
)
PRONOUNS = _words(
    """he she it they him her them you i we me us this these there itself himself herself
    themselves yourself"""
)
POSSESSIVES = _words("their his her its your my our")
PREPOSITIONS = _words(
    """in on at to of for from into with by about over under above below near through before after
    during within inside outside between against than as per onto up"""
)
GRAMMATICAL = frozenset().union(
    *(ARTICLES, AUXILIARIES, OTHER_AUXILIARIES, CONDITIONS, OTHER_CONDITIONS, CONNECTIVES),
    *(RELATIVES, DENIALS, EXCEPTIONS, QUANTIFIERS, HEDGES, ANYONE, PRONOUNS, POSSESSIVES),
    PREPOSITIONS,
    _words("'s always least more less fewer other else"),
)
