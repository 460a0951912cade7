#%Module1.0
# For Environment Modules. It finds the installation from its own place in it.
module-whatis "Makes a CUDA program run on whatever node it lands on"

proc ModulesHelp {} {
  puts stderr {Preloads cudashim. `cudashim doctor` says what it does on this node.}
}

# Tcl resolves links in every part of a path but the last, so this adds one.
set prefix [file normalize [file join $ModulesCurrentModulefile _]]
for {set level 0} {$level < 6} {incr level} { set prefix [file dirname $prefix] }

# The shim takes back what these note when Apptainer starts, so that no path of the host enters a container.
proc add_entry {name entry} {
  append-path $name $entry
  setenv CUDASHIM_ADDED_$name $entry
}

# A value of the user's own stays, on loading and on unloading.
proc set_default {name value} {
  if {![info exists ::env($name)] || ([module-info mode remove] && $::env($name) eq $value)} { setenv $name $value }
  setenv CUDASHIM_ADDED_$name $value
}

# Last, or it would hide the CUDA hooks of other preloads. LD_PRELOAD cannot hold a space.
if {[string first " " $prefix] >= 0} {
  add_entry LD_LIBRARY_PATH [file join $prefix lib]
  add_entry LD_PRELOAD libcudashim.so
} else {
  add_entry LD_PRELOAD [file join $prefix lib libcudashim.so]
}
append-path PATH [file join $prefix bin]
add_entry LIBRARY_PATH [file join $prefix lib cudashim lib stubs]
set_default TRITON_LIBCUDA_PATH [file join $prefix lib cudashim stubs]
