// The baseline for a preloaded library.
