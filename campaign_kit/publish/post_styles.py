"""A short post as plain text, Markdown or BBCode. Whatever it says, a forum shows it as text."""

import re
from collections.abc import Callable
from typing import NamedTuple


class Item(NamedTuple):
    """A line, of which `lead` is set in bold."""

    lead: str
    rest: str = ""


class Section(NamedTuple):
    heading: str
    items: list[Item]


class Post(NamedTuple):
    title: str
    opening: list[Item]
    sections: list[Section]


class Style(NamedTuple):
    escape: Callable[[str], str]
    title: str
    heading: str
    bold: str
    line: str
    bullet: str
    bullets: str = "{}"


def _markdown(text: str) -> str:
    # The second half keeps bare addresses from becoming links.
    text = re.sub(r"[\\`*_\[\]<>~|#$@]|&(?=\S)|:(?=//)|(?<=www)\.", r"\\\g<0>", text, flags=re.I)
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", text)


def _bbcode(text: str) -> str:
    # Forums share no way to escape a tag, but none reads one with a zero-width space in it.
    return text.replace("[", "[\u200b")


STYLES = {
    "txt": Style(str, "{}", "{}:", "{}", "{}", "• {}"),
    "md": Style(_markdown, "# {}\n", "## {}\n", "**{}**", "{}  ", "- {}"),
    "bbcode": Style(
        _bbcode, "[b][u]{}[/u][/b]", "[b]{}[/b]", "[b]{}[/b]", "{}", "[*]{}", "[list]\n{}\n[/list]"
    ),
}


def written(post: Post, style: Style) -> str:
    def safe(text: str) -> str:
        return style.escape(" ".join(text.split()))

    def line(item: Item) -> str:
        return " ".join(filter(None, (item.lead and style.bold.format(safe(item.lead)), safe(item.rest))))

    opening = (style.line.format(line(item)) for item in post.opening)
    blocks = ["\n".join((style.title.format(safe(post.title)), *opening)).rstrip()]
    for heading, items in post.sections:
        if items:
            bullets = "\n".join(style.bullet.format(line(item)) for item in items)
            blocks.append(f"{style.heading.format(safe(heading))}\n{style.bullets.format(bullets)}")
    return "\n\n".join(blocks) + "\n"
