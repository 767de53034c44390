"""`watch` and `run --stack` read a change of verdict the same way."""

import itertools

import pytest

from fixedin.model.cells import Verdict
from fixedin.model.changes import UPGRADE_LABELS, transition
from fixedin.watch.events import event_kind


@pytest.mark.parametrize(
    ("before", "after", "event", "label"),
    [
        ("pass", "fail", "regressed", "newly-fails"),
        ("fail", "pass", "fixed", "fixed"),
        ("fail", "fail", "unchanged", "still-fails"),
        ("pass", "pass", "unchanged", "still-passes"),
        ("broken", "fail", "unchanged", "newly-fails"),
        ("broken", "pass", "unchanged", "newly-passes"),
        ("fail", "broken", "broke", "newly-fails"),
        ("pass", "uninstallable", "broke", "newly-fails"),
        ("broken", "other-error", "unchanged", "untested"),
        ("pass", "skipped", "unchanged", "untested"),
    ],
)
def test_the_names_of_a_change(before, after, event, label):
    pair = Verdict(before), Verdict(after)
    assert (event_kind(*pair), UPGRADE_LABELS[transition(*pair)]) == (event, label)


def test_whatever_alarms_the_watch_fails_an_upgrade():
    for pair in itertools.product(Verdict, repeat=2):
        if event_kind(*pair) in ("regressed", "broke"):
            assert UPGRADE_LABELS[transition(*pair)] == "newly-fails"
