"""Check which users can modify a file."""

import os
import stat
import sys


def is_owned_by_current_user(status: os.stat_result) -> bool:
    return sys.platform == "win32" or status.st_uid == os.geteuid()


def describe_foreign_access(status: os.stat_result) -> str | None:
    """How a user other than the current one and root can modify the file or directory. None if no such user can."""
    if sys.platform == "win32":  # ACLs apply there, and the mode bits do not reflect them
        return None
    if status.st_uid not in (0, os.geteuid()):
        return f"it belongs to another user (uid {status.st_uid})"
    if status.st_mode & stat.S_IWOTH or (status.st_mode & stat.S_IWGRP and not _is_private_group(status.st_gid)):
        return f"other users can write to it (mode {stat.S_IMODE(status.st_mode):o})"
    return None


def _is_private_group(group_id: int) -> bool:
    """Many distributions give each user a group of the same name, and umask 002. Containers share group 0."""
    import grp
    import pwd

    try:
        user = pwd.getpwuid(os.geteuid())
        group = grp.getgrgid(group_id)
    except KeyError:
        return False
    is_user_group = group_id == user.pw_gid != 0 and group.gr_name == user.pw_name
    return is_user_group and set(group.gr_mem) <= {user.pw_name}
