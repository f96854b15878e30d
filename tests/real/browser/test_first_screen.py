"""A callable's first sentence is on the first screen, although each form has a signature."""

import json

import pytest

from real.browser import chromium

OPTIONS = (
    "out: Tensor | None = None, dtype: torch.dtype | None = None, layout: torch.layout | None = None, "
    "device: torch.device | str | int | None = None, pin_memory: bool | None = False, "
    "requires_grad: bool | None = False"
)
#: The tallest stack among PyTorch's best-known pages has these four forms.
FORMS = [
    f"({low}high: int, size: Sequence[int], *, {generator}{OPTIONS}) -> Tensor"
    for generator in ("", "generator: Generator | None, ")
    for low in ("", "low: int, ")
]
SENTENCE = "Returns a tensor filled with random integers."
VECTORS = [f"{kind}SparseIntVect" for kind in "Int Long UInt ULong Bit Byte Word Real".split()]


@pytest.fixture(scope="module")
def browser():
    with chromium.browser() as running:
        yield running


@pytest.fixture
def open_page(project, browser):
    def run(forms, **values):
        project.write("s.yaml", json.dumps({"overloads": {"tensors.randint": forms}}))
        page_text = ".. overloads:: tensors.randint"
        built = project.build(page_text, overloads_schemas=["s.yaml"], **values)
        page = chromium.new_page(browser, viewport={"width": 1280, "height": 800})
        page.goto((built.out / "index.html").as_uri())
        return page

    return run


@pytest.mark.parametrize(
    ("theme", "typehints"),
    [("pydata_sphinx_theme", "description"), ("furo", "signature"), ("alabaster", "signature")],
)
def test_the_first_sentence_is_within_800_pixels(open_page, theme, typehints):
    forms = [{"signature": form, "doc": SENTENCE} for form in FORMS]
    page = open_page(forms, html_theme=theme, autodoc_typehints=typehints)
    assert page.locator("dt.sig:visible").count() == 4
    sentence = page.get_by_text(SENTENCE).bounding_box()
    assert sentence["y"] + sentence["height"] <= 800


@pytest.mark.parametrize("count", [2, 8])
def test_the_other_forms_take_one_line(open_page, count):
    forms = [{"signature": f"(a: {name}, b: {name})", "doc": name} for name in VECTORS[:count]]
    line = open_page(forms).locator("p.overloads-others")
    font_size = line.evaluate("line => parseFloat(getComputedStyle(line).fontSize)")
    assert line.bounding_box()["height"] < 2 * font_size
