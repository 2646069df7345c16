"""The perceptron-trace command: arguments in, text out."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Sequence
from errno import EINVAL, EPIPE
from typing import Any

from .analysis.readouts import require
from .arguments import numbers, pair, parse
from .data import builtin
from .data.dataset import Dataset
from .data.files import load
from .errors import InputError
from .output import refuse_overwrite
from .results import Printable
from .trace import Trace, traced
from .training import storage
from .training.loop import Interrupted
from .training.rule import Rule
from .training.settings import from_one
from .views import summary
from .views.formats import format_of, with_line_end
from .views.words import words, wrap

_READING = ("label", "features", "classes", "drop_missing", "encoding", "decimal")
_TRAINING = (
    "w",
    "b",
    "rate",
    "order",
    "seed",
    "max_epochs",
    "epochs",
    "positive",
    "exact",
    "rivals",
)
_RULE = ("tie", "margin", "learn_bias", "restart", "stop")
_MAKING = ("points", "dimensions", "updates", "largest", "separable", "zero_score", "all_cases")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        command = Command(parse(sys.argv[1:] if argv is None else argv))
        getattr(command, command.options["command"])()
        sys.stdout.flush()
        return command.status
    except (InputError, OSError) as error:
        # A reader such as head has seen enough. Windows reports that as EINVAL.
        if isinstance(error, OSError) and error.errno in (EPIPE, EINVAL) and not error.filename:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"perceptron-trace: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _columns(given: Iterable[str]) -> list[str | int]:
    """Names stay; numbers and ranges, which count from 1, become indices."""
    found: list[str | int] = []
    for column in given:
        if re.fullmatch(r"\d{1,4}(-\d{1,4})?", column):
            first, last = pair(column)
            if not 1 <= first <= (last or 0):
                raise InputError(f"There is no column {column}: they count up from 1.")
            found += range(first - 1, last or 0)
        else:
            found.append(column)
    return found


def _order(text: str, count: int) -> list[int]:
    return from_one([int(n) if n.isdecimal() and len(n) < 19 else n for n in numbers(text)], count)


class Command:
    def __init__(self, options: dict[str, Any]) -> None:
        self.options, self.say, self.status = options, words(options.get("lang")), 0
        self.output: str | None = options.get("output")
        inputs = [
            options[key] for key in ("data", "test", "answers", "class_list") if options.get(key)
        ]
        outputs = self.given("output", "save", "plot").values()
        for path in outputs:
            refuse_overwrite(path, inputs)
        if len(set(map(os.path.abspath, outputs))) < len(outputs):
            raise InputError("Two outputs have the same name. Give each its own.")

    def given(self, *names: str) -> dict[str, Any]:
        return {name: self.options[name] for name in names if name in self.options}

    def refuse(self, names: Iterable[str], why: str) -> None:
        if extra := self.given(*names):
            raise InputError(f"{why}, so these options do not apply: {', '.join(extra)}.")

    # What to work on

    def saved(self) -> Trace | None:
        name = self.options["data"]
        if name in builtin.NAMES or not (os.path.isfile(name) and storage.is_saved(name)):
            return None
        self.refuse([*_READING, "standardize"], "A saved trace holds its data")
        return Trace.open(name)

    def read(self, name: str) -> Dataset:
        reading = self.given(*_READING)
        if "features" in self.options:
            reading["features"] = _columns(reading["features"])
        if "label" in self.options:
            reading["label"] = _columns([reading["label"]])[0]
        return load(name, **reading)

    def dataset(self) -> Dataset:
        data = self.read(self.options["data"])
        return data.standardized() if "standardize" in self.options else data

    def training(self, count: int) -> dict[str, Any]:
        arguments = self.given(*_TRAINING)
        several = bool(self.given("multiclass", "rivals"))
        if several:
            self.refuse(["batch"], "--multiclass visits one sample at a time")
            arguments = {"kind": "multiclass", "rivals": "top"} | arguments
        elif "batch" in self.options:
            arguments["kind"] = "batch"
        if "w" in arguments:
            w = arguments["w"]
            arguments["w"] = list(map(numbers, w.split(";"))) if several else numbers(w)
        if len(arguments.get("b", ())) == 1:
            arguments["b"] = arguments["b"][0]
        if arguments.get("order", "shuffle") != "shuffle":
            arguments["order"] = _order(arguments["order"], count)
        if rule := self.given(*_RULE):
            arguments["rule"] = Rule(**rule)
        return arguments

    def trace(self) -> Trace:
        if (trace := self.saved()) is not None:
            self.refuse(
                [*_TRAINING, *_RULE, "batch", "multiclass"], "A saved trace is trained already"
            )
            return trace
        data = self.dataset()
        try:
            return traced(data, lang=self.say.lang, **self.training(len(data)))
        except Interrupted as interrupt:
            self.status = 130
            return Trace(interrupt.run)

    # Where it goes

    def tell(self, *lines: str, aside: bool = False) -> None:
        print("\n".join(map(wrap, lines)), file=sys.stderr if aside else sys.stdout)

    def emit(self, pieces: Iterable[str], format: str) -> None:
        if (
            format != "text"
            and isinstance(sys.stdout, io.TextIOWrapper)
            and not sys.stdout.isatty()
        ):
            sys.stdout.reconfigure(encoding="utf-8")  # what these formats declare or expect
            if format == "csv" and _is_new_file(sys.stdout):
                sys.stdout.write("\ufeff")
        sys.stdout.writelines(with_line_end(pieces))

    def show(self, result: Printable, **options: Any) -> str:
        """Print or write a table. Returns its format."""
        format = self.options.get("format") or format_of(self.output or "", "text")
        if self.output:
            result.table(format, lang=self.say.lang, path=self.output, **options)
        else:
            self.emit(
                result.pieces(format, self.say.lang, self.options.get("full"), **options), format
            )
        return str(format)

    def wrote(self, *paths: str | None, aside: bool = False) -> None:
        for path in filter(None, paths):
            self.tell(self.say("saved", path=path), aside=aside)

    # The commands

    def run(self) -> None:
        trace, say = self.trace(), self.say
        if "save" in self.options:
            trace.save(self.options["save"])
        table = self.given("rows", "steps", "columns", "notation")
        if table.get("rows") == "loss" and "steps" in table:
            table["steps"] = table["steps"][1]
        notes = []
        if "test" in self.options:
            test = self.read(self.options["test"])
            notes.append(summary.accuracy_line(trace.run, test, table.get("rows", ""), say))
        format = self.show(trace, **table)
        aside = format != "text" and not self.output
        if self.output or format == "csv":
            notes[:0] = [*summary.setting(trace.run, say), *summary.verdict(trace.run, say)]
        if notes:
            self.tell(*notes, aside=aside)
        self.wrote(self.output, self.options.get("save"), aside=aside)

    def debug(self) -> None:
        from .debugger.shell import debug

        trace = self.trace()
        commands: Iterable[str] | None = None
        if "commands" in self.options:
            commands = ";".join(self.options["commands"]).split(";")
        elif not sys.stdin.isatty():
            if isinstance(sys.stdin, io.TextIOWrapper):
                sys.stdin.reconfigure(errors="replace")
            commands = (line.lstrip("\ufeff") for line in sys.stdin)
        debug(trace, commands, self.say.lang)

    def report(self) -> None:
        page = self.trace().report(self.options.get("format"), lang=self.say.lang, path=self.output)
        if not self.output:
            self.emit([page], "markdown")
        self.wrote(self.output)

    def plot(self) -> None:
        picture = self.trace().plot(lang=self.say.lang, **self.given("kind", "step"))
        if self.output:
            picture.save(self.output)
        else:
            self.emit([picture], "svg")
        self.wrote(self.output)

    def sweep(self) -> None:
        from .experiments import sweep

        saved = self.saved()
        data = self.dataset() if saved is None else saved.data
        arguments = self.training(len(data))
        if "starts" in self.options:
            arguments["starts"] = list(map(numbers, ";".join(self.options["starts"]).split(";")))
        if (orders := self.options.get("orders", "all")) != "all":
            count = orders.isdecimal() and len(orders) < 19
            arguments["orders"] = (
                int(orders) if count else [_order(o, len(data)) for o in orders.split(";")]
            )
        elif "orders" in self.options:
            arguments["orders"] = orders
        elif "starts" not in arguments:
            raise InputError(
                "Say what to vary: --start 1,1,1 (again for more), --orders all, or both."
            )
        if saved is not None:
            arguments = _inherited(saved, arguments)
        result = sweep(data, **arguments)
        if "plot" in self.options:
            result.plot(lang=self.say.lang).save(self.options["plot"])
        format = self.show(result)
        self.wrote(
            self.output, self.options.get("plot"), aside=format != "text" and not self.output
        )

    def separability(self) -> None:
        from .experiments import separability

        saved = self.saved()
        self.show(
            separability(self.dataset() if saved is None else saved.data, **self.given("positive"))
        )
        self.wrote(self.output)

    def worksheet(self) -> None:
        from .classroom.classes import hand_out, read_names
        from .classroom.exercises import exercise
        from .classroom.worksheets import Worksheet, worksheet

        options = self.options
        if options.get("data"):
            self.refuse([*_MAKING, "exercise"], "DATA is given")
        elif not self.given("exercise", "class_list"):
            raise InputError("Give DATA, or --exercise SEED or --class-list FILE to make some up.")
        else:
            self.refuse([*_READING, "standardize"], "No file is read")
        if not self.output:
            raise InputError("The sheet and the key are separate files. Name the sheet with -o.")
        trace = self.trace() if options.get("data") else None
        format = options.get("format") or format_of(
            self.output, "csv" if "class_list" in options else "markdown"
        )

        def make(student: str) -> Worksheet:
            look: dict[str, Any] = self.given("per", "lines") | {
                "format": format,
                "lang": self.say.lang,
                "student": student,
            }
            if trace is not None:
                return worksheet(trace, **look)
            wanted = {
                k.replace("dimensions", "features"): v for k, v in self.given(*_MAKING).items()
            }
            training = self.training(wanted.get("points", 4))
            seed = " ".join(filter(None, [options.get("exercise"), student]))
            return worksheet(exercise(seed, **wanted, **training), **look, **training)

        if "class_list" in options:
            names = read_names(options["class_list"])
            hand_out(names, make, self.output)
            sheets, keys = (os.path.join(self.output, part) for part in ("sheets", "keys"))
            self.tell(self.say("class.made", count=len(names), sheets=sheets, keys=keys))
        else:
            self.wrote(*make("").save(self.output))

    def mark(self) -> None:
        from .classroom.classes import class_table, hand_back, mark_all
        from .views.formats import render

        key, answers = self.options["data"], self.options["answers"]
        if key in builtin.NAMES or not os.path.isdir(key):
            key = self.trace().run
        else:
            self.refuse(
                [*_READING, *_TRAINING, *_RULE, "standardize"], "The keys hold their settings"
            )
        how = {"per": self.options.get("per"), "any_order": "any_order" in self.options}
        results = list(mark_all(answers, key, self.say, **how))
        if os.path.isdir(answers):
            self.emit(
                render(class_table(results, self.say, on_screen=True), "text", self.say), "text"
            )
        elif results[0].mark is None:
            raise InputError(results[0].problem)
        else:
            print(results[0].mark.feedback(self.say.lang))
        if folder := self.output or (
            os.path.isdir(answers) and os.path.abspath(answers) + "-marked"
        ):
            hand_back(results, self.say, folder)
            self.wrote(os.path.join(folder, "marks.csv"), os.path.join(folder, "feedback"))


def _is_new_file(stream: io.TextIOWrapper) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except io.UnsupportedOperation:
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def _inherited(saved: Trace, arguments: dict[str, Any]) -> dict[str, Any]:
    """A sweep keeps the settings of a saved trace, other than those that it is given or varies."""
    run = saved.timelines[0]
    require(run, "sweep", "online")
    kept = {
        name: getattr(run.settings, name)
        for name in ("rate", "max_epochs", "epochs", "exact", "rule")
    }
    if "starts" not in arguments:
        kept |= {"w": run.settings.start[:-1], "b": run.settings.start[-1]}
    if "orders" not in arguments:
        kept |= {"order": run.settings.order, "seed": run.settings.seed}
    return kept | arguments
