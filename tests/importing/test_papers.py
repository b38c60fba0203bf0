"""LaTeX papers, which have no blueprint commands."""

import pytest

from theorem_ledger.ledger import LedgerError

PAPER = r"""
\documentclass{amsart}
\newtheorem{theorem}{Theorem}\newtheorem{conjecture}{Conjecture}\newtheorem{oq}{Open question}
\begin{document}
%s
\begin{thebibliography}{9}\bibitem{hw} Hardy and Wright, 1938.\end{thebibliography}
\end{document}
"""


def test_a_paper(imported):
    body = r"""
\begin{theorem}[Four squares]\label{four}\cite[Theorem 369]{hw}
Every natural number is a sum of four squares.
\end{theorem}
\begin{theorem}\label{five} Five squares do.\end{theorem}
\begin{proof} Add $0^2$ to the squares of Theorem~\ref{four}. \end{proof}
\begin{conjecture}\label{cubes}\cite{hw} Four cubes do.\end{conjecture}
"""
    done = imported({"paper.tex": PAPER % body})
    assert done.statuses == {"four": "proven", "five": "proven", "cubes": "conjecture"}
    assert done.uses == {"five": ["four"]}
    four = done.entries["four"]
    assert four.source == "Hardy and Wright, 1938, Theorem 369"
    assert four.statement == "Every natural number is a sum of four squares."


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (r"\begin{theorem}[{Lagrange, see \cite[p.~3]{hw}}] It holds.\end{theorem}", "proven"),
        (r"\begin{theorem}(Lagrange \cite{hw}) It holds.\end{theorem}", "proven"),
        (r"\begin{theorem} It holds. (See \cite{hw}.)\end{theorem}", "proven"),
        (r"\begin{theorem} The graph of \cite{hw} is planar.\end{theorem}", "conjecture"),
        (r"\begin{theorem} It beats the bound of \cite{hw}.\end{theorem}", "conjecture"),
        (r"\begin{theorem} \cite{hw} is wrong.\end{theorem}", "conjecture"),
        (r"\begin{theorem}[Conjectured in \cite{hw}] It holds.\end{theorem}", "conjecture"),
        (r"\begin{oq}[\cite{hw}] Does it hold?\end{oq}", "conjecture"),
        (r"\begin{theorem}\cite{hw} So.\end{theorem}\begin{proof}TODO\end{proof}", "conjecture"),
    ],
)
def test_a_citation_proves_only_what_it_attributes(imported, body, status):
    assert list(imported({"paper.tex": PAPER % body}, "paper.tex").statuses.values()) == [status]


def test_a_section_can_be_the_proof(imported):
    body = r"""
\section{Results}
\begin{restatable}[Main]{theorem}{mainthm}\label{main} It holds.\end{restatable}
\begin{theorem}\label{next} So does this.\end{theorem}
\section{Proof of Theorem~\ref{main}}
\begin{theorem}\label{step} A step.\end{theorem}\begin{proof} Easy.\end{proof}
\subsection{The end} Now add.
\section{Proof of Theorem~\ref{next}}
Some words. \begin{proof}[Proof of Theorem~\ref{next}] By \ref{main}.\end{proof}
\begin{theorem}\label{last} And this.\end{theorem}
\section*{Proof} Count.
\section{Outlook} \begin{theorem}\label{hope} Perhaps.\end{theorem}
\section{Proof techniques} Many.
"""
    done = imported({"paper.tex": PAPER % body}, "paper.tex")
    assert done.statuses.pop("hope") == "conjecture"
    assert done.entries["last"].proof == "Count."
    assert done.statuses == dict.fromkeys(["main", "next", "step", "last"], "proven")
    assert done.uses == {"main": ["step"], "next": ["main"]}
    assert done.entries["main"].title == "Main"
    assert done.entries["main"].proof.endswith("Now add.")
    assert done.entries["next"].proof == "By `main`."


@pytest.mark.parametrize(
    ("text", "place"), [("A \x1b[0m.", "main.tex:3"), (r"By \cite{cited}.", "works.bib:2")]
)
def test_a_control_character_is_refused_with_its_place(read, tmp_path, text, place):
    (tmp_path / "works.bib").write_text("@book{other, title={\x01}}\n@book{cited, title={\x02}}")
    latex = "%% \x03\n\\begin{theorem}\\label{a}\x0c\n%s\\end{theorem}\n\x1a"
    assert read(latex % "Fine.").entries["a"].statement == "Fine."
    with pytest.raises(LedgerError, match=rf"{place}\b.*control character U\+00(1B|02)"):
        read(latex % text)


@pytest.mark.parametrize("command", ["ref", "Cref", "vref", "nameref", "labelcref"])
def test_a_proof_goes_to_the_statement_that_its_title_names(read, command):
    entries = read(
        r"\begin{theorem}\label{a} A. \end{theorem} \begin{lemma}\label{b} B. \end{lemma}"
        rf"\begin{{proof}}[Proof of Theorem \{command}{{a}}] By induction. \end{{proof}}"
    ).entries
    assert (entries["a"].status, entries["b"].status) == ("proven", "conjecture")


@pytest.mark.parametrize("kind", ["question", "hypothesis", "axiom"])
def test_what_is_only_asked_or_assumed_is_never_proven(read, kind):
    entries = read(
        rf"\newtheorem{{{kind}}}{{{kind.title()}}} \begin{{{kind}}}\label{{a}} A. \end{{{kind}}}"
        r"\begin{proof} By induction. \end{proof}"
    ).entries
    assert entries["a"].status == "conjecture"


def test_a_proof_of_an_equation_goes_to_the_statement_before_it(read):
    entries = read(
        r"\begin{theorem}\label{a} \[ x = x \label{e} \] \end{theorem}"
        r"\begin{proof}[Proof of \eqref{e}] By induction. \end{proof}"
    ).entries
    assert entries["a"].status == "proven"
