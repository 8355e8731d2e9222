"""POST /v1/responses, through OpenAI's client and the Agents SDK."""

import asyncio
import json

import agents
import openai
import pytest
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter
from support.cloud_site import CLOUD_REQUEST, build_rejection, encode_chunk, get_sent_text, write_config
from support.mock_upstream import CLOUD_ANSWER, build_completion, respond_with, respond_with_stream
from support.mtclaw_site import create_openai_client
from support.tool_site import read_calls

MODEL = "function-router"
KEYS = {"plant": "key-of-the-plant", "office": "key-of-the-office"}
TANK_SCHEMA = {"type": "object", "properties": {"tank": {"type": "string"}}, "required": ["tank"]}
LEVEL_TOOL = {"type": "function", "name": "level", "parameters": TANK_SCHEMA}
RHYME_TOOL = {"type": "function", "name": "find_rhyme", "parameters": {"type": "object", "properties": {}}}
DONE = b"data: [DONE]\n\n"


def build_call(name, arguments, call_id="call_1"):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def build_output(call, output):
    return {"type": "function_call_output", "call_id": call.call_id, "output": output}


@pytest.fixture(scope="module")
def server(serve, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("responses")
    with serve("--config", write_config(directory, _mock_upstream.url, api_keys=KEYS)) as server:
        server.directory = directory
        server.headers["Authorization"] = f"Bearer {KEYS['plant']}"
        yield server


@pytest.fixture
def client(server):
    return create_openai_client(server, KEYS["plant"])


@pytest.fixture(params=["plain", "streamed"])
def create_response(request, client):
    def create(**options):
        if request.param == "plain":
            return client.responses.create(model=MODEL, **options)
        with client.responses.stream(model=MODEL, **options) as stream:
            return stream.get_final_response()

    return create


def test_local_request_is_answered_without_the_cloud(create_response, mock_upstream):
    response = create_response(input="查t1液位")
    assert (response.status, response.output_text, mock_upstream.requests) == ("completed", "level result 4711", [])


def test_unhandled_request_is_forwarded_as_chat(create_response, mock_upstream):
    assert create_response(input=CLOUD_REQUEST, instructions="Be brief.").output_text == CLOUD_ANSWER
    assert mock_upstream.requests[0].path == "/v1/chat/completions"
    assert [message["content"] for message in mock_upstream.requests[0].body["messages"]] == [
        "Be brief.",
        CLOUD_REQUEST,
    ]


@pytest.mark.parametrize("history", ["input", "previous_response_id"])
def test_local_tool_round_trip(create_response, mock_upstream, history):
    request = {"role": "user", "content": [{"type": "input_text", "text": "查t3液位"}]}
    first = create_response(input=[request], tools=[LEVEL_TOOL])
    (call,) = first.output
    assert (call.type, call.name, json.loads(call.arguments)) == ("function_call", "level", {"tank": "t3"})
    options = {"input": [build_output(call, "62 cm")], "previous_response_id": first.id}
    if history == "input":
        options = {"input": [request, call, *options["input"]]}
    assert (create_response(tools=[LEVEL_TOOL], **options).output_text, mock_upstream.requests) == ("62 cm", [])


def test_cloud_tool_round_trip(create_response, mock_upstream):
    mock_upstream.queued_responses = [
        respond_with(build_completion(None, reasoning_content="hm", tool_calls=[build_call("find_rhyme", {})]))
    ]
    first = create_response(input=CLOUD_REQUEST, tools=[RHYME_TOOL], tool_choice="required")
    second = create_response(input=[build_output(first.output[-1], "秋/愁")], previous_response_id=first.id)
    assert second.output_text == CLOUD_ANSWER
    assert mock_upstream.requests[1].body["messages"][1:] == [
        {"role": "assistant", "content": "", "reasoning_content": "hm", "tool_calls": [build_call("find_rhyme", {})]},
        {"role": "tool", "tool_call_id": "call_1", "content": "秋/愁"},
    ]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("origin", ["local", "cloud"])
def test_agents_sdk_completes_a_tool_round_trip(server, mock_upstream, origin, stream):
    tanks = []

    @agents.function_tool
    def level(tank: str) -> str:
        """Read a tank's level."""
        tanks.append(tank)
        return "62 cm"

    async def run_agent(text):
        async with openai.AsyncOpenAI(base_url=f"{server.base_url}/v1", api_key=KEYS["plant"]) as client:
            agent = agents.Agent(name="Operator", tools=[level], model=agents.OpenAIResponsesModel(MODEL, client))
            if not stream:
                return (await agents.Runner.run(agent, text)).final_output
            result = agents.Runner.run_streamed(agent, text)
            async for _ in result.stream_events():
                pass
            return result.final_output

    agents.set_tracing_disabled(True)
    mock_upstream.queued_responses = [
        respond_with(build_completion(None, tool_calls=[build_call("level", {"tank": "t4"})]))
    ]
    output = asyncio.run(run_agent("查t4液位" if origin == "local" else CLOUD_REQUEST))
    assert (tanks, output) == (["t4"], "62 cm" if origin == "local" else CLOUD_ANSWER)


def test_confirmation_approves_the_write_of_the_previous_response(server, create_response):
    older = create_response(input="登录门禁密码older111")
    create_response(input="登录门禁密码newer222")
    create_response(input="确认", previous_response_id=older.id)
    assert read_calls(server.directory, "login")[-1] == {"password": "older111"}


@pytest.mark.parametrize("history", ["input", "previous_response_id"])
def test_secrets_and_local_results_stay_local(create_response, mock_upstream, history):
    request = {"role": "user", "content": "join lobby using Tr0ub4dor"}
    first = create_response(input=[request])
    options = {"input": CLOUD_REQUEST, "previous_response_id": first.id}
    if history == "input":
        options = {"input": [request, *first.output, {"role": "user", "content": CLOUD_REQUEST}]}
    create_response(**options)
    assert "join lobby using ***" in get_sent_text(mock_upstream)
    assert "4711" not in get_sent_text(mock_upstream)


def test_response_of_another_caller_cannot_be_continued(server, client):
    first = client.responses.create(model=MODEL, input="查t1液位")
    with pytest.raises(openai.BadRequestError, match="previous_response_id"):
        create_openai_client(server, KEYS["office"]).responses.create(
            model=MODEL, input="hi", previous_response_id=first.id
        )


def test_unstored_response_cannot_be_continued(client):
    first = client.responses.create(model=MODEL, input="查t1液位", store=False)
    with pytest.raises(openai.BadRequestError, match="previous_response_id"):
        client.responses.create(model=MODEL, input="hi", previous_response_id=first.id)


def test_options_are_translated(client, mock_upstream):
    image = {"type": "input_image", "image_url": "data:image/png;base64,AA==", "detail": "auto"}
    client.responses.create(
        model=MODEL,
        input=[{"role": "developer", "content": "s"}, {"role": "user", "content": [image]}],
        max_output_tokens=50,
        text={"format": {"type": "json_schema", "name": "tank", "schema": TANK_SCHEMA}},
        tools=[LEVEL_TOOL, {"type": "web_search"}],
        tool_choice={"type": "function", "name": "level"},
    )
    assert mock_upstream.requests[0].body == {
        "model": "m",
        "messages": [
            {"role": "system", "content": "s"},
            {"role": "user", "content": [{"type": "image_url", "image_url": {"url": image["image_url"]}}]},
        ],
        "max_tokens": 50,
        "response_format": {"type": "json_schema", "json_schema": {"name": "tank", "schema": TANK_SCHEMA}},
        "tools": [{"type": "function", "function": {"name": "level", "parameters": TANK_SCHEMA}}],
        "tool_choice": {"type": "function", "function": {"name": "level"}},
    }


def test_stream_events_follow_the_schema(server, mock_upstream):
    usage = {"prompt_tokens": 7, "completion_tokens": 3}
    deltas = [{"reasoning_content": "hm"}, {"content": "秋"}, {"tool_calls": [build_call("level", {"tank": "t1"})]}]
    mock_upstream.default_response = respond_with_stream(
        [*map(encode_chunk, deltas), encode_chunk({}, "tool_calls", usage=usage), DONE]
    )
    lines = server.post("/v1/responses", json={"input": CLOUD_REQUEST, "stream": True}).text.splitlines()
    adapter = TypeAdapter(ResponseStreamEvent)
    events = [adapter.validate_json(line[6:]) for line in lines if line.startswith("data: ")]
    assert [event.sequence_number for event in events] == list(range(len(events)))
    assert [item.type for item in events[-1].response.output] == ["reasoning", "message", "function_call"]
    assert events[-1].response.usage.total_tokens == 10


def test_plain_response_follows_the_schema(server):
    assert Response.model_validate(server.post("/v1/responses", json={"input": "查t1液位"}).json()).output_text


def build_fragment(index=None, call_id=None, **function):
    fields = {"index": index, "id": call_id, "function": function}
    return {"tool_calls": [{key: value for key, value in fields.items() if value is not None}]}


@pytest.mark.parametrize(
    "fragments",
    [
        [build_fragment(0, "a", name="f", arguments='{"n": 1}'), build_fragment(0, "b", name="f", arguments="{}")],
        [build_fragment(name="f", arguments='{"n": 1}'), build_fragment(name="f"), build_fragment(arguments="{}")],
        [
            build_fragment(0, "a", name="f", arguments='{"n"'),
            build_fragment(1, "b", name="f", arguments="{}"),
            build_fragment(0, "a", name="f", arguments=": 1}"),
        ],
    ],
    ids=["shared_index", "no_index", "interleaved"],
)
def test_streamed_calls_are_kept_apart(client, mock_upstream, fragments):
    mock_upstream.default_response = respond_with_stream(
        [*map(encode_chunk, fragments), encode_chunk({}, "tool_calls"), DONE]
    )
    *_, last = client.responses.create(model=MODEL, input=CLOUD_REQUEST, stream=True)
    assert [(call.name, call.arguments) for call in last.response.output] == [("f", '{"n": 1}'), ("f", "{}")]


def test_custom_tool_takes_free_text(client, mock_upstream):
    mock_upstream.queued_responses = [
        respond_with(build_completion(None, tool_calls=[build_call("apply_patch", {"input": "+ line"})]))
    ]
    tools = [{"type": "custom", "name": "apply_patch"}]
    (call,) = client.responses.create(model=MODEL, input="hi", tools=tools, tool_choice="required").output
    assert (call.type, call.input) == ("custom_tool_call", "+ line")


def test_truncated_answer_is_incomplete(client, mock_upstream):
    mock_upstream.default_response = respond_with_stream([encode_chunk({"content": "秋"}, "length"), DONE])
    *_, last = client.responses.create(model=MODEL, input=CLOUD_REQUEST, stream=True)
    assert (last.type, last.response.incomplete_details.reason) == ("response.incomplete", "max_output_tokens")


def test_interrupted_stream_raises(client, mock_upstream):
    mock_upstream.default_response = respond_with_stream([encode_chunk({"content": "秋"})])
    with pytest.raises(openai.APIError, match="ended before"):
        list(client.responses.create(model=MODEL, input=CLOUD_REQUEST, stream=True))


def test_upstream_error_keeps_its_status(create_response, mock_upstream):
    mock_upstream.default_response = build_rejection("Insufficient Balance", 402)
    with pytest.raises(openai.APIStatusError, match="402"):
        create_response(input=CLOUD_REQUEST)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"input": []},
        {"input": [7]},
        {"input": [{"role": "user"}]},
        {"input": [{"role": [], "content": "a"}]},
        {"input": [{"type": "item_reference", "id": "a"}]},
        {"input": [{"type": "function_call"}]},
        {"input": [{"type": "reasoning"}]},
        {"input": "a", "tools": [7]},
        {"input": "a", "text": 7},
        {"input": "a", "tool_choice": {"type": "web_search"}},
        {"input": "a", "background": True},
        {"input": "a", "previous_response_id": "\ud800\0"},
    ],
    ids=json.dumps,
)
def test_malformed_or_unsupported_request_gets_400(server, body):
    response = server.post("/v1/responses", content=json.dumps(body))
    assert response.status_code == 400
    assert response.json()["error"]["message"]


def test_model_is_retrieved_by_id(client):
    assert client.models.retrieve(MODEL) == client.models.list().data[0]


def test_unknown_model_is_not_found(client):
    with pytest.raises(openai.NotFoundError, match=MODEL):
        client.models.retrieve("owner/other")
