"""Small calls of a word, at which it is held against its Lean definition.

A value of a field's own type has no literal. It is made by the words that give one, and seen
through the words that take one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice

from theorem_ledger.checks.backends.lean.tree import Translator, Untranslatable
from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.language.ops import Op
from theorem_ledger.checks.running.plan import Plan
from theorem_ledger.checks.values.types import DOMAIN_KINDS, INTEGER, Kind, Type
from theorem_ledger.lean_bridge import SampleCall, WordCalls
from theorem_ledger.ledger import Location, Source

_MOST_CALLS = 40
_MOST_MADE = 8  # of each word that gives an object
_SMALL_FIRST = 20
_MOST_OBSERVERS = 3  # One that Lean cannot evaluate costs a second for each such word.
_INTEGERS = (0, 1, 2, 3, -1, 4, 5, 6, -2, 7, 8, -3, *range(9, 33))
_SAMPLES = {
    Kind.TRUTH: ("false", "true"),
    Kind.NUMBER: ("0", "1", "1/2", "2", "-1", "-1/2", "3/2", "3", "1/3", "-7/3"),
    Kind.TEXT: ('"0"', '"1"', '"01"', '"10"', '"0110"', '"0001"', '"1101"', '"00010111"', '""'),
}
_SHAPES = ((), (0,), (1,), (0, 1), (1, 0), (1, 1), (2, 3), (1, 0, 1), (3, 1, 2), (2, 4, 2, 0))


def _tuples(pools: list[list[str]]) -> Iterator[tuple[str, ...]]:
    """One of each pool, by the sum of their places."""

    def summing(total: int, rest: list[list[str]]) -> Iterator[tuple[str, ...]]:
        if not rest:
            yield from [()] * (total == 0)
            return
        for place, value in enumerate(rest[0][: total + 1]):
            yield from ((value, *others) for others in summing(total - place, rest[1:]))

    for total in range(sum(map(len, pools)) + 1 if all(pools) else 0):
        yield from summing(total, pools)


class SmallCalls:
    def __init__(self, plan: Plan, place: Location) -> None:
        self.plan, self.place = plan, place
        self._samples = cache(self._sample)
        ops = plan.vocabulary.ops
        self._offered = {name for name, _ in plan.lean_names.items() & plan.offered_names.items()}
        self.words = {
            name: self._meaning(name, ops[name])
            for name in plan.lean_names
            if name in ops and name.isidentifier() and name not in plan.abbreviations
        }
        # An abbreviation has no types of its own, so it is tested with those that it is given.
        self.given: defaultdict[str, dict[tuple[Type, ...], None]] = defaultdict(dict)
        for statement in chain(*plan.said.values(), *plan.checked.values()):
            for name, types in statement.definitions:
                self.given[name][types] = None

    def _meaning(self, name: str, ops: Sequence[Op]) -> Op:
        """Of a word with several, a field defines the one with the fewest objects."""

        def takes_object(op: Op) -> bool:
            return any(wanted.kind is Kind.OBJECT for wanted in op.parameters.values())

        first = min(ops, key=takes_object) if name in self._offered else ops[0]
        return next((op for op in ops if op.lean), first)

    def of(self, name: str) -> WordCalls:
        """Each group is one way to see the word's values."""
        result = self.words[name].result if name in self.words else INTEGER
        lists_objects = name in self._offered and result.item.kind is Kind.OBJECT
        calls = list(islice(self._calls(name, makes_objects=not lists_objects), _MOST_CALLS))
        groups = [calls] if Kind.OBJECT not in (result.kind, result.item.kind) else []
        for types in list(self.given[name])[1:]:
            groups.append(list(islice(self._calls(name, types, makes_objects=True), _MOST_CALLS)))
        if result.kind in DOMAIN_KINDS:
            members = self._samples(result.item, makes_objects=True)
            groups.append([f"{x} in {call}" for call, x in _first([calls, members])])
            groups += [[f"len({call})" for call in calls[:4]]] * (result.item.kind is Kind.OBJECT)
        elif result.kind is Kind.OBJECT:
            groups += islice(self._observations(result, calls), _MOST_OBSERVERS)
        translated = (tuple(filter(None, map(self._translated, group))) for group in groups)
        return WordCalls(self.plan.lean_names[name], tuple(translated))

    def _parameters(self, name: str) -> list[Type]:
        if name in self.plan.abbreviations:
            integers = [INTEGER] * len(self.plan.abbreviations[name].parameters)
            return list(next(iter(self.given[name]), integers))
        if name not in self.words:
            return [INTEGER] * 2  # binomial
        word = self.words[name]
        return [
            word.parameters[parameter.name]
            for parameter in word.signature.parameters.values()
            if parameter.kind is not parameter.VAR_KEYWORD
            for _ in range(2 if parameter.kind is parameter.VAR_POSITIONAL else 1)
        ]

    def _call(self, name: str, arguments: Sequence[str]) -> str:
        parameters = self.words[name].signature.parameters if name in self.words else {}
        keywords = [f"{key}=" for key, x in parameters.items() if x.kind is x.KEYWORD_ONLY]
        prefixes = [""] * (len(arguments) - len(keywords)) + keywords
        return f"{name}({', '.join(map(str.__add__, prefixes, arguments))})"

    def _calls(
        self, name: str, types: Sequence[Type] = (), *, makes_objects: bool
    ) -> Iterator[str]:
        types = types or self._parameters(name)
        pools = [self._samples(t, makes_objects=makes_objects) for t in types]
        return (self._call(name, arguments) for arguments in _tuples(pools))

    def _sample(self, wanted: Type, *, makes_objects: bool) -> list[str]:
        if wanted.kind is Kind.UNION:
            return self._samples(wanted.parts[0], makes_objects=makes_objects)
        if wanted.choices:
            return list(map(repr, wanted.choices))
        if wanted.kind is Kind.LIST:
            items = self._samples(wanted.item, makes_objects=makes_objects)
            shapes = (shape for shape in _SHAPES if max(shape, default=-1) < len(items))
            return [f"[{', '.join(items[i] for i in shape)}]" for shape in shapes]
        if wanted.kind is Kind.OBJECT:
            makers = [n for n, w in self.words.items() if makes_objects and w.result == wanted]
            if makes_objects and not makers:  # It may be a base of the class that words give.
                offered = (n for n in self.words if n in self._offered)
                makers = [n for n in offered if wanted.lineage[0] in self.words[n].result.lineage]
            made = [list(islice(self._calls(n, makes_objects=False), _MOST_MADE)) for n in makers]
            found = [calls[i] for i in range(_MOST_MADE) for calls in made if i < len(calls)]
            # Lean stops at the first call that is too slow, and a named example may be large.
            large = [call for call in found if call.removesuffix("()") in self._offered]
            small = [call for call in found if call not in large]
            return small[:_SMALL_FIRST] + large + small[_SMALL_FIRST:]
        if wanted.kind in (Kind.INTEGER, Kind.ANY):
            # An object of size 0 is no argument for most words.
            return list(map(str, _INTEGERS if makes_objects else dict.fromkeys((1, 2, *_INTEGERS))))
        return list(_SAMPLES.get(wanted.kind, ()))

    def _observations(self, result: Type, calls: list[str]) -> Iterator[list[str]]:
        # A field's basic words go first, so that those of a subpackage do not crowd them out.
        for name in sorted(self.words, key=self._depth):
            word = self.words[name]
            first, *others = self._parameters(name) or [INTEGER]
            if first == result and Kind.OBJECT not in (word.result.kind, word.result.item.kind):
                pools = [calls[:8], *(self._samples(t, makes_objects=False) for t in others)]
                yield [self._call(name, arguments) for arguments in _first(pools, 16)]

    def _depth(self, name: str) -> int:
        return (self.words[name].home or ("",))[0].count(".")

    def _translated(self, text: str) -> SampleCall | None:
        translator = Translator(self.plan.lean_names)
        try:
            tree = translator.statement(self.plan.value(Source(text, self.place)))
        except (Untranslatable, ClaimError):
            return None
        return SampleCall(text, tree, tuple(translator.used.values()))


def _first(pools: list[list[str]], most: int = _MOST_CALLS) -> Iterator[tuple[str, ...]]:
    return islice(_tuples(pools), most)
