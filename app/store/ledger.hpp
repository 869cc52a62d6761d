// The finished tests of a state folder. Users may move or empty results.txt, so it cannot serve as that.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "system/file.hpp"

namespace lehmer::app {

struct Record {
  std::string test;        ///< Task::key().
  std::string result;      ///< The line in results.txt.
  bool is_recent = false;  ///< Added after this process first read the ledger.
};

std::string encode_record(const Record& record);
/// Throws DamagedFile, or std::runtime_error for a newer format.
Record decode_record(std::string_view line);

/// Follows a file that other processes append to. Safe from several threads.
class Ledger {
 public:
  explicit Ledger(fs::path path);

  /// Oldest first.
  std::vector<Record> find(const std::string& test);
  std::vector<Record> all();

  /// Does nothing if the record is there already. One writer at a time.
  void add(const Record& record);

 private:
  void read_new_lines(bool are_recent);

  std::mutex mutex_;
  fs::path path_;
  std::uint64_t bytes_read_ = 0;
  std::vector<Record> records_;
  std::multimap<std::string, std::size_t> positions_;
};

}  // namespace lehmer::app
