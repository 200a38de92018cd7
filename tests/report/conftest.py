"""Small studies with planted changes and awkward names, and a browser that opens their reports from disk."""

import shutil
from pathlib import Path

import numpy as np
import pytest

AWKWARD = ["</script>", "=1+1", "SEPT2", "<img src=x onerror=alert(1)>", "__proto__", "A&B 'β'", "007", "NA"]


@pytest.fixture
def names():
    """Each gene of the first pairs follows the one before it in the cases only. HUB loses four partners."""
    return [*AWKWARD, "HUB", *(f"G{k}" for k in range(9, 40))]


@pytest.fixture
def study(write_study, names):
    random = np.random.default_rng(1)
    case, control = random.normal(size=(2, 80, len(names)))
    for first in range(0, len(AWKWARD), 2):
        case[:, first + 1] += 1.5 * case[:, first]
    control[:, 9:13] += 1.2 * control[:, [8]]
    return write_study(case, control, names, batch=["a", "b"] * 80, age=random.integers(20, 80, 160))


@pytest.fixture
def gene_sets(tmp_path, names):
    sets = {"=hub</script>": names[8:14], "pairs": names[:7] + names[20:23], "quiet": names[25:], "foreign": ["XYZ"]}
    file = tmp_path / "sets.gmt"
    file.write_text("".join("\t".join([name, "about", *genes]) + "\n" for name, genes in sets.items()))
    return file


@pytest.fixture
def results(rewired, study, gene_sets, tmp_path):
    rewired("run", *study, "--gene-sets", gene_sets, "--covariates", "batch,age", "--out", tmp_path / "results")
    return tmp_path / "results"


@pytest.fixture
def run_study(rewired, write_study, tmp_path):
    """Runs two matrices, or the arguments that `write_study` gave, and gives the results folder."""

    def run(study, *options, out="out"):
        rewired("run", *(study if isinstance(study, list) else write_study(*study)), *options, "--out", tmp_path / out)
        return tmp_path / out

    return run


@pytest.fixture
def module_study(write_study):
    """Three modules of 20 genes. In the cases the first two are coupled, and g0 and g1 follow the third instead of the
    first. The third follows the column purity."""
    random = np.random.default_rng(1)
    causes = random.normal(size=(240, 3))
    causes[:120, 1] = 0.7 * causes[:120, 0] + 0.71 * causes[:120, 1]
    values = random.normal(size=(240, 100))
    values[:, :60] += 1.3 * np.repeat(causes, 20, axis=1)
    values[:120, :2] += 1.3 * (causes[:120, [2]] - causes[:120, [0]])
    purity = (causes[:, 2] + 0.3 * random.normal(size=240)).round(2)
    return write_study(values[:120], values[120:], purity=purity, site=["x", "y", "z"] * 80)


@pytest.fixture(scope="session")
def demo_study():
    blood = Path(__file__).parents[2] / "examples" / "blood"
    return [blood / "expression.tsv", "--samples", blood / "samples.tsv", "--case", "lymphoid", "--control", "myeloid"]


@pytest.fixture(scope="session")
def demo(rewired, demo_study, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    rewired("run", *demo_study, "--method", "fisher", "--fdr", 0.05, "--out", folder)
    return folder


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser):
    """No page may cause an error, a dialog or a request, spill over its width, or show a number that is none."""
    context = browser.new_context()
    faults = []

    def check(page):
        assert not faults
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not page.evaluate("/NaN|undefined|Infinity/.exec(document.querySelector('main').innerHTML)")

    def open_page(folder, width=1280, file="report.html"):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(folder.as_uri()) or faults.append(request.url))
        page.goto((folder / file).as_uri())
        if file == "report.html":
            check(page)
        return page

    yield open_page
    for page in context.pages:
        if page.url.endswith("report.html"):
            check(page)
    context.close()
    assert not faults


@pytest.fixture
def find_gene():
    """Searches as a reader does, and gives the answer."""

    def find(page, name):
        page.get_by_label("Find a gene").fill(name)
        page.keyboard.press("Enter")
        return page.locator("#gene-answer")

    return find


@pytest.fixture
def save_figure():
    def save(figure, kind="SVG"):
        # Chromium drops what comes after ten downloads in a second.
        figure.page.wait_for_timeout(110)
        with figure.page.expect_download() as saving:
            figure.get_by_role("button", name=kind, exact=True).click()
        return saving.value.path().read_bytes()

    return save
