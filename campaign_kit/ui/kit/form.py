"""What a press brings from the browser. None of it is trusted, so each value is asked for by its kind."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.messages import Message, Refusal, Value, message
from campaign_kit.rules.core.state import State

from .uploads import MOST_FILES, Upload, Uploads, check_size

T = TypeVar("T")


class FieldError(CampaignError):
    """An error that is shown beside one field."""

    def __init__(self, field: str, why: Message | str, /, **values: Value) -> None:
        super().__init__(why, **values)
        self.field = field


class Unconfirmed(CampaignError):
    """A question. If the answer is yes, the browser makes the same press again."""


def go_on_anyway(doubt: Message | None) -> Message | None:
    return doubt and message("doubt.go_on", why=doubt)


class Typed:
    """Values as somebody typed them, by the name of their field."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def __contains__(self, field: str) -> bool:
        """Whether the field is filled in."""
        value = self._one(field)
        return value is not None and str(value).strip() != ""

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    @contextmanager
    def about(self, field: str) -> Iterator[None]:
        """Errors raised inside are shown beside this field."""
        try:
            yield
        except (CampaignError, Refusal) as error:
            raise FieldError(field, error.message) from None

    def text(self, field: str) -> str:
        value = self._one(field)
        with self.about(field):
            return limits.clean_text("" if value is None else str(value))

    def pasted(self, field: str) -> str:
        """Text just as it came, leading tabs and all, for a reader that has limits of its own."""
        return str(self._one(field) or "")

    def name(self, field: str) -> str:
        """One line, not empty."""
        with self.about(field):
            return limits.clean_name(self.text(field))

    def number(self, field: str, low: int = 0, high: int = 2**53) -> int:
        if field not in self:
            raise FieldError(field, "kit.number_needed")
        return self._number(field, self._one(field), low, high)

    def optional_number(self, field: str, low: int = 0, high: int = 2**53) -> int | None:
        return self.number(field, low, high) if field in self else None

    def hex(self, field: str, state: State) -> str:
        """The name of one of the map's hexes, however it was typed."""
        with self.about(field):
            return state.find("hexes", state.atlas.named(self.text(field))).id

    def optional_hex(self, field: str, state: State) -> str | None:
        return self.hex(field, state) if field in self else None

    def dice(self, field: str) -> tuple[int, ...]:
        """Every digit is a die, so 4 2, 4,2 and 42 are the same."""
        faces = re.sub(r"[\s,;.+/-]", "", self.text(field))
        for face in faces:
            if face not in "123456":
                raise FieldError(field, "refusal.bad_die", value=face)
        return tuple(map(int, faces))

    def flag(self, field: str) -> bool:
        return bool(self._one(field))

    def choice(self, field: str, among: Iterable[T]) -> T:
        """The one of `among` that was picked. None is picked by an empty value."""
        picked = self.text(field)
        for option in among:
            if ("" if option is None else str(option)) == picked:
                return option
        raise FieldError(field, "kit.choice_needed")

    def texts(self, field: str) -> list[str]:
        """Every value with this name, such as the ticked boxes of a group."""
        with self.about(field):
            return [limits.clean_text(str(value)) for value in self._all(field)]

    def numbers(self, field: str, low: int = 0, high: int = 2**53) -> list[int]:
        return [self._number(field, text, low, high) for text in self.texts(field) if text]

    def _all(self, field: str) -> list[Any]:
        value = self._values.get(field, [])
        return value if isinstance(value, list) else [value]

    def _one(self, field: str) -> Any:
        values = self._all(field)
        return values[-1] if values else None

    def _number(self, field: str, value: object, low: int, high: int) -> int:
        digits = "".join(str(value).split()).replace("−", "-")
        with self.about(field):
            return limits.whole_number(
                int(digits) if re.fullmatch(r"[-+]?[0-9]{1,18}", digits) else str(value), low, high
            )


class Form(Typed):
    """One press: its form's fields and files, with the values that `does(...)` gave its button and form."""

    def __init__(self, values: Mapping[str, Any], was: Mapping[str, Any], uploads: Uploads) -> None:
        super().__init__(values)
        self._was = was
        self._uploads = uploads
        self.files_read: list[Upload] = []

    def confirm(self, question: Message | None) -> None:
        """Goes on only once this has been asked, and answered with yes."""
        if question and not self.flag("sure"):
            raise Unconfirmed(question)

    def file(self, field: str, limit: int) -> Upload:
        """The chosen file, of at most `limit` bytes. Where it is optional, ask `field in form` first."""
        if not (files := self.files(field, limit)):
            raise FieldError(field, "kit.file_needed")
        return files[-1]

    def files(self, field: str, limit: int) -> list[Upload]:
        tickets = [str(each.get("ticket")) for each in self._all(field) if isinstance(each, dict)]
        if len(tickets) > MOST_FILES:
            raise FieldError(field, "kit.too_many_files", most=MOST_FILES)
        files = []
        for ticket in tickets:
            if (upload := self._uploads.find(ticket)) is None:
                raise FieldError(field, "kit.file_unread")
            with self.about(field):
                check_size(upload.size, limit)
            files.append(upload)
        self.files_read += files
        return files

    def was(self, field: str) -> str | None:
        """What the field showed when typing began, to catch two edits of one value. None if untouched."""
        return str(self._was[field]) if field in self._was else None
