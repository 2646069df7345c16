"""The door to the message tables, en.py and zh.py."""

import os
import re
from functools import cache, lru_cache
from importlib import import_module
from string import Formatter
from typing import Any

from wcwidth import wcswidth

from ..errors import choose
from .numbers import PROSE

LANGUAGES = ("en", "zh")
_CLOSERS = "，。；：、）！？”"
_WORD = r"[!-\xff]+"  # a range of Chinese characters would take milliseconds to compile
_WEIGHT = rf"[wb] = (?:\([^()]{{1,40}}\)|{_WORD})[,.;]?"  # "w = (1, 2)" is not broken
_CHUNK = re.compile(rf" *[（“]?(?:{_WEIGHT}|{_WORD}|.)[{_CLOSERS}]*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


class Words:
    """say("key", n=2): numbers and vectors are written out, and {n:#step} gives "2 steps"."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        module = import_module(f".{lang}", __package__)
        self.table: dict[str, str] = module.MESSAGES
        self.help: dict[str, str] = getattr(module, "HELP", {})

    def __call__(self, key: str, /, **values: Any) -> str:
        parts = []
        for text, name, spec, _ in _parsed(self.table[key]):
            parts.append(text)
            if name and spec:
                parts.append(f"{values[name]} {spec[1:]}{'' if values[name] == 1 else 's'}")
            elif name:
                parts.append(label(values[name]))
        return "".join(parts)

    def join(self, *sentences: str) -> str:
        return self("space").join(filter(None, sentences))


_words = cache(Words)


def words(lang: str | None = None) -> Words:
    lang = lang or os.environ.get("PERCEPTRON_TRACE_LANG") or "en"
    return _words(choose("The language", re.split("[-_]", str(lang).lower())[0], LANGUAGES))


def label(value: Any) -> str:
    """A value on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", str(value) if isinstance(value, bool) else PROSE.write(value))


def width(text: str) -> int:
    return len(text) if text.isascii() else int(wcswidth(text))


@lru_cache(64)
def wrap(text: str, columns: int = 80, indent: str = "") -> str:
    """Break at spaces and between Chinese characters, which are two columns wide."""
    if width(text) <= columns:
        return text
    lines, used = [""], 0
    for chunk in _CHUNK.findall(text):
        if used and used + width(chunk) > columns:
            lines.append("")
            chunk, used = indent + chunk.lstrip(), 0
        lines[-1] += chunk
        used += width(chunk)
    return "\n".join(lines)
