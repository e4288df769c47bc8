"""The classes of words that the grammar knows. A word in none of them is treated with suspicion."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _nouns(text: str) -> frozenset[str]:
    plurals = (
        word + "es" if word.endswith(("x", "s", "ch", "sh")) else word + "s"
        for word in text.split()
    )
    return _words(text).union(plurals)


def _verbs(text: str) -> frozenset[str]:
    """Regular forms. A few are not words, which does no harm."""
    forms: set[str] = set()
    for verb in text.split():
        root = verb.removesuffix("e")
        forms |= {verb, verb + "s", verb + "es", root + "ed", root + "ing"}
        forms |= {verb + verb[-1] + "ed", verb + verb[-1] + "ing"}
        if verb.endswith("y"):
            forms |= {verb[:-1] + "ies", verb[:-1] + "ied"}
    return frozenset(forms)


DETERMINERS = _words("the a an his her their its some")
RELATIVES = _words("who whose that which where whom whoever")
PREPOSITIONS = _words("in at on of with from to for by as into inside about")
LINKING_SIGNS = _words("= == : – — →")

PLACES = _words("shelves") | _nouns(
    """house home seat chair position place spot slot floor story storey level shelf room flat
    apartment office desk lane door stall booth locker cabin cottage building box table bed
    tent berth stool space bay plot rank villa hut"""
)
ROWS = _words("row line queue street road block race bench corridor hall stack building shelf")
PEOPLE = _words("people men women children someone somebody one ones others ladies lady") | _nouns(
    """person man woman guy girl boy kid child friend student guest resident occupant tenant
    inhabitant gentleman fellow individual runner racer contestant competitor customer passenger
    homeowner worker colleague shopper finisher athlete member visitor"""
)
AGENTS = _nouns(
    """owner lover drinker smoker keeper eater player driver reader fan enthusiast buff wearer
    grower collector user rider speaker breeder fanatic"""
)
# What an attribute might be called.
CATEGORIES = _words("nationalities hobbies") | _nouns(
    """name color nationality pet animal drink beverage smoke cigar cigarette brand job occupation
    profession food dish meal snack dessert fruit hobby sport game car vehicle flower plant music
    instrument book shirt hat coat jacket dress scarf age year subject language kind type sort
    style genre model cup glass attribute characteristic wall bike"""
)

# Verbs that say where someone is, or who.
BEING = _words(
    "is are was were be been being am sat stood came lay lies lying ran found does do did"
) | _verbs(
    """live sit stand reside stay occupy inhabit dwell locate situate position place seat finish
    come arrive rank park belong name call contain wait end happen rent queue"""
)
# Verbs that tie someone to a value.
HAVING = _words(
    """has have had having drank drunk ate eaten kept drove driven wore worn grew grown rode ridden
    bought brought chose chosen took taken got went spoke spoken held made taught sang sold flew
    wrote built caught won born fond partial aged
    began begun flown led ran run shot threw thrown brought found felt fed dug hung put set cut
    gave given spent paid saw seen sent met built drew drawn swam sung told heard"""
) | _verbs(
    """own keep drink smoke eat like love enjoy prefer play drive wear rear raise breed grow read
    study work ride use order buy bring choose pick take get go speak hold carry collect paint
    color attend visit travel listen watch practice practise make cook bake teach sing sell fly
    write sip favor favour adore fancy tend care look adopt receive serve hail possess feed plant
    major support dress select snack munch specialize specialise train score earn pay decorate
    give donate spend cost see send draw learn book purchase borrow try want
    wish plan prepare perform
    represent compete race run celebrate present design direct manage repair fix clean explore
    check hire join enter sport show display feature include lead guide land pack catch
    contribute sail head depart leave start open star measure weigh book schedule assign ship
    deliver produce create invent discover film record publish release host coach handle need
    request select sample taste pour wash walk hike climb swim ski dance knit sew craft build
    decide opt settle belong last finish complete win award photograph spot find add fill charge
    raise stock supply offer lend bid operate maintain treat appear"""
)
VERBS = BEING | HAVING
AUXILIARIES = _words("is are was were has have had does do did will would must can could")
# Forms that only a clause's verb takes.
FINITE = (
    _words("is are was were has have had does do did sat stood came")
    | {verb for verb in VERBS if verb.endswith("s") and verb not in CATEGORIES | PLACES}
    | _words("drinks smokes")
)
# Forms that describe a noun unless "is" comes first: "the man dressed in red".
PASSIVE = _words(
    """named called dressed painted colored seated located situated positioned born drunk eaten
    smoked driven worn grown ridden spoken aged partial fond"""
)
PRONOUNS = _words("he she")
ASIDES = _words(
    """, 's also only always exactly really certainly definitely actually currently there here
    favorite own old very many unique up out must will indeed too itself himself herself
    mr mrs ms miss dr usually happily know we regularly just"""
)

# Each of these changes a clue's meaning, so the grammar must account for it or refuse the clue.
LOADED = _words(
    """not no never none nobody nothing neither nor without except unless if whether either or and
    but both left right next near nearer nearest close closer closest far farther further furthest
    beside between among before after ahead behind front back rear above below under beneath over
    top bottom opposite across facing faces adjacent apart away beyond around along past diagonal
    north south east west up down upstairs downstairs end ends edge corner middle center last odd
    even than more less fewer most least older younger oldest youngest taller shorter tallest
    shortest higher lower highest lowest earlier later bigger smaller biggest smallest longer
    same different other another else twice half double sum every each all any everyone anyone
    may might could would should maybe perhaps possibly probably sometimes once former formerly
    almost seldom instead rather respectively he she they him them neighbor neighbors neighboring
    outside until since because when false untrue wrong lie lied pretends claims says thinks thought
    side sides immediately directly somewhere previous following preceding
    it non hardly scarcely barely unlike besides"""
) - {"rear", "up"}
# Those of them that are no more than story in a logic grid.
LOADED_IN_A_ROW = _words(
    """he she it they him them each all would could left right side sides corner center edge instead
    once every rather somewhere far outside next different any immediately directly
    back front down over around along away"""
)
WHEREABOUTS = _words(
    """right next near close far front back under over top bottom opposite across facing away beyond
    around along past north south east west down upstairs downstairs end ends edge corner side sides
    center outside beneath among"""
)
# Those that a riddle may use in its story: "Lower School", "the north field".
BEARINGS = _words(
    """north south east west middle top bottom higher lower last may double half across under
    among past lie former when upstairs downstairs"""
)
# In a logic grid these mean "not", unless it is about who dislikes what.
AVERSIONS = _words("allergic afraid scared terrified averse") | _verbs(
    "hate dislike avoid detest loathe despise abhor refuse shun reject skip decline"
)
DEEDS_UNDONE = _words("stole forgot") | _verbs(
    """resent abandon omit ignore lose forget fail cease lack fear miss deny stop quit abstain
    marry envy spurn refrain eschew exclude forgo swap"""
)
KIN = _words("wives") | _nouns(
    """mother father parent brother sister sibling son daughter wife husband spouse partner
    cousin uncle aunt boss rival enemy twin nephew niece grandmother grandfather roommate landlord
    landlady employer fiance fiancee boyfriend girlfriend mom mum dad"""
)
_HEDGES = _words(
    "unable unwilling unlikely rarely nearly approximately roughly combined average hater haters"
)
# These too, unless the riddle's own lists use them: "each has a child", "each hates a food".
SUSPECT = (AVERSIONS | DEEDS_UNDONE | KIN | _HEDGES) - {"miss"}
# Another of the riddle's people, as in "Ann's sister" and "is married to".
PEERS = _words("marry marries married marrying engaged related friendly") | _nouns(
    """brother sister sibling wife husband spouse partner cousin rival twin roommate friend
    colleague classmate teammate boyfriend girlfriend"""
)
# Verbs that are also things to count: "two wins more than".
COUNTABLE = _nouns(
    """win race star run score award visit order ticket dance ride walk swim climb record film bid
    head stop call play set show book plant"""
)
# People who belong to someone else, when they come with "of" or "'s".
ACQUAINTANCES = _words("children") | _nouns(
    "friend colleague guest child kid customer student visitor tenant passenger"
)
# Words that name an attribute in one riddle and are values in another.
THINGS = _nouns("shirt hat coat jacket dress scarf car bike book cup glass fruit music plant")

NOUNS = PLACES | ROWS | PEOPLE | AGENTS | CATEGORIES
NEUTRAL = DETERMINERS | RELATIVES | PREPOSITIONS | LINKING_SIGNS | NOUNS | VERBS | ASIDES
KNOWN = NEUTRAL | LOADED | SUSPECT

QUESTION_WORDS = _words("who what which where whose whom when how")
# A sentence with one of these, and no value, speaks of the whole row.
GENERAL = _words("each every everyone everybody all different unique distinct same certain")
