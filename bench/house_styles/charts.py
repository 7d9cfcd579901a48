"""Centre charts, builds and removals in a house style."""

from collections.abc import Iterable, Sequence
from textwrap import fill

from adjudicator.board import BOARD
from bench.house_styles.notation import place, unit_text
from bench.house_styles.records import Account
from bench.house_styles.styles import Chart, Style


def wrap(style: Style, text: str, indent: int = 0) -> str:
    return fill(text, style.width, subsequent_indent=" " * indent, break_on_hyphens=False, break_long_words=False)


def _listed(style: Style, centres: Iterable[str]) -> str:
    return ", ".join(style.places[centre] for centre in centres)


def adjustments(style: Style, account: Account) -> str:
    said = [
        f"{verb} {', '.join(unit_text(style, unit) for unit in units).removesuffix('.')}."
        for verb, units in (("Builds", account.builds), ("Removes", account.removals))
        if units
    ]
    if (short := account.due - len(account.builds)) > 0:
        said.append(f"{style.waived}{'One' if short == 1 else short} short.")
    return " ".join(said) or ("Out." if not account.count else "No change." if style.british else "Even.")


def account_line(style: Style, account: Account) -> str:
    power, centres, count = account.power, account.centres, account.count
    made = adjustments(style, account)
    listed = _listed(style, centres) or "none"
    if style.chart is Chart.BESIDE:
        return f"Owns: {listed} ({count}). {made}"
    if style.chart is Chart.GAINS:
        gained = [f"+{style.places[centre]}" for centre in centres if centre not in account.held]
        kept = [style.places[centre] for centre in centres if centre in account.held]
        lost = [f"-{style.places[centre]}" for centre in account.held if centre not in centres]
        change = count - len(account.held)
        trend = f"{'Gains' if change > 0 else 'Loses'} {abs(change)}. " if change else ""
        return f"{power[0]}: {', '.join(gained + kept + lost)} = {count}; {trend}{made}"
    if style.chart is Chart.HOME:
        homes = BOARD.homes(power)
        if homes.issubset(centres):
            listed = ", ".join(["Home", *(style.places[centre] for centre in centres if centre not in homes)])
        return f"{power}: {listed}. ({count}) {made}"
    return f"{power.upper():9}{count:2}  {listed.removesuffix('.')}. {made}"


def chart(style: Style, accounts: Sequence[Account]) -> str:
    if style.chart is Chart.JUDGE:
        return _judge_chart(style, accounts)
    return "\n".join(wrap(style, account_line(style, account), 13) for account in accounts)


def _judge_chart(style: Style, accounts: Sequence[Account]) -> str:
    lines = ["Ownership of supply centers:", ""]
    lines += [wrap(style, f"{a.power + ':':11}{_listed(style, a.centres)}.", 11) for a in accounts if a.centres]
    lines.append("")
    for account in accounts:
        due = f"{'Removes' if account.due < 0 else 'Builds':7} {abs(account.due)} unit{'s' * (abs(account.due) != 1)}"
        lines.append(f"{account.power + ':':10}{account.count:2} Supply centers:  {due}.")
    lines += ["", "Adjustment orders:", ""]
    for account in accounts:
        for verb, units in (("Builds", account.builds), ("Removes", account.removals)):
            for unit in units:
                article = "the" if verb == "Removes" else "an" if unit.kind == "A" else "a"
                what = f"{article} {unit.kind.name.lower()} in {place(style, unit.location)}"
                lines.append(f"{account.power + ':':11}{verb} {what}.")
    return "\n".join(lines)
