"""The message catalogue: every text that code shows to a customer or to staff.

`data/` has one file for each language, and `data/README.md` explains the format.
"""

from regulars.text.locales.files import SOURCE, shipped
from regulars.text.locales.language import Language, Translations
from regulars.text.locales.message import Message, message_of
from regulars.text.locales.values import Chosen, Commas, Either, Money, Number

__all__ = [
    "SOURCE",
    "Chosen",
    "Commas",
    "Either",
    "Language",
    "Message",
    "Money",
    "Number",
    "Translations",
    "message_of",
    "shipped",
]
