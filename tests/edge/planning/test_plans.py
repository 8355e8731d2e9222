"""Goals: playbooks, the cloud planner, plans that worked before, recovery from failure, targets and the synthesis."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter import FileError, load
from mtrouter.edge.planning.targets import parse_target
from mtrouter.router.catalog.load import catalog_of
from mtrouter.router.catalog.plan_checks import PlanError, checked
from mtrouter.router.catalog.plans import PlanStep
from support.energy_site import (
    CHAIN_GOAL,
    GOAL,
    OTHER_GOAL,
    READ_STEP,
    RESULTS,
    TUNE_STEP,
    build_step,
    list_called_tools,
    respond_as_tools,
    respond_with_plan,
    write_site,
)
from support.mock_upstream import MockUpstream, build_completion, respond_with, withhold_response
from support.polling import wait_until
from support.tool_site import approve_run, submit_run, wait_until_settled


@pytest.fixture(scope="module")
def _cloud():
    with MockUpstream() as cloud:
        yield cloud


@pytest.fixture
def cloud(_cloud):
    _cloud.reset()
    _cloud.default_response = respond_with(build_completion("no plan"))
    return _cloud


@pytest.fixture(scope="module")
def _server(serve, _mock_upstream, _cloud, tmp_path_factory):
    keys = {f"user{n}": f"key-number-{n}" for n in range(60)}
    settings = {
        "upstream": {"base_url": _cloud.url, "model": "m"},
        "alerts": {"webhook": f"{_mock_upstream.url}/alerts"},
    }
    config = write_site(
        tmp_path_factory.mktemp("plans"), _mock_upstream.url, api_keys=keys, tools={"max_parallel": 64}, **settings
    )
    with serve("--config", config) as server:
        server.keys = iter(keys.values())
        yield server


@pytest.fixture
def server(_server, mock_upstream, cloud):
    """Each test is another caller, who has no remembered plans."""
    _server.headers["Authorization"] = f"Bearer {next(_server.keys)}"
    mock_upstream.default_response = respond_as_tools()
    return _server


def test_cloud_plan_passes_typed_results_between_steps_and_its_write_waits(server, mock_upstream, cloud):
    cloud.queued_responses = [
        respond_with_plan(
            TUNE_STEP, READ_STEP, build_step("s3", "audit"), template='<think>{"steps": []}</think>```json\n{}\n```'
        )
    ]
    waiting = submit_run(server, GOAL)
    assert waiting["status"] == "needs_approval"
    assert 'tune {"machine": "烘箱", "kw": 7.5}' in waiting["answer"]
    assert "tune" not in list_called_tools(mock_upstream)
    done = approve_run(server, waiting)
    assert (done["status"], mock_upstream.requests[-1].body) == ("done", {"machine": "烘箱", "kw": 7.5})
    assert "目标 5%，结果显示可达 6%" in done["synthesis"]["summary"]
    assert done["synthesis"]["confidence"] == 0.8
    assert "meter: total_kwh 1200" in done["synthesis"]["key_findings"]
    assert len(cloud.requests) == 1


def test_cached_plan_is_reused_with_the_values_of_the_new_goal(server, mock_upstream, cloud):
    cloud.queued_responses = [respond_with_plan(READ_STEP, build_step("s2", "audit"))]
    submit_run(server, GOAL)
    second_run = submit_run(server, OTHER_GOAL)
    assert (second_run["plan"]["source"], second_run["steps"][0]["arguments"], len(cloud.requests)) == (
        "remembered",
        {"line": "乙线"},
        1,
    )
    assert (submit_run(server, "想办法把电费降下来")["plan"] or {}).get("source") != "remembered"
    server.headers["Authorization"] = f"Bearer {next(server.keys)}"
    assert (submit_run(server, OTHER_GOAL)["plan"] or {}).get("source") != "remembered"


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        pytest.param([build_step("s1", "erase")], "no tool", id="unknown_tool"),
        pytest.param([build_step("s1", "meter", line=7)], "not of type", id="wrong_argument_type"),
        pytest.param([build_step("s1", "meter")], "line is required", id="missing_argument"),
        pytest.param([build_step("a", "study", ["b"]), build_step("b", "audit", ["a"])], "cycle", id="cycle"),
        pytest.param([build_step(f"s{n}", "study") for n in range(9)], "9 steps", id="too_many_steps"),
        pytest.param([build_step("s1", "meter", line={"$from": "s0"})], "no step", id="unknown_step_reference"),
    ],
)
def test_invalid_plan_gets_one_repair_then_falls_back_to_one_read(server, mock_upstream, cloud, steps, cause):
    cloud.default_response = respond_with_plan(*steps)
    fallback_run = submit_run(server, GOAL)
    assert len(cloud.requests) == 2
    assert cause in cloud.requests[1].body["messages"][-1]["content"]
    assert fallback_run["plan"]["source"] == "single"
    assert "没能为这个目标制定计划" in fallback_run["answer"]
    assert len(list_called_tools(mock_upstream)) == 1
    assert list_called_tools(mock_upstream) != ["tune"]
    cloud.queued_responses = [respond_with_plan(*steps), respond_with_plan(build_step("s1", "audit"))]
    assert submit_run(server, GOAL)["plan"]["source"] == "cloud"


def test_independent_steps_run_concurrently(server, mock_upstream, cloud):
    cloud.queued_responses = [respond_with_plan(*(build_step(f"s{n}", "meter", line=f"{n}线") for n in range(4)))]
    mock_upstream.default_response = lambda handler: (
        wait_until(lambda: len(mock_upstream.requests) == 4, 5) and respond_with({})(handler)
    )
    assert [step["attempts"] for step in submit_run(server, GOAL)["steps"]] == [1] * 4


def test_failed_read_is_retried_then_replaced_by_its_alternative(server, mock_upstream):
    mock_upstream.default_response = respond_as_tools(study=respond_with({}, 503))
    done = submit_run(server, "让锅炉省下5%的煤")
    assert (done["status"], list_called_tools(mock_upstream)) == (
        "done",
        ["study"] * 4 + ["audit"],
    )
    assert "改用 audit" in done["answer"]


def test_replanning_sends_no_result_text_to_the_planner(server, mock_upstream, cloud):
    mock_upstream.default_response = respond_as_tools(spare=respond_with({"error": "4711"}))
    cloud.queued_responses = [
        respond_with_plan(READ_STEP, build_step("s2", "spare", line="甲线")),
        respond_with_plan(build_step("s3", "audit")),
    ]
    done = submit_run(server, GOAL)
    assert (done["status"], done["synthesis"]["failed_steps"]) == ("done", ["s2"])
    assert "spare" in done["answer"]
    replan_request = json.dumps(cloud.requests[1].body)
    assert "s2 spare: failed" in replan_request
    assert not any(word in replan_request for word in ("IGNORE", "1200", "4711"))


def test_failed_plan_raises_an_alert_and_can_be_resumed(server, mock_upstream):
    submit_run(server, "甲线用电")
    mock_upstream.queued_responses = [respond_with({}), *[respond_with({}, 503)] * 4]
    failed = submit_run(server, CHAIN_GOAL, session="s")
    assert failed["status"] == "failed"
    assert "排查 meter" in failed["answer"]
    assert (
        failed["id"]
        in wait_until(lambda: [alert for alert in mock_upstream.alerts if "failed" in alert.body["text"]])[-1].body[
            "text"
        ]
    )
    assert server.get("/v1/sessions/s").json()["active_plan"]["id"] == failed["id"]
    mock_upstream.requests.clear()
    assert submit_run(server, "继续", session="s")["status"] == "done"
    assert [request.body for request in mock_upstream.requests] == [{"line": "1线"}]
    assert "没有剩余步骤" in submit_run(server, "继续", session="s")["answer"]
    assert len(mock_upstream.requests) == 1


def test_resuming_a_plan_does_not_approve_its_write(server, mock_upstream, cloud):
    cloud.queued_responses = [respond_with_plan(READ_STEP, TUNE_STEP, build_step("s3", "audit"))]
    waiting = submit_run(server, GOAL, session="s")
    submit_run(server, "乙线用电", session="s")
    assert submit_run(server, "继续", session="s")["answer"] == waiting["answer"]
    assert "tune" not in list_called_tools(mock_upstream)
    assert submit_run(server, "确认", session="s")["status"] == "done"


@pytest.mark.parametrize(
    ("percent", "tools"),
    [pytest.param(3, ["study"], id="target_met"), pytest.param(5, ["study", "audit"], id="target_missed")],
)
def test_playbook_adds_steps_only_while_the_target_is_missed(server, mock_upstream, cloud, percent, tools):
    done = submit_run(server, f"让锅炉省下{percent}%的煤")
    assert (done["plan"]["name"], list_called_tools(mock_upstream), cloud.requests) == ("save", tools, [])
    assert done["synthesis"]["reasoning_chain"][0] == "先诊断"
    assert "装定时器" in done["answer"]


def test_missed_target_is_replanned_twice_and_the_gap_is_reported(server, mock_upstream, cloud):
    cloud.queued_responses = [
        respond_with_plan(build_step(f"s{n}", name, **({"line": "甲线"} if n else {})))
        for n, name in enumerate(["study", "meter", "spare"])
    ]
    done = submit_run(server, GOAL)
    assert len(cloud.requests) == 3
    assert "3.5" not in json.dumps([request.body for request in cloud.requests])
    assert "只显示 3.5%，还差 1.5 个百分点" in done["answer"]
    assert done["synthesis"]["confidence"] == 0.56


def test_plans_finish_despite_random_read_failures(server, mock_upstream):
    rng = random.Random(1)
    mock_upstream.default_response = lambda handler: respond_with({}, 503 if rng.random() < 0.3 else 200)(handler)
    with ThreadPoolExecutor(16) as pool:
        statuses = [run["status"] for run in pool.map(lambda _: submit_run(server, CHAIN_GOAL), range(200))]
    # 96% are expected to finish. tests/performance measures that on enough plans to tell it from 95%.
    assert statuses.count("done") >= 182


def test_deep_think_limits_result_sharing_and_context_ttl_apply(serve, mock_upstream, cloud, tmp_path):
    limits = {"parallel_execution": False, "default_retries": 0, "timeout": 700, "fallback_to_single": False}
    upstream = {"base_url": cloud.url, "model": "m", "share_results": True}
    config = write_site(
        tmp_path, mock_upstream.url, deep_think=limits, upstream=upstream, continuous_mode={"context_ttl": 2}
    )
    with serve("--config", config) as server:
        assert submit_run(server, GOAL)["status"] == "unhandled"
        mock_upstream.default_response, cloud.queued_responses = (
            withhold_response,
            [respond_with_plan(READ_STEP, build_step("s2", "audit"))],
        )
        timed_out = wait_until_settled(server, submit_run(server, GOAL, wait=False))
        assert timed_out["status"] == "failed"
        assert "longer than 0.7 s" in timed_out["answer"]
        assert list_called_tools(mock_upstream) == ["meter"]
        mock_upstream.default_response = respond_as_tools()
        for summary, is_used in (("可节省3.5%", True), ("可节省42%", False)):
            cloud.queued_responses = [respond_with(build_completion(json.dumps({"summary": summary})))]
            assert (summary in submit_run(server, "让锅炉省下3%的煤", session="s")["answer"]) == is_used
        assert server.get("/v1/sessions/s").json()["results"][-1]["result"] == RESULTS["study"]
        expired_session = {"history": [], "active_plan": None, "results": []}
        wait_until(lambda: server.get("/v1/sessions/s").json() == expired_session, timeout_seconds=5)


def test_eval_plans_scores_the_cloud_planner_without_running_tools(cli, server, mock_upstream, cloud, tmp_path):
    config, cases = (
        write_site(tmp_path, mock_upstream.url, upstream={"base_url": cloud.url, "model": "m"}),
        tmp_path / "cases.jsonl",
    )
    cases.write_text(
        "\n".join(json.dumps({"text": GOAL, "action": "plan", "calls": [{"tool": name}]}) for name in RESULTS)
    )
    cloud.default_response = respond_with_plan(READ_STEP, build_step("s2", "audit"))
    figures = json.loads(cli("eval-plans", cases, "--config", config, "--cloud", "--json").stdout)
    assert (figures["planned"], figures["good"], mock_upstream.requests) == (100, 40, [])


def test_playbook_error_is_reported_with_its_line(tmp_path):
    (tmp_path / "c.yaml").write_text(
        "tools: [{name: a}]\nplaybooks:\n- name: p\n  examples: [x]\n  steps: [{id: s, tool: b}]"
    )
    with pytest.raises(FileError, match=r"c\.yaml:5: step s names b, which is no tool"):
        load(tmp_path / "c.yaml")


@given(st.lists(st.sets(st.integers(0, 5), max_size=2), min_size=1, max_size=6))
def test_validated_plan_is_in_dependency_order(dependencies):
    steps = [PlanStep(id=str(n), tool="a", after=list(map(str, after))) for n, after in enumerate(dependencies)]
    runnable = set()
    for _ in dependencies:
        runnable |= {n for n, after in enumerate(dependencies) if after <= runnable}
    try:
        order = [int(step.id) for step in checked(steps, catalog_of([{"name": "a"}]).tools)]
    except PlanError:
        assert len(runnable) < len(dependencies)
    else:
        assert len(order) == len(dependencies)
        assert all(dependencies[n] <= set(order[:index]) for index, n in enumerate(order))


@pytest.mark.parametrize(
    ("goal", "percent"),
    [
        pytest.param("在保证质量的前提下降低成本5%以上", 5, id="at_least"),
        pytest.param("费用再省一成", 10, id="tenths"),
        pytest.param("把开支压下来百分之八", 8, id="chinese_percent"),
        pytest.param("cut spend by 12.5 percent", 12.5, id="english_decimal"),
        pytest.param("原料涨了20%，成本要降三个点", 3, id="points_after_another_percentage"),
        pytest.param("良率提到98%", None, id="chinese_absolute_level"),
        pytest.param("reduce scrap to 2%", None, id="english_absolute_level"),
        pytest.param("降一成本就够了", None, id="tenths_lookalike"),
    ],
)
def test_target_percentage_is_parsed_from_the_goal(goal, percent):
    assert getattr(parse_target(goal, {}), "percent", None) == percent
