// A worktodo.txt that AutoPrimeNet and people change while it is being run.
#pragma once

#include <set>
#include <string>

#include "gimps/work_line.hpp"
#include "run/job_source.hpp"
#include "system/file.hpp"

namespace lehmer::app {

/// The file is read afresh, under its .lck, for every question. A line is found by what it asks for
/// and not by its text, which AutoPrimeNet rewrites. Other lines keep their exact bytes.
class WorkFile final : public JobSource {
 public:
  /// Throws std::invalid_argument if the file is not text, or is missing and nobody waits for it.
  WorkFile(const fs::path& path, const TestOptions& options, bool may_be_missing);

  [[nodiscard]] fs::path folder() const { return path_.parent_path(); }

  /// Merges the .add file first. Cert lines come before the others, because they are short and urgent.
  Jobs jobs() override;
  [[nodiscard]] bool is_live() const override { return true; }
  std::string current_aid(const Job& job) override;
  void finished(const Job& job) override;

 private:
  [[nodiscard]] std::string read() const;
  void merge(const fs::path& addition);
  [[nodiscard]] Job job_for(const WorkLine& line) const;
  [[nodiscard]] fs::path start_file(std::uint32_t exponent) const;
  void say_once(const std::string& message);

  fs::path path_;
  TestOptions options_;
  // Both are used only under the .lck.
  std::set<std::string> said_;
  bool had_work_ = true;
};

}  // namespace lehmer::app
