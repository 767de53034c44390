"""Sending events to a webhook and to GitHub issues. An address or token appears in no message or file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol
from urllib.parse import urlsplit

from fixedin.util import markdown as md
from fixedin.util.errors import InfrastructureError, InputError
from fixedin.util.text import one_line
from fixedin.watch import report
from fixedin.watch.events import Event, EventKind
from fixedin.watch.journal import SENT, Done, Journal

LABEL = "fixedin"
_TIMEOUT = 30
_PAGE = 100


class Notifier(Protocol):
    name: str

    def send(self, event: Event) -> None:
        """Raises MachineFault unless it was accepted."""


class Webhook:
    name = "webhook"

    def __init__(self, url: str) -> None:
        self._url = _web_url(url, "The webhook's address", "FIXEDIN_WEBHOOK_URL")

    def send(self, event: Event) -> None:
        _request("The webhook", "POST", self._url, json=report.chat(event))


class Issues:
    """One issue for each regression or breakage; a fix is a comment on those that are open."""

    name = "issue"

    def __init__(self, environ: Mapping[str, str]) -> None:
        names = ("GITHUB_API_URL", "GITHUB_REPOSITORY", "GITHUB_TOKEN")
        api, repository, token = values = [environ.get(name, "").strip() for name in names]
        if missing := [name for name, value in zip(names, values, strict=True) if not value]:
            raise InputError(f"--github-issues needs {', '.join(missing)}.", "Set what is missing.")
        if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
            raise InputError("GITHUB_REPOSITORY does not name a repository.", "Write it as owner/name.")
        self._issues = (
            f"{_web_url(api, 'The url of the API', names[0]).rstrip('/')}/repos/{repository}/issues"
        )
        self._headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.github+json"}

    def send(self, event: Event) -> None:
        thread, mark = f"<!-- fixedin bug {event.bug} -->", f"<!-- fixedin event {event.id} -->"
        body = md.page([f"{thread}\n{mark}", md.text(event.headline) + ".", *report.details(event)])
        # Only those who may triage can set the label, so no stranger's issue can swallow an alarm.
        ours = [i for i in self._all("", labels=LABEL, state="all") if _text(i).startswith(thread)]
        if event.kind is EventKind.FIXED:
            for issue in (issue for issue in ours if issue["state"] == "open"):
                comments = f"/{issue['number']}/comments"
                if not any(_marks(comment) == [thread, mark] for comment in self._all(comments)):
                    self._call("POST", comments, json={"body": body})
        elif same := [issue for issue in ours if _marks(issue) == [thread, mark]]:
            self._call("PATCH", f"/{same[0]['number']}", json={"body": body})
        else:
            self._call(
                "POST", "", json={"title": one_line(event.headline)[:250], "body": body, "labels": [LABEL]}
            )

    def _all(self, path: str, **filters: str) -> Iterator[dict[str, Any]]:
        page = 1
        while True:
            try:
                items = self._call("GET", path, params={**filters, "per_page": _PAGE, "page": page}).json()
            except ValueError:
                items = None
            if not isinstance(items, list):
                raise InfrastructureError("GitHub's answer is not a list.", "Check GITHUB_API_URL.")
            yield from items
            if len(items) < _PAGE:
                return
            page += 1

    def _call(self, method: str, path: str, **options: Any) -> Any:
        return _request("GitHub", method, self._issues + path, headers=self._headers, **options)


def deliver(
    journal: Journal, events: Sequence[Event], notifiers: Sequence[Notifier], say: Callable[[str], None]
) -> list[str]:
    """Send each event through the notifiers that it has not yet passed. Returns what went wrong."""
    faults = []
    for notifier in notifiers:
        try:
            for event in events:
                if not journal.has_done(event.id, notifier.name):
                    notifier.send(event)
                    journal.add(Done(event.id, notifier.name))
                    say(f"sent ({notifier.name}): {one_line(event.headline)}")
        except InfrastructureError as fault:
            faults.append(f"{fault}\nWhat was not sent stays pending.")
    for event in events:
        if notifiers and all(journal.has_done(event.id, notifier.name) for notifier in notifiers):
            journal.add(Done(event.id, SENT))
    return faults


def _text(item: Mapping[str, Any]) -> str:
    return str(item.get("body") or "")


def _marks(item: Mapping[str, Any]) -> list[str]:
    """Only the first lines count, since a log further down may hold anything."""
    return _text(item).splitlines()[:2]


def _web_url(url: str, what: str, variable: str) -> str:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url.strip()
    except ValueError:
        pass
    raise InputError(f"{what} is not a valid http(s) address.", f"Fix {variable}.")


def _request(who: str, method: str, url: str, **options: Any) -> Any:
    import requests

    try:
        # A redirected POST arrives as a GET, whose success would pass for delivery.
        response = requests.request(method, url, timeout=_TIMEOUT, allow_redirects=False, **options)
    except (requests.RequestException, ValueError) as error:  # their text holds the address
        raise InfrastructureError(f"{who} could not be reached ({type(error).__name__}).") from None
    if not 200 <= response.status_code < 300:
        raise InfrastructureError(f"{who} answered {response.status_code}.")
    return response
