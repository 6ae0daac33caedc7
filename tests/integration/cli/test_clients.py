import json
import os
import shutil
import stat

import pytest
import rasterio
from PIL import Image

from fieldnote.cli.client.demo import QUESTIONS, SAMPLE
from tests.integration.stack import Stack

SCENE = SAMPLE / "S2_L2A_2018-07-01.tif"


@pytest.fixture(scope="module")
def loaded(own_stack):
    printed(own_stack.run("scenes", "add", SAMPLE))
    printed(own_stack.run("regions", "add", SAMPLE / "region.geojson", "--name", "Tarcu Forest"))
    return own_stack


def printed(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def listed(stack, kind):
    return json.loads(printed(stack.run(kind, "list", "--json")))


def test_a_folder_of_many_dates_becomes_as_many_scenes(loaded):
    dates = [path.stem.removeprefix("S2_L2A_") for path in sorted(SAMPLE.glob("*.tif"))]
    assert sorted(scene["acquired"] for scene in listed(loaded, "scenes")) == dates
    table = printed(loaded.run("scenes", "list"))
    assert all(day in table for day in dates)


def test_an_undated_scene_is_refused_until_its_date_is_given_and_can_be_removed(loaded, tmp_path):
    undated = shutil.copy(SCENE, tmp_path / os.fsdecode(b"for\xeat.tif"))
    assert "acquired" in refusal(loaded.run("scenes", "add", undated))
    assert "2001-02-03" in printed(loaded.run("scenes", "add", undated, "--acquired", "2001-02-03"))
    printed(loaded.run("scenes", "remove", "2001-02-03"))
    assert "2001-02-03" not in printed(loaded.run("scenes", "list"))


def test_one_bad_file_does_not_hold_up_the_rest(loaded, tmp_path):
    shutil.copy(SCENE, tmp_path)
    (tmp_path / "S2_L2A_2017-01-01.tif").write_text("not an image")
    result = loaded.run("scenes", "add", tmp_path)
    assert "S2_L2A_2017-01-01.tif" in refusal(result)
    assert "1 of 2 scenes added" in result.stdout


def test_one_date_is_not_stamped_on_many_scenes(loaded):
    assert "--acquired" in refusal(loaded.run("scenes", "add", SAMPLE, "--acquired", "2001-02-03"))


def test_a_box_can_be_added_listed_and_removed(loaded):
    printed(loaded.run("regions", "add", "--name", "[b]Ridge", "--box", "-70.2,-33.5,-70.1,-33.4"))
    assert "[b]Ridge" in printed(loaded.run("regions", "list"))
    assert "no region" in refusal(loaded.run("regions", "remove", "[b]ridge", "Atlantis"))
    printed(loaded.run("regions", "remove", "[b]ridge"))
    assert [region["name"] for region in listed(loaded, "regions")] == ["Tarcu Forest"]


def test_a_follow_up_continues_the_last_conversation_and_saves_its_evidence(loaded, tmp_path):
    first = json.loads(printed(loaded.run("ask", QUESTIONS[0], "--json")))
    second = json.loads(
        printed(loaded.run("ask", "-c", QUESTIONS[1], "--json", "--save", tmp_path))
    )
    assert second["evidence"][0]["id"] == first["evidence"][0]["id"]
    _table, outlines, _package, _kml, picture, raster, report = sorted(tmp_path.iterdir())
    printed(loaded.run("report", tmp_path / "again.html"))
    assert (tmp_path / "again.html").read_bytes() == report.read_bytes()
    assert json.loads(outlines.read_text())["features"]
    with Image.open(picture) as image, rasterio.open(raster) as pixels:
        assert (image.format, pixels.shape) == ("PNG", (100, 100))


def test_a_selected_region_is_what_here_means(loaded):
    question = "How green was it here in 2018?"
    turn = json.loads(printed(loaded.run("ask", question, "--region", "tarcu forest", "--json")))
    assert turn["interpretation"]["region"]["name"] == "Tarcu Forest"


def test_a_question_back_is_answered_by_the_number_of_an_option(loaded):
    asked = loaded.run("ask", "Where did vegetation decrease in Zorbel Valley from 2018 to 2019?")
    assert asked.returncode == 3
    assert "1. Tarcu Forest" in asked.stdout
    assert "2019" in printed(loaded.run("ask", "--continue", 1))


def test_chat_holds_one_conversation_and_outlives_a_mistake(loaded, tmp_path):
    lines = ["/save", QUESTIONS[0], "", QUESTIONS[1], f"/save {tmp_path}"]
    result = loaded.run("chat", input="\n".join(lines))
    assert "%" in printed(result)
    assert "Nothing has been asked" in result.stderr
    assert len(list(tmp_path.iterdir())) == 7


def test_the_demo_uses_a_home_that_is_already_running(loaded):
    assert QUESTIONS[-1] in printed(loaded.run("demo", "--exit"))
    assert len(listed(loaded, "regions")) == 1


def test_a_url_takes_its_key_from_the_environment(loaded, tmp_path):
    elsewhere, command = Stack(tmp_path / "none"), ("regions", "list", "--url", loaded.url)
    key = (loaded.home / "admin.key").read_text()
    assert "Tarcu" in printed(elsewhere.run(*command, env={"FIELDNOTE_KEY": key}))
    assert "key" in refusal(elsewhere.run(*command, env={"FIELDNOTE_KEY": "wrong"}))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["ask", "Hello"], "is not running"),
        (["events", "export", "log.jsonl"], "no Fieldnote home"),
        (["serve", "weather"], "no service weather"),
        (["serve", "router"], "FIELDNOTE_DATABASE_URL"),
    ],
)
def test_a_command_without_a_home_says_why_and_creates_nothing(tmp_path, command, message):
    assert message in refusal(Stack(tmp_path / "none").run(*command, cwd=tmp_path))
    assert not list(tmp_path.iterdir())


def test_a_log_and_its_files_rebuild_a_home_that_is_not_running(loaded, tmp_path):
    log, again, copy = tmp_path / "log.jsonl", tmp_path / "again.jsonl", Stack(tmp_path / "copy")
    printed(loaded.run("events", "export", log))
    assert stat.S_IMODE(log.stat().st_mode) == 0o600

    damaged = tmp_path / "damaged.jsonl"
    damaged.write_text(log.read_text() + "{")
    assert f"Line {len(log.read_text().splitlines()) + 1} " in refusal(copy.run("replay", damaged))

    printed(copy.run("replay", log, "--files-from", loaded.home))
    printed(copy.run("events", "export", again))
    assert again.read_text() == log.read_text()
    files = [
        {file.name for file in each.home.glob("objects/sha256/*/*")} for each in (loaded, copy)
    ]
    assert files[0] == files[1] != set()
