"""Text to syntax tree. The tree is only ever interpreted: nothing here or later calls `eval`."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from theorem_ledger.checks.errors import ClaimError
from theorem_ledger.checks.limits import MAX_EXPRESSION_CHARACTERS, MAX_EXPRESSION_DEPTH
from theorem_ledger.ledger import Location, Source
from theorem_ledger.plumbing import simplest

# `a..b` is parsed as `a>>b`: as wide, and binding less tightly than arithmetic.
RANGE = ast.RShift
# `a..` is parsed as `a>>...`. Three dots are refused where they are typed.
_NO_END = "..."

SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    RANGE: "..",
}
RELATIONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING}|#.*)")
_STRING_OR_OPEN_RANGE = re.compile(
    rf"{_STRING}|#.*|(>>)(?=(?:\s|#.*+)*+(?:[)\],]|(?:for|if|else|and|or)\b))"
)
_TYPOGRAPHY = str.maketrans(
    {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*", "·": "*", "\xa0": " "}
)
_CURLY_QUOTES = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'"})
_ADVICE = (
    (r"\.\.\.", "write a range with two dots, as in 1..8"),
    (r"(?:^|[(\[,]|\bin)\s*\.\.", "a range needs its lower end; or use integers()"),
    (r"=>|->", "write implies(a, b), or iff(a, b)"),
    (r"&&", "write `and`"),
    (r"\|\|", "write `or`"),
    (r"(?<![<>=!])=(?!=)", "write == to compare"),
    (r"(?<![\w.])0\d", 'put digits that start with 0 in quotes, as in "0110"'),
    (r"!(?!=)", "write `not`"),
    (r"\b\d+[a-zA-Z]", "write * for a product, as in 2*n"),
)
_ALLOWED = {
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Call, ast.keyword),
    *(ast.Name, ast.Constant, ast.List, ast.Tuple, ast.Subscript, ast.Slice, ast.Load, ast.Store),
    *(ast.GeneratorExp, ast.ListComp, ast.comprehension, ast.And, ast.Or, ast.Not),
    *(ast.USub, ast.UAdd, *SYMBOLS, *RELATIONS),
}
_REFUSED: dict[type, str] = {
    ast.BitXor: "^ is not a power here: write **",
    ast.BitAnd: "& is not allowed: write `and`",
    ast.BitOr: "| is not allowed: write `or`",
    ast.Invert: "~ is not allowed: write `not`",
    ast.Is: "`is` is not allowed: write ==",
    ast.IsNot: "`is not` is not allowed: write !=",
    ast.Attribute: "attribute access (a.b) is not allowed in a claim",
    ast.Set: "braces are not allowed: write a list, as in [1, 2]",
    ast.Lambda: "lambda is not allowed: name the expression under `abbreviations`",
}
_TOO_DEEP = f"this expression is nested past the limit of {MAX_EXPRESSION_DEPTH} levels"


@dataclass(frozen=True)
class Expression:
    """A parsed source. `code` is what Python's parser saw: the text, in parentheses."""

    source: Source
    code: str
    tree: ast.expr

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.code.encode().splitlines()

    def text(self, node: ast.expr) -> str:
        # ast.get_source_segment gives the same, but is slow enough to show in `lint`.
        lines = self._lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        segment = b" ".join(lines)[node.col_offset :].decode()
        if ">>" in segment:
            segment = _outside_strings(_outside_strings(segment, _NO_END, ""), ">>", "..")
        return " ".join(segment.split())

    def error(self, node: ast.AST, message: str) -> ClaimError:
        return ClaimError(self.place(node), message)

    def place(self, node: ast.AST) -> Location:
        line, column = getattr(node, "lineno", 1), getattr(node, "col_offset", 1)
        added = self._lines[line - 1][:column].count(b">>...") * len(_NO_END)
        return _place(self.source, line, column - added)

    def number(self, node: ast.Constant) -> int | Fraction:
        """A decimal literal, read from its digits so that it never passes through a float."""
        digits = self.text(node).replace("_", "")
        if re.search(r"[eE][+-]?\d{5}", digits) or len(digits) > 4000:
            raise self.error(node, "this number is past the limit of 4,000 digits, or of 1e9999")
        return simplest(Fraction(digits))


def _place(source: Source, line: int, offset: int) -> Location:
    start = source.location
    if line == 1:
        return Location(start.file, start.line, start.column + max(offset - 1, 0))
    last = source.text.rstrip().count("\n") + 1
    return Location(start.file, start.line + min(line, last) - 1, start.column + offset)


def _outside_strings(text: str, old: str, new: str) -> str:
    pieces = _STRING_OR_COMMENT.split(text)
    pieces[::2] = [piece.replace(old, new) for piece in pieces[::2]]
    return "".join(pieces)


def is_open_range(node: ast.expr) -> bool:
    """Whether it is `a..`, in which `a` is `node.left`."""
    match node:
        case ast.BinOp(right=ast.Constant(value=end)):
            return end is ...
    return False


def unparse(tree: ast.expr) -> str:
    """The text of a tree, as a claim would be typed."""
    return _outside_strings(_outside_strings(ast.unparse(tree), _NO_END, ""), " >> ", "..")


@lru_cache(maxsize=1 << 10)  # Many entries share an abbreviation.
def normal_text(source: Source) -> str:
    """A text that layout and comments do not change. Lock files hold it, so it must stay as is."""
    expression = parse(source)
    # A decimal is exact in a claim, but a float in the tree.
    has_decimal = any(isinstance(getattr(n, "value", 0), float) for n in ast.walk(expression.tree))
    return expression.text(expression.tree) if has_decimal else unparse(expression.tree)


@lru_cache(maxsize=1 << 13)
def parse(source: Source) -> Expression:
    """The tree is shared, so change only a copy of it."""
    if len(source.text) > MAX_EXPRESSION_CHARACTERS:
        limit = f"{MAX_EXPRESSION_CHARACTERS:,} characters"
        raise ClaimError(source.location, f"this expression is past the limit of {limit}")
    pieces = _STRING_OR_COMMENT.split(source.text.translate(_CURLY_QUOTES))
    pieces[::2] = [piece.translate(_TYPOGRAPHY) for piece in pieces[::2]]
    bare = " ".join(pieces[::2])
    if ">>" in bare or "<<" in bare:
        raise ClaimError(source.location, "shifts are not allowed: write 2**k")
    if not bare.strip() and len(pieces) == 1:
        raise ClaimError(source.location, "this expression is empty")
    code = "(" + _outside_strings("".join(pieces), "..", ">>") + "\n)"
    code = _STRING_OR_OPEN_RANGE.sub(lambda found: found[0] + _NO_END * bool(found[1]), code)
    expression = Expression(source, code, _tree(source, code, bare))
    _require_allowed(expression)
    return expression


def _tree(source: Source, code: str, bare: str) -> ast.expr:
    try:
        if "..." in bare:
            raise SyntaxError("invalid syntax")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code, mode="eval").body
    except SyntaxError as error:
        if "too many nested" in error.msg:
            raise ClaimError(source.location, _TOO_DEEP) from None
        cause = next((advice for pattern, advice in _ADVICE if re.search(pattern, bare)), error.msg)
        if bare.count("(") != bare.count(")"):
            cause = "its parentheses do not match"
        place = _place(source, error.lineno or 1, max((error.offset or 1) - 1, 0))
        raise ClaimError(place, f"cannot read this expression: {cause}") from None
    except (RecursionError, MemoryError):
        raise ClaimError(source.location, _TOO_DEEP) from None
    except ValueError as error:
        raise ClaimError(source.location, f"cannot read this expression: {error}") from None


def _require_allowed(expression: Expression) -> None:
    pending: list[tuple[ast.AST, ast.AST, int]] = [(expression.tree, expression.tree, 1)]
    while pending:
        node, parent, depth = pending.pop()
        if depth > MAX_EXPRESSION_DEPTH:
            raise ClaimError(expression.source.location, _TOO_DEEP)
        if type(node) not in _ALLOWED:
            placed = node if hasattr(node, "lineno") else parent
            general = f"this syntax ({type(node).__name__}) is not allowed in a claim"
            raise expression.error(placed, _REFUSED.get(type(node), general))
        if node._fields:
            pending += [(child, node, depth + 1) for child in ast.iter_child_nodes(node)]
