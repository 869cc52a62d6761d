#pragma once

#include <cstdio>
#include <string>

namespace lehmer::test {

/// Whether clang, whose path is the macro CLANG, compiles this OpenCL C 1.2 for one of AMD's GPUs.
inline bool compiles_for_amdgcn(const std::string& source, const std::string& flags = "") {
  const std::string command =
      CLANG " -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=gfx906 -nogpulib -O1 -w " + flags +
      " -S -o /dev/null -";
  std::FILE* const compiler = popen(command.c_str(), "w");
  if (compiler == nullptr) return false;
  std::fputs(source.c_str(), compiler);
  return pclose(compiler) == 0;
}

}  // namespace lehmer::test
