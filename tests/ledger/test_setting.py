"""Setting a key leaves every other entry as it was."""

import pytest

from theorem_ledger import ledger

REST = "statement: s, status: conjecture"


@pytest.mark.parametrize(
    "entries",
    [
        f"- {{id: a, {REST}, lean: &both [x]}}\n- {{id: b, lean: *both, {REST}}}",
        f"- {{id: a, note: &both n, {REST}}}\n- {{id: b, {REST}, note: *both}}",
        f"- &a {{id: a, lean: x, {REST}}}\n- {{<<: *a, id: b}}",
        "- id: a\n  lean: &both [x]\n  statement: s\n  status: conjecture\n"
        "- id: b\n  lean: *both\n  statement: s\n  status: conjecture",
    ],
)
def test_a_value_that_entries_share_is_not_changed(save, entries):
    path = save(f"format: 1\nentries:\n{entries}\n")
    place = ledger.load(path).entries["b"].location
    with pytest.raises(ledger.LedgerError, match="`lean` cannot be added"):
        ledger.with_values(ledger.decode(path, path.read_bytes()), place, "lean", ["y"])
