import json
import sys
from pathlib import Path

ticket = json.load(sys.stdin)
with Path("repairs.jsonl").open("a", encoding="utf-8") as tickets:
    print(json.dumps(ticket, ensure_ascii=False), file=tickets)
print(json.dumps({"tool_output": f"{ticket['machine']}: ticket added to repairs.jsonl"}))
