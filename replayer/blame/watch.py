"""Runs inside gdb for `blame`: sets watchpoints, and gives the stack of each hit.

watcher.cpp is the other side, on descriptor 3. It sends a process id and the address of a board in
that process. The process raises SIGTRAP whenever the board lists new watchpoints, or is done.
Without a board, only the stack at which the process fails is wanted.
"""

import functools
import os
import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb  # type: ignore

BOARD = struct.Struct("=9Q")  # whether it is done, then four addresses with their sizes
TYPES = {1: "char", 2: "short", 4: "int", 8: "long long"}
SYSTEM_FOLDERS = ("/usr/include/", "/usr/lib/", "/usr/lib64/", "/lib/", "/lib64/")
LIBRARY_NAME = re.compile(r"(std|__gnu_cxx)::|operator (new|delete)")
HARNESS_NAME = re.compile(r"lockstep::(Run::step|GameOf::|Hasher::|detail::(Hosted|WorldView))")
HARNESS_FILES = ("core/contract/rules.h", "core/contract/game_of.h")
MAX_FRAMES = 64


class Place(NamedTuple):
    function: str
    file: str
    line: int
    is_library: bool
    program: str  # or the shared library that holds it


def short_name(name: str) -> str:
    """Drop the return type, the template arguments and the parameters."""
    name = name.replace("(anonymous namespace)::", "").replace("operator()", "operator@")
    name = re.sub(r"\[abi:\w+\]| \[clone [^]]*\]", "", name)
    name = re.sub(r"operator[-<>=]+", lambda found: found[0].translate({60: "≺", 62: "≻"}), name)
    while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)( const\b)?", "", name)) != name:
        name = shorter
    name = re.sub(r"^(?!operator )(\S+ )+(?=\S)(?<!operator )", "", name.strip())
    name = re.sub(r"\{lambda#\d+\}(::operator@)?", "{lambda}", name)
    return name.replace("operator@", "operator()").translate({ord("≺"): "<", ord("≻"): ">"})


def file_of(symtab: Any) -> str:
    """A relative path is of a checkout, in which the program is likely to lie."""
    if symtab is None:
        return ""
    if not os.path.isabs(symtab.filename):
        folder = os.path.realpath(gdb.current_progspace().filename)
        while folder != "/" and not os.path.isabs(symtab.fullname()):
            folder = os.path.dirname(folder)
            for name in (symtab.filename, symtab.fullname()):
                if os.path.isfile(path := os.path.normpath(os.path.join(folder, name))):
                    return str(path)
    return str(os.path.normpath(symtab.fullname()))


def place(name: str, symtab: Any, line: int, address: int) -> Place:
    function, file = short_name(name), file_of(symtab)
    program = gdb.solib_name(address) or ""
    is_library = (file.startswith(SYSTEM_FOLDERS) or program.startswith(SYSTEM_FOLDERS)
                  or LIBRARY_NAME.match(function) is not None)
    return Place(function, file, line, is_library, program or gdb.current_progspace().filename)


@functools.cache
def places_at(address: int, name: str) -> list[Place]:
    """Return the function at an address, after those that are inlined into it there."""
    where = gdb.find_pc_line(address)
    symtab, line = where.symtab, where.line
    found = []
    block = gdb.current_progspace().block_for_pc(address) if symtab is not None else None
    while block is not None:
        if (function := block.function) is not None:
            is_inlined = not block.superblock.is_static
            full_name = function.print_name if is_inlined else name
            found.append(place(full_name, symtab, line, address))
            is_own = not is_inlined and not place(name, function.symtab, 0, address).is_library
            if is_own and found[-1].is_library and block.start < where.pc <= address:
                return places_at(where.pc - 1, name)  # the optimiser left a library's line here
            symtab, line = function.symtab, function.line  # where an inlined function is called
        block = block.superblock
    return found or [place(name, symtab, line, address)]


@functools.cache
def symbol_at(address: int) -> str:
    """The linker's name has the namespace and the class, which line tables alone lack."""
    text = gdb.execute(f"info symbol {address}", to_string=True)
    found = re.match(r"(.+?)( \+ \d+)? in section ", text)
    return found[1] if found else "??"


def real_frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    for _ in range(4 * MAX_FRAMES):
        if frame is None:
            return
        if frame.type() != gdb.INLINE_FRAME:
            yield frame
        frame = frame.older()


def places_of(frame: Any, is_before: bool = False) -> list[Place]:
    """A watchpoint stops after the write, as a return address is after the call."""
    address = frame.pc() - (0 if is_before else 1)
    return places_at(address, symbol_at(address))


def stack(is_at_fault: bool = False) -> list[Place]:
    found: list[Place] = []
    was_part = False
    for depth, frame in enumerate(real_frames()):
        for each in places_of(frame, is_at_fault and depth == 0):
            is_harness = HARNESS_NAME.match(each.function) or each.file.endswith(HARNESS_FILES)
            if is_harness or len(found) == MAX_FRAMES:
                return found
            # The compiler may split a function in two, of which one calls the other.
            if not each.is_library and not (was_part and found[-1].function == each.function):
                found.append(each)
            was_part = False
        was_part = bool(found) and "[clone .part." in symbol_at(frame.pc() - 1)
    return found


def is_busy(each: Place) -> bool:
    """Whether a container, or an item that is being copied, may be in pieces here."""
    return each.is_library or each.function.endswith("operator=")


def leave_libraries() -> None:
    """Run on to the game's own code, where its state can be read."""
    outermost = None
    for frame in real_frames():
        if not is_busy(places_of(frame)[-1]):
            break
        outermost = frame
    if outermost is not None:
        outermost.select()
        gdb.execute("finish")
    for _ in range(MAX_FRAMES):
        frame = gdb.newest_frame()
        here = place(frame.name() or "", frame.find_sal().symtab, 0, frame.pc())
        if frame.type() != gdb.INLINE_FRAME or not is_busy(here):
            return
        gdb.execute("finish")


def resume(command: str) -> Any:
    """Return the event at which the process stops, or None if it ends."""
    stops: list[Any] = [None]
    gdb.events.stop.connect(note := stops.append)
    gdb.execute(command)
    gdb.events.stop.disconnect(note)
    return stops[-1] if gdb.selected_inferior().pid else None


def delete_breakpoints() -> None:
    for each in gdb.breakpoints():
        each.delete()


def follow_writes(board: int) -> list[list[Place]]:
    """Run the process until it is done, and return the stack of each hit."""
    hits: list[list[Place]] = []
    command = "continue"
    while (stop := resume(command)) is not None:
        command = "continue"
        if isinstance(stop, gdb.SignalEvent):
            continue  # the game's own, since gdb does not count SIGTRAP as one
        delete_breakpoints()
        if isinstance(stop, gdb.BreakpointEvent):
            hits.append(stack())
            leave_libraries()
            command = "signal SIGUSR2"
            continue
        is_done, *words = BOARD.unpack(gdb.selected_inferior().read_memory(board, BOARD.size))
        if is_done:
            gdb.execute("detach")
            break
        for address, size in zip(words[::2], words[1::2]):
            if size:
                gdb.Breakpoint(f"*({TYPES[size]}*){address}", gdb.BP_WATCHPOINT, gdb.WP_WRITE)
    return hits


def follow_to_end() -> list[list[Place]]:
    """Run the process to its end, and return the stack of its last signal or `throw`."""
    gdb.execute("catch throw")
    last: list[list[Place]] = []
    while (stop := resume("continue")) is not None:
        last = [stack(is_at_fault=isinstance(stop, gdb.SignalEvent))]
    delete_breakpoints()
    return last


@functools.cache
def source_of(where: Place) -> str:
    """A file that is newer than the program may have other lines by now."""
    try:
        if os.path.getmtime(where.file) > os.path.getmtime(where.program):
            return ""
        with open(where.file, encoding="utf-8", errors="replace") as text:
            return text.read().split("\n")[where.line - 1].strip()
    except (OSError, IndexError):
        return ""


def serve() -> None:
    for setting in ("auto-load off", "print frame-arguments none",
                    "print inferior-events off", "print thread-events off"):
        gdb.execute(f"set {setting}")
    gdb.execute("handle SIGUSR2 nostop noprint pass")
    with open(3, "w", 1, "utf-8", "replace", closefd=False) as out, open(3, closefd=False) as asked:
        print("hello", file=out)
        for request in asked:
            process, board = map(int, request.split())
            try:
                gdb.execute(f"attach {process}")
            except gdb.error as error:
                print(str(error).replace("\n", " "), file=out)
                continue
            print("ready", file=out)
            for hit in follow_writes(board) if board else follow_to_end():
                print("hit", file=out)
                for each in hit:
                    print("frame", *each[:3], source_of(each), sep="\n", file=out)
            print("end", file=out)


serve()
