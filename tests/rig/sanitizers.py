"""What `tools/dev sanitize` runs and leaves out, and why."""

import os

import pytest

# "address,undefined", "thread", or empty.
SANITIZERS = os.environ.get("CUDASHIM_SANITIZE", "")

# A sanitizer's runtime must be the first library of a process, which it is only in the tests' own programs.
foreign_host = pytest.mark.unsanitized

# The runtime has stacks, memory, descriptors and system calls of its own, and its dlopen hides the caller.
needs_a_plain_process = pytest.mark.unsanitized

# AddressSanitizer lets a program put its own malloc in front, and ThreadSanitizer does not.
replaces_the_allocator = pytest.mark.unsanitized if SANITIZERS == "thread" else lambda test: test

# The program calls cudashim from several threads. CI runs only these tests under ThreadSanitizer.
has_threads = pytest.mark.threads


def options(directory):
    """Reports go into files, because a helper's stderr goes nowhere."""
    log = f"log_path={directory}/sanitizer"
    # A truncated driver is meant to crash a run without the shim. The front has the reason for the other options.
    asan = f"{log}:handle_sigbus=0:intercept_tls_get_addr=0:verify_asan_link_order=0"
    return (
        {"ASAN_OPTIONS": asan, "TSAN_OPTIONS": f"{log}:handle_sigbus=0", "UBSAN_OPTIONS": log}
        if SANITIZERS
        else {}
    )
