-- For Lmod. It finds the installation from its own place in it.
whatis("Makes a CUDA program run on whatever node it lands on")
help("Turns cudashim on for every program that you start. Run `cudashim doctor` to see what it does on this node.")

-- A site may link this file into a module tree of its own.
local real_name = subprocess("readlink -f -- '" .. myFileName():gsub("'", "'\\''") .. "'")
local prefix = real_name:match("^(.*)/share/cudashim/modulefiles/")

-- Each addition is noted, so the shim can remove it when Apptainer starts. Host paths must not enter a container.
local function append(name, entry)
  append_path(name, entry)
  setenv("CUDASHIM_ADDED_" .. name, entry)
end

-- A value that the user has set is kept, both on loading and on unloading.
local function set_default(name, value)
  local current = os.getenv(name)
  if current == nil or (mode() == "unload" and current == value) then setenv(name, value) end
  setenv("CUDASHIM_ADDED_" .. name, value)
end

-- A site with two processors has the trees x86_64 and aarch64 side by side. A job takes its variables from one
-- kind of node to the other, so the system loader must choose, by $PLATFORM. That is "haswell" on most x86-64
-- nodes, and the site's link of that name is the sign of this layout.
local parent = prefix:match("^(.*)/")
local is_shared = isFile(pathJoin(parent, "haswell/bin/cudashim"))
local libraries = pathJoin(is_shared and pathJoin(parent, "$PLATFORM") or prefix, "lib")

-- The shim goes last, or it would hide the CUDA hooks of other preloads. LD_PRELOAD cannot hold a space.
if prefix:find(" ") then
  append("LD_LIBRARY_PATH", libraries)
  append("LD_PRELOAD", "libcudashim.so")
else
  append("LD_PRELOAD", pathJoin(libraries, "libcudashim.so"))
end
if is_shared then
  append_path("PATH", pathJoin(prefix, "share/cudashim/any-processor"))
  -- The linker passes over the other processor's stubs. Triton takes one directory, and so gets none.
  append("LIBRARY_PATH", parent .. "/x86_64/lib/cudashim/lib/stubs:" .. parent .. "/aarch64/lib/cudashim/lib/stubs")
else
  append_path("PATH", pathJoin(prefix, "bin"))
  append("LIBRARY_PATH", pathJoin(prefix, "lib/cudashim/lib/stubs"))
  set_default("TRITON_LIBCUDA_PATH", pathJoin(prefix, "lib/cudashim/stubs"))
end
