"""The installable form of the page, served on loopback from a sub-path."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

import strategy
from strategy.page import site
from strategy.page.packs import Pack

IN_CONTROL = "navigator.serviceWorker.controller !== null"


@contextmanager
def serving(folder, port=0):
    """Yield the port, and the list of the paths that are asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            asked.append(self.path)
            self.send_header("Cache-Control", "no-store")  # Only the service worker keeps a file.
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port, asked
        finally:
            server.shutdown()


def visit(tab, port, fragment=""):
    tab.driver.get("about:blank")
    tab.driver.get(f"http://127.0.0.1:{port}/play/#{fragment}")
    return tab.advice


def test_it_installs_plays_offline_and_takes_up_only_a_whole_new_version(cli, tab, tmp_path):
    folder = tmp_path / "play"
    assert cli("page --site", folder).out.strip() == str(folder / "index.html")
    manifest = json.loads((folder / "manifest.webmanifest").read_text())
    with serving(tmp_path) as (port, asked):
        visit(tab, port, "game=super-mastermind")
        tab.wait_for(IN_CONTROL)
        for icon in manifest["icons"]:
            image = f"Object.assign(window.icon ??= new Image(), {{src: '{icon['src']}'}})"
            tab.run(image)
            tab.wait_for(f"icon.naturalWidth === {icon['sizes'].partition('x')[0]}")
    packs = [tmp_path / path[1:] for path in set(asked) if path.endswith(".pack")]
    large = [path.name.partition(".")[0] for path in packs if path.stat().st_size > 20_000]
    assert large == ["super-mastermind"]

    with tab.loading():
        tab.run("location.reload()")  # A driver's own reload may pass the service worker by.
    assert tab.advice["candidates"] == 32768
    visit(tab, port, "game=baseball")
    for guess, score, _ in strategy.load("baseball").solve("765"):
        assert tab.guess == guess
        tab.type(f"{score.bulls}{score.cows}")
    assert tab.text("#round").startswith("Solved")
    visit(tab, port, "game=wordle")
    assert "needs a connection" in tab.text("#note")

    old = json.loads(tab.run("return document.getElementById('data').textContent"))["site"]
    page, worker = folder / "index.html", folder / site.WORKER
    update = """navigator.serviceWorker.ready.then((it) => it.update()).then(({ installing }) =>
        installing.onstatechange = () => /activated|redundant/.test(installing.state)
            && arguments[0](installing.state))"""
    with serving(tmp_path, port):
        for path, outcome in ((worker, "redundant"), (page, "activated")):
            path.write_bytes(path.read_bytes().replace(old["version"].encode(), b"0123next"))
            assert tab.driver.execute_async_script(update) == outcome
    assert visit(tab, port, "game=super-mastermind")["candidates"] == 32768
    assert "0123next" in tab.run("return document.getElementById('data').textContent")
    tab.forget_failed_requests()


@pytest.fixture
def small_site(monkeypatch):
    monkeypatch.setattr(site, "standard_packs", lambda *_, **__: [])


def test_a_site_keeps_its_packs_for_one_more_version_and_deletes_no_other_file(
    cli, tmp_path, monkeypatch
):
    (tmp_path / "mine.0123456789abcdef.pack").write_bytes(b"mine")
    for version in (b"1", b"2", b"3"):
        packs = [Pack({"key": "game"}, version)]
        monkeypatch.setattr(site, "standard_packs", lambda *_, packs=packs, **__: packs)
        assert cli("page --game mastermind-mini --site", tmp_path).code == 0
    assert {path.read_bytes() for path in tmp_path.glob("*.pack")} == {b"mine", b"2", b"3"}


def test_a_site_overwrites_only_an_earlier_one(cli, tmp_path, small_site):
    (tmp_path / "index.html").write_text("mine")
    refused = cli("page --game baseball --site", tmp_path)
    assert refused.code == 2 and "--replace" in refused.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert cli("page --game baseball --replace --site", tmp_path).code == 0
    assert cli("page --game mastermind-mini --site", tmp_path).code == 0
    assert "cannot make the folder" in cli("page --site", tmp_path / "index.html").err
