"""The questions that a ledger has for Lean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorem_ledger.checks.backends.lean.tree import Translator, Tree, Untranslatable
from theorem_ledger.checks.language.statements import Binder, Statement
from theorem_ledger.checks.language.syntax import normal_text
from theorem_ledger.checks.language.terms import is_core
from theorem_ledger.checks.running.kept_calls import calls_of
from theorem_ledger.checks.running.plan import Plan
from theorem_ledger.checks.running.small_calls import SmallCalls
from theorem_ledger.lean_bridge import Questions, Says
from theorem_ledger.ledger import Entry, Location, Source, Variable


def lean_questions(
    plan: Plan, chosen: Sequence[Entry] | None = None, use_cache: bool = False
) -> Questions:
    """On all entries, or the `chosen`. The statement of any may rest on another entry's word."""
    entries = [entry for entry in plan.ledger.entries.values() if entry.lean_names]
    named = {word.text.strip() for word, _ in plan.ledger.lean_words}
    words = named.union(*(words_of(plan, entry) for entry in entries))
    calls = SmallCalls(plan, Location(plan.ledger.path))
    entries = entries if chosen is None else list(chosen)
    # A definition claims nothing, though its type may be `Prop`.
    claims = [entry for entry in entries if entry.status != "definition"]
    return Questions(
        {entry.id: says_question(plan, entry) for entry in entries if entry.says},
        calls_of(sorted(words), calls, use_cache),
        tuple(dict.fromkeys(name for entry in claims for name in entry.lean_names)),
        {
            e.id: Says(
                text="", stated=e.lean_statement, premises=e.lean, negated=e.status == "refuted"
            )
            for e in claims
            if e.lean and e.lean_statement
        },
    )


def words_of(plan: Plan, entry: Entry, statements: Sequence[Statement] = ()) -> set[str]:
    """The words and abbreviations with a Lean name in these statements, or else in all of its."""
    statements = statements or [*plan.said[entry.id], *plan.checked[entry.id]]
    called = {op.name for statement in statements for op in statement.ops}
    called |= {name for statement in statements for name, _ in statement.definitions}
    return set(filter(str.isidentifier, called & plan.lean_names_for(entry).keys()))


def says_question(plan: Plan, entry: Entry) -> Says:
    translator, parts = Translator(plan.lean_names_for(entry), plan.mathlib), plan.said[entry.id]
    text = "\n".join(_pinned_lines(entry, parts))
    try:
        tree = translator.says(parts)
    except Untranslatable as obstacle:
        return Says(text=text, obstacle=str(obstacle))
    except RecursionError:
        return Says(text=text, obstacle="written out, it is nested too deeply")
    return Says(
        text=text,
        tree=tree,
        words=translator.used,
        # Beside a proof, a statement that is only stated must not be taken for granted.
        premises=entry.lean or tuple(filter(None, [entry.lean_statement])),
        negated=entry.status == "refuted" and bool(entry.lean),
        theorems_only=entry.status == "definition" and bool(entry.lean),
        counterexample=_plain_counterexample(plan, entry),
    )


def _plain_counterexample(plan: Plan, entry: Entry) -> tuple[tuple[str, Tree], ...]:
    """Nothing if its values need a word."""
    try:
        return tuple((name, Translator({}).value(value)) for name, value in plan.recorded(entry))
    except Untranslatable:
        return ()


def _pinned_lines(entry: Entry, parts: list[Statement]) -> Iterator[str]:
    """`says` and the abbreviations under it, as lock files hold them."""
    for written, part in zip(entry.says, parts, strict=True):
        for variable, binder in zip(written.variables, part.binders, strict=True):
            yield f"for {binder.name}: {_pinned_domain(variable, binder)}"
        keyed = (("where", written.where), ("claim", written.claim))
        yield from (f"{key}: {normal_text(source)}" for key, source in keyed if source)
    used = {name: d.written for part in parts for (name, _), d in part.definitions.items()}
    for name in sorted(used):
        body = used[name].body.text if used[name].read else normal_text(used[name].body)
        yield f"{normal_text(used[name].head)}: {body}"


def _pinned_domain(variable: Variable, binder: Binder) -> str:
    if isinstance(variable.domain, Source):
        text = normal_text(variable.domain)
        return f"[{text}]" if is_core(binder.domain, "listed") else text
    ranges, single = [], []
    for source, item in zip(variable.domain, binder.domain.parts, strict=True):
        if is_core(item, "spread"):
            ranges.append(normal_text(source))
        elif item.constant and isinstance(item.extremes[0], str):
            single.append(repr(item.extremes[0]))
        else:
            single.append(normal_text(source))
    return ", ".join([*ranges, *[f"[{', '.join(single)}]"] * bool(single)])
