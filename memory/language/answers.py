"""A message that is nothing but a yes or a no. It is all that code reads while a model works."""

from regulars.memory.language.words import plain

_YES = (
    "yes",
    "yes please",
    "confirm",
    "confirmed",
    "i confirm",
    "确认",
    "確認",
    "确定",
    "是",
    "是的",
)
_NO = ("no", "no thanks", "no thank you", "不", "不要", "不用", "不用了", "不确认", "算了")
_ANSWERS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def bare_answer(text: str) -> bool | None:
    """True for a bare yes, False for a bare no, and None for anything else, such as "yes?"."""
    words = plain(text).replace(",", "").rstrip(" !").removesuffix(".").removesuffix("。")
    return _ANSWERS.get(words)
