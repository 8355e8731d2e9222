"""A site's own tools: with no examples, with one, and with patterns."""

import mtrouter
import pytest
from mtrouter.edge.tools.approval_policy import DangerousActionMatcher
from mtrouter.router.catalog.load import catalog_of


def tool(name, description, required=(), **properties):
    return {
        "name": name,
        "description": description,
        "parameters": {"properties": properties, "required": list(required)},
    }


def enum(description, *values):
    return {"type": "string", "enum": list(values), "description": description}


TOOLS = [
    tool(
        "room_control",
        "风扇与灯光控制。set 需要 level。",
        ["device", "action"],
        device=enum("设备：风扇/灯", "fan", "lamp"),
        action=enum("fan: on/off/status/set；lamp: on/off/status", "on", "off", "status", "set"),
        level={"type": "integer", "minimum": 0, "maximum": 100, "description": "百分比"},
    ),
    tool("set_timer", "Start a countdown timer", ["seconds"], seconds={"type": "integer"}),
    tool("set_door_lock", "Lock or unlock the door", ["locked"], locked={"type": "boolean"}),
    tool(
        "print_file",
        "打印文件 / print a file",
        ["file"],
        file={"type": "string"},
        copies={"type": "integer", "description": "份数"},
        duplex={"type": "boolean", "description": "是否双面"},
    ),
    {"name": "ring_bell", "examples": ["叮叮当"], "effect": "write"},
    {
        **tool("track", "Track a parcel", ["code"], code={"type": "string"}),
        "patterns": ["track (?P<code>.+)", "(a+)+b"],
    },
]
FAN_ON, FAN_OFF, LAMP_OFF = (
    ("room_control", {"device": device, "action": action})
    for device, action in [("fan", "on"), ("fan", "off"), ("lamp", "off")]
)


@pytest.fixture(scope="module")
def router():
    return mtrouter.load(TOOLS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("把风扇关了", [("room_control", {"device": "fan", "action": "off"})]),
        ("turn the lights on", [("room_control", {"device": "lamp", "action": "on"})]),
        ("风扇是不是开着的", [("room_control", {"device": "fan", "action": "status"})]),
        ("风扇调到百分之六十", [("room_control", {"device": "fan", "action": "set", "level": 60})]),
        ("set a timer for two minutes", [("set_timer", {"seconds": 120})]),
        ("unlock the door", [("set_door_lock", {"locked": False})]),
        ("双面打印plan_B.pdf，三份", [("print_file", {"file": "plan_B.pdf", "copies": 3, "duplex": True})]),
        (
            "打开风扇，然后锁门",
            [("room_control", {"device": "fan", "action": "on"}), ("set_door_lock", {"locked": True})],
        ),
        ("风扇和灯都关掉", [FAN_OFF, LAMP_OFF]),
        ("turn off the fan and the lamp", [FAN_OFF, LAMP_OFF]),
        ("我要出门了，把灯关了", [LAMP_OFF]),
        ("睡前准备：关掉风扇，再关灯", [FAN_OFF, LAMP_OFF]),
        ("关掉风扇，然后确认一下", [FAN_OFF, ("room_control", {"device": "fan", "action": "status"})]),
        ("turn off the fan, then undo that", [FAN_OFF, FAN_ON]),
        ("打开风扇，然后调到40", [FAN_ON, ("room_control", {"device": "fan", "action": "set", "level": 40})]),
        ("叮叮當！", [("ring_bell", {})]),
        ("Track SF10293", [("track", {"code": "SF10293"})]),
    ],
)
def test_calls(router, text, expected):
    decision = router.route(text)
    assert (decision.action, [(call.tool, call.arguments) for call in decision.calls]) == ("call", expected), (
        decision.reason
    )


@pytest.mark.parametrize(
    "text", ["风扇调到300", "别关风扇", "who won the world cup", "track what my rivals do, and why"]
)
def test_no_call(router, text):
    assert router.route(text).action != "call"


@pytest.mark.parametrize(
    "text",
    [
        "要不要把风扇关了",
        "should I unlock the door",
        "remind me to lock the door",
        "告诉小李：把风扇关了",
        "风扇不能关",
        "风扇老是自己关掉",
        "cancel the timer",
        "风扇调高10",
        "set a timer for 7 pm",
        "关掉电视",
    ],
)
def test_an_action_that_is_not_asked_for_does_not_run(router, text):
    decision = router.route(text)
    assert decision.action != "call" or all(call.arguments.get("action") == "status" for call in decision.calls)


def test_an_argument_that_only_one_action_needs_is_asked_for(router):
    decision = router.route("设置风扇")
    assert (decision.action, decision.calls[0].missing) == ("ask", ["level"]), decision.reason


def test_a_pattern_that_would_stall_a_backtracking_engine_ends(router):
    assert router.route("a" * 900).tier == "l2"


@pytest.mark.parametrize(
    ("description", "confirmed"),
    [
        ("Door: status, open, close.", ""),
        ("Door: status, open (**DANGEROUS**), close.", "status open"),
        ("Door: status; open (**DANGEROUS**); close.", "open"),
        ("门：状态/开/关（open/close 为 DANGEROUS，可能夹人）。", "open close"),
        ("Door. Everything except status is DANGEROUS.", "status open close"),
        ("Door. DANGEROUS: may trap someone.", "status open close"),
        ("Door (unlatch/close are DANGEROUS).", "status open close"),
        ("Door. It is not dangerous.", ""),
    ],
)
def test_which_actions_a_description_marks_dangerous(description, confirmed):
    actions = ["status", "open", "close"]
    schema = {"type": "object", "properties": {"action": {"enum": actions}}, "required": ["action"]}
    danger = DangerousActionMatcher(
        catalog_of([{"name": "door", "description": description, "parameters": schema}]).tools["door"]
    )
    assert [action for action in actions if danger.is_dangerous({"action": action})] == confirmed.split()
