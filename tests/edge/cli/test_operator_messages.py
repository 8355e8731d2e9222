"""What operators are told about their input, and what reaches their terminal."""

import asyncio
import json

import pytest
from mtrouter.edge.config import schema
from mtrouter.edge.config.loader import load_settings
from mtrouter.edge.core.http_client import HttpClientPool
from mtrouter.edge.observability import feishu
from support import tool_site
from support.mock_upstream import respond_with
from support.tiny_model import write_tiny_catalog
from support.tool_site import submit_run

ESCAPE_SEQUENCES = "\x1b]0;title\x07\x1b[2J\x9b31m\rover"


@pytest.fixture
def config_with_escapes(mock_upstream, tmp_path):
    config = tool_site.write_site(tmp_path, mock_upstream.url)
    (tmp_path / "result.json").write_text(json.dumps({"tool_output": f"tank{ESCAPE_SEQUENCES}\nfull"}))
    (tmp_path / "level.sh").write_text("cat result.json")
    return config


def test_run_escapes_control_characters(cli, config_with_escapes):
    printed = cli("run", "--config", config_with_escapes, "查t1液位").stdout
    assert printed == "tank\\u001b]0;title\\u0007\\u001b[2J\\u009b31m\\u000dover\nfull\n"


def test_json_output_has_no_raw_control_characters_and_keeps_its_value(cli, config_with_escapes):
    printed = cli("run", "--config", config_with_escapes, "--json", "查t1液位").stdout
    assert "\x9b" not in printed
    assert ESCAPE_SEQUENCES in json.loads(printed)["answer"]


def test_error_escapes_control_characters(cli, tmp_path):
    printed = cli("import", tmp_path / "\x1b[2J.csv", "--data-dir", tmp_path).stderr
    assert "\\u001b[2J.csv" in printed
    assert "\x1b" not in printed


def test_two_callers_with_one_key_are_refused_without_printing_it(cli, tmp_path):
    (config := tmp_path / "settings.yaml").write_text("api_keys:\n  erp: shared-3141\n  mes: shared-3141\n")
    result = cli("learned", "--config", config, "--data-dir", tmp_path)
    assert "settings.yaml:3: `api_keys` gives `erp` and `mes` the same key" in result.stderr
    assert result.returncode == 1
    assert "3141" not in result.stderr


def test_key_from_the_environment_keeps_the_caller_that_the_file_names(tmp_path, monkeypatch):
    monkeypatch.setenv("MTROUTER_API_KEY", "key-2718")
    (config := tmp_path / "settings.yaml").write_text("api_keys: {erp: '${MTROUTER_API_KEY}'}")
    assert list(load_settings(config).api_keys) == ["erp"]


@pytest.mark.parametrize("setting", ["api_keys: {erp: '${UNSET_VALUE}'}", "alerts: {webhook: '${UNSET_VALUE}'}"])
def test_unset_variable_is_named(cli, tmp_path, setting):
    (config := tmp_path / "settings.yaml").write_text(setting)
    assert "unset or empty: UNSET_VALUE" in cli("serve", "--config", config).stderr


def test_session_name_may_contain_a_slash(tool_server):
    submit_run(tool_server, "查t3液位", session="line2/night")
    assert [turn["text"] for turn in tool_server.get("/v1/sessions/line2%2Fnight").json()["history"]] == ["查t3液位"]


@pytest.fixture(scope="module")
def import_server(serve, tmp_path_factory):
    directory = tmp_path_factory.mktemp("imports")
    with serve("--catalog", write_tiny_catalog(directory), "--data-dir", directory) as server:
        yield server


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        pytest.param("库" * 90 + ".csv", "at most 255 bytes", id="too_long"),
        pytest.param("../stock.csv", "without a directory", id="parent_directory"),
        pytest.param("stock", "an extension", id="no_extension"),
    ],
)
def test_bad_upload_name_is_explained(import_server, name, expected_text):
    response = import_server.post("/v1/imports", params={"name": name}, content=b"a,b\n")
    assert response.status_code == 422
    assert expected_text in response.json()["detail"]


def test_long_upload_name_is_accepted(import_server):
    name = "warehouse export " * 6 + ".csv"
    response = import_server.post("/v1/imports", params={"name": name, "type": "valve"}, content=b"code\nV-7\n")
    assert response.json()["changed"] == 1


def test_oversized_csv_cell_is_explained(import_server):
    response = import_server.post("/v1/imports?name=notes.csv", content=b"part,note\nbolt," + b"x" * 140_000)
    assert "notes.csv:2: a cell has more than 131,072 characters" in response.json()["detail"]


def test_feishu_message_outlasts_a_long_throttle(mock_upstream, monkeypatch):
    monkeypatch.setattr(feishu, "PAUSE_SECONDS", 0.002)
    mock_upstream.queued_responses, mock_upstream.default_response = (
        [respond_with({"code": 11232, "msg": "frequency limited"})] * 7,
        respond_with({"code": 0}),
    )

    async def send_report():
        sender = feishu.FeishuNotifier(
            schema.FeishuSettings(webhook=f"{mock_upstream.url}/feishu"), web := HttpClientPool()
        )
        sender.send_message("daily report")
        await asyncio.wait(sender.send_tasks)
        await web.close()

    asyncio.run(send_report())
    assert len(mock_upstream.requests) == 8
