"""Giving a temporary file the permissions of the file that it will replace."""

import os
import shutil
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes

    _DACL_SECURITY_INFORMATION = 4

    def make_alike(temporary: Path, target: Path) -> bool:
        """Copy the access list, so that no one else can read the temporary file.

        Return False, which means that the target must be overwritten in place. Windows
        cannot replace a file that is open, and the target is open while it is locked.
        """
        system, size = ctypes.windll.advapi32, ctypes.c_ulong()
        wanted = str(target), _DACL_SECURITY_INFORMATION
        system.GetFileSecurityW(*wanted, None, 0, ctypes.byref(size))
        found = ctypes.create_string_buffer(size.value)
        # Some file systems, such as FAT, have no access lists.
        if system.GetFileSecurityW(*wanted, found, size, ctypes.byref(size)):
            system.SetFileSecurityW(str(temporary), _DACL_SECURITY_INFORMATION, found)
        return False

else:

    def make_alike(temporary: Path, target: Path) -> bool:
        """Copy the permissions and the owner. Return whether that worked."""
        shutil.copystat(target, temporary)
        os.utime(temporary)
        old, new = target.stat(), temporary.stat()
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            try:
                os.chown(temporary, old.st_uid, old.st_gid)
            except OSError:
                return False
        return True
