"""The report in Firefox, and a saved figure and the workbook in LibreOffice. `make test-full` installs them."""

import csv
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.slow


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@pytest.fixture
def convert(tmp_path):
    def run(file, kind):
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        command = [program("soffice"), profile, "--headless", "--convert-to", kind, "--outdir", tmp_path / "made", file]
        subprocess.run(command, check=True, capture_output=True)
        return tmp_path / "made"

    return run


@pytest.fixture
def firefox(tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    browser = marionette.Marionette(
        bin=program("firefox-esr", "firefox"), headless=True, port=0, prefs=settings, gecko_log=str(tmp_path / "log")
    )
    browser.start_session()
    yield browser
    browser.quit()


def test_firefox_draws_searches_picks_and_saves(firefox, results, read_table, tmp_path):
    from marionette_driver import Keys, Wait

    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.set_window_rect(width=1280, height=900)
    firefox.navigate((results / "report.html").as_uri())
    shown = firefox.find_elements("css selector", "figure:not([hidden])")
    assert len(shown) == len(firefox.find_elements("css selector", "figure .drawing > svg")) >= 10
    lines = firefox.find_elements("css selector", "#network-figure [data-edge]")
    assert len(lines) == read_table(results).selected.sum()
    label = lines[0].get_attribute("aria-label").split(":")[0]
    firefox.execute_script("document.getElementById('network').scrollIntoView()")
    firefox.actions.sequence("pointer", "mouse").pointer_move(0, 0, origin=lines[0]).click().perform()
    assert find("#evidence-figure h3").text == label

    find("nav input").send_keys("hub", Keys.ENTER)
    assert find("#network-figure h3").text == "Neighbourhood of HUB"
    firefox.execute_script("history.back()")
    Wait(firefox, 30).until(lambda _: find("#network-figure h3").text == "Rewired edges")
    find("#network-figure [title='Save as PNG']").click()
    picture = tmp_path / "network.png"
    Wait(firefox, 30).until(lambda _: picture.exists() and picture.stat().st_size > 20_000)


def test_libreoffice_opens_a_saved_figure_with_its_words(open_report, results, save_figure, convert, tmp_path):
    (tmp_path / "network.svg").write_bytes(save_figure(open_report(results).locator("#network-figure")))
    drawn = ElementTree.parse(convert(tmp_path / "network.svg", "svg") / "network.svg")
    words = "".join(drawn.getroot().itertext())
    for wanted in ("Rewired edges", "HUB", "SEPT2", "gained in case", "1 partner shown", "selected edges"):
        assert wanted in words


def test_libreoffice_reads_the_workbook_as_the_tables(results, read_table, convert):
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    folder = convert(results / "results.xlsx", every_sheet)
    assert {file.stem for file in results.glob("*.tsv")} < {file.stem[len("results-") :] for file in folder.iterdir()}
    with (folder / "results-genes.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {"=1+1", "SEPT2", "007"} <= {row["gene"] for row in rows}
    assert [float(row["score"]) for row in rows] == pytest.approx(read_table(results, "genes").score.tolist())
