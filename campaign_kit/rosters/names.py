"""What a unit's name tells of its models."""

import re
from functools import lru_cache

from campaign_kit.rules.core import limits

_QUALIFIER = re.compile(r" (?:of|on|with|w/|in|the|de|du|des|mit|auf|на|с) |[,(\[]")
_PLURAL = re.compile(
    r"(?:[^suio']s|[^t]z|men|folk|kin|[ыи]|\b(?:squad|mob|team|pack|unit|regiment|herd|swarm|brood|band|host"
    r"|guard|infantry|cavalry|squadron|cohort|coven|militia|escouade|отряд)"
    r"|vermin|chosen|s errant|кавалерия|конница|пехота|гвардия|стража)$"
    r"|^(?:отряд|полк|стая|пара|дв[ае]|двое|три|трое|четыре|(?:пя|шес|девя|деся)ть|[а-я]+дцать|(?:во)?семь|сорок"
    r"|two|three|four|five|six|seven|eight|nine|ten) "
)
_ENDING = re.compile(r"(?<=\w\w)(?:ie|ve|fe?|y|s{0,2}e|[аиыяь])?[sz]{0,2}$")


@lru_cache(maxsize=64)  # a unit's name is asked about at each of its rows
def is_plural(name: str) -> bool:
    """ "Knights of the Realm" and "Scout Squad" are, and "Lord of Rats" is not."""
    return bool(_PLURAL.search(_QUALIFIER.split(name.casefold(), maxsplit=1)[0].strip()))


@lru_cache(maxsize=64)
def singulars(name: str) -> tuple[str, ...]:
    """Each word as its singular and plural share it."""
    words = re.findall(r"\w{3,}", name[: limits.NAME].casefold())
    return tuple(
        _ENDING.sub("", re.sub("men$", "man", word)) for word in words if word not in ("the", "with", "and")
    )
