"""Whole results.json files beside sample submissions. `make golden` renews them."""

import json
import os
import shutil

import pytest
from support import REPO, grade

GOLDEN = REPO / "tests" / "golden"
SAMPLES = sorted(f"{path.parent.name}/{path.name}" for path in GOLDEN.glob("*/*") if path.is_dir())


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_results_are_as_kept(sample, tmp_path, request):
    assignment = sample.partition("/")[0]
    if assignment == "example":
        assignment = request.getfixturevalue("example")
    results = grade(shutil.copytree(GOLDEN / sample, tmp_path / "upload"), assignment).data
    del results["execution_time"], results["extra_data"]["isolation"]  # they are the machine's
    kept = GOLDEN / f"{sample}.json"
    if os.environ.get("RENEW_GOLDEN"):
        kept.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    assert results == json.loads(kept.read_bytes())
