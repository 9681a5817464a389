import csv
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from autograder.classroom.container.run import inside, mount


@pytest.mark.parametrize(
    ("outside", "expected"),
    [
        (PurePosixPath("/Users/someone/my course"), "/Users/someone/my course"),
        (PureWindowsPath(r"D:\講義\graded"), "/D/講義/graded"),
        (PureWindowsPath(r"\\server\share\graded"), "/server/share/graded"),
    ],
)
def test_a_path_keeps_its_names_inside_the_container(outside, expected):
    assert inside(outside) == expected


def test_commas_and_quotes_in_a_path_add_no_field_to_its_mount():
    path = '/a,readonly=false/"b"'
    [fields] = csv.reader([mount(PurePosixPath(path), writable=False).removeprefix("--mount=")])
    assert fields == ["type=bind", f"source={path}", f"target={path}", "readonly"]
