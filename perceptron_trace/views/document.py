"""A page of headings, paragraphs, tables and pictures, as Markdown, HTML or LaTeX."""

import base64
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from .formats import Table, escape, paragraph, render
from .svg import Picture
from .words import Words


class Heading(NamedTuple):
    text: str


class Working(NamedTuple):
    """Lines that keep their breaks and their spaces."""

    text: str


class Figure(NamedTuple):
    name: str
    picture: Picture


class Html(NamedTuple):
    """Markup of our own, which only the HTML page gets."""

    markup: str


Block = str | Heading | Working | Figure | Html | Table


def asset(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def document(
    title: str,
    blocks: Iterable[Block],
    format: str,
    say: Words,
    links: dict[str, str] | None = None,
) -> str:
    """`links` says where a Markdown page finds its figures. Without one, a figure is embedded."""
    body = "\n\n".join(filter(None, (_block(block, format, say, links or {}) for block in blocks)))
    title = escape(title, format)
    if format == "markdown":
        return f"# {title}\n\n{body}\n"
    if format == "html":
        return (
            f'<!doctype html>\n<html lang="{say.lang}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{title}</title>\n<style>\n{asset('page.css')}</style>\n</head>\n"
            f"<body>\n<h1>{title}</h1>\n{body}\n</body>\n</html>\n"
        )
    chinese = re.search("[\u2e80-\u9fff]", title + body)
    return (
        ("% !TeX program = xelatex\n" if chinese else "")
        + f"\\documentclass[11pt]{{{'ctexart' if chinese else 'article'}}}\n"
        "\\usepackage[a4paper,margin=2cm]{geometry}\n\\usepackage{longtable,array}\n"
        "\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{6pt}\n\\pagestyle{empty}\n"
        f"\\begin{{document}}\n\\section*{{{title}}}\n\n{body}\n\n\\end{{document}}\n"
    )


def _block(block: Block, format: str, say: Words, links: dict[str, str]) -> str:
    if isinstance(block, str):
        return paragraph(block, format)
    if isinstance(block, Heading):
        shapes = {"markdown": "## {}", "html": "<h2>{}</h2>", "latex": "\\subsection*{{{}}}"}
        return shapes[format].format(escape(block.text, format))
    if isinstance(block, Html):
        return block.markup if format == "html" else ""
    if isinstance(block, Working):
        lines = block.text.split("\n")
        if format == "html":
            return "<pre>" + "\n".join(escape(line, format) for line in lines) + "</pre>"
        return "\n".join("    " + line for line in lines)
    if isinstance(block, Figure):
        if format == "html":
            return f"<figure>{block.picture}</figure>"
        link = links.get(block.name) or (
            "data:image/svg+xml;base64," + base64.b64encode(block.picture.encode()).decode()
        )
        return f"![{say('plot.' + block.name)}]({link})"
    text = "".join(render(block, format, say, full=block.whole))
    if format == "html":
        return text.replace("<table>", '<div class="table"><table>').replace(
            "</table>", "</table></div>"
        )
    return _ruled(text, len(block.columns)) if format == "latex" else text


def _ruled(table: str, columns: int) -> str:
    """A table that runs over pages, with boxes to write in."""
    share = f"{min(0.98 / columns, 0.16):.3f}"
    box = r">{\centering\arraybackslash}p{\dimexpr" + share + r"\linewidth-2\tabcolsep}|"
    start = "\\renewcommand{\\arraystretch}{1.35}\n"
    start += f"\\begin{{longtable}}[l]{{|*{{{columns}}}{{{box}}}}}\n\\hline"
    table = table.replace("\\\\\n\\hline", "\\\\").replace("\\\\\n", "\\\\ \\hline\n")
    table = re.sub(r"\\begin\{tabular\}\{\w*\}\n\\hline", lambda _: start, table)
    table = table.replace("\\\\ \\hline\n", "\\\\ \\hline\\endhead\n", 1)
    return table.replace("\\end{tabular}", "\\end{longtable}")
