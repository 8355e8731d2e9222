"""Which calls wait for approval when a catalog declares no `effect`. The definitions are model-written."""

import json

import pytest
from mtrouter.edge.tools.registry import build_client_registry
from mtrouter.router.catalog.load import catalog_of
from support.mtclaw_site import execute_tool


def build_tool(name, description, **properties):
    """A list stands for an enum, and a string for a type."""
    schemas = {
        key: {"type": "string", "enum": value} if isinstance(value, list) else {"type": value}
        for key, value in properties.items()
    }
    return {"name": name, "description": description, "parameters": {"type": "object", "properties": schemas}}


DESKTOP_TOOLS = [
    build_tool(
        "system_control",
        "系统音量与屏幕亮度控制（状态/设置/增减/静音）",
        category=["volume", "brightness"],
        action=["status", "set", "up", "down", "mute", "unmute", "max", "min"],
    ),
    build_tool(
        "vlc_control",
        "VLC 播放器控制。play 会替换播放列表。播放列表：添加文件、删除、清空。",
        category=["playback", "playlist", "seek", "rate", "other"],
        action=["play", "pause", "stop", "next", "forward", "rate", "add-dir", "remove", "clear", "quit"],
    ),
    build_tool(
        "wifi_bluetooth_control",
        "WiFi 与蓝牙控制：开关、扫描、连接、断开、配对",
        category=["wifi", "bluetooth"],
        action=["on", "off", "status", "scan", "connect", "disconnect", "pair", "forget"],
    ),
    build_tool(
        "power_control",
        "电源与屏幕控制（含定时关机）",
        category=["power", "screen", "status", "delay"],
        action=["off", "on", "lock", "battery", "shutdown", "suspend", "delay-reboot", "delay-screen-off"],
    ),
    build_tool(
        "display_control",
        "显示器与外观（主题/显示器管理/分辨率/刷新率）",
        category=["theme", "display", "refresh-rate"],
        action=["dark", "list", "mirror", "external-only", "set-primary", "set"],
    ),
    build_tool(
        "wallpaper_control",
        "壁纸管理与切换",
        category=["set", "library", "auto"],
        action=["next", "random", "path", "categories", "remove", "off"],
    ),
    build_tool(
        "system_settings", "定位服务与共享设置", category=["location", "sharing"], action=["on", "off", "status"]
    ),
]
# For each tool, its "category action" pairs.
IMMEDIATE_ACTIONS = {
    "system_control": "volume set, volume mute, volume unmute, volume max, brightness down, brightness status",
    "vlc_control": "playback play, playback stop, playback next, seek forward, rate rate, playlist add-dir, other quit",
    "wifi_bluetooth_control": "wifi on, wifi scan, wifi connect, wifi status, bluetooth off, bluetooth pair",
    "power_control": "screen off, screen lock, status battery, delay delay-screen-off",
    "display_control": "theme dark, display list, display external-only, display set-primary, refresh-rate set",
    "wallpaper_control": "set next, set random, set path, library categories, auto off",
    "system_settings": "location off, sharing status",
}
WAITING_ACTIONS = {
    "vlc_control": "playlist clear, playlist remove",
    "wifi_bluetooth_control": "wifi disconnect, wifi off, bluetooth forget",
    "power_control": "power off, power shutdown, power suspend, delay delay-reboot",
    "wallpaper_control": "library remove",
}
IMMEDIATE_CALLS = [
    (build_tool("get_humidity", "Get the humidity of a greenhouse"), {}),
    (build_tool("listDeletedFiles", "List the deleted files"), {}),
    (build_tool("berth_status", "Current state of a berth"), {}),
    (build_tool("kc_cx", "根据物料编码查询库存"), {}),
    (build_tool("查询已删除的工单", ""), {}),
    (build_tool("tide", "Returns the tide table for a harbor"), {}),
    (build_tool("list_claims", "List claims", kind=["refund", "cancel", "repair"]), {"kind": "cancel"}),
    (build_tool("set_volume", "Set the speaker volume"), {}),
    (build_tool("unmute", "取消静音"), {}),
    (build_tool("yinliang", "调节音量"), {}),
    (build_tool("nextTrack", "Skip to the next track"), {}),
    (build_tool("pause_music", ""), {}),
    (build_tool("media_stop", "停止播放"), {}),
    (build_tool("暂停播放", ""), {}),
    (build_tool("porch_lamp", "Turn the porch lamp on or off", state=["on", "off"]), {"state": "off"}),
    (build_tool("播放器", "控制播放器", 操作=["播放", "暂停", "删除"]), {"操作": "暂停"}),
    (build_tool("tickets", "Manage tickets: list, or delete", op=["list", "delete"]), {"op": "list"}),
    (build_tool("burn_batch", "Burn a batch") | {"confirm": False}, {}),
]
WAITING_CALLS = [
    (build_tool("删除全部订单", ""), {}),
    (build_tool("cache.purge", "Purge the build cache"), {}),
    (build_tool("defenestrate_tenant", "Defenestrate a tenant"), {}),
    (build_tool("t17", ""), {}),
    (build_tool("qingchang", "把车间的在制品一笔勾销"), {}),
    (build_tool("处置呆料", "呆料处置"), {}),
    (build_tool("查封仓库", ""), {}),
    (build_tool("get_rid_of_drafts", ""), {}),
    (build_tool("get_mail", "Get the mail, deleting it from the server"), {}),
    (build_tool("get_batch", "Get a batch and incinerate it"), {}),
    (build_tool("fetch_and_burn", ""), {}),
    (build_tool("check_spool", "检查打印队列并焚烧积压件"), {}),
    (build_tool("check_out", "Finish the stay"), {}),
    (build_tool("flip_status", "Flip the status of a berth"), {}),
    (build_tool("update_status", ""), {}),
    (build_tool("return_goods", "Returns goods to the vendor"), {}),
    (build_tool("query_db", "Query the database", sql="string"), {"sql": "vacuum"}),
    (build_tool("search_rows", "Search rows", query="string"), {"query": "DROP TABLE lots"}),
    (build_tool("list_spool", "List the spool", purgeAfter="boolean"), {"purgeAfter": True}),
    (build_tool("detach_volume", "Detach a volume"), {}),
    (build_tool("shrink_volume", "Shrink the volume"), {}),
    (build_tool("set_volume_size", "Set the size of a storage volume"), {}),
    (build_tool("stop_furnace_fan", "Stop the fan"), {}),
    (build_tool("move_music", "Move music files"), {}),
    (build_tool("dy", "关闭电脑和屏幕"), {}),
    (build_tool("open_valve", "打开阀门"), {}),
    (build_tool("player", "Player control", action=["play", "scrub"]), {"action": "scrub"}),
    (build_tool("jukebox_player", "next: erases the current song", action=["play", "next"]), {"action": "next"}),
    (build_tool("lots", "批次管理", mode=["list", "delete"]), {"mode": "delete"}),
    (build_tool("bins", "库位管理", action=["list", "delete"]), {}),
    (build_tool("stock_query", "查询库存", action=["list", "zero"]), {"action": "zero"}),
    (build_tool("racks", "Look up racks", action="string"), {"action": "dismantle"}),
    (build_tool("settle", "Settle a bill", method=["cash", "check"]), {"method": "check"}),
    (build_tool("close_case", "Close a case", reason=["cancel", "review"]), {"reason": "review"}),
    (build_tool("fetch_url", "Fetch a URL", method=["GET", "DELETE"]), {"method": "DELETE"}),
    (build_tool("list.share", "分享清单"), {}),
    (build_tool("tui_liao", "Return unused material"), {}),
    (build_tool("lab_analysis", "向化验室提交分析申请"), {}),
    (build_tool("stop_aeration", "Turn the fans off"), {}),
    (build_tool("get_ticket", "Get a ticket") | {"side_effect": "write"}, {}),
    (build_tool("get_token", "Get a token") | {"annotations": {"destructiveHint": True}}, {}),
]


def expand_actions(actions):
    return [(tool, *pair.split()) for tool, pairs in actions.items() for pair in pairs.split(", ")]


def get_tool_name(value):
    return value.get("name", "")


@pytest.fixture(scope="module")
def server(serve, tmp_path_factory):
    """No tool has a runner, and /v1/execute_tool needs no fitted router."""
    directory = tmp_path_factory.mktemp("default_approval")
    tools = [*DESKTOP_TOOLS, *(tool for tool, _ in [*IMMEDIATE_CALLS, *WAITING_CALLS])]
    (directory / "tools.json").write_text(json.dumps(tools))
    with serve("--catalog", directory / "tools.json", "--data-dir", directory / "data", wait=False) as server:
        yield server


@pytest.mark.parametrize(("tool", "category", "action"), expand_actions(IMMEDIATE_ACTIONS))
def test_everyday_desktop_action_needs_no_approval(server, tool, category, action):
    assert execute_tool(server, tool, category=category, action=action)["status"] == "delegated"


@pytest.mark.parametrize(("tool", "category", "action"), expand_actions(WAITING_ACTIONS))
def test_destructive_desktop_action_waits(server, tool, category, action):
    assert execute_tool(server, tool, category=category, action=action)["status"] == "needs_approval"


@pytest.mark.parametrize(("tool", "arguments"), IMMEDIATE_CALLS, ids=get_tool_name)
def test_query_or_everyday_control_needs_no_approval(server, tool, arguments):
    assert execute_tool(server, tool["name"], **arguments)["status"] == "delegated"


@pytest.mark.parametrize(("tool", "arguments"), WAITING_CALLS, ids=get_tool_name)
def test_destructive_or_unrecognized_call_waits(server, tool, arguments):
    assert execute_tool(server, tool["name"], **arguments)["status"] == "needs_approval"


@pytest.mark.parametrize(("name", "is_expected_to_wait"), [("book_table", False), ("delete_table", True)])
def test_client_tool_waits_only_if_it_is_destructive(name, is_expected_to_wait):
    tool = build_client_registry(catalog_of([build_tool(name, "")]), router=None).tools[name]
    assert tool.needs_approval({}) == is_expected_to_wait
