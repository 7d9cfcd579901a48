import io
import mimetypes
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.desk import PAGES, endpoints
from api.desk.state import Guesses
from corpus.changes import Correction, Edit
from corpus.folder import Folder
from dipzine import Archive, finding_id
from dipzine.pipeline import page_text
from dipzine.server.access import Access
from dipzine.server.background import Worker
from tests.dipzine.helpers import write
from tests.dipzine.season import MEANT, MISREAD, REPORT

PASSWORD, API = "quince and medlar", "/api/v1/desk"
HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.ingest(write(tmp_path, "courier.txt", f"{REPORT}\n&lt;script&gt; {HOSTILE}\n"))
    return archive


@pytest.fixture
def client(archive):
    with TestClient(create_app(archive), base_url="http://localhost") as client:
        yield client


def first_password(client, archive):
    code = Access(archive.path).code_file.read_text().lower().replace("-", " ")
    home = client.post("/desk/first-password", data={"code": code, "password": PASSWORD, "again": PASSWORD})
    return {"csrf": re.search(r'name="csrf" value="(.+?)"', home.text)[1]}


def bearer(archive):
    return {"Authorization": f"Bearer {Access(archive.path).new_token('test')[1]}"}


def test_a_reader_can_reach_nothing(client, archive):
    routers = {"/desk": PAGES, API: (endpoints.router,)}
    routes = [(prefix, route) for prefix in routers for router in routers[prefix] for route in router.routes]
    assert len(routes) > 30
    for prefix, route in routes:
        (method,) = route.methods
        reply = client.request(method, prefix + re.sub(r"{\w+}", "1", route.path), follow_redirects=False)
        assert reply.status_code == 401 if prefix == API else reply.headers["location"].startswith("/desk/sign-in")
    assert archive.changes() == []


def test_the_first_password_needs_the_code_from_the_archive_and_is_set_once(client, archive):
    access = Access(archive.path)
    code = access.first_code()
    assert code not in client.get("/desk").text
    attempt = {"code": "", "password": "a stranger's word", "again": "a stranger's word"}
    assert "not the code" in client.post("/desk/first-password", data=attempt).text
    first_password(client, archive)
    assert client.post("/desk/first-password", data=attempt | {"code": code}).status_code == 403
    assert access.is_password(PASSWORD) and not access.code_file.exists()


def test_a_form_needs_its_csrf_token_and_our_own_origin(client, archive):
    csrf, form = first_password(client, archive), {"issue": "courier.txt"}
    assert client.post("/desk/withheld", data=form).status_code == 403
    assert client.post("/desk/withheld", data=form | {"csrf": "é"}).status_code == 403
    for headers in ({"Origin": "http://localhost:9"}, {"Sec-Fetch-Site": "cross-site"}):
        assert client.post("/desk/withheld", data=form | csrf, headers=headers).status_code == 403
    assert client.post(f"{API}/withholdings", json=form).status_code == 401
    assert archive.changes() == []
    assert "Withheld The Quince Courier 4" in client.post("/desk/withheld", data=form | csrf).text


def test_signing_in_and_out(client, archive):
    csrf = first_password(client, archive)
    cookies = dict(client.cookies)
    client.post("/desk/sign-out", data=csrf, follow_redirects=False)
    client.cookies.update(cookies)
    assert client.get("/desk").url.path == "/desk/sign-in"
    client.cookies.clear()
    reply = client.post("/desk/sign-in", data={"password": PASSWORD, "back": "//elsewhere"}, follow_redirects=False)
    assert reply.headers["location"] == "/desk" and "HttpOnly" in reply.headers["set-cookie"]
    assert client.get("/desk").url.path == "/desk"
    Access(archive.path).set_password("another password")
    assert client.get("/desk").url.path == "/desk/sign-in"


def test_guesses_are_limited_for_a_while(client):
    now = 0.0
    client.app.state.desk.password_guesses = Guesses(lambda: now)

    def guess():
        return client.post(f"{API}/tokens", json={"password": "wrong", "name": "x"})

    assert [guess().status_code for _ in range(6)] == [401] * 5 + [429]
    assert client.post("/desk/sign-in", data={"password": "wrong"}).headers["retry-after"] == "300"
    now = 301.0
    assert guess().status_code == 401
    wrong = {"Authorization": "Bearer wrong"}
    assert [client.get(f"{API}/work", headers=wrong).status_code for _ in range(6)] == [401] * 5 + [429]


def test_an_upload_over_the_limit_is_refused_whether_or_not_it_says_its_size(client, archive):
    client.app.state.desk.upload_limit, headers = 2000, bearer(archive)
    large = client.build_request("POST", f"{API}/uploads", files={"files": ("a.txt", b"x" * 3000)}, headers=headers)
    assert client.send(large).json() == {"detail": "That is over the limit of 2 kB at a time."}
    headers["Content-Type"] = large.headers["Content-Type"]
    assert client.post(f"{API}/uploads", content=iter([large.read()]), headers=headers).status_code == 413
    assert client.get(f"{API}/uploads", headers=headers).json()["total"] == 0


def test_the_api_does_what_the_desk_does(client, archive):
    Access(archive.path).set_password(PASSWORD)
    made = client.post(f"{API}/tokens", json={"password": PASSWORD, "name": "script"}).json()
    client.headers["Authorization"] = f"Bearer {made['secret']}"
    queue = client.get(f"{API}/queue", params={"limit": 1}).json()
    assert (queue["total"], len(queue["items"])) == (2, 1)
    review = client.post(f"{API}/findings/{queue['items'][0]['id']}/review", json={"status": "dismissed"}).json()
    assert len(archive.findings()) == 1
    assert client.post(f"{API}/changes/{review['id']}/undo").status_code == 201
    correction = {"issue": "courier.txt", "page": 1, "was": MISREAD, "text": MEANT}
    assert client.post(f"{API}/corrections", json=correction).status_code == 201
    assert client.post(f"{API}/corrections", json=correction).status_code == 404
    assert client.post(f"{API}/corrections", json=correction | {"page": "one"}).status_code == 422
    assert MEANT in client.get(f"{API}/issues/courier.txt/pages/1").json()["lines"][7]["text"]
    assert client.get(f"{API}/work").json()["behind"] or archive.findings() == []
    receipt = client.post(f"{API}/uploads", files=[("files", ("a.txt", b"Words")), ("files", ("a.exe", b""))]).json()
    assert ([upload["name"] for upload in receipt["uploads"]], receipt["passed_over"]) == (["a.txt"], ["a.exe"])
    assert [each["kind"] for each in client.get(f"{API}/changes").json()["items"]] == ["correction", "undo", "review"]
    assert client.delete(f"{API}/tokens/{made['token']['id']}").status_code == 204
    assert client.get(f"{API}/changes").status_code == 401


def test_every_page_shows_what_was_typed_as_text(client, archive):
    archive.describe("courier.txt", zine=HOSTILE)
    archive.correct("courier.txt", 1, was="A Ven H", text=f"A Ven H {HOSTILE}", note=HOSTILE)
    archive.withhold(zine=HOSTILE, note=HOSTILE)
    Access(archive.path).new_token(HOSTILE)
    first_password(client, archive)
    issue, finding = f"/issues/{archive.issues()[0].id}", f"/findings/{finding_id(archive.findings()[0])}"
    pages = ("", "/uploads", "/queue", "/issues", "/withheld", "/changes", "/keys", finding, issue)
    for path in (*pages, f"{issue}/pages/1", f"{issue}/pages/1/lines/9"):
        reply = client.get(f"/desk{path}")
        assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")
        assert "<script>alert" not in reply.text and "&lt;script&gt;alert" in reply.text, path


def test_a_refused_form_keeps_what_was_typed(client, archive):
    csrf, issue = first_password(client, archive), f"/desk/issues/{archive.issues()[0].id}"
    reply = client.post(issue, data=csrf | {"zine": "Medlar Mail", "date": "soon"})
    assert reply.status_code == 400 and "is not a date" in reply.text and 'value="Medlar Mail"' in reply.text
    reply = client.post(f"{issue}/pages/1/lines/1", data=csrf | {"seen": "an older reading", "text": "Medlar"})
    assert "has changed since" in reply.text and ">Medlar</textarea>" in reply.text
    assert archive.changes() == []


def test_the_queue_is_worked_through_with_plain_forms(client, archive, tmp_path):
    for number, name in enumerate(("Christine Wrenn", "Christopher Wrenn", "Chris Wrenn"), 5):
        later = REPORT.replace("1975QC", f"197{number}QD").replace("No. 4", f"No. {number}").replace(MISREAD, MEANT)
        write(tmp_path / "later", f"{number}.txt", later.replace("Tobias Wrenn", name))
    archive.ingest(tmp_path / "later")
    Folder(archive.path).decisions.append(Correction(archive.issues()[0].id, 1, (Edit("Gone", "Went"),)))
    csrf, desk = first_password(client, archive), client.app.state.desk
    desk.archive._follow_up = archive._follow_up  # Sooner than a process can start.
    assert "“Gone” to “Went”" in client.get("/desk/queue").text
    for item in archive.queue():
        path, form = {
            "finding": (f"findings/{item.id}", {"status": "confirmed"}),
            "merge": ("people", dict(zip(("name", "other", "same"), (*item.words, "no"), strict=False))),
        }.get(item.kind, (f"queue/{item.id}/set-aside", {}))
        assert client.post(f"/desk/{path}", data=csrf | form).status_code == 200
    assert {change.kind for change in archive.changes()} == {"correction", "set-aside", "review", "split"}
    assert "Nothing waits for review" in client.get("/desk/queue").text


def test_a_form_that_is_sent_twice_is_saved_once_and_says_so_both_times(client, archive):
    csrf, issue = first_password(client, archive), f"/desk/issues/{archive.issues()[0].id}"
    desk = client.app.state.desk
    desk.archive._follow_up = archive._follow_up  # Sooner than a process can start.
    for address, form, said in (
        (f"{issue}/pages/1/lines/8", {"was": MISREAD, "text": MEANT}, "Corrected The Quince"),
        (issue, {"number": "5"}, "Gave The Quince"),
        ("/desk/withheld", {"issue": "courier.txt"}, "Withheld The Quince"),
    ):
        with ThreadPoolExecutor(2) as pool:
            clicks = [pool.submit(client.post, address, data=csrf | form, follow_redirects=False) for _ in range(2)]
        assert [click.result().status_code for click in clicks] == [303, 303]
        assert said in client.post(address, data=csrf | form).text
    assert archive.withhold(issue="courier.txt") == archive.changes()[0]
    assert [change.kind for change in archive.changes()] == ["withholding", "details", "correction"]


def test_files_that_never_arrived_are_listed_after_a_restart(client, archive):
    csrf, inbox = first_password(client, archive), client.app.state.desk.archive.inbox
    client.post("/desk/announced/uploads", data=csrf, files={"names": b"/box/a.txt\n/box/b.txt\n/box/Thumbs.db"})
    inbox.receive([("/box/a.txt", io.BytesIO(b"Words."))])
    Worker(Folder(archive.path), threading.Event()).work()
    restarted = TestClient(create_app(archive), base_url="http://localhost")
    restarted.post("/desk/sign-in", data={"password": PASSWORD})
    page = restarted.get("/desk/uploads").text
    assert "1 file did not arrive" in page and "<li>box/b.txt</li>" in page and "All done" not in page
    inbox.receive([("b.txt", io.BytesIO(b"More words."))])
    assert inbox.missing() == []


def test_an_upload_says_what_it_retitled_and_only_the_failures_that_remain(client, archive, tmp_path, monkeypatch):
    inbox, worker = client.app.state.desk.archive.inbox, Worker(Folder(archive.path), threading.Event())
    inbox.receive([("courier.txt", io.BytesIO((tmp_path / "courier.txt").read_bytes()))], zine="Plum Post")
    inbox.receive([("new.txt", io.BytesIO(b"Words."))])
    with monkeypatch.context() as patch:
        patch.setattr(page_text, "read_job", lambda job: 1 / 0)
        worker.work()
    new, held = client.get(f"{API}/uploads", headers=bearer(archive)).json()["items"]
    assert held["changes"] == ["title “The Quince Courier” to “Plum Post”"] and "page 1" in new["message"]
    inbox.retry_request.touch()
    worker.work()
    assert client.get(f"{API}/uploads", headers=bearer(archive)).json()["items"][0]["message"] is None


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(archive):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    client = TestClient(create_app(archive), base_url="http://localhost")
    types = [client.get(path).headers["content-type"] for path in ("/desk/static/uploads.js", "/static/site.css")]
    assert [each.partition(";")[0] for each in types] == ["text/javascript", "text/css"]


def test_the_queue_names_a_file_that_was_left_out_and_pages_are_put_in_order(client, archive, tmp_path):
    archive.ingest([write(tmp_path, "bad.pdf", "no"), write(tmp_path, "two.txt", "Second\fFirst")])
    csrf, issue = first_password(client, archive), f"/desk/issues/{archive.issue('two.txt').id}"
    assert "mislabelled" in client.get("/desk/queue?kind=left-out").text
    assert 'value="1 2"' in client.get(issue).text
    assert client.post(f"{issue}/order", data=csrf | {"pages": "2"}).status_code == 400
    assert 'value="2 1"' in client.post(f"{issue}/order", data=csrf | {"pages": "2, 1"}).text
