from shoal.editor.camera import Camera
from shoal.editor.tools.gesture import Pointer
from shoal.editor.tools.reshaping import LEAST_HEIGHT, LEAST_WIDTH, Reshaping, corner_at
from shoal.model.cards import Card

CARD = Card(100, 100, 200, 100)


def reshaped(start, end):
    camera, done = Camera(width=0, height=0, zoom=2), []
    Reshaping(
        camera, Pointer(*start), CARD, corner_at(CARD, camera, Pointer(*start)), done.append
    ).finish(Pointer(*end))
    return done


def test_a_corner_follows_the_pointer_while_the_opposite_one_stays():
    assert reshaped((602, 398), (702, 438)) == [Card(100, 100, 250, 120)]
    assert reshaped((200, 200), (100, 180)) == [Card(50, 90, 250, 110)]


def test_a_card_cannot_be_turned_inside_out():
    assert reshaped((200, 200), (900, 900)) == [
        Card(300 - LEAST_WIDTH, 200 - LEAST_HEIGHT, LEAST_WIDTH, LEAST_HEIGHT)
    ]


def test_away_from_the_corners_it_moves_and_a_click_changes_nothing():
    assert reshaped((400, 200), (440, 220)) == [Card(120, 110, 200, 100)]
    assert reshaped((200, 200), (200, 200)) == []
