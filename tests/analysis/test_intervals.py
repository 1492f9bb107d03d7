from random import Random

import pytest

from campaign_kit.analysis.intervals import die_interval, mean_interval, share_interval


def test_wilsons_interval_has_its_known_values():
    assert share_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("count", "looks", "t"), [(2, 1, 12.706), (3, 1, 4.303), (6, 1, 2.571), (31, 1, 2.042), (11, 5, 3.169)]
)
def test_students_interval_agrees_with_the_printed_tables(count, looks, t):
    assert mean_interval(0, count**0.5, count, looks) == pytest.approx((-t, t), abs=1e-3)


def test_fair_dice_curse_somebody_in_about_one_club_of_twenty():
    random = Random(1)
    clubs = [[sum(random.choices(range(1, 7), k=40)) / 40 for _ in range(8)] for _ in range(2000)]

    def accused(looks):
        ends = ([die_interval(mean, 40, looks) for mean in club] for club in clubs)
        return sum(any(not low <= 3.5 <= high for low, high in club) for club in ends) / len(clubs)

    assert 0.03 < accused(8) < 0.06
    assert accused(1) > 0.25


@pytest.mark.parametrize("looks", [1, 3, 6])
def test_none_and_all_end_exactly_at_0_and_1(looks):
    for count in range(1, 200):
        assert (share_interval(0, count, looks)[0], share_interval(1, count, looks)[1]) == (0, 1)
