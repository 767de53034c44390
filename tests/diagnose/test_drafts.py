"""`fixedin new --from`, on a report whose versions break a declared requirement."""

from ledger.samples import Sample, fixedin

from fixedin.workspace.load import load_workspace

REPORT = """\
deepspeed==0.9.5
pydantic==2.0.2
torch==2.0.1
tqdm==4.65.0

Traceback (most recent call last):
  File "/opt/env/lib/python3.10/site-packages/deepspeed/runtime/config_utils.py", line 116, in get_config_default
    assert not config.__fields__.get(
AttributeError: 'FieldInfo' object has no attribute 'required'. Did you mean: 'is_required'?
"""  # noqa: E501


def test_a_draft_keeps_the_versions_that_the_user_had(tmp_path, monkeypatch):
    sample = Sample(tmp_path)
    sample.write("matrix.yaml", "version: 1\n")
    sample.write("report.txt", REPORT)
    monkeypatch.chdir(tmp_path)
    assert fixedin("new", "required", "--from", "report.txt") == 0
    bug = load_workspace(tmp_path).bugs["required"]
    assert bug.reported.pins == {"deepspeed": "0.9.5", "pydantic": "2.0.2", "torch": "2.0.1"}
    assert bug.overrides == ("pydantic",)
    (experiment,) = bug.experiments.values()
    assert experiment.signature.message == "'FieldInfo' object has no attribute 'required'"
