#%Module1.0
# For Environment Modules. It finds the installation from its own place in it.
module-whatis "Makes a CUDA program run on whatever node it lands on"

proc ModulesHelp {} {
  puts stderr {Preloads cudashim. `cudashim doctor` says what it does on this node.}
}

# Tcl resolves links in every part of a path but the last, so this adds one.
set prefix [file normalize [file join $ModulesCurrentModulefile _]]
for {set level 0} {$level < 6} {incr level} { set prefix [file dirname $prefix] }
set stubs [file join $prefix lib cudashim stubs]

# A value of the user's own stays, on loading and on unloading.
proc set_default {name value} {
  if {![info exists ::env($name)] || ([module-info mode remove] && $::env($name) eq $value)} { setenv $name $value }
}

# Last, or it would hide the CUDA hooks of other preloads. LD_PRELOAD cannot hold a space.
if {[string first " " $prefix] >= 0} {
  append-path LD_LIBRARY_PATH [file join $prefix lib]
  append-path LD_PRELOAD libcudashim.so
} else {
  append-path LD_PRELOAD [file join $prefix lib libcudashim.so]
}
append-path PATH [file join $prefix bin]
append-path LIBRARY_PATH $stubs
set_default TRITON_LIBCUDA_PATH $stubs

# Apptainer would pass LD_PRELOAD into containers, where the file does not exist. A lone colon is an
# empty list, which module systems do not mistake for "unset".
set_default APPTAINERENV_LD_PRELOAD :
set_default SINGULARITYENV_LD_PRELOAD :
