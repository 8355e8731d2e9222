"""Installed away from the checkout: from git, and from a bundle, whose wheels are all that it has."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from support.paths import REPOSITORY_ROOT
from support.programs import require_program

# It brings up loopback, serves, and runs one request.
IN_NAMESPACE = """
import fcntl, socket, struct, subprocess, sys, urllib.request as web
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sh14x", b"lo", 0x41))
subprocess.run([sys.executable, sys.argv[1]], check=True)
with subprocess.Popen(["mtrouter/bin/mtrouter", "serve"], stderr=subprocess.PIPE) as server:
    next(line for line in server.stderr if b"Ready" in line)
    request = web.Request("http://127.0.0.1:18790/v1/run", sys.argv[2].encode(), {"Content-Type": "application/json"})
    print(web.urlopen("http://127.0.0.1:18790/ready").read().decode(), web.urlopen(request).read().decode(), sep="\\n")
    server.terminate()
"""


def run_command(*command, cwd, **options):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_package_installed_from_git_routes(factory_router, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(REPOSITORY_ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    git = [require_program("git"), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "source"]):
        run_command(*git, *arguments, cwd=source)
    run_command(
        sys.executable, "-m", "pip", "install", "--no-deps", "-t", target, f"git+{source.as_uri()}", cwd=tmp_path
    )
    program = "import mtrouter; print(mtrouter.__file__, mtrouter.load().route('甲醇库里还有几桶').calls)"
    output = run_command(sys.executable, "-c", program, cwd=target)
    assert str(target) in output
    assert "{'material': '甲醇'}" in output
    shipped = {file.relative_to(target / "mtrouter") for file in target.glob("mtrouter/edge/**/*")}
    written = {file.relative_to(source) for file in source.glob("edge/**/*") if "api" not in file.parts}
    assert written <= shipped


@pytest.mark.skipif(sys.platform != "linux", reason="bundles are for Linux")
def test_bundle_installs_and_serves_with_no_network(cli, site, tmp_path):
    unshare = require_program("unshare")
    options = ["--config", site / "mtrouter.yaml", "--include", site / "orders.csv", "--json"]
    bundle_result = cli("bundle", tmp_path / "bundle.tar", *options)
    assert json.loads(bundle_result.stdout or "{}").get("left_out") == ["cases.jsonl"], bundle_result.stderr
    home, unpacked = tmp_path / "home", tmp_path / json.loads(bundle_result.stdout)["folder"]
    home.mkdir()
    with tarfile.open(tmp_path / "bundle.tar") as tar:
        tar.extractall(tmp_path, filter="tar")
    python, minimal_environment = Path(sys.base_prefix, "bin", "python3"), {"HOME": str(home), "PATH": "/usr/bin:/bin"}

    def install_and_ask(text):
        body = json.dumps({"text": text, "session": "s"})
        command = [unshare, "--net", "--map-root-user", python, "-c", IN_NAMESPACE, unpacked / "install.py", body]
        return map(json.loads, run_command(*command, cwd=home, env=minimal_environment).splitlines()[-2:])

    ready, waiting = install_and_ask("给空压机报修")
    assert (ready["model"], waiting["status"]) == ("encoder", "needs_approval")
    edited = home / "mtrouter/site/request_repair.py"
    edited.write_text("""print('{"tool_output": "edited on the box"}')""")
    _, result = install_and_ask("确认")
    assert (result["id"], result["answer"]) == (waiting["id"], "edited on the box")

    release, wheel = (home / "mtrouter/current").resolve(), next(unpacked.glob("wheels/numpy-*"))
    wheel.write_bytes(wheel.read_bytes()[:-1])
    refused = subprocess.run(
        [python, unpacked / "install.py"], env=minimal_environment, capture_output=True, encoding="utf-8"
    )
    assert refused.returncode == 1
    assert "damaged" in refused.stderr
    assert wheel.name in refused.stderr
    assert (home / "mtrouter/current").resolve() == release
