"""SSE framing. The `seeded` Hypothesis profile in conftest.py makes the generated streams reproducible."""

import asyncio
import json
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.edge.cloud import sse
from mtrouter.edge.cloud.sse import DONE_EVENT, StreamError, has_data, iter_complete_events, iter_payloads

CONTENT_EVENT = 'data: {"content": "秋天"}\n\n'.encode()
LINE_ENDINGS = st.sampled_from([b"\n", b"\r\n"])
DATA_LINES = st.text(max_size=8).map(lambda text: b"data: " + json.dumps({"a": text}, ensure_ascii=False).encode())
LINES = DATA_LINES | st.sampled_from([b": keep-alive", b"event: message", b"id: 7"])


@st.composite
def sse_events(draw):
    lines = draw(st.lists(LINES, min_size=1, max_size=3))
    return b"".join(line + draw(LINE_ENDINGS) for line in lines) + draw(LINE_ENDINGS)


def collect_events(chunks, outputs=None):
    """Return what `iter_complete_events` yields for `chunks`. `outputs` retains the values yielded before an error."""
    outputs = [] if outputs is None else outputs

    async def iter_chunks():
        for chunk in chunks:
            yield chunk

    async def collect_outputs():
        async for output in iter_complete_events(iter_chunks()):
            outputs.append(output)

    asyncio.run(collect_outputs())
    return outputs


def split_stream(stream, offsets):
    return [stream[start:end] for start, end in pairwise([0, *offsets])]


def split_into_bytes(stream):
    return split_stream(stream, range(1, len(stream) + 1))


@given(st.lists(sse_events(), max_size=6), st.data())
def test_any_chunking_yields_the_same_events_byte_for_byte(content_events, data):
    events = [*content_events, DONE_EVENT]
    stream = b"".join(events)
    chunk_ends = [*sorted(data.draw(st.lists(st.integers(0, len(stream)), max_size=30))), len(stream)]
    event_ends = list(accumulate(map(len, events), initial=0))
    # After each chunk, the output must extend exactly to the end of the last complete event.
    expected_ends = {max(end for end in event_ends if end <= chunk_end) for chunk_end in chunk_ends} - {0}

    outputs = collect_events(split_stream(stream, chunk_ends))

    assert b"".join(outputs) == stream
    assert outputs == split_stream(stream, sorted(expected_ends))


@given(st.lists(sse_events(), max_size=6))
def test_single_byte_chunks_yield_one_event_at_a_time(content_events):
    events = [*content_events, DONE_EVENT]
    assert collect_events(split_into_bytes(b"".join(events))) == events


@pytest.mark.parametrize(
    "last_event",
    [
        b"data: [DONE]",
        b"data:[DONE]\n",
        b'data: {"choices": [{"finish_reason": "stop"}]}\n\n',
        b'data: {"error": {"message": "overloaded"}}\n\n',
    ],
)
def test_terminal_event_ends_the_stream_without_an_error(last_event):
    assert collect_events(split_into_bytes(CONTENT_EVENT + last_event)) == [CONTENT_EVENT, last_event]


@pytest.mark.parametrize("suffix", [b"", b'data: {"cont', b'data: {"choices": [{"finish_reason": "stop"}]}'])
def test_truncated_stream_yields_only_complete_events_and_raises(suffix):
    outputs = []
    with pytest.raises(StreamError, match="ended before"):
        collect_events([CONTENT_EVENT + suffix], outputs)
    assert outputs == [CONTENT_EVENT]


def test_null_finish_reason_is_not_a_terminal_event():
    with pytest.raises(StreamError, match="ended before"):
        collect_events([b'data: {"choices": [{"finish_reason": null}]}\n\n'])


def test_oversized_event_raises():
    with pytest.raises(StreamError, match="larger than 8 MB"):
        collect_events([b"data: ", b"x" * sse.MAX_EVENT_BYTES])


def test_keep_alive_comment_has_no_data():
    assert not has_data(b": data: keep-alive\n\n")
    assert has_data(b": keep-alive\n\n" + CONTENT_EVENT)


def test_iter_payloads_skips_everything_except_json_objects():
    stream = b": keep-alive\n\ndata: [1]\n\ndata: {invalid\n\n" + CONTENT_EVENT + DONE_EVENT
    assert list(iter_payloads(stream)) == [{"content": "秋天"}]
