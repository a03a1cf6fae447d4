"""`huddle pipe` as scripts see it. The names used here are promised."""

import json
import os
import subprocess
import sys
import sysconfig

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.boggle.board import solve
from games.chance import Chance
from games.tiles import moves
from games.tiles.board import Board
from huddle.pipe import lines
from huddle.pipe.streams import LINES_AHEAD
from net.machine import Rejection
from tests.games.scripts.scattergories import common_words
from tests.pipes import CODE, Pipes, deal, together
from tests.servers import HUDDLE, ROOT, huddle_relay, iroh_servers, running


@pytest.fixture(scope="module")
def servers():
    with huddle_relay() as servers:
        yield servers


@pytest.fixture
def pipes(servers, tmp_path):
    with Pipes(servers, tmp_path) as pipes:
        yield pipes


@pytest.fixture(scope="module")
def room(servers, tmp_path_factory):
    with Pipes(servers, tmp_path_factory.mktemp("pair")) as pipes:
        yield pipes.join("Ann", "the pair's room"), pipes.join("Bo", "THE-PAIR'S-ROOM")


@pytest.fixture
def pair(room):
    """Two pipes between rounds."""
    yield room
    if room[0].room["phase"] == "playing":
        room[0].send("endRound")
    for pipe in room:
        pipe.until(lambda line: line["phase"] != "playing")
        pipe.rejections.clear()


def by_turn(pair, key="turn"):
    return sorted(pair, key=lambda pipe: pipe.me != pipe.view[key])


def script(folder, data, name="Ann", **streams):
    """The lines that a pipe with no server prints for this input."""
    command = [*HUDDLE, "pipe", "alone", "--name", name, "--offline", "--no-lan", "--data-dir", folder]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **streams)
    assert done.returncode == 0 and b"offline" in done.stderr
    return [json.loads(line) for line in done.stdout.decode("ascii").splitlines()]


def boggle_words(view):
    return list(solve(tuple(face.lower() for row in view["board"] for face in row)))


def play_boggle(ann, bo):
    deal("boggle", ann, bo, seconds=5)
    word = boggle_words(ann.view)[0]
    bo.send("claim", word=f" {word.upper()} ")
    ann.until(lambda room: room["view"]["found"] == {word: bo.me})
    ann.send("claim", word=word)
    assert ann.rejected() == {"event": "rejected", "reason": "taken", "message": "Bo found that first"}
    ann.send("claim", word="zzzz")
    assert ann.rejected(2)["reason"] == "invalid"
    results = [pipe.until(lambda room: room["phase"] == "results") for pipe in (ann, bo)]
    assert results[0]["view"] == results[1]["view"] and results[0]["players"] == results[1]["players"]
    assert ann.view["points"][ann.me] == 0 < ann.view["points"][bo.me]


def test_boggle(pair):
    play_boggle(*pair)


@pytest.mark.interop
def test_boggle_through_the_stock_iroh_servers(tmp_path):
    with iroh_servers() as servers, Pipes(servers, tmp_path) as pipes:
        play_boggle(pipes.join("Ann"), pipes.join("Bo"))


def test_scattergories(pair):
    ann, bo = pair
    deal("scattergories", ann, bo, seconds=5)
    both, alone = common_words(ann.view["letter"])[-2:]
    for pipe, word in ((ann, both), (bo, both), (bo, alone)):
        pipe.send("sgSubmit", word=word)
    ann.until(lambda room: room["phase"] == "results")
    assert ann.view["points"] == {ann.me: 0, bo.me: 1}
    assert not any(f'"{alone}"' in json.dumps(room["view"]).lower() for room in ann.rooms[-9:-1])


def test_sketchit(pair):
    deal("sketchit", *pair, seconds=60)
    drawer, guesser = by_turn(pair, "drawer")
    assert (guesser.view["choices"], guesser.view["word"]) == (None, None)
    word = drawer.view["choices"][1]
    drawer.send("sketchPick", index=1)
    for points in ([[0, 0], [500, 500]], [[1000, 1000]]):
        drawer.send("sketchStroke", id=0, color=2, width=10, pts=points)
    guesser.until(lambda room: [len(stroke["pts"]) for stroke in room["view"]["strokes"]] == [3])
    assert guesser.view["word"] is None
    drawer.send("sketchClear")
    guesser.until(lambda room: room["view"]["strokes"] == [])
    guesser.send("sketchGuess", text=word.upper())
    drawer.until(lambda room: all(room["view"]["points"].values()))


def test_chess(pair):
    deal("chess", *pair)
    white, black = by_turn(pair)
    black.send("chessMove", **{"from": "e7", "to": "e5"})
    assert black.rejected()["reason"] == "turn"
    for number, move in enumerate(["g1f3", "g8f6", "f3g1", "f6g8"] * 2):
        mover = (white, black)[number % 2]
        mover.until(lambda room: room["view"]["turn"] == room["me"])
        assert mover.view["result"] is None
        fen = mover.view["fen"]
        mover.send("chessMove", **{"from": move[:2], "to": move[2:]})
        mover.until(lambda room, fen=fen: room["view"]["fen"] != fen)
    assert white.until(lambda room: room["phase"] == "results")["view"]["result"]["reason"] == (
        "threefold repetition"
    )


def test_go(pair):
    deal("go", *pair)
    black, white = by_turn(pair)
    black.send("goMove", x=2, y=0)
    assert white.until(lambda room: room["view"]["turn"] == room["me"])["view"]["board"][0] == "..B......"
    white.send("goPass")
    black.until(lambda room: room["view"]["turn"] == room["me"] and "B" in room["view"]["board"][0])
    black.send("goResign")
    assert "resign" in white.until(lambda room: room["view"]["result"])["view"]["result"]["reason"]


def test_word_tiles(pair):
    deal("tiles", *pair)
    first, second = by_turn(pair)
    rack = "".join(first.view["rack"])
    plays = [play for batch in moves.plays(Board(tuple(first.view["board"])), rack) for play in batch]
    if plays:
        tiles = [[x, y, letter.lower()] for x, y, letter in Chance(1).shuffled(max(plays).tiles)]
        first.send("wtMove", tiles=tiles)
    else:
        first.send("wtPass")
    view = second.until(lambda room: room["view"]["turn"] == room["me"])["view"]
    assert (view["board"][5][5] != ".") == (view["points"][first.me] > 0) == bool(plays)
    second.send("wtPass")
    second.until(lambda room: room["view"]["turn"] == first.me)


def test_bluff_war(pair):
    deal("bluff", *pair, hp=5)
    first, second = by_turn(pair)
    assert (first.view["stakes"], len(first.view["hand"])) == (1, 5)
    card = first.view["hand"][0]
    first.send("playCard", card=card, claim=card)
    assert second.until(lambda room: room["view"]["turn"] == room["me"])["view"]["claim"] == card
    second.send("believe")
    second.until(lambda room: room["view"]["stakes"] == 2)
    card = second.view["hand"][0]
    second.send("playCard", card=card, claim=14)
    first.until(lambda room: room["view"]["turn"] == room["me"] and room["view"]["stakes"] == 2)
    first.send("challenge")
    loser = first if card == 14 else second
    first.until(lambda room: room["view"]["hp"][loser.me] == 3)


def test_each_bad_line_gets_one_rejection_in_order_and_the_rest_go_through(tmp_path):
    bad = [
        (b"", "malformed"),
        (b"hello", "malformed"),
        (b"[1]", "malformed"),
        (b'{"type":"fly"}', "malformed"),
        (b'{"type":"chat","text":"\xff"}', "malformed"),
        (b'{"type":"chat","text":"' + b"a" * 5_000_000 + b'"}', "size"),
        (b'{"type":"chat","text":"' + b"a" * 201 + b'"}', "invalid"),
        (b'{"type":"chat","text":"\\ud800"}', "invalid"),
        (b"[" * 100_000, "malformed"),
        (b'{"type":"chat","text":3}', "malformed"),
        (b'{"type":"start","game":"boggle","options":{"seconds":"30"}}', "malformed"),
        (b'{"type":"start","game":"boggle","options":{"seconds":true}}', "malformed"),
        (b'{"type":"start","game":"boggle","options":{"seconds":4}}', "invalid"),
        (b'{"type":"start","game":"boggle","options":{"seconds":1' + b"0" * 9000 + b"}}", "malformed"),
        (b'{"type":"start","game":"darts"}', "invalid"),
        (b'{"type":"claim","word":"cat"}', "phase"),
        ('{"type":"ready"}'.encode("utf-16"), "malformed"),
    ]
    good = '\ufeff{"type":"chat","text":"Zoë 🎉"}\r\n'.encode()
    out = script(tmp_path, good + b"".join(line + b"\n" for line, _ in bad) + b'{"type":"chat","text":"end"}')
    rejections = [line for line in out if line["event"] == "rejected"]
    assert [line["reason"] for line in rejections] == [reason for _, reason in bad]
    assert all(len(line["message"]) < 200 for line in rejections) and "UTF-16" in rejections[-1]["message"]
    assert [[said["text"] for said in line["chat"]] for line in out if line["event"] == "room"] == [
        [],
        ["Zoë 🎉"],
        ["Zoë 🎉", "end"],
    ]


@pytest.mark.parametrize("source", ["pipe", "file"])
def test_a_long_script_is_answered_line_by_line_from_a_pipe_or_a_file(tmp_path, source):
    lengths = [*range(3 * LINES_AHEAD), 70_000, lines.MAX_LINE, lines.MAX_LINE + 1, 3 * lines.MAX_LINE, 1]
    data = b"\r\n".join(b"x" * length for length in lengths)
    (tmp_path / "script").write_bytes(data)
    with (tmp_path / "script").open("rb") as file:
        _, *rejections = script(tmp_path, data) if source == "pipe" else script(tmp_path, None, stdin=file)
    expected = ["size" if length > lines.MAX_LINE else "malformed" for length in lengths]
    assert [line["reason"] for line in rejections] == expected


@pytest.mark.skipif(sys.platform == "win32", reason="its pipes are read by a thread")
@pytest.mark.parametrize("blocking", [True, False])
def test_a_line_may_come_in_pieces_and_its_pipe_is_left_as_it_was(tmp_path, blocking):
    source, sink = os.pipe()
    os.set_blocking(source, blocking)
    command = [*HUDDLE, "pipe", "alone", "--offline", "--no-lan", "--data-dir", tmp_path]
    with running(command, stdin=source, stdout=subprocess.PIPE) as process:
        for piece, answer in (b'?\n{"type":"chat","text":"Zo\xc3', b"rejected"), (b'\xab"}\n', b"Zo\\u00eb"):
            os.write(sink, piece)
            assert any(answer in line for line in process.stdout)
        assert os.get_blocking(source) == blocking
        os.close(sink)
        assert process.wait(60) == 0
    os.close(source)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_script_in_utf_16_is_told_so_for_each_line(tmp_path, encoding):
    text = '\ufeff{"type":"chat","text":"hi"}\r\n{"type":"ready"}'
    _, *rejections = script(tmp_path, text.encode(encoding))
    assert ["UTF-16" in line["message"] for line in rejections] == [True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full, and a POSIX shell")
@pytest.mark.parametrize(
    ("redirection", "status", "complaint"),
    [("2>&-", 0, ""), (">&-", 0, ""), ("0>/dev/null", 1, "cannot be read"), (">/dev/full", 1, "No space")],
)
def test_a_closed_or_failing_stream_ends_it_cleanly(tmp_path, redirection, status, complaint):
    command = [*HUDDLE, "pipe", "alone", "--offline", "--no-lan", "--data-dir", tmp_path]
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *command]
    done = subprocess.run(shell, input="", capture_output=True, text=True, timeout=120)
    assert done.returncode == status and complaint in done.stderr and "Traceback" not in done.stderr
    assert all(json.loads(line) for line in done.stdout.splitlines())
    assert not any(b'"event"' in path.read_bytes() for path in tmp_path.iterdir())


def test_a_script_need_not_wait_for_the_deal_and_the_same_folder_is_the_same_player(tmp_path):
    out = script(tmp_path, b'{"type":"start","game":"go","options":{}}\n{"type":"goMove","x":0,"y":0}\n')
    assert out[-1]["view"]["board"][0] == "B........"
    (again,) = script(tmp_path, b"", name="小明")
    assert (again["me"], again["phase"], again["players"][0]["name"]) == (out[0]["me"], "lobby", "小明")


def test_the_end_of_input_leaves_the_room_after_the_last_line(pipes):
    ann, bo = pipes.join("Ann"), pipes.join("Bo")
    together(ann, bo)
    assert (ann.room["hosting"], bo.room["hosting"], bo.room["devices"]) == (True, False, 2)
    for number in range(25):
        bo.send("chat", text=str(number))
    assert bo.leave() == 0
    room = ann.until(lambda room: room["devices"] == 1)
    assert [line["text"] for line in room["chat"]] == [str(number) for number in range(5, 25)]
    assert (room["chat_length"], len(room["players"])) == (25, 1)


def test_a_host_whose_output_is_not_read_delays_nobody(servers, pipes, tmp_path):
    command = [*HUDDLE, "pipe", "deaf", *servers.options, "--no-lan", "--data-dir", tmp_path]
    with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as deaf:
        assert json.loads(deaf.stdout.readline())["hosting"]
        bo = pipes.join("Bo", "deaf")
        for number in range(28):  # of 25 kB each by the end, far more than a pipe holds
            bo.send("chat", text="🎉" * 99 + str(number))
        bo.until(lambda room: room["chat_length"] == 28)
        assert not any(room["hosting"] for room in bo.rooms)
        deaf.stdout.close()
        assert deaf.wait(60) == 0


def test_a_locked_room_turns_a_pipe_away_with_a_sentence(servers, pipes, tmp_path):
    ann = pipes.join("Ann", "locked")
    ann.send("lock")
    ann.until(lambda room: room["locked"])
    command = [*HUDDLE, "pipe", "locked", *servers.options, "--no-lan", "--data-dir", tmp_path]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "huddle: This room is locked.\n")


def test_the_example_bot_finds_words_against_a_bot_of_the_room(servers, pipes, tmp_path):
    ann = pipes.join("Ann", CODE + " bot")
    command = [sys.executable, ROOT / "docs/examples/boggle_bot.py", CODE + " bot", *servers.options]
    env = {**os.environ, "PATH": sysconfig.get_path("scripts")}
    with running([*command, "--no-lan", "--data-dir", tmp_path / "example"], env=env):
        ann.until(lambda room: len(room["players"]) == 2 and room["players"][1]["ready"])
        ann.send("addBot", level="hard")
        ann.send("start", game="boggle", options={"seconds": 120})
        ann.until(lambda room: sum(points > 0 for points in room["view"].get("points", {}).values()) == 2)


@given(st.binary() | st.text(alphabet='{}[]":,0a\\u').map(str.encode))
def test_any_line_is_an_object_or_a_rejection(line):
    parsed = lines.parse(line)
    assert isinstance(parsed, Rejection) or parsed == json.loads(line)
