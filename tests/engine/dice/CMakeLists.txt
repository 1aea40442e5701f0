# One folder of tests for each part of engine/dice, after the two of helpers that they share.
foreach(folder IN ITEMS generator shortcuts language sampler exact program)
  add_subdirectory(${folder})
endforeach()
