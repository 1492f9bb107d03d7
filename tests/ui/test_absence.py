from tests.ui.screens import play_until


def test_a_second_press_does_not_answer_for_the_next_stretch_too(screen, campaign):
    play_until(campaign, 1, "citadel")
    tab = screen().open("organiser")
    tab.press("open_section", tab="turn")
    view, revision = tab.controls("answer_for_absent")[0][0], campaign.revision
    assert not tab.forge(view, "answer_for_absent", {"revision": revision}).get("problem")
    after = campaign.revision
    assert after > revision + 10
    assert tab.forge(view, "answer_for_absent", {"revision": revision})["problem"]
    assert campaign.revision == after

    tab.press("open_section", tab="history")
    tab.press("step", by=-1)
    tab.press("undo_to")
    assert campaign.phase == "citadel" and campaign.revision == 2 * after - revision


def test_a_name_is_offered_when_it_comes_up_and_gives_way_to_the_players_move(screen, campaign):
    play_until(campaign, 1, "events")
    campaign.organiser.set_row("events", "11 to 66", name="Find", effects="item 50")
    first = campaign.waiting_for[0]
    tab = screen(first)
    tab.press("roll")
    assert 'data-form="give_item"' in "".join(tab.views.values()) and "This can wait" in tab.text
    assert first not in campaign.waiting_for

    while first not in campaign.waiting_for:
        campaign.do(campaign.pending[-1].options[0])
    tab.forge(0, "nothing", {})
    assert 'data-form="give_item"' not in "".join(tab.views.values())
    assert any("item" in each.prompt for each in campaign.seat(first).pending)
