"""Builds a Lake project, audits its declarations, and compares them with what was signed off.

Its names are listed in `__init__.pyi`, and each loads on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
