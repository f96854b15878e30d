"""A headless Chromium that loads only local pages."""

import contextlib
import re
import shutil

from playwright.sync_api import sync_playwright

_QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"


@contextlib.contextmanager
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "Chromium must be on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET.split())


def new_page(chromium, **options):
    page = chromium.new_page(**options)
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
    return page
