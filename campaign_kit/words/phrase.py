"""A phrase of the catalogue, cut at its values and with a voice's terms put in."""

import re
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from .voice import Voice

_TERM = re.compile(r"\[([A-Za-z][a-z. ]*)\]")


class Piece(NamedTuple):
    """Words, and the value that follows them: shown by `spec`, or as the one of `forms` that it counts."""

    words: str
    field: str | None
    spec: str
    forms: tuple[str, ...]


@lru_cache(maxsize=16384)
def pieces(phrase: str, voice: Voice) -> tuple[Piece, ...]:
    """Terms go in last, so that a brace or a bar in a club's name is not read as part of the phrase."""

    def worded(words: str) -> str:
        return _TERM.sub(lambda found: voice.term(found[1]), words)

    return tuple(
        Piece(worded(words), field, "", tuple(map(worded, spec.split("|"))))
        if spec and "|" in spec
        else Piece(worded(words), field, spec or "", ())
        for words, field, spec, _ in Formatter().parse(phrase)
    )
