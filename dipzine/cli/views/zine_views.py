"""Zines, holdings, the wanted list and offers, as an archivist reads them."""

from collections.abc import Sequence

from dipzine.archive import Archive
from dipzine.cli.terminal import complain, say, table
from dipzine.cli.views.lists import issue_table
from dipzine.cli.views.record_views import citing
from dipzine.queries.donations import ImportReport, Offer
from dipzine.queries.zine_facts import bibliography
from dipzine.queries.zines import Holdings, Zine
from dipzine.wording import counted, dated
from extract.records.kinds import Publisher
from extract.records.numbers import as_run
from link.missing import Reason, Wanted


def show_wanted(wanted: Sequence[Wanted], why: bool) -> None:
    if not wanted:
        return say("Nothing is known to be missing.")
    if why:
        rows = (
            ("" if at else entry.zine, *_reason(reason)) for entry in wanted for at, reason in enumerate(entry.reasons)
        )
        table(("Zine", "Wanted", "Why", "Source"), rows)
    else:
        table(
            ("Zine", "Wanted", ">Issues", "Would close a game's gap"),
            ((w.zine, w.ranges, len(w.issues) or None, as_run(w.first)) for w in wanted),
        )
    say()
    total = counted(sum(len(entry.issues) for entry in wanted), "issue")
    return say(
        f"{total} wanted, of {counted(len(wanted), 'zine')}. ",
        ("" if why else "For the evidence: dipzine wanted --why", "dim"),
    )


def _reason(reason: Reason) -> tuple[str, str, str]:
    source = reason.source
    return (
        reason.issues or "(all)",
        reason.why,
        f"{source.file}, p. {source.page}, line {source.line}" if source else "",
    )


def _years(zine: Zine) -> str:
    return "-".join(dict.fromkeys(str(year) for year in (zine.first_year, zine.last_year) if year))


def show_zines(zines: Sequence[Zine], everything: bool) -> None:
    shown = [zine for zine in zines if everything or zine.files or zine.holdings.on_paper]
    rows = (
        (
            z.title,
            ", ".join(z.publishers),
            _years(z),
            z.holdings.ranges,
            len(z.wanted.issues) or None if z.wanted else None,
        )
        for z in shown
    )
    table(("Zine", "Publisher", "Years", "Held", ">Wanted"), rows)
    others = f"{len(zines) - len(shown):,} more are only named: dipzine zines --all" if len(shown) < len(zines) else ""
    say(f"{counted(len(shown), 'zine')}. ", (others, "dim"))


def show_zine(zine: Zine, archive: Archive) -> None:
    cite = citing(archive)
    say((zine.title, "bold"))
    table(("", ""), _facts(zine, archive), 2)
    articles = [
        (issue.number, a.title, ", ".join(a.authors)) for issue in zine.files for a in archive.articles(issue=issue.id)
    ]
    if zine.files:
        _chapter("Issues")
        issue_table(zine.files, 2)
    if zine.wanted:
        _chapter("Wanted")
        table(("Issues", "Why", "Source"), map(_reason, zine.wanted.reasons), 2)
    if zine.entries:
        _chapter("In directories")
        table(
            ("Publisher", "Entry", "Source"),
            ((entry.name, _entry(entry), cite(entry.source)) for entry in zine.entries),
            2,
        )
    if articles:
        _chapter("Articles")
        table((">No.", "Title", "By"), articles, 2)


def _facts(zine: Zine, archive: Archive) -> list[tuple[str, str]]:
    carried = [game.id for game in archive.games() if zine.title in game.zines]
    facts = {
        "Also called": ", ".join(zine.other_titles),
        "Years": _years(zine),
        **bibliography(zine),
        "Held": zine.holdings.ranges or ("" if zine.files else "no files"),
        "On paper only": as_run(zine.holdings.on_paper),
        "Boxes": ", ".join(zine.holdings.boxes),
        "Never published": as_run(zine.never_published),
        "Games": ", ".join(dict.fromkeys([*carried, *(game for entry in zine.entries for game in entry.games)])),
    }
    return [(label, value) for label, value in facts.items() if value]


def _chapter(title: str) -> None:
    say()
    say((title, "bold"))


def _entry(entry: Publisher) -> str:
    said = {
        "": ", ".join(filter(None, (entry.place, entry.country))),
        "since": dated(entry.year, entry.month),
        "sub": entry.subscription,
        "game fee": entry.game_fee,
    }
    status = {True: ["active"], False: ["folded"], None: []}[entry.active]
    return "; ".join([*(f"{label} {value}".strip() for label, value in said.items() if value), *status])


def show_holdings(holdings: Sequence[Holdings]) -> None:
    rows = ((h.zine, h.ranges, h.unnumbered or None, as_run(h.on_paper), ", ".join(h.boxes)) for h in holdings)
    table(("Zine", "Issues", ">Unnumbered", "On paper only", "Box"), rows)
    total = sum(len(h.issues) + len(h.on_paper) + h.unnumbered for h in holdings)
    say(f"{counted(total, 'issue')} of {counted(len(holdings), 'zine')}.")


def show_offer(offer: Offer) -> None:
    rows = (
        (o.zine, as_run(o.needed) or "(all)" * o.new_zine, as_run(o.first), as_run(o.held), "none held" * o.new_zine)
        for o in offer.zines
    )
    table(("Zine", "We need", "Would close a game's gap", "We have", "Note"), rows)
    needed, held = sum(len(o.needed) for o in offer.zines), sum(len(o.held) for o in offer.zines)
    say(f"The archive needs {needed:,} of the {counted(needed + held, 'issue')} offered.")
    _unread(offer.unread)


def show_import(report: ImportReport) -> None:
    rows = (
        (d.file, d.what, "not in the archive" if d.what == "file" else d.ours or "unknown", d.yours)
        for d in report.disagreements
    )
    table(("File", "Differs in", "We had", "Your catalogue"), rows)
    say(
        f"Read {counted(report.rows, 'row')}, of which {report.matched_files:,} name files in the archive; "
        "the rest are held on paper."
    )
    say(
        f"{counted(len(report.disagreements), 'disagreement')}."
        + " Your catalogue now holds." * bool(report.disagreements)
    )
    _unread(report.unread)


def _unread(lines: Sequence[str]) -> None:
    for line in lines:
        complain(f"Could not read {line}")
