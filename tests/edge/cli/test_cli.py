import json

import pytest
from mtrouter.models.pretrained import fetch


def test_new_site_routes_and_passes_its_sample_cases(cli, site):
    config = site / "mtrouter.yaml"
    assert 'order_status {"order": "SO-2291"}' in cli("route", "--config", config, "订单SO-2291发货了吗").stdout
    assert json.loads(cli("eval", "--config", config, site / "cases.jsonl", "--json").stdout)["exact"] == 100


def test_init_overwrites_nothing(cli, tmp_path):
    (tmp_path / "catalog.yaml").write_text("mine")
    assert cli("init", tmp_path).returncode == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_route_reads_lines_from_standard_input(cli, factory_router):
    output = cli("route", "--json", "-", stdin="甲醇还剩多少\n\n讲个故事吧\n").stdout
    assert [json.loads(line)["action"] for line in output.splitlines()] == ["call", "pass"]


def test_eval_reports_metrics_confusions_and_failures(cli, factory_router, tmp_path):
    stock = {"tool": "inventory_monitor", "arguments": {"material": "甲醇"}}
    cases = [
        {"text": "甲醇还剩多少", "action": "call", "calls": [stock]},
        {"text": "甲醇还剩多少", "action": "call", "calls": [{"tool": "price_compare"}]},
        {"text": "采购5吨纯碱", "action": "pass"},
        {"text": "讲个故事吧", "action": "pass"},
    ]
    file, failures = tmp_path / "cases.jsonl", tmp_path / "failures.jsonl"
    file.write_text("\n".join(map(json.dumps, cases)))
    figures = json.loads(cli("eval", file, "--failures", failures, "--json").stdout)
    assert figures.items() >= {"top1": 50, "solved": 50, "wrong": 50, "declined": 50, "stray_writes": 1}.items()
    assert figures["confusions"] == [{"expected": "price_compare", "chosen": "inventory_monitor", "count": 1}]
    assert [json.loads(line)["text"] for line in failures.read_text("utf-8").splitlines()] == [
        "甲醇还剩多少",
        "采购5吨纯碱",
    ]
    assert cli("eval", file, "--failures", file).returncode == 1


def test_local_model_directory_needs_no_hub(cli, site, tmp_path):
    result = cli(
        "route",
        "--catalog",
        site / "catalog.yaml",
        "--model",
        fetch(),
        "查用电量",
        HF_HUB_OFFLINE="1",
        HF_HUB_CACHE=str(tmp_path),
    )
    assert "energy_use" in result.stdout
    assert "n-grams" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        pytest.param(["route", "--catalog", "absent.yaml", "x"], "absent.yaml: No such file", id="missing_catalog"),
        pytest.param(["route", "--model", "absent", "x"], "no folder, and no name", id="unknown_model"),
        pytest.param(["route", "--tolerated-error", "5", "x"], "tolerated_error", id="tolerated_error_out_of_range"),
        pytest.param(["route", " "], "empty", id="empty_text"),
        pytest.param(["route", "--model", ".", "x"], "has no config.json", id="model_without_config"),
    ],
)
def test_invalid_argument_is_reported_without_a_traceback(cli, factory_router, arguments, cause):
    failed = cli(*arguments)
    assert failed.returncode == 1
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr


def test_misspelled_setting_is_reported_with_its_line(cli, tmp_path):
    (tmp_path / "settings.yaml").write_text("port: 1\ncatalogue: x.yaml\n")
    assert (
        "settings.yaml:2: `catalogue` is not known. Did you mean `catalog`?"
        in cli("serve", "--config", tmp_path / "settings.yaml").stderr
    )
