# Gives one of our targets the language level and the warnings. Nothing here is global.
function(lehmer_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    EXPORT_COMPILE_COMMANDS ON
    POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    # GCC 12 sees overlaps in std::string's operator+ (its bug 105329); Clang's tools lack the option.
    -Wno-restrict -Wno-unknown-warning-option
    $<$<BOOL:${LEHMER_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
