"""Runs the example notebook, and reads it in Jupyter's own page, trusted and not."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect, sync_playwright

TOUR = Path(__file__).parent.parent / "examples/tour.ipynb"
TUNING = """ts.tune(
    players=2, minutes=8, max_changes=1, games=200, skill_bot=False, strong_bot=False, seed=7,
    progress=True,
)"""

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def executed():
    notebook = nbformat.read(TOUR, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(TUNING))
    return NotebookClient(notebook).execute()


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """Its folder, and the address of a notebook there."""
    folder = tmp_path_factory.mktemp("jupyter")
    places = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    (folder / "DATA").mkdir()
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR"]
    command = [sys.executable, "-m", "notebook", *flags]
    with subprocess.Popen(command, cwd=folder, env=os.environ | places) as server:
        try:
            while not list(folder.glob("RUNTIME/jpserver-*.html")):
                assert server.poll() is None
                time.sleep(0.1)
            about = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())
            yield folder, f"{about['url']}notebooks/{{}}?token={about['token']}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def show(jupyter, executed):
    folder, address = jupyter

    def show(name, *, trusted):
        nbformat.write(executed, folder / name)
        if trusted:
            NotebookNotary(data_dir=str(folder / "DATA")).sign(nbformat.read(folder / name, 4))
        else:
            # Any edit takes the signature away.
            (folder / name).write_text((folder / name).read_text().replace("A first", "One"))
        page.goto(address.format(name))
        return page

    with sync_playwright() as driver:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=path, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        yield show
        browser.close()


def test_the_agent_beats_greedy_as_in_the_shipped_copy(executed):
    for notebook in (executed.cells[:-1], nbformat.read(TOUR, 4).cells):
        league = notebook[-2].outputs[-1].data["text/plain"]
        assert league.index(" learner ") < league.index(" greedy ")


def test_progress_leaves_nothing_behind(executed):
    progress, _ = executed.cells[-1].outputs
    assert progress.data == {"text/plain": ""}


def test_a_trusted_notebook_has_whole_reports_that_work(show):
    page = show("trusted.ipynb", trusted=True)
    frames, address = page.locator("iframe[title=Trouble]"), page.url.partition("?")[0]
    expect(frames).to_have_count(5)
    match, position, replay, league, tuning = (frames.nth(it).content_frame for it in range(5))
    expect(page.locator(".trouble-plain").first).to_be_hidden()

    expect(match.get_by_text("pass seed=1")).to_be_visible()
    for frame in (match, position):
        root = frame.locator("html")
        assert root.evaluate("page => page.scrollHeight <= innerHeight")
    expect(position.locator("text.peg")).to_have_count(8)

    frames.nth(2).scroll_into_view_if_needed()
    before = replay.locator("body").inner_text()
    replay.get_by_role("button", name="Next", exact=True).click()
    expect(replay.locator("body")).not_to_have_text(before, use_inner_text=True)

    frames.nth(3).scroll_into_view_if_needed()
    league.get_by_role("link", name="Method").click()
    expect(league.get_by_role("heading", name="Method")).to_be_in_viewport()

    frames.nth(4).scroll_into_view_if_needed()
    with page.expect_download() as download:
        tuning.get_by_role("link", name="candidates.csv").click()
    assert "status" in download.value.path().read_text()
    assert page.url.startswith(address)


def test_an_untrusted_notebook_has_tables(show):
    page = show("untrusted.ipynb", trusted=False)
    expect(page.locator(".jp-OutputArea table").first).to_contain_text("greedy")
    expect(page.locator(".jp-OutputArea table").first).to_be_visible()
    expect(page.locator("iframe[title=Trouble]")).to_have_count(0)
