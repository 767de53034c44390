"""The real workflow files under act, with the stub GPU in Docker, and local stand-ins for their actions."""

import json
import re
import subprocess

import pytest
import yaml
from support import gadget, rig
from support.github import GitHub
from support.server import Reply, Server
from watch.conftest import inbox  # noqa: F401

pytestmark = [rig.full_rig, pytest.mark.xdist_group("rig")]

# What each action does for these workflows, with its inputs in environment variables of their names.
ACTIONS = {
    "checkout": 'git init -q . && git remote add origin "$ORIGIN" && '
    'git fetch -q --depth="${FETCH_DEPTH:-1}" origin "${REF:-$GITHUB_REF}" && git checkout -q FETCH_HEAD',
    "setup-python": ":",
    "upload-artifact": 'cp -R "$FOLDER" "$ARTIFACTS/$NAME"',
    "download-artifact": 'mkdir -p "$FOLDER"; cp -R "$ARTIFACTS"/$PATTERN/. "$FOLDER"',
    "upload-pages-artifact": 'cp -R "$FOLDER" "$ARTIFACTS/pages"',
    "deploy-pages": 'mv "$ARTIFACTS/pages" "$ARTIFACTS/deployed"',
}
INPUTS = {"FETCH_DEPTH": "fetch-depth", "REF": "ref", "FOLDER": "path", "NAME": "name", "PATTERN": "pattern"}


class IssuesApi(Server):
    def answer(self, path, headers):
        return Reply(500)


class Act:
    """Runs a workflow of the project's repository, each job in a folder of this machine."""

    def __init__(self, project, folder, variables, api):
        rig.need("act")
        self.project, self.folder, self.runs = project, folder, 0
        self.github = GitHub(project, folder)
        variables = (
            project.env | variables | {"ORIGIN": self.github.bare.as_uri(), "GITHUB_API_URL": api.address}
        )
        self.variables = {name: str(value) for name, value in variables.items() if value is not None}
        workflows = "".join(path.read_text() for path in project.root.glob(".github/workflows/*.yml"))
        self.stand_ins = [
            self._stand_in(*used) for used in set(re.findall(r"uses: actions/(\S+)@(\S+)", workflows))
        ]

    def _stand_in(self, name, commit):
        env = {variable: f"${{{{ inputs.{key} }}}}" for variable, key in INPUTS.items()}
        steps = [{"run": ACTIONS[name], "shell": "bash", "env": env}]
        inputs = {key: {"description": key} for key in INPUTS.values()}
        action = {
            "name": name,
            "description": name,
            "inputs": inputs,
            "runs": {"using": "composite", "steps": steps},
        }
        (self.folder / name).mkdir()
        (self.folder / name / "action.yml").write_text(yaml.safe_dump(action))
        return f"--local-repository=actions/{name}@{commit}={self.folder / name}"

    def run(self, workflow, event, payload):
        """Return the folder of its artifacts, once every job has passed."""
        self.runs += 1
        home = self.folder / f"run-{self.runs}"
        (home / "artifacts").mkdir(parents=True)
        (home / "bash-env").write_text("SHARDS=${SHARDS:-2}")  # act has no strategy.job-total
        (home / "event.json").write_text(json.dumps(payload))
        variables = self.variables | {"ARTIFACTS": home / "artifacts", "GITHUB_REPOSITORY": "team/bugs"}
        variables["BASH_ENV"] = home / "bash-env"
        command = [
            *(
                "act",
                event,
                f"--workflows=.github/workflows/{workflow}.yml",
                f"--eventpath={home}/event.json",
            ),
            *(
                "--platform=gpu=-self-hosted",
                "--platform=ubuntu-latest=-self-hosted",
                "--var=FIXEDIN_GPU_RUNNER=gpu",
            ),
            *("--no-skip-checkout", "--no-cache-server", "--secret=GITHUB_TOKEN=t0ken", *self.stand_ins),
            *(f"--env={name}={value}" for name, value in variables.items()),
        ]
        env = {"PATH": self.github.env["PATH"], "HOME": str(home), "ACT_DISABLE_VERSION_CHECK": "1"}
        env["DOCKER_HOST"] = variables["DOCKER_HOST"]
        done = subprocess.run(command, cwd=self.project.root, env=env, capture_output=True, text=True)
        self.log = done.stdout + done.stderr
        assert done.returncode == 0, self.log
        return home / "artifacts"


@pytest.fixture
def act(project, index, engines, tmp_path):
    """A bug and its fix, which the CPU ledger knows, as it knows that gadget is broken on the newer torch."""
    fussy = "import torch\nassert torch.__version__ < '2.4'"
    gadget.publish(index, "1.0", gadget.JAMMED, top=fussy)
    gadget.publish(index, "2.0", top=fussy)
    for version in ("2.0.0", "2.4.0"):
        gadget.publish_torch(index, version)
    project.set_matrix({"gadget": ">=1", "torch": ">=2"})
    project.write("checks/cuda-kernel.py", rig.KERNEL_CHECK)
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, ["2.0"])
    project.json("run")
    project.env.pop("CUDA_VISIBLE_DEVICES")
    with IssuesApi() as api:
        yield Act(project, tmp_path, engines("docker"), api)
        assert api.requests == []


def test_the_first_night_on_a_gpu_is_green_and_the_second_finds_nothing(act):
    github, nightly = act.github, {"ref": "refs/heads/main"}
    before = github.git(github.bare, "rev-parse", "main")

    artifacts = act.run("watch", "workflow_dispatch", nightly)

    tip = github.check_out("tip")
    records = [json.loads(path.read_text()) for path in tip.glob("results/records/*/*.json")]
    on_gpu = [record for record in records if record["cell"]["device"] == "Tesla T4"]
    assert {(record["verdict"], record["backend"]) for record in on_gpu} >= {
        ("fail", "docker"),
        ("pass", "docker"),
    }
    assert "broken" in {record["verdict"] for record in on_gpu}  # as on the CPU, so it raised nothing
    assert (artifacts / "deployed/index.html").is_file()
    after = github.git(github.bare, "rev-parse", "main")
    assert after != before

    act.run("watch", "workflow_dispatch", nightly)

    assert github.git(github.bare, "rev-parse", "main") == after


def test_a_night_that_finds_a_broken_dependent_opens_one_issue_and_is_green(act, index, inbox):  # noqa: F811
    project, github = act.project, act.github
    index.publish("lib", "1.0", {"lib.py": "old = 1"})
    index.publish("lib", "2.0", {"lib.py": "new = 1"})
    index.publish("app", "1.0", {"app.py": "from lib import old"}, ["lib"])
    project.set_matrix({"gadget": ">=1", "torch": ">=2", "lib": ">=1", "app": ">=1"})
    github.commit(project.root)
    github.git(project.root, "push", github.bare, "HEAD:main")
    act.variables["GITHUB_API_URL"] = inbox.github["GITHUB_API_URL"]

    act.run("watch", "workflow_dispatch", {"ref": "refs/heads/main"})

    assert [issue["title"] for issue in inbox.issues] == ["lib 2.0 breaks app 1.0, which needs lib.old"]
    assert len(list(github.check_out("tip").glob("results/breaks/app-with-lib-breaks-*"))) == 1


def test_a_pull_request_that_touches_only_a_cpu_bug_is_green(act):
    project, github = act.project, act.github
    gadget.add_bug(project, {"gadget": "1.0", "torch": "2.0.0"}, id="plain", cpu_only=True)
    github.commit(project.root)
    github.git(project.root, "push", github.bare, "HEAD:refs/pull/1/merge")
    head = {"ref": "plain", "repo": {"full_name": "team/bugs"}}

    act.run("bugs", "pull_request", {"number": 1, "pull_request": {"head": head, "base": {"ref": "main"}}})

    assert re.findall(r"backend: (\w+)", act.log).count("docker") == 1
    assert (act.log.count("Job succeeded"), "--bug=plain" in act.log, "--bug=jam" in act.log) == (
        2,
        True,
        False,
    )
