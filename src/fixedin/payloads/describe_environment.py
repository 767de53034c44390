"""Print, as one line of JSON, what this interpreter would import. It imports none of it."""

import email.parser
import glob
import json
import os
import re
import sys
import sysconfig

standard = os.path.realpath(sysconfig.get_path("stdlib"))
folders = [
    folder
    for folder in sys.path[1:]
    if os.path.isdir(folder)
    and os.path.realpath(folder) not in (standard, os.path.join(standard, "lib-dynload"))
]
versions, cuda = [], None
for folder in reversed(folders):  # so that the first on the path wins
    for pattern in ("*.egg-info", "*.egg-info/PKG-INFO", "EGG-INFO/PKG-INFO", "*.dist-info/METADATA"):
        for path in filter(os.path.isfile, glob.glob(os.path.join(glob.escape(folder), pattern))):
            with open(path, encoding="utf-8", errors="replace") as file:
                headers = email.parser.HeaderParser().parse(file)
            if headers["Name"] and headers["Version"]:
                versions.append([headers["Name"], headers["Version"]])
    path = os.path.join(folder, "torch", "version.py")
    if os.path.isfile(path):
        with open(path, encoding="utf-8") as file:
            found = re.search(r"(?m)^cuda\b.*= *['\"](\d+)\.(\d+)", file.read())
        cuda = "cu" + "".join(found.groups()) if found else None
editable = []
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):  # setuptools' finders
        for path in getattr(module, "MAPPING", {}).values():
            editable += [path, path + ".py"]
print(json.dumps({"folders": folders, "editable": editable, "versions": versions, "cuda": cuda}))
