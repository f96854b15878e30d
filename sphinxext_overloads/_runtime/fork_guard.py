"""Keep ``os.fork()`` from happening while another thread is looking up a signature.

A look-up by the hook in ``inspect`` may import a module or a plug-in, which ``inspect`` alone never
does. A child process that was forked at that moment would inherit the import's lock, but not the
thread that releases it. The child would then hang when it imported the same module.
"""

import contextlib
import os
import threading
import time
from collections.abc import Iterator

#: The wait has a limit because a look-up may itself be waiting for the thread that forks.
_MAX_WAIT_SECONDS = 5.0


class ForkGuard:
    """Makes a fork wait until the look-ups of other threads have ended."""

    def __init__(self) -> None:
        #: The identifiers of the threads that are in the middle of a look-up.
        self._busy_threads: set[int] = set()
        #: The thread that forks holds this lock, so that no other thread can begin a look-up.
        self._fork_lock = threading.RLock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._wait_for_other_threads,
                after_in_parent=self._fork_lock.release,
                after_in_child=self._reset_in_child,
            )

    @contextlib.contextmanager
    def delaying_forks(self) -> Iterator[None]:
        """Make a fork in any other thread wait until the ``with`` block has ended."""
        thread = threading.get_ident()
        with self._fork_lock:
            self._busy_threads.add(thread)
        try:
            yield
        finally:
            self._busy_threads.discard(thread)

    def _wait_for_other_threads(self) -> None:
        """Block new look-ups, and wait until those of other threads end or the time is up."""
        self._fork_lock.acquire()
        deadline = time.monotonic() + _MAX_WAIT_SECONDS
        this_thread = threading.get_ident()
        while self._busy_threads - {this_thread} and time.monotonic() < deadline:
            time.sleep(0.001)

    def _reset_in_child(self) -> None:
        """Forget the parent's threads, which the child does not have, and allow look-ups again."""
        self._busy_threads.clear()
        self._fork_lock.release()
