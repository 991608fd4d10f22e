"""Words for generated theories.

The networks see a word's ending and dictionary classes, and little else, so the lists aim at
variety in those: verbs that are also nouns, names that end in "s", and so on.
"""

NAMES = """Anne Bob Charlie Dave Erin Fiona Gary Harry Alan Eric Fred Tom Ann Alice Maria Priya Wei
Sam Max Rex Bella Luna Mark Rose Bill Jack Pat Sue Grace Hope Chris James Thomas Lucas Agnes Marcus
Doris Charles José Renée Björn Anne-Marie O'Brien R2-D2 Kim Lee Ali Jo Ed Ted Mildred Emily Sally
Kelly Sterling Peter Oliver Ginger Spot Rover Felix Aristotle Pluto Venus Earth Python Amber Carol
Frank Nina Yusuf Ingrid""".split()

PLACES = """Paris London Rome Kyoto Lagos Texas France Canada China Brazil Europe Jersey Delhi Wales
Zürich Athens Reading Turkey""".split()

NAME_PREFIXES = "New North South San Dr Mr Mrs Uncle Aunt Captain Little Old Lake Professor".split()

ANY_PERSON = ["individual", "individual", "fellow", "guy", "folk"]  # they name no class
INVARIANT_PLURALS = ["fish", "sheep", "deer"]
IRREGULAR_NOUNS = "fish sheep deer fish sheep man woman child mouse goose wolf foot tooth".split()

NOUNS = """cat dog eagle rabbit mouse tiger lion bear squirrel cow man woman child wolf goose fox
animal mammal reptile bird insect plant tree flower fruit vegetable metal robot human doctor nurse
teacher student pilot driver farmer artist lawyer engineer manager employee customer member citizen
adult baby guest visitor patient cook guard judge player singer athlete king witch thief spy boss
whale shark snake frog duck swan bat fly ant bee spider horse pony ostrich octopus walrus cactus
fish sheep deer car truck bus train boat bike ship engine motor wheel brake door window gate roof
wall floor room kitchen garden house office school library shop bank park city river road bridge
lamp light switch wire battery circuit bell radio phone screen printer server router network file
test build report order package parcel ticket badge key card licence passport permit visa contract
invoice account password exam course class lesson book letter box glass dish cake apple berry tomato
egg leg wing tail tooth foot knife coat hat helmet pump valve pipe tank fan heater oven fire alarm
sensor signal current ground grass sky sun star planet number square shape team club match game job
fee tax bonus discount prize medal ring watch meeting building painting feather scale current
vehicle machine device tool pet friend owner parent sister neighbour family body face eye skin side
size time day heart shirt professional relative native""".split()

MASS_NOUNS = """water milk fur money hair food power access meat coffee tea bread rice grass music
chess tennis French Latin oxygen electricity heat wood steel gold ice sugar rent maths
sleep""".split()

# ParaRules reads these loosely, so the composer must often see them in exact sentences too.
FAMILIAR_NAMES = "Alan Bob Charlie Dave Eric Fred Gary Harry Anne Erin Fiona".split()
FAMILIAR_ADJECTIVES = "red blue green kind nice big cold young round rough".split()

ADJECTIVES = """red blue green kind nice big cold young round rough white smart quiet furry small
tall short old new hot warm wet dry fast slow heavy light dark bright happy sad angry calm hungry
thirsty tired busy lazy rich poor strong weak safe dangerous famous nervous harmless careful healthy
sick ill open shut full empty clean dirty ready late early free cheap expensive valid active
eligible urgent fragile wise brave honest polite friendly lonely ugly lucky sweet sour ripe fresh
sharp soft hard loud wild tame alive asleep awake online offline complete normal abnormal even odd
prime mortal liquid solid metal plastic wooden orange black yellow mean fit sound fine well clear
secure senior junior electric local public legal royal venomous nocturnal edible visible waterproof
warm-blooded full-time high low clever bitter patient content present due pretty little good bad
locked broken closed blocked wounded married insured approved trained signed paid frozen stolen
damaged charged powered delayed cancelled vaccinated admitted allowed lit stuck lost hidden running
working sleeping ringing glowing flying leaking shining raining playing boring""".split()

STATES = ["on", "off", "up", "down", "out", "over", "home", "outside", "inside", "away"]

ADJECTIVES_WITH_OBJECTS = """afraid-of allergic-to made-of full-of ready-for good-at fond-of
connected-to married-to covered-in eligible-for responsible-for close-to part-of invited-to
enrolled-in owned-by interested-in waiting-for wearing holding carrying attached-to
friendly-with""".split()

VERBS = """like chase eat see visit need own have love hate help watch worry carry teach catch push
fix miss pass take get give make buy sell pay wear drive ride read write speak know want use hold
keep find follow trust fear feed hunt bite drink cook bake wash clean open close lock block start
stop play win lose join leave enter reach meet call send receive require contain include produce
cause lay build break admire avoid obey enjoy study attend earn owe sign check protect support
manage power heat light water conduct attract breathe grow understand do touch cross
supply""".split()

LONE_VERBS = """run swim fly sing dance bark purr sleep work ring rain shine glow grow float sink
melt freeze burn boil rust leak spin turn move stop start open close fail pass win lose cry laugh
smile jump climb walk talk vote drive travel study rest wait live die breathe hibernate migrate
bloom crash buzz hiss go come arrive stay sit flow sound beep flash rise fall graduate retire play
apply belong depend listen look swim hunt cook read exercise smoke lie""".split()

ADVERBS = "hard fast well late early quickly slowly loudly daily abroad alone outside home".split()
PREPOSITIONS = "in in on at to to for from into with with near under through by about".split()
PARTICLES = "up out off on down".split()
