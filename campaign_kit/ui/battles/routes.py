"""The battle sheet's own page, for printing."""

from campaign_kit.publish.battle_sheet import TEMPLATE, battle_sheet
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.ui.kit import Download, Request, render, route
from campaign_kit.words import voice_of


@route(r"/sheet/([0-9]{1,12})")
def sheet(request: Request, key: str) -> Download | None:
    state = request.keeper.state
    battle = state.battles.get(int(key))
    if battle is None:
        return None
    voice = voice_of(state, request.language)
    page = render(TEMPLATE, voice, sheet=battle_sheet(state, battle), label=battle_label(state, battle.id))
    return Download(f"battle-{battle.number}.html", page.encode(), inline=True)
