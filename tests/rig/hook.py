"""A stand-in for nvidia-container-runtime-hook: gives a starting container the libraries, and its devices."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

state = json.load(sys.stdin)
config = json.loads(Path(state["bundle"], "config.json").read_text())
variables = dict(each.split("=", 1) for each in config["process"]["env"])
root = config["root"]["path"]
Path(root, "usr/lib").mkdir(parents=True, exist_ok=True)
for library in Path(sys.argv[1]).glob("lib*"):
    shutil.copy(library, Path(root, "usr/lib"))
subprocess.run(["/sbin/ldconfig", "-r", root], capture_output=True)
for uuid in variables["NVIDIA_VISIBLE_DEVICES"].split(","):
    Path(f"/proc/{state['pid']}/root{root}/dev/{uuid}").touch()
