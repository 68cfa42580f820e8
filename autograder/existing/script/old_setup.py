"""What the old setup.sh or Dockerfile installs, read from its text. It is never run here."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from ...model.text_files import read_text

_PIP = re.compile(r"\bpip[\d.]*[\"']?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*(?:>=[^\n;&|]*)?)")
_APT = re.compile(r"\bapt(?:-get)?\s+(?:-\S+\s+)*install\s+([^\n;&|>]*)")
_CONDA = re.compile(r"(?:conda|mamba)\s+(?:install|create)\s+([^\n;&|>]*)")
_CLONE = re.compile(r"\bgit\s[^\n;&|]*?\bclone\b[^\n;&|]*?[\s\"']"
                    r"((?:\w+://|git@|\$)[^\s\"';&|]+)[\"']?[ \t]*([^\s;&|]*)")
_ENVIRONMENT = re.compile(r"[\w.-]+\.ya?ml\b")
_LISTED = re.compile(r"(?m)^( *)- +[\"']?(?:[\w-]+::)?([^#\"'\r\n]+)")
_NAME = re.compile(r"([A-Za-z][\w.+-]*)(?=$|[\s\[<>=!~;@])(\[.*?\])?")
_ADDRESS = re.compile(r"(?:(?P<name>[\w.-]+) *@ *|-e +)?(?P<url>(?:git\+|https?://)[^\s\"']+)")
_LOGIN = re.compile(r"(?<=://)(?!git@)[^/@]+@")
_PIN = re.compile(r"([\w.-]+)(?:\[.*\])? *== *([\w.*]+)")
_INSTALLERS = ("pip", "setuptools", "wheel")
_TAKE_A_VALUE = {"-i", "--index-url", "--extra-index-url", "-f", "--find-links", "-t", "--target",
                 "-c", "--channel", "-n", "--name"}


class OldSetup:
    """`text` is the set-up's own, without comment lines. It may name some of the `files`."""

    def __init__(self, text: str, files: dict[str, Path]) -> None:
        self.text, self._files = re.sub(r"\\\r?\n|\s#.*", " ", text), files

    @cached_property
    def pip(self) -> dict[str, str]:
        """By its name, each Python package as pip must be given it, in any version."""
        found = {}
        for line in self._wanted:
            if address := _ADDRESS.match(line):
                url = _LOGIN.sub("", address["url"])  # a token must not reach a student's results
                found[address["name"] or _name_at(url)] = url
            elif (named := _NAME.match(line)) and named[1] not in _INSTALLERS:
                found.setdefault(named[1], named[0])
        return found

    @property
    def addresses(self) -> dict[str, str]:
        """Those that come from an address. Their names are guesses, and never go to pip."""
        return {name: given for name, given in self.pip.items() if _ADDRESS.match(given)}

    @property
    def pins(self) -> dict[str, str]:
        """The exact versions that it asks for."""
        return {match[1]: match[2] for line in self._wanted
                if (match := _PIN.match(line)) and match[1] in self.pip}

    def pinned(self, names: Iterable[str]) -> list[str]:
        """Return packages as pip must be given them, in the versions that it asks for."""
        return [self.pip[name] + (f"=={self.pins[name]}" if name in self.pins else "")
                for name in names]

    @cached_property
    def conda(self) -> list[str]:
        """The packages that it installs with conda, apart from Python itself."""
        names = [match[1] for line in _CONDA.findall(self.text) + self._environment[0]
                 for before, word in zip(["", *line.split()], line.split())
                 if before not in _TAKE_A_VALUE and (match := _NAME.match(word.strip("\"'")))]
        return [name for name in dict.fromkeys(names) if name not in ("python", *_INSTALLERS)]

    @property
    def apt(self) -> list[str]:
        """The system packages that it installs, apart from Python itself."""
        words = " ".join(_APT.findall(self.text)).split()
        python = re.compile(r"python[\d.]*(-(pip|dev|venv|distutils|setuptools))?")
        return [word for word in dict.fromkeys(words)
                if _NAME.fullmatch(word) and not python.fullmatch(word)]

    @property
    def clones(self) -> list[str]:
        """The repositories that it clones, and does not install as packages."""
        return [url for url, is_package in self._cloned.items() if not is_package]

    @cached_property
    def _cloned(self) -> dict[str, bool]:
        found = {}
        for url, folder in _CLONE.findall(self.text):
            name = re.escape(folder.strip("\"'/").rpartition("/")[2] or _name_at(url))
            installs = (rf"\bpip[\d.]* install[^\n;&|]*(\./|/|-e +){name}\b|\bcd +\S*{name}\S*"
                        r"[\s;&]+[^\n;&]*(pip[\d.]* install +(-\S+ +)*\.|setup\.py +install)")
            found[_LOGIN.sub("", url)] = bool(re.search(installs, self.text))
        return found

    @cached_property
    def _wanted(self) -> list[str]:
        named = [] if "setup.sh" in self._files else self._lines("requirements.txt")
        for line in _PIP.findall(self.text) + self._environment[1]:
            words = [word.strip("\"'") for word in line.replace(" @ ", "@").split()]
            for before, word in zip(["", *words], words):
                if before in ("-r", "--requirement"):
                    named += self._lines(word.rpartition("source/")[2].removeprefix("./"))
                elif before not in _TAKE_A_VALUE:
                    named.append(word)
        named += [f"git+{url}" for url, is_package in self._cloned.items() if is_package]
        return [line.strip() for line in named]

    @cached_property
    def _environment(self) -> tuple[list[str], list[str]]:
        """What its environment.yml lists for conda, and further in for pip."""
        listed: tuple[list[str], list[str]] = ([], [])
        for name in dict.fromkeys(_ENVIRONMENT.findall(self.text)):
            text = "\n".join(self._lines(name)).partition("dependencies:")[2]
            lines = _LISTED.findall(re.split(r"\n\w", text)[0])
            for indent, line in lines:
                listed[indent != lines[0][0]].append(line)
        return listed

    def _lines(self, name: str) -> list[str]:
        return read_text(self._files[name]).splitlines() if name in self._files else []


def _name_at(url: str) -> str:
    """Return the name that an address gives its package, or else its repository's or file's."""
    if named := re.search(r"egg=([\w.-]+)|([\w.]+)-\d[^/]*\.(?:whl|tar\.gz|zip)", url):
        return named[1] or named[2]
    path = re.split(r"/archive/|#|(?<!git)@|\.git\b(?!\.)", url)[0]
    return path.rstrip("/").rpartition("/")[2]
