from shoal.model.geometry import Box, encloses, overlap
from shoal.writers.canvas_layout import Frame, lay_out

SIDE = 100  # cards


def test_five_thousand_frames_each_hold_their_cards_and_keep_apart():
    cards = {str(n): Box(n % SIDE * 200, n // SIDE * 100, 188, 88) for n in range(SIDE**2)}
    framed = lay_out(cards, [Frame(str(n), [str(n), str(n + 1)]) for n in range(0, SIDE**2, 2)])
    assert len(framed.frames) == 5000
    for name, box in framed.frames:
        assert encloses(box, framed.cards[name])
        assert encloses(box, framed.cards[str(int(name) + 1)])
    reaching = []  # a sweep from left to right
    for box in sorted(box for _, box in framed.frames):
        reaching = [other for other in reaching if other.x + other.width > box.x]
        assert not any(overlap(box, other) for other in reaching)
        reaching.append(box)
