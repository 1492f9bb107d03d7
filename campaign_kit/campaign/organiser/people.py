"""Players who come and go, and their deals."""

from campaign_kit.keeper.lookup import person
from campaign_kit.rules.core.edits import people
from campaign_kit.rules.core.edits.languages import SetLanguage

from .powers import KEEP, Powers, Warnings, read


class PeoplePowers(Powers):
    def add_player(
        self,
        name: str,
        race: str = "",
        capital: str | None = None,
        *,
        colour: str | None = None,
        reason: str = "",
    ) -> Warnings:
        """A newcomer, at any time. He takes `capital` and its unowned neighbours, or else chooses one."""
        return self._do(people.AddPlayer(name, race, read(capital, self._hex), colour), reason)

    def set_player(
        self,
        player: str,
        *,
        name: str = KEEP,
        race: str = KEEP,
        bonus: str | None = KEEP,
        colour: str = KEEP,
        relics: int = KEEP,
        ally: str | None = KEEP,
        enemy: str | None = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Rename a player, or change his race, colour ("#1f5fd0"), relics, ally or enemy.

        `bonus` is the race whose bonus he has, whatever his own is called, or None for no bonus.
        """
        bonds = read(ally, self._player), read(enemy, self._player)
        said = None if bonus is KEEP else bonus or ""
        edit = people.SetPlayer(self._player(player), name, race, colour, relics, *bonds, bonus=said)
        return self._do(edit, reason)

    def set_language(self, player: str, language: str, *, reason: str = "") -> Warnings:
        """A player or a member gets his dispatch in "en" or "ru", or with "" in the language of the news."""
        key, member = person(self._state, player)
        return self._do(SetLanguage(key, language, member), reason)

    def remove_player(
        self,
        player: str,
        *,
        free_lands: bool = False,
        lands_to: str | None = None,
        forfeit: bool = False,
        reason: str = "",
    ) -> Warnings:
        """A player leaves. His lands stay his unless freed or given; his battles are off unless forfeited."""
        lands: people.Lands = "freed" if free_lands else "kept" if lands_to is None else "given"
        return self._do(
            people.RetirePlayer(self._player(player), lands, read(lands_to, self._player), forfeit), reason
        )

    def restore_player(self, player: str, capital: str | None = None, *, reason: str = "") -> Warnings:
        """A player who left, or lost all his land, plays again."""
        return self._do(people.ReturnPlayer(self._player(player), read(capital, self._hex)), reason)

    def hand_over(self, player: str, to: str, *, race: str | None = None, reason: str = "") -> Warnings:
        """A newcomer takes over an empire, with its armies and heroes. Past games stay the old player's."""
        return self._do(people.HandOver(self._player(player), to, race), reason)

    def transfer_relics(self, giver: str, receiver: str, count: int = 1, *, reason: str = "") -> Warnings:
        """Relics change hands."""
        return self._do(people.TransferRelics(self._player(giver), self._player(receiver), count), reason)

    def free_prisoner(self, hero: str, *, ransom: int = 0, reason: str = "") -> Warnings:
        """A captured hero goes home, and his player pays the captor `ransom` relics."""
        return self._do(people.FreePrisoner(self._hero(hero), ransom), reason)

    def add_note(self, text: str, *, reason: str = "") -> Warnings:
        """A line in the log."""
        return self._do(people.WriteNote(text), reason)
