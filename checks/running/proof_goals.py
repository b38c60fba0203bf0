"""What `prove` asks Lean for: an entry's `says`, with the definitions that the project lacks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import yaml

from theorem_ledger.checks.backends.lean.tree import Translator, Untranslatable
from theorem_ledger.checks.language.statements import Statement
from theorem_ledger.checks.language.terms import Definitions, Signature, is_recursive, reached
from theorem_ledger.checks.running.plan import Plan
from theorem_ledger.checks.values.types import Kind, Type
from theorem_ledger.lean_bridge import (
    Goal,
    RecursiveWord,
    declared_in,
    lemma_paragraphs,
    needed,
    paragraphs_in,
)
from theorem_ledger.ledger import Entry, Source


class Goals:
    """`library` is all the source that can be copied, and `declared` what the project has."""

    def __init__(self, plan: Plan, project: Path | None) -> None:
        self.plan, ledger = plan, plan.ledger
        folders = (field.lean for field in ledger.fields.values() if field.lean)
        self.library = [*lemma_paragraphs(), *(p for f in folders for p in paragraphs_in(f))]
        self.declared = declared_in(project)

    def of(self, entry: Entry, found: str = "", *, search: bool = True) -> Goal | str:
        """The goal, or why there is none. `found` is a counterexample as a search records it."""
        try:
            return self._goal(entry, found, search)
        except Untranslatable as obstacle:
            return str(obstacle)
        except RecursionError:
            return "written out, it is nested too deeply"

    def _goal(self, entry: Entry, found: str, search: bool) -> Goal:
        parts, abbreviations = self.plan.said[entry.id], self.plan.abbreviations
        definitions = {key: value for part in parts for key, value in part.definitions.items()}
        recursive = _recursions(definitions)
        offered = {
            w: n
            for w, n in self.plan.offered_names.items()
            if w in recursive or w not in abbreviations
        }
        known = {w: n for w, n in offered.items() if n in self.declared} | self.plan.lean_names
        translator = Translator(offered | known, self.plan.mathlib)
        tree = translator.says(parts)
        values = tuple((name, translator.value(x)) for name, x in self._values(entry, found))
        recursions: list[RecursiveWord] = []
        for word in reversed(recursive):
            if word in translator.used and word not in known:
                signature = recursive[word]
                types = map(_lean_types, signature[1])
                parameters = tuple(zip(definitions[signature].parameters, types, strict=True))
                body = translator.body(signature, definitions)
                recursions.insert(0, RecursiveWord(word, offered[word], parameters, body))
        names = [*translator.used.values()]
        names += self._lemmas_on(names) if search else ()
        lacking, present = needed(self.library, names, self.declared)
        named = (name for word, name in translator.used.items() if word in known)
        return Goal(
            tree=tree,
            counterexample=values if entry.status == "refuted" else None,
            words=tuple(sorted({*named, *present})),
            paragraphs=tuple((paragraph.names[0], paragraph.text) for paragraph in lacking),
            recursions=tuple(recursions),
            search=search,
        )

    def _lemmas_on(self, names: list[str]) -> list[str]:
        """Those that any proof may use, and a field's on the definitions that these reach."""
        reached = {name for p in needed(self.library, names, ())[0] for name in p.names}

        on_words = (name for name, words in self._words_of_lemmas.items() if words <= reached)
        return [*(p.names[0] for p in lemma_paragraphs()), *on_words]

    @cached_property
    def _words_of_lemmas(self) -> dict[str, set[str]]:
        under = {
            p.names[0]: needed(self.library, p.names, ())[0] for p in self.library if p.is_lemma
        }
        return {name: {p.names[0] for p in used if not p.is_lemma} for name, used in under.items()}

    def _values(self, entry: Entry, found: str) -> Iterator[tuple[str, Statement]]:
        yield from self.plan.recorded(entry)
        record = yaml.compose(found)
        for name, node in record.value[0][1].value if record else ():
            is_scalar = isinstance(node, yaml.ScalarNode)
            text = node.value if is_scalar else found[node.start_mark.index : node.end_mark.index]
            yield name.value, self.plan.value(Source(text, entry.location))


def _recursions(definitions: Definitions) -> dict[str, Signature]:
    """The abbreviations that call themselves, each after those that it uses."""

    def below(signature: Signature) -> int:
        return len({name for name, _ in reached(definitions, definitions[signature].body)})

    recursive = (signature for signature in definitions if is_recursive(signature, definitions))
    return {signature[0]: signature for signature in sorted(recursive, key=below)}


def _lean_types(wanted: Type) -> tuple[str, ...]:
    """The widest first. A recursion often ends only on natural numbers."""
    if wanted.kind is Kind.LIST:
        return (f"List ({_lean_types(wanted.item)[0]})",)
    plain = {Kind.INTEGER: ("Int", "Nat"), Kind.TRUTH: ("Bool",), Kind.TEXT: ("String",)}
    return plain.get(wanted.kind, ("Rat", "Int", "Nat"))
