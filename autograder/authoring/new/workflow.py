"""The GitHub Actions workflow that verifies and builds an instructor's folder."""

import contextlib
import importlib.metadata
import json
from urllib.parse import urlsplit

from ..build.image import IMAGE_PYTHON, TEMPLATES

WORKFLOW = ".github/workflows/autograder.yml"


def workflow() -> bytes:
    """Return the workflow's file."""
    source = installed_from().replace("'", "''")
    text = (TEMPLATES / "workflow.yml.txt").read_text().replace("@PYTHON@", IMAGE_PYTHON)
    return text.replace("@DEFAULT@", source and f" || '{source}'").encode()


def installed_from() -> str:
    """Return the https git URL and commit that pip installed this grader from, if it did."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        record = importlib.metadata.distribution("yahtzee-autograder").read_text("direct_url.json")
        origin = json.loads(record or "{}")
        url, vcs = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
        if url.scheme == "https" and vcs.get("vcs") == "git":
            host = url.netloc.rpartition("@")[2]  # a login must not reach the instructor's files
            return f"git+https://{host}{url.path}@{vcs['commit_id']}"
    return ""
