"""What a reader is expected to know already: that Danes are Danish, and that tea is a drink."""

_PEOPLES = """
    brit british briton britain english englishman englishwoman england uk, dane danish denmark,
    swede swedish sweden, norwegian norway, german germany, finn finnish finland,
    spaniard spanish spain, ukrainian ukranian ukraine, japanese japan, chinese china,
    french frenchman frenchwoman france, dutch dutchman dutchwoman netherlands holland,
    irish irishman irishwoman ireland, scot scottish scotsman scotswoman scotland,
    welsh welshman welshwoman wales wale, pole polish poland, turk turkish turkey, greek greece,
    swiss switzerland, italian italy, russian russia, portuguese portugal, belgian belgium,
    austrian austria, hungarian hungary, czech czechia, icelander icelandic iceland,
    american america usa, canadian canada, mexican mexico, brazilian brazil, peruvian peru,
    argentine argentinian argentina, chilean chile, cuban cuba, australian aussie australia,
    indian india, pakistani pakistan, korean korea, thai thailand, vietnamese vietnam,
    filipino philippine, indonesian indonesia, malaysian malaysia, egyptian egypt, kenyan kenya,
    nigerian nigeria, moroccan morocco, israeli israel, iranian iran, serb serbian serbia,
    croat croatian croatia, romanian romania, colombian colombia
"""
_DATES = """
    january jan, february feb, march mar, april apr, june jun, july jul, august aug,
    september sept sep, october oct, november nov, december dec, monday mon, tuesday tue,
    wednesday wed, thursday thu thur, friday fri
"""
_OTHERS = """
    television tv, bicycle bike cycle cycling cyclist, flute flutist flautist,
    blond blonde, saxophone sax saxophonist,
    veterinarian vet, clarinet clarinettist clarinetist
"""
_VERBS = """
    sang sing, sung sing, swam swim, drew draw, rode ride, wrote write, flew fly, dove dive,
    ran run, drove drive, sewn sew, swept sweep, taught teach, lost lose, stole steal,
    stolen steal, forgot forget, bought buy, ate eat, eaten eat, sold sell
"""
PRESENT_OF = dict(pair.split() for pair in _VERBS.split(","))

# Each word of a group stands for its first.
ALIASES = {
    word: group.split()[0]
    for group in f"{_PEOPLES},{_DATES},{_OTHERS}".split(",")
    for word in group.split()
}

# Only for naming a list that has no heading, and for riddles that list no values.
_MEMBERS = {
    "nationality": _PEOPLES.replace(",", " "),
    "color": """red green blue yellow white black ivory orange purple pink brown gray gold silver
        violet indigo beige cream crimson scarlet teal turquoise maroon navy tan magenta cyan""",
    "pet": """dog cat bird fish horse zebra fox snail rabbit hamster parrot turtle tortoise snake
        lizard goldfish canary mouse rat ferret goat pony pig cow sheep duck chicken frog gecko
        iguana monkey puppy kitten gerbil owl donkey llama spider butterfly budgie tiger lion""",
    "drink": """tea coffee milk water beer bier juice wine cola soda lemonade cocoa cider whisky
        whiskey vodka rum gin espresso latte""",
    "job": """doctor nurse teacher lawyer engineer baker painter pilot chef farmer dentist plumber
        artist writer actor architect banker butcher carpenter judge mechanic musician sculptor
        diplomat photographer programmer scientist tailor vet accountant librarian violinist
        butler cook maid gardener chauffeur governess chemist grocer florist optician
        electrician broker editor surveyor barber vicar postman fireman guard driver""",
    "sport": "tennis soccer football golf hockey rugby cricket baseball basketball volleyball",
    "instrument": "piano violin guitar flute cello drum trumpet harp oboe saxophone clarinet",
    "subject": "art history math maths science biology chemistry physics geography music drama",
    "vehicle": "bike bicycle bus car train tram taxi van truck scooter ferry plane boat",
    "fruit": "apple banana cherry grape kiwi lemon mango melon peach pear plum strawberry",
    "flower": "rose tulip lily daisy orchid daffodil carnation iris sunflower",
    "room": """attic cellar basement kitchen library conservatory ballroom lounge garage pantry
        bathroom bedroom parlor""",
    "tree": "oak elm birch maple willow cedar pine beech rowan spruce",
    "breed": "beagle collie husky poodle whippet terrier spaniel pug corgi labrador",
    "material": "clay felt paper wood leather brass copper steel silk wool cotton",
    "vegetable": "bean carrot pea leek onion potato tomato marrow pumpkin radish cabbage",
    "food": "pizza pasta soup salad rice bread cheese steak sushi burger curry stew taco sandwich",
}
CATEGORY_OF = {word: category for category, words in _MEMBERS.items() for word in words.split()}

_SIGNS = {
    "drink": "drink drinks drinking drinker drank drunk beverage sip sips",
    "smoke": "smoke smokes smoking smoker smoked cigar cigars cigarette cigarettes tobacco",
    "pet": "pet pets animal animals keep keeps keeping keeper kept rear rears raises breeds",
    "food": "eat eats eating eater ate eaten food dish meal lunch",
    "car": "drive drives driving driver drove driven car vehicle make",
    "plant": "grow grows growing grew grown plant",
    "game": "play plays playing player played",
    "book": "read reads reading reader book books",
    "subject": "study studies studying studied subject",
    "clothing": "wear wears wearing wore worn",
    "language": "speak speaks speaking spoke spoken language",
    "job": "job occupation profession work works",
    "color": "color colored painted",
    "name": "name named called",
    "price": "price cost costs paid donation budget amount",
    "nationality": "nationality country",
    "age": "age aged old year years",
}
# The category that a word nearby points to.
SIGN_OF = {word: category for category, words in _SIGNS.items() for word in words.split()}

# Attributes that answer "who?" where people have no names, best first.
IDENTITIES = ("nationality", "nation", "country", "job", "occupation", "profession")
