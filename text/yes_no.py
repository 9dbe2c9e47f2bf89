"""Recognise a message that is only a yes or a no. A model, if there is one, reads all others."""

from regulars.text.words import normalize_text

_LITERAL_YES = ("yes", "确认", "確認")
_YES = (*_LITERAL_YES, "yes please", "confirm", "confirmed", "i confirm", "确定", "是", "是的")
_NO = ("no", "no thanks", "no thank you", "不", "不要", "不用", "不用了", "不确认", "算了")
_OK = ("ok", "okay", "好", "好的")
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def bare_answer(text: str) -> bool | None:
    """Return True for a bare yes, False for a bare no, and None for anything else, like "yes?"."""
    return _ANSWERS.get(_normalized(text))


def is_bare_ok(text: str) -> bool:
    """Whether `text` is just "ok", which agrees to a question but may only acknowledge a remark."""
    return _normalized(text) in _OK


def is_the_word_yes(text: str) -> bool:
    """Whether `text` is exactly "yes" or its Chinese counterpart 确认, and not another synonym."""
    return _normalized(text) in _LITERAL_YES


def _normalized(text: str) -> str:
    return normalize_text(text).replace(",", "").rstrip(" !").removesuffix(".").removesuffix("。")
