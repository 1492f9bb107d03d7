"""Two texts, quoted briefly and so that what differs shows."""

_QUOTED = 80  # characters
_LEAD = 20  # of what both have, ahead of the first difference


def quoted(value: object, start: int = 0) -> str:
    text, end = _one_line(value) or "—", start + _QUOTED
    return f"{'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}"


def differing(was: object, now: object) -> dict[str, str]:
    shorter, longer = sorted(map(_one_line, (was, now)), key=len)
    alike = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    start = max(0, alike - _LEAD) if len(longer) > _QUOTED else 0
    return {"was": quoted(was, start), "now": quoted(now, start)}


def _one_line(value: object) -> str:
    return " ".join(str(value).split())
