#pragma once

#include <dlfcn.h>

/// The function that an interposed one of the same name stands in front of.
#define NEXT(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
