"""The costly half of an audit: probe the compiled modules, and replay those that matter."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from theorem_ledger.lean_bridge.audit.constants import ConstantGraph, condensed
from theorem_ledger.lean_bridge.audit.primitives import without_primitives
from theorem_ledger.lean_bridge.audit.probe import Probe
from theorem_ledger.lean_bridge.audit.replay import rejected_modules
from theorem_ledger.lean_bridge.audit.subjects import Subjects
from theorem_ledger.lean_bridge.build.lake import Module
from theorem_ledger.lean_bridge.build.search_path import Modules
from theorem_ledger.lean_bridge.process import Budget
from theorem_ledger.lean_bridge.storage import bridge_digest, records
from theorem_ledger.lean_bridge.toolchain.finding import Toolchain
from theorem_ledger.ledger import count
from theorem_ledger.plumbing import digest


@dataclass(frozen=True)
class Inspection:
    """`found` gives the constants that each name may mean; `rejected`, why a module is refused."""

    graph: ConstantGraph
    found: Mapping[str, Sequence[int]]
    texts: Mapping[int, str | None]
    spellings: Sequence[str]
    rejected: Mapping[str, str]
    reused: bool
    modules: Modules
    replayed: bool


def inspect(
    built: Mapping[str, Module],
    names: Sequence[str],
    toolchain: Toolchain,
    budget: Budget,
    use_cache: bool,
    say: Callable[[str], None],
    *,
    printing: bool = True,
    preview: Callable[[Inspection], object] = lambda early: None,
) -> Inspection:
    """Unless all is known already, `preview` gets what is known before the texts and the replay."""
    fingerprints = [module.fingerprint for module in built.values()]
    key = digest("inspection", toolchain.identity, bridge_digest(), fingerprints, names, printing)
    if use_cache and (stored := records().recall(key)) is not None:
        early, needed = _before_replay(stored["facts"], built, names, toolchain)
        rejected = rejected_modules(needed, early.modules, toolchain, budget, use_cache)
        texts = stored["texts"]
        early = replace(early, reused=True)
    else:
        say(f"Auditing {count(len(names), 'Lean declaration')}")
        probe = Probe.compile(toolchain, budget)
        with probe.examining(built, names, use_cache) as probing:
            facts = condensed(probing.facts)
            early, needed = _before_replay(facts, built, names, toolchain)
            preview(early)
            rejected = rejected_modules(
                needed, early.modules, toolchain, budget, use_cache, probing.replay
            )
        texts = _texts(probe, early, use_cache) if printing else []
        records().remember(key, {"facts": facts, "texts": texts})
    return replace(
        early,
        texts=dict(texts),
        rejected={**early.rejected, **rejected},
        replayed=toolchain.can_replay,
    )


def _texts(probe: Probe, early: Inspection, use_cache: bool) -> list[tuple[int, str | None]]:
    """Lean is started only if some declaration may read differently than last time."""
    graph, subjects = early.graph, Subjects(early.graph, early.modules)
    homes = frozenset(graph.constants[node].module for node in graph.hashes)
    key = digest("texts", probe.sources.identity, subjects.setting(homes))
    known = (records().recall(key) if use_cache else None) or {}
    slots = {node: digest(subjects.written(node)) for node in sorted(graph.hashes)}
    if not known.keys() >= set(slots.values()):
        wanted = [(graph.constants[node].module, graph.constants[node].name) for node in slots]
        known = dict(zip(slots.values(), probe.texts(early.modules, wanted), strict=True))
        records().remember(key, known)
    return [(node, known[slot]) for node, slot in slots.items()]


def _before_replay(
    facts: Any, built: Mapping[str, Module], names: Sequence[str], toolchain: Toolchain
) -> tuple[Inspection, list[str]]:
    """What the facts alone show, and the modules that need a replay."""
    graph = ConstantGraph(facts)
    modules = Modules(built, dict(zip(built, facts["imports"], strict=True)))
    met = sorted({constant.module for constant in graph.constants} & built.keys())
    unsound = without_primitives(met, modules, toolchain)
    needed = [n for n in met if toolchain.can_replay and built[n].own and n not in unsound]
    found = dict(zip(names, facts["found"], strict=True))
    return Inspection(graph, found, {}, facts["spellings"], unsound, False, modules, False), needed
