import json
import os

import pytest

from labcode import locations
from labcode.course.errors import CourseError
from labcode.course.work_folder import RECORD, copy_labs, default_folder

START, LAB = "00_start_here.ipynb", "01_training_error.ipynb"
EXTRAS = [f"answers/{LAB}", "lectures/1_first.ipynb"]


@pytest.fixture
def labs(tmp_path, monkeypatch):
    labs = tmp_path / "course" / "notebooks"
    for name in [START, LAB, *EXTRAS, ".ipynb_checkpoints/old.ipynb", f"._{LAB}"]:
        (labs / name).parent.mkdir(parents=True, exist_ok=True)
        (labs / name).write_text("first edition")
    monkeypatch.setattr(locations, "LABS", labs)
    monkeypatch.setattr(locations, "KEYS", labs / "answers")
    monkeypatch.setattr(locations, "LECTURES", labs / "lectures")
    return labs


@pytest.fixture
def folder(tmp_path, labs):
    copy_labs(tmp_path / "mes études" / "labs")
    return tmp_path / "mes études" / "labs"


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_student_gets_the_labs_and_no_answers(folder):
    assert files(folder) == {START, LAB, RECORD.as_posix()}


def test_an_instructor_gets_keys_and_lectures_too(folder):
    assert copy_labs(folder, instructor=True).added == EXTRAS


def test_edited_keys_are_kept_and_remembered_across_a_student_start(folder, labs):
    copy_labs(folder, instructor=True)
    (folder / EXTRAS[0]).write_text("my notes")
    copy_labs(folder)
    (labs / EXTRAS[0]).write_text("second edition")
    assert copy_labs(folder, instructor=True).outdated == [EXTRAS[0]]
    assert (folder / EXTRAS[0]).read_text() == "my notes"


@pytest.mark.parametrize("work", ["my work", ""])
def test_an_edited_lab_is_left_alone_without_comment(folder, work):
    (folder / LAB).write_text(work)
    assert str(copy_labs(folder)) == f"Your labs are in {folder}"
    assert (folder / LAB).read_text() == work


def test_a_deleted_lab_comes_back(folder):
    (folder / LAB).unlink()
    assert copy_labs(folder).added == [LAB]
    assert (folder / LAB).read_text() == "first edition"


def test_an_untouched_lab_follows_the_course(folder, labs):
    (labs / LAB).write_text("second edition")
    assert copy_labs(folder).updated == [LAB]
    assert (folder / LAB).read_text() == "second edition"


def test_a_newer_version_is_announced_until_the_student_follows_the_advice(folder, labs):
    (folder / LAB).write_text("my work")
    (labs / LAB).write_text("second edition")
    for _ in range(2):
        message = str(copy_labs(folder))
        assert "newer version" in message and LAB in message and "rename yours" in message
    (folder / LAB).rename(folder / "mine.ipynb")
    assert copy_labs(folder).outdated == []
    assert (folder / LAB).read_text() == "second edition"
    assert (folder / "mine.ipynb").read_text() == "my work"


def test_a_lab_that_left_the_course_stays(folder, labs):
    (labs / LAB).unlink()
    copy_labs(folder)
    assert LAB in files(folder)


@pytest.mark.parametrize(
    "damage",
    [None, b"", b'{"format": 1, "fi', b"\xff\x00\xfe", b"[]", b"{}", b'{"format": 1, "files": 3}'],
)
def test_a_missing_or_damaged_record_loses_nothing(folder, labs, damage):
    (folder / LAB).write_text("my work")
    (folder / RECORD).unlink()
    if damage is not None:
        (folder / RECORD).write_bytes(damage)
    assert copy_labs(folder).unrecorded == [LAB]
    assert copy_labs(folder).unrecorded == []
    (labs / LAB).write_text("second edition")
    assert copy_labs(folder).outdated == [LAB]
    assert (folder / LAB).read_text() == "my work"


def test_a_format_1_folder_opens(tmp_path, labs):
    # As first released. Never edit this: a new format adds a test beside it.
    record = """{"format": 1, "files": {
        "00_start_here.ipynb":
            "60b79c7259ef941176e9b69010e8ec0dc85c4c0c97a9fd0e95547157f43ab29b",
        "01_training_error.ipynb":
            "60b79c7259ef941176e9b69010e8ec0dc85c4c0c97a9fd0e95547157f43ab29b"}}"""
    folder = tmp_path / "old"
    (folder / ".labcode").mkdir(parents=True)
    (folder / ".labcode/record.json").write_text(record)
    (folder / START).write_text("old edition")
    (folder / LAB).write_text("my work")
    report = copy_labs(folder)
    assert (report.updated, report.outdated) == ([START], [LAB])
    assert (folder / LAB).read_text() == "my work"


def test_a_later_format_is_refused_untouched(folder):
    later = json.dumps({"format": 2})
    (folder / RECORD).write_text(later)
    with pytest.raises(CourseError, match="newer version of the course"):
        copy_labs(folder)
    assert (folder / RECORD).read_text() == later


def test_a_full_disk_leaves_whole_files_and_the_next_run_finishes(folder, labs, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    (labs / LAB).write_text("second edition")
    before = files(folder)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full_disk)
        copy_labs(folder)
    assert files(folder) == before
    assert (folder / LAB).read_text() == "first edition"
    assert copy_labs(folder).updated == [LAB]


def test_the_originals_and_a_file_are_no_work_folders(labs, folder):
    for place in (labs, labs / "answers"):
        with pytest.raises(CourseError, match="originals"):
            copy_labs(place)
    with pytest.raises(CourseError, match="is a file"):
        copy_labs(folder / LAB)


def test_the_default_folder(tmp_path, labs, folder, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert default_folder() == labs.parent / "my-labs"
    monkeypatch.setattr(locations, "IN_CHECKOUT", False)
    assert default_folder() == tmp_path / "my-labs"
    monkeypatch.chdir(folder)
    assert default_folder() == folder
