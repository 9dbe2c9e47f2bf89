"""No text from a customer, a model or a file can keep a regular expression busy."""

import re
import subprocess
import sys

import pytest

from benchmarks.patterns.finding import Use
from benchmarks.patterns.growth import fault_of
from tests.conftest import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.timeout(600)
def test_every_pattern_takes_time_in_proportion_to_its_text():
    command = [sys.executable, "-m", "benchmarks.patterns", "--seed", "1", "--tries", "10"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert re.fullmatch(r"\d{4} patterns, 0 too slow, 0 not found\n", done.stdout), done.stderr


@pytest.mark.parametrize(
    ("source", "method", "is_slow"),
    [
        (r"\d+ ?kg", "findall", True),
        (r"\d+ ?kg", "match", False),
        (r"\d{1,9} ?kg", "findall", False),
        (r"price.*each", "findall", True),
        (r"(?:[^?]+\?\s*)+", "fullmatch", True),
        (r"(?:[^?]++\?)++\s*", "fullmatch", False),
        (r"(?:\w{1,5}和?){1,30}!$", "match", True),
    ],
)
def test_the_check_tells_slow_patterns_from_sound_ones(source, method, is_slow):
    assert bool(fault_of(Use(re.compile(source), method), seed=1, tries=10)) == is_slow
