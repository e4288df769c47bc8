"""The words for more and less, and what each can be said of."""

AMOUNTS = "price count weight length speed duration"
# The kinds of measure that words can speak of, then the words for more of it and for less. Kinds
# after the bar will do if there is nothing better, and one with a minus runs the other way,
# and one with a question mark might.
_DEGREES = (
    (
        f"{AMOUNTS} | age place -rank",
        "much many more most great greater greatest large larger largest big bigger biggest "
        "exceeds exceeded tops topped surpassed outearned outnumbered",
        "little few less least lesser fewer fewest small smaller smallest",
    ),
    (
        f"{AMOUNTS} place -rank | age",
        "high higher highest top above over topmost",
        "low lower lowest bottom below under beneath underneath",
    ),
    (
        "age | -when duration count",
        "old older oldest elder eldest senior",
        "young younger youngest junior",
    ),
    ("when | -age -duration", "new newer newest recent recently", ""),
    (
        "length | count place",
        "tall taller tallest wide wider widest deep deeper deepest thicker",
        "",
    ),
    (
        "length | count place",
        "far farther farthest further furthest",
        "closer closest nearer nearest",
    ),
    (
        "length duration | count place ?when",
        "long longer longest outlasted",
        "short shorter shortest",
    ),
    ("length | count", "", "narrower narrowest shallower shallowest thinner thinnest"),
    ("weight | count", "heavy heavier heaviest outweighs outweighed", "lighter lightest"),
    (
        "price | count",
        "expensive costly costlier costliest dearer dearest pricier priciest valuable generous "
        "richer richest outspent outbid",
        "cheap cheaper cheapest affordable poorer poorest",
    ),
    (
        "count | price",
        "warmer warmest hotter hottest louder loudest stronger strongest outscored outsold",
        "colder coldest cooler coolest quieter quietest weaker weakest",
    ),
    (
        "when rank | place duration count -age",
        "late later latest after last final follows followed following succeeded postdates",
        "early earlier earliest sooner soonest before first prior precedes preceded preceding "
        "predates predated",
    ),
    ("rank when | place duration -count", "behind trails trailed", "ahead front leads led"),
    (
        "duration -speed | rank when -count",
        "slow slower slowest",
        "fast faster fastest quick rapid quicker quickest",
    ),
    (
        "rank | -count -length -weight -speed -price duration when",
        "worse worst lost",
        "well better best beat beats beaten outranked outranks defeated",
    ),
)
DEGREE_OF = {
    word: (kinds, sign)
    for kinds, more, less in _DEGREES
    for words, sign in ((more, 1), (less, -1))
    for word in words.split()
}
COMPARATIVES = {w for w in DEGREE_OF if w.endswith("er")} - {"after", "over", "under"}
COMPARATIVES |= {"more", "less", "worse"}
SUPERLATIVES = {w for w in DEGREE_OF if w.endswith("st")} - {"fast", "lost"}
SUPERLATIVES |= {"top", "bottom", "final"}
DEGREE_WORDS = frozenset(DEGREE_OF)
