"""Finding entries of the log by their words, without putting the whole log into words at every action."""

import threading
import time
from weakref import WeakKeyDictionary

from campaign_kit.keeper import Keeper
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.words import Voice, say

_WHILE_OTHERS_WAIT_SECONDS = 0.03
_BETWEEN_RESTS = 10  # entries


class _Wording:
    """What each entry says in one voice. All the searches of a campaign share it."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self._texts: dict[int, tuple[Entry, str]] = {}
        self._reader: threading.Thread | None = None

    def knows(self, entry: Entry) -> bool:
        return entry.revision in self._texts and self._texts[entry.revision][0] is entry

    def of(self, entry: Entry, history: History) -> str:
        if not self.knows(entry):
            lines = [say(line.message, self.voice) for line in history.told(entry).lines]
            self._texts[entry.revision] = (
                entry,
                "\n".join((entry.author.name, entry.reason, *lines)).casefold(),
            )
        return self._texts[entry.revision][1]

    def read_the_rest(self, keeper: Keeper) -> None:
        if self._reader is None:
            self._reader = threading.Thread(target=self._read, args=[keeper], daemon=True)
            self._reader.start()

    def _read(self, keeper: Keeper) -> None:
        for entry in reversed(keeper.store.entries):
            if keeper.store.closed:
                return
            self.of(entry, keeper.store.history)
            if entry.revision % _BETWEEN_RESTS == 0:
                time.sleep(0)  # presses come first
        self._reader = None
        keeper.changes += 1


_wordings: WeakKeyDictionary[Keeper, dict[str, _Wording]] = WeakKeyDictionary()


class Search:
    """Looks at each entry once: the new ones as they come, and the old ones as far back as is asked."""

    _last: Entry
    _unread: int

    def __init__(self, keeper: Keeper, voice: Voice, turn: int | None, words: str) -> None:
        self.terms = (voice, turn, words)
        self.unfinished = False  # a thread is reading on, and the campaign's views will be told
        self._keeper, self._turn, self._wanted = keeper, turn, words.casefold()
        wordings, language = _wordings.setdefault(keeper, {}), voice.language
        if language not in wordings or wordings[language].voice is not voice:
            wordings[language] = _Wording(voice)
        self._wording = wordings[language]
        self._start(keeper.store.history)

    def newest(self, count: int, history: History) -> list[Entry]:
        entries, last = history.entries, self._last
        if last.revision > history.revision or entries[last.revision] is not last:
            self._start(history)
        self._found[:0] = [each for each in entries[: self._last.revision : -1] if self._matches(each)]
        self._last, self.unfinished = entries[-1], False
        until = time.thread_time() + _WHILE_OTHERS_WAIT_SECONDS
        while self._unread and len(self._found) < count:
            entry = entries[self._unread - 1]
            if self._wanted and not self._wording.knows(entry) and time.thread_time() > until:
                self.unfinished = True
                self._wording.read_the_rest(self._keeper)
                break
            self._unread -= 1
            if self._matches(entry):
                self._found.append(entry)
        return [history.told(each) for each in self._found[:count]]

    def _start(self, history: History) -> None:
        self._found: list[Entry] = []
        self._last = history.entries[-1]
        self._unread = len(history.entries)  # how many of the oldest

    def _matches(self, entry: Entry) -> bool:
        if self._turn not in (None, entry.turn) or not (entry.lines or entry.target is not None):
            return False
        return not self._wanted or self._wanted in self._wording.of(entry, self._keeper.store.history)
