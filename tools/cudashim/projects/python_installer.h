// Runs the user's own pip or uv, to resolve requirements and to download wheels.
//
// Both are allowed to choose a release that has only source code, since that is what they would install. But
// neither can build it: pip runs under guarded_pip.py, and uv gets a Python that refuses to run anything.
// When one of them tries, that package is reported as unread, and the rest is resolved again without it.
#pragma once

#include "tools/cudashim/projects/requirements.h"

namespace cudashim::cli {

// Of the active environment, or else of the Python on the PATH. Empty if there is none.
std::string users_python_version();

// Adds the wheels that would be installed, and the way to fetch them. Throws std::runtime_error.
void resolve_requirements(RequirementList list, const ProjectRequest& request, ProjectContents& contents);

// Of the list, only the options and the uv project count. No installer is looked for until a wheel is needed.
FetchPackages wheel_fetcher(const RequirementList& list, const ProjectRequest& request,
                            const PythonTarget& python);

}  // namespace cudashim::cli
