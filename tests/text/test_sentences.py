import pytest

from regulars.text.sentences import clauses, sentence_ends, sentences, split_sentences

SENTENCES = [
    "It costs $3.50.| Shall I order it?",
    'She said "no."| **Really?**| Yes',
    "See https://shop.example/a?b=1!| Or write to ann@shop.example.",
    "Your orders:|\n- B2005|  \r\n- B2006",
    "I found it; it has shipped.",
    "已发货。|他说“好的！”|还要吗？？|谢谢",
    "在吗?|B2005到哪了!!|急",
]


@pytest.mark.parametrize("marked", SENTENCES)
def test_sentences_are_split_with_no_text_lost(marked):
    assert split_sentences(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize("marked", SENTENCES)
def test_an_end_that_is_found_early_is_never_taken_back(marked):
    text = marked.replace("|", "")
    for length in range(len(text)):
        early = sentence_ends(text[:length])
        assert early == sentence_ends(text)[: len(early)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ok. I like tea; my son likes milk. ", ["I like tea;", "my son likes milk."]),
        ("好。", ["好。"]),
    ],
)
def test_a_search_gets_the_sentences_that_say_something(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "It was $1,250, |too much |but I paid. |Thanks",
        "I am allergic to nuts, milk and eggs, |sorry",
        "我对花生过敏|所以不要了，|谢谢",
        "[forgotten] |I like tea",
    ],
)
def test_clauses_are_split_with_no_text_lost(marked):
    assert clauses(marked.replace("|", "")) == marked.split("|")
