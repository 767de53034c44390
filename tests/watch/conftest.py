import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

SCRIPT = """\
    import sys
    import lib

    if "--control" not in sys.argv:
        lib.work()
"""
CODE = {
    "fine": "def work(): pass",
    "bad": "def work(): raise RecursionError('too deep <b>@team</b> <!channel> ```\\x1b[31m\\x00')",
    "unimportable": "raise ImportError('half a release')",
}


class Story:
    """One bug in `lib`, reported at 1.0 and measured there and at 1.1, which fixes it."""

    def __init__(self, project, index):
        self.project, self.index = project, index

    def begin(self, requires=(), **matrix):
        self.publish("1.0", "bad")
        self.publish("1.1", "fine", requires)
        self.project.set_matrix({"lib": {"versions": ">=1.0", **matrix}})
        keys = {"signature": {"exception": "RecursionError"}, "control": ["--control"]}
        self.project.add_bug("deep", SCRIPT, reported={"lib": "1.0"}, cells=[{"lib": "1.1"}], **keys)
        assert self.watch() == []
        return self

    def publish(self, version, code, requires=(), name="lib", **options):
        self.index.publish(name, version, {f"{name}/__init__.py": CODE.get(code, code)}, requires, **options)

    def watch(self, *args, code=0, **options):
        """The events, as (kind, package, version). The whole answer is left in `last`."""
        self.last = self.project.json("watch", *args, code=code, **options)
        return [(event["kind"], event["package"], event["version"]) for event in self.last["events"]]

    @property
    def ran(self):
        return [cell["pins"]["lib"] for cell in self.last["cells"]]

    def files(self):
        results = self.project.root / "results"
        return {path: path.read_bytes() for path in results.rglob("*") if path.is_file()}


@pytest.fixture
def story(project, index):
    return Story(project, index)


class Inbox(BaseHTTPRequestHandler):
    """A webhook at /hook/..., and as much of GitHub's issues API as fixedin uses."""

    def do_GET(self):
        state, parts = self.server, urlsplit(self.path)
        query = {key: values[0] for key, values in parse_qs(parts.query).items()}
        if parts.path.endswith("/comments"):
            items = self._issue()["comments"]
        else:
            items = [issue for issue in state.issues if query["labels"] in issue["labels"]]
        size, page = int(query["per_page"]), int(query["page"])
        self._reply(items[(page - 1) * size : page * size])

    def do_POST(self):
        state, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.startswith("/hook/"):
            if state.hook_status == 200:
                state.messages.append(body)
            return self._reply({}, state.hook_status)
        if self.headers["Authorization"] != "Bearer t0ken":
            return self._reply({}, 401)
        if self.command == "PATCH":
            self._issue().update(body)
        elif self.path.endswith("/comments"):
            self._issue()["comments"].append(body)
        else:
            state.issues.append(body | {"number": len(state.issues) + 1, "state": "open", "comments": []})
        return self._reply({})

    do_PATCH = do_POST

    def _issue(self):
        return self.server.issues[int(self.path.partition("/issues/")[2].partition("/")[0]) - 1]

    def _reply(self, value, status=200):
        data = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def inbox():
    with HTTPServer(("127.0.0.1", 0), Inbox) as server:
        server.issues, server.messages, server.hook_status = [], [], 200
        url = f"http://127.0.0.1:{server.server_port}"
        server.webhook = {"FIXEDIN_WEBHOOK_URL": f"{url}/hook/s3cret"}
        server.github = {"GITHUB_API_URL": url, "GITHUB_REPOSITORY": "team/bugs", "GITHUB_TOKEN": "t0ken"}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
