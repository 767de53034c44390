from pathlib import Path

import msgspec

from fixedin.cli import options
from fixedin.model.settings import Settings
from fixedin.runner.doctor import examine
from fixedin.workspace.load import find_root, load_workspace


@options.with_settings
def command(settings: Settings, as_json: options.Json = False) -> None:
    """Say what this machine can host, and how to fix what it cannot."""
    root = find_root(Path.cwd())
    findings = examine(settings, load_workspace(root) if root else None)
    if as_json:
        options.emit({"findings": msgspec.to_builtins(findings)})
        return
    for finding in findings:
        print(f"{'ok' if finding.ok else 'no':<4}{finding.subject:<11}{finding.detail}")
        if finding.hint:
            print(f"{'':<15}{finding.hint}")
