"""A tiny package with a bug, and a tiny torch, for tests of the whole pipeline."""

import json
import textwrap

from fixedin.ledger.lock_store import LockStore

SCRIPT = """
import sys
import gadget
if "--control" in sys.argv:
    gadget.idle()
elif "--workaround" not in sys.argv:
    gadget.spin()
"""
FINE = "pass"
JAMMED = "raise ValueError('jammed')"

# Stands in for the GPU, which is the hardware that we lack.
KERNEL_CHECK = """
# /// script
# [tool.fixedin]
# packages = ["torch"]
# gpu = true
# ///
import json, os, torch
assert os.environ["CUDA_VISIBLE_DEVICES"], "no GPU was given"
assert torch.KERNELS, "no kernel image is available"
print(json.dumps({"kernels": torch.KERNELS}))
"""


def publish(index, version, spin=FINE, idle=FINE, top="", name="gadget", **options):
    def body(code):
        return textwrap.indent(textwrap.dedent(code), "    ")

    source = f"import os, sys, time\n{top}\ndef idle():\n{body(idle)}\ndef spin():\n{body(spin)}\n"
    return index.publish(name, version, {f"{name}/__init__.py": source}, **options)


def publish_torch(index, version, kernels=("sm_75",), padding=0, **options):
    files = {"torch/__init__.py": f"__version__ = {version!r}\nKERNELS = {list(kernels)}\n"}
    if padding:
        files["torch/weights.txt"] = "0" * padding
    return index.publish("torch", version, files, **options)


def add_bug(project, reported="1.0", cells=(), id="jam", script=SCRIPT, **keys):
    def pins(value):
        return value if isinstance(value, dict) else {"gadget": value}

    if is_bare(project):
        project.set_matrix({}, profiles={"default": {"cells": "listed"}})
    usual = {"signature": {"exception": "ValueError", "message": "jammed"}, "control": ["--control"]}
    keys = {key: value for key, value in (usual | keys).items() if value is not None}
    return project.add_bug(id, script, reported=pins(reported), cells=[pins(cell) for cell in cells], **keys)


def is_bare(project):
    return (project.root / "matrix.yaml").read_text() == "version: 1\n"


def story(project, index):
    """The usual: 1.0 has the bug and 2.0 fixes it."""
    publish(index, "1.0", JAMMED)
    publish(index, "2.0")
    add_bug(project, cells=["2.0"], workaround={"args": ["--workaround"], "advice": "Do not spin."})


def verdicts(output, package="gadget"):
    return {cell["pins"][package]: cell["verdict"] for cell in output["cells"]}


def tracked(project):
    files = (path for path in (project.root / "results").rglob("*") if path.is_file())
    return {str(path.relative_to(project.root)): path.read_bytes() for path in files}


def records(project):
    return [json.loads(path.read_text()) for path in sorted(project.root.glob("results/records/*/*.json"))]


def lock_of(project, **pins):
    [record] = [r for r in records(project) if r["cell"]["pins"].items() >= pins.items()][-1:]
    return json.loads(LockStore(project.root / "results").whole(record["lock"]))


def locked(project, **pins):
    return {package["name"]: package["version"] for package in lock_of(project, **pins)["packages"]}
