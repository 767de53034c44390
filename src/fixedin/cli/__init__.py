"""The command line. Each command is a module here, imported only when it is asked for."""

import errno
import gc
import importlib
import json
import signal
import sys
from typing import Any, NoReturn

import typer

from fixedin import __version__
from fixedin.util.errors import INFRASTRUCTURE_ERROR, INTERRUPTED, FixedinError, InfrastructureError

COMMANDS = {
    "init": "Make a workspace with one small real bug.",
    "new": "Start a bug, perhaps from a pasted report.",
    "plan": "List the cells that run would run.",
    "run": "Build, run, record and rewrite the tables.",
    "build": "Only build the images, and perhaps push them.",
    "show": "One bug's cells and ranges.",
    "replay": "Repeat a recorded cell from its lock.",
    "bisect": "Find the releases that have a failure.",
    "blame": "Name the changed packages that cause a failure.",
    "diagnose": "Match a pasted log to known bugs.",
    "audit": "List the known bugs in an environment.",
    "export": "Write the ranges as a pip constraints file.",
    "watch": "Run what new releases call for.",
    "merge": "Fold other copies of results/ into this one.",
    "report": "Rewrite the tables, check them, or build the site.",
    "doctor": "Say what this machine can host.",
    "cache": "Show or free the cache.",
}
# What scripts expect in the JSON, even after a fault that left nothing to put there.
_JSON_LISTS = {
    "bisect": ("ranges", "probes"),
    "blame": ("culprits",),
    "build": ("images",),
    "watch": ("cells", "events"),
}


def _command_in(arguments: list[str]) -> str | None:
    return next((word for word in arguments if word in COMMANDS), None)


def _app_for(name: str) -> typer.Typer:
    module = importlib.import_module(f"fixedin.cli.{name}")
    settings: dict[str, Any] = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, context_settings=settings
    )
    if hasattr(module, "SUBCOMMANDS"):
        app.callback(help=COMMANDS[name])(lambda: None)
        for subcommand, function in module.SUBCOMMANDS.items():
            app.command(subcommand, context_settings=settings)(function)
    else:
        app.command(name, context_settings=settings)(module.command)
    return app


def _usage() -> str:
    rows = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: fixedin COMMAND [OPTIONS]\n\n"
        "Which versions have this bug, and which one fixes it?\n\n"
        f"Commands:\n{rows}\n\nSee `fixedin COMMAND --help` for its options."
    )


def _dispatch(arguments: list[str]) -> None:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(_usage())
        return
    if arguments[0] == "--version":
        print(f"fixedin {__version__}")
        return
    # Options may stand before the command too.
    name = _command_in(arguments)
    if name is None or (name != arguments[0] and not arguments[0].startswith("-")):
        from fixedin.util.names import unknown

        raise unknown("command", arguments[0], COMMANDS)
    at = arguments.index(name)
    _app_for(name)(args=arguments[at + 1 :] + arguments[:at], prog_name=f"fixedin {name}")


def main(arguments: list[str] | None = None) -> None:
    # Schedulers stop a job with SIGTERM; clean up as for Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(50_000)  # imports and ledgers make many objects, and almost no garbage
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        _dispatch(arguments)
    except FixedinError as error:
        _fail(error, arguments)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        hint = "Free some space, for instance with `fixedin cache prune`." if full else ""
        _fail(InfrastructureError(str(error), hint), arguments)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _fail(error: FixedinError, arguments: list[str]) -> NoReturn:
    print(f"error: {error}", file=sys.stderr)
    if "--json" in arguments and error.exit_code == INFRASTRUCTURE_ERROR:
        lists = _JSON_LISTS.get(_command_in(arguments) or "", ("cells",))
        print(
            json.dumps({key: [] for key in lists} | {"faults": [str(error)], "problem": str(error)}, indent=2)
        )
    sys.exit(error.exit_code)
