"""The forms of `catalogue/terms.toml`, made from the few that a club types for relics or the Citadel."""

import re

from campaign_kit.rules.core.own import Naming


def own_forms(own: Naming, language: str) -> dict[str, str]:
    """A name given in one language serves for both."""
    if own.term == "citadel":
        return _russian_citadel(own) if language == "ru" else _english_citadel(own)
    return _russian_relics(own) if language == "ru" else _english_relics(own)


def _english_citadel(own: Naming) -> dict[str, str]:
    name = (own.en or own.ru)[0]
    the = "the " + (name[len("the ") :] if name.lower().startswith("the ") else name)
    return {"citadel": name, "the citadel": the, "citadel.full": name, "the citadel.full": the}


def _russian_citadel(own: Naming) -> dict[str, str]:
    return dict.fromkeys(("citadel", "citadel.full"), (own.ru or own.en)[0])


def _english_relics(own: Naming) -> dict[str, str]:
    one, *_, plural = own.en or own.ru
    article = "an" if one[0].lower() in "aeiou" else "a"
    return {"relic": one, "a relic": f"{article} {one}", "relics": plural}


def _russian_relics(own: Naming) -> dict[str, str]:
    one, few, many, plural = own.ru or (own.en[0], *[own.en[1]] * 3)
    return {
        "relic": one,
        "relic.acc": _accusative(one),
        "relic.gen": plural,  # a club is not asked for this form
        "relics": plural,
        "relics.few": few,
        "relics.gen": many,
    }


def _accusative(name: str) -> str:
    """Of a thing, only a feminine noun and the adjectives before it differ: древнюю руну, карту сокровищ."""
    adjectives, noun, rest = re.findall(r"((?:\S+[ая]я )*)(\S+)(.*)", name)[0]
    if noun.endswith(("а", "я")) and not noun.endswith(("амя", "емя", "имя")):
        noun = noun[:-1] + ("у" if noun.endswith("а") else "ю")
    return adjectives.replace("ая ", "ую ").replace("яя ", "юю ") + noun + rest
