"""Builds the package with only the standard library, so that installing it needs no index (PEP 517).

Run as a program, it writes a wheel and a source archive into a folder.
"""

import base64
import hashlib
import io
import runpy
import sys
import tarfile
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
VERSION: str = runpy.run_path(str(HERE / "mytty/_tables.py"))["VERSION"]
NAME = f"mytty-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: mytty
Version: {VERSION}
Summary: Drive terminals, test terminal programs and run coding agents through a mytty server
License: MIT
Requires-Python: >=3.10
"""


def _read(*patterns: str) -> dict[str, bytes]:
    return {str(path.relative_to(HERE)): path.read_bytes() for pattern in patterns for path in sorted(HERE.glob(pattern))}


def _write_wheel(directory: str, files: dict[str, bytes]) -> str:
    info = f"{NAME}.dist-info"
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/LICENSE"] = (HERE / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: mytty\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/entry_points.txt"] = b"[pytest11]\nmytty = mytty.pytest_plugin\n"
    record = ""
    for path, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{path},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    name = f"{NAME}-py3-none-any.whl"
    with zipfile.ZipFile(Path(directory, name), "w") as wheel:
        for path, data in files.items():
            wheel.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _write_wheel(wheel_directory, _read("mytty/**/*.py", "mytty/py.typed"))


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _write_wheel(wheel_directory, {"mytty.pth": bytes(HERE.resolve())})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    files = _read("mytty/**/*.py", "mytty/py.typed", "backend.py", "pyproject.toml", "LICENSE")
    files["PKG-INFO"] = METADATA.encode()
    name = f"{NAME}.tar.gz"
    with tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
        for path, data in files.items():
            entry = tarfile.TarInfo(f"{NAME}/{path}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return name


if __name__ == "__main__":
    build_wheel(sys.argv[1])
    build_sdist(sys.argv[1])
