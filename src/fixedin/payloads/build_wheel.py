"""Call a PEP 517 hook in the current folder: `build_wheel.py HOOK OUT BACKEND [BACKEND_PATH...]`.

The hook `requires` leaves requires.json in OUT, `metadata` leaves METADATA, and `wheel` a wheel.
"""

import importlib
import json
import os
import shutil
import site
import sys
import tempfile
import zipfile


def load_backend(name, folders):
    if "PYTHONPATH" in os.environ:  # in an image, the tools are there
        site.addsitedir(os.environ["PYTHONPATH"])
    sys.path[:1] = [os.path.abspath(folder) for folder in folders]  # in place of this file's folder
    module, _, attributes = name.partition(":")
    backend = importlib.import_module(module.strip())
    for attribute in filter(None, attributes.strip().split(".")):
        backend = getattr(backend, attribute)
    return backend


def write_requirements(backend, out):
    requirements = []
    if hasattr(backend, "get_requires_for_build_wheel"):
        requirements = backend.get_requires_for_build_wheel(None)
    with open(os.path.join(out, "requires.json"), "w") as file:
        json.dump(requirements, file)


def write_metadata(backend, out):
    folder, target = tempfile.mkdtemp(), os.path.join(out, "METADATA")
    if hasattr(backend, "prepare_metadata_for_build_wheel"):
        name = backend.prepare_metadata_for_build_wheel(folder, None)
        shutil.copyfile(os.path.join(folder, name, "METADATA"), target)
        return
    with zipfile.ZipFile(os.path.join(folder, backend.build_wheel(folder, None, None))) as wheel:
        for name in wheel.namelist():
            if name.endswith(".dist-info/METADATA") and name.count("/") == 1:
                shutil.copyfile(wheel.extract(name, folder), target)


def write_wheel(backend, out):
    backend.build_wheel(out, None, None)


def main(hook, out, backend, *folders):
    del sys.argv[1:]  # a setup.py reads them
    hooks = {"requires": write_requirements, "metadata": write_metadata, "wheel": write_wheel}
    hooks[hook](load_backend(backend, folders), out)


if __name__ == "__main__":
    main(*sys.argv[1:])
