"""The command line's grammar and its --help."""

import argparse
import re
from collections.abc import Sequence
from typing import Any

from .data.builtin import NAMES
from .training.multiclass import RIVALS
from .training.rule import STOPS, TIES
from .views.columns import NOTATIONS
from .views.formats import FORMATS
from .views.tables import ROWS
from .views.words import LANGUAGES

COMMANDS = {
    "run": ("train, and print every step", [
        "three-points",
        "lab --w 1,1 --b 1 --rows updates",
        "three-points --rows loss --steps 12",
        "iris --classes setosa,versicolor --features 1,3 -o steps.csv",
    ]),
    "debug": ("walk through a run, forwards and back", [
        "three-points", 'three-points -c "until loss == 0" -c loss',
    ]),
    "report": ("make a lesson with a step player (.html) or without (.md)", [
        "lab -o lab.html", "ink-blots --lang zh -o blots.md",
    ]),
    "plot": ("draw the boundary, a filmstrip or the curves, as SVG", [
        "three-points --step 12 -o step12.svg", "lab --kind curves -o loss.svg",
    ]),
    "sweep": ("compare start weights and sample orders", [
        "lab --start 1,1,1 --orders all", "lab --start 1,1,1 --start -5,-4,1 --plot answers.svg",
    ]),
    "separability": ("prove that a line separates the data, or that none does", ["xor", "lab"]),
    "worksheet": ("write a problem and its key", [
        "three-points -o sheet.html", "--exercise 7 --updates 5-6 --zero-score -o sheet.tex",
    ]),
    "mark": ("find the first wrong step in students' answers", [
        "three-points answer.csv", "week3 handed-in -o marks",
    ]),
}  # fmt: skip
FLAG: dict[str, Any] = {"action": "store_true"}


def items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,，]", text) if item.strip()]


def numbers(text: str) -> list[str]:
    return re.sub(r"[][(),，]", " ", text).split()


def pair(text: str) -> tuple[int, int | None]:
    if not (found := re.fullmatch(r"(\d{1,18})(?:(\.\.|[-:,])(\d{0,18}))?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number or a range such as 3-12")
    return int(found[1]), int(found[3]) if found[3] else None if found[2] else int(found[1])


def _data(parser: argparse.ArgumentParser, optional: bool) -> None:
    about = f"a data file, - for standard input, a saved trace, or one of: {', '.join(NAMES)}"
    parser.add_argument("data", metavar="DATA", help=about, nargs="?" if optional else None)
    add = parser.add_argument_group(
        "reading data (columns go by name, or by number from 1)"
    ).add_argument
    add("--label", metavar="COLUMN", help="the label (default: one named so, or the last)")
    add("--features", metavar="A,B,3-5", type=items, help="the features (default: the rest)")
    add("--classes", metavar="A,B", type=items, help="keep only the rows of these classes")
    add("--positive", metavar="CLASS", help="the class that is +1")
    add("--drop-missing", **FLAG, help="leave out rows with a missing value")
    add("--standardize", **FLAG, help="rescale each feature to mean 0 and deviation 1")
    add("--encoding", help="such as gbk (default: detected)")
    add("--decimal", metavar="MARK", help="the decimal mark, . or , (default: detected)")


def _training(parser: argparse.ArgumentParser, kinds: bool) -> None:
    add = parser.add_argument_group("training").add_argument
    add("--w", "-w", metavar="1,1", help="start weights (default: zeros); classes apart with ;")
    add("--b", "-b", metavar="0", type=numbers, help="start bias (default: 0)")
    add("--rate", help="learning rate, such as 0.1 or 1/3 (default: 1)")
    add("--order", metavar="3,1,2", help="samples to visit, from 1; or: shuffle")
    add("--seed", help="seed for shuffled orders")
    add("--max-epochs", metavar="N", type=int, help="the cap (default: 1000)")
    add("--epochs", metavar="N", type=int, help="run exactly this many, whatever happens")
    add("--float", "--no-exact", dest="exact", action="store_false", help="compute in floats")
    if kinds:
        add("--batch", **FLAG, help="gradient descent on the whole loss")
        add("--multiclass", **FLAG, help="a weight vector for each class")
        add("--rivals", choices=RIVALS, help="classes that --multiclass corrects (default: top)")
    add = parser.add_argument_group("a textbook's conventions").add_argument
    add("--tie", choices=TIES, help="what a score of 0 is (default: mistake)")
    add("--margin", help="update whenever y(w.x + b) is at most this")
    add("--no-bias", dest="learn_bias", action="store_false", help="keep b at its start")
    add("--restart", **FLAG, help="go back to the first sample after each update")
    add("--stop", choices=STOPS, help="after a clean epoch (default), or n correct visits in a row")


def _own(name: str, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lang", choices=LANGUAGES, help="the language (default: PERCEPTRON_TRACE_LANG, or en)")
    if name != "debug":
        add("-o", "--output", metavar="PATH", help="write here; the suffix chooses the format")
    if name in ("run", "sweep", "separability"):
        add("--format", choices=FORMATS, help="(default: text, or by the suffix of -o)")
        add("--full", **FLAG, help="do not shorten the text to the screen")
    if name in ("worksheet", "mark"):
        add("--per", choices=("update", "visit"), help="what a row is (default: update)")
    if name == "run":
        add("--rows", choices=ROWS, metavar="KIND", help=f"{', '.join(ROWS)} (default: visits)")
        add("--steps", metavar="3-12", type=pair, help="a range of steps; for loss, one step")
        add("--columns", metavar="A,B", help="such as step,x,score,after,loss")
        add("--notation", metavar="NAME", help=f"one or two of: {', '.join(NOTATIONS)}")
        add("--test", metavar="FILE", help="report the accuracy on a second file")
        add("--save", metavar="FILE", help="save the trace, to open with any command")
    elif name == "debug":
        add("-c", "--command", dest="commands", action="append", metavar="COMMANDS",
            help="run these, apart with ; and leave")  # fmt: skip
    elif name == "report":
        add("--format", choices=("html", "markdown"), help="(default: by the suffix of -o)")
    elif name == "plot":
        add(
            "--kind",
            choices=("boundary", "filmstrip", "curves"),
            help="(default: boundary, or curves with over two features)",
        )
        add(
            "--step",
            metavar="N",
            type=int,
            help="draw the state after this step (default: the end)",
        )
    elif name == "sweep":
        add(
            "--start",
            "--starts",
            dest="starts",
            action="append",
            metavar="W1,W2,B",
            help="may be repeated",
        )
        add("--orders", help='all, a count of random ones, or lists such as "1,2,3;3,2,1"')
        add("--plot", metavar="FILE", help="also draw the answers, as SVG")
    elif name == "worksheet":
        add(
            "--format",
            choices=("markdown", "html", "latex", "csv"),
            help="(default: by the suffix of -o; csv for a class)",
        )
        add("--lines", metavar="N", type=int, help="rows in the blank table")
        add("--class-list", metavar="FILE", help="a sheet for each name, in the folder -o")
        add = parser.add_argument_group("making up the data, in place of DATA").add_argument
        add("--exercise", metavar="SEED", help="any text; with --class-list, it joins each name")
        add("--points", metavar="N", type=int, help="samples (default: 4)")
        add("--dimensions", metavar="N", type=int, help="features (default: 2)")
        add("--updates", metavar="4-8", type=pair, help="the fewest and the most (default: 4-8)")
        add("--largest", metavar="N", type=int, help="the largest coordinate (default: 5)")
        add("--inseparable", dest="separable", action="store_false", help="end in a cycle")
        add("--zero-score", **FLAG, help="have a score of 0 after the first visit")
        add("--all-cases", **FLAG, help="have all six sign cases")
    elif name == "mark":
        add("answers", metavar="ANSWERS", help="a file or a folder; DATA may be a class's folder")
        add("--any-order", **FLAG, help="accept any misclassified point at each update")


def _examples(lines: Sequence[str]) -> str:
    return "examples:\n" + "\n".join(f"  perceptron-trace {line}" for line in lines)


def add_options(name: str, parser: argparse.ArgumentParser) -> None:
    _data(parser, optional=name == "worksheet")
    if name != "separability":
        _training(parser, kinds=name in ("run", "debug", "report", "plot"))
    _own(name, parser)


def parse(argv: Sequence[str]) -> dict[str, Any]:
    """Only the options that were given, so that the defaults stay in the functions."""
    plain = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        "perceptron-trace",
        description="Learn the perceptron by seeing every step.",
        epilog=_examples([f"{name} {lines[0]}" for name, (_, lines) in COMMANDS.items()]),
        formatter_class=plain,
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (does, lines) in COMMANDS.items():
        command = commands.add_parser(
            name, help=does, description=does[0].upper() + does[1:] + ".", formatter_class=plain,
            usage=f"%(prog)s DATA{' ANSWERS' * (name == 'mark')} [options]",
            epilog=_examples([f"{name} {line}" for line in lines]),
            argument_default=argparse.SUPPRESS, allow_abbrev=False,
        )  # fmt: skip
        if name in argv[:1]:
            add_options(name, command)
    joined: list[str] = []
    for word in argv:  # argparse would take -5,-4 for an option
        if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"--?[a-z-]+", joined[-1]):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return vars(parser.parse_args(joined or ["--help"]))
