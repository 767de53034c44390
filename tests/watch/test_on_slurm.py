"""Watch through a real private Slurm, whose nodes have another GPU than was planned for."""

from cluster.conftest import running_slurm, slurm  # noqa: F401
from cluster.test_slurm import on_nodes
from support import gadget, nvml


def test_a_regression_is_found_on_the_gpu_that_was_lent(slurm, story, project, index, tmp_path):  # noqa: F811
    gpu = nvml.gpu("A100") | {"name": "NVIDIA A100 80GB PCIe"}
    env = on_nodes(tmp_path, FAKE_NVML=nvml.machine(gpu)["FAKE_NVML"])
    gadget.publish_torch(index, "2.0.0")
    for version, spin in (("1.0", gadget.JAMMED), ("2.0", gadget.FINE), ("3.0", gadget.JAMMED)):
        gadget.publish(index, version, spin)
    project.set_matrix({"gadget": ">=1"})
    project.write("checks/cuda-kernel.py", gadget.KERNEL_CHECK)
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, ["2.0"])
    options = ("--executor", "slurm", "--gpu", "A100", "--require-gpu")
    assert story.watch(*options, env=env, code=1) == [("regressed", "gadget", "3.0")]
    assert story.last["events"][0]["device"] == gpu["name"]
    assert story.watch(*options, env=env) == story.last["cells"] == []
