"""YAML to validated entries, the types of evidence and status, and the judge.

Other packages may use only what is listed here.
"""

from theorem_ledger.ledger.code_version import product_files
from theorem_ledger.ledger.editing.adding import EntryRefused, add_entry
from theorem_ledger.ledger.editing.layout import Layout, TypedMapping, read_layout
from theorem_ledger.ledger.editing.setting import with_values
from theorem_ledger.ledger.fields import (
    CheckKind,
    DefinitionKind,
    Field,
    FigureKind,
    bundled_fields,
    check_kinds,
    default_fields,
    installed_fields,
    load_field,
)
from theorem_ledger.ledger.judging.baseline import against_baseline
from theorem_ledger.ledger.judging.earlier import with_earlier_failures
from theorem_ledger.ledger.judging.empirical import is_decided
from theorem_ledger.ledger.judging.evidence import (
    Asserted,
    Evidence,
    FormalEvidence,
    check_status,
    recorded_evidence,
    says_text,
)
from theorem_ledger.ledger.judging.examination import (
    DefinitionText,
    Examination,
    Implication,
    Slip,
    StatementTest,
    WordTest,
)
from theorem_ledger.ledger.judging.experimental import as_observation
from theorem_ledger.ledger.judging.findings import Finding, Part, Severity
from theorem_ledger.ledger.judging.formal import can_be_locked
from theorem_ledger.ledger.judging.judge import Judge, judge
from theorem_ledger.ledger.judging.matching import LEAN_TEST
from theorem_ledger.ledger.judging.migration import with_findings
from theorem_ledger.ledger.judging.reach import is_sample, is_thin, scope_of
from theorem_ledger.ledger.judging.status import (
    STATUS_FORMAT,
    BuildError,
    ChapterStatus,
    CheckStatus,
    Compared,
    Coverage,
    DeclarationStatus,
    Drift,
    EntryStatus,
    Experimental,
    Formal,
    Gap,
    LeanRun,
    Result,
    Role,
    SaysText,
    Status,
    Value,
    fails,
)
from theorem_ledger.ledger.limits import FORMAT
from theorem_ledger.ledger.model import (
    SORRY,
    Abbreviation,
    Chapter,
    Check,
    Declared,
    Entry,
    Ledger,
    LedgerError,
    Location,
    Problem,
    Source,
    Tree,
    Variable,
)
from theorem_ledger.ledger.reading.check import read_statement
from theorem_ledger.ledger.reading.decoding import LINE_BREAK, TextFile, decode, read_bytes
from theorem_ledger.ledger.reading.diagnostics import Diagnostics, refusal
from theorem_ledger.ledger.reading.loading import BUNDLED_LEDGER, assemble, find_files, load
from theorem_ledger.ledger.reading.schema import json_schema
from theorem_ledger.ledger.reading.typing_slips import clean_text, forbid_control_characters
from theorem_ledger.ledger.text import (
    binding_text,
    count,
    place_text,
    roughly,
    shorten,
    value_line,
    value_text,
)

__all__ = [
    "BUNDLED_LEDGER",
    "FORMAT",
    "LEAN_TEST",
    "LINE_BREAK",
    "SORRY",
    "STATUS_FORMAT",
    "Abbreviation",
    "Asserted",
    "BuildError",
    "Chapter",
    "ChapterStatus",
    "Check",
    "CheckKind",
    "CheckStatus",
    "Compared",
    "Coverage",
    "DeclarationStatus",
    "Declared",
    "DefinitionKind",
    "DefinitionText",
    "Diagnostics",
    "Drift",
    "Entry",
    "EntryRefused",
    "EntryStatus",
    "Evidence",
    "Examination",
    "Experimental",
    "Field",
    "FigureKind",
    "Finding",
    "Formal",
    "FormalEvidence",
    "Gap",
    "Implication",
    "Judge",
    "Layout",
    "LeanRun",
    "Ledger",
    "LedgerError",
    "Location",
    "Part",
    "Problem",
    "Result",
    "Role",
    "SaysText",
    "Severity",
    "Slip",
    "Source",
    "StatementTest",
    "Status",
    "TextFile",
    "Tree",
    "TypedMapping",
    "Value",
    "Variable",
    "WordTest",
    "add_entry",
    "against_baseline",
    "as_observation",
    "assemble",
    "binding_text",
    "bundled_fields",
    "can_be_locked",
    "check_kinds",
    "check_status",
    "clean_text",
    "count",
    "decode",
    "default_fields",
    "fails",
    "find_files",
    "forbid_control_characters",
    "installed_fields",
    "is_decided",
    "is_sample",
    "is_thin",
    "json_schema",
    "judge",
    "load",
    "load_field",
    "place_text",
    "product_files",
    "read_bytes",
    "read_layout",
    "read_statement",
    "recorded_evidence",
    "refusal",
    "roughly",
    "says_text",
    "scope_of",
    "shorten",
    "value_line",
    "value_text",
    "with_earlier_failures",
    "with_findings",
    "with_values",
]
