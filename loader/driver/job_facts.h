// Finds what the log says about a job beside the event itself: its GPU, its Python and the package at fault.
// It reads only files. It never starts CUDA, and never asks the interpreter.
#pragma once

#include <string>
#include <vector>

#include "loader/node/node.h"
#include "loader/support/log.h"

namespace cudashim {

// `gpus` are those that a driver has named, if one has. Otherwise the kernel module's names are taken.
void add_hardware(const Node& node, std::vector<Gpu> gpus, JobFacts& facts);

// Of the command's words, only Python's script or module is taken, since the others may be secrets.
void add_python(const Path& program, const std::vector<std::string>& command, JobFacts& facts);

void add_package(const Path& file, JobFacts& facts);

}  // namespace cudashim
