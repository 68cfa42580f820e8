"""Which of the packages that an assignment needs are installed here."""

from collections.abc import Iterable


def missing_packages(requirements: Iterable[str]) -> list[str]:
    """Return the requirements, as pip takes them, that nothing installed here meets."""
    from importlib import metadata  # both are slow to import

    from packaging.requirements import InvalidRequirement, Requirement

    missing = []
    for text in requirements:
        try:
            wanted = Requirement(text)
        except InvalidRequirement:  # an address or an option, which names no package
            continue
        versions = [one.version for one in metadata.distributions(name=wanted.name)][:1]
        is_needed = not wanted.marker or wanted.marker.evaluate()
        if is_needed and not any(wanted.specifier.filter(versions, prereleases=True)):
            missing.append(text)
    return missing
