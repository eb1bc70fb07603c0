"""Turning a text file's bytes into the letters that its author saw."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from accounts.refusals import Refusal

# UTF-32 comes first, because its mark begins with UTF-16's.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# What Excel writes as plain "CSV" in other parts of the world, and on older Macs and DOS.
OTHER_CODE_PAGES = {
    "cp1250": "Windows-1250 (Central European)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS Latin",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
    "cp950": "Big5 (Chinese)",
}
LATIN_CODE_PAGES = ["cp1250", "mac_roman", "cp850"]
# Western text never has these: a run of accents, a symbol or an accented capital inside a word, or a rare sign.
NOT_LATIN = re.compile(
    r"[^\x00-\x7f\s‘’“”«»–—…]{4}"
    r"|[a-z][ŠŒŽŸÀ-ÖØ-Þ]"
    r"|[a-zA-Z][£¥§©«»¿¡¯±¹³¼½¾‚„†‡‰‹›][a-zà-ÿ]"
    r"|[£¥¯¹³¼¾†‡‰][a-zà-ÿ]{2}"
    r"|[\x80-\x9fƒˆ˜¤¦¨¬¸\u2500-\u259f]"
)
SAVE_AS_UTF8 = "Save it as “CSV UTF-8” or as xlsx."


def decode(data: bytes) -> tuple[str, str]:
    """The text, and a note for the user if its encoding had to be worked out."""
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding), ""
        except UnicodeError:
            raise Refusal("unreadable", f"The file is damaged, or is not text. {SAVE_AS_UTF8}") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeError):
        return data.decode(), ""
    # Detectors misjudge a few accents in a short file, so by far the commonest code page gets the first try.
    with suppress(UnicodeError):
        lines = [_western_line(line) for line in data.splitlines(keepends=True)]
        return "".join(lines), ""
    encoding = _other_code_page(data)
    name = OTHER_CODE_PAGES.get(encoding, "Windows-1252")
    return data.decode(encoding, "replace"), f"The text was read as {name}. Do names look wrong? {SAVE_AS_UTF8}"


def _wide_encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _western_line(line: bytes) -> str:
    """Line by line, since a file that was added to in two programs can hold both encodings."""
    with suppress(UnicodeError):
        return line.decode()
    return _latin(line, "cp1252")


def _latin(data: bytes, encoding: str) -> str:
    text = data.decode(encoding)
    if NOT_LATIN.search(text):
        raise UnicodeError(encoding)
    return text


def _other_code_page(data: bytes) -> str:
    # Headings and numbers would drown out the few words that tell one code page from another.
    words = dict.fromkeys(word for word in re.split(rb"[,;\t\r\n]", data) if not word.isascii())
    sample = b" ".join(list(words)[:200])
    latin = []
    for encoding in LATIN_CODE_PAGES:
        with suppress(UnicodeError):
            text = _latin(sample, encoding)
            latin.append((sum(letter.islower() for letter in text), encoding))
    if latin:
        return max(latin, key=lambda candidate: candidate[0])[1]
    best = from_bytes(sample, cp_isolation=["cp1252", *OTHER_CODE_PAGES]).best()
    if best is None:
        raise Refusal("unreadable", f"The file's text is in an encoding that cannot be told. {SAVE_AS_UTF8}")
    return best.encoding
