"""Prints the size of a results folder's report, and the processor time that Chromium takes to open it."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

REPEATS = 5


def seconds_to_open(browser: Browser, report: Path) -> float:
    page = browser.new_page()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(report.as_uri())
    page.evaluate("new Promise(requestAnimationFrame)")
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    page.close()
    return float(metrics["TaskDuration"])


def main() -> None:
    report = Path(sys.argv[1]).resolve() / "report.html"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        seconds = statistics.median(seconds_to_open(browser, report) for _ in range(REPEATS))
    print(f"{report.stat().st_size / 1e6:.1f} MB, opened in {seconds:.2f} s")


if __name__ == "__main__":
    main()
