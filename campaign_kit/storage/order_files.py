"""Orders that are not played yet, and standing answers. They live in private/, which no export includes."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from campaign_kit.rules.badlands.orders import TurnOrders
from campaign_kit.rules.badlands.standing import StandingAnswers

from .files import patiently, unreadable, write_privately
from .folder import PRIVATE

_log = logging.getLogger(__name__)


def read_orders(folder: Path) -> tuple[TurnOrders, ...]:
    return _read(folder / PRIVATE / "orders.json", TurnOrders)


def write_orders(folder: Path, orders: Iterable[TurnOrders]) -> None:
    write_privately(folder / PRIVATE / "orders.json", msgspec.json.encode(tuple(orders)))


def read_standing(folder: Path) -> tuple[StandingAnswers, ...]:
    return _read(folder / PRIVATE / "standing.json", StandingAnswers)


def write_standing(folder: Path, answers: Iterable[StandingAnswers]) -> None:
    write_privately(folder / PRIVATE / "standing.json", msgspec.json.encode(tuple(answers)))


def _read(file: Path, record: Any) -> tuple[Any, ...]:
    """A damaged file is set aside: players can give their orders again, and the campaign must open."""
    try:
        return msgspec.json.decode(patiently(file.read_bytes), type=tuple[record, ...])
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except OSError as error:
        raise unreadable(file, error) from error
    except (ValueError, msgspec.DecodeError) as error:
        _log.warning("The orders in advance in %s cannot be read: %s", file, error)
        with suppress(OSError):
            file.replace(file.with_stem(f"{file.stem}-damaged"))
        return ()
