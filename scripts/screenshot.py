"""Redraws docs/report.png from a results folder, such as that of `make demo`. Needs Playwright and Chromium."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as driver:
    page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.set_viewport_size({"width": 1240, "height": 830})
    page.goto((Path(sys.argv[1]).resolve() / "report.html").as_uri())
    page.screenshot(path=Path(__file__).resolve().parent.parent / "docs" / "report.png")
