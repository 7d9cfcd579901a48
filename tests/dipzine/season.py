"""A season in which Munich's move has been misread, so that two failures look like the GM's errors."""

MISREAD, MEANT = "A Mun-Ruh", "A Mun-Bur"
REPORT = f"""THE QUINCE COURIER     No. 4     March 1975

1975QC   Spring 1901

AUSTRIA (Hilda Quennell): <u>A Vie-Gal</u>, A Bud-Ser, F Tri-Alb.
ENGLAND (Tobias Wrenn): F Lon-Nth, F Edi-Nwg, A Lvp-Yor.
FRANCE (Odile Marchbank): <u>A Par-Bur</u>, A Mar-Spa, F Bre-Mid.
GERMANY (Felix Underhay): <u>{MISREAD}</u>, A Ber-Kie, F Kie-Den.
ITALY (Rosalind Pell): A Ven H, A Rom-Apu, F Nap-Ion.
RUSSIA (Casimir Dunnock): <u>A War-Gal</u>, A Mos-Ukr, F Sev-Rum, F
    StP(sc)-Bot.
TURKEY (Imogen Sallow): A Con-Bul, A Smy-Con, F Ank-Bla.

Underlined moves fail.
"""


def scan(path):
    """The report as a clean typescript at 300 dpi."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (1900, 1150), 255)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(44)
    for row, line in enumerate(REPORT.splitlines()):
        x, y = 100, 80 + 70 * row
        for at, part in enumerate(line.replace("</u>", "<u>").split("<u>")):
            draw.text((x, y), part, font=font, fill=0)
            if at % 2:
                draw.line((x, y + 53, x + font.getlength(part), y + 53), fill=0, width=3)
            x += font.getlength(part)
    image.save(path, dpi=(300, 300))
    return path
