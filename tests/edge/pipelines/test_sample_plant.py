"""The staff on the sample plant. Each figure is recomputed here, in plain Python, from the records."""

import shutil
from collections import Counter
from datetime import date, timedelta
from statistics import mean
from types import SimpleNamespace

import pytest
from support.mtclaw_site import build_user_message, send_chat
from support.polling import wait_until
from support.record_helpers import call_tool, list_records
from support.tool_site import approve_run, submit_run

TODAY = date.today()


@pytest.fixture(scope="module")
def server(serve, factory_router, tmp_path_factory):
    with serve("--data-dir", directory := tmp_path_factory.mktemp("sample")) as server:
        server.directory = directory
        yield server


@pytest.fixture
def snapshot(server):
    """A copy of every record. The test's changes are undone afterwards."""
    kinds = {
        record_type["name"]: list_records(server, record_type["name"])
        for record_type in server.get("/v1/records").json()["types"]
    }
    parts, vendors = ({row["code"]: row for row in kinds[name]} for name in ("part", "vendor"))
    yield SimpleNamespace(
        **kinds, parts=parts, vendors=vendors, code={row["name"]: row["code"] for row in kinds["part"]}
    )
    for change in server.get("/v1/changes").json():
        if not (change["undone"] or "undo" in change["what"]):
            assert server.post(f"/v1/changes/{change['id']}/undo").is_success


def get_stock_quantity(snapshot, code):
    rows = [row for row in snapshot.stock if row["material"] == code]
    return sum(
        row["quantity"] / (1000 if (row["unit"], snapshot.parts[code].get("unit")) == ("公斤", "吨") else 1)
        for row in rows
    )


def list_usable_quotes(snapshot, code):
    qualified_vendors = {
        key
        for key, vendor in snapshot.vendors.items()
        if vendor["score"] >= 60 and vendor["qualified_until"] >= str(TODAY)
    }
    return sorted(
        (row["price"], row["vendor"])
        for row in snapshot.quote
        if row["material"] == code and row["vendor"] in qualified_vendors
    )


def list_short_parts(snapshot):
    return {
        code
        for code, part in snapshot.parts.items()
        if get_stock_quantity(snapshot, code) < part.get("safety_stock", 0)
    }


def test_inventory_tools_match_the_stock_records(server, snapshot):
    answer = submit_run(server, "硫酸还剩多少")
    assert answer["steps"][0]["result"]["quantity"] == get_stock_quantity(snapshot, "M001") == 198.5
    assert answer["answer"].startswith("【示例数据】硫酸还有 198.5 吨")
    assert submit_run(server, "how much sulfuric acid is in stock")["answer"].startswith("[Sample data]")
    assert call_tool(server, "inventory_monitor", material="硫酸", warehouse="罐区")["quantity"] == 186.5
    value = sum(get_stock_quantity(snapshot, code) * part["unit_cost"] for code, part in snapshot.parts.items())
    assert call_tool(server, "inventory_monitor")["total_value"] == pytest.approx(value)
    assert {row[0] for row in call_tool(server, "stock_alert")["tables"][0]["rows"]} == {
        snapshot.parts[c]["name"] for c in list_short_parts(snapshot)
    }


def test_price_and_vendor_tools_match_the_quotes_and_orders(server, snapshot):
    price, vendor = list_usable_quotes(snapshot, "M001")[0]
    compared = call_tool(server, "price_compare", material="硫酸")
    assert (compared["best_price"], compared["best_vendor"]) == (price, snapshot.vendors[vendor]["name"])
    assert call_tool(server, "vendor_review", max_score=75)["vendor_count"] == sum(
        row["score"] < 75 for row in snapshot.vendor
    )
    on_time = [row.get("received", "9") <= row["due"] for row in snapshot.purchase_order if row["vendor"] == "V04"]
    assert call_tool(server, "vendor_review", vendor="金源")["tables"][0]["rows"][0][2] == round(100 * mean(on_time), 1)


def test_bom_and_cost_tools_include_every_level(server, snapshot):
    def compute_cost(code, price):
        lines = [row for row in snapshot.bom if row["product"] == code]
        parts = sum(row["quantity"] * compute_cost(row["material"], price) for row in lines)
        return snapshot.parts[code]["conversion_cost"] + parts if lines else price(code)

    product = snapshot.code["复合肥"]
    assert call_tool(server, "bom_manage", product="复合肥")["line_count"] == sum(
        row["product"] == product for row in snapshot.bom
    )
    current_cost = compute_cost(product, lambda code: snapshot.parts[code]["unit_cost"])
    lowest_cost = compute_cost(
        product, lambda code: min(snapshot.parts[code]["unit_cost"], list_usable_quotes(snapshot, code)[0][0])
    )
    result = call_tool(server, "cost_optimizer", product="复合肥")
    assert (result["total_cost"], result["saving"]) == pytest.approx(
        (current_cost, current_cost - lowest_cost), abs=0.02
    )


def test_quality_compliance_and_change_tools_match_the_records(server, snapshot):
    monday = TODAY - timedelta(TODAY.weekday() + 7)
    week = [
        row
        for row in snapshot.inspection
        if str(monday) <= row["date"] <= str(monday + timedelta(6)) and row["product"] == "P002"
    ]
    rate = 100 * (1 - sum(row["failed"] for row in week) / sum(row["inspected"] for row in week))
    assert call_tool(server, "quality_inspect", product="磷酸一铵", period="last_week")["pass_rate"] == round(rate, 2)
    assert call_tool(server, "quality_inspect", batch=week[0]["batch"].lower())["failed_count"] == week[0]["failed"]
    outside = [not row.get("minimum", 0) <= row["value"] <= row.get("maximum", 1e9) for row in snapshot.limit_test]
    assert call_tool(server, "compliance_check")["breach_count"] == sum(outside) > 0
    assert call_tool(server, "ecr_reviewer")["change_count"] == sum(
        row["status"] == "waiting" for row in snapshot.change
    )
    users = {row["product"] for row in snapshot.bom if row["material"] == snapshot.code["氯化钾"]}
    orders = [row for row in snapshot.sales_order if row["status"] == "open" and row["product"] in users]
    assert call_tool(server, "change_analyst", change_id="ECR-1022")["order_amount"] == sum(
        r["quantity"] * r["price"] for r in orders
    )
    assert call_tool(server, "change_analyst", change_id="ECO-1010")["product_count"] == len(
        {row["product"] for row in snapshot.bom}
    )
    lifecycle = call_tool(server, "plm_brain", product="MAP")
    assert (lifecycle["revision"], lifecycle["change_count"]) == (
        "C",
        sum(row["material"] == "P002" for row in snapshot.change),
    )


def test_business_tools_match_the_orders_and_accounts(server, snapshot):
    def compute_margin(rows):
        return sum(row["quantity"] * (row["price"] - snapshot.parts[row["product"]]["unit_cost"]) for row in rows)

    last_month = str(TODAY.replace(day=1) - timedelta(1))[:7]
    sold = [row for row in snapshot.sales_order if row["date"].startswith(last_month)]
    overdue = sum(row["status"] == "open" and row["due"] < str(TODAY) for row in snapshot.sales_order)
    dashboard = call_tool(server, "business_dashboard", period="last_month")
    assert (dashboard["order_count"], dashboard["overdue_count"]) == (len(sold), overdue)
    assert dashboard["margin_amount"] == pytest.approx(compute_margin(sold))
    assert dashboard["receivable_amount"] == sum(
        row["amount"] - row["paid"] for row in snapshot.account if "paid" in row
    )
    booked = [row for row in snapshot.account if row["date"] == str(TODAY - timedelta(1)) and "paid" not in row]
    profit = sum(row["amount"] * (1 if row["kind"] == "revenue" else -1) for row in booked)
    assert call_tool(server, "data_analysis_report", period="yesterday")["profit_amount"] == pytest.approx(profit)
    today = [row for row in snapshot.sales_order if row["date"] == str(TODAY)]
    assert call_tool(server, "order_profit")["margin_amount"] == pytest.approx(compute_margin(today))
    assert call_tool(server, "order_tracking")["delayed_count"] == overdue
    assert (
        call_tool(server, "boss_assistant").items()
        >= {"overdue_count": overdue, "short_count": len(list_short_parts(snapshot))}.items()
    )


def test_document_data_and_system_tools_match_their_sources(server, snapshot):
    assert "三十天电汇" in submit_run(server, "宏泰化工的合同里付款条件是怎么写的")["answer"]
    assert call_tool(server, "data_identify")["unclassified_count"] == sum(
        "category" not in row for row in snapshot.part
    )
    flagged_names = {row[1].strip() for row in call_tool(server, "data_inspection")["tables"][0]["rows"]}
    assert flagged_names >= {"石灰石", "膨润土", "滤布", "消泡剂", "机械密封", "顺达五金"}
    assert "硫酸" not in flagged_names
    counts = [record_type["count"] for record_type in server.get("/v1/records").json()["types"]]
    assert call_tool(server, "data_valuation")["record_count"] == sum(counts)
    disk_usage = shutil.disk_usage(server.directory)
    assert call_tool(server, "system_health_check")["disk_percent"] == pytest.approx(
        100 * disk_usage.used / (disk_usage.used + disk_usage.free), abs=1
    )


def test_data_repair_previews_its_changes_and_can_be_undone(server, snapshot):
    waiting = submit_run(server, "做一次数据修复")
    assert "-12 → 12.5" in waiting["answer"]
    assert list_records(server, "part") == snapshot.part
    result = approve_run(server, waiting)["steps"][0]["result"]
    repaired = {row["code"]: row for row in list_records(server, "part") if row not in snapshot.part}
    assert result["changed"] == len(repaired) == 4
    assert (repaired["M903"]["unit"], repaired["M901"]["name"]) == (
        "米",
        "石灰石",
    )
    assert submit_run(server, "做一次数据修复")["status"] == "done"
    assert server.post(f"/v1/changes/{result['change_id']}/undo").json() == {"undone": 4}
    assert list_records(server, "part") == snapshot.part
    assert server.post(f"/v1/changes/{result['change_id']}/undo").status_code == 409


def test_approval_is_requested_again_when_its_preview_is_stale(server, snapshot):
    waiting = submit_run(server, "采购5吨尿素")
    price, vendor = list_usable_quotes(snapshot, "M005")[0]
    assert server.patch(f"/v1/records/quote/M005 | {vendor}", json={"price": price - 1}).is_success
    again = approve_run(server, waiting)
    assert again["status"] == "needs_approval"
    assert f"{price - 1:,.0f}" in again["answer"]
    assert list_records(server, "purchase_order") == snapshot.purchase_order


def test_procurement_creates_the_order_and_triggers_tasks(server, snapshot):
    price, vendor = list_usable_quotes(snapshot, "M002")[0]
    assert submit_run(server, "采购30000公斤液氨", session="buy")["status"] == "needs_approval"
    done = submit_run(server, "确认", session="buy")
    (order,) = [row for row in list_records(server, "purchase_order") if row not in snapshot.purchase_order]
    assert order.items() >= {"vendor": vendor, "price": price, "quantity": 30, "unit": "吨"}.items()

    def list_triggered_task_types():
        tasks = [task for task in server.get("/v1/tasks").json() if task["triggered_by"] == done["id"]]
        return {task["task_type"] for task in tasks if task["status"] == "done"}

    wait_until(lambda: list_triggered_task_types() == {"update_vendor_scores", "recalculate_margin"})
    assert call_tool(server, "auto_loop")["started"] == 0
    assert "无法从桶换算" in submit_run(server, "采购3桶液氨")["answer"]


def test_supply_chain_repair_and_replenishment_write_the_expected_records(server, snapshot):
    failing = {row["code"] for row in snapshot.vendor if row["score"] < 60}
    assert call_tool(server, "vendor_performance_review")["failing_count"] == len(failing)
    task = wait_until(lambda: [t for t in server.get("/v1/tasks").json() if t["status"] == "needs_approval"])[0]
    assert list_records(server, "vendor") == snapshot.vendor
    assert approve_run(server, task)["status"] == "done"
    assert {row["code"] for row in list_records(server, "vendor") if row["status"] == "under_review"} == failing
    asked = list_records(server, "inquiry")
    assert asked
    assert not failing & {row["vendor"] for row in asked}
    assert call_tool(server, "supply_chain_manager")["inquiry_count"] == 0
    call_tool(server, "replenishment")
    ordered = Counter()
    for row in snapshot.purchase_order:
        if row["status"] == "open":
            ordered[row["material"]] += row["quantity"]
    expected = {
        code: 2 * snapshot.parts[code]["safety_stock"] - get_stock_quantity(snapshot, code) - ordered[code]
        for code in list_short_parts(snapshot) - {"M903"}
    }
    assert {row["material"]: row["quantity"] for row in list_records(server, "purchase_request")} == expected


def test_process_optimization_goal_runs_from_a_playbook_without_a_cloud(server, snapshot):
    waiting = submit_run(
        server, "帮我优化磷酸一铵的生产工艺，在保证质量的前提下降低成本5%以上，并给出具体的实施建议", session="goal"
    )
    assert (waiting["status"], waiting["plan"]["source"]) == ("needs_approval", "playbook")
    done = approve_run(server, waiting)
    assert {"cost_optimizer", "process_optimization", "report_generator"} <= {step["tool"] for step in done["steps"]}
    costs = {
        t: mean(r["unit_cost"] for r in snapshot.process_run if (r["product"], r["temperature"]) == ("P002", t))
        for t in (135, 128)
    }
    assert done["status"] == "done"
    assert done["plan"]["target"]["achieved"] == round(100 * (1 - costs[128] / costs[135]), 1)
    assert {"product": "P002", "temperature": 128, "pressure": 0.32, "minutes": 95} in list_records(
        server, "process_setting"
    )
    assert "示例数据" in done["answer"]
    assert "<svg" in server.get(done["steps"][-1]["result"]["url"]).text
    assert submit_run(server, "它的BOM", session="goal")["steps"][0]["arguments"] == {"product": "磷酸一铵"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        pytest.param("Caustic Soda", "烧碱", id="alias"),
        pytest.param("m010", "烧碱", id="code"),
        pytest.param("硫酸安", "硫酸铵", id="chinese_misspelling"),
        pytest.param("methanoll", "甲醇", id="english_misspelling"),
        pytest.param("6308", "6308轴承", id="substring"),
    ],
)
def test_name_lookup_matches_alias_code_misspelling_or_substring(server, typed, expected):
    assert call_tool(server, "inventory_monitor", material=typed)["focus"] == {"material": expected}


@pytest.mark.parametrize(
    "typed",
    [
        pytest.param("硫酸钠", id="similar_name"),
        pytest.param("6206轴承", id="different_digits"),
        pytest.param("氯化", id="shared_prefix"),
        pytest.param("钛白粉", id="unrelated_name"),
    ],
)
def test_unknown_name_matches_no_other_part_and_reports_no_quantity(server, typed):
    result = call_tool(server, "inventory_monitor", material=typed)
    assert f"没有“{typed}”" in result["tool_output"]
    assert "quantity" not in result


@pytest.mark.parametrize(
    "reply",
    [pytest.param("6308轴承", id="full_name"), pytest.param("6308", id="digits"), pytest.param("第二个", id="ordinal")],
)
def test_ambiguous_name_asks_for_a_choice(server, reply):
    asked = submit_run(server, "轴承还剩多少", session=reply)
    assert asked["status"] == "needs_input"
    assert "1. 6205轴承, 2. 6308轴承" in asked["answer"]
    assert "6308轴承还有 6 个" in submit_run(server, reply, session=reply)["answer"]


def test_bossagents_never_gets_sample_data(server):
    answer = server.post("/api/digital-staff/run", json={"intent": "硫酸还剩多少"}).json()
    assert answer["_mtclaw_route_decision"]
    assert "198" not in str(answer)
    sent = server.post(
        "/v1/chat/completions", json={"messages": [build_user_message("硫酸还剩多少")]}, headers={"User-Agent": "node"}
    )
    assert "_mtclaw_route_decision" in sent.text
    assert "示例数据" in send_chat(server, "硫酸还剩多少")["content"]


def test_tool_without_a_configured_runner_says_so(server):
    done = approve_run(server, submit_run(server, "同步到PLM"))
    assert done["status"] == "delegated"
    assert "没有为它配置" in done["answer"]
