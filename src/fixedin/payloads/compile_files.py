"""Compile the modules below SOURCE into a tree of __pycache__ folders below DESTINATION."""

import importlib.util
import os
import py_compile
import re
import sys
import warnings

# Most of the source of numpy, pandas and transformers. The few that a script imports compile in memory.
SELDOM_IMPORTED = re.compile(
    r".+/tests/|torch/testing/_internal/|transformers/models/(?!auto/)\w+/(?!__init__)"
)

source, destination = sys.argv[1:]
warnings.simplefilter("ignore")
for folder, _, names in os.walk(source):
    for name in names:
        path = os.path.join(folder, name)
        relative = os.path.relpath(path, source)
        if name.endswith(".py") and not SELDOM_IMPORTED.match(relative):
            compiled = os.path.join(destination, importlib.util.cache_from_source(relative))
            try:
                py_compile.compile(path, compiled, relative, doraise=True)
            except py_compile.PyCompileError:
                continue  # written for another Python; importing it will say so
