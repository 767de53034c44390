"""The group of commands, which imports only the one that is asked for."""

import importlib
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

from fixedin import __version__
from fixedin.cli.logs import set_verbose
from fixedin.util.names import unknown

COMMANDS = {
    "init": "Make a workspace with one small real bug.",
    "new": "Start a bug, perhaps from a pasted report.",
    "rename": "Rename a bug, and keep its results.",
    "plan": "List the cells that run would run.",
    "run": "Build, run, record and rewrite the tables.",
    "test": "Run your own tests over a grid of releases.",
    "build": "Only build the images, and perhaps push them.",
    "prepare": "Fetch all that run needs, for a machine with no network.",
    "show": "One bug's cells and ranges.",
    "replay": "Repeat a recorded cell from its lock.",
    "bisect": "Find the releases that have a failure.",
    "blame": "Name the changed packages that cause a failure.",
    "diagnose": "Explain a pasted log, and say what to install.",
    "api": "List the releases that have a name.",
    "audit": "Find the known bugs that a project can meet, and what to install.",
    "recommend": "Print requirements for a set that works together.",
    "export": "Write the ranges as a pip constraints file.",
    "releases": "Update the table of releases and their requirements.",
    "watch": "Run what new releases call for.",
    "compact": "Shrink the locks that earlier releases wrote.",
    "merge": "Fold other copies of results/ into this one.",
    "report": "Rewrite the tables, check them, or build the site.",
    "doctor": "Say what this machine can host.",
    "cache": "Show or free the cache.",
}


# Contexts and commands are click's, which typer imports or bundles depending on its release.
class CommandGroup(TyperGroup):
    """`fixedin` itself. A command's options may also stand before its name."""

    def __init__(self) -> None:
        version = _flag("--version", "Print the version.", _print_version)
        super().__init__(
            help="Which versions have this bug, and which one fixes it?",
            epilog="See `fixedin COMMAND --help` for its options.",
            params=[version],
            rich_markup_mode=None,
            options_metavar="",
            subcommand_metavar="COMMAND [OPTIONS]",
            context_settings={"help_option_names": ["-h", "--help"], "ignore_unknown_options": True},
        )
        self.chosen = ""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            raise unknown("command", cmd_name, COMMANDS)
        module = importlib.import_module(f"fixedin.cli.{cmd_name}")
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        if hasattr(module, "SUBCOMMANDS"):
            app.callback(help=COMMANDS[cmd_name])(lambda: None)
            for name, function in module.SUBCOMMANDS.items():
                app.command(name)(function)
        else:
            app.command(cmd_name)(module.command)
        command = typer.main.get_command(app)
        for leaf in _leaves(command):
            leaf.params.append(_flag("--verbose", "Log each step and child process.", set_verbose))
        return command

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str, Any, list[str]]:
        end = args.index("--") if "--" in args else len(args)
        places = [at for at in range(end) if args[at] in COMMANDS] if args[0].startswith("-") else []
        # In `--cache-dir cache plan`, the first such word is only the value of an option.
        fitting = (at for at in places if _are_its_options(self.get_command(ctx, args[at]), args[:at]))
        at = next(fitting, places[-1] if places else 0)
        self.chosen = args[at]
        return args[at], self.get_command(ctx, args[at]), [*args[at + 1 : end], *args[:at], *args[end:]]


def _leaves(command: Any) -> list[Any]:
    return list(command.commands.values()) if isinstance(command, TyperGroup) else [command]


def _are_its_options(command: Any, words: list[str]) -> bool:
    """Whether these words are whole options of the command or of a subcommand, each with its value."""
    options = [each for leaf in _leaves(command) for each in leaf.params if isinstance(each, TyperOption)]
    takes_value = {name: not each.is_flag for each in options for name in (*each.opts, *each.secondary_opts)}
    remaining = iter(words)
    for word in remaining:
        name, equals, _ = word.partition("=")
        if name not in takes_value or (takes_value[name] and not equals and next(remaining, None) is None):
            return False
    return True


def _flag(name: str, text: str, act: Any) -> TyperOption:
    return TyperOption(
        param_decls=[name],
        is_flag=True,
        default=False,
        is_eager=True,
        expose_value=False,
        help=text,
        callback=lambda _context, _option, given: act(given),
    )


def _print_version(asked: bool) -> None:
    if asked:
        print(f"fixedin {__version__}")
        raise typer.Exit
