import json

from hypothesis import given
from hypothesis import strategies as st

from games.realtime import protocol
from tests.support.data import WIN

BAD_FRAMES = {
    "": None,
    b"\x00\xff": None,
    b'{"type": "sync"}': None,
    "{": None,
    "null": None,
    "[]": None,
    "[" * 4000: None,
    '{"type": "sync", "x": ' + "[" * 4000: None,
    " " * 100_000 + '{"type": "sync"}': None,
    '{"type": "\\ud800"}': None,
    '{"seq": 1}': 1,
    '{"type": "dance", "seq": 1}': 1,
    '{"type": "undo"}': None,
    '{"type": "undo", "seq": 0}': None,
    '{"type": "undo", "seq": true}': None,
    '{"type": "undo", "seq": "1"}': None,
    '{"type": "undo", "seq": 1.5}': None,
    '{"type": "undo", "seq": 1' + "0" * 3000 + "}": None,
    '{"type": "move", "seq": 1, "card": "8H"}': 1,
    '{"type": "move", "seq": 1, "card": "--", "to": 14}': 1,
    '{"type": "move", "seq": 1, "card": ["8H"], "to": 14}': 1,
    '{"type": "move", "seq": 1, "card": "8H", "to": -40}': 1,
}


def test_a_bad_frame_is_malformed_and_the_socket_carries_on(socket):
    for frame, seq in BAD_FRAMES.items():
        socket.raw.send(frame)
        answer = socket.receive()
        assert (answer["type"], answer["code"], answer["seq"]) == ("rejected", "malformed", seq)
    assert socket.act(WIN[0], 1)["moves"] == 1


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 60) | st.floats() | st.text(max_size=3),
    st.lists,
    max_leaves=3,
)
messages = st.fixed_dictionaries(
    {},
    optional={
        "type": st.sampled_from(["move", "undo", "sync"]) | values,
        "seq": values,
        "card": st.just("8H") | values,
        "to": values,
    },
)


@given(messages.map(json.dumps) | st.text())
def test_any_text_is_a_message_or_a_rejection_that_can_be_sent(text):
    try:
        message = protocol.parse(text)
    except protocol.RejectedError as rejection:
        outcome = json.loads(rejection.frame())["code"]
    else:
        outcome = message.__struct_config__.tag
    assert outcome == "malformed" or outcome == json.loads(text)["type"]
