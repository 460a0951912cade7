#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

// Runs the works in turn, so that all meet the same machine, and prints each one's median nanoseconds.
inline void print_medians(std::size_t rounds, const std::map<std::string, std::function<void()>>& works) {
  std::map<std::string, std::vector<double>> times;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const auto& [name, work] : works) {
      const auto start = std::chrono::steady_clock::now();
      work();
      const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
      times[name].push_back(time.count());
    }
  }
  for (auto& [name, samples] : times) {
    std::ranges::sort(samples);
    printf("%s=%f\n", name.c_str(), samples[rounds / 2]);
  }
}
