-- For Lmod. It has Apptainer mount the installation in every container, with an /etc/ld.so.preload that names
-- it. A variable would not do as well: it would replace the image's own LD_PRELOAD.
whatis("Turns cudashim on inside Apptainer containers")
help("Turns cudashim on in the containers that Apptainer starts. The module cudashim does so outside them.")

local real_name = subprocess("readlink -f -- '" .. myFileName():gsub("'", "'\\''") .. "'")
local prefix = real_name:match("^(.*)/share/cudashim/modulefiles/")
if mode() == "load" and prefix:find("[,:]") then
  LmodError("Apptainer cannot mount " .. prefix .. ", because its path has a comma or a colon. Move cudashim to another directory")
end

-- cudashim.lua says what the link `haswell` stands for.
local parent = prefix:match("^(.*)/")
local is_shared = isFile(pathJoin(parent, "haswell/bin/cudashim"))
local list = pathJoin(prefix, "share/cudashim/apptainer", is_shared and "preload-by-processor" or "preload")

-- Apptainer ignores the older variable once the newer one is set.
local variable = not os.getenv("APPTAINER_BINDPATH") and os.getenv("SINGULARITY_BINDPATH") and "SINGULARITY_BINDPATH"
  or "APPTAINER_BINDPATH"
append_path(variable, (is_shared and parent or prefix) .. ":/.cudashim:ro", ",")
append_path(variable, list .. ":/etc/ld.so.preload:ro", ",")
