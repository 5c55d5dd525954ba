"""Find the places in C++ source where a one-line fault can be planted.

It reads tokens, not an AST, and relies on clang-format: only a binary operator has space on both
sides.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | ^[ ]*\#(?:\\\n|[^\n])*
    | (?P<code> R"\(.*?\)" | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])' | \w[\w']*
    | <=> | (?<=\s)(?:<<|>>)=?(?=\s) | && | \|\| | :: | -> | [-+*/%&|^<>=!]= | \S )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
SEPARATORS = {";", ",", "?", ":", "=", "return", "else", "case"} | {op + "=" for op in "-+*/%&|^"}
FLIPPED = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}
# What follows these is settled by the compiler, is an assertion, or only counts a loop.
NOT_PLANTED_AFTER = {"constexpr", "requires", "static_assert", "decltype", "ensure", "for"}
COMPILE_TIME = re.compile(r"\b(concept|requires|same_as|constexpr [^(]* =)|\. \. \.")
RESET = re.compile(
    r"[a-z][\w.\[\]>-]*"
    r"(\.reset\(\)|\.clear\(\)| = (0|0\.0F|false|std::nullopt|\w+::none|\w*\{\}))"
)


@dataclass
class Node:
    """A token, or a pair of brackets with what lies between them."""

    text: str
    start: int
    end: int
    is_spaced: bool
    children: list["Node"] = field(default_factory=list)


@dataclass(frozen=True)
class Site:
    """A span of source, and the text around it that lets a switch plant the fault there."""

    kind: str  # condition, comparison or reset
    start: int
    end: int
    change: str  # for a reader
    before: str
    after: str  # in both, {} stands for the switch


def parse(source: str) -> list[Node]:
    stack = [Node("", 0, 0, False)]
    for found in TOKEN.finditer(source):
        if not (text := found["code"]):
            continue
        start, end = found.span()
        node = Node(text, start, end, (source[start - 1] + source[end:end + 1]).isspace())
        while stack[-1].text == "<" and text in (";", ")", "]", "}"):  # it was no template's
            stack.pop()
        if text == CLOSERS.get(stack[-1].text) and not (text == ">" and node.is_spaced):
            stack.pop().end = end
            continue
        stack[-1].children.append(node)
        if text in CLOSERS and not (text == "<" and node.is_spaced):
            stack.append(node)
    return stack[0].children


def split(nodes: Sequence[Node], at: set[str]) -> list[Sequence[Node]]:
    """An `&&` is no operator if it touches a type, or qualifies a function before its body."""
    cuts = [
        index
        for index, (node, after) in enumerate(zip_longest(nodes, nodes[1:]))
        if node.text in at
        and (node.text != "&&" or (node.is_spaced and (after is None or after.text != "{")))
    ]
    return [nodes[a + 1:b] for a, b in zip([-1, *cuts], [*cuts, len(nodes)])]


class Finder:
    """Lists the sites of one file."""

    def __init__(self, source: str) -> None:
        self.source = source

    def text_of(self, nodes: Sequence[Node]) -> str:
        return " ".join(self.source[nodes[0].start:nodes[-1].end].split()) if nodes else ""

    def drop(self, nodes: Sequence[Node], value: bool) -> Site:
        change = f"`{self.text_of(nodes)}` is always {str(value).lower()}"
        after = ") || {})" if value else ") && !{})"
        return Site("condition", nodes[0].start, nodes[-1].end, change, "((", after)

    def in_expression(self, nodes: Sequence[Node]) -> Iterator[Site]:
        for operator in ("||", "&&"):
            if len(operands := split(nodes, {operator})) > 1:
                for operand in operands:
                    yield self.drop(operand, operator == "&&")
                    yield from self.in_expression(operand)
                return
        operators = [node.text for node in nodes if node.text in FLIPPED and node.is_spaced]
        if len(operators) == 1:
            change = f"`{self.text_of(nodes)}` has {FLIPPED[operators[0]]} for {operators[0]}"
            yield Site("comparison", nodes[0].start, nodes[-1].end, change, "((", ") != {})")

    def in_if(self, head: Node, body: Node) -> Iterator[Site]:
        """Drop a lone condition: a guard no longer leaves, and any other body always runs."""
        condition = split(head.children, {";"})[-1]
        if len(split(condition, {"=", "&&", "||"})) == 1:
            leaves = any(node.text in ("return", "continue", "break") for node in body.children)
            yield self.drop(condition, not leaves)

    def in_statement(self, nodes: Sequence[Node]) -> Iterator[Site]:
        blocks = [index for index, node in enumerate(nodes[:-1]) if node.text == "{"]
        nodes = nodes[blocks[-1] + 1:] if blocks else nodes
        if RESET.fullmatch(text := self.text_of(nodes)):
            change = f"`{text}` is left out"
            yield Site("reset", nodes[0].start, nodes[-1].end, change, "if (!{}) ", "")

    def in_group(self, nodes: Sequence[Node], is_block: bool) -> Iterator[Site]:
        for statement in split(nodes, {";"}):
            own = " ".join(node.text for node in statement)
            if is_block:
                yield from self.in_statement(statement)
            if not COMPILE_TIME.search(own):
                for expression in split(statement, SEPARATORS):
                    yield from self.in_expression(expression)
        for index, node in enumerate(nodes):
            previous = nodes[index - 1].text if index else ""
            if previous == "if" and node.text == "(":
                yield from self.in_if(node, nodes[index + 1])
            if node.text != "<" and previous not in NOT_PLANTED_AFTER:
                yield from self.in_group(node.children, node.text == "{")


def find_sites(source: str) -> list[Site]:
    return list(Finder(source).in_group(parse(source), False))


def plant(source: str, sites: dict[int, Site]) -> str:
    """Return the source with each site behind the switch of its number. No line moves."""
    insertions = []
    for order, (number, site) in enumerate(sites.items()):
        switch = f"::fault_switch::is_on({number})"
        length = site.end - site.start
        insertions.append(((site.start, 1, -length, order), site.before.format(switch)))
        insertions.append(((site.end, 0, length, -order), site.after.format(switch)))
    parts, done = [], 0
    for (position, *_), text in sorted(insertions):
        parts += [source[done:position], text]
        done = position
    return "".join(parts) + source[done:]
