"""The phrases of a stat block, other than systems' names. A named group is a fact."""

import re


def pattern(text: str) -> re.Pattern[str]:
    """It never ends inside a word or a number."""
    return re.compile(
        rf"(?:{text})(?!(?<=[a-z])(?!x\d)[^\W\d]|(?<=\d)\d)", re.IGNORECASE | re.ASCII
    )


def _each(*texts: str) -> list[re.Pattern[str]]:
    return [pattern(text) for text in texts]


NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
HULL_SHARES = {"fragile": 10, "weak": 20, "average": 30, "strong": 40, "super": 50}  # FT-BUILD-3

N = r"\d{1,6}(?![\d%]|\.\d|,\d{3}(?!\d))"
AMOUNT = r"(?:\d{1,3},\d{3}(?!\d)|\d{1,7})(?:\.\d{1,2})?(?![\d%]|[.,]\d{3})"
_IS = r" ?(?:[:=]|--?|\.{2,}|of )? ?"
_NO = r"none|no|nil|false|n/a"
_YES = r"yes|y|true|fitted|capable|equipped"
_STRENGTH = rf"(?P<strength>{'|'.join(HULL_SHARES)}|av[eg]?)"
_LAYERS = rf"{N}(?: ?[/+] ?{N}(?! ?x)){{0,19}}"
_SPLIT = r"(?P<split>\d{1,4}(?:[/-]\d{1,4}){1,9}/?|\d{1,2}(?:,\d{1,2}){2,5}(?=[)\]]))"
_POINTS = r"(?:points?|pts?)(?![ -]?def)\.?"
_HULL = r"hull(?: (?:integrity|boxes|box|points|pts|strength|type|size))?|damage (?:points|track)"
_ARMOUR = r"(?:hull )?(?:armou?r|shell|carapace)(?: (?:boxes|points|strength|grade|rating))?"
_DRIVE = (
    r"(?:main (?:drives?|engines?)|drives?|engines?|thrust|md)(?: thrust)?(?: (?:rating|factor))?"
)
_ADVANCED = r"(?:advanced|adv\.?)(?: grav(?:itic)?)?|grav(?:itic)?"
_FTL = r"(?:ftl|jump)(?: \(jump\))?(?: (?:drives?|engines?|node))?"
_EDITION = (
    r"(?:full thrust:? )?(?:(?P<continuum>(?:project )?continuum)"
    r"|(?P<fleet_book>fleet[ -]?books?(?: [12])?|ft ?2\.5|ftfb))(?: rules| edition)?"
)

# Tried in order, wherever a statement may begin.
FACTS = _each(
    rf"(?:tmf|mass) ?/ ?(?:npv|points|cost){_IS}(?P<mass>{N}) ?/ ?(?P<npv>{AMOUNT})",
    rf"npv ?/ ?cpv{_IS}(?P<npv>{AMOUNT}) ?/ ?(?P<cpv>{AMOUNT})",
    rf"hull ?/ ?armou?r{_IS}(?P<hull>{N}) ?/ ?(?P<armour>{N})",
    rf"(?:mass used|used mass){_IS}(?P<used>{AMOUNT})",
    rf"total mass(?! factor){_IS}(?P<total_mass>{AMOUNT})",
    rf"(?:tmf|(?:total |ship |hull )?mass(?: factor)?|basic hull){_IS}(?P<mass>{N})",
    rf"size: ?(?P<mass>{N})(?: mass)?",
    rf"(?:displacement{_IS})?(?P<tonnes>{AMOUNT}) ?(?:tonnes|tons)",
    rf"(?:total )?(?:npv|cost|price|{_POINTS})(?: (?:value|cost|total))?{_IS}"
    rf"(?P<npv>{AMOUNT})(?! ?cpv(?!{_IS}\d))(?: ?(?:{_POINTS}|npv))?",
    rf"(?:total )?cpv{_IS}(?P<cpv>{AMOUNT})(?: ?{_POINTS})?",
    rf"(?:{_POINTS}{_IS})?(?P<cpv>{AMOUNT}) ?cpv",
    rf"(?:totals?{_IS})?(?P<npv>{AMOUNT}) ?(?:{_POINTS}|npv)",
    rf"(?:totals?{_IS})?(?P<total_mass>{AMOUNT}) ?mass(?!{_IS}\d)",
    rf"(?P<mass>{N}) ?tmf",
    r"(?P<total>totals?)(?=:?$)",
    r"(?P<basic_hull>(?:basic|base) hull|mass|tmf)(?=:?$)",
    rf"(?:hull )?rows{_IS}(?P<rows>{N})",
    rf"(?P<rows>{N})[ -](?:hull )?rows?(?: hull)?",
    rf"stealth(?: hull)?{_IS}(?:level[ -]?)?(?P<stealth>{N})",
    rf"(?:level[ -]?)(?P<stealth>{N}) stealth(?: hull)?(?! field)",
    rf"(?:no (?:{_ARMOUR})|(?:{_ARMOUR}){_IS}(?:{_NO}|-$))(?P<unarmoured>)",
    rf"regen(?:erative|erating)? (?:{_ARMOUR}){_IS}(?P<regenerating>{_LAYERS})",
    rf"(?P<regenerating>{_LAYERS}) ?(?:x )?regen(?:erative|erating)? (?:{_ARMOUR})",
    rf"(?:{_ARMOUR}){_IS}(?:grade |x ?)?(?P<armour>{_LAYERS})(?: (?:boxes|points))?",
    rf"(?:grade[ -])?(?P<armour>{_LAYERS}) ?(?:x )?(?:boxes of |points of )?(?:{_ARMOUR})",
    rf"(?:(?:{_ARMOUR}){_IS})?layer (?P<layer>\d){_IS}(?P<boxes>{N})",
    rf"(?P<armour_row>{_ARMOUR})(?=:?$)",
    rf"(?:{_HULL}){_IS}{_SPLIT}",
    rf"(?:{_HULL}){_IS}(?:x ?)?(?P<hull>{N})(?: (?:boxes|points))?",
    rf"(?P<hull>{N}) ?(?:x )?(?:{_HULL})",
    rf"(?:{_HULL}){_IS}\(?(?:{_STRENGTH}|(?P<hull_share>\d\d?) ?%)",
    rf"(?:{_STRENGTH}|(?P<hull_share>\d\d?) ?%) (?:{_HULL})",
    rf"(?P<hull_row>{_HULL})(?=:?$| \()",
    rf"biomass(?: (?:boxes|points))?{_IS}(?P<hull>{N})(?P<node>)",
    rf"(?:(?:{_DRIVE}){_IS})?(?:main )?drive node(?P<node>)",
    rf"(?:(?:{_DRIVE}){_IS})??(?:(?P<advanced>{_ADVANCED}) |(?P<standard>standard) )?"
    rf"(?:{_DRIVE}){_IS}(?P<thrust>{N})(?P<suffix_a>a)?",
    rf"(?P<thrust>{N})(?P<suffix_a>a)? ?thrust",
    rf"(?:{_DRIVE}){_IS}(?:{_NO})(?P<adrift>)",
    rf"(?P<advanced>{_ADVANCED}) (?:{_DRIVE})",
    rf"(?:no[n -]? ?{_FTL}(?: capable)?|{_FTL}{_IS}(?:{_NO}|n$|0|-$))(?P<no_ftl>)",
    rf"(?:1 ?x? ?)?(?:(?P<advanced_ftl>advanced|adv\.?) |standard )?{_FTL}(?P<ftl>)"
    rf"(?! tug)(?:[ -]capable|{_IS}(?:{_YES}|standard|1$))?",
    rf"(?:(?:edition|rules|ruleset){_IS})?{_EDITION}",
    rf"(?:crew factors?|cf|dcps?|damage control(?: parties| teams)?){_IS}(?P<crew>{N})",
    rf"(?P<crew>{N}) ?x? ?(?:crew factors?|cf|dcps?)",
    rf"(?:er|extended[ -]range) salvoe?s(?: loaded)?: ?(?P<er_salvoes>{N})",
    rf"(?:copies|quantity|qty){_IS}(?P<copies>{N})",
    rf"(?:points )?limit{_IS}(?P<limit>\d{{1,10}}(?:\.\d{{1,20}})?)(?: ?{_POINTS})?",
    rf"priced by{_IS}(?P<basis>npv|cpv)",
    r"(?P<civilian>civilian|merchant)(?: (?:hull|crew))?(?= ?(?:$|[,;)]))",
    r"(?P<flawed>flawed)(?: design)?",
    r"(?P<beta_arcs>(?:beta|broadside) (?:arcs|orientation))",
    r"(?P<book_hull>book hull)(?: price)?",
    # These add nothing to a ship.
    r"(?:standard|basic) sensors|core systems|tech(?:nical)? spec(?:ification)?s?|military hull",
    r"(?:(?P<weapons>armaments?|weapons?|weaponry|offen[cs]es?|ordnance|defen[cs]es?|systems"
    r"|(?:weapons?|offensive|defensive|other) systems|equipment|electronics|fittings)"
    r"|sensors?(?: suite)?|drive systems?|drives|propulsion|stats|crew)(?: ?:| -|$)",
)

# What may follow a fact, by the name of one of its groups.
_HULL_DETAILS = _each(
    rf"{_STRENGTH}(?: hull)?",
    rf"(?:in )?(?P<rows>{N})[ -]rows?",
    rf"(?:rows?(?: of)?{_IS})?{_SPLIT}",
    r"(?P<hull_share>\d\d?) ?%",
    rf"(?P<hull>{N})(?: (?:hull )?boxes)?(?! ?(?:mass|{_POINTS}))",
)
_ARMOUR_DETAILS = _each(
    r"(?:(?P<inner_first>inner)|(?P<outer_first>outer))(?:most)?(?: layer)? first",
    rf"(?P<regenerative>{_LAYERS}) regenerative",
    r"(?P<all_regenerative>regen(?:erative|erating)?)(?! armo)",
)
DETAILS = {
    **dict.fromkeys(["hull", "strength", "hull_share", "split", "hull_row"], _HULL_DETAILS),
    "armour": _ARMOUR_DETAILS,
    "thrust": _each(
        rf"(?:(?P<advanced>{_ADVANCED})|(?P<standard>standard))(?: drives?)?(?! ?[a-z])"
    ),
    "ftl": _each(r"(?P<advanced_ftl>advanced)(?! ?[a-z])"),
}

# A line that is one of these labels, and then any text.
LABEL = re.compile(
    r"(?:(?P<name>(?:class |ship |design )?name|ship class|ship|design)"
    r"|(?P<type>(?:ship )?type|classification|human class equivalent|role)|(?P<class_>class)"
    r"|(?P<faction>faction|nation(?:ality)?|navy|race)|(?P<notes>notes?)|(?P<erratum>erratum)"
    r"|(?P<source>source)|(?P<page>page)|(?P<fleet>fleet(?: name)?)|(?P<description>description)"
    r"|(?P<named>named)|(?P<inert>inert)|(?P<fighters>fighters|fighter (?:groups|load-?out))"
    r"|(?P<gunboats>gunboats)|(?P<settings>settings)) ?[:=] ?(?=\S)",
    re.IGNORECASE | re.ASCII,
)

# The parts of a system's entry.
COUNT = re.compile(
    rf"(?:x ?)?({N}|(?:{'|'.join(NUMBER_WORDS)}|no|(?-i:an?))(?= ))(?:x| x(?![a-z]))?",
    re.IGNORECASE | re.ASCII,
)
CLASS = pattern(rf"(?:class|cl\.?|level|lvl|lv|type|size){_IS}({N})(?:'?s)?")
TIMES = pattern(rf"x ?({N})")
COPIES = re.compile(r" ?(?:\( ?| )x ?(\d{1,3})(?: ?\))?(?![\w.])", re.IGNORECASE | re.ASCII)
SALVO_MAGAZINE = pattern(r"\b(\d{1,3})[ -](?:salvoe?s?|shot|round) mag(?:azine)?")
NUMBER = pattern(rf"({N})(?:'?s)?(?! ?x ?[a-z(]|-[a-z])")
ARC_COUNT = pattern(r"-([1-6])(?![ -]?arc)")  # as in B2-3
SO_MANY_ARCS = pattern(rf"(?P<arc_count>[1-6]|{'|'.join(NUMBER_WORDS[:6])})[ -]?(?:fire )?arcs?")
ABSENT = pattern(rf"(?:{_NO})(?! ?[a-z])")
FILLER = pattern(
    r"(?:system|batter(?:y|ie)|mount|tube|launcher|pack|generator|array|emitter|projector|bay|node"
    r"|weapon(?!s?:)|gland|space|unit|berth|beam|rack|turret(?! \d)|each|only|yes|total)s?"
)
DETAILS_OF_SYSTEMS = _each(
    rf"(?:with |w/ ?|holding |capacity{_IS}|for )?(?P<salvoes>{N}) ?(?:x )?"
    r"(?:(?P<er>er|extended[ -]range) |standard |std )?(?:salvoe?s?|loads?|reloads?|shots?)"
    r"(?![ -](?:missile|rack|launcher|mag))",
    rf"(?:carries|carrying|tows)(?: mass)? (?P<carries>{N})(?: mass)?",
    r"(?:arcs )?(?P<assumed>assumed)",
    r"(?P<by_default>by default)",
    SO_MANY_ARCS.pattern,
    rf"arcs{_IS}(?P<arc_count>[1-6])",
    r"(?P<degrees>60|120|180|240|300)(?: ?\xb0| deg(?:rees?)?)(?: arc)?",
    r"(?P<side>port|starboard|stbd|forward|front|rear)(?:[ -](?:facing|firing|arcs?))?",
    r"(?P<broadside>broadside)",
)
HOLDER = pattern(rf"(?:in |from |fed by )(turret|magazine) ({N})")
STATED = _each(
    rf"mass{_IS}(?P<mass>{AMOUNT})(?P<each> each)?",
    rf"(?P<mass>{AMOUNT}) ?mass(?P<each> each)?",
    rf"(?:cost|{_POINTS}){_IS}(?P<cost>{AMOUNT})(?: ?{_POINTS})?(?P<each> each)?",
    rf"(?P<cost>{AMOUNT}) ?{_POINTS}(?P<each> each)?",
)
_ARC = (
    r"(?:(?:fore|forward|aft)[ -]?(?:port|starboard)|fore|aft|fp|fs|ap|f"
    r"|as(?![ ][a-z]{3})|a(?![ ][a-z]{3}))(?![a-z'])"
)
ONE_ARC = re.compile(_ARC, re.IGNORECASE)
ARCS = pattern(
    rf"(?:arcs?{_IS})?(?:(?P<all>all(?:[ -](?:6 |six )?(?:arcs?|round|around))?"
    r"|360(?: ?\xb0| deg(?:rees?)?)?)"
    rf"|(?P<arcs>{_ARC}(?:(?: ?[/+&-] ?| |, ?(?={_ARC}(?! ?[/+-]))){_ARC}){{0,11}})(?: arcs?)?)"
)
FIGHTERS = pattern(
    r"(?:(?:groups?|squadrons?) of )?(?P<type>(?:[a-z]+[ -]){0,5}?)"
    r"(?:fighters?|(?P<role>interceptor|bomber)s?)(?: (?P<group>group|squadron|wing|flight)s?)?"
)
# After hangars or other fighters, as in "3 hangars (2 standard, 1 heavy)".
BARE_FIGHTERS = pattern(
    r"(?P<type>standard|heavy|fast|attack|torpedo|long[ -]range)(?P<group>)(?= ?(?:[,)+&]|and |$))"
)
UNKNOWN_NAME = re.compile(r"[^\W\d][\w']*(?:[ -](?!x ?\d)[^\W\d][\w']*){0,5}")
SYSTEM_NOUN = pattern(
    r".*\b(?:cannon|gun|beam|batter(?:y|ie)|launcher|torpedo|torpedoe|missile|rack|array|projector"
    r"|generator|field|screen|shield|bay|laser|lance|system|pod|emitter|device|driver|jammer)s?$"
)

# Words that a remark has and a stat block does not.
REMARK = re.compile(
    r"(?<![\w'-])(?:i(?= [a-z]{2})|i'(?:d|m|ve|ll)|my|we|you|your|it|its|it's|this|that|these|those"
    r"|they|is|are|was|were|be|has|have|had|would|could|should|might|will|can|but|not|if|too|than"
    r"|here|here's|think|wrote|instead|replaces?|replaced|swap|drop|remove[ds]?|maybe|or|without"
    r"|versus|vs|optional(?:ly)?)(?![\w'-])",
    re.IGNORECASE,
)
STRUCK_OUT = re.compile(r"~~[^~]|[\[<](?:s|del|strike)[\]>]", re.IGNORECASE)
SHIP_TYPE = re.compile(
    r"(?:\b(?:destroyer|frigate|corvette|scout|carrier|freighter|transport|courier|tender|station"
    r"|platform|escort|monitor|tug|liner|lancer|starbase|DD[A-Z]?|FF[A-Z]?|C[AHLET]|BC|BB|[BS]DN"
    r"|CV[A-Z]?)|cruiser|dreadnought|[a-z]ship|boat)s?$",
    re.IGNORECASE,
)
BARE_TYPE = re.compile(r"(?:(?:light|heavy|escort|strike|attack|fleet|battle) )?\w+", re.IGNORECASE)
CLASS_TITLE = re.compile(r"(?:the )?(.+?)[ -]class\b(?![ -]?\d) ?(.*)", re.IGNORECASE)
