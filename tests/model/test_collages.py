from shoal.model.cards import Card
from shoal.model.collages import MOMENTS_KEPT, Piece


def test_playback_shows_a_piece_where_it_was():
    piece = Piece("c", "i").moved(2, Card(0, 0)).moved(4, Card(9, 9)).moved(5, None)
    assert [piece.card_at(step) for step in range(1, 6)] == [
        None,
        Card(0, 0),
        Card(0, 0),
        Card(9, 9),
        None,
    ]


def test_a_latched_card_overrides_its_earlier_states():
    latched = Card(9, 9, latched=True)
    piece = Piece("c", "i").moved(2, Card(0, 0)).moved(4, latched)
    assert {piece.card_at(step) for step in range(6)} == {latched}


def test_a_long_history_keeps_the_arrival_and_the_latest_moments():
    piece = Piece("c", "i")
    for step in range(100):
        piece = piece.moved(step, Card(step, 0))
    assert (len(piece.moments), piece.card_at(0), piece.card) == (
        MOMENTS_KEPT,
        Card(0, 0),
        Card(99, 0),
    )
