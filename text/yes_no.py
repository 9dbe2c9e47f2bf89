"""A message that is nothing but a yes or a no. It is all that code reads while a model works."""

from regulars.text.words import normalize_text

_THE_WORD = ("yes", "确认", "確認")
_YES = (*_THE_WORD, "yes please", "confirm", "confirmed", "i confirm", "确定", "是", "是的")
_NO = ("no", "no thanks", "no thank you", "不", "不要", "不用", "不用了", "不确认", "算了")
_OK = ("ok", "okay", "好", "好的")
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def bare_answer(text: str) -> bool | None:
    """True for a bare yes, False for a bare no, and None for anything else, such as "yes?"."""
    return _ANSWERS.get(_words(text))


def is_bare_ok(text: str) -> bool:
    """Whether it is an "ok", which agrees to a question but may only acknowledge a statement."""
    return _words(text) in _OK


def is_the_word_yes(text: str) -> bool:
    return _words(text) in _THE_WORD


def _words(text: str) -> str:
    return normalize_text(text).replace(",", "").rstrip(" !").removesuffix(".").removesuffix("。")
