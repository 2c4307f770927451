"""What the manual of release 0.2.0 shows may gain names, parameters and flags, but may lose or change none."""

import json
import runpy
from pathlib import Path
from pkgutil import resolve_name

import pytest

import pyzzle

TESTS = Path(__file__).parent
RELEASED = json.loads((TESTS / "samples/released_surface.json").read_text(encoding="utf-8"))
RECORDER = runpy.run_path(str(TESTS.parent / "scripts/record_surface.py"))


@pytest.fixture(scope="module")
def current():
    return RECORDER["surface"]()


def broken_calls(released, current):
    if released is None:
        return []
    if current is None:
        return ["is no longer callable"]
    breaks = [f"{name} is gone" for name in released if name not in current]
    for name, now in current.items():
        before = released.get(name)
        if before is None:
            if "default" not in now and not now["kind"].startswith("var_"):
                breaks.append(f"{name} is new and required")
            continue
        if now["kind"] not in (before["kind"], "positional_or_keyword"):
            breaks.append(f"{name} became {now['kind']}")
        breaks += [
            f"{name} lost its {fact} {before[fact]}"
            for fact in ("position", "default")
            if fact in before and now.get(fact) != before[fact]
        ]
    return breaks


def broken_command_lines(released, current):
    breaks = [f"{name} is gone" for name in released if name not in current]
    for name, now in current.items():
        before = released.get(name, now | {"required": False})
        if now["required"] and not before["required"]:
            breaks.append(f"{name} became required")
        if before["repeatable"] and not now["repeatable"]:
            breaks.append(f"{name} is no longer repeatable")
        if before.get("takes_value") != now.get("takes_value"):
            breaks.append(f"{name} gained or lost its value")
    return breaks


@pytest.mark.parametrize(("part", "broken"), [("names", broken_calls), ("commands", broken_command_lines)])
def test_the_surface_has_only_grown(current, part, broken):
    assert [name for name in RELEASED[part] if name not in current[part]] == []
    breaks = {name: broken(released, current[part][name]) for name, released in RELEASED[part].items()}
    assert {name: found for name, found in breaks.items() if found} == {}


@pytest.mark.parametrize(
    ("changed", "is_break"),
    [
        (lambda a, b=1, new=0, *, c=2, newer=0: None, False),
        (lambda a=0, b=1, c=2: None, False),
        (lambda a, b=1: None, True),
        (lambda a, new=0, b=1, *, c=2: None, True),
        (lambda a, b, *, c=2: None, True),
        (lambda a, b=1, *, c=3: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, /, b=1, *, c=2: None, True),
        (lambda a, b=1, *, c=2, new: None, True),
    ],
)
def test_a_changed_signature_is_told_from_an_addition(changed, is_break):
    parameters = RECORDER["parameters"]
    assert bool(broken_calls(parameters(lambda a, b=1, *, c=2: None), parameters(changed))) == is_break


@pytest.mark.parametrize("change", [{"takes_value": False}, {"repeatable": False}, {"required": True}])
def test_a_changed_flag_is_told_from_an_addition(change):
    flag = {"takes_value": True, "repeatable": True, "required": False}
    assert not broken_command_lines({"--pin": flag}, {"--pin": flag, "--new": flag})
    assert broken_command_lines({"--pin": flag}, {"--pin": flag | change})
    assert broken_command_lines({"--pin": flag}, {"--pins": flag})


def test_errors_keep_their_base():
    assert issubclass(pyzzle.FitError, pyzzle.PyzzleError)
    assert issubclass(pyzzle.PlacementError, pyzzle.PyzzleError)


@pytest.mark.parametrize("path", (TESTS / "samples/pickled_classes.txt").read_text(encoding="utf-8").split())
def test_the_paths_that_released_pickles_name_resolve(path):
    assert callable(resolve_name(path))
