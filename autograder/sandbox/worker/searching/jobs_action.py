"""Does a job of the search's."""

from typing import Any

from ....search import jobs
from ...protocol.progress import INDEX, STEP
from ...protocol.search_actions import SEARCH
from ..server import Raw, Server, performs


@performs(SEARCH)
def search(server: Server, job: Any) -> Raw:
    """Show which mutant is running, so that the next worker can leave out one that ends this."""
    def tell(mutant: int) -> None:
        server.progress[INDEX] = mutant
        server.progress[STEP] += 1

    return Raw(jobs.search(jobs.Job.from_data(job), server.loader.folder, tell))
