// The commands that run tests: ll, prp, run and work.
#include <algorithm>

#include "commands/commands.hpp"
#include "gimps/work_file.hpp"
#include "input/config_file.hpp"
#include "input/values.hpp"
#include "output/log.hpp"
#include "output/units.hpp"
#include "run/batching.hpp"
#include "run/crew.hpp"

namespace lehmer::app {
namespace {

// OpenCL is left alone if nothing needs it, but a device that the user names has to exist.
std::vector<Backend> backends_for(const Settings& settings, const std::vector<Job>& jobs) {
  const bool is_needed =
      std::any_of(jobs.begin(), jobs.end(), [](const Job& job) { return job.needs_device(); });
  const bool is_named = !settings.test.on_gmp && settings.device_or_auto() != "auto";
  return choose_backends(settings.device_or_auto(), !is_needed && !is_named);
}

ExitStatus run_source(JobSource& source, const std::vector<Backend>& backends, const Settings& settings,
                      const fs::path& dir) {
  StateFolder folder(dir, settings.results, settings.proof_dir);
  folder.open_for_work();
  for (const Backend& backend : backends) {
    log::info("lehmer {} on {}, with the state folder {}", LEHMER_VERSION, backend.name,
              folder.path().string());
  }
  const Workplace workplace{.folder = folder,
                            .source = source,
                            .reporter = {.user = settings.user, .computer = settings.computer},
                            .json = settings.json,
                            .workers = backends.size(),
                            .batch_size = settings.batch_size};
  return run_crew(backends, workplace, settings.wait);
}

ExitStatus run_one(Task task, const Settings& settings) {
  JobList list({make_job(std::move(task), settings.test)});
  return run_source(list, backends_for(settings, *list.jobs()), settings, settings.dir_or_usual());
}

double estimate_seconds(const Config& config, const std::vector<Backend>& backends) {
  double total = 0;
  double longest = 0;
  for (const JobGroup& group :
       group_jobs(config.jobs, backends.front(), config.settings.batch_size, backends.size())) {
    for (const Job* job : group.jobs) {
      const Backend& backend = job->needs_device() ? backends.front() : gmp_backend();
      const std::uint64_t exponent = job->task.exponent;
      const double seconds =
          static_cast<double>(std::min(exponent, job->options.stop_at.value_or(exponent))) *
          std::max(backend.least_seconds / static_cast<double>(group.at_once),
                   backend.seconds_per_bit * job->task.exponent);
      total += seconds;
      longest = std::max(longest, seconds);
    }
  }
  return std::max(longest, total / static_cast<double>(backends.size()));
}

}  // namespace

ExitStatus ll_command(const Invocation& invocation) {
  return run_one(ll_task(parse_exponent(invocation.argument)), invocation.settings());
}

ExitStatus prp_command(const Invocation& invocation) {
  const Settings settings = invocation.settings();
  return run_one(prp_task(parse_exponent(invocation.argument), settings.factors), settings);
}

ExitStatus run_command(const Invocation& invocation) {
  const fs::path path = invocation.argument;
  Config config = read_config(path, invocation.overrides);
  const std::vector<Backend> backends = backends_for(config.settings, config.jobs);
  log::info("{} lists {} test{}, estimated at roughly {} from the start", path.string(), config.jobs.size(),
            config.jobs.size() == 1 ? "" : "s",
            format_duration(std::max(1.0, estimate_seconds(config, backends))));
  JobList list(std::move(config.jobs));
  return run_source(list, backends, config.settings, config.settings.dir_or_usual(path.parent_path()));
}

ExitStatus work_command(const Invocation& invocation) {
  const Settings settings = invocation.settings();
  WorkFile file(invocation.argument, settings.test, settings.wait);
  return run_source(file, choose_backends(settings.device_or_auto(), settings.test.on_gmp), settings,
                    settings.dir.empty() ? file.folder() : settings.dir);
}

}  // namespace lehmer::app
