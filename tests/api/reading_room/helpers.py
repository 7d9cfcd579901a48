import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from fastapi.testclient import TestClient
from reportlab.pdfgen.canvas import Canvas

from api.app import create_app

# Nothing in the second page's first lines is printed anywhere else.
KETTLE = (
    """THE QUIET KETTLE                 No. 7               June 1975
Edited by Wilfred Osgood

Send your orders to 4417 Larkspur Avenue, Dayton, Ohio 45402, or telephone
(513) 555-0142, or write to kettle@example.org about the samovar.
A samovar is not a kettle, whatever the Tsar may say of it in his press.
""",
    """Our zeppelin has landed, as was foretold in GRAUSTARK number 31.

1975QK   Spring 1901

AUSTRIA (Peregrine Foxglove): A Vie-Gal, A Bud-Ser, F Tri-Alb.
ENGLAND (Tobias Wrenn): A Lvp-Yor, F Lon-Nth, F Edi-Nwg.
FRANCE (Odile Marchbank): A Par-Bur, A Mar-Spa, F Bre-Mid.
GERMANY (Felix Underhay): A Ber-Kie, A Mun-Ruh, F Kie-Den.
ITALY (Rosalind Pell): A Ven H, A Rom-Apu, F Nap-Ion.
RUSSIA (Casimir Dunnock): A War-Ukr, A Mos-StP, F Sev-Rum, F StP(sc)-Bot.
TURKEY (Imogen Sallow): A Con-Bul, A Smy-Con, F Ank-Bla.
""",
)
CONTACTS = ("Larkspur", "4417 ", "555-0142", "kettle@example", "Ohio 45402")
MARKUP = "<img src=x onerror=alert(1)>"
WEB_PAGE = """<html><body><script>alert(2)</script><pre>
THE TIN WHISTLE     No. 2     March 1980
Edited by Mabel Thorne

A reader's haddock typed &lt;img src=x onerror=alert(1)&gt; haddock and Prévot's word was Con-
stantinople.
</pre></body></html>"""


def typeset(path, pages):
    canvas = Canvas(str(path), invariant=True)
    for page in pages:
        text = canvas.beginText(50, 780)
        text.setFont("Courier", 10)
        text.textLines(page)
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path


def client_of(archive, **options):
    return TestClient(create_app(archive, **options), base_url="http://localhost")


def home(archive, name):
    return f"/issues/{archive.issue(name).id[:16]}/"


def links(address, page):
    found = re.findall(r'(?:href|src)="([^"]+)"', page)
    return [urljoin(address, unescape(link)).partition("#")[0] for link in found]


def crawl(client, start=("/",)):
    """Every reply that links lead to. Searches are not followed, since their filters never end."""
    replies, waiting = {}, list(start)
    for address in waiting:
        if address not in replies:
            reply = replies[address] = client.get(address)
            if reply.headers["content-type"].startswith("text/html"):
                onward = links(address, reply.text)
                waiting += [a for a in onward if not urlsplit(a).query and not a.startswith(("/desk", "/api/"))]
    return replies
