"""Helpers for a server that serves the factory pack."""

import json

from support.tool_site import approve_run, get_run


def call_tool(server, tool, **arguments):
    """Return the tool's result. A write is approved first."""
    result = server.post("/v1/execute_tool", json={"name": tool, "arguments": arguments}).json()["result"]
    if result.get("status") == "needs_approval":
        assert get_run(server, {"id": result["run_id"]})["status"] == "needs_approval"
        return approve_run(server, {"id": result["run_id"]})["steps"][0]["result"]
    return result


def list_records(server, record_type):
    return list(server.get(f"/v1/records/{record_type}", params={"limit": 1000}).json()["records"].values())


def post_import(server, content, name="file.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return server.post("/v1/imports", params={"name": name, **options}, content=content)


def import_file(server, content, name="file.csv", **options):
    response = post_import(server, content, name, **options)
    assert response.status_code == 200, json.dumps(response.json(), ensure_ascii=False)
    return response.json()


def undo_all_changes(server):
    while not server.get("/v1/records").json()["sample"]:
        last_change = next(
            change for change in server.get("/v1/changes").json() if not (change["undone"] or "undo" in change["what"])
        )
        assert server.post(f"/v1/changes/{last_change['id']}/undo").is_success
