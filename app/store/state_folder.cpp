#include "store/state_folder.hpp"

#include <algorithm>
#include <map>

#include "engine/residue.hpp"
#include "platform/log.hpp"
#include "store/checkpoint_folder.hpp"
#include "store/progress_note.hpp"
#include "store/proof_points.hpp"

namespace lehmer::app {
namespace {

// While this file exists, its result may still have to be delivered.
constexpr const char* pending_name = "result.json";

constexpr const char* ledger_name = "finished.jsonl";
constexpr const char* checkpoints_name = "checkpoints";
constexpr const char* log_name = "lehmer.log";

constexpr std::uint64_t shared_files_byte = 0;

std::uint64_t byte_of(const std::string& run) {
  return 1 + std::stoull(to_hex(sha256(run).substr(0, 7)), nullptr, 16);
}

fs::path tidy(const fs::path& folder) {
  require_valid_names(folder);
  const fs::path full = fs::weakly_canonical(fs::absolute(folder));
  return full.has_filename() ? full : full.parent_path();
}

bool holds_line(const fs::path& file, std::string_view wanted) {
  bool holds = false;
  if (fs::exists(file))
    open_to_read(file).for_each_line(0, [&](const FileLine& line) { holds |= line.text.contains(wanted); });
  return holds;
}

// The folder may be a link to one of the user's, so other files stay.
void remove_saved_work(const fs::path& folder) {
  ProofPoints::remove(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    const fs::path name = file.extension() == ".tmp" ? file.stem() : file.filename();
    if (name.extension() == ".ckpt" || name == progress_note_name) remove_file(file);
  }
  sync_folder(folder);
}

}  // namespace

// Other programs make folders named checkpoints too.
bool StateFolder::exists_at(const fs::path& path) {
  return fs::is_directory(path / checkpoints_name) &&
         (fs::exists(path / log_name) || fs::exists(path / ledger_name));
}

StateFolder::StateFolder(const fs::path& path, const fs::path& results, const fs::path& proofs)
    : path_(tidy(path)),
      results_(results.empty() ? path_ / "results.txt" : fs::absolute(results)),
      proofs_(proofs.empty() ? path_ / "proofs-held" : tidy(proofs)),
      checkpoints_(path_ / checkpoints_name),
      locks_(path_ / "locks"),
      ledger_(path_ / ledger_name, results_) {}

void StateFolder::open_for_work() {
  for (const fs::path& path : {path_, checkpoints_, locks_, path_ / log_name, path_ / ledger_name, results_,
                               results_.parent_path(), proofs_}) {
    require_writable(path);
  }
  if (fs::is_directory(results_)) throw std::invalid_argument(results_.string() + " is a folder, not a file");
  make_folder(checkpoints_);
  make_folder(results_.parent_path());
  log::copy_to(path_ / log_name);
  try {
    records_of("");
  } catch (const NewerRecord& newer) {
    log::warning("{}", newer.what());
  }
}

// Permissions do not tell all: root passes them, and the path may be a file's.
void StateFolder::open_for_proofs() const {
  const fs::path trial = proofs_ / ".trial";
  const ByteLock lock = lock_shared_files();
  make_folder(proofs_);
  write_atomically(trial, "lehmer\n", Durability::cached);
  remove_file(trial);
}

std::optional<ByteLock> StateFolder::claim(const std::string& run) const {
  return ByteLock::try_take(locks_, byte_of(run));
}

bool StateFolder::is_claimed(const std::string& run) const { return ByteLock::is_held(locks_, byte_of(run)); }

ByteLock StateFolder::lock_shared_files() const { return ByteLock::take(locks_, shared_files_byte); }

std::vector<std::string> StateFolder::started_runs() const {
  std::vector<std::string> runs;
  if (!is_present(checkpoints_)) return runs;
  for (const fs::directory_entry& entry : fs::directory_iterator(checkpoints_)) {
    // What was kept or set aside has an extension.
    if (entry.is_directory() && !entry.path().has_extension())
      runs.push_back(entry.path().filename().string());
  }
  std::ranges::sort(runs);
  return runs;
}

void StateFolder::take_over_squarings(const std::string& run) const {
  if (is_present(folder_of(run))) return;
  // Other runs go on saving, so each is read once: a sort's keys must not change under it.
  std::multimap<std::optional<std::uint64_t>, std::string, std::greater<>> others;
  for (const std::string& other : started_runs()) {
    if (squarings_key(other) == squarings_key(run))
      others.emplace(CheckpointFolder(folder_of(other)).newest_iteration(), other);
  }
  for (const auto& [iteration, other] : others) {
    const std::optional<ByteLock> lock = claim(other);
    if (!lock || !fs::exists(folder_of(other)) || owes_result(other)) continue;
    move_file(folder_of(other), folder_of(run));
    sync_folder(checkpoints_);
    return log::info("{} takes over the squarings of {}, which needs the same ones", run, other);
  }
}

bool StateFolder::owes_result(const std::string& run) const {
  return fs::exists(folder_of(run) / pending_name);
}

void StateFolder::forget(const std::string& run) const {
  remove_saved_work(folder_of(run));
  remove_folder(folder_of(run));
}

fs::path StateFolder::folder_of_prime(const std::string& test, std::size_t run_number) const {
  return folder_of(std::format("{}.prime-{}", test, run_number));
}

std::vector<Record> StateFolder::records_of(const std::string& test) {
  Ledger::Lookup found = ledger_.find(test);
  if (found.damage.empty()) return found.records;
  const std::lock_guard guard(ledger_mutex_);
  const ByteLock lock = lock_shared_files();
  found = ledger_.find(test);  // Its writer may have been at work on the line.
  for (const Ledger::Damage& damage : found.damage) ledger_.set_aside(damage);
  return found.records;
}

void StateFolder::record(const std::string& run, const Record& record) {
  if (finish_recording(run)) return;
  make_folder(folder_of(run));
  write_atomically(folder_of(run) / pending_name, encode_record(record));
  deliver(run, record, false);
}

bool StateFolder::finish_recording(const std::string& run) {
  const fs::path folder = folder_of(run);
  const fs::path pending = folder / pending_name;
  if (!is_present(folder) || !is_present(pending)) return false;
  try {
    deliver(run, decode_record(open_to_read(pending).read()), true);
    return true;
  } catch (const DamagedFile& damage) {
    log::warning("{} is damaged, since {}. The test goes on from its last checkpoint", pending.string(),
                 damage.what());
    CheckpointFolder(folder).set_aside(pending);
    return false;
  }
}

void StateFolder::deliver(const std::string& run, const Record& record, bool may_be_delivered) {
  {
    const std::lock_guard guard(ledger_mutex_);
    const ByteLock lock = lock_shared_files();
    ledger_.add(record);
  }
  {
    const std::lock_guard guard(results_mutex_);
    const LckLock lock(results_);
    if (!may_be_delivered || !holds_line(results_, record.line)) append_line(results_, record.line);
  }
  clear_away(folder_of(run), record);
}

// The pending result goes last, or checkpoints left by a kill would pass for those of a second run.
void StateFolder::clear_away(const fs::path& folder, const Record& record) {
  const fs::path kept = folder_of_prime(record.test, ledger_.find(record.test).records.size());
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!record.result.verdict.prime || entry.path().extension() != ".ckpt") continue;
    make_folder(kept);
    move_file(entry.path(), kept / entry.path().filename());
  }
  remove_saved_work(folder);
  remove_folder(folder, [](const fs::path& file) { return file.filename() == pending_name; });
}

}  // namespace lehmer::app
