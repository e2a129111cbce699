from hypothesis import given
from hypothesis import strategies as st

from app.drawing.text import Ink, Line, width_of, wrap_spans

words = st.text(st.sampled_from("ab 漢é"), min_size=1, max_size=12)


@given(st.lists(st.tuples(words, st.sampled_from(Ink)), min_size=1, max_size=8), st.integers(2, 30))
def test_wrapping_keeps_every_letter_in_its_ink(spans, width):
    def letters(spans):
        return [(letter, ink) for text, ink in spans for letter in text if letter != " "]

    lines = wrap_spans(spans, width, most=200)
    assert letters(span for line in lines for span in line) == letters(spans)
    assert all(width_of(Line(line).plain) <= width for line in lines)


def test_wrapping_breaks_at_spaces_and_says_when_there_was_more():
    spans = [("Wren ", Ink.PARTY), ("hits the Wyvern very hard indeed", Ink.PLAIN)]
    assert [Line(line).plain for line in wrap_spans(spans, 12, most=2)] == ["Wren hits", "the Wyvern …"]
