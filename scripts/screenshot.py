"""Redraws docs/report.png from a results folder, such as that of `make demo`. Needs Playwright and Chromium."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDTH = 1240

with sync_playwright() as driver:
    page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.set_viewport_size({"width": WIDTH, "height": 900})
    page.goto((Path(sys.argv[1]).resolve() / "report.html").as_uri())
    bottom = page.locator("#module-figure").evaluate("figure => figure.getBoundingClientRect().bottom")
    page.set_viewport_size({"width": WIDTH, "height": round(bottom) + 16})
    page.screenshot(path=Path(__file__).resolve().parent.parent / "docs" / "report.png")
