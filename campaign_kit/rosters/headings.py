"""The words that people put at the top of a roster's columns, and on its rows that are not units."""

import re
from typing import Literal

Kind = Literal[
    "unit", "name", "models", "number", "points", "total", "each", "role", "equipment", "notes", "title",
    "character",
]  # fmt: skip

_HEADINGS: dict[Kind, str] = {
    "unit": "unit, units, unit name, regiment, regiments, squad, troops, entry, selection, "
    "name of unit, отряд, отряды, название отряда, наименование отряда, юнит, юниты, название юнита, "
    "подразделение, полк",
    # The unit, unless another column is; then the player's own name for it.
    "name": "name, model, название, наименование, имя, модель",
    "models": "models, model count, models count, number of models, no of models, num models, "
    "unit size, count, quantity, qty, amount, figures, minis, miniatures, "
    "total models, of models, "
    "модели, моделей, количество, кол во, колво, кол, количество моделей, кол во моделей, "
    "число моделей, численность, размер отряда, миниатюры, миниатюр, шт",
    # The models, unless another column is, or this one only numbers the rows.
    "number": "#, №, no, nr, n, num, number, size, strength, unit strength, число, номер, размер, п п",
    "points": "points, point, pts, pt, cost, costs, price, value, points cost, point cost, pts cost, "
    "points value, point value, unit cost, unit points, cost in points, очки, очков, оч, стоимость, цена, "
    "стоимость в очках, цена в очках, стоимость отряда, цена отряда, количество очков, кол во очков, птс, "
    "поинты, баллы",
    "total": "total, total points, total pts, total cost, points total, subtotal, sum, итого, итог, всего, "
    "сумма, всего очков, итого очков, сумма очков, общая стоимость",
    "each": "each, per model, ppm, points per model, pts per model, cost per model, price per model, "
    "points each, pts each, cost each, за модель, очков за модель, очки за модель, цена за модель, "
    "стоимость за модель, цена модели, стоимость модели",
    "role": "role, category, type, unit type, troop type, slot, section, роль, категория, тип, тип отряда, "
    "слот, раздел",
    "equipment": "equipment, gear, wargear, kit, options, upgrades, weapons, armour, armor, magic items, "
    "items, command, mount, loadout, снаряжение, экипировка, вооружение, оружие, броня, опции, улучшения, "
    "магические предметы, предметы",
    "notes": "notes, note, comment, comments, remarks, description, заметки, заметка, примечание, "
    "примечания, комментарий, комментарии, описание",
    "title": "own name, custom name, nickname, title, собственное имя, свое имя, свое название, прозвище",
    "character": "character, is character, hero, персонаж, герой",
}
_KINDS = {word: kind for kind, words in _HEADINGS.items() for word in words.split(", ")}

_SECTIONS = re.compile(
    r"(lords|heroes|characters|core|special|rare|mercenaries|allies|battleline|leaders|лорды|герои|персонажи"
    r"|основа|ядро|основные|базовые|специальные|особые|редкие|наемники|союзники)"
    r"( units| choices| отряды| войска)?"
)
_COLUMN_GROUPS = re.compile(r"((unit|general|basic) )?(details|info|information|data|stats)|данные|сведения")
_TOTAL_WORD = re.compile(
    r"\b((sub ?)?totals?|sum|overall|totale|gesamt\w*|summe|razem|suma|итого?|подытог|всего|сумм[ае])\b"
)
_TOTAL_COMPANY = re.compile(
    r"\b(grand|army|list|roster|points?|pts|cost|value|models|units|of|for|the|in|used|spent"
    r"|\d+|общ\w+|по|за|в|армии|очк\w+|моделей)\b"
)
_BUDGET = re.compile(
    r"((points?|pts) )?(limit|remaining|left|spare|unspent|allowance|budget|лимит|остаток|осталось)"
    r"( (points|pts|очков))?"
)
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "+", "✓", "да", "истина"), True),
    **dict.fromkeys(("no", "n", "false", "0", "нет", "ложь"), False),
}


def kind_of(heading: str) -> Kind | None:
    """ "Points", "POINTS:", "Cost (pts)" and "Очки / Points" are all the same heading."""
    heading = re.sub(r"(?i)/ ?(?=(model|модель)\b)", " per ", heading[:100])
    whole = _words(heading)
    if re.search(r"\b((per|за) (model|модель|шт)|each)\b", whole):
        return "each"
    return _KINDS.get(whole) or _KINDS.get(whole.removeprefix("# ")) or _KINDS.get(_first_part(heading))


def is_section(label: str) -> bool:
    return bool(_SECTIONS.fullmatch(_first_part(label)))


def is_column_group(label: str) -> bool:
    """Whether a cell above the headings names some columns, and not the list."""
    return bool(kind_of(label) or _COLUMN_GROUPS.fullmatch(_words(label)))


def mentions_total(label: str) -> bool:
    return bool(_TOTAL_WORD.search(_words(label)))


def is_total(label: str) -> bool:
    """ "Grand total" is, and "Total Carnage" is not."""
    rest = _beside_total(label)
    return mentions_total(label) and (not rest or is_section(rest))


def is_total_of(label: str) -> bool:
    """As "Total for Marsh Folk" is."""
    total, *whose = re.split(r" (?:for|по|за|для) ", _words(label), maxsplit=1)
    return bool(whose) and is_total(total)


def ends_in_total(label: str) -> bool:
    """As "Marsh Folk army total" does."""
    return is_total(_words(label).rpartition(" ")[2])


def is_subtotal(label: str) -> bool:
    """ "Subtotal" or "Core total", which is not the whole list's."""
    return is_section(_beside_total(label)) or bool(re.search(r"\bsub|подытог", _words(label)))


def counts_heads(label: str) -> bool:
    """Whether it is a total of models or units, and not of points."""
    return bool({"models", "units", "моделей", "отрядов"} & set(_words(label).split()))


def is_budget(label: str) -> bool:
    return bool(_BUDGET.fullmatch(_words(label)))


def answer(cell: str) -> bool | None:
    return _ANSWERS.get(cell.casefold())


def _beside_total(label: str) -> str:
    return _TOTAL_COMPANY.sub("", _TOTAL_WORD.sub("", _words(label))).strip()


def _first_part(label: str) -> str:
    return _words(re.split(r"[(\[/]|, ?(?=(?:шт|очк|pts)\w*\.?$)", label)[0])


def _words(label: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", label[:100])
    return " ".join(re.findall(r"[^\W_]+|[#№]", spaced.casefold().replace("ё", "е")))
