"""Orders that are not played yet. They live in private/, which no export includes."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from campaign_kit.rules.badlands.orders import TurnOrders

from .files import patiently, unreadable, write_privately
from .folder import PRIVATE

_log = logging.getLogger(__name__)


def _file(folder: Path) -> Path:
    return folder / PRIVATE / "orders.json"


def read_orders(folder: Path) -> tuple[TurnOrders, ...]:
    """A damaged file is set aside: players can give their orders again, and the campaign must open."""
    try:
        return msgspec.json.decode(patiently(_file(folder).read_bytes), type=tuple[TurnOrders, ...])
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except OSError as error:
        raise unreadable(_file(folder), error) from error
    except (ValueError, msgspec.DecodeError) as error:
        _log.warning("The orders in advance in %s cannot be read: %s", _file(folder), error)
        with suppress(OSError):
            _file(folder).replace(_file(folder).with_name("orders-damaged.json"))
        return ()


def write_orders(folder: Path, orders: Iterable[TurnOrders]) -> None:
    write_privately(_file(folder), msgspec.json.encode(tuple(orders)))
