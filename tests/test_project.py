"""The project as it ships: its package, its docs and its service files."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.cli import config
from tests.harness.support import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def listed_in(name):
    return [line for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]


def wanted(lines, **machine):
    requirements = [Requirement(line) for line in lines]
    return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]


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


def test_requirements_txt_is_the_projects_own_list():
    assert listed_in("requirements.txt") == ["-c constraints.txt", *PROJECT["dependencies"]]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.15"])
def test_each_dependency_has_one_pin_that_suits_it(python):
    machine = {"python_version": python, "sys_platform": "win32"}
    pins = wanted(listed_in("constraints.txt"), **machine)
    for needed in wanted(PROJECT["dependencies"] + PROJECT["optional-dependencies"]["demo"], **machine):
        (pin,) = [each for each in pins if canonicalize_name(each.name) == canonicalize_name(needed.name)]
        assert str(pin.specifier).removeprefix("==") in needed.specifier
        assert not needed.extras  # simcord's would bring av.


@pytest.mark.parametrize(
    ("platform", "processor", "python", "left_out"),
    [
        ("linux", "x86_64", "3.11", set()),
        ("darwin", "arm64", "3.14", set()),
        ("win32", "ARM64", "3.14", {"isal"}),
        ("linux", "x86_64", "3.15", {"orjson"}),
    ],
)
def test_a_speed_up_is_left_out_only_where_it_has_no_wheel(platform, processor, python, left_out):
    needed = wanted(PROJECT["dependencies"], sys_platform=platform, platform_machine=processor, python_version=python)
    assert {"isal", "orjson"} - {each.name for each in needed} == left_out


def test_a_clone_runs_as_one_file_without_being_installed(tmp_path):
    # -S skips the hook that makes this clone importable, and the libraries come by path.
    ran = subprocess.run(
        [sys.executable, "-S", ROOT / "bot" / "__main__.py", "doctor"],
        cwd=tmp_path,
        env={"PYTHONPATH": sysconfig.get_path("purelib")},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (78, "") and "No DISCORD_TOKEN" in ran.stdout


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


def test_every_setting_is_documented():
    for text in ((ROOT / ".env.example").read_text(), (ROOT / "docs" / "hosting.md").read_text()):
        assert all(key in text for key in config._KEYS)


def test_no_service_file_can_use_up_the_days_logins():
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", (ROOT / "deploy" / "blackjack-bot.service").read_text()))
    assert 86_400 / int(unit["RestartSec"]) < 1_000
    assert unit["RestartPreventExitStatus"] == str(config.BAD_CONFIGURATION)
    for compose in ROOT.glob("compose*.yaml"):  # Docker has no such delay, so the bot paces its own logins.
        assert set(re.findall(r"restart: (.*)", compose.read_text())) == {"unless-stopped"}
    assert re.search(r"(?m)^USER [1-9]", (ROOT / "Dockerfile").read_text())
