import base64
import io
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from autograder.classroom.reports.safe_markdown import MAX_PICTURES, markdown_html

HOSTILE = [
    "<script>taken = 1</script>",
    "<img src=x onerror='taken = 1'>",
    "<img src='data:image/png;base64,AAAA' onerror='taken = 1'>",
    "<b onclick='taken = 1'>",
    "</div></article><style>body { display: none }</style>",
    "<iframe srcdoc='<script>taken = 1</script>'>",
    "[click](javascript:taken=1)",
    "[click](data:image/svg+xml,x)",
    "<form action=x><input name=y>",
    "![x](//example.invalid/tracker.png)",
    r"$\href{javascript:taken=1}{y}$",
    r"$\text{</math><img src=x onerror=taken=1>}$",
    r"$\style{position:fixed}{x}$",
    "<math><mtext><table><mglyph><style><!--</style><img title='--><img src=x onerror=taken=1>'>",
]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def picture(size=(40, 30), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, "navy").save(file, kind, **options)
    return file.getvalue()


def shown_pictures(html):
    return [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r';base64,([^"]+)"', html)]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*HOSTILE, "\n", "\n\n", "$", "$$", "`", "*", "[", "](", ")", "<", '"', "|"]), max_size=8)
)
def test_nothing_can_run_fetch_or_restyle(parts):
    parsed = Parsed(markdown_html("".join(parts)))
    assert not parsed.tags & {"script", "style", "iframe", "form", "input", "div", "mglyph"}
    for name, value in parsed.attributes:
        assert not name.startswith("on") and name not in ("style", "id", "class")
        assert name != "src" or value.startswith("data:image/")
        assert name != "href" or value.startswith("http")


@pytest.mark.parametrize(
    "text", ["a<b and c>d", "<script>alert(1)</script>", "<!-- my answer -->", "[1]: margin", "<div hidden>mine</div>"]
)
def test_text_that_looks_like_markup_stays_in_sight(text):
    assert Parsed(markdown_html(text)).text.strip() == text


def test_markdown_and_plain_tags_are_drawn():
    assert markdown_html("A *new* x<sub>i</sub>") == "<p>A <em>new</em> x<sub>i</sub></p>\n"


@pytest.mark.parametrize(
    "text",
    [
        r"so $\frac{a}{b}$",
        r"幅は$\frac{a}{b}$です",
        "so\n$$\nx\n=\n\\frac{a}{b}\n$$\nends",
        r"\(\frac{a}{b}\)",
        r"\[ \frac{a}{b} \]",
        "\\begin{align}\nx &= \\frac{a}{b} \\\\\n- y &= 1\n\\end{align}",
    ],
)
def test_a_formula_is_drawn_however_it_is_delimited(text):
    parsed = Parsed(markdown_html(text))
    assert "mfrac" in parsed.tags and not set(parsed.text) & set("$\\&")


@pytest.mark.parametrize("latex", [r"\frac{", r"\def\a{bb}\a", "{" * 3000])
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert f"<code>{latex}</code>" in markdown_html(f"${latex}$")


def test_code_is_not_taken_for_a_formula():
    assert Parsed(markdown_html("```\nre.match('\\(a\\)', '$$\n$$')\n```")).text == "re.match('\\(a\\)', '$$\n$$')\n\n"


@pytest.mark.parametrize(
    "markup",
    [
        "![](attachment:a.png)",
        '<img width=300 src="attachment:a.png">',
        f"![](data:image/png;base64,{base64.b64encode(picture()).decode()})",
    ],
    ids=["attached", "tag", "inline"],
)
def test_a_picture_and_the_text_after_it_are_shown(markup):
    html = markdown_html(f"{markup}\n\nTherefore.", {"a.png": picture()})
    assert [shown.size for shown in shown_pictures(html)] == [(40, 30)] and "Therefore." in html


def test_a_phones_photo_is_shrunk_and_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    html = markdown_html("![](attachment:a.jpg)", {"a.jpg": picture((4000, 3000), "JPEG", exif=exif)})
    assert [shown.size for shown in shown_pictures(html)] == [(1500, 2000)]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("![](C:/Users/me/photo.png)", "C:/Users/me/photo.png"),
        ("![](photo.png)", "not inside the notebook: photo.png"),
        ("![](attachment:damaged)", "cannot be shown"),
        ("![](attachment:a.png)" * 100, f"first {MAX_PICTURES}"),
    ],
    ids=["on a drive", "beside the notebook", "damaged", "too many"],
)
def test_a_picture_that_is_not_shown_is_said_to_be_there(text, notice):
    assert notice in markdown_html(text, {"a.png": picture(), "damaged": b"\x89PNG"})
