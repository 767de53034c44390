"""The site's comparison of two versions or environments, in Chromium."""

from urllib.parse import urlencode

import pytest
from reports.browser import address, audited, texts


def compared(visit, real, before, after):
    page = visit(f"compare.html#{urlencode({'from': before, 'to': after})}", real)
    page.locator("#removed").wait_for()
    return page


def bugs(page, outcome):
    return sorted(
        page.locator(f"#{outcome} [data-bug]").evaluate_all("(own) => own.map((li) => li.dataset.bug)")
    )


def test_a_wish_in_the_search_leads_to_the_net_effect_at_an_address_to_share(visit, real):
    page = visit("index.html", real)
    page.get_by_label("Search").fill("I have transformers 4.44.2, and want 4.51.3")
    page.get_by_text("Compare transformers 4.44.2 with transformers 4.51.3").click()
    page.locator("#removed").wait_for()
    page = visit(address(page).rpartition("/")[2], real)
    # The first has no measured start, and 4.46.0 is yanked.
    assert bugs(page, "fixed") == ["tokenizers-merges-as-pairs", "transformers-accumulation-loss"]
    assert bugs(page, "introduced") == ["transformers-extra-special-tokens-list"]
    assert bugs(page, "remaining") == ["transformers-checkpointing-cycle"]
    assert (
        page.inner_text("#found")
        == "It fixes 1 wrong result, 1 intended change. It introduces 1 intended change."
    )
    assert texts(page, ".command code") == ["fixedin audit . --pin transformers==4.51.3"]
    removed = page.locator("#removed li").all_text_contents()
    assert "transformers.AdamW" in removed and "transformers.Trainer" not in removed


@pytest.mark.parametrize(
    ("before", "pins"),
    [
        ("torch==2.4.1\ntransformers==4.44.2\naccelerate==0.34.2\n", {"transformers": "4.51.3"}),
        ("torch==2.1.2\nnumpy==1.26.4\ne3nn==0.4.4\n", {"torch": "2.8.0"}),
        ("torch==2.8.0\naccelerate==1.0.0\n", {"accelerate": "1.14.0"}),
        ("torch==2.8.0\ntransformers==4.57.6\npeft==0.17.1\n", {"transformers": "4.51.3", "peft": "0.18.0"}),
    ],
)
def test_it_agrees_with_audit(visit, real, catalogue, before, pins):
    upgrade = audited(catalogue, before, pins=pins)["upgrade"]
    page = compared(visit, real, before, " ".join(f"{name}=={version}" for name, version in pins.items()))
    for outcome in ("fixed", "introduced", "remaining"):
        assert bugs(page, outcome) == sorted(upgrade[outcome]), outcome
    assert upgrade["fixed"] or upgrade["introduced"]


def test_it_says_what_stops_working(visit, real):
    page = compared(visit, real, "torch==2.1.2\ntorchvision==0.16.2\ndeepspeed==0.14.0\nnumpy<2", "2.4.1")
    assert page.inner_text("#found").startswith("Known not to run afterwards.")
    stops = page.inner_text("#stops")
    assert "torchvision 0.16.2 needs torch==2.1.2" in stops and "deepspeed 0.14.0" in stops


def test_text_that_it_cannot_read_gives_no_answer(visit, real):
    page = visit("compare.html", real)
    page.get_by_label("I have").fill("transformers 4.44.2")
    page.get_by_label("I want").fill("tranformers 4.51.3")
    assert page.inner_text("#found") == "Give a known package and its version in each box."
    assert "Did you mean transformers?" in page.inner_text("#doubts")
    assert page.inner_text("#results") == ""
