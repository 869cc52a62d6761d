// An entry is a line with a hash of the rest, then the whole key, then the driver's binary.
#include "opencl/program_cache.hpp"

#include <cstdlib>
#include <fstream>
#include <functional>
#include <optional>
#include <random>
#include <sstream>

#include <lehmer/fft/options.hpp>

namespace lehmer::fft {
namespace {

namespace fs = std::filesystem;

std::string hash(const std::string& bytes) { return std::to_string(std::hash<std::string>{}(bytes)); }

std::string cache_key(const cl::Device& device, const std::string& source, const std::string& flags) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  return platform.getInfo<CL_PLATFORM_VERSION>() + '\n' + device.getInfo<CL_DEVICE_NAME>() + '\n' +
         device.getInfo<CL_DRIVER_VERSION>() + '\n' + flags + '\n' + source + '\0';
}

std::optional<cl::Program> load(const cl::Context& context, const cl::Device& device, const fs::path& entry,
                                const std::string& key, const std::string& flags) {
  std::ifstream file(entry, std::ios::binary);
  std::string stored_hash;
  std::ostringstream rest;
  std::getline(file, stored_hash);
  rest << file.rdbuf();
  const std::string contents = std::move(rest).str();
  // Drivers may crash on a damaged binary, so they never see one.
  if (stored_hash != hash(contents) || !contents.starts_with(key)) return std::nullopt;
  try {
    const std::string_view binary = std::string_view(contents).substr(key.size());
    cl::Program program(context, {device}, cl::Program::Binaries{{binary.begin(), binary.end()}});
    program.build(device, flags.c_str());
    return program;
  } catch (const cl::Error&) {
    return std::nullopt;
  }
}

// Each writer renames a whole file into place, so readers never see a part of one.
void store(const cl::Program& program, const fs::path& entry, const std::string& key) {
  std::error_code failed;
  fs::create_directories(entry.parent_path(), failed);
  const fs::path draft = entry.string() + "." + std::to_string(std::random_device{}());
  std::ofstream file(draft, std::ios::binary);
  if (!file) return;

  std::string contents = key;
  // The program was built for one of the context's devices, and the others' binaries are empty.
  for (const auto& binary : program.getInfo<CL_PROGRAM_BINARIES>())
    contents.append(binary.begin(), binary.end());
  file << hash(contents) << '\n' << contents;
  file.close();
  if (file) fs::rename(draft, entry, failed);
  fs::remove(draft, failed);
}

cl::Program compile(const cl::Context& context, const cl::Device& device, const std::string& source,
                    const std::string& flags) {
  cl::Program program(context, source);
  try {
    program.build(device, flags.c_str());
  } catch (const cl::BuildError& error) {
    throw Error("the OpenCL compiler refused a kernel: " + program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device),
                error.err());
  }
  return program;
}

}  // namespace

fs::path default_cache_folder() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing here changes the environment.
  if (const char* folder = std::getenv("LEHMER_CACHE_DIR")) return folder;
  const char* base = std::getenv("XDG_CACHE_HOME");
  if (base != nullptr && fs::path(base).is_absolute()) return fs::path(base) / "lehmer";
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  return home != nullptr && *home != '\0' ? fs::path(home) / ".cache" / "lehmer" : fs::path();
}

cl::Program build_program(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& flags, const fs::path& folder) {
  if (folder.empty()) return compile(context, device, source, flags);
  const std::string key = cache_key(device, source, flags);
  const fs::path entry = folder / (hash(key) + ".program");
  if (auto program = load(context, device, entry, key, flags)) return *program;
  cl::Program program = compile(context, device, source, flags);
  store(program, entry, key);
  return program;
}

}  // namespace lehmer::fft
