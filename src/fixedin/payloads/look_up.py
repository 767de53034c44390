"""Look a name up by importing it: `look_up.py ACCESS PATH [PARAMETER [required]]`.

It ends with NameAbsent if the name is not there, and with any other error if that cannot be told.
"""

import dis
import importlib
import inspect
import sys


class NameAbsent(Exception):
    pass


def module_named(path):
    """None if it does not exist. A module that exists and fails to import is an error."""
    try:
        return importlib.import_module(path)
    except ModuleNotFoundError as error:
        if (path + ".").startswith((error.name or "?") + "."):
            return None
        raise


def attribute(owner, word):
    try:
        return getattr(owner, word)
    except AttributeError:
        raise NameAbsent(word) from None


def resolve(path, last_is_module=False):
    """As `from a.b import c` would, and on into a class."""
    parts = path.split(".")
    found = importlib.import_module(parts[0])
    for at, word in enumerate(parts[1:], 2):
        prefers_module = at < len(parts) or last_is_module or not hasattr(found, word)
        bound = getattr(found, "__dict__", {}).get(word)
        submodule = prefers_module and hasattr(found, "__path__") and module_named(".".join(parts[:at]))
        # A class may have its module's name. If the module lacks the rest, the class is meant.
        if submodule and inspect.isclass(bound) and not (at < len(parts) and hasattr(submodule, parts[at])):
            submodule = None
        found = submodule or attribute(found, word)
    return found


def is_set_on_instances(owner, word):
    """No instance can be made blindly, so this reads the imported class's bytecode."""
    for base in inspect.getmro(owner):
        if word in getattr(base, "__annotations__", ()):
            return True
        for function in filter(inspect.isfunction, vars(base).values()):
            steps = dis.get_instructions(inspect.unwrap(function))
            if any(step.opname == "STORE_ATTR" and step.argval == word for step in steps):
                return True
    return False


def takes(callee, word, required):
    function = callee.__init__ if inspect.isclass(callee) else callee
    parameters = inspect.signature(function).parameters
    if word in parameters and (required or parameters[word].kind is not inspect.Parameter.POSITIONAL_ONLY):
        return not required or parameters[word].default is inspect.Parameter.empty
    if not required and any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        raise RuntimeError("it takes any keyword")
    if required or not hasattr(function, "__wrapped__"):
        return False
    # A decorator may take it. The second keyword stops the call before the function's body runs.
    try:
        function(None, **{word: None, "fixedin_stop": None})
    except TypeError as error:
        return "'fixedin_stop'" in str(error)
    return False


def has(access, path, parameter="", required=""):
    owner_path, _, word = path.rpartition(".")
    try:
        if parameter:
            return takes(resolve(path), parameter, required)
        if access == "MODULE":
            importlib.import_module(path.partition(".")[0])
            return module_named(path) is not None
        if access == "ANY":
            resolve(path)
            return True
        if access == "IMPORT":
            module = module_named(owner_path)
            return module is not None and (hasattr(module, word) or module_named(path) is not None)
        owner = resolve(owner_path, last_is_module=True)
        return hasattr(owner, word) or (access == "INSTANCE" and is_set_on_instances(owner, word))
    except NameAbsent:
        return False


if __name__ == "__main__" and not has(*sys.argv[1:]):
    raise NameAbsent(" ".join(sys.argv[2:4]))
