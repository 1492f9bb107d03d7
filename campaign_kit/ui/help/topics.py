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
    "start/new": "organiser#a-new-campaign",
    "start/regions": "maps#regions-on-a-picture",
    "start/routes": "maps#places-and-routes",
    "start/browse": "organiser#keep-a-copy-or-move-to-another-laptop",
    "start/restore": "organiser#get-back-a-campaign-that-is-damaged-or-that-the-cloud-has-put-back",
    "map": "organiser#how-a-year-goes",
    "orders": "organiser#play-for-someone-who-is-away",
    "tables": "organiser#type-in-the-books-tables",
    "share": "organiser#a-month-by-post",
    "organiser/turn": "organiser#the-turn-how-do-i",
    "organiser/position": "organiser#the-position-how-do-i",
    "organiser/people": "organiser#people-how-do-i",
    "organiser/battles": "organiser#battles-how-do-i",
    "organiser/map": "organiser#the-map-how-do-i",
    "organiser/rules": "organiser#rules-how-do-i",
    "organiser/own": "organiser#add-gold-scenarios-a-building-or-our-own-names",
    "organiser/history": "organiser#history-how-do-i",
    "organiser/club": "organiser#phones-on-club-night",
}


def help_url(screen: str, language: str, *, organiser: bool) -> str:
    """It holds no key, so it is safe to pass on."""
    topics = FOR_ORGANISERS if organiser else FOR_PLAYERS
    page, _, heading = topics.get(screen, "organiser" if organiser else "player").partition("#")
    return f"/help/{page}?language={language}" + (heading and f"#{heading}")
