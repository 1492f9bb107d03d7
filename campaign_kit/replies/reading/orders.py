"""What an army's line says, and a standing answer's, by the slots that their game gives them."""

from copy import copy
from typing import Any, NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.orders import ANYONE, OrderRules, Slot, commanded
from campaign_kit.rules.core.records import BUILDINGS, Army
from campaign_kit.rules.core.state import State, numeral

from ..lexicon import Scanner, is_worded, mentions, words_of
from .lines import Written, names_a_hex
from .people import Person, everybody, player_in
from .places import places_of, stems_in, stems_of_keys
from .results import battle_meant

_BUILT = BUILDINGS[1:]  # all but a capital
_OF_AN_ORDER = (
    "to", "from", "tunnel", "stay", "challenge", "no_challenge", "anyone", "nobody", "else", "build", "take",
    "best", "nothing", "filler", "thanks", *_BUILT,
)  # fmt: skip


class ArmyLine(NamedTuple):
    """`stays` is whether it says so. One that `only_acts` has no move or challenge, and says what to do."""

    order: Any
    stays: bool
    only_acts: bool


def turn_named(line: Written) -> int | None:
    hint = Scanner(line.hint)
    hint.until("turn")
    return hint.number() if hint.word("turn") else None


def check_hint(state: State, army: Army, hint: str) -> None:
    """What stands in brackets before the colon is not played, so it must be no order."""
    coded = places_of(state).coded(hint, order_words(state))
    elsewhere = names_a_hex(" ".join(each for each in words_of(coded) if each != (army.hex or "").lower()))
    if elsewhere or mentions(hint, "challenge", "build", "take", "tunnel"):
        raise CampaignError("replies.in_brackets")


def army_meant(state: State, writer: Person, subject: str) -> Army:
    """By its number or its hex. An only army needs neither."""
    armies = commanded(state, writer.player)
    if not armies:
        raise CampaignError("replies.no_armies")
    *owner, last = words_of(subject) or ("",)
    last = last.replace("l", "i") if last.isalpha() else last
    found = [
        army
        for army in armies
        if not last or last in (numeral(army.number).lower(), str(army.number), (army.hex or "").lower())
    ]
    if len(found) != 1 or tuple(owner) not in ((), words_of(state.name(writer.player))):
        listed = tuple(numeral(army.number) for army in armies)
        raise CampaignError("replies.which_army", armies=listed)
    return found[0]


def order_words(state: State) -> frozenset[str]:
    """Those that an army's line has a use for, though a place be called so."""
    names = (*(each.name for each in everybody(state)), *state.own.buildable)
    return stems_of_keys(*_OF_AN_ORDER) | stems_in(names)


def read_army(state: State, army: Army, body: str) -> ArmyLine:
    rules, words = state.system.orders, Scanner(places_of(state).coded(body, order_words(state)))
    assert rules
    _skip_start(army, words)
    first = _PlanReader(state, rules, army, words).read()
    second: dict[str, Any] = {}
    if words.word("else"):
        second = _PlanReader(state, rules, army, words).read()
        if words or rules.goal(rules.plan(**first)) is None:
            raise CampaignError("replies.else_needs_a_move")
    if not first:
        raise CampaignError("replies.says_nothing")
    kinds = {slot.takes for slot in rules.slots if first.get(slot.name)}
    stays = any(slot.takes == "place" and first.get(slot.name, "") is None for slot in rules.slots)
    return ArmyLine(
        rules.record(army.id, rules.plan(**first), rules.plan(**second)), stays, kinds == {"word"}
    )


def _skip_start(army: Army, words: Scanner) -> None:
    """Of "from B2 to C3" or "B2 → C3"."""
    ahead = copy(words)
    ahead.word("from")
    if army.hex and ahead.hex() == army.hex:
        after = copy(ahead)
        while after and not after.sees("to") and after.skip():
            pass
        if after.sees("to") or after.hex():
            words.word("from")
            words.hex()


class _PlanReader:
    """Reads up to "else"."""

    def __init__(self, state: State, rules: OrderRules, army: Army, words: Scanner) -> None:
        self._state, self._rules, self._army, self._words = state, rules, army, words
        self._said: dict[str, Any] = {}

    def read(self) -> dict[str, Any]:
        readers = {"word": self._word, "place": self._place, "rival": self._rival, "flag": self._flag}
        slots = sorted(self._rules.slots, key=lambda slot: list(readers).index(slot.takes))
        while self._words and not self._words.sees("else"):
            if not any(readers[slot.takes](slot) for slot in slots):
                self._words.pass_over()
        return self._said

    def _note(self, slot: Slot | None, value: object) -> bool:
        if slot and self._said.setdefault(slot.name, value) != value:
            raise CampaignError("replies.said_twice")
        return True

    def _hex_next(self) -> str | None:
        """After "at", "the hex" and the like."""
        ahead, skipped = copy(self._words), 0
        while ahead and not (where := ahead.hex(spaced=ahead.next.isupper() or not skipped)):
            if not (ahead.word("to") or ahead.skip()):
                return None
            skipped += 1
        if ahead.left == self._words.left or not where:
            return None
        self._words.catch_up(ahead)
        return where

    def _place(self, slot: Slot) -> bool:
        words, army, place = self._words, self._army, self._said.get(slot.name, "")
        if where := words.hex():
            return (place is None and where == army.hex) or self._note(slot, where)
        if words.word("stay"):
            return self._stay(slot, self._hex_next() if words.runs_on else None)
        if not words.word(slot.opening):
            return False
        if where := self._hex_next():
            return (place is None and where == army.hex) or self._note(slot, where)
        if not words.sees("stay"):
            raise CampaignError("replies.hex_needed")
        return True

    def _stay(self, slot: Slot, where: str | None) -> bool:
        """To "hold E5" is to be there, unless it is another of his armies that is."""
        if where is None:
            return (bool(self._said.get(slot.name)) and self._words.was("hold")) or self._note(slot, None)
        if where == self._army.hex:
            return self._note(slot, None)
        if other := next(
            (each for each in self._state.in_field(self._army.player) if each.hex == where), None
        ):
            raise CampaignError("replies.other_army_there", hex=where, army=numeral(other.number))
        return self._note(slot, where)

    def _flag(self, slot: Slot) -> bool:
        if not self._words.word(slot.opening):
            return False
        if where := self._words.hex(spaced=True):
            self._note(self._rules.slot("place"), where)
        return self._note(slot, True)

    def _rival(self, slot: Slot) -> bool:
        words, state = self._words, self._state
        if words.word("no_challenge"):
            return self._note(slot, None)
        if not words.word(slot.opening):
            return False
        if not words.sees_name(each.name for each in state.players.values()):
            if where := self._hex_next():
                return self._attack(slot, where)
            if words.word("nobody"):
                return self._note(slot, None)
            tasks = [each for other in self._rules.slots for each in other.words(state) if is_worded(each)]
            if not words or words.word(ANYONE) or words.sees("else", "build", "thanks", *tasks):
                return self._note(slot, ANYONE)
        return self._note(slot, player_in(state, words))

    def _attack(self, slot: Slot, where: str) -> bool:
        """He goes there, and challenges the one rival whose army or land it is, if there is one."""
        state, army = self._state, self._army
        if where != army.hex or self._rules.goal(self._rules.plan(**self._said)):
            self._note(self._rules.slot("place"), where)
        owner = state.hexes[where].owner if where in state.hexes else None
        there = {each.player for each in state.armies_at(where)} - {army.player} or {owner} - {
            None,
            army.player,
        }
        return self._note(slot, there.pop() if len(there) == 1 else ANYONE) if there else True

    def _word(self, slot: Slot) -> bool:
        words, state = self._words, self._state
        own = [(name, name) for name in slot.words(state) if name in state.own.buildable]
        known = [each for each in slot.words(state) if is_worded(each)]
        if is_built := words.word(slot.opening):
            while not (words.sees(*known, *_BUILT) or words.sees_name(dict(own))) and words.skip():
                pass
        elif words.sees(*_BUILT) and (words.runs_on or "(" in words.gap) and not words.was("else"):
            raise CampaignError("replies.build_unsaid", word=words.next[:40])  # as in "hold the fort"
        value = words.name(own, loosely=bool(is_built) and not words.sees(*_BUILT))
        value = value or words.word(*(_BUILT if is_built else (*known, *_BUILT)))
        if value is None and is_built:
            buildings = (message(f"building.{each}") for each in slot.words(state) if each in state.buildings)
            raise CampaignError("replies.building_needed", buildings=tuple(buildings), word=words.next[:40])
        if value is not None and value not in slot.words(state):
            raise CampaignError("replies.not_built_here")
        return value is not None and self._note(slot, value)


def read_standing(state: State, writer: Person, slot: Slot, body: str, turn: int) -> object:
    fixed = slot.words(state)
    own = stems_of_keys(*fixed, "to", "towards", "filler", "thanks") if slot.takes == "place" else None
    words = Scanner(body if own is None else places_of(state).coded(body, own))
    value: object = words.word(*fixed) if fixed else None
    if value is None and slot.takes == "number":
        words.word("up_to")
        value = 0 if words.word("never", "nothing", "nobody") else words.number()
        if value is not None and not words.word("relics"):
            namings = (each for each in state.own.names if each.term == "relics")
            words.name((form, True) for each in namings for form in (*each.en, *each.ru))
    elif value is None and slot.takes == "army":
        words.word("army")
        value = army_meant(state, writer, words.take() if words else "?").number
    elif value is None and slot.takes == "place":
        words.word("to", "towards")
        value = words.word(*fixed) or words.hex(spaced=True)
    elif value is None and slot.takes == "rival":
        value = _opponent(state, writer, words, turn)
    if value is None:
        raise CampaignError(f"replies.expected_{slot.opening}", word=words.next[:40])
    words.finish()
    return value


def _opponent(state: State, writer: Person, words: Scanner, turn: int) -> int:
    words.word("battle", "against")
    if (number := words.number()) is None:
        return player_in(state, words)
    battle = battle_meant(state, writer, str(number), turn)
    return next(team[0] for team in battle.teams if writer.player not in team)


class Gist(NamedTuple):
    only_acts: bool
    stays: bool


def gist_of(state: State, body: str) -> Gist:
    """As much as can be told of a line that is refused."""
    body = places_of(state).coded(body, order_words(state))
    marching, staying = Scanner(body), Scanner(body)
    marching.until("to", "tunnel", "challenge", "else")
    staying.until("stay")
    return Gist(not (marching or names_a_hex(body)), bool(staying))
