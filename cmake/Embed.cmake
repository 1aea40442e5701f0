# embed_files(TARGET SYMBOL FOLDER PATTERN...)
#
# Compiles the files below FOLDER that match a PATTERN into TARGET, as
# `const embedded_file SYMBOL[]` (common/embedded.h), in order of name.
function(embed_files target symbol folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  embed_named_files(${target} ${symbol} ${folder} ${names})
endfunction()

# embed_named_files(TARGET SYMBOL FOLDER NAME...)
#
# The same for files that are named, and that the build may have yet to write.
function(embed_named_files target symbol folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(blobs "")
  set(entries "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${symbol}_${name}" label)
    string(APPEND blobs "EMBED(${label}, \"${folder}/${name}\");\n")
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

# embed_client(TARGET FOLDER)
#
# Compiles the browser client in FOLDER into TARGET: its modules, sheets and pictures as they are,
# in `web_files`, and the templates of shell/, as ClientShell.cmake fills them in, in `web_shell`.
function(embed_client target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(files ${sources})
  list(FILTER files INCLUDE REGEX "\\.(js|css|svg|png|webmanifest)$")
  list(FILTER files EXCLUDE REGEX "^shell/")
  embed_named_files(${target} web_files ${folder} ${files})

  find_file(QRCODE_JS qrcode-generator/qrcode.js PATHS /usr/share/javascript REQUIRED)
  set(shell index.html qrcode.js release.txt service-worker.js style.css)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/shell)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ClientShell.cmake)
  list(TRANSFORM shell PREPEND ${output}/ OUTPUT_VARIABLE written)
  list(TRANSFORM sources PREPEND ${folder}/)
  add_custom_command(OUTPUT ${written} DEPENDS ${script} ${sources} ${QRCODE_JS} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DCLIENT=${folder} -DQRCODE_JS=${QRCODE_JS}
                             -DOUTPUT=${output} -P ${script})
  embed_named_files(${target} web_shell ${output} ${shell})
endfunction()
