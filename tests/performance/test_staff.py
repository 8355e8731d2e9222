"""The staff: on the sample plant, and on generated plants of 10,000 and 100,000 parts."""

import csv
import json
import random
import statistics
from datetime import datetime

import pytest
import xlsxwriter
from mtrouter.bench.load_generator import compute_percentiles, measure_call_ms
from support.record_helpers import call_tool, import_file
from support.servers import start_server
from support.tool_site import approve_run, submit_run

NAMES = ["硫酸", "液氨", "磷矿石", "硫磺", "尿素", "氯化钾", "纯碱", "烧碱", "盐酸", "甲醇", "编织袋", "纸箱"]
READS = ["{}仓库里还有多少", "帮我给{}比个价", "瞧瞧{}还剩几多", "{}哪家报价最低"]
WHOLE = ["这个月合格率如何", "哪些料快见底了", "看看磷酸一铵的成本构成", "上周的经营看板", "哪些供应商评分低于70"]


def test_pipeline_latency_on_the_sample_plant(report, tmp_path):
    with start_server(tmp_path, "--data-dir", tmp_path) as server:
        submit_run(server, "库存状态")
        texts = [template.format(name) for template in READS for name in NAMES] + WHOLE
        reads, repairs = compute_percentiles(measure_call_ms(submit_run, server, text) for text in texts), []
        for _ in range(20):
            result = approve_run(server, submit_run(server, "修复一下供应链"))["steps"][0]
            started, ended = (datetime.fromisoformat(result[name].rstrip("Z")) for name in ("started_at", "ended_at"))
            repairs.append((ended - started).total_seconds() * 1000)
            server.post(f"/v1/changes/{result['result']['change_id']}/undo").raise_for_status()
    report("sample plant, reading", **reads)
    report("supply-chain pipeline, with its commit", p50_ms=statistics.median(repairs))
    assert reads["p50_ms"] <= 20
    assert statistics.median(repairs) <= 45


def generate_rules(count):
    """All on parts, which is the worst case: seven in ten on numbers, two on a short text, and one on the name."""
    kinds = ["unit_cost > {n} and safety_stock < {n} / 900", "unit_cost * safety_stock > 99000 + {n}"] * 3
    kinds += ["safety_stock == {n} + 0.5", "category == 'C{n}' and unit_cost < 1", "missing(unit) and unit_cost > {n}"]
    kinds += ["contains(name, 'X{n}Y')"]
    rule = {"capability": "validate", "group": "data", "type": "part", "message": "{code} is odd"}
    return [rule | {"id": f"r{n}", "when": kinds[n % 10].format(n=n)} for n in range(count)]


@pytest.mark.parametrize("parts", [10_000, 100_000])
def test_import_validation_and_lookup_time_on_a_large_plant(report, tmp_path, parts):
    rng = random.Random(0)
    names = [f"{rng.choice(NAMES)}{n}型" for n in range(parts)]
    rows = [["物料编码", "物料名称", "单位", "类别", "单位成本", "安全库存"]]
    rows += [[f"M{n:06}", name, "个", f"C{n % 40}", rng.randint(1, 999), n % 100] for n, name in enumerate(names)]
    with (tmp_path / "parts.csv").open("w", encoding="gbk", newline="") as file:
        csv.writer(file).writerows(rows)
    with xlsxwriter.Workbook(tmp_path / "stock.xlsx") as book:
        sheet = book.add_worksheet()
        for n, row in enumerate([["物料编码", "仓库", "库存数量"], *([row[0], "一号仓", 7] for row in rows[1:])]):
            sheet.write_row(n, 0, row)
    (tmp_path / "catalog.json").write_text(json.dumps({"include": "factory", "rules": generate_rules(2500)}))
    with start_server(tmp_path, "--catalog", tmp_path / "catalog.json", "--data-dir", tmp_path) as server:
        seconds = {
            f"import_{name.partition('.')[2]}_s": measure_call_ms(
                import_file, server, (tmp_path / name).read_bytes(), name
            )
            / 1000
            for name in ("parts.csv", "stock.xlsx")
        }
        seconds["validation_s"] = measure_call_ms(call_tool, server, "data_inspection") / 1000
        lookup_times = [measure_call_ms(submit_run, server, f"{name}还剩多少") for name in rng.sample(names, 200)]
        assert "还有 7 个" in submit_run(server, f"{names[5]}还剩多少")["answer"]
        unknown = measure_call_ms(submit_run, server, "钛白粉还剩多少")
        whole = measure_call_ms(submit_run, server, "库存预警")
    report(
        f"{parts:,} parts, 2,500 rules",
        **seconds,
        **compute_percentiles(lookup_times),
        unknown_name_ms=unknown,
        alert_ms=whole,
    )
    assert max(seconds["import_csv_s"], seconds["import_xlsx_s"]) <= 15
    assert seconds["validation_s"] <= 10
    assert compute_percentiles(lookup_times)["p99_ms"] < 120
