"""Names for generated places, which a player can say aloud and type on a phone."""

from itertools import product
from random import Random
from typing import Literal

Names = Literal["land", "stars"]

# Any beginning goes with any ending.
_PARTS = {
    ("land", "en"): (
        "Alder Ash Amber Black Bram Cold Crow Dun Elder Ember Fal Fox Frost Glen Gold Grey Har Hazel High "
        "Iron Kings Lark Long Mist North Oak Raven Red Rook Salt Silver Stone Storm Thorn West Wolf",
        "barrow bridge brook bury cliff cross dale fell field ford gate haven holm march mere moor stead "
        "vale watch wick",
    ),
    ("land", "ru"): (
        "Бело Буре Верхне Ветро Волко Высоко Горно Грозо Дальне Дубо Железно Звени Зелено Злато Камено "
        "Красно Криво Круто Ледо Лисо Медно Мокро Нижне Ново Остро Светло Северо Серо Сине Соле Старо "
        "Сухо Темно Тихо Черно Ясно",
        "бор брод водье горье град дол камск кряж лесье лог лучье морье мостье полье речье славль стан "
        "холмье цветье яр",
    ),
    ("stars", "en"): (
        "Ald Ant Arx Bel Bor Cald Cyr Dral Dem Eld Erid Fen Gal Gor Hal Hesp Ix Jov Kar Kest Lyr Mal Mer "
        "Nov Ob Orm Pell Quor Rig Sab Tal Tyr Umbr Vesp Vor Zen",
        "ara axis ea eon eris essa ia ion ica ides ima ira ius olis on ora os una us yx",
    ),
    ("stars", "ru"): (
        "Альд Ант Аркс Бел Бор Кальд Цир Драл Дем Эльд Эрид Фен Гал Гор Хал Гесп Икс Йов Кар Кест Лир Мал "
        "Мер Нов Об Орм Пелл Квор Риг Саб Тал Тир Умбр Весп Вор Зен",
        "ара аксис ея еон ерис есса ия ион ика ида има ира ий олис он ора ос уна ус икс",
    ),
}


def invented(count: int, lots: Random, names: Names = "land", language: str = "en") -> list[str]:
    """No beginning comes twice until all have come once, so few names look alike."""
    starts, ends = (lots.sample(words, len(words)) for words in map(str.split, _PARTS[names, language]))
    rounds = product(range(len(ends)), enumerate(starts))
    return [start + ends[(turn + at) % len(ends)] for turn, (at, start) in rounds][:count]
