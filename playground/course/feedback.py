"""A page for each student, which loads nothing and runs nothing."""

from dataclasses import replace
from html import escape
from pathlib import Path

import nh3

from playground.core import files
from playground.course.marking import Answer, ClassMarks, Marks, total
from playground.course.submissions import Submission
from playground.course.unpacking import safe_name
from playground.course.verdict import LOOKS

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STYLE = """
body { max-width: 760px; margin: 0 auto; padding: 24px 16px; font: 16px/1.45 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.6em; overflow-wrap: anywhere }
h1 + p { margin: 4px 0 0; font-size: 1.25em }
h2 { margin: 28px 0 0; font-size: 1.1em }
li { overflow-wrap: anywhere }
[data-verdict] { margin-top: 12px; break-inside: avoid; grid-template-columns: minmax(0, 1fr) }
pre { max-width: 100% }
"""

TAGS = (
    "div span p b i em strong code pre br table thead tbody tr th td img "
    "svg g rect circle ellipse line path polyline polygon text tspan"
)
ATTRIBUTES = (
    "style role aria-label alt src width height viewBox x y x1 y1 x2 y2 cx cy r rx ry d points transform "
    "fill stroke stroke-width stroke-dasharray opacity text-anchor font-size font-weight"
)


def write_pages(folder: Path, class_marks: ClassMarks) -> None:
    taken: set[str] = set()
    for submission, marks in class_marks:
        name = safe_name("_".join(filter(None, [submission.student, submission.id])))
        while name.casefold() in taken:  # some disks do not tell Ada from ada
            name += "_"
        taken.add(name.casefold())
        text = page(submission, marks).encode(errors="replace").decode()
        files.write_whole(folder / f"{name}.html", text)


def page(submission: Submission, marks: Marks) -> str:
    student = escape(submission.student)
    score = (
        f"<b>{marks.points} of {marks.possible}</b> points." if marks.answers else "Nothing could be marked."
    )
    parts = [
        f"<h1>Feedback for {student}</h1>",
        f"<p>{score}{' It was handed in late.' if submission.late else ''}</p>",
    ]
    if marks.problems:
        notes = "".join(f"<li>{escape(problem)}</li>" for problem in marks.problems)
        parts.append(f"<h2>About what you handed in</h2><ul>{notes}</ul>")
    for worksheet in dict.fromkeys(answer.worksheet for answer in marks.answers):
        parts.append(f"<h2>The exercises of {escape(worksheet)}</h2>")
        parts += [_card(answer) for answer in marks.answers if answer.worksheet == worksheet]
    if any(answer.verdict.state == "wrong" for answer in marks.answers):
        parts.append(
            "<p>A wrong answer is shown with the first case that it failed. Marking draws new cases, "
            "so it can find a fault that the notebook's check did not.</p>"
        )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Feedback for {student}</title><style>{STYLE}</style></head>\n"
        f"<body><main>{''.join(parts)}</main></body></html>\n"
    )


def _card(answer: Answer) -> str:
    verdict, exercise = answer.verdict, answer.exercise
    if verdict.state == "wrong":
        pictures = [replace(picture, html=_only_drawing(picture.html)) for picture in verdict.pictures]
        verdict = replace(verdict, pictures=pictures)
    else:
        verdict = replace(verdict, what="" if verdict else "Not attempted.", pictures=(), printed="", hint="")
    points = f"{total([answer.points])} of {total([exercise.points])}"
    return verdict.card(f"{LOOKS[verdict.state][0]} {exercise.title} (`{exercise.name}`): {points}")


def _only_drawing(html: str) -> str:
    """A picture was made in the student's process, perhaps from what their answer returned."""
    return nh3.clean(
        html,
        tags=set(TAGS.split()),
        attributes={"*": set(ATTRIBUTES.split())},
        url_schemes={"data"},
        attribute_filter=lambda tag, name, value: value if _is_inert(name, value) else None,
    )


def _is_inert(name: str, value: str) -> bool:
    return value.startswith("data:image/") if name == "src" else "url(" not in value.lower()
