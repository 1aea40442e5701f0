# embed_files(TARGET SYMBOL FOLDER PATTERN...)
#
# Compiles the files below FOLDER that match a PATTERN into TARGET, as
# `const embedded_file SYMBOL[]` (common/embedded.h), in order of name.
function(embed_files target symbol folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${patterns})
  set(blobs "")
  set(entries "")
  foreach(path IN LISTS paths)
    file(RELATIVE_PATH name ${folder} ${path})
    string(MAKE_C_IDENTIFIER "${symbol}_${name}" label)
    string(APPEND blobs "EMBED(${label}, \"${path}\");\n")
    string(APPEND entries "    {\"${name}\", ${label}, ${label}_end},\n")
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "common/embedded.h"
@blobs@
const embedded_file @symbol@[] = {
@entries@    {0},
};
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE ${source})
endfunction()
