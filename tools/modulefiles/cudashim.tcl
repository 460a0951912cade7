#%Module1.0
# For Environment Modules. It finds the installation from its own place in it.
module-whatis "Makes a CUDA program run on whatever node it lands on"

proc ModulesHelp {} {
  puts stderr {Turns cudashim on for every program that you start. Run `cudashim doctor` to see what it does on this node.}
}

# Tcl resolves links in every part of a path but the last, so this adds one.
set prefix [file normalize [file join $ModulesCurrentModulefile _]]
for {set level 0} {$level < 6} {incr level} { set prefix [file dirname $prefix] }

# Each addition is noted, so the shim can remove it when Apptainer starts. Host paths must not enter a container.
proc add_entry {name entry} {
  append-path $name $entry
  setenv CUDASHIM_ADDED_$name $entry
}

# A value that the user has set is kept, both on loading and on unloading.
proc set_default {name value} {
  if {![info exists ::env($name)] || ([module-info mode remove] && $::env($name) eq $value)} { setenv $name $value }
  setenv CUDASHIM_ADDED_$name $value
}

# A site with two processors has the trees x86_64 and aarch64 side by side. A job takes its variables from one
# kind of node to the other, so the system loader must choose, by $PLATFORM. That is "haswell" on most x86-64
# nodes, and the site's link of that name is the sign of this layout.
set parent [file dirname $prefix]
set is_shared [file exists [file join $parent haswell bin cudashim]]
set libraries [file join $prefix lib]
if {$is_shared} { set libraries [file join $parent {$PLATFORM} lib] }

# The shim goes last, or it would hide the CUDA hooks of other preloads. LD_PRELOAD cannot hold a space.
if {[string first " " $prefix] >= 0} {
  add_entry LD_LIBRARY_PATH $libraries
  add_entry LD_PRELOAD libcudashim.so
} else {
  add_entry LD_PRELOAD [file join $libraries libcudashim.so]
}
if {$is_shared} {
  append-path PATH [file join $prefix share cudashim any-processor]
  # The linker passes over the other processor's stubs. Triton takes one directory, and so gets none.
  add_entry LIBRARY_PATH $parent/x86_64/lib/cudashim/lib/stubs:$parent/aarch64/lib/cudashim/lib/stubs
} else {
  append-path PATH [file join $prefix bin]
  add_entry LIBRARY_PATH [file join $prefix lib cudashim lib stubs]
  set_default TRITON_LIBCUDA_PATH [file join $prefix lib cudashim stubs]
}
