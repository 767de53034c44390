"""Find the commit between the two releases at an edge, in a private clone."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from fixedin.bisect.boundaries import Boundary, Commit
from fixedin.environments import lock_diff, pythons
from fixedin.environments.builder import EnvironmentBuilder
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.source_builds import SourceBuild, SourceTree
from fixedin.environments.source_trees import borrowed_objects
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Verdict
from fixedin.model.lockfile import Lock, Locked
from fixedin.runner.evaluator import without_environment
from fixedin.runner.prober import Prober
from fixedin.search.bisection import Observation, search
from fixedin.util.errors import InputError, Uninstallable, UnsupportedHost
from fixedin.util.git import GitError, git

_URL = re.compile(r"\w[\w+.-]*://|[\w.-]+@[\w.-]+:")
_TAG = re.compile(r"(?P<prefix>.*?)v?\.?(?P<version>\d+(?:[._-]\d+)*(?:[._-]?[a-z]+\d*)*)", re.IGNORECASE)
_PLAIN_PREFIXES = ("", "release", "releases", "rel", "version", "r")


class Repository:
    """A bare clone of a package's source."""

    def __init__(self, source: str, folder: Path) -> None:
        """Clones into `folder`; the user's own checkout is only read."""
        local = Path(source).expanduser()
        if not local.exists() and not _URL.match(source):
            raise InputError("There is no such repository.", "Give --repo a clone or a URL.", file=source)
        self._path = folder / "repository.git"
        origin = ["--shared", "--", local.resolve()] if local.exists() else ["--", source]
        try:
            git(folder, "clone", "--quiet", "--bare", *origin, self._path)
        except GitError as fault:
            if local.exists():
                raise InputError(
                    fault.problem, "Give --repo the top folder of a clone.", file=source
                ) from None
            raise

    def tag_of(self, package: str, version: str) -> str | None:
        return tag_of(git(self._path, "tag", "--list").split(), package, version)

    def commit_of(self, tag: str) -> str:
        return git(self._path, "rev-parse", f"refs/tags/{tag}^{{commit}}")

    def parents(self, commit: str) -> list[str]:
        return self.show(commit, "%P").split()

    def path_to(self, newer: str, older: str) -> list[str]:
        """The first parents of `newer` that `older` lacks, oldest first, after the one they start from."""
        commits = git(self._path, "rev-list", "--first-parent", "--reverse", f"{older}..{newer}").split()
        return [*self.parents(commits[0])[:1], *commits] if commits else []

    def show(self, commit: str, form: str) -> str:
        return git(self._path, "log", "-1", "--no-show-signature", f"--format={form}", commit)

    def check_out(self, commit: str, folder: Path) -> None:
        """Check out a commit with the history and tags from which some builds take their version."""
        git(folder.parent, "clone", "--quiet", "--shared", "--no-checkout", self._path, folder)
        git(folder, "checkout", "--quiet", "--detach", commit)


def tag_of(tags: list[str], package: str, version: str) -> str | None:
    """A release's tag: v1.2, 1.2.0, release/1.2, rel_1_2 or PACKAGE-1.2. Never another package's."""
    prefixes = [package, *_PLAIN_PREFIXES]
    found = []
    for tag in tags:
        parts = _TAG.fullmatch(re.sub(re.escape(package).replace(r"\-", "[-_.]"), "\0", tag, flags=re.I))
        if parts is None:
            continue
        prefix = canonicalize_name(parts["prefix"].replace("\0", package).strip("-_/@=."))
        try:
            same = Version(re.sub(r"(?<=\d)[_-](?=\d)", ".", parts["version"])) == Version(version)
        except InvalidVersion:
            continue
        if same and prefix in prefixes:
            found.append((prefixes.index(prefix), tag))
    return min(found)[1] if found else None


SHORT = 8


class CommitSearch:
    """Builds and probes the commits between two releases of one package."""

    def __init__(
        self,
        holds: ExitStack,
        builder: EnvironmentBuilder,
        metadata: MetadataCache,
        prober: Prober,
        repository: Repository,
        package: str,
        subfolder: str,
    ) -> None:
        """Built wheels last until `holds` closes."""
        self._builder = builder
        self._metadata = metadata
        self._prober = prober
        self._repository = repository
        self._package = package
        self._subfolder = subfolder
        self._wheels = holds.enter_context(builder.scratch.folder())
        self._built: dict[tuple[str, str], Locked | Judgement] = {}
        self._judgements: dict[str, Judgement] = {}

    def find(self, boundary: Boundary, older: Lock, newer: Lock) -> Commit:
        repository, releases = self._repository, boundary.releases
        tags = [repository.tag_of(self._package, version) for version in releases]
        if not (tags[0] and tags[1]):
            missing = " or ".join(version for version, tag in zip(releases, tags, strict=True) if not tag)
            return Commit(
                problem=f"The repository has no tag for {missing}; `git fetch --tags` may bring it."
            )
        commits = repository.path_to(repository.commit_of(tags[1]), repository.commit_of(tags[0]))
        if len(commits) < 2:
            return Commit(problem=f"{tags[1]} has no commit that {tags[0]} lacks.")
        # Commits on the way may need what either release needs.
        locks = [newer]
        if older.python == newer.python:
            locks = [
                lock_diff.mix(a, b, lock_diff.lacking(a, b)) for a, b in ((newer, older), (older, newer))
            ]
        after = Verdict.FAIL if boundary.event == "introduced" else Verdict.PASS
        self._judgements = {}
        found, searched = self._narrow(commits, locks, after), len(commits) - 1
        # A merge is only as good an answer as its branch cannot better.
        while found.commit and len(parents := repository.parents(found.commit)) == 2:
            branch = repository.path_to(parents[1], parents[0])
            inner = self._narrow(branch, locks, after) if len(branch) > 1 else Commit()
            searched += len(branch[1:])
            if not inner.commit:
                break
            found = inner
        probes = {commit: judgement.verdict for commit, judgement in self._judgements.items()}
        return replace(found, searched=searched, probes=probes)

    def _narrow(self, commits: list[str], locks: Sequence[Lock], after: Verdict) -> Commit:
        def probe(commit: str, times: int) -> Observation:
            self._judgements[commit] = self._judge(commit, times, locks)
            return Observation(self._judgements[commit].verdict)

        strategy = self._prober.strategy()
        ends = [commits[0], commits[-1]]
        first, last = (answer.verdict for answer in strategy.each(lambda commit: probe(commit, 1), ends))
        if first is last or first is after or (last.decisive and last is not after):
            return Commit(problem=" ".join(map(self._says, ends)))
        answers = search(commits, probe, strategy)
        decided = [commit for commit, answer in answers.items() if answer.verdict.decisive]
        turns = [
            (a, b) for a, b in pairwise(decided) if answers[a].verdict is not after is answers[b].verdict
        ]
        if not turns:
            return Commit(problem=" ".join(map(self._says, ends)))
        before, turned = turns[-1]  # an earlier one was undone before the release
        suspects = commits[commits.index(before) + 1 : commits.index(turned) + 1]
        if len(suspects) > 1:
            return Commit(candidates=tuple(suspects), problem=self._says(suspects[0]))
        return Commit(commit=turned, subject=self._repository.show(turned, "%s"))

    def _says(self, commit: str) -> str:
        judgement = self._judgements[commit]
        reason = "" if judgement.verdict.decisive else f" ({judgement.reason})"
        return f"Built from source, {commit[:SHORT]} gives {judgement.verdict}{reason}."

    def _judge(self, commit: str, times: int, locks: Sequence[Lock]) -> Judgement:
        prober, label = self._prober, f"commit {commit[:SHORT]}"
        key = [commit, self._subfolder, [lock.digest for lock in locks], prober.identity]
        # Noted by commit, since a wheel that is built again has another hash.
        known = None if prober.force else self._metadata.get(Judgement, "commits", key)
        if known and (known.attempts >= times or not known.verdict.decisive):
            return known
        built = self._wheel(commit, locks[0].python)
        if isinstance(built, Judgement):
            return prober.judge(built, 1, label)
        for lock in locks:
            judgement = prober.judge(
                lock_diff.mix(lock, replace(lock, packages=(built,)), [built.name]), times, label
            )
            if judgement.verdict.decisive or judgement.verdict is Verdict.FLAKY:
                break
        if judgement.verdict is not Verdict.SKIPPED:
            self._metadata.put(judgement, "commits", key)
        return judgement

    def _wheel(self, commit: str, python: str) -> Locked | Judgement:
        if (commit, python) not in self._built:
            try:
                with self._builder.progress.activity(f"building {commit[:SHORT]}", minor=True):
                    self._built[commit, python] = self._build(commit, python)
            except (Uninstallable, UnsupportedHost) as problem:
                self._built[commit, python] = without_environment(problem)
        return self._built[commit, python]

    def _build(self, commit: str, python: str) -> Locked:
        builder, out = self._builder, self._wheels / f"{commit}-{python}"
        made = datetime.fromtimestamp(int(self._repository.show(commit, "%ct")), UTC)
        tools_date = min(max(made + pythons.SETTLING, pythons.wheels_ready(python)), datetime.now(UTC))
        with ExitStack() as holds, builder.scratch.folder() as work:
            source = work / "source"
            self._repository.check_out(commit, source)
            tree = SourceTree(
                label=commit[:SHORT],
                root=source,
                subfolder=Path(self._subfolder),
                readable=borrowed_objects(source / ".git"),
            )
            if not any((tree.project / name).is_file() for name in ("pyproject.toml", "setup.py")):
                raise Uninstallable("it has no pyproject.toml or setup.py there; see --repo-folder")
            interpreter = builder.interpreters.on_host(holds, python)
            built = builder.sources.offer(
                SourceBuild(builder, tree, interpreter, tools_date.isoformat()).wheel(out)
            )
        if built.name != self._package:
            raise Uninstallable(f"it builds {built.name}, not {self._package}; see --repo-folder")
        return built
