"""What is left of a typed secret in a page source."""

import pytest
from trees import android, seen

from twinrun.collector.config.secrets import Secrets
from twinrun.collector.config.settings import Secret
from twinrun.collector.screens.frames import frame_of


def scrubbed(secrets, text):
    return frame_of(secrets.scrub(seen(android(text)))).shown[0].text


@pytest.mark.parametrize(
    ("shown", "left"),
    [
        ("/in?p=Zq7%7EKx%28w%21Plm*Vt9+rB", "/in?p={password}"),
        ("Zq7~Kx(w", "{password?}"),
        ("ZQ7KXWPLMVT9RB", "{password?}"),
        (
            "You typed Zq7~Kx(w!Plm*Vt9 r in this form, which is wrong",
            "You typed {password?} in this form, which is wrong",
        ),
        ("Zq7~K…", "{password?}"),
        ("Your password is wrong", "Your password is wrong"),
    ],
)
def test_no_telling_part_is_left(monkeypatch, shown, left):
    monkeypatch.setenv("PASSWORD", "Zq7~Kx(w!Plm*Vt9 rB")
    secrets = Secrets()
    secrets.reveal("password", Secret(env="PASSWORD"))
    assert scrubbed(secrets, shown) == left


def test_a_label_that_resembles_the_password_stays(monkeypatch):
    monkeypatch.setenv("PASSWORD", "Password1")
    secrets = Secrets()
    secrets.add("password", "Password1")
    assert scrubbed(secrets, "Password") == "Password"
    secrets.reveal("password", Secret(env="PASSWORD"))
    assert [scrubbed(secrets, text) for text in ("Password", "Password1")] == ["Password", "{password}"]


@pytest.mark.parametrize(
    ("secret", "row", "hidden"),
    [
        ("739184", [*"739184"], True),
        ("4539148803436467", ["4539", "1488", "0343", "6467"], True),
        ("+14155550134", ["(415)", "555", "0134"], True),
        ("1234", [*"12345"], False),
        ("7391", ["$17", "39", "12 left"], False),
    ],
)
def test_a_secret_that_is_drawn_in_pieces_is_hidden(secret, row, hidden):
    secrets = Secrets()
    secrets.add("pin", secret)
    shown = frame_of(secrets.scrub(seen(android("Code", row)))).shown
    assert [element.text for element in shown] == ["Code", *(["{pin?}"] * len(row) if hidden else row)]
