"""The Markdown of docs/ as pages. A translation is in docs/LANGUAGE/, with the same headings in order."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from campaign_kit.markup import render_page
from campaign_kit.paths import shipped

CONTENTS = {
    "organiser": ("organiser", "installing", "club-night", "by-post", "absent", "publishing", "rosters"),
    "club": ("maps", "teams", "own", "always-on"),
    "player": ("player",),
    "rules": ("rules", "conquest", "tables"),
    "analyst": ("notebooks", "data", "architecture", "performance"),
}
PAGES = tuple(name for names in CONTENTS.values() for name in names)

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Source:
    name: str
    language: str
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")


def source(name: str, language: str) -> Source:
    """In English, where the page has no text in this language."""
    docs = shipped("docs")
    if (translated := docs / language / f"{name}.md").is_file():
        return Source(name, language, translated.read_text(encoding="utf-8"))
    return Source(name, "en", (docs / f"{name}.md").read_text(encoding="utf-8"))


def page_html(name: str, language: str) -> str:
    page = source(name, language)
    contents = {group: [source(each, language) for each in names] for group, names in CONTENTS.items()}
    return render_page(
        Path(__file__).with_name("page.html"),
        language,
        page=page,
        body=_body(page, language),
        contents=contents,
    )


def _body(page: Source, language: str) -> Markup:
    tokens = _markdown.parse(page.text)
    english = _markdown.parse(source(page.name, "en").text)
    # A screen asks for a heading by its English anchor, and a translation's links by their own.
    for (heading, words), (_, in_english) in zip(_headings(tokens), _headings(english), strict=True):
        heading.attrSet("id", _anchor(in_english))
        if _anchor(words) != _anchor(in_english):
            mark = Token("html_inline", "", 0, content=f'<span id="{_anchor(words)}"></span>')
            words.children = [mark, *(words.children or ())]
    for token in tokens:
        for child in token.children or ():
            _point_here(child, language)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    # What is too wide for a phone scrolls by itself, and a keyboard must be able to reach it.
    return Markup(re.sub(r"<(table|pre)>", r'<\1 tabindex="0">', html))


def _headings(tokens: list[Token]) -> list[tuple[Token, Token]]:
    return [(token, words) for token, words in pairwise(tokens) if token.type == "heading_open"]


def _anchor(words: Token) -> str:
    """As GitHub makes it, so that one link serves both there and here."""
    return re.sub(r"[^\w\- ]", "", words.content.lower()).replace(" ", "-")


def _point_here(token: Token, language: str) -> None:
    if token.type == "image":
        token.attrSet("src", f"/help/pictures/{PurePosixPath(str(token.attrs['src'])).name}")
    elif token.type == "link_open":
        link = urlsplit(str(token.attrs["href"]))
        if link.path and not link.scheme:
            page = f"/help/{PurePosixPath(link.path).stem}"
            token.attrSet("href", link._replace(path=page, query=f"language={language}").geturl())
