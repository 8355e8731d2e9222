"""Corrections, candidate rules, labeling by the cloud, and rollback."""

import json

import pytest
import yaml
from mtrouter.router.catalog.load import load_catalog
from support import tool_site
from support.mock_upstream import build_completion, respond_with, respond_with_stream
from support.mtclaw_site import build_user_message, send_chat
from support.polling import wait_until
from support.record_helpers import call_tool, import_file, list_records, undo_all_changes
from support.tool_site import submit_run

STOCK_TOOL = "inventory_monitor"


@pytest.fixture(scope="module")
def _server(serve, factory_router, tmp_path_factory):
    with serve("--data-dir", directory := tmp_path_factory.mktemp("learning")) as server:
        server.directory = directory
        yield server


@pytest.fixture
def server(_server):
    yield _server
    for item in list_learned(_server):
        assert _server.delete(f"/v1/learned/{item['id']}").status_code == 204


def post_correction(server, text, tool=None, action="call", **arguments):
    calls = [{"tool": tool, "arguments": arguments}] if tool else []
    answer = server.post("/v1/corrections", json={"text": text, "action": action, "calls": calls})
    assert answer.status_code == 200, answer.text
    return answer.json()


def route_calls(server, text):
    decision = server.post("/v1/route", json={"text": text}).json()
    return [(call["tool"], call["arguments"]) for call in decision["calls"]]


def list_learned(server, kind=None):
    return [item for item in server.get("/v1/learned").json() if kind in (None, item["kind"])]


@pytest.mark.parametrize(
    ("text", "tool", "arguments", "reworded", "expected"),
    [
        pytest.param(
            "瞄一眼硫酸的家底",
            STOCK_TOOL,
            {"material": "硫酸"},
            "帮我看下钛白粉家底",
            {"material": "钛白粉"},
            id="stock_slang",
        ),
        pytest.param(
            "给尿素赛个马",
            "price_compare",
            {"material": "尿素"},
            "液氨也赛个马吧",
            {"material": "液氨"},
            id="price_slang",
        ),
        pytest.param(
            "给尿素赛个马",
            "price_compare",
            {"material": "尿素"},
            "硫磺赛马",
            {"material": "硫磺"},
            id="shortened_price_slang",
        ),
        pytest.param(
            "do a shootout for urea",
            "price_compare",
            {"material": "urea"},
            "diesel shootouts",
            {"material": "diesel"},
            id="english_plural",
        ),
        pytest.param("跑一遍红黄灯", "stock_alert", {}, "今天红黄灯啥情况", {}, id="no_arguments"),
        pytest.param(
            "pull the recipe card for MAP",
            "bom_manage",
            {"product": "MAP"},
            "I need the desk lamp recipe card",
            {"product": "desk lamp"},
            id="english_product",
        ),
    ],
)
def test_one_correction_generalizes_to_a_rewording(server, text, tool, arguments, reworded, expected):
    assert post_correction(server, text, tool, **arguments)["state"] == "live"
    assert (route_calls(server, text), route_calls(server, reworded)) == ([(tool, arguments)], [(tool, expected)])


def test_correction_without_arguments_generalizes(server):
    correction = {"text": "让硫磺打个擂台", "action": "call", "calls": [{"tool": "price_compare"}]}
    assert server.post("/v1/corrections", json=correction).json()["state"] == "live"
    for text, material in ((correction["text"], "硫磺"), ("给包装袋摆个擂台", "包装袋")):
        assert route_calls(server, text) == [("price_compare", {"material": material})]


def test_correction_does_not_affect_requests_that_only_share_a_word(server):
    texts = ["瞄一眼硫酸的报价", "瞄准镜还剩多少", "buy 5 boxes of green tea", "make me a cup of tea"]
    before = [route_calls(server, text) for text in texts]
    post_correction(server, "瞄一眼硫酸的家底", STOCK_TOOL, material="硫酸")
    post_correction(server, "read me the tea leaves", "business_dashboard")
    assert [route_calls(server, text) for text in texts] == before


def test_correction_survives_a_restart_and_rollback_restores_the_decisions(server, serve, cli):
    texts = ["瞄一眼硫酸的家底", "纯碱家底咋样", "硫酸还剩多少"]
    before, version = (
        [route_calls(server, text) for text in texts],
        len(server.get("/v1/learned/versions?limit=999").json()),
    )
    assert cli("correct", texts[0], "price_compare", "material=硫酸", "--data-dir", server.directory).returncode == 0
    wait_until(lambda: route_calls(server, texts[1]) == [("price_compare", {"material": "纯碱"})])
    assert "price_compare" in cli("route", texts[1], "--data-dir", server.directory).stdout
    with serve("--data-dir", server.directory) as restarted:
        assert route_calls(restarted, texts[1]) == route_calls(server, texts[1])
        assert route_calls(restarted, texts[2]) == before[2]
    assert "Traceback" not in restarted.log.read_text("utf-8")
    (rollback,) = server.post("/v1/learned/rollback", json={"version": version}).json()
    assert [route_calls(server, text) for text in texts] == before
    server.post("/v1/learned/rollback", json={"version": rollback["version"] - 1})
    assert route_calls(server, texts[0]) == [("price_compare", {"material": "硫酸"})]


def test_correction_never_bypasses_approval_or_negation(server):
    post_correction(server, "给主数据搓个澡", "data_repair")
    assert submit_run(server, "给主数据搓个澡")["status"] == "needs_approval"
    assert route_calls(server, "先别给主数据搓个澡") == []


def test_conflicting_correction_applies_only_to_its_exact_text(server):
    item = post_correction(server, "查一下硫酸的库存", "price_compare", material="硫酸")
    assert item["state"] == "sentence_only"
    assert item["breaks"]
    assert (route_calls(server, "查一下硫酸的库存")[0][0], route_calls(server, "甲醇库存有多少")[0][0]) == (
        "price_compare",
        STOCK_TOOL,
    )
    post_correction(server, "查一下硫酸的库存", action="pass")
    assert route_calls(server, "查一下硫酸的库存") == []


@pytest.mark.parametrize(
    ("calls", "cause"),
    [
        pytest.param([], "needs 1 to 8", id="no_calls"),
        pytest.param([{"tool": "inventory_monitr"}], "Did you mean", id="misspelled_tool"),
        pytest.param([{"tool": STOCK_TOOL, "arguments": {"material": 7}}], "not of type", id="wrong_argument_type"),
    ],
)
def test_invalid_correction_is_rejected(server, calls, cause):
    refused = server.post("/v1/corrections", json={"text": "家底", "action": "call", "calls": calls})
    assert refused.status_code == 422
    assert cause in refused.text
    assert not list_learned(server)


@pytest.mark.parametrize(("tool", "state"), [("stock_alert", "live"), ("data_repair", "waiting")])
def test_three_corrections_create_a_rule_that_needs_approval_for_a_write(server, tool, state, tmp_path):
    for text in ("敲一遍铜锣", "早会前铜锣响没响", "把铜锣结果念念"):
        post_correction(server, text, tool)
    (rule,) = wait_until(lambda: list_learned(server, "phrases"))
    assert (rule["phrases"], rule["state"]) == (["铜锣"], state)
    if state == "waiting":
        assert server.post(f"/v1/learned/{rule['id']}/approve").json()["state"] == "live"
    assert route_calls(server, "铜锣") == [(tool, {})]
    (tmp_path / "learned.yaml").write_text(server.get("/v1/learned/export").text, "utf-8")
    (tmp_path / "all.yaml").write_text(f"{{include: learned.yaml, tools: [{{name: {tool}}}]}}")
    assert len(load_catalog(tmp_path / "all.yaml").tools[tool].examples) == 4


def test_record_edits_and_a_recurring_unknown_name_create_repair_rules(server):
    import_file(
        server,
        "物料编码,物料名称,类别,单位\n"
        + "\n".join(f"A{n},{name},五斤,个" for n, name in enumerate(["垫片", "卡箍", "销钉", "内六角扳手"])),
    )
    import_file(server, "物料编码,库存数量\nA3,5")
    for number in range(3):
        server.patch(f"/v1/records/part/A{number}", json={"category": "五金"})
        submit_run(server, "六角扳子还剩多少", session="names")
        assert "还有 5 个" in submit_run(server, "是的", session="names")["answer"]
    wait_until(lambda: len(list_learned(server, "data_rule")) == 2)
    assert "change_id" not in call_tool(server, "data_repair")
    for rule in list_learned(server, "data_rule"):
        assert rule["state"] == "waiting"
        assert server.post(f"/v1/learned/{rule['id']}/approve").is_success
    call_tool(server, "data_repair")
    assert list_records(server, "part")[3].items() >= {"category": "五金", "aliases": "六角扳子"}.items()
    undo_all_changes(server)


def test_repeatedly_cancelled_request_becomes_a_candidate(server):
    for _ in range(3):
        server.post(f"/v1/runs/{submit_run(server, '同步到PLM')['id']}/cancel")
    (candidate,) = wait_until(lambda: list_learned(server))
    assert (candidate["source"], candidate["state"], candidate["action"]) == ("errors", "waiting", "pass")


def build_tool_call(tool, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"id": "c", "index": 0, "type": "function", "function": function}


def test_router_learns_unsure_requests_from_the_tool_calls_of_the_cloud(serve, mock_upstream, tmp_path):
    settings = {"upstream": {"base_url": mock_upstream.url, "model": "m"}, "learning": {"refit_interval": 1}}
    keys = {"ann": "key-of-ann", "bo": "key-of-bo"}
    with serve("--config", tool_site.write_site(tmp_path, mock_upstream.url, api_keys=keys, **settings)) as server:
        server.headers["Authorization"] = "Bearer key-of-ann"
        texts = ["外头要带伞不", "出门要不要带伞", "今儿个带伞不"]
        assert not any(route_calls(server, text) for text in texts)
        delta = {"choices": [{"delta": {"tool_calls": [build_tool_call("weather")]}, "finish_reason": "tool_calls"}]}
        mock_upstream.queued_responses = [respond_with_stream([f"data: {json.dumps(delta)}\n\n".encode()])]
        server.post("/v1/chat/completions", json={"messages": [build_user_message(texts[0])], "stream": True})
        mock_upstream.default_response = respond_with(build_completion(None, tool_calls=[build_tool_call("weather")]))
        for text in (*texts[1:], "别查询天气"):
            send_chat(server, text)
        mock_upstream.default_response = respond_with(
            build_completion(None, tool_calls=[build_tool_call("login", password="hunter22")])
        )
        send_chat(server, "芝麻开门hunter22")
        wait_until(
            lambda: sorted(item["state"] for item in list_learned(server)) == ["live", "live", "live", "waiting"], 120
        )
        assert "hunter22" not in json.dumps(list_learned(server))
        wait_until(lambda: route_calls(server, "外头要不要带伞") == [("weather", {})])
        assert server.get("/v1/learned", headers={"Authorization": "Bearer key-of-bo"}).json() == []
        post_correction(server, texts[0], "level", tank="t1")
        assert route_calls(server, texts[0]) == [("level", {"tank": "t1"})]
        server.post("/v1/learned/rollback", json={"version": 0})
        assert not any(route_calls(server, text) for text in texts)


def test_teach_writes_examples_and_labels_a_log(cli, mock_upstream, tmp_path):
    tools = [
        {"name": name, "description": description, "effect": "read"}
        for name, description in (("weather", "查询天气"), ("menu", "食堂菜单"))
    ]
    tools[1]["examples"] = ["中午吃什么", "食堂有啥菜"]
    (tmp_path / "c.yaml").write_text(yaml.safe_dump(tools))
    (tmp_path / "settings.yaml").write_text(
        yaml.safe_dump(
            {"catalog": "c.yaml", "data_dir": "d", "upstream": {"base_url": mock_upstream.url, "model": "m"}}
        )
    )
    (tmp_path / "log").write_text('食堂有啥菜\n{"text": "晚上开什么伙"}\n\n晚上开什么伙\n', "utf-8")
    mock_upstream.queued_responses = [
        respond_with(build_completion(json.dumps({"examples": [{"text": "要带伞不"}, {"text": "出门带伞吗"}]})))
    ]
    mock_upstream.default_response = respond_with(build_completion(None, tool_calls=[build_tool_call("menu")]))
    result = cli("teach", tmp_path / "log", "--config", tmp_path / "settings.yaml", "--examples", 2, "--json")
    assert json.loads(result.stdout) == {"questions": 2, "failed": 0, "live": 3, "waiting": 0}
    exported = yaml.safe_load(cli("learned", "--export", "--config", tmp_path / "settings.yaml").stdout)
    assert [example["text"] for example in exported["examples"]["weather"]] == ["要带伞不", "出门带伞吗"]
