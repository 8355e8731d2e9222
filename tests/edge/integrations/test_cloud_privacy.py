"""What must not reach the cloud: secrets, local results, and anything under `chat.forward: never`."""

import json
import sqlite3
from contextlib import closing

import pytest
import yaml
from support import mtclaw_site, tool_site
from support.cloud_site import CLOUD_REQUEST, build_answer, get_sent_text, write_config
from support.mock_upstream import CLOUD_ANSWER, build_completion, respond_with
from support.mtclaw_site import build_user_message, send_chat
from support.tool_site import submit_run

SECRET = "Tr0ub4dor"
JOIN_REQUEST = f"join lobby using {SECRET}"
LOCAL_FIGURE = "4711"


@pytest.fixture(scope="module")
def server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("privacy")
    with serve("--config", write_config(directory, _mock_upstream.url)) as server:
        server.directory = directory
        yield server


@pytest.mark.parametrize("session", [None, "secret"])
def test_password_of_an_approved_write_is_masked_in_the_history(server, mock_upstream, session):
    request = "登录门禁密码hunter22"
    question = send_chat(server, request, session=session)
    result = send_chat(server, request, question, "确认", session=session)
    send_chat(server, request, question, "确认", result, CLOUD_REQUEST, session=session)
    assert mock_upstream.requests[0].body["messages"][0] == build_user_message("登录门禁密码***")


@pytest.mark.parametrize(
    "history",
    [
        [build_user_message(JOIN_REQUEST)],
        [build_user_message(f"[Mon 2026-05-04 09:00 GMT+8] Li:  {JOIN_REQUEST}")],
        [build_user_message([{"type": "text", "text": "join lobby using"}, {"type": "text", "text": SECRET}])],
        [{"role": "system", "content": f"Earlier the user said: {JOIN_REQUEST}. It worked."}],
        [
            build_user_message(JOIN_REQUEST),
            build_answer(f"Joined with {SECRET}"),
            build_user_message(f"is {SECRET} good enough"),
        ],
    ],
    ids=["verbatim", "prefixed", "parts", "summary", "repeated"],
)
def test_secret_without_a_cue_word_is_masked_wherever_the_client_repeats_it(server, mock_upstream, history):
    send_chat(server, JOIN_REQUEST)
    send_chat(server, *history, build_answer("ok"), CLOUD_REQUEST)
    assert SECRET not in get_sent_text(mock_upstream)


def test_other_text_in_the_context_of_a_secret_is_not_masked(server, mock_upstream):
    send_chat(server, JOIN_REQUEST)
    send_chat(server, "join lobby using elevators", build_answer("ok"), CLOUD_REQUEST)
    assert mock_upstream.requests[0].body["messages"][0] == build_user_message("join lobby using elevators")


def test_bare_reply_to_a_request_for_a_secret_is_masked(server, mock_upstream):
    question = send_chat(server, "解锁面板")
    assert "pin" in question["content"]
    result = send_chat(server, "解锁面板", question, "x80417")
    send_chat(server, "解锁面板", question, "x80417", result, CLOUD_REQUEST)
    assert "x80417" not in get_sent_text(mock_upstream)


def test_secret_in_a_delegated_call_is_masked(server, mock_upstream):
    tools = server.get("/v1/tools").json()["tools"]
    message = send_chat(server, JOIN_REQUEST, tools=tools)
    result = {"role": "tool", "tool_call_id": message["tool_calls"][0]["id"], "content": "{}"}
    send_chat(server, message, result, build_answer("ok"), CLOUD_REQUEST)
    arguments = mock_upstream.requests[0].body["messages"][0]["tool_calls"][0]["function"]["arguments"]
    assert json.loads(arguments) == {"ssid": "lobby", "passphrase": "***"}


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("my password is swordfish", id="english"),
        pytest.param("邮箱密码是swordfish", id="chinese"),
        pytest.param("use the api key swordfish42", id="api_key"),
        pytest.param("user=li password=swordfish", id="key_value_pair"),
    ],
)
def test_stated_password_that_no_tool_took_is_masked(server, mock_upstream, text):
    send_chat(server, text, build_answer("ok"), CLOUD_REQUEST)
    assert "swordfish" not in get_sent_text(mock_upstream)


@pytest.mark.parametrize(
    "text",
    [
        "raise the token limit",
        "which password manager",
        "my password is wrong",
        "max token 4096",
        "password = self.read_password()",
    ],
)
def test_ordinary_use_of_a_cue_word_is_forwarded_intact(server, mock_upstream, text):
    send_chat(server, text, build_answer("ok"), CLOUD_REQUEST)
    assert mock_upstream.requests[0].body["messages"][0] == build_user_message(text)


def test_secret_is_masked_after_a_restart_with_results_shared(serve, mock_upstream, tmp_path):
    config = write_config(tmp_path, mock_upstream.url, {"share_results": True})
    with serve("--config", config) as server:
        answer = send_chat(server, JOIN_REQUEST, session="restart")
    with serve("--config", config) as server:
        send_chat(server, JOIN_REQUEST, answer, CLOUD_REQUEST)
    assert SECRET not in get_sent_text(mock_upstream)
    assert LOCAL_FIGURE in get_sent_text(mock_upstream)


def test_recognizing_a_secret_does_not_store_it(server):
    send_chat(server, JOIN_REQUEST, session="stored")
    server.post("/v1/responses", json={"input": JOIN_REQUEST})
    with closing(sqlite3.connect(server.directory / "data" / "mtrouter.db")) as connection:
        assert SECRET.lower() not in "".join(connection.iterdump()).lower()


@pytest.mark.parametrize("session", [None, "edited"])
@pytest.mark.parametrize("edited", ["[助手] level result 4711", "result 4711", "The tank holds 4711 litres."])
def test_edited_local_answer_is_replaced(server, mock_upstream, session, edited):
    send_chat(server, "查t1液位", session=session)
    send_chat(server, "查t1液位", build_answer(edited), CLOUD_REQUEST, session=session)
    assert LOCAL_FIGURE not in get_sent_text(mock_upstream)


@pytest.mark.parametrize("role", ["system", "user", "assistant"])
def test_local_answer_moved_to_another_message_is_removed(server, mock_upstream, role):
    answer = send_chat(server, "查t2液位")["content"]
    send_chat(server, {"role": role, "content": f"Summary so far: {answer} (tank two)"}, CLOUD_REQUEST)
    assert LOCAL_FIGURE not in get_sent_text(mock_upstream)


def test_local_tool_result_is_replaced_after_later_calls(server, mock_upstream):
    def build_call(name):
        return build_answer("") | {"tool_calls": [{"id": name, "function": {"name": name, "arguments": "{}"}}]}

    results = [
        {"role": "tool", "tool_call_id": "level", "content": "9021"},
        {"role": "function", "name": "level", "content": "9021"},
    ]
    send_chat(server, "hi", build_call("level"), build_call("other"), *results, build_answer("ok"), CLOUD_REQUEST)
    assert "9021" not in get_sent_text(mock_upstream)


def test_cloud_answer_to_the_same_words_as_a_local_request_is_kept(server, mock_upstream):
    question = send_chat(server, "给t1补料")
    send_chat(server, "给t1补料", question, "好的")
    mock_upstream.queued_responses = [respond_with(build_completion("Here is the second stanza."))]
    answer = send_chat(server, "hi", build_answer("More?"), "好的", tool_choice="none")
    send_chat(server, "好的", answer, CLOUD_REQUEST)
    assert mock_upstream.requests[-1].body["messages"][1]["content"] == "Here is the second stanza."


@pytest.fixture(scope="module")
def local_only_server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("never")
    config = write_config(directory, _mock_upstream.url, {"share_results": True}, chat={"forward": "never"})
    add_playbook(directory)
    with serve("--config", config) as server:
        server.directory = directory
        yield server


def add_playbook(directory):
    steps = [{"id": "s1", "tool": "level", "arguments": {"tank": "t1"}}]
    playbook = {"name": "survey", "steps": steps, "examples": ["想办法优化罐区的周转"]}
    catalog = yaml.safe_load((directory / "catalog.yaml").read_text())
    (directory / "catalog.yaml").write_text(yaml.safe_dump(catalog | {"playbooks": [playbook]}))


@pytest.mark.parametrize(
    ("last_message", "options"),
    [
        (build_user_message(CLOUD_REQUEST), {}),
        (build_user_message("Read HEARTBEAT.md"), {}),
        (build_user_message("Conversation summary please"), {}),
        (build_user_message("hello"), {"response_format": {"type": "json_object"}}),
        (build_user_message("hello"), {"tool_choice": "none"}),
        (build_answer("Once upon"), {}),
        ({"role": "tool", "tool_call_id": "call_1", "content": "{}"}, {}),
    ],
    ids=["unhandled", "heartbeat", "summary", "response_format", "tool_choice", "prefill", "tool_result"],
)
def test_forward_never_sends_nothing(local_only_server, mock_upstream, last_message, options):
    assert send_chat(local_only_server, "hi", build_answer("hello"), last_message, **options)["content"]
    assert not mock_upstream.requests


def test_forward_never_covers_the_responses_api(local_only_server, mock_upstream):
    response = local_only_server.post("/v1/responses", json={"input": "hello", "tool_choice": "none"})
    assert response.json()["output"][-1]["content"][0]["type"] == "refusal"
    assert not mock_upstream.requests


@pytest.mark.parametrize("tool_fails", [False, True])
def test_forward_never_covers_summaries_and_replanning(local_only_server, mock_upstream, tool_fails):
    failure_flag = local_only_server.directory / "level.fail"
    if tool_fails:
        failure_flag.touch()
    answer = send_chat(local_only_server, "想办法优化罐区的周转")
    failure_flag.unlink(missing_ok=True)
    assert "共 1 步" in answer["content"]
    assert not mock_upstream.requests


def test_forward_never_keeps_chat_turns_out_of_a_run(local_only_server, mock_upstream):
    send_chat(local_only_server, "查t9液位", session="mixed")
    submit_run(local_only_server, CLOUD_REQUEST, session="mixed")
    assert "t9" not in get_sent_text(mock_upstream)


def write_mtclaw_config(directory, mock_url, **mtrouter_settings):
    tool_site.write_site(directory, mock_url)
    add_playbook(directory)
    settings = {"catalog": "catalog.yaml", **mtrouter_settings}
    return mtclaw_site.write_site(directory, mock_url, listen_host="127.0.0.1", mtrouter=settings)


def test_mtclaw_configuration_sends_no_results_for_plan_summaries(serve, mock_upstream, tmp_path):
    with serve("--config", write_mtclaw_config(tmp_path, mock_upstream.url)) as server:
        assert submit_run(server, "想办法优化罐区的周转")["status"] == "done"
    assert not mock_upstream.requests


def test_share_results_off_withholds_answers_under_an_mtclaw_configuration(serve, mock_upstream, tmp_path):
    with serve(
        "--config", write_mtclaw_config(tmp_path, mock_upstream.url, upstream={"share_results": False})
    ) as server:
        answer = send_chat(server, "查t1液位")
        assert send_chat(server, "查t1液位", answer, CLOUD_REQUEST)["content"] == CLOUD_ANSWER
    assert LOCAL_FIGURE not in get_sent_text(mock_upstream)
