"""Names that heroes and regiments bear until their players think of better ones."""

from .state import State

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
    """In the alphabet of the player's own name. The lists' lengths are coprime, so names seldom repeat."""
    number, russian = len(state.heroes) + (state.about.seed or len(state.hexes)), _russian(state, player)
    return f"{_GIVEN[number * 7 % len(_GIVEN)][russian]} {_BYNAMES[number % len(_BYNAMES)][russian]}"


def regiment_name(state: State, player: int) -> str:
    return f"Ветераны хода {state.turn}" if _russian(state, player) else f"Veterans of Turn {state.turn}"
