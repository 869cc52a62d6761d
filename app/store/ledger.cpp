#include "store/ledger.hpp"

#include <algorithm>

#include "output/json.hpp"
#include "output/log.hpp"
#include "store/checkpoint.hpp"

namespace lehmer::app {
namespace {

constexpr unsigned format_version = 1;

}  // namespace

std::string encode_record(const Record& record) {
  return to_line({{"format", format_version}, {"test", record.test}, {"result", Json::parse(record.result)}});
}

Record decode_record(std::string_view line) {
  try {
    const Json json = Json::parse(line);
    if (json.at("format").get<unsigned>() > format_version) {
      throw std::runtime_error("the state folder holds results that need a newer lehmer");
    }
    return {.test = json.at("test"), .result = to_line(json.at("result"))};
  } catch (const Json::exception&) {
    throw DamagedFile("it is not a record of a finished test");
  }
}

Ledger::Ledger(fs::path path) : path_(std::move(path)) { read_new_lines(false); }

void Ledger::read_new_lines(bool are_recent) {
  if (!fs::exists(path_)) return;
  const File file = open_to_read(path_);
  file.seek(bytes_read_);
  const std::string text = file.read();
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const bool is_ended = line.size() < rest.size();
    try {
      if (!line.empty()) {
        Record& record = records_.emplace_back(decode_record(line));
        record.is_recent = are_recent;
        positions_.emplace(record.test, records_.size() - 1);
      }
    } catch (const DamagedFile&) {
      if (!is_ended) return;  // Its writer may still be at work.
      log::warning("skipping a damaged line of {}", path_.string());
    }
    const std::size_t size = line.size() + (is_ended ? 1 : 0);
    rest.remove_prefix(size);
    bytes_read_ += size;
  }
}

std::vector<Record> Ledger::find(const std::string& test) {
  const std::lock_guard lock(mutex_);
  read_new_lines(true);
  std::vector<Record> found;
  for (auto [at, end] = positions_.equal_range(test); at != end; ++at) found.push_back(records_[at->second]);
  return found;
}

std::vector<Record> Ledger::all() {
  const std::lock_guard lock(mutex_);
  read_new_lines(true);
  return records_;
}

void Ledger::add(const Record& record) {
  const std::vector<Record> earlier = find(record.test);
  const auto is_same = [&](const Record& other) { return other.result == record.result; };
  if (std::none_of(earlier.begin(), earlier.end(), is_same)) append_line(path_, encode_record(record));
}

}  // namespace lehmer::app
