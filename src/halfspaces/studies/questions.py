"""Gathers the questions that the studies declare, and has them answered."""

from importlib import import_module
from pathlib import Path

from halfspaces import studies
from halfspaces.report import finding
from halfspaces.report.finding import MEANINGS, Answer, Finding, NotConfirmed, NotMeasured, Question, Results


def _questions_in(file: Path) -> list[Question]:
    folder = next(folder for folder in studies.__path__ if file.is_relative_to(folder))
    name = ".".join(file.relative_to(folder).with_suffix("").parts)
    return import_module(f"halfspaces.studies.{name}").QUESTIONS


def _answer(question: Question, results: Results) -> Finding:
    try:
        found = question.answer(results)
    except NotMeasured as reason:
        return Finding(finding.NOT_MEASURED, str(reason))
    except NotConfirmed as reason:
        return Finding(finding.NOT_CONFIRMED, str(reason))
    if found.verdict not in MEANINGS:
        raise ValueError(f"the verdict on {question.text!r} is {found.verdict!r}, not one of {[*MEANINGS]}")
    return found


def all_answers(results: Results) -> list[Answer]:
    """Every study's questions with their findings, in the order of the headings."""
    questions = [question for file in studies.findings_files() for question in _questions_in(file)]
    headings = list(dict.fromkeys([*finding.HEADINGS, *(question.heading for question in questions)]))
    questions.sort(key=lambda question: headings.index(question.heading))
    return [Answer(question, _answer(question, results)) for question in questions]
