"""The factory pack, through the Python API."""

from concurrent.futures import ThreadPoolExecutor

import jsonschema
import mtrouter
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.router.scoring import evaluate, read_cases
from support.paths import REPOSITORY_ROOT

STOCK, BUY, PRICES = "inventory_monitor", "procurement_assistant", "price_compare"
REQUESTS = REPOSITORY_ROOT / "bench" / "requests.jsonl"


def calls(decision):
    return [(call.tool, call.arguments) for call in decision.calls]


def buy(material, quantity, unit):
    return BUY, {"material": material, "quantity": quantity, "unit": unit}


CALLS = {
    "a name that holds 不": ("不干胶标签库里还有几卷", [(STOCK, {"material": "不干胶标签"})]),
    "a name that holds 无": ("帮我采购30桶无水乙醇", [buy("无水乙醇", 30, "桶")]),
    "a word that holds 不": ("上个月不合格的多不多", [("quality_inspect", {"period": "last_month"})]),
    "letters against Chinese": ("看看PE100管材库存", [(STOCK, {"material": "PE100管材"})]),
    "mixed script with spaces": ("看下 电风扇 的 BOM", [("bom_manage", {"product": "电风扇"})]),
    "a numeral with 零": ("订两万零五十个纸箱", [buy("纸箱", 20050, "个")]),
    "a decimal with 万": ("采购2.4万只轴承", [buy("轴承", 24000, "只")]),
    "a half": ("买半吨纯碱", [buy("纯碱", 0.5, "吨")]),
    "a comma with 万": ("采购3,500万个螺母", [buy("螺母", 35_000_000, "个")]),
    "a numeral in a name": ("买八桶三乙醇胺", [buy("三乙醇胺", 8, "桶")]),
    "full width, kept as typed": ("ＥＣＮ－７７的变更影响有多大", [("change_analyst", {"change_id": "ＥＣＮ－７７"})]),
    "emoji and invisible marks": ("😀甲醇\u200b还有多少\ufeff", [(STOCK, {"material": "甲醇"})]),
    "traditional, kept as typed": ("銅線還有多少庫存", [(STOCK, {"material": "銅線"})]),
    "English": ("order 40 boxes of nitrile gloves", [buy("nitrile gloves", 40, "boxes")]),
    "an enum by another name": ("把结果导出成Excel报表", [("report_generator", {"format": "xlsx"})]),
    "two requests": ("查下甲醇库存，然后给丙酮比个价", [(STOCK, {"material": "甲醇"}), (PRICES, {"material": "丙酮"})]),
    "a pronoun": ("查下甲醇库存，然后给它比个价", [(STOCK, {"material": "甲醇"}), (PRICES, {"material": "甲醇"})]),
    "a list": ("甲醇和丙酮的库存查一下", [(STOCK, {"material": "甲醇"}), (STOCK, {"material": "丙酮"})]),
    "numbered steps": ("1. 数据体检 2. 打开经营看板", [("data_inspection", {}), ("business_dashboard", {})]),
    "a turned order": ("打开经营看板，不过先做个数据体检", [("data_inspection", {}), ("business_dashboard", {})]),
    "a slip": ("查一下甲醇的库存，说错了，是丙酮", [(STOCK, {"material": "丙酮"})]),
    "a scene": ("车间催得急，看下丙酮还剩多少", [(STOCK, {"material": "丙酮"})]),
    "a read beside a prohibition": ("先不要采购，看下丙酮还剩多少", [(STOCK, {"material": "丙酮"})]),
}
DECLINED = {
    "a prohibition": "暂时不要向瑞丰订货",
    "an English prohibition": "do not sync with the PLM today",
    "a prohibition after the order": "采购20吨纯碱，先别下单",
    "a prohibition over a list": "不要采购5吨纯碱和3吨烧碱",
    "a prohibition and a space": "不要 采购20吨纯碱",
    "a retraction": "采购20吨纯碱，算了",
    "a report": "我昨天已经采购了20吨纯碱",
    "an English report": "we already imported parts.xlsx",
    "a report with no time": "采购了20吨纯碱",
    "a cancellation": "取消采购20吨纯碱",
    "a cancellation after a pattern": "采购20吨纯碱取消掉",
    "a stop": "停止同步PLM",
    "an English stop": "stop the data repair",
    "a deliberation": "要不要买20吨纯碱",
    "an English deliberation": "should we buy 20 tons of soda ash",
    "a question of who": "谁采购了20吨纯碱",
    "a question of how": "怎么导入parts.xlsx",
    "a deferral": "明天再采购20吨纯碱",
    "a supposition": "假如采购20吨纯碱",
    "a condition": "如果纯碱库存不够，就采购20吨",
    "a quotation": "把这句译成日语：导入parts.xlsx",
    "digits alone": "02188886666",
    "marks alone": "！！……",
    "invisible marks alone": "\u200b",
    "a keyword in passing": "质量部今天谁值班",
    "a question about a term": "BOM这个缩写是哪几个单词",
    "chat": "推荐一部电影",
    "a period that the tool lacks": "上上个月的合格率",
    "long text that ends in a retraction": "看下甲醇库存\n" + "10:02 pump 4 pressure steady\n" * 90 + "不用查了",
}


@pytest.mark.parametrize(("text", "expected"), CALLS.values(), ids=CALLS)
def test_a_request_becomes_exact_calls(factory_router, text, expected):
    decision = factory_router.route(text)
    assert (decision.action, calls(decision)) == ("call", expected), decision.reason
    assert decision.complexity == ("complex" if len(expected) > 1 else "simple")


@pytest.mark.parametrize("text", DECLINED.values(), ids=DECLINED)
def test_what_must_not_run_does_not(factory_router, text):
    decision = factory_router.route(text)
    assert decision.action in ("pass", "plan")
    assert not decision.calls
    assert decision.reason
    assert decision.candidates


def test_a_dash_that_may_be_a_minus_buys_nothing(factory_router):
    assert factory_router.route("采购-5吨纯碱").action != "call"


@pytest.mark.parametrize(("text", "material"), [("帮我采购一下四氟垫片", "四氟垫片"), ("买十几吨纯碱", "纯碱")])
def test_a_missing_or_rough_quantity_is_asked_for(factory_router, text, material):
    decision = factory_router.route(text)
    assert (decision.action, decision.calls[0].missing) == ("ask", ["quantity"]), decision.reason
    assert decision.calls[0].arguments["material"] == material


def test_a_goal_that_starts_like_a_simple_request_is_planned(factory_router):
    decision = factory_router.route("看看为什么库存越积越多，再拿个办法出来")
    assert (decision.action, decision.complexity) == ("plan", "complex")


def test_a_rule_answers_only_for_the_whole_request(factory_router):
    assert factory_router.route("甲醇还剩多少").tier == "l1"
    assert factory_router.route("这个月的年假还剩多少").tier == "l2"


def test_a_session_carries_an_answer_and_a_follow_up(factory_router):
    assert factory_router.route("帮我采购纯碱", "one").action == "ask"
    assert calls(factory_router.route("20吨", "one")) == [buy("纯碱", 20, "吨")]
    factory_router.route("甲醇还剩多少", "two")
    assert calls(factory_router.route("那丙酮呢", "two")) == [(STOCK, {"material": "丙酮"})]
    assert calls(factory_router.route("给它比个价", "two")) == [(PRICES, {"material": "丙酮"})]


def test_context_stays_in_its_session(factory_router):
    for asker, other in (("mine", "yours"), (None, None)):
        factory_router.route("帮我采购纯碱", asker)
        assert factory_router.route("20吨", other).action != "call"


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "empty"), ("查" * 20_001, "limit is 20,000")], ids=["empty", "long"]
)
def test_an_empty_or_oversized_request_is_refused(factory_router, text, cause):
    with pytest.raises(mtrouter.RequestError, match=cause):
        factory_router.route(text)


WORDS = [
    "采购",
    "5吨",
    "纯碱",
    "库存",
    "和",
    "，",
    "然后",
    "不要",
    "不对",
    "算了",
    "如果",
    "那",
    "呢",
    "先",
    "上周",
    '"',
    "1.",
    "😀",
    "and",
    "then",
    "sorry",
    "before",
    "BOM",
    "a.csv",
    "它",
    "半",
]


@given(
    st.lists(st.sampled_from(WORDS) | st.text(min_size=1, max_size=3), min_size=1, max_size=10)
    .map("".join)
    .filter(str.strip)
)
def test_any_text_gets_a_well_formed_decision(factory_router, text):
    decision = factory_router.route(text, "fuzz")
    confidences = [candidate.confidence for candidate in decision.candidates]
    assert 1 <= len(confidences) <= 5
    assert confidences == sorted(confidences, reverse=True)
    assert bool(decision.calls) == (decision.action in ("call", "ask"))
    for call in decision.calls if decision.action == "call" else ():
        jsonschema.validate(call.arguments, factory_router.catalog.tools[call.tool].schema)


def test_threads_agree_with_one_thread(factory_router):
    texts = [text for text, _ in CALLS.values()]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(calls, pool.map(factory_router.route, texts))) == [
            calls(factory_router.route(text)) for text in texts
        ]


def test_accuracy_on_requests_that_it_was_not_fitted_on(factory_router):
    cases = read_cases(REQUESTS, factory_router.catalog.tools)
    usual = evaluate(factory_router, cases).figures()
    assert usual["top1"] >= 98
    assert usual["solved"] >= 85
    assert usual["wrong"] <= 3
    assert usual["declined"] >= 95
    careful = evaluate(mtrouter.load(tolerated_error=0.01), cases).figures()
    assert careful["wrong"] <= 1.5
    assert careful["solved"] < usual["solved"]
