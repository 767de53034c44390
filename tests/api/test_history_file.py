"""The stored file: its first format, and the updates that are appended to it."""

import random
import shutil
from pathlib import Path

from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.messages import find_messages
from fixedin.api.predictions import import_errors

FORMAT_1 = Path(__file__).parents[1] / "data" / "api-format-1"  # written by the first release
OUT_OF_ORDER = "def old(x):\n    raise ValueError('this gadget is out of order')\n"


def test_a_history_of_the_first_format_opens_whole(shell):
    shutil.copytree(FORMAT_1, shell.project.root / "api")
    assert shell.edges("gadget.old") == shell.edges("gadget.Engine.run(fast)") == [(None, "2.0")]
    histories = ApiHistories([FORMAT_1])
    gadget = histories.of_package("gadget")
    assert list(gadget.defining("run", "fast")) == [("gadget", "Engine.run")]
    assert gadget.name_list() == [("gadget.old", None, "2.0", ("gadget<2.0",))]
    (failure,) = import_errors(histories, {"plugin": "1.0", "gadget": "2.0"})
    assert (failure.names, failure.statement) == (("gadget.old",), "import plugin")
    assert find_messages(histories, "this gadget is out of order") == []


def test_extending_the_first_format_keeps_its_names_and_claims_none_of_its_messages(shell):
    shutil.copytree(FORMAT_1, shell.project.root / "api")
    shell.publish("gadget", {"3.0": OUT_OF_ORDER})
    assert shell.json("api", "--build", "gadget")["read"] == {"gadget": ["3.0"]}
    assert shell.edges("gadget.old") == [(None, "2.0"), ("3.0", None)]
    (match,) = find_messages(shell.histories(), "this gadget is out of order")
    assert (list(match.releases), list(match.unknown)) == ([2], [0, 1])


def test_a_copy_with_messages_wins_over_one_of_the_first_format(shell):
    shell.publish("gadget", {"1.0": OUT_OF_ORDER, "2.0": ""})
    shell.run("api", "--build", "gadget")
    histories = ApiHistories([shell.project.root / "api", FORMAT_1])
    assert histories.of_package("gadget").head.format == 2


def test_a_new_release_only_appends_until_the_updates_grow_large(shell):
    dice = random.Random(1)

    def functions(count):
        return "".join(f"def _f{dice.getrandbits(256):x}(): pass\n" for _ in range(count))

    base, file = functions(300), shell.project.root / "api" / "gadget.zip"
    shell.publish("gadget", {"1.0": base})
    shell.run("api", "--build", "gadget")
    before = file.read_bytes()
    shell.publish("gadget", {"2.0": base + OUT_OF_ORDER})
    shell.run("api", "--build")
    after = file.read_bytes()
    directory = before.index(b"PK\x01\x02")
    assert after.startswith(before[:directory])
    assert len(after) - len(before) < 1500
    assert list(History(file).defining("old")) == [("gadget", "old")]
    assert [
        list(match.releases) for match in find_messages(shell.histories(), "this gadget is out of order")
    ] == [[1]]

    shell.publish("gadget", {"3.0": functions(300)})
    shell.run("api", "--build")
    shell.publish("gadget", {"4.0": OUT_OF_ORDER})
    shell.run("api", "--build")
    extended = file.read_bytes()
    file.unlink()
    shell.run("api", "--build", "gadget")
    assert file.read_bytes() == extended


def test_releases_read_in_any_order_give_the_same_history(shell):
    dice = random.Random(2)
    ballast = "".join(
        f"_v{dice.getrandbits(256):x} = 1\n" for _ in range(300)
    )  # so that updates are appended
    file = shell.project.root / "api" / "gadget.zip"
    for version in ("2.0", "4.0", "1.0", "5.0", "3.0", "6.0"):
        names = "".join(f"def {name}(): pass\n" for name in dice.sample("abcdef", 3))
        shell.publish("gadget", {version: ballast + names})
        shell.run("api", "--build", "gadget")
    extended = History(file, file.read_bytes())
    file.unlink()
    shell.run("api", "--build", "gadget")
    built = History(file)
    assert extended.head.stored_order == ["2.0", "4.0", "1.0", "5.0", "3.0", "6.0"]
    assert (extended.spans(), extended.name_list()) == (built.spans(), built.name_list())


def test_damage_inside_a_history_is_named(shell):
    shell.publish("gadget", {"1.0": OUT_OF_ORDER})
    shell.run("api", "--build", "gadget")
    file = shell.project.root / "api" / "gadget.zip"
    data = bytearray(file.read_bytes())
    data[data.index(b"PK\x01\x02") - 20] ^= 0xFF  # in the last shard
    file.write_bytes(data)
    code, _, complaint = shell.run("api", "gadget.old")
    assert (code, "gadget.zip" in complaint) == (2, True)
