"""Adds to a repaired wheel the licences of the Debian or conda-forge packages that its libraries came from.

Usage: add_wheel_licences.py WHEEL [CONDA_ENVIRONMENT]. The environment defaults to .env.
"""

import json
import re
import sys
from pathlib import Path

from auditwheel.wheeltools import InWheelCtx


def debian_licences(information: Path) -> dict[str, list[Path]]:
    """auditwheel lists the packages in the wheel's bill of materials."""
    bill = information / "sboms" / "auditwheel.cdx.json"
    components = json.loads(bill.read_text())["components"] if bill.exists() else []
    packages = (each["name"] for each in components if each["purl"].startswith("pkg:deb/"))
    return {package: [Path("/usr/share/doc", package, "copyright")] for package in packages}


def library_name(file: str) -> str:
    """Without the version, and the hash that repairing adds."""
    return re.split(r"[-.]", Path(file).name)[0]


def conda_licences(unpacked: Path, environment: Path) -> dict[str, list[Path]]:
    held = {library_name(file.name) for file in unpacked.rglob("lib*") if file.parent.name.endswith("libs")}
    licences = {}
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        if any(re.search(r"\.(so|dylib)\b", file) and library_name(file) in held for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            licences[package["name"]] = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    return licences


def add_licences(wheel: Path, environment: Path) -> None:
    with InWheelCtx(wheel, wheel) as unpacked:
        (information,) = unpacked.path.glob("*.dist-info")
        licences = debian_licences(information) | conda_licences(unpacked.path, environment)
        lacking = [package for package, files in licences.items() if not files]
        if lacking or not licences:
            print(f"{wheel.name} lacks the licences of {', '.join(lacking) or 'its libraries'}.", file=sys.stderr)
        for package, files in licences.items():
            with open(information / "licenses" / f"{package}.txt", "wb") as joined:
                joined.writelines(file.read_bytes() for file in files)


if __name__ == "__main__":
    add_licences(Path(sys.argv[1]).resolve(), Path(sys.argv[2] if sys.argv[2:] else ".env").resolve())
