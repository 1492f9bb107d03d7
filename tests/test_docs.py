import re
import subprocess
import sys
from pathlib import Path

import pytest

import campaign_kit
from campaign_kit import Analysis, Campaign, simulate
from campaign_kit.words import LANGUAGES, catalogue, voice_for
from campaign_kit.words.phrase import pieces

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def text(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", text(page), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_from_top_to_bottom(page, tmp_path):
    (tmp_path / "examples.py").write_text("\n".join(examples(page)), encoding="utf-8")
    done = subprocess.run([sys.executable, "examples.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", text(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in text(ROOT / "README.md")
    ] == []


def test_the_flat_tables_have_the_columns_that_are_listed(tmp_path):
    section = text(ROOT / "docs" / "data.md").split("## Flat tables")[1]
    listed = {
        name: columns.split(", ") for name, columns in re.findall(r"\| `(\w+)` \|.*\| (.*) \|", section)
    }
    with Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}) as campaign:
        assert listed == {name: frame.columns for name, frame in campaign.frames.items()}


def test_every_public_member_is_in_the_manual(tmp_path):
    code = re.findall(r"`([^`\n]+)`", " ".join(map(text, PAGES)))
    named = set(re.findall(r"\w+", " ".join(code)))
    with simulate(tmp_path / "club", players=3, turns=2) as campaign:
        seat, analysis = campaign.seat("Ann"), Analysis(campaign)
        handles = (*campaign.pending, *campaign.battles, *campaign.rolls, analysis.growth())
        held = (campaign, campaign.organiser, seat, seat.orders, analysis, *handles)
    members = {name for each in held for name in dir(each) if not name.startswith("_")}
    assert {*campaign_kit.__all__, *members} - named == set()


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/ru/*.md")), ids=lambda page: page.name)
def test_a_translation_has_the_headings_of_its_original(page):
    def levels(page):
        return re.findall(r"^#+ ", text(page), flags=re.MULTILINE)

    assert levels(page) == levels(ROOT / "docs" / page.name)


@pytest.mark.parametrize("name", ["organiser.md", "player.md"])
@pytest.mark.parametrize(("side", "folder"), [(0, "docs"), (1, "docs/ru")], ids=["en", "ru"])
def test_the_guides_name_buttons_as_the_screens_do(name, side, folder):
    voice = voice_for(LANGUAGES[side])
    phrases = [
        "".join(piece.words + "{}" * bool(piece.field) for piece in pieces(pair[side], voice))
        for pair in catalogue().values()
    ]
    on_screen = {re.sub(r"\{.*?\}", "…", phrase).strip("‹› ") for phrase in phrases}
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(text(ROOT / folder / name).split()))
    named = {re.sub(r"\d+", "…", each) for path in bold for each in path.split(" → ")}
    assert named and named - on_screen == set()
