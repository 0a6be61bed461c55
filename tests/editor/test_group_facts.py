from datetime import UTC, datetime

from shoal.editor.group_facts import MOST_BARS, year_bars
from shoal.model.items import Item


def dated(*years):
    return [Item("", "", date=int(datetime(y, 6, 1, tzinfo=UTC).timestamp())) for y in years]


def test_years_without_items_keep_their_bars():
    bars = year_bars([*dated(2019, 2021, 2021), Item("", "")])
    assert [(bar.span, bar.count) for bar in bars] == [("2019", 1), ("2020", 0), ("2021", 2)]


def test_a_few_very_old_items_share_the_first_bar():
    bars = year_bars(dated(1905, 1950, 2024))
    assert (len(bars), bars[0].span, bars[0].count) == (MOST_BARS, "1905-2001", 2)
