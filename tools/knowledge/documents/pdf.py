"""The text of a PDF, page by page, with its wrapped lines joined again."""

import logging
import re
import unicodedata
from io import BytesIO
from itertools import pairwise

from pypdf import PdfReader

from regulars.memory.language.words import HAN
from regulars.storage.errors import InputError
from regulars.tools.knowledge.documents.sections import QUESTION, Block, Heading, size

log = logging.getLogger(__name__)

_NEW_ITEM = re.compile(
    rf"{QUESTION}|(?:A|Answer|答|回答) ?\d*[:：]|[•●▪·*-] |[•●▪]|\d+[.)] |\d+、"
    r"|[一二三四五六七八九十]+、|第.{1,4}[条章]|[（(][\d一二三四五六七八九十]+[)）]"
)
_CHINESE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
# Fonts give ligatures for "fi", and radicals for the Chinese characters that look the same.
_LOOKALIKE = re.compile("[\u2f00-\u2fdf\ufb00-\ufb06]")


def pdf_blocks(data: bytes, stem: str) -> list[Block]:
    # pypdf warns of every flaw that it works round.
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    reader = PdfReader(BytesIO(data))
    # A PDF that only forbids editing opens with the empty password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise InputError("The PDF is encrypted. Save a copy without its password.")
    pages = {number: page.extract_text() for number, page in enumerate(reader.pages, 1)}
    blank = [str(number) for number, text in pages.items() if not text.strip()]
    if len(blank) == len(pages):
        raise InputError("The PDF has no text, so it is probably scanned. Run OCR on it first.")
    if blank:
        log.warning("%s has no text on p. %s. If scanned, run OCR first.", stem, ", ".join(blank))
    blocks: list[Block] = []
    for number, text in pages.items():
        if text.strip():
            blocks += [Heading(1, f"{stem[:80]}, p. {number}"), *_paragraphs(text)]
    return blocks


def _paragraphs(text: str) -> list[str]:
    text = _LOOKALIKE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    lines = [line.strip() for line in text.splitlines()]
    full = 0.75 * max(map(size, lines))
    found = lines[:1]
    for before, line in pairwise(lines):
        wrapped = size(before) >= full or line[:1].islower()
        if before and line and wrapped and not _NEW_ITEM.match(line):
            tight = _CHINESE.search(before[-1] + line[0]) or re.search(r"\w-$", before)
            found[-1] += line if tight else f" {line}"
        else:
            found.append(line)
    return found
