"""A tool reads its arguments as JSON from standard input, and prints one JSON object."""

import csv
import json
import sys
from pathlib import Path

order = json.load(sys.stdin)["order"].upper()
states = {row["order"]: row["state"] for row in csv.DictReader(Path("orders.csv").read_text("utf-8-sig").splitlines())}
if order in states:
    print(json.dumps({"state": states[order], "tool_output": f"{order}: {states[order]} (sample data)"}))
else:
    print(json.dumps({"error": f"orders.csv has no order {order}"}))
