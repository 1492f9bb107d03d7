"""Names that heroes and regiments bear until their players think of better ones."""

from collections import Counter
from itertools import chain, count, product

from ..core.state import State, numeral

_Names = tuple[tuple[str, str], ...]

_GIVEN = (
    ("Aldric", "Альдрик"), ("Brenna", "Бренна"), ("Corvin", "Корвин"), ("Dagmar", "Дагмар"),
    ("Edrik", "Эдрик"), ("Falka", "Фалька"), ("Gorm", "Горм"), ("Hedda", "Хедда"), ("Ivor", "Ивор"),
    ("Jorunn", "Йорунн"), ("Kasimir", "Казимир"), ("Livia", "Ливия"), ("Marek", "Марек"), ("Nessa", "Несса"),
    ("Osric", "Осрик"), ("Petra", "Петра"), ("Ragnar", "Рагнар"), ("Sigrid", "Сигрид"),
    ("Torvald", "Торвальд"), ("Ulla", "Улла"), ("Varg", "Варг"), ("Yrsa", "Ирса"), ("Zoran", "Зоран"),
)  # fmt: skip
_BYNAMES = (
    ("Ironhand", "Железная Рука"), ("Greycloak", "Серый Плащ"), ("Wolfsbane", "Гроза Волков"),
    ("Blackspear", "Чёрное Копьё"), ("Stoneheart", "Каменное Сердце"), ("Redmane", "Рыжая Грива"),
    ("Longstride", "Широкий Шаг"), ("Coldeye", "Холодный Глаз"), ("Oakshield", "Дубовый Щит"),
    ("Crowfeather", "Воронье Перо"), ("Saltwind", "Солёный Ветер"), ("Brightblade", "Светлый Клинок"),
    ("Dustwalker", "Пыльный След"),
)  # fmt: skip


def _russian(state: State, player: int) -> bool:
    return any("а" <= letter <= "я" for letter in state.name(player).lower())


def hero_name(state: State, player: int) -> str:
    """In the alphabet of the player's own name, and as unlike every other hero's as the lists allow."""
    start, russian = len(state.heroes) + (state.about.seed or len(state.hexes)), _russian(state, player)
    taken = {hero.name for hero in state.heroes.values()}
    used = Counter(part for name in taken for part in name.partition(" ")[::2])

    def least_used(names: _Names, first: int) -> list[tuple[str, str]]:
        first %= len(names)
        return sorted(names[first:] + names[:first], key=lambda pair: used[pair[0]] + used[pair[1]])

    given, bynames = least_used(_GIVEN, start * 7), least_used(_BYNAMES, start)
    endings = chain([""], (f" {numeral(generation)}" for generation in count(2)))
    spellings = (
        (f"{first[0]} {second[0]}{ending}", f"{first[1]} {second[1]}{ending}")
        for ending in endings
        for first, second in product(given, bynames)
    )
    return next(names[russian] for names in spellings if taken.isdisjoint(names))


def regiment_name(state: State, player: int) -> str:
    return f"Ветераны хода {state.turn}" if _russian(state, player) else f"Veterans of Turn {state.turn}"
