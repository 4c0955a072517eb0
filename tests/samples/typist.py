"""Runs a command on a pseudo-terminal and prints all that appears there.

Usage: typist.py ROWS COLS COMMAND [AWAITED KEYS]...
"""
import fcntl
import os
import pty
import signal
import struct
import sys
import termios


def read(terminal: int) -> bytes:
    """What appears next, or nothing once the command has closed the terminal."""
    try:
        return os.read(terminal, 1 << 16)
    except OSError:
        return b""


rows, cols, command, *script = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", int(rows), int(cols), 0, 0))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execvp("sh", ["sh", "-c", "exec " + command])
signal.alarm(60)
unanswered = b""
# A read may see the close ahead of the last lines, so only a second one ends the loop.
while chunk := read(terminal) or read(terminal):
    os.write(1, chunk)
    unanswered += chunk
    if script and script[0].encode() in unanswered:
        os.write(terminal, script[1].encode())
        unanswered, script = b"", script[2:]
print("exit", os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), "with", len(script), "unsaid")
