"""Links, folds, the width of a phone and the live preview, in Chromium."""

import re
import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from real.browser import chromium

THEMES = ["alabaster", "furo", "pydata_sphinx_theme", "sphinx_rtd_theme"]
LONG = "(a_parameter_with_a_long_name: dict[str, some.very.deeply.nested.module.path.to.a_type_name] = 'x', other: int = 1) -> None"
PAGE = """
:py:func:`kiln.fire(load, hours)`

.. raw:: html

   <div style="height: 3000px"></div>

.. automodule:: kiln
   :members:
"""


@pytest.fixture(scope="module")
def browser():
    with chromium.browser() as running:
        yield running


def opened(browser, built, **options):
    page = chromium.new_page(browser, **options)
    page.goto((built.out / "index.html").as_uri())
    return page


def test_a_link_leads_to_its_form(project, kiln, browser):
    page = opened(browser, project.build(PAGE))
    form = page.locator('[id="kiln.fire-load-hours"]')
    expect(form).not_to_be_in_viewport()
    page.get_by_role("link", name="kiln.fire(load, hours)").click()
    expect(form).to_be_in_viewport()
    expect(form).to_contain_text("gentle")


def test_a_fold_opens_without_javascript_by_a_click_or_a_link(project, kiln, browser):
    page = opened(
        browser, project.build(PAGE, overloads_layout="compact"), java_script_enabled=False
    )
    linked, clicked = (
        page.get_by_text("Fire for some hours."),
        page.get_by_text("Add another load."),
    )
    expect(linked).to_be_hidden()
    expect(clicked).to_be_hidden()
    page.get_by_role("link", name="kiln.fire(load, hours)").click()
    expect(linked).to_be_visible()
    page.locator("dl.method + details > summary").click()
    expect(clicked).to_be_visible()


@pytest.mark.parametrize("theme", THEMES)
def test_nothing_scrolls_sideways_on_a_phone(project, kiln, browser, theme):
    project.write(
        "s.yaml",
        f'overloads: {{kiln.bare: [{{signature: "{LONG}", doc: Text.}}, "(x: {"Long" * 15})"]}}',
    )
    built = project.build(PAGE, html_theme=theme, overloads_schemas=["s.yaml"])
    page = opened(browser, built, viewport={"width": 360, "height": 700})
    assert page.locator("dt.sig").count() == 12
    assert (
        page.evaluate(
            "Math.max(...[...document.querySelectorAll('dt.sig span')].map(e => e.getBoundingClientRect().right))"
        )
        <= 360
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_preview_reloads_when_a_schema_changes(project, browser):
    project.write("s.yaml", "overloads: {absent.f: '(before)'}")
    command = [
        sys.executable,
        "-m",
        "sphinxext_overloads",
        "preview",
        "absent",
        "--schema",
        "s.yaml",
    ]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            assert any(listening(int(address[1])) or time.sleep(0.2) for _ in range(300))
            page = chromium.new_page(browser)
            with page.expect_websocket():
                page.goto(address[0])
            expect(page.locator("dt.sig")).to_contain_text("before")
            page.wait_for_timeout(1000)  # The server starts watching once the page has connected.
            project.write("s.yaml", "overloads: {absent.f: '(after)'}")
            expect(page.locator("dt.sig")).to_contain_text("after", timeout=60_000)
        finally:
            server.terminate()
    assert any(not listening(int(address[1])) or time.sleep(0.2) for _ in range(50))


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
