"""What CI runs with, so that no test is left out unnoticed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("module", "exit_code"),
    [
        ("", 0),
        ("def test_left_out(): pytest.skip()", 1),
        ("def test_left_out(): pytest.xfail()", 1),
        ("pytest.skip(allow_module_level=True)", 1),
    ],
)
def test_a_run_fails_if_any_test_is_left_out(tmp_path, module, exit_code):
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_sound.py").write_text("def test_sound(): pass")
    (tmp_path / "test_other.py").write_text(f"import pytest\n{module}")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--no-skips"],
        cwd=tmp_path,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "1 passed" in run.stdout
    assert run.returncode == exit_code
