"""Blood in the Badlands, a file for each phase."""

from ..core.battles import open_battles
from ..core.dice import D6, D66
from ..core.margins import queue_rewards
from ..core.records import BUILDINGS
from ..core.system import Phase, System
from ..core.telling import RULING, told
from . import (
    aftermath,
    ahead,
    battles,
    challenges,
    citadel,
    end_of_turn,
    events,
    expeditions,
    mines,
    movement,
    routs,  # noqa: F401  (importing it registers its steps)
    setup,
    switching,
)
from .bots import BOTS
from .edits.paper import GoOnWithPaper, follow_paper, rename_building
from .effects import EFFECTS
from .extra_rolls import EXTRA_ROLLS
from .house_rules import BadlandsRules
from .order_rules import ORDERS

_NEWS = """
    retreated removed took_refuge tunnel_collapses held freed recovered succeeded new_ally new_enemy
    season_ends
"""

_STORY = {
    **told("marches", "moved placed"),
    **told("conquests", "held"),
    **told("growth", "rebuilt"),
    **told("closing", "season_ends"),
    **told(
        "",
        """citadel_appears citadel_flies citadel_stays citadel_gone forced_march control_army must_challenge
        new_ally new_enemy tunnelled tunnel_collapses tunnel_finds_mine retreated removed took_refuge
        rout_waits army_held army_raised army_disbanded army_given_up stand_off_removal stand_off_retreat
        tries_to_seize found_item gave_item lost_item died captured vanished survived recovering recovered
        succeeded unit_marked any_unit_marked""",
    ),
    **told(
        RULING,
        """citadel_set extra_flight army_recalled armies_held leads leaderless revived heir_steps_down
        item_taken item_restored""",
    ),
}

BADLANDS = System(
    name="badlands",
    setup=setup.begin,
    phases=(
        Phase("citadel", citadel.begin),
        Phase("events", events.begin, "events"),
        Phase("movement", movement.begin, "road"),
        Phase("challenges", challenges.begin, "road"),
        Phase("mines", mines.begin, "finds"),
        Phase("battles", open_battles, "battles"),
        Phase("aftermath", aftermath.begin, "aftermath"),
        Phase("expeditions", expeditions.begin, "conquests"),
        Phase("end_of_turn", end_of_turn.begin, "closing"),
    ),
    battle_phase="battles",
    bonus_phase="mines",
    options=BadlandsRules,
    paces={"one": {"one_battle_each": True}, "two": {}},
    tables={
        "events": D66,
        "victor": D6,
        "loser": D6,
        "injuries": D6,
        "mines": D6,
        "races": None,
        "seasons": None,
    },
    effects=EFFECTS,
    parts=frozenset(
        ("allies", "armies", "orders", "relics", "cap", "home_guard", "citadel", "events", "mines", "seasons")
    )
    | {"paper", "heroes", "victor", "loser", "injuries", "d3"},
    buildings=BUILDINGS,
    check_map=switching.check_map,
    adapt=switching.adapt,
    merit=end_of_turn.merit,
    is_won=end_of_turn.is_won,
    pass_time=end_of_turn.pass_time,
    equip=setup.equip,
    settle=setup.settle,
    resettle=setup.resettle,
    on_joining=("introduce",),
    free_armies=challenges.unengaged,
    storms=lambda state, turn: state.season_effect("storm_of_magic", turn),
    before_result=("weather_roll",),
    toll=battles.toll,
    aftermath=aftermath.queue_rolls,
    reward=queue_rewards,
    to_settle=aftermath.to_settle,
    orders=ORDERS,
    roll_ahead=ahead.roll_ahead,
    rolled_ahead=ahead.rolled_events,
    foresee=ahead.foresee,
    news=frozenset(_NEWS.split()),
    news_of_one_turn=frozenset(("must_challenge", "control_army")),
    story=_STORY,
    rename_on_paper=rename_building,
    follow_paper=follow_paper,
    go_on_with_paper=GoOnWithPaper(),
    extra_rolls=EXTRA_ROLLS,
    bots=BOTS,
)
