"""Text that fits a chat's message."""

import textwrap
from collections.abc import Iterator

LIMIT = 2000  # Discord's; Telegram and WhatsApp take more
_NUMBERING = len("\n(99/99)")


def length(text: str) -> int:
    """As chats count it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def one_line(text: str, most: int = 0) -> str:
    """So that nothing that a user typed can begin a line, and be read as a reply."""
    line = " ".join(text.split())
    return f"{line[: most - 1].rstrip()}…" if 0 < most < len(line) else line


def split(text: str) -> list[str]:
    """Numbered parts, cut between paragraphs where they can be, or else between lines."""
    text, room = text.strip(), LIMIT - 1 - _NUMBERING
    if length(text) < LIMIT:
        return [text]
    parts = [""]
    for paragraph in text.split("\n\n"):
        for index, piece in enumerate(_pieces(paragraph, room)):
            joined = f"{parts[-1]}\n{piece}" if index else f"{parts[-1]}\n\n{piece}"
            if length(joined := joined.lstrip("\n")) <= room:
                parts[-1] = joined
            else:
                parts.append(piece)
    return [f"{part}\n({number}/{len(parts)})" for number, part in enumerate(parts, 1)]


def _pieces(paragraph: str, room: int) -> Iterator[str]:
    """A long paragraph's heading stays with its first line."""
    if length(paragraph) <= room:
        yield paragraph
        return
    lines = paragraph.split("\n")
    if length(opening := "\n".join(lines[:2])) <= room:
        lines[:2] = [opening]
    for line in lines:
        yield from [line] if length(line) <= room else textwrap.wrap(line, room // 2)
