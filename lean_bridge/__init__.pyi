from .auditing import audit_module as audit_module, run_audit as run_audit
from .errors import LeanError as LeanError, ProofRejected as ProofRejected
from .listing.contents import ListedDeclaration as ListedDeclaration, Listing as Listing
from .listing.project import list_project as list_project, list_written as list_written
from .proving.library import (
    Paragraph as Paragraph,
    declared_beside as declared_beside,
    declared_in as declared_in,
    last_parts_declared as last_parts_declared,
    lemma_paragraphs as lemma_paragraphs,
    needed as needed,
    paragraphs_in as paragraphs_in,
)
from .questions import (
    Answers as Answers,
    Attempt as Attempt,
    Goal as Goal,
    Questions as Questions,
    RecursiveWord as RecursiveWord,
    SampleCall as SampleCall,
    Says as Says,
    WordCalls as WordCalls,
    WordTable as WordTable,
)
from .results import Audit as Audit, Declaration as Declaration, Definition as Definition
from .signing.evidence import (
    definitions_of as definitions_of,
    formal_evidence as formal_evidence,
    write_lock as write_lock,
)
from .signing.lock import Lock as Lock, read_lock as read_lock
from .statements.implications import NARROWER as NARROWER
from .storage import exclusive as exclusive
from .toolchain.finding import find_lake as find_lake
from .toolchain.install import install_lean as install_lean
from .workspace import (
    BUNDLED_PROJECT as BUNDLED_PROJECT,
    is_lake_project as is_lake_project,
    needs_mathlib as needs_mathlib,
)
