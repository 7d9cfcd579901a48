"""What to do about a file that was sent to the desk, and is of no kind that dipzine reads."""

from collections.abc import Iterable
from pathlib import PurePath

_NOTHING = "These are the computer's own files. Nothing need be done."
_OTHERWISE = "If there is a zine in it, open it, save or print it as a PDF, and add that."
_ADVICE = {
    suffix: advice
    for suffixes, advice in {
        ".db .ini .lnk .tmp": _NOTHING,
        ".rar .cbr .7z .gz .tgz .tar .sit": "Unpack it, and add what is inside.",
        ".wps .pages .lwp .sxw": "Open it in a word processor, save it as DOCX or PDF, and add that.",
        ".psd .dng .pcx": "Save it as JPEG or PDF, and add that.",
        ".csv .tsv .xlsx .xls .ods": "If it lists issues, import it under Holdings, as CSV or XLSX.",
    }.items()
    for suffix in suffixes.split()
}


def by_advice(names: Iterable[str]) -> dict[str, list[str]]:
    """The names, under what to do about each. Those that need nothing come last."""
    grouped: dict[str, list[str]] = {}
    for name in names:
        path = PurePath(name)
        is_hidden = path.name.startswith((".", "~$")) or "__MACOSX" in path.parts
        grouped.setdefault(_NOTHING if is_hidden else _ADVICE.get(path.suffix.lower(), _OTHERWISE), []).append(name)
    return dict(sorted(grouped.items(), key=lambda entry: entry[0] == _NOTHING))
