from .errors import StatusError as StatusError
from .exports.annotations import (
    github_annotation as github_annotation,
    github_annotations as github_annotations,
)
from .exports.diff import diff_markdown as diff_markdown
from .math.mathml import typeset as typeset
from .next_steps import next_step as next_step
from .site.folder import locked as locked, require_ours as require_ours
from .site.pages import write_report as write_report, write_with_data as write_with_data
from .status_file import load_status as load_status, parse as parse, read_status as read_status
from .wording import (
    closest_call as closest_call,
    finding_in_full as finding_in_full,
    formal_detail as formal_detail,
    outcome_with_reach as outcome_with_reach,
)
