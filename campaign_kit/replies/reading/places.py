"""Places' names in a line. The readers know only labels, so each name is first turned into its place's code.

A name in quotes is always a place, and that is how the program writes one. Without them the longest name is
taken. One that is also a word of its line, such as "Hold", is a place only after a word like "to" or "at".
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache
from sys import maxsize
from typing import NamedTuple

from campaign_kit.rules.core.atlas import Atlas
from campaign_kit.rules.core.graph import folded
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES, PlaceWord, voice_for, voice_of

from ..lexicon import Words, stems_of, wordings
from ..writing import spelling

QUOTED = re.compile(r"[“„«\"]([^“”„«»\"]{1,300})[”“»\"]")
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’ʼ`](?=[^\W_]))*")
_APART = re.compile(r"[,;/>→“”„«»\"\n]")
_NEAR = 0.78
_MOST_WORDS = 60  # of a line in which near names are looked for


class Mention(NamedTuple):
    """With no `place` it is only the map's word for one, such as "region"."""

    start: int
    end: int
    place: str = ""
    is_a_word: bool = False  # of its line, and so not taken for the place


class _Word(NamedTuple):
    start: int
    end: int
    exact: str
    stem: str


def _words_in(text: str, start: int = 0, end: int = maxsize) -> list[_Word]:
    return [_Word(*each.span(), *_keys(each[0])) for each in _WORD.finditer(text, start, end)]


@lru_cache(maxsize=8192)
def _keys(word: str) -> tuple[str, str]:
    return folded(word), "".join(stems_of(folded(word)))


def stems_in(texts: Iterable[str]) -> frozenset[str]:
    """What `Places` takes as a line's own words."""
    return frozenset(word.stem for text in texts for word in _words_in(text))


@cache
def stems_of_keys(*keys: str) -> frozenset[str]:
    return stems_in(each for key in keys for each in wordings(key))


@cache
def _pointers() -> frozenset[str]:
    last = (each.split()[-1] for key in ("to", "from", "towards", "at") for each in wordings(key))
    return frozenset(map(folded, last))


def _unlike(keyed: Iterable[tuple[Words, str]]) -> dict[Words, str]:
    """Without the keys that two places share."""
    pairs = list(keyed)
    counts = Counter(key for key, _ in pairs)
    return {key: place for key, place in pairs if key and counts[key] == 1}


class Places:
    """One map's names. `own` is the stems of the words that a line has another use for."""

    def __init__(self, atlas: Atlas, term: PlaceWord) -> None:
        self._names = {key: atlas.called(key) for key in atlas.ordered(atlas.ids) if atlas.called(key) != key}
        self._by_name = {folded(name): key for key, name in self._names.items()}
        spelt = {key: _words_in(name) for key, name in self._names.items()}
        self._exact = _unlike((tuple(each.exact for each in words), key) for key, words in spelt.items())
        self._declined = _unlike((tuple(each.stem for each in words), key) for key, words in spelt.items())
        self._first = {words[0].stem for words in spelt.values() if words}
        self._longest = max(map(len, spelt.values()), default=0)
        forms = (each for language in LANGUAGES for each in voice_for(language, place=term).forms.items())
        self._terms = {word for form, word in forms if re.fullmatch(r"places?(?!\.in$|\.from)\S*", form)}
        self.is_a_grid = term == "hex"

    def coded(self, text: str, own: Set[str] = frozenset(), *, alone: bool = False) -> str:
        """With `alone`, a name that is a whole item of a list is a place, whatever else it may be."""
        found = (each for each in self.mentions(text, own, alone=alone) if not each.is_a_word)
        return replaced(text, ((each, each.place or "hex") for each in found))

    def coded_as_written(self, text: str) -> str:
        """Of the program's own words, in which only what is in quotes is a place."""
        found = self._mentions(text, lambda start, end: self._terms_in(text, start, end))
        return replaced(text, ((each, each.place or "hex") for each in found))

    def mentions(self, text: str, own: Set[str] = frozenset(), *, alone: bool = False) -> list[Mention]:
        return self._mentions(text, lambda start, end: self._unquoted(text, start, end, own, alone))

    def _mentions(self, text: str, unquoted: Callable[[int, int], Iterable[Mention]]) -> list[Mention]:
        if self.is_a_grid:
            return []
        quotes = ((each, self._by_name.get(folded(each[1]))) for each in QUOTED.finditer(text))
        found, start = [], 0
        for quoted in (Mention(*each.span(), place) for each, place in quotes if place):
            found += [*unquoted(start, quoted.start), quoted]
            start = quoted.end
        return _with_terms_joined(text, [*found, *unquoted(start, len(text))])

    def _terms_in(self, text: str, start: int, end: int) -> Iterator[Mention]:
        words = _words_in(text, start, end)
        return (Mention(each.start, each.end) for each in words if each.exact in self._terms)

    def _unquoted(self, text: str, start: int, end: int, own: Set[str], alone: bool) -> Iterator[Mention]:
        words, at = _words_in(text, start, end), 0
        while at < len(words):
            length, place = self._name_at(text, words, at)
            span = words[at].start, words[at + max(length, 1) - 1].end
            is_sure = bool(place) and (
                not self._reads_otherwise(text, words, at, length, own)
                or self._is_pointed_at(text, words, at)
                or (alone and _is_an_item(text, *span))
            )
            if place:
                yield Mention(*span, place, not is_sure)
            if not is_sure and words[at].exact in self._terms:
                yield Mention(words[at].start, words[at].end)
            at += length if is_sure else 1

    def _name_at(self, text: str, words: list[_Word], at: int) -> tuple[int, str]:
        """The longest, in any Russian case. "Keep, Valley" is a list, unless the name has that comma."""
        for length in (
            range(min(self._longest, len(words) - at), 0, -1) if words[at].stem in self._first else ()
        ):
            run = words[at : at + length]
            place = self._exact.get(tuple(each.exact for each in run))
            if not place and sum(len(each.stem) for each in run) > 2:
                place = self._declined.get(tuple(each.stem for each in run))
            if place and set(_APART.findall(text, run[0].start, run[-1].end)) <= set(self._names[place]) - {
                ";"
            }:
                return length, place
        return 0, ""

    def _reads_otherwise(self, text: str, words: list[_Word], at: int, length: int, own: Set[str]) -> bool:
        """As the line's own words, perhaps with another place after them: "To Ashford"."""
        known = (each.stem in own or each.exact in self._terms for each in words[at : at + length])
        lead = next((index for index, is_known in enumerate(known) if not is_known), length)
        return lead == length or (lead > 0 and self._name_at(text, words, at + lead)[0] >= length - lead)

    def _is_pointed_at(self, text: str, words: list[_Word], at: int) -> bool:
        before = at - 1 - (at > 1 and words[at - 1].exact == "the")
        return (
            before >= 0
            and (words[before].exact in _pointers() or words[before].exact in self._terms)
            and not _APART.search(text, words[before].end, words[at].start)
        )

    def guesses(self, text: str, own: Set[str]) -> Iterator[str]:
        """What a refused line may have meant: its near names put right, and then a word as a name."""
        mended = replaced(text, ((each, self._written(each)) for each in self._near(text, own)))
        yield mended
        for each in [each for each in self.mentions(mended, own) if each.is_a_word][:-4:-1]:
            yield replaced(mended, [(each, self._written(each))])

    def _written(self, mention: Mention) -> str:
        return f"“{spelling(self._names[mention.place]) or mention.place}”"

    def _near(self, text: str, own: Set[str]) -> list[Mention]:
        words = _words_in(text)[:_MOST_WORDS] if self._names else []
        known = [each for each in self.mentions(text, own) if not each.is_a_word]
        strange = [w.stem not in own and not any(k.start <= w.start < k.end for k in known) for w in words]
        scored = []
        for at in range(len(words)):
            for end in range(at + 1, min(at + self._longest + 1, len(words)) + 1):
                start, stop = words[at].start, words[end - 1].end
                if _APART.search(text, start, stop):
                    break
                if any(strange[at:end]) and (like := self._like(folded(text[start:stop]))):
                    quoted = QUOTED.fullmatch(text, max(start - 1, 0), stop + 1)
                    scored.append((like[0], Mention(*(quoted.span() if quoted else (start, stop)), like[1])))
        found: list[Mention] = []
        for _, each in sorted(scored, reverse=True):
            if all(each.end <= other.start or other.end <= each.start for other in found):
                found.append(each)
        return sorted(found)

    def _like(self, typed: str) -> tuple[float, str] | None:
        """A name that is nearly this, or else the only one that has these words in it."""
        if near := get_close_matches(typed, self._by_name, 1, _NEAR):
            return SequenceMatcher(None, typed, near[0]).ratio(), self._by_name[near[0]]
        holding = [key for name, key in self._by_name.items() if f" {typed} " in f" {name} "]
        return (len(typed) / 1000, holding[0]) if len(holding) == 1 else None


def _is_an_item(text: str, start: int, end: int) -> bool:
    words = (each for key in ("or", "i_choose", "please", "thanks") for each in wordings(key))
    apart = rf"[,;/>.!]|\b(?i:{'|'.join(words)})\b"
    before, after = re.search(rf"(?:^|{apart})\s*$", text[:start]), re.match(rf"\s*(?:$|{apart})", text[end:])
    return bool(before and after)


def _with_terms_joined(text: str, mentions: list[Mention]) -> list[Mention]:
    """So that "region Old Ruins" is one."""
    found: list[Mention] = []
    for each in mentions:
        is_after_term = found and not found[-1].place and text[found[-1].end : each.start].isspace()
        is_joined = is_after_term and each.place and not each.is_a_word
        found.append(each._replace(start=found.pop().start) if is_joined else each)
    return found


def replaced(text: str, changes: Iterable[tuple[Mention, str]]) -> str:
    parts, start = [], 0
    for mention, words in changes:
        before, after = text[mention.start - 1 : mention.start], text[mention.end : mention.end + 1]
        parts += [text[start : mention.start], " " * before.isalnum(), words, " " * after.isalnum()]
        start = mention.end
    return "".join(parts) + text[start:]


def places_of(state: State) -> Places:
    return _places(state.atlas, voice_of(state, "en").place)


_places = lru_cache(maxsize=8)(Places)
