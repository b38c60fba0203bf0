from .code_version import (
    code_digest as code_digest,
    code_files as code_files,
    installed_libraries as installed_libraries,
)
from .escaping import (
    escape_standard_streams as escape_standard_streams,
    for_terminal as for_terminal,
    on_github as on_github,
    one_line as one_line,
    printable as printable,
)
from .expiry import discard as discard, expire as expire, mark_used as mark_used
from .files import (
    cache_folder as cache_folder,
    default_cache_folder as default_cache_folder,
    write_atomically as write_atomically,
)
from .graphs import closure as closure, reachable as reachable
from .machine import usable_cores as usable_cores
from .own_code import (
    PRODUCT_FOLDERS as PRODUCT_FOLDERS,
    is_product as is_product,
    is_users as is_users,
)
from .process_group import ProcessGroup as ProcessGroup
from .rationals import simplest as simplest
from .refusal import Refusal as Refusal
from .store import (
    DamagedRecord as DamagedRecord,
    NewerFormat as NewerFormat,
    Store as Store,
    digest as digest,
    file_digest as file_digest,
)
from .suggestions import close_names as close_names, did_you_mean as did_you_mean
from .tex import PARAGRAPH as PARAGRAPH, tex_tokens as tex_tokens
from .work_clock import WorkClock as WorkClock
from .workers.cluster import ClusterPool as ClusterPool
from .workers.pool import LocalPool as LocalPool, Pool as Pool, then as then
from .workers.processes import (
    PoolError as PoolError,
    TimedOut as TimedOut,
    WorkerLost as WorkerLost,
)
