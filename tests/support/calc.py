"""Files as LibreOffice Calc saves them. Starting it is the slow part, so hand it many files at once."""

import shutil
import subprocess

import pytest

SOFFICE = shutil.which("soffice")
needs_calc = pytest.mark.skipif(
    not SOFFICE, reason="LibreOffice Calc is missing: apt-get install libreoffice-calc-nogui"
)


def saved_by_calc(files, extension, folder):
    """What Calc saves as `extension` after opening each file. Both ways, the files are bytes by name."""
    given, made = folder / f"for-{extension}", folder / f"as-{extension}"
    given.mkdir()
    # Numbered, since Calc names its output after the input's stem alone.
    paths = {name: given / f"{number}-{name}" for number, name in enumerate(files)}
    for name, path in paths.items():
        path.write_bytes(files[name])
    # A profile of its own keeps it from handing the work to a copy that is already running.
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [SOFFICE, profile, "--headless", "--convert-to", extension, "--outdir", made, *paths.values()]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return {name: (made / f"{path.stem}.{extension}").read_bytes() for name, path in paths.items()}
