from support import gadget
from support.nvml import gpu, machine


def test_a_new_driver_brings_the_listed_cells_round_once(story, project, index, tmp_path):
    trouble = tmp_path / "trouble"
    gadget.publish_torch(index, "2.0.0")
    gadget.publish(index, "1.0", f"if os.path.exists({str(trouble)!r}): {gadget.JAMMED}")
    project.write("checks/cuda-kernel.py", gadget.KERNEL_CHECK)
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"})
    t4 = gpu("T4")

    def watch(driver, code=0):
        return story.watch("--require-gpu", env=machine(t4, driver=driver), code=code)

    assert watch("570.1") == []
    assert watch("580.1") == [("unchanged", "driver", "580.1")]
    assert watch("580.1") == story.last["cells"] == []
    trouble.touch()
    assert watch("590.1", code=1) == [("regressed", "driver", "590.1")]


def test_a_new_base_image_does_too(story, docker_project, index):
    gadget.publish(index, "1.0", gadget.JAMMED)
    gadget.add_bug(docker_project)
    assert story.watch() == []
    (path,) = docker_project.root.glob("results/records/*/*.json")
    base = gadget.records(docker_project)[0]["base"]
    path.write_text(path.read_text().replace(base, "last-years"))
    assert story.watch() == [("unchanged", "base image", base)]
    assert story.watch() == story.last["cells"] == []


def test_a_driver_too_old_for_the_newest_torch_is_a_warning(story, project, index):
    for torch in ("2.0.0", "2.16.0"):
        gadget.publish_torch(index, torch)
    gadget.publish(index, "1.0", gadget.JAMMED)
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"})
    project.set_matrix({"torch": ">=2", "gadget": ">=1"})
    story.watch("--time-budget", "0", env=machine(gpu("T4"), driver="570.1"))
    (warning,) = story.last["warnings"]
    assert warning.startswith("The newest torch, 2.16.0, is not run on the Tesla T4") and "580" in warning
