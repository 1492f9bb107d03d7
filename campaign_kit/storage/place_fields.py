"""What a row of a table, or a feature's properties, may say of a place, in either language."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.graph import folded
from campaign_kit.rules.core.layouts import Plot
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import TERRAINS, Terrain
from campaign_kit.words import catalogue

_HEADINGS = {
    "name": "name, names, place name, название, имя, наименование",
    # These stand for the name where there is no other.
    "place": "place, places, territory, territories, region, province, planet, world, location, title, "
    "место, территория, регион, провинция, область, район, планета, мир",
    "borders": "borders, border, borders on, borders with, neighbours, neighbors, neighbour, neighbor, "
    "adjacent, adjacent to, links, routes, connections, "
    "adjacencies, connected, exits, сосед, границы, граничит, граничит с, соседи, связи, пути",
    "x": "x, х",
    "y": "y, у",
    "longitude": "longitude, lon, lng, long, долгота",
    "latitude": "latitude, lat, широта",
    "worth": "worth, value, ценность, стоимость",
    "owner": "owner, owned by, held by, controlled by, player, владелец, хозяин, игрок",
    "terrain": "terrain, местность",
    "note": "note, notes, заметка, заметки, примечание",
}
FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split(", ")}
_OF_BORDERS = re.compile(
    r"(adjacent|neighbou?ring|bordering|connect(ed|s) to|linked to|next to|соседн\w+|смежн\w+)\b"
)
_NOTHING = re.compile(r"[-–—]*|n/?a|none|null|nobody|neutral|нет|никто|ничей|ничья|ничье", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")


def field_of(heading: str) -> str | None:
    """A remark in brackets, such as "Worth (points)", is no part of a heading."""
    words = folded(re.sub(r"[(\[].*", "", heading[:100], flags=re.DOTALL))
    return FIELDS.get(words) or ("borders" if _OF_BORDERS.match(words) else None)


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell.strip()))


@contextmanager
def blaming(key: str, number: int) -> Iterator[None]:
    """Says which row or feature a fault is in."""
    try:
        yield
    except (Refusal, CampaignError) as error:
        raise CampaignError(key, number=number, why=error.message) from None


def plot_of(code: str, name: str, cells: Mapping[str, str]) -> Plot:
    given = {field: cell for field, cell in cells.items() if not is_blank(cell)}
    return Plot(
        code,
        _terrain(given.get("terrain", "plains")),
        note=limits.clean_text(given.get("note", "")),
        worth=_worth(given["worth"]) if "worth" in given else None,
        name=unicodedata.normalize("NFC", limits.clean_name(name)),
        owner=limits.optional_name(given.get("owner", "")),
    )


def decimal_mark(cells: Sequence[str]) -> str:
    """The one that these numbers use, or "" if 1,200 or 1.200 among them could be read either way."""
    plain = [_digits(each) for each in cells if not _EITHER_WAY.fullmatch(_digits(each))]
    if marks := {found[1] for each in plain if (found := re.search(r"([.,])\d+$", each))}:
        return marks.pop() if len(marks) == 1 else ""
    # Thousands would have hundreds beside them.
    if any(re.search(r"\d{3}", each) for each in plain):
        return ""
    return "," if any("," in each for each in cells) else "."


def number_in(cell: str, decimal_mark: str = "") -> float:
    text = _digits(cell)
    if found := _EITHER_WAY.fullmatch(text):
        if not decimal_mark:
            raise CampaignError("place_table.two_readings", value=cell[:40])
        text = text if found[1] == decimal_mark else text.replace(found[1], "")
    elif found := _GROUPED.fullmatch(text):
        text = text.replace(found[1], "")
    if len(text) > 40 or not _NUMBER.fullmatch(text := text.replace(",", ".")):
        raise CampaignError("place_table.not_a_number", value=cell[:40])
    return float(text)


def _digits(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:100]).strip().replace("−", "-")
    return re.sub(r"(?<=\d)[\s'’](?=\d{3})|°", "", text)


def _worth(cell: str) -> int:
    number = number_in(cell)
    return limits.whole_number(int(number) if number.is_integer() else number, 0, limits.WORTH)


def _terrain(cell: str) -> Terrain:
    for terrain in TERRAINS:
        words = (terrain, *catalogue()[f"terrain.{terrain}"])
        if folded(cell).removesuffix("s") in (folded(each).removesuffix("s") for each in words):
            return terrain
    raise CampaignError("place_table.unknown_terrain", value=cell[:40], known=TERRAINS)


class Gazetteer:
    """Finds the places that a list of borders names, by their order in the file."""

    def __init__(self, names: Sequence[str], aliases: Mapping[str, int] | None = None) -> None:
        self._names = names
        self._numbers = {**(aliases or {}), **{folded(name): number for number, name in enumerate(names)}}
        self._most_commas = max(len(re.findall("[,;|]", name)) for name in names)

    def find(self, name: str) -> int:
        if (number := self._numbers.get(folded(name[:200]))) is not None:
            return number
        if near := get_close_matches(folded(name[:200]), self._numbers, 1, 0.75):
            raise CampaignError(
                "place_table.near_border", name=name[:40], meant=self._names[self._numbers[near[0]]]
            )
        raise CampaignError("place_table.unknown_border", name=name[:40])

    def listed(self, cell: str) -> list[int]:
        """Names are apart by commas, semicolons or lines, and may hold commas themselves."""
        cell = limits.clean_text(cell)
        pieces = [
            (each[0], each.start(), each.end()) for each in re.finditer(r"[^,;|\n]*[^,;|\s][^,;|\n]*", cell)
        ]
        found, at = [], 0
        while at < len(pieces):
            for last in range(min(at + self._most_commas, len(pieces) - 1), at, -1):
                if self._is_one_name(joined := cell[pieces[at][1] : pieces[last][2]].strip()):
                    parts = (folded(each) in self._numbers for each, *_ in pieces[at : last + 1])
                    if all(parts) and not re.search('[;|\n"]', cell):
                        raise CampaignError("place_table.one_or_two", name=joined[:100])
                    found.append(self.find(joined))
                    at = last
                    break
            else:
                if folded(name := pieces[at][0].strip()) in self._numbers or not is_blank(name.strip("[]")):
                    found.append(self.find(name))
            at += 1
        return found

    def _is_one_name(self, text: str) -> bool:
        number = self._numbers.get(folded(text))
        marks = re.compile(r"[,;|\n]")
        return number is not None and marks.findall(self._names[number]) == marks.findall(text)
