import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import campaign_kit
from campaign_kit.rules.core import agenda, odds
from campaign_kit.rules.core.messages import Message, Text, message
from campaign_kit.words import LANGUAGES, catalogue, say
from tests.rules.wars import ASKED, examples

SOURCES = sorted(Path(campaign_kit.__file__).parent.rglob("*.py"))
# Calls whose first argument is a key, and the section that each one implies.
SPEAKERS = {"say": "", "message": "", "Message": "", "CampaignError": "", "Refusal": "refusal."}
GAME_SPEAKERS = {"log": "log.", "warn": "warning."}


def fields(phrase):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(phrase) if name is not None]


def test_every_phrase_has_both_languages_with_the_same_values():
    def differs(english, russian):
        return {name for name, _ in fields(english)} != {name for name, _ in fields(russian)}

    assert [key for key, pair in catalogue().items() if not all(pair) or differs(*pair)] == []


def test_a_number_has_two_forms_in_english_and_three_in_russian():
    wrong = [
        key
        for key, pair in catalogue().items()
        for phrase, bars in zip(pair, (1, 2), strict=True)
        if any(spec.count("|") not in (0, bars) for _, spec in fields(phrase))
    ]
    assert wrong == []


def test_no_sentence_is_left_in_english():
    def untranslated(russian):
        words = " ".join(text for text, *_ in Formatter().parse(russian))
        return len(re.findall("[a-z]{3,}", words)) > 2 and not re.search("[а-я]", words)

    assert [key for key, (_, russian) in catalogue().items() if untranslated(russian)] == []


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (0, "hexes", "гексов"),
        (1, "hex", "гекс"),
        (3, "hexes", "гекса"),
        (11, "hexes", "гексов"),
        (21, "hexes", "гекс"),
    ],
)
def test_a_word_agrees_with_its_number(count, english, russian):
    assert [say("game.hexes", each, count=count) for each in LANGUAGES] == [
        f"{count} {english}",
        f"{count} {russian}",
    ]


def test_a_users_words_are_not_read_as_a_phrase_and_a_table_may_have_one_language():
    assert say(message("action.plain", name="{player}")) == "{player}"
    assert (say(Text(ru="Чума")), say(Text("Plague"), "ru")) == ("Чума", "Plague")


def literals(node):
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def keys_in(source):
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        if not isinstance(node, ast.Call) or not node.args:
            continue
        if isinstance(node.func, ast.Name) and node.func.id in SPEAKERS:
            section = SPEAKERS[node.func.id]
        elif isinstance(node.func, ast.Attribute) and getattr(node.func.value, "id", "") == "draft":
            section = GAME_SPEAKERS.get(node.func.attr)
        else:
            continue
        if section is not None:
            yield from (section + key for key in literals(node.args[0]))


def test_every_key_in_the_source_has_a_phrase():
    used = {(source.name, key) for source in SOURCES for key in keys_in(source)}
    assert len(used) > 200
    assert sorted((name, key) for name, key in used if key not in catalogue()) == []


@pytest.mark.parametrize("kind", ASKED)
def test_every_decision_can_be_said_in_a_real_position(kind):
    state, step = examples()[0][kind]
    names, offered = agenda.subject(state, step), agenda.options(state, step)
    sections = ("prompt", "roll", "workbook_reason") if agenda.KINDS[kind].roll else ("prompt",)
    chances = [*odds.roll_odds(state, step), *odds.option_odds(state, step, offered[0])]
    words = [
        agenda.rule_text(state, step),
        *(Message(f"{section}.{kind}", names) for section in sections),
        *(option.label(state, step) for option in offered),
        *(label for label, _ in chances),
    ]
    for language in LANGUAGES:
        assert [text for each in words if re.search(r"^$|[_{}]|None", text := say(each, language))] == []


def test_every_line_that_play_logs_can_be_said():
    lines = examples()[1].values()
    assert len(lines) > 70
    assert [
        text for line in lines for each in LANGUAGES if re.search(r"[_{}]|None", text := say(line, each))
    ] == []
