"""The Canvas quiz: its QTI files, and the questions whose answers the solution can confirm."""

import io
import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Question, Quiz

from ...model.text_files import read_text

_SCORING_FORM = re.compile(r"what\s+does\s+`+([^`]+)`+\s+return\b", re.IGNORECASE)
_BUILD_DATE = re.compile(r"(?<=<imsmd:dateTime>)[^<]*")


@dataclass(frozen=True)
class ScoringQuestion:
    """A question of the form "What does `expression` return?", with the answer marked right."""

    expression: str
    answer: str


def quiz_files(source: Path) -> dict[str, bytes]:
    """Return the members of the QTI zip by name. The same source always gives the same bytes."""
    qti = QTI(_parse(source))
    qti.imsmanifest_xml = _BUILD_DATE.sub("1980-01-01", qti.imsmanifest_xml)
    with zipfile.ZipFile(io.BytesIO(qti.zip_bytes())) as archive:
        return {member.filename: archive.read(member)
                for member in archive.infolist() if not member.is_dir()}


def scoring_questions(source: Path) -> list[ScoringQuestion]:
    """Return the questions that ask what a call returns."""
    return [
        ScoringQuestion(" ".join(expression.splitlines()).strip(), _answer(question, source))
        for question in _parse(source).questions_and_delims if isinstance(question, Question)
        for expression in _SCORING_FORM.findall(question.question_raw)
    ]


def _answer(question: Question, source: Path) -> str:
    right = [choice.choice_raw.strip("`") for choice in question.choices if choice.correct]
    if question.numerical_exact is not None and question.numerical_min == question.numerical_max:
        right.append(str(question.numerical_exact))
    if len(right) != 1:
        raise ValueError(
            f'In "{source.name}" on line {question.linenum_start}:\nA question about what a call '
            'returns needs exactly one right answer: one number after "=", or one starred choice.'
        )
    return str(right[0])


def _parse(source: Path) -> Quiz:
    text = "\n".join(read_text(source).splitlines()) + "\n"
    previous = Path.cwd()
    os.chdir(source.parent)  # text2qti looks for a question's images in the current folder.
    try:
        # Config.load() would write to the home folder, and could turn code blocks on.
        return Quiz(text, config=Config(run_code_blocks=False), source_name=source.name)
    except Text2qtiError as error:
        # text2qti's own advice names an option that only its command line has.
        message = re.sub(r"Code execution for .*", "Code blocks are never run. Indent a block "
                         "under its question to show it as text.", str(error))
        raise ValueError(message) from None
    finally:
        os.chdir(previous)
