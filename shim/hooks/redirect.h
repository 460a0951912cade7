#pragma once

namespace cudashim::hooks {

// See CoreApi::redirect.
const char* redirect(const char* name, int flags, const void* caller);

}  // namespace cudashim::hooks
