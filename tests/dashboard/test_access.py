"""Who gets in, and what other sites cannot do."""

import time
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from systems import until

from inkscore.dashboard import sessions
from inkscore.dashboard.app import VIEWS
from inkscore.rpc.tokens import Tokens

ROUTES = [
    (min(route.methods), route.path) for view in VIEWS for route in view.routes if route.path != "/sign-in"
]


def ask(system, method, path, form=None, **headers):
    headers = {"Origin": f"http://127.0.0.1:{system.web_port}"} | headers
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection = HTTPConnection("127.0.0.1", system.web_port, timeout=30)
    connection.request(
        method, path, urlencode(form, True) if form else None, {k: v for k, v in headers.items() if v}
    )
    reply = connection.getresponse()
    reply.text = reply.read().decode(errors="replace")
    connection.close()
    return reply


def cookie_for(system, token):
    return ask(system, "POST", "/sign-in", {"token": token}).headers["Set-Cookie"].partition(";")[0]


def test_every_page_and_form_needs_a_sign_in(system):
    replies = [ask(system, method, path) for method, path in ROUTES]
    assert {(reply.status, reply.headers["Location"]) for reply in replies} == {(303, "/sign-in")}


def test_the_token_stays_out_of_the_cookie_the_pages_and_the_log(system):
    token = system.token("reader")
    given = ask(system, "POST", "/sign-in", {"token": f" {token}\n"}).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=strict"} <= set(given.split("; "))
    page = ask(system, "GET", "/?from=a-name", Cookie=given.partition(";")[0])
    log = system.programs["serve"].log.read_text()
    assert (token in given + page.text, "ink_" in log, "a-name" in log) == (False, False, False)
    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


@pytest.mark.parametrize("token", ["", "ink_guessed", "ink_é", "ink_a\nb"])
def test_a_wrong_token_is_refused_in_words(system, token):
    reply = ask(system, "POST", "/sign-in", {"token": token})
    assert (reply.status, "Set-Cookie" in reply.headers, 'role="alert"' in reply.text) == (401, False, True)


@pytest.mark.parametrize(
    ("then", "goes"),
    [("/items?assessment=a", "/items?assessment=a"), ("//elsewhere.test", "/"), ("/\\x", "/")],
)
def test_signing_in_leads_only_to_our_own_pages(system, then, goes):
    reply = ask(system, "POST", f"/sign-in?{urlencode({'then': then})}", {"token": system.token("reader")})
    assert reply.headers["Location"] == goes


def test_no_form_is_taken_from_another_site_or_port(system):
    cookie = cookie_for(system, system.token("admin"))
    for origin in ("", "null", "http://elsewhere.test", f"http://127.0.0.1:{system.web_port + 1}"):
        for path in ["/sign-in", *(path for method, path in ROUTES if method == "POST")]:
            assert ask(system, "POST", path, Cookie=cookie, Origin=origin).status == 403
    assert ask(system, "GET", "/", Cookie=cookie).status == 200


def test_it_answers_to_no_foreign_name(system):
    hosts = ("localhost", "[::1]", "elsewhere.test", "127.0.0.1.elsewhere.test", "[")
    statuses = [ask(system, "GET", "/sign-in", Host=f"{host}:{system.web_port}").status for host in hosts]
    assert statuses == [200, 200, 421, 421, 421]


def test_a_form_past_the_limit_is_refused_unread(system):
    cookie = cookie_for(system, system.token("admin"))
    assert ask(system, "POST", "/scans", Cookie=cookie, **{"Content-Length": str(2**31)}).status == 413


def test_fields_that_are_missing_or_nonsense_never_crash_a_page(system):
    name, cookie = system.put(), cookie_for(system, system.token("admin"))
    fields = "id item page answer score line word from status outcome kind passed suggested scan width text"
    fields += " student format profile remove holds x y height place starts decision cursor version paper"
    for value in ("", "99", "99999999999", "é\0<b>"):
        form = dict.fromkeys(fields.split(), value)
        for method, path in ROUTES:
            if path != "/sign-out":
                reply = ask(system, method, f"{path}?{urlencode(form | {'assessment': name})}", Cookie=cookie)
                assert reply.status < 500, (path, value, reply.text[-400:])
    assert [entry for entry in system.logs() if entry["level"] == "error"] == []


def test_signing_out_or_revoking_the_token_ends_the_session(system, person):
    name, cookie = system.put(), cookie_for(system, system.token("reader"))
    ask(system, "POST", "/sign-out", Cookie=cookie)
    assert ask(system, "GET", "/", Cookie=cookie).status == 303
    watcher = person("reader", name="leaver")
    watcher.open("/overview", name)
    Tokens(system.records).revoke("leaver")
    watcher.sees("Sign in")


def test_a_link_and_an_idle_session_lapse(system, monkeypatch):
    known, token = sessions.Sessions(system.client_with), system.token("reader")
    code, session = known.invite(token), known.open(token)
    assert known.find(session.id) is session
    later = time.time() + sessions.IDLE + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (known.token_for(code), known.find(session.id)) == ("", None)


def test_each_role_sees_and_does_only_its_own_part(system, person, tmp_path):
    mine, theirs = system.put(), system.put()
    (tmp_path / "typed.csv").write_text("student,text\nann,Because it is cold\n")
    station = person("station", mine)
    station.open("/")
    assert theirs not in station.text
    station.use(mine)
    station.field("Drop scans").set_input_files(tmp_path / "typed.csv")
    station.sees("Sent 1 file")
    assert station.page.get_by_label("Assessment").get_by_role("link").all_inner_texts() == ["Scans"]
    (answer,) = until(lambda: system.finished(mine)).values()
    assert station.open("/answer", mine, id=answer.answer_id).status == 403

    reader = person("reader", mine)
    reader.open("/answer", mine, id=answer.answer_id)
    reader.sees("Because it is cold")
    assert reader.control("Give").count() == 0
    assert [reader.open(path, mine).status for path in ("/mark", "/item", "/delete", "/audit")] == [403] * 4
    assert reader.open("/overview", theirs).status == 403
    mark = {"answer": answer.answer_id, "score": 2, "answer_revision": 1, "score_revision": 1}
    assert (
        ask(system, "POST", "/mark/score", mark, Cookie=cookie_for(system, system.token("reader"))).status
        == 403
    )

    reviewer = person("reviewer", mine, name="Ms Rao")
    assert [reviewer.open(path, mine).status for path in ("/item", "/delete", "/audit")] == [403] * 3
    reviewer.open("/answer", mine, id=answer.answer_id)
    reviewer.press("1")
    marked = system.admin.answer(answer.answer_id).answer
    assert (marked.score, marked.author) == (1, "Ms Rao")
