"""Run Python in this process's Windows console, and act as its user.

The argument is JSON: Python's arguments, and a list of steps. Each step is some text to
wait for, and then a line to type, "Ctrl-C" or "close". The output is JSON
too: the exit status, the text on the screen, and the console's output mode.
"""

import ctypes
import json
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time
from ctypes import byref, c_void_p, wintypes

kernel32 = ctypes.windll.kernel32
KEY_EVENT, ENTER = 1, 13
CTRL_CLOSE_EVENT, NO_COLOUR_CODES = 2, 3


def handle_of(descriptor):
    return c_void_p(msvcrt.get_osfhandle(descriptor))


def text_on(screen):
    text, count = ctypes.create_unicode_buffer(50_000), wintypes.DWORD()
    kernel32.ReadConsoleOutputCharacterW(
        handle_of(screen), text, len(text), 0, byref(count)
    )
    return " ".join(text[: count.value].split())


def press(keyboard, character, key=0):
    event = struct.pack("HiHHHHI", KEY_EVENT, True, 1, key, 0, ord(character), 0)
    kernel32.WriteConsoleInputW(handle_of(keyboard), event, 1, byref(wintypes.DWORD()))


def close_console_of(process):
    """Do as Windows does: run the process's handlers on a new thread, and end it."""
    routine = ctypes.cast(ctypes.windll.kernelbase.CtrlRoutine, c_void_p)
    target, event = c_void_p(int(process._handle)), c_void_p(CTRL_CLOSE_EVENT)
    thread = kernel32.CreateRemoteThread(target, None, 0, routine, event, 0, None)
    kernel32.WaitForSingleObject(c_void_p(thread), 5000)
    process.kill()


def act(process, steps, keyboard, screen):
    deadline = time.monotonic() + 60
    for text, action in steps:
        while text not in text_on(screen):
            assert process.poll() is None, text_on(screen)
            assert time.monotonic() < deadline, text_on(screen)
            time.sleep(0.05)
        if action == "close":
            close_console_of(process)
        elif action == "Ctrl-C":
            kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
            try:
                process.wait(2)
            except (
                subprocess.TimeoutExpired
            ):  # unlike the key, this does not end input()
                press(keyboard, "\r", ENTER)
        else:
            for character in action:
                press(keyboard, character)
            press(keyboard, "\r", ENTER)
    process.wait(20)


def main():
    arguments, steps = json.loads(sys.argv[1])
    kernel32.SetConsoleCtrlHandler(None, False)  # in case Ctrl-C was being ignored
    signal.signal(signal.SIGINT, lambda *_: None)
    kernel32.SetConsoleCP(936)
    kernel32.SetConsoleOutputCP(936)
    keyboard, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
    kernel32.SetConsoleMode(handle_of(screen), NO_COLOUR_CODES)
    streams = {"stdin": keyboard, "stdout": screen, "stderr": screen}
    # In a virtual environment, sys.executable only starts the real Python.
    os.environ["__PYVENV_LAUNCHER__"] = sys.executable
    with subprocess.Popen([sys._base_executable, *arguments], **streams) as process:
        try:
            act(process, steps, keyboard, screen)
        finally:
            process.kill()
    kernel32.GetConsoleMode(handle_of(screen), byref(mode := wintypes.DWORD()))
    print(json.dumps([process.returncode, text_on(screen), mode.value]))


if __name__ == "__main__":
    main()
