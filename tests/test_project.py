"""The project as it ships: its package, its docs and its service files."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from bot.cli import config
from bot.discord_ui.router import ROUTES
from tests.support import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_a_wheel_built_from_the_sdist_holds_the_whole_bot(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "*.db*")
    )
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, source], check=True, capture_output=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    ours = {file.relative_to(source).as_posix() for top in ("bot", "cogs") for file in (source / top).rglob("*.*")}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == ours


def test_help_loads_nothing_heavy():
    code = "import sys, bot.cli; print([name for name in ('discord', 'numpy', 'PIL', 'rich') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_library_example_prints_what_the_docs_say(capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "reference.md").read_text(), re.S)[1]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# (.*)", example)


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    links = re.findall(r"\]\((?!https:|#)([^)#]+)", doc.read_text())
    assert [link for link in links if not (doc.parent / link).exists()] == []


def test_every_setting_and_button_is_documented():
    for text in ((ROOT / ".env.example").read_text(), (ROOT / "docs" / "hosting.md").read_text()):
        assert all(key in text for key in config._KEYS)
    reference = (ROOT / "docs" / "reference.md").read_text()
    assert [action for action in ROUTES if not re.search(f"`bj:{action}[:`]", reference)] == []


def test_no_service_file_can_use_up_the_days_logins():
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", (ROOT / "deploy" / "blackjack-bot.service").read_text()))
    assert 86_400 / int(unit["RestartSec"]) < 1_000 and unit["RestartPreventExitStatus"] == str(
        config.BAD_CONFIGURATION
    )
    assert re.search(r"restart: on-failure:\d\n", (ROOT / "compose.yaml").read_text())
    assert re.search(r"(?m)^USER [1-9]", (ROOT / "Dockerfile").read_text())
