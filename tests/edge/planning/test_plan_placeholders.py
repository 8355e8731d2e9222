"""A cloud plan that refers to a result in a notation of its own is sent back for repair."""

import json

import pytest
import yaml
from support.cloud_site import write_config
from support.mock_upstream import build_completion, respond_with
from support.tool_site import submit_run

# A plan that worked is remembered, so the tests use different goals.
GOALS = ["想办法优化排产", "制定一个降低仓储成本的方案"]
PLACEHOLDERS = ["${s1.tank}+1", "{{s1.tank}}", "$s1", "s1.given.tank", "<result of s1>", "s1的结果"]


def build_plan_response(tank):
    steps = [
        {"id": "s1", "tool": "level", "arguments": {"tank": "t1"}},
        {"id": "s2", "tool": "level", "arguments": {"tank": tank}},
    ]
    return respond_with(build_completion(json.dumps({"steps": steps})))


@pytest.fixture(scope="module")
def server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("placeholders")
    config = write_config(directory, _mock_upstream.url, deep_think={"fallback_to_single": False})
    catalog = yaml.safe_load((directory / "catalog.yaml").read_text())
    (directory / "catalog.yaml").write_text(yaml.safe_dump(catalog | {"goals": [*GOALS, "想办法优化s1.east"]}))
    with serve("--config", config) as server:
        yield server


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
def test_plan_with_a_placeholder_never_runs(server, mock_upstream, placeholder):
    mock_upstream.default_response = build_plan_response(placeholder)
    assert submit_run(server, GOALS[0])["steps"] == []
    assert "placeholder" in mock_upstream.requests[1].body["messages"][-1]["content"]


def test_repaired_plan_runs(server, mock_upstream):
    mock_upstream.queued_responses = [
        build_plan_response("${s1.tank}"),
        build_plan_response({"$from": "s1", "path": "given.tank"}),
    ]
    assert submit_run(server, GOALS[1])["steps"][1]["arguments"] == {"tank": "t1"}


def test_value_from_the_goal_is_no_placeholder(server, mock_upstream):
    mock_upstream.default_response = build_plan_response("s1.east")
    assert submit_run(server, "想办法优化s1.east")["status"] == "done"
