"""When a sweep outgrows the reported cell's other pins, find the nearest that still work. Pure."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

Pins = dict[str, str]
_NEIGHBOURS_TRIED = 12
_NEAR_A_GUESS = 3  # versions; a release seldom raises its lower bounds by more


def move_companions(
    pins: Pins,
    axes: Mapping[str, Sequence[str]],
    contemporaries: Pins,
    fits: Callable[[Pins], bool],
    *,
    resolves: Callable[[Pins], bool] | None = None,
    likely: Pins | None = None,
) -> Pins | None:
    """`pins` does not fit. `axes` holds each companion's versions, oldest first.

    Releases of the swept one's own day are the likeliest to fit, so the search starts there and walks each
    companion back towards the reported version. torch, which costs gigabytes, moves only if it must.
    To spare downloads and builds, the nearest pins that merely resolve are tried first, and then `likely`:
    the companions that suited the release before, and the next few versions of torch.
    """
    if resolves and not resolves(pins):
        nearest = move_companions(pins, axes, contemporaries, resolves)
        if nearest is None or fits(nearest):
            return nearest
    light = {name: version for name, version in contemporaries.items() if name != "torch"}
    guess = {name: version for name, version in (likely or {}).items() if version in axes.get(name, ())}
    near = {name: axes[name][axes[name].index(version) :][:_NEAR_A_GUESS] for name, version in guess.items()}
    near_torch = [pins | light | {"torch": version} for version in near.get("torch", ())]
    anchors = [pins | guess, pins | light, *near_torch, pins | contemporaries]
    untried = (anchor for at, anchor in enumerate(anchors) if anchor not in (pins, *anchors[:at]))
    anchor = next(filter(fits, untried), None)
    if anchor is None:
        return next(filter(fits, islice(_neighbours(pins, axes), _NEIGHBOURS_TRIED)), None)
    for name in sorted(axes, key=lambda name: name != "torch"):
        anchor = _walk_back(anchor, name, axes[name], pins, fits, near.get(name, ()))
    return anchor


def _walk_back(
    fitting: Pins,
    name: str,
    versions: Sequence[str],
    start: Pins,
    fits: Callable[[Pins], bool],
    near: Sequence[str],
) -> Pins:
    home = fitting | {name: start[name]}
    if home == fitting or (home != start and fits(home)):
        return home
    good, bad = versions.index(fitting[name]), versions.index(start[name])
    while abs(good - bad) > 1:
        # Near a guess, a step or two towards home finds the edge.
        middle = good + (1 if bad > good else -1) if versions[good] in near else (good + bad) // 2
        if fits(fitting | {name: versions[middle]}):
            good = middle
        else:
            bad = middle
    return fitting | {name: versions[good]}


def _neighbours(pins: Pins, axes: Mapping[str, Sequence[str]]) -> Iterator[Pins]:
    moves = [
        (name == "torch", abs(at - versions.index(pins[name])), name, version)
        for name, versions in axes.items()
        for at, version in enumerate(versions)
        if version != pins[name]
    ]
    return (pins | {name: version} for *_, name, version in sorted(moves))
