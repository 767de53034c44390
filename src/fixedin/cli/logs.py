"""`--verbose`, and the log of a crash. Neither shows a URL, since one can hold a token anywhere."""

import logging
import platform
import sys
import tempfile
import traceback

import platformdirs

from fixedin import __version__
from fixedin.util.errors import InfrastructureError
from fixedin.util.masking import masked
from fixedin.util.text import one_line, without_urls

_logger = logging.getLogger("fixedin")


class _StderrHandler(logging.Handler):
    """Looks up standard error for each line, since the live display replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        seconds = record.relativeCreated / 1000
        print(f"[{seconds:7.2f}] {record.name}: {without_urls(self.format(record))}", file=sys.stderr)


def set_verbose(verbose: bool) -> None:
    _logger.handlers = [_StderrHandler()] if verbose else []
    _logger.setLevel(logging.DEBUG if verbose else logging.NOTSET)


def write_crash_log(error: Exception) -> InfrastructureError:
    """Write the traceback of an error that nothing expected, and return what to tell the user."""
    problem = without_urls(one_line(f"fixedin crashed: {type(error).__name__}: {error}"))
    heading = f"fixedin {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    log = heading + masked(without_urls("".join(traceback.format_exception(error))))
    try:
        folder = platformdirs.user_log_dir("fixedin", ensure_exists=True)
        with tempfile.NamedTemporaryFile(prefix="crash-", suffix=".log", dir=folder, delete=False) as file:
            file.write(log.encode(errors="replace"))
    except OSError:
        return InfrastructureError(problem, log)
    return InfrastructureError(problem, f"This is a bug in fixedin. Please report it with {file.name}")
