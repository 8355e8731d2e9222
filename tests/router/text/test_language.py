import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.router.language.numerals import find_numerals
from mtrouter.router.language.pieces import find_pieces
from mtrouter.router.language.text import clean
from mtrouter.router.language.time import find_durations, find_periods

NUMBERISH = st.lists(
    st.sampled_from(
        [*"0159.,-零一两五十百千万亿点半几多吨 k负", "two ", "dozen ", "hundred ", "and ", "a ", "half ", "point "]
    ),
    max_size=14,
).map("".join)


def values(text):
    return [numeral.value for numeral in find_numerals(clean(text).clean)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3,400个", 3400),
        ("３４００", 3400),
        ("三千四", 3400),
        ("2.5万", 25000),
        ("4万3", 43000),
        ("1万2千", 12000),
        ("二点五万", 25000),
        ("壹佰贰拾", 120),
        ("三吨半", 3.5),
        ("半箱", 0.5),
        ("七千克", 7),
        ("百分之四十", 40),
        ("零下8度", -8),
        ("2.5k", 2500),
        ("three dozen", 36),
        ("half a dozen", 6),
        ("four hundred and twenty-five", 425),
        ("two and a half", 2.5),
        ("one point five million", 1_500_000),
    ],
)
def test_a_number_is_read_however_it_is_written(text, value):
    assert values(text) == [value]


@pytest.mark.parametrize("text", ["二十几个", "三四吨", "200多箱", "10-20件", "5 or 6", "a few hundred", "9" * 40])
def test_a_rough_number_has_no_value(text):
    assert set(values(text)) == {None}


@given(st.integers(0, 10**11))
def test_any_whole_number_survives_each_spelling(number):
    for spelt in (str(number), f"{number:,}", cn2an.an2cn(number), cn2an.an2cn(number, "up")):
        assert values(f"买{spelt}个") == [number]


@given(NUMBERISH)
def test_numerals_never_overlap(text):
    edges = [edge for numeral in find_numerals(text) for edge in (numeral.start, numeral.end)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "seconds"), [("一个半小时", 5400), ("1分30秒", 90), ("half an hour", 1800), ("半小时", 1800)]
)
def test_durations(text, seconds):
    assert [duration.value for duration in find_durations(text, find_numerals(text))] == [seconds]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("上个礼拜", ["last_week"]),
        ("month to date", ["this_month"]),
        ("上上周", [None]),
        ("最近三天", [None]),
        ("看下月报", []),
    ],
)
def test_periods(text, periods):
    assert [period.value for period in find_periods(text)] == periods


@given(st.text(max_size=60))
def test_cleaning_can_be_traced_back(typed):
    text = clean(typed)
    assert len(text.origins) == len(text.clean)
    assert list(text.origins) == sorted(text.origins)
    assert all(0 <= origin < len(typed) for origin in text.origins)


def test_cleaning_folds_what_the_typed_text_keeps():
    text = clean("👍 查Ｍ８螺\u200b絲  庫存")
    assert text.clean == "查m8螺丝 库存"
    assert text.as_typed(1, 5) == "Ｍ８螺絲"


@given(st.lists(st.sampled_from([*',。;和 "1.', "然后", "and", "then", "库存", "sand"]), max_size=12).map("".join))
def test_pieces_are_in_order_and_never_empty(text):
    pieces = find_pieces(text)
    edges = [edge for piece in pieces for edge in (piece.start, piece.end)]
    assert edges == sorted(edges)
    assert all(text[piece.start : piece.end].strip() for piece in pieces)
