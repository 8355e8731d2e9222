"""Write a database and a backup with the installed mtrouter, and the responses that describe their content."""

import json
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

from support.record_helpers import import_file
from support.servers import COMMAND, start_server
from support.tool_site import submit_run

STOCK = "物料名称,仓库,库存数量,单位\n冰醋酸,一号仓,12,吨\n冰醋酸,二号仓,5,吨\n纯碱,一号仓,40,吨\n"
QUOTES = "物料名称,供应商,单价\n冰醋酸,鲁西化工,3100\n纯碱,海化,1800\n"
CORRECTION = {
    "text": "老白那摊子还撑得住吗",
    "action": "call",
    "calls": [{"tool": "inventory_monitor", "arguments": {"material": "纯碱"}}],
}
LISTINGS = ("/v1/records/part", "/v1/records/stock", "/v1/records/quote", "/v1/changes", "/v1/learned")


def record_data(output_directory: Path) -> None:
    with tempfile.TemporaryDirectory() as directory:
        data_directory, backup = Path(directory, "data"), Path(directory, "backup.db")
        with start_server(directory, "--data-dir", data_directory) as server:
            import_file(server, STOCK, "stock.csv")
            import_file(server, QUOTES, "quotes.csv")
            server.post("/v1/corrections", json=CORRECTION).raise_for_status()
            finished_run = submit_run(server, "冰醋酸还剩多少", session="reader")
            waiting_run = submit_run(server, "采购8吨纯碱", session="buyer")
            assert (finished_run["status"], waiting_run["status"]) == ("done", "needs_approval")
            listings = {path: server.get(path).raise_for_status().json() for path in LISTINGS}
            server.get(f"/v1/runs/{waiting_run['id']}").raise_for_status()
            subprocess.run([COMMAND, "backup", backup, "--data-dir", data_directory], check=True)
        assert not (data_directory / "mtrouter.db-wal").exists()
        for file in (backup, data_directory / "mtrouter.db"):
            (output_directory / f"{file.name}.xz").write_bytes(lzma.compress(file.read_bytes()))
    expected = {"correction": CORRECTION, "finished_run": finished_run, "waiting_run": waiting_run}
    text = json.dumps(expected | {"listings": listings}, ensure_ascii=False, indent=1)
    (output_directory / "data.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    record_data(Path(sys.argv[1]))
