"""The debugger's commands: a line of text in, text out, and no I/O.

A command's docstring is its help: the usage, two spaces, and what it does.
"""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from ..analysis.readouts import Meaningless, require
from ..cases import Case
from ..errors import InputError
from ..training.run import HasRun, Run
from ..training.settings import from_one
from ..views import explain, formats, provenance, summary, tables, terminal
from ..views.numbers import Style
from ..views.words import words, wrap
from .conditions import FIELDS, Expression, Mistyped, unknown
from .cursor import Cursor, Stop, parting

ALIASES = {
    "s": "step", "rs": "back", "reverse-step": "back", "n": "next", "rn": "reverse-next",
    "c": "continue", "rc": "reverse-continue", "p": "print", "l": "list", "h": "help", "?": "help",
    "q": "quit", "exit": "quit",
}  # fmt: skip
_VALUES = Style(17, 40, most=None)


class Session:
    """A debugger that scripts can drive. `position` is the number of steps done.

    >>> from perceptron_trace import load, train
    >>> session = Session(train(load("three-points")))
    >>> _ = session.execute("until loss == 0")
    >>> session.position, session.execute("print w")
    (12, 'w = (-1, 4)')
    """

    def __init__(self, trace: HasRun, lang: str | None = None) -> None:
        self.cursor, self.say = Cursor(trace.run, trace.timelines), words(lang)
        self.stops: dict[int, Stop] = {}
        self.displays: dict[int, Expression] = {}
        self._numbers = count(1)
        self.commands: dict[str, Callable[[str], str]] = {
            name[3:].replace("_", "-"): getattr(self, name)
            for owner in reversed(type(self).__mro__)
            for name in vars(owner)
            if name.startswith("do_")
        }

    @property
    def position(self) -> int:
        return self.cursor.position

    @property
    def run(self) -> Run:
        return self.cursor.run

    @property
    def step(self) -> Any:
        """The step that the cursor rests on, or None at the start."""
        return self.run.step(self.position - 1) if self.position else None

    def execute(self, line: str) -> str:
        """Follow one command. A mistake gets a hint, and changes nothing."""
        name, rest, *_ = *line.strip().split(None, 1), "", ""
        name = ALIASES.get(name.lower(), name.lower())
        try:
            if not name or name.startswith("#"):
                return ""
            if name in self.commands and not (name in FIELDS and re.match("[=!<>]", rest)):
                return self.commands[name](rest)
            if name in FIELDS or not re.fullmatch(r"[a-z_-]+", name):
                return self.do_print(line)
            raise unknown("no_command", name, [*self.commands, *FIELDS])
        except Mistyped as error:
            problem = self.say(error.key, **error.values)
        except Meaningless as error:
            problem = self.say("debug.meaningless", what=error.what)
        except InputError as error:
            problem = str(error)
        except KeyboardInterrupt:
            problem = self.say("debug.interrupted", step=self.position)
        return wrap(problem)

    def _usage(self, name: str) -> Mistyped:
        return Mistyped("usage", usage=self._help(name)[0])

    def _whole(self, text: str, low: int, high: int) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise Mistyped("range", text=text[:40], low=low, high=high)
        return int(text)

    def _count(self, text: str) -> int:
        return self._whole(text, 1, 10**12) if text else 1

    def _expression(self, text: str, command: str) -> Expression:
        if not text:
            raise self._usage(command)
        expression = Expression(text)
        self.cursor.value(expression, self.position or min(1, self.run.length))  # fail early
        return expression

    def _written(self, value: Any) -> str:
        if value is None:
            return self.say("debug.undefined")
        return str(value) if isinstance(value, bool) else _VALUES.write(value)

    def _stopped(self, *reasons: str) -> str:
        say, run, at = self.say, self.run, self.position
        lines = list(map(wrap, reasons))
        if at:
            lines.append(explain.layout(explain.working(self.step, say, brief=True)))
        if at == 0 or run.segment(at).branch.at == at:
            weights = summary.weights_text(run.state(at, lossless=True), say)
            lines.append(wrap(say("debug.forked_here" if at else "debug.start", weights=weights)))
        lines += self._displayed()
        if at == run.length:
            lines.append(wrap(say("debug.end", ending=summary.ending(run, say))))
        return "\n".join(lines)

    def _displayed(self) -> list[str]:
        return [
            f"{number}: {expression.text} = {self._written(self.cursor.value(expression))}"
            for number, expression in self.displays.items()
            if self.position or expression.steady
        ]

    def _table(self, table: formats.Table) -> str:
        return "".join(formats.render(table, "text", self.say))

    # Moving

    def do_step(self, text: str) -> str:
        """step [N]  Go forward one visit, or N."""
        self.cursor.go(self.position + self._count(text))
        return self._stopped()

    def do_back(self, text: str) -> str:
        """back [N]  Go back one visit, or N."""
        self.cursor.go(self.position - self._count(text))
        return self._stopped()

    def do_next(self, text: str) -> str:
        """next [N]  Go forward to the next update."""
        self.cursor.go_by_updates(self._count(text))
        return self._stopped()

    def do_reverse_next(self, text: str) -> str:
        """reverse-next [N]  Go back to the previous update."""
        self.cursor.go_by_updates(-self._count(text))
        return self._stopped()

    def _seek(self, forward: bool) -> str:
        reasons = []
        for number in self.cursor.seek(self.stops, forward):
            expression, watch = self.stops[number]
            if watch:
                old, new = (self.cursor.value(expression, self.position - k) for k in (1, 0))
                change = {"old": self._written(old), "new": self._written(new)}
                reasons.append(
                    self.say("debug.changed", number=number, text=expression.text, **change)
                )
            else:
                reasons.append(self.say("debug.breakpoint", number=number, text=expression.text))
        return self._stopped(*reasons)

    def do_continue(self, text: str) -> str:
        """continue  Run on to a breakpoint, a watched change or the end."""
        if text:
            raise self._usage("continue")
        return self._seek(forward=True)

    def do_reverse_continue(self, text: str) -> str:
        """reverse-continue  The same, backwards."""
        if text:
            raise self._usage("reverse-continue")
        return self._seek(forward=False)

    def do_finish(self, text: str) -> str:
        """finish  Go to the end of the epoch."""
        self.cursor.finish()
        return self._stopped()

    def do_until(self, text: str) -> str:
        """until COND  Go to the next visit where the condition holds."""
        stop, following = self._condition(text, "until"), self.position + 1
        if following <= self.run.length and self.cursor.value(stop.expression, following):
            self.cursor.go(following)
        elif not self.cursor.seek({0: stop}, forward=True):
            return self._stopped(self.say("debug.never", text=stop.expression.text))
        return self._stopped()

    def do_goto(self, text: str) -> str:
        """goto N|start|end|epoch N  Jump to a step, or to an epoch's first."""
        match text.lower().split():
            case ["start"]:
                self.cursor.go(0)
            case ["end"]:
                self.cursor.go(self.run.length)
            case ["epoch", epoch]:
                self.cursor.go(self.run.epoch_start(self._whole(epoch, 1, self.run.epochs) - 1) + 1)
            case [step] | ["step", step]:
                self.cursor.go(self._whole(step, 0, self.run.length))
            case _:
                raise self._usage("goto")
        return self._stopped()

    # Stopping

    def _condition(self, text: str, command: str) -> Stop:
        if found := re.fullmatch(r"(sample|epoch|step) +(\w+)", text):
            most = {"sample": len(self.run.data), "epoch": self.run.epochs, "step": self.run.length}
            text = f"{found[1]} == {self._whole(found[2], 1, most[found[1]])}"
        elif text.isdecimal():
            text = f"step == {self._whole(text, 1, self.run.length)}"
        elif found := re.fullmatch(r"case +([^=!in].*)", text):
            signs = re.sub(r"[(), ]", "", found[1])
            if signs not in [case.value for case in Case]:
                raise Mistyped("cases", names=" ".join(case.value for case in Case))
            expression = self._expression(f'case == "{signs}"', command)
            expression.needs_update = signs[1] != signs[0] and self.run.model.rule.tie == "mistake"
            return Stop(expression)
        return Stop(self._expression(text, command))

    def _add(self, stop: Stop) -> str:
        number = next(self._numbers)
        self.stops[number] = stop
        return self._describe(number)

    def _describe(self, number: int) -> str:
        if number in self.displays:
            return self.say("debug.display", number=number, text=self.displays[number].text)
        expression, watch = self.stops[number]
        line = self.say(
            "debug.watch" if watch else "debug.breakpoint", number=number, text=expression.text
        )
        return line + self.say("debug.at_updates") * (expression.steady and not watch)

    def do_break(self, text: str) -> str:
        """break COND  Stop where it holds; also: break sample 3, break case +0."""
        return self._add(self._condition(text, "break")) if text else self.do_info("")

    def do_watch(self, text: str) -> str:
        """watch EXPR  Stop where its value changes."""
        return self._add(Stop(self._expression(text, "watch"), watch=True))

    def do_info(self, text: str) -> str:
        """info  List the breakpoints, watches and displays."""
        numbers = sorted({*self.stops, *self.displays})
        return "\n".join(map(self._describe, numbers)) or self.say("debug.no_stops")

    def do_delete(self, text: str) -> str:
        """delete [N ...]  Remove those that info numbers so, or all."""
        known = {str(number): number for number in sorted({*self.stops, *self.displays})}
        doomed = text.replace(",", " ").split() or list(known)
        if missing := [number for number in doomed if number not in known]:
            raise Mistyped("no_stop", text=missing[0][:40])
        for number in doomed:
            self.stops.pop(known[number], None)
            self.displays.pop(known[number], None)
        return self.say("debug.deleted", numbers=", ".join(doomed)) if doomed else self.do_info("")

    # Looking

    def do_print(self, text: str) -> str:
        """print EXPR  Show a value. w or b alone does too."""
        expression = self._expression(text, "print")
        return f"{expression.text} = {self._written(self.cursor.value(expression))}"

    def do_display(self, text: str) -> str:
        """display [EXPR]  Show a value at every stop."""
        if text:
            expression = self._expression(text, "display")
            self.displays[number := next(self._numbers)] = expression
            return "\n".join(self._displayed()) or self._describe(number)
        return "\n".join(self._displayed()) or self.do_info("")

    def do_list(self, text: str) -> str:
        """list [N]  Show the steps around the cursor, or around step N."""
        middle = self._whole(text, 0, self.run.length) if text else self.position
        first = max(1, middle - 4)
        table = tables.run_table(self.run, self.say, steps=(first, first + 8))
        rows, here = table.rows, self.position
        table.columns = [column._replace(legend="") for column in table.columns]
        table.rows = lambda a, b: (
            [f"> {row[0]}" if row[0] == here else row[0], *row[1:]] for row in rows(a, b)
        )
        return self._table(table)

    def do_where(self, text: str) -> str:
        """where  Say where the cursor is."""
        run, at = self.run, self.position
        place = self.say(
            "debug.where", timeline=self.cursor.timelines.index(run) + 1, step=at, steps=run.length,
            epoch=self.step.epoch if at else 0, epochs=run.epochs, update=run.updates_before(at),
            updates=len(run.marks),
        )  # fmt: skip
        return self._stopped(place)

    def do_explain(self, text: str) -> str:
        """explain  Work this step through in full."""
        return str(self.step.explain(self.say.lang)) if self.position else self._stopped()

    def do_loss(self, text: str) -> str:
        """loss  Show the loss here, point by point."""
        return self._table(tables.run_table(self.run, self.say, "loss", self.position))

    def do_plot(self, text: str) -> str:
        """plot  Draw the data, the boundary and the current point."""
        return terminal.sketch(self.run, self.position, self.say)

    def do_why(self, text: str) -> str:
        """why w|w[0]|b  Show which samples and steps made this value."""
        require(self.run, "why", "online")
        found = re.fullmatch(r"b|w(?:\[(\d+)\])?", name := text.replace(" ", "") or "w")
        if not found:
            raise self._usage("why")
        part: int | slice = -1 if name == "b" else slice(-1)
        if found[1]:
            part = self._whole(found[1], 0, len(self.run.data.columns) - 1)
        return self._table(provenance.why(self.run, self.position, part, name, self.say))

    # What if

    def do_fork(self, text: str) -> str:
        """fork w=.. b=.. rate=.. order=..  Train on from here with these changed."""
        before, *pairs = re.split(r"\b(w|b|rate|order|seed) *[= ] *(?![-+*/] )", text)
        if before.strip():
            raise self._usage("fork")
        changes: dict[str, Any] = {}
        for name, given in zip(pairs[::2], pairs[1::2]):
            given = given.strip().rstrip(",")
            if name == "seed":
                changes[name] = self._whole(given, 0, 2**63)
            elif name == "order" and given == "shuffle":
                changes[name] = given
            else:
                value = self.cursor.value(self._expression(given, "fork"))
                listed = value if isinstance(value, list) else [value]
                changes[name] = listed if name == "w" else value
                if name == "order":
                    changes[name] = from_one(listed, len(self.run.data))
        self.cursor.fork(changes)
        return self._timeline(self.run, "debug.forked")

    def _timeline(self, run: Run, key: str = "debug.timeline") -> str:
        say, timelines, branch = self.say, self.cursor.timelines, run.branch
        origin = say("debug.original")
        if branch.parent:
            changes = dict(branch.changes)
            if isinstance(changes.get("order"), list):
                changes["order"] = [index + 1 for index in changes["order"]]
            listed = ", ".join(f"{name} = {self._written(v)}" for name, v in changes.items())
            parent = timelines.index(branch.parent) + 1
            origin = say(
                "debug.origin", parent=parent, step=branch.at, changes=listed or say("same")
            )
        final = run.state(run.length, lossless=True)
        end = say(
            "debug.ends", outcome=say(f"outcome.{run.outcome}"), steps=run.length,
            updates=len(run.marks), weights=summary.weights_text(final, say),
            wrong=final.misclassified,
        )  # fmt: skip
        marker = " *" if run is self.run and key == "debug.timeline" else ""
        return explain.layout(
            [say(key, number=timelines.index(run) + 1, origin=origin) + marker, end]
        )

    def _numbered(self, text: str) -> Run:
        return self.cursor.timelines[self._whole(text, 1, len(self.cursor.timelines)) - 1]

    def do_timelines(self, text: str) -> str:
        """timelines  List the run and its forks; * is the current one."""
        return "\n".join(map(self._timeline, self.cursor.timelines))

    def do_switch(self, text: str) -> str:
        """switch N  Move to timeline N, at the same step."""
        self.cursor.switch(self._numbered(text))
        return self.do_where("")

    def do_diff(self, text: str) -> str:
        """diff N  Show where timeline N parts from this one, and how each ends."""
        runs = self.run, self._numbered(text)
        at = parting(*runs)
        lines = [self.say("debug.part", step=at) if at else self.say("debug.alike")]
        for run in runs:
            lines.append(self._timeline(run))
            if at and at <= run.length:
                lines.append(
                    explain.layout(explain.working(run.step(at - 1), self.say, brief=True))
                )
        return "\n".join(lines)

    # Help

    def _help(self, name: str) -> tuple[str, str]:
        usage, _, does = (self.commands[name].__doc__ or name).partition("  ")
        return usage, self.say.help.get(name, does)

    def do_help(self, text: str) -> str:
        """help [COMMAND|conditions]  Show this list, or a part of it."""
        topic = ALIASES.get(text, text)
        conditions = wrap(self.say("debug.conditions", names=", ".join(FIELDS)))
        if topic == "conditions":
            return conditions
        if topic and topic not in self.commands:
            raise unknown("no_command", topic, [*self.commands, "conditions"])
        lines = []
        for name in [topic] if topic else self.commands:
            usage, does = self._help(name)
            short = next((f" ({alias})" for alias, full in ALIASES.items() if full == name), "")
            lines.append(wrap(f"{usage + short:<32}  {does}", indent=" " * 34))
        takes_one = re.search("COND|EXPR", lines[0]) and topic
        return "\n".join([*lines, conditions] if takes_one else lines)
