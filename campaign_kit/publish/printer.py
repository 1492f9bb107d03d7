"""Makes exports for a server, as a process of its own. It ends when its input does."""

import gzip
import pickle
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.storage.entries import Entry, decode, sharing
from campaign_kit.storage.history import History
from campaign_kit.storage.journal import Head
from campaign_kit.storage.store import Store

from .export import publication

_COMPRESSED_ALREADY = ("png", "xlsx", "zip")


class _Told(Store):
    def refresh(self) -> bool:
        return False  # the journal is left alone


def main() -> None:
    """Reads pickles: batches of new entries up to an empty one, and then which export is wanted."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this process
    history = History()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            history = history.extended(list(sharing(_news())))
            folder, ending, language = pickle.load(sys.stdin.buffer)
            keeper = Keeper(_Told(folder, history, Head(), None))
            pickle.dump(_answer(keeper, ending, language), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _news() -> Iterator[Entry]:
    while batch := pickle.load(sys.stdin.buffer):
        yield from map(decode, msgspec.json.decode(batch, type=list[msgspec.Raw]))


def _answer(keeper: Keeper, ending: str, language: str) -> object:
    try:
        data = publication(keeper, ending, language)
    except CampaignError as error:
        return error.message
    return data, None if ending.endswith(_COMPRESSED_ALREADY) else gzip.compress(data, 6)
