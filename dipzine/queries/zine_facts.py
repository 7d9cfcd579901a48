"""A zine's record in words, for the terminal, the web and spreadsheets alike."""

from dipzine.queries.zines import Zine
from dipzine.wording import counted, dated
from extract.records.kinds import Placing, Repeats
from extract.records.numbers import as_run


def span(first: object, last: object, joint: str = "-") -> str:
    return joint.join(dict.fromkeys(str(end) for end in (first, last) if end))


def repeated(repeats: Repeats | None) -> str:
    """`in 12 issues, May 1998 to June 1999`"""
    if not repeats:
        return ""
    ends = (dated(issue.year, issue.month) or str(issue) for issue in (repeats.first, repeats.last))
    return f"in {counted(repeats.issues, 'issue')}, {span(next(ends), next(ends), ' to ')}"


def poll_title(placing: Placing) -> str:
    return " ".join(str(part) for part in (placing.poll or "a poll", placing.year) if part)


def bibliography(zine: Zine) -> dict[str, str]:
    """What is known of a zine's life, by label."""
    editors = ((editor.name, span(editor.first_year, editor.last_year)) for editor in zine.editors)
    status = {"current": "published in", "folded": "folded by"}.get(zine.status or "")
    where = f" ({', '.join(zine.other_archives)})" if zine.other_archives else ""
    facts = {
        "Edited by": "; ".join(f"{name} ({years})" if years else name for name, years in editors),
        "Country": ", ".join(zine.countries),
        "Issues known": span(zine.first_issue, zine.last_issue, " to "),
        "Status": f"{status} {zine.status_year}" if zine.status_year else zine.status or "",
        "Formerly": "; ".join(zine.former_titles),
        "Abbreviated": ", ".join(zine.abbreviations),
        "A subzine of": "; ".join(zine.hosts),
        "Subzines": "; ".join(zine.subzines),
        "In polls": "; ".join(f"no. {placing.rank} in {poll_title(placing)}" for placing in zine.placings),
        "Held by another archive": as_run(zine.elsewhere) + where if zine.elsewhere else "",
    }
    return {label: value for label, value in facts.items() if value}
