"""Each side's own report of a battle, and whether they agree."""

from msgspec import structs

from . import tray
from .actions import Agree, Report, battle_label
from .fighting import result_for
from .margins import grades
from .messages import Message, Text, message
from .post import Slip, is_after, is_before
from .records import Battle, Record
from .state import State

OVERRULED = "verdict"  # the part of a report that the organiser has not taken


class Account(Record, frozen=True):
    report: Report
    points: int | None = None
    storm: bool = False
    nobody_fell: bool = False  # it says so, where most reports say nothing


def account_in(slip: Slip) -> Account:
    return tray.read(slip.meaning, Account)


def account_of(state: State, report: Slip) -> Account:
    """With the size that its writer has named since."""
    account, size = account_in(report), tray.in_force(state, report.player, ("size", report.key, 0))
    if size and size.member == report.member and is_after(size, report):
        return structs.replace(account, points=tray.read(size.meaning, Agree).points)
    return account


def lines_on(state: State, battle: Battle, kind: str) -> list[Slip]:
    """Its sides' that wait to be played, in the order of the sides."""
    found = (tray.in_force(state, player, (kind, battle.id, 0)) for player in battle.players)
    return [slip for slip in found if slip and tray.is_open(state, slip) and slip.meaning]


def reports_of(state: State, battle: int) -> list[Slip]:
    """Those that are held for a battle with no result yet."""
    record = state.battles.get(battle)
    if record is None or record.settled or not state.slips:
        return []
    held = lines_on(state, record, "result")
    return [slip for slip in held if account_in(slip).report.winner in (None, *record.players)]


def believed(state: State, battle: int) -> list[Slip]:
    """Less those that the organiser has overruled, for as long as the one that she took is there."""
    reports = reports_of(state, battle)
    return [slip for slip in reports if not is_overruled(state, slip)] or reports


def is_overruled(state: State, slip: Slip) -> bool:
    return any(each.part == OVERRULED for each in tray.fate_of(state, slip).upshots)


def silent_sides(state: State, battle: int) -> list[int]:
    """The players of the teams that have not reported."""
    reported = {each.player for each in reports_of(state, battle)}
    return [each for team in state.battles[battle].teams if reported.isdisjoint(team) for each in team]


def denials(state: State, battle: int) -> list[Slip]:
    """Lines that say "not played yet", from a side whose rival has reported, and not sent before that."""
    reports = reports_of(state, battle)
    found = (tray.in_force(state, player, ("result", battle, 0)) for player in silent_sides(state, battle))
    fresh = (each for each in found if each and not each.meaning and each.id > state.post.last_slip)
    open_ = (each for each in fresh if not is_overruled(state, each))
    return [each for each in open_ if not all(is_before(each.sent, report.sent) for report in reports)]


def disagree(state: State, battle: int) -> bool:
    """Whether they cannot all be right. What only one of them mentions is taken as it is."""
    accounts = [account_of(state, each) for each in believed(state, battle)]
    reports = [each.report for each in accounts]
    team = {None: None} | {side.player: side.team for side in state.battles[battle].sides}
    versions = (
        {team[each.winner] for each in reports},
        {each.points for each in accounts if each.points},
        _margins(state, reports),
        {each.nobody_fell for each in accounts if each.nobody_fell or each.report.heroes_lost},
        {frozenset((team.get(p), score) for p, score in each.scores) for each in reports if each.scores},
    )
    return any(len(each) > 1 for each in versions) or bool(denials(state, battle))


def _margins(state: State, reports: list[Report]) -> set[int]:
    """Those of the grades that are named, and of the grade that a score beside them makes."""
    named = {each.margin for each in reports if each.margin}
    tables = [[abs(row.margin) for row in grades(state, result)] for result in ("win", "loss")]
    steps = next((each for each in tables if named and named <= set(each)), [])
    for report in reports if steps and state.rules.rewards_by != "score" else ():
        if len(scores := sorted({score for _, score in report.scores})) > 1:
            named.add(max((each for each in steps if each <= scores[-1] - scores[-2]), default=steps[0]))
    return named


def is_provisional(state: State, battle: Battle) -> bool:
    """A challenge of this turn, while the challenges may yet change its sides or their points."""
    is_new = (battle.kind, battle.turn, battle.postponed) == ("challenge", state.turn, 0)
    return is_new and state.before(state.system.battle_phase)


def agrees(battle: Battle, account: Account) -> bool:
    """With the result that is in."""
    report = account.report
    return (
        battle.played
        and report.winner in (None, *battle.players)
        and all(side.result == result_for(battle, side, report.winner) for side in battle.sides)
        and account.points in (None, battle.agreed)
        and (battle.status == "forfeit" or not report.forfeit)
        and not (account.nobody_fell and any(side.heroes_lost for side in battle.sides))
        and (not report.margin or report.margin == battle.margin or any(s.score for s in battle.sides))
        and all(p in battle.players and battle.side(p).score == score for p, score in report.scores)
        and {hero for side in battle.sides for hero in side.heroes_lost}.issuperset(report.heroes_lost)
        and {hero for side in battle.sides for hero in side.duels_lost}.issuperset(report.duels_lost)
    )


def of_those_present(battle: Battle, report: Report) -> Report:
    """The organiser may have changed the sides since it was written."""
    heroes = [hero for side in battle.sides for hero in side.heroes]
    scored = {player for player, _ in report.scores}
    whole = scored <= {*battle.players} and all(scored.intersection(team) for team in battle.teams)
    return structs.replace(
        report,
        heroes_lost=tuple(each for each in report.heroes_lost if each in heroes),
        duels_lost=tuple(each for each in report.duels_lost if each in heroes),
        scores=report.scores if whole else (),
    )


def account_words(state: State, battle: int, account: Account) -> Message:
    """Such as "Boris won, 2000 points, fallen: Grim (Ann v Boris at D2)"."""
    report = account.report
    won = message("absence.won", player=state.name(report.winner)) if report.winner else None
    parts: list[Message | Text | str] = [won or message("absence.draw")]
    if report.margin:
        rows = (*grades(state), *grades(state, "loss"))
        parts += [row.name for row in rows if abs(row.margin) == report.margin][:1]
    if account.points:
        parts.append(message("game.points", count=account.points))
    if report.scores:
        parts.append(" – ".join(f"{state.name(player)} {score}" for player, score in report.scores))
    members = filter(None, map(state.members.get, report.members))
    labelled = {side.member for side in state.battles[battle].sides}
    names = {
        "fallen": tuple(state.heroes[key].name for key in report.heroes_lost if key in state.heroes),
        "duels": tuple(state.heroes[key].name for key in report.duels_lost if key in state.heroes),
        "member": tuple(each.name for each in members if each.name not in labelled),
    }
    parts += [message(f"replies.{key}", names=each) for key, each in names.items() if each]
    parts += [message("replies.nobody_fell")] * account.nobody_fell
    flags = {"storm": account.storm, "forfeit": report.forfeit}
    parts += [message(f"reply_part.{key}") for key in flags if flags[key]]
    return message("replies.result", what=tuple(parts), battle=battle_label(state, battle))
