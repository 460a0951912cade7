#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

template <class Work>
double median_nanoseconds(std::size_t rounds, Work work) {
  std::vector<double> times(rounds);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[rounds / 2];
}
