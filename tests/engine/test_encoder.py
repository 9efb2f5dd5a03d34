from io import BytesIO
from itertools import accumulate

import av
import numpy as np
import pytest

from patrec.engine.encoder import _pictures, add_video_stream, encode
from patrec.engine.frame import Frame
from patrec.look import QUALITIES, THEMES, Quality

SMALL = Quality(214, 120, 30)  # like a draft, its width is no multiple of 16
WHOLE = [(0, 0, SMALL.width, SMALL.height)]


def decoded(packets, quality=SMALL):
    with av.open(BytesIO(), "w", format="mp4") as container:
        encoder = add_video_stream(container, quality).codec_context
        encoder.open()
        decoder = av.CodecContext.create("h264", "r")
        decoder.extradata = encoder.extradata
    return [frame for packet in packets for frame in decoder.decode(av.Packet(packet.data))]


def greys(packets):
    return [int(picture.to_ndarray()[0, 0]) for picture in decoded(packets)]


def flat(color, quality=SMALL):
    return np.full((quality.height, quality.width, 4), [*bytes.fromhex(color[1:]), 255], np.uint8)


def from_bt709(y, u, v):
    y, u, v = (y - 16) / 219, (u - 128) / 224, (v - 128) / 224
    return 255 * np.array([y + 1.5748 * v, y - 0.1873 * u - 0.4681 * v, y + 1.8556 * u]).clip(0, 1)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_flat_colours_survive(theme):
    for color in (theme.background, theme.ink, theme.focus, theme.good, theme.bad, *theme.classes):
        (picture,) = decoded(encode([Frame(flat(color), WHOLE, 1)], SMALL))
        yuv = [np.frombuffer(plane, np.uint8)[30 * plane.line_size + 50] for plane in picture.planes]
        assert np.abs(from_bt709(*map(int, yuv)) - flat(color)[0, 0, :3]).max() <= 2, color


def test_converting_only_the_damage_gives_the_same_pictures():
    def frames(whole):
        random, pixels = np.random.default_rng(1), flat("#111418")
        yield Frame(pixels, WHOLE, 1)
        for left, top, right, bottom in [(16, 32, 64, 48), (208, 112, 214, 120), (0, 0, 16, 120)]:
            pixels[top:bottom, left:right, :3] = random.integers(0, 256, (bottom - top, right - left, 3))
            yield Frame(pixels, WHOLE if whole else [(left, top, right, bottom)], 1)

    patched, afresh = (
        np.array([picture.to_ndarray().astype(int) for picture, _ in _pictures(frames(whole), SMALL, 1)])
        for whole in (False, True)
    )
    assert len(patched) == 4
    assert np.abs(patched - afresh).max() <= 1  # FFmpeg rounds the last rows of a box in another way


def hold_then_change():
    pixels = flat("#000000")
    yield Frame(pixels, WHOLE, 1)
    yield Frame(pixels, [], 39)
    pixels[:] = 255
    yield Frame(pixels, WHOLE, 20)


def test_a_hold_starts_on_time_and_is_repeated_twice_a_second():
    packets = encode(hold_then_change(), SMALL)
    assert list(accumulate((packet.frames for packet in packets), initial=0)) == [0, 15, 30, 40, 55, 59, 60]
    assert greys(packets) == pytest.approx([16, 16, 16, 235, 235, 235], abs=1)
    assert [packet.is_keyframe for packet in packets] == [True] + 5 * [False]


def test_a_constant_rate_encodes_every_frame():
    packets = encode(hold_then_change(), SMALL, constant_rate=True)
    assert [packet.frames for packet in packets] == 60 * [1]
    assert greys(packets) == pytest.approx(40 * [16] + 20 * [235], abs=1)


@pytest.mark.parametrize(("name", "level"), [("draft", 30), ("720p", 31), ("1080p", 42), ("4k", 52)])
def test_profile_and_level_are_ones_that_hardware_decodes(name, level):
    with av.open(BytesIO(), "w", format="mp4") as container:
        codec = add_video_stream(container, QUALITIES[name]).codec_context
        codec.open()
        profile, _, declared = codec.extradata[5:8]  # after the start code and the unit's type
    assert profile in (77, 100)  # Main or High
    assert declared <= level
