import json

from hypothesis import given
from hypothesis import strategies as st

from games.sketchit.canvas import Canvas, Draw
from games.sketchit.rope import alike, spliced
from net.schema import dumps, structure, unstructure

EDITS = st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 2, 70]), st.integers(0, 80)), min_size=1, max_size=8)


@given(EDITS, st.data())
def test_a_rope_behaves_as_a_tuple_and_leaves_its_earlier_versions_alone(edits, data):
    versions = [((), ())]
    for number, (dropped, added) in enumerate(edits):
        rope, plain = versions[-1]
        keep, more = max(0, len(plain) - dropped), tuple((number, at) for at in range(added))
        versions.append((spliced(rope, keep, more), plain[:keep] + more))
    last, last_plain = versions[-1]
    for rope, plain in versions:
        assert rope == plain == tuple(rope) == tuple(rope[at] for at in range(-len(plain), 0))
        assert tuple(reversed(rope)) == plain[::-1]
        part = data.draw(st.slices(len(plain)))
        assert rope[part] == plain[part]
        assert (rope == last) == (plain == last_plain)
        assert alike(rope, last) == sum(a == b for a, b in zip(plain, last_plain, strict=False))


def test_a_point_seldom_copies_the_ink_before_it_and_the_json_is_plain_lists():
    canvases = [Canvas()]
    for x in range(300):
        canvases.append(canvases[-1].drawn(Draw(0, 1, 2, ((x, 0),), (50,))))
    assert len({id(canvas.strokes[0].pts.body) for canvas in canvases[2:]}) < 10
    sent = json.loads(dumps(unstructure(canvases[-1])))
    stroke = {"id": 0, "color": 1, "width": 2, "pts": [[x, 0] for x in range(300)], "pressure": [50] * 300}
    assert sent == {"strokes": [stroke], "point_count": 300, "next_id": 1, "wiped": []}
    assert structure(sent, Canvas) == canvases[-1]
