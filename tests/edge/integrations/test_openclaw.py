"""OpenClaw and MTClaw in the field: API keys with delegation, channel prefixes, and copied configurations."""

import httpx
import pytest
from mtrouter.edge.config.loader import load_settings
from mtrouter.edge.integrations.chat.openclaw import strip_wrappers
from support import mtclaw_site, tool_site
from support.mtclaw_site import send_chat
from support.tool_site import read_calls

KEYS = {"openclaw": "key-of-openclaw", "erp": "key-of-the-erp"}
LEVEL_CALL = {"name": "level", "arguments": {"tank": "t1"}}
FEISHU_PREFIX = "[message_id: om_x100b55]\n李工: "


def start_server(serve, directory, mock_url, **settings):
    tool_site.write_site(directory, mock_url)
    settings = {"catalog": "catalog.yaml", "api_keys": KEYS, **settings}
    return serve("--config", mtclaw_site.write_site(directory, mock_url, listen_host="127.0.0.1", mtrouter=settings))


def list_tools_as(server, caller):
    server.headers["Authorization"] = f"Bearer {KEYS[caller]}"
    return server.get("/v1/tools").json()["tools"]


def post_without_key(server, path, body, headers=None):
    return httpx.post(f"{server.base_url}{path}", json=body, headers=headers, trust_env=False)


@pytest.fixture(scope="module")
def loopback_server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("openclaw")
    with start_server(serve, directory, _mock_upstream.url, chat={"loopback_caller": "openclaw"}) as server:
        yield server


def test_api_key_turns_delegation_off(serve, mock_upstream, tmp_path):
    with start_server(serve, tmp_path, mock_upstream.url) as server:
        assert send_chat(server, "查t1液位", tools=list_tools_as(server, "openclaw"))["content"] == "level result 4711"
        assert post_without_key(server, "/v1/execute_tool", LEVEL_CALL).status_code == 401


def test_loopback_caller_executes_a_delegated_call_without_a_key(loopback_server):
    (call,) = send_chat(loopback_server, "查t1液位", tools=list_tools_as(loopback_server, "openclaw"))["tool_calls"]
    response = post_without_key(loopback_server, "/v1/execute_tool", call["function"])
    assert response.json()["result"]["tool_output"] == "level result 4711"


def test_other_callers_get_no_delegation(loopback_server):
    assert "tool_calls" not in send_chat(loopback_server, "查t1液位", tools=list_tools_as(loopback_server, "erp"))


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        pytest.param("/v1/run", {}, id="other_path"),
        pytest.param("/v1/execute_tool", {"x-forwarded-for": "192.0.2.7"}, id="forwarded_for"),
        pytest.param("/v1/execute_tool", {"origin": "https://example.org"}, id="foreign_origin"),
        pytest.param("/v1/execute_tool", {"authorization": "Bearer wrong"}, id="wrong_key"),
    ],
)
def test_loopback_caller_admits_nothing_else(loopback_server, path, headers):
    assert post_without_key(loopback_server, path, LEVEL_CALL | {"text": "查t1液位"}, headers).status_code == 401


def test_loopback_caller_must_name_a_key(cli, tmp_path):
    config = tool_site.write_site(tmp_path, "http://127.0.0.1:1", chat={"loopback_caller": "nobody"})
    result = cli("serve", "--port", "0", "--config", config)
    assert result.returncode == 1
    assert "`chat.loopback_caller` is `nobody`" in result.stderr


def test_confirmation_with_a_feishu_prefix_approves(tool_server):
    send_chat(tool_server, f"{FEISHU_PREFIX}给t1补料", session="feishu")
    send_chat(tool_server, f"{FEISHU_PREFIX}确认", session="feishu")
    assert read_calls(tool_server.directory, "refill") == [{"tank": "t1"}]


@pytest.mark.parametrize(
    ("quoted_index", "expected_calls"),
    [pytest.param(0, [], id="earlier_run"), pytest.param(1, [{"tank": "t2"}], id="latest_run")],
)
def test_quoted_confirmation_approves_only_the_quoted_run(tool_server, quoted_index, expected_calls):
    questions = [send_chat(tool_server, f"给{tank}补料", session="quote")["content"] for tank in ("t1", "t2")]
    send_chat(tool_server, f'{FEISHU_PREFIX}[Replying to: "{questions[quoted_index]}"]\n\n确认', session="quote")
    assert read_calls(tool_server.directory, "refill") == expected_calls


@pytest.mark.parametrize(
    "wrapped",
    [
        pytest.param("[message_id: om_1]\nou_7d8a6e6d: 查t1液位", id="open_id"),
        pytest.param("[Mon 2026-05-04 09:00 GMT+8] [message_id: om_1] Li Lei: 查t1液位", id="timestamp_and_name"),
        pytest.param(
            '[message_id: om_1]\n李工: <at user_id="ou_1">助手</at> 查t1液位\n\n[System: a]\n[System: b]',
            id="mention_and_system_notes",
        ),
        pytest.param("k3x9q2mfz7a: 查t1液位", id="session_id"),
        pytest.param("k3x9q2mfz7a: 查t1液位 k3x9q2mfz7a: 查t1液位", id="repeated_session_id"),
        pytest.param("session plant-a: 查t1液位", id="named_session"),
        pytest.param(
            "[Queued messages while agent was busy] wk4srtbnmeq: 鸣笛\nwk4srtbnmeq: 查t1液位", id="queued_lines"
        ),
        pytest.param(
            "[Queued messages while agent was busy]\n\n---\nQueued #1\n[message_id: om_1]\n李工: 查t1液位",
            id="queued_sections",
        ),
        pytest.param('<ingest-reply-assist version="2">鸣笛</ingest-reply-assist>查t1液位', id="reply_assist"),
    ],
)
def test_channel_prefix_is_stripped(tool_server, wrapped):
    assert strip_wrappers(wrapped) == "查t1液位"
    assert send_chat(tool_server, wrapped)["content"] == "level result 4711"


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("translate: shut down", id="word"),
        pytest.param("SO-1187: where is it", id="order_number"),
        pytest.param("po20931: ship it", id="short_code"),
        pytest.param("李工: 确认", id="chinese_name"),
    ],
)
def test_label_that_is_no_session_id_is_kept(text):
    assert strip_wrappers(text) == text


def test_relayed_message_with_different_parts_keeps_both():
    notice = "System: [2026-05-04 09:00] Xiaomai message from session k3x9q2mfz7a: "
    assert strip_wrappers(f"{notice}记一下 k3x9q2mfz7a: 周五盘点") == "记一下 k3x9q2mfz7a: 周五盘点"


def test_home_directory_is_expanded_in_tools_base_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    config = mtclaw_site.write_site(tmp_path, "http://127.0.0.1:1", tools_base_dir="~/tools")
    assert load_settings(config).mtclaw.tools_base_dir == tmp_path / "home" / "tools"


def test_unsupported_configuration_keys_are_named(tmp_path, caplog):
    load_settings(mtclaw_site.write_site(tmp_path, "http://127.0.0.1:1", media_lifecycle={"enabled": True}))
    assert "ignoring unsupported keys: media_lifecycle, some_other_key." in caplog.text
