"""The words that mark a line as something other than a unit, in the builders, the apps and forums."""

import re
from typing import Literal, NamedTuple

from ..army_list import is_character
from ..headings import ends_in_total, is_budget, is_section, is_total, is_total_of, kind_of
from .lines import Line
from .prices import NUMBER, POINTS


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


GAME = _any_case(r"(warhammer|the old world)[^,]*(?:, (?P<race>[^,]+))?")
SIGNATURE = _any_case(
    r"old.world.builder|new ?recruit|battle ?scribe|battle ?builder|^\W*(url : )?(https?://|www\.)"
    r"|^\W*((in)?valid: )?((created|made|generated|exported) (with|by|using|from)|(data|app) version)\b"
    r"|^(exporté avec|exportiert mit|exportado con|esportato con|end of roster|app: v?\d)"
)
NOTE = _any_case(r"(?:(?:custom )?notes?|заметка|примечание) ?: ?(.*)")
# What is printed below a unit, and is neither its kit nor its models.
RULES = _any_case(
    r"(special rules|sonderregeln|règles spéciales|reglas especiales|regole speciali|categories|rules)"
    r"( \(.*\))? ?:|(\| )?joined to:?$|(leading|supporting|attached to)\b[^\d]*(\[\d+\])?$"
)
PROFILE = re.compile(r"(\w{1,3}\([^ ]{0,8} ?\) ?){5}")
ATTACHED_AS = _any_case(r"attached as ?: ?(?:.*\((?P<role>[^()]+)\)|(?P<duty>.*))")
# Kit that tournament lists print with no bullet.
ENHANCEMENT = _any_case(r"(enhancements?|optimisations?) ?:|(\d+x )?\D*\(\+\d+ ?\w+\)$|\d+ with ")
GAME_SIZE = _any_case(
    r"combat patrol|incursion|strike force|onslaught|boarding patrol|patrouille|force de frappe|offensive"
    r"|einfall|einsatzverband|ansturm|incursión|fuerza de choque|incursione|forza d'attacco"
)
# Age of Sigmar's regiments: each is led by its first unit, a hero.
REGIMENT = _any_case(r"general's regiment|regiment \d+|régiment (du général|\d+)")
RENOWN = _any_case(r"regiments? of renown")
# The 40,000 sections for characters, where no mount has a row of its own.
RETINUES = _any_case(r"character|epic hero(es)?|hq")
# Sections of choices that are no units, unless they are paid for.
SETTINGS = _any_case(
    r"configuration|stratagems|allegiance|game options|(core )?battalions?|(faction )?terrain|army rules?"
)
# Sections that say nothing of what their units are.
GROUP = _any_case(rf"{REGIMENT.pattern}|regiments|attached units?( \d+)?|units|warband \d+")

_SECTION = _any_case(
    rf"{GROUP.pattern}|{RENOWN.pattern}|{SETTINGS.pattern}|other datasheets|dedicated transports?"
    r"|allied units|auxiliary units|auxiliaries|epic heroes|hq|troops|elites|fast attack|heavy support"
    r"|lords? of war|endless spells( (&|and) invocations| / terrain.*)?|manifestations"
    r"|lords (&|and) heroes"
)
# Before a unit's name, forums shorten its section: "C: 20 Pikemen", "Heavy: Cannon".
SHORT_ROLE = _any_case(r"[lhcsr]|troop|elite|fast|heavy|transport|fa|hs")
# With a price, these may be units.
_KIND = _any_case(
    r"other|infantry|cavalry|artillery|mounted|character|epic hero|war machines"
    r"|(behemoth|monster|vehicle|beast|flyer|swarm|fortification)s?"
)
_FIELD = _any_case(
    r"(?P<race>(?:army )?factions?(?: keywords?| used)?|allegiance|army|race|армия|фракция)"
    r"|(?P<name>(?:army|list|roster) name)"
    r"|player(?: name)?|team(?: name)?|sub-?faction|army type|detachments?(?: rules?| choice)?|battlepack"
    r"|(?P<size>(?:battle|army|game) (?:size|type))|battle formation|force dispositions?|grand strategy"
    r"|triumphs?|battle tactics?(?: cards?)?|drops|auxiliaries|allies|wounds|reinforced units|mortal realm"
    r"|(?:spell|prayer|manifestation) lore|extra command points|show/hide options|dispositions des forces"
)
_EDITION = _any_case(
    r"general's handbook\b.*|.*\(\d (detachment points?|points? de détachement)\)|warhammer 40[ ,.]?000\D*"
)
_FIGURE = rf"(?P<points>{NUMBER})(?: ?{POINTS})?(?: ?(?:/|of|out of|из) ?{NUMBER})?(?: ?{POINTS})?"
_SUM = _any_case(
    rf"(?P<label>\D{{0,60}}?)[ :=-]{{0,6}}[\[(]?(?:-?\d+ ?(?:PL|CP), ){{0,2}}{_FIGURE}(?P<after>(?!\d).*)"
)
_TALLY = _any_case(r"(?P<models>models|моделей)|(?P<units>units|отрядов)|drops?")
_SIZE = _any_case(r"(army|battle|game) size|points? level|формат")
_POINTS_ALONE = _any_case(
    rf"((army|list) )?({POINTS}|cost|points? (cost|value|used|spent))|points d'armée"
    r"|army|list|roster|армия|(общая )?(стоимость|цена)( армии)?"
)


class Sum(NamedTuple):
    """A line that gives only a figure for the list. `other` is a limit, or what is left of it."""

    of: Literal["points", "models", "units", "other"]
    label: str
    figure: str


class Field(NamedTuple):
    """A line that says something of the whole army."""

    of: Literal["race", "name", "size", "other"]
    value: str


def sum_in(line: Line) -> Sum | None:
    found = _SUM.fullmatch(line.text)
    if not found:
        return None
    label, after = found["label"].strip(" -:="), found["after"].lstrip("]). ")
    if not label:
        # "500 pts in total" and "4 drops", or a figure with a remark: "1995/2000 pts · 12 units"
        remark = re.match(r"[(·|,] ?\d", after) and found["points"] != found[0][: found.start("after")]
        label, after = "" if remark else after.strip(" -"), ""
    if is_budget(label) or _SIZE.fullmatch(label):
        return Sum("other", label, found["points"])
    if (tally := _TALLY.search(label)) and (tally[0] == label or _is_tally(label)) and not after:
        unit_or_models: Literal["models", "units", "other"] = (
            "models" if tally["models"] else "units" if tally["units"] else "other"
        )
        if not re.search(POINTS, line.text[found.end("points") :], re.IGNORECASE):
            return Sum(unit_or_models, label, found["points"])
    if is_total(label) or is_total_of(label) or (found["label"] and ends_in_total(label)):
        return Sum("points", label, found["points"])
    if not after and (_POINTS_ALONE.fullmatch(label) or not label) and line.bullet in ("", "+"):
        return Sum("points", label, found["points"])
    return None


def field_in(line: Line) -> Field | None:
    if _EDITION.fullmatch(line.text):
        return Field("other", line.text)
    label, *rest = re.split(r" ?: ?| - ", line.text, maxsplit=1)
    if not rest:
        return None
    value, known = rest[0], _FIELD.fullmatch(label)
    # Tournaments' headers have labels of their own, in capitals.
    in_header = line.bullet == "+" and label.isupper() and not is_role(label)
    if not known:
        return Field("other", value) if in_header else None
    # "Detachment: 10 Archers (80)" is a unit, and a lore may be paid for.
    paid = line.is_marked or (line.price and not known["race"] and any(map(str.isalpha, value)))
    if paid and not (in_header or known["size"]):
        return None
    if known["size"]:
        return Field("size", value)
    return Field("race" if known["race"] else "name" if known["name"] else "other", value)


def names_section(line: Line) -> bool:
    label = line.text.rstrip(":") if GROUP.fullmatch(line.text.rstrip(":")) else line.label
    if line.price and line.price.after.strip(":"):
        return False
    if is_section(label) or _SECTION.fullmatch(label) or (not line.price and _KIND.fullmatch(label)):
        return True
    # "Lord" and "Hero" are units' names too.
    return is_character(label) and (line.heading or label.casefold().endswith("s"))


def is_role(label: str) -> bool:
    return bool(
        is_section(label) or is_character(label) or _SECTION.fullmatch(label) or label == "Detachment"
    )


def _is_tally(label: str) -> bool:
    worded = label.casefold().startswith(("number of", "models in ", "units in "))
    return is_total(label) or kind_of(label) == "models" or worded
