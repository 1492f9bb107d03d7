"""Where Help leads from each screen: a page of docs/, and a heading of its English text."""

FOR_PLAYERS = {
    "map": "player#your-move",
    "battles": "player#battles",
    "armies": "player#your-army-list",
    "orders": "player#if-you-will-be-away",
    "tables": "player#looking-things-up",
    "log": "player#looking-things-up",
    "charts": "player#looking-things-up",
    "share": "player#by-post",
}
FOR_ORGANISERS = FOR_PLAYERS | {
    "start/home": "organiser#how-a-year-goes",
    "start/new": "organiser#how-a-year-goes",
    "start/browse": "club-night#moving-to-another-laptop",
    "start/restore": "club-night#backups",
    "map": "organiser#how-a-year-goes",
    "orders": "organiser#play-for-someone-who-is-away",
    "tables": "organiser#change-a-rule-in-mid-campaign",
    "share": "organiser#post-the-months-status",
    "organiser/turn": "organiser#enter-a-turn-that-was-played-on-paper",
    "organiser/position": "organiser#auction-the-land",
    "organiser/people": "organiser#take-in-a-newcomer-or-replace-a-drop-out",
    "organiser/battles": "organiser#set-up-an-odd-battle",
    "organiser/map": "organiser#use-our-own-map",
    "organiser/rules": "organiser#change-a-rule-in-mid-campaign",
    "organiser/own": "organiser#add-gold-scenarios-a-building-or-our-own-names",
    "organiser/history": "organiser#look-back-or-undo-a-whole-evening",
    "organiser/club": "club-night#joining",
}


def help_url(screen: str, language: str, *, organiser: bool) -> str:
    """It holds no key, so it is safe to pass on."""
    topics = FOR_ORGANISERS if organiser else FOR_PLAYERS
    page, _, heading = topics.get(screen, "organiser" if organiser else "player").partition("#")
    return f"/help/{page}?language={language}" + (heading and f"#{heading}")
