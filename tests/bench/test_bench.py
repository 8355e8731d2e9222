"""`mtrouter-bench` on a new site, with a mock upstream."""

import json
import statistics
import subprocess
import sys

import pytest


def run_bench(*arguments):
    command = [sys.executable, "-m", "mtrouter.bench", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_report_counts_every_request(site, mock_upstream, tmp_path):
    config = tmp_path / "settings.json"
    requests = tmp_path / "<b>cases.jsonl"
    report_file = tmp_path / "report.html"
    upstream = {"base_url": mock_upstream.url, "model": "mock", "api_key": "sk-not-for-the-report"}
    config.write_text(json.dumps({"catalog": str(site / "catalog.yaml"), "data_dir": "data", "upstream": upstream}))
    order_call = {"tool": "order_status", "arguments": {"order": "SO-1"}}
    energy_call = {"tool": "energy_use"}
    cases = [
        {"text": "查订单SO-1", "action": "call", "calls": [order_call]},
        {"text": "查订单SO-1", "action": "call", "calls": [order_call]},
        {
            "text": "查订单SO-2",
            "action": "call",
            "calls": [energy_call],
        },  # mislabeled, to produce an incorrect decision
        {"text": "查用电量", "action": "call", "calls": [energy_call]},
        {"text": "先别给叉车报修", "action": "pass"},
    ]
    requests.write_text("\n".join(map(json.dumps, cases)))
    result = run_bench(
        "--config", config, "--requests", requests, "--out", report_file, "--peers", "keywords", "--cached-fit"
    )
    assert result.returncode == 0, result.stderr

    results = json.loads(report_file.with_suffix(".json").read_bytes())
    html = report_file.read_text("utf-8")
    speedup = results["speedup"]
    cloud = results["cloud"]
    assert results["left_out"] == {"repeated": 1, "equal to an example": 1}
    assert [speedup[name] for name in ("requests", "right", "mistaken", "to_cloud")] == [3, 1, 1, 1]
    assert len(mock_upstream.requests) == 3
    assert cloud["mean_ms"] == pytest.approx(statistics.mean(cloud["samples_ms"]))
    # Two of the three requests include the cloud's latency, which bounds the speedup.
    assert speedup["speedup"] < 1.5
    assert speedup["speedup"] == pytest.approx(cloud["mean_ms"] / speedup["mean_ms"])
    assert results["by_staff"]["energy_use"]["mistaken"] == 1
    assert {"peer": "keywords", "figure": "wrong %", "ours": 100 / 3, "theirs": 0, "of": 3} in results["losses"]
    assert results["latency"]["HTTP run"]["l1"]["requests"] >= 2
    assert "setfit is absent" in html
    assert "<svg" in html
    assert "ASSUMPTION" not in html
    assert "<b>" not in html
    assert "sk-not" not in html + json.dumps(results)
    assert not (tmp_path / "data").exists()
