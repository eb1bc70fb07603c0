"""Turning a text file's bytes into the letters that its author saw."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from core.refusals import Refusal
from core.spreadsheets.faults import Question, quoted
from core.spreadsheets.limits import check_cells

# UTF-32 comes first, because its mark begins with UTF-16's.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# What Excel writes as plain "CSV" around the world, and on older Macs and DOS.
CODE_PAGES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250 (Central European)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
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
LATIN_CODE_PAGES = ["cp1250", "cp1254", "cp1257", "mac_roman", "cp850"]
# Western text never has these: a run of accents, a symbol or an accented capital inside a word, or a rare sign.
NOT_LATIN = re.compile(
    r"(?<![a-zA-Z])[^\x00-\x7f\s‘’“”«»–—…]{4}|[^\x00-\x7f\s]{6}"
    r"|[a-z](?<!Mc)[ŠŒŽÀ-ÖØ-Þ]"
    r"|[a-zA-Z][£¥§©«»¿¡¯±¹³¼½¾‚„†‡‰‹›][a-zà-ÿ]"
    r"|[£¥¯¹³¼¾†‡‰][a-zà-ÿ]{2}"
    r"|[\x80-\x9fŸƒˆ˜¤¦¨¬¸\u2500-\u259f]"
)
# Turkish and Baltic letters show in Windows-1252 as Icelandic ones, or as French accents before Baltic endings.
TURKISH_OR_BALTIC = re.compile(r"[ÐÝÞðýþ]|âj|[îûë][a-z]{1,12}(?:a|as|is|ai|ys)\b")
ICELANDIC = re.compile(r"[ÓÚóú]")
SAVE_AS_UTF8 = "Save it as “CSV UTF-8” or as xlsx."


def decode(data: bytes, answer: str = "") -> tuple[str, str]:
    """The text, and a note for the user if its encoding had to be worked out. `answer` is one of `CODE_PAGES`."""
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding), ""
        except UnicodeError:
            raise Refusal("unreadable", f"The file is damaged, or is not text. {SAVE_AS_UTF8}") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeError):
        return data.decode(), ""
    # Detectors misjudge a few accents in a short file, so by far the commonest code page gets the first try.
    if not answer:
        check_cells(data.count(b"\n"))
        with suppress(UnicodeError):
            return "".join(map(_western_line, data.splitlines(keepends=True))), ""
    encoding = answer or _code_page(data)
    note = f"The text was read as {CODE_PAGES[encoding]}. Do names look wrong? {SAVE_AS_UTF8}"
    return data.decode(encoding, "replace"), note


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
    text = _latin(line, "cp1252")
    if any(TURKISH_OR_BALTIC.search(name) and not ICELANDIC.search(name) for name in re.split(r"[,;\t|]", text)):
        raise UnicodeError("cp1252")
    return text


def _latin(data: bytes, encoding: str) -> str:
    text = data.decode(encoding)
    if NOT_LATIN.search(text):
        raise UnicodeError(encoding)
    return text


def _code_page(data: bytes) -> str:
    # Headings and numbers would drown out the few words that tell one code page from another.
    words = dict.fromkeys(word for word in re.split(rb"[,;\t\r\n]", data) if not word.isascii())
    sample = b", ".join(list(words)[:200])
    likely = []
    for encoding in LATIN_CODE_PAGES:
        with suppress(UnicodeError):
            _latin(sample, encoding)
            likely.append(encoding)
    if not likely:
        matches = from_bytes(sample, cp_isolation=list(CODE_PAGES))
        likely = [match.encoding for match in matches if match.chaos == matches[0].chaos]
    if not likely:
        raise Refusal("unreadable", f"The file's text is in an encoding that cannot be told. {SAVE_AS_UTF8}")
    if len(likely) == 1 and likely[0] not in LATIN_CODE_PAGES:
        return likely[0]
    # A few Latin letters fit several code pages, and only the reader knows which spelling is the name.
    spellings: dict[str, str] = {}
    for encoding in ["cp1252", *likely]:
        spellings.setdefault(sample.decode(encoding, "replace"), encoding)
    choices = {encoding: quoted(_differing(text, list(spellings))) for text, encoding in spellings.items()}
    question = "The file does not say which encoding it has. Which spelling is right?"
    raise Question("which_encoding", question, "encoding", choices)


def _differing(text: str, readings: list[str]) -> str:
    """Only the names that another code page spells differently, since a quotation has room for just a few."""
    shared = set.intersection(*(set(reading.split(", ")) for reading in readings))
    return ", ".join(name for name in text.split(", ") if name not in shared) or text
