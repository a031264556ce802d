import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.present import markup


@given(
    st.lists(st.sampled_from([*"*_~|`\\[]()<>#@:-\n\u202ea1 ", "everyone", "https://", "x.gg/y"]), max_size=12).map(
        "".join
    )
)
def test_a_name_stays_text(raw):
    shown = markup.safe(raw, 200)
    tokens = MarkdownIt("gfm-like").parseInline(f"x {shown}")[0].children
    assert {token.type for token in tokens} == {"text"}
    assert "".join(token.content for token in tokens).replace("\u200b", "").split() == [
        "x",
        *raw.replace("\u202e", "").split(),
    ]
    assert not re.search(r"@\w|<[@#:\w]|:/|\|\|", shown)
