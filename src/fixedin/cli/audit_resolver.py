"""Put a change through uv, for `audit --resolve`. An offline audit imports none of this."""

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from fixedin.audit.environment import AuditedEnvironment
from fixedin.audit.remediation import Resolve
from fixedin.ledger.status import is_exact
from fixedin.model.settings import Settings
from fixedin.model.workspace import Workspace
from fixedin.runner.listing_locks import lock_change, look_up
from fixedin.runner.session import open_session
from fixedin.util.errors import InputError, UnsupportedHost


@contextmanager
def open_resolver(settings: Settings, workspace: Workspace) -> Iterator[Resolve]:
    # With this interpreter, another is fetched only for a file that is meant for another Python.
    with open_session(replace(settings, backend="venv", python=sys.executable), workspace) as session:
        said: set[str] = set()

        def resolve(
            environment: AuditedEnvironment,
            change: Mapping[str, str],
            pins: Sequence[str],
            held: Collection[str],
        ) -> dict[str, str] | str:
            listing, forked = environment.listing, environment.forked
            exact = {name: text for name, text in forked.items() if is_exact(text)}
            versions = {n: v for n, v in listing.versions.items() if n not in forked} | exact
            unpinned = {n: text for n, text in (listing.unpinned | forked).items() if n not in exact}
            # Every build of a release has the same requirements, apart from its CUDA libraries.
            listing = replace(listing, versions=versions, unpinned=unpinned, builds={}, cuda=None)
            available = look_up(session.sources, session.backend.target, listing)
            for why in sorted(set(available.left_out.values()) - said):
                session.progress.say(f"left out: {why}")
                said.add(why)
            present = environment.versions.keys() - change.keys() - available.left_out.keys()
            further = [
                *pins,
                *(name + limit for name, limit in listing.constraints.items() if name in present),
            ]
            try:
                resolved = lock_change(
                    session.locker, available, environment.python, change, requirements=further, held=held
                )
            except (UnsupportedHost, InputError) as problem:  # such as a release that this index lacks
                return str(problem)
            return resolved.problem or resolved.lock.versions

        yield resolve
