"""Import main names and a project's modules, as fixedin-imports.json lists them.

It ends with the first error that another release could mend, or else with NotLoaded if a module of the
project stopped with an excused error, or for a reason of its own, as a script that wants its data does.
"""

import importlib
import inspect
import json
import os
import signal
import sys
import traceback

SECONDS_EACH = 180  # a script may start training as it is imported
MOST_NAMED = 20
ABOUT_VERSIONS = (ImportError, AttributeError, TypeError, SyntaxError)


class NotLoaded(Exception):
    pass


class ModuleFailed(Exception):
    pass


def import_name(name):
    """A release that predates the name does not have to have it."""
    module_name, _, word = name.rpartition(".")
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if "." in (error.name or "") and (module_name + ".").startswith(error.name + "."):
            return
        raise
    if word in dir(module):
        getattr(module, word)


def is_about_versions(error):
    """Whether it is of a kind that a wrong release gives, or arose while a library was being imported."""
    if isinstance(error, TimeoutError):
        return False
    frames = traceback.extract_tb(error.__traceback__)
    if any(frame.name == "<module>" and "site-packages" in frame.filename for frame in frames):
        return True
    cause = error.__cause__
    return isinstance(error, ABOUT_VERSIONS) or (cause is not None and is_about_versions(cause))


def first_cause(error):
    """On one line, without paths, which differ from run to run. Lazy importers wrap the error that tells."""
    while error.__cause__ is not None:
        error = error.__cause__
    words = f"{type(error).__name__}: {error}".split()
    return " ".join(word for word in words if not word.lstrip("('").startswith("/"))[:250].strip()


def import_own(name, folder, top, excused):
    """Returns why the module stopped, unless that calls for another set."""
    path = os.path.join(top, folder)
    os.chdir(top)
    sys.path.insert(0, path)
    sys.argv[:] = [name]
    signal.alarm(SECONDS_EACH)
    try:
        importlib.import_module(name)
    except BaseException as error:
        why = f"{name}: {first_cause(error)}"
        if is_about_versions(error) and not first_cause(error).startswith(tuple(excused)):
            raise ModuleFailed(why) from error
        return why
    finally:
        signal.alarm(0)
        sys.path.remove(path)
    return None


def forget_scripts(folder):
    """Two folders may each have a utils.py, and the next must not get this one's."""
    for name, module in list(sys.modules.items()):
        file = inspect.getattr_static(module, "__file__", None)  # without waking a lazy module
        if name != "__main__" and isinstance(file, str) and file.startswith(folder + os.sep):
            del sys.modules[name]


def time_out(*_):
    raise TimeoutError(f"still running after {SECONDS_EACH} seconds")


def main():
    with open("fixedin-imports.json") as file:
        wanted = json.load(file)
    for name in wanted["names"]:
        import_name(name)
    signal.signal(signal.SIGALRM, time_out)
    top, last_folder, stopped = os.getcwd(), None, []
    for name, folder in wanted["modules"]:
        if last_folder not in (None, folder):
            forget_scripts(top)
        last_folder = folder
        stopped.append(import_own(name, folder, top, wanted["excused"]))
    stopped = list(filter(None, stopped))
    if stopped[MOST_NAMED:]:
        stopped[MOST_NAMED:] = [f"{len(stopped) - MOST_NAMED} more modules"]
    if stopped:
        raise NotLoaded("\n".join(stopped))


if __name__ == "__main__":
    main()
