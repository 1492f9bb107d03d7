"""When a message was sent, as far as its app tells. Times are the organiser's own, as her apps show them."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from ..lexicon import month_in

# To the minute. "3/4" is two days, so there are two readings: with the day first, and with the month first.
Sent = tuple[datetime, datetime]

TIME = r"(?:[AP]M )?\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?(?:[ap]\.? ?m\.?|[дп]п|утра|дня|вечера|ночи))?"
_AFTERNOON = re.compile(r"p\.? ?m|пп|дня|вечера", re.IGNORECASE)
_MORNING = re.compile(r"a\.? ?m|дп|утра|ночи", re.IGNORECASE)
_DAYS_AGO = {"": 0, "today": 0, "сегодня": 0, "yesterday": 1, "вчера": 1}


def is_before(one: Sent | None, other: Sent | None) -> bool:
    """Only if that is sure."""
    return bool(one and other and one[0] < other[0] and one[1] < other[1])


def sent_at(day: str, clock: str, today: date) -> Sent | None:
    """With no `day` it was today."""
    hour, minute = map(int, re.findall(r"\d+", clock)[:2])
    if (is_late := _AFTERNOON.search(clock)) or _MORNING.search(clock):
        hour = hour % 12 + 12 * bool(is_late)
    if not (days := _days(day, today)) or hour > 23 or minute > 59:
        return None
    return datetime.combine(days[0], time(hour, minute)), datetime.combine(days[-1], time(hour, minute))


def _days(typed: str, today: date) -> list[date]:
    if typed.lower() in _DAYS_AGO:
        return [today - timedelta(_DAYS_AGO[typed.lower()])]
    numbers = [int(each) for each in re.findall(r"\d+", typed)]
    if month := month_in(typed):
        numbers.insert(1, month)
    elif len(numbers) == 3 and numbers[0] > 31:
        numbers.reverse()
        month = numbers[1]
    if len(numbers) < 2:
        return []
    first, second, *year = numbers
    found = []
    for day, of in ((first, second), (second, first))[: 1 if month or "." in typed else 2]:
        last_such = today.year - ((of, day) > (today.month, today.day + 1))
        with suppress(ValueError):
            found.append(date(2000 + year[0] % 100 if year else last_such, of, day))
    return found
