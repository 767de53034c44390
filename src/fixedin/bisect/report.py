"""What a search found, as Markdown to paste into an upstream issue. Pure."""

import shlex
from collections.abc import Iterator

from fixedin.bisect.blame import Blame, NarrowedCulprit
from fixedin.bisect.boundaries import Boundary, Commit, MovedPackage
from fixedin.bisect.commits import SHORT
from fixedin.bisect.results import Bisection, FailingRange
from fixedin.judging.verdict import Judgement
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Experiment
from fixedin.util import markdown
from fixedin.util.markdown import code, text
from fixedin.util.masking import masked
from fixedin.util.text import count, decode, span


def of_bisection(result: Bisection) -> str:
    blocks = [block for finding in result.findings for block in _finding(result, finding)]
    if not result.findings:
        blocks.append(f"## {text(result.package)}: no answer")
    blocks += map(text, filter(None, [result.problem, *result.notes]))
    if result.tried:
        blocks += _probes(result)
    if result.findings:
        blocks += _reproduction(result.experiment, result.locks[result.findings[0].span.failing[-1]])
    return markdown.page(blocks)


def of_blame(result: Blame) -> str:
    if not (result.culprits and result.blamed and result.example):
        return markdown.page(["## No culprit", *map(text, filter(None, [result.problem, *result.notes]))])
    cause, names = result.causes[0], [culprit.package for culprit in result.culprits]
    verb = "causes" if len(names) == 1 else "together cause"
    blocks = [
        f"## {text(' and '.join(names))} {verb} the failure",
        code(result.example.reason),
        "\n".join(f"- {_culprit(culprit)}" for culprit in result.culprits),
    ]
    if len(names) > 1:
        apart = "Without any one of them it passes." if cause.separable else "They do not run apart."
        blocks.append(apart)
    if cause.carried:
        blocks.append(text(f"Changed too, since it does not run otherwise: {', '.join(cause.carried)}."))
    for other in result.causes[1:]:
        blocks.append(
            text(f"Undoing that is not enough: the change to {' and '.join(other.culprits)} fails too.")
        )
    blocks += map(text, result.notes)
    blocks.append(
        f"Named among {count(len(result.changed), 'changed package')} in {result.naming_probes} probes; "
        f"the releases took {result.release_probes} more."
    )
    blamed = result.blamed
    lock = blamed.mixed(cause.changes) if blamed.good.python == blamed.bad.python else blamed.bad
    return markdown.page([*blocks, *_output(result.example), *_reproduction(result.experiment, lock)])


def _culprit(culprit: NarrowedCulprit) -> str:
    name = f"**{text(culprit.package)}**"
    if culprit.good is None or culprit.bad is None:
        return (
            f"{name} {text(culprit.good or culprit.bad or '')} was {'removed' if culprit.good else 'added'}."
        )
    sentences = [f"{name} went from {culprit.good} to {culprit.bad}."]
    if culprit.introduced:
        sentences.append(f"The failure starts in {culprit.introduced}; {culprit.last_good} passes.")
    if culprit.fixed:
        sentences.append(f"That is a step back: it was fixed in {culprit.fixed}.")
    if culprit.unknown:
        sentences.append(f"No verdict in between: {', '.join(culprit.unknown)}.")
    return " ".join(sentences)


def _finding(result: Bisection, finding: FailingRange) -> Iterator[str]:
    found, package = finding.span, text(result.package)
    events = [f"introduced in {found.introduced}"] if found.introduced else []
    events += [f"fixed in {found.fixed}"] if found.fixed else []
    heading = ", ".join(events) or "no release was seen to pass"
    yield f"## {package} {span(found.failing[0], found.failing[-1])} fails: {heading}"
    yield code(finding.example.reason)
    edges = {boundary.event: boundary for boundary in finding.boundaries}
    lines = [
        *_edge(result, edges.get("introduced"), "No earlier release was seen to pass."),
        *_unknown(result, found.unknown_before),
        *_edge(result, edges.get("fixed"), "No later release was seen to pass."),
        *_unknown(result, found.unknown_after),
    ]
    if finding.given:
        lines.append(f"- Given {', '.join(code(name + wanted) for name, wanted in finding.given.items())}.")
    if finding.evidence is Evidence.SIMULATED:
        lines.append("- **Simulated**: a CPU stand-in ran in place of the trigger, which needs a GPU.")
    yield "\n".join(lines)
    yield from _output(finding.example)


def _edge(result: Bisection, edge: Boundary | None, otherwise: str) -> Iterator[str]:
    if edge is None:
        yield f"- {otherwise}"
        return
    package = text(result.package)
    runs = min(result.judgements[version].attempts for version in edge.releases)
    yield (
        f"- **{edge.event.capitalize()} in {_release(result, edge.releases[1])}.** "
        f"{edge.failing} fails and {edge.passing} passes, in {count(runs, 'run')} each."
    )
    if edge.confirmed:
        yield f"  - Changing only {package}, with the rest of the lock held, changes the outcome."
    elif not edge.causes:
        yield f"  - Not confirmed with the rest of the lock held. {text(edge.problem)}"
    for moved in edge.causes:
        yield f"  - {_moved(package, edge, moved)}"
    if edge.commit:
        yield f"  - {_commit(edge.commit)}"


def _moved(package: str, edge: Boundary, moved: MovedPackage) -> str:
    def at(version: str | None) -> str:
        return f"with {text(moved.package)} {version}" if version else f"without {text(moved.package)}"

    def asks(release: str, specifier: str | None) -> str:
        wanted = "does not require it" if specifier is None else f"requires {code(moved.package + specifier)}"
        return f"{package} {release} {wanted}"

    line = f"**The cause is {text(moved.package)}, which moved too**: "
    line += f"it fails {at(moved.bad)} and passes {at(moved.good)}."
    if moved.good_requires == moved.bad_requires:
        return f"{line} {package} declares no change to it."
    return f"{line} {asks(edge.passing, moved.good_requires)}; {asks(edge.failing, moved.bad_requires)}."


def _commit(found: Commit) -> str:
    effort = f"({count(len(found.probes), 'probe')} among {count(found.searched, 'commit')})"
    if found.commit:
        return f"The commit is {found.commit}: {code(found.subject)} {effort}."
    if found.candidates:
        commits = ", ".join(commit[:SHORT] for commit in found.candidates)
        return f"The commit is one of {commits} {effort}. {text(found.problem)}"
    return text(found.problem)


def _unknown(result: Bisection, versions: tuple[str, ...]) -> Iterator[str]:
    for verdict in dict.fromkeys(result.judgements[version].verdict for version in versions):
        same = [version for version in versions if result.judgements[version].verdict is verdict]
        yield f"  - Neither the bug nor a pass, but {verdict}: {', '.join(same)}."


def _release(result: Bisection, version: str) -> str:
    return f"{version} (yanked)" if version in result.yanked else version


def _probes(result: Bisection) -> Iterator[str]:
    rows = []
    for version in result.tried:
        judgement, lock = result.judgements[version], result.locks.get(version)
        reason = "" if judgement.verdict is Verdict.PASS else text(judgement.reason[:200])
        rows.append([_release(result, version), lock.python if lock else "", judgement.verdict, reason])
    summary = f"Tried {len(rows)} of {count(len(result.releases), 'release')}"
    summary += f", {span(result.releases[0], result.releases[-1])}."
    yield summary + (" The others are inferred." if len(rows) < len(result.releases) else "")
    yield markdown.table([text(result.package), "Python", "Verdict", "Reason"], rows)


def _output(example: Judgement) -> Iterator[str]:
    if example.log.strip():
        yield markdown.folded("Output", markdown.fenced(example.log))


def _reproduction(experiment: Experiment, lock: Lock) -> Iterator[str]:
    name = experiment.script.partition("::")[0]
    # A variable's value may be a secret, and this text is meant to be published.
    words = [
        *(f"{variable}=..." for variable in experiment.env),
        "pytest" if experiment.is_test else "python",
    ]
    command = " ".join([*words, shlex.join([experiment.script, *experiment.args])])
    if experiment.command:
        command = " ".join([*words[:-1], shlex.join(experiment.command)])
    own = {wheel.name for wheel in experiment.wheels.values()}
    pins = " ".join(
        f"{package}=={version}" for package, version in lock.versions.items() if package not in own
    )
    pins += "".join(f" path/to/{package}" for package in own)
    blocks = [markdown.fenced(f"pip install --no-deps {pins}\n{masked(command)}", "sh")]
    if not experiment.command:
        blocks.append(markdown.fenced(decode(experiment.files[name]), "python"))
        if others := sorted(experiment.files.keys() - {name}):
            blocks.append(f"Beside it: {', '.join(map(code, others))}.")
    yield markdown.folded(f"To reproduce, on Python {lock.python} ({lock.platform})", "\n\n".join(blocks))
