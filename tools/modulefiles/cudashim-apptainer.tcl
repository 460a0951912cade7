#%Module1.0
# For Environment Modules. It has Apptainer mount the installation in every container, with an
# /etc/ld.so.preload that names it. A variable would not do as well: it would replace the image's own LD_PRELOAD.
module-whatis "Turns cudashim on inside Apptainer containers"

proc ModulesHelp {} {
  puts stderr {Turns cudashim on in the containers that Apptainer starts. The module cudashim does so outside them.}
}

# Tcl resolves links in every part of a path but the last, so this adds one.
set prefix [file normalize [file join $ModulesCurrentModulefile _]]
for {set level 0} {$level < 6} {incr level} { set prefix [file dirname $prefix] }
if {[module-info mode load] && [regexp {[,:]} $prefix]} {
  error "Apptainer cannot mount $prefix, because its path has a comma or a colon. Move cudashim to another directory"
}

# cudashim.tcl says what the link `haswell` stands for.
set mounted $prefix
set preloads [file join $prefix share cudashim apptainer preload]
if {[file exists [file join [file dirname $prefix] haswell bin cudashim]]} {
  set mounted [file dirname $prefix]
  append preloads -by-processor
}

# Apptainer ignores the older variable once the newer one is set.
set name APPTAINER_BINDPATH
if {![info exists ::env($name)] && [info exists ::env(SINGULARITY_BINDPATH)]} { set name SINGULARITY_BINDPATH }
append-path -d , $name $mounted:/.cudashim:ro
append-path -d , $name $preloads:/etc/ld.so.preload:ro
