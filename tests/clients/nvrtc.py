"""usage: nvrtc.py LIBRARY_DIRECTORY SOURCE [OPTION...]. Prints the PTX."""

import ctypes
import sys
from pathlib import Path

directory, source = Path(sys.argv[1]), Path(sys.argv[2])
ctypes.CDLL(str(next(directory.glob("libnvrtc-builtins.so.*"))))
nvrtc = ctypes.CDLL(str(next(directory.glob("libnvrtc.so.*"))))
options = [option.encode() for option in sys.argv[3:]]

program = ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.read_bytes(), source.name.encode(), 0, None, None)
failed = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*options))

output = "ProgramLog" if failed else "PTX"
size = ctypes.c_size_t()
getattr(nvrtc, f"nvrtcGet{output}Size")(program, ctypes.byref(size))
text = ctypes.create_string_buffer(size.value)
getattr(nvrtc, f"nvrtcGet{output}")(program, text)
print(text.value.decode())
sys.exit(failed)
