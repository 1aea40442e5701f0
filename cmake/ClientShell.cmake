# cmake -DCLIENT=FOLDER -DQRCODE_JS=FILE -DOUTPUT=FOLDER -P ClientShell.cmake
#
# Fills in the templates of the client's shell/, so that a slow network needs few round trips.
cmake_minimum_required(VERSION 3.25)

# RELEASE changes whenever any file does, so what is served under it can be cached for ever.
file(GLOB_RECURSE names RELATIVE ${CLIENT} ${CLIENT}/*)
list(TRANSFORM names PREPEND ${CLIENT}/ OUTPUT_VARIABLE paths)
set(hashes ${names})
foreach(path IN LISTS paths QRCODE_JS CMAKE_CURRENT_LIST_FILE)
  file(SHA256 ${path} hash)
  list(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 RELEASE)

# PRELOADS has what the front page imports, which a browser would otherwise find a level at a time.
set(pending main.js garden/home.js)
set(preloaded "")
set(PRELOADS "")
while(pending)
  list(POP_FRONT pending module)
  if(module IN_LIST preloaded)
    continue()
  endif()
  list(APPEND preloaded ${module})
  string(APPEND PRELOADS "\n    <link rel=\"modulepreload\" href=\"release/${RELEASE}/${module}\">")
  file(READ ${CLIENT}/${module} text)
  string(REGEX MATCHALL "\nimport [^\"]*\"[^\"]+" imports "${text}")
  foreach(import IN LISTS imports)
    string(REGEX REPLACE ".*\"" "${module}/../" imported "${import}")
    cmake_path(NORMAL_PATH imported)
    list(APPEND pending ${imported})
  endforeach()
endwhile()

# The style sheet is those that it imports, end to end.
file(READ ${CLIENT}/shell/style.css text)
string(REGEX MATCHALL "\\.\\./[^\"]+" sheets "${text}")
set(style "")
foreach(sheet IN LISTS sheets)
  file(READ ${CLIENT}/shell/${sheet} text)
  string(APPEND style "${text}")
endforeach()
file(WRITE ${OUTPUT}/style.css "${style}")

# MODULES has all else that a page may load: the scripts, and the sheets that are loaded with one.
set(MODULES ${names} qrcode.js)
list(TRANSFORM sheets REPLACE "^\\.\\./" "")
list(REMOVE_ITEM MODULES ${sheets})
list(FILTER MODULES INCLUDE REGEX "\\.(js|css)$")
list(FILTER MODULES EXCLUDE REGEX "^shell/|/types\\.js$")

# The QR library is a plain script, which this makes a module.
file(READ ${QRCODE_JS} text)
file(WRITE ${OUTPUT}/qrcode.js "${text}\nexport default qrcode;\n")

file(WRITE ${OUTPUT}/release.txt ${RELEASE})
foreach(template index.html service-worker.js)
  file(READ ${CLIENT}/shell/${template} text)
  string(CONFIGURE "${text}" text @ONLY)
  file(WRITE ${OUTPUT}/${template} "${text}")
endforeach()
