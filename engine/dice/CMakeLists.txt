# The sampler and the exact solver both read the language's tree, and never see one another.
add_library(engine_dice INTERFACE)
foreach(part IN ITEMS language sampler exact)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
    target_link_libraries(engine_dice INTERFACE engine_dice_${part})
  endif()
endforeach()
