"""A site's records: importing files in many formats, and the reports, rules and tasks that use them."""

import io
import json
from datetime import date, datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from mtrouter.edge.observability.feishu import compute_signature
from mtrouter.edge.records.importer.cell_parsers import build_cell_parser
from mtrouter.edge.records.schema import FieldType
from support.mock_upstream import respond_with
from support.polling import wait_until
from support.record_helpers import call_tool, import_file, list_records, post_import, undo_all_changes
from support.tool_site import approve_run, get_run, submit_run

QUOTES = (
    "物料编码,物料名称,供应商,单价,报价日期\n00123,冰醋酸,鲁西化工,1234.5,2026-03-14\n0456,纯碱,海化,80,2026-01-02\n"
)
EXPECTED_QUOTES = [
    {"material": "00123", "vendor": "鲁西化工", "price": 1234.5, "date": "2026-03-14"},
    {"material": "0456", "vendor": "海化", "price": 80, "date": "2026-01-02"},
]
STOCK = "物料名称,仓库,库存数量,单位\n冰醋酸,一号仓,12,桶\n冰醋酸,二号仓,5,桶\n"
SITE = {
    "include": ["factory"],
    "record_types": [
        {
            "name": "mould",
            "key": "code",
            "fields": {"code": {"headers": "模具号"}, "shots": {"kind": "number", "headers": "模次"}},
        }
    ],
    "rules": [
        {"id": "worn", "capability": "inspect", "type": "mould", "when": "shots > 1000", "message": "{code} is worn"}
    ],
    "staff": [
        {
            "id": "DS-BIZ-001",
            "name": "小智-经营大脑",
            "worker": "",
            "pipeline": [
                {"capability": "identify", "item_types": ["sop_sale_order", "acc_ProfitandLoss", "stk_stock_setup"]},
                {"capability": "compare", "context": {"mode": "computed"}},
                {"capability": "generate", "output": "report"},
            ],
        },
        {
            "id": "moulds",
            "pipeline": [
                {"capability": "inspect", "item_types": "mould"},
                {"capability": "create", "item_types": "Alert"},
            ],
            "collaboration": {"onComplete": [{"target": "echo", "taskType": "ping"}]},
        },
        {
            "id": "echo",
            "pipeline": [{"capability": "identify", "item_types": "mould"}],
            "collaboration": {"onComplete": [{"target": "moulds", "taskType": "pong"}]},
        },
    ],
}


def write_site(directory, url, site=SITE, **settings):
    (directory / "catalog.yaml").write_text(yaml.safe_dump(site))
    feishu = {"webhook": f"{url}/feishu", "secret": "bot-secret"}
    (directory / "settings.yaml").write_text(
        yaml.safe_dump({"catalog": "catalog.yaml", "data_dir": "data", "feishu": feishu, **settings})
    )
    return directory / "settings.yaml"


def remove_schedule(site):
    return site | {"staff": [*site["staff"], {"id": "data_analysis_report", "schedule": None}]}


@pytest.fixture(scope="module")
def _server(serve, factory_router, _mock_upstream, tmp_path_factory):
    directory = tmp_path_factory.mktemp("plant")
    with serve("--config", write_site(directory, _mock_upstream.url, remove_schedule(SITE))) as server:
        server.directory = directory
        yield server


@pytest.fixture
def server(_server, mock_upstream):
    mock_upstream.default_response = respond_with({"code": 0})
    yield _server
    undo_all_changes(_server)


def build_workbook(*rows, formats=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


FILE_VARIANTS = {
    "clean": QUOTES,
    "GBK": QUOTES.encode("gbk"),
    "a BOM and CRLF": QUOTES.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 and tabs": QUOTES.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": QUOTES.replace(",", ";").replace("1234.5", "1.234,5"),
    "a title, gaps and a total": "某某公司报价表\n制表日期：2026-04-01\n\n"
    + QUOTES.replace("\n0456", "\n,,,,\n0456")
    + "合计,,,1314.5,\n制表人：张三",
    "English": "PART NO.,Item Name,Supplier,Unit Price (CNY),Date\n" + QUOTES.partition("\n")[2],
    "guarded zeros and money": QUOTES.replace("00123", '"=""00123"""')
    .replace("1234.5", '"¥1,234.50"')
    .replace("80", "８０"),
    "dates with weekdays": QUOTES.replace("2026-03-14", "2026/3/14 星期六").replace("2026-01-02", "Fri 2026-01-02"),
    "Chinese dates": QUOTES.replace("2026-03-14", "2026年3月14日").replace("2026-01-02", "20260102"),
    "days first": QUOTES.replace("2026-03-14", "14/03/2026").replace("2026-01-02", "2/1/2026 08:30"),
    "named months": QUOTES.replace("2026-03-14", "14-Mar-26").replace("2026-01-02", '"Jan 2, 2026"'),
    "xlsx": build_workbook(
        ["报价表"],
        QUOTES.split()[0].split(","),
        [123, "冰醋酸", "鲁西化工", 1234.5, date(2026, 3, 14)],
        ["0456", "纯碱", "海化", "80", datetime(2026, 1, 2, 9)],
        formats={"A3": "00000"},
    ),
}


@pytest.mark.parametrize("content", FILE_VARIANTS.values(), ids=FILE_VARIANTS)
def test_import_gives_the_same_records_for_every_file_variant(server, content):
    import_file(server, content)
    assert list_records(server, "quote") == EXPECTED_QUOTES
    assert list_records(server, "part")[0] == {
        "code": "00123",
        "name": "冰醋酸",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(
            QUOTES.replace(",80,", ",八十,"), "file.csv:3: 单价 is “八十”: it is no number", id="not_a_number"
        ),
        pytest.param(
            QUOTES.replace("2026-03-14", "03/04/2026"),
            "file.csv:2: 报价日期 is “03/04/2026”: either its day",
            id="ambiguous_date",
        ),
        pytest.param(QUOTES.replace("03-14", "02-30"), "no such date", id="nonexistent_date"),
        pytest.param(
            QUOTES.replace(",", ";").replace("1234.5", "1,234"), "decimals or for thousands", id="ambiguous_separator"
        ),
        pytest.param(QUOTES.replace("00123", "1.23457E+11"), "Excel has rounded it", id="rounded_code"),
        pytest.param(QUOTES.replace("1234.5", "1,234.5"), "more cells than the header", id="extra_cell"),
        pytest.param(QUOTES.replace("海化", ""), "file.csv:3: it has no 供应商", id="missing_vendor"),
        pytest.param(
            QUOTES + "0456,纯碱,海化,81,2026-01-02", "file.csv:4: 0456 | 海化 is in an earlier row", id="duplicate_key"
        ),
        pytest.param(QUOTES.replace("单价", "单价(万元)"), "in thousands or more", id="scaled_unit"),
        pytest.param(QUOTES.replace("单价", "金额"), "needs a column 单价", id="missing_column"),
        pytest.param("a,b\n1,2", "known headers", id="unknown_headers"),
        pytest.param(b"PK\x03\x04 cut off", "not a workbook", id="truncated_workbook"),
        pytest.param(b"", "no records", id="empty"),
    ],
)
def test_invalid_file_changes_nothing_and_names_the_cause(server, content, cause):
    refused = post_import(server, content)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]
    assert server.get("/v1/records").json()["sample"]


def test_import_supports_preview_repetition_and_column_mapping(server):
    (sheet,) = import_file(server, QUOTES, preview=True)["sheets"]
    assert (sheet["type"], sheet["mapping"]["单价"]) == ("quote", "price")
    assert server.get("/v1/records").json()["sample"]
    assert import_file(server, QUOTES)["changed"] == 6
    assert import_file(server, QUOTES)["changes"] == {}
    assert import_file(server, QUOTES.replace("单价", "金额"), type="quote", map="金额=price")["changes"] == {}
    assert "Excel has dropped its zeros" in post_import(server, QUOTES.replace("00123", "123")).json()["detail"]


def test_imported_records_never_mix_with_sample_data(server):
    import_file(server, STOCK)
    assert submit_run(server, "冰醋酸还剩多少")["answer"].startswith("冰醋酸还有 17 桶")
    assert "没有“硫酸”" in submit_run(server, "硫酸还剩多少")["answer"]
    assert "还没有导入报价" in call_tool(server, "price_compare", material="冰醋酸")["error"]
    answer = server.post("/api/digital-staff/run", json={"intent": "冰醋酸还剩多少"}).json()
    assert answer["accelerated"]
    assert answer["result"]["quantity"] == 17


def test_part_imported_by_name_keeps_its_stock_when_it_gets_a_code(server):
    import_file(server, STOCK)
    import_file(server, "存货编码,存货名称,规格型号,别名,备注\nA7,冰醋酸,99%,乙酸；醋酸,易燃")
    assert list_records(server, "part") == [
        {"code": "A7", "name": "冰醋酸", "unit": "桶", "spec": "99%", "aliases": "乙酸；醋酸", "备注": "易燃"}
    ]
    import_file(server, STOCK.replace("12", "2").rpartition("冰醋酸")[0])
    assert call_tool(server, "inventory_monitor", material="乙酸")["quantity"] == 7


def test_router_extracts_names_from_imported_records(server):
    def route_arguments():
        return [
            call["arguments"] for call in server.post("/v1/route", json={"text": "看看看样板还剩多少"}).json()["calls"]
        ]

    import_file(server, STOCK.replace("冰醋酸", "看看看样板"))
    wait_until(lambda: route_arguments() == [{"material": "看看看样板"}])


def test_import_tool_reads_only_from_the_inbox(server):
    (inbox := server.directory / "data" / "inbox").mkdir(exist_ok=True)
    (server.directory / "outside.csv").write_text(STOCK, "utf-8")
    (inbox / "link.csv").symlink_to(server.directory / "outside.csv")
    (inbox / "stock.csv").write_text(STOCK, "gbk")
    for name in ("../../outside.csv", str(server.directory / "outside.csv"), "link.csv"):
        assert "现有文件：1. stock.csv。" in call_tool(server, "data_import", file=name)["tool_output"]
    waiting = submit_run(server, "导入stock.csv")
    assert "库存数量 → quantity" in waiting["answer"]
    assert server.get("/v1/records").json()["sample"]
    assert approve_run(server, waiting)["steps"][0]["result"]["changed"] == 5


def test_import_and_undo_commands_work_while_the_server_runs(server, cli):
    (file := server.directory / "stock.csv").write_text(STOCK, "gbk")
    options = ["--config", server.directory / "settings.yaml"]
    change = json.loads(cli("import", file, "--json", *options).stdout)["change_id"]
    assert call_tool(server, "inventory_monitor", material="冰醋酸")["quantity"] == 17
    assert cli("undo", change, *options).returncode == 0
    assert server.get("/v1/records").json()["sample"]


MARKUP_NAMES = [
    '=HYPERLINK("http://x")',
    "<script>alert(1)</script>",
    "[a](http://x) *b* | c",
    '<at user_id="all">',
    "{today}",
]


def test_markup_in_a_name_is_escaped_in_every_report_format(server):
    import_file(
        server,
        build_workbook(["物料名称", "库存数量", "单位"], *([f" {name}", 1, "个"] for name in MARKUP_NAMES)),
        "file.xlsx",
    )
    done = submit_run(server, "库存状态", session="report")
    html, markdown, sheets = (
        server.get(f"/v1/runs/{done['id']}/report?format={text_format}") for text_format in ("html", "markdown", "xlsx")
    )
    assert "<script>" not in html.text
    assert "&lt;script&gt;" in html.text
    assert "{today}" in html.text
    assert r"\<script\>" in markdown.text
    assert r"\[a\](http\://x) \*b\* \| c" in markdown.text
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(sheets.content)) for row in sheet.rows for cell in row]
    assert set(MARKUP_NAMES) <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}
    written = submit_run(server, "生成markdown报告", session="report")["steps"][0]["result"]
    assert r"\<script\>" in (server.directory / written["file"]).read_text("utf-8")


def test_custom_record_type_rule_and_task_chain_run(server, mock_upstream):
    import_file(server, "模具号,模次\n<at user_id=all>,1500\nB,20")
    assert call_tool(server, "moulds")["alerts"] == ["<at user_id=all> is worn"]
    (sent,) = wait_until(lambda: mock_upstream.requests)
    assert sent.body["content"] == {"text": "＜at user_id=all> is worn"}
    assert sent.body["sign"] == compute_signature(sent.body["timestamp"], "bot-secret")
    assert compute_signature("1599360473", "demo") == "l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8="
    wait_until(
        lambda: [(task["tool"], task["status"]) for task in server.get("/v1/tasks").json()] == [("echo", "done")]
    )
    assert "would make a loop" in server.log.read_text("utf-8")
    (rule,) = [rule for rule in server.get("/v1/rules").json() if rule["id"] == "worn"]
    assert rule["hit_count"] == 1
    assert rule["last_hit_at"]
    assert rule["avg_duration_ms"] > 0


def test_bossagents_pipeline_definition_runs_unchanged(server, mock_upstream):
    result = call_tool(server, "DS-BIZ-001")
    assert len(result["tables"]) >= 3
    assert "示例数据" in server.get(result["url"]).text
    assert call_tool(server, "order_tracking")["alerts"]
    assert submit_run(server, "硫酸还剩多少")
    assert not mock_upstream.requests


def test_schedule_runs_once_in_the_site_time_zone_and_never_on_sample_data(serve, server, mock_upstream, tmp_path):
    plant_time = datetime.now(ZoneInfo("Pacific/Kiritimati"))
    due = {"cron": f"0 {plant_time.hour} {plant_time.day} * *"}
    staff = [{"id": name, "schedule": due} for name in ("inventory_monitor", "data_repair")]
    config = write_site(
        tmp_path,
        mock_upstream.url,
        remove_schedule({"include": ["factory"], "staff": staff}),
        timezone=str(plant_time.tzinfo),
    )
    with serve("--config", config) as first:
        assert first.get("/v1/tasks").json() == []
        assert not mock_upstream.requests
        import_file(first, STOCK.replace("冰醋酸", "冰  醋酸"))
    mock_upstream.queued_responses = [respond_with({"code": 11232, "msg": "slow down"})]
    with serve("--config", config) as second, serve("--config", config) as third:
        wait_until(lambda: len(mock_upstream.requests) == 3)
        tasks = {task["tool"]: task for task in third.get("/v1/tasks").json()}
        assert get_run(second, tasks["data_repair"])["status"] == "needs_approval"
        assert len(tasks) == 2
    assert len({request.body["content"]["text"] for request in mock_upstream.requests}) == 2


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        pytest.param("unit_cots > 1", "Did you mean `unit_cost`?", id="misspelled_field"),
        pytest.param("__import__('os')", "there is no function", id="unknown_function"),
        pytest.param("name.__class__", "refers to no other record", id="attribute_access"),
        pytest.param("[x for x in part]", "is not allowed", id="comprehension"),
        pytest.param("9 ** 9 ** 9", "is not allowed", id="exponentiation"),
        pytest.param("name * 999999999", "texts can only be added", id="string_repetition"),
    ],
)
def test_invalid_rule_is_rejected_with_its_line(cli, tmp_path, when, cause):
    (tmp_path / "c.yaml").write_text(
        f'include: factory\nrules:\n- {{id: r, capability: validate, type: part, when: "{when}"}}'
    )
    failed = cli("undo", "--catalog", tmp_path / "c.yaml", "--data-dir", tmp_path)
    assert "c.yaml:3: the rule r is wrong" in failed.stderr
    assert cause in failed.stderr


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([("", "."), (",", "."), (".", ","), (" ", ",")]))
def test_number_cell_is_parsed_with_any_separators(number, separators):
    text = f"{number:,}".translate(str.maketrans({",": separators[0], ".": separators[1]}))
    assert build_cell_parser(FieldType(kind="number"), [text], ";", str)(text) == float(number)


@given(
    st.dates(date(1950, 1, 1), date(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d %H:%M", "%Y.%m.%d", "%Y%m%d", "%d %B %Y"]),
)
def test_date_cell_is_parsed_in_any_format(day, text_format):
    assert build_cell_parser(FieldType(kind="date"), [text := day.strftime(text_format)], ",", str)(text) == str(day)
