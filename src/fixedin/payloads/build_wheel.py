"""Call a PEP 517 hook in the current folder: `build_wheel.py OUT HOOK PROVIDED BACKEND [BACKEND_PATH...]`.

The hook `metadata` leaves METADATA in OUT, and `wheel` a wheel. PROVIDED is JSON: the requirements that the
installed tools meet, or null where they are known to do. If the backend asks for others, the hook is not
called, and OUT gets unmet.json.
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


def unmet_requirements(backend, provided):
    """Ask in a fork, since a hook may change its process, and importing a backend takes as long as a hook."""
    if provided is None or not hasattr(backend, "get_requires_for_build_wheel"):
        return []
    with tempfile.TemporaryFile("w+") as answer:
        child = os.fork()
        if child == 0:
            json.dump(backend.get_requires_for_build_wheel(None), answer)
            sys.exit()
        status = os.waitpid(child, 0)[1]
        if os.WIFSIGNALED(status):
            os.kill(os.getpid(), os.WTERMSIG(status))
        if status:
            sys.exit(1)
        answer.seek(0)
        return [requirement for requirement in json.load(answer) if requirement not in provided]


def built_wheel(backend):
    """In a folder of its own, since old setuptools removes that, and a sandbox cannot remove OUT."""
    folder = tempfile.mkdtemp()
    return os.path.join(folder, backend.build_wheel(folder, None, None))


def write_metadata(backend, out):
    folder, target = tempfile.mkdtemp(), os.path.join(out, "METADATA")
    if hasattr(backend, "prepare_metadata_for_build_wheel"):
        name = backend.prepare_metadata_for_build_wheel(folder, None)
        shutil.copyfile(os.path.join(folder, name, "METADATA"), target)
        return
    with zipfile.ZipFile(built_wheel(backend)) as wheel:
        for name in wheel.namelist():
            if name.endswith(".dist-info/METADATA") and name.count("/") == 1:
                shutil.copyfile(wheel.extract(name, folder), target)


def write_wheel(backend, out):
    shutil.move(built_wheel(backend), out)


def main(out, hook, provided, name, *folders):
    del sys.argv[1:]  # a setup.py reads them
    backend = load_backend(name, folders)
    unmet = unmet_requirements(backend, json.loads(provided))
    if unmet:
        with open(os.path.join(out, "unmet.json"), "w") as file:
            json.dump(unmet, file)
    else:
        {"metadata": write_metadata, "wheel": write_wheel}[hook](backend, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
