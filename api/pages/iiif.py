"""An issue as a IIIF Presentation 3 manifest, which other libraries' viewers can open."""

from contextlib import suppress
from typing import Any

from api.pages.visit import Visit, issue_title
from corpus.catalogue import Issue
from dipzine.pages.scans import Scan
from dipzine.reading_room.addresses import issue_key
from dipzine.wording import dated
from ingest.errors import UnreadableFile

_LETTER_PAPER = (2009, 2600)


def manifest(visit: Visit, issue: Issue) -> dict[str, Any]:
    home = f"issues/{issue_key(issue.id)}/"
    label, texts = {"none": [issue_title(issue)]}, visit.view.texts(issue)
    facts = {"Zine": issue.zine, "Number": issue.number, "Date": dated(issue.year, issue.month)}
    return {
        "@context": "http://iiif.io/api/presentation/3/context.json",
        "id": visit.absolute(f"{home}manifest.json"),
        "type": "Manifest",
        "label": label,
        "metadata": [{"label": {"en": [name]}, "value": {"none": [fact]}} for name, fact in facts.items() if fact],
        "requiredStatement": {"label": {"en": ["Held by"]}, "value": {"none": [visit.title]}},
        "homepage": [{"id": visit.absolute(home), "type": "Text", "label": label, "format": "text/html"}],
        "items": [
            _canvas(visit, f"{home}{number}/", number, scan, texts.get(number, ""))
            for number, scan in visit.view.scans(issue).items()
        ],
    }


def _canvas(visit: Visit, address: str, number: int, scan: Scan | None, text: str) -> dict[str, Any]:
    """One page's canvas, painted with its scan or else with its text."""
    id, shape = f"{visit.absolute(address)}canvas", None
    with suppress(UnreadableFile):
        shape = scan.shape() if scan else None

    def annotated(motivation: str, body: dict[str, str]) -> list[dict[str, Any]]:
        note = {
            "id": f"{id}/{motivation}/1",
            "type": "Annotation",
            "motivation": motivation,
            "body": body,
            "target": id,
        }
        return [{"id": f"{id}/{motivation}", "type": "AnnotationPage", "items": [note]}]

    def image(name: str) -> dict[str, str]:
        return {"id": visit.absolute(address + name), "type": "Image", "format": "image/jpeg"}

    width, height = shape or _LETTER_PAPER
    canvas = {"id": id, "type": "Canvas", "label": {"en": [f"Page {number}"]}, "width": width, "height": height}
    words = {"type": "TextualBody", "format": "text/plain", "value": text}
    if not shape:
        return canvas | {"items": annotated("painting", words)}
    return canvas | {
        "items": annotated("painting", image("scan.jpg")),
        "annotations": annotated("supplementing", words),
        "thumbnail": [image("thumbnail.jpg")],
    }
