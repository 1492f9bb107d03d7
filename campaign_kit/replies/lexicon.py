"""A reply's words, and reading them whatever the language, letter case and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TypeVar

from babel.dates import get_month_names

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.words import LANGUAGES, catalogue

T = TypeVar("T")
Words = tuple[str, ...]

STANDING = tuple(slot.opening for each in SYSTEMS.values() if each.orders for slot in each.orders.standing)
KINDS = ("battle", "story", "army", "question", "language", *STANDING)  # of line

# A score, a number, a word or a hex, or a picture such as an emoji. Punctuation is no word.
_WORD = re.compile(r"\d{1,9} ?[-‐-―−:] ?\d{1,9}|\d{1,9}|[^\W\d_]+\d*|[^\w\s!-~«»‐-‧№−]")
_SCORE = re.compile(r"(\d+) ?\D ?(\d+)")
# To fold both alphabets alike lets "Е5" and "Bоris" be read, whichever keyboard typed each letter.
_ALIKE = str.maketrans("авекмнорстхуёі", "abekmhopctxyei")
_RUSSIAN_ENDING = re.compile("(?i)(?<=..)(?:ом|ем|[аяыиуюеоьй]){1,3}$")


def fold(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().translate(_ALIKE)


def words_of(text: str) -> Words:
    return tuple(map(fold, _WORD.findall(unicodedata.normalize("NFC", text))))


@cache
def wordings(key: str) -> tuple[str, ...]:
    """In every language, the longest first."""
    listed = (each.strip() for language in catalogue()[f"reply_word.{key}"] for each in language.split(","))
    return tuple(sorted(listed, key=len, reverse=True))


@cache
def _spellings(key: str) -> tuple[Words, ...]:
    return tuple(map(words_of, wordings(key)))


@lru_cache(maxsize=512)
def _by_first_word(keys: tuple[str, ...]) -> dict[str, list[tuple[Words, str]]]:
    """The longest first."""
    found: dict[str, list[tuple[Words, str]]] = {}
    spelt = [(words, key) for key in keys for words in _spellings(key)]
    for words, key in sorted(spelt, key=lambda each: -len(each[0])):
        found.setdefault(words[0], []).append((words, key))
    return found


def is_worded(key: str) -> bool:
    return f"reply_word.{key}" in catalogue()


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.74) -> str | None:
    """The word that a slip of the thumb would have turned into this one."""
    by_fold = {fold(each): each for each in known}
    found = get_close_matches(fold(typed), by_fold, 1, cutoff) if 2 < len(typed) <= 40 else []
    return by_fold[found[0]] if found and found[0] != fold(typed) else None


def stems_of(text: str) -> Words:
    """The words without their Russian endings, so that "Бориса" is "Борис"."""
    return tuple(fold(_RUSSIAN_ENDING.sub("", word)) for word in _WORD.findall(text))


@cache
def _months() -> tuple[tuple[str, int], ...]:
    names = (each for language in LANGUAGES for each in get_month_names(locale=language).items())
    return tuple((words_of(name)[0], month) for month, name in names)


def month_in(text: str) -> int | None:
    """The first that is named, in full or by three letters or more."""
    words = (word for word in words_of(text) if len(word) > 2)
    return next((month for word in words for name, month in _months() if name.startswith(word)), None)


class Scanner:
    """Takes what it is asked for from the front of a line, or leaves the line as it was."""

    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFC", text)
        self._found = list(_WORD.finditer(self._text))
        self._words = tuple(fold(each[0]) for each in self._found)
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._words)

    @property
    def next(self) -> str:
        """As it was typed."""
        return self._found[self._at][0] if self else ""

    @property
    def left(self) -> Words:
        return self._words[self._at :]

    def _begins(self, words: Words) -> bool:
        return bool(words) and self._words[self._at : self._at + len(words)] == words

    def _between(self, first: int, last: int) -> str:
        return self._text[self._found[first].end() : self._found[last].start()]

    def _says(self, words: Words) -> bool:
        """In one breath: "lost; duel Grim" does not say "lost duel"."""
        return self._begins(words) and not re.search(
            "[,;]", self._between(self._at, self._at + len(words) - 1)
        )

    @property
    def runs_on(self) -> bool:
        """Whether a word follows the last one taken, with only a space between."""
        return bool(self) and self._at > 0 and self.gap.isspace()

    @property
    def gap(self) -> str:
        """What stands between the last word taken and the next."""
        start = self._found[self._at - 1].end() if self._at else 0
        return self._text[start : self._found[self._at].start() if self else None]

    def sees(self, *keys: str) -> bool:
        return self._longest(keys) is not None

    def _longest(self, keys: tuple[str, ...]) -> tuple[Words, str] | None:
        fitting = _by_first_word(keys).get(self._words[self._at], ()) if self else ()
        return next((each for each in fitting if self._says(each[0])), None)

    def sees_name(self, names: Iterable[str], *, loosely: bool = False) -> bool:
        """`loosely`, by its first word in any Russian case."""
        if loosely:
            return any(stems_of(name)[:1] == stems_of(self.next) for name in names)
        return any(self._begins(words_of(name)) for name in names)

    def take(self) -> str:
        typed = self.next
        self._at += 1
        return typed

    def catch_up(self, ahead: "Scanner") -> None:
        """With a copy that has read on."""
        self._at = len(self._words) - len(ahead.left)

    def was(self, key: str) -> bool:
        """Whether the word last taken is such a one."""
        return self._words[self._at - 1 : self._at] in _spellings(key)

    def is_only(self, *keys: str) -> bool:
        """Whether all that is left is such words, or says nothing."""
        while self and ((keys and self.word(*keys)) or self.skip()):
            pass
        return not self

    def word(self, *keys: str) -> str | None:
        """The key of the longest wording that comes next."""
        words, key = self._longest(keys) or ((), None)
        self._at += len(words)
        return key

    def number(self) -> int | None:
        if not self.next.isdecimal():
            return None
        self._at += 1
        return int(self._words[self._at - 1])

    def score(self) -> tuple[int, int] | None:
        if self.next.isdecimal() or not (found := _SCORE.fullmatch(self.next)):
            return None
        self._at += 1
        return int(found[1]), int(found[2])

    def hex(self, *, spaced: bool = False) -> str | None:
        """With `spaced`, also as a phone may correct it: "E 5"."""
        for length in (1, 2) if spaced else (1,):
            if re.fullmatch(r"[a-z]{1,2}\d{1,3}", name := "".join(self.left[:length])):
                self._at += length
                return name.upper()
        return None

    def name(self, names: Iterable[tuple[str, T]], *, loosely: bool = True) -> T | None:
        """The longest of these names. `loosely` also takes one's first words, or another Russian case."""
        known = list(names)
        lengths = [len(words) if self._begins(words := words_of(name)) else 0 for name, _ in known]
        if loosely and not any(lengths):
            typed = stems_of(self._text[self._found[self._at].start() :]) if self else ()
            lengths = [_in_common(typed, stems_of(name)) for name, _ in known]
        if not (longest := max(lengths, default=0)):
            return None
        fitting: Mapping[T, str] = {
            meant: name for (name, meant), length in zip(known, lengths, strict=True) if length == longest
        }
        if len(fitting) > 1:
            listed = tuple(name for name, meant in known if meant in fitting)
            raise CampaignError("command.which_option", options=tuple(dict.fromkeys(listed)))
        self._at += longest
        return next(iter(fitting))

    def rest(self) -> str:
        """All that is left, as it was typed."""
        start = self._found[self._at - 1].end() if self._at else 0
        self._at = len(self._words)
        return self._text[start:].strip(" :;,")

    def until(self, *keys: str) -> str:
        """What was typed before one of these words, which is left to be read."""
        first = self._at
        while self and not self.sees(*keys):
            self._at += 1
        if self._at == first:
            return ""
        end = self._found[self._at].start() if self else None
        return self._text[self._found[first].start() : end].strip(" :;,")

    def skip(self) -> bool:
        """Past a word that says nothing, or an emoji."""
        if self and not self.next[0].isalnum():
            self._at += 1
            return True
        return self.word("filler", "thanks") is not None

    def finish(self) -> None:
        """Whatever is left of a line that has been read must be a courtesy."""
        while self:
            self.pass_over()

    def pass_over(self) -> None:
        """A word that its line has no use for refuses the line, since it may be a "not"."""
        if not self.skip():
            raise CampaignError("replies.unknown_word", word=self.next[:40])


def mentions(text: str, *keys: str) -> bool:
    (words := Scanner(text)).until(*keys)
    return bool(words)


def _in_common(typed: Words, name: Words) -> int:
    same = next((at for at, pair in enumerate(zip(typed, name, strict=False)) if pair[0] != pair[1]), None)
    length = min(len(typed), len(name)) if same is None else same
    return 0 if name[:length] in _spellings("filler") else length
