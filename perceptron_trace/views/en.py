"""The English wording. It is all ASCII, so that any console can show it."""

MESSAGES = {
    # Punctuation and small words
    "space": " ",
    "semicolon": "; ",
    "stop": ".",
    "yes": "yes",
    "no": "no",
    "same": "same",
    "range": "{low} to {high}",
    "saved": "Wrote {path}",
    "progress": "Training: epoch {epochs}, {updates:#update}. Ctrl-C stops.",
    "weights": "w = {w}, b = {b}",
    "weights.class": "class {name}: w = {w}, b = {b}",
    # The setting
    "data.size": "{rows:#row}, {features:#feature}",
    "data.names": " ({names})",
    "data.source": "{name}: {rest}",
    "data.left_out": "left out: {names}",
    "data.incomplete": "{count:#row} with missing values dropped",
    "data.other_classes": "{count:#row} of other classes dropped",
    "data.skipped": "{count:#line} of title or comment skipped",
    "data.label": "label: {name}",
    "data.classes": "classes: {names}",
    "data.signed": "+1 and -1 as given",
    "data.mapping": '"{positive}" is +1, "{negative}" is -1',
    "data.scaled": "Standardized: x became (x - {means}) / {spreads}.",
    "start": "Start: {weights}; rate {rate}; {order}.",
    "start.fork": "Forked after step {step}: {weights}; rate {rate}; {order}.",
    "start.floats": "Computed in floats.",
    "order.given": "samples in order",
    "order.shuffle": "shuffled each epoch (seed {seed})",
    "order.list": "order {order}",
    "rule": "Rule: {parts}.",
    "rule.tie.mistake": "update when y(w.x + b) <= 0, so a score of 0 is a mistake",
    "rule.tie.positive": "update on a wrong prediction, and a score of 0 predicts +1",
    "rule.tie.negative": "update on a wrong prediction, and a score of 0 predicts -1",
    "rule.margin": "update when y(w.x + b) <= {margin}, the margin",
    "rule.predict.positive": "a score of 0 predicts +1",
    "rule.predict.negative": "a score of 0 predicts -1",
    "rule.rivals.top": (
        "when a sample's class leads by at most {margin}, correct it and its best rival"
    ),
    "rule.rivals.all": (
        "when a sample's class leads by at most {margin}, correct it and every such rival"
    ),
    "rule.batch": "one update per epoch, summed over those points",
    "rule.frozen": "b is frozen",
    "rule.restart": "after an update, a new epoch starts from the first sample",
    "rule.streak": "stop once every sample is correct in a row",
    # The verdict
    "outcome.converged": "converged",
    "outcome.cycle": "cycle",
    "outcome.limit": "limit",
    "outcome.interrupted": "interrupted",
    "end.converged": "Converged: epoch {epochs} made no update.",
    "end.streak": "Converged: {count:#visit} in a row made no update.",
    "end.cycle": "Cycle: from epoch {start}, the weights repeat every {period:#epoch}.",
    "end.limit": "Not converged: stopped at the limit of {epochs:#epoch}.",
    "end.fixed": "Stopped after {epochs:#epoch} as asked; the last one still updated.",
    "end.interrupted": "Interrupted after {epochs:#epoch}.",
    "end.wrong": "Points still wrong: {wrong} of {total}.",
    "end.weights": "Final weights: {weights}.",
    "end.counts": "{updates:#update} in {epochs:#epoch} ({visits:#visit}).",
    "end.counts.batch": "{updates:#update} in {epochs:#epoch}.",
    "end.advice": (
        "More epochs may or may not help. To know, ask separability(data), or run: "
        "perceptron-trace separability DATA"
    ),
    "end.more": "More epochs may or may not help: raise max_epochs (--max-epochs) to see.",
    "end.unvisited": "The order never visits the points that are still wrong.",
    "proof.floats": (
        "In floats a repeat may come from rounding, so it proves nothing about the data."
    ),
    "proof.sum": "The updates of one period, each y(x, 1), sum to zero:",
    "proof.sum.frozen": "The updates of one period, each y x, sum to zero:",
    "proof.long": "{terms} = 0, where z is a sample's {z}",
    "proof.inseparable": (
        "A separating line would score every term above 0, and so their sum too. So the data is "
        "not separable."
    ),
    "proof.frozen": (
        "With b frozen, this proves only that no line through the origin separates the data."
    ),
    "proof.multiclass": (
        "The updates of one period sum to zero, so no weights at all can put every sample's own "
        "class ahead."
    ),
    "proof.multiclass.frozen": (
        "The updates of one period sum to zero. With b frozen, this rules out only weights with "
        "no bias."
    ),
    "test": "Test on {name}: {right} of {total} right, accuracy {accuracy}{which}.",
    "test.pocket": ", with the pocket's weights",
    "test.averaged": ", with the averaged weights",
    "test.dropped": "{count:#row} of it left out, as the options ask.",
    # Columns
    "column.step": "step",
    "column.epoch": "epoch",
    "column.sample": "i",
    "column.x": "x",
    "column.y": "y",
    "column.t": "t",
    "column.a": "a",
    "column.error": "t-a",
    "column.before": "before",
    "column.after": "after",
    "column.before.class": "before, {name}",
    "column.after.class": "class {name}",
    "column.w_before": "w before",
    "column.b_before": "b before",
    "column.w_after": "w after",
    "column.b_after": "b after",
    "column.score": "score",
    "column.scores": "scores",
    "column.yn": "y*score",
    "column.lead": "lead",
    "column.case": "case",
    "column.updated": "updated",
    "column.loss": "loss",
    "column.wrong": "wrong",
    "column.samples": "misclassified",
    "column.gradient": "gradient",
    "column.meaning": "meaning",
    "column.visits": "visits",
    "column.updates": "updates",
    "column.counts": "misclassified",
    "column.term": "term",
    "column.alpha": "alpha",
    "column.held": "visits held",
    "column.answer": "answer (w), b",
    "column.outcome": "outcome",
    "column.runs": "runs",
    "column.start": "start",
    "column.order": "order",
    "column.first": "first {name}",
    "column.quantity": "quantity",
    "column.value": "value",
    "column.adds": "adds",
    "column.steps": "at steps",
    "column.convention": "convention",
    "legend.sample": "i: the sample.",
    "legend.point": "x is written as {form}.",
    "legend.t": "t: the target, 0 or 1.",
    "legend.a": "a: the output.",
    "legend.before": "before: {shape}.",
    "legend.after": "Weights read {shape}.",
    "legend.same": "after: {shape}, or same with no update.",
    "legend.score": "score: w.x + b.",
    "legend.yn": "y*score: y(w.x + b).",
    "legend.normalized": "score: the weights times this x, which is y(w.x + b).",
    "legend.samples": "misclassified: the samples that the gradient is summed over.",
    "legend.scores": "scores: each class's w.x + b.",
    "legend.lead": "lead: the score of the sample's class, less its best rival's.",
    "legend.case": "case: the signs of y and the score.",
    "legend.loss": "loss: over all points, after the step.",
    "legend.wrong": "wrong: points misclassified by the resulting weights.",
    "legend.alpha": "alpha: the rate times each sample's updates so far.",
    "cut.rows": "{count} of {total} rows are left out.",
    "cut.vectors": "Vectors are cut short.",
    "cut.digits": "Numbers are rounded to {digits} digits.",
    "cut.columns": "Columns left out: {names}.",
    "cut.cure": "For everything, use table(full=True) or --full.",
    "case.++": "a positive point on the positive side",
    "case.+-": "a positive point on the negative side",
    "case.+0": "a positive point on the boundary",
    "case.-+": "a negative point on the positive side",
    "case.--": "a negative point on the negative side",
    "case.-0": "a negative point on the boundary",
    # The loss, and one step explained
    "loss.at": "The loss after step {step}, where {weights}.",
    "loss.none": "No point is misclassified, so L = 0 and the gradient is 0.",
    "loss.sum": "L = {total}, from {wrong:#misclassified point}.",
    "loss.zero": (
        "A point on the boundary counts as wrong and adds 0, so L = 0 does not mean "
        "that training is done."
    ),
    "loss.gradient": "Gradient: dL/dw = -sum(y x) = {w}, dL/db = -sum(y) = {b}.",
    "loss.next": (
        "Step {step} goes against the gradient of sample {sample} alone, {w} and {b}, and gets "
        "{weights}."
    ),
    "explain.visit": "Step {step}, epoch {epoch}: sample {sample}, x = {x}, y = {y}",
    "explain.score": "score = w.x + b = {working} = {score}",
    "explain.case": "Case {case}: {meaning}.",
    "explain.right": "y*score = {yn} > 0 is correct",
    "explain.wrong": "y*score = {yn} < 0 is a mistake",
    "explain.tie.mistake": "y*score = 0 counts as a mistake",
    "explain.tie.positive": "A score of 0 predicts +1",
    "explain.tie.negative": "A score of 0 predicts -1",
    "explain.within": "y*score = {yn} does not clear the margin {margin}",
    "explain.clear": "y*score = {yn} clears the margin {margin}",
    "explain.update": "{because}, so update:",
    "explain.no_update": "{because}, so there is no update.",
    "explain.kept": "Still {weights}",
    "explain.moved": "w: {w} -> {new_w}, b: {b} -> {new_b}",
    "explain.frozen": "b stays {b}: it is frozen.",
    "explain.loss": "Over all points, loss: {loss} -> {new_loss}, wrong: {wrong} -> {new_wrong}",
    "explain.batch": "Epoch {epoch}: the samples to correct are {samples}",
    "explain.batch.clean": "Epoch {epoch}: there is no sample to correct",
    "explain.class": "score of {name} = {working} = {score}",
    "explain.leads": "Class {name} leads by {yn}, so there is no update.",
    "explain.rivals": "Class {name} leads by {yn}: too little. Raise it, and lower {rivals}:",
    "explain.for": "for {name}: {line}",
    # Read-outs, sweeps and proofs
    "dual.result": (
        "Dual form: alpha = {alpha}. The start plus the sum of alpha*y*x gives {weights}."
    ),
    "gram.result": "The Gram matrix: row i, column j holds xi.xj.",
    "pocket.result": (
        "The pocket holds {weights}, from step {step}, with {wrong} wrong. The last weights have "
        "{last} wrong."
    ),
    "averaged.result": "The average over {visits:#visit} is {weights}.",
    "sweep.fixed": "In every run: {parts}.",
    "sweep.rate": "rate {rate}",
    "sweep.start": "start {weights}",
    "sweep.result": "{runs:#run}, {answers:#answer}.",
    "separable.w": "w",
    "separable.b": "b",
    "separable.margin": "best margin, gamma",
    "separable.radius": "longest (x, 1), R",
    "separable.bound": "(R/gamma)^2",
    "separable.yes": (
        "Separable: this line has every point on its own side. From a zero start, the standard "
        "rule makes at most {most:#update}, in any order."
    ),
    "separable.no": "Taking each y(x, 1) c times gives zero:",
    # Pictures
    "plot.step": "Step {step}",
    "plot.start": "Start",
    "plot.end": "End ({outcome})",
    "plot.wrong_count": ": {wrong} wrong",
    "plot.boundary": "boundary",
    "plot.previous": "before the update",
    "plot.w": "direction of w",
    "plot.wrong": "misclassified",
    "plot.current": "current point",
    "plot.loss": "loss L",
    "plot.no_boundary": "no boundary yet (w = 0)",
    "plot.outside": "the boundary is out of view",
    "plot.unseen": ", not in view",
    "plot.filmstrip": "The updates",
    "plot.curves": "Loss and mistakes, step by step",
    "plot.axes": "Axes, across then up: {names}",
    "plot.answer": "{weights}: {runs:#run}",
    "plot.some_points": "{shown} of {total} points are drawn.",
    "plot.some_updates": "{shown} of {total} updates are shown, evenly spaced.",
    "plot.some_answers": "The {shown} commonest are drawn.",
    "sketch.key": "+ and -: the classes. @: the current point. Dots: the boundary.",
    "sketch.classes": (
        "a, b, c, ...: the classes {names}. @: the current point. For their regions, use the "
        "plot command."
    ),
    "sketch.features": "A plot needs one or two features.",
    "sketch.install": "plot needs plotille. Install it with: {python} -m pip install plotille",
    # The report
    "report.title": "The perceptron on {name}",
    "report.unnamed": "your data",
    "report.player": "The step player",
    "report.setting": "The setting",
    "report.cases": "The six sign cases",
    "report.cases.text": (
        "Each visit compares two signs: the label's and the score's. The label has two and the "
        "score has three, so a visit finds one of six cases."
    ),
    "report.cases.some": "These counts are for the first {count} steps.",
    "report.steps": "The steps",
    "report.first": "The first update, in full:",
    "report.visits": "Every step:",
    "report.updates": "The steps that updated:",
    "report.loss": "The loss",
    "report.loss.text": (
        "L = -sum y(w.x + b), over the misclassified points only. Each term is the point's "
        "distance from the boundary, times the length of w. An update need not lower the sum, "
        "because moving the boundary changes the other points' terms too."
    ),
    "report.loss.multiclass": (
        "L adds up, over the misclassified points, how far each one's class is behind its best "
        "rival."
    ),
    "report.verdict": "The verdict",
    "player.previous-update": "Previous update",
    "player.back": "Back",
    "player.play": "Play",
    "player.pause": "Pause",
    "player.forward": "Step",
    "player.next-update": "Next update",
    "player.loss": "Loss L = {loss}. Misclassified: {wrong} of {total}.",
    "player.keys": "Keys: left and right step, Shift with them jumps to an update, space plays.",
    "player.thinned": "To keep this file small, the player is thinned to {shown} of {total} steps.",
    # The debugger
    "why.heading": (
        "After step {step}, {name} is the start plus alpha*y*x for each sample i, where alpha is "
        "the rate times its updates."
    ),
    "why.start": "start",
    "why.fork": "fork at {step}",
    "why.others": "{count} more",
    "debug.hello": "{steps:#step} on record. Try step, next, back, why w, help or quit.",
    "debug.start": "At the start: {weights}",
    "debug.forked_here": "A fork begins here, with {weights}",
    "debug.end": "This is the end. {ending}",
    "debug.where": (
        "Timeline {timeline}: step {step} of {steps}, epoch {epoch} of {epochs}, {update} of "
        "{updates:#update} done."
    ),
    "debug.breakpoint": "Breakpoint {number}: {text}",
    "debug.at_updates": " (tested at updates)",
    "debug.watch": "Watch {number}: {text}",
    "debug.display": "Display {number}: {text}",
    "debug.changed": "Watch {number}: {text}: {old} -> {new}",
    "debug.never": "From there on, {text} never holds.",
    "debug.no_stops": "There are no breakpoints, watches or displays.",
    "debug.deleted": "Deleted {numbers}.",
    "debug.undefined": "undefined (a division by zero)",
    "debug.timeline": "Timeline {number}: {origin}",
    "debug.forked": "Now on timeline {number}: {origin}",
    "debug.original": "the original run",
    "debug.origin": "from timeline {parent} after step {step}; {changes}",
    "debug.ends": (
        "Ends ({outcome}) at step {steps}, after {updates:#update}: {weights}; {wrong} wrong."
    ),
    "debug.part": "They part at step {step}.",
    "debug.alike": "They are the same at every step.",
    "debug.interrupted": "Stopped. The cursor is still at step {step}.",
    "debug.conditions": (
        "A condition is written as in Python, such as: score == 0 and epoch > 2, w[0] < 0, case "
        '== "+0". Numbers are exact. w and b are the weights after the step. sample counts from '
        "1; index and [ ] count from 0. It may use + - * / // %, comparisons, and, or, not, in, "
        "abs, min, max, len, sum, and: {names}."
    ),
    "debug.usage": "Usage: {usage}",
    "debug.range": 'Give a whole number from {low} to {high}, not "{text}".',
    "debug.did_you_mean": 'There is no "{name}". Did you mean "{hint}"?',
    "debug.no_command": 'There is no command "{name}". Type help for the list.',
    "debug.no_field": 'There is no field "{name}". The fields are: {names}.',
    "debug.no_step": "At the start there is no {name} yet. Take a step first.",
    "debug.no_stop": "Nothing has the number {text}. Type info for the list.",
    "debug.meaningless": '"{what}" has no meaning for this kind of run.',
    "debug.cases": "A case is the sign of y, then of the score: {names}",
    "debug.too_long": "A condition may have at most {limit} characters.",
    "debug.syntax": (
        'Cannot read "{text}". To compare, write ==. To change a value, use fork. See: help '
        "conditions"
    ),
    "debug.unsupported": 'A condition cannot contain "{text}". See: help conditions',
    "debug.index": '"{text}" reaches past the end of a vector. Its components count from 0.',
    "debug.types": (
        '"{text}" mixes numbers, vectors and text. Write w[0] for a component, and a case in '
        'quotes: case == "+0".'
    ),
    "debug.not_a_trace": "{path} exists and is not a saved trace. Choose another name.",
    "debug.sources_itself": "{path} is already being run.",
    # Worksheets and marking
    "sheet.title": "Perceptron worksheet",
    "sheet.key": "Perceptron worksheet: answer key",
    "sheet.student": "student",
    "sheet.named": "Name: {name}",
    "sheet.task": "Train a perceptron by hand on these samples.",
    "sheet.update_rule": "An update adds rate*y*x to w, and rate*y to b.",
    "sheet.update_rule.frozen": "An update adds rate*y*x to w.",
    "sheet.stop": (
        "Stop after an epoch with no update, or after one that ends with weights that some epoch "
        "began with."
    ),
    "sheet.stop.streak": (
        "Stop after {count:#correct visit} in a row, or after an epoch that ends with weights "
        "that some epoch began with."
    ),
    "sheet.stop.epochs": "Stop after {epochs:#epoch}.",
    "sheet.fill.update": (
        "Fill in a row for each update: the sample i, its y, its score w.x + b, and the weights "
        "after the update."
    ),
    "sheet.fill.visit": (
        "Fill in a row for each visit, correct ones too: the sample i, its y, its score w.x + b, "
        "and the weights after the visit."
    ),
    "sheet.rows": "You may need fewer rows than are here, or more.",
    "sheet.answer": "Answer",
    "sheet.update": "update",
    "sheet.visit": "visit",
    "mark.correct": "Correct: {rows:#row}, all right.",
    "mark.wrong": (
        "Row {row} is the first wrong one. It has {given} and should have {right}. Check {cells}."
    ),
    "mark.missing": "Row {row} is missing. It should have {right}.",
    "mark.extra": "Row {row} is one too many: training was over.",
    "mark.cause": "Likely cause: {cause}.",
    "mark.also": "This fits too: {cause}.",
    "mark.follow": "Going on from your own numbers, these later rows are right: {rows}.",
    "mark.working": "The right working for that row:",
    "cause.tie": "a score of 0 was handled by another rule",
    "cause.bias-not-updated": "b was not updated",
    "cause.update-sign": "w or b moved the wrong way",
    "cause.labels-0-1": "0 was used for the negative class, in place of -1",
    "cause.rate": "the rate was dropped or doubled",
    "cause.restart": "the scan went on from the wrong sample after an update (restarting, or not)",
    "cause.batch": "all the scores of an epoch were taken before updating",
    "cause.stopped-early": "the work stopped while points were still wrong",
    "cause.float-rounding": "floats made a score that is exactly 0 slightly off",
    "cause.aliased-history": (
        "every row is the last, because one list was appended again and again; append a copy"
    ),
    "cause.arithmetic": "a slip in the arithmetic",
    "class.student": "student",
    "class.file": "file",
    "class.correct": "correct",
    "class.first_wrong": "first wrong",
    "class.cause": "cause",
    "class.rows": "rows",
    "class.follow_through": "right after",
    "class.problem": "problem",
    "class.total": "{right} of {marked} correct.",
    "class.absent": "not handed in",
    "class.no_key": 'There is no key for "{name}". Name the file after the student.',
    "class.made": "Wrote {count:#sheet} to {sheets}, and the keys to {keys}",
}
